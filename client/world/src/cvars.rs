//! Console variables: the flavor's defaults, under whatever this session has set.

use std::collections::BTreeMap;

use wowlua_api::{Api, CVar};

use crate::{Fault, World, values};

/// A variable as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CVarInfo<'a> {
    pub value: &'a str,
    pub default: &'a str,
    flags: Option<&'static wowlua_api::Flags>,
}

impl CVarInfo<'_> {
    /// Whether it is `account`, `character`, `locked`, `readonly` or `secure`.
    pub fn is(&self, flag: &str) -> bool {
        self.flags.is_some_and(|flags| flags.has(flag))
    }

    /// The value as a switch.
    pub fn is_on(&self) -> bool {
        match self.value.trim().parse::<f64>() {
            Ok(number) => number != 0.0,
            Err(_) => ["true", "on", "yes", "enabled"].contains(&&*self.value.to_ascii_lowercase()),
        }
    }
}

/// Names ignore case, so the maps hold them in lower case.
#[derive(Clone, Debug)]
pub struct CVars {
    api: &'static Api,
    /// The client's, such as `enUS`.
    pub locale: &'static str,
    /// The defaults of those that addons registered.
    registered: BTreeMap<String, String>,
    changed: BTreeMap<String, String>,
    /// What those that are set for a while go back to.
    lasting: BTreeMap<String, String>,
}

impl CVars {
    pub(crate) fn new(api: &'static Api) -> Self {
        let [registered, changed, lasting] = Default::default();
        Self { api, locale: "enUS", registered, changed, lasting }
    }

    pub fn get(&self, name: &str) -> Option<CVarInfo<'_>> {
        let name = name.to_ascii_lowercase();
        let known = self.api.cvar(&name);
        // The launcher sets these, so no player has the empty defaults of the table.
        let default = known.map(|cvar| match &*name {
            "portal" => "US",
            "audiolocale" | "textlocale" => self.locale,
            _ => &cvar.default,
        });
        let default = default.or_else(|| self.registered.get(&name).map(String::as_str))?;
        Some(CVarInfo {
            value: self.changed.get(&name).map_or(default, String::as_str),
            default,
            flags: known.map(|cvar| &cvar.flags),
        })
    }

    /// Whether this session has set the variable, be it to its default. The name is in lower case.
    pub(crate) fn was_set(&self, name: &str) -> bool {
        self.changed.contains_key(name)
    }

    /// Those that differ from their defaults, by their names in lower case.
    pub(crate) fn changed(&self) -> impl Iterator<Item = (&String, &String)> {
        self.changed.iter().filter(|(name, value)| self.get(name).is_some_and(|cvar| cvar.default != *value))
    }

    /// Adds a variable, unless it exists.
    pub fn register(&mut self, name: &str, default: &str) {
        let entry = self.registered.entry(name.to_ascii_lowercase());
        entry.or_insert_with(|| default.to_owned());
    }
}

impl World {
    /// The variables behind "Use UI Scale" and its slider.
    pub fn set_ui_scale(&mut self, scale: Option<f64>) {
        _ = self.set_cvar("useUiScale", if scale.is_some() { "1" } else { "0" });
        scale.into_iter().for_each(|scale| _ = self.set_cvar("uiScale", &scale.to_string()));
    }

    /// Sets a variable for a while. Without a value it gets back the one from before.
    pub fn set_temporary_cvar(&mut self, name: &str, value: Option<String>) {
        let Some(now) = self.cvars.get(name).map(|cvar| cvar.value.to_owned()) else { return };
        let key = name.to_ascii_lowercase();
        let lasting = self.cvars.lasting.remove(&key).unwrap_or(now);
        _ = self.set_cvar(name, value.as_ref().unwrap_or(&lasting));
        self.cvars.lasting.extend(value.map(|_| (key, lasting)));
    }

    /// The experimental ones, whose names begin with `test_`, get their defaults.
    pub fn reset_test_cvars(&mut self) {
        let changed = self.cvars.changed.keys().filter(|name| name.starts_with("test_"));
        let defaults: Vec<_> = changed
            .filter_map(|name| Some((name.clone(), self.cvars.get(name)?.default.to_owned())))
            .collect();
        defaults.iter().for_each(|(name, default)| _ = self.set_cvar(name, default));
    }

    /// Sets a variable, and announces it if that changes it.
    pub fn set_cvar(&mut self, name: &str, value: &str) -> Result<(), Fault> {
        let Some(cvar) = self.cvars.get(name) else {
            return Err(Fault::unknown("CVar", name, self.api.names::<CVar>("")));
        };
        if cvar.value != value {
            self.announce("CVAR_UPDATE", values![name.to_owned(), value.to_owned()]);
        }
        let name = name.to_ascii_lowercase();
        let is_for_nameplates = name.starts_with("nameplate");
        self.cvars.changed.insert(name, value.to_owned());
        if is_for_nameplates {
            self.refresh_all_units();
        }
        Ok(())
    }
}
