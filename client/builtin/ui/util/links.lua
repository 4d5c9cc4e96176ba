-- Making and taking apart hyperlinks: `|Htype:options|htext|h`.

LinkUtil = {}

function LinkUtil.FormatLink(linkType, text, ...)
  local link = "|H" .. table.concat({ linkType, ... }, ":") .. "|h"
  return text and link .. text .. "|h" or link
end

function LinkUtil.SplitLink(link)
  return link:match("^|H(.+)|h(.*)|h$")
end

function LinkUtil.SplitLinkData(data)
  local linkType, options = strsplit(":", data, 2)
  return linkType, options or ""
end

function LinkUtil.SplitLinkOptions(options)
  return strsplit(":", options)
end

function LinkUtil.ExtractLink(text)
  return text:match("|H([^:|]*):([^|]*)|h(.*)|h")
end

function LinkUtil.IsLinkType(link, linkType)
  return (LinkUtil.ExtractLink(link) or LinkUtil.SplitLinkData(link)) == linkType
end

local handlers = {}

LinkProcessorResponse = { Handled = 1, Unhandled = 2 }

function LinkUtil.IsLinkHandlerRegistered(linkType)
  return handlers[linkType] ~= nil
end

function LinkUtil.RegisterLinkHandler(linkType, handler)
  if assertsafe(not handlers[linkType], "Links of type '%s' have a handler already", linkType) then
    handlers[linkType] = handler
  end
end

function LinkUtil.ProcessLink(link, text, context)
  local linkType, options = LinkUtil.SplitLinkData(link)
  if not handlers[linkType] then return LinkProcessorResponse.Unhandled end
  return handlers[linkType](link, text, { type = linkType, options = options }, context)
    or LinkProcessorResponse.Handled
end

function ExtractHyperlinkString(text)
  local before, link, after = text:match("^(.*)|H(.+)|h(.*)$")
  return before ~= nil, before, link, after
end

function GetItemInfoFromHyperlink(link)
  local itemString, itemID = link:match("|H(item:(%d+).-)|h")
  if itemID then return tonumber(itemID), itemString end
end

function GetPlayerLink(name, text, lineID, chatType, chatTarget)
  if not (lineID or chatType or chatTarget) then return LinkUtil.FormatLink("player", text, name) end
  return LinkUtil.FormatLink("player", text, name, lineID or 0, chatType or 0, chatTarget or "")
end

function GetBNPlayerLink(name, text, accountID, lineID, chatType, chatTarget)
  return LinkUtil.FormatLink("BNplayer", text, name, accountID, lineID or 0, chatType, chatTarget)
end

function GetPlayerCommunityLink(name, text, ...) return LinkUtil.FormatLink("playerCommunity", text, name, ...) end
function GetBNPlayerCommunityLink(name, text, ...) return LinkUtil.FormatLink("BNplayerCommunity", text, name, ...) end
