//! Reads from a function's bytecode where the value in a register came from.

use wowlua_compiler::bytecode::{CONSTANT_BIT, Chunk, Constant, Instruction, OpCode, Prototype};
use wowlua_vm::{Level, Place};

/// A value is followed through no more copies and fields than this.
const MOST_HOPS: usize = 8;

/// Where a value may have come from.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source<'a> {
    /// The call at this instruction.
    Call(usize),
    Parameter(u32),
    Global(&'a [u8]),
    Upvalue(&'a [u8]),
    /// With the instruction that read it. The key is `None` unless it is a constant string.
    Field(Option<&'a [u8]>, usize),
}

#[derive(Clone, Copy)]
pub(super) struct Code<'a> {
    pub chunk: &'a Chunk,
    pub function: &'a Prototype,
}

impl<'a> Code<'a> {
    pub fn all(chunk: &'a Chunk) -> impl Iterator<Item = Self> {
        chunk.functions().iter().map(move |function| Self { chunk, function })
    }

    /// The functions that the line is inside of.
    pub fn around(chunk: &'a Chunk, line: u32) -> impl Iterator<Item = Self> {
        Self::all(chunk).filter(move |Self { function, .. }| {
            function.line_defined == 0 || (function.line_defined..=function.last_line_defined).contains(&line)
        })
    }

    /// The function that runs at a level of a stack, and its line.
    pub fn of_level(level: &'a Level) -> Option<(Self, u32)> {
        let Place { chunk, line } = level.place.as_ref()?;
        let is_running = |code: &Code| {
            code.function.line_defined == level.line_defined && code.on_line(*line).next().is_some()
        };
        Some((Code::around(chunk, *line).find(is_running)?, *line))
    }

    pub fn instruction(self, at: usize) -> Instruction {
        self.function.code[at]
    }

    pub fn line(self, at: usize) -> u32 {
        self.function.lines[at]
    }

    /// The instructions, without the words that are only the operands of the one before.
    pub fn instructions(self) -> impl Iterator<Item = (usize, Instruction)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (at, instruction) = (next, *self.function.code.get(next)?);
            next += 1 + match instruction.opcode() {
                OpCode::SetList => usize::from(instruction.c() == 0),
                OpCode::Closure => {
                    self.chunk.function(self.function.children[instruction.bx() as usize]).upvalue_names.len()
                }
                _ => 0,
            };
            Some((at, instruction))
        })
    }

    pub fn on_line(self, line: u32) -> impl Iterator<Item = (usize, Instruction)> {
        self.instructions().filter(move |&(at, _)| self.line(at) == line)
    }

    pub fn calls_on_line(self, line: u32) -> impl Iterator<Item = (usize, Instruction)> {
        self.on_line(line).filter(|(_, call)| matches!(call.opcode(), OpCode::Call | OpCode::TailCall))
    }

    pub fn text(self, constant: u32) -> Option<&'a [u8]> {
        match self.function.constants.get(constant as usize)? {
            Constant::String(id) => Some(self.chunk.string(*id)),
            _ => None,
        }
    }

    /// The constant string that an operand names.
    pub fn key(self, operand: u32) -> Option<&'a [u8]> {
        self.text(operand.checked_sub(CONSTANT_BIT)?)
    }

    pub fn upvalue(self, index: u32) -> &'a [u8] {
        self.chunk.string(self.function.upvalue_names[index as usize])
    }

    /// The global, upvalue or field that the instruction assigns.
    pub fn assigned(self, at: usize) -> Option<&'a [u8]> {
        let store = self.instruction(at);
        match store.opcode() {
            OpCode::SetGlobal => self.text(store.bx()),
            OpCode::SetUpval => Some(self.upvalue(store.b())),
            OpCode::SetTable => self.key(store.b()),
            _ => None,
        }
    }

    /// The name of the local in a register, and where its life starts.
    pub fn local(self, at: usize, register: u32) -> Option<(&'a [u8], usize)> {
        let is_alive = |local: &&wowlua_compiler::bytecode::Local| {
            (local.start_pc as usize..local.end_pc as usize).contains(&at)
        };
        let local = self.function.locals.iter().filter(is_alive).nth(register as usize)?;
        Some((self.chunk.string(local.name), local.start_pc as usize))
    }

    /// What an error message would call the register.
    pub fn name(self, at: usize, register: u32) -> Option<&'a [u8]> {
        if let Some((name, _)) = self.local(at, register) {
            return Some(name);
        }
        let &(at, writer) = self.writers(at, register).last()?;
        match writer.opcode() {
            OpCode::Move => self.name(at, writer.b()),
            OpCode::GetGlobal => self.text(writer.bx()),
            OpCode::GetUpval => Some(self.upvalue(writer.b())),
            OpCode::GetTable | OpCode::Method => Some(self.key(writer.c()).unwrap_or(b"?")),
            _ => None,
        }
    }

    /// The earlier instructions that wrote a local, or the last that wrote a temporary.
    fn writers(self, end: usize, register: u32) -> Vec<(usize, Instruction)> {
        let born = self.local(end, register).map_or(end, |(_, start)| start);
        let mut writers = Vec::new();
        for (at, instruction) in self.instructions().take_while(|&(at, _)| at < end) {
            if writes(instruction, register) {
                if at < born {
                    writers.clear();
                }
                writers.push((at, instruction));
            }
        }
        writers
    }

    /// Where the value of an operand of the instruction `at` may have come from.
    pub fn sources(self, at: usize, operand: u32) -> Vec<Source<'a>> {
        let mut found = Vec::new();
        self.add_sources(at, operand, MOST_HOPS, &mut found);
        found
    }

    fn add_sources(self, end: usize, register: u32, hops: usize, found: &mut Vec<Source<'a>>) {
        if register >= CONSTANT_BIT || hops == 0 || found.len() > MOST_HOPS {
            return;
        }
        if register < u32::from(self.function.parameter_count) {
            found.push(Source::Parameter(register));
        }
        for (at, writer) in self.writers(end, register).into_iter().rev().take(3) {
            match writer.opcode() {
                OpCode::Move | OpCode::TestSet => self.add_sources(at, writer.b(), hops - 1, found),
                OpCode::Method if register > writer.a() => self.add_sources(at, writer.b(), hops - 1, found),
                OpCode::GetTable | OpCode::Method => found.push(Source::Field(self.key(writer.c()), at)),
                OpCode::GetGlobal => found.extend(self.text(writer.bx()).map(Source::Global)),
                OpCode::GetUpval => found.push(Source::Upvalue(self.upvalue(writer.b()))),
                OpCode::Call => found.push(Source::Call(at)),
                _ => {}
            }
        }
    }

    /// The registers that hold a call's arguments. Of an open list, its start stands for the rest.
    pub fn arguments(self, at: usize) -> std::ops::RangeInclusive<u32> {
        let call = self.instruction(at);
        let last = if call.b() == 0 { self.instruction(at - 1).a() } else { call.a() + call.b() - 1 };
        call.a() + 1..=last
    }
}

pub(super) fn writes(instruction: Instruction, register: u32) -> bool {
    use OpCode::*;
    let a = instruction.a();
    match instruction.opcode() {
        SetGlobal | SetUpval | SetTable | SetList | Close | Jmp | Eq | Lt | Le | Test | Return | TailCall => {
            false
        }
        LoadNil => (a..=instruction.b()).contains(&register),
        Method => register == a || register == a + 1,
        Call | Vararg => register >= a,
        TForLoop => register >= a + 3,
        _ => register == a,
    }
}
