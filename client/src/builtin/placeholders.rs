//! The functions of the game's UI that we have not written. They exist so that addons can hook them
//! and build on their mixins. A call does nothing, and counts as one that is not modelled.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use wowlua_builtin::facts::{self, Accessor, Placeholder};
use wowlua_vm::{Context, Function, Table, Taint, Value, ValueHandle};

use super::originals::{original_at, with_originals};
use super::values::at_path;
use crate::{Client, State, api};

/// `Table.member`, kept once for the life of the process.
pub(super) fn full_name(table: &str, member: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let (mut names, name) =
        (NAMES.lock().unwrap_or_else(PoisonError::into_inner), format!("{table}.{member}"));
    let kept = names.get(&*name).copied().unwrap_or_else(|| name.leak());
    names.insert(kept);
    kept
}

pub(super) fn function<'gc>(cx: Context<'gc>, name: impl Fn() -> &'static str + 'static) -> Value<'gc> {
    let idle = Function::from_closure(cx, &[], move |call| {
        let name = name();
        api::note_unmodelled(call.cx, name)?;
        // The game's UI names its iterators so, and a loop needs one that ends at once.
        let is_iterator = name.rsplit(['.', '_']).next().is_some_and(|it| it.starts_with("Enumerate"));
        if is_iterator { call.ret(Function::from_closure(call.cx, &[], |_| Ok(0))) } else { Ok(0) }
    });
    idle.into()
}

/// A getter whose field is nil counts as not modelled, since the game's code may have set it.
fn accessor<'gc>(cx: Context<'gc>, table: &'static str, member: &'static str, does: Accessor) -> Value<'gc> {
    let method = Function::from_closure(cx, &[], move |call| {
        let (cx, mut value) = (call.cx, call.value(0));
        match does {
            Accessor::Gives(name) if name.ends_with("Template") => return call.ret(name),
            Accessor::Gives(text) => {
                return text
                    .parse::<f64>()
                    .map_or_else(|_| call.ret(text == "true"), |number| call.ret(number));
            }
            Accessor::Sets(key) => {
                return value
                    .as_table()
                    .map_or(Ok(()), |owner| owner.set(cx, key, call.value(1)))
                    .map(|()| 0);
            }
            Accessor::Gets(path) => {
                for key in path.split('.') {
                    value = value.as_table().map_or(Ok(Value::NIL), |owner| owner.get(cx, key))?;
                }
            }
        }
        if value.is_nil() {
            api::note_unmodelled(cx, full_name(table, member))?;
        }
        call.ret(value)
    });
    method.into()
}

fn find(state: &State, name: &str) -> Option<(&'static str, Placeholder)> {
    // What we know of Mists comes from a copy with the same gaps as a user's.
    let asks_tbc = state.blizzard.has_gaps && state.config.flavor == crate::Flavor::Mists;
    let is_frame = || wowlua_builtin::outline::owner_of(name, crate::Flavor::Tbc).is_some();
    facts::placeholder(name, state.config.flavor)
        .or_else(|| facts::placeholder(name, crate::Flavor::Tbc).filter(|_| asks_tbc && !is_frame()))
}

pub(crate) fn make(client: &Client, name: &str) -> Option<ValueHandle> {
    let (name, placeholder) = find(client.state, name)?;
    let make = || client.lua.enter(|cx| ValueHandle::new(cx, value_of(cx, name, placeholder)));
    Some(if placeholder == Placeholder::Function { make() } else { with_originals(client, make) })
}

fn value_of<'gc>(cx: Context<'gc>, name: &'static str, placeholder: Placeholder) -> Value<'gc> {
    if placeholder == Placeholder::Function {
        return function(cx, move || name);
    }
    let table = Table::new(cx);
    if placeholder.members().chain(placeholder.parents()).next().is_none() {
        State::of(cx).builtin.empty_tables.borrow_mut().insert(Value::from(table).serial(), name);
    }
    super::survey::complete(cx, name, table, true);
    // An accessor replaces what it inherits. A method that would do nothing leaves the inherited one in place.
    for (member, does) in placeholder.methods().filter_map(|(member, does)| Some((member, does?))) {
        table.poke(cx, member, accessor(cx, name, member, does));
    }
    inherit(cx, table, placeholder);
    add_members(cx, name, table, placeholder);
    table.into()
}

fn inherit<'gc>(cx: Context<'gc>, table: Table<'gc>, placeholder: Placeholder) {
    let parents: Vec<_> = placeholder.parents().filter_map(|parent| at_path(cx, parent).as_table()).collect();
    for parent in parents.into_iter().rev() {
        parent
            .entries(cx)
            .filter(|&(key, _)| table.peek(cx, key).is_nil())
            .for_each(|(key, value)| table.poke(cx, key, value));
    }
}

