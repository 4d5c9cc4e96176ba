//! The tables' constants and structures as Lua values.

use wowlua_api::Literal;
use wowlua_vm::{Context, Result, Table, Value};

use crate::State;

pub(crate) fn literal<'gc>(cx: Context<'gc>, literal: &Literal) -> Value<'gc> {
    match literal {
        Literal::Boolean(truth) => (*truth).into(),
        Literal::Number(number) => (*number).into(),
        Literal::String(text) => cx.string(text).into(),
    }
}

/// A table of the named structure: its mixin, if it has one, and then `fields`.
pub(crate) fn structure<'gc>(
    cx: Context<'gc>,
    name: &str,
    fields: &[(&str, Value<'gc>)],
) -> Result<Table<'gc>> {
    let table = Table::with_capacity(cx, 0, fields.len())?;
    let mixin = State::of(cx).config.api.structure(name).and_then(|structure| structure.flags.get("mixin"));
    if let Some(mixin) = mixin.and_then(|mixin| cx.globals().peek(cx, mixin).as_table()) {
        mixin.entries(cx).for_each(|(key, value)| table.poke(cx, key, value));
    }
    fields.iter().try_for_each(|&(key, value)| table.set(cx, key, value))?;
    Ok(table)
}

/// The value with every table in it that has no metatable copied, and `finish` applied to each part.
/// A table that occurs twice is copied once, so circles stay circles.
pub(crate) fn copy<'gc>(
    cx: Context<'gc>,
    value: Value<'gc>,
    finish: impl Fn(Value<'gc>) -> Value<'gc>,
) -> Result<Value<'gc>> {
    let mut copies = indexmap::IndexMap::<_, _, ahash::RandomState>::default();
    let copy_of = |copies: &mut indexmap::IndexMap<_, (Table<'gc>, Table<'gc>), _>, value: Value<'gc>| {
        let is_plain =
            |table: &Table| table.metatable().is_none() && !table.is_closed() && !table.has_secret_values();
        finish(match value.as_table().filter(is_plain) {
            Some(table) => copies.entry(value.serial()).or_insert_with(|| (table, Table::new(cx))).1.into(),
            None => value,
        })
    };
    let root = copy_of(&mut copies, value);
    let mut done = 0;
    while let Some((_, &(original, table))) = copies.get_index(done) {
        for (key, value) in original.entries(cx) {
            cx.charge(1)?;
            table.poke(cx, key, copy_of(&mut copies, value));
        }
        done += 1;
    }
    Ok(root)
}
