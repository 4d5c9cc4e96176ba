-- flavor: vanilla
print(WOW_PROJECT_ID == WOW_PROJECT_CLASSIC, type(UnitAura), type(MouseIsOver)) --> true function function
print(AddonCompartmentFrame, TooltipDataProcessor, InputUtil.IsMouseOver, RAID_CLASS_COLORS.EVOKER) --> nil nil nil nil
print(OpacitySliderFrame:GetParent() == ColorPickerFrame) --> true

-- The world map has a map before it is first opened, and opens on the player's.
print(C_Map.GetMapInfo(WorldMapFrame:GetMapID()).name) --> Elwynn Forest
WorldMapFrame:SetMapID(947)
WorldMapFrame:Show()
print(C_Map.GetMapInfo(WorldMapFrame:GetMapID()).name) --> Elwynn Forest

MainMenuBarBackpackButton:SetChecked(true)
print(_G.BankFrameItem24:GetID(), _G.BankFrameItem1:GetParent() == _G.BankFrameItem2:GetParent()) --> 24 true

ContinuableContainer:Create():ContinueOnLoad(function() print("loaded") end) --> loaded

print(COMBATLOG_FILTER_MINE, COMBATLOG_FILTER_EVERYTHING, C_SpecializationInfo.GetSpecialization()) --> 17681 4294967295 1

-- A template has the functions that its `OnLoad` sets, through the `OnLoad` of its base too.
local bankBag = CreateFrame("Button", nil, UIParent, "BankItemButtonBagTemplate", 1)
print(bankBag:GetInventorySlot() == BankButtonIDToInvSlotID(1, true)) --> true
print(type(CreateFrame("Button", nil, UIParent, "BankItemButtonGenericTemplate").SplitStack)) --> function
print(ContainerFrame_GetContainerNumSlots(0)) --> 16
print(CLASS_SORT_ORDER[2], MAX_CLASSES, MAX_PLAYER_LEVEL, NUM_GLYPH_SLOTS) --> PALADIN 9 0 nil
