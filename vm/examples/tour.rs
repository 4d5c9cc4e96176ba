//! A tour of the embedding API. Run it with `cargo run -p wowlua-vm --example tour`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wowlua_vm::{
    Context, ErrorKind, FunctionHandle, HookEvent, HookTriggers, LazyFields, Library, Lua, Options, Result,
    Serde, Str, Table, TableHandle, UserType, Value, Variadic, native,
};

pub fn main() -> Result<()> {
    let lua = Lua::new();
    handles(&lua)?;
    natives(&lua)?;
    userdata(&lua)?;
    structures(&lua)?;
    errors(&lua);
    taint_and_secrets(&lua)?;
    counting(&lua)?;
    lazy_tables(&lua)?;
    sandbox()
}

/// Handles keep their values alive for as long as they exist.
fn handles(lua: &Lua) -> Result<()> {
    let bag = lua.create_table();
    bag.set(lua, "slots", 16)?;
    lua.globals().set(lua, "bag", &bag)?;
    assert_eq!(lua.eval::<i32>("return bag.slots * 2")?, 32);

    let (split, list): (FunctionHandle, TableHandle) = lua.eval("return math.modf, { 1, 2, 3 }")?;
    assert_eq!(split.call::<(f64, f64)>(lua, 2.5)?, (2.0, 0.5));
    assert_eq!(list.len(lua)?, 3);

    let counter =
        lua.create_thread(&lua.eval("return function(n) while true do n = n + coroutine.yield(n) end end")?);
    assert_eq!([counter.resume::<i32>(lua, 1)?, counter.resume::<i32>(lua, 5)?], [1, 6]);
    Ok(())
}

fn natives(lua: &Lua) -> Result<()> {
    // A leaf native works on scoped values, which makes it the fastest kind.
    fn longer<'gc>(_: Context<'gc>, one: Str<'gc>, other: Option<Str<'gc>>) -> Str<'gc> {
        other.filter(|other| other.len() > one.len()).unwrap_or(one)
    }
    lua.enter(|cx| cx.globals().add_natives(cx, &[("longer", native!(longer))]));
    assert_eq!(lua.eval::<String>("return longer('orc', 'tauren')")?, "tauren");

    // A host native takes handles and may call Lua, with the collector at work underneath.
    let sum_by = lua.create_function(|lua, (weigh, Variadic(items)): (FunctionHandle, Variadic<f64>)| {
        items.into_iter().map(|item| weigh.call::<f64>(lua, item)).sum::<Result<f64>>()
    });
    lua.globals().set(lua, "sumBy", sum_by)?;
    assert_eq!(lua.eval::<f64>("return sumBy(math.abs, -1, 2, -3)")?, 6.0);
    Ok(())
}

struct Purse(Cell<u32>);

impl UserType for Purse {
    const NAME: &'static str = "Purse";

    fn build_metatable<'gc>(cx: Context<'gc>, metatable: Table<'gc>) -> Result<()> {
        let methods = Table::new(cx);
        methods.add_natives(
            cx,
            &[("Add", native!(|_, purse: &Purse, copper: u32| purse.0.update(|sum| sum + copper)))],
        );
        metatable.set(cx, "__index", methods)
    }
}

