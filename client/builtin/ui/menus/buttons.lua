-- Buttons that open a menu, and those that also show what is selected in it.

DropdownButtonMixin = CreateFromMixins(CallbackRegistryMixin)
DropdownButtonMixin:GenerateCallbackEvents({ "OnMenuOpen", "OnMenuClose", "OnUpdate" })

function DropdownButtonMixin:OnLoad_Intrinsic()
  CallbackRegistryMixin.OnLoad(self)
  self:SetMenuAnchor(CreateAnchor(self.menuPoint or "TOPLEFT", self, self.menuRelativePoint or "BOTTOMLEFT",
    self.menuPointX, self.menuPointY))
end

function DropdownButtonMixin:OnMouseDown_Intrinsic()
  if self:IsEnabled() then self:SetMenuOpen(not self:IsMenuOpen()) end
end

function DropdownButtonMixin:SetMenuAnchor(anchor) self.menuAnchor = anchor end
function DropdownButtonMixin:GetMenuDescription() return self.menuDescription end
function DropdownButtonMixin:IsMenuOpen() return self.menu ~= nil end
function DropdownButtonMixin:HasElements() return self.menuDescription ~= nil and self.menuDescription:HasElements() end
function DropdownButtonMixin:EnableRegenerateOnResponse() self.shouldRegenerateOnResponse = true end
function DropdownButtonMixin:SetMenuOpen(open) if open then self:OpenMenu() else self:CloseMenu() end end
function DropdownButtonMixin:CloseMenu() if self.menu then self.menu:Close() end end
function DropdownButtonMixin:OnMenuOpened() self:TriggerEvent("OnMenuOpen", self) end
function DropdownButtonMixin:OnMenuClosed(menu) self:TriggerEvent("OnMenuClose", self, menu) end
function DropdownButtonMixin:OnMenuAssigned() self:SignalUpdate() end
function DropdownButtonMixin:OnMenuChanged() self:SignalUpdate() end
function DropdownButtonMixin.CreateDefaultRootMenuDescription() return MenuUtil.CreateRootMenuDescription() end
function DropdownButtonMixin:CreateRootDescription() return self:CreateDefaultRootMenuDescription() end
function DropdownButtonMixin.UpdateToMenuSelections() end
function DropdownButtonMixin.Pick(_, entry, ...) return entry:Pick(...) end

function DropdownButtonMixin:OnMenuResponse()
  if self.shouldRegenerateOnResponse then self:GenerateMenu() else self:SignalUpdate() end
end

-- The generator runs now if the button is shown, and again each time that the menu opens.
function DropdownButtonMixin:SetupMenu(generator)
  assert(type(generator) == "function", "Usage: DropdownButton:SetupMenu(generator)")
  self.menuGenerator = generator
  if self:IsShown() then self:GenerateMenu() end
end

function DropdownButtonMixin:GenerateMenu()
  if not self.menuGenerator then return end
  local root = self:CreateRootDescription()
  Menu.PopulateDescription(self.menuGenerator, self, root)
  self:RegisterMenu(root)
end

function DropdownButtonMixin:RegisterMenu(root)
  self.menuDescription = root
  root:AddMenuResponseCallback(function(...) self:OnMenuResponse(...) end)
  if self.menu then
    self.menu.description = root
    self.menu:ReinitializeAll()
  end
  self:OnMenuAssigned()
end

function DropdownButtonMixin:ClearMenuState()
  self:CloseMenu()
  self.menuGenerator, self.menuDescription = nil, nil
end

function DropdownButtonMixin:OpenMenu()
  if self.menu then return end
  self:GenerateMenu()
  self.menu = self.menuDescription and Menu.GetManager():OpenMenu(self, self.menuDescription, self.menuAnchor)
  if not self.menu then return end
  self.menu:SetClosedCallback(function(menu)
    self.menu = nil
    self:OnMenuClosed(menu)
  end)
  self:OnMenuOpened(self.menu)
end

-- The radio entries before and after the selected one, and all selected entries.
function DropdownButtonMixin:CollectSelectionData()
  local radios, selections, selectedAt = {}, {}, nil
  if not self.menuDescription then return nil, nil, selections end
  MenuUtil.TraverseMenu(self.menuDescription, function(entry)
    local selected = entry:IsSelected() and not entry:IsSelectionIgnored()
    if entry:IsRadio() and (selected or entry:IsEnabled()) then table.insert(radios, entry) end
    if selected then table.insert(selections, entry) end
    selectedAt = selectedAt or selected and entry:IsRadio() and #radios or nil
  end)
  return radios[(selectedAt or 0) - 1], radios[(selectedAt or 0) + 1], selections
end

function DropdownButtonMixin:Update()
  local previous, following, selections = self:CollectSelectionData()
  self:UpdateToMenuSelections(self.menuDescription, selections)
  return previous, following, selections
end

function DropdownButtonMixin:HasAnyRadioDescriptions()
  return self:HasElements() and MenuUtil.TraverseMenu(self.menuDescription, function(entry) return entry:IsRadio() end)
end

function DropdownButtonMixin:GetSelectionData() return self:CollectSelectionData() end
function DropdownButtonMixin:Rotate(forward) if forward then self:Increment() else self:Decrement() end end
function DropdownButtonMixin:SignalUpdate() self:TriggerEvent("OnUpdate", self:Update()) end
function DropdownButtonMixin:Decrement() FunctionUtil.SafeInvokeMethod(self:CollectSelectionData(), "Pick") end
function DropdownButtonMixin:Increment() FunctionUtil.SafeInvokeMethod((select(2, self:CollectSelectionData())), "Pick") end

