//! What name resolution finds out about one unit, in tables beside its tree.

use std::ops::{Index, IndexMut};

use ahash::{AHashMap, AHashSet};
use indexmap::IndexMap;
use smallvec::SmallVec;
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::*;

use crate::constant::Constant;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct VariableId(pub u32);

/// Anything with a name and a scope: a value, a type or both.
#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Name,
    pub kind: VariableKind,
    /// How many functions are around it.
    pub function_depth: u32,
    /// How many scopes are around it. The top level is 1.
    pub scope_depth: u32,
    pub ty: Option<TypeId>,
    /// The value of the same name that it hides.
    pub hides: Option<VariableId>,
    /// Its uses are replaced by this, and it has no local.
    pub constant: Option<Constant>,
    /// For a hoisted name, where its declaration ends.
    pub ready_at: Option<u32>,
    /// False if `@if` dropped every declaration of it.
    pub is_kept: bool,
    pub is_used: bool,
    pub is_assigned: bool,
    /// Whether a function other than its own assigns it.
    pub is_assigned_by_closure: bool,
    pub is_exported: bool,
    pub is_debug_only: bool,
    /// With the message, if there is one.
    pub deprecated: Option<Option<Symbol>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Local,
    Parameter,
    /// The implicit `self`.
    Receiver,
    Super,
    Const,
    Function,
    /// An index into [`Resolution::classes`].
    Class(usize),
    /// An index into [`Resolution::enums`].
    Enum(usize),
    /// The name is the exported one, and absent for `* as`.
    Import {
        import: Id<Import>,
        name: Option<Symbol>,
    },
    Alias(TypeId),
    Interface(Id<Class>),
    /// A `declare class`.
    Outside {
        class: Id<Class>,
        is_widget: bool,
    },
    TypeParameter,
}

/// What a module has under one name.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offer {
    pub value: Option<VariableId>,
    pub ty: Option<VariableId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Folded {
    pub value: Constant,
    /// False where the source is plain Lua that says the same, and reads better.
    pub replaces: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct ClassInfo {
    pub class: Id<Class>,
    pub variable: VariableId,
    /// What the first name after `extends` is, unless it is a global.
    pub parent: Option<VariableId>,
}

/// A use of a function, class, enum or import, to check once all units are resolved.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    pub expr: ExprId,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Value,
    Call,
    CallStatement,
    /// `X.new(...)`
    New,
}

#[derive(Clone, Copy, Debug)]
pub struct GlobalUse {
    pub name: Name,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    ReadByDecorator,
    Write,
    /// A test of whether it exists.
    Test,
    /// `declare` or `@global`.
    Declare,
    /// `_G.name = value`, or a write under `@nocheck`.
    DeliberateWrite,
}

/// A slash command or a saved variable, which an addon may take only once.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The code of the error for a second claim.
    pub code: &'static str,
    pub name: String,
    pub span: Span,
}

#[derive(Default)]
pub struct Resolution {
    /// False for a unit that is broken or not resolved yet. Its tables are then empty.
    pub is_done: bool,
    pub variables: Vec<Variable>,
    pub(super) uses: Vec<Option<VariableId>>,
    pub(super) type_uses: Vec<Option<VariableId>>,
    pub(super) bindings: Vec<Option<VariableId>>,
    /// Declarations that are no bindings, by the end of their name.
    pub(super) named: AHashMap<u32, VariableId>,
    pub(super) folded: Vec<Option<Folded>>,
    /// Where the statements and members that `@if` dropped end.
    pub(super) dropped: AHashSet<u32>,
    pub exports: IndexMap<Symbol, Offer, ahash::RandomState>,
    pub dropped_exports: AHashSet<Symbol>,
    /// Every top-level name.
    pub internals: IndexMap<Symbol, Offer, ahash::RandomState>,
    /// Those that `@if` kept.
    pub imports: Vec<Id<Import>>,
    pub classes: Vec<ClassInfo>,
    pub enums: Vec<IndexMap<Symbol, Constant, ahash::RandomState>>,
    /// The bodies of loops that have a `continue`, by their start, and whether they have a `break` too.
    pub continued_loops: AHashMap<u32, bool>,
    pub references: Vec<Reference>,
    /// The statements that assign a variable or a field, in source order.
    pub assignments: Vec<Statement>,
    pub globals: Vec<GlobalUse>,
    pub claims: Vec<Claim>,
    /// Types that the whole package sees.
    pub ambient_types: Vec<VariableId>,
    /// Each `declare module`, with the names in it.
    pub declared_modules: Vec<(Symbol, Vec<Symbol>)>,
    /// The functions declared with a `@deferred` parameter.
    pub deferring: Vec<Symbol>,
}

