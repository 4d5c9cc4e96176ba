//! Local variables, the blocks that end them, and upvalues.

use wowlua_syntax::Symbol;

use super::functions::OpenFunction;
use super::jumps::Jumps;
use super::operand::Place;
use super::{Generator, Register, Result, string_id};
use crate::bytecode::{Constant, Local, OpCode};
use crate::error::Wording;

/// How many variables a function may have in scope at once, and in all.
const MAX_VARIABLES: usize = 200;
const MAX_LOCALS: usize = i16::MAX as usize;
const MAX_UPVALUES: usize = 60;

/// The variables in scope, of all open functions. A function's own fill its first registers.
#[derive(Default)]
pub(super) struct Variables {
    stack: Vec<Variable>,
    /// For each symbol, one more than the index of the variable it names now, or 0.
    bindings: Vec<u32>,
}

struct Variable {
    /// Its entry in `Stacks::locals`.
    local: u32,
    /// What its name was bound to before.
    shadowed: u32,
    /// Whether an inner function has used it so far.
    captured: bool,
}

impl Variables {
    pub fn reset(&mut self, symbols: usize) {
        self.stack.clear();
        self.bindings.clear();
        self.bindings.resize(symbols, 0);
    }

    pub fn height(&self) -> u32 {
        self.stack.len() as u32
    }
}

pub(super) struct Scope {
    first_register: Register,
    /// `None` unless this is a loop.
    breaks: Option<Jumps>,
}

#[derive(Clone, Copy)]
pub(super) struct Upvalue {
    /// An index into [`Variables`].
    variable: u32,
    pub name: Symbol,
    /// What the enclosing function calls it: a local or an upvalue of its own.
    pub origin: Place,
}

impl OpenFunction {
    /// How the function reaches a variable, if it can yet.
    #[inline]
    fn place_of(&self, variable: u32) -> Option<Place> {
        match variable.checked_sub(self.base.variables) {
            Some(register) => Some(Place::Local(register)),
            None => {
                let index = self.upvalues.iter().position(|upvalue| upvalue.variable == variable)?;
                Some(Place::Upvalue(index as u32))
            }
        }
    }
}

impl Generator<'_> {
    /// Announces a variable that [`Self::activate`] will bring into scope.
    pub(super) fn declare(&mut self, name: Symbol) -> Result {
        let function = &mut self.function;
        function.declared += 1;
        if (function.variable_count + function.declared) as usize > MAX_VARIABLES {
            return Err(self.past_limit(&self.function, MAX_VARIABLES, "local variables"));
        }
        if self.stacks.locals.len() - function.base.locals >= MAX_LOCALS {
            return Err(self.refuse(Wording::Bare, "too many local variables"));
        }
        self.stacks.locals.push(Local { name: string_id(name), start_pc: 0, end_pc: 0 });
        Ok(())
    }

    /// Declares a variable that the source does not spell out.
    pub(super) fn declare_implicit(&mut self, name: &str) -> Result {
        let symbol = self.strings.intern(name.as_bytes());
        self.stacks.variables.bindings.resize(self.strings.count(), 0);
        self.declare(symbol)
    }

    /// Brings the earliest of the declared variables into scope.
    pub(super) fn activate(&mut self, count: u32) {
        let start_pc = self.own_pc();
        let first = self.stacks.locals.len() - self.function.declared as usize;
        let Variables { stack, bindings } = &mut self.stacks.variables;
        for (index, local) in (first..).zip(&mut self.stacks.locals[first..first + count as usize]) {
            local.start_pc = start_pc;
            let shadowed = std::mem::replace(&mut bindings[local.name.0 as usize], stack.len() as u32 + 1);
            stack.push(Variable { local: index as u32, shadowed, captured: false });
        }
        self.function.declared -= count;
        self.function.variable_count += count;
    }

    /// Takes the variables from a register up out of scope.
    pub(super) fn end_variables(&mut self, first_register: Register) {
        let end_pc = self.own_pc();
        let Variables { stack, bindings } = &mut self.stacks.variables;
        while self.function.variable_count > first_register
            && let Some(variable) = stack.pop()
        {
            let local = &mut self.stacks.locals[variable.local as usize];
            local.end_pc = end_pc;
            bindings[local.name.0 as usize] = variable.shadowed;
            self.function.variable_count -= 1;
        }
    }

    /// The next instruction's index in the current function.
    pub(super) fn own_pc(&self) -> u32 {
        self.pc() - self.function.base.code
    }

    /// Finds the variable of that name, for the current function.
    pub(super) fn resolve(&mut self, name: Symbol, place: &mut Place) -> Result {
        match self.stacks.variables.bindings[name.index()].checked_sub(1) {
            None => *place = Place::Global(self.constant(Constant::String(string_id(name)))?),
            Some(variable) => match self.function.place_of(variable) {
                Some(known) => *place = known,
                None => *place = self.capture(variable, name, self.stacks.enclosing.len())?,
            },
        }
        Ok(())
    }

    /// Passes a variable down to the open function at a level, through those between.
    fn capture(&mut self, variable: u32, name: Symbol, level: usize) -> Result<Place> {
        self.stacks.variables.stack[variable as usize].captured = true;
        let origin = match self.stacks.enclosing[level - 1].place_of(variable) {
            Some(place) => place,
            None => self.capture(variable, name, level - 1)?,
        };
        let function = self.stacks.enclosing.get(level).unwrap_or(&self.function);
        let index = function.upvalues.len();
        if index == MAX_UPVALUES {
            return Err(self.past_limit(function, MAX_UPVALUES, "upvalues"));
        }
        let function = self.stacks.enclosing.get_mut(level).unwrap_or(&mut self.function);
        function.upvalues.push(Upvalue { variable, name, origin });
        Ok(Place::Upvalue(index as u32))
    }

    /// Whether an inner function has used a variable from this register up.
    pub(super) fn captured_from(&self, register: Register) -> bool {
        let first = self.function.base.variables + register;
        self.stacks.variables.stack[first as usize..].iter().any(|variable| variable.captured)
    }

    pub(super) fn open_scope(&mut self) {
        self.stacks.scopes.push(Scope { first_register: self.function.variable_count, breaks: None });
    }

    pub(super) fn open_loop(&mut self) {
        self.stacks
            .scopes
            .push(Scope { first_register: self.function.variable_count, breaks: Some(Jumps::NONE) });
    }

    pub(super) fn close_scope(&mut self) -> Result {
        let Scope { first_register, breaks } =
            self.stacks.scopes.pop().expect("scopes are closed as they are opened");
        let captured = self.captured_from(first_register);
        self.end_variables(first_register);
        if captured {
            self.emit_abc(OpCode::Close, first_register, 0, 0)?;
        }
        self.function.next_register = first_register;
        self.land_here(breaks.unwrap_or(Jumps::NONE))
    }

    pub(super) fn break_loop(&mut self) -> Result {
        let mut own_scopes = self.stacks.scopes.iter().enumerate().skip(self.function.base.scopes);
        let Some((index, &Scope { first_register, breaks: Some(breaks) })) =
            own_scopes.rfind(|(_, scope)| scope.breaks.is_some())
        else {
            return Err(self.refuse(Wording::PlaceAndToken, "no loop to break"));
        };
        if self.captured_from(first_register) {
            self.emit_abc(OpCode::Close, first_register, 0, 0)?;
        }
        let jump = self.emit_jump()?;
        self.stacks.scopes[index].breaks = Some(self.join(breaks, jump)?);
        Ok(())
    }
}
