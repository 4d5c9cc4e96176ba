//! Types. Each is stored once, so equal types have equal ids, and none is larger than a limit.

mod display;
mod unions;

use std::rc::Rc;

use indexmap::IndexSet;
use smallvec::SmallVec;
use wowlua_analysis::typing::UnitId;
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::Modifiers;

use crate::code::{ClosureId, TableId};
use crate::declared::{DefinitionId, ScopeId};

/// A type beyond either of these is `any`. They bound every walk over one.
const MAX_SIZE: u32 = 20_000;
const MAX_HEIGHT: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ty(u32);

pub type Tys = SmallVec<Ty, 4>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One of the constants of [`Ty`].
    Basic(&'static str),
    /// It is fresh if it comes straight from an expression, and then a variable widens it.
    Literal {
        value: Literal,
        is_fresh: bool,
    },
    Union(Rc<[Ty]>),
    /// Of functions, these are overloads.
    Intersection(Rc<[Ty]>),
    Array(Ty),
    /// A map is a record with only an indexer.
    Record(Rc<Record>),
    /// What a table constructor made. It changes as the code assigns to it.
    Table(TableId),
    Function(Rc<Signature>),
    /// An instance of a class, an interface, an enum, or an alias inside itself.
    Named(DefinitionId, Rc<[Ty]>),
    EnumMember(DefinitionId, Symbol),
    /// The table of a class or an enum.
    Static(DefinitionId),
    /// A declared namespace or module.
    Namespace(ScopeId),
    Exports(UnitId),
    /// An index into [`Types::parameters`].
    Parameter(u32),
    /// The argument for a pack parameter, or a function's results.
    Pack(Rc<Pack>),
    /// The results of a function that does not declare them.
    Returned(ClosureId),
    Secret(Ty),
    /// The three packs of `Thread<A, Y, R>`.
    Coroutine(Rc<[Ty]>),
    /// These wait for their type parameters to be substituted.
    ClassOf(Ty),
    Keyof(Ty),
    Indexed(Ty, Ty),
    EventArgs(Ty),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Literal {
    /// The bits of the double.
    Number(u64),
    String(Symbol),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record {
    pub fields: indexmap::IndexMap<Symbol, Member, ahash::RandomState>,
    pub indexer: Option<(Ty, Ty)>,
}

impl std::hash::Hash for Record {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        // Equality ignores the order of the fields.
        let mixed =
            self.fields.iter().map(|(name, field)| (name.index() as u64 + 1) * (u64::from(field.ty.0) + 1));
        (mixed.fold(0, u64::wrapping_add), self.indexer).hash(state);
    }
}

/// A field, a method or an accessor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub ty: Ty,
    pub modifiers: Modifiers,
    /// What declares it, unless that is a record or a table.
    pub owner: Option<DefinitionId>,
    /// What a setter takes.
    pub written: Option<Ty>,
}

impl Member {
    pub fn plain(ty: Ty) -> Self {
        Member { ty, modifiers: Modifiers::NONE, owner: None, written: None }
    }
}

/// Several values: arguments, parameters or results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pack {
    pub types: Tys,
    pub tail: Tail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tail {
    #[default]
    None,
    /// `...T`
    Each(Ty),
    /// `T...`
    Spread(Ty),
}

impl Pack {
    pub fn one(ty: Ty) -> Self {
        Pack { types: smallvec::SmallVec::inline([ty]), tail: Tail::None }
    }

    pub fn each(ty: Ty) -> Self {
        Pack { types: Tys::new(), tail: Tail::Each(ty) }
    }

    pub fn any() -> Self {
        Pack::each(Ty::ANY)
    }

    /// Absent past its end.
    pub fn get(&self, index: usize) -> Option<Ty> {
        self.types.get(index).copied().or(match self.tail {
            Tail::None => None,
            Tail::Each(ty) => Some(ty),
            Tail::Spread(_) => Some(Ty::ANY),
        })
    }

    pub fn at(&self, index: usize) -> Ty {
        self.get(index).unwrap_or(Ty::NIL)
    }

    pub fn after(&self, count: usize) -> Pack {
        Pack { types: self.types.iter().skip(count).copied().collect(), tail: self.tail }
    }

    pub fn extend(&mut self, rest: Pack) {
        self.types.extend(rest.types);
        self.tail = rest.tail;
    }

