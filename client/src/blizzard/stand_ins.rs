//! Values for the globals that Blizzard's code needs and a copy of its source does not define.
//!
//! Strings and colours come from the game's database, and each patch adds some that no list of ours
//! has, and some functions too. A mirror may have dropped whole addons, for which the built-in UI then
//! steps in. All this applies only where the code uses a name outright: where it tests one, nil is a
//! fair answer.

use std::cell::RefCell;

use wowlua_builtin::{facts, strings};
use wowlua_compiler::bytecode::{CONSTANT_BIT, Chunk, Constant, Instruction, OpCode, Prototype};
use wowlua_vm::{Context, Function, NativeFn, Result, Table, Value, ValueHandle};

use crate::{Client, Flavor, State, api, builtin};

/// The built-in UI's globals that Blizzard's code looked for while it started, and did not find.
#[derive(Default)]
pub(super) struct Missed(RefCell<Vec<String>>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reading {
    Tested,
    Called,
    Indexed,
    Used,
}

/// The value for a global that `environment` lacks, if the running code cannot do without one.
pub(crate) fn stand_in<'gc>(
    cx: Context<'gc>,
    environment: Table<'gc>,
    name: &str,
) -> Result<Option<Value<'gc>>> {
    let (client, state) = (Client::of(cx.lua()), &State::of(cx).blizzard);
    if !state.is_present {
        return Ok(None);
    }
    let is_constant = is_constant(name);
    // The code builds some names as it runs.
    if is_constant
        && (super::runs_at(cx, 0) || super::runs_at(cx, 1))
        && let Some(text) = string_of_any_flavor(name)
    {
        return Ok(Some(cx.string(text).into()));
    }
    if let Some(old) = old_function(&client, cx, name)? {
        return Ok(Some(old.value(cx)));
    }
    let is_namespace = name.starts_with("C_");
    let reading = (is_constant || is_namespace || state.has_gaps).then(|| reading(cx, name)).flatten();
    if is_namespace {
        return Ok((reading == Some(Reading::Indexed)).then(|| api::namespace(cx, name)));
    }
    if state.has_gaps
        && let Some(value) = fill_gap(&client, name, reading)?
    {
        return Ok(Some(value.value(cx)));
    }
    // The built-in UI's Lua defines no strings, and a variable may be named like one.
    let is_variable = || wowlua_builtin::find(name, client.state.config.flavor).is_some();
    if !is_constant || is_variable() || !matches!(reading, Some(Reading::Indexed | Reading::Used)) {
        return Ok(None);
    }
    if !name.ends_with("_COLOR") || name.contains("TOOLTIP_") {
        return Ok(Some(cx.string(strings::from_name(name, "")).into()));
    }
    let make = environment.peek(cx, "CreateColor");
    make.as_function().map(|make| cx.call(make, (1.0, 1.0, 1.0, 1.0))).transpose()
}

fn is_constant(name: &str) -> bool {
    name.contains('_') && !name.contains(char::is_lowercase) && !name.starts_with("LE_")
}

/// Our lists for the classic flavors are old.
fn string_of_any_flavor(name: &str) -> Option<String> {
    let mut texts = [Flavor::Mists, Flavor::Standard].into_iter().filter_map(|it| strings::get(name, it));
    texts.next().or_else(|| facts::is_newer_string(name).then(|| strings::from_name(name, "")))
}

/// Defines a string that Blizzard's XML names and `environment` lacks. In `text`, any constant is one.
pub(crate) fn string_for_xml<'gc>(cx: Context<'gc>, environment: Table<'gc>, name: &str, is_text: bool) {
    if !State::of(cx).blizzard.is_present || !is_constant(name) || !environment.peek(cx, name).is_nil() {
        return;
    }
    if let Some(text) = string_of_any_flavor(name).or_else(|| is_text.then(|| strings::from_name(name, ""))) {
        environment.poke(cx, name, cx.string(text));
    }
}

/// A copy of an earlier patch takes functions from the engine that ours has only as deprecated names.
/// So does an early build of our own patch, and addons count on the names that its release has.
fn old_function(client: &Client, cx: Context<'_>, name: &str) -> Result<Option<ValueHandle>> {
    let config = &client.state.config;
    let is_wanted = || match std::ptr::eq(config.api, config.flavor.api()) {
        true => !client.state.blizzard.is_starting.get(),
        false => matches!(reading(cx, name), Some(Reading::Called | Reading::Used)),
    };
    match builtin::is_deprecated(name, config.flavor) && is_wanted() {
        true => builtin::deprecated(client, name),
        false => Ok(None),
    }
}

/// A function for a namespace that lacks it, if Blizzard's code is about to call it. The copy is then
/// of another build than our tables. It answers nothing, or an empty list if it is named for one.
pub(crate) fn function_stand_in<'gc>(cx: Context<'gc>, name: &str) -> Option<Value<'gc>> {
    let is_called = State::of(cx).blizzard.is_present && reading(cx, name) == Some(Reading::Called);
    let answer: NativeFn =
        if name.starts_with("GetAll") { |call| call.ret(Table::new(call.cx)) } else { |_| Ok(0) };
    is_called.then(|| Function::from_fn(cx, answer).into())
}

