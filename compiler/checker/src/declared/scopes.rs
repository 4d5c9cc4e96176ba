//! Putting declarations into scopes, and finding the type of a name.

use wowlua_analysis::typing::{Access, Constant, Kind as UnitKind, Target, UnitId, unmarked};
use wowlua_syntax::ast::*;
use wowlua_syntax::{Symbol, parse_wowlua};

use super::{
    Definition, DefinitionId, Event, Form, GLOBAL, Progress, Scope, ScopeId, TypeName, ValueDeclaration,
};
use crate::checker::Checker;
use crate::types::{BASIC, Kind, Ty};

/// What an import names.
#[derive(Clone, Copy)]
pub(super) enum Module {
    Unit(UnitId),
    Declared(ScopeId),
    Unknown,
}

impl<'a> Checker<'a> {
    pub fn declare_builtins(&mut self) {
        for &(word, ty) in BASIC {
            let name = self.symbol(word);
            self.declared.name_type(GLOBAL, name, ty);
        }
        self.declare_text(include_str!("builtin.d.wowlua"), Some(GLOBAL));
    }

    /// Declares the host's text, in a scope of its own unless another is given.
    pub(super) fn declare_text(&mut self, text: &str, into: Option<ScopeId>) -> ScopeId {
        let ast: &Ast = self.trees.alloc(parse_wowlua(text.as_bytes(), self.strings).ast.unwrap_or_default());
        let home = self.declared.add_scope(Scope::new(Some(GLOBAL), ast, None));
        ast[ast.main.statements].iter().for_each(|item| self.declare_item(into.unwrap_or(home), home, item));
        home
    }

    /// Returns the scope of its top level.
    pub fn declare_unit(&mut self, index: UnitId) -> ScopeId {
        let (unit, resolution) = (&self.units[index], &self.resolutions[index]);
        let (ast, home) =
            (&unit.ast, self.declared.add_scope(Scope::new(Some(GLOBAL), &unit.ast, Some(index))));
        for global in &resolution.globals {
            if matches!(global.access, Access::Write | Access::DeliberateWrite) {
                *self.declared.global_writes.entry(global.name.symbol).or_default() += 1;
            }
            if matches!(global.access, Access::Write | Access::DeliberateWrite | Access::Declare) {
                self.declared.replaced.insert(global.name.symbol);
            }
        }
        if !resolution.is_done || unit.is_plain {
            return home;
        }
        for whole in ast[ast.main.statements].iter().filter(|whole| !resolution.is_dropped(whole.span)) {
            match unmarked(ast, whole).kind {
                StatementKind::Import(import) => {
                    for name in &ast[ast[import].names] {
                        let exported =
                            (ast[import].form != ImportForm::Namespace).then_some(name.exported.symbol);
                        self.declared[home]
                            .types
                            .insert(name.local.symbol, TypeName::Import(import, exported));
                    }
                }
                StatementKind::Declare(_) => self.declare_item(GLOBAL, home, whole),
                _ if unit.kind == UnitKind::Declarations => self.declare_item(GLOBAL, home, whole),
                _ => self.declare_item(home, home, whole),
            }
        }
        home
    }

    /// The scope for a block: the outer one, unless it declares types.
    pub fn declare_block(&mut self, outer: ScopeId, statements: &[Statement]) -> ScopeId {
        let (ast, mut scope) = (self.frame.ast, outer);
        for whole in statements {
            if let StatementKind::Alias { .. } | StatementKind::Interface(_) = unmarked(ast, whole).kind {
                if scope == outer {
                    scope = self.declared.inside(outer);
                }
                self.declare_item(scope, scope, whole);
            }
        }
        scope
    }

    /// Whether `@if` has dropped a statement or a member.
    pub(super) fn is_dropped(&self, home: ScopeId, span: Span) -> bool {
        self.declared[home].unit.is_some_and(|unit| self.resolutions[unit].is_dropped(span))
    }

