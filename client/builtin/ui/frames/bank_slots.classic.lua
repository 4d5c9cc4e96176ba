-- The slots of the bank that the game makes in Lua.
-- frames: BankFrameItem

local slots = _G.BankSlotsFrame or BankFrame
for slot = slots.Item1 and 2 or 1, NUM_BANKGENERIC_SLOTS do
  slots["Item" .. slot] = CreateFrame("Button", "BankFrameItem" .. slot, slots, "ItemButtonTemplate", slot)
end

function ButtonInventorySlot(button) return BankButtonIDToInvSlotID(button:GetID(), button.isBag) end
