//! Loads addons: dependencies, files, bindings, saved variables, `ADDON_LOADED`.
//!
//! What to load and in which order is `wowlua_addons`' knowledge. This module runs it.

mod blizzard;
mod files;
pub(crate) mod functions;
mod saved;

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use ahash::HashMap;
use wowlua_addons::{Addon, AddonId, Blocker, Choices, Environment, Progress, Role, Roster, Toc};
use wowlua_vm::{Error, FunctionHandle, Result, TableHandle, Taint};

use self::files::FileLoader;
pub(crate) use self::files::XmlFile;
pub use self::saved::{SavedVariables, Scope};
use crate::{Client, Config, Origin};

/// `Err` is the reason that `C_AddOns.LoadAddOn` gives, such as `MISSING`.
pub type LoadOutcome = std::result::Result<(), &'static str>;

/// What a client has made for an addon.
#[derive(Default)]
struct Instance {
    /// The table that its files share.
    table: Option<TableHandle>,
    /// Stands in for the files of an addon that a test has defined.
    body: Option<FunctionHandle>,
    has_bindings: bool,
    has_bootstrapped: bool,
    has_failed: bool,
    has_secure_copy: bool,
}

pub(crate) struct State {
    roster: RefCell<Roster>,
    instances: RefCell<HashMap<AddonId, Instance>>,
    has_started: Cell<bool>,
    has_started_ui: Cell<bool>,
    /// The addon under test, between its last file and its saved variables.
    unfinished: Cell<Option<AddonId>>,
}

impl State {
    pub fn new(config: &Config) -> Self {
        Self {
            roster: RefCell::new(Roster::new(config.addons.clone(), config.addon_choices.clone())),
            instances: RefCell::default(),
            has_started: Cell::new(false),
            has_started_ui: Cell::new(false),
            unfinished: Cell::new(None),
        }
    }

    pub fn choices(&self) -> Choices {
        self.roster.borrow().choices()
    }

    fn listed(&self) -> Vec<AddonId> {
        self.roster.borrow().listed().collect()
    }

    fn addon(&self, id: AddonId) -> Arc<Addon> {
        self.roster.borrow().addon(id).clone()
    }

    fn instance<R>(&self, id: AddonId, work: impl FnOnce(&mut Instance) -> R) -> R {
        work(self.instances.borrow_mut().entry(id).or_default())
    }
}

