-- The tables by which the API names a slot's appearance, and what it looks like.

TransmogLocationMixin = {}

function TransmogLocationMixin:Set(data)
  self.slot, self.slotID, self.type = data.slot, data.slotID, data.transmogType
  self.modification = Enum.TransmogModification[data.isSecondary and "Secondary" or "Main"]
end

function TransmogLocationMixin:GetData() return { slotID = self.slotID, type = self.type, modification = self.modification } end
function TransmogLocationMixin:GetSlotID() return self.slotID end
function TransmogLocationMixin:GetType() return self.type end
function TransmogLocationMixin:IsAppearance() return self.type == Enum.TransmogType.Appearance end
function TransmogLocationMixin:IsIllusion() return self.type == Enum.TransmogType.Illusion end
function TransmogLocationMixin:IsSecondary() return self.modification == Enum.TransmogModification.Secondary end
function TransmogLocationMixin:IsMainHand() return self.slotID == INVSLOT_MAINHAND end
function TransmogLocationMixin:IsOffHand() return self.slotID == INVSLOT_OFFHAND end
function TransmogLocationMixin:IsEitherHand() return self:IsMainHand() or self:IsOffHand() end
function TransmogLocationMixin:IsEqual(other) return other ~= nil and tCompare(self:GetData(), other:GetData()) end

TransmogUtil = {}

function TransmogUtil.GetSlotID(name)
  return ((GetInventorySlotInfo or C_PaperDollInfo.GetInventorySlotInfo)(name))
end

-- The slot is a name or an ID.
local function locate(slot, transmogType, isSecondary)
  local location = CreateFromMixins(TransmogLocationMixin)
  local slotID = type(slot) == "string" and TransmogUtil.GetSlotID(slot) or slot
  location:Set({ slotID = slotID, transmogType = transmogType, isSecondary = isSecondary })
  return location
end

TransmogUtil.CreateTransmogLocation = locate
TransmogUtil.GetTransmogLocation = locate

ItemTransmogInfoMixin = {}

function ItemTransmogInfoMixin:Init(appearance, secondary, illusion)
  self.appearanceID, self.secondaryAppearanceID, self.illusionID = appearance, secondary or 0, illusion or 0
end

function ItemTransmogInfoMixin:Clear() self:Init(0) end

function ItemTransmogInfoMixin:IsEqual(other)
  return other ~= nil and self.appearanceID == other.appearanceID and self.secondaryAppearanceID == other.secondaryAppearanceID
    and self.illusionID == other.illusionID
end

ItemUtil = {}

function ItemUtil.CreateItemTransmogInfo(...)
  return CreateAndInitFromMixin(ItemTransmogInfoMixin, ...)
end
