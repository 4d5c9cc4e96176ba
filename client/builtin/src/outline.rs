//! The outlines of the game's frames and templates: which parts they have, and nothing of their look
//! or behaviour.
//!
//! A row of `facts/outlines.tsv` is named as the frame, or as the template in lower case between `<`
//! and `>`. Its value is `=Frame` for a part of that frame, or else words: `in=addon` if it loads on
//! demand, the type, and then any of these.
//!
//! | Word | Meaning |
//! |---|---|
//! | `#Name`, `%3`, `=80x22` | Its name, ID and size |
//! | `.Key`, `[Array`, `^Parent` | Where its parent holds it, and that parent's name |
//! | `<Template`, `+Mixin` | What it is made from |
//! | `@BORDER` | Its layer, unless that is `ARTWORK` |
//! | `&Key=table`, `&Key=pool`, `&Key=3`, `&Key=true` | A field that holds a table, a pool, a number or a flag |
//! | `&Key=function` | One that holds a function, which does nothing |
//! | `&Key="word` | One that holds a string |
//! | `&Key=self.A.B`, `&Key=Frame.A` | One that holds a part of this frame, or of another |
//! | `!OnShow`, `!OnClick=Method` | A template's script that calls a method, by default of its own name |
//! | `hidden`, `shown`, `protected`, `intrinsic` | Flags |
//! | `( … )`, `(scroll … )` | A part, or the scroll child |

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use wowlua_api::Flavor;

use crate::facts::{self, Sheet};

const OUTLINES: Sheet = Sheet(include_str!("../facts/outlines.tsv"));

#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// In lower case: the addon that has to be loaded first.
    pub addon: Option<&'static str>,
    pub tag: &'static str,
    pub name: Option<&'static str>,
    pub id: Option<&'static str>,
    pub size: Option<(&'static str, &'static str)>,
    pub layer: Option<&'static str>,
    pub key: Option<&'static str>,
    pub array: Option<&'static str>,
    pub parent: Option<&'static str>,
    pub templates: Vec<&'static str>,
    pub mixins: Vec<&'static str>,
    pub is_hidden: Option<bool>,
    pub is_protected: bool,
    pub is_intrinsic: bool,
    pub is_scroll_child: bool,
    /// The keys that the game's Lua sets as it loads.
    pub fields: Vec<(&'static str, &'static str)>,
    /// Scripts, each with the method that it calls.
    pub scripts: Vec<(&'static str, &'static str)>,
    pub parts: &'static [Outline],
}

