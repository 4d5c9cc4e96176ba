use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wowlua_vm::{ErrorKind, Options, Result, Serde};

use crate::{addon, vm, vm_with};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Reward {
    Nothing,
    Money(u32),
    Title(Option<String>),
    Item(u32, Option<u8>),
    Reputation { faction: String, amount: f32 },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Quest {
    mark: char,
    next: Option<Box<Quest>>,
    steps: Vec<Option<i64>>,
    kills: BTreeMap<u32, bool>,
    rewards: Vec<Reward>,
}

fn read<T: DeserializeOwned>(source: &str) -> Result<T> {
    vm().eval(source).map(|Serde(data)| data)
}

fn refusal<T: DeserializeOwned + std::fmt::Debug>(source: &str) -> String {
    read::<T>(source).unwrap_err().to_string()
}

#[test]
fn data_comes_back_as_it_went() {
    let next = Quest { mark: '?', next: None, steps: vec![], kills: BTreeMap::new(), rewards: vec![] };
    let quest = Quest {
        mark: 'ß',
        next: Some(next.into()),
        steps: vec![None, Some(-1 << 53), None, None, None, Some(3)],
        kills: [(1, true), (448, false)].into(),
        rewards: vec![
            Reward::Nothing,
            Reward::Money(5),
            Reward::Title(None),
            Reward::Item(159, None),
            Reward::Reputation { faction: "Stormwind".into(), amount: 0.1 },
        ],
    };
    let lua = vm();
    let value = lua.serialize(&quest).unwrap();
    assert_eq!(lua.deserialize::<Quest>(&value).unwrap(), quest);

    let look = lua.load("local r = (...).rewards return r[1], r[2].Money, r[5].Reputation.faction", "=look");
    let seen: (String, u32, String) = look.unwrap().call(&lua, &value).unwrap();
    assert_eq!(seen, ("Nothing".into(), 5, "Stormwind".into()));
}

#[test]
fn any_data_becomes_json() {
    let found: serde_json::Value =
        read("return { list = { 1, 2.5, 'x' }, holed = { [2] = true }, none = {} }").unwrap();
    assert_eq!(found, json!({ "list": [1, 2.5, "x"], "holed": { "2": true }, "none": {} }));
}

#[test]
fn what_does_not_fit_is_refused_with_its_path() {
    type Lists = BTreeMap<String, Vec<u8>>;
    assert_eq!(
        refusal::<Lists>("return { a = { 1, 300 } }"),
        "a[2]: invalid value: integer `300`, expected u8"
    );
    assert_eq!(
        refusal::<Lists>("return { ['a b'] = { type } }"),
        "[\"a b\"][1]: invalid type: function, expected u8"
    );
    assert_eq!(
        refusal::<Lists>("return { a = { 1, n = 1 } }"),
        "a: invalid type: a table that is no list, expected a sequence"
    );
    assert_eq!(refusal::<u8>("return 1.5"), "invalid type: floating point `1.5`, expected u8");
    assert_eq!(refusal::<i64>("return 2 ^ 63").split('`').next(), Some("invalid type: floating point "));
    assert_eq!(refusal::<(u8, u8)>("return { 1, 2, 3 }"), "the list has 3 items, and not 2");
    let error = vm().serialize(&json!({ "id": [(1u64 << 53) + 1] })).unwrap_err();
    assert_eq!(error.to_string(), "id[1]: 9007199254740993 is too large for a number to hold exactly");
}

#[test]
fn a_cycle_is_refused_unless_it_is_passed_over() {
    let source = "local t = { Reputation = { faction = 'x', amount = 1 } } t.Reputation.owner = t return t";
    assert_eq!(refusal::<serde_json::Value>(source), "Reputation.owner: the table holds itself");
    assert!(read::<Reward>(source).is_ok());
    assert_eq!(read::<Vec<Vec<u8>>>("local shared = { 1 } return { shared, shared }").unwrap(), [[1], [1]]);
}

#[test]
fn nesting_is_limited_both_ways() {
    let nested = |depth| format!("local t = 1 for _ = 1, {depth} do t = {{ t }} end return t");
    let deepest: serde_json::Value = read(&nested(128)).unwrap();
    assert!(refusal::<serde_json::Value>(&nested(100_000)).ends_with("tables nest more than 128 deep"));
    assert!(vm().serialize(&deepest).is_ok());
    assert!(vm().serialize(&[deepest]).unwrap_err().to_string().ends_with("tables nest more than 128 deep"));
}

#[test]
fn small_tables_cannot_stand_for_endless_data() {
    let doubled = "local t = {} for _ = 1, 100 do t = { t, t } end return t";
    let lua = vm_with(Options { memory_limit: 1 << 20, ..Options::default() });
    std::assert_matches!(
        lua.eval::<Serde<serde_json::Value>>(doubled).unwrap_err().kind(),
        ErrorKind::Memory
    );
    let sparse = lua.eval::<Serde<Vec<Option<u8>>>>("return { [2 ^ 70] = 1 }");
    std::assert_matches!(sparse.unwrap_err().kind(), ErrorKind::Memory);
    let spent = lua.with_budget(1000, || lua.eval::<Serde<serde_json::Value>>(doubled));
    std::assert_matches!(spent.unwrap_err().kind(), ErrorKind::Budget);
}

#[test]
fn tainted_code_cannot_have_a_secret_read() {
    let lua = vm();
    lua.globals()
        .set(&lua, "sum", lua.create_function(|_, Serde(items): Serde<Vec<u8>>| Ok(items[0] + items[1])))
        .unwrap();
    assert_eq!(addon::<u8>(&lua, "A", "return sum({ 1, 2 })").unwrap(), 3);
    let error = addon::<u8>(&lua, "A", "return sum({ 1, secret(2) })").unwrap_err();
    std::assert_matches!(error.kind(), ErrorKind::Secret);
}
