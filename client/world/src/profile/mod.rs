//! World profiles: a situation as one JSON object, applied by the rules that tests call too.
//!
//! These types are the format's parser and its JSON Schema, whose texts are the doc comments. The
//! parts that are not the world's, such as the screen, are only read here.

mod lists;
mod save;
mod units;

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use wowlua_api::Flavor;

use self::units::Part;
use crate::actions::{ActionData, MacrosData};
use crate::character::reputation::ReputationData;
use crate::character::{AppearanceData, CurrencyData, MountData, Stats, ToyData};
use crate::content::Season;
use crate::content::achievements::AchievementData;
use crate::content::challenges::MythicPlusData;
use crate::content::journal::JournalInstance;
use crate::content::status::Status;
use crate::content::talents::TalentsData;
use crate::data::{Short, Unknown, read};
use crate::items::{BagData, GivenStack, ItemData, Loading, Slot};
use crate::lockouts::Lockout;
use crate::maps::MapData;
use crate::place::PlaceData;
use crate::services::mail::LetterData;
use crate::services::quests::QuestData;
use crate::social::channels::ChannelsData;
use crate::social::guild::GuildData;
use crate::spells::SpellData;
use crate::units::{AuraData, UnitData};
use crate::{Fault, PLAYER, World, character};

const VERSION: u32 = 1;

/// The profiles that come with wowlua, by name.
pub const BUILT_IN: &[(&str, &str)] =
    &[("northshire", include_str!("northshire.json")), ("smoke", include_str!("smoke.json"))];

/// A situation for tests to start in. Any part may be null or absent.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schemars(title = "wowlua world profile")]
pub struct Profile {
    /// Of this format. 1 by default.
    version: Option<u32>,
    /// Whether spells, items and other game data that are not defined answer with stand-ins.
    stand_ins: Option<bool>,
    /// Whether a login brings all the events that tell of settings, bags, talents and the like.
    login_events: Option<bool>,
    /// Whether `BAG_UPDATE` waits for the next frame, as after `mock.setFrameBatching(true)`.
    frame_batching: Option<bool>,
    /// What `GetTime()` starts at, in seconds. 0 by default.
    pub uptime: Option<u32>,
    character: Option<UnitData>,
    /// In copper.
    money: Option<u64>,
    /// The realm's time of day, as `HH:MM`.
    time: Option<String>,
    /// By ID.
    #[schemars(with = "Option<BTreeMap<u32, Both<ItemData, Loading>>>")]
    items: BTreeMap<u32, ItemData>,
    /// By ID.
    spells: Option<BTreeMap<u32, SpellData>>,
    /// The IDs of the spells that the character knows, beside those of its race.
    trained: Option<Vec<u32>>,
    /// By the slot's number or name.
    equipment: Option<BTreeMap<Slot, GivenStack>>,
    /// By `Enum.BagIndex`.
    bags: Option<BTreeMap<i32, BagData>>,
    /// By ID.
    maps: Option<BTreeMap<u32, MapData>>,
    position: Option<PlaceData>,
    /// The character's.
    auras: Option<Vec<AuraData>>,
    #[schemars(with = "Option<Vec<Both<UnitData, Part>>>")]
    units: Vec<UnitData>,
    /// By the global's name. Only those that an addon declares are loaded.
    #[serde(rename = "savedVariables")]
    _saved_variables: Option<BTreeMap<String, Value>>,
    /// By name: a string, a number or a boolean.
    cvars: Option<BTreeMap<String, Value>>,
    /// From a key, such as `CTRL-F`, to its command.
    pub bindings: Option<BTreeMap<String, String>>,
    pub screen: Option<Screen>,
    stats: Option<Stats>,
    /// By the slot of an action bar.
    actions: Option<BTreeMap<u32, ActionData>>,
    macros: Option<MacrosData>,
    /// By ID.
    mounts: Option<BTreeMap<u32, MountData>>,
    /// By item ID.
    toys: Option<BTreeMap<u32, ToyData>>,
    appearances: Option<AppearanceData>,
    /// From a faction's ID to its level.
    renown: Option<BTreeMap<u32, u32>>,
    /// By a faction's ID.
    reputation: Option<BTreeMap<u32, ReputationData>>,
    /// By ID.
    currencies: Option<BTreeMap<u32, CurrencyData>>,
    /// The instances that the character is saved to.
    saved_instances: Option<Vec<Lockout>>,
    /// The character's rarer states, such as being mounted.
    status: Option<Status>,
    talents: Option<TalentsData>,
    /// By ID.
    achievements: Option<BTreeMap<u32, AchievementData>>,
    /// By the journal's ID of an instance.
    journal: Option<BTreeMap<u32, JournalInstance>>,
    mythic_plus: Option<MythicPlusData>,
    season: Option<Season>,
    channels: Option<ChannelsData>,
    guild: Option<Short<String, GuildData>>,
    /// The letters in the mailbox, newest first.
    mail: Option<Vec<LetterData>>,
    /// By ID.
    quests: Option<BTreeMap<u32, QuestData>>,
    #[serde(rename = "$schema")]
    _schema: Value,
    /// Not applied.
    #[serde(rename = "client")]
    _client: Value,
    /// Not applied.
    #[serde(rename = "leaderBoards")]
    _leader_boards: Value,