impl Outline {
    pub fn of_template(name: &str, flavor: Flavor) -> Option<&'static Self> {
        Self::of_frame(&format!("<{}>", name.to_ascii_lowercase()), flavor)
    }

    /// `None` for a frame that is a part of another.
    pub fn of_frame(name: &str, flavor: Flavor) -> Option<&'static Self> {
        // Each row is read once in a process.
        static READ: Mutex<BTreeMap<char, BTreeMap<&str, &Outline>>> = Mutex::new(BTreeMap::new());
        let mut all = READ.lock().unwrap_or_else(PoisonError::into_inner);
        let read = all.entry(facts::letter(flavor)).or_default();
        if let Some(&outline) = read.get(name) {
            return Some(outline);
        }
        let row = OUTLINES.rows(name, flavor).next().filter(|row| !row.text.starts_with('='))?;
        Some(
            *read
                .entry(row.name)
                .or_insert_with(|| Box::leak(Box::new(Self::read(&mut row.text.split(' '))))),
        )
    }

    /// Where its parent holds it, which a template may say.
    pub fn key_on(&self, flavor: Flavor) -> Option<&'static str> {
        let inherited =
            || self.templates.iter().rev().find_map(|name| Self::of_template(name, flavor)?.key_on(flavor));
        self.key.or_else(inherited)
    }

    /// `own` is the name that its parts' `$parent` stands for. Keys count down to `depth` levels below a name.
    fn add_to(&self, index: &mut Index, own: &str, depth: usize, flavor: Flavor) {
        let inherited = self.templates.iter().filter_map(|name| Self::of_template(name, flavor));
        inherited.for_each(|template| template.add_to(index, own, depth, flavor));
        index.keys.extend(self.fields.iter().filter(|_| depth > 0).map(|field| field.0.as_bytes()));
        for part in self.parts {
            let name = part.name.map(|name| name.replace("$parent", own));
            index.keys.extend(
                part.key_on(flavor).into_iter().chain(part.array).filter(|_| depth > 0).map(str::as_bytes),
            );
            let depth = if name.is_some() { 1 } else { depth.saturating_sub(1) };
            part.add_to(index, name.as_deref().unwrap_or(own), depth, flavor);
            index.names.extend(name);
        }
    }

    fn read(words: &mut impl Iterator<Item = &'static str>) -> Self {
        let (mut outline, mut parts) = (Self::default(), Vec::new());
        while let Some(word) = words.next().filter(|&word| word != ")") {
            match word.split_at(1) {
                ("(", job) => parts.push(Self { is_scroll_child: job == "scroll", ..Self::read(words) }),
                ("#", name) => outline.name = Some(name),
                ("%", id) => outline.id = Some(id),
                ("=", size) => outline.size = size.split_once('x'),
                ("@", layer) => outline.layer = Some(layer),
                (".", key) => outline.key = Some(key),
                ("[", array) => outline.array = Some(array),
                ("^", parent) => outline.parent = Some(parent),
                ("<", template) => outline.templates.push(template),
                ("&", field) => outline.fields.extend(field.split_once('=')),
                ("!", script) => outline.scripts.push(script.split_once('=').unwrap_or((script, script))),
                ("+", mixin) => outline.mixins.push(mixin),
                _ if word.starts_with("in=") => outline.addon = word.strip_prefix("in="),
                _ if outline.tag.is_empty() => outline.tag = word,
                _ if word == "protected" => outline.is_protected = true,
                _ if word == "intrinsic" => outline.is_intrinsic = true,
                _ => outline.is_hidden = Some(word == "hidden"),
            }
        }
        Self { parts: parts.leak(), ..outline }
    }
}

/// How a frame's parts can be reached.
#[derive(Default)]
struct Index {
    keys: BTreeSet<&'static [u8]>,
    names: BTreeSet<String>,
}

/// Each frame's index is made once in a process.
fn ask(frame: &'static str, flavor: Flavor, question: impl FnOnce(&Index) -> bool) -> bool {
    static KNOWN: Mutex<BTreeMap<(&str, char), Index>> = Mutex::new(BTreeMap::new());
    let make = || {
        let mut index = Index::default();
        Outline::of_frame(frame, flavor).inspect(|outline| outline.add_to(&mut index, frame, 2, flavor));
        index
    };
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    question(known.entry((frame, facts::letter(flavor))).or_insert_with(make))
}

/// Whether the frame, or one of its own parts, has something under this key.
pub fn has_key(frame: &'static str, key: &[u8], flavor: Flavor) -> bool {
    ask(frame, flavor, |index| index.keys.contains(key))
}

/// Of the frames that are there from the start, the one that has this name or a part of this name.
pub fn owner_of(name: &str, flavor: Flavor) -> Option<&'static str> {
    let rows = OUTLINES.starts_of(name).filter(|row| row.is_for(flavor) && !row.text.starts_with("in="));
    let mut frames = rows.map(|row| row.text.strip_prefix('=').unwrap_or(row.name));
    frames.find(|&frame| frame == name || ask(frame, flavor, |index| index.names.contains(name)))
}

/// The frames of an addon that loads on demand, or with `None` those that are there from the start.
pub fn frames(addon: Option<&str>, flavor: Flavor) -> impl Iterator<Item = &'static str> {
    let addon_of = |text: &'static str| Some(text.strip_prefix("in=")?.split_once(' ')?.0);
    let rows = OUTLINES.all(flavor).filter(|row| !row.name.starts_with('<') && !row.text.starts_with('='));
    rows.filter(move |row| addon_of(row.text) == addon).map(|row| row.name)
}

/// The templates, in lower case.
pub fn templates(flavor: Flavor) -> impl Iterator<Item = &'static str> {
    OUTLINES.all(flavor).filter_map(|row| row.name.strip_circumfix('<', '>'))
}
