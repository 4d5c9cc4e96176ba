//! The game's state and rules. Knows no Lua values.
//!
//! A rule is a method of [`World`]. It never runs a handler: it queues [`Change`]s, and the client
//! applies them one by one, delivering each event before the next change is made.
//!
//! What a rule is given by a test or a profile is a serde type, read by [`data::read`]. Its doc
//! comments are the user's documentation. A rule that returns a [`Fault`] has changed nothing.

pub mod actions;
pub mod bars;
mod changes;
pub mod character;
mod combat_log;
pub mod content;
mod cvars;
pub mod damage_meter;
pub mod data;
mod encounters;
pub mod items;
pub mod lockouts;
pub mod maps;
pub mod pet;
pub mod place;
pub mod profile;
mod restrictions;
mod secrecy;
pub mod services;
pub mod social;
mod sounds;
pub mod spells;
mod stand_ins;
pub mod units;
pub mod waypoints;

use std::cell::Cell;

use wowlua_api::{Api, Flavor};

pub use changes::{Change, Datum, Event, ROUND_TRIP, Step};
pub use character::{Class, Faction, Race};
pub use combat_log::{LogData, LogEntry};
pub use cvars::{CVarInfo, CVars};
pub use data::Fault;
pub use encounters::EncounterData;
pub use restrictions::{Restriction, RestrictionState};
pub use secrecy::{Secrecy, Subject, has_open_cooldown};
pub use units::{PLAYER, Power, PowerType, Reaction, Unit, UnitId, UnitRef};

pub struct World {
    api: &'static Api,
    now: Cell<f64>,
    queue: changes::Queue,
    /// The last number given to a cast, an aura, an item or anything else that needs its own.
    serial: u32,
    restrictions: [RestrictionState; Restriction::ALL.len()],
    units: units::Units,
    encounter: Option<encounters::Encounter>,
    log_entry: Option<LogEntry>,
    pet: pet::PetData,
    inspections: items::Inspections,
    sounds: sounds::Sounds,
    /// The art that an addon has given the mouse pointer.
    pub pointer: Option<String>,
    pub realm: String,
    pub actions: actions::Actions,
    pub bars: bars::Bars,
    pub collections: character::Collections,
    pub reputations: character::reputation::Reputations,
    pub damage_meter: damage_meter::DamageMeter,
    pub cvars: CVars,
    pub progress: character::Progress,
    pub group: units::Group,
    pub nameplates: units::Nameplates,
    pub place: place::Place,
    pub items: items::Catalog,
    pub inventory: items::Inventory,
    pub spells: spells::Spells,
    pub stand_ins: stand_ins::StandIns,
    /// Whether a login brings the events that tell of settings and of the character, as in the game.
    pub has_login_events: bool,
    pub content: content::Content,
    pub services: services::Services,
    pub social: social::Social,
}

impl World {
    /// A human warrior of level 1, which every flavor can have, alone and out of combat.
    pub fn new(api: &'static Api) -> Self {
        let mut world = Self {
            api,
            now: Cell::default(),
            queue: changes::Queue::default(),
            serial: 0,
            restrictions: Default::default(),
            units: units::Units::new(api.flavor()),
            encounter: None,
            log_entry: None,
            pet: pet::PetData::default(),
            inspections: items::Inspections::default(),
            sounds: sounds::Sounds::default(),
            pointer: None,
            realm: "Realm".to_owned(),
            actions: actions::Actions::default(),
            bars: bars::Bars::default(),
            collections: character::Collections::default(),
            reputations: Default::default(),
            damage_meter: damage_meter::DamageMeter::default(),
            cvars: CVars::new(api),
            progress: character::Progress::default(),
            group: units::Group::default(),
            nameplates: units::Nameplates::default(),
            place: place::Place::new(api.flavor()),
            items: items::Catalog::default(),
            inventory: items::Inventory::default(),
            spells: spells::Spells::default(),
            stand_ins: Default::default(),
            has_login_events: false,
            content: content::Content::default(),
            services: services::Services::default(),
            social: social::Social::new(api.flavor()),
        };
        world.quietly(|world| world.exchange_racials(None));
        world
    }

    pub fn flavor(&self) -> Flavor {
        self.api.flavor()
    }

    /// `GetTime()`.
    pub fn now(&self) -> f64 {
        self.now.get()
    }

    /// In whole seconds, and 0 once the time has come.
    pub fn seconds_until(&self, time: f64) -> f64 {
        (time - self.now()).max(0.0).round()
    }

    /// The world has no clock of its own: whoever asks it something first tells it the time.
    pub fn set_now(&self, now: f64) {
        self.now.set(now);
    }

    /// The realm as it follows a player's name.
    pub fn normalized_realm(&self) -> String {
        normalize_realm(&self.realm)
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }
}

fn normalize_realm(realm: &str) -> String {
    realm.replace([' ', '-'], "")
}