    /// The arguments of a decorator that is a bare name, if the list has it.
    pub fn decorator(&self, ast: &'a Ast, list: List<Decorator>, word: &str) -> Option<&'a [ExprId]> {
        ast[list].iter().find_map(|decorator| {
            let (path, arguments) = decorator.path_and_arguments(ast);
            matches!(ast[path].kind, ExprKind::Name(name) if self.strings.get(name) == word.as_bytes())
                .then_some(arguments)
        })
    }

    /// `home` is where it is written, and `into` is where its name is seen.
    fn declare_item(&mut self, into: ScopeId, home: ScopeId, whole: &Statement) {
        let ast = self.declared[home].ast;
        let decorators = if let StatementKind::Marked { decorators, .. } = whole.kind {
            decorators
        } else {
            List::default()
        };
        let condition = self.decorator(ast, decorators, "if").and_then(<[_]>::first);
        let is_false = self.declared[home].unit.zip(condition).is_some_and(|(unit, &condition)| {
            self.resolutions[unit].constant(condition).is_some_and(|value| !value.is_true())
        });
        if is_false || self.is_dropped(home, whole.span) {
            return;
        }
        let mut statement = unmarked(ast, whole);
        if let StatementKind::Declare(inner) = statement.kind {
            statement = &ast[inner];
        }
        match statement.kind {
            StatementKind::Alias { name, generics, ty } => {
                self.define(into, home, name.symbol, generics, Form::Alias(ty));
            }
            StatementKind::Interface(class) => self.define_class(into, home, class, Form::Interface),
            StatementKind::Class(class) => self.define_class(into, home, class, Form::Class),
            StatementKind::Enum { name, members } => {
                let is_text = |value: ExprId| match self.declared[home].unit {
                    Some(unit) => matches!(self.resolutions[unit].constant(value), Some(Constant::String(_))),
                    None => matches!(ast[value].kind, ExprKind::String(_)),
                };
                let first = ast[members].first().and_then(|member| member.value);
                let base = if first.is_some_and(is_text) { Ty::STRING } else { Ty::NUMBER };
                let members = ast[members].iter().map(|member| member.name.symbol).collect();
                let id = self.define(into, home, name.symbol, List::default(), Form::Enum { members, base });
                self.declare_static(into, id);
            }
            StatementKind::Ambient(ambient) => {
                let is_widget = self.decorator(ast, decorators, "widget").is_some();
                self.nested((), |this| this.declare_ambient(into, home, ast[ambient], is_widget));
            }
            _ => {}
        }
    }

    fn declare_ambient(&mut self, into: ScopeId, home: ScopeId, ambient: Ambient, is_widget: bool) {
        let ast = self.declared[home].ast;
        match ambient {
            Ambient::Function { target, signature } => {
                let links = std::iter::successors(Some(target), |&link| ast[link].kind.leading_operand());
                let mut path: Vec<_> = links.filter_map(|link| last_name(ast, link)).collect();
                path.reverse();
                let Some(name) = path.pop() else { return };
                let owner =
                    path.into_iter().fold(into, |outer, name| self.namespace(outer, home, name, true));
                let is_method = matches!(ast[target].kind, ExprKind::Method { .. });
                self.declare_value(owner, name, ValueDeclaration::Function { home, signature, is_method });
            }
            Ambient::Variable { binding, constant } => {
                let name = ast[binding].name.symbol;
                self.declare_value(into, name, ValueDeclaration::Variable(home, ast[binding].ty));
                self.declared[into].values[&name].is_constant = constant;
            }
            Ambient::Class(class) => self.define_class(into, home, class, Form::Outside { is_widget }),
            Ambient::Event { name, signature } | Ambient::Message { name, signature } => {
                let is_message = matches!(ambient, Ambient::Message { .. });
                self.declare_event(name, Event { home, signature, is_message });
            }
            Ambient::Namespace { name, items } => {
                let namespace = self.namespace(into, home, name.symbol, false);
                self.declare_items(namespace, home, items);
            }
            Ambient::Module { path, items } => {
                let unit = self.declared[home].unit.map(|unit| &self.units[unit]);
                let package =
                    unit.and_then(|unit| unit.id.split_once(':')).map(|(package, _)| format!("{package}:"));
                let id = package.unwrap_or_default() + self.text(path).trim_start_matches('/');
                let module = self
                    .declared
                    .modules
                    .get(&id)
                    .copied()
                    .flatten()
                    .unwrap_or_else(|| self.declared.inside(home));
                (self.declared[module].name, self.declared[module].is_open) = (Some(path), true);
                self.declared.modules.insert(id, Some(module));
                self.declare_items(module, home, items);
            }
        }
    }

    /// A namespace may be written in several files, and its items see each other's types.
    fn declare_items(&mut self, namespace: ScopeId, outer: ScopeId, items: List<Statement>) {
        let (ast, home) = (self.declared[outer].ast, self.declared.inside(outer));
        ast[items].iter().for_each(|item| self.declare_item(namespace, home, item));
        self.declared[home].types = self.declared[namespace].types.clone();
    }

    /// `is_open` if it is only implied by a function's name.
    fn namespace(&mut self, outer: ScopeId, home: ScopeId, name: Symbol, is_open: bool) -> ScopeId {
        let declarations = self.declared[outer].values.get(&name).into_iter().flat_map(|it| &it.declarations);
        for declaration in declarations {
            if let ValueDeclaration::Known(ty) = *declaration
                && let Kind::Namespace(scope) = self.types[ty]
            {
                return scope;
            }
        }
        let scope = self.declared.inside(home);
        (self.declared[scope].name, self.declared[scope].is_open) = (Some(name), is_open);
        self.declared[outer].types.entry(name).or_insert(TypeName::Namespace(scope));
        let ty = self.types.add(Kind::Namespace(scope));
        self.declare_value(outer, name, ValueDeclaration::Known(ty));
        scope
    }

    fn declare_value(&mut self, into: ScopeId, name: Symbol, declaration: ValueDeclaration) {
        self.declared[into].values.entry(name).or_default().declarations.push(declaration);
    }

    fn declare_static(&mut self, into: ScopeId, id: DefinitionId) {
        let ty = self.types.add(Kind::Static(id));
        self.declare_value(into, self.declared[id].name, ValueDeclaration::Known(ty));
    }

    fn define_class(&mut self, into: ScopeId, home: ScopeId, class: Id<Class>, form: Form) {
        let Class { name, generics, .. } = self.declared[home].ast[class];
        let is_interface = matches!(form, Form::Interface);
        let merged = match self.declared[into].types.get(&name.symbol) {
            Some(&TypeName::Definition(id))
                if is_interface && matches!(self.declared[id].form, Form::Interface) =>
            {
                Some(id)
            }
            _ => None,
        };
        let id = merged.unwrap_or_else(|| self.define(into, home, name.symbol, generics, form));
        self.declared[id].bodies.push((home, class));
        if !is_interface {
            self.declare_static(into, id);
        }
    }

    fn define(
        &mut self,
        into: ScopeId,
        home: ScopeId,
        name: Symbol,
        generics: List<Generic>,
        form: Form,
    ) -> DefinitionId {
        let id = DefinitionId(self.declared.definitions.len());
        self.declared.definitions.push(Definition {
            name,
            form,
            home,
            written_generics: generics,
            bodies: Vec::new(),
            header: None,
            ancestry: None,
            slots: None,
            members: Default::default(),
            meaning: Progress::NotStarted,
        });
        self.declared[into].types.insert(name, TypeName::Definition(id));
        id
    }

    pub(super) fn module(&mut self, unit: UnitId, import: Id<Import>) -> Module {
        let declared = match self.units[unit].targets.get(&import.index()) {
            Some(&Target::Unit(from)) => match self.declared.modules.get(&self.units[from].id) {
                Some(&declared) => declared,
                None if self.resolutions[from].is_done => return Module::Unit(from),
                None => None,
            },
            Some(&Target::Host(index)) => {
                let id = &self.project.host_modules[index].id;
                if !self.declared.modules.contains_key(id) {
                    self.host.module(id).into_iter().for_each(|text| _ = self.declare_text(&text, None));
                }
                *self.declared.modules.entry(id.clone()).or_default()
            }
            _ => None,
        };
        declared.map_or(Module::Unknown, Module::Declared)
    }

    /// What a name or a dotted path means as a type. `any` where its origin is unknown.
    pub(super) fn find_type(&mut self, scope: ScopeId, path: &[Name]) -> Option<TypeName> {
        let (first, mut rest) = path.split_first()?;
        let mut scopes = std::iter::successors(Some(scope), |&it| self.declared[it].parent);
        // The namespace `string` does not hide the type.
        let is_meant = |name: &TypeName| !(rest.is_empty() && matches!(name, TypeName::Namespace(_)));
        let mut found =
            scopes.find_map(|it| self.declared[it].types.get(&first.symbol).copied().filter(is_meant));
        if let Some(TypeName::Import(import, exported)) = found {
            let name = exported.or_else(|| Some(rest.split_off_first()?.symbol))?;
            found = self.imported_type(self.declared[scope].unit?, import, name);
        }
        for (index, name) in rest.iter().enumerate() {
            found = match found {
                Some(TypeName::Namespace(inner)) => self.declared[inner].types.get(&name.symbol).copied(),
                Some(TypeName::Definition(id)) if index + 1 == rest.len() => {
                    self.enum_member(id, name.symbol)
                }
                Some(TypeName::Type(Ty::ANY)) => found,
                _ => None,
            };
        }
        if matches!(found, None | Some(TypeName::Namespace(_))) {
            let words: Vec<_> = path.iter().map(|name| self.text(name.symbol)).collect();
            found = self.host_type(&words.join(".")).map(TypeName::Definition).or_else(|| {
                let id = self.host_type(&words[..words.len() - 1].join("."))?;
                self.enum_member(id, path.last()?.symbol).or(Some(TypeName::Type(Ty::ANY)))
            });
        }
        found
    }

    fn enum_member(&mut self, id: DefinitionId, name: Symbol) -> Option<TypeName> {
        let Form::Enum { members, .. } = &self.declared[id].form else { return None };
        members.contains(&name).then(|| TypeName::Type(self.types.add(Kind::EnumMember(id, name))))
    }

    fn imported_type(&mut self, unit: UnitId, import: Id<Import>, name: Symbol) -> Option<TypeName> {
        let unknown = Some(TypeName::Type(Ty::ANY));
        match self.module(unit, import) {
            Module::Unit(from) => {
                match self.resolutions[from].offered(name, self.units[unit].ast[import].form) {
                    Some(offer) if offer.ty.is_none() => None,
                    None if self.units[unit].ast[import].form == ImportForm::Namespace
                        && self.units[from].kind == UnitKind::Module =>
                    {
                        None
                    }
                    // That it is not exported has been reported.
                    _ => match self.declared[self.states[from].scope].types.get(&name) {
                        Some(&found @ TypeName::Definition(_)) => Some(found),
                        _ => unknown,
                    },
                }
            }
            Module::Declared(module) => self.declared[module].types.get(&name).copied().or(unknown),
            Module::Unknown => unknown,
        }
    }

    pub fn host_type(&mut self, path: &str) -> Option<DefinitionId> {
        let key = self.symbol(path);
        if let Some(&known) = self.declared.host_types.get(&key) {
            return known;
        }
        let found = Some(path).filter(|path| !path.is_empty()).and_then(|path| self.host.named_type(path));
        let found = found.and_then(|text| {
            let (scope, last) = (self.declare_text(&text, None), self.symbol(path.rsplit('.').next()?));
            self.definition_in(scope, last)
        });
        self.declared.host_types.insert(key, found);
        found
    }

    /// What this very scope defines.
    pub fn definition_in(&self, scope: ScopeId, name: Symbol) -> Option<DefinitionId> {
        if let TypeName::Definition(id) = *self.declared[scope].types.get(&name)? { Some(id) } else { None }
    }

    pub(super) fn type_names(&self, scope: ScopeId) -> Vec<Symbol> {
        let scopes = std::iter::successors(Some(scope), |&it| self.declared[it].parent);
        scopes.flat_map(|it| self.declared[it].types.keys().copied()).collect()
    }
}

fn last_name(ast: &Ast, expr: ExprId) -> Option<Symbol> {
    match ast[expr].kind {
        ExprKind::Name(symbol) => Some(symbol),
        ExprKind::Member { name, .. } | ExprKind::Method { name, .. } => Some(name.symbol),
        _ => None,
    }
}
