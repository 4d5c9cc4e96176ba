-- The first chat window. Every line added to a chat window goes to the client's record of what was printed.
-- frames: ChatFrame1
local private = ...

ChatFrameMixin = {}

function ChatFrameMixin:AddMessage(text, ...)
  private.RecordLine(text)
  ScrollingMessageFrameMixin.AddMessage(self, text, ...)
end

function ChatFrameMixin:OnHyperlinkClick(link, text, button)
  SetItemRef(link, text, button, self)
end

function ChatFrameMixin:MessageEventHandler(event, ...)
  return private.ShowChatMessage(self, event, ...)
end

-- The first window shows every group of messages until told otherwise; the others show none.
function ChatFrameMixin:ContainsMessageGroup(group)
  local chosen = self.messageGroups[group]
  if chosen == nil then return self.showsOtherGroups end
  return chosen
end

function ChatFrameMixin:AddMessageGroup(group) self.messageGroups[group] = true end
function ChatFrameMixin:RemoveMessageGroup(group) self.messageGroups[group] = false end
function ChatFrameMixin:RemoveAllMessageGroups() self.messageGroups, self.showsOtherGroups = {}, false end
function ChatFrameMixin:ContainsChannel(channel) return tContains(self.channelList, channel) end
function ChatFrameMixin:AddChannel(channel) tInsertUnique(self.channelList, channel) end
function ChatFrameMixin:RemoveChannel(channel) tDeleteItem(self.channelList, channel) end
function ChatFrameMixin:RemoveAllChannels() wipe(self.channelList) end

-- The windows made so far.
private.ChatFrames = {}

function private.CreateChatFrame(id)
  local name = "ChatFrame" .. id
  local frame = Mixin(CreateFrame("ScrollingMessageFrame", name, UIParent, nil, id), ChatFrameMixin)
  frame.messageGroups, frame.showsOtherGroups, frame.channelList, frame.zoneChannelList = {}, id == 1, {}, {}
  frame:SetFrameStrata("LOW")
  frame:SetPoint("BOTTOMLEFT", 32, 95)
  frame:SetSize(430, 120)
  frame:SetMovable(true)
  frame:SetResizable(true)
  frame.isDocked, frame.isLocked = id <= 2 and 1 or nil, true
  frame:SetFontObject(ChatFontNormal)
  frame:SetJustifyH("LEFT")
  frame:SetMaxLines(128)
  frame:SetShown(id == 1)
  frame:SetScript("OnHyperlinkClick", frame.OnHyperlinkClick)

  local tab = CreateFrame("Button", name .. "Tab", frame, nil, id)
  tab.Text = tab:CreateFontString("$parentText", "ARTWORK", "GameFontNormalSmall")
  tab:SetFontString(tab.Text)
  tab:SetPoint("BOTTOMLEFT", frame, "TOPLEFT")
  frame.editBox = private.CreateChatEditBox(frame)
  private.ChatFrames[id] = frame
  return frame
end

ChatFrame1 = private.CreateChatFrame(1)
ChatFrame1.name = GENERAL
DEFAULT_CHAT_FRAME = ChatFrame1
SELECTED_CHAT_FRAME = ChatFrame1
SELECTED_DOCK_FRAME = ChatFrame1
LAST_ACTIVE_CHAT_EDIT_BOX = ChatFrame1.editBox
ChatFrame1.defaultLanguage = GetDefaultLanguage()

for _, line in ipairs(private.EarlyLines) do
  ScrollingMessageFrameMixin.AddMessage(ChatFrame1, line)
end