impl Resolution {
    pub(super) fn for_tree(ast: &Ast) -> Self {
        Resolution {
            uses: vec![None; ast.expr_count()],
            folded: vec![None; ast.expr_count()],
            type_uses: vec![None; ast.type_count()],
            bindings: vec![None; ast.binding_count()],
            ..Resolution::default()
        }
    }

    /// Absent for a global, and for an expression that is no name.
    #[inline]
    pub fn variable_of(&self, expr: ExprId) -> Option<VariableId> {
        self.uses[expr.index()]
    }

    /// The import and the exported name that an expression stands for, as `name` or as `Module.name`.
    pub fn imported(&self, ast: &Ast, expr: ExprId) -> Option<(Id<Import>, Symbol)> {
        let (base, member) = match ast[expr].kind {
            ExprKind::Member { object, name } => (object, Some(name.symbol)),
            _ => (expr, None),
        };
        match (self[self.variable_of(base)?].kind, member) {
            (VariableKind::Import { import, name: Some(name) }, None)
            | (VariableKind::Import { import, name: None }, Some(name)) => Some((import, name)),
            _ => None,
        }
    }

    /// The string that an expression folds to.
    pub fn text(&self, expr: ExprId) -> Option<Symbol> {
        if let Constant::String(text) = self.constant(expr)? { Some(text) } else { None }
    }

    /// What the first name of a named type is.
    pub fn type_of(&self, ty: TypeId) -> Option<VariableId> {
        self.type_uses[ty.index()]
    }

    pub fn bound(&self, binding: Id<Binding>) -> Option<VariableId> {
        self.bindings[binding.index()]
    }

    /// What a function, class, enum or import declares. For a method's name, its `self`.
    pub fn declared(&self, name: Name) -> Option<VariableId> {
        self.named.get(&name.end).copied()
    }

    /// The variables that a declaration gives a value.
    pub fn declared_by(&self, ast: &Ast, statement: &Statement) -> SmallVec<VariableId, 2> {
        let one = match statement.kind {
            StatementKind::Local { names, .. } => {
                return names.ids().filter_map(|name| self.bound(name)).collect();
            }
            StatementKind::Const { binding, .. } => self.bound(binding),
            StatementKind::Function { target, .. } => {
                self.variable_of(target).filter(|&it| self[it].ready_at.is_some())
            }
            StatementKind::LocalFunction { name, .. } | StatementKind::Enum { name, .. } => {
                self.declared(name)
            }
            StatementKind::Class(class) => self.declared(ast[class].name),
            _ => None,
        };
        one.into_iter().collect()
    }

    #[inline]
    pub fn folded(&self, expr: ExprId) -> Option<Folded> {
        self.folded[expr.index()]
    }

    #[inline]
    pub fn constant(&self, expr: ExprId) -> Option<Constant> {
        Some(self.folded(expr)?.value)
    }

    pub fn is_dropped(&self, span: Span) -> bool {
        self.dropped.contains(&span.end)
    }

    pub fn offered(&self, name: Symbol, form: ImportForm) -> Option<Offer> {
        let internal = || self.internals.get(&name).filter(|_| form == ImportForm::Internal);
        self.exports.get(&name).or_else(internal).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = VariableId> + use<> {
        (0..self.variables.len() as u32).map(VariableId)
    }
}

impl Index<VariableId> for Resolution {
    type Output = Variable;

    #[inline]
    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0 as usize]
    }
}

impl IndexMut<VariableId> for Resolution {
    #[inline]
    fn index_mut(&mut self, id: VariableId) -> &mut Variable {
        &mut self.variables[id.0 as usize]
    }
}
