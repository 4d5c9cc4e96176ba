//! Stands in for the frames and templates of the game's UI that we have not written.
//!
//! An outline has the game's parts under the game's names and keys, and the methods of its mixins as
//! placeholders. It has no look and no behaviour. Our own frames get the parts that they lack in the same way.

use std::sync::Arc;

use wowlua_api::Flavor;
use wowlua_builtin::facts;
use wowlua_builtin::outline::{self, Outline};
use wowlua_ui::xml::Element;
use wowlua_ui::{Kind, Mouse, Named, Role, WidgetId};
use wowlua_vm::{Context, LazyFields, Result, Str, Table, Taint, Value, ValueHandle};
use wowlua_xml::Tag;

use super::originals::{note_original, with_originals};
use super::{lazy, placeholders, survey, values};
use crate::loader::XmlFile;
use crate::{Client, Origin, State, widgets, xml};

/// What an outline's `inherits` has in front of a mixin's name.
pub(crate) const MIXIN_MARK: char = '+';

const FILE_NAME: &str = "outlines.xml";

fn file() -> XmlFile {
    XmlFile::new(&format!("{}{FILE_NAME}", super::units::FOLDER), Taint::SECURE)
}

/// Whether this is the file that all outlines count as written in.
pub(super) fn is_file(file: &XmlFile) -> bool {
    file.name().strip_prefix(super::units::FOLDER) == Some(FILE_NAME)
}

/// Runs `work` as a part of the built-in UI loads.
fn as_built_in(client: &Client, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let budget = client.state.config.limits.load_instructions;
    client.lua.unseen(|| with_originals(client, || client.contain(Origin::Load, Taint::SECURE, budget, work)))
}

/// A frame of the game's, or a part of one.
pub(crate) fn global(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    let asks_survey = !client.state.builtin.is_seeking_part.take();
    let is_camel_case =
        name.starts_with(|c: char| c.is_ascii_uppercase()) && name.contains(char::is_lowercase);
    if client.state.builtin.is_naming.take() || !super::is_ours(client.state, name) {
        return Ok(None);
    }
    match is_camel_case.then(|| outline::owner_of(name, client.state.config.flavor)).flatten() {
        Some(owner) => {
            // If the frame is one that we have written, this makes it.
            xml::global_widget(client, owner);
            make_frame(client, owner)?;
        }
        None => super::instances::make_named_part(client, name)?,
    }
    let made = client.lua.enter(|cx| {
        let value = cx.globals().peek(cx, name);
        (!value.is_nil()).then(|| ValueHandle::new(cx, value))
    });
    if made.is_none() && asks_survey { survey::global(client, name) } else { Ok(made) }
}

pub(crate) fn global_names(state: &State, out: &mut Vec<&'static str>) {
    let flavor = state.config.flavor;
    if !state.blizzard.is_present {
        out.extend(outline::frames(None, flavor).chain(wowlua_builtin::survey::names(flavor)));
    }
}

pub(super) fn make_all(client: &Client) {
    let names = outline::frames(None, client.state.config.flavor);
    // Only a spent budget fails this, and that ends the running code anyway.
    names
        .filter(|name| super::is_ours(client.state, name))
        .try_for_each(|name| make_frame(client, name))
        .ok();
}

/// Makes the frames and the placeholders of a part of the game's UI that loads on demand.
pub(crate) fn load_addon(client: &Client, name: &str) -> Result<()> {
    let (addon, flavor) = (name.to_ascii_lowercase(), client.state.config.flavor);
    if !super::is_ours(client.state, name) || !client.state.builtin.addons.borrow_mut().insert(addon.clone())
    {
        return Ok(());
    }
    facts::dependencies(&addon, flavor).try_for_each(|needed| client.load_addon(needed).map(drop))?;
    as_built_in(client, || {
        placeholders::load_addon(client, &addon);
        outline::frames(Some(&addon), flavor).try_for_each(|frame| make_frame(client, frame))
    })
}

