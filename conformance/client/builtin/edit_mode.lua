harness.fire("EDIT_MODE_LAYOUTS_UPDATED", C_EditMode.GetLayouts(), false)
print(EditModeManagerFrame.accountSettings ~= nil, EditModeManagerFrame:IsActiveLayoutPreset()) --> true true

local presets = EditModePresetLayoutManager:GetCopyOfPresetLayouts()
local target = FindValueInTableIf(presets[1].systems, function(system)
  return system.system == Enum.EditModeSystem.UnitFrame and system.systemIndex == Enum.EditModeUnitFrameSystemIndices.Target
end)
print(#presets, target.anchorInfo.relativeTo, #target.settings > 0) --> 2 UIParent true

local selection = CreateFrame("Frame", nil, CreateFrame("Frame"), "EditModeSystemSelectionTemplate")
selection:Hide()
selection:ShowSelected()
print(selection:IsShown(), selection.isSelected, selection.parent == selection:GetParent()) --> true true true

local row = CreateFrame("Frame", nil, UIParent, "EditModeSettingSliderTemplate")
function row.OnSliderValueChanged(_, value) print(value) end
row:OnLoad()
row.Slider:Init(1, 0, 4, 4)
row.Slider.Forward:Click() --> 2

-- The manager lists the game's systems and its layouts.
print(tContains(EditModeManagerFrame.registeredSystemFrames, TalkingHeadFrame)) --> true
print(#EditModeManagerFrame:CreateLayoutTbls() == #EditModeManagerFrame:GetLayouts()) --> true
