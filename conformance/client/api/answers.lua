-- flavor: vanilla
-- locale: deDE
-- The game answers these for a character who has none of the thing, though no signature says so.
harness.unmodelled()
print(GetPVPRankInfo(UnitPVPRank("player")))           --> nil 0
print(GetTradeSkillLine())                             --> UNKNOWN 0 0 0
print(C_LFGList.GetLanguageSearchFilter().enUS)        --> true
print(harness.unmodelled())                            --> UnitPVPRank GetPVPRankInfo GetTradeSkillLine C_LFGList.[..]

-- A structure keeps its other fields, and a table is new each time.
local set = C_UIWidgetManager.GetWidgetSetInfo(C_UIWidgetManager.GetTopCenterWidgetSetID())
print(set.verticalPadding, set == C_UIWidgetManager.GetWidgetSetInfo(1)) --> 0 false

-- An empty place still has its numbers.
print(GetSpellTabInfo(5))                              --> nil nil 0 0 false 0 false
print(GetTradeTargetItemInfo(1))                       --> nil nil 0 0 nil nil 0
print(GetMerchantItemCostItem(1, 1))                   --> nil 0

-- Every class has three trees.
local _, name, _, _, spent, background = GetTalentTabInfo(2)
print(GetNumTalentTabs(), name, spent, background)     --> 3 Fury 0 WarriorFury

print(GetCVar("portal"), GetCVar("textLocale"))        --> US deDE

-- The filter that one function gives is what another takes, though its type has the name of a string's.
C_LFGList.Search(2, 0, 0, C_LFGList.GetLanguageSearchFilter()) --> refused: Search() was blocked for Case: it needs a key press or a click
