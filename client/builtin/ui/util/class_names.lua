-- This flavor's classes: their names by file name, and the order in which the game lists them.
local private = ...

local names = {
  WARRIOR = "Warrior", PALADIN = "Paladin", HUNTER = "Hunter", ROGUE = "Rogue", PRIEST = "Priest", SHAMAN = "Shaman",
  MAGE = "Mage", WARLOCK = "Warlock", DRUID = "Druid",
}
if private.flavor == "standard" or private.flavor == "mists" then
  names.DEATHKNIGHT, names.MONK = "Death Knight", "Monk"
end
if private.flavor == "standard" then
  names.DEMONHUNTER, names.EVOKER = "Demon Hunter", "Evoker"
end

LOCALIZED_CLASS_NAMES_MALE = names
LOCALIZED_CLASS_NAMES_FEMALE = CopyTable(names)

CLASS_SORT_ORDER = {}
for _, class in ipairs({
  "WARRIOR", "DEATHKNIGHT", "PALADIN", "MONK", "PRIEST", "SHAMAN", "DRUID", "ROGUE", "MAGE", "WARLOCK", "HUNTER",
  "DEMONHUNTER", "EVOKER",
}) do
  if names[class] then table.insert(CLASS_SORT_ORDER, class) end
end
MAX_CLASSES = #CLASS_SORT_ORDER
