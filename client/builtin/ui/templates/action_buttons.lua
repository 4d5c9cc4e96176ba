-- The flyout arrow and the spell alert of an action button.

FlyoutButtonMixin = {}

function FlyoutButtonMixin:GetPopup() return self.popup end
function FlyoutButtonMixin:SetPopup(popup) self.popup = popup end
function FlyoutButtonMixin:ClearPopup() self.popup = nil end
function FlyoutButtonMixin:HasPopup() return self.popup ~= nil end
function FlyoutButtonMixin:IsPopupOpen() return self:HasPopup() and self.popup:IsShown() and self.popup:GetParent() == self end
function FlyoutButtonMixin:GetPopupDirection() return self.popupDirection or "UP" end
function FlyoutButtonMixin:SetPopupDirection(direction) self.popupDirection = direction end
function FlyoutButtonMixin:UpdateArrowShown() self.Arrow:SetShown(self:HasPopup()) end
function FlyoutButtonMixin:OnEnter() self.over = true end
function FlyoutButtonMixin:OnLeave() self.over = nil end

function FlyoutButtonMixin:ClosePopup()
  if self:IsPopupOpen() then self.popup:Hide() end
end

ActionButtonSpellAlertManager = { activeAlerts = {}, SpellAlertType = { Default = 1, AssistedCombatRotation = 2 } }

function ActionButtonSpellAlertManager:HasAlert(button)
  return self.activeAlerts[button] ~= nil
end

function ActionButtonSpellAlertManager:ShowAlert(button)
  self.activeAlerts[button] = self.SpellAlertType.Default
  button.SpellActivationAlert = button.SpellActivationAlert or CreateFrame("Frame", nil, button, "ActionButtonSpellAlertTemplate")
  button.SpellActivationAlert:SetAllPoints()
  button.SpellActivationAlert:Show()
end

function ActionButtonSpellAlertManager:HideAlert(button)
  if self:HasAlert(button) then button.SpellActivationAlert:Hide() end
  self.activeAlerts[button] = nil
end

ACTION_HIGHLIGHT_MARKS = {}
