//! Blocks and control flow.

use wowlua_analysis::typing::{VariableId, unmarked};
use wowlua_syntax::ast::*;

use super::flow::{Flow, Reach, Step};
use crate::checker::Checker;
use crate::types::{Pack, Ty};

impl Checker<'_> {
    pub(super) fn block(&mut self, block: Block) {
        self.block_then(block, |_| ());
    }

    /// `last` runs in the block's scope.
    fn block_then<T>(&mut self, block: Block, last: impl FnOnce(&mut Self) -> T) -> T {
        let (statements, outer) = (&self.frame.ast[block.statements], self.frame.scope);
        if !self.units[self.frame.unit].is_plain {
            self.frame.scope = self.declare_block(outer, statements);
        }
        let was_walked = self.nested(false, |this| {
            this.statements(statements);
            true
        });
        if !was_walked {
            // It may have returned anything.
            self.add_returned(Pack::any());
            self.frame.flow.reach = self.frame.flow.reach.max(Reach::Doubtful);
        }
        let result = last(self);
        self.frame.scope = outer;
        let resolution = self.frame.resolution;
        let is_inner = |variable: VariableId| resolution[variable].name.end > block.start;
        let is_stale = |step: &Step| matches!(*step, Step::Local(variable) if is_inner(variable) && resolution[variable].scope_depth > 1);
        self.frame.flow.facts.retain(|(place, _)| !place.iter().any(is_stale));
        result
    }

    pub(super) fn statements(&mut self, statements: &[Statement]) {
        for statement in statements {
            match statement.kind {
                StatementKind::Marked { .. } if self.frame.resolution.is_dropped(statement.span) => {}
                StatementKind::Marked { decorators, .. } => {
                    self.statement(unmarked(self.frame.ast, statement), decorators)
                }
                _ => self.statement(statement, List::default()),
            }
        }
    }

    fn statement(&mut self, statement: &Statement, decorators: List<Decorator>) {
        let (ast, span) = (self.frame.ast, statement.span);
        match statement.kind {
            StatementKind::Call(call) => {
                let results = self.values(call, None);
                if results.types.first() == Some(&Ty::NEVER) {
                    self.frame.flow.reach = Reach::Dead;
                }
            }
            StatementKind::Assign { targets, values } => self.assign(&ast[targets], &ast[values]),
            StatementKind::Compound { op, target, value } => self.compound(op, target, value),
            StatementKind::Local { names, values } => self.local(names.ids().collect(), &ast[values]),
            StatementKind::Const { binding, value } => {
                self.local(smallvec::SmallVec::inline([binding]), &[value])
            }
            StatementKind::Destructure { fields, ty, value } => self.destructure(fields, ty, value),
            StatementKind::LocalFunction { name, function } => {
                self.local_function(name, function, decorators)
            }
            StatementKind::Function { target, function } => {
                self.function_statement(target, function, decorators)
            }
            StatementKind::Class(class) => self.class(&ast[class], decorators),
            StatementKind::Do(block) => self.block(block),
            StatementKind::If(clauses) => self.conditional(&ast[clauses]),
            StatementKind::While { condition, body } => self.in_loop(span, |this| {
                let outcome = this.condition(condition);
                this.frame.flow = outcome.yes;
                this.block(body);
                outcome.no
            }),
            StatementKind::Repeat { body, condition } => self.in_loop(span, |this| {
                this.block_then(body, |this| {
                    this.leave(|frame| &mut frame.continues);
                    this.frame.flow = std::mem::take(&mut this.frame.continues);
                    this.condition(condition).yes
                })
            }),
            StatementKind::NumericFor { variable, range, body } => {
                for &bound in &ast[range] {
                    let ty = self.value(bound, None);
                    let ty = self.usable(bound, ty, "count with");
                    self.require(ty, Ty::NUMBER, ast[bound].span, |_| " in a `for`".into());
                }
                self.for_loop(span, [variable], &Pack::one(Ty::NUMBER), body);
            }
            StatementKind::GenericFor { variables, values, body } => {
                let given = self.iteration(&ast[values]);
                self.for_loop(span, variables.ids(), &given, body);
            }
            StatementKind::Return(values) => self.return_statement(span, &ast[values]),
            StatementKind::Break => self.leave(|frame| &mut frame.breaks),
            StatementKind::Continue => self.leave(|frame| &mut frame.continues),
            _ => {}
        }
        if !decorators.is_empty() {
            self.publish(statement, decorators);
        }
    }

    fn conditional(&mut self, clauses: &[Clause]) {
        let mut after = Flow::dead();
        for clause in clauses {
            let decided =
                clause.condition.map_or(Some(true), |it| Some(self.frame.resolution.constant(it)?.is_true()));
            let otherwise = match clause.condition.filter(|_| decided.is_none()) {
                _ if decided == Some(false) => continue,
                None => Flow::dead(),
                Some(condition) => {
                    let outcome = self.condition(condition);
                    self.frame.flow = outcome.yes;
                    outcome.no
                }
            };
            self.block(clause.body);
            let end = std::mem::replace(&mut self.frame.flow, otherwise);
            after = self.join(after, end);
            if decided.is_some() {
                break;
            }
        }
        let rest = std::mem::take(&mut self.frame.flow);
        self.frame.flow = self.join(rest, after);
    }

    /// `rounds` gives the flow on which the loop ends by itself.
    fn in_loop(&mut self, span: Span, rounds: impl FnOnce(&mut Self) -> Flow) {
        let breaks = std::mem::replace(&mut self.frame.breaks, Flow::dead());
        let continues = std::mem::replace(&mut self.frame.continues, Flow::dead());
        self.enter_loop(span);
        let ended = rounds(self);
        let broken = std::mem::replace(&mut self.frame.breaks, breaks);
        (self.frame.flow, self.frame.continues) = (self.join(broken, ended), continues);
    }

    fn for_loop(
        &mut self,
        span: Span,
        variables: impl IntoIterator<Item = Id<Binding>>,
        given: &Pack,
        body: Block,
    ) {
        self.in_loop(span, |this| {
            let before = this.frame.flow.clone();
            for (index, variable) in variables.into_iter().enumerate() {
                let (ty, written) = (given.get(index).unwrap_or(Ty::ANY), this.frame.ast[variable].ty);
                let declared = written.map(|written| this.annotation(this.frame.scope, written));
                this.declare(variable, declared, Some(ty), false);
            }
            this.block(body);
            before
        });
    }

    /// What the variables of a generic `for` get.
    fn iteration(&mut self, values: &[ExprId]) -> Pack {
        let (given, Some(&first)) = (self.list(values, |_| Some(Ty::ANY)), values.first()) else {
            return Pack::any();
        };
        let iterator = self.usable(first, given.at(0), "loop with");
        match self.signatures(iterator).as_deref() {
            Some([only]) => {
                let (bound, _) = self.instantiate(only, &given.after(1), 0);
                let mut results = self.results(bound.results);
                // The loop ends at a nil first value, which is when an inferred iterator's others are nil.
                let count = if matches!(self.types[only.results], crate::types::Kind::Returned(_)) {
                    usize::MAX
                } else {
                    1
                };
                results.types.iter_mut().take(count).for_each(|ty| *ty = self.without_nil(*ty));
                results
            }
            Some(_) => Pack::any(),
            None => {
                let (span, shown) = (self.frame.ast[first].span, self.widen(iterator));
                let message =
                    format!("cannot loop with {}, whose type is {}", self.quote(span), self.show(shown));
                self.problem("E2004", span, message).advise("go through a table with `pairs` or `ipairs`");
                Pack::any()
            }
        }
    }
}
