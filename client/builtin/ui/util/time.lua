-- Durations as text.

local UNITS = {
  { seconds = 86400, long = "D_DAYS", short = "DAYS_ABBR", letter = "DAY_ONELETTER_ABBR" },
  { seconds = 3600, long = "D_HOURS", short = "HOURS_ABBR", letter = "HOUR_ONELETTER_ABBR" },
  { seconds = 60, long = "D_MINUTES", short = "MINUTES_ABBR", letter = "MINUTE_ONELETTER_ABBR" },
  { seconds = 1, long = "D_SECONDS", short = "SECONDS_ABBR", letter = "SECOND_ONELETTER_ABBR" },
}

-- The largest `count` units that `seconds` fills, none smaller than UNITS[smallest].
local function terms(seconds, style, count, smallest, roundUp)
  local parts = {}
  for index = 1, smallest do
    local unit = UNITS[index]
    local isLast = #parts + 1 == count or index == smallest
    if seconds >= unit.seconds then
      local amount = (isLast and roundUp and math.ceil or math.floor)(seconds / unit.seconds)
      parts[#parts + 1] = _G[unit[style]]:format(amount)
      if isLast then break end
      seconds = seconds % unit.seconds
    end
  end
  return parts
end

---@param seconds number
---@param noSeconds? boolean
---@param notAbbreviated? boolean
---@param maxCount? integer How many units to show; 2 by default.
---@param roundUp? boolean
---@return string
function SecondsToTime(seconds, noSeconds, notAbbreviated, maxCount, roundUp)
  seconds = roundUp and math.ceil(seconds) or math.floor(seconds)
  local parts = terms(seconds, notAbbreviated and "long" or "short", maxCount or 2, noSeconds and 3 or 4, roundUp)
  return table.concat(parts, TIME_UNIT_DELIMITER)
end

-- A format and the number to give it. A unit is used from one and a half of it.
function SecondsToTimeAbbrev(seconds, threshold)
  for index = 1, 3 do
    local unit = UNITS[index]
    if seconds >= unit.seconds * (threshold or 1.5) then return _G[unit.letter], math.ceil(seconds / unit.seconds) end
  end
  return SECOND_ONELETTER_ABBR, seconds
end

function ConvertSecondsToUnits(seconds)
  seconds = math.max(seconds, 0)
  return {
    days = math.floor(seconds / 86400),
    hours = math.floor(seconds / 3600 % 24),
    minutes = math.floor(seconds / 60 % 60),
    seconds = math.floor(seconds % 60),
    milliseconds = seconds % 1,
  }
end

function SecondsToClock(seconds, showZeroHours)
  local units = ConvertSecondsToUnits(seconds)
  if units.hours == 0 and not showZeroHours then return MINUTES_SECONDS:format(units.minutes, units.seconds) end
  return HOURS_MINUTES_SECONDS:format(units.hours, units.minutes, units.seconds)
end

function SecondsToMinutes(seconds) return seconds / 60 end
function MinutesToSeconds(minutes) return minutes * 60 end
function HasTimePassed(since, seconds) return time() - since >= seconds end

function MinutesToTime(minutes)
  return SecondsToTime(minutes * 60, true)
end

function FormatShortDate(day, month, year)
  return (year and SHORTDATE or SHORTDATENOYEAR):format(day, month, year)
end

function BetterDate(format, when)
  return date(format, when)
end

TimeUtil = { BetterDate = BetterDate }

SecondsFormatter = {
  Abbreviation = { None = 1, Truncate = 2, OneLetter = 3 },
  Interval = { Seconds = 1, Minutes = 2, Hours = 3, Days = 4 },
  IntervalDescription = {},
}
for interval = 1, 4 do
  local unit = UNITS[5 - interval]
  SecondsFormatter.IntervalDescription[interval] =
    { seconds = unit.seconds, formatString = { _G[unit.long], _G[unit.short], _G[unit.letter] } }
end

SecondsFormatterMixin = {}

function SecondsFormatterMixin:Init(approximationSeconds, abbreviation, roundUpLastUnit, convertToLower)
  self.approximationSeconds = approximationSeconds or 0
  self.defaultAbbreviation = abbreviation or SecondsFormatter.Abbreviation.None
  self.roundUpLastUnit = roundUpLastUnit or false
  self.convertToLower = convertToLower or false
end

function SecondsFormatterMixin:SetApproximationSeconds(seconds) self.approximationSeconds = seconds end
function SecondsFormatterMixin:GetApproximationSeconds() return self.approximationSeconds or 0 end
function SecondsFormatterMixin:SetDefaultAbbreviation(abbreviation) self.defaultAbbreviation = abbreviation end
function SecondsFormatterMixin:GetDefaultAbbreviation() return self.defaultAbbreviation or 1 end
function SecondsFormatterMixin:SetCanRoundUpLastUnit(roundUp) self.roundUpLastUnit = roundUp end
function SecondsFormatterMixin:CanRoundUpLastUnit() return self.roundUpLastUnit end
function SecondsFormatterMixin:SetConvertToLower(lower) self.convertToLower = lower end
function SecondsFormatterMixin:SetDesiredUnitCount(count) self.unitCount = count end
function SecondsFormatterMixin:GetDesiredUnitCount() return self.unitCount or 2 end
function SecondsFormatterMixin:SetMinInterval(interval) self.minInterval = interval end
function SecondsFormatterMixin:GetMinInterval() return self.minInterval or SecondsFormatter.Interval.Seconds end
function SecondsFormatterMixin:SetStripIntervalWhitespace(strip) self.stripIntervalWhitespace = strip end
function SecondsFormatterMixin:GetStripIntervalWhitespace() return self.stripIntervalWhitespace end

function SecondsFormatterMixin:FormatZero(abbreviation) return self:Format(0, abbreviation) end

function SecondsFormatterMixin:Format(seconds, abbreviation)
  if seconds == nil then return "" end
  seconds = math.ceil(seconds)
  local style = ({ "long", "short", "letter" })[abbreviation or self:GetDefaultAbbreviation()]
  local smallest = 5 - self:GetMinInterval(seconds)
  local approximate = seconds > 0 and seconds < self:GetApproximationSeconds()
  local parts = terms(approximate and self:GetApproximationSeconds() or seconds, style,
    self:GetDesiredUnitCount(seconds), smallest, self:CanRoundUpLastUnit())
  parts[1] = parts[1] or _G[UNITS[smallest][style]]:format(0)
  for index, part in ipairs(parts) do
    if self:GetStripIntervalWhitespace() then part = part:gsub(" ", "") end
    parts[index] = self.convertToLower and part:lower() or part
  end
  return (approximate and "< " or "") .. table.concat(parts, TIME_UNIT_DELIMITER)
end
