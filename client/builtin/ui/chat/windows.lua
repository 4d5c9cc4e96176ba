-- The other chat windows, closed until an addon opens one.
-- frames: ChatFrame2 ChatFrame3 ChatFrame4 ChatFrame5 ChatFrame6 ChatFrame7 ChatFrame8 ChatFrame9 ChatFrame10
local private = ...

CHAT_FRAMES = { ChatFrame1:GetName() }
for id = 2, 10 do
  local frame = private.CreateChatFrame(id)
  CHAT_FRAMES[id], frame.name = frame:GetName(), id == 2 and COMBAT_LOG or CHAT_NAME_TEMPLATE:format(id)
end

local isInUse = { true, true } -- by ID

function FCF_GetChatFrameByID(id) return _G["ChatFrame" .. id] end
function FCF_GetCurrentChatFrame() return SELECTED_CHAT_FRAME end

function FCF_IsChatWindowIndexActive(id) return isInUse[id] or false end
function FCF_GetNumActiveChatFrames() return CountTable(tFilter(isInUse, function(used) return used end)) end
function FCF_IsValidChatFrame(frame) return isInUse[frame:GetID()] and 1 or nil end
function IsCombatLog(frame) return frame == FCF_GetChatFrameByID(2) end
function IsBuiltinChatWindow(frame) return frame == DEFAULT_CHAT_FRAME or IsCombatLog(frame) end

-- Stops when `visit` returns true.
function FCF_IterateActiveChatWindows(visit)
  for id = 1, #CHAT_FRAMES do
    if isInUse[id] and visit(FCF_GetChatFrameByID(id), id) then return end
  end
end

function FCF_GetChatWindowInfo(id)
  local frame = FCF_GetChatFrameByID(id)
  if frame then return isInUse[id] and frame.name or "", select(2, frame:GetFont()), 0, 0, 0, 0, frame:IsShown(), true end
end

function FCF_SetWindowName(frame, name)
  frame.name, isInUse[frame:GetID()] = name, true
end

function FCF_OpenNewWindow(name)
  for id = 3, #CHAT_FRAMES do
    local frame = FCF_GetChatFrameByID(id)
    if not isInUse[id] then
      FCF_SetWindowName(frame, name or CHAT_NAME_TEMPLATE:format(id))
      return frame, id
    end
  end
end

function FCF_SelectDockFrame(selected)
  SELECTED_CHAT_FRAME, SELECTED_DOCK_FRAME = selected, selected
  ChatFrameUtil.ForEachChatFrame(function(frame) frame:SetShown(frame == selected) end)
end

function FCF_Close(frame)
  if frame == DEFAULT_CHAT_FRAME then return end
  isInUse[frame:GetID()] = false
  frame:RemoveAllMessageGroups()
  if frame:IsShown() then FCF_SelectDockFrame(DEFAULT_CHAT_FRAME) end
end

function FCF_SetChatWindowFontSize(menuEntry, frame, size)
  frame, size = frame or FCF_GetCurrentChatFrame(), size or menuEntry.value
  local file, _, flags = frame:GetFont()
  frame:SetFont(file, size, flags)
end
