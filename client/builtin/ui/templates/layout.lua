-- Frames that place their children in a row or a column, or that shrink to fit around them.

BaseLayoutMixin = {}

function BaseLayoutMixin.IsLayoutFrame() return true end
function BaseLayoutMixin.IgnoreLayoutIndex() return false end
function BaseLayoutMixin:IsDirty() return self.dirty end
function BaseLayoutMixin:GetFixedWidth() return self.fixedWidth end
function BaseLayoutMixin:GetFixedHeight() return self.fixedHeight end
function BaseLayoutMixin:GetFixedSize() return self.fixedWidth, self.fixedHeight end
function BaseLayoutMixin:SetFixedWidth(width) self.fixedWidth = width end
function BaseLayoutMixin:SetFixedHeight(height) self.fixedHeight = height end
function BaseLayoutMixin:SetFixedSize(width, height) self.fixedWidth, self.fixedHeight = width, height end
function BaseLayoutMixin:ClearFixedSize() self:SetFixedSize(nil, nil) end
function BaseLayoutMixin:SetWidthPadding(padding) self.widthPadding = padding end
function BaseLayoutMixin:SetHeightPadding(padding) self.heightPadding = padding end
function BaseLayoutMixin:GetWidthPadding() return self.widthPadding or 0 end
function BaseLayoutMixin:GetHeightPadding() return self.heightPadding or 0 end
function BaseLayoutMixin.GetChildSize(_, child) return child:GetSize() end
function BaseLayoutMixin.GetChildWidth(_, child) return child:GetWidth() end
function BaseLayoutMixin.GetChildHeight(_, child) return child:GetHeight() end
function BaseLayoutMixin.GetAdditionalRegions() end
function BaseLayoutMixin.OnCleaned() end
function BaseLayoutMixin:Layout() self:MarkClean() end

function BaseLayoutMixin:OnShow()
  if not self.skipLayoutOnShow then self:Layout() end
end

function BaseLayoutMixin:OnUpdate()
  if self:IsDirty() then self:Layout() end
end

function BaseLayoutMixin:MarkDirty()
  self.dirty = true
  self:SetScript("OnUpdate", self.OnUpdate)
  CallMethodOnNearestAncestor(self, "MarkDirty")
end

function BaseLayoutMixin:MarkClean()
  self.dirty = false
  self:OnCleaned()
  if self.OnUpdate == BaseLayoutMixin.OnUpdate then self:SetScript("OnUpdate", nil) end
end

function BaseLayoutMixin.MarkIgnoreInLayout(_, ...)
  for _, region in ipairs({ ... }) do
    region.ignoreInLayout = true
  end
end

function BaseLayoutMixin:AddLayoutChildren(children, ...)
  for _, region in ipairs({ ... }) do
    local isWanted = not region.ignoreInLayout and (region.includeInLayout or not self.ignoreAllChildren)
    if isWanted and (region:IsShown() or region.includeAsLayoutChildWhenHidden) and (self:IgnoreLayoutIndex() or region.layoutIndex) then
      table.insert(children, region)
    end
  end
end

function BaseLayoutMixin:GetLayoutChildren()
  local children = {}
  self:AddLayoutChildren(children, self:GetChildren())
  self:AddLayoutChildren(children, self:GetRegions())
  self:AddLayoutChildren(children, self:GetAdditionalRegions())
  if not self:IgnoreLayoutIndex() then table.sort(children, function(a, b) return a.layoutIndex < b.layoutIndex end) end
  return children
end

local function layOutChild(frame, child)
  if child.IsLayoutFrame and not frame.skipChildLayout then child:Layout() end
end

-- `extent` is "Width" or "Height".
local function limited(frame, extent, size)
  return frame["fixed" .. extent] or Clamp(size, frame["minimum" .. extent] or 0, frame["maximum" .. extent] or math.huge)
end

local function bySide(left, right, top, bottom)
  return { left = left, right = right, top = top, bottom = bottom }
end

local ACROSS = { extent = "Width", before = "left", after = "right", sign = 1, backwards = "rightToLeft" }
local DOWN = { extent = "Height", before = "top", after = "bottom", sign = -1, backwards = "bottomToTop" }

