-- The wording is our own, and the format specifiers are the game's.
print(CANCEL, NOT_BOUND, EXPANSION_NAME3, INVTYPE_HEAD, STRING_SCHOOL_FIRE) --> Cancel Not Bound Cataclysm Head Fire
print(ERR_ZONE_EXPLORED:format("Elwynn")) --> Zone Explored: Elwynn

local function pattern(text) return "^" .. text:gsub("%.", "%%."):gsub("%%s", "(.+)"):gsub("%%d", "(%%d+)") .. "$" end
local line = LOOT_ITEM_SELF_MULTIPLE:format("[Linen]", 3)
print(line:match(pattern(LOOT_ITEM_SELF_MULTIPLE))) --> [Linen] 3
print(line:match(pattern(LOOT_ITEM)), line:match(pattern(LOOT_ITEM_PUSHED_SELF))) --> nil nil

print(SecondsToTime(3725), SecondsToClock(65), FormatLargeNumber(1234567)) --> 1 hr 2 min 01:05 1,234,567

-- Addons that read items' tooltips look for the period.
print(ITEM_MOD_MANA_REGENERATION:find("%%s.*5") ~= nil) --> true
