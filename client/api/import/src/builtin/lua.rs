//! Finds what a Lua file defines, without running it.

use std::collections::BTreeSet;

use wowlua_syntax::ast::{Ast, BinaryOp, Block, ExprId, ExprKind, Field, Function, StatementKind};
use wowlua_syntax::{Parser, Strings, Symbol};

use super::data::{self, Known};

const ALERT_QUEUE: &str = "AlertFrameQueueMixin";

/// The rows of one global: `Name` or `Name.key.key`, and the value as `facts/` writes it.
pub type Rows = Vec<(String, String)>;

#[derive(Default)]
pub struct Findings {
    /// `Global` and `Global.Member`.
    pub names: BTreeSet<String>,
    /// The functions, and the tables with their mixins, that exist once the file has run; in order.
    pub code: Vec<(String, Code)>,
    /// The globals that are plain data or another name for something.
    pub data: Vec<(String, Rows)>,
}

pub enum Code {
    /// With what follows its name in `facts/`, if it only gets or sets a field or gives a constant.
    Function(String),
    /// Made from these mixins.
    Table(Vec<String>),
    /// Set to nil.
    Removed,
}

pub struct Scan<'a> {
    pub ast: &'a Ast,
    pub known: &'a mut Known,
    strings: &'a Strings,
    /// Every local met so far. A file hardly ever uses one name for a local and for a global.
    locals: BTreeSet<String>,
    findings: Findings,
}

pub fn scan(source: &str, known: &mut Known) -> Option<Findings> {
    let (mut parser, mut strings) = (Parser::default(), Strings::for_source(source.len()));
    let ast = parser.parse(source.as_bytes(), &mut strings)?;
    let mut scan =
        Scan { ast, known, strings: &strings, locals: BTreeSet::new(), findings: Findings::default() };
    scan.block(ast.main, true);
    Some(Findings { data: scan.known.end_file(), ..scan.findings })
}

