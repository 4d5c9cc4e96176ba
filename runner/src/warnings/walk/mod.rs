//! Makes the [`Summary`] of a file in one pass over its tree: here the statements.

mod calls;
mod expressions;

use wowlua_syntax::ast::{self, Ast, Block, Clause, ExprId, ExprKind, Id, Span, StatementKind};
use wowlua_syntax::{Parser, Strings, Symbol};

use super::summary::{
    Assignment, Demand, Function, GlobalWrite, Node, NodeId, Operation, Path, Place, Summary, Term, Use,
    Variable, Word,
};

/// The source must compile, since that bounds the depth of its tree.
pub fn summarise(source: &[u8], file: u32) -> Option<Summary> {
    let (mut parser, mut strings) = (Parser::default(), Strings::for_source(source.len()));
    let ast = parser.parse(source, &mut strings)?;
    let this = strings.intern(b"self");
    let mut walk = Walk {
        ast,
        source,
        file,
        this,
        visible: vec![None; strings.count()],
        found: Summary::new(strings),
        locals: Vec::new(),
        scope: Vec::new(),
        spine: Vec::new(),
        place: Place::TOP,
    };
    walk.block(ast.main);
    let Walk { mut found, locals, .. } = walk;
    found.uses.retain(|found| match found.demand {
        Demand::Function(path) | Demand::Value(path) | Demand::Plain { callee: path, .. } => {
            path.alias.is_none_or(|local| !locals[local as usize].is_reassigned)
        }
        _ => true,
    });
    Some(found)
}

struct Local {
    name: Symbol,
    /// The local of the same name that it hides.
    hidden: Option<u32>,
    /// What it was declared as, until it is assigned.
    alias: Option<Term>,
    /// The string that it was declared as.
    text: Option<Symbol>,
    is_reassigned: bool,
}

struct Walk<'a> {
    ast: &'a Ast,
    source: &'a [u8],
    file: u32,
    /// `self`
    this: Symbol,
    found: Summary,
    locals: Vec<Local>,
    /// The local that each symbol names here.
    visible: Vec<Option<u32>>,
    scope: Vec<u32>,
    /// The expressions whose leading operands are being walked.
    spine: Vec<ExprId>,
    place: Place,
}

/// The variable that a value is about to be stored in, and its name.
type Holder = Option<(Variable, Symbol)>;

