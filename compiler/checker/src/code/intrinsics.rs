//! The global functions whose types no declaration can express.

use wowlua_analysis::typing::Constant;
use wowlua_syntax::ast::{ExprId, ExprKind};

use super::Lookup;
use super::narrowing::Test;
use crate::checker::Checker;
use crate::types::{Kind, Pack, Signature, Tail, Ty, Tys};

#[derive(Clone, Copy, PartialEq)]
pub enum Intrinsic {
    Assert,
    CanAccessValue,
    Error,
    Ipairs,
    IsSecretValue,
    Next,
    Pairs,
    Pcall,
    Select,
    SetMetatable,
    Type,
    Unpack,
    Xpcall,
}

impl Checker<'_> {
    pub(super) fn intrinsic(&mut self, expr: ExprId) -> Option<Intrinsic> {
        if self
            .standard_export(expr)
            .is_some_and(|(module, name)| module == "debug" && self.strings.get(name) == b"assert")
        {
            return Some(Intrinsic::Assert);
        }
        let ExprKind::Name(name) = self.frame.ast[expr].kind else { return None };
        if let Some(variable) = self.frame.resolution.variable_of(expr) {
            return self.slot(variable).intrinsic;
        }
        let intrinsic = match self.strings.get(name) {
            b"assert" => Intrinsic::Assert,
            b"canaccessvalue" => Intrinsic::CanAccessValue,
            b"error" => Intrinsic::Error,
            b"ipairs" => Intrinsic::Ipairs,
            b"issecretvalue" => Intrinsic::IsSecretValue,
            b"next" => Intrinsic::Next,
            b"pairs" => Intrinsic::Pairs,
            b"pcall" => Intrinsic::Pcall,
            b"select" => Intrinsic::Select,
            b"setmetatable" => Intrinsic::SetMetatable,
            b"type" => Intrinsic::Type,
            b"unpack" => Intrinsic::Unpack,
            b"xpcall" => Intrinsic::Xpcall,
            _ => return None,
        };
        // A flavor without secrets is often given a stand-in for these two.
        let is_about_secrets = matches!(intrinsic, Intrinsic::IsSecretValue | Intrinsic::CanAccessValue);
        (is_about_secrets || !self.is_replaced(name)).then_some(intrinsic)
    }

    pub(super) fn call_intrinsic(&mut self, intrinsic: Intrinsic, call: ExprId, written: &[ExprId]) -> Pack {
        let Some((&first, others)) = written.split_first() else {
            return if intrinsic == Intrinsic::Error { Pack::one(Ty::NEVER) } else { Pack::any() };
        };
        if intrinsic == Intrinsic::Assert {
            return self.assert(first, others);
        }
        // A constructor with an expected type would be judged as it stands.
        let ast = self.frame.ast;
        let is_object = |index: usize| {
            intrinsic == Intrinsic::SetMetatable
                && index == 0
                && matches!(ast[first].kind, ExprKind::Table(_))
        };
        let arguments = self.list(written, |index| (!is_object(index)).then_some(Ty::ANY));
        let subject = arguments.get(0).unwrap_or(Ty::ANY);
        match intrinsic {
            Intrinsic::Assert | Intrinsic::Error => Pack::one(Ty::NEVER),
            Intrinsic::Type => Pack::one(Ty::STRING),
            Intrinsic::IsSecretValue | Intrinsic::CanAccessValue => {
                self.frame.predicate =
                    Some((call, first, Test::IsSecret, intrinsic == Intrinsic::IsSecretValue));
                Pack::one(Ty::BOOLEAN)
            }
            Intrinsic::Pairs | Intrinsic::Ipairs | Intrinsic::Next | Intrinsic::Unpack => {
                self.traverse(intrinsic, first, subject)
            }
            Intrinsic::Pcall | Intrinsic::Xpcall => {
                let mut results = match &self.overloads(subject)[..] {
                    [only] => {
                        let (bound, _) = self.instantiate(
                            only,
                            &arguments.after(if intrinsic == Intrinsic::Pcall { 1 } else { 2 }),
                            0,
                        );
                        self.results(bound.results).after(1)
                    }
                    _ => Pack::any(),
                };
                // The second value may be the error.
                results.types.insert_from_slice_copy(0, &[Ty::BOOLEAN, Ty::ANY]);
                Pack { tail: Tail::Each(Ty::ANY), ..results }
            }
            Intrinsic::Select => match (self.frame.resolution.constant(first), arguments.after(1)) {
                (Some(Constant::String(_)), _) => Pack::one(Ty::NUMBER),
                (Some(Constant::Number(index)), rest)
                    if index >= 1.0 && rest.get(index as usize - 1).is_some() =>
                {
                    rest.after(index as usize - 1)
                }
                (_, Pack { types, tail: Tail::Each(ty) })
                    if types.is_empty() && self.runtime_type(subject) == Some(Ty::NUMBER) =>
                {
                    Pack::each(ty)
                }
                _ => Pack::any(),
            },
            Intrinsic::SetMetatable => Pack::one(self.set_metatable(subject, arguments.at(1))),
        }
    }

    fn assert(&mut self, condition: ExprId, others: &[ExprId]) -> Pack {
        let outcome = self.condition(condition);
        // The message is worked out whichever way the test goes.
        self.frame.flow = self.join(outcome.yes.clone(), outcome.no);
        let rest = self.list(others, |_| Some(Ty::ANY));
        self.frame.flow = outcome.yes;
        let present = self.truthy(outcome.ty);
        let mut results = Pack::one(if present == Ty::NEVER { Ty::ANY } else { present });
        results.extend(if others.is_empty() { Pack::any() } else { rest });
        results
    }

    fn traverse(&mut self, intrinsic: Intrinsic, expr: ExprId, ty: Ty) -> Pack {
        let table = self.usable(expr, ty, "go through");
        self.check_operand((expr, table), &[Ty::TABLE], "go through");
        let (mut keys, mut values) = (Tys::new(), Tys::new());
        for part in self.alternatives(table) {
            let (key, value) = match intrinsic {
                Intrinsic::Pairs | Intrinsic::Next => self.entries(part),
                _ => (Ty::NUMBER, self.indexer(part).map_or(Ty::ANY, |(_, value)| value)),
            };
            keys.push(key);
            values.push(value);
        }
        let (key, value) = (self.types.union(keys), self.types.union(values));
        if intrinsic == Intrinsic::Unpack {
            return Pack::each(value);
        }
        let entry =
            Pack { types: [self.types.optional(key), self.without_nil(value)][..].into(), tail: Tail::None };
        if intrinsic == Intrinsic::Next {
            return entry;
        }
        let results = self.types.pack(entry);
        Pack {
            types: [self.types.function(Signature::new(Pack::any(), results)), table, Ty::ANY][..].into(),
            tail: Tail::None,
        }
    }

    fn set_metatable(&mut self, object: Ty, metatable: Ty) -> Ty {
        if let Kind::Table(id) = self.types[object] {
            let table = &mut self.tables[id.0];
            table.metatable = Some(if table.metatable.is_some() { Ty::ANY } else { metatable });
            return object;
        }
        let word = self.symbol("__index");
        match self.member(metatable, word) {
            Lookup::Found(index)
                if matches!(self.types[index.ty], Kind::Table(_) | Kind::Record(_))
                    && self.runtime_type(object) == Some(Ty::TABLE) =>
            {
                self.types.intersection([object, index.ty])
            }
            Lookup::Absent => object,
            _ => Ty::ANY,
        }
    }
}
