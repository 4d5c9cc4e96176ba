//! Functions through which addon code has Blizzard's code do something securely.

use std::cell::RefCell;

use wowlua_ui::WidgetId;
use wowlua_vm::{Call, Context, Function, HostCall, Result, Results, Table, Taint, Value, ValueHandle};

use crate::widgets;

/// The delegates of mixins, by their function's serial number and whether they are inbound.
#[derive(Default)]
pub(super) struct Methods(RefCell<ahash::HashMap<(Option<u32>, bool), ValueHandle>>);

/// A function that calls `function` as secure code, with secure arguments. What it finds in a table
/// that it is given keeps its taint. An inbound one gets the forbidden tables of `self` and other
/// widgets, and its caller gets the usual tables of those that it returns.
pub(super) fn secure_delegate<'gc>(cx: Context<'gc>, function: Value<'gc>, is_inbound: bool) -> Value<'gc> {
    let delegate = Function::from_host(cx, &[function], move |host| {
        host.enter(|call| {
            if is_inbound {
                swap_tables(call, widgets::forbidden_table);
            }
            call.insert(0, call.upvalue(0));
        });
        let count = call_securely(host)?;
        if is_inbound {
            host.enter(|call| swap_tables(call, widgets::table));
        }
        Ok(count)
    });
    delegate.into()
}

/// The same for a mixin's function. Its objects share one, as an addon may make thousands of aura buttons.
pub(crate) fn method_delegate<'gc>(cx: Context<'gc>, function: Value<'gc>, is_inbound: bool) -> Value<'gc> {
    let methods = &mut *crate::State::of(cx).blizzard.methods.0.borrow_mut();
    let make = || ValueHandle::new(cx, secure_delegate(cx, function, is_inbound));
    methods.entry((function.serial(), is_inbound)).or_insert_with(make).value(cx)
}

/// Puts one of its tables in the place of each widget among a native's values.
fn swap_tables<'gc>(call: Call<'gc>, table_of: fn(Context<'gc>, WidgetId) -> Table<'gc>) {
    for index in 0..call.len() {
        if let Some(id) = widgets::id_of(call.cx, call.value(index)) {
            call.set(index, table_of(call.cx, id));
        }
    }
}

/// Calls a native's first argument with the rest, all made secure, and gives its results.
pub(crate) fn call_securely(host: HostCall<'_>) -> Result<usize> {
    host.lua.with_taint(Taint::SECURE, || {
        host.enter(|call| {
            (0..call.len()).for_each(|index| call.set(index, call.value(index).with_taint(Taint::SECURE)));
        });
        host.call(0, Results::All)
    })?;
    Ok(host.len())
}
