-- The rows that have controls. Each shows its initializer's setting, and follows it.

local CONTROLS = {
  Checkbox = { "CheckButton", "SettingsCheckboxTemplate" },
  SliderWithSteppers = { "Frame", "MinimalSliderWithSteppersTemplate" },
  Control = { "Frame", "SettingsDropdownWithButtonsTemplate" },
  ColorSwatch = { "Button", "ColorSwatchTemplate" },
  Button = { "Button", "UIPanelButtonTemplate", width = 200 },
}

-- Extends `base` by one control or two, named by their keys. The second may also need the first to be checked.
local function rowMixin(base, ...)
  local mixin, keys = CreateFromMixins(base), { ... }
  function mixin:OnLoad()
    base.OnLoad(self)
    for index, key in ipairs(keys) do
      local kind = CONTROLS[key]
      self[key] = CreateFrame(kind[1], nil, self, key == "Control" and self.dropdownType or kind[2])
      self[key]:SetPoint("LEFT", self, "CENTER", index * 36 - 116, 0)
      if kind.width then self[key]:SetSize(kind.width, 26) end
    end
  end
  function mixin:EvaluateState()
    base.EvaluateState(self)
    local enabled = self:IsEnabled()
    local isWaiting = keys[2] and (self.data.cbSetting or self.data.clickRequiresSet) and not self.Checkbox:GetChecked()
    self:DisplayEnabled(enabled)
    for index, key in ipairs(keys) do
      self[key]:SetEnabled(enabled and not (index == 2 and isWaiting))
    end
    return enabled
  end
  return mixin
end

local function initCheckbox(row, setting)
  row.Checkbox:Init(setting:GetValue(), row.Tooltip.tooltipFunc)
  row.cbrHandles:RegisterCallback(row.Checkbox, "OnValueChanged", row.OnCheckboxValueChanged, row)
end

local function initSlider(row, setting, options)
  row.SliderWithSteppers:Init(setting:GetValue(), options.minValue, options.maxValue, options.steps, options.formatters)
  row.cbrHandles:RegisterCallback(row.SliderWithSteppers, "OnValueChanged", row.OnSliderValueChanged, row)
end

local function initDropdown(_, dropdown, setting, options, showTooltip)
  Settings.InitDropdown(dropdown, setting, Settings.CreateDropdownOptionInserter(setting, options), showTooltip)
end

SettingsCheckboxControlMixin = rowMixin(SettingsControlMixin, "Checkbox")

function SettingsCheckboxControlMixin:SetValue(value) self.Checkbox:SetChecked(value) end

function SettingsCheckboxControlMixin:OnCheckboxValueChanged(value)
  if self:ShouldInterceptSetting(value) then self.Checkbox:SetChecked(not value) else self:GetSetting():SetValue(value) end
end

function SettingsCheckboxControlMixin:Init(initializer)
  SettingsControlMixin.Init(self, initializer)
  initCheckbox(self, self:GetSetting())
  self:EvaluateState()
end

SettingsSliderControlMixin = rowMixin(SettingsControlMixin, "SliderWithSteppers")

function SettingsSliderControlMixin:SetValue(value) self.SliderWithSteppers:SetValue(value) end
function SettingsSliderControlMixin:OnSliderValueChanged(value) self:GetSetting():SetValue(value) end

function SettingsSliderControlMixin:Init(initializer)
  SettingsControlMixin.Init(self, initializer)
  initSlider(self, self:GetSetting(), initializer:GetOptions())
  self:EvaluateState()
end

SettingsDropdownControlMixin = rowMixin(SettingsControlMixin, "Control")
SettingsDropdownControlMixin.SetupDropdownMenu = initDropdown

function SettingsDropdownControlMixin:SetValue() self:InitDropdown() end

function SettingsDropdownControlMixin:InitDropdown()
  local initializer, dropdown = self:GetElementData(), self.Control.Dropdown
  if initializer.getSelectionTextFunc then dropdown:SetSelectionText(initializer.getSelectionTextFunc) end
  self:SetupDropdownMenu(dropdown, self:GetSetting(), initializer:GetOptions(), self.Tooltip.tooltipFunc, initializer)
end

function SettingsDropdownControlMixin:Init(initializer)
  SettingsControlMixin.Init(self, initializer)
  self:InitDropdown()
  self:EvaluateState()
end

-- The setting holds "AARRGGBB".
SettingsColorSwatchControlMixin = rowMixin(SettingsControlMixin, "ColorSwatch")

function SettingsColorSwatchControlMixin:SetValue(value) self.ColorSwatch:SetColor(CreateColorFromHexString(value)) end

function SettingsColorSwatchControlMixin:Init(initializer)
  SettingsControlMixin.Init(self, initializer)
  local setting = self:GetSetting()
  self:SetValue(setting:GetValue())
  self.ColorSwatch:SetScript("OnClick", function()
    local before = setting:GetValue()
    local info = CreateColorFromHexString(before)
    function info.swatchFunc() setting:SetValue(CreateColor(ColorPickerFrame:GetColorRGB()):GenerateHexColor()) end
    function info.cancelFunc() setting:SetValue(before) end
    ColorPickerFrame:SetupColorPickerAndShow(info)
  end)
  self:EvaluateState()
end

local function initButton(row, onClick)
  row.Button:SetText(GetValueOrCallFunction(row.data, "buttonText"))
  row.Button:SetScript("OnClick", onClick)
end

SettingsButtonControlMixin = rowMixin(SettingsListElementMixin, "Button")

function SettingsButtonControlMixin:SetButtonState(enabled) self.Button:SetEnabled(enabled) end

function SettingsButtonControlMixin:Init(initializer)
  SettingsListElementMixin.Init(self, initializer)
  initButton(self, self.data.buttonClick)
  self:EvaluateState()
end

-- A check box with another control beside it, which `initSecond(row, data)` sets up.
local function pairMixin(key, initSecond)
  local mixin = rowMixin(SettingsControlMixin, "Checkbox", key)
  mixin.OnCheckboxValueChanged = SettingsCheckboxControlMixin.OnCheckboxValueChanged
  function mixin:GetSetting() return self.data.cbSetting or self.data.setting end
  function mixin:SetValue(value)
    self.Checkbox:SetChecked(value)
    self:EvaluateState()
  end
  function mixin:Init(initializer)
    SettingsControlMixin.Init(self, initializer)
    initCheckbox(self, self:GetSetting())
    initSecond(self, self.data)
    self:EvaluateState()
  end
  return mixin
end

SettingsCheckboxWithButtonControlMixin = pairMixin("Button", function(row, data) initButton(row, data.OnButtonClick) end)

SettingsCheckboxSliderControlMixin = pairMixin("SliderWithSteppers", function(row, data)
  initSlider(row, data.sliderSetting, data.sliderOptions)
end)

function SettingsCheckboxSliderControlMixin:OnSliderValueChanged(value) self.data.sliderSetting:SetValue(value) end

SettingsCheckboxDropdownControlMixin = pairMixin("Control", function(row, data)
  initDropdown(row, row.Control.Dropdown, data.dropdownSetting, data.dropdownOptions)
end)
