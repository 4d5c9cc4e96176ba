//! Runs a Lua file, or one element of an XML file, as if that had happened before any addon loaded:
//! securely, outside the instruction count, and among the original globals.

use std::sync::{Arc, LazyLock, OnceLock};

use wowlua_builtin::{FILES, Unit};
use wowlua_ui::WidgetId;
use wowlua_ui::xml::Element;
use wowlua_vm::{Chunk, Context, Error, Result, Table, Taint, Value, ValueHandle};

use super::originals::{note_original, with_originals};
use super::{outlines, placeholders, private};
use crate::loader::XmlFile;
use crate::{Client, Origin, cache, xml};

pub(super) const FOLDER: &str = "Interface/FrameXML/";

enum Source {
    Lua(Arc<Chunk>),
    Xml(Arc<Element>),
}

/// Each file is read once in a process.
static SOURCES: LazyLock<Vec<OnceLock<std::result::Result<Source, String>>>> =
    LazyLock::new(|| FILES.iter().map(|_| OnceLock::new()).collect());

fn path_of(file: usize) -> String {
    format!("{FOLDER}{}", FILES[file].path)
}

fn read(file: usize) -> std::result::Result<Source, String> {
    let (path, text) = (path_of(file), FILES[file].source.as_bytes());
    if path.ends_with(".xml") {
        wowlua_ui::xml::parse(text).map(Source::Xml).map_err(|error| format!("{path}: {error}"))
    } else {
        cache::compile(text, &format!("@{path}")).map(Source::Lua).map_err(|error| error.to_string())
    }
}

/// False if the unit has run already, or is running.
pub(super) fn load(client: &Client, unit: Unit) -> Result<bool> {
    if !client.state.builtin.started.borrow_mut().insert(unit) {
        return Ok(false);
    }
    let budget = client.state.config.limits.load_instructions;
    let work = || client.contain(Origin::Load, Taint::SECURE, budget, || run(client, unit));
    client.state.builtin.is_naming.set(false);
    client.state.builtin.running.borrow_mut().push(unit);
    let outcome = client.lua.unseen(|| with_originals(client, || keeping_absent_names(client, unit, work)));
    client.state.builtin.running.borrow_mut().pop();
    outcome.map(|()| true)
}

fn run(client: &Client, unit: Unit) -> Result<()> {
    match SOURCES[unit.file].get_or_init(|| read(unit.file)).as_ref().map_err(Error::plain)? {
        Source::Lua(chunk) => {
            client.call_reporting(Origin::Load, client.lua.load_chunk(chunk), private::table(client))
        }
        Source::Xml(root) => {
            let file = XmlFile::new(&path_of(unit.file), Taint::SECURE);
            let mut element = root.children.iter().filter(|element| element.line == unit.line);
            element.try_for_each(|element| xml::load_element(client, element, &file))
        }
    }
}

/// The table that holds `Global` or `Table.Member`, and the key.
fn place<'gc>(cx: Context<'gc>, name: &'static str) -> Option<(Table<'gc>, &'static str)> {
    match name.split_once('.') {
        Some((owner, key)) => Some((cx.globals().peek(cx, owner).as_table()?, key)),
        None => Some((cx.globals(), name)),
    }
}

/// A file serves all flavors. What it defines and this flavor's UI lacks stays as it was: nil, the
/// engine's function of that name, or an addon's own.
fn keeping_absent_names(client: &Client, unit: Unit, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let flavor = client.state.config.flavor;
    let names = unit.definitions().filter(|definition| !definition.name.starts_with('<'));
    // Nor does it replace what Blizzard's UI has defined.
    let is_free = |name| {
        super::is_ours(client.state, name)
            || (client.state.blizzard.has_gaps || super::is_deprecated(name, flavor))
                && client.lua.enter(|cx| super::values::at_path(cx, name).is_nil())
    };
    let (present, absent): (Vec<_>, Vec<_>) =
        names.partition(|definition| definition.exists_on(flavor) && is_free(definition.name));
    let before: Vec<_> = client.lua.enter(|cx| {
        let current = |name| place(cx, name).map_or(Value::NIL, |(table, key)| table.peek(cx, key));
        absent.iter().map(|definition| ValueHandle::new(cx, current(definition.name))).collect()
    });
    let first_widget = client.ui().ids().len();
    let outcome = work();
    client.lua.enter(|cx| {
        // Members come before their table, which may be absent too.
        for (definition, value) in absent.iter().zip(before).rev() {
            if let Some((table, key)) = place(cx, definition.name) {
                table.poke(cx, key, value.value(cx));
            }
        }
        for definition in present.iter().filter(|definition| definition.is_global()) {
            let value = cx.globals().peek(cx, definition.name);
            note_original(cx, definition.name, value);
            if let Some(table) = value.as_table() {
                placeholders::complete(cx, definition.name, table);
                super::values::complete(cx, definition.name, table);
                placeholders::complete_frame(cx, definition.name, table);
            }
        }
        let made = (first_widget..client.ui().ids().len()).map(WidgetId::from_index);
        made.for_each(|id| outlines::complete_on_use(cx, id));
        // The XML in this folder makes empty frames, with no state of ours to disturb.
        let path = FILES[unit.file].path;
        super::survey::complete_widgets(
            cx,
            first_widget,
            path.starts_with("frames/") && path.ends_with(".xml"),
        );
    });
    outcome
}
