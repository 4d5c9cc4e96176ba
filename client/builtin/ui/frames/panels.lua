-- Opening and closing windows, and what Escape does.
--
-- Addons fill these tables as they load, which must not cost them the frames that read the tables.
local private = ...

StaticPopupDialogs = {}
UISpecialFrames = {}
UIPanelWindows = {}
UIMenus = {}

local open = {}

function ShowUIPanel(frame)
  if not frame or frame:IsShown() or private.RefusesInCombat("ShowUIPanel") then return end
  if UIPanelWindows[frame:GetName() or ""] or frame:GetAttribute("UIPanelLayout-defined") then
    if frame:GetNumPoints() == 0 then frame:SetPoint("TOPLEFT", UIParent, "TOPLEFT", 16, -116) end
    open[frame] = true
  end
  frame:Show()
end

local function hide(frame)
  open[frame] = nil
  frame:Hide()
end

function HideUIPanel(frame)
  if frame and frame:IsShown() and not private.RefusesInCombat("HideUIPanel") then hide(frame) end
end

function ToggleFrame(frame)
  if frame:IsShown() then HideUIPanel(frame) else ShowUIPanel(frame) end
end

function HideParentPanel(child) HideUIPanel(child:GetParent()) end

-- Windows never compete for the screen here.
function CanOpenPanels() return true end

local function hideNamed(names)
  local closed
  for _, name in pairs(names) do
    if _G[name] and _G[name]:IsShown() then
      _G[name]:Hide()
      closed = 1
    end
  end
  return closed
end

function CloseMenus()
  if private.IsMade("CloseDropDownMenus") then CloseDropDownMenus() end
  return hideNamed(UIMenus)
end

function StaticPopup_AddDefinition(name, dialog)
  StaticPopupDialogs[name] = dialog
end

function RegisterUIPanel(frame, attributes)
  UIPanelWindows[frame:GetName()] = attributes
end

function CloseSpecialWindows()
  return hideNamed(UISpecialFrames)
end

function CloseWindows()
  local closed
  for frame in pairs(open) do
    closed = frame:IsShown() and 1 or closed
    private.Securely(hide, frame)
  end
  return securecall("CloseSpecialWindows") or closed
end

function CloseAllWindows()
  return CloseWindows()
end

-- What closes on Escape before the windows do: popups (1), menus (2) and dropdown lists (3). A part that has not
-- been loaded has nothing open.
local closers = {}

function private.OnEscape(close, rank)
  closers[rank] = close
end

-- With nothing left to close, the game would open its menu. That is left out, so that it covers no addon's frame.
function ToggleGameMenu()
  for rank = 1, 3 do
    if closers[rank] and securecallfunction(closers[rank]) then return end
  end
  securecall("CloseAllWindows")
end
