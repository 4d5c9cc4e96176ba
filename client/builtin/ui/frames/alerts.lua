-- The toasts at the foot of the screen, in an addon's own templates. Each shows for some seconds; none waits in a queue.

local SECONDS = 5

local System = {}

function System:GetNumVisibleAlerts() return self.alertFramePool:GetNumActive() end
function System:CanShowMore() return self:GetNumVisibleAlerts() < self.maxAlerts end
function System:SetAlwaysReplace(replace) self.alwaysReplace = replace end
function System:SetCanShowMoreConditionFunc(condition) self.canShowMoreConditionFunc = condition end

function System:ShowAlert(...)
  local pool = self.alertFramePool
  local frame = pool:Acquire()
  if self.setUpFunction and self.setUpFunction(frame, ...) == false then return not pool:Release(frame) end
  frame:SetPoint("BOTTOM", 0, 128 * self:GetNumVisibleAlerts())
  frame:Show()
  C_Timer.After(SECONDS, function() pool:Release(frame, true) end)
  return true
end

function System:AddAlert(...)
  if self.alwaysReplace then self.alertFramePool:ReleaseAll() end
  return self:CanShowMore() and self:ShowAlert(...)
end

BuiltinAlertContainerMixin = {}

function BuiltinAlertContainerMixin.AddQueuedAlertFrameSubSystem(_, template, setUp, maxAlerts)
  local pool = CreateFramePool("ContainedAlertFrame", UIParent, template)
  return Mixin({ alertFramePool = pool, setUpFunction = setUp, maxAlerts = maxAlerts or 2 }, System)
end

function BuiltinAlertContainerMixin:AddSimpleAlertFrameSubSystem(template, setUp)
  return Mixin(self:AddQueuedAlertFrameSubSystem(template, setUp, 1), { alwaysReplace = true })
end
