//! Shows loading code the globals as they were before any addon replaced or hooked them.

use wowlua_vm::{Context, Table, TableHandle, Value, ValueHandle};

use crate::{Client, State};

fn originals(cx: Context<'_>) -> Table<'_> {
    State::of(cx).builtin.originals.get_or_init(|| TableHandle::new(cx, Table::new(cx))).fetch(cx)
}

/// Remembers the globals that a session starts with.
pub(crate) fn note_originals(cx: Context<'_>) {
    let originals = originals(cx);
    cx.globals().entries(cx).for_each(|(name, value)| originals.poke(cx, name, value));
}

/// Remembers a global that has just been made. Loading code depends on no mere number or string.
pub(crate) fn note_original<'gc>(cx: Context<'gc>, name: &str, value: Value<'gc>) {
    if value.as_function().is_some() || value.as_table().is_some() {
        originals(cx).poke(cx, name, value);
    }
}

/// The value at a dotted path from a global as that was at first. This is cheaper than putting them all back.
pub(super) fn original_at<'gc>(cx: Context<'gc>, path: &str) -> Value<'gc> {
    let name = path.split('.').next().unwrap_or(path);
    let current = cx.globals().peek(cx, name);
    let start = Some(originals(cx).peek(cx, name)).filter(|value| !value.is_nil()).unwrap_or(current);
    path.get(name.len() + 1..).map_or(start, |rest| super::values::field_at(cx, start, rest))
}

pub(super) fn with_originals<R>(client: &Client, work: impl FnOnce() -> R) -> R {
    let is_loading = &client.state.builtin.is_loading;
    if is_loading.replace(true) {
        return work();
    }
    let mut replaced = Vec::new();
    client.lua.enter(|cx| {
        for (name, original) in originals(cx).entries(cx) {
            let current = cx.globals().peek(cx, name);
            if current != original || !current.taint().is_secure() {
                replaced.push((ValueHandle::new(cx, name), ValueHandle::new(cx, current)));
                cx.globals().poke(cx, name, original);
            }
        }
    });
    let result = work();
    client.lua.enter(|cx| {
        for (name, current) in replaced {
            cx.globals().poke(cx, name.value(cx), current.value(cx));
        }
    });
    is_loading.set(false);
    result
}
