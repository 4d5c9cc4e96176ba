-- flavor: mists
print(type(GetActiveTalentGroup), type(GetPrimaryTalentTree), type(GetTalentTabInfo)) --> function function function
print(EquipmentManager_UnpackLocation(ITEM_INVENTORY_LOCATION_PLAYER + 5)) --> true false false 5 nil
print(AnchorUtil.FlowLayoutAxis, AnchorUtil.FlowDirection) --> nil nil

local scanner = CreateFrame("GameTooltip", "CaseScanner", nil, "GameTooltipTemplate")
scanner:SetOwner(UIParent, "ANCHOR_NONE")
for line = 1, 3 do
  scanner:AddLine("line " .. line)
end
print(CaseScannerTextLeft3:GetText(), CaseScannerTextLeft8:GetText()) --> line 3 nil
print(type(GameMenuFrame.Layout), type(GameMenuFrame.AddButton), GameMenuFrame.Border ~= nil) --> function function true
print(WorldMapFrame.BorderFrame:GetRegions():GetText() == WORLD_MAP, ContainerFrame1.Bg:GetObjectType()) --> true Frame
print(type(SharedPetBattleAbilityTooltip_SetAbility)) --> function
print(CLASS_SORT_ORDER[4], MAX_CLASSES, MAX_CLASSES == GetNumClasses()) --> MONK 11 true
print(MAX_PLAYER_LEVEL, SHOW_INSCRIPTION_LEVEL, NUM_GLYPH_SLOTS, GLYPH_ID_MAJOR_3) --> 90 25 6 6
