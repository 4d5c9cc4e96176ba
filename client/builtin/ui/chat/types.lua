-- The kinds of chat message and their default colours.
local private = ...

local STICKY = tInvert({ "SAY", "PARTY", "RAID", "INSTANCE_CHAT", "GUILD", "OFFICER", "WHISPER", "BN_WHISPER", "CHANNEL" })

local kinds = {}
for id, kind in ipairs(private.ChatKinds()) do
  local sticky = STICKY[kind[1]:gsub("%d+$", "")] and 1 or 0
  local isWhisper = kind[1] == "WHISPER" or kind[1] == "BN_WHISPER"
  kinds[kind[1]] =
    { r = kind[2], g = kind[3], b = kind[4], id = id, sticky = sticky, flashTab = isWhisper, flashTabOnGeneral = isWhisper }
end
kinds.SMART_WHISPER = CopyTable(kinds.WHISPER)

-- The game moves them to a table behind the list, where addons look for them too.
ChatTypeInfo = setmetatable(CopyTable(kinds, true), { __index = kinds })
