-- Where regions are: in the tree of frames, and on the screen.

RegionUtil = {}

function RegionUtil.IsDescendantOfOrSame(region, ancestor)
  while region and region ~= ancestor do
    region = region:GetParent()
  end
  return region ~= nil
end

function RegionUtil.IsDescendantOf(region, ancestor)
  return RegionUtil.IsDescendantOfOrSame(region and region:GetParent(), ancestor)
end

function RegionUtil.IsAnyDescendantOfOrSame(regions, ancestor)
  return ContainsIf(regions, function(region) return RegionUtil.IsDescendantOfOrSame(region, ancestor) end)
end

local function centers(first, second)
  local x, y = first:GetCenter()
  return x, y, second:GetCenter()
end

function RegionUtil.CalculateDistanceSqBetween(first, second)
  return first:GetCenter() and second:GetCenter() and CalculateDistanceSq(centers(first, second)) or 0
end

function RegionUtil.CalculateDistanceBetween(...) return RegionUtil.CalculateDistanceSqBetween(...) ^ 0.5 end
function RegionUtil.CalculateAngleBetween(...) return CalculateAngleBetween(centers(...)) end
function RegionUtil.GetSides(region) return region:GetLeft(), region:GetRight(), region:GetBottom(), region:GetTop() end
function RegionUtil.GetBounds(region) return region:GetLeft(), region:GetRight(), region:GetTop(), region:GetBottom() end

-- A point of the screen in the region's own units, from its bottom left or its top left.
function RegionUtil.GetRegionPoint(region, x, y, isFromTop)
  if not region:GetLeft() then return end
  local scale = region:GetEffectiveScale()
  return x / scale - region:GetLeft(), isFromTop and region:GetTop() - y / scale or y / scale - region:GetBottom()
end

function RegionUtil.GetRegionPointFromCursor(region, isFromTop)
  local x, y = GetCursorPosition()
  return RegionUtil.GetRegionPoint(region, x, y, isFromTop)
end
