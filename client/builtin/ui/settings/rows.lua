-- What every row of a category's list has: a name, a tooltip and its place under another row.
--
-- Addons make their own rows from these mixins, and override their methods by the game's names.

DefaultTooltipMixin = {}

function DefaultTooltipMixin:SetTooltipFunc(fill) self.tooltipFunc = fill end
function DefaultTooltipMixin:SetDefaultTooltipAnchors() self:SetCustomTooltipAnchoring(nil, "ANCHOR_RIGHT", -10, 0) end
function DefaultTooltipMixin.OnLeave() SettingsTooltip:Hide() end

function DefaultTooltipMixin:SetCustomTooltipAnchoring(owner, anchor, x, y)
  self.tooltipAnchorParent, self.tooltipAnchoring, self.tooltipXOffset, self.tooltipYOffset = owner, anchor, x, y
end

function DefaultTooltipMixin:InitDefaultTooltipScriptHandlers()
  self:SetScript("OnEnter", self.OnEnter)
  self:SetScript("OnLeave", self.OnLeave)
end

function DefaultTooltipMixin:OnLoad()
  self:SetDefaultTooltipAnchors()
  self:InitDefaultTooltipScriptHandlers()
end

function DefaultTooltipMixin:OnEnter()
  SettingsTooltip:SetOwner(self.tooltipAnchorParent or self, self.tooltipAnchoring, self.tooltipXOffset, self.tooltipYOffset)
  if self.tooltipFunc then self.tooltipFunc() elseif self.tooltipText then SettingsTooltip:SetText(self.tooltipText) end
  SettingsTooltip:Show()
end

SettingsCheckboxMixin = CreateFromMixins(CallbackRegistryMixin, DefaultTooltipMixin)
SettingsCheckboxMixin:GenerateCallbackEvents({ "OnValueChanged" })

function SettingsCheckboxMixin:SetValue(value) self:SetChecked(value) end
function SettingsCheckboxMixin:Release() self:SetScript("OnClick", nil) end

function SettingsCheckboxMixin:OnLoad()
  CallbackRegistryMixin.OnLoad(self)
  DefaultTooltipMixin.OnLoad(self)
end

function SettingsCheckboxMixin:Init(value, showTooltip)
  self:SetValue(value)
  self:SetTooltipFunc(showTooltip)
  self:SetScript("OnClick", function() self:TriggerEvent("OnValueChanged", self:GetChecked()) end)
end

local function tooltipOf(initializer)
  return function() Settings.InitTooltip(initializer:GetName(), initializer.data.tooltip) end
end

SettingsListSectionHeaderMixin = CreateFromMixins(DefaultTooltipMixin)

function SettingsListSectionHeaderMixin:Init(initializer)
  self.Title:SetText(initializer:GetName())
  self:SetTooltipFunc(initializer.data.tooltip and tooltipOf(initializer))
end

-- The addon says how high the section is, and what opening it does.
SettingsExpandableSectionMixin = {}

function SettingsExpandableSectionMixin:Init(initializer) self.Button.Text:SetText(initializer:GetName()) end

function SettingsExpandableSectionMixin:OnLoad()
  self.Button:SetScript("OnClick", function()
    local data = self:GetElementData().data
    data.expanded = not data.expanded
    self:SetHeight(self:CalculateHeight())
    self:OnExpandedChanged(data.expanded)
  end)
end

SettingsListElementMixin = {}

function SettingsListElementMixin:OnLoad() self.cbrHandles = Settings.CreateCallbackHandleContainer() end
function SettingsListElementMixin:Release() self.cbrHandles:Unregister() end
function SettingsListElementMixin:IsEnabled() return self:GetElementData():EvaluateModifyPredicates() end
function SettingsListElementMixin:GetIndent() return self:GetElementData():GetIndent() end
function SettingsListElementMixin:SetTooltipFunc(fill) self.Tooltip.tooltipFunc = fill end
function SettingsListElementMixin:EvaluateState() self:SetShown(self:GetElementData():ShouldShow()) end
function SettingsListElementMixin:OnParentSettingValueChanged() self:EvaluateState() end

function SettingsListElementMixin:DisplayEnabled(enabled)
  self.Text:SetTextColor((enabled and NORMAL_FONT_COLOR or GRAY_FONT_COLOR):GetRGB())
end

function SettingsListElementMixin:Init(initializer)
  local handles, parent = self.cbrHandles, FunctionUtil.SafeInvokeMethod(initializer:GetParentInitializer(), "GetSetting")
  self.data = initializer.data
  self.Text:SetText(initializer:GetName())
  self.Text:SetPoint("LEFT", 37 + self:GetIndent(), 0)
  self:SetTooltipFunc(tooltipOf(initializer))
  if parent then handles:SetOnValueChangedCallback(parent:GetVariable(), self.OnParentSettingValueChanged, self) end
  for _, event in ipairs(initializer:GetEvaluateStateFrameEvents() or {}) do
    handles:AddHandle(EventRegistry:RegisterFrameEventAndCallbackWithHandle(event, self.EvaluateState, self))
  end
end

SettingsControlMixin = CreateFromMixins(SettingsListElementMixin)

function SettingsControlMixin:GetSetting() return self.data.setting end
function SettingsControlMixin:GetSettings() return { self:GetSetting() } end
function SettingsControlMixin:OnSettingValueChanged(_, value) self:SetValue(value) end
function SettingsControlMixin.SetValue() end

function SettingsControlMixin:Init(initializer)
  SettingsListElementMixin.Init(self, initializer)
  self.cbrHandles:SetOnValueChangedCallback(self:GetSetting():GetVariable(), self.OnSettingValueChanged, self)
end

function SettingsControlMixin:ShouldInterceptSetting(value)
  local intercept = self:GetElementData():GetSettingIntercept()
  return intercept and intercept(value) or false
end
