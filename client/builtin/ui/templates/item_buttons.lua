-- Buttons that show an item.
local private = ...

local function part(button, key, suffix)
  return button[key] or button[suffix] or button:GetName() and _G[button:GetName() .. suffix]
end

local function iconOf(button)
  return button.Icon or part(button, "icon", "IconTexture")
end

function GetItemButtonIconTexture(button) return iconOf(button) end
function GetItemButtonCount(button) return button.count end

-- Each of these takes nil for its button.
local function ofButton(set)
  return function(button, ...)
    if button then set(button, ...) end
  end
end

SetItemButtonDesaturated = ofButton(function(button, desaturated) iconOf(button):SetDesaturated(desaturated) end)
SetItemButtonTextureVertexColor = ofButton(function(button, r, g, b) iconOf(button):SetVertexColor(r, g, b) end)
SetItemButtonNormalTextureVertexColor = ofButton(function(button, r, g, b) button:GetNormalTexture():SetVertexColor(r, g, b) end)

SetItemButtonTexture = ofButton(function(button, texture)
  iconOf(button):SetShown(texture ~= nil)
  iconOf(button):SetTexture(texture)
end)

SetItemButtonCount = ofButton(function(button, count)
  local text = part(button, "Count", "Count")
  button.count = count or 0
  text:SetShown(button.count > (button.isBag and 0 or 1))
  text:SetText(button.count > (button.maxDisplayCount or 9999) and "*" or button.count)
end)

SetItemButtonStock = ofButton(function(button, stock)
  local text = part(button, "Stock", "Stock")
  button.numInStock = stock or 0
  text:SetShown(button.numInStock > 0)
  text:SetText(("(%d)"):format(button.numInStock))
end)

local function clearOverlay(button)
  for _, key in ipairs({ "IconOverlay", "IconOverlay2" }) do
    if button[key] then button[key]:Hide() end
  end
end

SetItemButtonQuality = ofButton(function(button, quality)
  local color = BAG_ITEM_QUALITY_COLORS[quality or 0]
  clearOverlay(button)
  if not button.IconBorder then return end
  button.IconBorder:SetShown(color ~= nil)
  if color then button.IconBorder:SetVertexColor(color:GetRGB()) end
end)

ClearItemButtonOverlay = clearOverlay

ItemButtonMixin = { GetItemButtonCount = GetItemButtonCount, GetItemButtonIconTexture = iconOf }
for _, method in ipairs({ "Count", "Quality", "Texture", "TextureVertexColor" }) do
  ItemButtonMixin["SetItemButton" .. method] = _G["SetItemButton" .. method]
end

function ItemButtonMixin:GetItem() return self.item end
function ItemButtonMixin:GetItemLink() return self.item and (select(2, C_Item.GetItemInfo(self.item))) end
function ItemButtonMixin:GetItemID() return self.item and (C_Item.GetItemInfoInstant(self.item)) end
function ItemButtonMixin:GetItemLocation() return self.itemLocation end
function ItemButtonMixin:SetBagID(bag) self.bagID = bag end
function ItemButtonMixin:GetBagID() return self.bagID or self:GetParent():GetID() end
function ItemButtonMixin:GetSlotAndBagID() return self:GetID(), self:GetBagID() end
function ItemButtonMixin:GetMatchesSearch() return self.matchesSearch ~= false end
function ItemButtonMixin:SetItemButtonScale(scale) self.Count:SetScale(scale) end
function ItemButtonMixin:Reset() self:SetItem(nil) end

function ItemButtonMixin:SetMatchesSearch(matches)
  self.matchesSearch = matches
  self.searchOverlay:SetShown(not matches)
end

function ItemButtonMixin:SetItem(item)
  self.item, self.itemLocation = item, nil
  SetItemButtonCount(self, 0)
  SetItemButtonTexture(self, item and C_Item.GetItemIconByID(item))
  SetItemButtonQuality(self, item and (select(3, C_Item.GetItemInfo(item))))
end

function ItemButtonMixin:SetItemLocation(location)
  self:SetItem(location and location:IsValid() and C_Item.GetItemID(location) or nil)
  self.itemLocation = location
end

-- A bag's slot: the button's ID, in the bag that is its parent's ID. Only retail lets the button name its bag.
local function bagAndSlot(button)
  return private.mainline and button.bagID or button:GetParent():GetID(), button:GetID()
end

function ContainerFrameItemButton_OnClick(button, mouseButton)
  local act = mouseButton == "LeftButton" and C_Container.PickupContainerItem or C_Container.UseContainerItem
  act(bagAndSlot(button))
end

function ContainerFrameItemButton_OnModifiedClick(button)
  HandleModifiedItemClick(C_Container.GetContainerItemLink(bagAndSlot(button)))
end

function ContainerFrameItemButton_CalculateItemTooltipAnchors(button, tooltip)
  local toTheLeft = (button:GetRight() or 0) >= GetScreenWidth() / 2
  tooltip:SetPoint(toTheLeft and "BOTTOMRIGHT" or "BOTTOMLEFT", button, toTheLeft and "TOPLEFT" or "TOPRIGHT")
end

function ContainerFrameItemButton_OnEnter(button)
  GameTooltip:SetOwner(button, "ANCHOR_RIGHT")
  GameTooltip:SetBagItem(bagAndSlot(button))
end

ContainerFrameItemButtonMixin = { OnEnter = ContainerFrameItemButton_OnEnter, UpdateTooltip = ContainerFrameItemButton_OnEnter }

ContainerFrameItemButtonMixin.GetBagID = ItemButtonMixin.GetBagID
ContainerFrameItemButtonMixin.GetSlotAndBagID = ItemButtonMixin.GetSlotAndBagID
ContainerFrameItemButtonMixin.OnModifiedClick = ContainerFrameItemButton_OnModifiedClick

-- The bag is stored untainted, so that a click can still use the item.
function ContainerFrameItemButtonMixin:SetBagID(bag) private.Securely(ItemButtonMixin.SetBagID, self, bag) end

function ContainerFrameItemButtonMixin.OnLeave() GameTooltip:Hide() end
function ContainerFrameItemButtonMixin:SetHasItem(hasItem) self.hasItem = hasItem and 1 or nil end
function ContainerFrameItemButtonMixin:HasItem() return self.hasItem end
function ContainerFrameItemButtonMixin:SetReadable(readable) self.readable = readable end
function ContainerFrameItemButtonMixin:UpdateJunkItem(quality, noValue) self.JunkIcon:SetShown(quality == 0 and not noValue) end
function ContainerFrameItemButtonMixin:UpdateQuestItem(isQuestItem, questID) self.IconQuestTexture:SetShown(isQuestItem or questID) end
function ContainerFrameItemButtonMixin:UpdateNewItem() self.NewItemTexture:SetShown(C_NewItems.IsNewItem(bagAndSlot(self))) end

function ContainerFrameItemButtonMixin:UpdateCooldown(hasItem)
  if hasItem then CooldownFrame_Set(self.Cooldown, C_Container.GetContainerItemCooldown(bagAndSlot(self))) else self.Cooldown:Hide() end
end

function ContainerFrameItemButtonMixin:OnClick(mouseButton)
  local click = IsModifiedClick() and ContainerFrameItemButton_OnModifiedClick or ContainerFrameItemButton_OnClick
  click(self, mouseButton)
end

BuiltinBagSlotMixin = ContainerFrameItemButtonMixin
