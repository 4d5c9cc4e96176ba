-- Keeps attributes, or visibility, in step with macro conditions and with whether units exist.
local private = ...

STATE_DRIVER_UPDATE_THROTTLE = 0.2

SecureStateDriverManager = CreateFrame("Frame", "SecureStateDriverManager", nil, "SecureFrameTemplate")
local manager = SecureStateDriverManager

local drivers = {} -- frame -> attribute -> macro options
local watches = {} -- frame -> whether the answer goes to `state-unitexists`

local function setVisible(frame, visible)
  if frame:IsShown() == visible and not frame:GetAttribute("statehidden") == visible then return end
  if visible then frame:Show() else frame:Hide() end
  frame:SetAttribute("statehidden", not visible or nil)
end

local function drive(frame, attribute, options)
  local value = SecureCmdOptionParse(options)
  if attribute == "state-visibility" then
    if value == "show" or value == "hide" then setVisible(frame, value == "show") end
  elseif value then
    value = value ~= "nil" and (tonumber(value) or value) or nil
    if value ~= frame:GetAttribute(attribute) then frame:SetAttribute(attribute, value) end
  end
end

local function watch(frame, asState)
  local unit = SecureButton_GetUnit(frame)
  local exists = unit and (UnitExists(unit) or UnitIsVisible(unit)) or false
  if not asState then
    setVisible(frame, exists)
  elseif frame:GetAttribute("state-unitexists") ~= exists then
    frame:SetAttribute("state-unitexists", exists)
  end
end

local updateQueued = false

-- It walks copies, since a snippet may register another driver.
local function updateAll()
  updateQueued = false
  for frame, attributes in pairs(CopyTable(drivers, true)) do
    for attribute, options in pairs(CopyTable(attributes)) do
      securecallfunction(drive, frame, attribute, options)
    end
  end
  for frame, asState in pairs(CopyTable(watches)) do
    securecallfunction(watch, frame, asState)
  end
end

manager:SetScript("OnEvent", function()
  if not updateQueued then C_Timer.After(0, updateAll) end
  updateQueued = true
end)
private.RegisterKnownEvents(manager, {
  "MODIFIER_STATE_CHANGED", "ACTIONBAR_PAGE_CHANGED", "UPDATE_BONUS_ACTIONBAR", "PLAYER_ENTERING_WORLD",
  "UPDATE_SHAPESHIFT_FORM", "UPDATE_STEALTH", "PLAYER_TARGET_CHANGED", "PLAYER_FOCUS_CHANGED", "PLAYER_REGEN_DISABLED",
  "PLAYER_REGEN_ENABLED", "UNIT_PET", "GROUP_ROSTER_UPDATE",
})
-- A ticker rather than OnUpdate, so that the frames between two ticks stay idle.
C_Timer.NewTicker(STATE_DRIVER_UPDATE_THROTTLE, updateAll)

-- Requests travel through the manager's attributes in the game, so in combat an addon's is a blocked action.
local function request(change, frame, ...)
  if InCombatLockdown() and not issecure() then
    manager:SetAttribute("setframe", frame)
  else
    private.Securely(change, frame, ...)
  end
end

local function setDriver(frame, attribute, options)
  GetOrCreateTableEntry(drivers, frame)[attribute] = options
  if options then drive(frame, attribute, options) end
end

local function clearDrivers(frame)
  if frame then drivers[frame] = nil end
end

local function setWatch(frame, asState)
  if not frame then return end
  watches[frame] = asState
  if asState ~= nil then watch(frame, asState) end
end

---@param frame table
---@param attribute string
---@param options string Macro options, such as "[combat] 1; 0".
function RegisterAttributeDriver(frame, attribute, options)
  if attribute and options and attribute:sub(1, 1) ~= "_" then request(setDriver, frame, attribute, options) end
end

function UnregisterAttributeDriver(frame, attribute)
  request(attribute and setDriver or clearDrivers, frame, attribute)
end

function RegisterStateDriver(frame, state, options) RegisterAttributeDriver(frame, "state-" .. state, options) end
function UnregisterStateDriver(frame, state) UnregisterAttributeDriver(frame, "state-" .. state) end
function RegisterUnitWatch(frame, asState) request(setWatch, frame, asState and true or false) end
function UnregisterUnitWatch(frame) request(setWatch, frame, nil) end
function UnitWatchRegistered(frame) return watches[frame] ~= nil end
