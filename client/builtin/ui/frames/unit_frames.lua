-- The unit frames, for addons to hook, hide and anchor to. They draw nothing and take no clicks.
-- frames: TargetFrameSpellBar TargetFrameToT FocusFrameSpellBar FocusFrameToT
local private = ...

local function unitFrame(name, unit, x, y)
  local frame = CreateFrame("Button", name, UIParent, "SecureUnitButtonTemplate")
  frame.unit = unit
  frame.healthbar, frame.manabar = CreateFrame("StatusBar", nil, frame), CreateFrame("StatusBar", nil, frame)
  frame.name = frame:CreateFontString(nil, "ARTWORK", "GameFontNormalSmall")
  for row, part in ipairs({ frame.name, frame.healthbar, frame.manabar }) do
    part:SetSize(120, 12)
    part:SetPoint("TOPLEFT", 90, -14 * (row + 1))
  end
  frame:SetFrameStrata("LOW")
  frame:SetSize(232, 100)
  frame:SetPoint("TOPLEFT", x, y)
  frame:SetMovable(unit ~= "pet")
  frame:EnableMouse(false)
  SecureUnitButton_OnLoad(frame, unit)
  RegisterUnitWatch(frame)
  return frame
end

PlayerFrame = unitFrame("PlayerFrame", "player", -19, -4)
TargetFrame = unitFrame("TargetFrame", "target", 250, -4)
FocusFrame = unitFrame("FocusFrame", "focus", 250, -240)
PetFrame = unitFrame("PetFrame", "pet", 60, -75)

for _, frame in ipairs({ TargetFrame, FocusFrame }) do
  frame.spellbar = CreateFrame("StatusBar", "$parentSpellBar", frame, "TargetSpellBarTemplate")
  frame.totFrame = CreateFrame("Button", "$parentToT", frame, "TargetofTargetFrameTemplate")
end

local function castBar(name, unit)
  local bar = CreateFrame("StatusBar", name, UIParent)
  bar.unit = unit
  bar:Hide()
  bar:SetSize(208, 11)
  bar:SetPoint("BOTTOM", 0, 190)
  function bar:SetUnit(newUnit) self.unit = newUnit end
  return bar
end

PlayerCastingBarFrame = castBar("PlayerCastingBarFrame", "player")
PetCastingBarFrame = castBar("PetCastingBarFrame", "pet")

PartyFrame = CreateFrame("Frame", "PartyFrame", UIParent, "SecureFrameTemplate")
PartyFrame:SetPoint("TOPLEFT", 22, -147)
PartyFrame.PartyMemberFramePool = CreateFramePool("Button", PartyFrame, "SecureUnitButtonTemplate")

BossTargetFrameContainer = private.mainline and CreateFrame("Frame", "BossTargetFrameContainer", UIParent) or nil