/// Gives an object what a mixin adds to the methods that it has, or a field written as `key=value`.
pub(crate) fn mix_in(client: &Client, id: WidgetId, word: &str) {
    with_originals(client, || match word.split_once('=') {
        Some((key, value)) => set_field(client, id, key, value),
        None => client.lua.enter(|cx| placeholders::mix_into(cx, widgets::table(cx, id), word)),
    });
}

/// Registers the outline of a template or an intrinsic. False if the game has none of this name now.
pub(super) fn load_template(client: &Client, name: &str) -> Result<bool> {
    let Some(outline) = template(client.state, name) else { return Ok(false) };
    let mut element = element_of(client, outline, true);
    let flag = if outline.is_intrinsic { "intrinsic" } else { "virtual" };
    element.attributes.push((flag.into(), "true".into()));
    element
        .attributes
        .extend(outline.parent.filter(|&it| it == "UIParent").map(|it| ("parent".into(), it.into())));
    as_built_in(client, || xml::load_unshared(client, element, &file())).map(|()| true)
}

fn template(state: &State, name: &str) -> Option<&'static Outline> {
    let is_loaded = |addon| state.builtin.addons.borrow().contains(addon);
    Outline::of_template(name, state.config.flavor).filter(|outline| outline.addon.is_none_or(is_loaded))
}

/// Makes the frame of this name, or completes the one that is there.
fn make_frame(client: &Client, name: &'static str) -> Result<()> {
    // A file of ours that is still running may be about to make it, or its parts.
    let unit = wowlua_builtin::find(name, client.state.config.flavor);
    let is_pending = unit.is_some_and(|unit| client.state.builtin.running.borrow().contains(&unit));
    if is_pending || !client.state.builtin.outlined.borrow_mut().insert(name) {
        return Ok(());
    }
    let Some(outline) = Outline::of_frame(name, client.state.config.flavor) else { return Ok(()) };
    as_built_in(client, || {
        let first = client.ui().ids().len();
        match find_global(client, name) {
            Found::Widget(id) => {
                complete(client, id, outline, false)?;
                client.lua.enter(|cx| {
                    survey::complete_widgets(cx, first, true);
                    survey::complete(cx, name, widgets::table(cx, id), false);
                });
                return Ok(());
            }
            Found::Taken => return Ok(()),
            Found::Nothing => {}
        }
        let is_frame =
            |name: &&str| xml::global_widget(client, name).is_some_and(|(_, kind)| kind.is_frame());
        let mut element = placed(element_of(client, outline, false), outline);
        element
            .attributes
            .push(("parent".into(), outline.parent.filter(is_frame).unwrap_or("UIParent").into()));
        xml::load_unshared(client, element, &file())?;
        let Found::Widget(id) = find_global(client, name) else { return Ok(()) };
        client.lua.enter(|cx| note_original(cx, name, widgets::table(cx, id).into()));
        make_inert(client, id);
        complete(client, id, outline, true)?;
        client.lua.enter(|cx| survey::complete_widgets(cx, id.index(), true));
        Ok(())
    })
}

/// Completes a frame that we have written, once someone reads a key of the game's from it or from a child.
pub(super) fn complete_on_use(cx: Context<'_>, id: WidgetId) {
    let owner = Client::of(cx.lua()).ui()[id]
        .name()
        .and_then(|name| outline::owner_of(name, State::of(cx).config.flavor));
    let Some(name) = owner else { return };
    let children: Vec<_> = Client::of(cx.lua()).ui().children(id).collect();
    for id in
        children.into_iter().filter(|&child| Client::of(cx.lua()).ui()[child].name().is_none()).chain([id])
    {
        lazy::add(cx, widgets::table(cx, id), Completion { name, id });
    }
}

struct Completion {
    name: &'static str,
    id: WidgetId,
}

impl LazyFields for Completion {
    fn resolve<'gc>(&self, cx: Context<'gc>, key: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let client = Client::of(cx.lua());
        if !outline::has_key(self.name, key.as_bytes(), client.state.config.flavor) {
            return Ok(None);
        }
        make_frame(&client, self.name)?;
        Ok(Some(widgets::table(cx, self.id).peek(cx, key)).filter(|value| !value.is_nil()))
    }

    /// No key is asked for after a walk, so the frame gets them all now.
    fn names(&self, cx: Context<'_>) -> Vec<Vec<u8>> {
        make_frame(&Client::of(cx.lua()), self.name).ok();
        Vec::new()
    }
}

