//! Class declarations. Name resolution has checked which members they may have; this checks the types.

use wowlua_syntax::ast::{Class, Decorator, ExprId, List, Member, MemberKind, Modifiers, TypeId};

use super::Lookup;
use super::flow::{Flow, Reach, Step};
use super::functions::Context;
use crate::checker::Checker;
use crate::declared::DefinitionId;
use crate::types::{Kind, Ty};

impl Checker<'_> {
    pub(super) fn class(&mut self, class: &Class, decorators: List<Decorator>) {
        let (ast, resolution, outer) = (self.frame.ast, self.frame.resolution, self.frame.scope);
        let id = self.definition_in(self.states[self.frame.unit].scope, class.name.symbol);
        let Some(id) = id.filter(|_| resolution.declared(class.name).is_some()) else { return };
        let (header, instance) = (self.header(id), self.own_instance(id));
        let (scope, word) = (self.declared.inside(header.scopes[0]), self.symbol("Self"));
        self.declared.name_type(scope, word, instance);
        (self.frame.scope, self.frame.class, self.frame.is_generic) =
            (scope, Some(id), !header.generics.is_empty());

        // `super` is the variable that name resolution makes at the class's name.
        let parent = self.parent_instance().map_or(Ty::ANY, |parent| self.class_of(parent));
        let is_super = |&it: &_| {
            resolution[it].kind == wowlua_analysis::typing::VariableKind::Super
                && resolution[it].name.end == class.name.end
        };
        self.bind(resolution.ids().find(is_super), parent, true);

        let members: Vec<_> =
            ast[class.members].iter().filter(|member| !resolution.is_dropped(member.span)).collect();
        let context = self.context_of(decorators);
        for (index, member) in members.iter().enumerate() {
            match member.modifiers.has(Modifiers::OVERLOAD) {
                true => self.member_overload(member, &members[index..]),
                false => self.class_member(id, member, context.is_unchecked),
            }
        }
        if !members.iter().any(|member| matches!(member.kind, MemberKind::Constructor(_)))
            && !context.is_unchecked
        {
            self.check_initialised(id, &Flow::default());
        }
        ast[class.implements].iter().for_each(|&written| self.check_implements(instance, written));
        (self.frame.scope, self.frame.class, self.frame.is_generic) = (outer, None, false);
        let table = self.types.add(Kind::Static(id));
        self.decorate(decorators, table);
    }

    /// An instance of the superclass of the class being checked.
    pub(super) fn parent_instance(&mut self) -> Option<Ty> {
        let ancestry = self.ancestry(self.frame.class?);
        let (parent, arguments) = ancestry.ancestors.first()?;
        Some(self.instance(*parent, arguments))
    }

    fn member_overload(&mut self, overload: &Member, following: &[&Member]) {
        let implementation = following.iter().find(|it| !it.modifiers.has(Modifiers::OVERLOAD));
        let implementation = implementation
            .filter(|it| it.name.symbol == overload.name.symbol)
            .and_then(|it| it.kind.function());
        if let Some((implementation, overload)) = implementation.zip(overload.kind.function()) {
            let (signature, _) = self.signature(self.frame.scope, implementation, None);
            self.overload(overload, &signature);
        }
    }

    fn class_member(&mut self, class: DefinitionId, member: &Member, is_unchecked: bool) {
        let (instance, is_static, name) =
            (self.own_instance(class), member.modifiers.has(Modifiers::STATIC), member.name);
        let context = Context {
            receiver: (!is_static).then_some((name, instance)),
            is_constructor: matches!(member.kind, MemberKind::Constructor(_)),
            is_unchecked: is_unchecked || self.context_of(member.decorators).is_unchecked,
            expected: None,
        };
        let ty = self.inherited_member(instance, name.symbol, is_static).map_or(Ty::ANY, |it| it.ty);
        match (member.kind, member.kind.function()) {
            (MemberKind::Field { value: Some(value), .. }, _) => self.initialiser(value, name, ty, context),
            (_, Some(function)) if !member.modifiers.has(Modifiers::ABSTRACT) => {
                _ = self.function(function, context)
            }
            _ => {}
        }
        let target = match member.kind {
            MemberKind::Field { .. } => Ty::NIL,
            MemberKind::Method(_) => ty,
            _ => Ty::FUNCTION,
        };
        let decorated = self.decorate(member.decorators, target);
        if matches!(member.kind, MemberKind::Method(_)) && decorated != target {
            self.retype_member(class, (name.symbol, is_static), decorated);
        }
        if let Some(&[script, ..]) = self.decorator(self.frame.ast, member.decorators, "script") {
            self.check_script(class, script);
        }
        if !is_static && !context.is_constructor && !context.is_unchecked {
            self.check_replacement(member, ty);
        }
    }

    /// What replaces a member must do for the superclass's callers.
    fn check_replacement(&mut self, member: &Member, ty: Ty) {
        let Some(parent) = self.parent_instance() else { return };
        let Some(inherited) = self.inherited_member(parent, member.name.symbol, false) else { return };
        let is_native = inherited.owner.is_some_and(|owner| self.declared.is_hosts(owner));
        let is_comparable = !matches!(member.kind, MemberKind::Method(_))
            || self.runtime_type(inherited.ty) == Some(Ty::FUNCTION);
        if !is_native && is_comparable && !self.fits_loosely(ty, inherited.ty) {
            let place = format!(" for `{}`, as the superclass has it", self.text(member.name.symbol));
            self.mismatch("E2001", ty, inherited.ty, self.span(member.name), &place);
        }
    }

    fn check_implements(&mut self, instance: Ty, written: TypeId) {
        let wanted = self.annotation(self.frame.scope, written);
        if !self.fits(instance, wanted) {
            let reason = self.reason().map_or(String::new(), |reason| format!(": {reason}"));
            let message = format!("{} does not implement {}{reason}", self.show(instance), self.show(wanted));
            self.problem("E3006", self.frame.ast[written].span, message);
        }
    }

    fn check_script(&mut self, class: DefinitionId, script: ExprId) {
        let Some(name) = self.frame.resolution.text(script) else { return };
        let scripts = self.lineage(class).into_iter().find_map(|owner| {
            let path = Some(owner)
                .filter(|&it| self.declared.is_hosts(it))
                .map(|it| self.text(self.declared[it].name) + "Scripts")?;
            Some((owner, self.host_type(&path)?))
        });
        let Some((owner, scripts)) = scripts else { return };
        let scripts = self.instance_of_any(scripts);
        if matches!(self.member(scripts, name), Lookup::Absent | Lookup::Sealed) {
            let names = self.field_names(scripts);
            let message =
                format!("a `{}` has no script `{}`", self.text(self.declared[owner].name), self.text(name));
            let help = self.nearest(name, names);
            self.problem("E2001", self.frame.ast[script].span, message).help(help);
        }
    }

    /// In strict mode, a field that cannot be nil must be set when construction ends on `flow`.
    pub(super) fn check_initialised(&mut self, class: DefinitionId, flow: &Flow) {
        if !self.frame.is_strict || flow.reach == Reach::Dead {
            return;
        }
        let parent = self.parent_instance();
        for member in self.unset_fields(class) {
            let name = member.name.symbol;
            let ty = self.own_member(class, name, false).map_or(Ty::ANY, |it| it.ty);
            let is_inherited =
                parent.is_some_and(|parent| self.inherited_member(parent, name, false).is_some());
            if !is_inherited && !self.admits_nil(ty) && flow.get(&[Step::Initialised(name)]).is_none() {
                let message = format!("the constructor does not always set `{}`", self.text(name));
                self.problem("E2052", self.span(member.name), message)
                    .advise("give it a value, or an optional type");
            }
        }
    }
}
