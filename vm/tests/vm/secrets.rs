use wowlua_vm::{ErrorKind, Lua, Table, ValueHandle};

use crate::{addon, secure, vm};

const VALUES: &str =
    "local n, s, b, f, t = secret(5), secret('hp'), secret(true), secret(type), secret({ 7 }) ";

fn refusal(lua: &Lua, source: &str) -> String {
    let error = addon::<()>(lua, "A", source).expect_err(source);
    std::assert_matches!(error.kind(), ErrorKind::Secret, "{error}");
    error.to_string().strip_prefix("A.lua:1: ").expect("a place").to_string()
}

#[test]
fn tainted_code_cannot_learn_what_a_secret_hides() {
    let named = |verb, name, kind| {
        format!("attempt to {verb} local '{name}' (a secret {kind} value, while execution tainted by 'A')")
    };
    let unnamed = |verb, kind| format!("attempt to {verb} a secret {kind} value (execution tainted by 'A')");
    let secret_key = |verb| format!("attempted to {verb} a table that cannot be indexed with secret keys");
    for (source, message) in [
        ("return n + 1", named("perform arithmetic on", "n", "number")),
        ("return -n", named("perform arithmetic on", "n", "number")),
        ("return 0 < n", named("compare", "n", "number")),
        ("return n == 5", named("compare", "n", "number")),
        ("return s == s", named("compare", "s", "string")),
        ("return b == true", named("compare", "b", "boolean")),
        ("if b then end", named("perform boolean test on", "b", "boolean")),
        ("return not b", named("perform boolean test on", "b", "boolean")),
        ("local x = b or 1", named("perform boolean test on", "b", "boolean")),
        ("return #s", named("get length of", "s", "string")),
        ("return s:upper()", named("index", "s", "string")),
        ("t.x = 1", named("perform indexed assignment on", "t", "table")),
        ("f(1)", named("call", "f", "function")),
        ("return s .. b", named("concatenate", "b", "boolean")),
        ("return rawequal(n, n)", unnamed("compare", "number")),
        ("for i = 1, n do end", unnamed("perform numeric conversion on", "number")),
        ("return math.floor(n)", unnamed("perform numeric conversion on", "number")),
        ("return tonumber(s)", unnamed("perform numeric conversion on", "string")),
        ("return loadstring(s)", unnamed("perform string conversion on", "string")),
        ("return next(t)", unnamed("index", "table")),
        ("assert(b)", unnamed("perform boolean test on", "boolean")),
        ("table.sort({ n, n })", unnamed("compare", "number")),
        ("return _G[s]", secret_key("index")),
        ("return rawget(_G, s)", secret_key("index")),
        ("return next(_G, s)", secret_key("index")),
        ("_G[s] = 1", secret_key("perform indexed assignment on")),
        ("table.concat({ 1, s })", "invalid value (secret) at index 2 in table for 'concat'".into()),
    ] {
        assert_eq!(refusal(&vm(), &format!("{VALUES} {source}")), message);
    }
}

#[test]
fn tainted_code_may_carry_a_secret() {
    let lua = vm();
    let plain = "return type(n) == 'number' and n ~= nil and n ~= '5' and not not s and select('#', n) == 1";
    assert!(addon::<bool>(&lua, "A", &format!("{VALUES} {plain}")).unwrap());
    for (source, hidden) in
        [("n or 1", "5"), ("({ n })[1]", "5"), ("s .. ': ' .. n", "hp: 5"), ("tostring(b)", "true")]
    {
        let value: ValueHandle = addon(&lua, "A", &format!("{VALUES} return {source}")).unwrap();
        assert!(value.is_secret(), "{source}");
        assert_eq!(lua.enter(|cx| value.value(cx).reveal().to_string()), hidden);
    }
}

#[test]
fn secure_code_uses_a_secret_and_makes_more() {
    let lua = vm();
    assert!(
        secure::<bool>(&lua, &format!("{VALUES} return b and n == 5 and n < 6 and f(1) == 'number'"))
            .unwrap()
    );
    for (source, hidden) in [("n * 2", "10"), ("#s", "2"), ("t[1]", "7"), ("math.max(n, 1)", "5")] {
        let value: ValueHandle = secure(&lua, &format!("{VALUES} return {source}")).unwrap();
        assert!(value.is_secret(), "{source}");
        assert_eq!(lua.enter(|cx| value.value(cx).reveal().to_string()), hidden);
    }
}

#[test]
fn a_secret_key_closes_its_table() {
    let lua = vm();
    secure::<()>(&lua, "cache = { 1, plain = 2 } cache[secret('k')] = 3").unwrap();
    let closed = |verb| format!("attempted to {verb} a table that cannot be accessed while tainted");
    assert_eq!(refusal(&lua, "return cache.plain"), closed("index"));
    assert_eq!(refusal(&lua, "return #cache"), closed("index"));
    assert_eq!(refusal(&lua, "for _ in pairs(cache) do end"), closed("iterate"));
    assert_eq!(refusal(&lua, "cache[1] = 0"), closed("perform indexed assignment on"));
    lua.collect_garbage().unwrap();
    assert!(secure::<ValueHandle>(&lua, "return cache.k").unwrap().is_secret());
    assert!(secure::<bool>(&lua, "return cache[1] + cache.plain + cache.k == 6").unwrap());
}

#[test]
fn a_table_of_secrets_gives_nothing_else() {
    let lua = vm();
    secure::<()>(&lua, "aura = { 1, name = 'x' }").unwrap();
    lua.enter(|cx| cx.globals().get::<Table>(cx, "aura")?.make_values_secret(cx)).unwrap();
    for read in [
        "aura.name",
        "aura[1]",
        "select(2, next(aura))",
        "unpack(aura)",
        "setmetatable({}, { __index = aura }).name",
    ] {
        assert!(addon::<ValueHandle>(&lua, "A", &format!("return {read}")).unwrap().is_secret(), "{read}");
    }
}
