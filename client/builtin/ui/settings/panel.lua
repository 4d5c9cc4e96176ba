-- The settings window: the addons' categories on the left, and the chosen one's frame or list on the right.
local private = ...

SettingsPanelMixin = {}

function SettingsPanelMixin.GetAllCategories() return private.SettingsCategories end
function SettingsPanelMixin.GetCategory(_, id) return Settings.GetCategory(id) end
function SettingsPanelMixin.GetSetting(_, variable) return Settings.GetSetting(variable) end
function SettingsPanelMixin.GetLayout(_, category) return category.layout end
function SettingsPanelMixin.RegisterSetting(_, ...) private.RegisterSetting(...) end
function SettingsPanelMixin:DisplayCategory(category) self:SelectCategory(category) end
function SettingsPanelMixin:GetCategoryList() return self.CategoryList end
function SettingsPanelMixin:GetSettingsList() return self.Container.SettingsList end
function SettingsPanelMixin:GetSettingsCanvas() return self.Container.SettingsCanvas end
function SettingsPanelMixin:GetCurrentCategory() return self.currentCategory end
function SettingsPanelMixin:GetCurrentLayout() return self.currentLayout end
function SettingsPanelMixin:SetOutputText(text) self.OutputText:SetText(text) end
function SettingsPanelMixin:Open() ShowUIPanel(self) end
function SettingsPanelMixin:Close() HideUIPanel(self) end

-- Every category, each followed by its subcategories.
local function flatten(categories, list)
  for _, category in ipairs(categories) do
    list[#list + 1] = category
    flatten(category:GetSubcategories(), list)
  end
  return list
end

local function canvasOf(category)
  return category and category.layout and category.layout:GetFrame()
end

local function tellCanvas(category, method)
  local canvas = canvasOf(category)
  if canvas and canvas[method] then securecallfunction(canvas[method], canvas) end
end

local function tellAllCanvases(method)
  for _, category in ipairs(flatten(private.SettingsCategories, {})) do
    tellCanvas(category, method)
  end
end

local function setUpCategoryList(panel)
  local list, view = panel.CategoryList, CreateScrollBoxListLinearView()
  view:SetElementInitializer("BuiltinSettingsCategoryTemplate", function(button, category)
    button:SetText(category:GetName())
    button.Text:SetPoint("LEFT", category:HasParentCategory() and 24 or 8, 0)
    button:SetHighlightLocked(category == panel.currentCategory)
    button:SetScript("OnClick", function() panel:SelectCategory(category) end)
  end)
  ScrollUtil.InitScrollBoxListWithScrollBar(list.ScrollBox, list.ScrollBar, view)
end

local function setUpSettingsList(panel)
  local list, view = panel:GetSettingsList(), CreateScrollBoxListLinearView(10, 10, 25, 0, 9)
  view:SetElementFactory(function(factory, initializer)
    factory(initializer:GetTemplate(), function(frame) securecallfunction(initializer.InitFrame, initializer, frame) end)
  end)
  view:SetElementExtentCalculator(function(_, initializer) return initializer:GetExtent() end)
  view:SetElementResetter(function(frame, initializer) initializer:Resetter(frame) end)
  ScrollUtil.InitScrollBoxListWithScrollBar(list.ScrollBox, list.ScrollBar, view)
  list.Header.DefaultsButton:SetScript("OnClick", function() panel:SetCurrentCategorySettingsToDefaults() end)
end

function SettingsPanelMixin:OnLoad()
  local list = self.CategoryList
  list.allCategories, list.GetAllCategories, list.GetCategory = private.SettingsCategories, self.GetAllCategories, self.GetCategory
  self.keybindingsCategory = private.KeybindingsCategory
  self.NineSlice.Text:SetText(SETTINGS_TITLE)
  self:SetAttribute("UIPanelLayout-defined", true)
  self.CloseButton:SetScript("OnClick", function() self:Close() end)
end

function SettingsPanelMixin:OnShow()
  if not self.hasLists then
    self.hasLists = true
    setUpCategoryList(self)
    setUpSettingsList(self)
  end
  tellAllCanvases("OnRefresh")
  self:SelectCategory(self.currentCategory)
end

function SettingsPanelMixin.OnHide()
  tellAllCanvases("OnCommit")
end

local function showCanvas(panel, layout)
  local frame, holder = layout:GetFrame(), panel:GetSettingsCanvas()
  frame:SetParent(holder)
  frame:ClearAllPoints()
  if #layout.anchorPoints == 0 then frame:SetAllPoints(holder) end
  for _, anchor in ipairs(layout.anchorPoints) do
    frame:SetPoint(anchor.p, anchor.x, anchor.y)
  end
  frame:Show()
end

function SettingsPanelMixin:SelectCategory(category)
  local previous, canvas, list = canvasOf(self.currentCategory), canvasOf(category), self:GetSettingsList()
  if previous and previous ~= canvas then previous:Hide() end
  self.currentCategory, self.currentLayout = category, category and category.layout
  if not self:IsShown() then return end
  self.CategoryList.ScrollBox:SetDataProvider(CreateDataProvider(flatten(private.SettingsCategories, {})), true)
  list:SetShown(category and not canvas)
  if canvas then
    securecallfunction(showCanvas, self, category.layout)
  elseif category then
    local rows = tFilter(category.layout:GetInitializers(), function(row) return row:ShouldShow() end, true)
    list.Header.Title:SetText(category:GetName())
    list.ScrollBox:SetDataProvider(CreateDataProvider(rows))
  end
end

function SettingsPanelMixin:OpenToCategory(id)
  local category = Settings.GetCategory(id)
  if category then self:SelectCategory(category) end
  self:Open()
  return category ~= nil
end

function SettingsPanelMixin:SetCurrentCategorySettingsToDefaults()
  TableUtil.Execute(self.currentCategory.settings, function(setting) setting:SetValueToDefault() end)
  tellCanvas(self.currentCategory, "OnDefault")
  tellCanvas(self.currentCategory, "OnRefresh")
end
