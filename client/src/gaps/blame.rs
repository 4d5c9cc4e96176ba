//! Follows the nil that an error complains of back to the call that gave it.
//!
//! It goes through locals, arguments, returns, variables, fields, and the keys that a table was read
//! with. Where the trail is lost, no gap is blamed.

use std::sync::Arc;

use wowlua_compiler::bytecode::{Chunk, OpCode};
use wowlua_vm::{Context, Level, Place, Traceback, Value};

use super::flow::{Code, Source};
use super::{Gap, Note};

/// How many values one error may have followed, which bounds its cost.
const MOST_VISITS: usize = 64;
/// How many calls an error handler may have put on top of the stack that failed.
const LEVELS_OF_HANDLER: usize = 4;

pub(super) struct Search<'a, 'gc> {
    cx: Context<'gc>,
    notes: &'a [Note],
    levels: &'a [Level],
    visits: usize,
    /// The variables and fields that the nil may have been read from.
    pub read_from: Vec<&'a [u8]>,
}

impl<'a, 'gc> Search<'a, 'gc> {
    pub fn new(cx: Context<'gc>, notes: &'a [Note], traceback: &'a Traceback) -> Self {
        Self { cx, notes, levels: &traceback.inner, visits: 0, read_from: Vec::new() }
    }

    pub fn explain(&mut self, message: &str) -> Option<Gap> {
        // An error handler or `pcall` may lie on top of the line that the message names.
        let names_line = |level: &Level| {
            level.place.as_ref().is_some_and(|place| message.as_bytes().starts_with(&place.prefix()))
        };
        let mut levels = self.levels.iter();
        let depth =
            levels.clone().position(names_line).or_else(|| levels.position(|it| it.place.is_some()))?;
        let (code, line) = self.code_at(depth)?;
        let name = message.split_once('\'').and_then(|(_, rest)| Some(rest.split_once("' (a nil value)")?.0));
        let is_assertion =
            depth > 0 && self.levels[depth - 1].name.as_ref().is_some_and(|it| *it.text == *b"assert");
        for (at, operand) in culprits(code, line, if is_assertion { "bad argument #1 " } else { message }) {
            if name.is_none_or(|name| code.name(at, operand) == Some(name.as_bytes()))
                && let Some(gap) = self.follow(code, at, operand, Some(depth))
            {
                return Some(gap);
            }
        }
        None
    }

    fn code_at(&self, depth: usize) -> Option<(Code<'a>, u32)> {
        Code::of_level(self.levels.get(depth)?)
    }

    /// `depth` is the function's level on the stack, if it is there.
    fn follow(&mut self, code: Code<'a>, at: usize, operand: u32, depth: Option<usize>) -> Option<Gap> {
        self.visits += 1;
        if self.visits > MOST_VISITS {
            return None;
        }
        let sources = code.sources(at, operand);
        self.read_from.extend(sources.iter().filter_map(|source| match *source {
            Source::Global(name) | Source::Upvalue(name) | Source::Field(Some(name), _) => Some(name),
            Source::Field(None, read) => code.name(read, code.instruction(read).b()),
            _ => None,
        }));
        sources.into_iter().find_map(|source| match source {
            Source::Call(call) => {
                let call = behind_select(code, call);
                self.given_by(code, call).or_else(|| self.of_games_frame(code, call, depth))
            }
            Source::Parameter(index) => self.passed(depth? + 1, index),
            Source::Global(name) => self.stored_anywhere(code.chunk, name, None),
            Source::Upvalue(name) => {
                self.stored(code.chunk, name, None).or_else(|| self.declared(code, name))
            }
            Source::Field(key, read) => {
                let owner = code.instruction(read).b();
                (self.follow_owner(code, read, owner, depth))
                    .or_else(|| super::in_ui(self.cx, self.value_in(code, read, owner, depth)?, key))
                    .or_else(|| match key {
                        Some(key) => self.stored_anywhere(code.chunk, key, Some(code.name(read, owner))),
                        None => self.follow(code, read, code.instruction(read).c(), depth),
                    })
            }
        })
    }

    /// A method of one of the game's frames has nothing to give, since the game's Lua has not filled it.
    fn of_games_frame(&self, code: Code<'a>, call: usize, depth: Option<usize>) -> Option<Gap> {
        let [Source::Field(Some(method), read)] = code.sources(call, code.instruction(call).a())[..] else {
            return None;
        };
        let frame = self.value_in(code, read, code.instruction(read).b(), depth)?;
        // An outline has the game's names and parents.
        if matches!(method, b"GetName" | b"GetParent") {
            return None;
        }
        super::from_games_frame(self.cx, frame, &String::from_utf8_lossy(method))
    }