    #[serde(skip)]
    extras: Extras,
    #[serde(skip)]
    origins: lists::Origins,
    /// As the file has them, with their nulls.
    #[serde(skip)]
    pub saved_variables: serde_json::Map<String, Value>,
    /// The hour and minute of `time`.
    #[serde(skip)]
    pub time_of_day: Option<(u32, u32)>,
}

/// What a profile writes among the fields of an item or a unit. A second reading picks it up.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    items: BTreeMap<u32, Loading>,
    units: Vec<Part>,
}

/// For the schema: an object with the fields of both.
#[derive(JsonSchema)]
#[schemars(rename = "{A}With{B}", description = "")]
struct Both<A, B> {
    #[schemars(flatten)]
    _first: A,
    #[schemars(flatten)]
    _second: B,
}

/// The game's window, in pixels.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Screen {
    pub width: NonZeroU32,
    pub height: NonZeroU32,
    /// The operating system's scale. 1 by default.
    pub dpi_scale: Option<f64>,
    /// The slider of "Use UI Scale", in steps of 0.01.
    #[schemars(range(min = 0.65, max = 1.15))]
    pub ui_scale: Option<f64>,
}

fn time_of_day(text: &str) -> Result<(u32, u32), Fault> {
    let time = text.split_once(':').and_then(|(hour, minute)| hour.parse().ok().zip(minute.parse().ok()));
    let time = time.filter(|&(hour, minute)| hour < 24 && minute < 60);
    time.ok_or_else(|| Fault::new(format!("expected a time from \"00:00\" to \"23:59\", got {text:?}")))
}

/// Applies a rule to each entry of a part. A fault is placed under the part and the entry's key.
fn each<K: ToString, V>(
    part: &str,
    entries: impl IntoIterator<Item = (K, V)>,
    mut rule: impl FnMut(&K, V) -> Result<(), Fault>,
) -> Result<(), Fault> {
    entries
        .into_iter()
        .try_for_each(|(key, value)| rule(&key, value).map_err(|fault| fault.under(key).under(part)))
}

fn under<T>(part: &str, result: Option<Result<T, Fault>>) -> Result<Option<T>, Fault> {
    result.transpose().map_err(|fault| fault.under(part))
}

impl Profile {
    pub fn read(json: &Value) -> Result<Self, Fault> {
        // A later format may have parts that this one does not know.
        if let Some(version) = json["version"].as_u64().filter(|&version| version > VERSION.into()) {
            let message = format!("this wowlua reads profiles up to version {VERSION}, not {version}");
            return Err(Fault::new(message).under("version"));
        }
        let (json, origins) = lists::by_key(json);
        let mut profile: Self = read(&json, Unknown::Ignore).map_err(|fault| origins.locate(fault))?;
        profile.extras = read(&json, Unknown::Ignore).map_err(|fault| origins.locate(fault))?;
        profile.origins = origins;
        profile.saved_variables = json["savedVariables"].as_object().cloned().unwrap_or_default();
        profile.time_of_day = under("time", profile.time.as_deref().map(time_of_day))?;
        Ok(profile)
    }

    /// Whether a player of one of these flavors could be in this situation.
    pub fn check(&self, flavors: &[Flavor]) -> Result<(), Fault> {
        under("character", self.character.as_ref().map(|data| character::check(data, flavors)))?;
        let mut trials = flavors.iter().map(|flavor| World::new(flavor.api()).apply_profile(self));
        let first = trials.next().unwrap_or(Ok(()));
        first.or_else(|fault| trials.find(Result::is_ok).unwrap_or(Err(fault)))
    }

    pub fn schema() -> String {
        format!("{:#}\n", schemars::schema_for!(Self).as_value())
    }
}

