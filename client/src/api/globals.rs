//! The API's globals, each made at its first use: functions, namespaces, `Enum` and `Constants`.

use wowlua_api::{Api, Constants, Enumeration, Function, Global, Literal};
use wowlua_vm::{Context, LazyFields, Result, Str, Table, Value, ValueHandle};

use super::{Platform, native, values};
use crate::{Client, State, builtin};

/// Which of the API's functions a table of globals has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sight {
    /// Those that addons see. Blizzard's UI sees the rest too while it starts, and then removes them.
    Addons,
    All,
}

impl Sight {
    fn includes(self, state: &State, function: &Function) -> bool {
        let sees_hidden = self == Self::All || state.blizzard.is_starting.get();
        is_visible(state, function) || sees_hidden && function.flags.has("hidden")
    }
}

pub(crate) fn global(client: &Client, name: &str) -> Result<Option<ValueHandle>> {
    Ok(client.lua.enter(|cx| make_global(cx, name, Sight::Addons).map(|value| ValueHandle::new(cx, value))))
}

pub(crate) fn make_global<'gc>(cx: Context<'gc>, name: &str, sight: Sight) -> Option<Value<'gc>> {
    let state = State::of(cx);
    let api = state.config.api;
    match name {
        "Enum" => Some(lazy(cx, Enums(api))),
        "Constants" => Some(lazy(cx, ConstantGroups(api))),
        _ if name.contains('.') => None,
        _ => match function(cx, name, sight) {
            Some(function) => Some(function),
            None if members(state, name, sight).next().is_some() => {
                Some(lazy(cx, Namespace(name.into(), sight)))
            }
            None => api.get::<Global>(name).map(|global| values::literal(cx, &global.value)),
        },
    }
}

pub(crate) fn global_names(state: &State, out: &mut Vec<&'static str>) {
    let api = state.config.api;
    let mut names: Vec<_> = api.names::<Function>("").filter_map(|name| name.split('.').next()).collect();
    names.dedup();
    out.extend(names.into_iter().chain(api.names::<Global>("")).chain(["Constants", "Enum"]));
}

/// Whether addons can see a function of the table.
pub(super) fn is_visible(state: &State, function: &Function) -> bool {
    let is_for_mac = function.flags.get("platform") == Some("mac");
    !function.flags.has("hidden") && (!is_for_mac || state.config.platform == Platform::Mac)
}

fn members<'a>(
    state: &'a State,
    namespace: &str,
    sight: Sight,
) -> impl Iterator<Item = &'static Function> + use<'a> {
    state.config.api.namespace(namespace).filter(move |function| sight.includes(state, function))
}

fn function<'gc>(cx: Context<'gc>, name: &str, sight: Sight) -> Option<Value<'gc>> {
    let state = State::of(cx);
    let function = state.config.api.function(name).filter(|function| sight.includes(state, function))?;
    Some(native::make(cx, function).into())
}

pub(super) fn lazy<'gc>(cx: Context<'gc>, source: impl LazyFields + 'static) -> Value<'gc> {
    let table = Table::new(cx);
    table.make_lazy(cx, source);
    table.into()
}

struct Namespace(String, Sight);

pub(crate) fn namespace<'gc>(cx: Context<'gc>, name: &str) -> Value<'gc> {
    lazy(cx, Namespace(name.into(), Sight::Addons))
}

impl LazyFields for Namespace {
    fn resolve<'gc>(&self, cx: Context<'gc>, member: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let name = format!("{}.{member}", self.0);
        // As with globals, the default UI adds some functions and replaces others.
        let scripted = builtin::global(&Client::of(cx.lua()), &name)?;
        Ok(scripted
            .map(|value| value.value(cx))
            .or_else(|| function(cx, &name, self.1))
            .or_else(|| crate::blizzard::function_stand_in(cx, &member.to_string_lossy())))
    }

    fn names(&self, cx: Context<'_>) -> Vec<Vec<u8>> {
        members(State::of(cx), &self.0, self.1).map(|function| function.short_name().into()).collect()
    }
}

fn table_of<'gc>(cx: Context<'gc>, members: &[(impl AsRef<str>, Literal)]) -> Result<Value<'gc>> {
    let table = Table::with_capacity(cx, 0, members.len())?;
    members.iter().for_each(|(name, value)| table.poke(cx, name.as_ref(), values::literal(cx, value)));
    Ok(table.into())
}

/// `Enum`, which has a `<name>Meta` beside each enumeration.
struct Enums(&'static Api);

impl LazyFields for Enums {
    fn resolve<'gc>(&self, cx: Context<'gc>, name: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let name = name.to_string_lossy();
        let added = builtin::enumeration(&Client::of(cx.lua()), &name)?.map(|added| added.value(cx));
        if let Some(enumeration) = self.0.enumeration(&name) {
            let members = table_of(cx, &enumeration.members)?;
            if let Some((members, added)) = members.as_table().zip(added.and_then(Value::as_table)) {
                added.entries(cx).for_each(|(key, value)| members.poke(cx, key, value));
            }
            return Ok(Some(members));
        }
        let described = name.strip_suffix("Meta").and_then(|name| self.0.enumeration(name));
        described.map(|enumeration| table_of(cx, &enumeration.meta())).or(added.map(Ok)).transpose()
    }

    fn names(&self, _: Context<'_>) -> Vec<Vec<u8>> {
        self.0.names::<Enumeration>("").flat_map(|name| [name.into(), format!("{name}Meta").into()]).collect()
    }
}

struct ConstantGroups(&'static Api);

impl LazyFields for ConstantGroups {
    fn resolve<'gc>(&self, cx: Context<'gc>, name: Str<'gc>) -> Result<Option<Value<'gc>>> {
        let group = self.0.get::<Constants>(&name.to_string_lossy());
        group.map(|group| table_of(cx, &group.members)).transpose()
    }

    fn names(&self, _: Context<'_>) -> Vec<Vec<u8>> {
        self.0.names::<Constants>("").map(Vec::from).collect()
    }
}
