-- A row of tabs that makes its own buttons, and the window that shows other frames for each tab.

TabSystemButtonMixin = {}

function TabSystemButtonMixin:GetTabID() return self.tabID end
function TabSystemButtonMixin:GetTabSystem() return self:GetParent() end
function TabSystemButtonMixin:IsSelected() return self.isSelected end
function TabSystemButtonMixin:IsForceDisabled() return self.forceDisabled end
function TabSystemButtonMixin:SetTabWidth(width) self:SetWidth(width) end
function TabSystemButtonMixin:OnClick() self:GetTabSystem():SetTab(self.tabID, true) end

function TabSystemButtonMixin:Init(id, text)
  local low, high = self:GetTabSystem():GetTabWidthConstraints()
  self.tabID, self.tabText = id, text
  self:SetText(text)
  self:SetTabWidth(Clamp(self:GetTextWidth() + 40, low or 0, high or math.huge))
  self:SetTabSelected(false)
end

function TabSystemButtonMixin:SetTabSelected(selected)
  self.isSelected = selected
  self:SetEnabled(not selected and not self.forceDisabled)
end

function TabSystemButtonMixin:SetTabEnabled(enabled, reason)
  self.forceDisabled, self.errorReason = not enabled, reason
  self:SetTabSelected(self.isSelected)
end

TabSystemMixin = {}

function TabSystemMixin:OnLoad() self.tabs, self.tabPool = {}, CreateFramePool("Button", self, self.tabTemplate) end
function TabSystemMixin:GetTabButton(id) return self.tabs[id] end
function TabSystemMixin:GetTabWidthConstraints() return self.minTabWidth, self.maxTabWidth end
function TabSystemMixin:SetTabSelectedCallback(callback) self.tabSelectedCallback = callback end
function TabSystemMixin:IsTabShown(id) return self.tabs[id]:IsShown() end
function TabSystemMixin:IsTabEnabled(id) return not self.tabs[id]:IsForceDisabled() end
function TabSystemMixin:SetTabEnabled(id, ...) self.tabs[id]:SetTabEnabled(...) end

function TabSystemMixin:SetTabShown(id, shown)
  self.tabs[id]:SetShown(shown)
  self:MarkDirty()
end

function TabSystemMixin:AddTab(text)
  local id, tab = #self.tabs + 1, self.tabPool:Acquire()
  self.tabs[id], tab.layoutIndex = tab, id
  tab:Init(id, text)
  self:SetTabShown(id, true)
  return id
end

-- A callback that returns true marks the tab itself.
function TabSystemMixin:SetTab(id, byPlayer)
  if not (self.tabSelectedCallback and self.tabSelectedCallback(id, byPlayer)) then self:SetTabVisuallySelected(id) end
end

function TabSystemMixin:SetTabVisuallySelected(id)
  self.selectedTabID = id
  for _, tab in ipairs(self.tabs) do
    tab:SetTabSelected(tab:GetTabID() == id)
  end
end

-- The outlines of the game's windows have this mixin too, and none of its setup.
TabSystemOwnerMixin = {}

local function pageOf(window, id)
  return (GetOrCreateTableEntry(GetOrCreateTableEntry(window, "tabPages"), id, { elements = {} }))
end

function TabSystemOwnerMixin:OnLoad() self.tabPages = {} end
function TabSystemOwnerMixin:GetTab() return self.tabID end
function TabSystemOwnerMixin:GetTabSet() return GetKeysArray(self.tabPages or {}) end
function TabSystemOwnerMixin:GetTabButton(id) return self.tabSystem and self.tabSystem:GetTabButton(id) end
function TabSystemOwnerMixin:GetElementsForTab(id) return CopyTable(pageOf(self, id).elements, true) end
function TabSystemOwnerMixin:SetTabCallback(id, callback) pageOf(self, id).onSelect = callback end
function TabSystemOwnerMixin:SetTabDeselectCallback(id, callback) pageOf(self, id).onDeselect = callback end

function TabSystemOwnerMixin:SetTabSystem(system)
  self.tabSystem = system
  system:SetTabSelectedCallback(GenerateClosure(self.SetTab, self))
end

function TabSystemOwnerMixin:AddNamedTab(text, ...)
  local id = (self.tabSystem or self.TabSystem):AddTab(text)
  pageOf(self, id).elements = { ... }
  return id
end

function TabSystemOwnerMixin:SetTab(id, byPlayer)
  local page, left = pageOf(self, id or 0), self.tabID and self.tabID ~= id and pageOf(self, self.tabID)
  if left and left.onDeselect then left.onDeselect(byPlayer) end
  self.tabID = id
  for _, other in pairs(self.tabPages) do
    TableUtil.Execute(other.elements, function(element) element:SetShown(tContains(page.elements, element)) end)
  end
  if page.onSelect then page.onSelect(byPlayer) end
  if self.tabSystem then self.tabSystem:SetTabVisuallySelected(id) end
end
