//! The table that each built-in file gets as `...`: what the files share, and what they need of the
//! client. Addons cannot reach it. Reading `private.Name` loads the file that defines it.

use wowlua_api::Family;
use wowlua_vm::{Call, Context, HostCall, Result, Table, TableHandle, Taint, Value, ValueHandle};

use super::units;
use crate::lua::load_with_taint;
use crate::{Client, State, security};

fn load_definition(client: &Client, name: &str) -> Result<()> {
    let unit = wowlua_builtin::find(&format!("private.{name}"), client.state.config.flavor);
    unit.map_or(Ok(()), |unit| units::load(client, unit).map(drop))
}

/// The table's `__index`. As a lazy table it would stop loading files once `debuglocals` or a debugger had walked it.
fn index(host: HostCall<'_>) -> Result<usize> {
    let name: String = host.enter(|call| call.arg(1))?;
    load_definition(&Client::of(host.lua), &name)?;
    host.enter(|call| call.ret(call.arg::<Table>(0)?.peek(call.cx, &*name)))
}

pub(super) fn table<'a>(client: &Client<'a>) -> &'a TableHandle {
    client.state.builtin.private.get_or_init(|| client.lua.enter(|cx| TableHandle::new(cx, make(cx))))
}

pub(super) fn field(client: &Client, name: &str) -> ValueHandle {
    let table = client.lua.with_taint(Taint::SECURE, || table(client));
    let read = || client.lua.enter(|cx| ValueHandle::new(cx, table.fetch(cx).peek(cx, name)));
    // Only a spent budget fails the loading, and that ends the running code anyway.
    Some(read()).filter(|value| !value.is_nil()).unwrap_or_else(|| {
        load_definition(client, name).ok();
        read()
    })
}

fn make(cx: Context<'_>) -> Table<'_> {
    let (table, flavor) = (Table::new(cx), State::of(cx).config.flavor);
    table.poke(cx, "flavor", flavor.id());
    table.poke(cx, "mainline", flavor.family() == Family::Mainline);
    table.poke(cx, "projectID", flavor.project_id());
    table.poke(cx, "blizzardUI", State::of(cx).blizzard.is_present);
    table.add_natives(cx, &[("Compile", compile), ("IsMade", is_made), ("RecordLine", record_line)]);
    table.add_natives(cx, &[("CompileMacro", compile_macro), ("ChatKinds", chat_kinds)]);
    table.add_host_natives(cx, &[("RunSlashCommand", run_slash_command), ("Securely", securely)]);
    table.add_host_natives(cx, &[("RefusesInCombat", refuses_in_combat)]);
    let metatable = Table::new(cx);
    metatable.add_host_natives(cx, &[("__index", index)]);
    table.set_metatable(Some(metatable));
    table
}

/// `loadstring` for restricted snippets: the chunk has only its caller's taint.
fn compile(call: Call<'_>) -> Result<usize> {
    call.ret(load_with_taint(call.cx, call.arg(0)?, call.arg(1)?, call.cx.taint())?)
}

/// `loadstring` for the player's own `/run`.
fn compile_macro(call: Call<'_>) -> Result<usize> {
    let taint = call.cx.lua().taint_named(security::MACRO_TAINT);
    call.ret(load_with_taint(call.cx, call.arg(0)?, call.arg(1)?, taint)?)
}

/// `RefusesInCombat(name)`, for a function that the UI's own Lua closes to addons in combat.
fn refuses_in_combat(host: HostCall<'_>) -> Result<usize> {
    let function: String = host.enter(|call| call.arg(0))?;
    let is_allowed = security::allow_ui_function(&Client::of(host.lua), &function);
    host.enter(|call| call.ret(!is_allowed))
}

/// Whether the part that defines a global has loaded. Asking does not load it.
fn is_made(call: Call<'_>) -> Result<usize> {
    let (state, name): (_, String) = (State::of(call.cx), call.arg(0)?);
    let unit = wowlua_builtin::find(&name, state.config.flavor);
    call.ret(unit.is_some_and(|unit| state.builtin.started.borrow().contains(&unit)))
}

/// A list of `{ name, r, g, b }`.
fn chat_kinds(call: Call<'_>) -> Result<usize> {
    let row = |(name, (r, g, b)): (&str, (f64, f64, f64))| {
        Table::from_items(call.cx, [Value::from(call.cx.string(name)), r.into(), g.into(), b.into()])
    };
    call.ret(crate::api::chat_kinds().map(row).collect::<Vec<_>>())
}

fn record_line(call: Call<'_>) -> Result<usize> {
    State::of(call.cx).print_value(call.cx, call.value(0));
    Ok(0)
}

fn run_slash_command(host: HostCall<'_>) -> Result<usize> {
    let line: String = host.enter(|call| call.arg(0))?;
    let is_known = Client::of(host.lua).slash(&line)?;
    host.enter(|call| call.ret(is_known))
}

/// `Securely(f, ...)` calls a built-in function as secure code, with secure arguments. The game's UI
/// does the same by passing them through a frame's attributes.
fn securely(host: HostCall<'_>) -> Result<usize> {
    crate::blizzard::call_securely(host)
}
