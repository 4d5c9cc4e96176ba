//! Gives an object that is made from one of our templates what the game's template has, and ours lacks.
//!
//! Methods are placeholders and cheap, so it gets them at once. A part or a field is made when its key or
//! its name is first read.

use wowlua_api::Flavor;
use wowlua_builtin::outline::Outline;
use wowlua_ui::{Named as _, Script, WidgetId};
use wowlua_vm::{Context, LazyFields, Result, Str, Value};

use super::{lazy, outlines, placeholders, units};
use crate::loader::XmlFile;
use crate::widgets::Slot;
use crate::{Client, widgets};

/// The objects that have a name, each with the outlines of its templates.
pub(super) type Named = ahash::HashMap<Box<str>, (WidgetId, Vec<&'static Outline>)>;

/// `templates` are the names of all that the object is made from, each with its file.
pub(crate) fn complete_instance<'a>(
    client: &Client,
    id: WidgetId,
    templates: impl Iterator<Item = (&'a str, &'a XmlFile)>,
) {
    let flavor = client.state.config.flavor;
    if client.state.blizzard.is_present {
        return;
    }
    let (mut all, mut outlines) = (Vec::new(), Vec::new());
    for (name, file) in templates.filter(|(_, file)| file.name().starts_with(units::FOLDER)) {
        let Some(outline) = Outline::of_template(name, flavor) else { continue };
        add_lineage(outline, flavor, &mut all);
        if !outlines::is_file(file) {
            add_lineage(outline, flavor, &mut outlines);
        }
    }
    if !all.is_empty() {
        client.lua.enter(|cx| bind_scripts(cx, id, &all));
    }
    if outlines.is_empty() {
        return;
    }
    let has_named_parts = || parts_of(&outlines).any(|part| part.name.is_some());
    if let Some(name) = client.ui()[id].name().filter(|_| has_named_parts()) {
        client.state.builtin.named_instances.borrow_mut().insert(name.into(), (id, outlines.clone()));
    }
    client.lua.enter(|cx| complete(cx, id, outlines));
}

/// The game's template calls methods from its scripts, and an addon's mixin may have replaced those.
fn bind_scripts(cx: Context<'_>, id: WidgetId, lineage: &[&'static Outline]) {
    for &(script, method) in lineage.iter().rev().flat_map(|outline| &outline.scripts) {
        let method = widgets::table(cx, id).peek(cx, method);
        if let Some(script) = Script::parse(script)
            && method.as_function().is_some()
            && !method.taint().is_secure()
            && widgets::script(cx, id, script, Slot::Main).is_nil()
        {
            widgets::set_script(cx, id, script, Slot::Main, method);
        }
    }
}

/// Makes the part of this name, if it is one that a named object lacks.
pub(super) fn make_named_part(client: &Client, name: &str) -> Result<()> {
    let instances = client.state.builtin.named_instances.borrow();
    let found =
        name.match_indices(char::is_uppercase).filter(|_| !instances.is_empty()).find_map(|(end, _)| {
            let (id, lineage) = instances.get(&name[..end])?;
            let is_named =
                |part: &&Outline| part.name.and_then(|it| it.strip_prefix("$parent")) == Some(&name[end..]);
            Some((*id, parts_of(lineage).find(is_named)?))
        });
    drop(instances);
    found.map_or(Ok(()), |(id, part)| outlines::add_part(client, id, part))
}

fn parts_of(lineage: &[&'static Outline]) -> impl Iterator<Item = &'static Outline> {
    lineage.iter().flat_map(|outline| outline.parts)
}

/// The last template's come first. Our Lua would take the game's state for its own, if it keeps such under the same key.
fn fields_of(lineage: &[&'static Outline]) -> impl Iterator<Item = (&'static str, &'static str)> {
    let fields = lineage.iter().rev().flat_map(|outline| outline.fields.iter().copied());
    fields.filter(|(key, _)| !wowlua_builtin::mentions(key))
}

/// Adds an outline after those that it is made from, each once.
fn add_lineage(outline: &'static Outline, flavor: Flavor, lineage: &mut Vec<&'static Outline>) {
    if !lineage.iter().any(|&known| std::ptr::eq(known, outline)) {
        let inherited = outline.templates.iter().filter_map(|name| Outline::of_template(name, flavor));
        inherited.for_each(|inherited| add_lineage(inherited, flavor, lineage));
        lineage.push(outline);
    }
}

fn complete(cx: Context<'_>, id: WidgetId, lineage: Vec<&'static Outline>) {
    let object = widgets::table(cx, id);
    // A table that is guarded cannot be lazy.
    if object.is_closed() || object.has_secret_values() {
        return;
    }
    let mut lacks_parts = false;
    for outline in &lineage {
        outline.mixins.iter().for_each(|mixin| placeholders::complete_object(cx, object, mixin));
        for (part, key) in outline.parts.iter().filter_map(|part| Some((part, part.key?))) {
            let value = object.peek(cx, key);
            lacks_parts |= value.is_nil();
            let has_more = !part.mixins.is_empty() || !part.parts.is_empty();
            if let Some(id) = widgets::id_of(cx, value).filter(|_| has_more) {
                complete(cx, id, vec![part]);
            }
        }
    }
    if lacks_parts || fields_of(&lineage).next().is_some() {
        lazy::add(cx, object, MissingParts { id, lineage });
    }
}

struct MissingParts {
    id: WidgetId,
    lineage: Vec<&'static Outline>,
}

impl LazyFields for MissingParts {
    fn resolve<'gc>(&self, cx: Context<'gc>, key: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let (client, is_wanted) = (Client::of(cx.lua()), |name: &str| name.as_bytes() == key.as_bytes());
        if let Some(part) = parts_of(&self.lineage).find(|part| part.key.is_some_and(is_wanted)) {
            outlines::add_part(&client, self.id, part)?;
        } else if let Some((key, value)) = fields_of(&self.lineage).find(|field| is_wanted(field.0)) {
            outlines::set_field(&client, self.id, key, value);
        }
        Ok(Some(widgets::table(cx, self.id).peek(cx, key)).filter(|value| !value.is_nil()))
    }

    fn names(&self, _: Context<'_>) -> Vec<Vec<u8>> {
        let parts = parts_of(&self.lineage).filter_map(|part| part.key);
        parts.chain(fields_of(&self.lineage).map(|field| field.0)).map(Vec::from).collect()
    }
}
