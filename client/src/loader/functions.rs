//! `C_AddOns`, and the locale that addons load for.
//!
//! The client has one character, so the arguments that name one are not looked at.

use wowlua_addons::{Addon, AddonId, Blocker, Locale, Progress, Role, Roster};
use wowlua_vm::{Context, Error, FromLua, Result, TableHandle, Value, Variadic};

use crate::State;
use crate::api::api;

/// `Enum.AddOnEnableState`.
const ENABLED_FOR_NONE: u8 = 0;
const ENABLED_FOR_ALL: u8 = 2;

/// `Enum.AddOnSecurityStatus`.
const SECURE: u8 = 0;
const INSECURE: u8 = 1;
const NOT_AVAILABLE: u8 = 3;

/// An argument that gives an addon by its name, in any letter case, or by its place in the list.
enum Named {
    Installed(AddonId),
    Missing(String),
}

impl<'gc> FromLua<'gc> for Named {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        let mut roster = State::of(cx).loader.roster.borrow_mut();
        cx.charge(roster.count())?;
        if let Some(index) = value.as_number() {
            let id = (index as usize).checked_sub(1).and_then(|index| roster.listed().nth(index));
            let count = || roster.listed().count();
            return id.map(Self::Installed).ok_or_else(|| {
                Error::runtime(format!("AddOn index must be in the range of 1 to {}", count()))
            });
        }
        let name = String::from_utf8_lossy(FromLua::from_lua(value, cx)?);
        Ok(roster.require(&name).map_or_else(|| Self::Missing(name.into_owned()), Self::Installed))
    }
}

impl Named {
    fn id(&self) -> Option<AddonId> {
        match self {
            Self::Installed(id) => Some(*id),
            Self::Missing(_) => None,
        }
    }

    /// The answer, or nil, false or 0 for a missing addon.
    fn ask<R: Default>(&self, state: &State, question: impl FnOnce(&Roster, AddonId) -> R) -> R {
        self.id().map(|id| question(&state.loader.roster.borrow(), id)).unwrap_or_default()
    }

    fn read<R: Default>(&self, state: &State, question: impl FnOnce(&Addon) -> R) -> R {
        self.ask(state, |roster, id| question(roster.addon(id)))
    }

    fn name(&self, state: &State) -> String {
        match self {
            Self::Installed(id) => state.loader.addon(*id).name.clone(),
            Self::Missing(name) => name.clone(),
        }
    }

    fn metadata(&self, state: &State, key: &str) -> Option<String> {
        self.read(state, |addon| addon.toc.metadata(key).map(String::from))
    }

    fn title(&self, state: &State) -> Option<String> {
        self.id().map(|_| self.metadata(state, "Title").unwrap_or_else(|| self.name(state)))
    }

    fn is_blizzards(&self, state: &State) -> bool {
        self.read(state, |addon| addon.role == Role::Blizzard)
    }

    /// Why it would not load at startup, or on demand.
    fn obstacle(&self, state: &State, on_demand: bool) -> Option<&'static str> {
        let Some(id) = self.id() else { return Some("MISSING") };
        let roster = state.loader.roster.borrow();
        let waits = !on_demand && roster.is_on_demand(id) && roster.progress(id) == Progress::Unloaded;
        let blocker = if roster.is_left_out(id) { Some(Blocker::Disabled) } else { roster.blocker(id) };
        blocker.map(|blocker| blocker.reason()).or(waits.then_some("DEMAND_LOADED"))
    }
}

fn set_enabled(state: &State, ids: impl IntoIterator<Item = AddonId>, enabled: bool) {
    ids.into_iter().for_each(|id| state.loader.roster.borrow_mut().set_enabled(id, enabled));
}

