-- What addons ask of the chat: filters, links in the edit box, opening it.

ChatFrameUtil = {}
ACTIVE_CHAT_EDIT_BOX = nil

local filters = {} -- event -> list of functions

function ChatFrameUtil.AddMessageEventFilter(event, filter)
  assert(type(event) == "string" and type(filter) == "function", "Usage: AddMessageEventFilter(event, filter)")
  tInsertUnique(GetOrCreateTableEntry(filters, event), filter)
end

-- The list is replaced, so a filter may remove itself while it runs.
function ChatFrameUtil.RemoveMessageEventFilter(event, filter)
  filters[event] = tFilter(filters[event] or {}, function(kept) return kept ~= filter end, true)
end

local function runFilter(event, index, ...)
  local filter = filters[event] and filters[event][index]
  if filter then return true, filter(...) end
  return false
end

-- Returns whether a filter discarded the message, then its arguments as the filters left them.
-- Filters are not shown a secret message.
function ChatFrameUtil.ProcessMessageEventFilters(frame, event, ...)
  local arguments, count = SafePack(...), securecallfunction(function() return SafeLength(filters[event]) end)
  for index = 1, issecretvalue(arguments[1]) and 0 or count do
    local results = SafePack(securecallfunction(runFilter, event, index, frame, event, SafeUnpack(arguments)))
    if results[2] then return true end
    if results[3] then arguments = SafePack(SafeUnpack(results, 3)) end
  end
  return false, SafeUnpack(arguments)
end

local nameFilters = {}

function ChatFrameUtil.AddSenderNameFilter(filter) tInsertUnique(nameFilters, filter) end
function ChatFrameUtil.RemoveSenderNameFilter(filter) tDeleteItem(nameFilters, filter) end

function ChatFrameUtil.ProcessSenderNameFilters(event, name, ...)
  for _, filter in ipairs(issecretvalue(name) and {} or nameFilters) do
    name = securecallfunction(filter, event, name, ...) or name
  end
  return name
end

function ChatFrameUtil.GetActiveWindow()
  return ACTIVE_CHAT_EDIT_BOX
end

function ChatFrameUtil.ChooseBoxForSend(frame)
  return ACTIVE_CHAT_EDIT_BOX or type(frame) == "table" and frame.editBox or DEFAULT_CHAT_FRAME.editBox
end

function ChatFrameUtil.GetLastActiveWindow()
  return ChatFrameUtil.ChooseBoxForSend()
end

function ChatFrameUtil.ActivateChat(box)
  if ACTIVE_CHAT_EDIT_BOX and ACTIVE_CHAT_EDIT_BOX ~= box then ChatFrameUtil.DeactivateChat(ACTIVE_CHAT_EDIT_BOX) end
  ACTIVE_CHAT_EDIT_BOX = box
  box:Show()
  box:SetFocus()
end

function ChatFrameUtil.DeactivateChat(box)
  if ACTIVE_CHAT_EDIT_BOX == box then ACTIVE_CHAT_EDIT_BOX = nil end
  box:ClearFocus()
  box:Hide()
end

function ChatFrameUtil.FocusActiveWindow()
  if ACTIVE_CHAT_EDIT_BOX then ChatFrameUtil.ActivateChat(ACTIVE_CHAT_EDIT_BOX) end
end

function ChatFrameUtil.OpenChat(text, frame)
  local box = ChatFrameUtil.ChooseBoxForSend(frame)
  ChatFrameUtil.ActivateChat(box)
  if text then box:SetText(text) end
  return box
end

function ChatFrameUtil.SendTellWithMessage(name, text, frame)
  local box = ChatFrameUtil.OpenChat(text, frame)
  box:SetChatType("WHISPER")
  box:SetTellTarget(name)
end

function ChatFrameUtil.SendTell(name, frame)
  ChatFrameUtil.SendTellWithMessage(name, "", frame)
end

function ChatFrameUtil.InsertLink(link)
  local box = link and ChatFrameUtil.GetActiveWindow()
  if box then box:Insert(link) end
  return box and true or false
end

function ChatFrameUtil.LinkItem(itemID, link)
  link = link or select(2, C_Item.GetItemInfo(itemID))
  if link and not ChatFrameUtil.InsertLink(link) then ChatFrameUtil.OpenChat(link) end
end

function ChatFrameUtil.GetChatCategory(kind)
  return CHAT_INVERTED_CATEGORY_LIST[kind] or kind
end

function ChatFrameUtil.GetPFlag(flag)
  return _G["CHAT_FLAG_" .. flag] or ""
end

