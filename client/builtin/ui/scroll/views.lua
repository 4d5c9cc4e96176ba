-- The views of scroll boxes. `Measure` gives the content's length, and `ShowRange` places what is in sight.

local Padding = {}

for _, side in ipairs({ "Top", "Bottom", "Left", "Right", "Spacing" }) do
  Padding["Get" .. side] = function(self) return self[side:lower()] end
  Padding["Set" .. side] = function(self, value) self[side:lower()] = value end
end

function CreateScrollBoxPadding(top, bottom, left, right, spacing)
  return Mixin({ top = top or 0, bottom = bottom or 0, left = left or 0, right = right or 0, spacing = spacing or 0 }, Padding)
end

ScrollBoxViewMixin = CreateFromMixins(CallbackRegistryMixin)

function ScrollBoxViewMixin:Init(...)
  CallbackRegistryMixin.OnLoad(self)
  self.frames = {}
  self:SetPadding(...)
end

function ScrollBoxViewMixin:SetPadding(...) self.padding = CreateScrollBoxPadding(...) end
function ScrollBoxViewMixin:GetPadding() return self.padding end
function ScrollBoxViewMixin:GetSpacing() return self.padding.spacing end
function ScrollBoxViewMixin:IsHorizontal() return self.isHorizontal end
function ScrollBoxViewMixin:SetHorizontal(horizontal) self.isHorizontal = horizontal end
function ScrollBoxViewMixin:SetExtent(extent) self.extent = extent end
function ScrollBoxViewMixin:GetExtent() return self.scrollBox and self.scrollBox:GetExtent() or 0 end
function ScrollBoxViewMixin:SetPanExtent(extent) self.panExtent = extent end
function ScrollBoxViewMixin:GetPanExtent() return self.panExtent or (self.extents[1] or 0) + self:GetSpacing() end
function ScrollBoxViewMixin:SetScrollBox(box) self.scrollBox = box end
function ScrollBoxViewMixin:GetScrollBox() return self.scrollBox end
function ScrollBoxViewMixin:GetScrollTarget() return self.scrollBox.ScrollTarget end
function ScrollBoxViewMixin:GetFrames() return self.frames end
function ScrollBoxViewMixin:GetFrameCount() return #self.frames end
function ScrollBoxViewMixin:GetElementExtent(index) return self.extents[index] end
function ScrollBoxViewMixin:GetExtentUntil(index) return self.starts[index] end
function ScrollBoxViewMixin:SetElementStretchDisabled(disabled) self.elementStretchDisabled = disabled end
function ScrollBoxViewMixin:SetElementIndentCalculator(calculate) self.elementIndentCalculator = calculate end
function ScrollBoxViewMixin:Flush() self.frames = {} end

local function extentOf(view, frame)
  return view.isHorizontal and frame:GetWidth() or frame:GetHeight()
end

-- Works out where each of `count` elements starts, `view.stride` of them to a row, and returns the whole length.
local function measure(view, count, extentAt)
  local padding, stride = view.padding, view.stride or 1
  local start = view.isHorizontal and padding.left or padding.top
  local finish = start
  view.starts, view.extents = {}, {}
  for index = 1, count do
    if index > 1 and (index - 1) % stride == 0 then start = finish + padding.spacing end
    view.starts[index], view.extents[index] = start, extentAt(index)
    finish = math.max(finish, start + view.extents[index])
  end
  return finish + (view.isHorizontal and padding.right or padding.bottom)
end

local function place(view, frame, index, indent)
  local padding, start = view.padding, view.starts[index]
  local stretches = not (view.stride or view.elementStretchDisabled)
  frame:ClearAllPoints()
  if view.isHorizontal then
    frame:SetPoint("TOPLEFT", start, -padding.top - indent)
    if stretches then frame:SetPoint("BOTTOMLEFT", start, padding.bottom) end
  else
    local column = view.stride and (index - 1) % view.stride * (frame:GetWidth() + view.columnSpacing) or 0
    frame:SetPoint("TOPLEFT", padding.left + indent + column, -start)
    if stretches then frame:SetPoint("TOPRIGHT", -padding.right, -start) end
  end
end

-- A view of the box's own children that have `scrollable` set.
ScrollBoxLinearViewMixin = CreateFromMixins(ScrollBoxViewMixin)

function ScrollBoxLinearViewMixin:SetScrollBox(box)
  self.scrollBox = box
  self:ReparentScrollChildren(box:GetChildren())
end

function ScrollBoxLinearViewMixin:ReparentScrollChildren(...)
  for _, child in ipairs({ ... }) do
    if child.scrollable then
      child:SetParent(self:GetScrollTarget())
      tInsertUnique(self.frames, child)
    end
  end
end