impl Scan<'_> {
    pub fn text(&self, symbol: Symbol) -> String {
        String::from_utf8_lossy(self.strings.get(symbol)).into_owned()
    }

    /// `A.b.c`, if that is all the expression is and `A` is global.
    pub fn path(&self, expr: ExprId) -> Option<String> {
        match self.ast[expr].kind {
            ExprKind::Name(name) => Some(self.text(name)).filter(|name| !self.locals.contains(name)),
            ExprKind::Member { object, name } | ExprKind::Method { object, name } => {
                let path = format!("{}.{}", self.path(object)?, self.text(name.symbol));
                Some(path.trim_start_matches("_G.").to_owned())
            }
            _ => None,
        }
    }

    fn block(&mut self, block: Block, runs_at_load: bool) {
        let ast = self.ast;
        for statement in &ast[block.statements] {
            match statement.kind {
                StatementKind::Local { names, values } => {
                    for (local, &value) in ast[names].iter().zip(&ast[values]).filter(|_| runs_at_load) {
                        let rows = self.data(value, false).unwrap_or_default();
                        self.known.set(&data::local_path(&self.text(local.name.symbol)), rows);
                    }
                    self.locals.extend(
                        ast[names].iter().map(|local| self.text(local.name.symbol)).collect::<Vec<_>>(),
                    );
                }
                StatementKind::Assign { targets, values } => {
                    for (&target, &value) in ast[targets].iter().zip(&ast[values]) {
                        self.assignment(target, value, runs_at_load);
                    }
                }
                StatementKind::Function { target, function } => {
                    if let Some(name) = self.path(target) {
                        if runs_at_load {
                            self.findings
                                .code
                                .push((name.clone(), Code::Function(self.accessor(&ast[function]))));
                            if let Some(alias) =
                                self.forwarded(&ast[function]).filter(|_| !name.contains('.'))
                            {
                                self.known.set(&name, data::scalar(alias));
                            }
                        }
                        self.findings.names.insert(name);
                    }
                    self.function(&ast[function]);
                }
                StatementKind::Call(call) if runs_at_load => {
                    self.declared_events(call)
                        .into_iter()
                        .for_each(|(path, rows)| self.known.set(&path, rows));
                }
                StatementKind::LocalFunction { function, .. } => self.function(&ast[function]),
                StatementKind::Do(body) => self.block(body, runs_at_load),
                StatementKind::If(clauses) => {
                    ast[clauses].iter().for_each(|clause| self.block(clause.body, runs_at_load));
                }
                _ => {}
            }
        }
    }

    fn function(&mut self, function: &Function) {
        let outer = self.locals.clone();
        let parameters: Vec<_> =
            self.ast[function.parameters].iter().map(|bound| self.text(bound.name.symbol)).collect();
        self.locals.extend(parameters);
        self.block(function.body, false);
        self.locals = outer;
    }

    fn assignment(&mut self, target: ExprId, value: ExprId, runs_at_load: bool) {
        if let Some(place) = self.place(target).filter(|_| runs_at_load)
            && let Some(rows) = self.data(value, !place.contains('.'))
        {
            self.known.set(&place, rows);
        }
        let Some(name) = self.path(target) else { return };
        if let ExprKind::Table(fields) = self.ast[value].kind {
            for field in &self.ast[fields] {
                if let Field::Named { name: key, value } = *field {
                    let member = format!("{name}.{}", self.text(key.symbol));
                    let code = self.code(value).filter(|_| runs_at_load);
                    self.findings.code.extend(code.map(|code| (member.clone(), code)));
                    self.findings.names.insert(member);
                }
            }
        }
        // The alerts' queues are made by a function that always runs.
        let is_queue =
            |code: &Code| matches!(code, Code::Table(mixins) if mixins.iter().any(|it| it == ALERT_QUEUE));
        let code = self.code(value).filter(|code| runs_at_load || is_queue(code));
        self.findings.code.extend(code.map(|code| (name.clone(), code)));
        self.findings.names.insert(name);
    }

    fn code(&self, value: ExprId) -> Option<Code> {
        match self.ast[value].kind {
            ExprKind::Nil => Some(Code::Removed),
            ExprKind::Function(_) => Some(Code::Function(String::new())),
            ExprKind::Table(_) => Some(Code::Table(Vec::new())),
            ExprKind::Binary { op: BinaryOp::Or, right, .. } => {
                self.code(right).filter(|it| matches!(it, Code::Table(_)))
            }
            ExprKind::Call { callee, arguments, .. } => {
                let mut given = self.ast[arguments].iter().filter_map(|&mixin| self.path(mixin));
                let callee = self.path(callee)?;
                Some(Code::Table(match callee.split_once('.').unwrap_or(("", &callee)) {
                    ("", "CreateFromMixins") => given.collect(),
                    ("", "CreateAndInitFromMixin") => vec![given.next()?],
                    (mixin, "CreateSubPin") => vec![mixin.to_owned()],
                    ("AlertFrame", _) => vec![ALERT_QUEUE.to_owned()],
                    _ => return None,
                }))
            }
            _ => None,
        }
    }

    /// `>a.b` for a method that gives `self.a.b`, `<a` for one that stores its argument in `self.a`, and
    /// `=true` for one that gives a constant. Nothing for any other.
    fn accessor(&self, function: &Function) -> String {
        let ast = self.ast;
        let [statement] = ast[function.body.statements] else { return String::new() };
        let accessor = match statement.kind {
            StatementKind::Return(values) if ast[values].len() == 1 => match ast[ast[values][0]].kind {
                ExprKind::Boolean(value) => Some(format!("={value}")),
                ExprKind::Number(value) => Some(format!("={value}")),
                // Of all text, only a template's name is a fact.
                ExprKind::String(text) => Some(format!("={}", self.text(text)))
                    .filter(|word| word.ends_with("Template") && !word.contains(' ')),
                _ => self.own_field(ast[values][0]).map(|path| format!(">{}", &path[1..])),
            },
            StatementKind::Assign { targets, values } if ast[targets].len() == 1 => {
                let mut parameters = ast[function.parameters].iter().map(|bound| bound.name.symbol);
                let first = parameters.find(|&name| self.text(name) != "self");
                let is_stored =
                    matches!(ast[ast[values][0]].kind, ExprKind::Name(name) if Some(name) == first);
                let field =
                    self.own_field(ast[targets][0]).filter(|path| is_stored && !path[1..].contains('.'));
                field.map(|path| format!("<{}", &path[1..]))
            }
            _ => None,
        };
        accessor.unwrap_or_default()
    }

    /// `.a.b` for `self.a.b`.
    fn own_field(&self, expr: ExprId) -> Option<String> {
        let ExprKind::Member { object, name } = self.ast[expr].kind else { return None };
        let is_own = matches!(self.ast[object].kind, ExprKind::Name(name) if self.text(name) == "self");
        let start = if is_own { String::new() } else { self.own_field(object)? };
        Some(format!("{start}.{}", self.text(name.symbol)))
    }

    /// A function that only hands its parameters to one of the engine's is another name for that.
    pub fn forwarded(&self, function: &Function) -> Option<String> {
        let ast = self.ast;
        let [statement] = ast[function.body.statements] else { return None };
        let call = match statement.kind {
            StatementKind::Call(call) => call,
            StatementKind::Return(values) if ast[values].len() == 1 => ast[values][0],
            _ => return None,
        };
        let ExprKind::Call { callee, arguments, .. } = ast[call].kind else { return None };
        let mut expected: Vec<_> =
            ast[function.parameters].iter().map(|bound| self.text(bound.name.symbol)).collect();
        expected.extend(function.variadic.then(|| "...".to_owned()));
        let given = ast[arguments].iter().map(|&argument| match ast[argument].kind {
            ExprKind::Name(name) => self.text(name),
            ExprKind::Dots => "...".to_owned(),
            _ => String::new(),
        });
        self.path(callee)
            .filter(|path| path.starts_with("C_") && given.eq(expected))
            .map(|path| format!("={path}"))
    }
}
