//! Functions through which addon code has Blizzard's code do something securely.

use wowlua_ui::WidgetId;
use wowlua_vm::{Call, Context, Function, HostCall, Result, Results, Table, Taint, Value};

use crate::widgets;

/// A function that calls `function` as secure code, with secure arguments. What it finds in a table
/// that it is given keeps its taint. With an `owner`, it is that widget's inbound method: it gets the
/// forbidden tables of `self` and other widgets, and its caller gets the usual tables of those it returns.
pub(crate) fn secure_delegate<'gc>(
    cx: Context<'gc>,
    function: Value<'gc>,
    owner: Option<WidgetId>,
) -> Value<'gc> {
    let delegate = Function::from_host(cx, &[function], move |host| {
        host.enter(|call| {
            if let Some(owner) = owner.filter(|_| !call.is_empty()) {
                swap_tables(call, widgets::forbidden_table);
                call.set(0, widgets::forbidden_table(call.cx, owner));
            }
            call.insert(0, call.upvalue(0));
        });
        let count = call_securely(host)?;
        if owner.is_some() {
            host.enter(|call| swap_tables(call, widgets::table));
        }
        Ok(count)
    });
    delegate.into()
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
