//! One client's view of its addons: which are enabled, which have loaded, and what must load next.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::files::fold;
use crate::{Addon, Catalog, Environment, Role, Toc};

/// An addon's place in a [`Roster`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AddonId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Unloaded,
    /// Its files are running.
    Loading,
    Loaded,
}

/// Why an addon cannot load.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Blocker {
    Disabled,
    /// Only while the version check is on.
    OutOfDate,
    /// This addon is required, directly or not, and is not installed.
    DependencyMissing(String),
    DependencyDisabled(String),
    DependencyOutOfDate(String),
}

impl Blocker {
    /// The reason that `C_AddOns.LoadAddOn` gives.
    pub fn reason(&self) -> &'static str {
        match self {
            Self::Disabled => "DISABLED",
            Self::DependencyMissing(_) => "DEP_MISSING",
            Self::DependencyDisabled(_) => "DEP_DISABLED",
            Self::OutOfDate => "INTERFACE_VERSION",
            Self::DependencyOutOfDate(_) => "DEP_INTERFACE_VERSION",
        }
    }
}

/// What the player has chosen in the list of addons. It outlasts a reload.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// By folded name.
    enabled: BTreeMap<String, bool>,
    checks_version: bool,
}

struct Member {
    addon: Arc<Addon>,
    enabled: bool,
    was_saved_enabled: bool,
    /// Whether it has been enabled or disabled by name.
    is_chosen: bool,
    progress: Progress,
}

pub struct Roster {
    catalog: Arc<Catalog>,
    /// The catalog's addons in its order, then those added since.
    members: Vec<Member>,
    choices: Choices,
}

impl Roster {
    pub fn new(catalog: Arc<Catalog>, choices: Choices) -> Self {
        let mut roster = Self { catalog: catalog.clone(), members: Vec::new(), choices };
        for addon in catalog.addons() {
            roster.add(addon.clone());
        }
        roster
    }

    /// Adds an addon that is not in the catalog. Naming an addon is how a user enables it, so
    /// `DefaultState` counts only for siblings.
    pub fn add(&mut self, addon: Arc<Addon>) -> AddonId {
        let chosen = self.choices.enabled.get(&fold(&addon.name)).copied();
        let enabled = chosen.unwrap_or(addon.role != Role::Sibling || !addon.toc.disabled_by_default);
        self.members.push(Member {
            addon,
            enabled,
            was_saved_enabled: enabled,
            is_chosen: chosen.is_some(),
            progress: Progress::Unloaded,
        });
        AddonId(self.members.len() - 1)
    }

    /// Ignores letter case.
    pub fn find(&self, name: &str) -> Option<AddonId> {
        let added = || {
            let name = fold(name);
            let mut places = self.catalog.addons().len()..self.members.len();
            places.find(|&place| fold(&self.members[place].addon.name) == name)
        };
        self.catalog.position(name).or_else(added).map(AddonId)
    }

    /// Like [`find`](Self::find), but without a whole copy of Blizzard's UI any `Blizzard_` addon is taken to be installed.
    pub fn require(&mut self, name: &str) -> Option<AddonId> {
        self.find(name).or_else(|| {
            let stand_in = || Addon::without_files(name, Role::Blizzard, Toc::default());
            self.is_assumed(name).then(|| self.add(Arc::new(stand_in())))
        })
    }

    fn is_assumed(&self, name: &str) -> bool {
        (!self.catalog.has_blizzard_ui() || self.catalog.has_gaps()) && fold(name).starts_with("blizzard_")
    }

    /// How many addons it knows, Blizzard's included.
    pub fn count(&self) -> usize {
        self.members.len()
    }

    fn ids(&self) -> impl Iterator<Item = AddonId> + use<> {
        (0..self.members.len()).map(AddonId)
    }

    /// The addons that `C_AddOns` counts, in its order.
    pub fn listed(&self) -> impl Iterator<Item = AddonId> {
        self.ids().filter(|&id| self.addon(id).role != Role::Blizzard)
    }

    pub fn addon(&self, id: AddonId) -> &Arc<Addon> {
        &self.members[id.0].addon
    }

    pub fn progress(&self, id: AddonId) -> Progress {
        self.members[id.0].progress
    }

    pub fn set_progress(&mut self, id: AddonId, progress: Progress) {
        self.members[id.0].progress = progress;
    }

    pub fn is_enabled(&self, id: AddonId) -> bool {
        self.members[id.0].enabled
    }

    pub fn set_enabled(&mut self, id: AddonId, enabled: bool) {
        let member = &mut self.members[id.0];
        (member.enabled, member.is_chosen) = (enabled, true);
    }

    /// Whether it is a sibling that nothing has asked for, though the game would load it at startup if it
    /// were enabled. It passes for disabled: addons take an enabled one to be there by the login.
    pub fn is_left_out(&self, id: AddonId) -> bool {
        let Member { addon, is_chosen, progress, .. } = &self.members[id.0];
        addon.role == Role::Sibling
            && *progress == Progress::Unloaded
            && !is_chosen
            && addon.toc.load_with.is_empty()
            && !self.is_on_demand(id)
    }

    /// Makes the present state the one that [`restore_enabled`](Self::restore_enabled) goes back to.
    pub fn save_enabled(&mut self) {
        self.members.iter_mut().for_each(|member| member.was_saved_enabled = member.enabled);
    }

