//! The answer of a function that has no behaviour: that of a character who has none of the thing.
//!
//! Where even such a character has real data, such as a name, any answer of ours would be invented.
//! Addon code then gets an error that says how to supply one. Secure code gets blanks, and so does all
//! code while stand-ins are on.

use indexmap::IndexSet;
use wowlua_api::{Field, Function, Literal, Type};
use wowlua_vm::{Call, Context, Error, IntoLua, Result, Table, UserData, Value};

use super::sheets::ANSWERS;
use super::{OrNothing, Signature, objects, values};
use crate::security::Duration;
use crate::{Client, State, gaps};

/// Structures refer to each other, but never this deeply unless in a circle.
const DEEPEST_STRUCTURE: usize = 8;

/// Preconditions that a character who has none of the thing does not meet. The client then answers nothing.
const UNMET: [&str; 4] = [
    "RequiresActiveCommentator",
    "RequiresCommentator",
    "RequiresValidTimelineEvent",
    "RequiresValidUnitAuraInstance",
];

/// What addon code gets from a function that has no behaviour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unmodelled {
    /// The empty answer, where there is one.
    #[default]
    Empty,
    /// Always the error.
    Error,
}

pub(super) type Calls = IndexSet<&'static str, ahash::RandomState>;

/// How a function without behaviour answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Nothing,
    Empty,
    NeedsData,
}

impl Answer {
    pub fn of(function: &Function) -> Self {
        // Such as `failureReason`, which may be empty after a `false`.
        let is_excuse = |field: &Field| {
            function.results()[0].ty == Type::Boolean
                && (field.name.ends_with("Reason") || field.name.ends_with("Error"))
        };
        let needs_data = |field: &Field| {
            !field.is_optional()
                && matches!(
                    field.ty,
                    Type::String | Type::Unit | Type::Word(_) | Type::Structure(_) | Type::Widget(_)
                )
                && !is_excuse(field)
        };
        let needs_data = function.results().iter().any(needs_data);
        let is_count = function.short_name().starts_with("GetNum") && !needs_data;
        let is_unmet = needs_data && UNMET.iter().any(|flag| function.flags.has(flag));
        if ANSWERS.find(&function.name).is_some() {
            Self::Empty
        } else if is_unmet || function.flags.has("MayReturnNothing") && !is_count {
            Self::Nothing
        } else if !needs_data {
            Self::Empty
        } else if function.flags.has("undocumented") {
            // The old functions answer nothing for what the character lacks, and no source marks them.
            Self::Nothing
        } else {
            Self::NeedsData
        }
    }
}

/// Gives the answer of a function without behaviour, and records that addon code called it.
pub(crate) fn answer_empty(call: Call<'_>, signature: &Signature) -> Result<usize> {
    let (cx, function) = (call.cx, signature.function);
    let has_stand_ins = State::of(cx).world().stand_ins.is_on;
    let listed = signature.stand_in.as_ref().filter(|_| has_stand_ins).or(signature.listed.as_ref());
    if !cx.is_secure() && !crate::blizzard::is_caller(cx) {
        let state = State::of(cx);
        if signature.answer == Answer::NeedsData && !has_stand_ins
            || state.config.unmodelled == Unmodelled::Error
        {
            return Err(not_mocked(function));
        }
        state.api.unmodelled_calls.borrow_mut().insert(&function.name);
        if signature.answer == Answer::Nothing || listed.is_some() || !is_whole(function.results()) {
            gaps::note_unmodelled(cx, &function.name);
        }
    }
    if has_stand_ins && signature.data.is_some() {
        return Ok(0);
    }
    if let Some(results) = listed {
        return results.give(call, function, &[], |field| blank(cx, field, 0));
    }
    let results = function.results().iter().take_while(|field| !field.repeats);
    if signature.answer == Answer::Nothing {
        // Blizzard's code counts on the numbers that follow a missing name.
        let starts_with_name = function.results().first().is_some_and(|first| first.ty == Type::String);
        if !starts_with_name || function.flags.has("MayReturnNothing") || !crate::blizzard::is_caller(cx) {
            return Ok(0);
        }
        let number = |field: &Field| (field.ty == Type::Number && !field.nilable).then_some(0);
        return results.map(|field| call.ret(number(field))).sum();
    }
    results.map(|field| call.ret(blank(cx, field, 0))).sum()
}

