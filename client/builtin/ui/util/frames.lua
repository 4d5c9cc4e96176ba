-- Small helpers for any frame.
local private = ...

FrameUtil = {}

function FrameUtil.RegisterFrameForEvents(frame, events)
  for _, event in ipairs(events) do
    frame:RegisterEvent(event)
  end
end

function FrameUtil.RegisterFrameForUnitEvents(frame, events, ...)
  for _, event in ipairs(events) do
    frame:RegisterUnitEvent(event, ...)
  end
end

function FrameUtil.UnregisterFrameForEvents(frame, events)
  for _, event in ipairs(events) do
    frame:UnregisterEvent(event)
  end
end

function FrameUtil.RegisterUpdateFunction(frame, interval, update)
  local waited = 0
  frame:SetScript("OnUpdate", function(self, elapsed)
    waited = waited + elapsed
    if waited >= interval then
      waited = 0
      update(self, elapsed)
    end
  end)
end

function FrameUtil.UnregisterUpdateFunction(frame)
  frame:SetScript("OnUpdate", nil)
end

function FrameUtil.CreateFrame(name, parent, template)
  return CreateFrame((C_XMLUtil.GetTemplateInfo(template) or {}).type or "Frame", name, parent, template)
end

function FrameUtil.GetRootParent(frame)
  local parent = frame:GetParent()
  return parent and FrameUtil.GetRootParent(parent) or frame
end

function FrameUtil.SetParentMaintainRenderLayering(frame, parent)
  local strata, level = frame:GetFrameStrata(), frame:GetFrameLevel()
  frame:SetParent(parent)
  frame:SetFrameStrata(strata)
  frame:SetFrameLevel(level)
end

local STANDARD_SCRIPTS = {
  "OnLoad", "OnShow", "OnHide", "OnEvent", "OnEnter", "OnLeave", "OnClick", "OnDragStart", "OnReceiveDrag",
}

function FrameUtil.ReflectStandardScriptHandlers(frame)
  for _, script in ipairs(STANDARD_SCRIPTS) do
    if frame[script] and frame:HasScript(script) then frame:SetScript(script, frame[script]) end
  end
  if frame.OnLoad then frame:OnLoad() end
  if frame.OnShow and frame:IsVisible() then frame:OnShow() end
end

function FrameUtil.SpecializeFrameWithMixins(frame, ...)
  FrameUtil.ReflectStandardScriptHandlers(Mixin(frame, ...))
end

function DoesAncestryInclude(ancestor, frame)
  while frame and frame ~= ancestor do
    frame = frame:GetParent()
  end
  return frame ~= nil
end

function DoesAncestryIncludeAny(ancestor, frames)
  return ContainsIf(frames, function(frame) return DoesAncestryInclude(ancestor, frame) end)
end

function GetAppropriateTopLevelParent() return UIParent end
function GetAppropriateTooltip() return GameTooltip end
function RaiseFrameLevel(frame) frame:SetFrameLevel(frame:GetFrameLevel() + 1) end
function RaiseFrameLevelByTwo(frame) frame:SetFrameLevel(frame:GetFrameLevel() + 2) end
function LowerFrameLevel(frame) frame:SetFrameLevel(frame:GetFrameLevel() - 1) end

function GetUnscaledFrameRect(frame, scale)
  local left, bottom, width, height = frame:GetScaledRect()
  if not left then return 1, 1, 1, 1, true end
  return left / scale, bottom / scale, width / scale, height / scale
end

function GetScaledCenter(frame)
  local x, y = frame:GetCenter()
  return x * frame:GetEffectiveScale(), y * frame:GetEffectiveScale()
end

InputUtil = {}

function InputUtil.GetCursorPosition(parent)
  local x, y = GetCursorPosition()
  return x / parent:GetEffectiveScale(), y / parent:GetEffectiveScale()
end

function GetScaledCursorPosition()
  return InputUtil.GetCursorPosition(UIParent)
end

function InputUtil.IsMouseOver(region, ...) return region:IsMouseOver(...) end
function MouseIsOver(region, ...) return region:IsMouseOver(...) end

function ShowInspectCursor()
  SetCursor("INSPECT_CURSOR")
end

function CursorUpdate(region)
  if IsModifiedClick("DRESSUP") and region.hasItem then ShowInspectCursor() else ResetCursor() end
end

-- Registers those of the events that this flavor has.
function private.RegisterKnownEvents(frame, events)
  for _, event in ipairs(events) do
    if C_EventUtils.IsEventValid(event) then frame:RegisterEvent(event) end
  end
end
