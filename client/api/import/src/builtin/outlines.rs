//! Gathers the outline of each frame and template: the types, names and keys of its parts.
//!
//! `wowlua_builtin::outline` describes the format.

use std::collections::{BTreeMap, BTreeSet};

use wowlua_ui::xml::Element;

use super::Values;

/// Lists that only hold an element's parts.
const LISTS: [&str; 4] = ["Frames", "Layers", "Layer", "Animations"];

/// By the name of a mixin, an `OnLoad` function or a frame, the words for the fields that it sets or gets,
/// and the bare name of each other such mixin or function that it calls.
pub type Setups = BTreeMap<String, Vec<String>>;

/// Finds the fields that a file's `OnLoad` functions give frames.
pub fn scan_setups(text: &str, setups: &mut Setups) {
    let mut current = None;
    for line in text.lines() {
        if let Some(head) = line.strip_prefix("function ") {
            let name = head.split('(').next().unwrap_or(head).trim();
            current = name
                .strip_suffix(":OnLoad")
                .or(name.strip_suffix(":OnSystemLoad"))
                .or(Some(name).filter(|name| name.ends_with("OnLoad")));
        }
        // A line that is indented further may not run.
        let Some((function, line)) = current.zip(line.strip_prefix('\t')) else { continue };
        if let Some((owner, word)) = field(line) {
            setups.entry(if owner == "self" { function } else { owner }.to_owned()).or_default().push(word);
        } else if let Some(base) = base_setup(line) {
            setups.entry(function.to_owned()).or_default().push(base.to_owned());
        }
    }
}

/// For `Base_OnLoad(self)` the function, and for `BaseMixin.OnLoad(self)` the mixin.
fn base_setup(line: &str) -> Option<&str> {
    let callee = line.split_once("(self")?.0.trim_end();
    Some(callee.strip_suffix(".OnLoad").unwrap_or(callee))
        .filter(|&it| callee.ends_with("OnLoad") && is_word(it))
}

fn add_setup<'a>(name: &'a str, setups: &'a Setups, seen: &mut BTreeSet<&'a str>, words: &mut Vec<String>) {
    for word in setups.get(name).filter(|_| seen.insert(name)).into_iter().flatten() {
        if word.starts_with('&') { words.push(word.clone()) } else { add_setup(word, setups, seen, words) }
    }
}

/// For `owner.key = value`, the owner and the word, if the value is a table, a pool, a frame, a function or
/// a constant.
fn field(line: &str) -> Option<(&str, String)> {
    let (target, value) = line.split_once(" = ")?;
    let (owner, key) = target.split_once('.').filter(|&(owner, key)| is_word(owner) && is_word(key))?;
    let is_root = |name: &str| {
        name == "self" || name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
    };
    let value = match value.trim().trim_end_matches(';') {
        value if value.starts_with('{') => "table",
        value if value.starts_with("function(") => "function",
        value if value.starts_with("Create") && value.contains("Pool(") => "pool",
        value if value == "true" || value == "false" || value.parse::<f64>().is_ok() => value,
        path if path != "self"
            && path.split('.').all(is_word)
            && path.split('.').next().is_some_and(is_root) =>
        {
            path
        }
        _ => return None,
    };
    Some((owner, format!("&{key}={value}")))
}

/// Adds the keys under which frames hold their parts.
pub fn scan_keys(element: &Element, keys: &mut Values) {
    let own = ["parentKey", "parentArray"].into_iter().filter_map(|key| element.attribute(key));
    keys.extend(own.filter(|key| is_word(key)).map(|key| (key.to_owned(), String::new())));
    element.children.iter().for_each(|child| scan_keys(child, keys));
}

