//! Makes widgets, and finds those that have been made.

use wowlua_ui::{Face, Kind, Named, Ui, WidgetId};
use wowlua_vm::{Context, Error, Result, Table, Type, Value, ValueHandle};

use super::classes::class_of;
use super::convert::{FontArg, color_table};
use super::objects::{identify, metatable};
use super::scripts::count_memory;
use super::{Object, State, find_font, id_of, names, screen, table, ui, ui_mut};
use crate::api::{api, structure};
use crate::{Client, xml};

/// A widget that Lua has asked for.
pub(crate) struct Request<'a> {
    /// The function that was called, for errors.
    pub method: &'static str,
    /// `Err` holds a name that is no type of the game's: an intrinsic, or a mistake.
    pub kind: std::result::Result<Kind, &'a str>,
    pub name: Option<&'a str>,
    pub parent: Option<WidgetId>,
    /// As given. Only `CreateFrame` takes a list.
    pub templates: &'a str,
    /// Sets what the call's other arguments say, over what the templates do.
    pub prepare: &'a dyn Fn(&mut Ui, WidgetId),
}

impl<'a> Request<'a> {
    /// For a widget that only belongs to its parent, such as an animation.
    pub(super) fn owned_by(
        parent: WidgetId,
        method: &'static str,
        kind: Kind,
        name: &'a Option<String>,
        template: &'a Option<String>,
    ) -> Self {
        let (name, templates) = (name.as_deref(), template.as_deref().unwrap_or_default());
        Self { method, kind: Ok(kind), name, parent: Some(parent), templates, prepare: &|_, _| {} }
    }

    pub(super) fn fulfil(self, client: &Client) -> Result<Object> {
        let (Ok(kind), "") = (self.kind, self.templates) else {
            return xml::instantiate(client, self).map(Object);
        };
        let id = create(client, kind, self.name, self.parent)?;
        (self.prepare)(&mut client.state.widgets.ui.borrow_mut(), id);
        Ok(Object(id))
    }
}

/// Whether the flavor has this type of widget.
pub(crate) fn has_type(state: &crate::State, kind: Kind) -> bool {
    class_of(state, kind).is_some()
}

/// Makes a bare widget and sets its global. No script runs.
pub(crate) fn create(
    client: &Client,
    kind: Kind,
    name: Option<&str>,
    parent: Option<WidgetId>,
) -> Result<WidgetId> {
    if class_of(client.state, kind).is_none() {
        return Err(Error::runtime(format!("CreateFrame: Unknown frame type '{}'", kind.name())));
    }
    // Before 12.1, Blizzard's XML defines the two frames that the client has from the start.
    let is_starting = client.state.blizzard.is_starting.get();
    if let Some(root) = name.filter(|_| is_starting).and_then(|name| screen::root_named(client, name)) {
        return Ok(root);
    }
    count_memory(client)?;
    client.lua.enter(|cx| {
        let name = name.filter(|name| !name.is_empty()).map(|name| names::expand(&ui(cx), name, parent));
        let id = ui_mut(cx).create(kind, name.as_deref(), parent);
        client.state.trace.widget_made(cx, id, parent);
        client.state.builtin.widget_made(id, None);
        if let (Kind::Font, Some(name)) = (kind, name) {
            State::of(cx).fonts.borrow_mut().insert(name.into(), id);
        }
        publish(cx, id).map(|()| id)
    })
}

/// Sets the global of a widget that has a name. The secure environment knows Blizzard's too.
pub(super) fn publish(cx: Context<'_>, id: WidgetId) -> Result<()> {
    let Some(name) = ui(cx)[id].name().map(|name| cx.string(name)) else { return Ok(()) };
    if let Some(secure) = crate::blizzard::secure_environment(cx).filter(|_| cx.is_secure()) {
        secure.poke(cx, name, table(cx, id));
    }
    let is_naming = &crate::State::of(cx).builtin.is_naming;
    is_naming.set(true);
    let outcome = cx.globals().set(cx, name, table(cx, id));
    is_naming.set(false);
    outcome
}

/// The text of a string or a number. The old functions pass over anything else.
fn text(client: &Client, value: &ValueHandle) -> Option<String> {
    matches!(value.type_of(), Type::String | Type::Number).then(|| value.convert(client.lua).ok())?
}

fn font_named(client: &Client, name: &str) -> Result<WidgetId> {
    let existing = client.lua.enter(|cx| find_font(cx, name));
    existing.map_or_else(|| create(client, Kind::Font, Some(name), None), Ok)
}

