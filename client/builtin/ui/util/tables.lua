-- Searching, copying and reshaping tables.

function tContains(tbl, item)
  return (FindInTable(tbl, item)) ~= nil
end

function tIndexOf(tbl, item)
  for index, value in ipairs(tbl) do
    if value == item then return index end
  end
end

function FindInTable(tbl, wanted)
  for key, value in pairs(tbl) do
    if value == wanted then return key, value end
  end
  return nil
end

function FindInTableIf(tbl, predicate)
  for key, value in pairs(tbl) do
    if predicate(value) then return key, value end
  end
  return nil
end

function FindValueInTableIf(tbl, predicate)
  local _, value = FindInTableIf(tbl, predicate)
  return value
end

function ContainsIf(tbl, predicate)
  return FindInTableIf(tbl, predicate) ~= nil
end

---@param tbl any[]
---@param item any
---@return integer removed Every match goes.
function tDeleteItem(tbl, item)
  local removed = 0
  for index = #tbl, 1, -1 do
    if tbl[index] == item then
      table.remove(tbl, index)
      removed = removed + 1
    end
  end
  return removed
end

function tUnorderedRemove(tbl, index)
  local last = #tbl
  tbl[index] = tbl[last]
  tbl[last] = nil
end

---@param tbl any[]
---@param item any
---@return integer? index Nil if the item is there already.
function tInsertUnique(tbl, item)
  if tContains(tbl, item) then return nil end
  tbl[#tbl + 1] = item
  return #tbl
end

function tAppendAll(tbl, added)
  for _, value in ipairs(added) do
    tbl[#tbl + 1] = value
  end
end

function tInvert(tbl)
  local inverted = {}
  for key, value in pairs(tbl) do
    inverted[value] = key
  end
  return inverted
end

---@param tbl table
---@param predicate fun(value: any): any
---@param isArray? boolean Whether to close the gaps.
---@return table
function tFilter(tbl, predicate, isArray)
  local kept = {}
  for key, value in (isArray and ipairs or pairs)(tbl) do
    if predicate(value) then kept[isArray and #kept + 1 or key] = value end
  end
  return kept
end

-- Tables nested deeper than `depth` levels (1 by default) count as equal.
function tCompare(left, right, depth)
  depth = depth or 1
  for key, value in pairs(left) do
    local other = right[key]
    if type(value) == "table" and type(other) == "table" then
      if depth > 1 and not tCompare(value, other, depth - 1) then return false end
    elseif value ~= other then
      return false
    end
  end
  for key in pairs(right) do
    if left[key] == nil then return false end
  end
  return true
end

---@generic T: table
---@param source T
---@param shallow? boolean
---@return T copy Without metatables.
function CopyTable(source, shallow)
  local copy = {}
  for key, value in pairs(source) do
    copy[key] = not shallow and type(value) == "table" and CopyTable(value) or value
  end
  return copy
end

function CopyTableSafe(source, shallow)
  return source and CopyTable(source, shallow) or nil
end

function MergeTable(destination, source)
  for key, value in pairs(source) do
    destination[key] = value
  end
end

function SetTablePairsToTable(destination, source)
  MergeTable(wipe(destination), source)
end

function CopyValuesAsKeys(tbl)
  local set = {}
  for _, value in ipairs(tbl) do
    set[value] = value
  end
  return set
end

local function collect(tbl, pick)
  local list = {}
  for key, value in pairs(tbl) do
    list[#list + 1] = pick(key, value)
  end
  return list
end

function GetKeysArray(tbl)
  return collect(tbl, function(key) return key end)
end

function GetValuesArray(tbl)
  return collect(tbl, function(_, value) return value end)
end

function GetPairsArray(tbl)
  return collect(tbl, function(key, value) return { key = key, value = value } end)
end

function GetKeysArraySortedByValue(tbl)
  local keys = GetKeysArray(tbl)
  table.sort(keys, function(a, b) return tbl[a] < tbl[b] end)
  return keys
end

function CountTable(tbl)
  local count = 0
  for _ in pairs(tbl) do
    count = count + 1
  end
  return count
end

function TableIsEmpty(tbl)
  return next(tbl) == nil
end

function TableHasAnyEntries(tbl)
  return next(tbl) ~= nil
end

function SafeLength(tbl)
  return tbl and #tbl or 0
end

function AccumulateOp(tbl, operation)
  return Accumulate(TableUtil.Transform(tbl, operation))
end

function Accumulate(tbl)
  local sum = 0
  for _, value in pairs(tbl) do
    sum = sum + value
  end
  return sum
end

---@param tbl table
---@param key any
---@param default? any A new table, if left out.
---@return any entry
---@return boolean isNew
function GetOrCreateTableEntry(tbl, key, default)
  local isNew = tbl[key] == nil
  if isNew then tbl[key] = default == nil and {} or default end
  return tbl[key], isNew
end

function GetOrCreateTableEntryByCallback(tbl, key, create)
  local isNew = tbl[key] == nil
  if isNew then tbl[key] = create(key) end
  return tbl[key], isNew
end

function GetRandomArrayEntry(array)
  return array[math.random(#array)]
end

function SafePack(...)
  return { n = select("#", ...), ... }
end

function SafeUnpack(tbl, first)
  return unpack(tbl, first or 1, tbl.n)
end

local function enumerator(tbl, first, last, step)
  return function(_, index)
    index = index + step
    if (last - index) * step >= 0 then return index, tbl[index] end
  end, tbl, first - step
end

function CreateTableEnumerator(tbl, first, last)
  return enumerator(tbl, first or 1, math.min(last or #tbl, #tbl), 1)
end

function CreateTableReverseEnumerator(tbl, first, last)
  return enumerator(tbl, math.min(last or #tbl, #tbl), first or 1, -1)
end

function ipairs_reverse(tbl)
  return enumerator(tbl, #tbl, 1, -1)
end

TableUtil = { Constants = { AssociativePriorityTable = true, ArraylikePriorityTable = false, IsIndexTable = true } }

function TableUtil.Execute(tbl, operation)
  for _, value in pairs(tbl) do
    operation(value)
  end
end

function TableUtil.Transform(tbl, operation)
  return collect(tbl, function(_, value) return operation(value) end)
end

function TableUtil.TrySet(tbl, key)
  local isNew = not tbl[key]
  tbl[key] = tbl[key] or true
  return isNew
end

function TableUtil.SafeCountTable(tbl, isArray)
  return tbl and (isArray and #tbl or CountTable(tbl)) or 0
end

function TableUtil.CopyUnique(tbl, isArray)
  local seen = {}
  return tFilter(tbl, function(value) return TableUtil.TrySet(seen, value) end, isArray)
end

local function best(tbl, score, sign)
  local winner, top
  for _, value in pairs(tbl) do
    local scored = score(value) * sign
    if not top or scored > top then winner, top = value, scored end
  end
  return winner
end

function TableUtil.FindMax(tbl, score)
  return best(tbl, score, 1)
end

function TableUtil.FindMin(tbl, score)
  return best(tbl, score, -1)
end

-- A list that keeps itself sorted. If it is associative, `list[key] = value` adds, replaces and removes.
function TableUtil.CreatePriorityTable(comesFirst, isAssociative)
  local list, entries = {}, {}
  local function positionOf(key)
    return isAssociative and FindInTableIf(entries, function(entry) return entry.key == key end) or not isAssociative and key
  end
  local function insert(key, value)
    local position = FindInTableIf(entries, function(entry) return comesFirst(value, entry.value) end)
    table.insert(entries, position or #entries + 1, { key = key, value = value })
  end
  local function valueAt(position) return entries[position] and entries[position].value end
  function list.Get(_, key) return valueAt(positionOf(key)) end
  function list.GetTop() return valueAt(1) end
  function list.GetBottom() return valueAt(#entries) end
  function list.Size() return #entries end
  function list.Clear() wipe(entries) end
  function list.Pop() return (table.remove(entries, 1) or {}).value end
  function list.Remove(_, key)
    if entries[positionOf(key)] then table.remove(entries, positionOf(key)) end
  end
  function list.Iterate(_, visit, ...)
    for position, entry in ipairs(entries) do
      if visit(isAssociative and entry.key or position, entry.value, ...) then return end
    end
  end
  if not isAssociative then list.Insert = function(_, value) insert(nil, value) end end
  return setmetatable(list, {
    __index = list.Get,
    __newindex = function(_, key, value)
      assert(isAssociative, "Use Insert to add to a priority table that is not associative")
      list:Remove(key)
      if value ~= nil then insert(key, value) end
    end,
  })
end
