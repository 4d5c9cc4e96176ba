-- flavor: mists
print(type(GetActiveTalentGroup), type(GetPrimaryTalentTree), type(GetTalentTabInfo)) --> function function function
print(EquipmentManager_UnpackLocation(ITEM_INVENTORY_LOCATION_PLAYER + 5)) --> true false false 5 nil
print(AnchorUtil.FlowLayoutAxis, AnchorUtil.FlowDirection) --> nil nil
