-- An item, named by its ID, its link or its place.
local private = ...

local listener = private.CreateDataWaiter("ITEM_DATA_LOAD_RESULT",
  function(id) return C_Item.IsItemDataCachedByID(id) end,
  function(id) C_Item.RequestLoadItemDataByID(id) end)

ItemEventListener = listener

ItemMixin = {}

function ItemMixin:Clear()
  self.itemID, self.itemLink, self.itemLocation = nil, nil, nil
end

Item = {}

for kind, expected in pairs({ ID = "number", Link = "string", Location = "table" }) do
  local field = "item" .. kind
  ItemMixin["SetItem" .. kind] = function(self, value)
    self:Clear()
    self[field] = value
  end
  Item["CreateFromItem" .. kind] = function(_, value)
    if type(value) ~= expected then error(("Usage: Item:CreateFromItem%s(%s)"):format(kind, field), 2) end
    return Mixin({ [field] = value }, ItemMixin)
  end
end

function Item:CreateFromBagAndSlot(bag, slot)
  if type(bag) ~= "number" or type(slot) ~= "number" then error("Usage: Item:CreateFromBagAndSlot(bagID, slotIndex)", 2) end
  return self:CreateFromItemLocation(ItemLocation:CreateFromBagAndSlot(bag, slot))
end

function Item:CreateFromEquipmentSlot(slot)
  if type(slot) ~= "number" then error("Usage: Item:CreateFromEquipmentSlot(equipmentSlotIndex)", 2) end
  return self:CreateFromItemLocation(ItemLocation:CreateFromEquipmentSlot(slot))
end

function Item:CreateFromItemGUID(guid)
  return self:CreateFromItemLocation(C_Item.GetItemLocation(guid) or ItemLocation:CreateEmpty())
end

function ItemMixin:GetStaticBackingItem() return self.itemLink or self.itemID end
function ItemMixin:GetItemLocation() return self.itemLocation end
function ItemMixin:HasItemLocation() return self.itemLocation ~= nil end
function ItemMixin.IsDataEvictable() return true end

function ItemMixin:IsItemInPlayersControl()
  return self.itemLocation ~= nil and C_Item.DoesItemExist(self.itemLocation)
end

function ItemMixin:IsItemEmpty()
  local static = self:GetStaticBackingItem()
  if static then return not C_Item.DoesItemExistByID(static) end
  return not self:IsItemInPlayersControl()
end

-- What the API says of the item's place, if it has one.
local function ofLocation(self, getter)
  if self:IsItemInPlayersControl() then return C_Item[getter](self.itemLocation) end
  return nil
end

function ItemMixin:GetItemID()
  if self.itemLink then return C_Item.GetItemInfoInstant(self.itemLink) or tonumber(self.itemLink:match("item:(%d+)")) end
  return self.itemID or ofLocation(self, "GetItemID")
end

-- One result of an API function that takes an ID or a link.
local function info(self, getter, index)
  local item = self:GetStaticBackingItem() or self:GetItemID()
  return item and (select(index, C_Item[getter](item)))
end

function ItemMixin:GetItemName() return info(self, "GetItemInfo", 1) end
function ItemMixin:GetItemQuality() return info(self, "GetItemInfo", 3) end
function ItemMixin:GetItemMaxStackSize() return info(self, "GetItemInfo", 8) end
function ItemMixin:GetInventoryTypeName() return info(self, "GetItemInfoInstant", 4) end
function ItemMixin:GetItemIcon() return info(self, "GetItemIconByID", 1) end
function ItemMixin:GetInventoryType() return info(self, "GetItemInventoryTypeByID", 1) end
function ItemMixin:GetCurrentItemLevel() return info(self, "GetDetailedItemLevelInfo", 1) end
function ItemMixin:IsStackable() return (self:GetItemMaxStackSize() or 1) > 1 end
function ItemMixin:GetItemQualityColor() return ITEM_QUALITY_COLORS[self:GetItemQuality() or -1] end
function ItemMixin:GetItemGUID() return ofLocation(self, "GetItemGUID") end
function ItemMixin:GetStackCount() return ofLocation(self, "GetStackCount") end
function ItemMixin:IsItemLocked() return ofLocation(self, "IsLocked") or false end
function ItemMixin:LockItem() ofLocation(self, "LockItem") end
function ItemMixin:UnlockItem() ofLocation(self, "UnlockItem") end

function ItemMixin:GetItemLink()
  return self.itemLink or ofLocation(self, "GetItemLink") or info(self, "GetItemInfo", 2)
end

function ItemMixin:IsItemDataCached()
  local id = self:GetItemID()
  return not id or C_Item.IsItemDataCachedByID(id)
end

local function continue(self, method, callback)
  -- The emulated world knows only the items that a test defines, so any ID may still arrive.
  local id = self:GetItemID()
  if type(callback) ~= "function" or not id then
    error(("Usage: NonEmptyItem:%s(callbackFunction)"):format(method), 3)
  end
  return listener:AddCancelableCallback(id, callback)
end

function ItemMixin:ContinueOnItemLoad(callback)
  continue(self, "ContinueOnItemLoad", callback)
end

function ItemMixin:ContinueWithCancelOnItemLoad(callback)
  return (continue(self, "ContinueWithCancelOnItemLoad", callback))
end