impl World {
    /// Without events, as if it had been so before the login.
    pub fn apply_profile(&mut self, profile: &Profile) -> Result<(), Fault> {
        self.quietly(|world| {
            world.apply_game_data(profile)?;
            world.apply_character(profile)?;
            world.apply_progress(profile)?;
            world.apply_units(&profile.units, &profile.extras.units)?;
            // These may name units.
            let auras = profile.auras.iter().flatten().enumerate();
            each("auras", auras, |_, aura| world.apply_aura(PLAYER, aura).map(drop))?;
            each("quests", profile.quests.iter().flatten(), |&&id, data| world.define_quest(id, data.clone()))
        })
        .map_err(|fault| profile.origins.locate(fault))
    }

    fn apply_game_data(&mut self, profile: &Profile) -> Result<(), Fault> {
        self.stand_ins.is_on = profile.stand_ins.unwrap_or_default();
        self.has_login_events = profile.login_events.unwrap_or_default();
        self.inventory.bag_events.is_batching = profile.frame_batching.unwrap_or_default();
        each("items", &profile.items, |&id, data| self.define_item(*id, data, profile.extras.items[id]))?;
        profile.spells.iter().flatten().for_each(|(&id, data)| self.define_spell(id, data));
        profile.maps.iter().flatten().for_each(|(&id, map)| self.place.maps.define(id, map.clone()));
        each("cvars", profile.cvars.iter().flatten(), |name, value| {
            let text = match value {
                Value::String(text) => text.clone(),
                Value::Number(number) => number.to_string(),
                Value::Bool(truth) => u8::from(*truth).to_string(),
                _ => return Err(Fault::new("expected a string, a number or a boolean, got a table")),
            };
            // The game keeps those that addons have registered, too.
            self.cvars.register(name, &text);
            self.set_cvar(name, &text)
        })
    }

    fn apply_progress(&mut self, profile: &Profile) -> Result<(), Fault> {
        profile.talents.iter().for_each(|talents| self.set_talents(talents.clone()));
        self.content.achievements.extend(profile.achievements.clone().unwrap_or_default());
        self.content.journal.instances.extend(profile.journal.clone().unwrap_or_default());
        self.content.challenges.season = profile.mythic_plus.clone().unwrap_or_default();
        self.content.season = profile.season;
        if self.stand_ins.is_on {
            self.fill_empty_lists();
        }
        profile.reputation.iter().flatten().for_each(|(&id, data)| self.set_reputation(id, data.clone()));
        profile.currencies.iter().flatten().for_each(|(&id, data)| self.set_currency(id, data.clone()));
        profile.saved_instances.iter().for_each(|saved| self.set_lockouts(saved.clone()));
        profile.status.into_iter().for_each(|status| self.set_status(PLAYER, status));
        profile.stats.iter().for_each(|stats| self.set_stats(stats));
        profile.mounts.iter().for_each(|mounts| self.set_mounts(mounts.clone()));
        profile.toys.iter().for_each(|toys| self.set_toys(toys.clone()));
        profile.appearances.iter().for_each(|appearances| self.set_appearances(appearances.clone()));
        profile.renown.iter().flatten().for_each(|(&faction, &level)| self.set_renown(faction, level));
        under("macros", profile.macros.clone().map(|macros| self.set_macros(macros)))?;
        each("actions", profile.actions.iter().flatten(), |&&slot, it| {
            self.set_action(slot, Some(it.clone()))
        })
    }

    fn apply_character(&mut self, profile: &Profile) -> Result<(), Fault> {
        under("character", profile.character.as_ref().map(|data| self.update(PLAYER, data)))?;
        under("money", profile.money.map(|copper| self.set_money(copper)))?;
        under("position", profile.position.as_ref().map(|place| self.move_to(place)))?;
        under("guild", profile.guild.clone().map(|guild| self.join_guild(guild.0)))?;
        profile.trained.iter().for_each(|spells| self.learn(spells));
        profile.equipment.iter().flatten().for_each(|(&slot, item)| self.equip(slot, Some(&item.0)));
        each("bags", profile.bags.iter().flatten(), |&&bag, data| self.set_bag(bag, data))?;
        profile.channels.iter().for_each(|channels| self.set_channels(channels.clone()));
        let letters = profile.mail.as_deref().unwrap_or_default().iter().enumerate().rev();
        each("mail", letters, |_, letter| self.deliver(letter.clone(), None))
    }
}
