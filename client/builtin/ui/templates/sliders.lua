-- The slider with steppers and labels.

MinimalSliderWithSteppersMixin = CreateFromMixins(CallbackRegistryMixin)
MinimalSliderWithSteppersMixin:GenerateCallbackEvents({ "OnValueChanged", "OnInteractStart", "OnInteractEnd" })
MinimalSliderWithSteppersMixin.Label = { Left = 1, Right = 2, Top = 3, Min = 4, Max = 5 }

-- A label shows the value, a fixed text, or what a function makes of the value.
function CreateMinimalSliderFormatter(_, format)
  if type(format) == "function" then return format end
  return function(value) return format or value end
end

function MinimalSliderWithSteppersMixin:OnLoad()
  CallbackRegistryMixin.OnLoad(self)
  for button, sign in pairs({ [self.Back] = -1, [self.Forward] = 1 }) do
    button:SetScript("OnClick", function() self:SetValue(self.Slider:GetValue() + sign * self.Slider:GetValueStep()) end)
  end
end

function MinimalSliderWithSteppersMixin:Init(value, low, high, steps, formatters)
  self:Release()
  self.formatters = formatters
  self.Slider:SetMinMaxValues(low, high)
  self.Slider:SetValueStep((high - low) / steps)
  self:SetValue(value)
  self:FormatValue(value)
  self.Slider:SetScript("OnValueChanged", function(_, newValue)
    self:FormatValue(newValue)
    self:TriggerEvent("OnValueChanged", newValue)
  end)
end

function MinimalSliderWithSteppersMixin:FormatValue(value)
  for index, formatter in pairs(self.formatters or {}) do
    self.Labels[index]:SetText(formatter(value))
    self.Labels[index]:Show()
  end
end

function MinimalSliderWithSteppersMixin:SetValue(value) self.Slider:SetValue(value) end
function MinimalSliderWithSteppersMixin:Release() self.Slider:SetScript("OnValueChanged", nil) end

function MinimalSliderWithSteppersMixin:SetEnabled(enabled)
  for _, key in ipairs({ "Slider", "Back", "Forward" }) do
    self[key]:SetEnabled(enabled)
  end
end
