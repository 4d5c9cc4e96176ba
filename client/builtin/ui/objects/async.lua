-- Waiting for the server to send an item's or a spell's data.
local private = ...

-- Returns an object whose `AddCancelableCallback(id, callback)` gives a function that cancels the wait. A failed load
-- calls nobody.
---@param event string
---@param isCached fun(id: integer): boolean
---@param request fun(id: integer)
---@return table
function private.CreateDataWaiter(event, isCached, request)
  local waiting = {}
  local listener = CreateFrame("Frame")
  listener:RegisterEvent(event)
  listener:SetScript("OnEvent", function(_, _, id, success)
    local entries = waiting[id]
    waiting[id] = nil
    for _, entry in ipairs(success and entries or {}) do
      if entry.callback then securecallfunction(entry.callback) end
      entry.callback = nil
    end
  end)

  local function wait(_, id, callback)
    local entry = {}
    if isCached(id) then
      xpcall(callback, CallErrorHandler)
    else
      entry.callback = callback
      table.insert((GetOrCreateTableEntry(waiting, id)), entry)
      request(id)
    end
    return function()
      local pending = entry.callback ~= nil
      entry.callback = nil
      return pending
    end
  end
  return { AddCallback = wait, AddCancelableCallback = wait }
end

-- Calls back once all the items and spells added to it have loaded.
ContinuableContainer = {}

local function finish(container)
  local callback = container.callbackFunction
  if not callback or container:AreAnyLoadsOutstanding() then return false end
  container.callbackFunction = nil
  callback()
  return true
end

function ContinuableContainer.Create()
  return CreateFromMixins(ContinuableContainer)
end

function ContinuableContainer:AddContinuable(object)
  self.numOutstanding = self:GetNumOutstandingLoads() + 1
  local wait = object.ContinueWithCancelOnItemLoad or object.ContinueWithCancelOnSpellLoad
  local cancel = wait(object, function()
    self.numOutstanding = self.numOutstanding - 1
    finish(self)
  end)
  table.insert((GetOrCreateTableEntry(self, "cancellers")), cancel)
end

function ContinuableContainer:AddContinuables(objects)
  for _, object in ipairs(objects) do
    self:AddContinuable(object)
  end
end

function ContinuableContainer:GetNumOutstandingLoads() return self.numOutstanding or 0 end
function ContinuableContainer:AreAnyLoadsOutstanding() return self:GetNumOutstandingLoads() > 0 end

function ContinuableContainer:CheckIfSatisfied() return finish(self) end

function ContinuableContainer:ContinueOnLoad(callback)
  if type(callback) ~= "function" then error("Usage: ContinuableContainer:ContinueOnLoad(callbackFunction)", 2) end
  self.callbackFunction = callback
  return finish(self)
end

function ContinuableContainer:Cancel()
  TableUtil.Execute(self.cancellers or {}, function(cancel) cancel() end)
  self.cancellers, self.numOutstanding, self.callbackFunction = nil, nil, nil
end
