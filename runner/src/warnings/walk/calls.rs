//! Calls, and the functions that bear on the flow or on names.

use smallvec::SmallVec;
use wowlua_syntax::ast::{ExprId, ExprKind};

use super::Walk;
use crate::warnings::summary::{Demand, GlobalWrite, Node, Path, Term};

impl Walk<'_> {
    /// Whether it returns.
    pub(super) fn call_statement(&mut self, id: ExprId) -> bool {
        let Term::Node(node) = self.expression(id) else { return true };
        !matches!(self.found.node(node), Node::Call { callee, .. } if self.is_global(callee, "error"))
    }

    /// For a method, `first` is its receiver.
    pub(super) fn call(&mut self, first: Term, id: ExprId) -> Term {
        let ast = self.ast;
        let ExprKind::Call { callee, arguments, .. } = ast[id].kind else { return Term::Unknown };
        let arguments = &ast[arguments];
        if let ExprKind::Method { name, .. } = ast[callee].kind {
            let values = self.arguments(arguments);
            if let (b"RegisterEvent" | b"RegisterUnitEvent", Some(&Term::Text(event))) =
                (self.found.strings.get(name.symbol), values.first())
            {
                let maker = self.result_of_global(first).map(|(callee, _)| Term::Path(callee));
                let on_frame = maker.is_some_and(|maker| self.is_global(maker, "CreateFrame"));
                self.demand(Demand::Event { name: event, on_frame }, ast[arguments[0]].span);
            }
            let argument = values.into_iter().fold(first, |all, value| self.derived(all, value));
            let callee = Term::Field(name.symbol);
            return self.term(Node::Call { callee, argument, result: 0 });
        }

        let Term::Path(path) = first else {
            let values = self.arguments(arguments);
            return self.result(first, &values);
        };
        self.demand(Demand::Function(path), ast[callee].span);
        if self.is_global(first, "pcall") || self.is_global(first, "xpcall") {
            return self.protected_call(arguments);
        }
        let values = self.arguments(arguments);
        match (self.found.strings.get(path.last()), &values[..]) {
            (b"assert", &[condition, ..]) if path.names().len() == 1 => self.assume(condition, true),
            (b"setfenv", _) => self.found.has_own_globals = true,
            (b"select", &[Term::Number(position), call]) if position >= 1.0 => {
                return self.later_result(call, (position - 1.0) as u8);
            }
            (b"hooksecurefunc", &[Term::Text(name), _]) => {
                self.demand(Demand::Function(Path::global(name)), ast[arguments[0]].span);
            }
            (b"hooksecurefunc", &[Term::Path(table), Term::Text(name), _]) => {
                self.demand(Demand::Value(table), ast[arguments[0]].span);
                if let Some(path) = table.with(name) {
                    self.demand(Demand::Function(path), ast[arguments[1]].span);
                }
            }
            (b"CreateFrame", &[_, Term::Text(name), ..])
            | (b"CreateFont" | b"setglobal", &[Term::Text(name), ..])
            | (b"rawset", &[Term::Path(_), Term::Text(name), _]) => {
                let path = Path::global(name);
                self.found.writes.push(GlobalWrite { path, bare_at: None });
            }
            (b"rawget", &[table, Term::Text(name)]) if self.is_global(table, "_G") => {
                return Term::Path(Path::global(name));
            }
            _ => {}
        }
        self.result(first, &values)
    }

    fn arguments(&mut self, arguments: &[ExprId]) -> SmallVec<Term, 4> {
        arguments.iter().map(|&argument| self.expression(argument)).collect()
    }

    fn result(&mut self, callee: Term, values: &[Term]) -> Term {
        let argument = values.iter().copied().reduce(|all, value| self.derived(all, value));
        self.term(Node::Call { callee, argument: argument.unwrap_or(Term::Nil), result: 0 })
    }

    /// The function is expected to fail, so it counts as not running.
    fn protected_call(&mut self, arguments: &[ExprId]) -> Term {
        let before = self.place;
        self.assume(Term::Nil, true);
        let target = arguments.first().map(|&target| self.expression(target));
        self.place = before;
        self.arguments(arguments.get(1..).unwrap_or_default());
        // It succeeds only where its function exists.
        match target {
            Some(target @ Term::Path(_)) => self.term(Node::And(target, Term::Unknown)),
            _ => Term::Unknown,
        }
    }

    /// The result of a call that comes so many after this one.
    pub(super) fn later_result(&mut self, term: Term, skipped: u8) -> Term {
        match term {
            Term::Node(node) if let Node::Call { callee, argument, result } = self.found.node(node) => {
                self.term(Node::Call { callee, argument, result: result.saturating_add(skipped) })
            }
            // That of a protected call.
            Term::Node(_) => term,
            _ => Term::Unknown,
        }
    }

    /// The global function that a term is a result of, and which result.
    pub(super) fn result_of_global(&self, term: Term) -> Option<(Path, u8)> {
        let Term::Node(node) = term else { return None };
        match self.found.node(node) {
            Node::Call { callee: Term::Path(callee), result, .. } => Some((callee, result)),
            _ => None,
        }
    }
}
