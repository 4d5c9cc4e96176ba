-- Ties scroll bars to what they scroll, and adds behaviours to scroll boxes.

ScrollUtil = {}

-- `show(position, visible, pan)` updates the bar; the bar's own moves go to `scroll`, but not those that `show` causes.
local function connect(bar, owner, scroll)
  local isShowing = false
  bar:RegisterCallback("OnScroll", function(_, position)
    if not isShowing then scroll(position) end
  end, owner)
  return function(position, visible, pan)
    isShowing = true
    bar:Init(visible, pan)
    bar:SetScrollPercentage(position)
    isShowing = false
  end
end

function ScrollUtil.RegisterScrollBoxWithScrollBar(box, bar)
  local show = connect(bar, box, function(position) box:SetScrollPercentage(position) end)
  box:RegisterCallback("OnScroll", function(_, ...) show(...) end, bar)
end

function ScrollUtil.InitScrollBoxWithScrollBar(box, bar, view)
  ScrollUtil.RegisterScrollBoxWithScrollBar(box, bar)
  box:Init(view)
end

function ScrollUtil.InitScrollBoxListWithScrollBar(box, bar, view)
  ScrollUtil.InitScrollBoxWithScrollBar(box, bar, view)
end

function ScrollUtil.InitScrollBar(box, bar)
  bar:Init(box:GetVisibleExtentPercentage(), box:GetPanExtentPercentage())
end

function ScrollUtil.InitScrollFrameWithScrollBar(frame, bar)
  local show = connect(bar, frame, function(position) frame:SetVerticalScroll(position * frame:GetVerticalScrollRange()) end)
  local function update()
    local range, height = frame:GetVerticalScrollRange(), frame:GetHeight()
    show(PercentageBetween(frame:GetVerticalScroll(), 0, range), PercentageBetween(height, 0, range + height),
      PercentageBetween(frame.panExtent, 0, range))
  end
  frame.panExtent = 30
  function frame:GetPanExtent() return self.panExtent end
  function frame:SetPanExtent(extent) self.panExtent = extent end
  frame:SetScript("OnVerticalScroll", update)
  frame:SetScript("OnScrollRangeChanged", update)
  frame:SetScript("OnMouseWheel", function(_, delta) bar:ScrollStepInDirection(-delta) end)
end

-- The newest line is at the bottom, so the two count in opposite directions.
function ScrollUtil.InitScrollingMessageFrameWithScrollBar(frame, bar, withoutWheel)
  local show = connect(bar, frame, function(position)
    frame:SetScrollOffset(Round((1 - position) * frame:GetMaxScrollRange()))
  end)
  frame:AddOnDisplayRefreshedCallback(function()
    local range = frame:GetMaxScrollRange()
    show(1 - PercentageBetween(frame:GetScrollOffset(), 0, range), 1 / (range + 1), PercentageBetween(1, 0, range))
  end)
  if not withoutWheel then frame:SetScript("OnMouseWheel", function(_, delta) frame:ScrollByAmount(delta * 3) end) end
end

local function frameCallback(event)
  return function(box, callback, owner, includeExisting)
    if includeExisting then box:ForEachFrame(function(frame, data) callback(frame, data) end) end
    box:RegisterCallback(event, callback, owner)
  end
end

ScrollUtil.AddAcquiredFrameCallback = frameCallback("OnAcquiredFrame")
ScrollUtil.AddInitializedFrameCallback = frameCallback("OnInitializedFrame")
ScrollUtil.AddReleasedFrameCallback = frameCallback("OnReleasedFrame")

function ScrollUtil.RegisterTableBuilder(box, builder, keyOf)
  box:RegisterCallback("OnInitializedFrame", function(_, row, data) builder:AddRow(row, keyOf(data)) end, builder)
  box:RegisterCallback("OnReleasedFrame", builder.RemoveRow, builder)
end

function ScrollUtil.RegisterAlternateRowBehavior(box, callback)
  box:RegisterCallback("OnDataRangeChanged", function()
    box:ForEachFrame(function(frame) callback(frame, frame:GetOrderIndex() % 2 == 0) end)
  end)
end

function ScrollUtil.AddManagedScrollBarVisibilityBehavior(box, bar, anchorsWithBar, anchorsWithoutBar)
  local behavior = CreateFromMixins(CallbackRegistryMixin)
  behavior:OnLoad()
  behavior:GenerateCallbackEvents({ "OnVisibilityChanged" })
  function behavior:EvaluateVisibility()
    local needed = box:HasScrollableExtent()
    if needed == self.isBarNeeded then return end
    self.isBarNeeded = needed
    bar:SetShown(needed)
    for index, anchor in ipairs(needed and anchorsWithBar or anchorsWithoutBar or {}) do
      anchor:SetPoint(box, index == 1)
    end
    self:TriggerEvent("OnVisibilityChanged", needed)
  end
  box:RegisterCallback("OnLayout", behavior.EvaluateVisibility, behavior)
  behavior:EvaluateVisibility()
  return behavior
