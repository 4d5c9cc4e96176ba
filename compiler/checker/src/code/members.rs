//! Reading fields, methods and elements.

use wowlua_syntax::Symbol;
use wowlua_syntax::ast::{ExprId, Modifiers, Span};

use crate::checker::Checker;
use crate::declared::{DefinitionId, Form};
use crate::types::{Kind, Literal, Member, Ty, Tys};

/// What one alternative of a type has under a name.
#[derive(Clone, Copy)]
pub enum Lookup {
    Found(Member),
    /// The value of a map, which may not be there.
    Entry(Ty),
    /// Not declared, which only strict mode minds.
    Absent,
    /// It cannot have such a member.
    Sealed,
}

impl Lookup {
    const ANY: Lookup =
        Lookup::Found(Member { ty: Ty::ANY, modifiers: Modifiers::NONE, owner: None, written: None });
}

impl Checker<'_> {
    pub fn member(&mut self, ty: Ty, name: Symbol) -> Lookup {
        if ty == Ty::ANY { Lookup::ANY } else { self.nested(Lookup::ANY, |this| this.look_up(ty, name)) }
    }

    fn look_up(&mut self, ty: Ty, name: Symbol) -> Lookup {
        match self.types.kind(ty) {
            Kind::Record(record) => match record.fields.get(&name) {
                Some(&member) => Lookup::Found(member),
                None => self.entry(record.indexer, name),
            },
            Kind::Array(_) => Lookup::Absent,
            Kind::Table(id) => self.table_member(id, name),
            Kind::Named(id, _) if matches!(self.declared[id].form, Form::Alias(_)) => {
                let meaning = self.expand(ty);
                self.member(meaning, name)
            }
            Kind::Named(id, _) if !self.declared[id].is_enum() => self.instance_member(ty, id, name),
            Kind::Static(id) => self.static_member(id, name),
            Kind::Namespace(scope) => match self.declared_value(scope, name) {
                Some(member) => Lookup::Found(member),
                None if self.declared[scope].is_open || self.assigned_fields.contains(&name) => Lookup::ANY,
                None => Lookup::Absent,
            },
            Kind::Exports(unit) => {
                let variable = self.resolutions[unit].exports.get(&name).and_then(|offer| offer.value);
                Lookup::Found(Member::plain(variable.map_or(Ty::ANY, |variable| self.held(unit, variable))))
            }
            Kind::Intersection(parts) => {
                let all: Vec<_> = parts.iter().map(|&part| self.member(part, name)).collect();
                let rank = |lookup: &Lookup| match lookup {
                    Lookup::Found(member) => u8::from(member.ty == Ty::ANY),
                    Lookup::Entry(_) => 2,
                    Lookup::Absent => 3,
                    Lookup::Sealed => 4,
                };
                all.into_iter().min_by_key(rank).unwrap_or(Lookup::ANY)
            }
            Kind::Parameter(_) => match self.cases(ty) {
                Some(constraint) if self.types.parameter(constraint).is_none() => {
                    self.member(constraint, name)
                }
                _ => Lookup::ANY,
            },
            Kind::Union(_) => Lookup::ANY,
            _ => match self.runtime_type(ty) {
                Some(Ty::STRING) => {
                    let library = self.symbol("string");
                    let library = self.global(library);
                    if self.runtime_type(library) == Some(Ty::TABLE) {
                        self.member(library, name)
                    } else {
                        Lookup::ANY
                    }
                }
                Some(Ty::NUMBER | Ty::BOOLEAN | Ty::FUNCTION | Ty::THREAD) => Lookup::Sealed,
                _ => Lookup::ANY,
            },
        }
    }

    fn entry(&mut self, indexer: Option<(Ty, Ty)>, name: Symbol) -> Lookup {
        let literal = self.types.literal(Literal::String(name), false);
        indexer
            .filter(|&(key, _)| self.fits(literal, key))
            .map_or(Lookup::Absent, |(_, value)| Lookup::Entry(value))
    }

    fn instance_member(&mut self, ty: Ty, id: DefinitionId, name: Symbol) -> Lookup {
        // An instance reaches the statics through its metatable.
        if let Some(member) =
            self.inherited_member(ty, name, false).or_else(|| self.inherited_member(ty, name, true))
        {
            return Lookup::Found(member);
        }
        let ancestry = self.ancestry(id);
        if !ancestry.records.is_empty() {
            let records = self.types.intersection(ancestry.records.iter().copied());
            let bindings = crate::generics::bind(
                &self.header(id).generics,
                &self.arguments_as(ty, id).unwrap_or_default(),
            );
            let records = self.substitute(records, &bindings);
            return self.member(records, name);
        }
        let is_namespace = self.strings.get(self.declared[id].name) == b"AddonNamespace";
        match matches!(self.declared[id].form, Form::Interface) {
            _ if ancestry.is_open || is_namespace => Lookup::ANY,
            true => Lookup::Absent,
            false if self.widget(id).is_some() || self.is_runtimes(name) => Lookup::ANY,
            // Addons keep their own fields on the game's objects.
            false if self.declared.is_hosts(id) => Lookup::Absent,
            false => Lookup::Sealed,
        }
    }

    /// Whether the runtime keeps something under this name in every class.
    fn is_runtimes(&self, name: Symbol) -> bool {
        matches!(
            self.strings.get(name),
            b"__name" | b"__super" | b"__class" | b"__index" | b"__meta" | b"new"
        )
    }

    fn static_member(&mut self, id: DefinitionId, name: Symbol) -> Lookup {
        if let Form::Enum { members, .. } = &self.declared[id].form {
            // Name resolution reports a missing one.
            let ty =
                if members.contains(&name) { self.types.add(Kind::EnumMember(id, name)) } else { Ty::ANY };
            return Lookup::Found(Member::plain(ty));
        }
        let (instance, is_class) = (self.instance_of_any(id), matches!(self.declared[id].form, Form::Class));
        if let Some(member) = self.inherited_member(instance, name, true) {
            return Lookup::Found(member);
        }
        let widget = self.widget(id).map(|native| self.declared[native].name);
        let needs_parent = widget.is_some_and(|it| {
            matches!(self.strings.get(it), b"FontString" | b"Texture" | b"Line" | b"MaskTexture")
        });
        match self.strings.get(name) {
            b"new" if is_class && needs_parent => Lookup::Sealed,
            b"new" if is_class => Lookup::Found(self.creator(id, false)),
            b"adopt" if is_class && widget.is_some() => Lookup::Found(self.creator(id, true)),
            _ => match self.instance_member(instance, id, name) {
                Lookup::Sealed if !is_class => Lookup::Absent,
                lookup => lookup,
            },
        }
    }

    pub fn metamethod(&mut self, ty: Ty, word: &str) -> Option<Ty> {
        let name = self.symbol(word);
        match self.types.kind(ty) {
            Kind::Named(..) => Some(self.inherited_member(ty, name, false)?.ty),
            Kind::Record(record) => Some(record.fields.get(&name)?.ty),
            _ => None,
        }
    }

    pub fn field_names(&mut self, ty: Ty) -> Vec<Symbol> {
        match self.types.kind(ty) {
            Kind::Record(record) => record.fields.keys().copied().collect(),
            Kind::Table(id) => self.tables[id.0].fields.keys().copied().collect(),
            Kind::Named(id, _) => self.member_names(id, false),
            Kind::Static(id) => match &self.declared[id].form {
                Form::Enum { members, .. } => members.iter().copied().collect(),
                _ => self.member_names(id, true),
            },
            Kind::Namespace(scope) => self.declared[scope].value_names(),
            Kind::Exports(unit) => self.resolutions[unit].exports.keys().copied().collect(),
            Kind::Intersection(parts) => parts.iter().flat_map(|&part| self.field_names(part)).collect(),
            _ => Vec::new(),
        }
    }

    /// The keys and values that it has besides its named fields.
    pub fn indexer(&mut self, ty: Ty) -> Option<(Ty, Ty)> {
        match self.types.kind(ty) {
            Kind::Array(element) => Some((Ty::NUMBER, element)),
            Kind::Record(record) => record.indexer,
            Kind::Table(id) => self.table_indexer(id),
            Kind::Intersection(parts) => parts.iter().find_map(|&part| self.indexer(part)),
            Kind::Parameter(_) => self.cases(ty).and_then(|it| self.nested(None, |this| this.indexer(it))),
            _ if matches!(ty, Ty::ANY | Ty::TABLE) => Some((Ty::ANY, Ty::ANY)),
            _ => None,
        }
    }

    /// What `pairs` gives for one alternative.
    pub fn entries(&mut self, ty: Ty) -> (Ty, Ty) {
        let (keys, values) = match self.types.kind(ty) {
            Kind::Table(id) => self.table_entries(id),
            Kind::Static(id) if self.declared[id].is_enum() => (Ty::STRING, self.instance_of_any(id)),
            Kind::Array(_) | Kind::Record(_) if self.field_names(ty).is_empty() => {
                self.indexer(ty).unwrap_or((Ty::ANY, Ty::ANY))
            }
            _ => (Ty::ANY, Ty::ANY),
        };
        (keys, self.without_nil(values))
    }

    /// `object.name`, where the object is known to be there.
    pub(super) fn read_member(&mut self, expr: ExprId, object: Ty, name: Symbol, span: Span) -> Ty {
        let parts = self.alternatives(object);
        let (mut found, mut culprit, mut are_all_sealed) = (Tys::new(), None, true);
        for &part in &parts {
            let lookup = self.member(part, name);
            are_all_sealed &= matches!(lookup, Lookup::Sealed);
            found.push(match lookup {
                Lookup::Found(member) => {
                    self.check_access(member, name, span);
                    member.ty
                }
                Lookup::Entry(value) => self.types.optional(value),
                Lookup::Absent | Lookup::Sealed => {
                    let is_tested = self.frame.tested == Some(expr);
                    let is_excused = match self.types[part] {
                        Kind::Table(_) => parts.len() > 1,
                        Kind::Namespace(_) => is_tested,
                        _ => parts.len() > 1 && is_tested,
                    };
                    culprit = culprit.or((!is_excused).then_some(part));
                    Ty::ANY
                }
            });
        }
        if let Some(part) = culprit.filter(|_| self.frame.is_strict || are_all_sealed) {
            self.report_missing("E2003", part, name, span);
        }
        if found.is_empty() { Ty::ANY } else { self.types.union(found) }
    }

    pub(super) fn report_missing(&mut self, code: &'static str, ty: Ty, name: Symbol, span: Span) {
        if self.frame.is_quiet {
            return;
        }
        let (names, ty) = (self.field_names(ty), self.widen(ty));
        let (help, shown, text) = (self.nearest(name, names), self.show(ty), self.text(name));
        let message = match code {
            "E2051" => format!("cannot add `{text}` to {shown}, which is sealed"),
            _ => format!("{shown} has no member `{text}`"),
        };
        self.problem(code, span, message).help(help);
    }

    pub(super) fn check_access(&mut self, member: Member, name: Symbol, span: Span) {
        let Some(owner) = member.owner else { return };
        let (word, is_allowed) = match self.frame.class {
            class if member.modifiers.has(Modifiers::PRIVATE) => ("private", class == Some(owner)),
            class if member.modifiers.has(Modifiers::PROTECTED) => (
                "protected",
                class.is_some_and(|class| self.derives(class, owner) || self.derives(owner, class)),
            ),
            _ => return,
        };
        if !is_allowed {
            let message =
                format!("`{}` is {word} in `{}`", self.text(name), self.text(self.declared[owner].name));
            self.problem("E2011", span, message);
        }
    }

    /// `object[key]` for a key that is not one known string.
    pub(super) fn read_element(&mut self, object: Ty, key: Ty, key_expr: ExprId) -> Ty {
        let is_one = self.alternatives(object).len() == 1;
        let found = self.map(object, |this, part| {
            if let Some(field) = this.named_fields(part, key) {
                return field;
            }
            match this.element_slot(part, key, key_expr, is_one) {
                Some(value) if matches!(this.types[part], Kind::Array(_) | Kind::Table(_)) => value,
                Some(value) => this.types.optional(value),
                None => Ty::ANY,
            }
        });
        if found == Ty::NEVER { Ty::ANY } else { found }
    }

    /// The fields that a key of a literal union may name, if they all exist and are of one kind.
    fn named_fields(&mut self, object: Ty, key: Ty) -> Option<Ty> {
        if self.types.parameter(key).is_some() && self.types.parameter(object).is_some() {
            return self.indexed(object, key);
        }
        let mut found = Tys::new();
        for key in self.alternatives(key) {
            let Lookup::Found(member) = self.member(object, self.types.string_value(key)?) else {
                return None;
            };
            found.push(member.ty);
        }
        let all = self.types.union(found);
        Some(if self.runtime_type(all).is_some() { all } else { Ty::ANY })
    }

    /// The type of the values under such a key, which is checked if `checks`.
    pub(super) fn element_slot(&mut self, object: Ty, key: Ty, key_expr: ExprId, checks: bool) -> Option<Ty> {
        let span = self.frame.ast[key_expr].span;
        if checks && matches!(self.runtime_type(object), Some(Ty::NUMBER | Ty::BOOLEAN | Ty::FUNCTION)) {
            let object = self.widen(object);
            self.problem("E2003", span, format!("cannot index a value of type {}", self.show(object)));
        }
        let (keys, values) = self.indexer(object)?;
        let key = self.without_nil(key);
        if self.fits(key, keys) {
            return Some(values);
        }
        let is_map = matches!(&self.types[object], Kind::Record(record) if record.fields.is_empty());
        let is_array = matches!(self.types[object], Kind::Array(_));
        // A wider key, such as a string for a literal union, may well be one of them.
        if checks && (is_map || (is_array && self.frame.is_strict)) && !self.fits(keys, key) {
            self.require(key, keys, span, |_| " as the key".into());
        }
        None
    }
}
