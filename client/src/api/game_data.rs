//! The functions that look up data of which the game has all, and a client here only what is defined.

use wowlua_api::{Field, Flavor, Type};
use wowlua_vm::{Call, Context, Result, Value};

use super::unmodelled::blank;
use super::{Signature, values};
use crate::{State, gaps};

/// The question mark that the game shows for a missing icon.
const ICON: f64 = 134_400.0;
const ATLAS_SIDE: f64 = 32.0;

/// A kind of such data.
pub(crate) struct Data {
    pub noun: &'static str,
    /// The control that defines one, if there is one.
    pub control: Option<&'static str>,
    /// Whether a stand-in is made up from the function's signature. The world has its own for the others.
    pub is_made_up: bool,
    /// The highest ID that has a stand-in.
    highest: u32,
    /// They take its ID first. A name without a namespace is that of any.
    functions: &'static [&'static str],
}

const fn of_world(noun: &'static str, control: &'static str, functions: &'static [&'static str]) -> Data {
    Data { is_made_up: false, ..made_up(noun, Some(control), functions) }
}

const fn made_up(
    noun: &'static str,
    control: Option<&'static str>,
    functions: &'static [&'static str],
) -> Data {
    Data { noun, control, is_made_up: true, highest: u32::MAX, functions }
}

