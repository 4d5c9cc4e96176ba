-- The world map, with no pins of the game's own.
local private = ...

WorldMapFrame = Mixin(CreateFrame("Frame", "WorldMapFrame", UIParent), private.MapCanvas)
local map = WorldMapFrame
map:Hide()
map:SetSize(702, 534)
map:SetPoint("TOPLEFT", 16, -116)
map.BorderFrame = CreateFrame("Frame", nil, map)
map.ScrollContainer = Mixin(CreateFrame("ScrollFrame", nil, map), private.MapCanvasContainer)
map.ScrollContainer.Child = CreateFrame("Frame", nil, map.ScrollContainer)
map.overlayFrames = {}
for _, part in ipairs({ map.BorderFrame, map.ScrollContainer, map.ScrollContainer.Child }) do
  part:SetAllPoints()
end
map:OnLoad()

-- The classic title has no key, so addons look for it among the border's regions.
if not private.mainline then map.BorderFrame:CreateFontString(nil, "OVERLAY", "GameFontNormal"):SetText(WORLD_MAP) end

-- Where this map stands in for Blizzard's, it holds their quest log as theirs does.
if private.blizzardUI and _G.QuestMapFrame then _G.QuestMapFrame:SetParent(map) end

-- It always has a map, even before it has been opened.
local function turnToPlayer() map:SetMapID(C_Map.GetBestMapForUnit("player") or map.mapID) end
turnToPlayer()
map:SetScript("OnHide", map.OnHide)
map:SetScript("OnEvent", map.OnEvent)
map:SetScript("OnShow", function()
  turnToPlayer()
  map:OnShow()
end)

function map:AddOverlayFrame(template, frameType, ...)
  local frame = CreateFrame(frameType, nil, self, template)
  if ... then frame:SetPoint(...) end
  table.insert(self.overlayFrames, frame)
  return frame
end

if private.mainline and not private.blizzardUI then
  -- In the game's order, as addons find them by their place.
  for _, overlay in ipairs({
    { "FloorNavigationFrame", "DropdownButton" }, { "TrackingOptionsButton", "DropdownButton" }, { "TrackingPinButton", "Button" },
    { "BountyBoard" }, { "ActionButton" }, { "ZoneTimer" }, { "ThreatFrame" }, { "ActivityTracker", "Button" },
  }) do
    map:AddOverlayFrame(("WorldMap%sTemplate"):format(overlay[1]), overlay[2] or "Frame")
  end
  map.NavBar = map:AddOverlayFrame("WorldMapNavBarTemplate", "Frame")
  map.SidePanelToggle = map:AddOverlayFrame("WorldMapSidePanelToggleTemplate", "Frame")
end

function ToggleWorldMap() ToggleFrame(map) end

function OpenWorldMap(id)
  ShowUIPanel(map)
  if id then map:SetMapID(id) end
end
