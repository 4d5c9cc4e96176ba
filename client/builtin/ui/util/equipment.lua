-- The numbers with which equipment sets say where an item is: flags, then a bag and a slot.

local function locate(location)
  if location < 0 then return {} end
  local function has(flag) return bit.band(location, flag) ~= 0 end
  local data = {
    isPlayer = has(ITEM_INVENTORY_LOCATION_PLAYER),
    isBank = has(ITEM_INVENTORY_LOCATION_BANK),
    isBags = has(ITEM_INVENTORY_LOCATION_BAGS),
    slot = location % ITEM_INVENTORY_LOCATION_PLAYER,
  }
  if data.isBags then
    local slots = 2 ^ ITEM_INVENTORY_BAG_BIT_OFFSET
    data.bag = math.floor(data.slot / slots) + (data.isBank and ITEM_INVENTORY_BANK_BAG_OFFSET or 0)
    data.slot = data.slot % slots
  end
  return data
end

EquipmentManager_GetLocationData = locate

-- Whether it is the player's, in the bank or in a bag; then the slot and the bag.
function EquipmentManager_UnpackLocation(location)
  local data = locate(location)
  return data.isPlayer or false, data.isBank or false, data.isBags or false, data.slot or 0, data.bag
end
