-- Scroll boxes: a window onto a view, which says how long the content is and places its frames.

ScrollBoxBaseMixin = CreateFromMixins(CallbackRegistryMixin, ScrollControllerMixin)
BaseScrollBoxEvents = { OnAllowScrollChanged = "OnAllowScrollChanged", OnSizeChanged = "OnSizeChanged",
  OnScroll = "OnScroll", OnLayout = "OnLayout" }
ScrollBoxBaseMixin:GenerateCallbackEvents(GetKeysArray(BaseScrollBoxEvents))

function ScrollBoxBaseMixin:OnLoad() CallbackRegistryMixin.OnLoad(self) end
function ScrollBoxBaseMixin:Init(view) self:SetView(view) end
function ScrollBoxBaseMixin:GetView() return self.view end
function ScrollBoxBaseMixin:HasView() return self.view ~= nil end
function ScrollBoxBaseMixin:GetScrollTarget() return self.ScrollTarget end
function ScrollBoxBaseMixin:GetFrames() return self.view and self.view:GetFrames() or {} end
function ScrollBoxBaseMixin:GetFrameCount() return #self:GetFrames() end
function ScrollBoxBaseMixin:EnumerateFrames() return ipairs(self:GetFrames()) end
function ScrollBoxBaseMixin:GetPadding() return self.view:GetPadding() end
function ScrollBoxBaseMixin:SetPadding(...) self.view:SetPadding(...) end
function ScrollBoxBaseMixin:GetVisibleExtent() return self.isHorizontal and self:GetWidth() or self:GetHeight() end
function ScrollBoxBaseMixin:GetDerivedExtent() return self.extent or 0 end
function ScrollBoxBaseMixin:GetExtent() return self.extent or 0 end
function ScrollBoxBaseMixin:GetDerivedScrollRange() return math.max(self:GetDerivedExtent() - self:GetVisibleExtent(), 0) end
function ScrollBoxBaseMixin:GetDerivedScrollOffset() return self:GetDerivedScrollRange() * self:GetScrollPercentage() end
function ScrollBoxBaseMixin:GetPanExtent() return self.panExtent or self.view:GetPanExtent() end
function ScrollBoxBaseMixin:SetPanExtent(extent) self.panExtent = extent end
function ScrollBoxBaseMixin:SetUpdateLocked(locked) self.isUpdateLocked = locked end
function ScrollBoxBaseMixin:IsUpdateLocked() return self.isUpdateLocked end
function ScrollBoxBaseMixin:SetAlignmentOverlapIgnored(ignored) self.alignmentOverlapIgnored = ignored end
function ScrollBoxBaseMixin:SetEdgeFadeLength(length) self.edgeFadeLength = length end
function ScrollBoxBaseMixin:SetShadowsShown(shown) self.Shadows:SetShown(shown) end
function ScrollBoxBaseMixin:SetShadowsScale(scale) self.Shadows:SetScale(scale) end
function ScrollBoxBaseMixin:GetUpperShadowTexture() return self.Shadows.Upper end
function ScrollBoxBaseMixin:GetLowerShadowTexture() return self.Shadows.Lower end

for _, side in ipairs({ "Left", "Right", "Top", "Bottom" }) do
  ScrollBoxBaseMixin["Get" .. side .. "Padding"] = function(self) return self.view and self:GetPadding()[side:lower()] or 0 end
end

function ScrollBoxBaseMixin:GetVisibleExtentPercentage()
  return PercentageBetween(self:GetVisibleExtent(), 0, self:GetDerivedExtent())
end

function ScrollBoxBaseMixin:GetPanExtentPercentage()
  return self.view and ClampedPercentageBetween(self:GetPanExtent(), 0, self:GetDerivedScrollRange()) or 0
end

function ScrollBoxBaseMixin:SetView(view)
  if self.view then self.view:Flush() end
  self.view, self.isHorizontal = view, view:IsHorizontal()
  view:SetScrollBox(self)
  self:FullUpdate()
end

function ScrollBoxBaseMixin:OnSizeChanged(width, height)
  self:FullUpdate()
  self:TriggerEvent("OnSizeChanged", width, height, self:GetVisibleExtentPercentage())
end

-- Measures the content again. What is at the top of the box stays there.
function ScrollBoxBaseMixin:FullUpdate()
  if not self.view or self.isUpdateLocked then return end
  local offset = self:GetDerivedScrollOffset()
  self.extent = self.view:Measure()
  self.scrollPercentage = ClampedPercentageBetween(offset, 0, self:GetDerivedScrollRange())
  self:Layout()
  self:TriggerEvent("OnLayout")
