-- Tooltip data for the emulated world's items, spells, units and auras, in the form that C_TooltipInfo gives.
local private = ...

local TYPES = Enum.TooltipDataType or { Item = 0, Spell = 1, Unit = 2, UnitAura = 7 }
local LINES = Enum.TooltipDataLineType or {}
local nextInstanceID = CreateCounter()

local function tooltipData(kind, id, title, titleType, titleColor)
  local first = { type = LINES[titleType] or 0, leftText = title, leftColor = titleColor or HIGHLIGHT_FONT_COLOR }
  return { type = TYPES[kind], kind = kind, id = id, dataInstanceID = nextInstanceID(), lines = { first } }
end

local function addLine(data, text, color, rightText)
  if not issecretvalue(text) and (text or "") == "" then return end
  table.insert(data.lines, {
    type = 0, leftText = text, leftColor = color or HIGHLIGHT_FONT_COLOR, wrapText = not rightText,
    rightText = rightText, rightColor = rightText and HIGHLIGHT_FONT_COLOR,
  })
end

local BINDINGS = { "ITEM_BIND_ON_PICKUP", "ITEM_BIND_ON_EQUIP", "ITEM_BIND_ON_USE", "ITEM_BIND_QUEST" }

local function item(idOrLink)
  if not idOrLink then return nil end
  local name, link, quality, level, minLevel, _, subType, _, slot, _, _, _, _, binding = C_Item.GetItemInfo(idOrLink)
  local id = tonumber(idOrLink) or tonumber(idOrLink:match("item:(%d+)")) or C_Item.GetItemInfoInstant(idOrLink)
  if not name then return tooltipData("Item", id, RETRIEVING_ITEM_INFO, "ItemName", RED_FONT_COLOR) end
  local data = tooltipData("Item", id, name, "ItemName", (ITEM_QUALITY_COLORS[quality] or {}).color)
  local slotName = _G[slot or ""]
  data.hyperlink = link
  if private.mainline and slotName and slotName ~= "" then addLine(data, ITEM_LEVEL:format(level), NORMAL_FONT_COLOR) end
  addLine(data, BINDINGS[binding] and _G[BINDINGS[binding]])
  addLine(data, slotName, nil, subType)
  if (minLevel or 0) > 1 then addLine(data, ITEM_MIN_LEVEL:format(minLevel)) end
  return data
end

local function spell(id)
  local name = id and C_Spell.GetSpellName(id)
  if not name then return nil end
  local data = tooltipData("Spell", id, name, "SpellName")
  addLine(data, C_Spell.GetSpellDescription(id), NORMAL_FONT_COLOR)
  return data
end

local function unit(token)
  if not UnitExists(token) then return nil end
  local data = tooltipData("Unit", nil, UnitName(token), "UnitName", NORMAL_FONT_COLOR)
  local level = UnitLevel(token)
  local kind = UnitIsPlayer(token) and (UnitRace(token) or "") .. " " .. (UnitClass(token) or "") or UnitCreatureType(token)
  data.guid, data.unit, data.lines[1].unitToken = UnitGUID(token), token, token
  addLine(data, LEVEL .. " " .. (level > 0 and level or "??") .. (kind and " " .. kind or ""))
  return data
end

local function aura(info)
  if not info then return nil end
  local data = tooltipData("UnitAura", info.spellId, info.name, "SpellName", NORMAL_FONT_COLOR)
  addLine(data, C_Spell.GetSpellDescription(info.spellId))
  return data
end

local function auraByInstance(token, instanceID)
  return aura(C_UnitAuras.GetAuraDataByAuraInstanceID(token, instanceID))
end

-- By the name that follows `Set` in the tooltip's method.
private.TooltipSources = {
  ItemByID = item,
  ToyByItemID = item,
  SpellByID = spell,
  Unit = unit,
  BagItem = function(bag, slot) return item(C_Container.GetContainerItemLink(bag, slot)) end,
  InventoryItem = function(token, slot) return item(GetInventoryItemLink(token, slot)) end,
  MerchantItem = function(index) return item(GetMerchantItemLink(index)) end,
  LootItem = function(slot) return item(GetLootSlotLink(slot)) end,
  UnitAura = function(...) return aura(C_UnitAuras.GetAuraDataByIndex(...)) end,
  UnitBuff = function(...) return aura(C_UnitAuras.GetBuffDataByIndex(...)) end,
  UnitDebuff = function(...) return aura(C_UnitAuras.GetDebuffDataByIndex(...)) end,
  UnitAuraByAuraInstanceID = auraByInstance,
  UnitBuffByAuraInstanceID = auraByInstance,
  UnitDebuffByAuraInstanceID = auraByInstance,
  Action = function(slot)
    local kind, id = GetActionInfo(slot)
    return kind == "spell" and spell(id) or kind == "item" and item(id) or nil
  end,
  Hyperlink = function(link)
    local kind, id = (link:match("|H(.-)|h") or link):match("^(%a+):(%d*)")
    return kind == "item" and item(link) or (kind == "spell" or kind == "enchant") and spell(tonumber(id)) or nil
  end,
}
