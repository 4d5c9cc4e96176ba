-- Frame handles: what a restricted snippet holds in place of a frame.
--
-- A handle calls the widget's own methods, past any that an addon put on the frame. In combat it works only on a
-- protected frame.
local private = ...

local Handle = {}
local prototype = newproxy(true)
getmetatable(prototype).__index = Handle
getmetatable(prototype).__metatable = false

local handles, frames = {}, {}

-- Not the frame's own metatable, which an addon may have replaced, and not a copy: reading the methods that an addon
-- has added would taint this whole file.
local FRAME_METHODS, BUTTON_METHODS = GetFrameMetatable().__index, GetButtonMetatable().__index

local function call(frame, method, ...)
  return (FRAME_METHODS[method] or BUTTON_METHODS[method])(frame, ...)
end

local function makeHandle(frame)
  handles[frame] = newproxy(prototype)
  frames[handles[frame]] = frame
end

function GetFrameHandle(frame)
  if not handles[frame] then private.Securely(makeHandle, frame) end
  return handles[frame]
end

function IsFrameHandle(value)
  return frames[value] ~= nil
end

function private.FrameOfHandle(handle)
  return frames[handle]
end

local function usable(frame)
  return frame ~= nil and (not InCombatLockdown() or call(frame, "IsProtected"))
end

local function frameOf(handle, problem)
  return usable(frames[handle]) and frames[handle] or error(problem or "Invalid frame handle", 3)
end

local function handleIfUsable(frame)
  return usable(frame) and GetFrameHandle(frame) or nil
end

for method in ([[
  GetName GetID IsShown IsVisible GetWidth GetHeight GetScale GetEffectiveScale GetRect GetFrameLevel GetFrameStrata
  IsMouseEnabled IsMouseClickEnabled IsMouseMotionEnabled IsKeyboardEnabled GetObjectType IsObjectType GetNumPoints
  SetID SetWidth SetHeight SetScale SetAlpha ClearAllPoints Raise Lower SetFrameLevel SetFrameStrata EnableMouse
  EnableKeyboard EnableGamePadButton EnableGamePadStick IsGamePadButtonEnabled IsGamePadStickEnabled
]]):gmatch("%S+") do
  Handle[method] = function(self, ...) return call(frameOf(self), method, ...) end
end

for _, method in ipairs({ "Enable", "Disable" }) do
  Handle[method] = function(self)
    local frame = frameOf(self)
    if not call(frame, "IsObjectType", "Button") then error("Frame is not a Button", 2) end
    call(frame, method)
  end
end

for method, hidden in pairs({ Show = false, Hide = true }) do
  Handle[method] = function(self, keepAttribute)
    call(frameOf(self), method)
    if not keepAttribute then call(frameOf(self), "SetAttribute", "statehidden", hidden or nil) end
  end
end

function Handle:IsProtected()
  return call(frames[self], "IsProtected")
end

local function isPublic(name)
  return type(name) == "string" and name:sub(1, 1) ~= "_"
end

local function visibleValue(value)
  if IsFrameHandle(value) then return value end
  return (scrub(value))
end

function Handle:GetAttribute(name)
  if isPublic(name) then return visibleValue(call(frameOf(self), "GetAttribute", name)) end
  return nil
end

function Handle:GetEffectiveAttribute(name, ...)
  if isPublic(name) then return visibleValue(SecureButton_GetModifiedAttribute(frameOf(self), name, ...)) end
  return nil
end

function Handle:SetAttribute(name, value)
  if not isPublic(name) then error("Invalid attribute name", 2) end
  if visibleValue(value) ~= value then error("Invalid attribute value", 2) end
  call(frameOf(self), "SetAttribute", name, value)
end

function Handle:GetFrameRef(label)
  local handle = call(frameOf(self), "GetAttribute", "frameref-" .. label)
  return IsFrameHandle(handle) and handle or nil
end

function Handle:GetParent()
  return handleIfUsable(call(frameOf(self), "GetParent"))
end

function Handle:SetParent(parent)
  call(frameOf(self), "SetParent", parent and frameOf(parent, "Invalid frame handle for SetParent"))
end

