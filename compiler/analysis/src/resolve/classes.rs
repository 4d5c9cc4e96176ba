//! The inside of a class. What concerns its ancestors is checked later, in `check::classes`.

use wowlua_syntax::ast::*;

use super::decorators::{Marks, Subject};
use super::scopes::Space;
use super::{ClassInfo, Dots, Resolver, Results, VariableId, VariableKind};

#[derive(Default)]
pub(super) struct OpenClass {
    has_parent: bool,
    /// In a constructor until its `super(...)` is over: that call, and the `self` that does not exist yet.
    unfinished: Option<(ExprId, VariableId)>,
}

/// The call, if the statement is `super(...)`.
fn super_call(ast: &Ast, statement: &Statement, word: wowlua_syntax::Symbol) -> Option<ExprId> {
    let StatementKind::Call(call) = statement.kind else { return None };
    let ExprKind::Call { callee, .. } = ast[call].kind else { return None };
    matches!(ast[callee].kind, ExprKind::Name(name) if name == word).then_some(call)
}

impl Resolver<'_, '_> {
    pub(super) fn class(&mut self, id: Id<Class>, span: Span, marks: &Marks) {
        let (ast, class) = (self.ast, &self.ast[id]);
        let Some(variable) = self.claim(class.name, VariableKind::Class(self.found.classes.len())) else {
            return;
        };
        self.found[variable].ready_at = Some(span.end);
        self.apply(marks, variable);
        let parent = ast[class.extends].first().and_then(|&parent| self.parent(parent));
        self.found.classes.push(ClassInfo { class: id, variable, parent });
        self.class = Some(OpenClass { has_parent: !class.extends.is_empty(), unfinished: None });
        self.scoped(|this| {
            this.class_header(class);
            this.declare_in(
                Space::Value,
                Name { symbol: this.words.superclass, ..class.name },
                VariableKind::Super,
            );
            let members = &ast[class.members];
            for (index, member) in members.iter().enumerate() {
                if member.modifiers.has(Modifiers::OVERLOAD) {
                    let follower = members.get(index + 1).filter(|next| next.kind.function().is_some());
                    this.check_overload(member.name, follower.map(|next| next.name));
                }
                this.class_member(member);
            }
        });
        self.class = None;
    }

    fn parent(&mut self, ty: TypeId) -> Option<VariableId> {
        let TypeKind::Named { path, .. } = self.ast[ty].kind else { return None };
        let first = self.scopes.get(self.ast[path][0].symbol);
        if let Some(variable) = first.value {
            self.found[variable].is_used = true;
        } else if first.ty.is_some() {
            let message = format!(
                "`{}` is only a type here, and cannot be extended",
                self.unit.quote(self.ast[ty].span)
            );
            self.problem("E3008", self.ast[ty].span, message)
                .help("a superclass is a class, imported without `type`");
        }
        first.value
    }

    fn class_member(&mut self, member: &Member) {
        let is_static = member.modifiers.has(Modifiers::STATIC);
        let is_bodiless = member.modifiers.has(Modifiers::ABSTRACT.and(Modifiers::OVERLOAD));
        let subject = match member.kind {
            _ if is_bodiless => Subject::Erased,
            MemberKind::Field { .. } => Subject::Field,
            MemberKind::Method(_) if !is_static => Subject::InstanceMethod,
            _ => Subject::OtherMethod,
        };
        if !self.keeps(member.decorators, subject) {
            self.found.dropped.insert(member.span.end);
            return self.skip(member.span);
        }
        let marks = self.decorators(member.decorators, subject);
        if let Some(function) = member.kind.function().filter(|_| !is_bodiless) {
            let private = member.modifiers.has(Modifiers::PRIVATE).then_some(function);
            self.check_inline(member.decorators, &marks, private);
        }
        let receiver = (!is_static).then_some(member.name);
        self.under(&marks, |this| this.member_code(member, receiver, is_bodiless, marks.results));
    }

    fn member_code(&mut self, member: &Member, receiver: Option<Name>, is_bodiless: bool, results: Results) {
        match (member.kind, member.kind.function()) {
            (MemberKind::Field { ty, value }, _) => {
                self.optional_type(ty);
                if let Some(value) = value {
                    self.in_function(Dots::InInitialiser, receiver, |this| this.expression(value));
                }
            }
            (_, Some(function)) if is_bodiless => self.signature(function),
            (MemberKind::Constructor(function), _) => self.constructor(member.name, &self.ast[function]),
            (_, Some(function)) => self.function(function, receiver, results),
            (_, None) => {}
        }
    }

    fn constructor(&mut self, name: Name, function: &Function) {
        let has_parent = self.class.as_ref().is_some_and(|class| class.has_parent);
        let mut calls = self.ast[function.body.statements].iter();
        let call = calls.find_map(|statement| super_call(self.ast, statement, self.words.superclass));
        if has_parent && call.is_none() {
            let message = "the constructor of a derived class must call `super(...)`, directly in its body";
            self.problem("E3001", self.span(name), message);
        }
        let dots = if function.variadic { Dots::Allowed } else { Dots::NotVariadic };
        self.in_function(dots, Some(name), |this| {
            let unfinished = call.zip(this.found.declared(name)).filter(|_| has_parent);
            this.class = Some(OpenClass { has_parent, unfinished });
            this.parameters(function, true);
            this.statements(function.body);
        });
        self.class = Some(OpenClass { has_parent, unfinished: None });
    }

    /// Checks `super` and `self` as each expression in a class is finished. `next` is applied to it.
    pub(super) fn check_super(&mut self, expr: ExprId, next: Option<ExprId>) {
        let Some(class) = &mut self.class else { return };
        let unfinished = class.unfinished;
        if unfinished.is_some_and(|(call, _)| call == expr) {
            class.unfinished = None;
        }
        let Some(variable) = self.found.variable_of(expr) else { return };
        let is_super = self.found[variable].kind == VariableKind::Super;
        let message = match next.map(|next| self.ast[next].kind) {
            _ if is_super && !class.has_parent => "this class has no superclass",
            Some(ExprKind::Call { .. }) if is_super && unfinished.map(|(call, _)| call) != next => {
                "`super(...)` stands once, directly in the body of the constructor"
            }
            Some(ExprKind::Method { .. }) if is_super && unfinished.is_some() => {
                "a method cannot be called before `super(...)` has run"
            }
            _ if unfinished.is_some_and(|(_, receiver)| receiver == variable) => {
                "`self` cannot be used before `super(...)` has run"
            }
            _ => return,
        };
        self.problem("E3001", self.ast[expr].span, message);
    }
}
