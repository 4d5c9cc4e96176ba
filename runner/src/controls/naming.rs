//! From what someone calls a frame to the frame, and back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use wowlua_client::{Client, inspect};
use wowlua_ui::WidgetId;
use wowlua_vm::{Context, Value};

use super::Answer;
use crate::framework::show::{is_name, quote_all};

/// How many of the nearest names an error offers.
const SUGGESTIONS: usize = 3;
/// A path is not followed further up than this.
const LONGEST_PATH: usize = 8;

#[derive(Clone, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a frame's name, a path such as MyWindow.Close, or an id such as \"#12\""
)]
#[schemars(inline, with = "String")]
pub enum FrameRef {
    Id(usize),
    Name(String),
}

pub(super) fn number_of(id: WidgetId) -> usize {
    id.index() + 1
}

impl FrameRef {
    /// A frame, a texture or a font string.
    pub fn find(&self, client: &Client) -> Answer<WidgetId> {
        let name = match self {
            Self::Id(number) => return by_number(client, *number),
            Self::Name(name) => name.trim(),
        };
        if let Ok(number) = name.trim_start_matches('#').parse() {
            return by_number(client, number);
        }
        let found = client.lua.enter(|cx| at_path(cx, name));
        let ui = client.ui();
        let regions = || ui.ids().filter(|&id| ui[id].kind().is_region());
        let named = || regions().rfind(|&id| ui[id].name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
        if let Some(id) = found.filter(|&id| ui[id].kind().is_region()).or_else(named) {
            return Ok(id);
        }
        // Of a path, only the parts of its first frame can have been meant.
        let root =
            name.split_once('.').and_then(|(first, _)| regions().rfind(|&id| ui[id].name() == Some(first)));
        let is_candidate =
            |&id: &WidgetId| root.map_or(ui[id].name().is_some(), |root| ui.is_within(id, root));
        let candidates: Vec<_> = regions().filter(is_candidate).collect();
        drop(ui);
        let known = candidates.into_iter().filter_map(|id| path_of(client, id));
        Err(format!(
            "there is no frame `{name}`{}. find_frames and frame_tree list them",
            nearest(name, known)
        ))
    }
}

fn by_number(client: &Client, number: usize) -> Answer<WidgetId> {
    let ui = client.ui();
    let id = number.checked_sub(1).filter(|&index| index < ui.ids().len()).map(WidgetId::from_index);
    id.filter(|&id| ui[id].kind().is_region()).ok_or_else(|| {
        format!("there is no frame #{number}. Ids hold until the UI loads again; frame_tree lists them")
    })
}

fn nearest(name: &str, known: impl Iterator<Item = String>) -> String {
    let name = name.to_lowercase();
    let score = |known: &str| {
        let known = known.to_lowercase();
        strsim::jaro_winkler(&name, &known) + f64::from(u8::from(known.contains(&name)))
    };
    let mut scored: Vec<_> = known.map(|known| (score(&known), known)).collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let names: Vec<_> = scored.iter().take(SUGGESTIONS).map(|(_, name)| format!("`{name}`")).collect();
    if names.is_empty() { String::new() } else { format!("; the nearest are {}", names.join(", ")) }
}

/// Follows `Window.Rows[2].Icon` from the globals. No metamethod runs.
fn at_path(cx: Context<'_>, path: &str) -> Option<WidgetId> {
    let mut value: Value = cx.globals().into();
    for key in path.split(['.', '[', ']']).filter(|key| !key.is_empty()) {
        let table = value.as_table()?;
        value = key.parse::<u32>().map_or_else(|_| table.peek(cx, key), |index| table.peek(cx, index));
    }
    inspect::widget_of(cx, value)
}

/// The first key in the alphabet under which the parent holds the widget.
fn key_in_parent(client: &Client, id: WidgetId) -> Option<(WidgetId, String)> {
    let parent = client.ui()[id].parent()?;
    client.lua.enter(|cx| {
        let own = Value::from(inspect::table_of(cx, id));
        let keys = inspect::table_of(cx, parent).entries_so_far().filter(|(_, value)| *value == own);
        let names = keys.filter_map(|(key, _)| key.as_str()).filter(|key| is_name(key.as_bytes()));
        Some((parent, names.map(|key| key.to_string()).min()?))
    })
}

/// The keys that lead to the widget, after the nearest ancestor that is not under a key or has a name.
fn keys_from_ancestor(client: &Client, mut id: WidgetId) -> (WidgetId, Vec<String>) {
    let mut keys = Vec::new();
    while keys.len() < LONGEST_PATH && client.ui()[id].name().is_none() {
        let Some((parent, key)) = key_in_parent(client, id) else { break };
        keys.insert(0, key);
        id = parent;
    }
    (id, keys)
}

/// Its name, or a path such as `Window.Close`.
pub(super) fn path_of(client: &Client, id: WidgetId) -> Option<String> {
    let (root, keys) = keys_from_ancestor(client, id);
    let name = client.ui()[root].name()?.to_owned();
    Some(keys.iter().fold(name, |path, key| path + "." + key))
}

/// Its name, path or id: something that [`FrameRef`] takes.
pub(super) fn label_of(client: &Client, id: WidgetId) -> String {
    path_of(client, id).unwrap_or_else(|| format!("#{}", number_of(id)))
}

/// `.name`, or `["any text"]`. A word such as `end` is no name.
fn lua_index(client: &Client, key: &str) -> String {
    let is_plain = is_name(key.as_bytes()) && client.lua.compile(format!("_.{key}()"), "").is_ok();
    if is_plain { format!(".{key}") } else { format!("[{}]", quote_all(key.as_bytes())) }
}

fn lua_path(client: &Client, id: WidgetId) -> Option<String> {
    let (root, keys) = keys_from_ancestor(client, id);
    let name = client.ui()[root].name()?.to_owned();
    // A later frame, or any other value, may have taken the global.
    let is_global =
        client.lua.enter(|cx| inspect::widget_of(cx, cx.globals().peek(cx, &*name)) == Some(root));
    is_global
        .then(|| [name].iter().chain(&keys).fold("_G".to_owned(), |path, key| path + &lua_index(client, key)))
}

/// A Lua expression that gives a test this visible widget, and goes on doing so when the source is edited.
pub fn lua_expression(client: &Client, id: WidgetId) -> String {
    if let Some(path) = lua_path(client, id) {
        return path;
    }
    let ancestors: Vec<_> = client.ui().lineage(id).skip(1).collect();
    let within = ancestors.into_iter().find_map(|ancestor| Some((ancestor, lua_path(client, ancestor)?)));
    let (within, path) = within.unzip();
    let ui = client.ui();
    let (kind, text) = (ui[id].kind().object_type(), inspect::shown_text(&ui, id));
    let alike = inspect::visible_alike(&ui, within, kind, text.as_deref());
    let nth = alike.iter().position(|&other| other == id).filter(|_| alike.len() > 1);
    let text = text.map(|text| quote_all(text.as_bytes()));
    let mut arguments =
        vec![path, Some(format!("\"{kind}\"")), text, nth.map(|index| (index + 1).to_string())];
    while arguments.pop_if(|last| last.is_none()).is_some() {}
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_deref().unwrap_or("nil")).collect();
    format!("mock.findFrame({})", arguments.join(", "))
}
