//! What happens around every method: the checks before it, and secrecy and scripts after it.

use wowlua_api::{Function, Literal};
use wowlua_ui::{Kind, Ui, WidgetId};
use wowlua_vm::{Call, Context, Error, HostCall, Result};

use super::classes::{Class, class_of};
use super::declare::{Body, Fault};
use super::objects::{identify, is_denied};
use super::properties::Rule;
use super::{methods, name_or_type, settle, ui_mut};
use crate::api::Signature;
use crate::{Client, State, security};

/// What tainted code may still ask of a forbidden widget. Attributes are how Blizzard's UI reaches one.
const OPEN_WHEN_FORBIDDEN: [&str; 5] =
    ["GetAttribute", "SetAttribute", "IsForbidden", "CanBeAccessedInContext", "HasAccessConstraints"];

/// What tainted code may not ask of a restricted region, on any flavor.
const POSITION_GETTERS: [&str; 9] = [
    "GetBottom",
    "GetCenter",
    "GetLeft",
    "GetPoint",
    "GetPointByName",
    "GetRect",
    "GetRight",
    "GetScaledRect",
    "GetTop",
];

#[derive(Clone, Copy)]
enum Behaviour {
    Declared(Body, fn(Kind) -> bool),
    Rule(Rule),
}

/// One type's method on one flavor, made ready to be called.
pub(super) struct Method {
    kind: Kind,
    signature: &'static Signature,
    behaviour: Behaviour,
    /// The aspects that a secret argument adds, and those that make the results secret.
    adds: u32,
    tells: u32,
    /// Whether a secret argument makes the widget's geometry secret.
    hides_geometry: bool,
    /// Whether the results are secret when the widget's geometry is.
    measures: bool,
    tells_position: bool,
    /// Whether it is about a button's text, whose secrecy is that of the label.
    is_about_label: bool,
    /// Whether its first argument picks one of the fonts of a frame of simple HTML.
    picks_font: bool,
}

/// The members of `Enum.SecretAspect` with these names, or-ed together.
pub(super) fn aspects<'a>(api: &wowlua_api::Api, names: impl IntoIterator<Item = &'a str>) -> u32 {
    let bits =
        names.into_iter().map(|name| match api.enumeration("SecretAspect").and_then(|all| all.get(name)) {
            Some(&Literal::Number(bit)) => bit as u32,
            _ => 0,
        });
    bits.fold(0, |all, bit| all | bit)
}

impl Method {
    pub fn new(class: &'static Class, mut function: &'static Function) -> Self {
        let declared = methods::find(class.kind, function.short_name());
        if declared.is_some_and(|(_, declaration)| declaration.is_overloaded) {
            let mut open = function.clone();
            open.flags.set("overloaded", "");
            function = Box::leak(Box::new(open));
        }
        let (added, told) = ("SecretArgumentsAddAspect", "SecretReturnsForAspect");
        let (flags, name) = (&function.flags, function.short_name());
        let is_setter = (name.starts_with("Set") || name.starts_with("Add")) && !flags.has(told);
        Self {
            kind: class.kind,
            signature: Signature::of(function),
            behaviour: match declared {
                Some((group, declaration)) => Behaviour::Declared(declaration.body, group.includes),
                None => Behaviour::Rule(Rule::of(class, function)),
            },
            adds: aspects(class.api, flags.list(added)),
            tells: aspects(class.api, flags.list(told)),
            hides_geometry: class.kind.is_region()
                && (flags.list(added).any(|aspect| aspect == "Text") || is_setter && !flags.has(added)),
            measures: flags.has("SecretWhenAnchoringSecret") && class.kind.is_region(),
            tells_position: class.kind.is_region() && POSITION_GETTERS.contains(&name),
            is_about_label: class.kind.is(Kind::Button)
                && flags.list(added).chain(flags.list(told)).any(|aspect| aspect == "Text"),
            picks_font: function.arguments().first().is_some_and(|first| first.name == "textType"),
        }
    }

