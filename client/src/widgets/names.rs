//! Finds widgets by name, and names them for people.

use wowlua_ui::{Kind, Ui, WidgetId};
use wowlua_vm::{Context, Str, Value};

use super::objects::identify;
use super::{State, id_of, table, ui};

const PARENT: &str = "$parent";

/// The name with a leading `$parent`, in any letter case, replaced as for a child of `parent`.
pub(crate) fn expand(ui: &Ui, name: &str, parent: Option<WidgetId>) -> String {
    match name.split_at_checked(PARENT.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(PARENT) => {
            [ui.name_for_children(parent), rest].concat()
        }
        _ => name.to_owned(),
    }
}

/// The region in the global that `name` spells for `id`, whose parent `$parent` stands for.
pub(super) fn find_region(cx: Context<'_>, id: WidgetId, name: &str) -> Option<WidgetId> {
    let name = expand(&ui(cx), name, ui(cx)[id].parent());
    let found = identify(cx, cx.globals().peek(cx, name))?;
    found.kind.is_region().then_some(found.id)
}

/// The font object with this name. It keeps the name when its global is changed.
pub(crate) fn find_font(cx: Context<'_>, name: &str) -> Option<WidgetId> {
    // Reading the global comes first, since that is what makes a font of the default UI.
    let global = identify(cx, cx.globals().peek(cx, name)).filter(|found| found.kind == Kind::Font);
    State::of(cx).fonts.borrow().get(name).copied().or(global.map(|found| found.id))
}

/// The keys under which the widget's parent holds it.
pub(super) fn parent_keys(cx: Context<'_>, id: WidgetId) -> Vec<Str<'_>> {
    let Some(parent) = ui(cx)[id].parent() else { return Vec::new() };
    let own = Value::from(table(cx, id));
    table(cx, parent)
        .entries_so_far()
        .filter(|entry| entry.1 == own)
        .filter_map(|entry| entry.0.as_str())
        .collect()
}

pub(crate) fn name_or_type(ui: &Ui, id: WidgetId) -> String {
    ui[id].name().unwrap_or(ui[id].kind().object_type()).to_owned()
}

/// A widget's name, or its type if it has none. `None` for any other value.
pub(crate) fn debug_name<'gc>(cx: Context<'gc>, value: Value<'gc>) -> Option<String> {
    Some(name_or_type(&ui(cx), id_of(cx, value)?))
}

/// What stands for a widget's address: the digits that `tostring` gives for its table.
pub(super) fn address(cx: Context<'_>, id: WidgetId) -> String {
    let text = Value::from(table(cx, id)).to_string();
    text.rsplit([' ', 'x']).next().unwrap_or_default().to_owned()
}

/// What `GetDebugName` answers: the path to the widget from its nearest named ancestor.
pub(crate) fn debug_name_of(cx: Context<'_>, id: WidgetId) -> String {
    let (ui, mut steps) = (ui(cx), Vec::new());
    for id in ui.lineage(id) {
        if let Some(name) = ui[id].name() {
            steps.push(name.to_owned());
            break;
        }
        let key = parent_keys(cx, id).first().map(|key| key.to_string_lossy().into_owned());
        steps.push(key.unwrap_or_else(|| address(cx, id).trim_start_matches('0').to_lowercase()));
    }
    steps.reverse();
    steps.join(".")
}
