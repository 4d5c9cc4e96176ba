//! Type parameters: finding their arguments, and putting those in their place.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::checker::Checker;
use crate::code::Lookup;
use crate::declared::Form;
use crate::types::{Kind, Literal, Member, Pack, Record, Signature, Tail, Ty, Tys};

/// How far into an argument's type a parameter is looked for.
const MAX_INFERENCE_LEVELS: u32 = 6;

/// Type parameters with their arguments.
pub type Bindings = SmallVec<(Ty, Ty), 4>;

/// What the arguments of a call have shown so far.
pub struct Inference {
    parameters: Tys,
    found: SmallVec<Option<Ty>, 4>,
    level: u32,
}

impl Inference {
    pub fn new(parameters: &[Ty]) -> Self {
        Inference {
            parameters: parameters.into(),
            found: parameters.iter().map(|_| None).collect(),
            level: 0,
        }
    }

    /// What is not known is `any`.
    pub fn bindings(&self) -> Bindings {
        self.parameters
            .iter()
            .zip(&self.found)
            .map(|(&parameter, found)| (parameter, found.unwrap_or(Ty::ANY)))
            .collect()
    }

    fn position(&self, ty: Ty) -> Option<usize> {
        self.parameters.iter().position(|&parameter| parameter == ty)
    }
}

pub fn bind(parameters: &[Ty], arguments: &[Ty]) -> Bindings {
    parameters.iter().copied().zip(arguments.iter().copied().chain(std::iter::repeat(Ty::ANY))).collect()
}

