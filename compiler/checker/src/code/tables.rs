//! Table constructors, and the tables that they make.

use indexmap::IndexMap;
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::{ExprId, Field, Span};

use super::Lookup;
use crate::checker::Checker;
use crate::declared::Form;
use crate::types::{Kind, Literal, Member, Ty, Tys};

/// A constructor's keys or values are told apart up to this many types.
const MAX_ALTERNATIVES: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId(pub usize);

/// `exact` is as the constructor has it, so that `{ kind = "a" }` fits a record with that tag.
#[derive(Clone, Copy)]
pub struct TableField {
    pub ty: Ty,
    pub exact: Ty,
}

pub struct Table {
    pub fields: IndexMap<Symbol, TableField, ahash::RandomState>,
    /// Of the entries that are not named fields. `never` if there are none.
    pub key: Ty,
    pub value: Ty,
    pub exact_key: Ty,
    pub exact_value: Ty,
    pub metatable: Option<Ty>,
    /// Whether it was written where a type is expected, and so is judged as it stands.
    pub is_literal: bool,
    /// Whether it has been passed, returned or stored.
    is_sealed: bool,
    /// Whether something has been assigned under a computed key.
    is_dynamic: bool,
    frame: u32,
}

impl Table {
    pub fn is_list(&self) -> bool {
        self.key == Ty::NUMBER
    }
}

