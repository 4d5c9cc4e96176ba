//! Makes results and payloads secret when their flags and the state of the world say so.

use wowlua_api::{Event, Field, Flags, Function, Type};
use wowlua_vm::{Call, Context, Error, Result, Value};
use wowlua_world::{Secrecy as Condition, Subject};

use crate::State;

/// Structures nest far less deeply than this. A table that a test made may not.
const DEEPEST_TABLE: usize = 8;

/// What happens to tainted code that asks for something while it is secret.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Open,
    /// For auras alone.
    Raises,
    GetsNothing(Condition),
}

/// The flags of a function or an event that bear on secrets.
pub(crate) struct Secrecy {
    conditions: Vec<Condition>,
    access: Access,
    has_secret_fields: bool,
    /// Which values name what the conditions are about.
    units: [Option<usize>; 2],
    power_type: Option<usize>,
    spell: Option<usize>,
}

impl Secrecy {
    pub fn of(flags: &Flags, subjects: &[Field], outputs: &[Field]) -> Self {
        let names_unit = |field: &Field| field.ty == Type::Unit || field.name.ends_with("GUID");
        let mut units = subjects.iter().enumerate().filter(|(_, field)| names_unit(field)).map(|unit| unit.0);
        let is_power_type = |field: &Field| matches!(&field.ty, Type::Enum(name) if name == "PowerType");
        Self {
            conditions: flags.iter().filter_map(|flag| Condition::from_flag(flag.0)).collect(),
            access: match () {
                () if flags.has("RequiresUnitAuraAccess") => Access::Raises,
                () if flags.has("RequiresNonSecretAura") => Access::GetsNothing(Condition::Auras),
                () if flags.has("RequiresUnitIdentityAccess") => Access::GetsNothing(Condition::Identity),
                () => Access::Open,
            },
            has_secret_fields: outputs.iter().any(|field| field.flags.has("SecretValue")),
            units: [units.next(), units.next()],
            power_type: subjects.iter().position(is_power_type),
            spell: subjects.iter().position(|field| field.name == "spellIdentifier"),
        }
    }

    /// Whether the state of the world makes no difference.
    #[inline]
    pub fn is_unconditional(&self) -> bool {
        self.conditions.is_empty() && self.access == Access::Open
    }

    /// Whether some output is secret whatever the conditions say.
    #[inline]
    pub fn has_secret_fields(&self) -> bool {
        self.has_secret_fields
    }

    /// Whether the outputs are secret now. `value` gives the arguments, or the payload.
    pub fn applies<'gc>(&self, state: &State, value: impl Fn(usize) -> Value<'gc>) -> bool {
        self.holds_any(&self.conditions, state, value)
    }

    fn holds_any<'gc>(
        &self,
        conditions: &[Condition],
        state: &State,
        value: impl Fn(usize) -> Value<'gc>,
    ) -> bool {
        let [unit, other_unit] = self.units.map(|index| Some(value(index?).reveal().as_str()?.as_bytes()));
        let power_type = self.power_type.and_then(|index| value(index).to_number()).map(|kind| kind as i32);
        let spell = self.spell.and_then(|index| value(index).to_number()).map(|id| id as u32);
        let world = state.world();
        conditions
            .iter()
            .any(|&condition| world.is_secret(condition, Subject { unit, other_unit, power_type, spell }))
    }

    /// Whether the running code gets an answer at all.
    pub fn allows(&self, call: Call<'_>, function: &Function) -> Result<bool> {
        let cx = call.cx;
        let holds = |condition| self.holds_any(&[condition], State::of(cx), |index| call.value(index));
        match self.access {
            _ if cx.is_secure() => Ok(true),
            Access::GetsNothing(condition) => Ok(!holds(condition)),
            Access::Raises if holds(Condition::Auras) => {
                let (name, addon) =
                    (function.short_name(), cx.lua().taint_name(cx.taint()).unwrap_or_default());
                Err(Error::secret(format!(
                    "{name}(): Auras cannot be accessed when secret while tainted by '{addon}'"
                )))
            }
            _ => Ok(true),
        }
    }
}

fn is_hidden(field: Option<&Field>, all_are: bool) -> bool {
    let has = |flag| field.is_some_and(|field| field.flags.has(flag));
    has("SecretValue") || all_are && !has("NeverSecret")
}

/// Hides the last `count` values of a call: all but those exempt, or only those that are always secret.
pub(crate) fn conceal_results(call: Call<'_>, function: &Function, all: bool, count: usize) {
    if function.flags.has("ReturnsNeverSecret") {
        return;
    }
    for (position, index) in (call.len() - count..call.len()).enumerate() {
        let field = Field::at(function.results(), position);
        if is_hidden(field, all) {
            call.set(index, conceal(call.cx, call.value(index), field.map(|field| &field.ty), 0));
        }
    }
}

/// As [`conceal_results`]. Its tables must be copies, since they are changed.
pub(crate) fn conceal_payload<'gc>(cx: Context<'gc>, event: &Event, payload: &mut [Value<'gc>]) {
    let secrecy = Secrecy::of(&event.flags, &event.payload, &event.payload);
    let all = secrecy.applies(State::of(cx), |index| payload.get(index).copied().unwrap_or_default());
    for (index, value) in payload.iter_mut().enumerate() {
        let field = Field::at(&event.payload, index);
        // The unit that an event is about stays plain, since frames register for it by name.
        if is_hidden(field, all) && !(index == 0 && field.is_some_and(|field| field.ty == Type::Unit)) {
            *value = match secrecy.conditions[..] {
                [Condition::Auras] => value.to_secret(),
                _ => conceal(cx, *value, field.map(|field| &field.ty), 0),
            };
        }
    }
}

/// A structure or a list stays a plain table, with secret fields. Objects keep their own secrets.
pub(super) fn conceal<'gc>(
    cx: Context<'gc>,
    value: Value<'gc>,
    ty: Option<&Type>,
    depth: usize,
) -> Value<'gc> {
    if value.is_nil() || value.as_userdata().is_some() || value.as_function().is_some() {
        return value;
    }
    let is_known = depth == 0 || matches!(ty, Some(Type::Structure(_) | Type::List(_)));
    let table =
        value.as_table().filter(|table| table.metatable().is_none() && is_known && depth < DEEPEST_TABLE);
    let Some(table) = table else { return value.to_secret() };
    let fields = match ty {
        Some(Type::Structure(name)) => {
            State::of(cx).config.api.structure(name).map(|found| &found.fields[..])
        }
        _ => None,
    };
    for (key, item) in table.entries(cx) {
        let is_named =
            |field: &&Field| key.as_str().is_some_and(|key| key.as_bytes() == field.name.as_bytes());
        let field = fields.unwrap_or_default().iter().find(is_named);
        let item_type = match ty {
            Some(Type::List(item)) => Some(&**item),
            _ => field.map(|field| &field.ty),
        };
        if is_hidden(field, true) && !field.is_some_and(|field| field.flags.has("NeverSecretContents")) {
            table.poke(cx, key, conceal(cx, item, item_type, depth + 1));
        }
    }
    value
}