enum Found {
    Widget(WidgetId),
    /// By an addon, or by something that is no widget.
    Taken,
    Nothing,
}

fn find_global(client: &Client, name: &str) -> Found {
    client.lua.enter(|cx| {
        // The survey would make a bare widget of a part that is about to be made whole.
        let is_seeking = &client.state.builtin.is_seeking_part;
        let was_seeking = is_seeking.replace(true);
        let value = cx.globals().peek(cx, name);
        is_seeking.set(was_seeking);
        match widgets::id_of(cx, value) {
            Some(id) if value.taint().is_secure() => Found::Widget(id),
            _ if value.is_nil() => Found::Nothing,
            _ => Found::Taken,
        }
    })
}

/// Gives a widget one part, with all that is inside it.
pub(super) fn add_part(client: &Client, id: WidgetId, part: &'static Outline) -> Result<()> {
    let holder = Outline { parts: std::slice::from_ref(part), ..Outline::default() };
    as_built_in(client, || complete(client, id, &holder, false))
}

/// Makes a widget that has no parts.
pub(super) fn make_alone(client: &Client, parent: WidgetId, outline: Outline) -> Result<Option<WidgetId>> {
    let mut made = None;
    as_built_in(client, || make_part(client, parent, outline, false).map(|id| made = id))?;
    Ok(made)
}

/// Gives a widget the parts and methods of an outline that it lacks. A new one has none of the outline's own.
fn complete(client: &Client, id: WidgetId, outline: &Outline, is_new: bool) -> Result<()> {
    complete_inherited(client, id, outline, is_new)?;
    client.lua.enter(|cx| {
        outline
            .mixins
            .iter()
            .for_each(|mixin| placeholders::complete_object(cx, widgets::table(cx, id), mixin))
    });
    // A tooltip makes its own lines, and would take any other text for one.
    let is_tooltip = client.ui()[id].kind() == Kind::GameTooltip;
    for part in outline.parts.iter().filter(|part| !is_tooltip || part.tag != "FontString") {
        let name = part.name.map(|name| widgets::expand(&client.ui(), name, Some(id)));
        let key = part.key_on(client.state.config.flavor);
        let by_key = client.lua.enter(|cx| {
            Some(widgets::table(cx, id).peek(cx, key?))
                .filter(|it| !it.is_nil())
                .map(|it| widgets::id_of(cx, it))
        });
        let by_name = name.as_deref().map(|name| find_global(client, name));
        let existing = match (by_key, &by_name) {
            (Some(None), _) => continue,
            (Some(Some(existing)), _) | (None, &Some(Found::Widget(existing))) => Some(existing),
            _ if !is_new && part.name.is_none() && key.is_none() && part.parts.is_empty() => continue,
            _ => None,
        };
        let is_free = matches!(by_name, Some(Found::Nothing));
        let made = match existing {
            Some(existing) => existing,
            None => {
                let part = Outline { name: part.name.filter(|_| is_free), parts: &[], ..part.clone() };
                let Some(made) = make_part(client, id, part, is_new)? else { continue };
                made
            }
        };
        client.lua.enter(|cx| {
            let made = widgets::table(cx, made);
            key.into_iter().for_each(|key| widgets::table(cx, id).poke(cx, key, made));
            name.iter().filter(|_| is_free).for_each(|name| cx.globals().poke(cx, &**name, made));
        });
        complete(client, made, part, existing.is_none())?;
    }
    let is_lacking = |key: &str| client.lua.enter(|cx| widgets::table(cx, id).peek(cx, key).is_nil());
    let lacking = outline.fields.iter().filter(|(key, _)| is_lacking(key));
    lacking.for_each(|(key, value)| set_field(client, id, key, value));
    Ok(())
}