/// Adds a file's frames and templates. `addon` is that of a file which loads on demand.
pub fn scan(parent: &Element, addon: Option<&str>, setups: &Setups, outlines: &mut Values) {
    for element in &parent.children {
        let is = |flag| element.attribute(flag) == Some("true");
        if element.is("ScopedModifier") && !is("forbidden") && !is("hideFromGlobalEnv") {
            scan(element, addon, setups, outlines);
        }
        let is_widget = !["Font", "FontFamily", "Actor"].iter().any(|tag| element.is(tag));
        let Some(name) = element.attribute("name").filter(|name| is_widget && is_word(name)) else {
            continue;
        };
        let mut words: Vec<String> = addon.iter().map(|addon| format!("in={addon}")).collect();
        let is_template = is("virtual") || is("intrinsic");
        describe(element, setups, is_template, &mut words);
        if is_template {
            words.extend(script_methods(element));
            outlines.insert(format!("<{}>", name.to_lowercase()), words.join(" "));
            continue;
        }
        outlines.insert(name.to_owned(), words.join(" "));
        if addon.is_none() {
            point_to(name, element, outlines);
        }
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty()
        && text
            .trim_start_matches("$parent")
            // The textures that tile downwards are named so.
            .trim_start_matches('!')
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
}

/// A part whose name does not start with its frame's gets a row that leads to that frame.
fn point_to(root: &str, element: &Element, outlines: &mut Values) {
    for (part, _) in parts(element) {
        let name = part.attribute("name").filter(|name| is_word(name) && !name.starts_with('$'));
        if let Some(name) = name.filter(|name| !name.starts_with(root)) {
            outlines.entry(name.to_owned()).or_insert_with(|| format!("={root}"));
        }
        point_to(root, part, outlines);
    }
}

/// Each with the list that holds it, such as a `Layer` or a `ScrollChild`.
fn parts(element: &Element) -> Vec<(&Element, &Element)> {
    let mut found = Vec::new();
    for child in &element.children {
        let is_own =
            ["Scripts", "KeyValues", "Attributes", "Anchors", "Actors"].iter().any(|tag| child.is(tag));
        let is_font = child.is("FontString") && !element.is("Layer");
        let is_art = ["SwipeTexture", "EdgeTexture", "BlingTexture"].iter().any(|tag| child.is(tag));
        let is_part = LISTS.iter().any(|list| element.is(list))
            || element.is("AnimationGroup") && child.attribute("parentKey").is_some()
            || child.name.ends_with("Texture")
            || child.is("ButtonText");
        if LISTS.iter().any(|list| child.is(list)) {
            found.extend(parts(child));
        } else if child.is("ScrollChild") {
            found.extend(child.children.iter().map(|part| (&**part, &**child)));
        } else if is_part && !is_own && !is_font && !is_art {
            found.push((&**child, element));
        }
    }
    found
}

/// Whether Lua can reach the part, or something in it.
fn is_reachable(part: &Element) -> bool {
    let has_job = part.is("ButtonText")
        || part.name.ends_with("Texture") && !part.is("Texture") && !part.is("MaskTexture");
    has_job
        || ["name", "parentKey", "parentArray"].iter().any(|key| part.attribute(key).is_some())
        || part.attribute("inherits").is_some() && !part.is("Texture") && !part.is("FontString")
        || parts(part).into_iter().any(|(part, _)| is_reachable(part))
}

/// The scripts that call a method of the object, which an addon's mixin may supply.
fn script_methods(template: &Element) -> impl Iterator<Item = String> {
    let scripts = template.child("Scripts").into_iter().flat_map(|scripts| &scripts.children);
    scripts.filter_map(|script| match script.attribute("method").filter(|method| is_word(method))? {
        method if method == script.name => Some(format!("!{method}")),
        method => Some(format!("!{}={method}", script.name)),
    })
}

fn key_values(element: &Element) -> impl Iterator<Item = String> {
    element.child("KeyValues").into_iter().flat_map(|list| &list.children).filter_map(|pair| {
        let (key, value) = (pair.attribute("key").filter(|key| is_word(key))?, pair.attribute("value")?);
        let mark = match pair.attribute("type").unwrap_or("string") {
            "string" => "\"",
            "number" | "boolean" | "global" => "",
            _ => return None,
        };
        value.split('.').all(is_word).then(|| format!("&{key}={mark}{value}"))
    })
}

/// The survey has a frame's key-values, so only what is `in_template` needs them.
fn describe(element: &Element, setups: &Setups, in_template: bool, words: &mut Vec<String>) {
    words.push(element.name.clone());
    let marks = [("name", '#'), ("parentKey", '.'), ("parentArray", '['), ("parent", '^'), ("inherits", '<')];
    for (key, mark) in marks.into_iter().chain([("mixin", '+'), ("secureMixin", '+'), ("id", '%')]) {
        let values = element.attribute(key).into_iter().flat_map(|list| list.split([',', ' ']));
        words.extend(values.filter(|value| is_word(value)).map(|value| format!("{mark}{value}")));
    }
    for (flag, word) in [("hidden", "hidden"), ("protected", "protected"), ("intrinsic", "intrinsic")] {
        match element.attribute(flag) {
            Some("true") => words.push(word.into()),
            Some("false") if flag == "hidden" => words.push("shown".into()),
            _ => {}
        }
    }
    words.extend(key_values(element).filter(|_| in_template));
    let on_load = element.child("Scripts").and_then(|scripts| scripts.child("OnLoad"));
    let code = on_load
        .into_iter()
        .flat_map(|script| script.attribute("function").into_iter().chain([&*script.text]));
    let names = element.attribute("mixin").into_iter().chain(code);
    let names = names.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let names = names.chain(element.attribute("name"));
    let mut seen = BTreeSet::new();
    names.for_each(|name| add_setup(name, setups, &mut seen, words));
    let own =
        on_load.into_iter().flat_map(|script| script.text.lines()).filter_map(|line| field(line.trim()));
    words.extend(own.filter(|(owner, _)| *owner == "self").map(|(_, word)| word));
    let size = element.child("Size").map(|size| size.child("AbsDimension").unwrap_or(size));
    let side = |key| size.and_then(|size| size.attribute(key)?.parse::<f64>().ok()).unwrap_or_default();
    if side("x") > 0.0 || side("y") > 0.0 {
        words.push(format!("={}x{}", side("x"), side("y")));
    }
    // An addon that makes a frame from a template may look through its regions.
    let is_template = element.attribute("virtual") == Some("true");
    let is_kept = |&(part, list): &(&Element, &Element)| {
        list.is("ScrollChild") || is_template && list.is("Layer") || is_reachable(part)
    };
    for (part, list) in parts(element).into_iter().filter(is_kept) {
        words.push(if list.is("ScrollChild") { "(scroll" } else { "(" }.into());
        describe(part, setups, in_template, words);
        let layer =
            list.attribute("level").filter(|&level| list.is("Layer") && is_word(level) && level != "ARTWORK");
        words.extend(layer.map(|level| format!("@{level}")));
        words.push(")".into());
    }
}