end

SelectionBehaviorFlags = FlagsUtil.MakeFlags("Deselectable", "Intrusive", "MultiSelect")

SelectionBehaviorMixin = CreateFromMixins(CallbackRegistryMixin)
SelectionBehaviorMixin:GenerateCallbackEvents({ "OnSelectionChanged" })

local function allows(behavior, flag)
  return FlagsUtil.IsSet(behavior.flags, SelectionBehaviorFlags[flag])
end

local function setSelected(behavior, data, selected)
  if behavior:IsElementDataSelected(data) == selected then return end
  if selected then table.insert(behavior.selections, data) else tDeleteItem(behavior.selections, data) end
  if allows(behavior, "Intrusive") then data.selected = selected end
  behavior:TriggerEvent("OnSelectionChanged", data, selected)
end

function SelectionBehaviorMixin.IsElementDataIntrusiveSelected(data) return data and data.selected or false end
function SelectionBehaviorMixin.IsIntrusiveSelected(frame) return frame:GetElementData().selected or false end
function SelectionBehaviorMixin:IsElementDataSelected(data) return tContains(self.selections, data) end
function SelectionBehaviorMixin:IsSelected(frame) return self:IsElementDataSelected(frame:GetElementData()) end
function SelectionBehaviorMixin:HasSelection() return #self.selections > 0 end
function SelectionBehaviorMixin:GetSelectedElementData() return CopyTable(self.selections, true) end
function SelectionBehaviorMixin:GetFirstSelectedElementData() return self.selections[1] end
function SelectionBehaviorMixin:Select(frame) self:SelectElementData(frame:GetElementData()) end
function SelectionBehaviorMixin:ToggleSelect(frame) self:ToggleSelectElementData(frame:GetElementData()) end
function SelectionBehaviorMixin:Deselect(frame) self:DeselectElementData(frame:GetElementData()) end
function SelectionBehaviorMixin:DeselectSelectedElements() self:ClearSelections() end
function SelectionBehaviorMixin:DeselectElementData(data) setSelected(self, data, false) end

function SelectionBehaviorMixin:ClearSelections(except)
  for _, data in ipairs(self:GetSelectedElementData()) do
    if data ~= except then setSelected(self, data, false) end
  end
end

function SelectionBehaviorMixin:SelectElementData(data)
  if not allows(self, "MultiSelect") then self:ClearSelections(data) end
  setSelected(self, data, true)
end

function SelectionBehaviorMixin:SelectElementDataByPredicate(predicate)
  local data = self.scrollBox:FindElementDataByPredicate(predicate)
  if data then self:SelectElementData(data) end
  return data
end

function SelectionBehaviorMixin:SelectFirstElementData(predicate)
  self:SelectElementDataByPredicate(predicate or function() return true end)
end

function SelectionBehaviorMixin:SelectOffsetElementData(offset)
  local from = self.scrollBox:FindElementDataIndex(self.selections[1])
  local data = from and self.scrollBox:FindElementData(from + offset)
  if not data then return nil end
  self:SelectElementData(data)
  return data, from + offset
end

function SelectionBehaviorMixin:SelectNextElementData() return self:SelectOffsetElementData(1) end
function SelectionBehaviorMixin:SelectPreviousElementData() return self:SelectOffsetElementData(-1) end

function SelectionBehaviorMixin:ToggleSelectElementData(data)
  if not self:IsElementDataSelected(data) then return self:SelectElementData(data) end
  if allows(self, "Deselectable") or allows(self, "MultiSelect") then setSelected(self, data, false) end
end

---@param box table
---@param ... integer Members of SelectionBehaviorFlags.
---@return table behavior
function ScrollUtil.AddSelectionBehavior(box, ...)
  local behavior = Mixin({ scrollBox = box, selections = {}, flags = Flags_CreateMask(...) }, SelectionBehaviorMixin)
  behavior:OnLoad()
  return behavior
end

-- Rows cannot be dragged: the behaviour only takes its settings.
function ScrollUtil.InitDefaultLinearDragBehavior() return CreateFromMixins(ScrollBoxDragBehavior) end
function ScrollUtil.InitDefaultTreeDragBehavior() return CreateFromMixins(ScrollBoxDragBehavior) end