impl Client<'_> {
    /// Loads the addons that load at startup. Does nothing the second time.
    ///
    /// If the addon under test comes last, it stops after that addon's files. Its saved variables
    /// and its `ADDON_LOADED` wait for [`login`](Client::login), so that a test can step in.
    pub fn load_addons(&self) -> Result<()> {
        let loader = &self.state.loader;
        if loader.has_started.replace(true) {
            return Ok(());
        }
        self.load_blizzard_ui()?;
        let startup = loader.roster.borrow().startup();
        for id in loader.listed().into_iter().filter(|id| !startup.contains(id)) {
            self.bootstrap(id)?;
        }
        for &id in &startup {
            let order = loader.roster.borrow_mut().load_order(id);
            match order {
                Ok(order) => {
                    let pause_at = Some(id).filter(|&id| loader.addon(id).role == Role::Main);
                    order.into_iter().try_for_each(|id| self.load_one(id, Some(id) == pause_at))?;
                }
                Err(blocker) => self.report_blocker(id, &blocker),
            }
        }
        Ok(())
    }

    pub(crate) fn finish_loading(&self) -> Result<()> {
        self.load_addons()?;
        self.state.loader.unfinished.take().map_or(Ok(()), |id| self.finish(id))
    }

    /// As `C_AddOns.LoadAddOn`.
    pub fn load_addon(&self, name: &str) -> Result<LoadOutcome> {
        let id = self.state.loader.roster.borrow_mut().require(name);
        id.map_or(Ok(Err("MISSING")), |id| self.load_with_dependencies(id))
    }

    /// Installs an addon without files. `body`, if any, runs as its only file.
    /// False if there is an addon of that name already.
    pub fn define_addon(&self, name: &str, toc: Toc, body: Option<FunctionHandle>) -> bool {
        let loader = &self.state.loader;
        if loader.roster.borrow().find(name).is_some() {
            return false;
        }
        let id = loader.roster.borrow_mut().add(Arc::new(Addon::without_files(name, Role::Sibling, toc)));
        loader.instance(id, |instance| instance.body = body);
        true
    }

    /// The table that an addon's files get as their second argument.
    pub fn addon_table(&self, name: &str) -> Option<TableHandle> {
        let id = self.state.loader.roster.borrow().find(name)?;
        Some(self.table_of(id))
    }

    /// The taint that an addon's code runs with.
    pub fn addon_taint(&self, name: &str) -> Taint {
        self.lua.taint_named(name)
    }

    fn taint_of(&self, addon: &Addon) -> Taint {
        if addon.role == Role::Blizzard { Taint::SECURE } else { self.addon_taint(&addon.name) }
    }

    fn table_of(&self, id: AddonId) -> TableHandle {
        let make = || self.lua.create_table();
        self.state.loader.instance(id, |instance| instance.table.get_or_insert_with(make).clone())
    }

    fn load_with_dependencies(&self, id: AddonId) -> Result<LoadOutcome> {
        let order = self.state.loader.roster.borrow_mut().load_order(id);
        match order {
            Ok(order) => order.into_iter().try_for_each(|id| self.load_one(id, false)).map(Ok),
            Err(blocker) => Ok(Err(blocker.reason())),
        }
    }

    fn report_blocker(&self, id: AddonId, blocker: &Blocker) {
        let problem = match blocker {
            Blocker::Disabled => return,
            Blocker::DependencyMissing(name) => {
                format!("{name} is required and not installed; load it with `--addon DIR`")
            }
            Blocker::DependencyDisabled(name) => format!("{name} is required and disabled"),
            Blocker::OutOfDate => wowlua_addons::FAILS_VERSION_CHECK.to_owned(),
            Blocker::DependencyOutOfDate(name) => format!("{name} is required and out of date"),
        };
        let message = format!("{}: {problem}", self.state.loader.addon(id).toc_path);
        self.report_error_from(Origin::Load, &mut Error::plain(message));
    }

    /// Runs the `[Bootstrap]` files of an addon that loads on demand, after those of its dependencies.
    fn bootstrap(&self, id: AddonId) -> Result<()> {
        let loader = &self.state.loader;
        let is_ready = {
            let roster = loader.roster.borrow();
            roster.addon(id).toc.files.iter().any(|file| file.bootstrap)
                && roster.is_on_demand(id)
                && roster.progress(id) == Progress::Unloaded
                && roster.blocker(id).is_none()
        };
        if is_ready
            && !loader.instance(id, |instance| std::mem::replace(&mut instance.has_bootstrapped, true))
        {
            let needed = loader.roster.borrow().dependencies(id);
            needed.into_iter().try_for_each(|needed| self.bootstrap(needed))?;
            FileLoader::new(self, id).load_listed(|file| file.bootstrap)?;
        }
        Ok(())
    }

    fn load_one(&self, id: AddonId, pause: bool) -> Result<()> {
        let loader = &self.state.loader;
        // An addon earlier in the same order may have asked for this one.
        if loader.roster.borrow().progress(id) != Progress::Unloaded {
            return Ok(());
        }
        loader.roster.borrow_mut().set_progress(id, Progress::Loading);
        let addon = loader.addon(id);
        if addon.role == Role::Blizzard && addon.toc.blizzard.environment == Environment::Secure {
            self.copy_dependencies_securely(id)?;
        }
        if addon.toc.load_saved_variables_first {
            self.read_saved_variables(&addon)?;
        }
        let (body, has_bootstrapped) =
            loader.instance(id, |instance| (instance.body.take(), instance.has_bootstrapped));
        if addon.role == wowlua_addons::Role::Blizzard {
            crate::builtin::outlines::load_addon(self, &addon.name)?;
        }
        let mut files = FileLoader::new(self, id);
        if let Some(body) = body {
            files.run(|_| body)?;
        }
        files.load_listed(|file| !(file.bootstrap && has_bootstrapped))?;
        let has_bindings = files.load_bindings()?;
        loader.instance(id, |instance| {
            instance.has_bindings = has_bindings;
            instance.has_failed = files.has_failed();
        });
        if pause {
            loader.unfinished.set(Some(id));
            return Ok(());
        }
        self.finish(id)
    }

    fn finish(&self, id: AddonId) -> Result<()> {
        let loader = &self.state.loader;
        let addon = loader.addon(id);
        if !addon.toc.load_saved_variables_first {
            self.read_saved_variables(&addon)?;
        }
        loader.roster.borrow_mut().set_progress(id, Progress::Loaded);
        let has_bindings = loader.instance(id, |instance| instance.has_bindings);
        self.fire_event("ADDON_LOADED", (addon.name.as_str(), has_bindings))?;
        let followers = loader.roster.borrow().followers(id);
        followers.into_iter().try_for_each(|follower| self.load_with_dependencies(follower).map(drop))
    }
}