pub(super) fn set_field(client: &Client, id: WidgetId, key: &str, value: &str) {
    client.lua.enter(|cx| {
        let object = widgets::table(cx, id);
        let value = match value {
            _ if let Some(word) = value.strip_prefix('"') => cx.string(word).into(),
            "table" => Table::new(cx).into(),
            "function" => {
                let name = placeholders::full_name("Frame", key);
                placeholders::function(cx, move || name)
            }
            "pool" => {
                let make = cx.globals().peek(cx, "CreateFramePool");
                cx.with_taint(Taint::SECURE, || cx.call(make, ("Frame", object))).unwrap_or(Value::NIL)
            }
            "true" | "false" => (value == "true").into(),
            _ if let Ok(number) = value.parse::<f64>() => number.into(),
            path => match path.strip_prefix("self.") {
                Some(path) => Some(values::field_at(cx, object.into(), path))
                    .filter(|field| !field.is_nil())
                    .unwrap_or_else(|| {
                        placeholders::methods_of(cx, object).map_or(Value::NIL, |it| it.peek(cx, path))
                    }),
                None => values::at_path(cx, path),
            },
        };
        if !value.is_nil() {
            object.poke(cx, key, value.with_taint(Taint::SECURE));
        }
    });
}

/// A new widget lacks only what our own templates lack.
fn complete_inherited(client: &Client, id: WidgetId, outline: &Outline, is_new: bool) -> Result<()> {
    outline.templates.iter().try_for_each(|name| match template(client.state, name) {
        Some(inherited) if is_new && !is_written(name, client.state.config.flavor) => {
            complete_inherited(client, id, inherited, true)
        }
        Some(inherited) => complete(client, id, inherited, false),
        None => Ok(()),
    })
}

/// Only a new owner lets it have a job such as `NormalTexture`, which may be taken otherwise.
fn make_part(client: &Client, owner: WidgetId, mut part: Outline, has_job: bool) -> Result<Option<WidgetId>> {
    if !has_job {
        part.is_scroll_child = false;
        part.tag = match part.tag {
            "ButtonText" => "FontString",
            tag if Role::parse(tag).is_some() => "Texture",
            tag => tag,
        };
    }
    let holder = element("Frame", &[], vec![in_list(client, &part, false)]);
    let made = xml::add_part(client, owner, holder, &file())?;
    Ok(made.inspect(|&made| make_inert(client, made)))
}

/// The game's frames must neither cover the addon's nor show in its screenshots.
fn make_inert(client: &Client, root: WidgetId) {
    let ui = &mut *client.ui();
    for id in (root.index()..ui.ids().len()).map(WidgetId::from_index) {
        if ui.is_within(id, root) {
            ui[id].mouse = Mouse::default();
            if ui[id].kind().is_layered() {
                ui.set_alpha(id, 0.0);
            }
        }
    }
}

fn element(tag: &str, attributes: &[(&str, &str)], children: Vec<Element>) -> Element {
    Element {
        name: tag.into(),
        attributes: attributes.iter().map(|&(key, value)| (key.into(), value.into())).collect(),
        children: children.into_iter().map(Arc::new).collect(),
        text: String::new(),
        line: 1,
        text_line: 1,
    }
}

fn is_written(name: &str, flavor: Flavor) -> bool {
    wowlua_builtin::find(&format!("<{}>", name.to_ascii_lowercase()), flavor).is_some()
}

