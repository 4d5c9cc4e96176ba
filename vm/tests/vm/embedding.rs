use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use wowlua_vm::{
    Call, Error, ErrorKind, Function, FunctionHandle, Lua, Options, Result, Table, UserData, ValueHandle,
};

use crate::{vm, vm_with};

#[test]
fn a_handle_keeps_its_value_and_no_longer() {
    let (lua, witness) = (vm(), Rc::new(()));
    let handle = lua.enter(|cx| ValueHandle::new(cx, UserData::new(cx, witness.clone())));
    let copy = handle.clone();
    drop(handle);
    lua.collect_garbage().unwrap();
    assert_eq!(Rc::strong_count(&witness), 2);
    drop(copy);
    lua.collect_garbage().unwrap();
    assert_eq!(Rc::strong_count(&witness), 1);
}

#[test]
fn a_handle_may_outlive_its_vm() {
    let table = vm().create_table();
    assert_eq!(table.clone(), table);
}

#[test]
#[should_panic(expected = "another VM")]
fn a_handle_works_in_no_other_vm() {
    let (one, other) = (vm(), vm());
    let _ = one.create_table().len(&other);
}

#[test]
fn scoped_values_survive_a_call_that_collects() {
    let lua = vm_with(Options { collect_constantly: true, ..Options::default() });
    let churn: FunctionHandle =
        lua.eval("return function() collectgarbage() for i = 1, 99 do local _ = { i } end end").unwrap();
    lua.enter(|cx| {
        let unrooted = Table::from_items(cx, ["kept"]);
        cx.call::<()>(&churn, ()).and_then(|()| churn.call::<()>(&lua, ())).unwrap();
        assert_eq!(unrooted.get::<String>(cx, 1).unwrap(), "kept");
    });
}

#[test]
fn a_native_may_ignore_the_error_of_its_call() {
    fn attempt(call: Call<'_>) -> Result<usize> {
        let failed = call.cx.call::<()>(call.value(0), ()).is_err()
            && call.cx.index::<bool>(call.value(1), "x").is_err();
        call.ret((failed, call.value(2)))
    }
    let lua = vm();
    lua.enter(|cx| cx.globals().add_natives(cx, &[("attempt", attempt)]));
    let source = "local function fail() local function deep(n) return n > 0 and deep(n - 1) + 1 or error('x') end deep(999) end
        return attempt(fail, setmetatable({}, { __index = fail }), 7)";
    assert_eq!(lua.eval::<(bool, i32)>(source).unwrap(), (true, 7));
}

#[test]
fn a_native_cannot_return_more_than_it_has() {
    let lua = vm();
    let count: usize = lua.enter(|cx| {
        let greedy = Function::from_fn(cx, |_| Ok(usize::MAX));
        cx.call(cx.load(b"return select('#', (...)(1, 2))", b"=test").unwrap(), greedy).unwrap()
    });
    assert_eq!(count, 2);
}

#[test]
fn an_error_keeps_its_value_its_stack_and_its_rust_cause() {
    let lua = vm();
    let mut error = lua
        .load("local function f() error({ code = 7 }) end\nf()", "@a.lua")
        .unwrap()
        .call::<()>(&lua, ())
        .unwrap_err();
    assert_eq!(lua.enter(|cx| cx.index::<i32>(error.to_value(cx), "code")).unwrap(), 7);
    let traceback =
        "stack traceback:\n\t[C]: in function 'error'\n\ta.lua:1: in function 'f'\n\ta.lua:2: in main chunk";
    assert_eq!(error.traceback().unwrap().to_string(), traceback);

    let parse = lua.create_function(|_, text: String| text.parse::<i32>().map_err(Error::external));
    let error = lua.load("(...)('x')", "=b").unwrap().call::<()>(&lua, parse).unwrap_err();
    assert_eq!(error.to_string(), "b:1: invalid digit found in string");
    assert!(error.downcast_ref::<std::num::ParseIntError>().is_some());
    std::assert_matches!(lua.exec("\nx =").unwrap_err().kind(), ErrorKind::Syntax { line: 2 });
}

#[test]
fn a_handler_sees_the_locals_of_the_failed_call() {
    let (lua, mut seen) = (vm(), String::new());
    let chunk = lua.load("local hp = 30; hp()", "=test").unwrap();
    let result = lua.call_with_handler::<()>(&chunk, (), |_| {
        seen = lua
            .enter(|cx| {
                cx.thread().local(cx, 0, 0).map(|(name, value)| format!("{}={value}", name.escape_ascii()))
            })
            .unwrap();
    });
    assert!(result.is_err());
    assert_eq!(seen, "hp=30");
}

#[test]
fn an_uncatchable_error_reaches_the_host() {
    let lua = vm();
    let quit = lua.create_function(|_, ()| Err::<(), _>(Error::plain("quit").uncatchable()));
    let source = "local quit = ... pcall(xpcall, function() coroutine.resume(coroutine.create(function() securecall(quit) end)) end, type)";
    assert_eq!(lua.load(source, "=test").unwrap().call::<()>(&lua, quit).unwrap_err().to_string(), "quit");
}

#[test]
fn after_a_panic_the_vm_refuses_to_run() {
    let lua = vm();
    let explode = lua.create_function(|_, ()| -> Result<()> { panic!("on purpose") });
    let chunk = lua.load("coroutine.wrap(function(f) f() end)(...)", "=test").unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| chunk.call::<()>(&lua, &explode))).is_err());
    assert!(catch_unwind(AssertUnwindSafe(|| lua.exec("return"))).is_err());
}

#[test]
fn libraries_are_opt_in() {
    let bare = Lua::with_options(Options::default());
    assert!(bare.globals().pairs::<String, ValueHandle>(&bare).unwrap().is_empty());
    assert!(
        Lua::new()
            .eval::<bool>("return not (io or os or debug or require or dofile or loadfile or print)")
            .unwrap()
    );
}

#[test]
fn each_option_changes_one_rule() {
    let stock = Options::default;
    for (options, source) in [
        (Options { implicit_arg: false, ..stock() }, "assert((function(...) return arg end)())"),
        (Options { checked_integers: true, ..stock() }, "unpack({}, 1, 2 ^ 32)"),
        (Options { division_by_zero_raises: true, ..stock() }, "local zero = 0 return 1 / zero"),
        (
            Options { xpcall_arguments: true, ..stock() },
            "assert(not select(2, xpcall(function(x) return x end, type, 1)))",
        ),
        (
            Options { protected_environments: true, ..stock() },
            "local function f() end setfenv(f, setmetatable({}, { __environment = 1 })) setfenv(f, {})",
        ),
    ] {
        assert!(vm().exec(source).is_ok() && vm_with(options).exec(source).is_err(), "{source}");
    }
}