function IsDropdownButtonIntrinsic(frame)
  return frame.intrinsic == "DropdownButton"
end

-- A dropdown between two buttons, which pick the entry before and the entry after.
DropdownWithSteppersMixin = {}

function DropdownWithSteppersMixin:Increment() self.Dropdown:Increment() end
function DropdownWithSteppersMixin:Decrement() self.Dropdown:Decrement() end
function DropdownWithSteppersMixin:ShowSteppers() self:SetSteppersShown(true) end
function DropdownWithSteppersMixin:HideSteppers() self:SetSteppersShown(false) end

-- The dropdown comes from a template that inherits this one.
function DropdownWithSteppersMixin:OnLoad()
  if not self.Dropdown then return end
  self.DecrementButton:SetPoint("RIGHT", self.Dropdown, "LEFT", -5, 0)
  self.IncrementButton:SetPoint("LEFT", self.Dropdown, "RIGHT", 5, 0)
  self.DecrementButton:SetScript("OnClick", function() self:Decrement() end)
  self.IncrementButton:SetScript("OnClick", function() self:Increment() end)
  self.Dropdown:RegisterCallback("OnUpdate", self.UpdateSteppers, self)
end

function DropdownWithSteppersMixin:SetSteppersShown(shown)
  self.DecrementButton:SetShown(shown)
  self.IncrementButton:SetShown(shown)
end

function DropdownWithSteppersMixin:SetSteppersEnabled(back, forward)
  self.DecrementButton:SetEnabled(back and self.Dropdown:IsEnabled())
  self.IncrementButton:SetEnabled(forward and self.Dropdown:IsEnabled())
end

function DropdownWithSteppersMixin:UpdateSteppers()
  local previous, following = self.Dropdown:CollectSelectionData()
  self:SetSteppersEnabled(previous ~= nil, following ~= nil)
end

function DropdownWithSteppersMixin:SetEnabled(enabled)
  self.Dropdown:SetEnabled(enabled)
  self:UpdateSteppers()
end

DropdownTextMixin = {}

function DropdownTextMixin:OnLoad() self:UpdateText() end
function DropdownTextMixin:GetText() return self.text end
function DropdownTextMixin:GetUpdateText() return self.text end

function DropdownTextMixin:SetText(text)
  self.text = text
  self:UpdateText()
end

function DropdownTextMixin:UpdateText()
  self.Text:SetText(self:GetUpdateText())
  if self.resizeToText then self:SetWidth(self.Text:GetUnboundedStringWidth() + (self.resizeToTextPadding or 0)) end
end

DropdownSelectionTextMixin = CreateFromMixins(DropdownTextMixin)

function DropdownSelectionTextMixin:GetUpdateText() return self.text or self.defaultText end
function DropdownSelectionTextMixin:GetDefaultText() return self.defaultText end
function DropdownSelectionTextMixin:SetSelectionTranslator(translate) self.selectionTranslator = translate end
function DropdownSelectionTextMixin:SetSelectionText(describe) self.selectionFunc = describe end
function DropdownSelectionTextMixin:SetTooltip(fill) self.tooltipFunc = fill end
function DropdownSelectionTextMixin:OnShow() self:GenerateMenu() end

function DropdownSelectionTextMixin:OnEnter()
  if self.tooltipFunc then MenuUtil.ShowTooltipEx(self, GameTooltip, self.tooltipFunc) end
end

function DropdownSelectionTextMixin:OnLeave()
  if self.tooltipFunc then MenuUtil.HideTooltipEx(self, GameTooltip) end
end

function DropdownSelectionTextMixin:SetDefaultText(text)
  self.defaultText = text
  self:UpdateText()
end

function DropdownSelectionTextMixin:OverrideText(text)
  self.disableSelectionText = true
  self:SetText(text)
end

function DropdownSelectionTextMixin:UpdateToMenuSelections(_, selections)
  if self.disableSelectionText then return end
  selections = selections or select(3, self:CollectSelectionData())
  local custom = self.selectionFunc and self.selectionFunc(selections)
  local texts = TableUtil.Transform(selections, self.selectionTranslator or MenuUtil.GetElementText)
  self:SetText(custom or #texts > 0 and table.concat(texts, ", ") or nil)
end

WowStyle1DropdownMixin = CreateFromMixins(ButtonStateBehaviorMixin, DropdownSelectionTextMixin)

WowStyle1FilterDropdownMixin = CreateFromMixins(ButtonStateBehaviorMixin, DropdownTextMixin)

function WowStyle1FilterDropdownMixin:SetDefaultCallback(reset) self.defaultCallback = reset end
function WowStyle1FilterDropdownMixin:SetIsDefaultCallback(isDefault) self.isDefaultCallback = isDefault end
function WowStyle1FilterDropdownMixin:SetUpdateCallback(callback) self.notifyUpdateCallback = callback end

function WowStyle1FilterDropdownMixin:ValidateResetState()
  self.ResetButton:SetShown(self.isDefaultCallback and not self.isDefaultCallback())
end

function WowStyle1FilterDropdownMixin:OnMenuResponse(_, entry)
  self:ValidateResetState()
  if self.notifyUpdateCallback then self.notifyUpdateCallback(entry) end
end

function WowStyle1FilterDropdownMixin:Reset()
  if self.defaultCallback then self.defaultCallback() end
  self:ValidateResetState()
end
