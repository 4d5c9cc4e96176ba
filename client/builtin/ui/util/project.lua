-- Which game this is, and the values that the real UI works out as it loads.
local private = ...

WOW_PROJECT_ID = private.projectID
WOW_PROJECT_CAMELOT = private.flavor == "camelot" and private.projectID or nil
-- The UI of the earlier flavors declares it and never sets it.
MAX_PLAYER_LEVEL = private.flavor == "mists" and 90 or 0

STANDARD_TEXT_FONT = "Fonts\\FRIZQT__.TTF"
UNIT_NAME_FONT = "Fonts\\FRIZQT__.TTF"
DAMAGE_TEXT_FONT = "Fonts\\FRIZQT__.TTF"

COPPER_PER_GOLD = 10000
SECONDS_PER_HOUR = 3600
SECONDS_PER_DAY = 86400
SECONDS_PER_MONTH = 30 * 86400
SECONDS_PER_YEAR = 360 * 86400
NUM_TOTAL_EQUIPPED_BAG_SLOTS = 5
NUM_TOTAL_BAG_FRAMES = 5
