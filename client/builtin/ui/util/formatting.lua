-- Numbers, money and text as the UI shows them.

function FormatLargeNumber(amount)
  local sign, digits, rest = tostring(amount):match("^(%-?)(%d*)(.*)$")
  local grouped = digits:reverse():gsub("(%d%d%d)", "%1" .. LARGE_NUMBER_SEPERATOR)
  if #digits % 3 == 0 then grouped = grouped:sub(1, -1 - #LARGE_NUMBER_SEPERATOR) end
  return sign .. grouped:reverse() .. rest
end

function FormatPercentage(fraction, rounded)
  return PERCENTAGE_STRING:format(rounded and Round(fraction * 100) or fraction * 100)
end

function FormatFraction(numerator, denominator)
  return GENERIC_FRACTION_STRING:format(numerator, denominator)
end

function FormatValueWithSign(value)
  return (value < 0 and "" or "+") .. value
end

local function coins(amount, metal)
  if GetCVarBool("colorblindMode") then return amount .. _G[metal:upper() .. "_AMOUNT_SYMBOL"] end
  return ("%s|TInterface\\MoneyFrame\\UI-%sIcon:0:0:2:0|t"):format(amount, metal)
end

---@param money integer In copper.
---@param separateThousands? boolean
---@return string
function GetMoneyString(money, separateThousands)
  local gold, silver, copper = math.floor(money / 10000), math.floor(money / 100 % 100), math.floor(money % 100)
  local parts = {}
  if gold > 0 then parts[1] = coins(separateThousands and FormatLargeNumber(gold) or gold, "Gold") end
  if silver > 0 then parts[#parts + 1] = coins(silver, "Silver") end
  if copper > 0 or #parts == 0 then parts[#parts + 1] = coins(copper, "Copper") end
  return table.concat(parts, " ")
end

function GetDenominationsFromCopper(money)
  return C_CurrencyInfo.GetCoinText(money, " ")
end

function GetCurrencyString(id, amount, colorCode)
  local info = C_CurrencyInfo.GetCurrencyInfo(id)
  if not info then return "" end
  return ("%s%s|r |T%s:0|t"):format(colorCode or HIGHLIGHT_FONT_COLOR_CODE, amount or info.quantity, info.iconFileID)
end

function SplitTextIntoLines(text, delimiter)
  local lines = {}
  for line in (text .. delimiter):gmatch("(.-)" .. delimiter) do
    lines[#lines + 1] = line
  end
  return lines
end

function StringContains(text, part)
  return text:find(part, 1, true) ~= nil
end

function StringSplitIntoTable(separator, text)
  return { strsplit(separator, text) }
end

function UserInputNonEmpty(text)
  return text and strtrim(text) ~= ""
end

function UserEditBoxNonEmpty(editBox)
  return UserInputNonEmpty(editBox:GetText())
end

function StringToBoolean(text, default)
  text = text:lower()
  if text:find("^[0nf]") or text == "off" or text == "disabled" then return false end
  if text:find("^[1-9yt]") or text == "on" or text == "enabled" then return true end
  return default
end

function ConfirmationStringMatches(text, expected)
  return strtrim(text):upper() == expected:upper()
end

function ConfirmationEditBoxMatches(editBox, expected)
  return ConfirmationStringMatches(editBox:GetText(), expected)
end