api! {
    fn CreateFrame(
        client: &Client,
        type_name: ValueHandle,
        name: ValueHandle,
        parent: ValueHandle,
        templates: ValueHandle,
        number: ValueHandle,
    ) -> Result<Object> {
        let usage = || {
            Error::runtime(
                "Usage: CreateFrame(\"frameType\" [, \"name\"] [, parent] [, \"template\"] [, id])",
            )
        };
        let type_name = text(client, &type_name).ok_or_else(usage)?;
        let parent = match client.lua.enter(|cx| identify(cx, parent.value(cx))) {
            _ if parent.is_nil() => None,
            Some(found) if found.kind.is_frame() => Some(found.id),
            Some(_) => return Err(Error::runtime("CreateFrame: Wrong parent object type, expected frame")),
            None => return Err(usage()),
        };
        let kind =
            Kind::parse(&type_name).filter(|&kind| kind.is_frame() && class_of(client.state, kind).is_some());
        if kind == Some(Kind::Minimap) && !client.lua.taint().is_secure() {
            return Err(Error::runtime("CreateFrame: Unable to create frame type: Minimap"));
        }
        let number = client.lua.enter(|cx| number.value(cx).to_number());
        let request = Request {
            method: "CreateFrame",
            kind: kind.ok_or(&type_name),
            name: None,
            parent,
            templates: &text(client, &templates).unwrap_or_default(),
            prepare: &|ui, id| {
                if let Some(number) = number {
                    ui.frame_mut(id).id = number as i32;
                }
            },
        };
        Request { name: text(client, &name).as_deref(), ..request }.fulfil(client)
    }

    /// Gives the font that has the name already, if there is one.
    fn CreateFont(client: &Client, name: ValueHandle) -> Result<Object> {
        let name = text(client, &name).ok_or_else(|| Error::runtime("Usage: CreateFont(\"name\")"))?;
        font_named(client, &name).map(Object)
    }

    /// The family looks like its member for the Roman alphabet.
    fn CreateFontFamily(cx: Context<'gc>, name: String, members: Vec<Table<'gc>>) -> Result<Object> {
        let is_roman =
            |member: &&Table<'gc>| member.get(cx, "alphabet").is_ok_and(|own: String| own == "roman");
        let id = font_named(&Client::of(cx.lua()), &name)?;
        if let Some(member) = members.iter().find(is_roman).or(members.first()) {
            let (file, flags): (String, Option<String>) = (member.get(cx, "file")?, member.get(cx, "flags")?);
            let face = Face {
                file: file.into(),
                height: member.get(cx, "height")?,
                flags: flags.unwrap_or_default().into(),
            };
            ui_mut(cx).restyle(id, |style| style.face = Some(face));
        }
        Ok(Object(id))
    }

    fn GetFonts(state: &State) -> Vec<String> {
        state.widgets.fonts.borrow().keys().map(|name| name.to_string()).collect()
    }

    fn GetFontInfo(cx: Context<'gc>, font: FontArg) -> Result<Table<'gc>> {
        let (face, color) = (ui(cx).face(font.0).cloned(), ui(cx).text_color(font.0));
        let (height, outline) = face.map_or((0.0, "".into()), |face| (face.height, face.flags));
        structure(
            cx,
            "FontScriptInfo",
            &[
                ("color", color_table(cx, color)?.into()),
                ("height", height.into()),
                ("outline", cx.string(&*outline).into()),
                ("fontObject", table(cx, font.0).into()),
                ("canBeUserScaled", false.into()),
            ],
        )
    }

    /// The frame that was made after this one, or the first.
    fn EnumerateFrames(client: &Client, after: Option<Object>) -> Result<Option<Object>> {
        screen::ui_parent(client);
        screen::world_frame(client);
        crate::builtin::make_each_type(client)?;
        let ui = client.ui();
        let mut later =
            (after.map_or(0, |after| after.0.index() + 1)..ui.ids().len()).map(WidgetId::from_index);
        Ok(later.find(|&id| ui[id].kind().is_frame() && !ui[id].forbidden).map(Object))
    }

    fn GetClickFrame(cx: Context<'gc>, name: &[u8]) -> Option<Object> {
        let found = identify(cx, cx.globals().peek(cx, name)).filter(|found| found.kind.is_frame())?;
        (ui(cx)[found.id].name()?.as_bytes() == name).then_some(Object(found.id))
    }

    fn GetFrameMetatable(cx: Context<'gc>) -> Table<'gc> {
        metatable(cx, Kind::Frame)
    }
    fn GetButtonMetatable(cx: Context<'gc>) -> Table<'gc> {
        metatable(cx, Kind::Button)
    }
    fn GetEditBoxMetatable(cx: Context<'gc>) -> Table<'gc> {
        metatable(cx, Kind::EditBox)
    }
    fn GetFontStringMetatable(cx: Context<'gc>) -> Table<'gc> {
        metatable(cx, Kind::FontString)
    }

    fn C_Widget.IsWidget(cx: Context<'gc>, value: Value<'gc>) -> bool {
        id_of(cx, value).is_some()
    }

    fn C_Widget.IsFrameWidget(cx: Context<'gc>, value: Value<'gc>) -> bool {
        identify(cx, value).is_some_and(|found| found.kind.is_frame())
    }

    fn C_Widget.IsRenderableWidget(cx: Context<'gc>, value: Value<'gc>) -> bool {
        identify(cx, value).is_some_and(|found| found.kind.is_region())
    }
}
