-- Anchors as values, and laying frames out in a grid.
local private = ...

AnchorMixin = {}

function AnchorMixin:Set(point, relativeTo, relativePoint, x, y)
  self.point, self.relativeTo, self.relativePoint, self.x, self.y = point, relativeTo, relativePoint, x, y
end

function AnchorMixin:Init(...) self:Set(...) end
function AnchorMixin:SetFromPoint(region, index) self:Set(region:GetPoint(index)) end
function AnchorMixin:SetOffsets(x, y) self.x, self.y = x, y end
function AnchorMixin:SetRelativeTo(relativeTo) self.relativeTo = relativeTo end
function AnchorMixin:GetRelativeTo() return self.relativeTo end

function AnchorMixin:Get()
  return self.point or "TOPLEFT", self.relativeTo, self.relativePoint or "TOPLEFT", self.x or 0, self.y or 0
end

function AnchorMixin:SetPointWithExtraOffset(region, clearFirst, extraX, extraY)
  if clearFirst then region:ClearAllPoints() end
  local point, relativeTo, relativePoint, x, y = self:Get()
  region:SetPoint(point, relativeTo or region:GetParent(), relativePoint, x + extraX, y + extraY)
end

function AnchorMixin:SetPoint(region, clearFirst)
  self:SetPointWithExtraOffset(region, clearFirst, 0, 0)
end

function CreateAnchor(...)
  return CreateAndInitFromMixin(AnchorMixin, ...)
end

GridLayoutMixin = {
  Direction = {
    TopLeftToBottomRight = { x = 1, y = -1 },
    TopRightToBottomLeft = { x = -1, y = -1 },
    BottomLeftToTopRight = { x = 1, y = 1 },
    BottomRightToTopLeft = { x = -1, y = 1 },
    TopLeftToBottomRightVertical = { x = 1, y = -1, isVertical = true },
    TopRightToBottomLeftVertical = { x = -1, y = -1, isVertical = true },
    BottomLeftToTopRightVertical = { x = 1, y = 1, isVertical = true },
    BottomRightToTopLeftVertical = { x = -1, y = 1, isVertical = true },
    LeftToRight = { x = 1, y = 0 },
    RightToLeft = { x = -1, y = 0 },
    TopToBottom = { x = 0, y = -1, isVertical = true },
    BottomToTop = { x = 0, y = 1, isVertical = true },
  },
}

function GridLayoutMixin:Init(direction, stride, paddingX, paddingY, horizontalSpacing, verticalSpacing)
  self.direction = direction or GridLayoutMixin.Direction.TopLeftToBottomRight
  self.stride, self.paddingX, self.paddingY = stride or 1, paddingX or 0, paddingY or 0
  self.horizontalSpacing, self.verticalSpacing = horizontalSpacing, verticalSpacing
end

AnchorUtil = { CreateAnchor = CreateAnchor }
AnchorUtil.FlowDirection = { Left = -1, Right = 1, Up = 1, Down = -1 }

-- It came with the released 12.1, whose source is newer than our facts.
if private.mainline then AnchorUtil.FlowLayoutAxis = { Horizontal = 0, Vertical = 1 } end

function AnchorUtil.CreateGridLayout(...)
  return CreateAndInitFromMixin(GridLayoutMixin, ...)
end

function AnchorUtil.CreateAnchorFromPoint(region, index)
  return CreateAnchor(region:GetPoint(index))
end

-- Every cell has the size of the first frame.
function AnchorUtil.GridLayout(frames, anchor, layout)
  if #frames == 0 then return end
  local stepX = ((layout.horizontalSpacing or frames[1]:GetWidth()) + layout.paddingX) * layout.direction.x
  local stepY = ((layout.verticalSpacing or frames[1]:GetHeight()) + layout.paddingY) * layout.direction.y
  for index, frame in ipairs(frames) do
    local column, row = (index - 1) % layout.stride, math.floor((index - 1) / layout.stride)
    if layout.direction.isVertical then column, row = row, column end
    anchor:SetPointWithExtraOffset(frame, true, column * stepX, row * stepY)
  end
end

function AnchorUtil.GridLayoutFactoryByCount(factory, count, anchor, layout)
  local frames = {}
  repeat
    local frame = #frames < count and factory(#frames + 1)
    frames[#frames + 1] = frame or nil
  until not frame
  AnchorUtil.GridLayout(frames, anchor, layout)
  return frames
end

function AnchorUtil.VerticalLayout(frames, anchor, padding)
  for index, frame in ipairs(frames) do
    frame:ClearAllPoints()
    if index == 1 then
      anchor:SetPoint(frame)
    else
      frame:SetPoint("TOPLEFT", frames[index - 1], "BOTTOMLEFT", 0, -(padding or 0))
    end
  end
end

GridLayoutUtil = {}

function GridLayoutUtil.CreateStandardGridLayout(stride, paddingX, paddingY, signX, signY)
  return AnchorUtil.CreateGridLayout({ x = signX or 1, y = signY or -1 }, stride, paddingX, paddingY)
end

function GridLayoutUtil.ApplyGridLayout(frames, anchor, layout)
  AnchorUtil.GridLayout(frames, anchor, layout)
end
