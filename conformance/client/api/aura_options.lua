-- The options of aura buttons come back with their defaults.
local border = C_AuraContainerUtil.ProcessCustomAuraButtonDispelTypeTextureOptions({
  showWhenHarmful = false,
  customDispelColorMap = { Magic = { r = 0, g = 0.5, b = 1 } },
  misspelt = true,
})
print(border.showWhenHarmful, border.showWhenHelpful, border.style, border.misspelt) --> false false 1 nil
print(border.customDispelColorMap.Magic:GetRGB())                                    --> 0 0.5 1
print(next(C_AuraContainerUtil.ProcessCustomAuraButtonDurationTextOptions()))        --> nil

local style = C_AuraContainerUtil.ProcessAuraTooltipNineSliceOptions({ layoutName = "Plain" })
print(style.anchorOffsets.left, style.borderColor)                         --> 0 nil
print(pcall(C_AuraContainerUtil.ProcessAuraTooltipNineSliceOptions, {})) --> false [..]needs the field 'layoutName'[..]
