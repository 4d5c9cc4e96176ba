-- Aura buttons are closed to addons while auras are secret. What is inside them is not.
harness.secure([[
  Guarded = CreateFrame("Button")
  Guarded:AddAccessRestrictions(Enum.ScriptObjectAccessRestriction.DenyTaintedAccessWhenAurasAreSecret)
]])
local icon = Guarded:CreateTexture()
print(Guarded:HasAccessConstraints(), Guarded:CanBeAccessedInContext(), Guarded:GetAccessRestrictions()) --> true true 1

harness.restrict("Combat", true)
print(Guarded:CanBeAccessedInContext(), Guarded:IsForbidden(), icon:CanBeAccessedInContext()) --> false false true
print(pcall(Guarded.Hide, Guarded)) --> false Attempt to access forbidden object from code tainted by an AddOn

harness.restrict("Combat", false)
print(pcall(Guarded.Hide, Guarded)) --> true
