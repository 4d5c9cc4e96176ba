local t = require("wowlua:test")
local mock = require("wowlua:mock")
local support = require("./support")

local expect, listen = t.expect, support.listen
local STANDARD, VANILLA = { flavors = { "standard" } }, { flavors = { "vanilla" } }

t.config({ isolate = true })

local function spellsOf(config)
  local spells = {}
  for _, node in ipairs(C_Traits.GetTreeNodes(C_Traits.GetConfigInfo(config).treeIDs[1])) do
    local info = C_Traits.GetNodeInfo(config, node)
    if info.activeRank > 0 then
      local entry = C_Traits.GetEntryInfo(config, info.activeEntry.entryID)
      spells[#spells + 1] = C_Traits.GetDefinitionInfo(entry.definitionID).spellID
    end
  end
  return spells
end

t.test("traits lead from the config to their spells, for an inspected player too", STANDARD, function()
  expect(C_ClassTalents.GetActiveConfigID()).toBeNil()
  mock.player:setTalents({ talents = { { id = 1, spellID = 100 }, { id = 2, spellID = 200, rank = 0 } } })
  support.target({ player = true }):setInspect({ config = { talents = { { id = 2, spellID = 200 } } } })
  expect(C_Traits.HasValidInspectData()).toBe(false)
  NotifyInspect("target")
  mock.waitFor("INSPECT_READY")
  expect({ spellsOf(C_ClassTalents.GetActiveConfigID()), spellsOf(-1) }).toEqual({ { 100 }, { 200 } })
  mock.player:setTalents({})
  expect(IsPlayerSpell(100)).toBe(false)
end)

t.test("a loadout is exported with its specialization and ranks", STANDARD, function()
  mock.player:setTalents({ talents = { { id = 2, rank = 0 }, { id = 1, rank = 1, maxRank = 2 } } })
  expect(C_SpecializationInfo.GetSpecializationInfo(1)).toBe(71)
  -- Version 2, specialization 71, 128 zeros, then 1 1 1 100000 0 for the first node and 0 for the second.
  expect(C_Traits.GenerateImportString(1)).toBe("CcEA" .. ("A"):rep(21) .. "8AA")
end)

t.test("a classic tree is read by tab and position", VANILLA, function()
  mock.player:setTalents({ talents = { { id = 1 }, { id = 2, tab = 2, name = "Cruelty", rank = 3, maxRank = 5 } } })
  local info = C_SpecializationInfo.GetTalentInfo({ specializationIndex = 2, talentIndex = 1 })
  expect({ GetNumTalentTabs(), GetNumTalents(2), info.name, info.rank, info.maxRank }).toEqual({ 3, 1, "Cruelty", 3, 5 })
  expect((select(5, GetTalentTabInfo(2)))).toBe(3)
end)

t.test("the journal leads from an instance to its sections", STANDARD, function()
  mock.defineJournalInstance(741, { name = "Molten Core", raid = true, encounters = {
    { id = 1528, name = "Ragnaros", sections = { { id = 5, title = "Wrath" }, { id = 6, title = "Lava" } } },
  } })
  EJ_SelectInstance((EJ_GetInstanceByIndex(1, true)))
  local name, _, _, root = EJ_GetEncounterInfoByIndex(1)
  expect({ name, C_EncounterJournal.GetSectionInfo(root).siblingSectionID }).toEqual({ "Ragnaros", 6 })
  expect({ (EJ_GetInstanceInfo()), (EJ_GetEncounterInfo(1528)), EJ_GetEncounterInfo(1) }).toEqual({ "Molten Core", "Ragnaros" })
end)

t.test("earning an achievement meets its criteria", STANDARD, function()
  mock.defineAchievement(6, { name = "Level 10", criteria = { { text = "Levels", required = 10 } } })
  local heard = listen("ACHIEVEMENT_EARNED")
  mock.player:earnAchievement(6)
  expect(heard()).toEqual({ "ACHIEVEMENT_EARNED 6 false" })
  expect({ (select(4, GetAchievementInfo(6))), (select(4, GetAchievementCriteriaInfo(6, 1))) }).toEqual({ true, 10 })
end)

t.test("a keystone run restricts the chat until it is completed", STANDARD, function()
  mock.setMythicPlus({
    maps = { [375] = { name = "Mists" } }, affixes = { { id = 9, name = "Tyrannical" } }, keystone = { mapID = 375, level = 7 },
  })
  expect(C_ChallengeMode.GetMapUIInfo(C_MythicPlus.GetOwnedKeystoneChallengeMapID())).toBe("Mists")
  mock.startChallenge()
  expect({ C_ChallengeMode.GetActiveKeystoneInfo() }).toEqual({ 7, { 9 }, true })
  expect(C_ChatInfo.SendAddonMessage("Demo", "x", "WHISPER", "Jaina")).toBe(Enum.SendAddonMessageResult.AddOnMessageLockdown)
  mock.completeChallenge()
  expect({ C_ChallengeMode.IsChallengeModeActive(), C_ChatInfo.InChatMessagingLockdown() }).toEqual({ false, false })
end)

t.test("a unit's status is told and read", STANDARD, function()
  local heard = listen("UNIT_POWER_BAR_SHOW UNIT_PHASE")
  support.target({ player = true }):setStatus({ powerBarID = 9, phase = "WarMode", assignment = "MAINTANK", rating = 2500 })
  expect(heard()).toEqual({ "UNIT_POWER_BAR_SHOW target", "UNIT_PHASE target" })
  expect(GetUnitPowerBarInfoByID(UnitPowerBarID("target")).ID).toBe(9)
  expect({ UnitPhaseReason("target"), GetPartyAssignment("MAINTANK", "target") }).toEqual({ Enum.PhaseReason.WarMode, true })
  expect(C_PlayerInfo.GetPlayerMythicPlusRatingSummary("target").currentSeasonScore).toBe(2500)
end)

t.test("small facts are as they were set", STANDARD, function()
  mock.setPetBattle(true)
  mock.definePetSpecies(39, { name = "Squirrel" })
  mock.defineAtlas("Demo-Icon", { width = 32, height = 16 })
  mock.setFriendship(1273, { standing = 100 })
  mock.setSpellCount(100, 3)
  expect({ C_PetBattles.IsInBattle(), (C_PetJournal.GetPetInfoBySpeciesID(39)) }).toEqual({ true, "Squirrel" })
  expect({ C_Texture.GetAtlasInfo("demo-icon").width, C_Spell.GetSpellCastCount(100) }).toEqual({ 32, 3 })
  expect(C_GossipInfo.GetFriendshipReputation(1273).standing).toBe(100)
  expect(C_GossipInfo.GetFriendshipReputation(72).friendshipFactionID).toBe(0)
end)

t.test("a weapon's enchant fades, and a realm has its season", VANILLA, function()
  mock.setSeason("SeasonOfDiscovery")
  mock.player:setWeaponEnchant("MainHandSlot", { id = 25, duration = 60 })
  mock.advanceTime(10)
  expect({ C_Seasons.GetActiveSeason(), GetWeaponEnchantInfo() }).toEqual({ 2, true, 50000, 0, 25, false, nil, nil, nil, false })
  mock.advanceTime(50)
  expect((GetWeaponEnchantInfo())).toBe(false)
end)

t.test("with batching, a frame's bag events come together in the given order", function()
  local heard = listen("BAG_UPDATE BAG_UPDATE_DELAYED")
  mock.setFrameBatching(true)
  mock.setBagOrder({ 1 })
  for _, bag in ipairs({ 0, 1, 0 }) do mock.setBag(bag, { slots = 4 }) end
  expect(heard()).toEqual({})
  mock.nextFrame()
  expect(heard()).toEqual({ "BAG_UPDATE 1", "BAG_UPDATE 0", "BAG_UPDATE_DELAYED" })
end)

t.test("C_TooltipInfo has the lines of an item and of a unit", STANDARD, function()
  mock.defineItem(25, { name = "Sword" })
  mock.setBag(0, { items = { 25 } })
  support.target({ name = "Hogger" })
  expect(C_TooltipInfo.GetHyperlink("item:25").lines[1].leftText).toBe("Sword")
  expect({ C_TooltipInfo.GetBagItem(0, 1).id, C_TooltipInfo.GetBagItem(0, 2) }).toEqual({ 25 })
  support.same(C_TooltipInfo.GetUnit("target").lines[1].leftText, "Hogger")
end)
