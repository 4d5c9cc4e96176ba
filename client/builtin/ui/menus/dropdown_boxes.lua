-- UIDropDownMenu: the box that shows the choice.

local function part(frame, key)
  return frame[key] or frame:GetName() and _G[frame:GetName() .. key]
end

function UIDropDownMenu_SetText(frame, text)
  FunctionUtil.SafeInvokeMethod(part(frame, "Text"), "SetText", text)
end

function UIDropDownMenu_GetText(frame) return part(frame, "Text"):GetText() end
function UIDropDownMenu_JustifyText(frame, side) part(frame, "Text"):SetJustifyH(side) end
function UIDropDownMenu_SetInitializeFunction(frame, fill) frame.initialize = fill end
function UIDropDownMenu_SetFrameStrata(frame, strata) frame.listFrameStrata = strata end
function UIDropDownMenu_GetSelectedName(frame) return frame.selectedName end
function UIDropDownMenu_GetSelectedValue(frame) return frame.selectedValue end
function UIDropDownMenu_IsEnabled(frame) return not frame.isDisabled end

function UIDropDownMenu_SetWidth(frame, width, padding)
  part(frame, "Middle"):SetWidth(width)
  part(frame, "Text"):SetWidth(padding and width or width - 25)
  frame:SetWidth(width + (padding or 50))
  frame.noResize = 1
end

function UIDropDownMenu_SetButtonWidth(frame, width)
  part(frame, "Button"):SetWidth(width == "TEXT" and part(frame, "Text"):GetWidth() or width)
end

function UIDropDownMenu_SetAnchor(frame, x, y, point, relativeTo, relativePoint)
  frame.xOffset, frame.yOffset, frame.point, frame.relativeTo, frame.relativePoint = x, y, point, relativeTo, relativePoint
end

-- A "MENU" is a list without a box.
function UIDropDownMenu_SetDisplayMode(frame, mode)
  if mode ~= "MENU" then return end
  frame.displayMode = mode
  for _, key in ipairs({ "Left", "Middle", "Right" }) do
    FunctionUtil.SafeInvokeMethod(part(frame, key), "Hide")
  end
  FunctionUtil.SafeInvokeMethod(FunctionUtil.SafeInvokeMethod(part(frame, "Button"), "GetNormalTexture"), "SetAlpha", 0)
end

local function choose(frame, useValue, name, id, value)
  frame.selectedName, frame.selectedID, frame.selectedValue = name, id, value
  UIDropDownMenu_Refresh(frame, useValue)
end

function UIDropDownMenu_SetSelectedName(frame, name, useValue) choose(frame, useValue, name, nil, nil) end
function UIDropDownMenu_SetSelectedID(frame, id, useValue) choose(frame, useValue, nil, id, nil) end
function UIDropDownMenu_SetSelectedValue(frame, value, useValue) choose(frame, useValue, nil, nil, value) end

function UIDropDownMenu_ClearAll(frame)
  choose(frame)
  UIDropDownMenu_SetText(frame, "")
end

function UIDropDownMenu_SetDropDownEnabled(frame, enabled)
  frame.isDisabled = not enabled or nil
  FunctionUtil.SafeInvokeMethod(part(frame, "Button"), "SetEnabled", enabled)
  FunctionUtil.SafeInvokeMethod(part(frame, "Text"), "SetVertexColor", (enabled and HIGHLIGHT_FONT_COLOR or GRAY_FONT_COLOR):GetRGB())
end

function UIDropDownMenu_EnableDropDown(frame) UIDropDownMenu_SetDropDownEnabled(frame, true) end
function UIDropDownMenu_DisableDropDown(frame) UIDropDownMenu_SetDropDownEnabled(frame, false) end