function ChatFrameUtil.GetOutMessageFormatKey(kind) return _G["CHAT_" .. kind .. "_GET"] or "" end
function ChatFrameUtil.GetChannelColor(info) return info.r, info.g, info.b end
function ChatFrameUtil.CanChatGroupPerformExpressionExpansion(group) return group == "RAID" end

-- Only a community's channel has another name than its own, and there are no communities.
function ChatFrameUtil.ResolveChannelName(name) return name end
function ChatFrameUtil.ResolvePrefixedChannelName(name) return name end

function ChatFrameUtil.GetTimestampFormat()
  local format = GetCVar("showTimestamps")
  return format ~= "none" and format or nil
end

function ChatFrameUtil.ShouldColorChatByClass(info)
  local override = GetCVar("chatClassColorOverride")
  return override == "0" or override ~= "1" and info and info.colorNameByClass
end

-- The sender of a chat event, without the class colour that the game may add.
function ChatFrameUtil.GetDecoratedSenderName(event, ...)
  local sender = select(2, ...)
  return ChatFrameUtil.ProcessSenderNameFilters(event, issecretvalue(sender) and sender or Ambiguate(sender, "none"), ...)
end

function ChatFrameUtil.GetMobileEmbeddedTexture(r, g, b)
  return ("|TInterface\\ChatFrame\\UI-ChatIcon-ArmoryChat:14:14:0:0:16:16:0:16:0:16:%d:%d:%d|t"):format(r * 255, g * 255, b * 255)
end

function ChatFrameUtil.TruncateToMaxLength(text, length)
  return strlenutf8(text) > length and text:sub(1, length - 2) .. "..." or text
end

local lastTell, lastTold = {}, {}

function ChatFrameUtil.SetLastTellTarget(...) lastTell = { ... } end
function ChatFrameUtil.GetLastTellTarget() return lastTell[1], lastTell[2] end
function ChatFrameUtil.SetLastToldTarget(...) lastTold = { ... } end
function ChatFrameUtil.GetLastToldTarget() return lastTold[1], lastTold[2] end

function RemoveExtraSpaces(text) return text:gsub("(    ) +", "%1") end
function RemoveNewlines(text) return text:gsub("\n", "") end

function ChatFrameUtil.GetChatFrame(id)
  return _G["ChatFrame" .. id]
end

function ChatFrameUtil.ForEachChatFrame(visit)
  for _, name in ipairs(CHAT_FRAMES) do
    visit(_G[name])
  end
end

function ChatFrameUtil.DisplaySystemMessage(frame, text)
  local info = ChatTypeInfo.SYSTEM
  frame:AddMessage(text, info.r, info.g, info.b, info.id)
end

function ChatFrameUtil.DisplaySystemMessageInPrimary(text) ChatFrameUtil.DisplaySystemMessage(DEFAULT_CHAT_FRAME, text) end
function ChatFrameUtil.AddSystemMessage(text) ChatFrameUtil.DisplaySystemMessageInPrimary(text) end

function ChatFrameUtil.TimeBreakDown(seconds)
  local units = ConvertSecondsToUnits(seconds)
  return units.days, units.hours, units.minutes, units.seconds
end

function ChatFrameUtil.DisplayTimePlayed(frame, total, thisLevel)
  ChatFrameUtil.DisplaySystemMessage(frame, TIME_PLAYED_TOTAL:format(SecondsToTime(total, false, true, 4)))
  ChatFrameUtil.DisplaySystemMessage(frame, TIME_PLAYED_LEVEL:format(SecondsToTime(thisLevel, false, true, 4)))
end

hash_SlashCmdList = {}

function ChatFrameUtil.ImportAllListsToHash()
  for key, handler in pairs(SlashCmdList) do
    for index = 1, math.huge do
      local command = _G["SLASH_" .. key .. index]
      if not command then break end
      hash_SlashCmdList[command:upper()] = handler
    end
  end
end

function RegisterNewSlashCommand(handler, command, alias)
  local key = command:upper()
  _G["SLASH_" .. key .. 1], _G["SLASH_" .. key .. 2] = "/" .. command, alias and "/" .. alias
  SlashCmdList[key] = handler
end

ICON_LIST = {}
ICON_TAG_LIST = {}
for index, name in ipairs({ "star", "circle", "diamond", "triangle", "moon", "square", "cross", "skull" }) do
  ICON_LIST[index] = ("|TInterface\\TargetingFrame\\UI-RaidTargetingIcon_%d:"):format(index)
  ICON_TAG_LIST[name], ICON_TAG_LIST["rt" .. index] = index, index
end
