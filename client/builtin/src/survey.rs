//! What the game's Lua has put in its frames and tables by the end of a login: keys, numbers, flags and types.
//!
//! A row of `facts/survey.tsv` is a global with a [`Value`], and for a widget ` ^Parent`. Or it is a shape,
//! named `@` and a hash of its words, so that objects which are alike share a row.
//!
//! | Word of a shape | Meaning |
//! |---|---|
//! | `:Button`, `%3`, `=80x22` | A widget's type, ID and size |
//! | `!hidden`, `!protected` | Its flags |
//! | `^value` | Its parent, as seen from its owner, unless that is the nearest widget that owns it |
//! | `+Mixin` | It has the methods of that mixin |
//! | `key=value` | A field. A key of digits is a number. |

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use wowlua_api::Flavor;

use crate::facts::Sheet;
use crate::outline::Outline;

const SURVEY: Sheet = Sheet(include_str!("../facts/survey.tsv"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    /// `"word`
    String(&'static str),
    /// `()`
    Function,
    /// `~Show`: a method of the widget's type.
    Method(&'static str),
    /// `*CreateFramePool`: what that function makes.
    Pool(&'static str),
    /// `@hash`: a table or a widget.
    Shape(&'static str),
    /// `>Global.key`, in which `$` is the name of the global that the object is reached from.
    Global(&'static str),
    /// `<2.key.key`: a path that starts so many owners above the object.
    Near(usize, &'static str),
}

impl Value {
    fn read(text: &'static str) -> Self {
        match text.split_at(1) {
            ("\"", word) => Self::String(word),
            ("(", _) => Self::Function,
            ("~", name) => Self::Method(name),
            ("*", maker) => Self::Pool(maker),
            ("@", _) => Self::Shape(text),
            (">", path) => Self::Global(path),
            ("<", rest) => {
                let (levels, path) = rest.split_once('.').unwrap_or((rest, ""));
                Self::Near(levels.parse().unwrap_or_default(), path)
            }
            _ => text.parse().map_or(Self::Boolean(text == "true"), Self::Number),
        }
    }
}

#[derive(Debug, Default)]
pub struct Shape {
    /// A widget's type, ID, size and flags. A table has no type.
    pub outline: Outline,
    pub parent: Option<Value>,
    pub mixins: Vec<&'static str>,
    pub fields: BTreeMap<&'static str, Value>,
}

impl Shape {
    /// Each shape is read once in a process.
    pub fn named(name: &'static str) -> &'static Self {
        static READ: Mutex<BTreeMap<&str, &Shape>> = Mutex::new(BTreeMap::new());
        let read = || {
            let row = SURVEY.rows(name, Flavor::Standard).next();
            &*Box::leak(Box::new(Self::read(row.map_or("", |row| row.text))))
        };
        READ.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(read)
    }

    fn read(text: &'static str) -> Self {
        let mut shape = Self::default();
        for word in text.split_whitespace() {
            match word.split_at(1) {
                (":", tag) => shape.outline.tag = tag,
                ("%", id) => shape.outline.id = Some(id),
                ("=", size) => shape.outline.size = size.split_once('x'),
                ("!", "hidden") => shape.outline.is_hidden = Some(true),
                ("!", _) => shape.outline.is_protected = true,
                ("^", parent) => shape.parent = Some(Value::read(parent)),
                ("+", mixin) => shape.mixins.push(mixin),
                _ => shape.fields.extend(word.split_once('=').map(|(key, text)| (key, Value::read(text)))),
            }
        }
        shape
    }

    pub fn is_widget(&self) -> bool {
        !self.outline.tag.is_empty()
    }
}

/// In place of a parent: the row only completes a table that something else has made.
pub const LATER: &str = "-";

#[derive(Clone, Copy)]
pub struct Global {
    pub name: &'static str,
    pub value: Value,
    /// The path to a widget's parent. Only a widget that has one may be made from its shape alone.
    /// A table that loads on demand has [`LATER`].
    pub parent: Option<&'static str>,
}

pub fn global(name: &str, flavor: Flavor) -> Option<Global> {
    let row = SURVEY.rows(name, flavor).next().filter(|row| !row.name.starts_with('@'))?;
    let (value, parent) = row.text.split_once(" ^").map_or((row.text, None), |it| (it.0, Some(it.1)));
    Some(Global { name: row.name, value: Value::read(value), parent })
}

pub fn names(flavor: Flavor) -> impl Iterator<Item = &'static str> {
    // The shapes sort before every letter.
    SURVEY.rows_from("A").filter(move |row| row.is_for(flavor)).map(|row| row.name)
}