api! {
    fn C_AddOns.GetNumAddOns(state: &State) -> usize { state.loader.listed().len() }
    fn C_AddOns.DoesAddOnExist(_: &State, addon: Named) -> bool { addon.id().is_some() }
    fn C_AddOns.GetAddOnName(state: &State, addon: Named) -> String { addon.name(state) }
    fn C_AddOns.GetAddOnTitle(state: &State, addon: Named) -> Option<String> { addon.title(state) }
    fn C_AddOns.GetAddOnNotes(state: &State, addon: Named) -> Option<String> { addon.metadata(state, "Notes") }

    /// An addon without a group is its own: Blizzard's list of addons counts on each having one.
    fn C_AddOns.GetAddOnMetadata(state: &State, addon: Named, key: String) -> Option<String> {
        addon.metadata(state, &key).or_else(|| key.eq_ignore_ascii_case("group").then(|| addon.name(state)))
    }

    fn C_AddOns.GetAddOnInfo(state: &State, addon: Named)
        -> (String, Option<String>, Option<String>, bool, Option<&str>, &str)
    {
        let obstacle = addon.obstacle(state, false);
        let security = if addon.is_blizzards(state) { "SECURE" } else { "INSECURE" };
        (addon.name(state), addon.title(state), addon.metadata(state, "Notes"), obstacle.is_none(), obstacle, security)
    }

    fn C_AddOns.GetAddOnSecurity(state: &State, addon: Named) -> u8 {
        addon.id().map_or(NOT_AVAILABLE, |_| if addon.is_blizzards(state) { SECURE } else { INSECURE })
    }

    /// The newest of the TOC's numbers that is not ahead of the client.
    fn C_AddOns.GetAddOnInterfaceVersion(state: &State, addon: Named) -> u32 {
        let is_known = |number: &u32| *number <= state.config.flavor.interface();
        addon.read(state, |addon| addon.toc.interfaces.iter().copied().filter(is_known).max().unwrap_or(0))
    }

    fn C_AddOns.GetAddOnDependencies(state: &State, addon: Named) -> Variadic<String> {
        Variadic(addon.read(state, |addon| addon.toc.dependencies.clone()))
    }

    fn C_AddOns.GetAddOnOptionalDependencies(state: &State, addon: Named) -> Variadic<String> {
        Variadic(addon.read(state, |addon| addon.toc.optional_dependencies.clone()))
    }

    /// Only of an addon that allows it and has begun to load.
    fn C_AddOns.GetAddOnLocalTable(state: &State, addon: Named) -> Option<TableHandle> {
        let is_open = addon.ask(state, |roster, id| {
            roster.addon(id).toc.allow_table_access && roster.progress(id) != Progress::Unloaded
        });
        state.loader.instance(addon.id().filter(|_| is_open)?, |instance| instance.table.clone())
    }

    fn C_AddOns.IsAddOnLoadOnDemand(state: &State, addon: Named) -> bool { addon.ask(state, Roster::is_on_demand) }

    fn C_AddOns.IsAddOnLoadable(state: &State, addon: Named, _: String, on_demand: bool) -> (bool, Option<&str>) {
        let obstacle = addon.obstacle(state, on_demand);
        (obstacle.is_none(), obstacle)
    }

    fn C_AddOns.IsAddOnLoaded(state: &State, addon: Named) -> (bool, bool) {
        addon.ask(state, |roster, id| (roster.progress(id) != Progress::Unloaded, roster.progress(id) == Progress::Loaded))
    }

    fn C_AddOns.DoesAddOnHaveLoadError(state: &State, addon: Named) -> bool {
        addon.id().is_some_and(|id| state.loader.instance(id, |instance| instance.has_failed))
    }

    fn C_AddOns.LoadAddOn(client: &Client, addon: Named) -> Result<(bool, Option<&'static str>)> {
        let outcome = addon.id().map_or(Ok(Err("MISSING")), |id| client.load_with_dependencies(id))?;
        Ok((outcome.is_ok(), outcome.err()))
    }

    fn C_AddOns.GetAddOnEnableState(state: &State, addon: Named) -> u8 {
        let is_enabled = addon.ask(state, |roster, id| roster.is_enabled(id) && !roster.is_left_out(id));
        if is_enabled { ENABLED_FOR_ALL } else { ENABLED_FOR_NONE }
    }

    fn C_AddOns.IsAddOnDefaultEnabled(state: &State, addon: Named) -> bool {
        addon.read(state, |addon| !addon.toc.disabled_by_default)
    }

    fn C_AddOns.EnableAddOn(state: &State, addon: Named) { set_enabled(state, addon.id(), true) }
    fn C_AddOns.DisableAddOn(state: &State, addon: Named) { set_enabled(state, addon.id(), false) }
    fn C_AddOns.EnableAllAddOns(state: &State) { set_enabled(state, state.loader.listed(), true) }
    fn C_AddOns.DisableAllAddOns(state: &State) { set_enabled(state, state.loader.listed(), false) }
    fn C_AddOns.SaveAddOns(state: &State) { state.loader.roster.borrow_mut().save_enabled() }
    fn C_AddOns.ResetAddOns(state: &State) { state.loader.roster.borrow_mut().restore_enabled(|_| true) }

    /// Enables again what was disabled since the last save. That is unconfirmed.
    fn C_AddOns.ResetDisabledAddOns(state: &State) {
        state.loader.roster.borrow_mut().restore_enabled(|is_enabled| !is_enabled)
    }

    fn C_AddOns.IsAddonVersionCheckEnabled(state: &State) -> bool { state.loader.roster.borrow().checks_version() }

    fn C_AddOns.SetAddonVersionCheck(state: &State, enabled: bool) {
        state.loader.roster.borrow_mut().set_checks_version(enabled)
    }

    fn C_AddOns.GetScriptsDisallowedForBeta(_: &State) -> bool { false }

    fn GetLocale(state: &State) -> &str { state.config.locale.name() }
    fn GetOSLocale(state: &State) -> &str { state.config.locale.name() }
    fn GetAvailableLocales(_: &State) -> Variadic<&str> { Variadic(Locale::all().map(Locale::name).collect()) }
}
