//! Declaring locals, and assigning to variables and fields.

use smallvec::SmallVec;
use wowlua_analysis::typing::{VariableId, VariableKind};
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::*;

use super::Lookup;
use super::flow::Step;
use super::functions::Context;
use crate::checker::Checker;
use crate::types::{Kind, Member, Pack, Ty};

/// What is assigned, with its object and key worked out.
#[derive(Clone, Copy)]
enum Target {
    Local(VariableId),
    Global(Symbol),
    Field { object: Ty, name: Symbol, span: Span },
    Element { object: Ty, key: Ty, key_expr: ExprId },
}

impl Checker<'_> {
    pub(super) fn local(&mut self, names: SmallVec<Id<Binding>, 4>, values: &[ExprId]) {
        let (ast, scope) = (self.frame.ast, self.frame.scope);
        let declared: SmallVec<_, 4> =
            names.iter().map(|&name| ast[name].ty.map(|ty| self.annotation(scope, ty))).collect();
        let given = self.list(values, |index| declared.get(index).copied().flatten());
        self.check_count(&given, values, names.len());
        for (index, &name) in names.iter().enumerate() {
            let variable = self.frame.resolution.bound(name).map(|it| (it, &self.frame.resolution[it]));
            let widens = variable.is_some_and(|(_, it)| it.kind != VariableKind::Const);
            self.declare(name, declared[index], (!values.is_empty()).then(|| given.at(index)), widens);
            if let Some((variable, _)) = variable.filter(|(_, it)| !it.is_assigned) {
                // As in `local issecretvalue = issecretvalue or ...`.
                let first = |value: &ExprId| match ast[*value].kind {
                    ExprKind::Binary { op: BinaryOp::Or | BinaryOp::Coalesce, left, .. } => left,
                    _ => *value,
                };
                self.slot(variable).intrinsic =
                    values.get(index).and_then(|value| self.intrinsic(first(value)));
            }
        }
    }

    fn check_count(&mut self, given: &Pack, values: &[ExprId], wanted: usize) {
        if let Some(&last) = values.last()
            && let ExprKind::Call { callee, .. } = self.frame.ast[last].kind
            && given.get(wanted - 1).is_none()
            && wanted >= values.len()
            && !given.types.contains(&Ty::NEVER)
        {
            let (count, name) =
                (given.types.len() + 1 - values.len(), self.quote(self.frame.ast[callee].span));
            let message = format!(
                "{name} returns {count} value{}, not {}",
                if count == 1 { "" } else { "s" },
                wanted + 1 - values.len()
            );
            self.problem("W2062", self.frame.ast[last].span, message);
        }
    }

    pub(super) fn declare(
        &mut self,
        binding: Id<Binding>,
        declared: Option<Ty>,
        given: Option<Ty>,
        widens: bool,
    ) {
        let (name, variable) = (self.frame.ast[binding].name, self.frame.resolution.bound(binding));
        let Some(declared) = declared else {
            let ty = given.unwrap_or(Ty::NIL);
            let ty = if widens { self.widen_literals(ty) } else { ty };
            return self.bind(variable, if ty == Ty::NEVER { Ty::ANY } else { ty }, false);
        };
        self.bind(variable, declared, true);
        if let Some(given) = given {
            self.require(given, declared, self.span(name), |this| {
                format!(" for `{}`", this.text(name.symbol))
            });
            self.seal(given);
            variable.into_iter().for_each(|variable| self.note_assigned(variable, declared, given));
        }
    }

    pub(super) fn destructure(&mut self, fields: List<Binding>, written: Option<TypeId>, value: ExprId) {
        let ast = self.frame.ast;
        let declared = written.map(|ty| self.annotation(self.frame.scope, ty));
        let given = self.value(value, declared);
        declared
            .into_iter()
            .for_each(|declared| self.require(given, declared, ast[value].span, |_| String::new()));
        let object = self.usable(value, declared.unwrap_or(given), "index");
        for field in fields.ids() {
            let Binding { name, value: default, .. } = ast[field];
            let is_literal = matches!(self.types[object], Kind::Table(_));
            let mut ty = match self.member(object, name.symbol) {
                Lookup::Absent if default.is_some() && is_literal => Ty::ANY,
                _ => self.read_member(value, object, name.symbol, self.span(name)),
            };
            if let Some(default) = default {
                let present = self.without_nil(ty);
                let other = self.value(default, Some(present));
                ty = if self.fits(other, present) { present } else { self.types.either(present, other) };
            }
            self.declare(field, None, Some(ty), true);
        }
    }

    pub(super) fn local_function(&mut self, name: Name, function: Id<Function>, decorators: List<Decorator>) {
        let ty = self.function(function, self.context_of(decorators));
        let ty = self.decorate(decorators, ty);
        self.bind(self.frame.resolution.declared(name), ty, false);
    }

    pub(super) fn function_statement(
        &mut self,
        expr: ExprId,
        function: Id<Function>,
        decorators: List<Decorator>,
    ) {
        let (resolution, mut context) = (self.frame.resolution, self.context_of(decorators));
        let hoisted = resolution
            .variable_of(expr)
            .filter(|&it| resolution[it].ready_at == Some(self.frame.ast[function].span.end));
        if let Some(variable) = hoisted {
            let ty = self.reach_hoisted(variable, function, context);
            self.slot(variable).ty = Some(self.decorate(decorators, ty));
            return;
        }
        let target = self.target(expr);
        if let (ExprKind::Method { name, .. }, Target::Field { object, .. }) =
            (self.frame.ast[expr].kind, target)
        {
            let index = self.symbol("__index");
            let receiver = match self.types[object] {
                Kind::Static(class) => self.instance_of_any(class),
                // A prototype's methods run on its instances, which have fields of their own.
                Kind::Table(id) if self.frame.is_strict && self.tables[id.0].fields.contains_key(&index) => {
                    self.types.intersection([object, Ty::TABLE])
                }
                _ => object,
            };
            context.receiver = Some((name, receiver));
        }
        let context = Context { expected: self.expected_of(target).filter(|&ty| ty != Ty::ANY), ..context };
        let ty = self.function(function, context);
        let ty = self.decorate(decorators, ty);
        self.record_type(expr, ty);
        self.store(expr, target, ty, true);
    }

    pub(super) fn assign(&mut self, exprs: &[ExprId], values: &[ExprId]) {
        let targets: SmallVec<_, 2> = exprs.iter().map(|&expr| self.target(expr)).collect();
        let expected: SmallVec<_, 2> = targets.iter().map(|&target| self.expected_of(target)).collect();
        let given = self.list(values, |index| expected.get(index).copied().flatten());
        self.check_count(&given, values, exprs.len());
        for (index, (&expr, &target)) in exprs.iter().zip(&targets).enumerate() {
            self.store(expr, target, given.at(index), false);
        }
    }

    pub(super) fn compound(&mut self, op: BinaryOp, expr: ExprId, value: ExprId) {
        let was_quiet = std::mem::replace(&mut self.frame.is_quiet, true);
        let current = self.value(expr, None);
        self.frame.is_quiet = was_quiet;
        let target = self.target(expr);
        let ty = if op == BinaryOp::Coalesce {
            let (present, expected) = (self.without_nil(current), self.expected_of(target));
            let given = self.value(value, expected);
            if self.fits(given, present) && given != Ty::NIL && !self.has_nil(given) {
                present
            } else {
                self.types.either(present, given)
            }
        } else {
            let given = self.value(value, None);
            self.binary(op, (expr, current), (value, given))
        };
        self.store(expr, target, ty, false);
    }

    fn target(&mut self, expr: ExprId) -> Target {
        let ast = self.frame.ast;
        let Some(object) = ast[expr].kind.leading_operand() else {
            return match (self.frame.resolution.variable_of(expr), ast[expr].kind) {
                (Some(variable), _) => Target::Local(variable),
                (None, ExprKind::Name(name)) => Target::Global(name),
                _ => Target::Element { object: Ty::ANY, key: Ty::ANY, key_expr: expr },
            };
        };
        let ty = self.value(object, None);
        let object = self.usable(object, ty, "index");
        match ast[expr].kind {
            ExprKind::Member { name, .. } | ExprKind::Method { name, .. } => {
                Target::Field { object, name: name.symbol, span: self.span(name) }
            }
            ExprKind::Index { key: key_expr, .. } => {
                let key = self.key(key_expr, true);
                match self.types.string_value(key) {
                    Some(name) => Target::Field { object, name, span: ast[key_expr].span },
                    None => Target::Element { object, key, key_expr },
                }
            }
            _ => Target::Element { object: Ty::ANY, key: Ty::ANY, key_expr: expr },
        }
    }

    /// The type that is declared for a target.
    fn expected_of(&mut self, target: Target) -> Option<Ty> {
        match target {
            Target::Local(variable) => Some(*self.slot(variable)).filter(|slot| slot.is_annotated)?.ty,
            Target::Global(name) => Some(self.declared_value(crate::declared::GLOBAL, name)?.ty),
            Target::Field { object, .. } | Target::Element { object, .. }
                if matches!(self.types[object], Kind::Table(_)) =>
            {
                None
            }
            Target::Field { object, name, .. } => match self.member(object, name) {
                Lookup::Found(member) => Some(member.written.unwrap_or(member.ty)),
                Lookup::Entry(value) => Some(value),
                Lookup::Absent | Lookup::Sealed => None,
            },
            Target::Element { object, .. } => Some(self.indexer(object)?.1),
        }
    }

    /// `defines` for a `function` statement.
    fn store(&mut self, expr: ExprId, target: Target, value: Ty, defines: bool) {
        let (span, place) = (self.frame.ast[expr].span, self.place(expr));
        place.iter().for_each(|place| self.frame.flow.forget(place));
        let declared = match target {
            Target::Local(variable) => return self.store_local(variable, value, span),
            Target::Global(name) => {
                if defines && !self.frame.is_quiet && self.is_defined_once(name) {
                    self.declared.published.insert(name, value);
                }
                let declared = self.expected_of(target);
                declared
                    .inspect(|&ty| self.require(value, ty, span, |this| format!(" for {}", this.quote(span))))
            }
            Target::Field { object, name, span: name_span } => {
                if self.frame.is_constructor {
                    self.frame.flow.set(smallvec::SmallVec::inline([Step::Initialised(name)]), Ty::ANY);
                }
                // `M.__index = M` stores it nowhere else.
                if object != value {
                    self.seal(value);
                }
                self.store_field(object, (name, name_span), value, span, defines)
            }
            Target::Element { object, key, key_expr } => {
                self.seal(value);
                self.store_element(expr, object, (key, key_expr), value)
            }
        };
        // Other code may change a field at any time, so all that is kept is that it is there.
        if let (Some(place), Some(declared)) = (place, declared)
            && self.has_nil(declared)
            && !self.has_nil(value)
        {
            let present = self.without_nil(declared);
            self.frame.flow.set(place, present);
        }
    }

    fn store_local(&mut self, variable: VariableId, value: Ty, span: Span) {
        match *self.slot(variable) {
            slot if slot.is_annotated => {
                let declared = slot.ty.unwrap_or(Ty::ANY);
                self.require(value, declared, span, |this| format!(" for {}", this.quote(span)));
                self.note_assigned(variable, declared, value);
            }
            _ => {
                let ty = self.with_closures(variable, value);
                self.frame.flow.set(smallvec::SmallVec::inline([Step::Local(variable)]), ty);
            }
        }
    }

    /// Narrows an annotated local to the alternatives that its new value may be.
    fn note_assigned(&mut self, variable: VariableId, declared: Ty, value: Ty) {
        if value == Ty::NIL || self.alternatives(declared).len() < 2 {
            return;
        }
        let is_vague = self.frame.resolution[variable].is_assigned_by_closure;
        let (given, has_nil) = (self.alternatives(value), self.has_nil(value));
        let narrowed = self.filter(declared, |this, part| match part {
            Ty::NIL => has_nil,
            _ => {
                is_vague
                    || given.iter().any(|&it| it != Ty::NIL && (this.fits(it, part) || this.fits(part, it)))
            }
        });
        let is_plain_value = !is_vague && value != Ty::ANY && !self.may_be_secret(value);
        let narrowed = if is_plain_value && self.frame.resolution[variable].is_assigned {
            self.without_secrecy(narrowed)
        } else {
            narrowed
        };
        if narrowed != declared && narrowed != Ty::NEVER {
            self.frame.flow.set(smallvec::SmallVec::inline([Step::Local(variable)]), narrowed);
        }
    }

    /// Returns the type that a read of the field has.
    fn store_field(
        &mut self,
        object: Ty,
        (name, name_span): (Symbol, Span),
        value: Ty,
        span: Span,
        defines: bool,
    ) -> Option<Ty> {
        let parts = self.alternatives(object);
        let [object] = parts[..] else {
            // Which of them is meant is not known, so the value need fit only one.
            let wanted = parts.iter().map(|&part| match self.member(part, name) {
                _ if let Kind::Table(id) = self.types[part] => {
                    self.gain_field(id, name);
                    Ty::ANY
                }
                Lookup::Found(member) => member.written.unwrap_or(member.ty),
                _ => Ty::ANY,
            });
            let wanted: Vec<_> = wanted.collect();
            let wanted = self.types.union(wanted);
            self.require(value, wanted, span, |this| format!(" for {}", this.quote(span)));
            return Some(wanted);
        };
        if let Kind::Table(id) = self.types[object] {
            self.write_table_field(id, name, value, span, defines);
            return Some(self.tables[id.0].fields.get(&name)?.ty);
        }
        let (wanted, read) = match self.member(object, name) {
            Lookup::Found(member) => {
                self.check_access(member, name, name_span);
                self.check_writable(member, name, name_span);
                (member.written.unwrap_or(member.ty), member.ty)
            }
            Lookup::Entry(ty) => (self.types.optional(ty), self.types.optional(ty)),
            lookup => {
                if matches!(lookup, Lookup::Sealed) || self.frame.is_strict {
                    let code = if matches!(lookup, Lookup::Sealed) { "E2003" } else { "E2051" };
                    self.report_missing(code, object, name, name_span);
                }
                return None;
            }
        };
        // Addons replace the game's functions with whatever suits them.
        let is_games = match self.types[object] {
            Kind::Namespace(scope) => self.declared[scope].unit.is_none(),
            Kind::Named(id, _) => {
                self.widget(id).is_some() && self.runtime_type(wanted) == Some(Ty::FUNCTION)
            }
            Kind::Exports(_) => true,
            _ => false,
        };
        if !is_games {
            self.require(value, wanted, span, |this| format!(" for {}", this.quote(span)));
        }
        Some(read)
    }

    fn check_writable(&mut self, member: Member, name: Symbol, span: Span) {
        let is_own_constructor =
            self.frame.is_constructor && member.owner.is_some() && self.frame.class == member.owner;
        if member.modifiers.has(Modifiers::READONLY) && !is_own_constructor {
            self.problem(
                "E2010",
                span,
                format!("cannot assign to `{}`, which is read-only", self.text(name)),
            );
        }
    }

    fn store_element(
        &mut self,
        expr: ExprId,
        object: Ty,
        (key, key_expr): (Ty, ExprId),
        value: Ty,
    ) -> Option<Ty> {
        let (span, object) = (self.frame.ast[expr].span, self.expand(object));
        if let Kind::Table(id) = self.types[object] {
            self.write_table_element(id, key, value, expr);
            return None;
        }
        let wanted = self.element_slot(object, key, key_expr, true)?;
        // Nil removes an element.
        let optional = self.types.optional(wanted);
        let is_array = matches!(self.types[object], Kind::Array(_));
        if !self.fits(value, optional) || (is_array && value != Ty::NIL) {
            self.require(value, wanted, span, |this| format!(" for {}", this.quote(span)));
        }
        Some(if is_array { wanted } else { optional })
    }
}
