//! The methods that have no behaviour, because an emulator has nothing for them to act on.
//!
//! A setter's arguments are kept, and the getter that goes with it gives them back. Until then, and
//! for any other method, the answer is that of the flavor's table.

use smallvec::SmallVec;
use wowlua_api::{Field, Function, StringSet, Type};
use wowlua_ui::WidgetId;
use wowlua_vm::{Call, Context, Result, Taint, Value, ValueHandle};

use super::State;
use super::classes::Class;
use super::declare::bad_argument;
use crate::api::{Signature, answer_empty};

/// The getters whose setters cannot be told from their names or from the table.
const IRREGULAR: [(&str, &str); 2] = [
    ("IsSnappingToPixelGrid", "SetSnapToPixelGrid"),
    ("IsBlockingLoadRequested", "SetBlockingLoadsRequested"),
];

/// What each setter was last given, by widget and setter.
#[derive(Default)]
pub(super) struct Properties(ahash::HashMap<(WidgetId, &'static str), SmallVec<ValueHandle, 1>>);

#[derive(Clone, Copy)]
pub(super) enum Rule {
    Set,
    /// It tells what this setter was given.
    Get(&'static str),
    Other,
}

/// The method that sets what `getter` tells.
pub(super) fn setter_of(class: &Class, getter: &Function) -> Option<&'static Function> {
    let name = getter.short_name();
    let first = getter.results().first().filter(|_| getter.arguments().iter().all(Field::is_optional))?;
    let stem = ["Get", "Is", "Has", "Can", "Does"].iter().find_map(|verb| name.strip_prefix(verb));
    let names = [
        IRREGULAR.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()),
        stem.map(|stem| format!("Set{stem}")),
        stem.and_then(|stem| stem.strip_suffix("Enabled")).map(|stem| format!("Enable{stem}")),
        Some(format!("Set{name}")),
    ];
    let by_name = names.iter().flatten().find_map(|name| class.function(name));
    let by_field = || {
        let fields = getter.flags.get("gets")?;
        let setters = class.method_names().filter(|name| name.starts_with("Set"));
        setters
            .filter_map(|name| class.function(name))
            .find(|setter| setter.flags.get("sets") == Some(fields))
    };
    by_name
        .or_else(by_field)
        .filter(|setter| setter.arguments().first().is_some_and(|own| own.ty == first.ty))
}

impl Rule {
    pub fn of(class: &Class, function: &'static Function) -> Self {
        match setter_of(class, function) {
            Some(setter) => Self::Get(setter.short_name()),
            None if function.results.as_ref().is_some_and(Vec::is_empty) => Self::Set,
            None => Self::Other,
        }
    }

    pub fn apply(self, call: Call<'_>, signature: &Signature, id: WidgetId) -> Result<usize> {
        let (cx, function) = (call.cx, signature.function);
        let properties = &State::of(cx).properties;
        match self {
            Self::Set => {
                let fields = (1..).zip(function.arguments());
                let values = fields.map(|(index, field)| {
                    let value = normalized(cx, field, call.value(index));
                    let value = value.or((!function.is_checked()).then_some(Value::NIL));
                    Ok(ValueHandle::new(cx, value.ok_or_else(|| bad_argument(index + 1))?))
                });
                let values = values.collect::<Result<_>>()?;
                properties.borrow_mut().0.insert((id, function.short_name()), values);
                Ok(0)
            }
            Self::Get(setter) => {
                let count = cx.with_taint(Taint::SECURE, || answer_empty(call, signature))?;
                let properties = properties.borrow();
                let Some(values) = properties.0.get(&(id, setter)) else { return Ok(count) };
                let (first, wanted) = (call.len() - count, function.results().len());
                call.resize(first + wanted);
                for (index, value) in (first..first + wanted).zip(values).filter(|(_, value)| !value.is_nil())
                {
                    call.set(index, value);
                }
                Ok(wanted)
            }
            Self::Other => answer_empty(call, signature),
        }
    }
}

/// The value as the client would keep it. `None` for a word that the argument does not take.
fn normalized<'gc>(cx: Context<'gc>, field: &Field, value: Value<'gc>) -> Option<Value<'gc>> {
    Some(match &field.ty {
        _ if value.is_nil() => Value::NIL,
        Type::Boolean => value.is_truthy().into(),
        Type::Number | Type::Enum(_) => value.to_number()?.into(),
        Type::String => cx.to_str(value)?.into(),
        Type::Word(set) => {
            let (set, given) = (crate::State::of(cx).config.api.get::<StringSet>(set)?, cx.to_str(value)?);
            cx.string(set.words.iter().find(|word| word.as_bytes().eq_ignore_ascii_case(given.as_bytes()))?)
                .into()
        }
        _ => value.with_taint(Taint::SECURE),
    })
}

/// Keeps the argument of a setter that has behaviour, for [`stored`].
pub(super) fn store<'gc>(cx: Context<'gc>, id: WidgetId, setter: &'static str, value: Value<'gc>) {
    let values = [ValueHandle::new(cx, value.with_taint(Taint::SECURE))];
    State::of(cx).properties.borrow_mut().0.insert((id, setter), values.into());
}

/// What a setter was last given first.
pub(super) fn stored<'gc>(cx: Context<'gc>, id: WidgetId, setter: &'static str) -> Option<Value<'gc>> {
    Some(State::of(cx).properties.borrow().0.get(&(id, setter))?.first()?.value(cx))
}