-- Places the children one after another, and returns their length, their breadth and whether any may expand.
local function stack(frame, children, along, across, expandTo)
  local margins, length, breadth, canExpand = bySide(frame:GetPadding()), 0, 0, false
  local isBackwards = frame.childLayoutDirection == along.backwards
  local start, sign = isBackwards and along.after or along.before, isBackwards and -along.sign or along.sign
  for index, child in ipairs(children) do
    layOutChild(frame, child)
    local padding = bySide(frame:GetChildPadding(child))
    local before, after = margins[across.before] + padding[across.before], margins[across.after] + padding[across.after]
    if child.expand and expandTo then child["Set" .. across.extent](child, expandTo - before - after) end
    length = length + (index > 1 and frame.spacing or 0)
    local side, cross = across.before, before
    if child.align == across.after then
      side, cross = across.after, -after
    elseif child.align == "center" then
      side, cross = "", (before - after) / 2
    end
    local main = sign * (margins[start] + length + padding[start])
    child:ClearAllPoints()
    if along == ACROSS then
      child:SetPoint((side .. start):upper(), main, -cross)
    else
      child:SetPoint((start .. side):upper(), cross, main)
    end
    length = length + padding[along.before] + frame["GetChild" .. along.extent](frame, child) + padding[along.after]
    breadth = math.max(breadth, padding[across.before] + frame["GetChild" .. across.extent](frame, child) + padding[across.after])
    canExpand = canExpand or child.expand or false
  end
  return length, breadth, canExpand
end

LayoutMixin = CreateFromMixins(BaseLayoutMixin)

function LayoutMixin:GetPadding()
  return self.leftPadding or 0, self.rightPadding or 0, self.topPadding or 0, self.bottomPadding or 0
end

-- The padding of a row or a column is inside it.
function LayoutMixin.GetChildPadding(_, child)
  if child.IsLayoutFrame and not child:IgnoreLayoutIndex() then return 0, 0, 0, 0 end
  return LayoutMixin.GetPadding(child)
end

function LayoutMixin:CalculateFrameSize(width, height)
  local left, right, top, bottom = self:GetPadding()
  return limited(self, "Width", left + width + right), limited(self, "Height", top + height + bottom)
end

-- Addons write their own `LayoutChildren`. It runs again, with the frame's size, if a child may expand.
function LayoutMixin:Layout()
  local children = self:GetLayoutChildren()
  local width, height, canExpand = self:LayoutChildren(children)
  if canExpand then width, height = self:LayoutChildren(children, self:CalculateFrameSize(width, height)) end
  self:SetSize(self:CalculateFrameSize(width, height))
  self:MarkClean()
end

VerticalLayoutMixin = {}

function VerticalLayoutMixin:LayoutChildren(children, expandToWidth)
  local height, width, canExpand = stack(self, children, DOWN, ACROSS, expandToWidth)
  return width, height, canExpand
end

HorizontalLayoutMixin = {}

function HorizontalLayoutMixin:LayoutChildren(children, _, expandToHeight)
  return stack(self, children, ACROSS, DOWN, expandToHeight)
end

ResizeLayoutMixin = CreateFromMixins(BaseLayoutMixin)

function ResizeLayoutMixin.IgnoreLayoutIndex() return true end
function ResizeLayoutMixin:SetMinimumWidth(width) self.minimumWidth = width end
function ResizeLayoutMixin:GetMinimumWidth() return self.minimumWidth end
function ResizeLayoutMixin:SetMaximumWidth(width) self.maximumWidth = width end
function ResizeLayoutMixin:GetMaximumWidth() return self.maximumWidth end

function ResizeLayoutMixin:Layout()
  -- The children have rectangles only while this frame has one.
  local isLoose = self:GetNumPoints() == 0
  self:SetSize(1, 1)
  if isLoose then self:SetPoint("TOPLEFT") end
  local left, bottom, right, top = math.huge, math.huge, -math.huge, -math.huge
  for _, child in ipairs(self:GetLayoutChildren()) do
    layOutChild(self, child)
    local x, y, width, height = GetUnscaledFrameRect(child, self:GetEffectiveScale())
    left, bottom = math.min(left, x), math.min(bottom, y)
    right, top = math.max(right, x + width), math.max(top, y + height)
  end
  if left <= right then
    self:SetSize(limited(self, "Width", right - left + self:GetWidthPadding()),
      limited(self, "Height", top - bottom + self:GetHeightPadding()))
  end
  if isLoose then self:ClearAllPoints() end
  self:MarkClean()
end

GridLayoutFrameMixin = {}

function GridLayoutFrameMixin.IgnoreLayoutIndex() return false end

function GridLayoutFrameMixin:Layout()
  local right, up = self.layoutFramesGoingRight ~= false, self.layoutFramesGoingUp
  local corner = (up and "BOTTOM" or "TOP") .. (right and "LEFT" or "RIGHT")
  local direction = { x = right and 1 or -1, y = up and 1 or -1, isVertical = self.isHorizontal == false }
  local grid = AnchorUtil.CreateGridLayout(direction, self.stride, self.childXPadding, self.childYPadding)
  AnchorUtil.GridLayout(self:GetLayoutChildren(), CreateAnchor(corner, self, corner), grid)
  ResizeLayoutMixin.Layout(self)
end
