-- Panels of nine textures: four corners, four edges and a centre. Every layout gets the same plain border.
local private = ...

local CORNERS = { "TopLeft", "TopRight", "BottomLeft", "BottomRight" }
-- Each edge runs from one corner to another: its name, then for each end its point, the corner and the corner's point.
local EDGES = {
  { "TopEdge", "TOPLEFT", "TopLeftCorner", "TOPRIGHT", "BOTTOMRIGHT", "TopRightCorner", "BOTTOMLEFT" },
  { "BottomEdge", "TOPLEFT", "BottomLeftCorner", "TOPRIGHT", "BOTTOMRIGHT", "BottomRightCorner", "BOTTOMLEFT" },
  { "LeftEdge", "TOPLEFT", "TopLeftCorner", "BOTTOMLEFT", "BOTTOMRIGHT", "BottomLeftCorner", "TOPRIGHT" },
  { "RightEdge", "TOPLEFT", "TopRightCorner", "BOTTOMLEFT", "BOTTOMRIGHT", "BottomRightCorner", "TOPRIGHT" },
}
local BORDER = {
  "TopLeftCorner", "TopRightCorner", "BottomLeftCorner", "BottomRightCorner", "TopEdge", "BottomEdge", "LeftEdge",
  "RightEdge",
}

local function piece(frame, name, layer)
  frame[name] = frame[name] or frame:CreateTexture(nil, layer)
  frame[name]:ClearAllPoints()
  return frame[name]
end

function private.LayOutNineSlice(frame, edgeSize, insets)
  insets = insets or {}
  for _, corner in ipairs(CORNERS) do
    local texture = piece(frame, corner .. "Corner", "BORDER")
    texture:SetSize(edgeSize, edgeSize)
    texture:SetPoint(corner:upper())
  end
  for _, edge in ipairs(EDGES) do
    local texture = piece(frame, edge[1], "BORDER")
    texture:SetPoint(edge[2], frame[edge[3]], edge[4])
    texture:SetPoint(edge[5], frame[edge[6]], edge[7])
  end
  local center = piece(frame, "Center", "BACKGROUND")
  center:SetPoint("TOPLEFT", insets.left or 0, -(insets.top or 0))
  center:SetPoint("BOTTOMRIGHT", -(insets.right or 0), insets.bottom or 0)
end

local function callOnBorder(frame, method, ...)
  for _, name in ipairs(BORDER) do
    if frame[name] then frame[name][method](frame[name], ...) end
  end
end

NineSliceUtil = {}

function NineSliceUtil.ApplyLayout(frame)
  private.LayOutNineSlice(frame, 1)
  callOnBorder(frame, "SetColorTexture", 0.5, 0.5, 0.52)
end

function NineSliceUtil.ApplyLayoutByName(frame) NineSliceUtil.ApplyLayout(frame) end
function NineSliceUtil.ApplyUniqueCornersLayout(frame) NineSliceUtil.ApplyLayout(frame) end
function NineSliceUtil.ApplyIdenticalCornersLayout(frame) NineSliceUtil.ApplyLayout(frame) end

NineSliceLayouts = {}

function NineSliceUtil.AddLayout(name, layout) NineSliceLayouts[name] = layout end
function NineSliceUtil.GetLayout(name) return NineSliceLayouts[name] end

function NineSliceUtil.SetLayoutShown(frame, shown)
  callOnBorder(frame, "SetShown", shown)
  if frame.Center then frame.Center:SetShown(shown) end
end

function NineSliceUtil.ShowLayout(frame) NineSliceUtil.SetLayoutShown(frame, true) end
function NineSliceUtil.HideLayout(frame) NineSliceUtil.SetLayoutShown(frame, false) end

function NineSliceUtil.DisableSharpening(frame)
  callOnBorder(frame, "SetSnapToPixelGrid", false)
end

NineSlicePanelMixin = {}

function NineSlicePanelMixin:OnLoad() NineSliceUtil.ApplyLayout(self) end
function NineSlicePanelMixin:GetFrameLayoutType() return self.layoutType or self:GetParent().layoutType end
function NineSlicePanelMixin:GetFrameLayoutTextureKit() return self.layoutTextureKit or self:GetParent().layoutTextureKit end
function NineSlicePanelMixin:SetBorderColor(r, g, b, a) callOnBorder(self, "SetVertexColor", r, g, b, a or 1) end
function NineSlicePanelMixin:SetBorderBlendMode(mode) callOnBorder(self, "SetBlendMode", mode) end
function NineSlicePanelMixin:SetBlendMode(mode) self:SetBorderBlendMode(mode) end
function NineSlicePanelMixin:GetBorderColor() return self.TopLeftCorner:GetVertexColor() end
function NineSlicePanelMixin:GetCenterColor() return self.Center:GetVertexColor() end

-- The centre is clear until it is given a colour.
function NineSlicePanelMixin:SetCenterColor(r, g, b, a)
  self.Center:SetColorTexture(1, 1, 1, 0.9)
  self.Center:SetVertexColor(r, g, b, a or 1)
end

function NineSlicePanelMixin:SetVertexColor(...)
  self:SetCenterColor(...)
  self:SetBorderColor(...)
end

TooltipBackdropTemplateMixin = {}

function TooltipBackdropTemplateMixin:TooltipBackdropOnLoad()
  local color = self.backdropColor or TOOLTIP_DEFAULT_BACKGROUND_COLOR
  self:SetBackdropColor(color.r, color.g, color.b, self.backdropColorAlpha)
  if self.backdropBorderColor then self:SetBackdropBorderColor(self.backdropBorderColor:GetRGB()) end
end

function TooltipBackdropTemplateMixin:SetBackdropColor(...) self.NineSlice:SetCenterColor(...) end
function TooltipBackdropTemplateMixin:GetBackdropColor() return self.NineSlice:GetCenterColor() end
function TooltipBackdropTemplateMixin:SetBackdropBorderColor(...) self.NineSlice:SetBorderColor(...) end
function TooltipBackdropTemplateMixin:GetBackdropBorderColor() return self.NineSlice:GetBorderColor() end
function TooltipBackdropTemplateMixin:SetBorderBlendMode(mode) self.NineSlice:SetBorderBlendMode(mode) end