end

local function place(box)
  local target, offset = box.ScrollTarget, box:GetDerivedScrollOffset()
  target:ClearAllPoints()
  if box.isHorizontal then
    target:SetPoint("TOPLEFT", -offset, 0)
    target:SetPoint("BOTTOMLEFT", -offset, 0)
    target:SetWidth(math.max(box.extent, 1))
  else
    target:SetPoint("TOPLEFT", 0, offset)
    target:SetPoint("TOPRIGHT", 0, offset)
    target:SetHeight(math.max(box.extent, 1))
  end
  box.view:ShowRange(offset, offset + box:GetVisibleExtent())
end

function ScrollBoxBaseMixin:Layout()
  if not self.view or self.isUpdateLocked then return end
  self.isUpdateLocked = true
  xpcall(place, CallErrorHandler, self)
  self.isUpdateLocked = false
  self:TriggerEvent("OnScroll", self:GetScrollPercentage(), self:GetVisibleExtentPercentage(), self:GetPanExtentPercentage())
end

function ScrollBoxBaseMixin:Update() self:Layout() end

function ScrollBoxBaseMixin:SetScrollPercentage(position)
  if Saturate(position) == self:GetScrollPercentage() then return end
  self.scrollPercentage = Saturate(position)
  self:Layout()
end

function ScrollBoxBaseMixin:ScrollToOffset(offset)
  self:SetScrollPercentage(PercentageBetween(offset, 0, self:GetDerivedScrollRange()))
end

ScrollBoxMixin = CreateFromMixins(ScrollBoxBaseMixin)

ScrollBoxListMixin = CreateFromMixins(ScrollBoxBaseMixin)
ScrollBoxListMixin:GenerateCallbackEvents({
  "OnAcquiredFrame", "OnInitializedFrame", "OnReleasedFrame", "OnDataRangeChanged", "OnDataProviderReassigned", "OnUpdate",
})

for _, method in ipairs({
  "GetDataProvider", "HasDataProvider", "GetDataProviderSize", "RemoveDataProvider", "FlushDataProvider",
  "FindFrame", "FindFrameByPredicate", "ForEachFrame", "ForEachElementData", "FindElementData", "FindByPredicate",
  "FindElementDataByPredicate", "FindElementDataIndex", "FindElementDataIndexByPredicate", "GetDataIndexBegin",
  "GetDataIndexEnd", "EnumerateDataProvider", "EnumerateDataProviderEntireRange", "GetElementExtent", "GetExtentUntil",
  "ReinitializeFrames", "Rebuild", "SetDataProvider", "ContainsElementDataByPredicate", "FindFrameElementDataIndex",
  "ReverseEnumerateDataProvider", "ReverseEnumerateDataProviderEntireRange", "IsVirtualized",
}) do
  ScrollBoxListMixin[method] = function(self, ...)
    local view = self.view or error("A view is required before a scroll box can have data", 2)
    return view[method](view, ...)
  end
end

function ScrollBoxListMixin:Flush() FunctionUtil.SafeInvokeMethod(self.view, "Flush") end

function ScrollBoxListMixin:ScrollToElementDataIndex(index, alignment)
  if not self:FindElementData(index) then return nil end
  local first, slack = self:GetExtentUntil(index), self:GetVisibleExtent() - self:GetElementExtent(index)
  if alignment == ScrollBoxConstants.AlignNearest then
    self:ScrollToOffset(Clamp(self:GetDerivedScrollOffset(), first - slack, first))
  else
    self:ScrollToOffset(first - slack * (alignment or ScrollBoxConstants.AlignCenter))
  end
  return self:FindElementData(index)
end

function ScrollBoxListMixin:ScrollToNearest(index)
  return self:ScrollToElementDataIndex(index, ScrollBoxConstants.AlignNearest)
end

function ScrollBoxListMixin:ScrollToNearestByPredicate(predicate)
  return self:ScrollToElementDataByPredicate(predicate, ScrollBoxConstants.AlignNearest)
end

function ScrollBoxListMixin:ScrollToElementData(data, alignment)
  return self:ScrollToElementDataIndex(self:FindElementDataIndex(data) or 0, alignment)
end

function ScrollBoxListMixin:ScrollToElementDataByPredicate(predicate, alignment)
  return self:ScrollToElementDataIndex(self:FindElementDataIndexByPredicate(predicate) or 0, alignment)
end
