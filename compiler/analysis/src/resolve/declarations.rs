//! Declarations: what is hoisted, imported, exported, dropped or ambient.

use indexmap::IndexMap;
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::*;

use super::decorators::{Marks, Subject};
use super::scopes::Space;
use super::{Access, GlobalUse, Resolver, VariableId, VariableKind};
use crate::constant::Constant;
use crate::modules::Target;
use crate::program::{Kind, unmarked};

/// The name of a `function name` statement.
fn function_name(ast: &Ast, target: ExprId) -> Option<Name> {
    match ast[target] {
        Expr { kind: ExprKind::Name(symbol), span } => Some(Name { symbol, end: span.end }),
        _ => None,
    }
}

/// The names that a statement gives a value or a type in its block.
fn declared_names(ast: &Ast, statement: &Statement) -> Vec<Name> {
    match statement.kind {
        StatementKind::Local { names, .. } | StatementKind::Destructure { fields: names, .. } => {
            ast[names].iter().map(|binding| binding.name).collect()
        }
        StatementKind::Const { binding, .. } => vec![ast[binding].name],
        StatementKind::Import(import) => ast[ast[import].names].iter().map(|name| name.local).collect(),
        StatementKind::Function { target, .. } => function_name(ast, target).into_iter().collect(),
        StatementKind::Class(class) | StatementKind::Interface(class) => vec![ast[class].name],
        StatementKind::LocalFunction { name, .. }
        | StatementKind::Enum { name, .. }
        | StatementKind::Alias { name, .. } => {
            vec![name]
        }
        _ => Vec::new(),
    }
}

fn subject(statement: &Statement) -> Subject {
    match statement.kind {
        StatementKind::Function { .. } | StatementKind::LocalFunction { .. } => Subject::Function,
        StatementKind::Class(_) => Subject::Class,
        StatementKind::Local { .. } | StatementKind::Const { .. } | StatementKind::Enum { .. } => {
            Subject::Variable
        }
        StatementKind::Import(_) => Subject::Import,
        StatementKind::Declare(_) | StatementKind::Ambient(_) => Subject::Ambient,
        _ => Subject::Erased,
    }
}

impl Resolver<'_, '_> {
    /// Declares the top level's classes and enums, and a module's functions, ahead of all its code.
    /// Each stays a placeholder until a declaration that `@if` keeps claims it.
    pub(super) fn hoist(&mut self) {
        if self.unit.is_plain {
            return;
        }
        let (ast, mut locals) = (self.ast, ahash::AHashSet::new());
        for whole in &ast[ast.main.statements] {
            let statement = unmarked(ast, whole);
            let (name, is_type) = match statement.kind {
                StatementKind::Class(class) => (Some(ast[class].name), true),
                StatementKind::Enum { name, .. } => (Some(name), true),
                // After `local f`, Lua's `function f()` assigns that local.
                StatementKind::Function { target, .. } if self.unit.kind == Kind::Module => {
                    (function_name(ast, target).filter(|name| !locals.contains(&name.symbol)), false)
                }
                StatementKind::Local { .. } | StatementKind::LocalFunction { .. } => {
                    locals.extend(declared_names(ast, statement).iter().map(|name| name.symbol));
                    continue;
                }
                _ => continue,
            };
            let Some(name) = name else { continue };
            let known = self.scopes.get(name.symbol).value;
            let id = known.unwrap_or_else(|| self.declare_in(Space::Value, name, VariableKind::Function));
            if is_type {
                self.scopes.bind(name.symbol, Space::Type, id);
            }
            let variable = &mut self.found[id];
            (variable.is_kept, variable.ready_at) = (false, Some(statement.span.end));
            variable.is_exported |= matches!(whole.kind, StatementKind::Marked { exported: true, .. });
        }
    }

    /// Gives a hoisted name its declaration. Absent if the name is not hoisted.
    pub(super) fn claim(&mut self, name: Name, kind: VariableKind) -> Option<VariableId> {
        let id = self.scopes.get(name.symbol).value.filter(|_| self.scopes.depth == 1)?;
        self.found[id].ready_at?;
        if self.found[id].is_kept {
            self.report_clash(name, id);
        }
        let variable = &mut self.found[id];
        (variable.name, variable.kind, variable.is_kept) = (name, kind, true);
        self.found.named.insert(name.end, id);
        Some(id)
    }

