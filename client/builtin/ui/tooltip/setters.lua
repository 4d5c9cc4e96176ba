-- The methods that fill a tooltip with an item, a spell or a unit, and those that say what it shows.
--
-- On the mainline flavors addons follow along through TooltipDataProcessor; on the classic ones, through the scripts
-- OnTooltipSetItem, OnTooltipSetSpell and OnTooltipSetUnit.
local private = ...

local Tooltip = {}

local function primaryData(self, kind)
  local data = self:NumLines() > 0 and self.primaryInfo and self.primaryInfo.tooltipData
  return data and (data.kind == kind or private.mainline and data.type == Enum.TooltipDataType[kind]) and data
end

function Tooltip:GetItem()
  local data = primaryData(self, "Item")
  if not data then return end
  local name, link = C_Item.GetItemInfo(data.hyperlink or data.id)
  return name, data.hyperlink or link, private.mainline and data.id or nil
end

function Tooltip:GetSpell()
  local data = primaryData(self, "Spell")
  if data then return C_Spell.GetSpellName(data.id), data.id end
end

function Tooltip:GetUnit()
  local data = primaryData(self, "Unit")
  local unit = data and (data.unit or UnitTokenFromGUID(data.guid))
  if unit then return UnitName(unit), unit, private.mainline and data.guid or nil end
end

local function notify(moment, tooltip, data)
  return private.mainline and private.RunTooltipCallbacks(moment, tooltip, data)
end

local function addLine(self, line)
  if notify("LinePreCall", self, line) then return end
  local left, right = line.leftColor or NORMAL_FONT_COLOR, line.rightColor or NORMAL_FONT_COLOR
  if line.rightText then
    self:AddDoubleLine(line.leftText, line.rightText, left.r, left.g, left.b, right.r, right.g, right.b)
  else
    self:AddLine(line.leftText, left.r, left.g, left.b, line.wrapText)
  end
  line.lineIndex = self:NumLines()
  notify("LinePostCall", self, line)
end

-- A test may fake C_TooltipInfo; otherwise the data is made from the world.
local function fetch(getter, arguments)
  local fromAPI, fromWorld = C_TooltipInfo and C_TooltipInfo[getter], private.TooltipSources[getter:sub(4)]
  local faked = fromAPI and not issecurevariable(C_TooltipInfo, getter)
  return (faked and fromAPI or fromWorld or fromAPI or nop)(SafeUnpack(arguments or {}))
end

local function process(self, info)
  local data = info.tooltipData or securecallfunction(fetch, info.getterName, info.getterArgs)
  if not info.append then self:ClearLines() end
  if not data then
    if not info.append then self:Hide() end
    return false
  end
  info.tooltipData, self.processingInfo = data, info
  if not info.append then self.primaryInfo = info end
  if notify("TooltipPreCall", self, data) then return false end
  for _, line in ipairs(data.lines or {}) do
    addLine(self, line)
  end
  notify("TooltipPostCall", self, data)
  local script = not private.mainline and "OnTooltipSet" .. data.kind
  if script and self:HasScript(script) then securecallfunction(ExecuteFrameScript, self, script) end
  self.processingInfo = nil
  self:Show()
  return true
end

-- Secure, as in the game, because the data may be secret.
local function set(self, getter, ...)
  return process(self, { getterName = getter, getterArgs = SafePack(...) })
end

local function defineSetter(name)
  Tooltip["Set" .. name] = function(self, ...) return private.Securely(set, self, "Get" .. name, ...) end
end

-- The classic flavors' other setters are methods of the widget.
for name in (private.mainline and [[
  MerchantItem CurrencyToken ItemByID ItemByItemModifiedAppearanceID InventoryItem RecipeReagentItem WeeklyReward
  InboxItem SendMailItem TradePlayerItem TradeTargetItem QuestItem QuestLogItem QuestLogSpecialItem LootItem
  LootRollItem GuildBankItem HeirloomByItemID RuneforgeResultItem ArtifactItem BagItem BagItemChild BuybackItem
  ExistingSocketGem InventoryItemByID ItemKey LFGDungeonReward LFGDungeonShortageReward SocketGem SocketedItem
  SocketedRelic UpgradeItem BackpackToken CurrencyByID LootCurrency QuestCurrency QuestLogCurrency SpellByID
  ArtifactPowerByID Shapeshift AzeritePower AzeriteEssence AzeriteEssenceSlot Talent PvpTalent MountBySpellID
  PetAction Conduit CompanionPet Possession AchievementByID EnhancedConduit EquipmentSet
  InstanceLockEncountersComplete PvpBrawl RecipeRankInfo Totem ToyByItemID MerchantCostItem Unit TrainerService
  RecipeResultItem RecipeResultItemForOrder Action SpellBookItem OwnedItemByID QuestPartyProgress Hyperlink UnitAura
  UnitBuff UnitDebuff MinimapMouseover UnitBuffByAuraInstanceID UnitDebuffByAuraInstanceID UnitAuraByAuraInstanceID
  TraitEntry SlottedKeystone ItemInteractionItem ItemByGUID WorldLootObject Outfit
]] or "ItemByID SpellByID Unit BagItem InventoryItem MerchantItem LootItem UnitAura UnitBuff UnitDebuff Action Hyperlink")
  :gmatch("%S+") do
  defineSetter(name)
end

if private.mainline then
  function Tooltip:ProcessInfo(info) return process(self, info) end
  function Tooltip:GetPrimaryTooltipInfo() return self.primaryInfo end
  function Tooltip:GetProcessingTooltipInfo() return self.processingInfo end
  function Tooltip:GetPrimaryTooltipData() return self.primaryInfo and self.primaryInfo.tooltipData end
  function Tooltip:IsTooltipType(dataType) return (self:GetPrimaryTooltipData() or {}).type == dataType end

  function Tooltip:RefreshData()
    local info = self.primaryInfo
    if info and info.getterName then private.Securely(set, self, info.getterName, SafeUnpack(info.getterArgs or {})) end
  end

  function Tooltip:OnLoad()
    GameTooltip_OnLoad(self)
    self.shoppingTooltips = GameTooltip.shoppingTooltips
  end

  Tooltip.GetTooltipData = Tooltip.GetPrimaryTooltipData
end

-- Under Blizzard's UI for a classic flavor, these are the widget's own methods.
private.TooltipMethods = Tooltip

BuiltinTooltipMixin = Tooltip
GameTooltipDataMixin = Tooltip
GameTooltipMixin = Tooltip
TooltipDataHandlerMixin = Tooltip
TooltipUtil = { GetDisplayedItem = Tooltip.GetItem, GetDisplayedSpell = Tooltip.GetSpell, GetDisplayedUnit = Tooltip.GetUnit }
