-- Names and facts of the player and other units.

-- A unit of another realm is "Name-Realm", or "Name (*)" without `showRealm`.
function GetUnitName(unit, showRealm)
  local name, realm = UnitName(unit)
  if not realm or (not issecretvalue(realm) and realm == "") then return name end
  return showRealm and name .. "-" .. realm or name .. FOREIGN_SERVER_LABEL
end

function GetPlayerGuid() return UnitGUID("player") end
function IsPlayerGuid(guid) return guid == UnitGUID("player") end

function UnitHasMana(unit) return UnitPowerMax(unit, Enum.PowerType.Mana) > 0 and 1 or nil end
function GetPlayerFactionGroup() return (UnitFactionGroup("player")) end

function GetDisplayedInviteType()
  local mayInvite = not IsInGroup() or UnitIsGroupLeader("player") or UnitIsGroupAssistant("player")
  return mayInvite and "INVITE" or "SUGGEST_INVITE"
end

local function maxLevel() return math.min((GetMaxLevelForPlayerExpansion or GetMaxPlayerLevel)(), GetMaxPlayerLevel()) end
local function isAtMaxLevel() return UnitLevel("player") >= maxLevel() end

GameRulesUtil = {}
GameRulesUtil.GetEffectiveMaxLevelForPlayer = maxLevel
GameRulesUtil.IsPlayerAtEffectiveMaxLevel = isAtMaxLevel
IsPlayerAtEffectiveMaxLevel = isAtMaxLevel

function IsLevelAtEffectiveMaxLevel(level) return level >= maxLevel() end
function GetExpansionName(expansion) return _G["EXPANSION_NAME" .. tostring(expansion)] or "" end

function GetClampedCurrentExpansionLevel()
  return math.min(GetClientDisplayExpansionLevel(), math.max(GetAccountExpansionLevel(), GetExpansionLevel()))
end

PlayerUtil = {}

function PlayerUtil.GetClassName() return (UnitClass("player")) end
function PlayerUtil.GetClassFile() return (select(2, UnitClass("player"))) end
function PlayerUtil.GetClassID() return (select(3, UnitClass("player"))) end
function PlayerUtil.GetClassColor() return RAID_CLASS_COLORS[PlayerUtil.GetClassFile()] end

function PlayerUtil.ShouldUseNativeFormInModelScene()
  local _, race = UnitRace("player")
  return race ~= "Worgen" and race ~= "Dracthyr" or C_UnitAuras.WantsAlteredForm("player")
end

local function specialization(field)
  local index = C_SpecializationInfo.GetSpecialization()
  return index and (select(field, C_SpecializationInfo.GetSpecializationInfo(index))) or nil
end

function PlayerUtil.GetCurrentSpecID() return specialization(1) end
function PlayerUtil.GetSpecName() return specialization(2) or "" end

PartyUtil = {}

function PartyUtil.GetPhasedReasonString(reason)
  local name = FindInTable(Enum.PhaseReason, reason)
  return name and ("This player is in another phase (%s)."):format(name)
end
