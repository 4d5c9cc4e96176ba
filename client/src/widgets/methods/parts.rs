//! The textures that have a job in a control, such as a button's face or a slider's thumb.

use wowlua_ui::{BlendMode, Image, Role, Ui, WidgetId};
use wowlua_vm::{Context, FromLua, Result, Value};

use super::texture::File;
use crate::Client;
use crate::widgets::Object;
use crate::widgets::convert::{TextureArg, Word};
use crate::widgets::declare::methods;

/// A texture to adopt, or a file to show in the control's own.
enum Asset {
    Texture(WidgetId),
    Image(Image),
}

impl<'gc> FromLua<'gc> for Asset {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        match value.as_table() {
            Some(_) => TextureArg::from_lua(value, cx).map(|texture| Self::Texture(texture.0)),
            None => File::from_lua(value, cx).map(|file| Self::Image(file.0)),
        }
    }
}

/// The game's own controls have art that the built-in UI leaves out, so they get an empty texture when asked.
fn texture_of(client: &Client, id: WidgetId, role: Role) -> Option<WidgetId> {
    let (root, ui) = (crate::widgets::ui_parent(client), &mut *client.ui());
    let mut owners = std::iter::successors(Some(id), |&id| ui[id].parent()).take_while(|&id| id != root);
    let is_games = owners.all(|id| client.state.builtin.is_maker_of(id));
    if is_games { Some(ui.ensure_role_texture(id, role)) } else { ui.role_texture(id, role) }
}

fn assign(ui: &mut Ui, id: WidgetId, role: Role, asset: Asset) -> WidgetId {
    match asset {
        Asset::Texture(texture) => {
            ui.set_role_texture(id, role, Some(texture));
            texture
        }
        Asset::Image(image) => {
            let texture = ui.ensure_role_texture(id, role);
            ui.set_image(texture, image);
            texture
        }
    }
}

/// A highlight that the button makes for itself adds its light, unless told otherwise.
fn assign_highlight(ui: &mut Ui, id: WidgetId, asset: Asset, mode: Option<Word<BlendMode>>) {
    let default = matches!(asset, Asset::Image(_)).then_some(BlendMode::Add);
    let texture = assign(ui, id, Role::Highlight, asset);
    if let Some(mode) = mode.map(|mode| mode.0).or(default) {
        ui.texture_mut(texture).blend_mode = mode;
    }
}

/// The control keeps the texture. Unconfirmed, but addons clear those that Blizzard's code goes on using.
fn clear(ui: &mut Ui, id: WidgetId, role: Role) {
    if let Some(texture) = ui.role_texture(id, role) {
        ui.set_image(texture, Image::None);
    }
}

fn atlas(name: String) -> Asset {
    Asset::Image(Image::Atlas(name.into()))
}

/// Declares the methods of each role: to get it, and where there are such, to set it, to set it
/// from an atlas and to clear it.
macro_rules! roles {
    ($($kinds:pat => { $(role $role:ident: $get:ident $(, set $set:ident)? $(, atlas $atlas:ident)? $(, clear $clear:ident)?;)* $(also { $($others:tt)* })? })*) => {
        methods! {$(
            $kinds => {
                $(
                    fn $get(client: &Client, id) -> Option<Object> { texture_of(client, id, Role::$role).map(Object) }
                    $(fn $set(ui: &mut Ui, id, asset: Asset) { assign(ui, id, Role::$role, asset); })?
                    $(fn $atlas(ui: &mut Ui, id, name: String) { assign(ui, id, Role::$role, atlas(name)); })?
                    $(fn $clear(ui: &mut Ui, id) { clear(ui, id, Role::$role); })?
                )*
                $($($others)*)?
            }
        )*}
    };
}

roles! {
    Button | CheckButton => {
        role Normal: GetNormalTexture, set SetNormalTexture, atlas SetNormalAtlas, clear ClearNormalTexture;
        role Pushed: GetPushedTexture, set SetPushedTexture, atlas SetPushedAtlas, clear ClearPushedTexture;
        role Disabled: GetDisabledTexture, set SetDisabledTexture, atlas SetDisabledAtlas, clear ClearDisabledTexture;
        role Highlight: GetHighlightTexture, clear ClearHighlightTexture;
        also {
            fn SetHighlightTexture(ui: &mut Ui, id, asset: Asset, mode: Option<Word<BlendMode>>) {
                assign_highlight(ui, id, asset, mode);
            }

            fn SetHighlightAtlas(ui: &mut Ui, id, name: String, mode: Option<Word<BlendMode>>) {
                assign_highlight(ui, id, atlas(name), mode);
            }
        }
    }

    CheckButton => {
        role Checked: GetCheckedTexture, set SetCheckedTexture;
        role DisabledChecked: GetDisabledCheckedTexture, set SetDisabledCheckedTexture;
    }

    Slider => {
        role Thumb: GetThumbTexture, set SetThumbTexture;
    }

    StatusBar => {
        role Bar: GetStatusBarTexture;
        also {
            fn SetStatusBarTexture(ui: &mut Ui, id, asset: Asset) -> bool {
                assign(ui, id, Role::Bar, asset);
                true
            }
        }
    }

    ColorSelect => {
        role Wheel: GetColorWheelTexture, set SetColorWheelTexture, clear ClearColorWheelTexture;
        role WheelThumb: GetColorWheelThumbTexture, set SetColorWheelThumbTexture;
        role Value: GetColorValueTexture, set SetColorValueTexture;
        role ValueThumb: GetColorValueThumbTexture, set SetColorValueThumbTexture;
        role Alpha: GetColorAlphaTexture, set SetColorAlphaTexture;
        role AlphaThumb: GetColorAlphaThumbTexture, set SetColorAlphaThumbTexture;
    }
}
