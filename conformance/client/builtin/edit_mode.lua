harness.fire("EDIT_MODE_LAYOUTS_UPDATED", C_EditMode.GetLayouts(), false)
print(EditModeManagerFrame.accountSettings ~= nil, EditModeManagerFrame:IsActiveLayoutPreset()) --> true true

local presets = EditModePresetLayoutManager:GetCopyOfPresetLayouts()
local target = FindValueInTableIf(presets[1].systems, function(system)
  return system.system == Enum.EditModeSystem.UnitFrame and system.systemIndex == Enum.EditModeUnitFrameSystemIndices.Target
end)
print(#presets, target.anchorInfo.relativeTo, #target.settings > 0) --> 2 UIParent true
