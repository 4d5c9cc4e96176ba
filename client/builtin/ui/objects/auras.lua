-- Walking and sorting a unit's auras.

AuraUtil = {
  AuraFilters = {
    Helpful = "HELPFUL", Harmful = "HARMFUL", Raid = "RAID", IncludeNameplateOnly = "INCLUDE_NAME_PLATE_ONLY",
    Player = "PLAYER", Cancelable = "CANCELABLE", NotCancelable = "NOT_CANCELABLE", Maw = "MAW",
    ExternalDefensive = "EXTERNAL_DEFENSIVE", CrowdControl = "CROWD_CONTROL", RaidInCombat = "RAID_IN_COMBAT",
    RaidPlayerDispellable = "RAID_PLAYER_DISPELLABLE", BigDefensive = "BIG_DEFENSIVE", Important = "IMPORTANT",
    Dispellable = "DISPELLABLE",
  },
  AuraUpdateChangedType = { None = 1, Debuff = 2, Buff = 3, Dispel = 4 },
  UnitFrameDebuffType = {
    BossDebuff = 1, BossBuff = 2, PriorityDebuff = 3, NonBossRaidDebuff = 4, NonBossDebuff = 5,
  },
  DispellableDebuffTypes = { Magic = true, Curse = true, Disease = true, Poison = true, Bleed = true },
}

function AuraUtil.CreateFilterString(...)
  return strjoin("|", ...)
end

function AuraUtil.UnpackAuraData(aura)
  if not aura then return nil end
  return aura.name, aura.icon, aura.applications, aura.dispelName, aura.duration, aura.expirationTime,
    aura.sourceUnit, aura.isStealable, aura.nameplateShowPersonal, aura.spellId, aura.canApplyAura, aura.isBossAura,
    aura.isFromPlayerOrPlayerPet, aura.nameplateShowAll, aura.timeMod, unpack(aura.points or {})
end

-- Stops when `visit` returns true.
function AuraUtil.ForEachAura(unit, filter, batchSize, visit, packed)
  if batchSize and batchSize <= 0 then return end
  for index = 1, math.huge do
    local aura = C_UnitAuras.GetAuraDataByIndex(unit, index, filter)
    if not aura then return end
    if packed then
      if visit(aura) then return end
    elseif visit(AuraUtil.UnpackAuraData(aura)) then
      return
    end
  end
end

function AuraUtil.FindAura(predicate, unit, filter, first, second, third)
  local found
  AuraUtil.ForEachAura(unit, filter, nil, function(aura)
    found = predicate(first, second, third, AuraUtil.UnpackAuraData(aura)) and aura or nil
    return found
  end, true)
  return AuraUtil.UnpackAuraData(found)
end

function AuraUtil.FindAuraByName(name, unit, filter)
  return AuraUtil.FindAura(function(_, _, _, auraName) return auraName == name end, unit, filter)
end

function AuraUtil.IsRoleAura(aura)
  return aura.isTankRoleAura or aura.isHealerRoleAura or aura.isDPSRoleAura
end

function AuraUtil.GetAuraDataByAuraInstanceID(...)
  return C_UnitAuras.GetAuraDataByAuraInstanceID(...)
end

-- The player's own auras first, then those the player could apply, then the oldest.
function AuraUtil.DefaultAuraCompare(a, b)
  local function isOwn(aura) return aura.sourceUnit ~= nil and UnitIsUnit("player", aura.sourceUnit) end
  if isOwn(a) ~= isOwn(b) then return isOwn(a) end
  if a.canApplyAura ~= b.canApplyAura then return a.canApplyAura end
  return a.auraInstanceID < b.auraInstanceID
end

local dispelTypes = {}
for _, name in ipairs({ "Magic", "Curse", "Disease", "Poison", "Bleed", "None" }) do
  local atlas = "ui-debuff-border-" .. (name == "None" and "default" or name:lower())
  dispelTypes[name] = {
    color = _G["DEBUFF_TYPE_" .. name:upper() .. "_COLOR"],
    abbreviation = _G["DEBUFF_SYMBOL_" .. name:upper()] or "",
    basicAtlas = atlas .. "-noicon",
    dispelAtlas = name ~= "None" and atlas .. "-icon" or nil,
  }
end

function AuraUtil.GetDebuffDisplayInfoTable()
  return dispelTypes
end

function AuraUtil.GetAuraBorderColor(dispelType)
  return (dispelTypes[dispelType] or dispelTypes.None).color
end

function AuraUtil.SetAuraBorderColor(border, dispelType)
  border:SetVertexColor((dispelTypes[dispelType] or dispelTypes.None).color:GetRGBA())
end

function AuraUtil.SetAuraDispelTypeIcon(texture, dispelType)
  texture:SetShown(dispelType ~= nil and dispelType ~= "None")
end