/// Sets those of a part of the UI that loads on demand.
pub(super) fn load_addon(client: &Client, addon: &str) {
    client.lua.enter(|cx| {
        let all: Vec<_> = facts::placeholders_of(addon, client.state.config.flavor).collect();
        for &(name, placeholder) in &all {
            cx.globals().poke(cx, name, value_of(cx, name, placeholder));
        }
        // A mixin may be made from one that sorts after it.
        for &(name, placeholder) in all.iter().rev() {
            cx.globals()
                .peek(cx, name)
                .as_table()
                .into_iter()
                .for_each(|table| inherit(cx, table, placeholder));
        }
    });
}

/// Gives a frame the placeholders of its mixins in the game, where it has no method of that name.
pub(super) fn complete_frame<'gc>(cx: Context<'gc>, name: &str, frame: Table<'gc>) {
    let mixins =
        facts::placeholder(name, State::of(cx).config.flavor).into_iter().flat_map(|row| row.1.parents());
    mixins.for_each(|mixin| complete_object(cx, frame, mixin));
}

/// The methods that a widget has by its type.
pub(super) fn methods_of<'gc>(cx: Context<'gc>, object: Table<'gc>) -> Option<Table<'gc>> {
    object.metatable()?.peek(cx, "__index").as_table()
}

/// The entries of a mixin for which an object has neither a field nor a method.
fn lacked<'gc>(cx: Context<'gc>, object: Table<'gc>, mixin: &str) -> Vec<(Value<'gc>, Value<'gc>)> {
    let Some(mixin) = original_at(cx, mixin).as_table() else { return Vec::new() };
    let methods = methods_of(cx, object);
    mixin
        .entries(cx)
        .filter(|&(key, _)| {
            object.peek(cx, key).is_nil() && methods.is_none_or(|it| it.peek(cx, key).is_nil())
        })
        .collect()
}

/// Gives an object that is made from an outline what it lacks of a mixin, the methods that we have written too.
pub(super) fn mix_into<'gc>(cx: Context<'gc>, object: Table<'gc>, mixin: &str) {
    let was_registry = !object.peek(cx, "RegisterCallback").is_nil();
    lacked(cx, object, mixin).into_iter().for_each(|(key, value)| object.poke(cx, key, value));
    // An outline runs no `OnLoad`, and our registry cannot work without what that sets up.
    if !was_registry && !object.peek(cx, "RegisterCallback").is_nil() {
        let start = original_at(cx, "CallbackRegistryMixin.OnLoad");
        cx.with_taint(Taint::SECURE, || cx.call::<()>(start, object)).ok();
    }
}

/// Gives an object that we have written a placeholder for each method that it lacks of a mixin. One of ours would
/// miss the fields that it works on.
pub(super) fn complete_object<'gc>(cx: Context<'gc>, object: Table<'gc>, mixin: &'static str) {
    for (key, value) in lacked(cx, object, mixin).into_iter().filter(|(_, value)| value.taint().is_secure()) {
        match value.as_function().map(Function::is_native) {
            Some(true) => object.poke(cx, key, value),
            Some(false) => {
                let member = key.to_string();
                object.poke(cx, key, function(cx, move || full_name(mixin, &member)));
            }
            None => {}
        }
    }
    let mut waiting = vec![mixin];
    while let Some(name) = waiting.pop() {
        let Some((_, placeholder)) = find(State::of(cx), name) else { continue };
        for member in placeholder.withheld().filter(|&member| object.peek(cx, member).is_nil()) {
            object.poke(cx, member, function(cx, move || full_name(name, member)));
        }
        waiting.extend(placeholder.parents().filter(|&parent| parent != name));
    }
}

/// Gives a table the functions that it has in the game and lacks here.
pub(super) fn complete<'gc>(cx: Context<'gc>, name: &'static str, table: Table<'gc>) {
    let Some((_, placeholder)) = find(State::of(cx), name) else { return };
    add_members(cx, name, table, placeholder);
    // `Base.OnLoad(self)` finds a withheld method, and `Mixin` does not copy it over a real one.
    if placeholder.withheld().next().is_some() && table.metatable().is_none() {
        let (withheld, metatable) = (Table::new(cx), Table::new(cx));
        for member in placeholder.withheld() {
            withheld.poke(cx, member, function(cx, move || full_name(name, member)));
        }
        metatable.poke(cx, "__index", withheld);
        table.set_metatable(Some(metatable));
    }
}

fn add_members<'gc>(cx: Context<'gc>, name: &'static str, table: Table<'gc>, placeholder: Placeholder) {
    for (member, does) in placeholder.methods().filter(|&(member, _)| table.peek(cx, member).is_nil()) {
        let idle = || function(cx, move || full_name(name, member));
        table.poke(cx, member, does.map_or_else(idle, |does| accessor(cx, name, member, does)));
    }
}
