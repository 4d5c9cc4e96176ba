-- Names and icons of Battle.net friends, and of those who play in a season of Timerunning.

function BNet_GetTruncatedBattleTag(tag)
  return tag and tag:match("[^#]*") or ""
end

function BNet_GetBNetAccountName(account)
  return account and (account.accountName ~= "" and account.accountName or BNet_GetTruncatedBattleTag(account.battleTag))
end

function BNet_GetValidatedCharacterName(name, tag)
  return (name or "") ~= "" and name or BNet_GetTruncatedBattleTag(tag)
end

function BNet_GetClientEmbeddedTexture(file, fileWidth, fileHeight, width, height, x, y)
  return CreateTextureMarkup(file, fileWidth, fileHeight, width or 0, height or width or 0, 0, 1, 0, 1, x or 0, y or 0)
end

function BNet_GetClientEmbeddedAtlas(client, width, height, x, y)
  return CreateAtlasMarkup("UI-ChatIcon-" .. (client or "App"), width, height or width, x, y)
end

TimerunningUtil = {}

function TimerunningUtil.AddTinyIcon(text) return CreateAtlasMarkup("timerunning-glues-icon-small", 9, 12) .. text end
function TimerunningUtil.AddSmallIcon(text) return CreateAtlasMarkup("timerunning-glues-icon", 12, 12) .. text end
function TimerunningUtil.AddLargeIcon(text) return TimerunningUtil.AddSmallIcon(" " .. text) end
