//! Expressions: the term of each, and what it demands of its operands.

use wowlua_syntax::Symbol;
use wowlua_syntax::ast::{BinaryOp, ExprId, ExprKind, Field, UnaryOp};

use super::{Holder, Walk};
use crate::warnings::summary::{Demand, Node, Operation, Path, Term, Variable};

impl Walk<'_> {
    pub(super) fn expression(&mut self, id: ExprId) -> Term {
        self.held(id, None)
    }

    /// An expression whose value is stored.
    pub(super) fn held(&mut self, id: ExprId, holder: Holder) -> Term {
        let (outer, mut first) = (self.spine.len(), id);
        while let Some(operand) = self.ast[first].kind.leading_operand() {
            self.spine.push(first);
            first = operand;
        }
        let mut term = self.primary(first, holder);
        while self.spine.len() > outer
            && let Some(next) = self.spine.pop()
        {
            term = match self.ast[next].kind {
                ExprKind::Binary { op, left, right } => self.binary(op, term, left, right, holder),
                ExprKind::Call { .. } => self.call(term, next),
                ExprKind::Method { .. } => {
                    self.read_field(term, next);
                    term
                }
                _ => self.read_field(term, next),
            };
        }
        term
    }

    pub(super) fn condition(&mut self, id: ExprId) -> Term {
        let term = self.expression(id);
        self.test(term, id);
        term
    }

    fn test(&mut self, term: Term, id: ExprId) {
        match term {
            Term::Path(path) if path.names().len() == 1 => self.found.tested.push(path.last()),
            _ => self.refuse_secret(term, id, Operation::Test),
        }
    }

    fn primary(&mut self, id: ExprId, holder: Holder) -> Term {
        match self.ast[id].kind {
            ExprKind::Nil => Term::Nil,
            ExprKind::Boolean(value) => Term::Boolean(value),
            ExprKind::Number(value) => Term::Number(value),
            ExprKind::String(text) => {
                self.mention(self.found.named(text));
                Term::Text(text)
            }
            ExprKind::Name(name) => self.name(name, id),
            ExprKind::Parenthesised(inner) => self.held(inner, holder),
            ExprKind::Function(function) => {
                self.function(function, holder, false);
                Term::Object
            }
            ExprKind::Table(fields) => {
                self.ast[fields].iter().for_each(|&field| self.entry(field));
                Term::Object
            }
            ExprKind::Unary { op: UnaryOp::Not, operand } => match self.condition(operand) {
                Term::Unknown => Term::Unknown,
                term => self.term(Node::Not(term)),
            },
            ExprKind::Unary { op, operand } => {
                let term = self.expression(operand);
                let operation = if op == UnaryOp::Length { Operation::Length } else { Operation::Arithmetic };
                self.operand(term, operand, Some(operation));
                Term::Unknown
            }
            _ => Term::Unknown,
        }
    }

    fn entry(&mut self, field: Field) {
        match field {
            Field::Positional(value) => _ = self.expression(value),
            Field::Named { name, value } => {
                let variable = self.found.named(name.symbol);
                // Data files are made of numbers and tables, which tell no flavor.
                match self.held(value, Some((variable, name.symbol))) {
                    Term::Number(_) | Term::Object => {}
                    term => self.store(variable, term),
                }
            }
            Field::Keyed { key, value } => {
                let term = self.expression(key);
                self.operand(term, key, Some(Operation::Key));
                self.expression(value);
            }
        }
    }

    fn mention(&mut self, variable: Variable) {
        if self.found.mentions.last() != Some(&(variable, self.place)) {
            self.found.mentions.push((variable, self.place));
        }
    }

    fn name(&mut self, name: Symbol, id: ExprId) -> Term {
        let Some(local) = self.visible[name.index()] else {
            self.mention(self.found.named(name));
            self.demand(Demand::Name(name), self.ast[id].span);
            return Term::Path(Path::global(name));
        };
        let variable = Variable::Local(self.file, local);
        self.mention(variable);
        self.locals[local as usize].alias.unwrap_or(Term::Variable(variable))
    }

    /// The name in `object.name`, `object:name` or `object["name"]`.
    pub(super) fn key(&self, id: ExprId) -> Option<Symbol> {
        match self.ast[id].kind {
            ExprKind::Member { name, .. } | ExprKind::Method { name, .. } => Some(name.symbol),
            ExprKind::Index { key, .. } => match self.ast[key].kind {
                ExprKind::String(name) => Some(name),
                _ => None,
            },
            _ => None,
        }
    }

    fn read_field(&mut self, table: Term, id: ExprId) -> Term {
        if let Some(name) = self.key(id) {
            self.mention(self.found.named(name));
        }
        self.field(table, id)
    }

    /// The field that `id` names in `table`.
    pub(super) fn field(&mut self, table: Term, id: ExprId) -> Term {
        let kind = self.ast[id].kind;
        if let Some(object) = kind.leading_operand() {
            self.operand(table, object, None);
        }
        // As in `_G[NAME]`.
        let constant = || match kind {
            ExprKind::Index { key, .. } if let ExprKind::Name(name) = self.ast[key].kind => {
                let local = &self.locals[self.visible[name.index()]? as usize];
                local.text.filter(|_| !local.is_reassigned && self.is_global(table, "_G"))
            }
            _ => None,
        };
        match (table, self.key(id).or_else(constant), kind) {
            (_, Some(name), _) if self.is_global(table, "_G") => {
                self.found.tested.push(name);
                Term::Path(Path::global(name))
            }
            (Term::Path(path), Some(name), _) if let Some(longer) = path.with(name) => Term::Path(longer),
            (_, Some(name), _) => Term::Field(name),
            (_, None, ExprKind::Index { key, .. }) => {
                let term = self.expression(key);
                self.operand(term, key, Some(Operation::Key));
                self.derived(term, Term::Unknown)
            }
            _ => Term::Unknown,
        }
    }

    pub(super) fn is_global(&self, term: Term, name: &str) -> bool {
        let is_it = |symbol| self.found.strings.get(symbol) == name.as_bytes();
        matches!(term, Term::Path(path) if path.names().len() == 1 && is_it(path.last()))
    }

    /// A value that may not be nil, nor secret if there is an `operation`.
    pub(super) fn operand(&mut self, term: Term, id: ExprId, operation: Option<Operation>) {
        match (term, operation) {
            // Only a write needs a key that is not nil.
            (Term::Path(_), Some(Operation::Key)) => {}
            (Term::Path(path), _) => self.demand(Demand::Value(path), self.ast[id].span),
            (_, Some(operation)) => self.refuse_secret(term, id, operation),
            _ => {}
        }
    }

    fn refuse_secret(&mut self, term: Term, id: ExprId, operation: Operation) {
        if let Some((callee, result)) = self.result_of_global(term) {
            self.demand(Demand::Plain { callee, result, operation }, self.ast[id].span);
        }
    }

    pub(super) fn derived(&mut self, a: Term, b: Term) -> Term {
        let varies =
            |term| matches!(term, Term::Path(_) | Term::Variable(_) | Term::Field(_) | Term::Node(_));
        if varies(a) || varies(b) { self.term(Node::Derived(a, b)) } else { Term::Unknown }
    }

    fn binary(&mut self, op: BinaryOp, a: Term, left: ExprId, right: ExprId, holder: Holder) -> Term {
        use BinaryOp::*;
        if let And | Or = op {
            self.test(a, left);
            let before = self.place;
            self.assume(a, op == And);
            // `test and x or y` stands for an `if`, although `x` could be false.
            if let (Or, Term::Node(node)) = (op, a)
                && let Node::And(test, _) = self.found.node(node)
            {
                self.assume(test, false);
            }
            let b = self.held(right, holder);
            self.place = before;
            return self.term(if op == And { Node::And(a, b) } else { Node::Or(a, b) });
        }
        let b = self.expression(right);
        if let Equal | NotEqual = op {
            let equal = self.equality((a, left), (b, right));
            return if op == Equal { equal } else { self.term(Node::Not(equal)) };
        }
        let is_ordering = matches!(op, Less | LessOrEqual | Greater | GreaterOrEqual);
        let operation = if is_ordering { Operation::Comparison } else { Operation::Arithmetic };
        self.operand(a, left, (op != Concat).then_some(operation));
        self.operand(b, right, (op != Concat).then_some(operation));
        if is_ordering { self.term(Node::Compare(op, a, b)) } else { self.derived(a, b) }
    }

    fn equality(&mut self, left: (Term, ExprId), right: (Term, ExprId)) -> Term {
        for ((term, id), (other, _)) in [(left, right), (right, left)] {
            match (term, other) {
                (Term::Node(node), Term::Text(kind))
                    if let Node::Call { callee, argument: subject @ Term::Path(_), .. } =
                        self.found.node(node)
                        && self.is_global(callee, "type") =>
                {
                    self.test(subject, id);
                    let is_nil = self.found.strings.get(kind) == b"nil";
                    return if is_nil { self.term(Node::Not(subject)) } else { subject };
                }
                (Term::Path(_), Term::Nil) => self.test(term, id),
                // A secret may be compared with a value of another type.
                (_, Term::Number(_)) => self.refuse_secret(term, id, Operation::Comparison),
                _ => {}
            }
        }
        self.term(Node::Compare(BinaryOp::Equal, left.0, right.0))
    }
}