function Handle:GetChildList(list)
  for _, child in ipairs({ call(frameOf(self), "GetChildren") }) do
    list[#list + 1] = handleIfUsable(child)
  end
  return list
end

function Handle:GetChildren()
  return unpack(self:GetChildList({}))
end

function Handle:GetPoint(index)
  local point, relativeTo, relativePoint, x, y = call(frameOf(self), "GetPoint", index)
  return point, handleIfUsable(relativeTo), relativePoint, x, y
end

local function relativeFrame(frame, relative)
  if relative == "$parent" then return call(frame, "GetParent") end
  if relative == nil or relative == "$screen" then return nil end
  if type(relative) == "string" then error(("Invalid relative frame id '%s'"):format(relative), 3) end
  return frameOf(relative, "Invalid relative frame handle")
end

function Handle:SetPoint(point, relative, relativePoint, x, y)
  local frame = frameOf(self)
  if type(relativePoint) == "number" then relativePoint, x, y = nil, relativePoint, x end
  x, y = tonumber(x) or 0, tonumber(y) or 0
  if relative == "$cursor" then
    local cursorX, cursorY = InputUtil.GetCursorPosition(frame)
    relative, relativePoint, x, y = nil, "BOTTOMLEFT", x + cursorX, y + cursorY
  end
  call(frame, "SetPoint", point, relativeFrame(frame, relative), relativePoint or point, x, y)
end

function Handle:SetAllPoints(relative)
  call(frameOf(self), "SetAllPoints", relativeFrame(frameOf(self), relative))
end

-- From 0 to 1 across the frame, or nothing when the mouse is outside it.
function Handle:GetMousePosition()
  local frame = frameOf(self)
  local left, bottom, width, height = call(frame, "GetRect")
  if not left or width == 0 or height == 0 then return nil end
  local x, y = InputUtil.GetCursorPosition(frame)
  x, y = (x - left) / width, (y - bottom) / height
  if WithinRange(x, 0, 1) and WithinRange(y, 0, 1) then return x, y end
  return nil
end

function Handle:IsUnderMouse(withChildren)
  return self:GetMousePosition() ~= nil or withChildren ~= nil and ContainsIf(self:GetChildList({}), function(child)
    return child:IsVisible() and child:IsUnderMouse(true)
  end)
end

function Handle:ClearBindings() ClearOverrideBindings(frameOf(self)) end
function Handle:ClearBinding(key) SetOverrideBinding(frameOf(self), true, key, nil) end

for _, kind in ipairs({ "", "Spell", "Macro", "Item" }) do
  Handle["SetBinding" .. kind] = function(self, ...) _G["SetOverrideBinding" .. kind](frameOf(self), ...) end
end

function Handle:SetBindingClick(priority, key, target, button)
  local name = IsFrameHandle(target) and target:GetName() or target
  if type(name) ~= "string" or name:find(":") then error("Invalid click target name", 2) end
  SetOverrideBindingClick(frameOf(self), priority, key, name, button)
end

function Handle:RegisterAutoHide(seconds) RegisterAutoHide(frameOf(self), tonumber(seconds)) end
function Handle:UnregisterAutoHide() UnregisterAutoHide(frameOf(self)) end

function Handle:AddToAutoHide(other)
  AddToAutoHide(frameOf(self), frameOf(other, "Invalid frame handle for AddToAutoHide"))
end

function Handle:RunFor(other, body, ...)
  if type(body) ~= "string" then error("Invalid function body", 2) end
  return private.CallSnippet(frameOf(self), "self,...", body, other, ...)
end

function Handle:Run(body, ...)
  return self:RunFor(self, body, ...)
end

function Handle:RunAttribute(name, ...)
  local body = call(frameOf(self), "GetAttribute", name)
  if type(body) ~= "string" then error("Invalid snippet body", 2) end
  return self:Run(body, ...)
end

-- Runs each protected child's `_childupdate-<id>`, or else its `_childupdate`, in this frame's environment.
function Handle:ChildUpdate(id, message)
  local header = frameOf(self)
  for _, child in ipairs({ call(header, "GetChildren") }) do
    local body = call(child, "IsProtected")
      and (id and call(child, "GetAttribute", "_childupdate-" .. id) or call(child, "GetAttribute", "_childupdate"))
    if body then private.RunSnippet(header, child, "self,scriptid,message", body, id, message) end
  end
end

local function callInsecurely(frame, method, ...)
  forceinsecure()
  if type(frame[method]) ~= "function" then error(("Invalid method '%s'"):format(method)) end
  frame[method](frame, ...)
end

function Handle:CallMethod(method, ...)
  if type(method) ~= "string" then error("Method name must be a string", 2) end
  securecallfunction(callInsecurely, frameOf(self), method, scrub(...))
end