    /// A table that a gap gave has no fields.
    fn follow_owner(&mut self, code: Code<'a>, at: usize, owner: u32, depth: Option<usize>) -> Option<Gap> {
        code.sources(at, owner).into_iter().find_map(|source| match source {
            Source::Call(call) => self.given_by(code, call),
            Source::Parameter(index) => self.passed(depth? + 1, index),
            _ => None,
        })
    }

    /// The value in a register, if it is that of a variable or of its fields, as in `PlayerFrame.name.text`.
    fn value_in(&self, code: Code<'a>, at: usize, register: u32, depth: Option<usize>) -> Option<Value<'gc>> {
        let (cx, thread) = (self.cx, self.cx.thread());
        // The stack is still there, unless the error was caught and is reported later.
        let line = |place: &Place| (Arc::as_ptr(&place.chunk), place.line);
        let place = depth.and_then(|depth| self.levels[depth].place.as_ref().map(line));
        let level = (0..self.levels.len() + LEVELS_OF_HANDLER)
            .find(|&level| place.is_some() && thread.place(cx, level).as_ref().map(line) == place);
        if let Some((name, _)) = code.local(at, register)
            && let Some((live, value)) = level.and_then(|level| thread.local(cx, level, register as usize))
            && live == name
        {
            return Some(value);
        }
        match code.sources(at, register)[..] {
            [Source::Global(name)] => Some(cx.globals().peek(cx, name)),
            [Source::Upvalue(name)] => {
                let function = thread.function(cx, level?)?;
                (0..).map_while(|index| function.upvalue(index)).find(|it| it.0 == name).map(|it| it.1)
            }
            [Source::Field(Some(key), read)] => {
                Some(self.value_in(code, read, code.instruction(read).b(), depth)?.as_table()?.peek(cx, key))
            }
            _ => None,
        }
    }

    fn passed(&mut self, depth: usize, index: u32) -> Option<Gap> {
        let (code, line) = self.code_at(depth)?;
        let callee = self.levels[depth - 1].name.as_ref().map(|name| &name.text[..]);
        code.calls_on_line(line).filter(|&(at, call)| code.name(at, call.a()) == callee).find_map(
            |(at, _)| {
                let arguments = code.arguments(at);
                let is_open = code.instruction(at).b() == 0;
                let register = arguments.start() + index;
                let register = if is_open { register.min(*arguments.end()) } else { register };
                arguments.contains(&register).then(|| self.follow(code, at, register, Some(depth)))?
            },
        )
    }

    /// The gap whose answer this call gave when it last ran.
    fn given_by(&self, code: Code<'a>, call: usize) -> Option<Gap> {
        let line = code.line(call);
        let is_here =
            |place: &Place| place.line == line && std::ptr::eq(Arc::as_ptr(&place.chunk), code.chunk);
        let callee = code.name(call, code.instruction(call).a()).unwrap_or_default();
        let is_only_call = || code.calls_on_line(line).count() == 1;
        let is_behind = |note: &&Note| match note.stack.iter().position(is_here) {
            Some(0) => {
                note.function.rsplit(['.', ':']).next().map(str::as_bytes) == Some(callee) || is_only_call()
            }
            Some(depth) => note.stack[..depth].iter().all(returns_answer),
            None => false,
        };
        self.notes.iter().rfind(is_behind).map(Note::gap)
    }

    /// Follows what is assigned in this file, and in every other that a gap has answered.
    fn stored_anywhere(
        &mut self,
        chunk: &'a Chunk,
        name: &[u8],
        owner: Option<Option<&[u8]>>,
    ) -> Option<Gap> {
        let mut chunks: Vec<&'a Chunk> = vec![chunk];
        for place in self.notes.iter().flat_map(|note| &note.stack) {
            if !chunks.iter().any(|&known| std::ptr::eq(known, &*place.chunk)) {
                chunks.push(&place.chunk);
            }
        }
        // Elsewhere, `self` is another table.
        let count = if owner == Some(Some(b"self")) { 1 } else { chunks.len() };
        chunks.into_iter().take(count).find_map(|chunk| self.stored(chunk, name, owner))
    }

    /// Follows what the file assigns to a variable or, given its table's name, to a field.
    fn stored(&mut self, chunk: &'a Chunk, name: &[u8], owner: Option<Option<&[u8]>>) -> Option<Gap> {
        if self.notes.is_empty() {
            return None;
        }
        Code::all(chunk).find_map(|code| {
            code.instructions().find_map(|(at, store)| {
                let value = match (store.opcode(), owner) {
                    (OpCode::SetGlobal, None) if code.text(store.bx()) == Some(name) => store.a(),
                    (OpCode::SetUpval, None) if code.upvalue(store.b()) == name => store.a(),
                    (OpCode::SetTable, Some(owner)) if code.key(store.b()) == Some(name) => {
                        // A constructor's table has no name yet.
                        code.name(at, store.a())
                            .is_none_or(|table| Some(table) == owner)
                            .then_some(store.c())?
                    }
                    _ => return None,
                };
                self.follow(code, at, value, None)
            })
        })
    }

    /// Follows the local that an upvalue is, from where the function was made.
    fn declared(&mut self, inner: Code<'a>, name: &[u8]) -> Option<Gap> {
        let line = inner.function.line_defined;
        Code::around(inner.chunk, line).find_map(|code| {
            let (at, _) = code
                .instructions()
                .find(|&(at, made)| made.opcode() == OpCode::Closure && code.line(at) >= line)?;
            let locals = (0..).map_while(|register| code.local(at, register));
            let (_, register) = locals.zip(0..).filter(|(local, _)| local.0 == name).last()?;
            self.follow(code, at, register, None)
        })
    }
}

/// For `select(2, f())`, the call of `f`.
fn behind_select(code: Code, call: usize) -> usize {
    let is_select = code.name(call, code.instruction(call).a()) == Some(b"select");
    match code.sources(call, *code.arguments(call).end())[..] {
        [Source::Call(list)] if is_select => list,
        _ => call,
    }
}

/// Whether the function returns what it calls on this line, or a field of that.
fn returns_answer(place: &Place) -> bool {
    Code::around(&place.chunk, place.line).any(|code| {
        let is_call =
            |source: &Source| matches!(source, Source::Call(call) if code.line(*call) == place.line);
        let is_answer = |source: &Source| match *source {
            Source::Field(_, read) => code.sources(read, code.instruction(read).b()).iter().any(is_call),
            _ => is_call(source),
        };
        code.calls_on_line(place.line).next().is_some()
            && code.instructions().any(|(at, end)| match end.opcode() {
                OpCode::TailCall => code.line(at) == place.line,
                OpCode::Return => {
                    let count = if end.b() == 0 { 1 } else { end.b() - 1 };
                    (end.a()..end.a() + count)
                        .any(|register| code.sources(at, register).iter().any(is_answer))
                }
                _ => false,
            })
    })
}

/// The operands on a line that the message may be about, each with its instruction.
fn culprits(code: Code, line: u32, message: &str) -> Vec<(usize, u32)> {
    use OpCode::*;
    let says = |words: &str| message.contains(words);
    let is_of_vm = says(": attempt to ") || says("table index is nil") || says("'for' ");
    if is_of_vm && !says("nil") && !says("'for' ") {
        return Vec::new();
    }
    let number =
        message.split_once("bad argument #").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    let operands = |(at, it): (usize, wowlua_compiler::bytecode::Instruction)| {
        let registers: Vec<u32> = match it.opcode() {
            GetTable | Method if says("attempt to index") => vec![it.b()],
            SetTable if says("attempt to index") => vec![it.a()],
            SetTable if says("table index is nil") => vec![it.b()],
            Add | Sub | Mul | Div | Mod | Pow if says("arithmetic") => vec![it.b(), it.c()],
            Unm if says("arithmetic") => vec![it.b()],
            Len if says("get length") => vec![it.b()],
            Concat if says("concatenate") => (it.b()..=it.c()).collect(),
            Lt | Le if says("compare") => vec![it.b(), it.c()],
            ForPrep if says("'for' ") => (it.a()..it.a() + 3).collect(),
            TForLoop if says("(for generator)") => vec![it.a() + 1],
            Call | TailCall | TForLoop if says("attempt to call") => vec![it.a()],
            // The function that was called has refused an argument. A method does not count `self`.
            Call | TailCall if !is_of_vm && (number.is_some() || says("Usage") || says("nil")) => {
                let is_method = code
                    .instructions()
                    .take_while(|&(earlier, _)| earlier < at)
                    .filter(|(_, made)| made.a() == it.a())
                    .last()
                    .is_some_and(|(_, made)| made.opcode() == Method);
                let (arguments, is_open) = (code.arguments(at), it.b() == 0);
                let wanted = number.map(|number: u32| it.a() + number + u32::from(is_method));
                let wanted = wanted.map(|wanted| if is_open { wanted.min(*arguments.end()) } else { wanted });
                arguments.filter(|&register| wanted.is_none_or(|wanted| wanted == register)).collect()
            }
            _ => Vec::new(),
        };
        registers.into_iter().map(move |register| (at, register))
    };
    code.on_line(line).flat_map(operands).collect()
}
