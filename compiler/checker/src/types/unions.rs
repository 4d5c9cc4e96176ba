//! Putting alternatives together and taking them apart.

use super::{Kind, Literal, Ty, Types, Tys};
use crate::checker::Checker;
use crate::declared::Form;

/// How many aliases in a row are looked through.
const MAX_EXPANSIONS: usize = 200;

impl Types {
    pub fn union(&mut self, parts: impl IntoIterator<Item = Ty>) -> Ty {
        let mut all = Tys::new();
        for part in parts {
            match &self[part] {
                Kind::Union(inner) => all.extend(inner.iter().copied()),
                _ if part == Ty::NEVER => {}
                _ => all.push(part),
            }
        }
        all.sort_unstable();
        all.dedup();
        let has = |all: &Tys, ty| all.binary_search(&ty).is_ok();
        match all[..] {
            [] => return Ty::NEVER,
            [only] | [only @ (Ty::ANY | Ty::UNKNOWN), ..] => return only,
            _ => {}
        }
        let is_boolean = has(&all, Ty::BOOLEAN) || (has(&all, Ty::TRUE) && has(&all, Ty::FALSE));
        let (is_number, is_string) = (has(&all, Ty::NUMBER), has(&all, Ty::STRING));
        all.retain(|&part| match self[part] {
            Kind::Literal { value: Literal::Number(_), .. } => !is_number,
            Kind::Literal { value: Literal::String(_), .. } => !is_string,
            _ => !(is_boolean && matches!(part, Ty::BOOLEAN | Ty::TRUE | Ty::FALSE)),
        });
        if is_boolean {
            all.insert(all.partition_point(|&part| part < Ty::BOOLEAN), Ty::BOOLEAN);
        }
        if let [only] = all[..] { only } else { self.add(Kind::Union(all[..].into())) }
    }

    pub fn either(&mut self, a: Ty, b: Ty) -> Ty {
        if a == b { a } else { self.union([a, b]) }
    }

    pub fn optional(&mut self, ty: Ty) -> Ty {
        self.either(ty, Ty::NIL)
    }

    pub fn intersection(&mut self, parts: impl IntoIterator<Item = Ty>) -> Ty {
        let mut all = indexmap::IndexSet::<Ty, ahash::RandomState>::default();
        for part in parts {
            match &self[part] {
                Kind::Intersection(inner) => all.extend(inner.iter().copied()),
                _ if matches!(part, Ty::ANY | Ty::NEVER) => return part,
                _ if part == Ty::UNKNOWN => {}
                _ => _ = all.insert(part),
            }
        }
        match all.len() {
            0 => Ty::UNKNOWN,
            1 => all[0],
            _ => self.add(Kind::Intersection(all.into_iter().collect())),
        }
    }
}

