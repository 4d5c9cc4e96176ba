//! The globals that are mere facts: constants, colours and fonts.

use wowlua_builtin::facts::{self, Row};
use wowlua_vm::{Context, LazyFields, Result, Str, Table, Value, ValueHandle};

use super::originals::with_originals;
use super::{placeholders, private};
use crate::{Client, State};

pub(super) fn make(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    let flavor = client.state.config.flavor;
    let mut rows = facts::rows(name, flavor).peekable();
    let Some(&first) = rows.peek() else { return Ok(None) };
    if first.name == name {
        return Ok(Some(value_of(client, first)?).filter(|value| !value.is_nil()));
    }
    // A table may have functions too.
    let table =
        placeholders::make(client, name).unwrap_or_else(|| client.lua.create_table().as_value().clone());
    fill(client, &table, name, rows).map(|()| Some(table))
}

fn fill(client: &Client, table: &ValueHandle, name: &str, rows: impl Iterator<Item = Row>) -> Result<()> {
    for row in rows {
        let value = value_of(client, row)?;
        client.lua.enter(|cx| {
            let store = |table| store(cx, table, &row.name[name.len() + 1..], value.value(cx));
            table.value(cx).as_table().into_iter().for_each(store);
        });
    }
    Ok(())
}

/// Gives a table of ours the game's entries, each when it is first read.
pub(super) fn complete<'gc>(cx: Context<'gc>, name: &'static str, table: Table<'gc>) {
    if facts::rows(name, State::of(cx).config.flavor).next().is_some() {
        super::lazy::add(cx, table, Entries(name));
    }
}

struct Entries(&'static str);

impl LazyFields for Entries {
    fn resolve<'gc>(&self, cx: Context<'gc>, key: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let key = str::from_utf8(key.as_bytes()).ok().filter(|key| !key.contains('.'));
        let Some(key) = key else { return Ok(None) };
        Ok(make(&Client::of(cx.lua()), &format!("{}.{key}", self.0))?.map(|value| value.value(cx)))
    }

    fn names(&self, cx: Context<'_>) -> Vec<Vec<u8>> {
        let rows = facts::rows(self.0, State::of(cx).config.flavor);
        let mut keys: Vec<Vec<u8>> =
            rows.filter_map(|row| Some(row.name.split('.').nth(1)?.into())).collect();
        keys.dedup();
        keys
    }
}

fn value_of(client: &Client, row: Row) -> Result<ValueHandle> {
    let lua = client.lua;
    Ok(match row.value() {
        facts::Value::Boolean(value) => lua.create_value(value),
        facts::Value::Number(value) => lua.create_value(value),
        facts::Value::String(value) => lua.create_value(value),
        facts::Value::EmptyTable => lua.create_table().as_value().clone(),
        facts::Value::Alias(path) => {
            with_originals(client, || lua.enter(|cx| ValueHandle::new(cx, at_path(cx, path))))
        }
        facts::Value::Made(maker, description) => {
            with_originals(client, || lua.call(private::field(client, maker), (row.name, description)))?
        }
    })
}

fn key_of<'gc>(cx: Context<'gc>, text: &str) -> Value<'gc> {
    text.parse::<i32>().map_or_else(|_| cx.string(text).into(), |index| f64::from(index).into())
}

fn store<'gc>(cx: Context<'gc>, table: Table<'gc>, path: &str, value: Value<'gc>) {
    let Some((key, rest)) = path.split_once('.') else {
        return table.poke(cx, key_of(cx, path), value);
    };
    let inner = table.peek(cx, key_of(cx, key)).as_table().unwrap_or_else(|| Table::new(cx));
    table.poke(cx, key_of(cx, key), inner);
    store(cx, inner, rest, value);
}

/// The value at a dotted path from the globals, or nil.
pub(super) fn at_path<'gc>(cx: Context<'gc>, path: &str) -> Value<'gc> {
    field_at(cx, cx.globals().into(), path)
}

/// The same from any table.
pub(super) fn field_at<'gc>(cx: Context<'gc>, start: Value<'gc>, path: &str) -> Value<'gc> {
    path.split('.').fold(start, |owner, key| owner.as_table().map_or(Value::NIL, |table| table.peek(cx, key)))
}