    /// Checks the rules about what follows what in a block.
    pub(super) fn check_sequence(&mut self, statements: &[Statement]) {
        let (ast, mut code_seen) = (self.ast, false);
        for (index, whole) in statements.iter().enumerate() {
            let next = statements.get(index + 1);
            match unmarked(ast, whole).kind {
                StatementKind::Import(_) if code_seen && self.scopes.depth == 1 => {
                    self.problem("E1011", whole.span, "an import must come before all other statements");
                }
                StatementKind::Import(_) => continue,
                StatementKind::Continue => {
                    if let Some(next) = next {
                        self.problem("E0114", next.span, "nothing can follow `continue` in its block");
                    }
                }
                StatementKind::Overload { name, .. } => {
                    let follower = next.and_then(|next| match unmarked(ast, next).kind {
                        StatementKind::Overload { name, .. } | StatementKind::LocalFunction { name, .. } => {
                            Some(name)
                        }
                        StatementKind::Function { target, .. } => function_name(ast, target),
                        _ => None,
                    });
                    self.check_overload(name, follower);
                }
                _ => {}
            }
            code_seen = true;
            if self.unit.kind == Kind::Declarations && self.scopes.depth == 1 {
                let statement = unmarked(ast, whole);
                let is_erased = matches!(subject(statement), Subject::Ambient | Subject::Erased);
                let declares = !declared_names(ast, statement).is_empty();
                let is_type = declares && !matches!(statement.kind, StatementKind::Destructure { .. });
                if !(is_erased && (is_type || matches!(statement.kind, StatementKind::Declare(_)))) {
                    self.problem(
                        "E0101",
                        whole.span,
                        "a `.d.wowlua` file holds declarations only, and no code",
                    );
                }
            }
        }
    }

    pub(super) fn check_overload(&mut self, name: Name, follower: Option<Name>) {
        if follower.is_none_or(|follower| follower.symbol != name.symbol) {
            let message =
                format!("the implementation of `{}` must follow its overloads", self.text(name.symbol));
            self.problem("E3047", self.span(name), message);
        }
    }

    pub(super) fn marked(
        &mut self,
        span: Span,
        list: List<Decorator>,
        exported: bool,
        declaration: &Statement,
    ) {
        let subject = subject(declaration);
        if !self.keeps(list, subject) {
            return self.drop_declaration(span, exported, declaration);
        }
        let mut marks = self.decorators(list, subject);
        marks.is_exported = exported && self.scopes.depth == 1;
        if exported && !marks.is_exported {
            self.problem("E0108", span.head(), "`export` can only stand at the top level");
        }
        let local = match declaration.kind {
            StatementKind::LocalFunction { function, .. } => Some(function),
            StatementKind::Function { target, function } => function_name(self.ast, target)
                .and_then(|name| self.scopes.get(name.symbol).value)
                .map(|_| function),
            _ => None,
        };
        if matches!(subject, Subject::Function | Subject::Class) {
            self.check_inline(list, &marks, local);
        }
        self.under(&marks, |this| this.declaration(declaration, &marks));
    }

    fn drop_declaration(&mut self, span: Span, exported: bool, declaration: &Statement) {
        self.found.dropped.insert(span.end);
        self.skip(span);
        let is_local = !matches!(declaration.kind, StatementKind::Function { .. })
            && subject(declaration) != Subject::Erased;
        for name in declared_names(self.ast, declaration) {
            if exported {
                self.found.dropped_exports.insert(name.symbol);
            }
            if is_local && self.scopes.get(name.symbol).value.is_none() {
                let ghost = self.declare_in(Space::Value, name, VariableKind::Local);
                self.found[ghost].is_kept = false;
            }
        }
    }

