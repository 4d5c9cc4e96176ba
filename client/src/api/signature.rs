//! A table's entry for a function, made ready to check calls.

use std::sync::{LazyLock, Mutex, PoisonError};

use wowlua_api::{Field, Function, Literal, SecretArguments, Type};
use wowlua_vm::{Call, Error, Result, Type as LuaType, Value};

use super::sheets::{ANSWERS, Results, STAND_INS};
use super::unmodelled::Answer;
use crate::State;
use crate::security::{Guard, Secrecy};

/// What follows the usage text when tainted code passes a secret that it may not.
pub(crate) const SECRET_ARGUMENT: &str =
    ". Secret values are only allowed during untainted execution for this argument.";

/// The Lua types that an argument accepts, a bit for each.
#[derive(Clone, Copy)]
struct Accepted(u16);

/// Beside the types: a string that spells a number.
const NUMERAL: u16 = 1 << 8;

const fn bit(ty: LuaType) -> u16 {
    1 << ty as u8
}

impl Accepted {
    /// The client converts as Lua's libraries do, and takes anything but nil for a boolean.
    fn by(field: &Field) -> Self {
        use LuaType::{Function, Nil, Number, String, Table, UserData};
        let types = match &field.ty {
            Type::Any => u16::MAX,
            Type::Boolean => !bit(Nil),
            // Nothing passes at a glance: the number is looked up among the members.
            Type::Enum(_) if field.flags.has("exact") => 0,
            Type::Number | Type::Enum(_) => bit(Number) | NUMERAL,
            Type::String | Type::Unit | Type::Id | Type::Word(_) => bit(String) | bit(Number),
            Type::Function => bit(Function),
            // A font object may be given by its name.
            Type::Widget(class) if class == "Font" => bit(Table) | bit(String),
            Type::Table | Type::Structure(_) | Type::List(_) | Type::Widget(_) => bit(Table),
            Type::Object(class) if class == "LuaFunctionContainer" => bit(UserData) | bit(Function),
            Type::Object(_) => bit(UserData),
        };
        Self(if field.is_optional() { types | bit(Nil) } else { types })
    }

    #[inline(always)]
    fn has_type_of(self, value: Value<'_>) -> bool {
        self.0 & bit(value.type_of()) != 0
    }
}

pub(crate) struct Signature {
    pub function: &'static Function,
    pub guard: Option<Guard>,
    pub secrecy: Secrecy,
    /// What it answers if it has no behaviour.
    pub(super) answer: Answer,
    /// The answer that a sheet has for it, and the one while stand-ins are on.
    pub(super) listed: Option<Results>,
    pub(super) stand_in: Option<Results>,
    /// The game data that it looks up.
    pub(super) data: Option<&'static super::Data>,
    /// The index of the first documented argument: 1 for a method, whose `self` is its class's to check.
    first: usize,
    accepted: Box<[Accepted]>,
    /// Whether arguments past `accepted` are looked at.
    is_open: bool,
    has_defaults: bool,
}