/// The game has few of these, and addons count them by asking.
const fn few(noun: &'static str, highest: u32, functions: &'static [&'static str]) -> Data {
    Data { highest, ..made_up(noun, None, functions) }
}

#[rustfmt::skip]
static KINDS: &[Data] = &[
    of_world("spell", "defineSpell", &["GetSpellInfo", "GetSpellName", "GetSpellTexture", "GetSpellLink", "GetSpellDescription"]),
    of_world("item", "defineItem", &["GetItemInfoInstant", "GetItemIcon", "GetItemIconByID"]),
    of_world("item", "defineItem", &["C_Item.GetItemInfo", "GetItemNameByID", "GetItemQualityByID"]),
    Data { highest: 2700, ..made_up("map", Some("defineMap"), &["C_Map.GetMapInfo"]) },
    made_up("atlas", Some("defineAtlas"), &["GetAtlasInfo"]),
    made_up("achievement", Some("defineAchievement"), &["GetAchievementInfo", "GetAchievementCategory", "GetAchievementCriteriaInfoByID"]),
    made_up("currency", Some("setCurrency"), &["C_CurrencyInfo.GetCurrencyInfo", "GetBasicCurrencyInfo"]),
    made_up("encounter", None, &["EJ_GetEncounterInfo"]),
    made_up("instance", None, &["EJ_GetInstanceInfo", "GetRealZoneText"]),
    made_up("tier", None, &["EJ_GetTierInfo"]),
    made_up("section", None, &["GetSectionInfo"]),
    made_up("area", None, &["GetAreaInfo"]),
    made_up("dungeon", None, &["GetMapUIInfo", "GetLFGDungeonInfo", "C_LFGInfo.GetDungeonInfo"]),
    made_up("faction", None, &["GetFactionInfoByID", "GetFactionDataByID", "GetMajorFactionData", "GetMajorFactionRenownInfo"]),
    made_up("category", None, &["GetCategoryInfo", "GetLfgCategoryInfo"]),
    made_up("activity", None, &["GetActivityInfoTable"]),
    made_up("group", None, &["GetActivityGroupInfo"]),
    made_up("profession", None, &["GetTradeSkillDisplayName", "GetProfessionInfoBySkillLineID"]),
    made_up("recipe", None, &["GetProfessionInfoByRecipeID", "GetRecipeSchematic", "GetRecipeOutputItemData"]),
    made_up("title", None, &["GetTitleName"]),
    made_up("power", None, &["GetRuneforgePowerInfo", "C_AzeriteEmpoweredItem.GetPowerInfo"]),
    made_up("mount", None, &["GetMountInfoByID", "GetMountInfoExtraByID"]),
    made_up("mount's spell", None, &["GetMountFromSpell"]),
    made_up("species", None, &["GetPetInfoBySpeciesID"]),
    made_up("set", None, &["GetItemSetInfo", "C_TransmogSets.GetSetInfo"]),
    made_up("appearance", None, &["C_TransmogCollection.GetSourceInfo"]),
    made_up("talent", None, &["GetTalentInfoByID", "GetPvpTalentInfoByID"]),
    made_up("tree", None, &["C_Traits.GetTreeInfo"]),
    few("creature", 1, &["EJ_GetCreatureInfo"]),
    few("affix", 170, &["GetAffixInfo"]),
    few("covenant", 4, &["GetCovenantData"]),
    few("soulbind", 18, &["GetSoulbindData"]),
    few("essence", 37, &["GetEssenceInfo"]),
    few("slot", 3, &["GetPvpTalentSlotInfo"]),
    few("category", 29, &["C_TransmogCollection.GetCategoryInfo"]),
];

impl Data {
    pub fn looked_up_by(function: &wowlua_api::Function) -> Option<&'static Self> {
        let named = |name: &str| KINDS.iter().find(|kind| kind.functions.contains(&name));
        let short_name = function.short_name();
        // Other namespaces use this name for what the player has made.
        let is_other = function.is_method() || short_name == "GetCategoryInfo";
        named(&function.name).or_else(|| named(short_name).filter(|_| !is_other))
    }

    /// Runs after a look-up with `count` results. If it found nothing, it notes the gap and may give a stand-in.
    #[inline(never)]
    pub fn complete(&'static self, call: Call<'_>, signature: &Signature, count: usize) -> Result<usize> {
        let (cx, function) = (call.cx, signature.function);
        // A tree is asked for within a config.
        let place = usize::from(self.noun == "tree");
        let id = if call.len() > count + place { call.value(place) } else { Value::NIL };
        let first = if count > 0 { call.value(call.len() - count) } else { Value::NIL };
        let is_empty = first.is_nil()
            || self.is_made_up && first.as_str().is_some_and(|name| name.as_bytes().is_empty());
        let is_missing = is_empty && !id.is_secret() && self.is_undefined(cx, id);
        gaps::note_lookup(cx, &function.name, is_missing.then_some((self, id)));
        if is_missing && self.has_stand_in(cx, id) {
            let name = format!("{}{} {id}", self.noun[..1].to_uppercase(), &self.noun[1..]);
            if let Some(results) = &signature.stand_in {
                let names = [("$id", id), ("$name", cx.string(&name).into()), ("$icon", ICON.into())];
                return results.give(call, function, &names, |field| self.make_up(cx, field, &name, id));
            }
            if function.results().is_empty() {
                return call.ret(name);
            }
            return function
                .results()
                .iter()
                .map(|field| call.ret(self.make_up(cx, field, &name, id)?))
                .sum();
        }
        Ok(count)
    }

    /// A name finds only what the player has, and the game too answers nothing for an item that is not cached.
    fn is_undefined(&self, cx: Context<'_>, id: Value<'_>) -> bool {
        match (self.noun, id.to_number()) {
            ("atlas", number) => number.is_none() && id.as_str().is_some(),
            ("item", Some(id)) => id > 0.0 && !State::of(cx).world().items.is_defined(id as u32),
            ("mount's spell", Some(id)) => id > 0.0 && !State::of(cx).world().spells.has_data(id as u32),
            (_, number) => number.is_some_and(|id| id > 0.0),
        }
    }

    fn has_stand_in(&self, cx: Context<'_>, id: Value<'_>) -> bool {
        let state = State::of(cx);
        let stand_ins = &mut state.world_mut().stand_ins;
        match id.to_number() {
            _ if !self.is_made_up => false,
            // The other flavors have all their maps.
            _ if self.noun == "map" && state.config.flavor != Flavor::Standard => false,
            Some(id) => stand_ins.covers(id as u32) && id as u32 <= self.highest,
            // Addons tell an atlas from a file by asking.
            None => {
                let name = id.to_string();
                stand_ins.is_on && !name.is_empty() && !name.contains(['/', '\\', '.'])
            }
        }
    }

    fn make_up<'gc>(
        &self,
        cx: Context<'gc>,
        field: &'static Field,
        name: &str,
        id: Value<'gc>,
    ) -> Result<Value<'gc>> {
        let key = field.name.to_ascii_lowercase();
        Ok(match &field.ty {
            Type::Structure(structure) => {
                let fields = State::of(cx).config.api.structure(structure).map_or(&[][..], |it| &it.fields);
                let fields = fields.iter().map(|field| match field.ty {
                    Type::Structure(_) => Ok((&*field.name, blank(cx, field, 0)?)),
                    _ => Ok((&*field.name, self.make_up(cx, field, name, id)?)),
                });
                values::structure(cx, structure, &fields.collect::<Result<Vec<_>>>()?)?.into()
            }
            Type::String if key == "description" => cx.string("").into(),
            Type::String if !field.nilable => cx.string(name).into(),
            Type::Number | Type::Id if key.contains("icon") || key == "file" => ICON.into(),
            Type::Number if key == "width" || key == "height" => ATLAS_SIDE.into(),
            Type::Number if key == "righttexcoord" || key == "bottomtexcoord" => 1.0.into(),
            Type::Number if key == "id" || key == "value1" || key.strip_suffix("id") == Some(self.noun) => id,
            _ => blank(cx, field, 0)?,
        })
    }
}
