-- Buttons that remember whether they are hovered, pressed or selected, and groups of those.

local function setting(flag, value)
  return function(button)
    if not button:IsEnabled() then return false end
    button[flag] = value
    button:OnButtonStateChanged()
    return true
  end
end

ButtonStateBehaviorMixin = {}
ButtonStateBehaviorMixin.OnEnter = setting("over", true)
ButtonStateBehaviorMixin.OnLeave = setting("over", nil)
ButtonStateBehaviorMixin.OnMouseDown = setting("down", true)
ButtonStateBehaviorMixin.OnMouseUp = setting("down", nil)

function ButtonStateBehaviorMixin.OnButtonStateChanged() end
function ButtonStateBehaviorMixin:OnLoad() self:OnButtonStateChanged() end
function ButtonStateBehaviorMixin:OnEnable() self:OnButtonStateChanged() end
function ButtonStateBehaviorMixin:OnShow() self.over, self.down = nil, nil end
function ButtonStateBehaviorMixin:IsDown() return self.down end
function ButtonStateBehaviorMixin:IsOver() return self.over end
function ButtonStateBehaviorMixin:IsDownOver() return self.down and self.over end

function ButtonStateBehaviorMixin:OnDisable()
  self.over, self.down = nil, nil
  self:OnButtonStateChanged()
end

SelectableButtonMixin = {}

function SelectableButtonMixin.OnSelected() end
function SelectableButtonMixin:OnLoad() self.selected = false end
function SelectableButtonMixin:OnClick() self:SetSelected(not self:IsSelected()) end
function SelectableButtonMixin:IsSelected() return self.selected and true or false end
function SelectableButtonMixin:SetSelectedState(selected) self.selected = selected end
function SelectableButtonMixin:SetSelectionChangeInterrupt(mayChange) self.SelectionChangeInterrupt = mayChange end

function SelectableButtonMixin:SetSelected(selected)
  if selected == self:IsSelected() or self.SelectionChangeInterrupt and not self:SelectionChangeInterrupt(selected) then return end
  self:SetSelectedState(selected)
  self:OnSelected(selected)
end

ButtonGroupBaseMixin = CreateFromMixins(CallbackRegistryMixin)
ButtonGroupBaseMixin:GenerateCallbackEvents({ "Selected", "Unselected" })

local function setSelected(group, button, selected)
  if not button or button:IsSelected() == selected then return end
  button:SetSelected(selected)
  if button:IsSelected() == selected then group:OnSelectionChange(button, selected) end
end

function ButtonGroupBaseMixin:Init()
  CallbackRegistryMixin.OnLoad(self)
  self.buttons = {}
end

function ButtonGroupBaseMixin:GetButtons() return self.buttons end
function ButtonGroupBaseMixin:GetAtIndex(index) return self.buttons[index] end
function ButtonGroupBaseMixin:GetButtonIndex(button) return tIndexOf(self.buttons, button) end
function ButtonGroupBaseMixin:GetButtonsByPredicate(predicate) return tFilter(self.buttons, predicate, true) end
function ButtonGroupBaseMixin:FindButtonByPredicate(predicate) return FindValueInTableIf(self.buttons, predicate) end
function ButtonGroupBaseMixin:GetSelectedButtons() return self:GetButtonsByPredicate(function(button) return button:IsSelected() end) end
function ButtonGroupBaseMixin:AddButtons(buttons) TableUtil.Execute(buttons, GenerateClosure(self.AddButton, self)) end
function ButtonGroupBaseMixin:Select(button) setSelected(self, button, true) end
function ButtonGroupBaseMixin:Unselect(button) setSelected(self, button, false) end
function ButtonGroupBaseMixin:SelectAtIndex(index) self:Select(self.buttons[index]) end
function ButtonGroupBaseMixin:UnselectAtIndex(index) self:Unselect(self.buttons[index]) end

function ButtonGroupBaseMixin:AddButton(button)
  local onClick = button:GetScript("OnClick") or nop
  table.insert(self.buttons, button)
  if self.keepsOne then
    button:SetSelectionChangeInterrupt(function(_, selected) return selected or #self:GetSelectedButtons() > 1 end)
  end
  button:SetScript("OnClick", function(...)
    local before = button:IsSelected()
    onClick(...)
    if button:IsSelected() ~= before then self:OnSelectionChange(button, not before) end
  end)
end

function ButtonGroupBaseMixin:OnSelectionChange(button, selected)
  for _, other in ipairs(selected and self.isExclusive and self:GetSelectedButtons() or {}) do
    if other ~= button then self:Unselect(other) end
  end
  self:TriggerEvent(selected and "Selected" or "Unselected", button, self:GetButtonIndex(button))
end

function CreateButtonGroup() return CreateAndInitFromMixin(ButtonGroupBaseMixin) end
function CreateDeselectableRadioButtonGroup() return Mixin(CreateButtonGroup(), { isExclusive = true }) end
function CreateRadioButtonGroup() return Mixin(CreateButtonGroup(), { isExclusive = true, keepsOne = true }) end
