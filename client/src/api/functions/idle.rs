//! Systems that the world does not model, and whose answer when idle is not the empty one.

use wowlua_addons::Locale;
use wowlua_api::Family;
use wowlua_vm::{Context, IntoLua, Result, Table, Value, Variadic};

use crate::api::unmodelled::blank_structure;
use crate::api::{api, structure};

fn no_roles(cx: Context<'_>) -> Result<Table<'_>> {
    structure(cx, "LFGRoles", &["tank", "healer", "dps"].map(|role| (role, false.into())))
}

/// The colour of a rating too low to have another. The thresholds of the others change with the season.
fn unrated(cx: Context<'_>) -> Result<Table<'_>> {
    structure(cx, "colorRGB", &["r", "g", "b"].map(|part| (part, 1.0.into())))
}

api! {
    fn C_ChallengeMode.GetDungeonScoreRarityColor(cx: Context<'gc>) -> Result<Table<'gc>> { unrated(cx) }
    fn C_ChallengeMode.GetKeystoneLevelRarityColor(cx: Context<'gc>) -> Result<Table<'gc>> { unrated(cx) }
    fn C_ChallengeMode.GetSpecificDungeonScoreRarityColor(cx: Context<'gc>) -> Result<Table<'gc>> { unrated(cx) }
    fn C_ChallengeMode.GetSpecificDungeonOverallScoreRarityColor(cx: Context<'gc>) -> Result<Table<'gc>> { unrated(cx) }

    /// No run has ended, no filter is set and no profession's window is open.
    fn C_ChallengeMode.GetChallengeCompletionInfo(cx: Context<'gc>) -> Result<Value<'gc>> { blank_structure(cx, "ChallengeCompletionInfo", 0) }
    fn C_LFGList.GetAdvancedFilter(cx: Context<'gc>) -> Result<Value<'gc>> { blank_structure(cx, "AdvancedFilterOptions", 0) }
    fn C_TradeSkillUI.GetBaseProfessionInfo(cx: Context<'gc>) -> Result<Value<'gc>> { blank_structure(cx, "ProfessionInfo", 0) }
    fn C_TradeSkillUI.GetChildProfessionInfo(cx: Context<'gc>) -> Result<Value<'gc>> { blank_structure(cx, "ProfessionInfo", 0) }

    /// A global string by its name. English has no other form for a gender.
    fn GetText(state: &State, name: String) -> String { state.config.global_string(&name).unwrap_or_default().into_owned() }

    fn GetBattlefieldStatus(_: &State) -> &str { "none" }

    /// Outside a battleground a row has no name, and zeros. On classic the seventh is the rank. From addons' checks.
    fn GetBattlefieldScore(state: &State) -> Variadic<Option<u8>> {
        let count = if state.config.flavor.family() == Family::Classic { 6 } else { 5 };
        Variadic([None].into_iter().chain([Some(0)].repeat(count)).chain([None; 3]).collect())
    }

    fn GetBattlefieldMapIconScale(_: &State) -> f64 { 1.0 }

    /// A new character's, from memory. There is no camera to move.
    fn GetCameraZoom(_: &State) -> f64 { 5.55 }

    /// Nothing is drawn, so every level of quality has the lowest settings.
    fn GetGraphicsCVarValueForQualityLevel(_: &State) -> u8 { 0 }

    fn GetItemLevelColor(_: &State) -> (f64, f64, f64) { (1.0, 1.0, 1.0) }
    fn GetLFGRoles(_: &State) -> (bool, bool, bool, bool) { (false, false, false, false) }
    fn GetOptOutOfLoot(_: &State) -> bool { false }
    fn GetTalentGroupRole(_: &State) -> &str { "NONE" }

    fn C_SocialQueue.GetConfig(cx: Context<'gc>) -> Result<Value<'gc>> { blank_structure(cx, "SocialQueueConfig", 0) }

    /// Blizzard's store counts on having a page.
    fn C_AccountStore.GetCategories(state: &State) -> Vec<u32> { Vec::from_iter(state.blizzard.is_present.then_some(1)) }

    fn GetCurrentTitle(_: &State) -> i32 { -1 }

    /// No breath, fatigue or feigned death is running.
    fn GetMirrorTimerInfo(_: &State) -> (&str, i32, i32, i32, i32, &str, i32) { ("UNKNOWN", 0, 0, 0, 0, "", 0) }

    fn GetAvailableLocaleInfo(cx: Context<'gc>) -> Result<Vec<Table<'gc>>> {
        let describe = |(locale, id): (Locale, i32)| {
            structure(cx, "LocaleInfo", &[("localeId", id.into_lua(cx)), ("localeName", locale.name().into_lua(cx))])
        };
        Locale::all().zip(1..).map(describe).collect()
    }

    /// The player has answered the warning that `/run` brings up.
    fn AreDangerousScriptsAllowed(_: &State) -> bool { true }

    /// The first stands for whichever is the main one.
    fn GetMonitorCount(_: &State) -> u8 { 1 }

    fn C_GameRules.GetGameRuleAsFrameStrata(_: &State) -> &str { "UNKNOWN" }

    fn C_CombatLog.GetMessageLimit(_: &State) -> u32 { 300 }

    fn GetGuildCategoryList(_: &State) -> Vec<u32> { Vec::new() }
    fn GetStatisticsCategoryList(_: &State) -> Vec<u32> { Vec::new() }

    /// That of `UIParent` unless the player chooses another.
    fn GetDefaultScale(client: &Client) -> f64 { crate::Screen { ui_scale: None, ..client.screen() }.scale() }

    fn C_LFGListRoles.GetSavedRoles(cx: Context<'gc>) -> Result<Table<'gc>> { no_roles(cx) }
    fn C_LFGListRoles.GetRoles(cx: Context<'gc>) -> Result<Table<'gc>> { no_roles(cx) }

    /// A boost without art.
    fn C_CharacterServices.GetCharacterServiceDisplayData(cx: Context<'gc>) -> Table<'gc> {
        let (data, popup) = (Table::new(cx), Table::new(cx));
        popup.poke(cx, "textureKit", "");
        data.poke(cx, "popupInfo", popup);
        data
    }
}
