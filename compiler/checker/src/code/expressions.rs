//! The types of expressions.

use smallvec::SmallVec;
use wowlua_analysis::typing::Constant;
use wowlua_syntax::ast::*;

use super::functions::Context;
use super::narrowing::is_logical;
use crate::checker::Checker;
use crate::types::{Kind, Literal, Pack, Ty};

impl Checker<'_> {
    #[inline]
    pub(super) fn record_type(&mut self, expr: ExprId, ty: Ty) {
        self.states[self.frame.unit].types[expr.index()] = ty;
    }

    /// The type of an expression that has just been checked.
    #[inline]
    pub(super) fn recorded(&self, expr: ExprId) -> Ty {
        self.states[self.frame.unit].types[expr.index()]
    }

    /// Its first value. What is `expected` guides constructors and generics, and is not enforced.
    pub(super) fn value(&mut self, expr: ExprId, expected: Option<Ty>) -> Ty {
        self.values(expr, expected).at(0)
    }

    pub(super) fn values(&mut self, expr: ExprId, expected: Option<Ty>) -> Pack {
        self.nested(Pack::any(), |this| this.chain(expr, expected))
    }

    /// Only the last of a list gives all its values.
    pub(super) fn list(&mut self, exprs: &[ExprId], expected: impl Fn(usize) -> Option<Ty>) -> Pack {
        let mut pack = Pack::default();
        for (index, &expr) in exprs.iter().enumerate() {
            match index + 1 == exprs.len() {
                true => pack.extend(self.values(expr, expected(index))),
                false => pack.types.push(self.value(expr, expected(index))),
            }
        }
        pack
    }

    /// Follows leading operands in a loop, as there is no limit to them.
    fn chain(&mut self, whole: ExprId, expected: Option<Ty>) -> Pack {
        let (ast, mut first) = (self.frame.ast, whole);
        let mut links: SmallVec<ExprId, 8> = SmallVec::new();
        while let Some(operand) = ast[first].kind.leading_operand()
            && !matches!(ast[first].kind, ExprKind::Binary { op, .. } if is_logical(op))
        {
            links.push(first);
            first = operand;
        }
        // A cast lends its type to a constructor, without holding it to every field.
        let first_expected = match links.last().map(|&link| ast[link].kind) {
            None => expected,
            Some(ExprKind::Cast { .. }) => Some(Ty::ANY),
            Some(_) => None,
        };
        let mut pack = self.term(first, first_expected);
        self.record_type(first, pack.at(0));
        // Whether the suffixes so far have a `?.`, and whether that may find nil.
        let (mut is_optional, mut may_skip) = (false, false);
        while let Some(link) = links.pop() {
            let operand = pack.at(0);
            pack = match ast[link].kind {
                ExprKind::Optional(_) => {
                    (is_optional, may_skip) = (true, may_skip || self.has_nil(operand));
                    Pack::one(self.without_nil(operand))
                }
                ExprKind::Call { callee, arguments, .. } => {
                    self.call(link, callee, operand, &ast[arguments], expected.filter(|_| links.is_empty()))
                }
                _ => Pack::one(self.link(link, operand)),
            };
            let goes_on = links.last().is_some_and(|&next| {
                !matches!(ast[next].kind, ExprKind::Binary { .. } | ExprKind::Cast { .. })
            });
            if !goes_on && std::mem::take(&mut is_optional) {
                let ty = pack.at(0);
                let is_known = self.known(link).is_some();
                pack = Pack::one(if std::mem::take(&mut may_skip) && !is_known {
                    self.types.optional(ty)
                } else {
                    ty
                });
            }
            self.record_type(link, pack.at(0));
        }
        pack
    }

    fn term(&mut self, expr: ExprId, expected: Option<Ty>) -> Pack {
        let ast = self.frame.ast;
        Pack::one(match ast[expr].kind {
            ExprKind::Boolean(true) => Ty::TRUE,
            ExprKind::Dots => return self.frame.dots.clone(),
            ExprKind::Name(name) => {
                let ty = match self.frame.resolution.variable_of(expr) {
                    Some(variable) => self.read_variable(variable),
                    None => self.known(expr).unwrap_or_else(|| self.global(name)),
                };
                self.or_constant(expr, ty)
            }
            ExprKind::Function(function) => {
                self.function(function, Context { expected, ..Context::default() })
            }
            ExprKind::Table(fields) => self.constructor_expression(&ast[fields], expected),
            ExprKind::Parenthesised(inner) => self.value(inner, expected),
            ExprKind::Unary { op, operand } => self.unary(expr, op, operand),
            ExprKind::Interpolation(parts) => {
                ast[parts].iter().for_each(|&part| _ = self.value(part, None));
                Ty::STRING
            }
            ExprKind::Binary { .. } => {
                let before = self.frame.flow.clone();
                let ty = self.outcome(expr, expected, false).ty;
                self.frame.flow = before;
                ty
            }
            _ => self.evident(ast, expr),
        })
    }

    /// The values of `wowlua:meta` have no declaration, but name resolution knows them.
    fn or_constant(&mut self, expr: ExprId, ty: Ty) -> Ty {
        match self.frame.resolution.constant(expr) {
            _ if ty != Ty::ANY => ty,
            Some(Constant::Boolean(_)) if self.is_meta(expr) => Ty::BOOLEAN,
            Some(Constant::Number(value)) if self.is_meta(expr) => {
                self.types.literal(Literal::Number(value.to_bits()), true)
            }
            Some(Constant::String(text)) if self.is_meta(expr) => {
                self.types.literal(Literal::String(text), true)
            }
            _ => ty,
        }
    }

    /// An expression whose leading operand has the type `operand`.
    fn link(&mut self, expr: ExprId, operand: Ty) -> Ty {
        let ast = self.frame.ast;
        let ty = match ast[expr].kind {
            ExprKind::Member { object, name } | ExprKind::Method { object, name } => {
                let object = self.usable(object, operand, "index");
                self.read_member(expr, object, name.symbol, self.span(name))
            }
            ExprKind::Index { object, key } => {
                let (object, key_type) = (self.usable(object, operand, "index"), self.key(key, false));
                match self.types.string_value(key_type) {
                    Some(name) => self.read_member(expr, object, name, ast[key].span),
                    None => self.read_element(object, key_type, key),
                }
            }
            ExprKind::Binary { op, left, right } => {
                let right_type = self.value(right, None);
                return self.binary(op, (left, operand), (right, right_type));
            }
            ExprKind::Cast { ty, .. } => return self.cast(operand, ty, ast[expr].span),
            _ => Ty::ANY,
        };
        self.known(expr).unwrap_or_else(|| self.or_constant(expr, ty))
    }

    /// Reading under a nil key gives nil, but writing raises an error.
    pub(super) fn key(&mut self, expr: ExprId, is_written: bool) -> Ty {
        let ty = self.value(expr, None);
        let ty = if is_written || ty == Ty::UNKNOWN { ty } else { self.without_nil(ty) };
        if matches!(ty, Ty::UNKNOWN | Ty::NEVER) { Ty::ANY } else { self.usable(expr, ty, "make a key of") }
    }

    fn cast(&mut self, operand: Ty, written: TypeId, span: Span) -> Ty {
        let (ty, present) = (self.annotation(self.frame.scope, written), self.without_nil(operand));
        let (givens, targets) = (self.alternatives(present), self.alternatives(ty));
        let is_related = |this: &mut Self, given: Ty, target: Ty| {
            let (kind, given) = (this.runtime_type(given), this.widen(given));
            let is_vague = kind.is_none() || this.runtime_type(target).is_none();
            is_vague
                || (kind == Some(Ty::TABLE) && this.runtime_type(target) == kind)
                || (target != Ty::NIL
                    && (this.fits_loosely(given, target) || this.fits_loosely(target, given)))
        };
        if !givens.iter().any(|&given| targets.iter().any(|&target| is_related(self, given, target))) {
            let shown = self.widen(operand);
            let message =
                format!("cannot cast {} to {}, as they are unrelated", self.show(shown), self.show(ty));
            self.problem("E2015", span, message).advise("if it is meant, cast to `any` first");
        }
        ty
    }

    /// Checks that something can be done to a value at all, and gives its type without nil and secrecy.
    pub(super) fn usable(&mut self, expr: ExprId, ty: Ty, verb: &str) -> Ty {
        if self.may_be_secret(ty) {
            self.report_secret(expr, verb);
        }
        self.present(expr, ty, verb)
    }

    /// As [`usable`](Self::usable), for what a secret allows.
    pub(super) fn present(&mut self, expr: ExprId, ty: Ty, verb: &str) -> Ty {
        if !matches!(ty, Ty::NIL | Ty::UNKNOWN | Ty::NEVER)
            && !matches!(self.types[ty], Kind::Union(_) | Kind::Named(..) | Kind::Secret(_))
        {
            return ty;
        }
        let span = self.frame.ast[expr].span;
        if ty == Ty::UNKNOWN {
            let message = format!("cannot {verb} {}, whose type is `unknown`", self.quote(span));
            self.problem("E2001", span, message).advise("narrow it first, as with `type(x) == \"string\"`");
        } else if self.frame.is_strict && self.has_nil(ty) {
            let message = format!("cannot {verb} {}, which may be nil", self.quote(span));
            self.problem("E2005", span, message).advise("test it first, or use `?.` or `??`");
        }
        let plain = self.without_secrecy(ty);
        match self.without_nil(plain) {
            Ty::NEVER | Ty::UNKNOWN => Ty::ANY,
            present => present,
        }
    }

    pub(super) fn report_secret(&mut self, expr: ExprId, verb: &str) {
        let (code, span) = (if self.frame.is_strict { "E2040" } else { "W2040" }, self.frame.ast[expr].span);
        let message = format!("cannot {verb} {}, which may be a secret value", self.quote(span));
        self.problem(code, span, message).advise("test it with `issecretvalue` first");
    }
}
