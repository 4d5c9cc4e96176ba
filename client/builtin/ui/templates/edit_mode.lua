-- What libraries use to put an addon's frames and settings in Edit Mode.

EditModeSystemSelectionBaseMixin = {}

local function show(selection, isSelected)
  selection.isSelected = isSelected
  selection:Show()
end

function EditModeSystemSelectionBaseMixin:OnLoad() self.parent = self:GetParent() end
function EditModeSystemSelectionBaseMixin:IsSelected() return self.isSelected end
function EditModeSystemSelectionBaseMixin:ShowHighlighted() show(self, false) end
function EditModeSystemSelectionBaseMixin:ShowSelected() show(self, true) end

EditModeSettingSliderMixin = CreateFromMixins(CallbackRegistryMixin)

-- A library gives the frame its own `OnSliderValueChanged`, and then calls this again.
function EditModeSettingSliderMixin:OnLoad()
  CallbackRegistryMixin.OnLoad(self)
  self.cbrHandles = EventUtil.CreateCallbackHandleContainer()
  self.cbrHandles:RegisterCallback(self.Slider, "OnValueChanged", function(_, value) self:OnSliderValueChanged(value) end, self)
end
