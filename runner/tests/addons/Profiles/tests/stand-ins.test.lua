local t = require("wowlua:test")
local mock = require("wowlua:mock")
t.config({ profile = "smoke" })

t.test("an undefined spell has a name, and is not known", function()
  t.expect(C_Spell.GetSpellName(2061)).toBe("Spell 2061")
  t.expect(C_SpellBook.IsSpellKnown(2061)).toBe(false)
end)

t.test("an undefined item comes from the server", function()
  t.expect((C_Item.GetItemInfoInstant(19019))).toBe(19019)
  t.expect((C_Item.GetItemInfo(19019))).toBe(nil)
  mock.advanceTime(1)
  t.expect((C_Item.GetItemInfo(19019))).toBe("Item 19019")
end)

t.test("an atlas has a size, and a file is no atlas", function()
  t.expect(C_Texture.GetAtlasInfo("some-atlas").width).toBe(32)
  t.expect((C_Texture.GetAtlasInfo("Interface/Icons/Some"))).toBe(nil)
end)

t.test("a search through all IDs ends", function()
  local id = 3000
  while C_Spell.GetSpellName(id) do id = id + 1 end
  t.expect(id < 4000).toBe(true)
end)

t.test("mists has all its talents", { flavors = { "mists" } }, function()
  t.expect(C_SpecializationInfo.GetTalentInfo({ tier = 6, column = 3 }).known).toBe(false)
  t.expect(C_SpecializationInfo.GetTalentInfo({ tier = 7, column = 1 })).toBeNil()
end)

t.test("a classic tree has a talent at each position", { flavors = { "vanilla", "tbc" } }, function()
  t.expect(C_SpecializationInfo.GetTalentInfo({ specializationIndex = 3, talentIndex = 14 }).rank).toBe(0)
  t.expect(C_SpecializationInfo.GetTalentInfo({ specializationIndex = 4, talentIndex = 1 })).toBeNil()
end)

t.test("the spellbook has the tabs of the class", { flavors = { "standard" } }, function()
  t.expect(C_SpellBook.GetNumSpellBookSkillLines()).toBe(5)
  local tab = C_SpellBook.GetSpellBookSkillLineInfo(Enum.SpellBookSkillLineIndex.MainSpec)
  t.expect({ tab.name, tab.numSpellBookItems }).toEqual({ "Arms", 0 })
end)

t.test("a stand-in has its ID, and the values that addons compute with", { flavors = { "standard" } }, function()
  local faction = C_MajorFactions.GetMajorFactionData(2590)
  t.expect({ faction.name, faction.factionID, faction.renownLevelThreshold }).toEqual({ "Faction 2590", 2590, 2500 })
  t.expect((select(12, C_MountJournal.GetMountInfoByID(1289)))).toBe(1289)
  t.expect((select(10, EJ_GetInstanceInfo(1302)))).toBe(1302)
  t.expect((GetAchievementInfo(7312))).toBe(7312)
  t.expect((select(3, GetAchievementCriteriaInfo(7312, 4)))).toBe(false)
end)

t.test("what the game has few of ends where they do", { flavors = { "standard" } }, function()
  t.expect(C_Covenants.GetCovenantIDs()).toEqual({ 1, 2, 3, 4 })
  t.expect(C_Covenants.GetCovenantData(4).ID).toBe(4)
  t.expect(C_Covenants.GetCovenantData(5)).toBeNil()
end)

t.test("only standard lacks some of its maps", { flavors = { "standard", "mists", "vanilla" } }, function()
  t.expect(C_Map.GetMapInfo(2057) ~= nil).toBe(WOW_PROJECT_ID == WOW_PROJECT_MAINLINE)
end)

t.test("a list that the game never leaves empty has an entry", { flavors = { "standard" } }, function()
  t.expect((EJ_GetEncounterInfoByIndex(1, (EJ_GetInstanceByIndex(1, true))))).toBe("The Stone Guard")
  t.expect((C_ChallengeMode.GetAffixInfo(C_MythicPlus.GetCurrentAffixes()[2].id))).toBe("Fortified")
end)

t.test("a function that needs data answers with blanks", { flavors = { "standard" } }, function()
  t.expect(C_PerksActivities.GetPerksActivitiesInfo().activities).toEqual({})
end)
