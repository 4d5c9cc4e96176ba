//! Works out the plain data that the UI's files leave in globals: numbers, words, and tables of them.

use std::collections::BTreeSet;

use wowlua_api::{Constants, Flavor, Global, Literal};
use wowlua_syntax::ast::{BinaryOp, ExprId, ExprKind, Field, UnaryOp};

use super::Values;
use super::lua::{Rows, Scan};

/// The value of the row that a table has for itself.
pub const TABLE: &str = "{}";
/// What the path of a file's local starts with.
const LOCAL: char = '~';

/// What the files read so far have set, by path.
pub struct Known {
    flavor: Flavor,
    values: Values,
    /// The globals that the current file has set or added to.
    changed: BTreeSet<String>,
}

impl Known {
    pub fn new(flavor: Flavor) -> Self {
        // The UI adds enumerations, and members to those of the engine.
        Self { flavor, values: Values::from([("Enum".into(), TABLE.into())]), changed: BTreeSet::new() }
    }

    /// The rows at and under a path, each named by what follows that path.
    fn rows(&self, path: &str) -> Rows {
        // A slash sorts just after a dot.
        let inner = self.values.range(format!("{path}.")..format!("{path}/"));
        let rows = self.values.get_key_value(path).into_iter().chain(inner);
        rows.map(|(name, value)| (name[path.len()..].to_owned(), value.clone())).collect()
    }

    fn is_table(&self, path: &str) -> bool {
        self.values.get(path).is_some_and(|value| value == TABLE)
    }

    pub fn set(&mut self, path: &str, rows: Rows) {
        let is_engines = |table: &str| {
            table.strip_prefix("Enum.").is_some_and(|it| self.flavor.api().enumeration(it).is_some())
        };
        if path.rsplit_once('.').is_some_and(|(table, _)| !self.is_table(table) && !is_engines(table)) {
            return;
        }
        for (rest, _) in self.rows(path) {
            self.values.remove(&format!("{path}{rest}"));
        }
        self.values.extend(under(path, rows));
        self.changed.extend(path.split('.').next().filter(|root| !root.starts_with(LOCAL)).map(String::from));
    }

    /// Forgets the file's locals, and gives all the rows of each global that it has changed.
    pub fn end_file(&mut self) -> Vec<(String, Rows)> {
        self.values.split_off(&LOCAL.to_string());
        let changed = std::mem::take(&mut self.changed).into_iter();
        changed.map(|name| (name.clone(), under(&name, self.rows(&name)).collect())).collect()
    }

    fn engine_number(&self, path: &str) -> Option<f64> {
        let api = self.flavor.api();
        let literal = match path.split('.').collect::<Vec<_>>()[..] {
            ["Enum", name, member] => api.enumeration(name)?.get(member)?,
            ["Constants", name, member] => {
                &api.get::<Constants>(name)?.members.iter().find(|it| it.0 == member)?.1
            }
            _ => &api.get::<Global>(path)?.value,
        };
        if let Literal::Number(number) = *literal { Some(number) } else { None }
    }
}

fn under(path: &str, rows: Rows) -> impl Iterator<Item = (String, String)> {
    rows.into_iter().map(move |(rest, value)| (format!("{path}{rest}"), value))
}

pub fn scalar(value: impl ToString) -> Rows {
    vec![(String::new(), value.to_string())]
}

fn table_of(fields: impl Iterator<Item = (String, Rows)>) -> Rows {
    let mut rows = scalar(TABLE);
    fields.for_each(|(key, value)| rows.extend(under(&format!(".{key}"), value)));
    rows
}

/// A string with a space is wording, which is not ours to keep.
fn word(text: &str) -> Option<Rows> {
    (!text.contains(char::is_whitespace)).then(|| scalar(format!("\"{text}")))
}

pub fn local_path(name: &str) -> String {
    format!("{LOCAL}{name}")
}

