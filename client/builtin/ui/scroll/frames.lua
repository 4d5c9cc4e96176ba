-- Scroll frames with a slider for a bar, and "faux" ones, whose owner refills a fixed set of rows.

local function barOf(frame)
  return frame.ScrollBar or _G[frame:GetName() .. "ScrollBar"]
end

local function step(bar, direction)
  bar:SetValue(bar:GetValue() + direction * (bar.scrollStep or bar:GetHeight() / 2))
end

local function updateArrows(bar)
  local low, high = bar:GetMinMaxValues()
  for key, enabled in pairs({ ScrollUpButton = bar:GetValue() > low, ScrollDownButton = bar:GetValue() < high }) do
    local arrow = bar[key] or bar:GetName() and _G[bar:GetName() .. key]
    if arrow then arrow:SetEnabled(enabled) end
  end
end

function UIPanelScrollBarScrollUpButton_OnClick(button) step(button:GetParent(), -1) end
function UIPanelScrollBarScrollDownButton_OnClick(button) step(button:GetParent(), 1) end
function UIPanelScrollBar_OnValueChanged(bar, value) bar:GetParent():SetVerticalScroll(value) end
function ScrollFrameTemplate_OnMouseWheel(frame, delta, bar) step(bar or barOf(frame), delta > 0 and -1 or 1) end
function ScrollFrame_SetScrollOffset(frame, offset) barOf(frame):SetValue(offset) end

function UIPanelScrollFrame_OnLoad(frame)
  local bar = barOf(frame)
  frame.offset = 0
  bar:SetMinMaxValues(0, 0)
  bar:SetValue(0)
  bar:SetShown(not frame.scrollBarHideable)
  updateArrows(bar)
end

function ScrollFrame_OnVerticalScroll(frame, offset)
  barOf(frame):SetValue(offset)
  updateArrows(barOf(frame))
end

function ScrollFrame_OnScrollRangeChanged(frame, _, range)
  local bar = barOf(frame)
  range = math.floor(range or frame:GetVerticalScrollRange())
  bar:SetMinMaxValues(0, range)
  bar:SetShown(range > 0 or not frame.scrollBarHideable)
  updateArrows(bar)
end

-- ScrollFrameTemplate, whose bar is of the kind that scroll boxes have.
function ScrollFrame_OnLoad(frame)
  if frame.noScrollBar then return end
  local bar, x = CreateFrame("EventFrame", nil, frame, frame.scrollBarTemplate or "MinimalScrollBar"), frame.scrollBarX or 6
  frame.ScrollBar = bar
  bar:SetPoint("TOPLEFT", frame, "TOPRIGHT", x, frame.scrollBarTopY or 0)
  bar:SetPoint("BOTTOMLEFT", frame, "BOTTOMRIGHT", x, frame.scrollBarBottomY or 0)
  bar:SetHideIfUnscrollable(frame.scrollBarHideIfUnscrollable)
  ScrollUtil.InitScrollFrameWithScrollBar(frame, bar)
end

function FauxScrollFrame_GetChildFrames(frame)
  local bar = barOf(frame)
  return bar, frame:GetScrollChild(), bar.ScrollUpButton, bar.ScrollDownButton
end

function FauxScrollFrame_GetOffset(frame) return frame.offset or 0 end
function FauxScrollFrame_SetOffset(frame, offset) frame.offset = offset end

function FauxScrollFrame_OnVerticalScroll(frame, value, rowHeight, refill)
  barOf(frame):SetValue(value)
  frame.offset = Round(value / rowHeight)
  if refill then refill(frame) end
end

-- Rows named `rowName`1, `rowName`2... get one width beside the bar and another without it.
function FauxScrollFrame_Update(frame, count, visible, rowHeight, rowName, narrow, wide, highlight, narrowHighlight,
  wideHighlight, alwaysShown)
  local bar, child = FauxScrollFrame_GetChildFrames(frame)
  local isNeeded = count > visible or alwaysShown
  if not isNeeded then bar:SetValue(0) end
  frame:SetShown(isNeeded)
  if isNeeded then
    child:SetHeight(count * rowHeight)
    bar:SetMinMaxValues(0, math.max(count - visible, 0) * rowHeight)
    bar:SetValueStep(rowHeight)
    bar:SetStepsPerPage(visible - 1)
    updateArrows(bar)
  end
  for index = 1, rowName and visible or 0 do
    _G[rowName .. index]:SetWidth(isNeeded and narrow or wide)
  end
  if highlight then highlight:SetWidth(isNeeded and narrowHighlight or wideHighlight) end
  return isNeeded and 1 or nil