impl Walk<'_> {
    fn node(&mut self, node: Node) -> NodeId {
        self.found.nodes.push(node);
        NodeId(self.found.nodes.len() as u32 - 1)
    }

    fn term(&mut self, node: Node) -> Term {
        Term::Node(self.node(node))
    }

    fn demand(&mut self, demand: Demand, span: Span) {
        self.found.uses.push(Use { demand, span, place: self.place });
    }

    fn store(&mut self, target: Variable, value: Term) {
        self.found.assignments.push(Assignment { target, is_result: false, value, place: self.place });
    }

    /// What follows runs only if the term is true, or only if it is false.
    fn assume(&mut self, term: Term, is_true: bool) {
        if !matches!(term, Term::Unknown) {
            let term = if is_true { term } else { self.term(Node::Not(term)) };
            self.place.condition = self.node(Node::And(Term::Node(self.place.condition), term));
        }
    }

    fn declare(&mut self, name: Symbol, value: Term) {
        let local = self.locals.len() as u32;
        let alias = match value {
            Term::Path(path) => Some(Term::Path(path.through(local))),
            Term::Field(_) | Term::Node(_) => Some(value),
            _ => None,
        };
        let text = if let Term::Text(text) = value { Some(text) } else { None };
        let hidden = self.visible[name.index()].replace(local);
        self.locals.push(Local { name, hidden, alias, text, is_reassigned: false });
        self.scope.push(local);
        self.store(Variable::Local(self.file, local), value);
    }

    fn scoped<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let result = walk(self);
        for local in self.scope.drain(outer..).rev() {
            let Local { name, hidden, .. } = self.locals[local as usize];
            self.visible[name.index()] = hidden;
        }
        result
    }

    /// Whether control can run off its end.
    fn block(&mut self, block: Block) -> bool {
        self.scoped(|walk| walk.statements(block))
    }

    fn statements(&mut self, block: Block) -> bool {
        let ast = self.ast;
        let mut goes_on = true;
        for statement in &ast[block.statements] {
            if !goes_on {
                self.assume(Term::Nil, true);
            }
            goes_on &= self.statement(statement.kind);
        }
        goes_on
    }

    /// A loop or a function, whose ways out say nothing about the code after it.
    fn apart(&mut self, walk: impl FnOnce(&mut Self)) {
        let place = self.place;
        self.scoped(walk);
        self.place = place;
    }

    fn statement(&mut self, statement: StatementKind) -> bool {
        let ast = self.ast;
        match statement {
            StatementKind::Call(call) => return self.call_statement(call),
            StatementKind::Do(block) => return self.block(block),
            StatementKind::If(clauses) => return self.branch(&ast[clauses]),
            StatementKind::Break => return false,
            StatementKind::Return(values) => {
                let value = self.values(&ast[values], 1, |_, _| None)[0];
                let function = self.place.function.map(|index| &self.found.functions[index as usize]);
                if let Some((target, _)) = function.and_then(|function| function.holder) {
                    self.found.assignments.push(Assignment {
                        target,
                        is_result: true,
                        value,
                        place: self.place,
                    });
                }
                return false;
            }
            StatementKind::Local { names, values } => {
                let names = &ast[names];
                match (names, &ast[values]) {
                    ([only], &[value]) if matches!(ast[value].kind, ExprKind::Function(_)) => {
                        self.local_function(only.name.symbol, false, |walk, holder| {
                            walk.held(value, holder);
                        });
                    }
                    (_, values) => {
                        let values = self.values(values, names.len(), |_, _| None);
                        names.iter().zip(values).for_each(|(it, value)| self.declare(it.name.symbol, value));
                    }
                }
            }
            StatementKind::LocalFunction { name, function } => {
                self.local_function(name.symbol, true, |walk, holder| walk.function(function, holder, false));
            }
            StatementKind::Function { target, function } => {
                let is_method = matches!(ast[target].kind, ExprKind::Method { .. });
                let index = self.found.functions.len();
                self.function(function, self.holder(target), is_method);
                let full_name = self.key(target).map(|_| Word::of(&self.source[ast[target].span.range()]));
                self.found.functions[index].full_name = full_name;
                self.assign(target, Term::Object);
            }
            StatementKind::Assign { targets, values } => {
                let targets = &ast[targets];
                let holder = |walk: &Self, index: usize| walk.holder(*targets.get(index)?);
                let first_function = self.found.functions.len();
                let values = self.values(&ast[values], targets.len(), holder);
                if let ExprKind::Index { .. } = ast[targets[0]].kind
                    && let Some(key) = self.key(targets[0]).map(|key| self.found.strings.get(key))
                    && key.first().is_some_and(u8::is_ascii_uppercase)
                    && key.iter().any(u8::is_ascii_lowercase)
                    && let Some(function) = self.found.functions.get_mut(first_function)
                {
                    function.is_looked_up = true;
                }
                targets.iter().zip(values).for_each(|(&target, value)| self.assign(target, value));
            }
            StatementKind::While { condition, body } => self.apart(|walk| {
                let condition = walk.condition(condition);
                walk.assume(condition, true);
                walk.statements(body);
            }),
            StatementKind::Repeat { body, condition } => self.apart(|walk| {
                walk.statements(body);
                walk.condition(condition);
            }),
            StatementKind::NumericFor { variable, range, body } => self.apart(|walk| {
                for &bound in &ast[range] {
                    let term = walk.expression(bound);
                    walk.operand(term, bound, Some(Operation::Arithmetic));
                }
                walk.declare(ast[variable].name.symbol, Term::Unknown);
                walk.statements(body);
            }),
            StatementKind::GenericFor { variables, values, body } => self.apart(|walk| {
                walk.values(&ast[values], 0, |_, _| None);
                ast[variables].iter().for_each(|it| walk.declare(it.name.symbol, Term::Unknown));
                walk.statements(body);
            }),
            _ => {}
        }
        true
    }

    fn local_function(&mut self, name: Symbol, sees_itself: bool, body: impl FnOnce(&mut Self, Holder)) {
        let local = self.locals.len() as u32;
        self.declare(name, Term::Object);
        if !sees_itself {
            self.visible[name.index()] = self.locals[local as usize].hidden;
        }
        body(self, Some((Variable::Local(self.file, local), name)));
        self.visible[name.index()] = Some(local);
    }

    fn function(&mut self, function: Id<ast::Function>, holder: Holder, is_method: bool) {
        let ast = self.ast;
        self.apart(|walk| {
            walk.found.functions.push(Function {
                holder,
                full_name: None,
                is_looked_up: false,
                parent: walk.place.function,
            });
            walk.place.function = Some(walk.found.functions.len() as u32 - 1);
            let parameters = ast[ast[function].parameters].iter().map(|it| it.name.symbol);
            for name in is_method.then_some(walk.this).into_iter().chain(parameters) {
                walk.declare(name, Term::Unknown);
            }
            walk.statements(ast[function].body);
        });
    }

    /// After an `if`, the condition is that one of its arms ran to its end.
    fn branch(&mut self, clauses: &[Clause]) -> bool {
        let before = self.place.condition;
        let (mut ends, mut is_narrowed) = (Vec::new(), false);
        for clause in clauses {
            let test = clause.condition.map(|condition| self.condition(condition));
            let outside = self.place.condition;
            self.assume(test.unwrap_or(Term::Unknown), true);
            let inside = self.place.condition;
            let goes_on = self.block(clause.body);
            is_narrowed |= !goes_on || self.place.condition != inside;
            ends.extend(goes_on.then_some(self.place.condition));
            self.place.condition = outside;
            self.assume(test.unwrap_or(Term::Unknown), false);
        }
        if clauses.last().is_some_and(|last| last.condition.is_some()) {
            ends.push(self.place.condition);
        }
        let goes_on = !ends.is_empty();
        let either = |a, b| self.node(Node::Or(Term::Node(a), Term::Node(b)));
        self.place.condition = ends.into_iter().filter(|_| is_narrowed).reduce(either).unwrap_or(before);
        goes_on
    }

    /// At least `count` values, as an assignment adjusts them.
    fn values(
        &mut self,
        list: &[ExprId],
        count: usize,
        holder: impl Fn(&Self, usize) -> Holder,
    ) -> Vec<Term> {
        let mut values: Vec<_> =
            list.iter().enumerate().map(|(index, &value)| self.held(value, holder(self, index))).collect();
        let last = list.last().map(|&last| self.ast[last].kind);
        while values.len() < count {
            values.push(match (last, values.last()) {
                (Some(ExprKind::Call { .. }), Some(&call)) => self.later_result(call, 1),
                (Some(ExprKind::Dots), _) => Term::Unknown,
                _ => Term::Nil,
            });
        }
        values
    }

    fn holder(&self, target: ExprId) -> Holder {
        match self.ast[target].kind {
            ExprKind::Name(name) => {
                let local = self.visible[name.index()].map(|local| Variable::Local(self.file, local));
                Some((local.unwrap_or_else(|| self.found.named(name)), name))
            }
            _ => self.key(target).map(|name| (self.found.named(name), name)),
        }
    }

    fn assign(&mut self, target: ExprId, value: Term) {
        if let Some((variable, _)) = self.holder(target) {
            self.store(variable, value);
        }
        let ast::Expr { kind, span } = self.ast[target];
        let (path, bare_at) = match (kind, kind.leading_operand()) {
            (ExprKind::Name(name), _) => {
                if let Some(local) = self.visible[name.index()] {
                    let local = &mut self.locals[local as usize];
                    (local.alias, local.is_reassigned) = (None, true);
                    return;
                }
                (Path::global(name), (!matches!(value, Term::Nil)).then_some(span))
            }
            (_, Some(object)) => {
                let table = self.expression(object);
                let Term::Path(path) = self.field(table, target) else { return };
                (path, None)
            }
            _ => return,
        };
        self.found.writes.push(GlobalWrite { path, bare_at });
    }
}
