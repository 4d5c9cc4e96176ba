-- Pools that hand out released objects again, since widgets are never destroyed.

local Pool = {}

function Pool:Init(create, reset, capacity)
  self.createFunc, self.resetFunc, self.capacity = create, reset or nop, capacity or math.huge
  self.activeObjects, self.inactiveObjects, self.activeObjectCount = {}, {}, 0
end

function Pool:Acquire()
  if self.activeObjectCount >= self.capacity then return nil, false end
  local object = table.remove(self.inactiveObjects)
  local isNew = object == nil
  if isNew then
    object = self.createFunc(self)
    assert(type(object) == "table", "A pool's creation function must return a table")
    self.resetFunc(self, object, true)
  end
  self.activeObjects[object] = true
  self.activeObjectCount = self.activeObjectCount + 1
  return object, isNew
end

function Pool:Release(object, mayBeForeign)
  if not self:IsActive(object) then
    assertsafe(mayBeForeign, "Attempted to release an object that is not active in this pool")
    return false
  end
  self.resetFunc(self, object, false)
  self.activeObjects[object] = nil
  self.activeObjectCount = self.activeObjectCount - 1
  table.insert(self.inactiveObjects, object)
  return true
end

function Pool:ReleaseAll()
  for object in pairs(self.activeObjects) do
    self:Release(object)
  end
end

function Pool:IsActive(object) return self.activeObjects[object] ~= nil end
function Pool:GetNumActive() return self.activeObjectCount end
function Pool:EnumerateActive() return pairs(self.activeObjects) end
function Pool:GetNextActive(current) return (next(self.activeObjects, current)) end

function Pool:DoesObjectBelongToPool(object)
  return self:IsActive(object) or tContains(self.inactiveObjects, object)
end

---@param create fun(pool: table): table
---@param reset? fun(pool: table, object: table, isNew: boolean) Runs on creation and on release.
---@param capacity? integer
---@return table pool
function CreateObjectPool(create, reset, capacity)
  return CreateAndInitFromMixin(Pool, create, reset, capacity)
end

function Pool_HideAndClearAnchors(_, region)
  region:Hide()
  region:ClearAllPoints()
end

function Pool_HideAndSetToDefaults(_, region)
  region:SetToDefaults()
  region:Hide()
end

local function regionPool(template, create, reset, capacity)
  local pool = CreateObjectPool(create, reset or Pool_HideAndClearAnchors, capacity)
  pool.GetTemplate = function() return template end
  return pool
end

function CreateFramePool(frameType, parent, template, reset, _, initialize, capacity)
  return regionPool(template, function()
    local frame = CreateFrame(frameType, nil, parent, template)
    if initialize then initialize(frame) end
    return frame
  end, reset, capacity)
end

local function layeredPools(method)
  return function(parent, layer, subLayer, template, reset, capacity)
    local function create() return parent[method](parent, nil, layer, template, subLayer) end
    return regionPool(template, create, reset, capacity)
  end
end

CreateTexturePool = layeredPools("CreateTexture")
CreateMaskTexturePool = layeredPools("CreateMaskTexture")
CreateFontStringPool = layeredPools("CreateFontString")
CreateSecureObjectPool = CreateObjectPool
CreateSecureFramePool = CreateFramePool
CreateSecureTexturePool = CreateTexturePool
CreateSecureMaskTexturePool = CreateMaskTexturePool
CreateSecureFontStringPool = CreateFontStringPool
CreateUnsecuredMaskTexturePool = CreateMaskTexturePool
CreateUnsecuredObjectPool = CreateObjectPool
CreateUnsecuredTexturePool = CreateTexturePool
CreateUnsecuredFontStringPool = CreateFontStringPool
CreateUnsecuredRegionPoolInstance = regionPool

function CreateUnsecuredFramePool(frameType, parent, template, reset, capacity)
  return CreateFramePool(frameType, parent, template, reset, nil, nil, capacity)
