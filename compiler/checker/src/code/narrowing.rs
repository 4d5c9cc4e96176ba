//! Conditions, and what each outcome says of the values in them.

use smallvec::SmallVec;
use wowlua_syntax::ast::{BinaryOp, ExprId, ExprKind, UnaryOp};

use super::Lookup;
use super::flow::{Flow, Reach};
use super::intrinsics::Intrinsic;
use crate::checker::Checker;
use crate::types::{Kind, Ty};

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Truthy,
    /// With a type that has one value.
    Equals(Ty),
    /// `type(x)` names this basic type.
    HasType(Ty),
    /// A predicate's.
    Is(Ty),
    IsSecret,
}

/// A condition's value, and the flows on which it is true and false.
pub struct Outcome {
    pub ty: Ty,
    pub yes: Flow,
    pub no: Flow,
}

pub fn is_logical(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Coalesce)
}

impl Checker<'_> {
    pub(super) fn condition(&mut self, expr: ExprId) -> Outcome {
        self.outcome(expr, None, true)
    }

    /// `is_tested` unless only the value is used. The current flow is left undefined.
    pub(super) fn outcome(&mut self, expr: ExprId, expected: Option<Ty>, is_tested: bool) -> Outcome {
        let outcome = self.nested(None, |this| Some(this.logical(expr, expected, is_tested)));
        let mut outcome = outcome.unwrap_or_else(|| self.undecided(Ty::ANY));
        match self.frame.resolution.constant(expr).map(|value| value.is_true()) {
            Some(true) if is_tested => outcome.no.reach = Reach::Dead,
            Some(false) if is_tested => outcome.yes.reach = Reach::Dead,
            _ => {}
        }
        outcome
    }

    fn undecided(&mut self, ty: Ty) -> Outcome {
        Outcome { ty, yes: self.frame.flow.clone(), no: std::mem::take(&mut self.frame.flow) }
    }

    fn logical(&mut self, whole: ExprId, expected: Option<Ty>, is_tested: bool) -> Outcome {
        let (ast, mut first) = (self.frame.ast, whole);
        let mut links: SmallVec<_, 4> = SmallVec::new();
        while let ExprKind::Binary { op, left, right } = ast[first].kind
            && is_logical(op)
        {
            links.push((first, op, left, right));
            first = left;
        }
        let next_op = links.last().map(|&(_, op, ..)| op);
        let test = if next_op == Some(BinaryOp::Coalesce) { Test::Equals(Ty::NIL) } else { Test::Truthy };
        let first_expected = expected.filter(|_| next_op != Some(BinaryOp::And));
        let mut outcome = self.operand(first, first_expected, test, is_tested || next_op.is_some());
        while let Some((link, op, left, right)) = links.pop() {
            let constant = self.frame.resolution.constant(left);
            if !constant.is_some_and(|value| value.decides(op)) {
                // A constant that does not decide is never the result.
                if constant.is_some() {
                    outcome.ty = Ty::NEVER;
                }
                let is_right_tested = op != BinaryOp::Coalesce && (is_tested || !links.is_empty());
                self.check_ternary(op, left);
                outcome = self.combine(op, outcome, right, expected, is_right_tested);
            }
            self.record_type(link, outcome.ty);
        }
        outcome
    }

    fn combine(
        &mut self,
        op: BinaryOp,
        left: Outcome,
        right: ExprId,
        expected: Option<Ty>,
        is_tested: bool,
    ) -> Outcome {
        if op == BinaryOp::And {
            self.frame.flow = left.yes;
            let (right, kept) = (self.outcome(right, expected, is_tested), self.falsy(left.ty));
            return Outcome {
                ty: self.types.either(kept, right.ty),
                yes: right.yes,
                no: self.join(left.no, right.no),
            };
        }
        let kept = if op == BinaryOp::Or { self.truthy(left.ty) } else { self.without_nil(left.ty) };
        self.frame.flow = left.no;
        let is_constructor = matches!(self.frame.ast[right].kind, ExprKind::Table(_) | ExprKind::Function(_));
        let is_empty = matches!(self.frame.ast[right].kind, ExprKind::Table(fields) if fields.is_empty());
        let expected = expected.or((is_constructor && kept != Ty::NEVER).then_some(kept));
        let right = self.outcome(right, expected, is_tested);
        let stands_in = (is_empty && self.runtime_type(kept) == Some(Ty::TABLE))
            || (is_constructor && self.fits(right.ty, kept));
        let ty = if stands_in { kept } else { self.types.either(kept, right.ty) };
        // After `??`, a false result may have come from either side.
        let no = if op == BinaryOp::Or { right.no } else { self.join(left.yes.clone(), right.no) };
        Outcome { ty, yes: self.join(left.yes, right.yes), no }
    }

    fn check_ternary(&mut self, op: BinaryOp, left: ExprId) {
        let ast = self.frame.ast;
        if let (BinaryOp::Or, ExprKind::Binary { op: BinaryOp::And, right, .. }) = (op, ast[left].kind)
            && matches!(ast[right].kind, ExprKind::Nil | ExprKind::Boolean(false))
        {
            let message = format!(
                "{} never comes out of `and ... or`, whatever the condition",
                self.quote(ast[right].span)
            );
            self.problem("W2061", ast[right].span, message)
                .advise("use an `if`, or turn the condition round");
        }
    }

    /// One that is not `and`, `or` or `??`. Against nil, `yes` is the flow on which it is there.
    fn operand(&mut self, expr: ExprId, expected: Option<Ty>, test: Test, is_tested: bool) -> Outcome {
        let kind = self.frame.ast[expr].kind;
        match kind {
            ExprKind::Parenthesised(inner) if test == Test::Truthy => {
                return self.outcome(inner, expected, is_tested);
            }
            ExprKind::Unary { op: UnaryOp::Not, operand } if test == Test::Truthy => {
                let Outcome { yes, no, .. } = self.condition(operand);
                return Outcome { ty: Ty::BOOLEAN, yes: no, no: yes };
            }
            ExprKind::Binary { op: BinaryOp::Equal | BinaryOp::NotEqual, left, .. } => {
                self.frame.tested = Some(left)
            }
            _ => self.frame.tested = is_tested.then_some(expr),
        }
        let ty = self.value(expr, expected);
        if is_tested && test == Test::Truthy {
            self.check_tested(expr, ty);
        }
        let says = match (kind, self.frame.predicate) {
            _ if test != Test::Truthy => Some((expr, test, false)),
            (ExprKind::Binary { op: op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right }, _) => {
                let says = self.equality(left, right).or_else(|| self.equality(right, left));
                says.map(|(subject, test)| (subject, test, op == BinaryOp::Equal))
            }
            (_, Some((call, subject, test, holds))) if call == expr => Some((subject, test, holds)),
            _ => Some((expr, Test::Truthy, true)),
        };
        let mut outcome = self.undecided(ty);
        if let Some((subject, test, holds)) = says {
            self.refine(&mut outcome.yes, subject, test, holds);
            self.refine(&mut outcome.no, subject, test, !holds);
        }
        if ty == Ty::NEVER && matches!(kind, ExprKind::Call { .. }) {
            (outcome.yes.reach, outcome.no.reach) = (Reach::Dead, Reach::Dead);
        }
        outcome
    }

    pub(super) fn check_tested(&mut self, expr: ExprId, ty: Ty) {
        if self.alternatives(ty).iter().any(|&part| self.types[part] == Kind::Secret(Ty::BOOLEAN)) {
            self.report_secret(expr, "test");
        }
    }

    fn equality(&mut self, subject: ExprId, other: ExprId) -> Option<(ExprId, Test)> {
        let (ast, value) = (self.frame.ast, self.recorded(other));
        if let ExprKind::Call { callee, arguments, .. } = ast[subject].kind
            && self.intrinsic(callee) == Some(Intrinsic::Type)
        {
            let word = self.strings.get(self.types.string_value(value)?);
            let &(_, basic) = crate::types::BASIC.iter().find(|(known, _)| known.as_bytes() == word)?;
            return Some((*ast[arguments].first()?, Test::HasType(basic)));
        }
        (self.is_single(value) && self.place(subject).is_some()).then_some((subject, Test::Equals(value)))
    }

    fn is_single(&self, ty: Ty) -> bool {
        matches!(ty, Ty::NIL | Ty::TRUE | Ty::FALSE)
            || matches!(self.types[ty], Kind::Literal { .. } | Kind::EnumMember(..))
    }

    fn refine(&mut self, flow: &mut Flow, subject: ExprId, test: Test, holds: bool) {
        let Some(place) = self.place(subject) else { return };
        let (ast, before) = (self.frame.ast, self.recorded(subject));
        let after = self.narrow(before, test, holds);
        if after != before {
            flow.set(place, after);
        }
        // In basic mode anything may be nil, so only the other tests can rule a path out.
        if after == Ty::NEVER && !matches!(test, Test::Truthy | Test::Equals(Ty::NIL)) {
            flow.reach = flow.reach.max(Reach::Doubtful);
        }
        if let ExprKind::Member { object, name } = ast[subject].kind {
            self.refine_with(flow, object, |this, ty| match this.alternatives(ty).len() {
                0 | 1 => ty,
                _ => this.filter(ty, |this, part| {
                    let field = match this.member(part, name.symbol) {
                        _ if part == Ty::NIL => Ty::NIL,
                        Lookup::Found(member) => member.ty,
                        Lookup::Absent | Lookup::Sealed if !matches!(this.types[part], Kind::Table(_)) => {
                            Ty::NIL
                        }
                        _ => Ty::ANY,
                    };
                    this.narrow(field, test, holds) != Ty::NEVER
                }),
            });
        }
        if self.narrow(Ty::NIL, test, holds) == Ty::NEVER {
            for link in std::iter::successors(Some(subject), |&link| ast[link].kind.leading_operand()) {
                if let ExprKind::Optional(object) = ast[link].kind {
                    self.refine_with(flow, object, Self::without_nil);
                }
            }
        }
    }

    fn refine_with(&mut self, flow: &mut Flow, expr: ExprId, change: impl FnOnce(&mut Self, Ty) -> Ty) {
        let Some(place) = self.place(expr) else { return };
        let before = flow.get(&place).unwrap_or_else(|| self.recorded(expr));
        let after = change(self, before);
        if after != before {
            flow.set(place, after);
        }
    }

    fn narrow(&mut self, ty: Ty, test: Test, holds: bool) -> Ty {
        match test {
            Test::Truthy if holds => self.truthy(ty),
            Test::Truthy => self.falsy(ty),
            Test::Equals(value) => self.map(ty, |this, part| this.narrow_equal(part, value, holds)),
            Test::HasType(basic) => self.map(ty, |this, part| match this.runtime_type(part) {
                Some(found) if (found == basic) == holds => part,
                Some(_) => Ty::NEVER,
                None if !holds => part,
                None => this.narrow_unknown(part, basic),
            }),
            Test::Is(wanted) if holds => self.map(ty, |this, part| match part {
                Ty::NIL if !this.admits_nil(wanted) => Ty::NEVER,
                Ty::ANY | Ty::TABLE | Ty::FUNCTION => wanted,
                _ if this.fits(part, wanted) => part,
                _ if this.runtime_type(part).is_none() => this.narrow_unknown(part, wanted),
                _ if this.alternatives(wanted).iter().any(|&it| it != Ty::NIL && this.fits(it, part)) => {
                    this.filter(wanted, |this, it| it != Ty::NIL && this.fits(it, part))
                }
                _ if part == ty && this.runtime_type(part) == this.runtime_type(wanted) => {
                    this.types.intersection([wanted, part])
                }
                _ => Ty::NEVER,
            }),
            Test::Is(wanted) => self.filter(ty, |this, part| match part {
                Ty::NIL => !this.has_nil(wanted),
                Ty::ANY | Ty::TABLE | Ty::FUNCTION => true,
                _ => wanted == Ty::ANY || !this.fits(part, wanted),
            }),
            Test::IsSecret if !holds => self.without_secrecy(ty),
            Test::IsSecret if self.may_be_secret(ty) => {
                self.filter(ty, |this, part| matches!(this.types[part], Kind::Secret(_)))
            }
            Test::IsSecret => ty,
        }
    }

    /// Something that could be anything has turned out to be `found`.
    fn narrow_unknown(&mut self, part: Ty, found: Ty) -> Ty {
        match self.types[part] {
            Kind::Parameter(_) => self.types.intersection([found, part]),
            _ if part == Ty::UNKNOWN || matches!(found, Ty::NUMBER | Ty::STRING | Ty::BOOLEAN) => found,
            _ => part,
        }
    }

    fn narrow_equal(&mut self, part: Ty, value: Ty, holds: bool) -> Ty {
        let is_same = match (&self.types[part], &self.types[value]) {
            (Kind::Literal { value: a, .. }, Kind::Literal { value: b, .. }) => a == b,
            // The member's value may be that literal.
            (Kind::EnumMember(..), Kind::Literal { .. }) | (Kind::Literal { .. }, Kind::EnumMember(..)) => {
                return part;
            }
            _ => part == value,
        };
        if self.is_single(part) {
            return if is_same == holds { part } else { Ty::NEVER };
        }
        let is_own_kind = self.base(value) == part;
        match (holds, part) {
            (true, Ty::UNKNOWN) => value,
            (true, _) if is_own_kind => value,
            (true, _) if self.runtime_type(part).is_some_and(|it| Some(it) != self.runtime_type(value)) => {
                Ty::NEVER
            }
            (false, Ty::BOOLEAN) if is_own_kind => {
                if value == Ty::TRUE {
                    Ty::FALSE
                } else {
                    Ty::TRUE
                }
            }
            (false, _) if is_own_kind => {
                self.cases(part).map_or(part, |all| self.filter(all, |_, it| it != value))
            }
            _ => part,
        }
    }
}
