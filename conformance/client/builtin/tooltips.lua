TooltipDataProcessor.AddTooltipPostCall(Enum.TooltipDataType.Unit, function(tooltip, data)
  tooltip:AddDoubleLine("Player", tostring(data.guid == UnitGUID("player")))
end)
GameTooltip_SetDefaultAnchor(GameTooltip, UIParent)
GameTooltip:SetUnit("player")
print(GameTooltipTextLeft1:GetText() == UnitName("player"), (select(2, GameTooltip:GetUnit()))) --> true player
print(_G["GameTooltipTextRight" .. GameTooltip:NumLines()]:GetText(), GameTooltip:IsShown()) --> true true
GameTooltip_Hide()
print(GameTooltip:IsShown(), GameTooltip:GetUnit()) --> false

-- Each answer of C_TooltipInfo has a number of its own.
print(C_TooltipInfo.GetUnit("player").dataInstanceID < C_TooltipInfo.GetUnit("player").dataInstanceID) --> true
