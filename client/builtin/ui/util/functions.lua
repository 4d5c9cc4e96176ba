-- Closures, deferred calls and error reporting.

function nop() end

local function bindFirst(f, first)
  return function(...) return f(first, ...) end
end

---@param f function
---@param ... any Goes before the arguments of each call.
---@return function
function GenerateClosure(f, ...)
  local count = select("#", ...)
  if count == 0 then return function(...) return f(...) end end
  for index = 1, count do
    f = bindFirst(f, (select(index, ...)))
  end
  return f
end

-- Like GenerateClosure, but the closure ignores its own arguments.
function GenerateFlatClosure(f, ...)
  local bound = SafePack(...)
  return function() return f(SafeUnpack(bound)) end
end

function RunNextFrame(callback)
  C_Timer.After(0, callback)
end

function GetValueOrCallFunction(tbl, key, ...)
  local value = tbl and tbl[key]
  if type(value) == "function" then return value(...) end
  return value
end

function ExecuteFrameScript(frame, script, ...)
  for slot = 0, 2 do
    local handler = frame:GetScript(script, slot)
    if handler then xpcall(handler, CallErrorHandler, frame, ...) end
  end
end

function CallMethodOnNearestAncestor(frame, method, ...)
  repeat
    frame = frame:GetParent()
  until not frame or frame[method]
  if not frame then return false end
  return true, frame[method](frame, ...)
end

FunctionUtil = {}

function FunctionUtil.SafeInvokeMethod(object, method, ...)
  if object and object[method] then return object[method](object, ...) end
end

function CreateAndInitFromMixin(mixin, ...)
  local object = CreateFromMixins(mixin)
  object:Init(...)
  return object
end

function CallErrorHandler(...)
  return geterrorhandler()(...)
end

-- Reports a failed condition to the error handler without stopping the caller.
function assertsafe(condition, message, ...)
  if not condition then
    if type(message) == "function" then
      message = message(...)
    elseif message and select("#", ...) > 0 then
      message = message:format(...)
    end
    CallErrorHandler(message or "non-fatal assertion failed")
  end
  return condition
end

function getglobal(name)
  return _G[name]
end

function setglobal(name, value)
  forceinsecure()
  _G[name] = value
end
