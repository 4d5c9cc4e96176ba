//! The spells that a test has defined, those that the player knows, and their cooldowns.

use std::collections::BTreeMap;

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::data::{Amount, Id, Short};
use crate::items::{Load, USUAL_DELAY};
use crate::units::CastOptions;
use crate::{Fault, PLAYER, PowerType, Race, UnitId, World, values};

/// The spell that addons ask about the global cooldown.
pub const GLOBAL_COOLDOWN: u32 = 61304;
pub const AUTO_ATTACK: u32 = 6603;
const GLOBAL_COOLDOWN_SECONDS: f64 = 1.5;

crate::words! {
    pub enum SpellTrait: "trait" {
        BigDefensive => "bigDefensive",
        Consumable => "consumable",
        CrowdControl => "crowdControl",
        Disabled => "disabled",
        Empowered => "empowered",
        ExternalDefensive => "externalDefensive",
        Important => "important",
        Interrupt => "interrupt",
        Priority => "priority",
        SelfBuff => "selfBuff",
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct SpellData {
    pub name: Option<String>,
    /// Or `icon`.
    #[serde(rename = "iconID", alias = "iconId", alias = "icon")]
    pub icon: Option<Id>,
    pub description: String,
    /// What stands under its name, such as `Rank 2`.
    pub subtext: String,
    /// Whether the player knows it.
    pub known: Option<bool>,
    /// Whether the player's pet knows it.
    pub pet_known: Option<bool>,
    /// A number is the seconds of cooldown after each cast. A table is running now.
    pub cooldown: Option<Short<Amount, CooldownData>>,
    /// A number is the most that it holds.
    pub charges: Option<Short<u32, ChargeData>>,
    /// Seconds. From 100 up it counts as milliseconds, which is how the API gives it.
    pub cast_time: Option<Amount>,
    pub min_range: Amount,
    /// In yards. Without one, range does not apply.
    pub max_range: Amount,
    /// How much power a cast takes.
    pub cost: Amount,
    /// The power that it takes. By default mana.
    pub power_type: Option<PowerType>,
    /// A mask, as in the combat log. By default 1, physical.
    pub school: Option<u32>,
    pub passive: bool,
    /// Whether it is cast on enemies.
    pub harmful: bool,
    /// With `false`, its description comes only after `C_Spell.RequestLoadSpellData`.
    pub cached: Option<bool>,
    /// The level at which it is learned.
    pub level: u32,
    /// The ID of the spell that it overrides while the player knows it.
    pub replaces: Option<u32>,
    /// The most stacks of its aura.
    pub max_stacks: u32,
    /// What else the game's data says of it.
    pub traits: Vec<SpellTrait>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct CooldownData {
    /// In seconds.
    pub duration: Amount,
    /// Seconds that are left. By default all.
    pub remaining: Option<Amount>,
    /// When it began, as `GetTime()`, instead of `remaining`.
    #[serde(alias = "start")]
    pub start_time: Option<f64>,
}

impl From<Amount> for CooldownData {
    fn from(duration: Amount) -> Self {
        Self { duration, remaining: Some(Amount(0.0)), start_time: None }
    }
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct ChargeData {
    /// Or `maxCharges`.
    #[serde(alias = "maxCharges")]
    pub max: u32,
    /// Or `currentCharges`. By default all.
    #[serde(alias = "currentCharges")]
    pub current: Option<u32>,
    /// Or `cooldownDuration`. Seconds to regain one: by default the spell's cooldown.
    #[serde(alias = "cooldownDuration")]
    pub duration: Option<Amount>,
}

impl From<u32> for ChargeData {
    fn from(max: u32) -> Self {
        Self { max, ..Self::default() }
    }
}

/// Zero and zero when there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cooldown {
    pub start: f64,
    pub duration: f64,
}

impl Cooldown {
    pub fn new(data: CooldownData, now: f64) -> Self {
        let elapsed = data.remaining.map_or(0.0, |remaining| data.duration.0 - remaining.0);
        Self { start: data.start_time.unwrap_or(now - elapsed), duration: data.duration.0 }
    }

    pub fn end(self) -> f64 {
        self.start + self.duration
    }

    /// Itself while it runs, and none afterwards.
    pub fn at(self, now: f64) -> Self {
        // The clock is exact, but the sum of two of its readings may be rounded up.
        if self.end() - now > 1e-9 { self } else { Self::default() }
    }

    pub fn is_active(self) -> bool {
        self.duration > 0.0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Charges {
    pub current: u32,
    pub max: u32,
    /// Of the next charge. Its start means nothing while all are there.
    pub recharge: Cooldown,
}

#[derive(Clone, Debug)]
pub struct Spell {
    pub id: u32,
    pub name: String,
    pub data: SpellData,
    pub charges: Option<Charges>,
    cooldown: Cooldown,
    load: Load,
}

impl Spell {
    fn named(id: u32, name: String) -> Self {
        Self {
            id,
            name,
            data: SpellData::default(),
            charges: None,
            cooldown: Cooldown::default(),
            load: Load::Cached,
        }
    }

    pub fn icon(&self) -> &Id {
        self.data.icon.as_ref().unwrap_or(&Id::NO_ICON)
    }

    pub fn cast_seconds(&self) -> Option<f64> {
        self.data.cast_time.map(|Amount(time)| if time >= 100.0 { time / 1000.0 } else { time })
    }

    /// The seconds of cooldown after a cast.
    pub fn base_cooldown(&self) -> f64 {
        self.data.cooldown.as_ref().map_or(0.0, |cooldown| cooldown.0.duration.0)
    }

    pub fn power_type(&self) -> PowerType {
        self.data.power_type.unwrap_or(PowerType::Mana)
    }

    pub fn has(&self, wanted: SpellTrait) -> bool {
        self.data.traits.contains(&wanted)
    }

    /// The number in a subtext such as `Rank 2`.
    pub fn rank(&self) -> Option<u32> {
        self.data.subtext.rsplit(' ').next()?.parse().ok()
    }

    pub fn is_cached(&self) -> bool {
        self.load == Load::Cached
    }

    pub fn link(&self) -> String {
        format!("|cff71d5ff|Hspell:{}:0|h[{}]|h|r", self.id, self.name)
    }
}

pub struct Spells {
    defined: BTreeMap<u32, Spell>,
    /// The spellbook, in the order of learning. Each of its spells is defined.
    pub known: IndexSet<u32, ahash::RandomState>,
    pub pet_known: IndexSet<u32, ahash::RandomState>,
    pub flyouts: BTreeMap<u32, FlyoutData>,
}

/// A button that opens a row of spells, such as a mage's portals.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FlyoutData {
    pub name: String,
    pub description: String,
    /// The IDs of its spells. The player knows the flyout while knowing one of them.
    pub spells: Vec<u32>,
}

impl Default for Spells {
    fn default() -> Self {
        let global = Spell::named(GLOBAL_COOLDOWN, "Global Cooldown".to_owned());
        Self {
            defined: [(global.id, global)].into(),
            known: IndexSet::default(),
            pet_known: IndexSet::default(),
            flyouts: BTreeMap::new(),
        }
    }
}

impl Spells {
    pub fn get(&self, id: u32) -> Option<&Spell> {
        self.defined.get(&id)
    }

    /// Whether it is defined, and more than a stand-in.
    pub fn has_data(&self, id: u32) -> bool {
        self.get(id).is_some_and(|spell| spell.name != stand_in_name(id))
    }

    pub fn all(&self) -> impl Iterator<Item = &Spell> {
        self.defined.values()
    }

    /// The known spell that replaces it, or else itself.
    pub fn override_of(&self, id: u32) -> u32 {
        self.known.iter().copied().rfind(|known| self.defined[known].data.replaces == Some(id)).unwrap_or(id)
    }

    pub fn base_of(&self, id: u32) -> u32 {
        self.get(id).and_then(|spell| spell.data.replaces).unwrap_or(id)
    }

    /// By its link, or by its name with or without `(subtext)`. A name finds only a known spell,
    /// and of several ranks the last that was learned.
    pub fn find(&self, text: &str) -> Option<&Spell> {
        if let Some(id) = crate::items::linked_id(text, "spell:") {
            return self.get(id);
        }
        let ranked = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        let is_named = |spell: &&Spell| {
            let is = |name: &str| spell.name.eq_ignore_ascii_case(name);
            is(text) || ranked.is_some_and(|(name, rank)| is(name.trim_end()) && rank == spell.data.subtext)
        };
        self.pet_known.iter().chain(&self.known).rev().filter_map(|&id| self.get(id)).find(is_named)
    }

    pub(crate) fn get_or_make(&mut self, id: u32) -> &mut Spell {
        self.defined.entry(id).or_insert_with(|| Spell::named(id, stand_in_name(id)))
    }
}

fn stand_in_name(id: u32) -> String {
    format!("Spell {id}")
}

impl World {
    /// A cast or an aura has a name and an icon even if its spell is not defined.
    pub fn spell_name(&self, id: u32) -> String {
        self.spells.get(id).map_or_else(|| stand_in_name(id), |spell| spell.name.clone())
    }

    pub fn spell_icon(&self, id: u32) -> &Id {
        self.spells.get(id).map_or(&Id::NO_ICON, Spell::icon)
    }

    pub(crate) fn school(&self, spell: Option<u32>) -> u32 {
        spell.and_then(|id| self.spells.get(id)?.data.school).unwrap_or(1)
    }

    /// Replaces an earlier definition, without events.
    pub fn define_spell(&mut self, id: u32, data: &SpellData) {
        let mut spell = Spell::named(id, data.name.clone().unwrap_or_else(|| self.spell_name(id)));
        spell.data = data.clone();
        if data.cached == Some(false) {
            spell.load = Load::Waiting;
        }
        if let Some(cooldown) = &data.cooldown {
            spell.cooldown = Cooldown::new(cooldown.0, self.now());
        }
        spell.charges = data.charges.as_ref().map(|charges| {
            let ChargeData { max, current, duration } = charges.0;
            let duration = duration.map_or(spell.base_cooldown(), |duration| duration.0);
            Charges {
                current: current.unwrap_or(max).min(max),
                max,
                recharge: Cooldown { start: 0.0, duration },
            }
        });
        self.spells.defined.insert(id, spell);
        self.start_recharge(id);
        for (book, is_known) in
            [(&mut self.spells.known, data.known), (&mut self.spells.pet_known, data.pet_known)]
        {
            match is_known {
                Some(true) => drop(book.insert(id)),
                Some(false) => drop(book.shift_remove(&id)),
                None => {}
            }
        }
    }

    /// A spell that is not defined gets a stand-in name, since the spellbook must show one.
    pub fn learn(&mut self, ids: &[u32]) {
        let before = self.spells.known.len();
        for &id in ids {
            self.spells.get_or_make(id);
            if self.spells.known.insert(id) {
                self.announce("LEARNED_SPELL_IN_SKILL_LINE", values![id, 1, false]);
            }
        }
        if self.spells.known.len() != before {
            self.announce("SPELLS_CHANGED", values![]);
        }
    }

    pub(crate) fn set_pet_spells(&mut self, ids: &[u32]) {
        ids.iter().for_each(|&id| _ = self.spells.get_or_make(id));
        self.spells.pet_known = ids.iter().copied().collect();
    }

    pub fn unlearn(&mut self, ids: &[u32]) {
        if ids.iter().filter(|id| self.spells.known.shift_remove(*id)).count() > 0 {
            self.announce("SPELLS_CHANGED", values![]);
        }
    }

    pub(crate) fn exchange_racials(&mut self, old_race: Option<&'static Race>) {
        let flavor = self.flavor();
        for (id, _) in old_race.into_iter().flat_map(|race| race.racials(flavor)) {
            self.spells.known.shift_remove(&id);
        }
        for (id, name) in self.player().race.into_iter().flat_map(|race| race.racials(flavor)) {
            self.spells.defined.entry(id).or_insert_with(|| {
                let mut spell = Spell::named(id, name.to_owned());
                spell.data.passive = crate::character::PASSIVE_RACIALS.contains(&id);
                spell
            });
            self.spells.known.insert(id);
        }
        self.announce("SPELLS_CHANGED", values![]);
    }

    /// Data that is there already is confirmed at once.
    pub fn request_spell(&mut self, id: u32) {
        match self.spells.defined.get_mut(&id).map(|spell| &mut spell.load) {
            Some(Load::Cached) => return self.announce("SPELL_DATA_LOAD_RESULT", values![id, true]),
            Some(Load::Loading) => return,
            Some(load) => *load = Load::Loading,
            None => {}
        }
        self.later(USUAL_DELAY, move |world| {
            let exists = world.spells.defined.get_mut(&id).map(|spell| spell.load = Load::Cached).is_some();
            world.announce("SPELL_DATA_LOAD_RESULT", values![id, exists]);
        });
    }

    /// What keeps the spell from being cast longest, and whether that is the global cooldown.
    pub fn spell_cooldown(&self, spell: &Spell, with_global: bool) -> (Cooldown, bool) {
        let empty = spell.charges.filter(|charges| charges.current == 0).map(|charges| charges.recharge);
        let own = empty.unwrap_or(spell.cooldown).at(self.now());
        let is_affected = with_global && !spell.data.passive && self.spells.known.contains(&spell.id);
        let global = self.spells.get(GLOBAL_COOLDOWN).filter(|_| is_affected);
        match global.map(|global| global.cooldown.at(self.now())) {
            Some(global) if global.is_active() && global.end() > own.end() => (global, true),
            _ => (own, spell.id == GLOBAL_COOLDOWN && own.is_active()),
        }
    }

    pub fn set_spell_cooldown(&mut self, id: u32, data: CooldownData) {
        let cooldown = Cooldown::new(data, self.now());
        self.spells.get_or_make(id).cooldown = cooldown;
        self.announce("SPELL_UPDATE_COOLDOWN", values![(id != GLOBAL_COOLDOWN).then_some(id)]);
        self.announce("ACTIONBAR_UPDATE_COOLDOWN", values![]);
    }

    fn start_cooldown(&mut self, id: u32, seconds: f64) {
        self.set_spell_cooldown(id, CooldownData { duration: Amount(seconds), ..CooldownData::default() });
    }

    fn charges_mut(&mut self, id: u32) -> Option<&mut Charges> {
        self.spells.defined.get_mut(&id)?.charges.as_mut()
    }

    fn start_recharge(&mut self, id: u32) {
        let now = self.now();
        let is_needed =
            |charges: &&mut Charges| charges.current < charges.max && charges.recharge.is_active();
        let Some(charges) = self.charges_mut(id).filter(is_needed) else { return };
        charges.recharge.start = now;
        let recharge = charges.recharge;
        self.later(recharge.duration, move |world| {
            let is_due =
                |charges: &&mut Charges| charges.recharge == recharge && charges.current < charges.max;
            if let Some(charges) = world.charges_mut(id).filter(is_due) {
                charges.current += 1;
                world.start_recharge(id);
                world.announce("SPELL_UPDATE_CHARGES", values![]);
            }
        });
    }

    /// The power that the player has of the kind that the spell takes, less its cost.
    fn power_left_after(&self, spell: &Spell) -> f64 {
        let power = self.player().power(Some(spell.power_type() as i32));
        power.map_or(0.0, |power| power.current) - spell.data.cost.0
    }

    /// Whether the player could cast it, cooldowns aside, and whether power is what lacks.
    pub fn spell_usability(&self, spell: &Spell) -> (bool, bool) {
        let is_castable = self.spells.known.contains(&spell.id)
            && !spell.data.passive
            && !spell.has(SpellTrait::Disabled)
            && self.is_alive(PLAYER);
        let lacks_power = is_castable && self.power_left_after(spell) < 0.0;
        (is_castable && !lacks_power, lacks_power)
    }

    /// `None` where range does not apply.
    pub fn is_spell_in_range(&self, spell: &Spell, target: UnitId) -> Option<bool> {
        let (Amount(min), Amount(max)) = (spell.data.min_range, spell.data.max_range);
        let is_valid = max > 0.0 && (!spell.data.harmful || self.can_attack(PLAYER, target));
        is_valid.then(|| (min..=max).contains(&self.distance(PLAYER, target)))
    }

    /// After the player has cast it: its power, and a charge or its cooldown.
    pub(crate) fn pay_for_spell(&mut self, id: u32) {
        let Some(spell) = self.spells.get(id) else { return };
        let cooldown = spell.base_cooldown();
        if spell.data.cost.0 > 0.0 && self.player().power(Some(spell.power_type() as i32)).is_some() {
            self.set_power(PLAYER, Some(spell.power_type()), self.power_left_after(spell).max(0.0), false);
        }
        if let Some(charges) = self.charges_mut(id) {
            let was_full = charges.current == charges.max;
            charges.current = charges.current.saturating_sub(1);
            if was_full {
                self.start_recharge(id);
            }
            self.announce("SPELL_UPDATE_CHARGES", values![]);
            self.announce("SPELL_UPDATE_COOLDOWN", values![id]);
        } else if cooldown > 0.0 {
            self.start_cooldown(id, cooldown);
        }
    }

    /// As a press of its button: instant unless it has a cast time, and with the global cooldown.
    pub fn use_spell(&mut self, id: u32, mut options: CastOptions) -> Result<(), Fault> {
        let own_time = self.spells.get(id).and_then(Spell::cast_seconds);
        options.cast_time = options.cast_time.or(Some(Amount(own_time.unwrap_or_default())));
        self.cast_spell(PLAYER, id, &options)?;
        self.start_cooldown(GLOBAL_COOLDOWN, GLOBAL_COOLDOWN_SECONDS);
        Ok(())
    }
}
