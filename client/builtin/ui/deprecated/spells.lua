-- Old spell, aura and talent functions.
local private = ...

local function spellBank(isPet)
  return isPet and Enum.SpellBookSpellBank.Pet or Enum.SpellBookSpellBank.Player
end

function IsPlayerSpell(id) return C_SpellBook.IsSpellKnown(id, spellBank(false)) end
function IsSpellKnown(id, isPet) return C_SpellBook.IsSpellInSpellBook(id, spellBank(isPet), false) end
function IsSpellKnownOrOverridesKnown(id, isPet) return C_SpellBook.IsSpellInSpellBook(id, spellBank(isPet), true) end

function UnitAura(...) return AuraUtil.UnpackAuraData(C_UnitAuras.GetAuraDataByIndex(...)) end
function UnitBuff(...) return AuraUtil.UnpackAuraData(C_UnitAuras.GetBuffDataByIndex(...)) end
function UnitDebuff(...) return AuraUtil.UnpackAuraData(C_UnitAuras.GetDebuffDataByIndex(...)) end
function CastingInfo() return UnitCastingInfo("player") end
function ChannelInfo() return UnitChannelInfo("player") end

local function treeTalent(tab, index, isInspect, isPet, group)
  local info = C_SpecializationInfo.GetTalentInfo(
    { specializationIndex = tab, talentIndex = index, isInspect = isInspect, isPet = isPet, groupIndex = group })
  if not info then return nil end
  return info.name, info.icon, info.tier, info.column, info.rank, info.maxRank, info.meetsPrereq, info.previewRank,
    info.meetsPreviewPrereq, info.isExceptional, info.hasGoldBorder, info.talentID
end

local function tierTalent(tier, column, group, isInspect, target)
  local info = C_SpecializationInfo.GetTalentInfo(
    { tier = tier, column = column, groupIndex = group, isInspect = isInspect, target = target })
  if not info then return nil end
  return info.talentID, info.name, info.icon, info.selected, info.available, info.spellID, info.isPVPTalentUnlocked,
    info.tier, info.column, info.known, info.isGrantedByAura
end

GetTalentInfo = (private.flavor == "vanilla" or private.flavor == "tbc") and treeTalent or tierTalent

function GetTalentTabInfo(tab, isInspect, isPet, group)
  local id, name, description, icon, _, _, spent, background, previewSpent, unlocked =
    C_SpecializationInfo.GetSpecializationInfo(tab, isInspect, isPet, nil, nil, group)
  return id, name, description, icon, spent, background, previewSpent, unlocked
end

function GetActiveTalentGroup(...) return C_SpecializationInfo.GetActiveSpecGroup(...) end
function SetActiveTalentGroup(...) return C_SpecializationInfo.SetActiveSpecGroup(...) end
function GetPrimaryTalentTree(...) return C_SpecializationInfo.GetSpecialization(...) end

local function masterySpells(...)
  local spells = C_SpecializationInfo.GetSpecializationMasterySpells(...)
  return spells[1], spells[2]
end

GetSpecializationMasterySpells = masterySpells
GetTalentTreeMasterySpells = masterySpells

local VISIBILITY = { RAID_INCOMBAT = "RaidInCombat", RAID_OUTOFCOMBAT = "RaidOutOfCombat", ENEMY_TARGET = "EnemyTarget" }

function SpellGetVisibilityInfo(id, kind)
  return C_Spell.GetVisibilityInfo(id, Enum.SpellAuraVisibilityType[VISIBILITY[kind]])
end

function UnitIsSpellTarget(unit, target)
  return target == "player" and PlayerIsSpellTarget(unit)
end
