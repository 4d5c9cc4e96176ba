-- A page of the settings, and its layout: either an addon's own frame or a list of initializers.
local private = ...

SettingsCategoryMixin = {}

function SettingsCategoryMixin:GetID() return self.ID end
function SettingsCategoryMixin:GetName() return self.name end
function SettingsCategoryMixin:SetName(name) self.name = name end
function SettingsCategoryMixin:GetOrder() return self.order end
function SettingsCategoryMixin:SetOrder(order) self.order = order end
function SettingsCategoryMixin:GetCategorySet() return self.categorySet end
function SettingsCategoryMixin:SetCategorySet(set) self.categorySet = set end
function SettingsCategoryMixin:GetParentCategory() return self.parentCategory end
function SettingsCategoryMixin:HasParentCategory() return self.parentCategory ~= nil end
function SettingsCategoryMixin:GetSubcategories() return self.subcategories end
function SettingsCategoryMixin:HasSubcategories() return #self.subcategories > 0 end
function SettingsCategoryMixin:IsExpanded() return self.expanded end
function SettingsCategoryMixin:SetExpanded(expanded) self.expanded = expanded end
function SettingsCategoryMixin:SetShouldSortAlphabetically(sorted) self.shouldSortAlphabetically = sorted end

function SettingsCategoryMixin:CreateSubcategory(name)
  local subcategory = Settings.CreateCategory(name)
  subcategory.parentCategory = self
  table.insert(self.subcategories, subcategory)
  return subcategory
end

SettingsLayoutMixin = { LayoutType = EnumUtil.MakeEnum("Vertical", "Canvas") }

function SettingsLayoutMixin:GetLayoutType() return self.frame and self.LayoutType.Canvas or self.LayoutType.Vertical end
function SettingsLayoutMixin:IsVerticalLayout() return self.frame == nil end

local Layout = CreateFromMixins(SettingsLayoutMixin)

function Layout:GetFrame() return self.frame end
function Layout:GetAnchorPoints() return self.anchorPoints end
function Layout:AddAnchorPoint(point, x, y) table.insert(self.anchorPoints, { p = point, x = x, y = y }) end
function Layout:GetInitializers() return self.initializers end
function Layout:EnumerateInitializers() return ipairs(self.initializers) end
function Layout:IsEmpty() return #self.initializers == 0 end

function Layout:AddInitializer(initializer)
  table.insert(self.initializers, initializer)
  return initializer
end

Layout.AddMirroredInitializer = Layout.AddInitializer

function private.CreateSettingsLayout(frame)
  return Mixin({ frame = frame, initializers = {}, anchorPoints = {} }, Layout)
end