fn fill_gap(client: &Client, name: &str, reading: Option<Reading>) -> Result<Option<ValueHandle>> {
    let state = &client.state.blizzard;
    let builtin = match reading {
        _ if !state.is_starting.get() => builtin::fill_gap(client, name)?,
        // The copy may still define it, so nothing of ours runs yet.
        Some(reading) => {
            state.missed.0.borrow_mut().push(name.to_owned());
            let is_needed = reading != Reading::Tested && name.ends_with("Mixin");
            match wowlua_builtin::find(name, client.state.config.flavor) {
                None if is_needed => builtin::placeholder(client, name),
                // Our map stands in for theirs, and works only with providers of its own kind.
                Some(_) if is_needed && name.starts_with("MapCanvas") => builtin::fill_gap(client, name)?,
                _ => None,
            }
        }
        None => None,
    };
    let nothing = || client.lua.enter(|cx| ValueHandle::new(cx, Function::from_fn(cx, |_| Ok(0))));
    Ok(builtin.or_else(|| (reading == Some(Reading::Called)).then(nothing)))
}

/// Once the UI has started, gives the built-in value to each global that is still missed. A table
/// of globals does not ask twice.
pub(crate) fn fill_gaps(client: &Client) -> Result<()> {
    let state = &client.state.blizzard;
    // The files of another game may have stood in for the flavor's, and addons tell the games apart by this.
    if state.has_gaps {
        client
            .lua
            .enter(|cx| cx.globals().poke(cx, "WOW_PROJECT_ID", client.state.config.flavor.project_id()));
    }
    // The quest log counts on the world map without naming it.
    let map = state.has_gaps.then(|| "WorldMapFrame".to_owned());
    for name in state.missed.0.take().into_iter().chain(map) {
        if client.lua.enter(|cx| cx.globals().peek(cx, name.as_str()).is_nil())
            && let Some(value) = builtin::fill_gap(client, &name)?
        {
            client.lua.enter(|cx| cx.globals().poke(cx, name.as_str(), value.value(cx)));
        }
    }
    Ok(())
}

/// What a walk over the globals makes while the UI starts: those that the walking file reads. Its
/// `/dump` lists the names of functions then, which is not worth making thirty thousand globals for.
pub(crate) fn globals_of_running_file(cx: Context<'_>) -> Vec<Vec<u8>> {
    let Some((chunk, _)) = (0..2).find_map(|level| cx.thread().function(cx, level)?.prototype()) else {
        return Vec::new();
    };
    let names = chunk.functions().iter().flat_map(|function| {
        let reads = function.code.iter().filter(|it| it.opcode() == OpCode::GetGlobal);
        reads.filter_map(|&read| name_in(chunk, function, read))
    });
    names.map(Vec::from).collect()
}

/// What the running line of Blizzard's code does with a global or a field. `None` if it does not read it by
/// name, or if its file assigns it.
fn reading(cx: Context<'_>, name: &str) -> Option<Reading> {
    let (chunk, function) =
        cx.thread().function(cx, 0)?.prototype().filter(|it| super::is_blizzards(it.0))?;
    let line = cx.thread().place(cx, 0)?.line;
    let is = |opcode, function: &Prototype, instruction: Instruction| {
        instruction.opcode() == opcode && name_in(chunk, function, instruction) == Some(name.as_bytes())
    };
    let mut places = function.lines.iter().enumerate().filter(|(_, own)| **own == line).map(|(at, _)| at);
    let at = places.find(|&at| {
        [OpCode::GetGlobal, OpCode::GetTable].iter().any(|&read| is(read, function, function.code[at]))
    })?;
    let assigns = |function: &Prototype| function.code.iter().any(|&it| is(OpCode::SetGlobal, function, it));
    if chunk.functions().iter().any(assigns) {
        return None;
    }
    let register = function.code[at].a();
    let compares = |it: &Instruction| it.opcode() == OpCode::Eq && [it.b(), it.c()].contains(&register);
    let next = function.code.get(at + 1)?;
    // The other side of a comparison may be loaded in between.
    let is_tested = matches!(next.opcode(), OpCode::Test | OpCode::TestSet | OpCode::Not)
        || compares(next)
        || next.a() != register && function.code.get(at + 2).is_some_and(compares);
    let user = function.code[at + 1..]
        .iter()
        .filter(|it| !matches!(it.opcode(), OpCode::Jmp | OpCode::Eq | OpCode::Lt | OpCode::Le))
        .find(|it| it.a() <= register);
    Some(match user.map(|it| (it.opcode(), it.a() == register)) {
        _ if is_tested => Reading::Tested,
        Some((OpCode::Call | OpCode::TailCall, true)) => Reading::Called,
        Some((OpCode::GetTable, true)) => Reading::Indexed,
        _ => Reading::Used,
    })
}

fn name_in<'a>(chunk: &'a Chunk, function: &Prototype, access: Instruction) -> Option<&'a [u8]> {
    let index =
        if access.opcode() == OpCode::GetTable { access.c().checked_sub(CONSTANT_BIT)? } else { access.bx() };
    match function.constants.get(index as usize)? {
        Constant::String(id) => Some(chunk.string(*id)),
        _ => None,
    }
}