    pub(super) fn declaration(&mut self, statement: &Statement, marks: &Marks) {
        let (ast, span) = (self.ast, statement.span);
        match statement.kind {
            StatementKind::Local { names, values } => self.local(names, values, marks),
            StatementKind::Function { target, function } => self.function_statement(target, function, marks),
            StatementKind::LocalFunction { name, function } => {
                let variable = self.declare(name, VariableKind::Function);
                self.found.named.insert(name.end, variable);
                self.apply(marks, variable);
                self.function(function, None, marks.results);
            }
            StatementKind::Const { binding, value } => {
                self.optional_type(ast[binding].ty);
                let constant = self.constant(value);
                let variable = self.declare_binding(binding, VariableKind::Const);
                self.found[variable].constant = constant;
                self.apply(marks, variable);
            }
            StatementKind::Destructure { fields, ty, value } => {
                self.optional_type(ty);
                self.expression(value);
                fields.ids().for_each(|field| _ = self.declare_binding(field, VariableKind::Local));
                ast[fields]
                    .iter()
                    .filter_map(|field| field.value)
                    .for_each(|default| self.expression(default));
            }
            StatementKind::Alias { .. } | StatementKind::Interface(_) => {
                self.type_declaration(statement, marks)
            }
            StatementKind::Import(_) if self.scopes.depth > 1 => {
                self.problem("E0108", span, "`import` can only stand at the top level");
            }
            _ if self.scopes.depth > 1 => {
                let message = "a class, an enum, an overload or a `declare` can only stand at the top level";
                self.problem("E0115", span, message);
                self.skip(span);
                for name in declared_names(ast, statement) {
                    let variable = self.declare_in(Space::Value, name, VariableKind::Local);
                    self.found[variable].is_used = true;
                }
            }
            StatementKind::Import(import) => self.import(import),
            StatementKind::Class(class) => self.class(class, span, marks),
            StatementKind::Enum { name, members } => {
                let variable = self.claim(name, VariableKind::Enum(self.found.enums.len()));
                self.enum_members(members);
                if let Some(variable) = variable {
                    self.found[variable].ready_at = Some(span.end);
                    self.apply(marks, variable);
                }
            }
            StatementKind::Overload { signature, .. } => self.signature(signature),
            StatementKind::Declare(item) => {
                if let Some(name) = self.ambient(&ast[item], marks, true) {
                    self.found.globals.push(GlobalUse { name, access: Access::Declare });
                }
            }
            _ => {}
        }
    }

    pub(super) fn export_variable(&mut self, id: VariableId) {
        let variable = &mut self.found[id];
        variable.is_exported = true;
        let (name, kind) = (variable.name, variable.kind);
        let is_type = matches!(kind, VariableKind::Alias(_) | VariableKind::Interface(_));
        let is_plain = |other: &super::Variable| {
            matches!(other.kind, VariableKind::Local | VariableKind::Const | VariableKind::Function)
        };
        let hidden = self.found[id].hides.map(|hidden| (hidden, &self.found[hidden]));
        if let Some((hidden, _)) =
            hidden.filter(|(_, it)| !is_type && is_plain(it) && it.is_kept && !it.is_exported)
        {
            self.report_clash(name, hidden);
        }
        let offer = self.found.exports.entry(name.symbol).or_default();
        if !is_type {
            offer.value = Some(id);
        }
        if is_type || matches!(kind, VariableKind::Class(_) | VariableKind::Enum(_)) {
            offer.ty = Some(id);
        }
    }

    fn import(&mut self, id: Id<Import>) {
        let import = self.ast[id];
        let path = self.ast[import.path].span;
        self.found.imports.push(id);
        if let Target::Missing(miss) = self.unit.target(id) {
            let written = self.unit.quote(Span { start: path.start + 1, end: path.end - 1 });
            self.problem(miss.code, path, &miss.message)
                .suggest(&written, miss.alternatives.iter().map(String::as_str));
        } else if import.form == ImportForm::Internal && self.unit.role == crate::Role::Code {
            self.problem("E8119", path, "`import internal` is for test code only");
        }
        for name in &self.ast[import.names] {
            let exported = (import.form != ImportForm::Namespace).then_some(name.exported.symbol);
            let kind = VariableKind::Import { import: id, name: exported };
            let variable = match import.form {
                ImportForm::Types => self.variable(name.local, kind),
                _ => self.declare(name.local, kind),
            };
            // A type that the file declares may share its name with an imported value.
            let own = self.scopes.get(name.local.symbol).ty;
            if own.is_none() {
                self.scopes.bind(name.local.symbol, Space::Type, variable);
            } else if let Some(own) = own.filter(|_| import.form == ImportForm::Types) {
                self.report_clash(name.local, own);
            }
            self.found.named.insert(name.local.end, variable);
        }
    }