end

-- One frame pool for each template and specialization.
local Collection = {}

local function poolKey(template, specialization)
  return tostring(template) .. "/" .. tostring(specialization)
end

function Collection:GetPool(template, specialization)
  return self.pools[poolKey(template, specialization)]
end

-- A specialization is a mixin or a function to apply to each new frame.
function Collection:CreatePool(frameType, parent, template, reset, forbidden, specialization, capacity)
  local initialize = type(specialization) == "table"
    and function(frame) FrameUtil.SpecializeFrameWithMixins(frame, specialization) end or specialization
  local pool = CreateFramePool(frameType, parent, template, reset, forbidden, initialize, capacity)
  self.pools[poolKey(template, specialization)] = pool
  return pool
end

function Collection:GetOrCreatePool(frameType, parent, template, reset, forbidden, specialization, capacity)
  local pool = self:GetPool(template, specialization)
  if pool then return pool, false end
  return self:CreatePool(frameType, parent, template, reset, forbidden, specialization, capacity), true
end

function Collection:Acquire(template, specialization)
  return self:GetPool(template, specialization):Acquire()
end

function Collection:IsActive(object)
  return ContainsIf(self.pools, function(pool) return pool:IsActive(object) end)
end

function Collection:Release(object)
  local released = ContainsIf(self.pools, function(pool) return pool:Release(object, true) end)
  assertsafe(released, "Attempted to release an object that is not active in this pool collection")
end

function Collection:ReleaseAll()
  TableUtil.Execute(self.pools, Pool.ReleaseAll)
end

function Collection:ReleaseAllByTemplate(template, specialization)
  FunctionUtil.SafeInvokeMethod(self:GetPool(template, specialization), "ReleaseAll")
end

function Collection:GetNumActive()
  return Accumulate(TableUtil.Transform(self.pools, Pool.GetNumActive))
end

function Collection:EnumerateActive()
  local active = {}
  for _, pool in pairs(self.pools) do
    MergeTable(active, pool.activeObjects)
  end
  return pairs(active)
end

function Collection:EnumerateActiveByTemplate(template, specialization)
  local pool = self:GetPool(template, specialization)
  if pool then return pool:EnumerateActive() end
  return nop
end

function CreateFramePoolCollection()
  return Mixin({ pools = {} }, Collection)
end

CreateUnsecuredFramePoolCollection = CreateFramePoolCollection
CreateSecureFramePoolCollection = CreateFramePoolCollection

function CreateTemplateInfoCache()
  local infos, onAdded = {}, nop
  return {
    SetInfoAddedCallback = function(_, callback) onAdded = callback or nop end,
    FlushTemplateInfos = function() infos = {} end,
    GetTemplateInfos = function() return infos end,
    GetTemplateInfo = function(_, name)
      if not infos[name] then
        infos[name] = C_XMLUtil.GetTemplateInfo(name)
        onAdded(infos[name])
      end
      return infos[name]
    end,
  }
end

-- Pooled frames, asked for by the name of a template or of a type.
local Factory = {}

function Factory:Create(parent, name, reset)
  local info = self.templateInfoCache:GetTemplateInfo(name)
  local pool = self.poolCollection:GetPool(name)
  if not pool then
    pool = CreateFramePool(info and info.type or name, parent, info and name, reset)
    self.poolCollection.pools[poolKey(name)] = pool
  end
  local frame, isNew = pool:Acquire()
  return frame, isNew, info
end

function Factory:GetTemplateInfoCache() return self.templateInfoCache end
function Factory:GetNumActive() return self.poolCollection:GetNumActive() end
function Factory:Release(frame) self.poolCollection:Release(frame) end
function Factory:ReleaseAll() self.poolCollection:ReleaseAll() end

function CreateFrameFactory()
  return Mixin({ poolCollection = CreateFramePoolCollection(), templateInfoCache = CreateTemplateInfoCache() }, Factory)
end
