-- Numbers of any width in bits, packed into base 64 with the lowest bit first. Talent loadouts are shared so.

local ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

local function appendBits(bits, width, value)
  for place = 0, width - 1 do
    bits[#bits + 1] = math.floor(value / 2 ^ place) % 2
  end
end

local function readBits(bits, first, width)
  local value = 0
  for place = 0, width - 1 do
    value = value + (bits[first + place] or 0) * 2 ^ place
  end
  return value
end

ExportUtil = {}

function ExportUtil.ConvertToBase64(entries)
  local bits, letters = {}, {}
  for _, entry in ipairs(entries) do
    if entry.value >= 2 ^ entry.bitWidth then error(("%d does not fit in %d bits"):format(entry.value, entry.bitWidth), 2) end
    appendBits(bits, entry.bitWidth, entry.value)
  end
  for first = 1, #bits, 6 do
    local index = readBits(bits, first, 6) + 1
    letters[#letters + 1] = ALPHABET:sub(index, index)
  end
  return table.concat(letters)
end

function ExportUtil.ConvertFromBase64(text)
  local values = {}
  for letter in text:gmatch("[%w+/]") do
    values[#values + 1] = ALPHABET:find(letter, 1, true) - 1
  end
  return values
end

function ExportUtil.MakeExportDataStream() return CreateAndInitFromMixin(ExportDataStreamMixin) end
function ExportUtil.MakeImportDataStream(text) return CreateAndInitFromMixin(ImportDataStreamMixin, text) end

ExportDataStreamMixin = {}

function ExportDataStreamMixin:Init() self.dataEntries = {} end
function ExportDataStreamMixin:AddValue(width, value) table.insert(self.dataEntries, { bitWidth = width, value = value }) end
function ExportDataStreamMixin:GetExportString() return ExportUtil.ConvertToBase64(self.dataEntries) end

ImportDataStreamMixin = {}

function ImportDataStreamMixin:Init(text)
  self.dataValues, self.bits, self.position = ExportUtil.ConvertFromBase64(text), {}, 1
  TableUtil.Execute(self.dataValues, function(value) appendBits(self.bits, 6, value) end)
end

function ImportDataStreamMixin:GetNumberOfBits() return #self.bits end

function ImportDataStreamMixin:ExtractValue(width)
  if self.position > #self.bits then return nil end
  self.position = self.position + width
  return readBits(self.bits, self.position - width, width)
end
