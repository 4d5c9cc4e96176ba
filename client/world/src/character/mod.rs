//! What a character can be on each flavor, and how far the player's has come.

mod base_mana;
mod collections;
mod identity;
mod pairs;
mod racials;
pub mod reputation;
mod specializations;
mod stats;
mod trees;

use wowlua_api::Flavor;

pub(crate) use self::base_mana::base_mana;
pub use self::collections::{AppearanceData, Collections, CurrencyData, CurrencyRow, MountData, ToyData};
pub use self::identity::{Class, Faction, Race};
pub(crate) use self::racials::PASSIVE_RACIALS;
pub use self::specializations::Specialization;
pub use self::stats::{Skill, Stats};
use crate::units::UnitData;
use crate::{Fault, PLAYER, World, values};

/// The player's experience, rest, stats and skills.
#[derive(Clone, Debug)]
pub struct Progress {
    pub xp: u32,
    pub xp_max: u32,
    pub rested_xp: u32,
    pub is_resting: bool,
    pub is_hardcore: bool,
    pub stats: Stats,
    pub skills: Vec<Skill>,
    /// The ID of the specialization that loot is for, or 0 for the current one.
    pub loot_spec: i32,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            xp: 0,
            xp_max: 400,
            rested_xp: 0,
            is_resting: false,
            is_hardcore: false,
            stats: Stats::default(),
            skills: Vec::new(),
            loot_spec: 0,
        }
    }
}

impl World {
    pub fn set_xp(&mut self, xp: u32, max: Option<u32>, rested: Option<u32>) {
        self.progress.xp = xp;
        self.progress.xp_max = max.unwrap_or(self.progress.xp_max).max(xp);
        self.announce_unit("PLAYER_XP_UPDATE", PLAYER, &[]);
        if let Some(rested) = rested {
            self.progress.rested_xp = rested;
            self.announce("UPDATE_EXHAUSTION", values![]);
        }
    }

    /// `PLAYER_LEVEL_UP` comes while `UnitLevel` still gives the old level.
    pub fn level_up(&mut self) -> Result<(), Fault> {
        let (level, highest) = (self.player().level.saturating_add(1), self.flavor().max_level());
        if !(2..=highest as i32).contains(&level) {
            return Err(Fault::new(format!("the highest level on {} is {highest}", self.flavor())));
        }
        // No stat grows with it.
        self.announce("PLAYER_LEVEL_UP", values![level, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
        self.then(move |world| {
            let _ = world.update(PLAYER, &UnitData { level: Some(level), ..UnitData::default() });
            world.set_xp(0, None, None);
        });
        Ok(())
    }

    pub fn set_resting(&mut self, is_resting: bool) {
        if std::mem::replace(&mut self.progress.is_resting, is_resting) != is_resting {
            self.announce("PLAYER_UPDATE_RESTING", values![]);
        }
    }
}

/// Whether one of `flavors` lets a player make this character. The world itself takes any.
pub fn check(data: &UnitData, flavors: &[Flavor]) -> Result<(), Fault> {
    let names = || flavors.iter().map(|flavor| flavor.id()).collect::<Vec<_>>().join(" or ");
    let highest = flavors.iter().map(|flavor| flavor.max_level()).max().unwrap_or_default();
    if let Some(level) = data.level.filter(|level| !(1..=highest as i32).contains(level)) {
        return Err(Fault::new(format!("expected a level from 1 to {highest}, got {level}")).under("level"));
    }
    let race = match data.race.zip(data.faction) {
        Some((race, faction)) => Some(race.on_side(faction).ok_or_else(|| {
            let message = format!("the race {} is not of the faction {}", race.file, faction.word());
            Fault::new(message).under("faction")
        })?),
        None => data.race,
    };
    if let Some(race) =
        race.filter(|race| !flavors.iter().any(|&flavor| Race::of(flavor).any(|r| r == *race)))
    {
        return Err(Fault::new(format!("there is no race {} on {}", race.file, names())).under("race"));
    }
    let Some(class) = data.class() else { return Ok(()) };
    let is_possible = |&flavor: &Flavor| match race {
        Some(race) => race.can_be(class, flavor),
        None => Class::of(flavor).any(|other| other == class),
    };
    if flavors.iter().any(is_possible) {
        return Ok(());
    }
    let who = race.map_or("character", |race| race.name);
    Err(Fault::new(format!("no {who} can be a {} on {}", class.name, names())).under("class"))
}
