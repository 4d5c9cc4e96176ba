//! The answers that are kept by hand, in `answers.txt` and `stand_ins.txt`.
//!
//! A line has a function's name and then its results as JSON, with commas between them. An object in the
//! place of a structure gives only the fields that differ from the blank or made-up one. In a stand-in for
//! an ID, `"$id"`, `"$name"` and `"$icon"` stand for those of the thing.

use std::sync::LazyLock;

use serde_json::Value as Json;
use wowlua_api::{Field, Function, Type};
use wowlua_vm::{Call, Context, Result, Table, Value};

type Lines = ahash::HashMap<&'static str, &'static str>;

pub(super) struct Sheet(LazyLock<Lines>);

pub(super) static ANSWERS: Sheet = Sheet(LazyLock::new(|| lines(include_str!("answers.txt"))));
pub(super) static STAND_INS: Sheet = Sheet(LazyLock::new(|| lines(include_str!("stand_ins.txt"))));

fn lines(text: &'static str) -> Lines {
    text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(' ')).collect()
}

impl Sheet {
    pub fn find(&self, name: &str) -> Option<Results> {
        let text = format!("[{}]", self.0.get(name)?);
        Some(Results(serde_json::from_str(&text).expect("a test reads every line")))
    }
}

pub(super) struct Results(Vec<Json>);

/// The values of `$id` and its like.
type Names<'a, 'gc> = &'a [(&'a str, Value<'gc>)];

impl Results {
    /// Returns them from the running native. `base` makes a structure that a line only amends.
    pub fn give<'gc>(
        &self,
        call: Call<'gc>,
        function: &'static Function,
        names: Names<'_, 'gc>,
        base: impl Fn(&'static Field) -> Result<Value<'gc>>,
    ) -> Result<usize> {
        let give = |(index, json): (usize, &Json)| {
            let structure = function.results().get(index).filter(|it| matches!(it.ty, Type::Structure(_)));
            let base = structure.map(&base).transpose()?.and_then(|base| base.as_table());
            call.ret(to_lua(call.cx, json, names, base))
        };
        self.0.iter().enumerate().map(give).sum()
    }
}

fn to_lua<'gc>(cx: Context<'gc>, json: &Json, names: Names<'_, 'gc>, base: Option<Table<'gc>>) -> Value<'gc> {
    let part = |json| to_lua(cx, json, names, None);
    match json {
        Json::Null => Value::NIL,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_f64().unwrap_or_default().into(),
        Json::String(text) => {
            names.iter().find(|name| name.0 == text).map_or_else(|| cx.string(text).into(), |name| name.1)
        }
        Json::Array(items) => Table::from_items(cx, items.iter().map(part).collect::<Vec<_>>()).into(),
        Json::Object(fields) => {
            let table = base.unwrap_or_else(|| Table::new(cx));
            fields.iter().for_each(|(key, value)| table.poke(cx, key.as_str(), part(value)));
            table.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use wowlua_api::{Field, Flavor, Function, Type};

    use super::{ANSWERS, Json, STAND_INS};
    use crate::api::{Data, declared};

    fn fits(flavor: Flavor, json: &Json, field: &Field) -> bool {
        match (json, &field.ty) {
            (Json::Null, _) => field.nilable,
            (Json::Object(given), Type::Structure(name)) => {
                let fields = &flavor.api().structure(name).unwrap().fields;
                given
                    .iter()
                    .all(|(key, json)| fields.iter().any(|it| it.name == *key && fits(flavor, json, it)))
            }
            (Json::String(text), Type::Number | Type::Id) => text == "$id" || text == "$icon",
            (Json::Bool(_), Type::Boolean)
            | (Json::Number(_), Type::Number | Type::Id | Type::Enum(_))
            | (Json::String(_), Type::String)
            | (Json::Array(_), Type::List(_) | Type::Table) => true,
            _ => false,
        }
    }

    #[test]
    fn every_line_is_used_and_agrees_with_the_documentation() {
        let mut faults = Vec::new();
        for (sheet, completes_look_ups) in [(&ANSWERS, false), (&STAND_INS, true)] {
            for name in sheet.0.keys() {
                let results = sheet.find(name).unwrap().0;
                let entry = |flavor: Flavor| Some((flavor, flavor.api().function(name)?));
                let entries: Vec<_> = Flavor::ALL.into_iter().filter_map(entry).collect();
                let is_used = |function: &Function| match Data::looked_up_by(function) {
                    Some(_) => completes_look_ups,
                    None => declared::find(name).is_none(),
                };
                if !entries.iter().any(|entry| is_used(entry.1)) {
                    faults.push(format!("{name} is never used"));
                }
                for (flavor, function) in entries.into_iter().filter(|entry| entry.1.is_checked()) {
                    let mut pairs = results.iter().zip(function.results());
                    if !pairs.all(|(json, field)| fits(flavor, json, field)) {
                        faults.push(format!("{name} does not fit its results on {flavor}"));
                    }
                }
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
