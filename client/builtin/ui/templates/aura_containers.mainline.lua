-- Aura containers: the addon styles the buttons, and the game fills them, so that it never sees a secret aura.
--
-- Groups and slots follow their filter string and their limit. Candidate filters and sort methods are kept but not
-- applied, and neither weapon enchantments, pandemic regions nor tooltips are shown.
local private = ...

AuraContainerSortMethod = { Default = 0, BigDefensive = 1, UnitFrameDebuff = 2, ImportantOnly = 3, Expiration = 4,
  ExpirationOnly = 5, Name = 6, NameOnly = 7 }
AuraContainerSortDirection = { Normal = 0, Reverse = 1 }
AuraContainerItemEnchantmentSlot = { MainHand = 0, OffHand = 1, Ranged = 2 }
AuraContainerItemEnchantmentSortMethod = { Slot = 0, Duration = 1 }
CustomAuraContainerAuraProcessingPolicy = { None = 0, ProcessAura = 1 }
CustomAuraContainerProcessAuraPolicyDefaultOptions =
  { ignoreBuffs = false, ignoreDebuffs = false, ignoreDispelDebuffs = false, displayOnlyDispellableDebuffs = false }
CustomAuraContainerSlotDefaultOptions = { sortMethod = 0, sortDirection = 0 }
CustomAuraContainerGroupDefaultOptions = { sortMethod = 0, sortDirection = 0, maxFrameCount = math.huge }
CustomAuraContainerItemEnchantmentPlacement = { BeforeAuraGroups = 0, AfterAuraGroups = 1 }

AuraContainerInbound =
  { SetTooltipNineSlice = nop, SetTooltipTextureSlice = nop, SetTooltipBackdrop = nop, ResetTooltipStyle = nop }

local formatter
function AuraContainerInbound.GetDefaultAuraDurationFormatter()
  formatter = formatter or C_StringUtil.CreateSecondsFormatter()
  return formatter
end

BuiltinAuraButtonMixin = {}
local Button = BuiltinAuraButtonMixin

for part in ("Icon SpellName ApplicationCount ApplicationBar DurationCooldown DurationBar DurationText DispelTypeText"):gmatch("%S+") do
  Button["Set" .. part] = function(self, region) self["aura" .. part] = region end
  Button["Get" .. part] = function(self) return self["aura" .. part] end
  Button["Clear" .. part] = function(self) self["aura" .. part] = nil end
end

function Button:AddDispelTypeTexture(texture)
  table.insert(self.dispelTextures, texture)
  return #self.dispelTextures
end

function Button:GetDispelTypeTexture(index) return self.dispelTextures[index] end
function Button:GetDispelTypeTextureCount() return #self.dispelTextures end
function Button:RemoveDispelTypeTexture(index) if self.dispelTextures[index] then table.remove(self.dispelTextures, index) end end
function Button:ClearDispelTypeTextures() self.dispelTextures = {} end

function Button:AddPandemicRegion(region)
  region:Hide()
  self.pandemicCount = (self.pandemicCount or 0) + 1
  return self.pandemicCount
end

function Button:RemovePandemicRegion() self.pandemicCount = math.max((self.pandemicCount or 0) - 1, 0) end
function Button:ClearPandemicRegions() self.pandemicCount = 0 end
function Button:SetTooltipAnchorPoint(...) self.tooltipAnchor = { ... } end
function Button:GetTooltipAnchorPoint() return unpack(self.tooltipAnchor or {}) end
function Button:ShouldHideTooltipInCombat() return self.hideTooltipInCombat or false end
function Button:SetHideTooltipInCombat(hide) self.hideTooltipInCombat = hide end
function Button:SetCancelAuraButtons(buttons) self.cancelAuraButtons = buttons end

-- The names that these had on the test realm.
function Button:GetAuraBorder() return self.dispelTextures[1] end
function Button:SetAuraBorder(texture) self.dispelTextures = { texture } end
Button.ClearAuraBorder = Button.ClearDispelTypeTextures
for _, verb in ipairs({ "Get", "Set", "Clear" }) do
  Button[verb .. "AuraSymbol"] = Button[verb .. "DispelTypeText"]
end

local function display(aura, icon, name, count, cooldown)
  if icon then icon:SetTexture(aura.icon) end
  if name then name:SetText(aura.name) end
  if count then count:SetText((aura.applications > 1) and aura.applications or "") end
  if cooldown then cooldown:SetCooldown(aura.expirationTime - aura.duration, aura.duration) end
end

local function hasDispelType(aura)
  return aura.dispelName ~= nil
end

local function show(button, aura)
  button:SetShown(aura ~= nil)
  if not aura then return end
  private.Securely(display, aura, button.auraIcon, button.auraSpellName, button.auraApplicationCount,
    button.auraDurationCooldown)
  for _, texture in ipairs(button.dispelTextures) do
    texture:SetShown(private.Securely(hasDispelType, aura))
  end
end

BuiltinAuraContainerMixin = {}
local Container = BuiltinAuraContainerMixin

function Container:OnLoad()
  self.unitToken, self.enabled, self.auraGroups, self.auraGroupsByKey = "none", true, {}, {}
  self:RegisterEvent("UNIT_AURA")
  self:ResetFlowLayoutOptions()
end

