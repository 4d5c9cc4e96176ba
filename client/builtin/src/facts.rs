//! The tables of `facts/`.
//!
//! A row is a name, the letters of the flavors that have it (`*` for all) and a value, between tabs.
//! A table's fields are rows of their own, named `Table.key.key`.
//!
//! Invariant: rows are sorted as bytes, so a look-up is a binary search of the text.

use memchr::{memchr, memrchr};
use wowlua_api::Flavor;

const AVAILABILITY: Sheet = Sheet(include_str!("../facts/availability.tsv"));
const DEPENDENCIES: Sheet = Sheet(include_str!("../facts/dependencies.tsv"));
const FIELDS: Sheet = Sheet(include_str!("../facts/fields.tsv"));
const ON_DEMAND: Sheet = Sheet(include_str!("../facts/on_demand.tsv"));
const PLACEHOLDERS: Sheet = Sheet(include_str!("../facts/placeholders.tsv"));
const COLORS: Sheet = Sheet(include_str!("../facts/colors.tsv"));
const VALUES: [Sheet; 3] =
    [Sheet(include_str!("../facts/fonts.tsv")), COLORS, Sheet(include_str!("../facts/constants.tsv"))];

/// What stands for a flavor in a row. Camelot has retail's UI.
pub fn letter(flavor: Flavor) -> char {
    match flavor {
        Flavor::Standard | Flavor::Camelot => 's',
        Flavor::Mists => 'm',
        Flavor::Tbc => 't',
        Flavor::Vanilla => 'v',
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Boolean(bool),
    Number(f64),
    String(&'static str),
    EmptyTable,
    /// The same as the value at a dotted path from the globals.
    Alias(&'static str),
    /// An object: the name of the function in `ui/util/facts.lua` that makes it, and its description.
    Made(&'static str, &'static str),
}

#[derive(Clone, Copy)]
pub struct Row {
    pub name: &'static str,
    flavors: &'static str,
    pub(crate) text: &'static str,
}

impl Row {
    fn read(line: &'static str) -> Self {
        let mut cells = line.splitn(3, '\t');
        let mut next = || cells.next().unwrap_or_default();
        Self { name: next(), flavors: next(), text: next() }
    }

    pub(crate) fn is_for(&self, flavor: Flavor) -> bool {
        self.flavors.contains(['*', letter(flavor)])
    }

    pub fn value(&self) -> Value {
        match self.text.split_at(1) {
            ("\"", text) => Value::String(text),
            ("{", _) => Value::EmptyTable,
            ("=", path) => Value::Alias(path),
            ("@", rest) => {
                let (maker, description) = rest.split_once(' ').unwrap_or((rest, ""));
                Value::Made(maker, description)
            }
            _ => self.text.parse().map_or(Value::Boolean(self.text == "true"), Value::Number),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Sheet(pub &'static str);

impl Sheet {
    /// Where the first row starts that does not sort before `key`.
    fn position(self, key: &str) -> usize {
        let bytes = self.0.as_bytes();
        // Both bounds are always the start of a line.
        let (mut low, mut high) = (0, bytes.len());
        while low < high {
            let middle = low + (high - low) / 2;
            let start = memrchr(b'\n', &bytes[low..middle]).map_or(low, |at| low + at + 1);
            if bytes[start..] < *key.as_bytes() {
                low = memchr(b'\n', &bytes[middle..high]).map_or(high, |at| middle + at + 1);
            } else {
                high = start;
            }
        }
        low
    }

    pub fn rows_from(self, key: &str) -> impl Iterator<Item = Row> + use<> {
        self.0[self.position(key)..].lines().map(Row::read)
    }

    /// The rows whose names are `name` or a start of it, the longest first.
    pub fn starts_of(self, name: &str) -> impl Iterator<Item = Row> {
        // A line break sorts just after the tab that ends a name.
        let before = move |name: &str| self.0[..self.position(&format!("{name}\n"))].lines();
        let (mut rest, mut lines) = (name, before(name));
        std::iter::from_fn(move || {
            loop {
                let row = Row::read(lines.next_back()?);
                if rest.starts_with(row.name) {
                    return Some(row);
                }
                // An earlier row that is a start of the name is a start of this row too.
                let shared = rest.bytes().zip(row.name.bytes()).take_while(|(a, b)| a == b).count();
                rest = rest.get(..shared).filter(|rest| !rest.is_empty())?;
                lines = before(rest);
            }
        })
    }

    /// The row of this name and those of its fields.
    pub fn rows(self, name: &str, flavor: Flavor) -> impl Iterator<Item = Row> {
        let belongs = move |row: &Row| {
            row.name.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.rows_from(name).take_while(belongs).filter(move |row| row.is_for(flavor))
    }

    pub fn all(self, flavor: Flavor) -> impl Iterator<Item = Row> {
        self.rows_from("").filter(move |row| row.is_for(flavor))
    }
}

/// The row of a constant, colour or font, or the rows of a constant table's fields.
pub fn rows(name: &str, flavor: Flavor) -> impl Iterator<Item = Row> {
    VALUES.into_iter().flat_map(move |sheet| sheet.rows(name, flavor))
}

/// The lines of `newer.txt`: a name, and its channels if it is a colour.
fn newer() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("../newer.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_once(' ').unwrap_or((line, "")))
}

/// Each named colour, with its red, green, blue and alpha.
pub fn colors(flavor: Flavor) -> impl Iterator<Item = (&'static str, [f64; 4])> {
    let listed = COLORS.all(flavor).filter_map(|row| Some((row.name, row.text.strip_prefix("@Color ")?)));
    listed.chain(newer()).filter_map(|(name, channels)| {
        let mut channels = channels.split(',').map(|number| number.parse().ok());
        let mut next = || channels.next().flatten();
        Some((name, [next()?, next()?, next()?, next().unwrap_or(1.0)]))
    })
}

/// Whether this is a string that only `newer.txt` knows of.
pub fn is_newer_string(name: &str) -> bool {
    newer().any(|line| line == (name, ""))
}

/// A function of the game's UI that `ui/` does not define, or a table with such functions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placeholder {
    Function,
    /// Words: `+Name` for each mixin that the table is made from, and the names of its own functions.
    /// An [`Accessor`] follows the name of one that is no more than that.
    /// `~Name` is a method that one of our own mixins lacks on purpose.
    /// A lone `+` is a table of data, which is empty here.
    Table(&'static str),
}

impl Placeholder {
    fn words(self) -> impl Iterator<Item = &'static str> {
        if let Self::Table(words) = self { words } else { "" }.split_whitespace()
    }

    pub fn parents(self) -> impl Iterator<Item = &'static str> {
        self.words().filter_map(|word| word.strip_prefix('+')).filter(|name| !name.is_empty())
    }

    pub fn withheld(self) -> impl Iterator<Item = &'static str> {
        self.words().filter_map(|word| word.strip_prefix('~'))
    }

    pub fn members(self) -> impl Iterator<Item = &'static str> {
        self.methods().map(|(name, _)| name)
    }

    pub fn methods(self) -> impl Iterator<Item = (&'static str, Option<Accessor>)> {
        self.words().filter(|word| !word.starts_with(['+', '~'])).map(|word| {
            let (name, rest) = word.split_at(word.find(['>', '<', '=']).unwrap_or(word.len()));
            let accessor = rest.split_at_checked(1).map(|(mark, text)| match mark {
                ">" => Accessor::Gets(text),
                "<" => Accessor::Sets(text),
                _ => Accessor::Gives(text),
            });
            (name, accessor)
        })
    }
}

/// All that a simple method does.
#[derive(Clone, Copy)]
pub enum Accessor {
    /// `>a.b`: it gives `self.a.b`.
    Gets(&'static str),
    /// `<a`: it stores its argument in `self.a`.
    Sets(&'static str),
    /// `=true`: it gives that boolean, number or template's name.
    Gives(&'static str),
}

/// With the sheet's own copy of the name.
pub fn placeholder(name: &str, flavor: Flavor) -> Option<(&'static str, Placeholder)> {
    let row = PLACEHOLDERS.rows(name, flavor).next()?;
    Some((row.name, if row.text.is_empty() { Placeholder::Function } else { Placeholder::Table(row.text) }))
}

/// Whether a part of the game's UI that loads on demand defines this function or table.
pub fn loads_on_demand(name: &str, flavor: Flavor) -> bool {
    ON_DEMAND.rows(name, flavor).next().is_some()
}

/// The functions and tables of such a part, which is named in lower case. A row's value is that name,
/// and for a table a colon and its words.
pub fn placeholders_of(addon: &str, flavor: Flavor) -> impl Iterator<Item = (&'static str, Placeholder)> {
    ON_DEMAND.all(flavor).filter_map(move |row| match row.text.strip_prefix(addon)? {
        "" => Some((row.name, Placeholder::Function)),
        words => Some((row.name, Placeholder::Table(words.strip_prefix(':')?))),
    })
}

/// The other such parts that one needs.
pub fn dependencies(addon: &str, flavor: Flavor) -> impl Iterator<Item = &'static str> {
    DEPENDENCIES.rows(addon, flavor).flat_map(|row| row.text.split(' '))
}

/// Whether the game's UI gives any frame a field of this name.
pub fn is_field(name: &str, flavor: Flavor) -> bool {
    FIELDS.rows(name, flavor).next().is_some()
}

pub(crate) fn names(flavor: Flavor) -> impl Iterator<Item = &'static str> {
    let mut last = "";
    let globals = VALUES.into_iter().chain([PLACEHOLDERS]).flat_map(move |sheet| sheet.all(flavor));
    globals.filter_map(move |row| {
        let name = row.name.split('.').next()?;
        (std::mem::replace(&mut last, name) != name).then_some(name)
    })
}

/// Whether the game has a name that `ui/` defines. Only names that some flavor lacks have a row.
pub(crate) fn is_available(name: &str, flavor: Flavor) -> bool {
    AVAILABILITY.rows_from(name).next().is_none_or(|row| row.name != name || row.is_for(flavor))
}
