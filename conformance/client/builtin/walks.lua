-- The built-in UI loads on demand, and a walk over its tables does not end that.
local seen
EventRegistry:RegisterCallback("Case", function() seen = debuglocals(2) .. debuglocals(3) end)
EventRegistry:TriggerEvent("Case")
local button = CreateFrame("Button", nil, nil, "SecureHandlerBaseTemplate")
button:SetScript("OnAttributeChanged", function()
  for level = 1, 12 do seen = debuglocals(level) or seen end
end)
RegisterAttributeDriver(button, "state-case", "on")
print(seen ~= nil, WorldMapFrame:GetMapID() ~= nil) --> true true

local scroll = CreateFrame("Frame", nil, nil, "PortraitFrameTemplate")
for _ in pairs(scroll) do end
for _ in pairs(PlayerFrame) do end
print(scroll.TopTileStreaks ~= nil, PlayerFrame.PlayerFrameContent.PlayerFrameContentMain ~= nil) --> true true

-- A walk over all frames meets every type, so that an addon can add a method to each.
local types, frame = {}, EnumerateFrames()
while frame do
  types[frame:GetObjectType()] = getmetatable(frame).__index
  frame = EnumerateFrames(frame)
end
for _, methods in pairs(types) do methods.Grow = print end
print(Minimap.Grow == print, CreateFrame("Cooldown").Grow == print) --> true true

-- An iterator that we have not written ends at once.
for bag in MainMenuBarBagManager:EnumerateBagButtons() do print(bag) end