impl Checker<'_> {
    /// What it may be, with no union or alias among them.
    #[inline]
    pub fn alternatives(&mut self, ty: Ty) -> Tys {
        match self.types[ty] {
            Kind::Union(_) | Kind::Named(..) => self.flatten(ty),
            _ => smallvec::SmallVec::inline([ty]),
        }
    }

    fn flatten(&mut self, ty: Ty) -> Tys {
        let (mut found, mut expanded, mut waiting): (Tys, Tys, Tys) = Default::default();
        waiting.push(ty);
        while let Some(ty) = waiting.pop() {
            match self.types.kind(ty) {
                Kind::Union(parts) => waiting.extend(parts.iter().rev().copied()),
                Kind::Named(id, arguments) if matches!(self.declared[id].form, Form::Alias(_)) => {
                    if expanded.contains(&ty) || expanded.len() > MAX_EXPANSIONS {
                        return smallvec::SmallVec::inline([Ty::ANY]);
                    }
                    expanded.push(ty);
                    waiting.push(self.expand_alias(id, &arguments));
                }
                _ => found.push(ty),
            }
        }
        found
    }

    /// The same type, with no alias at its top.
    pub fn expand(&mut self, ty: Ty) -> Ty {
        let is_alias = |part: Ty| matches!(self.types[part], Kind::Named(id, _) if matches!(self.declared[id].form, Form::Alias(_)));
        let has_alias = match &self.types[ty] {
            Kind::Union(parts) => parts.iter().copied().any(is_alias),
            _ => is_alias(ty),
        };
        if !has_alias {
            return ty;
        }
        let parts = self.flatten(ty);
        self.types.union(parts)
    }

    /// Changes each alternative. `never` drops one.
    pub fn map(&mut self, ty: Ty, mut change: impl FnMut(&mut Self, Ty) -> Ty) -> Ty {
        let before = self.alternatives(ty);
        let after: Tys = before.iter().map(|&part| change(self, part)).collect();
        if after == before { ty } else { self.types.union(after) }
    }

    pub fn filter(&mut self, ty: Ty, mut keeps: impl FnMut(&mut Self, Ty) -> bool) -> Ty {
        self.map(ty, |this, part| if keeps(this, part) { part } else { Ty::NEVER })
    }

    pub fn without_nil(&mut self, ty: Ty) -> Ty {
        self.filter(ty, |_, part| part != Ty::NIL)
    }

    /// Whether it says that it may be nil.
    pub fn has_nil(&mut self, ty: Ty) -> bool {
        self.alternatives(ty).contains(&Ty::NIL)
    }

    /// Whether a value of it may be left out.
    pub fn admits_nil(&mut self, ty: Ty) -> bool {
        let parts = self.alternatives(ty);
        parts.iter().any(|&part| matches!(part, Ty::NIL | Ty::UNKNOWN) || self.is_unchecked(part))
    }

    /// Whether it is `any`, or as good as that until its type parameters are known.
    pub fn is_unchecked(&self, ty: Ty) -> bool {
        matches!(ty, Ty::ANY | Ty::SELF)
            || matches!(
                self.types[ty],
                Kind::Keyof(_) | Kind::Indexed(..) | Kind::EventArgs(_) | Kind::Pack(_) | Kind::Returned(_)
            )
    }

    pub fn truthy(&mut self, ty: Ty) -> Ty {
        self.map(ty, |_, part| match part {
            Ty::NIL | Ty::FALSE => Ty::NEVER,
            Ty::BOOLEAN => Ty::TRUE,
            _ => part,
        })
    }

    pub fn falsy(&mut self, ty: Ty) -> Ty {
        self.map(ty, |this, part| match (part, &this.types[part]) {
            (Ty::BOOLEAN, _) => Ty::FALSE,
            (Ty::NIL | Ty::FALSE | Ty::UNKNOWN, _) | (_, Kind::Parameter(_) | Kind::Secret(Ty::BOOLEAN)) => {
                part
            }
            _ if this.is_unchecked(part) => part,
            _ => Ty::NEVER,
        })
    }

    /// The type of a variable that starts with such a value.
    pub fn widen(&mut self, ty: Ty) -> Ty {
        if matches!(ty, Ty::TRUE | Ty::FALSE) {
            return Ty::BOOLEAN;
        }
        self.widen_literals(ty)
    }

    /// Keeps `false`, which often stands for "none yet".
    pub fn widen_literals(&mut self, ty: Ty) -> Ty {
        match self.types[ty] {
            Kind::Literal { is_fresh: true, .. } => self.base(ty),
            Kind::EnumMember(..) => self.base(ty),
            Kind::Union(_) => self.map(ty, |this, part| match this.types[part] {
                Kind::Literal { is_fresh: true, .. } => this.base(part),
                _ => part,
            }),
            _ => ty,
        }
    }

    /// The type that a literal or an enum's member is one value of.
    pub fn base(&mut self, ty: Ty) -> Ty {
        match self.types[ty] {
            Kind::Literal { value: Literal::Number(_), .. } => Ty::NUMBER,
            Kind::Literal { value: Literal::String(_), .. } => Ty::STRING,
            Kind::EnumMember(id, _) => self.types.add(Kind::Named(id, [].into())),
            _ if matches!(ty, Ty::TRUE | Ty::FALSE) => Ty::BOOLEAN,
            _ => ty,
        }
    }

    /// What `type(v)` says of one alternative, as a basic type. Absent if there is no telling.
    pub fn runtime_type(&mut self, ty: Ty) -> Option<Ty> {
        Some(match self.types.kind(ty) {
            Kind::Basic(_) => match ty {
                Ty::ANY | Ty::UNKNOWN | Ty::NEVER | Ty::SELF => return None,
                Ty::EVENT_NAME | Ty::MESSAGE_NAME => Ty::STRING,
                _ => self.base(ty),
            },
            Kind::Literal { .. } => self.base(ty),
            Kind::Function(_) => Ty::FUNCTION,
            Kind::Coroutine(_) => Ty::THREAD,
            Kind::Named(id, _) | Kind::EnumMember(id, _) => match self.declared[id].form {
                Form::Enum { base, .. } => base,
                Form::Alias(_) => return None,
                _ => Ty::TABLE,
            },
            Kind::Array(_) | Kind::Record(_) | Kind::Table(_) | Kind::Static(_) => Ty::TABLE,
            Kind::Namespace(_) | Kind::Exports(_) | Kind::ClassOf(_) => Ty::TABLE,
            Kind::Secret(inner) => return self.runtime_type(inner),
            Kind::Intersection(parts) => return parts.iter().find_map(|&part| self.runtime_type(part)),
            Kind::Parameter(_) => {
                let constraint = self.types.parameter(ty)?.constraint?;
                return self.nested(None, |this| this.runtime_type(constraint));
            }
            Kind::Union(parts) => {
                let first = self.runtime_type(parts[0])?;
                return parts[1..]
                    .iter()
                    .all(|&part| self.runtime_type(part) == Some(first))
                    .then_some(first);
            }
            _ => return None,
        })
    }

    /// Whether some alternative is known to be a secret.
    pub fn may_be_secret(&mut self, ty: Ty) -> bool {
        self.alternatives(ty).iter().any(|&part| matches!(self.types[part], Kind::Secret(_)))
    }

    pub fn without_secrecy(&mut self, ty: Ty) -> Ty {
        self.map(ty, |this, part| if let Kind::Secret(inner) = this.types[part] { inner } else { part })
    }
}
