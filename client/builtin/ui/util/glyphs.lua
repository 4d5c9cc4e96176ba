-- The glyph slots of Mists. The source behind `facts/` has those of Cataclysm.
local private = ...
if private.flavor ~= "mists" then return end

SHOW_INSCRIPTION_LEVEL = 25
NUM_GLYPH_SLOTS = 6
GLYPH_TYPE_MAJOR, GLYPH_TYPE_MINOR = 1, 2
GLYPH_ID_MINOR_1, GLYPH_ID_MINOR_2, GLYPH_ID_MINOR_3 = 1, 3, 5
GLYPH_ID_MAJOR_1, GLYPH_ID_MAJOR_2, GLYPH_ID_MAJOR_3 = 2, 4, 6