    /// Adds an enum member by member, since a value may use the members before it.
    fn enum_members(&mut self, list: List<Binding>) {
        let (index, mut owners) = (self.found.enums.len(), ahash::AHashMap::new());
        self.found.enums.push(IndexMap::default());
        let mut previous = None;
        for member in &self.ast[list] {
            let span = self.span(member.name);
            let value = match (member.value, previous) {
                (Some(value), _) => self.constant(value),
                (None, Some(Constant::Number(previous))) => Some(Constant::Number(previous + 1.0)),
                (None, _) => Some(Constant::Number(1.0)),
            };
            let key = match value {
                Some(Constant::Number(value)) => value.to_bits(),
                Some(Constant::String(symbol)) => symbol.index() as u64,
                _ => {
                    self.problem("E3010", span, "an enum's value must be a constant number or string");
                    self.found.enums[index].insert(member.name.symbol, Constant::Nil);
                    continue;
                }
            };
            let value = value.unwrap_or(Constant::Nil);
            let is_repeated = self.found.enums[index].insert(member.name.symbol, value).is_some();
            if previous.is_some_and(|previous| previous.type_name() != value.type_name()) {
                self.problem("E3010", span, "an enum's values must be all numbers or all strings");
                continue;
            }
            previous = Some(value);
            if is_repeated {
                self.problem(
                    "E3011",
                    span,
                    format!("this enum already has a `{}`", self.text(member.name.symbol)),
                );
            } else if let Some(owner) = owners.insert(key, member.name.symbol) {
                self.problem(
                    "E3011",
                    span,
                    format!("this member has the same value as `{}`", self.text(owner)),
                );
            }
        }
    }

    /// Resolves an ambient declaration. Returns the name it gives a value, or inside a module a type.
    fn ambient(&mut self, statement: &Statement, marks: &Marks, is_global: bool) -> Option<Name> {
        let ast = self.ast;
        let ambient = match statement.kind {
            StatementKind::Ambient(ambient) => ast[ambient],
            StatementKind::Marked { decorators, declaration, .. } => {
                let marks = self
                    .keeps(decorators, Subject::Ambient)
                    .then(|| self.decorators(decorators, Subject::Ambient))?;
                return self.ambient(&ast[declaration], &marks, is_global);
            }
            StatementKind::Enum { name, members } => {
                self.enum_members(members);
                return Some(name);
            }
            _ => {
                let (name, kind) = self.type_definition(statement)?;
                self.declare_ambient_type(name, kind, is_global);
                return (!is_global).then_some(name);
            }
        };
        match ambient {
            Ambient::Function { target, signature } => {
                let (ExprKind::Name(symbol)
                | ExprKind::Member { name: Name { symbol, .. }, .. }
                | ExprKind::Method { name: Name { symbol, .. }, .. }) = ast[target].kind
                else {
                    return None;
                };
                self.ambient_signature(symbol, signature);
                function_name(ast, target)
            }
            Ambient::Variable { binding, .. } => {
                self.optional_type(ast[binding].ty);
                Some(ast[binding].name)
            }
            Ambient::Class(class) => {
                self.bare_members(class);
                self.declare_ambient_type(
                    ast[class].name,
                    VariableKind::Outside { class, is_widget: marks.is_widget },
                    is_global,
                );
                Some(ast[class].name)
            }
            Ambient::Event { name, signature } | Ambient::Message { name, signature } => {
                self.ambient_signature(name.symbol, signature);
                None
            }
            Ambient::Namespace { name, items } => {
                self.items(items, statement.span);
                Some(name)
            }
            Ambient::Module { path, items } => {
                let names = self.items(items, statement.span);
                self.found.declared_modules.push((path, names));
                None
            }
        }
    }

    fn declare_ambient_type(&mut self, name: Name, kind: VariableKind, is_global: bool) {
        if is_global {
            let variable = self.variable(name, kind);
            self.found.ambient_types.push(variable);
        }
    }

    fn items(&mut self, items: List<Statement>, span: Span) -> Vec<Symbol> {
        self.nested(span, |this| {
            let names =
                this.ast[items].iter().filter_map(|item| this.ambient(item, &Marks::default(), false));
            names.map(|name| name.symbol).collect()
        })
    }

    pub(super) fn ambient_signature(&mut self, name: Symbol, signature: Id<Function>) {
        self.signature(signature);
        for parameter in &self.ast[self.ast[signature].parameters] {
            if parameter.modifiers.has(Modifiers::DEFERRED) {
                self.found.deferring.push(name);
            }
            if let Some(default) = parameter.value {
                self.problem("E2059", self.ast[default].span, "a declared parameter cannot have a default");
            }
        }
    }
}