    fn parts(&self) -> impl Iterator<Item = Ty> {
        let tail = if let Tail::Each(ty) | Tail::Spread(ty) = self.tail { Some(ty) } else { None };
        self.types.iter().copied().chain(tail)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub generics: Tys,
    /// One with a default admits nil.
    pub parameters: Pack,
    pub names: Vec<Option<Symbol>>,
    /// A [`Kind::Pack`] or a [`Kind::Returned`].
    pub results: Ty,
    /// The position of the parameter that the result narrows, and to what.
    pub predicate: Option<(usize, Ty)>,
    /// Whether the first parameter is an implicit `self`.
    pub is_method: bool,
    /// Whether it is a function with no annotation at all.
    pub is_bare: bool,
}

impl Signature {
    pub fn new(parameters: Pack, results: Ty) -> Self {
        let (generics, names) = (Tys::new(), Vec::new());
        Signature { generics, parameters, names, results, predicate: None, is_method: false, is_bare: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub name: Symbol,
    pub constraint: Option<Ty>,
    pub is_pack: bool,
}

macro_rules! basic_types {
    ($($name:ident = $index:literal $word:literal,)*) => {
        impl Ty {
            $(pub const $name: Ty = Ty($index);)*
        }
        /// As they are written.
        pub const BASIC: &[(&str, Ty)] = &[$(($word, Ty::$name)),*];
    };
}

basic_types! {
    ANY = 0 "any",
    UNKNOWN = 1 "unknown",
    NEVER = 2 "never",
    NIL = 3 "nil",
    BOOLEAN = 4 "boolean",
    TRUE = 5 "true",
    FALSE = 6 "false",
    NUMBER = 7 "number",
    STRING = 8 "string",
    THREAD = 9 "thread",
    USERDATA = 10 "userdata",
    TABLE = 11 "table",
    FUNCTION = 12 "function",
    EVENT_NAME = 13 "EventName",
    MESSAGE_NAME = 14 "MessageName",
    SELF = 15 "Self",
}

#[derive(Clone, Copy)]
struct Measure {
    size: u32,
    height: u32,
    /// Whether a substitution could change it.
    is_generic: bool,
}

pub struct Types {
    kinds: IndexSet<Kind, ahash::RandomState>,
    measures: Vec<Measure>,
    pub parameters: Vec<Parameter>,
    /// The aliases that types were first given, for messages.
    pub aliases: ahash::AHashMap<Ty, Symbol>,
    pub substitutions: ahash::AHashMap<(Ty, crate::generics::Bindings), Ty>,
}

impl Types {
    pub fn new() -> Self {
        let (measures, parameters) = (Vec::new(), Vec::new());
        let mut types = Types {
            kinds: IndexSet::default(),
            measures,
            parameters,
            aliases: Default::default(),
            substitutions: Default::default(),
        };
        BASIC.iter().for_each(|&(word, _)| _ = types.add(Kind::Basic(word)));
        types.mark_generic(Ty::SELF);
        types
    }

    #[inline]
    pub fn kind(&self, ty: Ty) -> Kind {
        self[ty].clone()
    }

    pub fn is_generic(&self, ty: Ty) -> bool {
        self.measures[ty.0 as usize].is_generic
    }

    pub fn mark_generic(&mut self, ty: Ty) {
        self.measures[ty.0 as usize].is_generic = true;
    }

    pub fn add(&mut self, kind: Kind) -> Ty {
        if let Some(index) = self.kinds.get_index_of(&kind) {
            return Ty(index as u32);
        }
        let is_generic = matches!(kind, Kind::Parameter(_));
        let mut whole = Measure { size: 1, height: 1, is_generic };
        kind.for_each_part(|part| {
            let part = self.measures[part.0 as usize];
            whole.size = whole.size.saturating_add(part.size);
            whole.height = whole.height.max(part.height + 1);
            whole.is_generic |= part.is_generic;
        });
        if whole.size > MAX_SIZE || whole.height > MAX_HEIGHT {
            return Ty::ANY;
        }
        self.kinds.insert(kind);
        self.measures.push(whole);
        Ty(self.measures.len() as u32 - 1)
    }

    pub fn pack(&mut self, pack: Pack) -> Ty {
        self.add(Kind::Pack(pack.into()))
    }

    pub fn function(&mut self, signature: Signature) -> Ty {
        self.add(Kind::Function(signature.into()))
    }

    pub fn literal(&mut self, value: Literal, is_fresh: bool) -> Ty {
        self.add(Kind::Literal { value, is_fresh })
    }

    pub fn secret(&mut self, ty: Ty) -> Ty {
        if matches!(self[ty], Kind::Secret(_)) { ty } else { self.add(Kind::Secret(ty)) }
    }

    pub fn new_parameter(&mut self, name: Symbol, is_pack: bool) -> Ty {
        self.parameters.push(Parameter { name, constraint: None, is_pack });
        self.add(Kind::Parameter(self.parameters.len() as u32 - 1))
    }

    pub fn parameter(&self, ty: Ty) -> Option<Parameter> {
        if let Kind::Parameter(index) = self[ty] { Some(self.parameters[index as usize]) } else { None }
    }

    pub fn string_value(&self, ty: Ty) -> Option<Symbol> {
        if let Kind::Literal { value: Literal::String(text), .. } = self[ty] { Some(text) } else { None }
    }
}

impl std::ops::Index<Ty> for Types {
    type Output = Kind;

    #[inline]
    fn index(&self, ty: Ty) -> &Kind {
        &self.kinds[ty.0 as usize]
    }
}

impl Kind {
    fn for_each_part(&self, mut visit: impl FnMut(Ty)) {
        match self {
            Kind::Union(parts)
            | Kind::Intersection(parts)
            | Kind::Named(_, parts)
            | Kind::Coroutine(parts) => parts.iter().copied().for_each(visit),
            &(Kind::Array(part)
            | Kind::Secret(part)
            | Kind::ClassOf(part)
            | Kind::Keyof(part)
            | Kind::EventArgs(part)) => visit(part),
            &Kind::Indexed(object, key) => [object, key].into_iter().for_each(visit),
            Kind::Record(record) => {
                record.fields.values().for_each(|field| visit(field.ty));
                record.indexer.into_iter().flat_map(<[Ty; 2]>::from).for_each(visit);
            }
            Kind::Function(signature) => {
                let narrowed = signature.predicate.map(|(_, ty)| ty);
                signature.parameters.parts().chain([signature.results]).chain(narrowed).for_each(visit)
            }
            Kind::Pack(pack) => pack.parts().for_each(visit),
            _ => {}
        }
    }
}
