-- Turning key presses into the names that bindings use.

local BUTTONS = { LeftButton = "BUTTON1", RightButton = "BUTTON2", MiddleButton = "BUTTON3" }

function GetConvertedKeyOrButton(input)
  return BUTTONS[input] or input and input:match("^Button%d+$") and input:upper() or input
end

function IsMetaKey(key)
  return tContains({ "ALT", "CTRL", "SHIFT", "META" }, (tostring(key):gsub("^[LR]", "")))
end

function IsKeyPressIgnoredForBinding(key)
  return key == "UNKNOWN" or key == "BUTTON1" or key == "BUTTON2" or IsMetaKey(key)
end

function CreateKeyChordStringUsingMetaKeyState(key)
  return (IsAltKeyDown() and "ALT-" or "") .. (IsControlKeyDown() and "CTRL-" or "")
    .. (IsShiftKeyDown() and "SHIFT-" or "") .. key
end

function GetBindingFromClick(input)
  return C_KeyBindings.GetBindingByKey(CreateKeyChordStringUsingMetaKeyState(GetConvertedKeyOrButton(input)))
end

function GetBindingName(command)
  return _G["BINDING_NAME_" .. command] or command
end

local MODIFIER_ORDER = { ALT = 1, CTRL = 2, SHIFT = 3, META = 4 }

function CreateKeyChordStringFromTable(keys, keepOrder)
  local function rank(key) return MODIFIER_ORDER[key:gsub("^[LR]", "")] or math.huge end
  if not keepOrder then table.sort(keys, function(a, b) return rank(a) < rank(b) or rank(a) == rank(b) and a < b end) end
  return table.concat(keys, "-")
end

function CreateKeyChordString(...)
  return CreateKeyChordStringFromTable({ ... })
end

function GetBindingKeyForAction(command, sayIfUnbound, inParentheses)
  local key = GetBindingKey(command)
  local text = key and GetBindingText(key) or sayIfUnbound and NOT_BOUND or nil
  return text and inParentheses and "(" .. text .. ")" or text
end

function FormatBindingKeyIntoText(text, command, textFormat, keyFormat, ...)
  local key = GetBindingKeyForAction(command, ...)
  return key and (textFormat or "%s %s"):format(text, (keyFormat or "%s"):format(key)) or text
end

function MicroButtonTooltipText(text, command)
  return FormatBindingKeyIntoText(text, command, nil, WrapTextInColor("(%s)", NORMAL_FONT_COLOR))
end