/// The same for a function of the default UI that has no behaviour, and whose results are unknown.
pub(crate) fn note_unmodelled(cx: Context<'_>, name: &'static str) -> Result<()> {
    let state = State::of(cx);
    if cx.is_secure() {
        return Ok(());
    }
    if state.config.unmodelled == Unmodelled::Error {
        return Err(Error::runtime(format!(
            "{name} is not mocked; mock.fake(\"{name}\", function() end) supplies it"
        )));
    }
    state.api.unmodelled_calls.borrow_mut().insert(name);
    gaps::note_unmodelled(cx, name);
    Ok(())
}

/// Whether the empty answer has no nil in it, and no table that lacks what the game's would hold.
fn is_whole(results: &[Field]) -> bool {
    let is_scalar =
        |field: &Field| matches!(field.ty, Type::Boolean | Type::Number | Type::Id | Type::Enum(_));
    !results.is_empty() && results.iter().all(|field| is_scalar(field) && !field.nilable && !field.repeats)
}

/// An answer about game data that the world may lack. Blizzard's UI counts on the game's data,
/// so under it a blank structure of this name takes the place of nothing.
pub(crate) fn or_blank<'gc>(
    cx: Context<'gc>,
    known: OrNothing<impl IntoLua<'gc>>,
    structure: &str,
) -> Result<OrNothing<Value<'gc>>> {
    Ok(OrNothing(match known.0 {
        None if State::of(cx).blizzard.is_present => Some(blank_structure(cx, structure, 0)?),
        known => known.map(|known| known.into_lua(cx)),
    }))
}

pub(super) fn blank_structure<'gc>(cx: Context<'gc>, name: &str, depth: usize) -> Result<Value<'gc>> {
    let fields = State::of(cx).config.api.structure(name).map_or(&[][..], |structure| &structure.fields);
    let fields = fields.iter().map(|field| Ok((&*field.name, blank(cx, field, depth + 1)?)));
    Ok(values::structure(cx, name, &fields.collect::<Result<Vec<_>>>()?)?.into())
}

pub(super) fn blank<'gc>(cx: Context<'gc>, field: &'static Field, depth: usize) -> Result<Value<'gc>> {
    let api = State::of(cx).config.api;
    if let Some(default) = &field.default {
        return Ok(values::literal(cx, default));
    }
    Ok(match &field.ty {
        _ if field.nilable || depth > DEEPEST_STRUCTURE => Value::NIL,
        Type::Any | Type::Function | Type::Widget(_) => Value::NIL,
        Type::Boolean => false.into(),
        Type::Number | Type::Id => 0.0.into(),
        Type::String | Type::Unit | Type::Word(_) => cx.string("").into(),
        Type::Table | Type::List(_) => Table::new(cx).into(),
        Type::Enum(name) => {
            let zero = Literal::Number(0.0);
            let members = api.enumeration(name).map_or(&[][..], |enumeration| &enumeration.members);
            let lowest = members.first().filter(|_| members.iter().all(|member| member.1 != zero));
            values::literal(cx, lowest.map_or(&zero, |member| &member.1))
        }
        Type::Object(class) if class == Duration::CLASS => UserData::of_type(cx, Duration::default())?.into(),
        Type::Object(class) => objects::unmodelled(cx, class)?,
        Type::Structure(name) => blank_structure(cx, name, depth)?,
    })
}

#[cold]
fn not_mocked(function: &Function) -> Error {
    let names = |fields: &[Field]| fields.iter().map(|field| &*field.name).collect::<Vec<_>>().join(", ");
    let (name, arguments, results) = (&function.name, names(function.arguments()), names(function.results()));
    let body = if results.is_empty() { String::new() } else { format!("return {results} ") };
    let control = match function.is_method() {
        true => format!("mock.stub(object, \"{}\", function(self) {body}end)", function.short_name()),
        false => format!("mock.fake(\"{name}\", function({arguments}) {body}end)"),
    };
    Error::runtime(format!("{name} is not mocked; supply its answer with {control}"))
}

impl Client<'_> {
    /// The functions without behaviour that addon code has called since the last time, earliest first.
    pub fn take_unmodelled(&self) -> Vec<&'static str> {
        self.state().api.unmodelled_calls.borrow_mut().drain(..).collect()
    }
}
