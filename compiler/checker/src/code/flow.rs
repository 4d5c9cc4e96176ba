//! What is known on one path through a function.

use smallvec::SmallVec;
use wowlua_analysis::typing::{Constant, VariableId};
use wowlua_syntax::Symbol;
use wowlua_syntax::ast::{ExprId, ExprKind};

use crate::checker::Checker;
use crate::types::Ty;

const MAX_STEPS: usize = 8;
/// Past this many facts, the oldest about a field makes room.
const MAX_FACTS: usize = 300;

/// A variable, and the keys that lead from it to a field.
pub type Place = SmallVec<Step, 4>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Local(VariableId),
    /// First a global, and later a field.
    Name(Symbol),
    Number(u32),
    /// Two of these enclose the place of a key, as in `counts[row.name]`.
    Bracket,
    /// Alone, it says that a constructor has set this field.
    Initialised(Symbol),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    #[default]
    Live,
    /// The types say that no value leads here.
    Doubtful,
    Dead,
}

#[derive(Clone, Debug, Default)]
pub struct Flow {
    /// The places whose type is not the usual one.
    pub facts: Vec<(Place, Ty)>,
    pub reach: Reach,
}

impl Flow {
    pub fn dead() -> Self {
        Flow { facts: Vec::new(), reach: Reach::Dead }
    }

    pub fn get(&self, place: &[Step]) -> Option<Ty> {
        self.facts.iter().find(|(known, _)| known[..] == *place).map(|&(_, ty)| ty)
    }

    pub fn set(&mut self, place: Place, ty: Ty) {
        if let Some(fact) = self.facts.iter_mut().find(|(known, _)| *known == place) {
            return fact.1 = ty;
        }
        if self.facts.len() >= MAX_FACTS
            && let Some(oldest) =
                self.facts.iter().position(|(it, _)| it.len() > 1 || matches!(it[0], Step::Name(_)))
        {
            self.facts.remove(oldest);
        }
        self.facts.push((place, ty));
    }

    /// The place has been assigned.
    pub fn forget(&mut self, place: &[Step]) {
        self.facts.retain(|(known, _)| match place {
            [Step::Local(_), ..] => !known.windows(place.len()).any(|part| part == place),
            _ => !known.starts_with(place),
        });
    }

    /// The table at the place has been passed to a function.
    pub fn forget_fields(&mut self, place: &[Step]) {
        self.facts.retain(|(known, _)| known.len() <= place.len() || !known.starts_with(place));
    }
}

impl Checker<'_> {
    pub fn place(&self, mut expr: ExprId) -> Option<Place> {
        let (ast, resolution, mut place) = (self.frame.ast, self.frame.resolution, Place::new());
        for _ in 0..2 * MAX_STEPS {
            expr = match ast[expr].kind {
                ExprKind::Name(name) => {
                    place.push(resolution.variable_of(expr).map_or(Step::Name(name), Step::Local));
                    place.reverse();
                    return Some(place);
                }
                ExprKind::Member { object, name } | ExprKind::Method { object, name } => {
                    place.push(Step::Name(name.symbol));
                    object
                }
                ExprKind::Index { object, key } => {
                    match resolution.constant(key) {
                        Some(Constant::String(name)) => place.push(Step::Name(name)),
                        Some(Constant::Number(index)) if f64::from(index as u32) == index => {
                            place.push(Step::Number(index as u32))
                        }
                        _ if matches!(ast[key].kind, ExprKind::Name(_) | ExprKind::Member { .. }) => {
                            let inside = self.place(key).filter(|it| it.len() <= MAX_STEPS)?;
                            place.extend(
                                [Step::Bracket]
                                    .into_iter()
                                    .chain(inside.into_iter().rev())
                                    .chain([Step::Bracket]),
                            );
                        }
                        _ => return None,
                    }
                    object
                }
                ExprKind::Parenthesised(inner) | ExprKind::Optional(inner) => inner,
                _ => return None,
            };
        }
        None
    }

    /// What the flow knows of an expression, beyond its usual type.
    #[inline]
    pub fn known(&self, expr: ExprId) -> Option<Ty> {
        if self.frame.flow.facts.is_empty() { None } else { self.frame.flow.get(&self.place(expr)?) }
    }

    /// Where two paths meet.
    pub fn join(&mut self, a: Flow, mut b: Flow) -> Flow {
        match (a.reach, b.reach) {
            (Reach::Dead, _) => return b,
            (_, Reach::Dead) => return a,
            _ => {}
        }
        let mut facts = Vec::new();
        let mut merge = |this: &mut Self, place: Place, ty: Ty, other: Option<Ty>| {
            let other = other.or_else(|| match place[..] {
                [Step::Local(variable)] if this.changes_type(variable) => Some(this.usual(variable)),
                _ => None,
            });
            facts.extend(other.map(|other| (place, this.types.either(ty, other))));
        };
        // Mostly the two have the same facts in the same order.
        b.facts.reverse();
        for (place, ty) in a.facts {
            let other = b.facts.iter().rposition(|(known, _)| *known == place).map(|at| b.facts.remove(at).1);
            merge(self, place, ty, other);
        }
        b.facts.into_iter().for_each(|(place, ty)| merge(self, place, ty, None));
        Flow { facts, reach: a.reach.min(b.reach) }
    }

    /// Ends the current path, and joins it to those that a field of the frame gathers.
    pub fn leave(&mut self, gathered: for<'f> fn(&'f mut super::Frame) -> &'f mut Flow) {
        let (others, flow) = (std::mem::take(gathered(&mut self.frame)), self.frame.flow.clone());
        *gathered(&mut self.frame) = self.join(others, flow);
        self.frame.flow.reach = Reach::Dead;
    }
}
