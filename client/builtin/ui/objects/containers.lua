-- `SecureTypes`: containers and cells that take no secret. In the game they also keep an addon's
-- taint from secure readers; here only addons use them.

SecureTypes = {}

local function plain(value)
  if issecretvalue(value) then error("a secure container cannot hold a secret value", 3) end
  return value
end

-- `reads` work on the entries themselves. Any other key of a container is one of its entries.
local function containerOf(reads, store)
  reads.GetValue, reads.Wipe, reads.Enumerate, reads.ExecuteRange = rawget, wipe, pairs, secureexecuterange
  reads.IsEmpty = TableIsEmpty
  reads.ExecuteTable = function(entries, use) use(entries) end
  local methods = {}
  for name, read in pairs(reads) do
    methods[name] = function(self, ...) return read(self.tbl, ...) end
  end
  local metatable = {
    __index = function(self, key) return methods[key] or self.tbl[key] end,
    __newindex = function(self, key, value) store(self.tbl, key, value) end,
  }
  return function(mixin) return Mixin(setmetatable({ tbl = {} }, metatable), mixin or {}) end
end

local function set(entries, key, value) entries[plain(key)] = plain(value) end

SecureTypes.CreateSecureMap = containerOf({
  SetValue = set,
  ClearValue = function(entries, key) entries[key] = nil end,
  HasKey = function(entries, key) return entries[key] ~= nil end,
  GetNext = next,
  GetSize = CountTable,
}, set)

local function insert(entries, value, index) table.insert(entries, plain(index) or #entries + 1, plain(value)) end

SecureTypes.CreateSecureArray = containerOf({
  Insert = insert,
  UniqueInsert = function(entries, value, index)
    if not tContains(entries, value) then insert(entries, value, index) end
  end,
  Remove = function(entries, index) return table.remove(entries, index or #entries) end,
  RemoveValue = tDeleteItem,
  FindInTableIf = FindInTableIf,
  ContainsIf = ContainsIf,
  Contains = tContains,
  GetSize = table.getn,
  HasValues = function(entries) return #entries > 0 end,
  EnumerateReverse = ipairs_reverse,
  EnumerateIterator = function(entries, iterate) return iterate(entries) end,
}, function(entries, index, value) insert(entries, value, index) end)

function SecureTypes.CreateSecureStack()
  local entries = {}
  return {
    Push = function(_, value) insert(entries, value) end,
    Pop = function() return table.remove(entries) end,
    Contains = function(_, value) return tContains(entries, value) end,
  }
end

local function cell(value, methods)
  function methods:GetValue() return self.value end
  function methods:SetValue(new) self.value = plain(new) end
  methods.value = value
  return methods
end

function SecureTypes.CreateSecureValue(value) return cell(plain(value), {}) end

function SecureTypes.CreateSecureNumber(value)
  return cell(plain(value) or 0, {
    Add = function(self, amount) self:SetValue(self.value + amount) end,
    Subtract = function(self, amount) self:Add(-amount) end,
    Increment = function(self) self:Add(1) end,
    Decrement = function(self) self:Add(-1) end,
  })
end

function SecureTypes.CreateSecureBoolean(value)
  return cell(plain(value) == true, {
    ToggleValue = function(self) self.value = not self.value end,
    IsTrue = function(self) return self.value == true end,
  })
end

function SecureTypes.CreateSecureFunction()
  local held
  return {
    SetFunction = function(_, new) held = plain(new) or nil end,
    IsSet = function() return held ~= nil end,
    GetWrapperSecure = function() return held end,
    CallFunction = function(_, ...) return securecallfunction(held, ...) end,
    CallFunctionIfSet = function(self, ...)
      if held then return self:CallFunction(...) end
      return false
    end,
  }
end
