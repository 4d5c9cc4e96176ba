//! Blocks, and all statements but loops.

use smallvec::SmallVec;
use wowlua_syntax::MAX_DEPTH;
use wowlua_syntax::ast::{
    Binding, Block, Clause, ExprId, ExprKind, Function, Name, Statement, StatementKind,
};

use super::jumps::Jumps;
use super::operand::{Operand, Place};
use super::{Generator, Register, Result};
use crate::bytecode::OpCode;

impl Generator<'_> {
    /// Compiles a block in a scope of its own.
    pub(super) fn block(&mut self, block: Block) -> Result {
        self.open_scope();
        self.statements(block)?;
        self.close_scope()
    }

    pub(super) fn statements(&mut self, block: Block) -> Result {
        self.used = block.start;
        self.check_depth(block.start)?;
        self.depth += 1;
        for statement in &self.ast[block.statements] {
            self.used = statement.span.start;
            self.statement(statement)?;
            self.used = statement.span.end;
            self.function.next_register = self.function.variable_count;
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn statement(&mut self, statement: &Statement) -> Result {
        let ast = self.ast;
        match statement.kind {
            StatementKind::Call(call) => {
                let results = &mut Operand::default();
                self.chain(call, results)?;
                self.want_values(results, Some(0))
            }
            StatementKind::Assign { targets, values } => self.assignment(&ast[targets], &ast[values]),
            StatementKind::Local { names, values } => {
                let names = &ast[names];
                self.declare_all(names)?;
                self.push_exactly(names.len() as u32, &ast[values])?;
                self.activate(names.len() as u32);
                Ok(())
            }
            StatementKind::LocalFunction { name, function } => self.local_function(name, &ast[function]),
            StatementKind::Function { target, function } => self.function_statement(target, &ast[function]),
            StatementKind::Do(block) => self.block(block),
            StatementKind::If(clauses) => self.conditional(&ast[clauses]),
            StatementKind::While { condition, body } => self.while_loop(condition, body),
            StatementKind::Repeat { body, condition } => self.repeat_loop(body, condition),
            StatementKind::NumericFor { variable, range, body } => {
                self.numeric_for(ast[variable], &ast[range], body)
            }
            StatementKind::GenericFor { variables, values, body } => {
                self.generic_for(&ast[variables], &ast[values], body)
            }
            StatementKind::Return(values) => self.return_values(&ast[values]),
            StatementKind::Break => {
                self.used += "break".len() as u32;
                self.break_loop()
            }
            _ => unreachable!("plain Lua has no other statement"),
        }
    }

    pub(super) fn declare_all(&mut self, names: &[Binding]) -> Result {
        for Binding { name, .. } in names {
            self.used = name.end;
            self.declare(name.symbol)?;
        }
        Ok(())
    }

    /// Pushes values until there are at least `wanted`, from a final call or as nils.
    pub(super) fn push_exactly(&mut self, wanted: u32, values: &[ExprId]) -> Result {
        let missing = wanted.saturating_sub(values.len() as u32);
        let last = &mut Operand::default();
        self.push_all_but_last(values, last)?;
        if last.is_multiple() {
            self.want_values(last, Some((wanted + 1).saturating_sub(values.len() as u32)))?;
            return self.reserve(missing).map(drop);
        }
        if !values.is_empty() {
            self.push(last)?;
        }
        if missing > 0 {
            let first = self.reserve(missing)?;
            self.emit_nil(first, missing)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn assignment(&mut self, targets: &[ExprId], values: &[ExprId]) -> Result {
        let mut places = SmallVec::<Place, 4>::new();
        let operand = &mut Operand::default();
        for &target in targets {
            self.chain(target, operand)?;
            let place = operand.place;
            if let Place::Local(register) = place {
                self.preserve(register, &mut places)?;
            }
            // luac recurses for each target, out of the same allowance as nesting.
            let limit = (MAX_DEPTH - self.depth) as usize;
            if places.len() > limit {
                return Err(self.past_limit(&self.function, limit, "variables in assignment"));
            }
            places.push(place);
        }
        let first = self.function.next_register;
        if targets.len() != values.len() {
            self.push_exactly(targets.len() as u32, values)?;
            self.function.next_register = first + targets.len() as u32;
        } else if let Some(place) = places.pop() {
            self.push_all_but_last(values, operand)?;
            self.want_one(operand);
            self.store(place, operand)?;
        }
        for &place in places.iter().rev() {
            let top = Place::Register(self.function.next_register - 1);
            self.store(place, &mut top.into())?;
        }
        Ok(())
    }

    /// Targets are assigned last to first, so earlier ones that index with a local get a copy of it.
    fn preserve(&mut self, local: Register, earlier: &mut [Place]) -> Result {
        let copy = self.function.next_register;
        let mut needed = false;
        for place in earlier {
            if let Place::Indexed { table, key } = place {
                for register in [table, key].into_iter().filter(|register| **register == local) {
                    *register = copy;
                    needed = true;
                }
            }
        }
        if needed {
            self.push(&mut Place::Local(local).into())?;
        }
        Ok(())
    }

    fn local_function(&mut self, name: Name, function: &Function) -> Result {
        self.declare_all(&[Binding::plain(name)])?;
        let register = self.reserve(1)?;
        self.activate(1);
        let line = self.line_ahead(function.span.start);
        let closure = self.closure(function, false, line)?;
        self.at(closure).set_a(register);
        // A debugger should not see the variable before it has its value.
        let start_pc = self.own_pc();
        if let Some(local) = self.stacks.locals.last_mut() {
            local.start_pc = start_pc;
        }
        Ok(())
    }

    fn function_statement(&mut self, target: ExprId, function: &Function) -> Result {
        let line = self.line();
        let operand = &mut Operand::default();
        let (place, is_method) = match self.ast[target].kind {
            ExprKind::Method { object, name } => {
                self.chain(object, operand)?;
                (self.member(operand, name)?, true)
            }
            _ => {
                self.chain(target, operand)?;
                (operand.place, false)
            }
        };
        operand.place = Place::Unplaced(self.closure(function, is_method, line)?);
        self.store(place, operand)?;
        self.set_last_line(line);
        Ok(())
    }

    fn conditional(&mut self, clauses: &[Clause]) -> Result {
        let (mut to_end, mut to_next) = (Jumps::NONE, Jumps::NONE);
        for (index, clause) in clauses.iter().enumerate() {
            if index > 0 {
                let jump = self.emit_jump()?;
                to_end = self.join(to_end, jump)?;
                self.land_here(to_next.take())?;
            }
            if let Some(condition) = clause.condition {
                to_next = self.condition(condition)?;
            }
            self.block(clause.body)?;
        }
        to_end = self.join(to_end, to_next)?;
        self.land_here(to_end)
    }

    fn return_values(&mut self, values: &[ExprId]) -> Result {
        self.used += "return".len() as u32;
        let first = self.function.variable_count;
        let last = &mut Operand::default();
        self.push_all_but_last(values, last)?;
        if let (Place::Call(pc), 1) = (last.place, values.len()) {
            self.at(pc).set_opcode(OpCode::TailCall);
        }
        let (first, encoded_count) = match values.len() as u32 {
            0 => (0, 1),
            1 if !last.is_multiple() => (self.in_register(last)?, 2),
            count => (first, if self.push_last(last)? { 0 } else { count + 1 }),
        };
        self.emit_abc(OpCode::Return, first, encoded_count, 0).map(drop)
    }
}
