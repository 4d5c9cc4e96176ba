use wowlua_vm::{ErrorKind, Options};

use crate::{vm, vm_with};

#[test]
fn nothing_swallows_a_spent_budget() {
    for source in [
        "while true do end",
        "repeat local x = 1 until false",
        "for i = 1, math.huge do end",
        "local function f() return f() end f()",
        "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)",
        "while true do pcall(function() while true do end end) end",
        "local function spin() repeat until false end while true do xpcall(spin, spin) end",
        "while true do xpcall(error, function() repeat until false end) end",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "while true do securecall(function() while true do end end) end",
        "while true do loadstring('') end",
        "load(function() return ' ' end)",
        "for _ in gcinfo do end",
        "table.insert({}, -2 ^ 31 + 1, 1)",
        "local u = newproxy(true) getmetatable(u).__gc = function() while true do end end u = nil collectgarbage()",
    ] {
        let lua = vm();
        let error = lua.with_budget(200_000, || lua.exec(source)).expect_err(source);
        std::assert_matches!(error.kind(), ErrorKind::Budget, "{source}: {error}");
        assert_eq!(lua.eval::<i32>("return 1 + 1").unwrap(), 2);
    }
}

#[test]
fn jumps_over_code_in_abandoned_coroutines_earn_no_budget() {
    let skipped = "x = 1 ".repeat(500);
    let lua = vm();
    let source = format!(
        "while true do coroutine.wrap(function() if no then {skipped} end coroutine.yield() end)() end"
    );
    assert!(lua.with_budget(50_000, || lua.exec(source)).is_err());
    assert!(lua.instruction_count() < 51_000);
}

#[test]
fn heavy_instructions_spend_more_budget_than_count() {
    for (setup, action) in [
        ("local s = ('x'):rep(1e6)", "local _ = s .. 'y'"),
        ("local s, z = ('x'):rep(1e6), ('x'):rep(1e6) .. 'z'", "local _ = s < z"),
        (
            "local t = {} for i = 1, 1e5 do t[i] = 1 end for i = 1, 1e5 do t[i] = nil end",
            "for _ in pairs(t) do end",
        ),
        ("local t = {} for i = 1, 1e5 do t[i] = 1 end for i = 1, 1e5 do t[i] = nil end", "next(t)"),
        ("local t = {} for i = 1, 1e5 do t[i] = {} end", "collectgarbage()"),
    ] {
        let lua = vm();
        let source = format!("{setup} for i = 1, 1e9 do rounds = i; {action} end");
        assert!(lua.with_budget(3_000_000, || lua.exec(source)).is_err());
        assert!((1..200).contains(&lua.eval::<i32>("return rounds").unwrap()), "{action}");
    }
}

#[test]
fn budgets_nest() {
    let lua = vm();
    lua.with_budget(10_000, || {
        assert!(lua.with_budget(6_000, || lua.exec("while true do end")).is_err());
        assert!(lua.charge(0).is_ok());
        assert!(lua.with_budget(6_000, || lua.exec("while true do end")).is_err());
        assert!(lua.charge(0).is_err());
    });
    assert_eq!(lua.instruction_count(), 10_001);
}

#[test]
fn memory_runs_out_as_a_lua_error() {
    for source in [
        "local s = 'x' while true do s = s .. s end",
        "local all = {} for i = 1, math.huge do all[i] = i end",
        "local all = {} for i = 1, math.huge do all[-i] = i end",
        "local list while true do list = { list } end",
        "local f while true do local g = f f = function() return g end end",
        "local all = {} while true do all[coroutine.create(function() end)] = true end",
        "local s, t = ('x'):rep(1e5), {} for i = 1, 1e4 do t[i] = s end table.concat(t)",
        "collectgarbage('stop') local list while true do list = { list } end",
    ] {
        let lua = vm_with(Options { memory_limit: 4 << 20, ..Options::default() });
        std::assert_matches!(lua.exec(source).expect_err(source).kind(), ErrorKind::Memory, "{source}");
        lua.collect_garbage().unwrap();
        assert!(lua.memory_used() < 1 << 20, "{source}");
    }
}

#[test]
fn garbage_does_not_count_against_the_limit_at_any_depth() {
    let lua = vm_with(Options { memory_limit: 1 << 20, ..Options::default() });
    let host = lua.create_function(|lua, f: wowlua_vm::FunctionHandle| f.call::<()>(lua, ()));
    lua.globals().set(&lua, "host", host).unwrap();
    for wrapper in [
        "churn()",
        "host(churn)",
        "assert(xpcall(churn, print))",
        "local _ = setmetatable({}, { __index = churn }).x",
        "table.sort({ 1, 2 }, churn)",
        "coroutine.wrap(churn)()",
        "string.gsub('x', '.', churn)",
    ] {
        lua.exec(format!("local function churn() for i = 1, 1e5 do local _ = {{ i }} end end {wrapper}"))
            .expect(wrapper);
    }
    assert!(lua.memory_allocated() > 50 << 20);
}

#[test]
fn the_hosts_memory_counts_too() {
    let lua = vm_with(Options { memory_limit: 1 << 20, ..Options::default() });
    lua.charge_memory(900 << 10).unwrap();
    assert!(lua.charge_memory(200 << 10).is_err());
    lua.release_memory(900 << 10);
    lua.charge_memory(200 << 10).unwrap();
}

#[test]
fn recursion_of_every_kind_fits_a_small_rust_stack() {
    let overflow = || {
        let lua = vm();
        let host = lua.create_function(|lua, f: wowlua_vm::FunctionHandle| f.call::<()>(lua, ()));
        lua.globals().set(&lua, "host", host).unwrap();
        for body in [
            "return 1 + f()",
            "host(f)",
            "return setmetatable({}, { __index = f }).x",
            "string.gsub('x', '.', f)",
            "coroutine.wrap(f)()",
            "table.sort({ 1, 2 }, f)",
            "for _ in f do end",
        ] {
            let error = lua.exec(format!("local function f() {body} end f()")).unwrap_err();
            assert!(error.to_string().ends_with("stack overflow"), "{body}: {error}");
        }
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(overflow).unwrap().join().unwrap();
}
