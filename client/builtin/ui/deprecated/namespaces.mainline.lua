-- Functions that have left a namespace, and that retail's UI puts back.

function C_SuperTrack.GetNextWaypointForMap(map) return C_Navigation.GetNextWaypointForMap(map) end
function C_ClickBindings.GetStringFromModifiers(modifiers) return GetStringFromModifiers(modifiers) end
function C_ClickBindings.MakeModifiers() return MakeModifiers() end
function C_DyeColor.GetDyeColorForItem(item) return (C_DyeColor.GetDyeColorsForItem(item) or {})[1] end
function C_DyeColor.GetDyeColorForItemLocation(place) return (C_DyeColor.GetDyeColorsForItemLocation(place) or {})[1] end
function C_Housing.IsInsideOwnHouse() return C_Housing.IsInsideOwnedHouse() end
function C_Spell.GetMawPowerBorderAtlasBySpellID(spell) return (select(2, C_Spell.GetMawPowerRarityInfoBySpellID(spell))) end
function C_UnitAuras.AddPrivateAuraAppliedSound(sound) return C_UnitAuras.AddAuraSound(Enum.UnitAuraSoundTrigger.Added, sound) end
function C_UnitAuras.RemovePrivateAuraAppliedSound(id) C_UnitAuras.RemoveAuraSound(id) end

function C_HousingLayout.GetNumFloors()
  return 1 + C_HousingLayout.GetHighestOccupiedFloorIndex() - C_HousingLayout.GetLowestOccupiedFloorIndex()
end