impl Checker<'_> {
    pub(super) fn constructor_expression(&mut self, fields: &[Field], expected: Option<Ty>) -> Ty {
        let shape = expected.and_then(|expected| self.expected_shape(expected, fields));
        // A function in a table that is expected at all needs no annotations.
        let fallback = expected.map(|_| Ty::ANY);
        let indexer = shape.and_then(|shape| self.indexer(shape));
        let element = indexer.map(|(_, value)| value).or(fallback);
        let (mut named, mut keys, mut values) = (IndexMap::default(), Vec::new(), Vec::new());
        for (index, &field) in fields.iter().enumerate() {
            let (name, value) = match field {
                Field::Named { name, value } => (Some((name.symbol, self.span(name))), value),
                Field::Keyed { key, value } => {
                    let ty = self.key(key, true);
                    let name = self.types.string_value(ty).map(|name| (name, self.frame.ast[key].span));
                    keys.extend(name.is_none().then_some(ty));
                    (name, value)
                }
                Field::Positional(value) if index + 1 == fields.len() => {
                    let pack = self.values(value, element);
                    keys.push(Ty::NUMBER);
                    values.extend(pack.types.iter().copied().chain(pack.get(pack.types.len())));
                    continue;
                }
                Field::Positional(value) => {
                    keys.push(Ty::NUMBER);
                    (None, value)
                }
            };
            let Some((name, span)) = name else {
                values.push(self.value(value, element));
                continue;
            };
            let expected = shape.and_then(|shape| self.expected_field(shape, name, span)).or(fallback);
            let exact = self.value(value, expected);
            let ty = self.field_type(name, exact);
            named.insert(
                name,
                TableField { ty, exact: if ty == Ty::ANY && shape.is_none() { ty } else { exact } },
            );
        }
        let (exact_key, exact_value) =
            (self.summarise(keys, indexer.map(|it| it.0)), self.summarise(values, indexer.map(|it| it.1)));
        let (key, value) = (self.widen(exact_key), self.widen(exact_value));
        let (is_literal, frame) = (shape.is_some(), self.frame.id);
        let (metatable, is_sealed, is_dynamic) = (None, false, false);
        self.tables.push(Table {
            fields: named,
            key,
            value,
            exact_key,
            exact_value,
            metatable,
            is_literal,
            is_sealed,
            is_dynamic,
            frame,
        });
        let ty = self.types.add(Kind::Table(TableId(self.tables.len() - 1)));
        if self.frame.is_generic {
            self.types.mark_generic(ty);
        }
        ty
    }

    /// The type of a field that starts with such a value. Nil and `false` often hold a place.
    pub fn field_type(&mut self, name: Symbol, first: Ty) -> Ty {
        let is_placeholder = matches!(first, Ty::FALSE)
            || (self.frame.is_plain && !matches!(self.types[first], Kind::Table(_) | Kind::Function(_)));
        if first == Ty::NIL || (is_placeholder && self.assigned_fields.contains(&name)) {
            Ty::ANY
        } else {
            self.widen(first)
        }
    }

    /// One type for many values. Of a long list it keeps those that will not fit what is expected.
    fn summarise(&mut self, mut all: Vec<Ty>, expected: Option<Ty>) -> Ty {
        all.sort_unstable();
        all.dedup();
        if all.len() <= MAX_ALTERNATIVES {
            return self.types.union(all);
        }
        if let Some(expected) = expected.filter(|&it| it != Ty::ANY) {
            let misfit = all.into_iter().find(|&ty| !self.fits(ty, expected));
            return misfit.unwrap_or(expected);
        }
        let all = self.types.union(all);
        // Literals stay, since a literal union may be wanted of them.
        if self.runtime_type(all) == Some(Ty::TABLE) { Ty::TABLE } else { all }
    }

    /// The one alternative of the expected type that a constructor can be meant as.
    fn expected_shape(&mut self, expected: Ty, fields: &[Field]) -> Option<Ty> {
        let mut shapes = self.alternatives(expected);
        shapes.retain(|&shape| match self.types[shape] {
            Kind::Named(id, _) => matches!(self.declared[id].form, Form::Interface),
            Kind::Record(_) | Kind::Array(_) | Kind::Intersection(_) => true,
            _ => false,
        });
        if shapes.len() > 1 {
            shapes.retain(|&shape| fields.iter().all(|&field| self.could_have(shape, field)));
        }
        if let [only] = shapes[..] { Some(only) } else { None }
    }

    fn could_have(&mut self, shape: Ty, field: Field) -> bool {
        let Field::Named { name, value } = field else { return self.indexer(shape).is_some() };
        let given = self.evident(self.frame.ast, value);
        match self.member(shape, name.symbol) {
            Lookup::Found(Member { ty, .. }) | Lookup::Entry(ty) => {
                given == Ty::BOOLEAN || self.fits(given, ty)
            }
            Lookup::Absent | Lookup::Sealed => false,
        }
    }

    fn expected_field(&mut self, shape: Ty, name: Symbol, span: Span) -> Option<Ty> {
        match self.member(shape, name) {
            Lookup::Found(Member { ty, .. }) | Lookup::Entry(ty) => Some(ty),
            Lookup::Absent | Lookup::Sealed => {
                // `{}` is written for any table.
                if self.frame.is_strict && !self.field_names(shape).is_empty() {
                    self.report_missing("E2003", shape, name, span);
                }
                None
            }
        }
    }

    /// The value has been passed, returned or stored.
    pub(super) fn seal(&mut self, ty: Ty) {
        if let Kind::Table(id) = self.types[ty] {
            let table = &mut self.tables[id.0];
            table.is_sealed |= table.frame == self.frame.id;
        }
    }

    /// A closure sees the tables that it captures as sealed.
    fn is_open(&self, id: TableId) -> bool {
        let table = &self.tables[id.0];
        !table.is_sealed && table.frame == self.frame.id
    }

    /// Whether code that the checker cannot follow may have given it a field.
    pub fn may_gain(&self, id: TableId, name: Symbol) -> bool {
        let table = &self.tables[id.0];
        let is_loose = !self.frame.is_strict && !table.is_literal;
        table.metatable.is_some() || (is_loose && (!self.is_open(id) || self.assigned_fields.contains(&name)))
    }

    /// Whether it may have metamethods.
    pub(super) fn may_have_metatable(&self, id: TableId) -> bool {
        self.tables[id.0].metatable.is_some() || (!self.frame.is_strict && !self.is_open(id))
    }

    pub(super) fn table_member(&mut self, mut id: TableId, name: Symbol) -> Lookup {
        const MAX_LINKS: usize = 16;
        for _ in 0..MAX_LINKS {
            let table = &self.tables[id.0];
            if let Some(field) = table.fields.get(&name) {
                return Lookup::Found(Member::plain(field.ty));
            }
            if table.is_dynamic || !matches!(table.key, Ty::NEVER | Ty::NUMBER) {
                break;
            }
            let Some(metatable) = table.metatable else { return Lookup::Absent };
            let (Kind::Table(metatable), word) = (self.types.kind(metatable), self.symbol("__index")) else {
                break;
            };
            let Some(index) = self.tables[metatable.0].fields.get(&word).map(|field| field.ty) else { break };
            match self.types[index] {
                Kind::Table(next) => id = next,
                Kind::Record(_) | Kind::Named(..) => {
                    if let found @ Lookup::Found(_) = self.member(index, name) {
                        return found;
                    }
                    break;
                }
                _ => break,
            }
        }
        Lookup::Found(Member::plain(Ty::ANY))
    }

    /// Values of several kinds are a tuple more often than a union, and so are `any`.
    fn of_one_kind(&mut self, ty: Ty) -> Ty {
        let present = self.without_nil(ty);
        if self.runtime_type(present).is_some() { present } else { Ty::ANY }
    }

    pub(super) fn table_indexer(&mut self, id: TableId) -> Option<(Ty, Ty)> {
        let Table { key, value, metatable, .. } = self.tables[id.0];
        (key != Ty::NEVER && metatable.is_none()).then(|| (key, self.of_one_kind(value)))
    }

    pub(super) fn table_entries(&mut self, id: TableId) -> (Ty, Ty) {
        let table = &self.tables[id.0];
        if table.is_dynamic
            || table.fields.len() > MAX_ALTERNATIVES
            || (self.frame.is_plain && !self.is_open(id))
        {
            return (Ty::ANY, Ty::ANY);
        }
        let names = table.fields.keys().map(|&name| self.types.literal(Literal::String(name), true));
        let keys: Tys = names.chain([table.exact_key]).collect();
        let values: Tys = table.fields.values().map(|field| field.ty).chain([table.value]).collect();
        let (keys, values) = (self.types.union(keys), self.types.union(values));
        (self.of_one_kind(keys), self.of_one_kind(values))
    }

    /// `defines` for a `function` statement, which may add to a table of its own function at any time.
    pub(super) fn write_table_field(
        &mut self,
        id: TableId,
        name: Symbol,
        value: Ty,
        span: Span,
        defines: bool,
    ) {
        let table = &self.tables[id.0];
        let is_open = self.is_open(id) || (defines && table.frame == self.frame.id);
        let ty = match table.fields.get(&name).map(|field| field.ty) {
            None if is_open => self.field_type(name, value),
            None => {
                if self.frame.is_strict
                    && table.metatable.is_none()
                    && matches!(self.table_member(id, name), Lookup::Absent)
                {
                    let ty = self.types.add(Kind::Table(id));
                    self.report_missing("E2051", ty, name, span);
                }
                Ty::ANY
            }
            Some(known) => self.rewritten(known, value, is_open, span),
        };
        if !self.frame.is_quiet || is_open {
            let exact =
                if self.tables[id.0].fields.contains_key(&name) || ty == Ty::ANY { ty } else { value };
            self.tables[id.0].fields.insert(name, TableField { ty, exact });
        }
    }

    /// It is one of several tables that an assignment may have gone to.
    pub(super) fn gain_field(&mut self, id: TableId, name: Symbol) {
        self.tables[id.0].fields.insert(name, TableField { ty: Ty::ANY, exact: Ty::ANY });
    }

    /// The type of a field or element that nobody declared, once another value is assigned to it.
    fn rewritten(&mut self, known: Ty, value: Ty, is_open: bool, span: Span) -> Ty {
        let is_replaceable = matches!(self.types[known], Kind::Table(_) | Kind::Function(_));
        if known == value
            || (self.fits(value, known) && !is_replaceable)
            || (value == Ty::NIL && !self.frame.is_strict)
        {
            return known;
        }
        let is_same_kind = self.alternatives(value).iter().any(|&part| {
            let kind = self.runtime_type(part);
            kind.is_none() || self.alternatives(known).iter().any(|&it| self.runtime_type(it) == kind)
        });
        let is_fault =
            if self.frame.is_strict && !is_replaceable { true } else { !is_same_kind && value != Ty::FALSE };
        if is_fault && !is_open && !self.frame.is_plain {
            self.require(value, known, span, |this| format!(" for {}", this.quote(span)));
            return known;
        }
        Ty::ANY
    }

    pub(super) fn write_table_element(&mut self, id: TableId, key: Ty, value: Ty, expr: ExprId) {
        let Table { key: keys, value: values, .. } = self.tables[id.0];
        let is_open = self.is_open(id) || self.table_indexer(id).is_none_or(|(_, it)| it == Ty::ANY);
        let is_same_key = keys != Ty::NEVER && self.fits(key, keys);
        let values = match value {
            Ty::NIL => return,
            _ if is_same_key => self.rewritten(values, value, is_open, self.frame.ast[expr].span),
            _ if keys == Ty::NEVER && self.is_open(id) && !self.frame.is_plain => {
                self.field_type_of_element(value)
            }
            _ => Ty::ANY,
        };
        let key = self.widen(key);
        let (keys, is_number) = (self.types.either(keys, key), self.runtime_type(key) == Some(Ty::NUMBER));
        let table = &mut self.tables[id.0];
        (table.key, table.exact_key, table.value, table.exact_value) = (keys, keys, values, values);
        table.is_dynamic |= !is_number;
    }

    /// A first element decides the type only if it is no literal, which a literal union may be wanted of.
    fn field_type_of_element(&mut self, value: Ty) -> Ty {
        if self.widen(value) == value && !matches!(self.types[value], Kind::Table(_)) {
            value
        } else {
            Ty::ANY
        }
    }
}
