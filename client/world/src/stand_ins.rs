//! Stands in for the spells, items and other data that the game has and nobody has defined.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use wowlua_api::Flavor;

use crate::World;
use crate::character::Specialization;
use crate::content::challenges::MythicPlusData;
use crate::content::journal::JournalInstance;
use crate::content::talents::Talent;
use crate::items::{ItemData, Loading};

/// After so many IDs in a row, the addon is searching all of them, and waits for them to run out.
const LONGEST_RUN: u32 = 200;
/// The classic flavors' new spells and items are numbered with retail's.
const FIRST_MODERN_SPELL: u32 = 348_000;
const HIGHEST_ID: u32 = 2_000_000;
/// The most talents in a classic tree.
const LARGEST_TREE: u32 = 23;
const MISTS: u32 = 4;

#[derive(Default)]
pub struct StandIns {
    pub is_on: bool,
    last: u32,
    /// How many IDs have each been the one after the last.
    run: u32,
}

impl StandIns {
    /// Whether there is a stand-in for the undefined thing with this ID.
    pub fn covers(&mut self, id: u32) -> bool {
        self.run = match id.wrapping_sub(std::mem::replace(&mut self.last, id)) {
            0 => self.run,
            1 => self.run.saturating_add(1),
            _ => 0,
        };
        self.is_on && (1..=HIGHEST_ID).contains(&id) && self.run < LONGEST_RUN
    }
}

#[derive(Deserialize)]
struct Lists {
    journal: BTreeMap<u32, JournalInstance>,
    season: MythicPlusData,
}

fn untaken_talent(tab: u32, position: u32) -> Talent {
    Talent {
        id: (tab - 1) * LARGEST_TREE + position,
        spell: None,
        name: None,
        icon: None,
        rank: 0,
        max_rank: None,
        tab,
        tier: position.div_ceil(3),
        column: (position - 1) % 3 + 1,
        pvp: false,
    }
}

impl World {
    /// Defines a spell that is about to be read, if stand-ins are on and the flavor may have it.
    pub fn assume_spell(&mut self, id: u32) {
        // Rounded up from the last spells of each expansion. Addons tell flavors apart by later ones.
        let last_of_era = match self.flavor() {
            Flavor::Vanilla | Flavor::Camelot => 34_000,
            Flavor::Tbc => 56_000,
            Flavor::Mists => 160_000,
            Flavor::Standard => HIGHEST_ID,
        };
        let may_exist = id <= last_of_era || id >= FIRST_MODERN_SPELL;
        if self.stand_ins.is_on && self.spells.get(id).is_none() && self.stand_ins.covers(id) && may_exist {
            self.spells.get_or_make(id);
        }
    }

    /// Every character of mists has six tiers of three talents.
    pub fn stand_in_talent(&self, tier: u32, column: u32) -> Option<Talent> {
        let exists = self.flavor() == Flavor::Mists && (1..=6).contains(&tier) && (1..=3).contains(&column);
        (self.stand_ins.is_on && exists).then(|| untaken_talent(1, (tier - 1) * 3 + column))
    }

    /// Addons name a talent of a classic tree by its position there.
    pub fn stand_in_tree_talent(&self, tab: u32, position: u32) -> Option<Talent> {
        let exists = self.talent_tree(tab).is_some() && (1..=LARGEST_TREE).contains(&position);
        (self.stand_ins.is_on && exists).then(|| untaken_talent(tab, position))
    }

    /// The names of the spellbook's tabs after the first, which are empty.
    pub fn stand_in_spell_tabs(&self) -> Vec<&'static str> {
        let (class, flavor) = (self.player().shown_class(), self.flavor());
        let specializations = Specialization::of_class(class.id, flavor).map(|it| it.name(flavor));
        let trees = (1..).map_while(|tab| self.talent_tree(tab)).map(|tree| tree.name);
        let of_class = (flavor == Flavor::Standard).then_some(class.name);
        of_class.into_iter().chain(specializations).chain(trees).filter(|_| self.stand_ins.is_on).collect()
    }

    /// Gives an entry to each list that is empty here and never in the game, since addons take the first.
    pub(crate) fn fill_empty_lists(&mut self) {
        static LISTS: LazyLock<Lists> = LazyLock::new(|| {
            serde_json::from_str(include_str!("stand_ins.json")).expect("the lists are valid")
        });
        let has_journal = self.flavor().expansion() >= MISTS;
        let (journal, season) = (&mut self.content.journal.instances, &mut self.content.challenges.season);
        if has_journal && journal.is_empty() {
            journal.clone_from(&LISTS.journal);
        }
        if has_journal && season.maps.is_empty() {
            season.maps.clone_from(&LISTS.season.maps);
        }
        if self.flavor() == Flavor::Standard && self.content.challenges.season.affixes.is_empty() {
            self.content.challenges.season.affixes.clone_from(&LISTS.season.affixes);
        }
    }

    /// As `assume_spell`, for an item. As in the game, its data comes only after the addon has asked.
    pub fn assume_item(&mut self, id: u32) {
        if self.stand_ins.is_on && !self.items.is_defined(id) && self.stand_ins.covers(id) {
            let loading = Loading { cached: Some(false), ..Loading::default() };
            self.define_item(id, &ItemData::default(), loading).expect("the defaults are valid");
        }
    }
}
