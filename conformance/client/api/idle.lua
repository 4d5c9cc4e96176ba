-- Systems that the world does not model answer as for a character who takes no part in them.
print(GetBattlefieldStatus(1), GetCurrentTitle(), C_TradeSkillUI.GetBaseProfessionInfo().professionID) --> none -1 0
print(C_ChallengeMode.GetDungeonScoreRarityColor(0):GetRGB()) --> 1 1 1
print(C_AssistedCombat.IsAvailable() == false, GetText("ACCEPT")) --> true Accept
print(EJ_GetNumTiers(), EJ_GetTierInfo(EJ_GetCurrentTier()) == EXPANSION_NAME11) --> 1 true

local today = C_DateAndTime.GetCurrentCalendarTime()
local later = C_Calendar.GetMonthInfo(12)
print(later.month == today.month, later.year - today.year, later.numDays >= 28) --> true 1 true
print(GetCameraZoom() > 0, GetLFGRoles(), GetAchievementLink(6)) --> true false
print(C_AddOns.GetAddOnMetadata("Case", "Group")) --> Case
print(C_Calendar.GetMinDate().year, C_Calendar.GetMaxCreateDate().year - today.year) --> 2004 1
print(GetGraphicsCVarValueForQualityLevel("graphicsShadowQuality", 5)) --> 0
print(GetDifficultyInfo(38)) --> Normal scenario [..]
print(C_ColorOverrides.GetColorForQuality(1):GetRGBA()) --> 1 1 1 1

local frame = CreateFrame("Frame")
frame:RegisterEvent("SETTINGS_LOADED")
frame:SetScript("OnEvent", function(_, event) print(event) end)
C_SettingsUtil.NotifySettingsLoaded() --> SETTINGS_LOADED

local icons = { 1 }
GetMacroIcons(icons)
print(#icons, icons[2], #GetMacroItemIcons()) --> 3 134400 2
