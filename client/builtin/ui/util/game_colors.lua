-- The colours of item qualities, quest difficulties and debuff types.

local qualities = { [0] = "9D9D9D", "FFFFFF", "1EFF00", "0070DD", "A335EE", "FF8000", "E6CC80", "00CCFF", "00CCFF" }

ITEM_QUALITY_COLORS = {}
BAG_ITEM_QUALITY_COLORS = {}
for quality = 0, #qualities do
  local color = CreateColorFromRGBHexString(qualities[quality])
  ITEM_QUALITY_COLORS[quality] =
    { r = color.r, g = color.g, b = color.b, hex = color:GenerateHexColorMarkup(), color = color }
  if quality > 0 then BAG_ITEM_QUALITY_COLORS[quality] = color end
end

-- A world quest is common, rare or epic.
WORLD_QUEST_QUALITY_COLORS = { [0] = ITEM_QUALITY_COLORS[1], ITEM_QUALITY_COLORS[3], ITEM_QUALITY_COLORS[4] }

ColorManager = {}

function ColorManager.GetColorDataForItemQuality(quality) return ITEM_QUALITY_COLORS[quality] end
function ColorManager.GetFormattedStringForItemQuality(text, quality) return ITEM_QUALITY_COLORS[quality].hex .. text .. "|r" end
function ColorManager.GetColorDataForWorldQuestQuality(quality) return WORLD_QUEST_QUALITY_COLORS[quality] end
function ColorManager.GetColorDataForBagItemQuality(quality) return BAG_ITEM_QUALITY_COLORS[quality] end

QuestDifficultyColors = {
  impossible = { r = 1, g = 0.1, b = 0.1, font = "QuestDifficulty_Impossible" },
  verydifficult = { r = 1, g = 0.5, b = 0.25, font = "QuestDifficulty_VeryDifficult" },
  difficult = { r = 1, g = 0.82, b = 0, font = "QuestDifficulty_Difficult" },
  standard = { r = 0.25, g = 0.75, b = 0.25, font = "QuestDifficulty_Standard" },
  trivial = { r = 0.5, g = 0.5, b = 0.5, font = "QuestDifficulty_Trivial" },
  disabled = { r = 0.498, g = 0.498, b = 0.498, font = "QuestDifficulty_Impossible" },
  header = { r = 0.7, g = 0.7, b = 0.7, font = "QuestDifficulty_Header" },
}

function GetRelativeDifficultyColor(unitLevel, challengeLevel)
  local above = challengeLevel - unitLevel
  local greenRange = (GetQuestGreenRange or UnitQuestTrivialLevelRange)("player") or 0
  local kind = above >= 5 and "impossible" or above >= 3 and "verydifficult" or above >= -2 and "difficult"
    or -above <= greenRange and "standard" or "trivial"
  return QuestDifficultyColors[kind], QuestDifficultyColors[kind]
end

function GetQuestDifficultyColor(level)
  return GetRelativeDifficultyColor(UnitLevel("player"), level)
end

function GetDifficultyColor(difficulty)
  local kinds = { Trivial = "trivial", Easy = "standard", Difficult = "verydifficult", Impossible = "impossible" }
  local color = QuestDifficultyColors[kinds[FindInTable(Enum.RelativeContentDifficulty, difficulty) or ""] or "difficult"]
  return color, color
end

function GetMaterialTextColors(material)
  local function rgb(colors) return { (colors[material] or colors.Default):GetRGB() } end
  return rgb(MATERIAL_TEXT_COLOR_TABLE), rgb(MATERIAL_TITLETEXT_COLOR_TABLE)
end

function GetCreatureDifficultyColor(level)
  return GetQuestDifficultyColor(level)
end

DEBUFF_TYPE_MAGIC_COLOR = CreateColor(0.2, 0.6, 1)
DEBUFF_TYPE_CURSE_COLOR = CreateColor(0.6, 0, 1)
DEBUFF_TYPE_DISEASE_COLOR = CreateColor(0.6, 0.4, 0)
DEBUFF_TYPE_POISON_COLOR = CreateColor(0, 0.6, 0)
DEBUFF_TYPE_BLEED_COLOR = CreateColor(0.6, 0, 0.1)
DEBUFF_TYPE_NONE_COLOR = CreateColor(0.8, 0, 0)
