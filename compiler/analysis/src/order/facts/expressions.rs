//! The reads and calls of expressions, and the places that they name.

use wowlua_syntax::Symbol;
use wowlua_syntax::ast::*;

use super::{Step, Walker};
use crate::order::places::{Place, Value};
use crate::resolve::VariableKind;

impl Walker<'_> {
    /// Walks what leads to an assigned place.
    pub(super) fn target(&mut self, target: ExprId) -> Option<Place> {
        let Some(object) = self.ast[target].kind.leading_operand() else { return self.name(target) };
        let object = self.value(object);
        if let ExprKind::Index { key, .. } = self.ast[target].kind {
            self.value(key);
        }
        let Some(Value::Alias(object)) = object else { return None };
        let Some(key) = self.key(target) else {
            self.step(Step::WriteAny(object), self.ast[target].span);
            return None;
        };
        self.facts.places.field(object, key)
    }

    fn name(&mut self, expr: ExprId) -> Option<Place> {
        match (self.ast[expr].kind, self.found.variable_of(expr)) {
            (_, Some(variable)) => self.place(variable),
            (ExprKind::Name(name), None) if self.program.strings.get(name) == b"_G" => {
                Some(self.shared.globals)
            }
            (ExprKind::Name(name), None) => self.facts.places.field(self.shared.globals, name),
            _ => None,
        }
    }

    fn key(&self, link: ExprId) -> Option<Symbol> {
        match self.ast[link].kind {
            ExprKind::Member { name, .. } | ExprKind::Method { name, .. } => Some(name.symbol),
            ExprKind::Index { key, .. } => self.text(key),
            _ => None,
        }
    }

    pub(super) fn text(&self, expr: ExprId) -> Option<Symbol> {
        self.found.text(expr).or_else(|| self.texts.get(&self.found.variable_of(expr)?).copied())
    }

    /// The place that a name with constant keys is, without reading it.
    pub(super) fn path(&mut self, mut expr: ExprId) -> Option<Place> {
        const MOST_KEYS: usize = 8;
        let mut keys = smallvec::SmallVec::<Symbol, MOST_KEYS>::new();
        while let Some(object) = self.ast[expr].kind.leading_operand() {
            if !matches!(self.ast[expr].kind, ExprKind::Optional(_)) {
                keys.push(self.key(expr).filter(|_| keys.len() < MOST_KEYS)?);
            }
            expr = object;
        }
        let root = self.name(expr)?;
        keys.iter().rev().try_fold(root, |place, &key| self.facts.places.field(place, key))
    }

    /// Walks an expression whose value goes to a place, where the fields of a table then are.
    pub(super) fn value_for(&mut self, expr: ExprId, place: Option<Place>) -> Option<Value> {
        let ExprKind::Table(fields) = self.ast[expr].kind else { return self.value(expr) };
        for field in &self.ast[fields] {
            let (key, value) = match *field {
                Field::Positional(value) => (None, value),
                Field::Named { name, value } => (Some(name.symbol), value),
                Field::Keyed { key, value } => {
                    self.value(key);
                    (self.found.text(key), value)
                }
            };
            if self.found.folded(value).is_none() {
                let field = place.zip(key).and_then(|(place, key)| self.facts.places.field(place, key));
                let value = self.value_for(value, field);
                field.zip(value).into_iter().for_each(|(field, value)| self.facts.places.store(field, value));
            }
        }
        None
    }

    #[inline]
    pub(super) fn value(&mut self, expr: ExprId) -> Option<Value> {
        self.evaluate(expr, false)
    }

    pub(super) fn evaluate(&mut self, whole: ExprId, keeps_guards: bool) -> Option<Value> {
        if self.found.folded(whole).is_some() {
            return None;
        }
        let (outer, guards, mut expr) = (self.chain.len(), self.guards.len(), whole);
        while let Some(operand) =
            self.ast[expr].kind.leading_operand().filter(|_| self.found.folded(expr).is_none())
        {
            if let ExprKind::Optional(_)
            | ExprKind::Binary { op: BinaryOp::And | BinaryOp::Or | BinaryOp::Coalesce, .. } =
                self.ast[expr].kind
            {
                self.guard(operand);
            }
            self.chain.push(expr);
            expr = operand;
        }
        let mut value = self.term(expr, keeps_guards);
        while self.chain.len() > outer
            && let Some(link) = self.chain.pop()
        {
            let place = if let Some(Value::Alias(place)) = value { Some(place) } else { None };
            let key = self.key(link);
            if let Some(place) = place.filter(|_| key.is_none()) {
                self.step(Step::Read(place), self.ast[expr].span);
            }
            value = match self.ast[link].kind {
                _ if key.is_some() => {
                    place.zip(key).and_then(|(of, key)| self.facts.places.field(of, key)).map(Value::Alias)
                }
                ExprKind::Index { key, .. } => self.value(key).and(None),
                ExprKind::Call { callee, arguments, .. } => {
                    self.call(value, callee, &self.ast[arguments], self.ast[link].span)
                }
                ExprKind::Binary { op: BinaryOp::Or | BinaryOp::Coalesce, right, .. } => {
                    let right = self.evaluate(right, keeps_guards);
                    place.map(|place| Value::Alias(self.like(place))).or(right)
                }
                ExprKind::Binary { right, .. } => self.evaluate(right, keeps_guards).and(None),
                _ => value,
            };
            expr = link;
        }
        if let Some(Value::Alias(place)) = value {
            self.step(Step::Read(place), self.ast[whole].span);
        }
        if !keeps_guards {
            self.guards.truncate(guards);
        }
        value
    }

    fn term(&mut self, expr: ExprId, keeps_guards: bool) -> Option<Value> {
        match self.ast[expr].kind {
            _ if self.found.folded(expr).is_some() => None,
            ExprKind::Name(_) => self.name(expr).map(Value::Alias),
            ExprKind::Function(function) => Some(self.function(function)),
            ExprKind::Table(_) => self.value_for(expr, None),
            ExprKind::Parenthesised(inner) => self.evaluate(inner, keeps_guards),
            ExprKind::Unary { operand, .. } => self.evaluate(operand, keeps_guards).and(None),
            ExprKind::Interpolation(parts) => {
                self.ast[parts].iter().fold(None, |_, &part| self.value(part).and(None))
            }
            _ => None,
        }
    }

    /// Notes that the current function runs what it was given, if the expression is that.
    fn note_parameter(&mut self, expr: ExprId) {
        if self.found.variable_of(expr).is_some_and(|it| self.found[it].kind == VariableKind::Parameter) {
            self.facts.bodies[self.body].runs_parameter = true;
        }
    }

    fn call(
        &mut self,
        function: Option<Value>,
        callee: ExprId,
        arguments: &[ExprId],
        span: Span,
    ) -> Option<Value> {
        let name =
            if let ExprKind::Name(name) = self.ast[callee].kind { Some(name) } else { self.key(callee) };
        let place = if let Some(Value::Alias(place)) = function { Some(place) } else { None };
        let word = name.map_or(&b""[..], |name| self.program.strings.get(name));
        let module = self.module_named(word, place, arguments);
        let defers = name.is_some_and(|name| self.words.deferring.contains(&name))
            || self.program.standard_export(self.unit, callee).is_some();
        self.note_parameter(callee);
        let mut values = smallvec::SmallVec::<_, 4>::new();
        for &argument in arguments {
            let value = self.value_for(argument, module.filter(|_| word == b"define"));
            values.push(value);
            if !defers {
                self.note_parameter(argument);
                value.into_iter().for_each(|value| self.step(Step::Hand { callee: place, value }, span));
            }
        }
        match function {
            Some(Value::Function(body)) => self.step(Step::Run(body), span),
            Some(Value::Alias(place)) => self.step(Step::Call(place), span),
            None => {}
        }
        match (word, &values[..], arguments) {
            (b"require", ..) => module.map(Value::Alias),
            (b"define", &[_, Some(value)], _) => {
                self.facts.places.store(module?, value);
                None
            }
            (b"CreateFrame", _, &[_, name, ..]) => {
                self.create_frame(name, arguments.get(3).copied(), span);
                None
            }
            (b"setmetatable" | b"CreateFromMixins" | b"Mixin", &[.., Some(Value::Alias(mixin))], _) => {
                Some(Value::Alias(self.like(mixin)))
            }
            (b"new" | b"adopt", ..) => {
                let class = self.facts.places.parent(place?)?;
                Some(Value::Alias(self.like(class)))
            }
            _ => None,
        }
    }

    /// The module of `ns.__wowlua.require("id")` or `.define("id", exports)`.
    fn module_named(&self, word: &[u8], callee: Option<Place>, arguments: &[ExprId]) -> Option<Place> {
        let places = &self.facts.places;
        let runtime =
            places.key(places.parent(callee.filter(|_| matches!(word, b"require" | b"define"))?)?)?;
        let id = self.program.name(self.found.text(*arguments.first()?)?);
        self.shared
            .ids
            .get(id.trim_start_matches('/'))
            .copied()
            .filter(|_| self.program.name(runtime) == "__wowlua")
    }

    /// A named frame is a global, and its templates must have been loaded.
    fn create_frame(&mut self, name: ExprId, templates: Option<ExprId>, span: Span) {
        let template = templates.and_then(|templates| self.found.text(templates));
        if let Some(place) =
            template.and_then(|template| self.facts.places.field(self.shared.globals, template))
        {
            self.step(Step::Read(place), span);
        }
        let place = self.text(name).and_then(|name| self.facts.places.field(self.shared.globals, name));
        self.write(place, None, false, span);
    }
}