    pub fn call(&self, host: HostCall<'_>) -> Result<usize> {
        let client = Client::of(host.lua);
        let tree = &client.state.widgets.ui;
        let (id, took_secret) = host.enter(|call| self.begin(call))?;
        let (is_protected, name) =
            (|| tree.borrow_mut().is_protected(id), || name_or_type(&tree.borrow(), id));
        if !security::allow_method(&client, self.signature, is_protected, name)? {
            return Ok(0);
        }
        let outcome = match self.behaviour {
            Behaviour::Declared(Body::Typed(body) | Body::Raw(body), _) => host.enter(|call| body(call, id)),
            Behaviour::Declared(Body::Host(body), _) => body(host, id),
            Behaviour::Rule(rule) => host.enter(|call| rule.apply(call, self.signature, id)),
        };
        let count = outcome.map_err(|error| self.word(error, name))?;
        if took_secret || self.tells != 0 || self.measures {
            host.enter(|call| self.keep_secrets(call, id, took_secret, count))?;
        }
        settle(&client).map(|()| count)
    }

    /// Checks the call. Gives the widget to act on, and whether any argument was secret.
    #[inline]
    fn begin(&self, call: Call<'_>) -> Result<(WidgetId, bool)> {
        let (cx, signature) = (call.cx, self.signature);
        // Secure code gets secret widgets from `GetPoint`, and uses them as any other.
        let this = if cx.is_secure() { call.value(0).reveal() } else { call.value(0) };
        let this = identify(cx, this).filter(|this| this.kind == self.kind || self.suits(cx, this.kind));
        let mut id = this.ok_or_else(|| self.usage(1))?.id;
        if is_denied(cx, id) && !OPEN_WHEN_FORBIDDEN.contains(&signature.function.short_name()) {
            return Err(Error::runtime("Attempt to access forbidden object from code tainted by an AddOn"));
        }
        if self.tells_position && !cx.is_secure() {
            self.refuse_if_restricted(&mut ui_mut(cx), id)?;
        }
        let took_secret = signature.check(call)?;
        if let Behaviour::Declared(Body::Raw(_), _) = self.behaviour {
            return Ok((id, call.values_from(1).any(|value| value.is_secret())));
        }
        if took_secret {
            signature.reveal(call);
        }
        signature.fill_defaults(call);
        if self.picks_font {
            let tag = call.arg(1)?;
            id = ui_mut(cx).html_font(id, tag).ok_or_else(|| self.usage(2))?;
            call.remove(1);
        }
        Ok((id, took_secret))
    }

    fn refuse_if_restricted(&self, ui: &mut Ui, id: WidgetId) -> Result<()> {
        if !(ui.hides_any_geometry() && ui.is_anchoring_restricted(id)) {
            return Ok(());
        }
        Err(Error::runtime(format!(
            "Action[FrameMeasurement] failed because[Can't measure restricted regions]: \
             attempted from: {}:{}().",
            name_or_type(ui, id),
            self.signature.function.short_name(),
        )))
    }

    /// Whether another type can stand in as `self`: one that derives from ours, or shares the method.
    #[cold]
    fn suits(&self, cx: Context<'_>, kind: Kind) -> bool {
        let function = self.signature.function;
        let own = || class_of(State::of(cx), kind)?.function(function.short_name());
        let is_related = kind.is(self.kind) || own().is_some_and(|own| own.name == function.name);
        is_related && !matches!(self.behaviour, Behaviour::Declared(_, includes) if !includes(kind))
    }

    #[cold]
    fn usage(&self, position: usize) -> Error {
        Error::bad_argument(position, format!("Usage: {}", self.signature.function.usage()))
    }

    #[cold]
    fn word(&self, error: Error, name: impl FnOnce() -> String) -> Error {
        match error.downcast_ref() {
            Some(Fault::Text(text)) => {
                Error::runtime(format!("{}:{}(): {text}", name(), self.signature.function.short_name()))
            }
            Some(&Fault::Argument(position)) => self.usage(position),
            None => error,
        }
    }

    fn keep_secrets(&self, call: Call<'_>, id: WidgetId, took_secret: bool, count: usize) -> Result<()> {
        let (function, mut ui) = (self.signature.function, ui_mut(call.cx));
        let id = self.is_about_label.then(|| ui.button(id).label()).flatten().unwrap_or(id);
        if took_secret {
            ui[id].secret_aspects |= self.adds;
            if self.hides_geometry {
                ui.set_geometry_secret(id, true);
            }
            // The width of a bar's texture would tell its value.
            if ui[id].kind() == Kind::StatusBar
                && self.adds == aspects(State::of(call.cx).config.api, ["BarValue"])
            {
                ui.hide_fill(id);
            }
        }
        let is_secret = ui[id].secret_aspects & self.tells != 0
            || self.measures && ui.hides_any_geometry() && ui.is_anchoring_secret(id);
        drop(ui);
        if is_secret {
            security::conceal_results(call, function, true, count);
        }
        Ok(())
    }
}
