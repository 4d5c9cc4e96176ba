-- Colour objects and colour codes.

FONT_COLOR_CODE_CLOSE = "|r"

---@class ColorMixin
---@field r number
---@field g number
---@field b number
---@field a number
ColorMixin = {}

function ColorMixin:SetRGBA(r, g, b, a)
  self.r, self.g, self.b, self.a = r, g, b, a or 1
end

function ColorMixin:OnLoad(r, g, b, a) self:SetRGBA(r, g, b, a) end
function ColorMixin:SetRGB(r, g, b) self:SetRGBA(r, g, b) end
function ColorMixin:GetRGB() return self.r, self.g, self.b end
function ColorMixin:GetRGBA() return self.r, self.g, self.b, self.a end

local function byte(channel)
  return math.floor(channel * 255 + 0.5)
end

function ColorMixin:GetRGBAsBytes()
  return byte(self.r), byte(self.g), byte(self.b)
end

function ColorMixin:GetRGBAAsBytes()
  return byte(self.r), byte(self.g), byte(self.b), byte(self.a or 1)
end

function ColorMixin:IsRGBEqualTo(other)
  return self.r == other.r and self.g == other.g and self.b == other.b
end

function ColorMixin:IsEqualTo(other)
  return self:IsRGBEqualTo(other) and self.a == other.a
end

function ColorMixin:GenerateHexColor() return C_ColorUtil.GenerateTextColorCode(self) end
function ColorMixin:GenerateHexColorNoAlpha() return ("%02X%02X%02X"):format(self:GetRGBAsBytes()) end
function ColorMixin:GenerateHexColorMarkup() return "|c" .. self:GenerateHexColor() end
function ColorMixin:WrapTextInColorCode(text) return WrapTextInColor(text, self) end

---@param r number From 0 to 1, as are the others.
---@param g number
---@param b number
---@param a? number
---@return ColorMixin
function CreateColor(r, g, b, a)
  local color = CreateFromMixins(ColorMixin)
  color:OnLoad(r, g, b, a)
  return color
end

function CreateColorFromBytes(r, g, b, a)
  return CreateColor(r / 255, g / 255, b / 255, (a or 255) / 255)
end

function ExtractColorValueFromHex(hex, index)
  return tonumber(hex:sub(index, index + 1), 16) / 255
end

-- `layout` spells the order of the channels, as in "AARRGGBB".
local function fromHex(hex, layout)
  if #hex ~= #layout then
    CallErrorHandler(("A colour must be hexadecimal digits in the form %s, not '%s'"):format(layout, hex))
    return nil
  end
  local function channel(letter)
    local index = layout:find(letter)
    return index and ExtractColorValueFromHex(hex, index)
  end
  return CreateColor(channel("R"), channel("G"), channel("B"), channel("A"))
end

function CreateColorFromHexString(hex) return fromHex(hex, "AARRGGBB") end
function CreateColorFromRGBAHexString(hex) return fromHex(hex, "RRGGBBAA") end
function CreateColorFromRGBHexString(hex) return fromHex(hex, "RRGGBB") end

function AreColorsEqual(left, right)
  if left and right then return left:IsEqualTo(right) end
  return left == right
end

function WrapTextInColorCode(text, hex)
  return ("|c%s%s|r"):format(hex, text)
end

function WrapTextInColor(text, color)
  return WrapTextInColorCode(text, ColorMixin.GenerateHexColor(color))
end

function RGBToColorCode(r, g, b)
  return ("|cff%02x%02x%02x"):format(r * 255, g * 255, b * 255)
end

function RGBTableToColorCode(color)
  return RGBToColorCode(color.r, color.g, color.b)
end
