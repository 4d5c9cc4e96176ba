//! Opens a function, and copies it out when it is complete.

use smallvec::SmallVec;
use wowlua_syntax::ast::Function;

use super::jumps::Jumps;
use super::operand::Place;
use super::scopes::Upvalue;
use super::{Generator, Pc, Register, Result, string_id};
use crate::bytecode::{FunctionId, Instruction, OpCode, Prototype, Varargs};

/// How high the shared stacks were when a function was opened.
#[derive(Default)]
pub(super) struct Base {
    pub code: Pc,
    pub constants: u32,
    pub variables: u32,
    pub locals: usize,
    pub scopes: usize,
    children: usize,
}

pub(super) struct OpenFunction {
    pub base: Base,
    pub line_defined: u32,
    pub varargs: Varargs,
    pub frame_size: u32,
    pub assumed_nil_top: Register,
    pub upvalues: SmallVec<Upvalue, 4>,
    /// Registers hold the variables in scope, then temporaries up to `next_register`.
    pub variable_count: u32,
    pub next_register: Register,
    /// How many variables are declared and not yet in scope.
    pub declared: u32,
    /// Jumps to the next instruction.
    pub arriving: Jumps,
    pub last_label: Option<Pc>,
    /// Numbers that take the place of an instruction, held back so that nothing reads them as one.
    pub plain_words: Vec<(Pc, u32)>,
}

impl OpenFunction {
    pub fn main() -> Self {
        OpenFunction { varargs: Varargs::Dots, ..OpenFunction::new(Base::default(), 0) }
    }

    fn new(base: Base, line_defined: u32) -> Self {
        OpenFunction {
            base,
            line_defined,
            varargs: Varargs::None,
            frame_size: 2,
            assumed_nil_top: 0,
            upvalues: SmallVec::new(),
            variable_count: 0,
            next_register: 0,
            declared: 0,
            arriving: Jumps::NONE,
            last_label: None,
            plain_words: Vec::new(),
        }
    }
}

/// Moves the top of a stack into an allocation of its exact size.
pub(super) fn split_off<T: Copy>(stack: &mut Vec<T>, base: usize) -> Box<[T]> {
    let top = stack[base..].into();
    stack.truncate(base);
    top
}

impl Generator<'_> {
    pub(super) fn main_function(&mut self) -> Result {
        self.statements(self.ast.main)?;
        self.finish(0, 0).map(drop)
    }

    /// Compiles a function and the instructions that make a closure of it.
    #[inline(never)]
    pub(super) fn closure(&mut self, function: &Function, is_method: bool, line_defined: u32) -> Result<Pc> {
        self.open_function(line_defined);
        let parameter_count = self.parameters(function, is_method)?;
        self.statements(function.body)?;
        self.used = function.span.end;
        let last_line = self.line();
        let id = self.finish(parameter_count, last_line)?;
        self.emit_closure(id)
    }

    // This and the next are apart from `closure` to keep the recursion's frames small.
    #[inline(never)]
    fn open_function(&mut self, line_defined: u32) {
        let base = Base {
            code: self.pc(),
            constants: self.stacks.constants.height(),
            variables: self.stacks.variables.height(),
            locals: self.stacks.locals.len(),
            scopes: self.stacks.scopes.len(),
            children: self.stacks.children.len(),
        };
        let outer = std::mem::replace(&mut self.function, OpenFunction::new(base, line_defined));
        self.stacks.enclosing.push(outer);
    }

    #[inline(never)]
    fn emit_closure(&mut self, id: FunctionId) -> Result<Pc> {
        let outer = self.stacks.enclosing.pop().expect("an inner function has an outer one");
        let inner = std::mem::replace(&mut self.function, outer);
        let index = self.stacks.children.len() - self.function.base.children;
        self.check_bx(index)?;
        self.stacks.children.push(id);
        let pc = self.emit_abx(OpCode::Closure, 0, index as u32)?;
        for upvalue in &inner.upvalues {
            match upvalue.origin {
                Place::Local(register) => self.emit_abc(OpCode::Move, 0, register, 0)?,
                Place::Upvalue(index) => self.emit_abc(OpCode::GetUpval, 0, index, 0)?,
                _ => unreachable!("only variables are captured"),
            };
        }
        Ok(pc)
    }

    /// Returns how many there are, `self` included.
    fn parameters(&mut self, function: &Function, is_method: bool) -> Result<u32> {
        if is_method {
            self.declare_implicit("self")?;
        }
        self.declare_all(&self.ast[function.parameters])?;
        let count = self.function.declared;
        if function.variadic && self.options.implicit_arg {
            // Up to the closing parenthesis.
            self.use_up_to(function.body.start - 1);
            self.declare_implicit("arg")?;
            self.function.varargs = Varargs::ArgTable;
        } else if function.variadic {
            self.function.varargs = Varargs::Dots;
        }
        self.reserve(self.function.declared)?;
        self.activate(self.function.declared);
        Ok(count)
    }

    #[inline(never)]
    fn finish(&mut self, parameter_count: u32, last_line_defined: u32) -> Result<FunctionId> {
        self.end_variables(0);
        self.emit_abc(OpCode::Return, 0, 1, 0)?;
        let (function, stacks) = (&self.function, &mut self.stacks);
        for &(pc, word) in &function.plain_words {
            stacks.code[pc as usize].0 = Instruction(word);
        }
        let base = &function.base;
        let code = &stacks.code[base.code as usize..];
        self.finished.push(Prototype {
            line_defined: function.line_defined,
            last_line_defined,
            parameter_count: parameter_count as u8,
            varargs: function.varargs,
            frame_size: function.frame_size as u8,
            assumed_nil_top: function.assumed_nil_top as u8,
            code: code.iter().map(|&(instruction, _)| instruction).collect(),
            lines: code.iter().map(|&(_, line)| line).collect(),
            constants: stacks.constants.split_off(base.constants, !stacks.enclosing.is_empty()),
            children: split_off(&mut stacks.children, base.children),
            locals: split_off(&mut stacks.locals, base.locals),
            upvalue_names: function.upvalues.iter().map(|upvalue| string_id(upvalue.name)).collect(),
        });
        stacks.code.truncate(base.code as usize);
        Ok(FunctionId(self.finished.len() as u32 - 1))
    }
}