end

-- Hybrid scroll frames scroll smoothly over a few rows, which `frame.update` refills when the first one changes.

function HybridScrollFrame_OnLoad(frame) frame:EnableMouse(true) end
function HybridScrollFrameScrollChild_OnLoad(child) child:GetParent().scrollChild = child end
function HybridScrollFrame_GetButtons(frame) return frame.buttons end
function HybridScrollFrame_GetOffset(frame) return math.floor(frame.offset or 0), frame.offset or 0 end
function HybridScrollFrame_SetDoNotHideScrollBar(frame, keep) frame.scrollBar.doNotHide = keep end
function HybridScrollFrame_UpdateButtonStates(frame) updateArrows(frame.scrollBar) end

function HybridScrollFrame_OnValueChanged(bar, value)
  HybridScrollFrame_SetOffset(bar:GetParent(), value)
  HybridScrollFrame_UpdateButtonStates(bar:GetParent())
end

function HybridScrollFrame_OnMouseWheel(frame, delta, distance)
  local bar, sign = frame.scrollBar, delta == 1 and -1 or 1
  if bar:IsVisible() and bar:IsEnabled() then bar:SetValue(bar:GetValue() + sign * (distance or frame.stepSize or frame.buttonHeight)) end
end

function HybridScrollFrameScrollButton_OnClick(button)
  HybridScrollFrame_OnMouseWheel(button:GetParent():GetParent(), button.direction)
end

function HybridScrollFrame_SetOffset(frame, pixels)
  local before, height = HybridScrollFrame_GetOffset(frame), frame.buttonHeight or 1
  local row, rest = pixels / height, pixels % height
  if frame.dynamic then row, rest = frame.dynamic(pixels) end
  frame.offset = row
  if frame.update and math.floor(row) ~= before then frame:update() end
  frame:SetVerticalScroll(rest)
end

function HybridScrollFrame_Update(frame, totalHeight, displayedHeight)
  local bar = frame.scrollBar
  frame.range, frame.totalHeight = math.max(Round(totalHeight - frame:GetHeight()), 0), totalHeight
  frame.scrollChild:SetHeight(displayedHeight)
  frame:UpdateScrollChildRect()
  if not bar then return end
  bar:SetMinMaxValues(0, frame.range)
  bar:SetShown(frame.range > 0 or bar.doNotHide)
  updateArrows(bar)
end

function HybridScrollFrame_ScrollToIndex(frame, index, heightOf)
  local top = 0
  for row = 1, index - 1 do
    top = top + heightOf(row)
  end
  frame.scrollBar:SetValue(top)
end

function HybridScrollFrame_CreateButtons(frame, template, firstX, firstY, firstPoint, firstRelative, x, y, point, relative)
  local buttons, child, name = frame.buttons or {}, frame.scrollChild, frame:GetName()
  repeat
    local index = #buttons + 1
    if index > 1 and index > math.ceil(frame:GetHeight() / math.max(buttons[1]:GetHeight(), 1)) + 1 then break end
    buttons[index] = CreateFrame("Button", name and name .. "Button" .. index, child, template)
    if index == 1 then
      buttons[1]:SetPoint(firstPoint or "TOPLEFT", child, firstRelative or "TOPLEFT", firstX or 0, firstY or 0)
    else
      buttons[index]:SetPoint(point or "TOPLEFT", buttons[index - 1], relative or "BOTTOMLEFT", x or 0, y or 0)
    end
  until false
  frame.buttons, frame.buttonHeight = buttons, Round(buttons[1]:GetHeight()) - (y or 0)
  child:SetSize(frame:GetWidth(), #buttons * frame.buttonHeight)
  if frame.scrollBar then frame.scrollBar:SetMinMaxValues(0, #buttons * frame.buttonHeight) end
end