impl Scan<'_> {
    /// Where a variable or a field is among the known values.
    pub fn place(&self, expr: ExprId) -> Option<String> {
        let path = match self.ast[expr].kind {
            ExprKind::Name(name) => self.path(expr).unwrap_or_else(|| local_path(&self.text(name))),
            ExprKind::Member { object, name } => {
                format!("{}.{}", self.place(object)?, self.text(name.symbol))
            }
            ExprKind::Index { object, key } => format!("{}.{}", self.place(object)?, self.key(key)?),
            _ => return None,
        };
        Some(path.trim_start_matches("_G.").to_owned())
    }

    /// A table leaves out the fields that are not data. `is_whole` is for all that a global is set to,
    /// which may be another name for something. A field is a copy, so that no two tables need each other.
    pub fn data(&self, value: ExprId, is_whole: bool) -> Option<Rows> {
        let ast = self.ast;
        match ast[value].kind {
            ExprKind::Boolean(value) => Some(scalar(value)),
            ExprKind::String(text) => word(&self.text(text)),
            ExprKind::Function(function) if is_whole => self.forwarded(&ast[function]).map(scalar),
            ExprKind::Function(_) => Some(scalar("=nop")),
            ExprKind::Table(fields) => {
                let mut position = 0;
                Some(table_of(ast[fields].iter().filter_map(|field| {
                    let (key, value) = match *field {
                        Field::Named { name, value } => (self.text(name.symbol), value),
                        Field::Keyed { key, value } => (self.key(key)?, value),
                        Field::Positional(value) => {
                            position += 1;
                            (position.to_string(), value)
                        }
                    };
                    Some((key, self.data(value, false)?))
                })))
            }
            ExprKind::Call { callee, arguments, .. } => {
                self.made_by(&self.path(callee)?, &ast[arguments]).or_else(|| self.number(value).map(scalar))
            }
            ExprKind::Binary { op: BinaryOp::Or, left, right } => {
                let known = self.place(left).map(|place| self.known.rows(&place));
                known.filter(|rows| !rows.is_empty()).or_else(|| self.data(right, is_whole))
            }
            _ => self.reference(value, is_whole).or_else(|| self.number(value).map(scalar)),
        }
    }

    fn reference(&self, value: ExprId, is_whole: bool) -> Option<Rows> {
        let rows = self.known.rows(&self.place(value)?);
        let alias = self.path(value).map(|path| scalar(format!("={path}")));
        match rows.first().map(|row| row.1.as_str()) {
            None => alias,
            Some(first) if first.starts_with('@') || is_whole && first == TABLE => alias.or(Some(rows)),
            Some(_) => Some(rows),
        }
    }

    fn made_by(&self, function: &str, arguments: &[ExprId]) -> Option<Rows> {
        let numbered = |number: fn(u32) -> f64| {
            let keys = arguments.iter().zip(0..);
            table_of(keys.filter_map(|(&key, index)| Some((self.key(key)?, scalar(number(index))))))
        };
        match function {
            "CreateColor" => {
                let channels = arguments.iter().map(|&channel| Some(self.number(channel)?.to_string()));
                let channels = channels.collect::<Option<Vec<_>>>().filter(|channels| channels.len() >= 3)?;
                Some(scalar(format!("@Color {}", channels.join(","))))
            }
            "EnumUtil.MakeEnum" => Some(numbered(|index| f64::from(index + 1))),
            "FlagsUtil.MakeFlags" => Some(numbered(|index| f64::from(index).exp2())),
            "CopyTable" => self.data(*arguments.first()?, false).filter(|rows| rows[0].1 == TABLE),
            "CreateFromMixins" => Some(scalar(TABLE)),
            _ => None,
        }
    }

    /// `Mixin:GenerateCallbackEvents({ "Name" })` makes `Mixin.Event`.
    pub fn declared_events(&self, call: ExprId) -> Option<(String, Rows)> {
        let ExprKind::Call { callee, arguments, .. } = self.ast[call].kind else { return None };
        let owner = self.path(callee)?.strip_suffix(".GenerateCallbackEvents")?.to_owned();
        let names = self.data(*self.ast[arguments].first()?, false)?.into_iter();
        let events = names.filter_map(|(_, name)| Some((name.strip_prefix('"')?.to_owned(), scalar(name))));
        Some((format!("{owner}.Event"), table_of(events)))
    }

    /// A whole number, or a string that a path can hold and that does not read as a number.
    fn key(&self, key: ExprId) -> Option<String> {
        if let Some(number) = self.number(key) {
            return (number.fract() == 0.0 && number.abs() <= i32::MAX.into())
                .then(|| (number as i32).to_string());
        }
        let text = self.data(key, false)?.first()?.1.strip_prefix('"')?.to_owned();
        let is_word = text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        (is_word && text.starts_with(|c: char| !c.is_ascii_digit())).then_some(text)
    }

    pub fn number(&self, value: ExprId) -> Option<f64> {
        match self.ast[value].kind {
            ExprKind::Number(number) => Some(number),
            ExprKind::Parenthesised(inner) => self.number(inner),
            ExprKind::Unary { op: UnaryOp::Negate, operand } => Some(-self.number(operand)?),
            ExprKind::Unary { op: UnaryOp::Length, operand } => {
                let table = self.place(operand).filter(|table| self.known.is_table(table))?;
                let has = |index: &u32| self.known.values.contains_key(&format!("{table}.{index}"));
                (1..).take_while(has).last().map(f64::from)
            }
            ExprKind::Call { callee, arguments, .. } => {
                let bits = |&argument: &ExprId| Some(self.number(argument)? as i64 as u32);
                let bits = self.ast[arguments].iter().map(bits).collect::<Option<Vec<_>>>()?;
                Some(f64::from(match (self.path(callee)?.as_str(), &bits[..]) {
                    ("bit.bor", _) => bits.iter().fold(0, |all, bits| all | bits),
                    ("bit.bnot", [bits]) => !bits,
                    ("bit.lshift", [bits, count]) => bits.checked_shl(*count)?,
                    _ => return None,
                }))
            }
            ExprKind::Binary { op, left, right } => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                match op {
                    BinaryOp::Add => Some(left + right),
                    BinaryOp::Subtract => Some(left - right),
                    BinaryOp::Multiply => Some(left * right),
                    BinaryOp::Divide => Some(left / right),
                    BinaryOp::Power => Some(left.powf(right)),
                    _ => None,
                }
            }
            _ => {
                let place = self.place(value)?;
                let Some(value) = self.known.values.get(&place) else {
                    return self.known.engine_number(&place);
                };
                value
                    .strip_prefix('=')
                    .map_or_else(|| value.parse().ok(), |path| self.known.engine_number(path))
            }
        }
    }
}
