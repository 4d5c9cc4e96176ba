-- The default UI's frame on a nameplate, for addons to hide and anchor to. It draws nothing and takes no clicks.
local private = ...

-- The frame has these parts of its health bar under the same keys.
local BAR_PARTS = {
  "myHealPrediction", "otherHealPrediction", "myHealAbsorb", "myHealAbsorbLeftShadow", "myHealAbsorbRightShadow", "totalAbsorb",
  "totalAbsorbOverlay", "overAbsorbGlow", "overHealAbsorbGlow", "selectionHighlight",
}

local function addUnitFrame(plate)
  local frame = CreateFrame("Button", nil, plate, "NamePlateUnitFrameTemplate")
  frame:EnableMouse(false)
  plate.UnitFrame, frame.healthBar, frame.optionTable = frame, frame.HealthBarsContainer.healthBar, {}
  frame.classificationIndicator = frame.ClassificationFrame.classificationIndicator
  for _, key in ipairs(BAR_PARTS) do
    frame[key] = frame.healthBar[key] or frame[key]
  end
  return frame
end

-- The methods that only a plate has. Plates take no clicks here, so its hit-test points are only kept.
local Plate, hitTestPoints, assignedAt = {}, {}, {}

-- In combat an addon has only the frame in which the plate gets its unit.
function Plate:CanChangeHitTestPoints()
  return issecure() or not InCombatLockdown() or assignedAt[self] == GetTime()
end

function Plate:SetHitTestPoints(anchors)
  if not Plate.CanChangeHitTestPoints(self) then error("Cannot change a nameplate's hit test points in combat", 2) end
  hitTestPoints[self] = anchors
end

function Plate:SetAllHitTestPoints(region)
  local function corner(point)
    return { point = point, relativeTo = region, relativePoint = point, offsetX = 0, offsetY = 0 }
  end
  Plate.SetHitTestPoints(self, { corner("TOPLEFT"), corner("BOTTOMRIGHT") })
end

function Plate:ClearAllHitTestPoints() Plate.SetHitTestPoints(self, nil) end
function Plate:GetHitTestPoints() return hitTestPoints[self] or {} end
function Plate:GetUnit() return self.unitToken end

-- Plates do not stack, as all are in one place.
function Plate.SetStackingBoundsFrame() end

-- The token is nil for a new plate, and when its unit has gone.
function private.SetNamePlateUnit(plate, token)
  if not assignedAt[plate] then Mixin(plate, Plate) end
  assignedAt[plate] = GetTime()
  if private.blizzardUI then return end
  plate.namePlateUnitToken, plate.unitToken = token, token
  local frame = plate.UnitFrame or token and addUnitFrame(plate)
  if frame then frame.unit, frame.displayedUnit, frame.CastBarsContainer.castBar.unit = token, token, token end
end