impl Signature {
    /// Made once in a process.
    pub fn of(function: &'static Function) -> &'static Self {
        static MADE: LazyLock<Mutex<ahash::HashMap<usize, &Signature>>> = LazyLock::new(Mutex::default);
        let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
        let address = std::ptr::from_ref(function).addr();
        made.entry(address).or_insert_with(|| Box::leak(Box::new(Self::new(function))))
    }

    fn new(function: &'static Function) -> Self {
        let arguments = Self::checked_arguments(function);
        Self {
            function,
            guard: Guard::of(function),
            secrecy: Secrecy::of(&function.flags, function.arguments(), function.results()),
            data: super::Data::looked_up_by(function),
            answer: Answer::of(function),
            listed: ANSWERS.find(&function.name),
            stand_in: STAND_INS.find(&function.name),
            first: function.is_method().into(),
            accepted: arguments.iter().map(Accepted::by).collect(),
            is_open: !function.is_checked() || arguments.iter().any(|field| field.repeats),
            has_defaults: arguments.iter().any(|field| field.default.is_some()),
        }
    }

    fn checked_arguments(function: &Function) -> &[Field] {
        if function.is_checked() { function.arguments() } else { &[] }
    }

    /// Whether the client may refuse the call as a protected action.
    pub fn is_guarded(&self) -> bool {
        self.guard.is_some()
    }

    /// Raises the client's error for a bad argument. Otherwise says whether any argument is secret.
    #[inline]
    pub fn check(&self, call: Call<'_>) -> Result<bool> {
        /// What a call of the API takes of the budget, so that an endless loop of them ends as soon as any.
        const WORK_PER_CALL: usize = 20;
        call.cx.charge(WORK_PER_CALL)?;
        let mut has_secret = false;
        for (index, accepted) in (self.first..).zip(&self.accepted) {
            let value = call.value(index);
            if value.is_secret() || !accepted.has_type_of(value) {
                has_secret |= self.check_closely(call, index)?;
            }
        }
        if self.is_open {
            for index in self.first + self.accepted.len()..call.len() {
                if !self.accepted.is_empty() || call.value(index).is_secret() {
                    has_secret |= self.check_closely(call, index)?;
                }
            }
        }
        Ok(has_secret)
    }

    fn argument(&self, index: usize) -> Option<&Field> {
        Field::at(Self::checked_arguments(self.function), index - self.first)
    }

    #[inline(never)]
    fn check_closely(&self, call: Call<'_>, index: usize) -> Result<bool> {
        let (value, field) = (call.value(index), self.argument(index));
        let refuse = |why| Error::bad_argument(index + 1, format!("Usage: {}{why}", self.function.usage()));
        if value.is_secret() {
            let rule = self.function.secret_arguments();
            let is_open =
                rule == SecretArguments::Anyone && !field.is_some_and(|f| f.flags.has("NeverSecret"));
            if !call.cx.is_secure() && !is_open {
                return Err(refuse(SECRET_ARGUMENT));
            }
            if rule == SecretArguments::Nobody {
                // The wording is unconfirmed.
                return Err(refuse(". Secret values are not allowed for this argument."));
            }
        }
        let number = || value.reveal().to_number();
        let fits = |field: &Field| match (&field.ty, Accepted::by(field)) {
            (_, accepted) if accepted.has_type_of(value) => true,
            (Type::Enum(name), _) if field.flags.has("exact") => {
                let members =
                    State::of(call.cx).config.api.enumeration(name).map_or(&[][..], |all| &all.members);
                number()
                    .is_some_and(|number| members.iter().any(|member| member.1 == Literal::Number(number)))
            }
            (_, accepted) => accepted.0 & NUMERAL != 0 && number().is_some(),
        };
        if field.is_none_or(fits) { Ok(value.is_secret()) } else { Err(refuse("")) }
    }

    /// Puts the plain value in the place of each secret argument.
    pub fn reveal(&self, call: Call<'_>) {
        (self.first..call.len()).for_each(|index| call.set(index, call.value(index).reveal()));
    }

    /// Whether the function takes its arguments as they are, secret or not, as `issecretvalue` does.
    pub fn is_opaque(&self) -> bool {
        self.function.is_checked() && self.function.arguments().iter().all(|field| field.ty == Type::Any)
    }

    /// Puts the default in the place of each argument that has one and is nil.
    #[inline]
    pub fn fill_defaults(&self, call: Call<'_>) {
        if !self.has_defaults {
            return;
        }
        for (index, field) in (self.first..).zip(self.function.arguments()) {
            if let Some(default) = field.default.as_ref().filter(|_| call.value(index).is_nil()) {
                call.resize(call.len().max(index + 1));
                call.set(index, super::values::literal(call.cx, default));
            }
        }
    }
}