function Container:OnEvent(_, unit)
  if unit == self.unitToken then self:UpdateAllAuras() end
end

function Container:GetUnit() return self.unitToken end
function Container:IsEnabled() return self.enabled end
function Container:HasAuraGroup(key) return self.auraGroupsByKey[key] ~= nil end

for property, fields in pairs({
  Unit = { "unitToken" }, Enabled = { "enabled" }, FlowLayoutAxis = { "flowAxis" }, FlowLayoutAnchorPoint = { "flowPoint" },
  FlowLayoutGrowthDirection = { "flowX", "flowY" }, FlowLayoutMaximumLineSize = { "flowLineSize" },
  FlowLayoutPadding = { "flowLeft", "flowRight", "flowTop", "flowBottom" }, AuraProcessingPolicy = { "policy" },
  ItemEnchantmentLayout = { "enchantmentLayout" }, ItemEnchantmentSortMethod = { "enchantmentSortMethod" },
}) do
  Container["Set" .. property] = function(self, ...)
    for index, field in ipairs(fields) do
      self[field] = select(index, ...)
    end
    self:UpdateAllAuras()
  end
  if property:find("^FlowLayout") then
    Container["Get" .. property] = function(self)
      local values = {}
      for index, field in ipairs(fields) do
        values[index] = self[field]
      end
      return unpack(values, 1, #fields)
    end
  end
end

function Container:ResetFlowLayoutOptions()
  self.flowAxis, self.flowPoint, self.flowLineSize = AnchorUtil.FlowLayoutAxis.Horizontal, "TOPLEFT", math.huge
  self.flowX, self.flowY = 1, -1
  self:SetFlowLayoutPadding(0, 0, 0, 0)
end

local function groupOf(container, key)
  return container.auraGroupsByKey[key] or error(("There is no aura group or slot '%s'"):format(tostring(key)), 3)
end

for property, field in pairs({
  FilterString = "filter", MaxFrameCount = "maxFrameCount", CandidateFilters = "candidateFilters", Layout = "layout",
  SortMethod = "sortMethod",
}) do
  Container["SetAuraGroup" .. property] = function(self, key, value)
    groupOf(self, key)[field] = value
    self:UpdateAllAuras()
  end
  Container["SetAuraSlot" .. property] = Container["SetAuraGroup" .. property]
end

function Container:GetAuraProcessingPolicy() return self.policy or CustomAuraContainerAuraProcessingPolicy.None end
function Container:ResetItemEnchantmentLayout() self:SetItemEnchantmentLayout(nil) end
function Container:GetAuraGroupFrameCount(key) return #groupOf(self, key).buttons end
function Container:GetAuraGroupFrame(key, index) return groupOf(self, key).buttons[index] end

local function createButton(container, options)
  local templates = table.concat({ "CustomAuraButtonTemplate", unpack(options.templateNames or {}) }, ", ")
  local button = CreateFrame("AuraButton", nil, container, templates)
  button:Hide()
  if options.initializeFrame then securecallfunction(options.initializeFrame, button) end
  return button
end

local function addGroup(container, key, filter, options)
  if container:HasAuraGroup(key) then error(("The aura group or slot '%s' exists already"):format(key), 3) end
  local group = Mixin({ filter = filter }, options or {})
  group.buttons = { createButton(container, group) }
  container.auraGroupsByKey[key] = group
  table.insert(container.auraGroups, group)
  return group
end

function Container:AddAuraGroup(key, filter, options)
  addGroup(self, key, filter, options)
  self:UpdateAllAuras()
end

-- The addon places a slot's one button itself.
function Container:AddAuraSlot(key, filter, options)
  local slot = Mixin(addGroup(self, key, filter, options), { isSlot = true, maxFrameCount = 1 })
  self:UpdateAllAuras()
  return slot.buttons[1]
end

function Container:AddItemEnchantment(_, options)
  return createButton(self, options or {})
end

local function auraAt(unit, index, filter)
  return UnitExists(unit) and C_UnitAuras.GetAuraDataByIndex(unit, index, filter) or nil
end

local function update(container)
  local along, across, point = 0, 0, container.flowPoint
  local isVertical = container.flowAxis == AnchorUtil.FlowLayoutAxis.Vertical
  for _, group in ipairs(container.auraGroups) do
    local layout = group.layout or {}
    for index = 1, math.huge do
      local isWanted = container.enabled and index <= (group.maxFrameCount or math.huge)
      local aura = isWanted and private.Securely(auraAt, container.unitToken, index, group.filter) or nil
      if not (aura or group.buttons[index]) then break end
      local button = group.buttons[index] or createButton(container, group)
      group.buttons[index] = button
      show(button, aura)
      if aura and not group.isSlot then
        local length, breadth = layout.elementWidth or button:GetWidth(), layout.elementHeight or button:GetHeight()
        if isVertical then length, breadth = breadth, length end
        if along > 0 and along + length > (container.flowLineSize or math.huge) then
          along, across = 0, across + breadth + (layout.lineSpacing or 0)
        end
        button:ClearAllPoints()
        button:SetPoint(point, (isVertical and across or along) * container.flowX,
          (isVertical and along or across) * container.flowY)
        along = along + length + (layout.elementSpacing or 0)
      end
    end
  end
end

function Container:UpdateAllAuras()
  if self:IsVisible() then securecallfunction(update, self) end
end
