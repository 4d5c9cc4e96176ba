//! Calls: choosing a signature, inferring its type parameters and checking the arguments.

use std::rc::Rc;

use smallvec::SmallVec;
use wowlua_analysis::typing::VariableKind;
use wowlua_syntax::ast::{ExprId, ExprKind, Span};

use super::narrowing::Test;
use crate::checker::Checker;
use crate::declared::Form;
use crate::generics::{Bindings, Inference};
use crate::types::{Kind, Pack, Signature, Tail, Ty};

pub type Signatures = SmallVec<Rc<Signature>, 1>;

/// Why arguments do not fit a signature. The numbers are positions.
#[derive(Clone, Copy)]
pub enum Fault {
    Mismatch(usize, Ty),
    Missing(usize),
    Surplus(usize),
    /// A type argument and its constraint.
    Unmet(Ty, Ty),
}

struct Call<'c> {
    expr: ExprId,
    callee: ExprId,
    written: &'c [ExprId],
    /// 1 if the object of a method is passed ahead of the written arguments.
    implied: usize,
    arguments: Pack,
    /// How many values the call passes in so many words. More may spread from the last.
    explicit: usize,
}

impl Checker<'_> {
    pub fn overloads(&mut self, ty: Ty) -> Signatures {
        let ty = self.expand(ty);
        match self.types.kind(ty) {
            Kind::Function(signature) => smallvec::SmallVec::inline([signature]),
            Kind::Intersection(parts) => parts
                .iter()
                .flat_map(|&it| self.nested(Signatures::new(), |this| this.overloads(it)))
                .collect(),
            _ => Signatures::new(),
        }
    }

    /// The ways to call a value: none if there is no telling, and absent if it cannot be called.
    pub(super) fn signatures(&mut self, ty: Ty) -> Option<Signatures> {
        let parts = self.alternatives(ty);
        let [ty] = parts[..] else {
            let count = parts.iter().filter(|&&part| self.signatures(part).is_some()).count();
            return (count == parts.len() || (count > 0 && !self.frame.is_strict)).then(Signatures::new);
        };
        match self.types[ty] {
            Kind::Function(_) | Kind::Intersection(_) => Some(self.overloads(ty)),
            Kind::Static(id) if matches!(self.declared[id].form, Form::Class) => {
                let creator = self.creator(id, false);
                Some(self.overloads(creator.ty))
            }
            Kind::Static(id) => (!self.declared[id].is_enum()).then(Signatures::new),
            Kind::Parameter(_) => Some(self.cases(ty).map(|it| self.overloads(it)).unwrap_or_default()),
            Kind::ClassOf(_) | Kind::Namespace(_) => Some(Signatures::new()),
            _ => match self.metamethod(ty, "__call") {
                Some(method) => {
                    Some(self.overloads(method).iter().map(|it| without_receiver(it).into()).collect())
                }
                None => (matches!(self.runtime_type(ty), None | Some(Ty::FUNCTION)) || self.may_overload(ty))
                    .then(Signatures::new),
            },
        }
    }

    pub(super) fn call(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        ty: Ty,
        written: &[ExprId],
        expected: Option<Ty>,
    ) -> Pack {
        if let Some(intrinsic) = self.intrinsic(callee) {
            return self.call_intrinsic(intrinsic, expr, written);
        }
        let signatures = self.callee_signatures(callee, ty);
        let mut call = self.evaluate_arguments(expr, callee, written, &signatures);
        let chosen = match &signatures[..] {
            [] => None,
            [only] => Some((only.clone(), true)),
            _ => self.choose(&call, &signatures),
        };
        let results = match chosen {
            Some((signature, is_certain)) if !self.lacks_colon(&call, &signature) => {
                let results = self.apply(&mut call, &signature, expected);
                is_certain.then_some(results)
            }
            _ => {
                for &argument in written {
                    if self.is_function_literal(argument) {
                        self.value(argument, Some(Ty::ANY));
                    }
                }
                None
            }
        };
        let receiver = self.frame.ast[callee].kind.leading_operand().filter(|_| call.implied == 1);
        for &argument in written.iter().chain(&receiver) {
            if let Some(place) = self.place(argument) {
                self.frame.flow.forget_fields(&place);
            }
        }
        written.iter().for_each(|&argument| self.seal(self.recorded(argument)));
        self.check_library_call(callee, written);
        results.unwrap_or_else(Pack::any)
    }

    fn callee_signatures(&mut self, callee: ExprId, ty: Ty) -> Signatures {
        let (resolution, span) = (self.frame.resolution, self.frame.ast[callee].span);
        if resolution.variable_of(callee).is_some_and(|it| resolution[it].kind == VariableKind::Super) {
            let constructor = self.parent_instance().map_or(Ty::ANY, |parent| self.constructor(parent).ty);
            return self.overloads(constructor);
        }
        let ty = self.usable(callee, ty, "call");
        self.signatures(ty).unwrap_or_else(|| {
            let ty = self.widen(ty);
            self.problem(
                "E2004",
                span,
                format!("cannot call {}, whose type is {}", self.quote(span), self.show(ty)),
            );
            Signatures::new()
        })
    }

    fn is_function_literal(&self, expr: ExprId) -> bool {
        matches!(self.frame.ast[expr].kind, ExprKind::Function(_))
    }

    /// Function literals wait for the signature, and stand as `function` until then.
    fn evaluate_arguments<'c>(
        &mut self,
        expr: ExprId,
        callee: ExprId,
        written: &'c [ExprId],
        signatures: &Signatures,
    ) -> Call<'c> {
        let (ast, mut arguments) = (self.frame.ast, Pack::default());
        if let ExprKind::Method { object, .. } = ast[callee].kind {
            // The method was found on it, so only a wrong kind of function can fail to take it.
            let ty = self.recorded(object);
            let ty = self.truthy(ty);
            let is_trusted = signatures.iter().all(|it| it.is_method)
                || matches!(self.types[ty], Kind::Table(_) | Kind::Union(_) | Kind::Secret(_));
            arguments.types.push(if is_trusted { Ty::ANY } else { ty });
        }
        let implied = arguments.types.len();
        let parameters = match &signatures[..] {
            [only] if only.generics.is_empty() => only.parameters.clone(),
            [only] => self.substitute_pack(&only.parameters, &crate::generics::bind(&only.generics, &[])),
            _ => Pack::any(),
        };
        for (index, &argument) in written.iter().enumerate() {
            let expected = parameters.get(implied + index).or(Some(Ty::ANY));
            match ast[argument].kind {
                ExprKind::Function(_) => arguments.types.push(Ty::FUNCTION),
                _ if index + 1 == written.len() => arguments.extend(self.values(argument, expected)),
                _ => arguments.types.push(self.value(argument, expected)),
            }
        }
        let spreads = written
            .last()
            .is_some_and(|&last| matches!(ast[last].kind, ExprKind::Call { .. } | ExprKind::Dots));
        Call {
            expr,
            callee,
            written,
            implied,
            arguments,
            explicit: implied + written.len() - usize::from(spreads),
        }
    }

    /// The first overload that fits, and whether an `any` argument leaves no doubt of it.
    fn choose(&mut self, call: &Call, signatures: &Signatures) -> Option<(Rc<Signature>, bool)> {
        let mut arguments = call.arguments.clone();
        for attempt in 0..2 {
            let mut fitting =
                signatures.iter().filter(|it| self.instantiate(it, &arguments, call.explicit).1.is_empty());
            if let Some(first) = fitting.next() {
                let vague = (call.implied..arguments.types.len() + 1)
                    .filter(|&index| arguments.get(index) == Some(Ty::ANY));
                let vague: Vec<_> = vague.collect();
                let differs = |other: &Rc<Signature>| {
                    other.results != first.results
                        && vague.iter().any(|&it| other.parameters.get(it) != first.parameters.get(it))
                };
                return Some((first.clone(), vague.is_empty() || !fitting.any(differs)));
            }
            // In basic mode a possible secret is only a warning.
            if attempt == 0 && !self.frame.is_strict {
                arguments.types.iter_mut().for_each(|ty| *ty = self.without_secrecy(*ty));
            }
        }
        if self.fits_by_cases(&arguments, call.explicit, signatures) || self.lacks_colon(call, &signatures[0])
        {
            return None;
        }
        let given: Vec<_> = arguments.types[call.implied..].iter().map(|&ty| self.widen(ty)).collect();
        let given = self.types.pack(Pack { types: given.into(), tail: arguments.tail });
        let offers: Vec<_> =
            signatures.iter().take(6).map(|it| self.types.add(Kind::Function(it.clone()))).collect();
        let help =
            format!("it has {}", offers.iter().map(|&ty| self.show(ty)).collect::<Vec<_>>().join(", "));
        let message = format!(
            "no overload of {} takes {}",
            self.quote(self.frame.ast[call.callee].span),
            self.show(given)
        );
        self.problem("E2012", self.frame.ast[call.expr].span, message).advise(help);
        None
    }

    /// Whether an argument is a union each of whose alternatives has an overload.
    fn fits_by_cases(&mut self, arguments: &Pack, explicit: usize, signatures: &Signatures) -> bool {
        (0..arguments.types.len()).any(|index| {
            let (cases, mut tried) = (self.alternatives(arguments.types[index]), arguments.clone());
            cases.len() > 1
                && cases.into_iter().all(|case| {
                    tried.types[index] = case;
                    signatures.iter().any(|it| self.instantiate(it, &tried, explicit).1.is_empty())
                })
        })
    }

    /// Reports a method that is called with `.` and without its object.
    fn lacks_colon(&mut self, call: &Call, signature: &Signature) -> bool {
        let ExprKind::Member { object, name } = self.frame.ast[call.callee].kind else { return false };
        let takes_self = signature.is_method
            || signature.names.first().copied().flatten().is_some_and(|it| self.strings.get(it) == b"self");
        let object = self.recorded(object);
        let (object, first) = (self.truthy(object), call.arguments.get(0));
        let is_passed = match (first, self.types.kind(object)) {
            _ if !takes_self => true,
            (Some(first), Kind::Named(..) | Kind::Record(_)) => {
                self.fits_loosely(first, object)
                    || self.fits_loosely(object, first)
                    || self.shares_ancestor(first, object)
            }
            (Some(first), _) => {
                self.fits_loosely(first, if signature.is_method { Ty::TABLE } else { Ty::ANY })
            }
            (None, _) => false,
        };
        // Plain Lua gets away with it where the method does not use `self`.
        if is_passed
            || (self.frame.is_plain && signature.is_bare && matches!(self.types[object], Kind::Table(_)))
        {
            return false;
        }
        let text = self.text(name.symbol);
        self.problem("E2008", self.span(name), format!("`{text}` is a method, and is called with `.`"))
            .advise(format!("write `:{text}(...)`"));
        true
    }

    fn shares_ancestor(&mut self, a: Ty, b: Ty) -> bool {
        let (&Kind::Named(a, _), &Kind::Named(b, _)) = (&self.types[a], &self.types[b]) else { return false };
        self.lineage(a).into_iter().any(|ancestor| self.derives(b, ancestor))
    }

    /// The signature with the type arguments that these values give, and how they fail to fit it.
    pub(super) fn instantiate(
        &mut self,
        signature: &Signature,
        arguments: &Pack,
        explicit: usize,
    ) -> (Signature, Vec<Fault>) {
        let mut inference = Inference::new(&signature.generics);
        self.infer_pack(&signature.parameters, arguments, &mut inference);
        self.bind_signature(signature, &inference.bindings(), arguments, explicit)
    }

    fn bind_signature(
        &mut self,
        signature: &Signature,
        bindings: &Bindings,
        arguments: &Pack,
        explicit: usize,
    ) -> (Signature, Vec<Fault>) {
        let mut faults = Vec::new();
        for &(parameter, argument) in bindings {
            if let Some(constraint) = self.types.parameter(parameter).and_then(|it| it.constraint) {
                let constraint = self.substitute(constraint, bindings);
                faults
                    .extend((!self.fits(argument, constraint)).then_some(Fault::Unmet(argument, constraint)));
            }
        }
        let signature = self.substitute_signature(signature, bindings);
        if !faults.is_empty() {
            return (signature, faults);
        }
        let parameters = &signature.parameters;
        for (index, &given) in arguments.types.iter().enumerate() {
            match parameters.get(index) {
                Some(wanted) if !self.fits(given, wanted) => faults.push(Fault::Mismatch(index, wanted)),
                None if index == parameters.types.len() && index < explicit => {
                    faults.push(Fault::Surplus(index))
                }
                _ => {}
            }
        }
        let count = arguments.types.len();
        match (arguments.tail, parameters.tail) {
            (Tail::None, _) => faults.extend(
                (count..parameters.types.len())
                    .find(|&it| !self.admits_nil(parameters.types[it]))
                    .map(Fault::Missing),
            ),
            (Tail::Each(given), Tail::Each(wanted))
                if count >= parameters.types.len() && !self.fits(given, wanted) =>
            {
                faults.push(Fault::Mismatch(count, wanted))
            }
            _ => {}
        }
        (signature, faults)
    }

    fn apply(&mut self, call: &mut Call, signature: &Signature, expected: Option<Ty>) -> Pack {
        let mut inference = Inference::new(&signature.generics);
        if !signature.generics.is_empty() {
            let mut known = call.arguments.clone();
            for (index, _) in call.written.iter().enumerate().filter(|&(_, &it)| self.is_function_literal(it))
            {
                let is_spread = call.implied + index >= signature.parameters.types.len()
                    && matches!(signature.parameters.tail, Tail::Spread(_));
                known.types[call.implied + index] = if is_spread { Ty::FUNCTION } else { Ty::NEVER };
            }
            self.infer_pack(&signature.parameters, &known, &mut inference);
        }
        for (index, &argument) in call.written.iter().enumerate() {
            if self.is_function_literal(argument) {
                let wanted = signature.parameters.get(call.implied + index).unwrap_or(Ty::ANY);
                let expected = self.substitute(wanted, &inference.bindings());
                let ty = self.value(argument, Some(expected));
                call.arguments.types[call.implied + index] = ty;
                self.infer(wanted, ty, &mut inference);
            }
        }
        let guided = expected.filter(|&it| it != Ty::ANY && !signature.generics.is_empty()).map(|expected| {
            let result = self.results(signature.results).at(0);
            let bindings = self.infer_from_expected(result, expected, &inference);
            self.bind_signature(signature, &bindings, &call.arguments, call.explicit)
        });
        let (bound, faults) = guided.filter(|(_, faults)| faults.is_empty()).unwrap_or_else(|| {
            self.bind_signature(signature, &inference.bindings(), &call.arguments, call.explicit)
        });
        if !self.frame.is_quiet {
            faults.into_iter().for_each(|fault| self.report_fault(call, &bound, fault));
        }
        if let Some((position, ty)) = bound.predicate
            && let Some(subject) = self.argument_at(call, position)
        {
            self.frame.predicate = Some((call.expr, subject, Test::Is(ty), true));
        }
        self.results(bound.results)
    }

    fn argument_at(&self, call: &Call, position: usize) -> Option<ExprId> {
        match position.checked_sub(call.implied) {
            Some(index) => call.written.get(index).copied(),
            None => self.frame.ast[call.callee].kind.leading_operand(),
        }
    }

    fn report_fault(&mut self, call: &Call, signature: &Signature, fault: Fault) {
        let ast = self.frame.ast;
        let span_at = |this: &Self, position| -> Span {
            ast[this.argument_at(call, position).or(call.written.last().copied()).unwrap_or(call.expr)].span
        };
        let name = match ast[call.callee].kind {
            ExprKind::Member { name, .. } | ExprKind::Method { name, .. } => {
                format!("`{}`", self.text(name.symbol))
            }
            _ => self.quote(ast[call.callee].span),
        };
        let describe = |this: &Self, position: usize| match signature.names.get(position).copied().flatten() {
            Some(parameter) => format!("the argument `{}` of {name}", this.text(parameter)),
            None if position < call.implied => format!("the object of {name}"),
            None => format!("argument {} of {name}", position + 1 - call.implied),
        };
        match fault {
            Fault::Mismatch(position, wanted) => {
                let (given, place) =
                    (call.arguments.at(position), format!(" for {}", describe(self, position)));
                // Compares again, for the reason.
                self.require(given, wanted, span_at(self, position), |_| place);
            }
            Fault::Missing(position) => {
                let message = format!(
                    "{} is missing, of type {}",
                    describe(self, position),
                    self.show(signature.parameters.at(position))
                );
                self.problem("E2007", ast[call.expr].span, message);
            }
            Fault::Surplus(position) => {
                let (most, given) = (position.saturating_sub(call.implied), call.written.len());
                let code = if signature.is_bare && !self.frame.is_strict { "W2055" } else { "E2006" };
                let message = match position < call.implied {
                    true => format!("{name} is no method, and is called with `:`"),
                    false => format!(
                        "{name} takes {most} argument{}, not {given}",
                        if most == 1 { "" } else { "s" }
                    ),
                };
                // Plain Lua often calls a function that has no parameters as a method.
                if !(position < call.implied && code == "W2055" && call.written.is_empty()) {
                    self.problem(code, span_at(self, position), message);
                }
            }
            Fault::Unmet(argument, constraint) => {
                let position = call.arguments.types.iter().position(|&given| given == argument);
                let span = position.map_or(ast[call.expr].span, |position| span_at(self, position));
                if !self.report_unknown_event(argument, constraint, span) {
                    let message = format!(
                        "{} does not meet the constraint {} of {name}",
                        self.show(argument),
                        self.show(constraint)
                    );
                    self.problem("E2014", span, message);
                }
            }
        }
    }
}

fn without_receiver(signature: &Signature) -> Signature {
    let names = signature.names.iter().skip(1).copied().collect();
    let parameters = signature.parameters.after(1);
    Signature { parameters, names, is_method: false, predicate: None, ..signature.clone() }
}