    /// `applies` is told whether an addon is enabled now.
    pub fn restore_enabled(&mut self, applies: impl Fn(bool) -> bool) {
        let members = self.members.iter_mut().filter(|member| applies(member.enabled));
        members.for_each(|member| member.enabled = member.was_saved_enabled);
    }

    /// Whether addons that are out of date are refused. At first they are not.
    pub fn checks_version(&self) -> bool {
        self.choices.checks_version
    }

    pub fn set_checks_version(&mut self, checks: bool) {
        self.choices.checks_version = checks;
    }

    fn is_out_of_date(&self, id: AddonId) -> bool {
        self.checks_version() && self.addon(id).toc.out_of_date && self.addon(id).role != Role::Blizzard
    }

    /// What to make the roster after a reload with.
    pub fn choices(&self) -> Choices {
        let mut choices = self.choices.clone();
        let chosen = self.members.iter().filter(|member| member.is_chosen);
        choices.enabled.extend(chosen.map(|member| (fold(&member.addon.name), member.enabled)));
        choices
    }

    /// Whether the TOC says so, or names a load manager that is there.
    pub fn is_on_demand(&self, id: AddonId) -> bool {
        let toc = &self.addon(id).toc;
        let mut managers = toc.load_managers.iter().filter_map(|name| self.find(name));
        toc.load_on_demand
            || self.addon(id).role == Role::Blizzard && self.addon(id).folder.is_none()
            || managers.any(|manager| self.is_enabled(manager))
    }

    /// The addons that load at startup, each to be preceded by its [`load_order`](Self::load_order).
    pub fn startup(&self) -> Vec<AddonId> {
        let starts = |&id: &AddonId| match self.addon(id).role {
            Role::Main => true,
            Role::Extra => !self.is_on_demand(id),
            Role::Sibling | Role::Blizzard => false,
        };
        self.ids().filter(starts).collect()
    }

    /// Blizzard's addons, in the order in which each loads or, if it loads on demand, bootstraps.
    pub fn blizzard_startup(&self) -> Vec<AddonId> {
        let mut ids: Vec<_> = self.ids().filter(|&id| self.addon(id).role == Role::Blizzard).collect();
        ids.sort_by_key(|&id| !self.loads_first(id));
        ids
    }

    /// Whether one of Blizzard's addons loads before the others, and before the functions that it
    /// needs are taken out of the globals.
    pub fn loads_first(&self, id: AddonId) -> bool {
        let toc = &self.addon(id).toc.blizzard;
        toc.load_first || toc.environment == Environment::Secure
    }

    /// The installed addons that this one's TOC names, in the order in which they load.
    pub fn dependencies(&self, id: AddonId) -> Vec<AddonId> {
        let toc = &self.addon(id).toc;
        toc.optional_dependencies.iter().chain(&toc.dependencies).filter_map(|name| self.find(name)).collect()
    }

    /// The unloaded addons whose `LoadWith` names this one.
    pub fn followers(&self, id: AddonId) -> Vec<AddonId> {
        let follows = |&other: &AddonId| {
            let mut leaders = self.addon(other).toc.load_with.iter();
            self.progress(other) == Progress::Unloaded && leaders.any(|name| self.find(name) == Some(id))
        };
        self.ids().filter(follows).collect()
    }

    pub fn blocker(&self, id: AddonId) -> Option<Blocker> {
        if !self.is_enabled(id) {
            return Some(Blocker::Disabled);
        }
        if self.is_out_of_date(id) {
            return Some(Blocker::OutOfDate);
        }
        let mut seen = vec![false; self.members.len()];
        let mut pending = vec![id];
        while let Some(next) = pending.pop() {
            if std::mem::replace(&mut seen[next.0], true) {
                continue;
            }
            for name in &self.addon(next).toc.dependencies {
                match self.find(name) {
                    None if self.is_assumed(name) => {}
                    None => return Some(Blocker::DependencyMissing(name.clone())),
                    Some(needed) if self.progress(needed) != Progress::Unloaded => {}
                    Some(needed) if !self.is_enabled(needed) => {
                        return Some(Blocker::DependencyDisabled(name.clone()));
                    }
                    Some(needed) if self.is_out_of_date(needed) => {
                        return Some(Blocker::DependencyOutOfDate(name.clone()));
                    }
                    Some(needed) => pending.push(needed),
                }
            }
        }
        None
    }

    /// What loading this addon takes: its unloaded dependencies, deepest first, and then itself.
    /// Optional dependencies go before required ones, and a cycle is cut where it closes.
    pub fn load_order(&mut self, id: AddonId) -> Result<Vec<AddonId>, Blocker> {
        if self.progress(id) != Progress::Unloaded {
            return Ok(Vec::new());
        }
        if let Some(blocker) = self.blocker(id) {
            return Err(blocker);
        }
        let mut order = Vec::new();
        self.visit(id, &mut Vec::new(), &mut order);
        Ok(order)
    }

    fn visit(&mut self, id: AddonId, seen: &mut Vec<AddonId>, order: &mut Vec<AddonId>) {
        if seen.contains(&id) || self.progress(id) != Progress::Unloaded || self.blocker(id).is_some() {
            return;
        }
        seen.push(id);
        let addon = self.addon(id).clone();
        let optional = addon.toc.optional_dependencies.iter();
        let mut needed: Vec<AddonId> = optional.filter_map(|name| self.find(name)).collect();
        needed.extend(addon.toc.dependencies.iter().filter_map(|name| self.require(name)));
        for dependency in needed {
            self.visit(dependency, seen, order);
        }
        order.push(id);
    }
}