impl Checker<'_> {
    pub fn substitute(&mut self, ty: Ty, bindings: &[(Ty, Ty)]) -> Ty {
        if bindings.is_empty() || !self.types.is_generic(ty) {
            return ty;
        }
        if let Some(&(_, argument)) = bindings.iter().find(|&&(parameter, _)| parameter == ty) {
            return argument;
        }
        if !matches!(self.types[ty], Kind::Record(_)) {
            return self.nested(Ty::ANY, |this| this.rebuild(ty, bindings));
        }
        // A record may be large, and is mostly given the same few arguments.
        let key = (ty, Bindings::from(bindings));
        if let Some(&known) = self.types.substitutions.get(&key) {
            return known;
        }
        let result = self.nested(Ty::ANY, |this| this.rebuild(ty, bindings));
        self.types.substitutions.insert(key, result);
        result
    }

    fn substitute_all(&mut self, parts: &[Ty], bindings: &[(Ty, Ty)]) -> Rc<[Ty]> {
        parts.iter().map(|&part| self.substitute(part, bindings)).collect()
    }

    fn rebuild(&mut self, ty: Ty, bindings: &[(Ty, Ty)]) -> Ty {
        let kind = self.types.kind(ty);
        let mut put = |part| self.substitute(part, bindings);
        let kind = match kind {
            Kind::Union(parts) => {
                let parts: Tys = parts.iter().copied().map(put).collect();
                return self.types.union(parts);
            }
            Kind::Intersection(parts) => {
                let parts: Tys = parts.iter().copied().map(put).collect();
                return self.types.intersection(parts);
            }
            Kind::Array(element) => Kind::Array(put(element)),
            Kind::Record(record) => {
                let fields = record
                    .fields
                    .iter()
                    .map(|(&name, &it)| (name, Member { ty: put(it.ty), ..it }))
                    .collect();
                let indexer = record.indexer.map(|(key, value)| (put(key), put(value)));
                Kind::Record(Record { fields, indexer }.into())
            }
            // It may hold anything of the generic function that made it.
            Kind::Table(_) => return Ty::TABLE,
            Kind::Function(signature) => {
                Kind::Function(self.substitute_signature(&signature, bindings).into())
            }
            Kind::Named(id, arguments) => Kind::Named(id, self.substitute_all(&arguments, bindings)),
            Kind::Coroutine(packs) => Kind::Coroutine(self.substitute_all(&packs, bindings)),
            Kind::Pack(_) | Kind::Returned(_) => {
                let pack = self.results(ty);
                Kind::Pack(self.substitute_pack(&pack, bindings).into())
            }
            Kind::Secret(of) => {
                let of = put(of);
                return if of == Ty::ANY { of } else { self.types.secret(of) };
            }
            Kind::ClassOf(of) => {
                let of = put(of);
                return self.class_of(of);
            }
            Kind::Keyof(of) => {
                let of = put(of);
                return self.keyof(of);
            }
            Kind::Indexed(object, key) => {
                let (object, key) = (put(object), put(key));
                return self.indexed(object, key).unwrap_or(Ty::ANY);
            }
            Kind::EventArgs(name) => {
                let name = put(name);
                return self.event_args(name);
            }
            _ => return ty,
        };
        self.types.add(kind)
    }

    pub fn substitute_pack(&mut self, pack: &Pack, bindings: &[(Ty, Ty)]) -> Pack {
        let types = pack.types.iter().map(|&ty| self.substitute(ty, bindings)).collect();
        let mut result = Pack { types, tail: Tail::None };
        match pack.tail {
            Tail::None => {}
            Tail::Each(ty) => result.tail = Tail::Each(self.substitute(ty, bindings)),
            Tail::Spread(ty) => {
                let argument = self.substitute(ty, bindings);
                result.extend(self.spread(argument));
            }
        }
        result
    }

    /// The values that `T...` stands for.
    pub fn spread(&self, ty: Ty) -> Pack {
        match &self.types[ty] {
            Kind::Pack(pack) => Pack::clone(pack),
            Kind::Parameter(_) | Kind::EventArgs(_) => Pack { types: Tys::new(), tail: Tail::Spread(ty) },
            _ => Pack::each(ty),
        }
    }

    pub fn substitute_signature(&mut self, signature: &Signature, bindings: &[(Ty, Ty)]) -> Signature {
        let mut bindings = Bindings::from(bindings);
        let mut generics: Tys = signature.generics.clone();
        generics.retain(|generic| !bindings.iter().any(|(parameter, _)| parameter == generic));
        // A constraint may name what is substituted, as in a method's `<K extends keyof T>`.
        for generic in &mut generics {
            let Some(parameter) = self.types.parameter(*generic) else { continue };
            let constraint = parameter.constraint.map(|constraint| self.substitute(constraint, &bindings));
            if constraint != parameter.constraint {
                let renewed = self.types.new_parameter(parameter.name, parameter.is_pack);
                self.types.parameters.last_mut().into_iter().for_each(|last| last.constraint = constraint);
                bindings.push((std::mem::replace(generic, renewed), renewed));
            }
        }
        Signature {
            generics,
            parameters: self.substitute_pack(&signature.parameters, &bindings),
            results: self.substitute(signature.results, &bindings),
            predicate: signature.predicate.map(|(index, ty)| (index, self.substitute(ty, &bindings))),
            names: signature.names.clone(),
            ..*signature
        }
    }

    /// With `any` for its own type parameters.
    pub fn erase_generics(&mut self, signature: &Signature) -> Signature {
        self.substitute_signature(signature, &bind(&signature.generics, &[]))
    }

    pub fn class_of(&mut self, instance: Ty) -> Ty {
        self.map(instance, |this, part| match this.types[part] {
            Kind::Named(id, _) if !matches!(this.declared[id].form, Form::Interface) => {
                this.types.add(Kind::Static(id))
            }
            _ if this.types.is_generic(part) => this.types.add(Kind::ClassOf(part)),
            _ => Ty::ANY,
        })
    }

    fn is_pending(&self, ty: Ty) -> bool {
        ty == Ty::SELF || matches!(self.types[ty], Kind::Parameter(_) | Kind::Keyof(_) | Kind::Indexed(..))
    }

    pub fn keyof(&mut self, ty: Ty) -> Ty {
        if self.is_pending(ty) {
            return self.types.add(Kind::Keyof(ty));
        }
        self.map(ty, |this, part| {
            if matches!(part, Ty::ANY | Ty::TABLE) {
                return Ty::ANY;
            }
            let names = this.field_names(part).into_iter();
            let keys: Vec<_> = names.map(|name| this.types.literal(Literal::String(name), false)).collect();
            let other = this.indexer(part).map(|(key, _)| key);
            this.types.union(keys.into_iter().chain(other))
        })
    }

    /// `T[K]`. Absent if there is no such field.
    pub fn indexed(&mut self, object: Ty, key: Ty) -> Option<Ty> {
        if self.is_pending(object) || self.is_pending(key) {
            return Some(self.types.add(Kind::Indexed(object, key)));
        }
        let mut found = Tys::new();
        let object = self.without_nil(object);
        for part in self.alternatives(object) {
            for key in self.alternatives(key) {
                found.push(match self.types.string_value(key).map(|name| self.member(part, name)) {
                    Some(Lookup::Found(Member { ty, .. }) | Lookup::Entry(ty)) => ty,
                    Some(_) => return None,
                    None => self.indexer(part).map_or(Ty::ANY, |(_, value)| value),
                });
            }
        }
        Some(self.types.union(found))
    }

    /// Learns from a value of type `actual` standing where `pattern` is written.
    pub fn infer(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        if !self.types.is_generic(pattern) || inference.level > MAX_INFERENCE_LEVELS || actual == Ty::NEVER {
            return;
        }
        if let Some(position) = inference.position(pattern) {
            return self.infer_parameter(position, actual, inference);
        }
        inference.level += 1;
        let pattern = self.expand(pattern);
        match self.types.kind(pattern) {
            Kind::Union(parts) => self.infer_union(&parts, actual, inference),
            Kind::Intersection(parts) => parts.iter().for_each(|&part| self.infer(part, actual, inference)),
            // A long union of tables would multiply the work at each level.
            _ => self
                .alternatives(actual)
                .into_iter()
                .take(4)
                .for_each(|it| self.infer_inside(pattern, it, inference)),
        }
        inference.level -= 1;
    }

    fn infer_parameter(&mut self, position: usize, actual: Ty, inference: &mut Inference) {
        if actual == Ty::NIL {
            return;
        }
        let is_constrained =
            self.types.parameter(inference.parameters[position]).is_some_and(|it| it.constraint.is_some());
        let actual = match self.types[actual] {
            Kind::Union(_) if !is_constrained => self.map(actual, |this, part| this.widen_literals(part)),
            _ if !is_constrained => self.base(actual),
            _ => actual,
        };
        inference.found[position] = Some(match inference.found[position] {
            None => actual,
            Some(known) if self.fits(actual, known) => known,
            Some(known) if self.fits(known, actual) => actual,
            Some(known) if is_constrained && self.base(known) == self.base(actual) => self.base(known),
            Some(known) => known,
        });
    }

    fn infer_union(&mut self, parts: &[Ty], actual: Ty, inference: &mut Inference) {
        let (bare, shaped): (Vec<Ty>, Vec<Ty>) =
            parts.iter().partition(|&&part| inference.position(part).is_some());
        let rest = self.filter(actual, |this, given| {
            let kind = this.runtime_type(given);
            let is_secret = matches!(this.types[given], Kind::Secret(_));
            !shaped.iter().any(|&part| match this.types.is_generic(part) {
                false => given != Ty::ANY && (given != Ty::NIL || part == Ty::NIL) && this.fits(given, part),
                true => {
                    let matches = match this.types[part] {
                        Kind::Secret(_) => is_secret,
                        _ => kind.is_some() && this.runtime_type(part) == kind,
                    };
                    if matches {
                        this.infer(part, given, inference);
                    }
                    matches
                }
            })
        });
        bare.first().into_iter().for_each(|&part| self.infer(part, rest, inference));
    }

    fn infer_inside(&mut self, pattern: Ty, actual: Ty, inference: &mut Inference) {
        match (self.types.kind(pattern), self.types.kind(actual)) {
            (Kind::Array(element), _) => {
                if let Some((_, value)) = self.indexer(actual) {
                    self.infer(element, value, inference);
                }
            }
            (Kind::Record(record), _) => {
                record
                    .fields
                    .iter()
                    .for_each(|(&name, field)| self.infer_field(field.ty, actual, name, inference));
                if let Some((key, value)) = record.indexer {
                    let (keys, values) = self.entries(actual);
                    self.infer(key, keys, inference);
                    self.infer(value, values, inference);
                }
            }
            (Kind::Named(id, arguments), _) => match self.arguments_as(actual, id) {
                Some(given) => {
                    arguments.iter().zip(&*given).for_each(|(&it, &given)| self.infer(it, given, inference))
                }
                None if matches!(self.declared[id].form, Form::Interface) && inference.level <= 2 => {
                    for name in self.member_names(id, false) {
                        if let Lookup::Found(member) = self.member(pattern, name) {
                            self.infer_field(member.ty, actual, name, inference);
                        }
                    }
                }
                None => {}
            },
            (Kind::Function(wanted), Kind::Function(given)) => {
                let given = self.erase_generics(&given);
                let mut parameters = given.parameters.clone();
                if given.is_bare {
                    parameters.tail = Tail::Each(Ty::ANY);
                }
                // What a function takes says less than what another argument is.
                let mut weak = Inference { level: inference.level, ..Inference::new(&inference.parameters) };
                self.infer_pack(&wanted.parameters, &parameters, &mut weak);
                for (found, weak) in inference.found.iter_mut().zip(weak.found) {
                    *found = found.or(weak.filter(|&ty| ty != Ty::ANY));
                }
                if self.types.is_generic(wanted.results) {
                    let (wanted, given) = (self.results(wanted.results), self.results(given.results));
                    self.infer_pack(&wanted, &given, inference);
                }
            }
            (Kind::Pack(wanted), Kind::Pack(given)) => self.infer_pack(&wanted, &given, inference),
            (Kind::Coroutine(wanted), Kind::Coroutine(given)) => {
                wanted.iter().zip(&*given).for_each(|(&wanted, &given)| self.infer(wanted, given, inference));
            }
            (Kind::Secret(wanted), Kind::Secret(given)) | (Kind::ClassOf(wanted), Kind::ClassOf(given)) => {
                self.infer(wanted, given, inference)
            }
            (Kind::ClassOf(wanted), Kind::Static(id)) => {
                let instance = self.instance_of_any(id);
                self.infer(wanted, instance, inference);
            }
            _ => {}
        }
    }

    fn infer_field(
        &mut self,
        pattern: Ty,
        actual: Ty,
        name: wowlua_syntax::Symbol,
        inference: &mut Inference,
    ) {
        if self.types.is_generic(pattern)
            && let Lookup::Found(member) = self.member(actual, name)
        {
            self.infer(pattern, member.ty, inference);
        }
    }

    pub fn infer_pack(&mut self, pattern: &Pack, actual: &Pack, inference: &mut Inference) {
        for (index, &wanted) in pattern.types.iter().enumerate() {
            actual.get(index).into_iter().for_each(|given| self.infer(wanted, given, inference));
        }
        let mut rest = actual.after(pattern.types.len());
        match pattern.tail {
            Tail::None => {}
            Tail::Each(wanted) => {
                let tail = rest.get(rest.types.len());
                rest.types.into_iter().chain(tail).for_each(|given| self.infer(wanted, given, inference));
            }
            Tail::Spread(wanted) => {
                if let Some(position) = inference.position(wanted).filter(|&it| inference.found[it].is_none())
                {
                    rest.types.iter_mut().for_each(|ty| *ty = self.widen(*ty));
                    inference.found[position] = Some(self.types.pack(rest));
                }
            }
        }
    }

    /// The bindings that the expected type suggests, over those of the arguments.
    pub fn infer_from_expected(&mut self, result: Ty, expected: Ty, inference: &Inference) -> Bindings {
        let mut wanted = Inference::new(&inference.parameters);
        let (result, expected) = (self.without_nil(result), self.without_nil(expected));
        self.infer(result, expected, &mut wanted);
        for (wanted, found) in wanted.found.iter_mut().zip(&inference.found) {
            *wanted = wanted.filter(|ty| !matches!(*ty, Ty::ANY | Ty::UNKNOWN)).or(*found);
        }
        wanted.bindings()
    }
}