fn element_of(client: &Client, outline: &Outline, with_parts: bool) -> Element {
    let (state, flavor) = (client.state, client.state.config.flavor);
    let is_template = |name: &str| is_written(name, flavor) || template(state, name).is_some();
    let is_type = outline.tag == "ButtonText"
        || Role::parse(outline.tag).is_some()
        || matches!(Tag::named(outline.tag), Tag::Of(kind) if widgets::has_type(state, kind))
        || is_template(outline.tag);
    let templates = outline
        .templates
        .iter()
        .filter(|name| is_template(name) || facts::rows(name, flavor).next().is_some());
    let mut inherits: Vec<_> = templates.map(|name| name.to_string()).collect();
    if inherits.is_empty() && matches!(outline.tag, "FontString" | "ButtonText") {
        inherits.push("GameFontNormal".into());
    }
    inherits.extend(outline.mixins.iter().map(|mixin| format!("{MIXIN_MARK}{mixin}")));
    inherits.extend(outline.fields.iter().map(|(key, value)| format!("{MIXIN_MARK}{key}={value}")));
    let inherits = inherits.join(",");
    let attributes = [
        ("name", outline.name),
        ("parentKey", outline.key),
        ("parentArray", outline.array),
        ("id", outline.id),
        ("inherits", Some(&*inherits).filter(|list| !list.is_empty())),
        ("hidden", outline.is_hidden.map(|is_hidden| if is_hidden { "true" } else { "false" })),
        ("protected", outline.is_protected.then_some("true")),
        ("autoFocus", outline.tag.ends_with("EditBox").then_some("false")),
    ];
    let attributes: Vec<_> = attributes.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let size = outline.size.map(|(x, y)| element("Size", &[("x", x), ("y", y)], Vec::new()));
    let parts = outline.parts.iter().filter(|_| with_parts).map(|part| in_list(client, part, true));
    element(if is_type { outline.tag } else { "Frame" }, &attributes, size.into_iter().chain(parts).collect())
}

/// What has no size fills its parent, unless it would then take all the parent's clicks.
fn placed(mut made: Element, outline: &Outline) -> Element {
    let is_control =
        ["Button", "EditBox", "Slider", "FontString", "Text"].iter().any(|end| made.name.ends_with(end));
    match Tag::named(&made.name) {
        Tag::Of(kind) if !kind.is_region() || kind == Kind::Line => {}
        _ if outline.size.is_none() && !is_control => {
            made.attributes.push(("setAllPoints".into(), "true".into()))
        }
        _ => {
            let anchor = element("Anchor", &[("point", "TOPLEFT")], Vec::new());
            made.children.push(Arc::new(element("Anchors", &[], vec![anchor])));
        }
    }
    made
}

/// A part, inside the list in which its parent's element holds it.
fn in_list(client: &Client, outline: &Outline, with_parts: bool) -> Element {
    let part = placed(element_of(client, outline, with_parts), outline);
    let list = |tag, part| element(tag, &[], vec![part]);
    match Tag::named(&part.name) {
        _ if outline.is_scroll_child => list("ScrollChild", part),
        _ if part.name == "ButtonText" || Role::parse(&part.name).is_some() => part,
        Tag::Of(kind) if kind.is_layered() => {
            list("Layers", element("Layer", &[("level", outline.layer.unwrap_or("ARTWORK"))], vec![part]))
        }
        Tag::Of(Kind::AnimationGroup) => list("Animations", part),
        Tag::Of(kind) if kind.is_animation() => part,
        _ => list("Frames", part),
    }
}

/// The name of the frame or table, if its nil under this key may be something that the game's has.
pub(crate) fn lacking<'gc>(cx: Context<'gc>, owner: Value<'gc>, key: Option<&str>) -> Option<String> {
    let (state, table) = (State::of(cx), owner.as_table()?);
    if key.is_some_and(|key| !table.peek(cx, key).is_nil()) {
        return None;
    }
    let Some(id) = widgets::id_of(cx, owner) else {
        return state.builtin.empty_tables.borrow().get(&owner.serial()).map(ToString::to_string);
    };
    let may_have = state.builtin.is_maker_of(id) && facts::is_field(key?, state.config.flavor);
    may_have.then(|| widgets::debug_name_of(cx, id))
}

/// The name of a frame, if it is one of the game's own or a part of one, whose Lua has not run here.
pub(crate) fn games_frame<'gc>(cx: Context<'gc>, frame: Value<'gc>) -> Option<String> {
    let (builtin, id) = (&State::of(cx).builtin, widgets::id_of(cx, frame)?);
    let is_outlined = |name: &str| name != "UIParent" && builtin.outlined.borrow().contains(name);
    let is_games = {
        let client = Client::of(cx.lua());
        let ui = client.ui();
        let owners = std::iter::successors(Some(id), |&id| ui[id].parent());
        owners.take_while(|&id| builtin.is_maker_of(id)).any(|id| ui[id].name().is_some_and(is_outlined))
    };
    is_games.then(|| widgets::debug_name_of(cx, id))
}
