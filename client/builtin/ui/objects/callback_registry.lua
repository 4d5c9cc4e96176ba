-- Named events with one callback for each owner, called in the order of registration.
--
-- Each callback runs behind a secure-call barrier, so neither its errors nor its taint reach the next one.

CallbackRegistryMixin = {}

local nextOwnerID = CreateCounter()

function CallbackRegistryMixin:OnLoad()
  self.callbacksByEvent = {}
end

function CallbackRegistryMixin:SetUndefinedEventsAllowed(allowed)
  self.isUndefinedEventAllowed = allowed
end

function CallbackRegistryMixin:GenerateCallbackEvents(events)
  -- A copy, because a mixin shares its tables with those made from it.
  self.Event = CopyTable(self.Event or {})
  for _, event in ipairs(events) do
    self.Event[event] = event
  end
end

function CallbackRegistryMixin.DoesFrameHaveEvent(frame, event)
  return frame.Event and frame.Event[event]
end

-- Addons clear an event from each of these. What lies under an event is not laid out as in the game.
function CallbackRegistryMixin:GetCallbackTables() return { self.callbacksByEvent } end

function CallbackRegistryMixin:HasRegistrantsForEvent(event)
  return self.callbacksByEvent[event] ~= nil and next(self.callbacksByEvent[event].byOwner) ~= nil
end

local function checkEvent(method, event)
  if type(event) ~= "string" then error(("CallbackRegistryMixin:%s 'event' requires string type."):format(method), 3) end
end

-- An entry that has gone stays in the list, emptied, until such entries outnumber the others. The list is then
-- replaced, not edited, so that a trigger under way keeps its place.
local function remove(callbacks, owner)
  local entry = callbacks.byOwner[owner]
  if not entry then return end
  entry.callback, callbacks.byOwner[owner] = nil, nil
  callbacks.gone = callbacks.gone + 1
  if callbacks.gone * 2 > #callbacks.list then
    callbacks.list, callbacks.gone = tFilter(callbacks.list, function(kept) return kept.callback end, true), 0
  end
end

---@param event string
---@param callback fun(owner: any, ...: any)
---@param owner? table|string
---@param ... any Goes between the owner and the event's own values.
---@return any owner
function CallbackRegistryMixin:RegisterCallback(event, callback, owner, ...)
  checkEvent("RegisterCallback", event)
  if type(callback) ~= "function" then
    error("CallbackRegistryMixin:RegisterCallback 'func' requires function type.", 2)
  elseif type(owner) == "number" then
    error("CallbackRegistryMixin:RegisterCallback 'owner' as number is reserved internally.", 2)
  end
  if owner == nil then owner = nextOwnerID() end
  local callbacks = self.callbacksByEvent[event] or { list = {}, byOwner = {}, gone = 0 }
  self.callbacksByEvent[event] = callbacks
  remove(callbacks, owner)
  callbacks.byOwner[owner] = { callback = GenerateClosure(callback, owner, ...) }
  table.insert(callbacks.list, callbacks.byOwner[owner])
  return owner
end

function CallbackRegistryMixin:RegisterCallbackWithHandle(event, ...)
  local owner = self:RegisterCallback(event, ...)
  return { Unregister = function() self:UnregisterCallback(event, owner) end }
end

function CallbackRegistryMixin:UnregisterCallback(event, owner)
  checkEvent("UnregisterCallback", event)
  if owner == nil then error("CallbackRegistryMixin:UnregisterCallback 'owner' is required.", 2) end
  if self.callbacksByEvent[event] then remove(self.callbacksByEvent[event], owner) end
end

function CallbackRegistryMixin:UnregisterEvents()
  wipe(self.callbacksByEvent)
end

function CallbackRegistryMixin:UnregisterEventsByEventTable(events)
  for event in pairs(events) do
    self.callbacksByEvent[event] = nil
  end
end

local function call(list, index, ...)
  local callback = list[index].callback
  if callback then callback(...) end
end

local function callAll(registry, event, ...)
  local list = registry.callbacksByEvent[event] and registry.callbacksByEvent[event].list
  for index = 1, SafeLength(list) do
    securecallfunction(call, list, index, ...)
  end
end

function CallbackRegistryMixin:TriggerEvent(event, ...)
  checkEvent("TriggerEvent", event)
  if not (self.isUndefinedEventAllowed or self.Event and self.Event[event]) then
    error(("CallbackRegistryMixin:TriggerEvent event '%s' doesn't exist."):format(event), 2)
  end
  securecallfunction(callAll, self, event, ...)
end
