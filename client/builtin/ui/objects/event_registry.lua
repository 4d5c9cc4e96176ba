-- The registry that the whole UI shares. It also passes on the game's events while someone wants them.

EventRegistry = CreateFromMixins(CallbackRegistryMixin)

-- Addons make registries of their own from this one, so each gets its own frame.
function EventRegistry:OnLoad()
  CallbackRegistryMixin.OnLoad(self)
  self:SetUndefinedEventsAllowed(true)
  self.timesWanted, self.updatersByOwner, self.frameEventFrame = {}, {}, CreateFrame("Frame")
  self.frameEventFrame:SetScript("OnEvent", function(_, ...) self:TriggerEvent(...) end)
end

EventRegistry:OnLoad()

function EventRegistry:RegisterFrameEvent(event)
  self.frameEventFrame:RegisterEvent(event)
  self.timesWanted[event] = (self.timesWanted[event] or 0) + 1
end

function EventRegistry:UnregisterFrameEvent(event)
  self.timesWanted[event] = math.max((self.timesWanted[event] or 0) - 1, 0)
  if self.timesWanted[event] == 0 then self.frameEventFrame:UnregisterEvent(event) end
end

function EventRegistry:RegisterForOnUpdate(owner, callback)
  self.updatersByOwner[owner] = callback
  self.frameEventFrame:SetScript("OnUpdate", function(_, elapsed)
    for each, update in pairs(self.updatersByOwner) do update(each, elapsed) end
  end)
end

function EventRegistry:UnregisterForOnUpdate(owner)
  self.updatersByOwner[owner] = nil
  if not next(self.updatersByOwner) then self.frameEventFrame:SetScript("OnUpdate", nil) end
end

function EventRegistry:RegisterFrameEventAndCallback(event, ...)
  self:RegisterFrameEvent(event)
  return self:RegisterCallback(event, ...)
end

function EventRegistry:UnregisterFrameEventAndCallback(event, owner)
  self:UnregisterFrameEvent(event)
  self:UnregisterCallback(event, owner)
end

function EventRegistry:RegisterFrameEventAndCallbackWithHandle(event, ...)
  local owner = self:RegisterFrameEventAndCallback(event, ...)
  return { Unregister = function() self:UnregisterFrameEventAndCallback(event, owner) end }
end

EventUtil = {}

-- The callback runs for the first such event whose payload begins with the given values.
function EventUtil.RegisterOnceFrameEventAndCallback(event, callback, ...)
  local required = SafePack(...)
  local handle
  handle = EventRegistry:RegisterFrameEventAndCallbackWithHandle(event, function(_, ...)
    for index = 1, required.n do
      if required[index] ~= select(index, ...) then return end
    end
    handle:Unregister()
    callback(...)
  end)
end

function EventUtil.ContinueAfterAllEvents(callback, ...)
  local remaining = select("#", ...)
  for index = 1, remaining do
    EventUtil.RegisterOnceFrameEventAndCallback(select(index, ...), function()
      remaining = remaining - 1
      if remaining == 0 then callback() end
    end)
  end
end

function EventUtil.ContinueOnAddOnLoaded(name, callback)
  if select(2, C_AddOns.IsAddOnLoaded(name)) then return callback() end
  EventUtil.RegisterOnceFrameEventAndCallback("ADDON_LOADED", callback, name)
end

function EventUtil.ContinueOnPlayerLogin(callback)
  if IsLoggedIn() then return callback() end
  EventUtil.RegisterOnceFrameEventAndCallback("PLAYER_LOGIN", callback)
end

-- VARIABLES_LOADED comes just before the login.
function EventUtil.AreVariablesLoaded()
  return IsLoggedIn()
end

function EventUtil.ContinueOnVariablesLoaded(callback)
  if IsLoggedIn() then return callback() end
  EventUtil.RegisterOnceFrameEventAndCallback("VARIABLES_LOADED", callback)
end

CallbackHandleContainerMixin = {}

function CallbackHandleContainerMixin:Init() self.handles = {} end
function CallbackHandleContainerMixin:AddHandle(handle) table.insert(self.handles, handle) end
function CallbackHandleContainerMixin:IsEmpty() return #self.handles == 0 end

function CallbackHandleContainerMixin:RegisterCallback(registry, ...)
  self:AddHandle(registry:RegisterCallbackWithHandle(...))
end

function CallbackHandleContainerMixin:Unregister()
  for _, handle in ipairs(self.handles) do
    handle:Unregister()
  end
  self:Init()
end

function EventUtil.CreateCallbackHandleContainer()
  return CreateAndInitFromMixin(CallbackHandleContainerMixin)
end
