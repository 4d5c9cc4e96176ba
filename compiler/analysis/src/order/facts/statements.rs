//! The writes of statements and declarations, and the tests that guard code.

use wowlua_syntax::ast::*;

use super::{MAX_GUARDS, Step, Walker};
use crate::constant::Constant;
use crate::order::places::{Place, Root, Value};
use crate::resolve::decorators::{self, Builtin};
use crate::resolve::{VariableId, VariableKind, tested};

impl Walker<'_> {
    pub(super) fn block(&mut self, block: Block) {
        let guards = self.guards.len();
        self.ast[block.statements].iter().for_each(|statement| self.statement(statement));
        self.guards.truncate(guards);
    }

    fn statement(&mut self, statement: &Statement) {
        let ast = self.ast;
        match statement.kind {
            StatementKind::Call(call) => _ = self.value(call),
            StatementKind::Assign { targets, values } => {
                let assigned: smallvec::SmallVec<_, 2> =
                    ast[targets].iter().map(|&it| self.target(it)).collect();
                for index in 0..assigned.len().max(values.len()) {
                    self.assign(
                        assigned.get(index).copied().flatten(),
                        ast[values].get(index).copied(),
                        statement.span,
                    );
                }
            }
            StatementKind::Compound { op, target, value } => {
                let keeps = op == BinaryOp::Coalesce;
                let place = self.target(target);
                if let Some(place) = place.filter(|_| !keeps) {
                    self.step(Step::Read(place), ast[target].span);
                }
                let value = self.value_for(value, place);
                self.write(place, value, keeps, statement.span);
            }
            StatementKind::Local { names, values } => self.local(names, &ast[values]),
            StatementKind::Const { binding, value } => self.bind(self.found.bound(binding), value),
            StatementKind::Destructure { fields, value, .. } => {
                let source = self.value(value);
                for field in fields.ids() {
                    if let (Some(Value::Alias(source)), Some(variable)) = (source, self.found.bound(field)) {
                        let place = self.facts.places.field(source, ast[field].name.symbol);
                        let read = place.filter(|_| ast[field].value.is_none());
                        read.into_iter().for_each(|place| self.step(Step::Read(place), statement.span));
                        self.variables[variable.0 as usize] = read;
                    }
                    ast[field].value.into_iter().for_each(|default| _ = self.value(default));
                }
            }
            StatementKind::LocalFunction { name, function } => {
                let place = self.found.declared(name).map(|variable| self.own_place(variable));
                let value = self.function(function);
                self.write(place, Some(value), false, statement.span);
            }
            StatementKind::Function { target, function } => {
                let place = self.target(target);
                if let ExprKind::Method { name, .. } = ast[target].kind
                    && let Some(receiver) = self.found.declared(name)
                {
                    let owner = place.and_then(|place| self.facts.places.parent(place));
                    self.variables[receiver.0 as usize] = owner.map(|owner| self.like(owner));
                }
                let value = self.function(function);
                self.write(place, Some(value), false, ast[target].span);
            }
            StatementKind::Do(block) => self.block(block),
            StatementKind::If(clauses) => self.conditional(&ast[clauses]),
            StatementKind::While { condition, body } => {
                self.conditional(&[Clause { condition: Some(condition), body }])
            }
            StatementKind::Repeat { body, condition } => {
                self.block(body);
                self.value(condition);
            }
            StatementKind::NumericFor { range: values, body, .. }
            | StatementKind::GenericFor { values, body, .. } => {
                ast[values].iter().for_each(|&value| _ = self.value(value));
                self.block(body);
            }
            StatementKind::Return(values) => ast[values].iter().for_each(|&value| _ = self.value(value)),
            StatementKind::Marked { decorators, declaration, .. }
                if !self.found.is_dropped(statement.span) =>
            {
                self.decorators(decorators);
                self.statement(&ast[declaration]);
                self.publish(decorators, &ast[declaration]);
            }
            StatementKind::Class(class) => self.class(class),
            _ => {}
        }
    }

    /// A place that has another's functions, but where reads and writes are not the other's: `self` may
    /// be any table that was given the methods.
    pub(super) fn like(&mut self, other: Place) -> Place {
        let place = self.facts.places.new_root(Root::Local);
        self.facts.places.store(place, Value::Alias(other));
        place
    }

    fn decorators(&mut self, list: List<Decorator>) {
        for decorator in &self.ast[list] {
            let parts = decorators::parts(self.ast, &self.program.strings, decorator);
            if parts.builtin.is_none() {
                parts.arguments.iter().for_each(|&argument| _ = self.value(argument));
                if let Some(Value::Alias(place)) = self.value(parts.path) {
                    self.step(Step::Call(place), decorator.span);
                }
            }
        }
    }

    /// The write of `@global`.
    fn publish(&mut self, list: List<Decorator>, declaration: &Statement) {
        let ast = self.ast;
        let Some(arguments) = decorators::find(ast, &self.program.strings, list, Builtin::Global) else {
            return;
        };
        for variable in self.found.declared_by(ast, declaration) {
            let name = match arguments.first().and_then(|&name| self.found.constant(name)) {
                Some(Constant::String(name)) => name,
                _ => self.found[variable].name.symbol,
            };
            let place = self.facts.places.field(self.shared.globals, name);
            self.write(place, self.place(variable).map(Value::Alias), false, declaration.span);
        }
    }

    fn conditional(&mut self, clauses: &[Clause]) {
        let (outer, mut leaves) = (self.guards.len(), false);
        for clause in clauses {
            let decided = clause.condition.and_then(|condition| self.found.constant(condition));
            if decided.is_some_and(|value| !value.is_true()) {
                continue;
            }
            clause.condition.into_iter().for_each(|condition| _ = self.test(condition));
            self.block(clause.body);
            let last = self.ast[clause.body.statements].last();
            leaves |= last.is_some_and(|last| matches!(last.kind, StatementKind::Return(_)));
            if decided.is_some() {
                break;
            }
        }
        // `if not X then return end` guards the rest of the block.
        if !leaves {
            self.guards.truncate(outer);
        }
    }

    /// Walks a condition, and leaves what it tests among the guards.
    fn test(&mut self, condition: ExprId) -> Option<Value> {
        self.guard(condition);
        self.evaluate(condition, true)
    }

    pub(super) fn guard(&mut self, condition: ExprId) {
        let place = self.path(tested(self.ast, &self.program.strings, condition));
        self.guards.extend(place);
    }

    fn local(&mut self, names: List<Binding>, values: &[ExprId]) {
        let is_top = self.body == self.unit.index;
        let mut variables = names.ids().map(|name| self.found.bound(name));
        for &value in values {
            let variable = variables.next().flatten();
            let namespace = match self.ast[value].kind {
                ExprKind::Dots if is_top => variables.next().flatten(),
                _ if is_top && self.selects_namespace(value) => variable,
                _ => {
                    self.bind(variable, value);
                    continue;
                }
            };
            namespace.into_iter().for_each(|it| self.variables[it.0 as usize] = Some(self.shared.namespace));
        }
        // Declared ahead of its function.
        variables
            .flatten()
            .filter(|_| is_top)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|it| _ = self.own_place(it));
    }

    /// Whether it is `select(2, ...)`.
    fn selects_namespace(&self, expr: ExprId) -> bool {
        let ExprKind::Call { callee, arguments, .. } = self.ast[expr].kind else { return false };
        matches!(self.ast[callee].kind, ExprKind::Name(name) if self.program.strings.get(name) == b"select")
            && matches!(self.ast[arguments], [first, second] if matches!(self.ast[second].kind, ExprKind::Dots)
                && self.found.constant(first) == Some(Constant::Number(2.0)))
    }

    fn bind(&mut self, variable: Option<VariableId>, expr: ExprId) {
        let Some(variable) = variable else {
            self.value(expr);
            return;
        };
        if let Some(text) = self.text(expr).filter(|_| !self.found[variable].is_assigned) {
            self.texts.insert(variable, text);
        }
        let is_table = matches!(self.ast[expr].kind, ExprKind::Table(_));
        let own = (is_table && self.body == self.unit.index).then(|| self.own_place(variable));
        match self.value_for(expr, own) {
            Some(Value::Alias(place)) if !self.found[variable].is_assigned => {
                self.variables[variable.0 as usize] = Some(place)
            }
            Some(value) => {
                let place = self.own_place(variable);
                self.facts.places.store(place, value);
            }
            None if self.body == self.unit.index => _ = self.own_place(variable),
            None => {}
        }
    }

    fn assign(&mut self, place: Option<Place>, value: Option<ExprId>, span: Span) {
        let keeps = value.is_some_and(|value| match self.ast[value].kind {
            ExprKind::Binary { op: BinaryOp::Or | BinaryOp::Coalesce, left, .. } => self.path(left) == place,
            _ => false,
        });
        let value = value.and_then(|value| self.value_for(value, place));
        self.write(place, value, keeps, span);
    }

    pub(super) fn write(&mut self, place: Option<Place>, value: Option<Value>, keeps: bool, span: Span) {
        let Some(place) = place else { return };
        value.into_iter().for_each(|value| self.facts.places.store(place, value));
        if self.facts.places.is_shared(place) {
            let keeps = keeps || self.guards.iter().rev().take(MAX_GUARDS).any(|&guard| guard == place);
            self.step(Step::Write { place, keeps }, span);
        }
    }

    fn class(&mut self, id: Id<Class>) {
        let (ast, class) = (self.ast, &self.ast[id]);
        let Some(variable) = self.found.declared(class.name) else { return };
        let (VariableKind::Class(index), Some(place)) = (self.found[variable].kind, self.place(variable))
        else {
            return;
        };
        let construction = self.new_body();
        self.facts.bodies[construction].constructs = true;
        for key in [self.words.new, self.words.adopt] {
            let constructor = self.facts.places.field(place, key);
            self.write(constructor, Some(Value::Function(construction)), false, Span::default());
        }
        self.facts.places.store(place, Value::Function(construction));
        if let Some(&Type { kind: TypeKind::Named { path, .. }, span }) =
            ast[class.extends].first().map(|&ty| &ast[ty])
        {
            let first = match self.found.classes[index].parent {
                Some(variable) => self.place(variable),
                None => self.facts.places.field(self.shared.globals, ast[path][0].symbol),
            };
            if let Some(parent) =
                ast[path][1..].iter().fold(first, |of, name| self.facts.places.field(of?, name.symbol))
            {
                self.step(Step::Read(parent), span);
                self.facts.places.store(place, Value::Alias(parent));
            }
        }
        let members = ast[class.members].iter().filter(|member| !self.found.is_dropped(member.span));
        for member in
            members.filter(|member| !member.modifiers.has(Modifiers::ABSTRACT.and(Modifiers::OVERLOAD)))
        {
            self.decorators(member.decorators);
            if let Some(receiver) = self.found.declared(member.name) {
                self.variables[receiver.0 as usize] = Some(self.like(place));
            }
            let slot = self.facts.places.field(place, member.name.symbol);
            match member.kind {
                MemberKind::Field { value: Some(value), .. } if member.modifiers.has(Modifiers::STATIC) => {
                    let value = self.value_for(value, slot);
                    self.write(slot, value, false, member.span);
                }
                MemberKind::Field { value: Some(value), .. } => {
                    self.in_body(construction, |this| _ = this.value(value))
                }
                MemberKind::Constructor(function) => {
                    self.in_body(construction, |this| this.function_code(function))
                }
                kind => {
                    let value = kind.function().map(|function| self.function(function));
                    self.write(slot, value, false, member.span);
                }
            }
        }
    }
}
