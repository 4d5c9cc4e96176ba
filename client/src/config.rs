//! All that a session is given. Nothing else reaches it: no host clock, environment or file.

use std::sync::Arc;

use wowlua_addons::{Catalog, Choices, Locale};
use wowlua_api::{Api, Flavor};

use crate::{Cache, Moment, Platform, SavedVariables, Unmodelled};

/// Cheap to clone, and can be sent to another thread.
#[derive(Clone)]
pub struct Config {
    pub flavor: Flavor,
    /// The flavor's functions, events and enums.
    pub api: &'static Api,
    pub unmodelled: Unmodelled,
    pub platform: Platform,
    pub screen: crate::Screen,
    /// What `GetLocale` answers. `addons` should be made for the same one.
    pub locale: Locale,
    /// Where `math.random` starts.
    pub seed: u64,
    pub limits: Limits,
    /// As on the game's test realms. Release builds give an infinity or NaN.
    pub division_by_zero_raises: bool,
    /// With Blizzard's addons among them, those take the place of the built-in UI.
    pub addons: Arc<Catalog>,
    /// The game's own text. A string that it lacks has our wording.
    pub strings: Arc<crate::GlobalStrings>,
    /// Which addons an earlier session enabled or disabled.
    pub addon_choices: Choices,
    /// Where an earlier session left the clock.
    pub start: Moment,
    /// What an earlier session wrote.
    pub saved_variables: SavedVariables,
    pub bindings: crate::SavedBindings,
    /// The session follows a UI reload rather than the character screen.
    pub reloading: bool,
    pub cache: Arc<Cache>,
}

impl Config {
    /// An English client without addons.
    pub fn new(flavor: Flavor) -> Self {
        Self {
            flavor,
            api: flavor.api(),
            unmodelled: Unmodelled::default(),
            platform: Platform::default(),
            screen: crate::Screen::default(),
            locale: Locale::default(),
            seed: 0,
            limits: Limits::default(),
            division_by_zero_raises: false,
            addons: Arc::default(),
            strings: Arc::default(),
            addon_choices: Choices::default(),
            start: Moment::default(),
            saved_variables: SavedVariables::default(),
            bindings: Default::default(),
            reloading: false,
            cache: Arc::default(),
        }
    }
}

/// Where runaway code is stopped. The game times scripts; counting gives the same result everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// For one script handler, timer or slash command.
    pub handler_instructions: u64,
    /// The same in combat.
    pub combat_handler_instructions: u64,
    /// For one file as it loads.
    pub load_instructions: u64,
    pub memory_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            handler_instructions: 200_000_000,
            combat_handler_instructions: 20_000_000,
            load_instructions: 500_000_000,
            memory_bytes: 1024 << 20,
        }
    }
}
