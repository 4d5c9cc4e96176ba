GearMixin = {}
function GearMixin:OnLoad() self.isReady = true end
function GearMixin.OnEnter() print("entered") end