fn userdata(lua: &Lua) -> Result<()> {
    let purse = lua.create_userdata(Purse(Cell::new(5)))?;
    lua.load("local purse = ... purse:Add(20)", "=spend")?.call::<()>(lua, &purse)?;
    assert_eq!(purse.with(lua, |purse: &Purse| purse.0.get()), Some(25));
    Ok(())
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Settings {
    scale: f64,
    channels: Vec<String>,
}

/// Whatever serde knows becomes tables, and comes back from them.
fn structures(lua: &Lua) -> Result<()> {
    lua.globals().set(lua, "defaults", lua.serialize(&Settings { scale: 0.5, channels: vec![] })?)?;
    let Serde::<Settings>(settings) =
        lua.eval("return { scale = defaults.scale * 2, channels = { 'Trade' } }")?;
    assert_eq!(settings, Settings { scale: 1.0, channels: vec!["Trade".into()] });
    Ok(())
}

/// An error is data: what kind it is, where it was raised, and the stack of that moment.
fn errors(lua: &Lua) {
    let error =
        lua.load("\nlonger({})", "@Core.lua").and_then(|chunk| chunk.call::<()>(lua, ())).unwrap_err();
    assert_eq!(error.to_string(), "Core.lua:2: bad argument #1 to 'longer' (string expected, got table)");
    std::assert_matches!(error.kind(), ErrorKind::BadArgument { position: 1, .. });
    assert_eq!(error.place().map(|place| place.line), Some(2));
}

fn taint_and_secrets(lua: &Lua) -> Result<()> {
    lua.open(&[Library::Secure])?;
    lua.enter(|cx| cx.globals().set(cx, "health", Value::from(30.0).to_secret()))?;
    let heal = lua.load("local bonus = Bonus\nreturn health + bonus", "@Secure.lua")?;

    // Code that is loaded under a taint leaves it on all that it writes.
    lua.with_taint(lua.taint_named("MyAddon"), || lua.load("Bonus = 5", "@Addon.lua")?.call::<()>(lua, ()))?;
    assert_eq!(lua.eval::<(bool, String)>("return issecurevariable('Bonus')")?, (false, "MyAddon".into()));

    // Secure code that reads it may no longer use secrets, and the error says how that came about.
    let error = heal.call::<()>(lua, ()).unwrap_err();
    std::assert_matches!(error.kind(), ErrorKind::Secret);
    let step = &error.taint_chain()[0];
    assert_eq!(format!("{:?} {:?}", step.written_at, step.read_at), "Some(Addon.lua:1) Some(Secure.lua:1)");
    Ok(())
}

fn counting(lua: &Lua) -> Result<()> {
    let before = lua.instruction_count();
    lua.exec("for i = 1, 100 do end")?;
    assert_eq!(lua.instruction_count() - before, 106);

    let runaway = lua.with_budget(10_000, || lua.exec("while true do pcall(error) end"));
    std::assert_matches!(runaway.unwrap_err().kind(), ErrorKind::Budget);

    let events = Rc::new(RefCell::new(Vec::new()));
    let seen = events.clone();
    let hook = lua.add_hook(HookTriggers { lines: true, ..HookTriggers::default() }, move |_, event| {
        seen.borrow_mut().push(event);
        Ok(())
    });
    lua.exec("local a = 1\nlocal b = 2")?;
    lua.remove_hook(hook);
    assert_eq!(*events.borrow(), [HookEvent::Line(1), HookEvent::Line(2)]);
    Ok(())
}

/// A lazy table makes each field when it is first used.
struct Ranks;

impl LazyFields for Ranks {
    fn resolve<'gc>(&self, cx: Context<'gc>, name: Str<'gc>) -> Result<Option<Value<'gc>>> {
        Ok(self.names(cx).iter().position(|rank| rank == name.as_bytes()).map(|rank| (rank as f64).into()))
    }

    fn names(&self, _: Context<'_>) -> Vec<Vec<u8>> {
        ["Scout", "Grunt", "Sergeant"].map(Vec::from).into()
    }
}

fn lazy_tables(lua: &Lua) -> Result<()> {
    lua.enter(|cx| cx.globals().make_lazy(cx, Ranks));
    assert_eq!(lua.eval::<(i32, Option<i32>)>("return Grunt, rawget(_G, 'Warlord')")?, (1, None));
    Ok(())
}

/// A stranger's code gets no files, and only so much time and memory.
fn sandbox() -> Result<()> {
    let lua = Lua::with_options(Options { memory_limit: 1 << 20, ..Options::default() });
    lua.open(Library::SANDBOXED)?;
    let failure = |source| lua.with_budget(1_000_000, || lua.exec(source)).unwrap_err().kind().clone();
    std::assert_matches!(failure("io.open('notes.txt')"), ErrorKind::Runtime);
    std::assert_matches!(failure("local s = 'x' while true do s = s .. s end"), ErrorKind::Memory);
    std::assert_matches!(failure("string.find(('a'):rep(99), ('a*'):rep(9) .. 'b')"), ErrorKind::Budget);
    Ok(())
}