function ScrollBoxLinearViewMixin:Measure()
  return measure(self, #self.frames, function(index) return extentOf(self, self.frames[index]) end)
end

function ScrollBoxLinearViewMixin:ShowRange()
  for index, frame in ipairs(self.frames) do
    place(self, frame, index, 0)
  end
end

function CreateScrollBoxLinearView(...)
  return CreateAndInitFromMixin(ScrollBoxLinearViewMixin, ...)
end

-- A view of a data provider, with pooled frames for just the elements in sight.
ScrollBoxListViewMixin = CreateFromMixins(ScrollBoxViewMixin)
ScrollBoxListViewMixin:GenerateCallbackEvents({
  "OnDataChanged", "OnDataProviderReassigned", "OnAcquiredFrame", "OnInitializedFrame", "OnReleasedFrame",
})
local List = ScrollBoxListViewMixin

function List:Init(...)
  ScrollBoxViewMixin.Init(self, ...)
  self.elements, self.starts, self.extents, self.templateExtents = {}, {}, {}, {}
  self.pools, self.poolOf, self.indexOf = {}, {}, {}
end

function List:SetElementFactory(factory) self.elementFactory = factory end
function List:SetElementResetter(reset) self.frameResetter = reset end
function List:SetFrameFactoryResetter(reset) self.frameFactoryResetter = reset end
function List:SetElementExtent(extent) self.elementExtent = extent end
function List:SetElementExtentCalculator(calculate) self.elementExtentCalculator = calculate end
function List:SetVirtualized(virtualized) self.virtualized = virtualized end
function List:IsVirtualized() return self.virtualized ~= false end
function List:GetDataProvider() return self.dataProvider end
function List:HasDataProvider() return self.dataProvider ~= nil end
function List:GetDataProviderSize() return #self.elements end
function List:GetDataIndexBegin() return self.indexOf[self.frames[1]] or 0 end
function List:GetDataIndexEnd() return self.indexOf[self.frames[#self.frames]] or 0 end
function List:FindElementData(index) return self.elements[index] end
function List:FindElementDataIndex(data) return tIndexOf(self.elements, data) end
function List:FindByPredicate(predicate) return FindInTableIf(self.elements, predicate) end
function List:FindElementDataByPredicate(predicate) return FindValueInTableIf(self.elements, predicate) end
function List:FindElementDataIndexByPredicate(predicate) return (self:FindByPredicate(predicate)) end
function List:EnumerateDataProvider(first, last) return CreateTableEnumerator(self.elements, first, last) end
function List:EnumerateDataProviderEntireRange() return ipairs(self.elements) end
function List:ForEachElementData(visit) TableUtil.Execute(self.elements, visit) end
function List:ForEachFrame(visit) self:FindFrameByPredicate(visit) end
function List:FindFrame(data) return self:FindFrameByPredicate(function(_, shown) return shown == data end) end
function List:ContainsElementDataByPredicate(predicate) return ContainsIf(self.elements, predicate) end
function List:ReverseEnumerateDataProvider(first, last) return CreateTableReverseEnumerator(self.elements, first, last) end
function List:ReverseEnumerateDataProviderEntireRange() return ipairs_reverse(self.elements) end
function List:EnumerateFrames() return ipairs(self.frames) end
function List:FindFrameElementDataIndex(frame) return self.indexOf[frame] end
function List:GetDataRange() return self:GetDataIndexBegin(), self:GetDataIndexEnd() end
function List:GetStride() return self.stride or 1 end
function List:RemoveDataProvider() self:SetDataProvider(nil) end
function List:FlushDataProvider() if self.dataProvider then self.dataProvider:Flush() end end

function List:FindFrameByPredicate(predicate)
  return FindValueInTableIf(self.frames, function(frame) return predicate(frame, frame:GetElementData()) end)
end

function List:SetElementInitializer(template, initialize)
  self:SetElementFactory(function(factory) factory(template, initialize) end)
end

local function announce(view, event, ...)
  view:TriggerEvent(event, ...)
  if view.scrollBox then view.scrollBox:TriggerEvent(event, ...) end
end

local function recipe(view, data)
  local template, initialize
  view.elementFactory(function(...) template, initialize = ... end, data)
  return template, initialize
end

local function release(view, frame)
  local data = frame:GetElementData()
  if view.frameResetter then view.frameResetter(frame, data) end
  announce(view, "OnReleasedFrame", frame, data)
  view.poolOf[frame]:Release(frame)
  view.indexOf[frame], frame.GetElementData, frame.GetOrderIndex, frame.GetElementDataIndex = nil, nil, nil, nil
end

local function initialize(view, frame)
  local data = frame:GetElementData()
  local _, initializer = recipe(view, data)
  if initializer then initializer(frame, data) end
  announce(view, "OnInitializedFrame", frame, data)
end

local function acquire(view, index)
  local data = view.elements[index]
  local template = recipe(view, data)
  local info = C_XMLUtil.GetTemplateInfo(template)
  view.pools[template] = view.pools[template]
    or CreateFramePool(info and info.type or template, view:GetScrollTarget(), info and template, view.frameFactoryResetter)
  local frame, isNew = view.pools[template]:Acquire()
  view.poolOf[frame], view.indexOf[frame] = view.pools[template], index
  frame.GetElementData = function() return data end
  frame.GetData = function() return view.isTree and data:GetData() or data end
  frame.GetOrderIndex = function() return view.indexOf[frame] end
  frame.GetElementDataIndex = frame.GetOrderIndex
  frame.ElementDataMatches = function(_, other) return other == data end
  if view.elementWidth then frame:SetWidth(view.elementWidth(index, data)) end
  if view.isHorizontal then frame:SetWidth(view.extents[index]) else frame:SetHeight(view.extents[index]) end
  frame:Show()
  announce(view, "OnAcquiredFrame", frame, data, isNew)
  return frame
end

function List:Flush()
  for _, frame in ipairs_reverse(self.frames) do
    release(self, frame)
  end
  self.frames = {}
end

function List:ReinitializeFrames()
  for _, frame in ipairs(self.frames) do
    initialize(self, frame)
  end
end

local function refresh(view)
  if view.scrollBox then view.scrollBox:FullUpdate() end
end

function List:Rebuild(retainPosition) self:SetDataProvider(self.dataProvider, retainPosition) end

function List:SetDataProvider(provider, retainPosition)
  if provider and not self.elementFactory then error("A view needs an element initializer before its data", 2) end
  for _, event in ipairs({ "OnSizeChanged", "OnSort", "OnMove" }) do
    if self.dataProvider then self.dataProvider:UnregisterCallback(event, self) end
    if provider then provider:RegisterCallback(event, refresh, self) end
  end
  self:Flush()
  self.dataProvider = provider
  if self.scrollBox and not retainPosition then self.scrollBox.scrollPercentage = 0 end
  refresh(self)
  announce(self, "OnDataProviderReassigned")
end

local function templateExtent(view, data)
  local template = recipe(view, data)
  if not view.templateExtents[template] then
    local info = C_XMLUtil.GetTemplateInfo(template)
    local extent = info and (view.isHorizontal and info.width or info.height) or 0
    if extent <= 0 then error(("'%s' has no size: give it one, or call SetElementExtent"):format(template), 0) end
    view.templateExtents[template] = extent
  end
  return view.templateExtents[template]
end

function List:Measure()
  local provider, elements = self.dataProvider, {}
  if provider then
    for _, data in provider:Enumerate(nil, nil, self.isTree) do
      elements[#elements + 1] = data
    end
  end
  self.elements = elements
  if self.strideExtent then
    self.stride = math.max(math.floor((self.scrollBox:GetWidth() + self.columnSpacing) / (self.strideExtent + self.columnSpacing)), 1)
  end
  return measure(self, #elements, function(index)
    local calculate = self.elementExtentCalculator
    return calculate and calculate(index, elements[index]) or self.elementExtent or templateExtent(self, elements[index])
  end)
end

-- The first index for which `isPast` holds, or one more than there are.
local function search(count, isPast)
  local low, high = 1, count + 1
  while low < high do
    local middle = math.floor((low + high) / 2)
    if isPast(middle) then high = middle else low = middle + 1 end
  end
  return low
end

function List:ShowRange(from, to)
  local first, last = 1, #self.elements
  if self:IsVirtualized() then
    first = search(last, function(index) return self.starts[index] + self.extents[index] > from end)
    last = search(last, function(index) return self.starts[index] >= to end) - 1
  end
  local kept, fresh = {}, {}
  for _, frame in ipairs(self.frames) do
    local index = self.indexOf[frame]
    if WithinRange(index, first, last) and self.elements[index] == frame:GetElementData() then
      kept[index] = frame
    else
      release(self, frame)
    end
  end
  self.frames = {}
  for index = first, last do
    local frame, data = kept[index] or acquire(self, index), self.elements[index]
    self.frames[#self.frames + 1], fresh[#fresh + 1] = frame, not kept[index] and frame or nil
    local indent = self.elementIndentCalculator and self.elementIndentCalculator(data)
    place(self, frame, index, indent or self.isTree and (data:GetDepth() - 1) * self.indent or 0)
  end
  for _, frame in ipairs(fresh) do
    initialize(self, frame)
  end
  if #fresh > 0 then self.scrollBox:TriggerEvent("OnDataRangeChanged", first, last) end
  self.scrollBox:TriggerEvent("OnUpdate")
end

ScrollBoxListLinearViewMixin = CreateFromMixins(List)

function CreateScrollBoxListLinearView(...)
  return CreateAndInitFromMixin(ScrollBoxListLinearViewMixin, ...)
end

function CreateScrollBoxListGridView(stride, top, bottom, left, right, columnSpacing, rowSpacing)
  local view = CreateScrollBoxListLinearView(top, bottom, left, right, rowSpacing)
  view.stride, view.columnSpacing = stride or 1, columnSpacing or 0
  function view:SetStride(count) self.stride = count end
  function view:SetElementSize(width, height) self:SetElementSizeCalculator(function() return width, height end) end
  function view:SetElementSizeCalculator(sizeOf)
    self.elementWidth = function(...) return (sizeOf(...)) end
    self.elementExtentCalculator = function(...) return (select(2, sizeOf(...))) end
  end
  -- As many columns of this width as fit.
  function view:SetStrideExtent(width) self.strideExtent = width end
  return view
end

function CreateScrollBoxListTreeListView(indent, ...)
  local view = Mixin(CreateScrollBoxListLinearView(...), { isTree = true, indent = indent or 10 })
  function view:SetElementIndent(width) self.indent = width end
  return view
end
