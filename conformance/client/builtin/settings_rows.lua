-- An addon's own row, made from the game's mixins.
local saved, heard = {}, 0
local category, layout = Settings.RegisterVerticalLayoutCategory("Rows")
local on = Settings.RegisterAddOnSetting(category, "ROWS_ON", "on", saved, nil, "On", true)
local size = Settings.RegisterAddOnSetting(category, "ROWS_SIZE", "size", saved, "number", "Size", 2)
local days = Settings.RegisterAddOnSetting(category, "ROWS_DAYS", "days", saved, "number", "Days", 1)
print(on:GetVariableType(), size.variableKey, layout:IsEmpty()) --> boolean size true
size:SetValueChangedCallback(function() heard = heard + 1 end)
size:SetValue(2)
print(heard) --> 1

layout:AddInitializer(CreateSettingsCheckboxSliderInitializer(on, "On", nil, size, Settings.CreateSliderOptions(0, 4, 1), "Size"))
Settings.CreateDropdown(category, days, function()
  local container = Settings.CreateControlTextContainer()
  container:AddCheckbox(1, "Monday")
  container:AddCheckbox(3, "Wednesday")
  return container:GetData()
end)
local section = CreateSettingsExpandableSectionInitializer("More")
function section.GetExtent() return 30 end
layout:AddInitializer(section)
Settings.RegisterAddOnCategory(category)
Settings.OpenToCategory(category:GetID())

local rows = SettingsPanel:GetSettingsList().ScrollBox:GetFrames()
print(SettingsPanel.currentLayout == layout, rows[3].Button.Text:GetText(), SettingsPanel:IsMovable()) --> true More true
rows[1].SliderWithSteppers.Forward:Click()
rows[1].Checkbox:Click()
print(saved.size, saved.on, rows[1].SliderWithSteppers.Slider:IsEnabled()) --> 3 false false
for index, entry in rows[2].Control.Dropdown:GetMenuDescription():EnumerateElementDescriptions() do
  if index == 2 then entry:Pick(MenuInputContext.MouseButton) end
end
print(saved.days) --> 5

local value = "b"
local loose = CreateAndInitFromMixin(ProxySettingMixin, "Loose", "LOOSE", "string", "a", function() return value end, nop)
local row = CreateFrame("Frame", nil, UIParent, "SettingsDropdownControlTemplate")
local initializer = Settings.CreateDropdownInitializer(loose, function()
  local container = Settings.CreateControlTextContainer()
  container:Add("a", "First")
  container:Add("b", "Second")
  return container:GetData()
end)
function row.GetElementData() return initializer end
row:Init(initializer)
print(row.Control.Dropdown:GetText(), row.Control.DecrementButton:IsEnabled(), row.Control.IncrementButton:IsEnabled()) --> Second true false
