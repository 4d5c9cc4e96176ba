-- UIDropDownMenu: the lists, one for each level, that an addon's function fills with UIDropDownMenu_AddButton.
-- frames: DropDownList
local private = ...

UIDROPDOWNMENU_MAXLEVELS = 0
UIDROPDOWNMENU_MAXBUTTONS = 1
UIDROPDOWNMENU_DEFAULT_TEXT_HEIGHT = 10
UIDROPDOWNMENU_MENU_LEVEL = 1
UIDROPDOWNMENU_MENU_VALUE = nil
UIDROPDOWNMENU_OPEN_MENU = nil
UIDROPDOWNMENU_INIT_MENU = nil

local ROW_HEIGHT, BORDER = 16, 15

local function listAt(level) return _G["DropDownList" .. level] end
local function buttonAt(level, index) return _G["DropDownList" .. level .. "Button" .. index] end

local function grow(levels, buttons)
  for level = 1, levels do
    local list = listAt(level) or CreateFrame("Button", "DropDownList" .. level, UIParent, "UIDropDownListTemplate", level)
    list.numButtons, list.maxWidth = list.numButtons or 0, list.maxWidth or 0
    for index = buttons, 2, -1 do
      if buttonAt(level, index) then break end
      CreateFrame("Button", "$parentButton" .. index, list, "UIDropDownMenuButtonTemplate", index):Hide()
    end
  end
  UIDROPDOWNMENU_MAXLEVELS, UIDROPDOWNMENU_MAXBUTTONS = levels, buttons
end

function UIDropDownMenu_CreateFrames(level, index)
  if level <= UIDROPDOWNMENU_MAXLEVELS and index <= UIDROPDOWNMENU_MAXBUTTONS then return end
  private.Securely(grow, math.max(level, UIDROPDOWNMENU_MAXLEVELS), math.max(index, UIDROPDOWNMENU_MAXBUTTONS))
end

grow(private.mainline and 3 or 2, private.mainline and 1 or 8)

function UIDropDownMenu_CreateInfo() return {} end
function UIDropDownMenu_GetCurrentDropDown() return UIDROPDOWNMENU_OPEN_MENU or UIDROPDOWNMENU_INIT_MENU end

function UIDropDownMenu_InitializeHelper(frame)
  if frame ~= UIDROPDOWNMENU_OPEN_MENU then UIDROPDOWNMENU_MENU_LEVEL = 1 end
  UIDROPDOWNMENU_INIT_MENU = frame
  for level = UIDROPDOWNMENU_MENU_LEVEL, UIDROPDOWNMENU_MAXLEVELS do
    local list = listAt(level)
    for index = 1, list.numButtons do
      buttonAt(level, index):Hide()
    end
    list.numButtons, list.maxWidth = 0, 0
    list:Hide()
  end
end

-- The function runs at once, as well as each time that the menu opens.
---@param frame table
---@param fill? fun(frame: table, level?: integer, menuList?: any)
---@param displayMode? "MENU"
---@param level? integer
---@param menuList? any
function UIDropDownMenu_Initialize(frame, fill, displayMode, level, menuList)
  frame.menuList = menuList
  securecall("UIDropDownMenu_InitializeHelper", frame)
  if fill then
    frame.initialize = fill
    fill(frame, level, menuList)
  end
  listAt(level or 1).dropdown = frame
  UIDropDownMenu_SetDisplayMode(frame, displayMode)
end

local function isSelected(frame, button)
  if frame.selectedName then return button:GetText() == frame.selectedName end
  if frame.selectedID then return button:GetID() == frame.selectedID end
  return frame.selectedValue ~= nil and button.value == frame.selectedValue
end

local function showCheck(button, checked)
  button.Check:SetShown(checked and not button.notCheckable)
  button.UnCheck:SetShown(not checked and not button.notCheckable)
end

local function isChecked(button)
  return GetValueOrCallFunction(button, "checked", button) and true or false
end

local COPIED = {
  "func", "funcOnEnter", "funcOnLeave", "arg1", "arg2", "checked", "notCheckable", "isNotRadio", "keepShownOnClick",
  "hasArrow", "menuList", "owner", "icon", "iconOnly", "tooltipTitle", "tooltipText", "tooltipOnButton",
  "tooltipWhileDisabled", "noClickSound", "ignoreAsMenuSelection", "minWidth", "padding", "hasColorSwatch", "r", "g", "b",
  "swatchFunc", "hasOpacity", "opacity", "opacityFunc", "cancelFunc", "customFrame",
}

function UIDropDownMenu_AddButton(info, level)
  level = level or 1
  UIDropDownMenu_CreateFrames(level, 1)
  local list = listAt(level)
  local index = list.numButtons + 1
  UIDropDownMenu_CreateFrames(level, index)
  local button, frame = buttonAt(level, index), UIDropDownMenu_GetCurrentDropDown()
  list.numButtons = index
  for _, field in ipairs(COPIED) do
    button[field] = info[field]
  end
  if info.value ~= nil then button.value = info.value else button.value = info.text end

  local enabled = not (info.disabled or info.isTitle or info.notClickable)
  button:SetEnabled(enabled)
  button:SetNormalFontObject(info.fontObject or GameFontHighlightSmallLeft)
  button:SetDisabledFontObject(info.isTitle and GameFontNormalSmallLeft or GameFontDisableSmallLeft)
  button:SetText(info.text and info.colorCode and enabled and info.colorCode .. info.text .. "|r" or info.text or "")
  button:GetFontString():SetPoint("LEFT", (info.notCheckable and 0 or 20) + (info.leftPadding or 0), 0)
  button.Icon:SetTexture(info.icon)
  button.Icon:SetShown(info.icon)
  button.ExpandArrow:SetShown(info.hasArrow)
  button.ColorSwatch:SetShown(info.hasColorSwatch)
  if info.hasColorSwatch then button.ColorSwatch:SetColorRGB(info.r, info.g, info.b) end
  if frame and isSelected(frame, button) then button.checked = 1 end
  showCheck(button, isChecked(button))
  button:SetPoint("TOPLEFT", BORDER, -BORDER - (index - 1) * ROW_HEIGHT)
  button:SetPoint("TOPRIGHT", -BORDER, -BORDER - (index - 1) * ROW_HEIGHT)
  button:Show()

  list.maxWidth = math.max(list.maxWidth, button:GetTextWidth() + 40, info.minWidth or 0)
  list:SetSize(list.maxWidth + 2 * BORDER, index * ROW_HEIGHT + 2 * BORDER)
  return button
end

function UIDropDownMenu_AddSpace(level) UIDropDownMenu_AddButton({ isTitle = true, notCheckable = true }, level) end
function UIDropDownMenu_AddSeparator(level) UIDropDownMenu_AddSpace(level) end
function UIDropDownMenu_EnableButton(level, index) buttonAt(level, index):Enable() end
function UIDropDownMenu_DisableButton(level, index) buttonAt(level, index):Disable() end
function UIDropDownMenu_GetValue(index) return buttonAt(1, index) and buttonAt(1, index).value end
function UIDropDownMenu_GetButtonWidth(button) return button:IsShown() and button:GetTextWidth() + 40 or 0 end
function UIDropDownMenu_GetMaxButtonWidth(list) return list.maxWidth end
function UIDropDownMenuButton_GetChecked(button) return button.Check:IsShown() end
function UIDropDownMenuButton_GetName(button) return button:GetText() end

function UIDropDownMenu_SetButtonText(level, index, text, colorCode)
  buttonAt(level, index):SetText(colorCode and colorCode .. text .. "|r" or text)
end

-- It reads the lists as they stand, whichever dropdown filled them last.
function UIDropDownMenu_Refresh(frame, useValue, level)
  level = level or UIDROPDOWNMENU_MENU_LEVEL
  local hasSelection = frame.selectedName or frame.selectedID or frame.selectedValue ~= nil
  for index = 1, listAt(level).numButtons do
    local button = buttonAt(level, index)
    local checked = hasSelection and isSelected(frame, button)
    if type(button.checked) == "function" then checked = isChecked(button) end
    showCheck(button, checked)
    if checked and not (button.ignoreAsMenuSelection or button.notCheckable) then
      UIDropDownMenu_SetText(frame, useValue and button.value or button:GetText())
    end
  end
end

function UIDropDownMenu_RefreshAll(frame, useValue)
  for level = UIDROPDOWNMENU_MENU_LEVEL, 1, -1 do
    UIDropDownMenu_Refresh(frame, useValue, level)
  end
end

function UIDropDownMenu_GetSelectedID(frame)
  for index = 1, frame.selectedID and 0 or listAt(1).numButtons do
    if isSelected(frame, buttonAt(1, index)) then return index end
  end
  return frame.selectedID
end

function CloseDropDownMenus(level)
  for each = level or 1, UIDROPDOWNMENU_MAXLEVELS do
    listAt(each):Hide()
  end
end

function HideDropDownMenu(level) listAt(level):Hide() end

function UIDropDownMenu_OnHide(list)
  if list.onHide then list.onHide(list:GetID() + 1) end
  list.onHide = nil
  CloseDropDownMenus(list:GetID() + 1)
  if list:GetID() == 1 then UIDROPDOWNMENU_OPEN_MENU = nil end
end

local function anchorFirstList(list, frame, anchor, x, y)
  if anchor == "cursor" then
    local cursorX, cursorY = InputUtil.GetCursorPosition(list)
    list:SetPoint("TOPLEFT", UIParent, "BOTTOMLEFT", cursorX + (x or 0), cursorY + (y or 0))
  else
    list:SetPoint(frame.point or "TOPLEFT", frame.relativeTo or anchor or frame, frame.relativePoint or "BOTTOMLEFT",
      frame.xOffset or x or 8, frame.yOffset or y or 0)
  end
end

-- Returns whether the list is now open.
---@param level? integer
---@param value? any What UIDROPDOWNMENU_MENU_VALUE is while the list fills.
---@param frame? table
---@param anchor? table|string A region, its name, or "cursor".
---@return boolean
function ToggleDropDownMenu(level, value, frame, anchor, x, y, menuList, button)
  level = level or 1
  UIDropDownMenu_CreateFrames(level, 1)
  local list = listAt(level)
  frame = frame or UIDROPDOWNMENU_OPEN_MENU
  local wasOpen = list:IsShown() and UIDROPDOWNMENU_OPEN_MENU == frame
  list:Hide()
  if wasOpen and level == 1 or not frame then return false end
  UIDROPDOWNMENU_OPEN_MENU, UIDROPDOWNMENU_MENU_LEVEL, UIDROPDOWNMENU_MENU_VALUE = frame, level, value
  UIDropDownMenu_Initialize(frame, frame.initialize, nil, level, menuList)
  if list.numButtons == 0 then return false end
  list:ClearAllPoints()
  if level == 1 then
    anchorFirstList(list, frame, anchor, x, y)
  else
    list:SetPoint("TOPLEFT", button or listAt(level - 1), "TOPRIGHT", 0, BORDER)
  end
  list.onHide = frame.onHide
  list:SetFrameLevel(level * 10)
  list:Show()
  return true
end

function UIDropDownMenuButton_OnClick(button, mouseButton)
  local checked = isChecked(button)
  if button.keepShownOnClick then
    checked = not checked
    showCheck(button, checked)
  else
    button:GetParent():Hide()
  end
  if type(button.checked) ~= "function" then button.checked = checked end
  if button.func then button.func(button, button.arg1, button.arg2, checked, mouseButton) end
end

function UIDropDownMenuButton_OnEnter(button)
  local below = button:GetParent():GetID() + 1
  CloseDropDownMenus(below)
  if button.hasArrow and button:IsEnabled() then
    ToggleDropDownMenu(below, button.value, nil, nil, nil, nil, button.menuList, button)
  end
  button.Highlight:SetShown(button:IsEnabled())
  if button.tooltipOnButton and button.tooltipTitle and (button:IsEnabled() or button.tooltipWhileDisabled) then
    GameTooltip:SetOwner(button, "ANCHOR_RIGHT")
    GameTooltip_SetTitle(GameTooltip, button.tooltipTitle)
    if button.tooltipText then GameTooltip_AddNormalLine(GameTooltip, button.tooltipText) end
    GameTooltip:Show()
  end
  FunctionUtil.SafeInvokeMethod(button, "funcOnEnter")
end

function UIDropDownMenuButton_OnLeave(button)
  button.Highlight:Hide()
  if button.tooltipOnButton then GameTooltip:Hide() end
  FunctionUtil.SafeInvokeMethod(button, "funcOnLeave")
end

function UIDropDownMenuButton_OpenColorPicker(button)
  CloseDropDownMenus()
  UIDROPDOWNMENU_MENU_VALUE = button.value
  ColorPickerFrame:SetupColorPickerAndShow(button)
end

local function closeIfOpen()
  local wasOpen = listAt(1):IsShown()
  CloseDropDownMenus()
  return wasOpen
end

private.OnEscape(closeIfOpen, 3)
private.OnClickElsewhere(closeIfOpen, function(frame)
  for level = 1, UIDROPDOWNMENU_MAXLEVELS do
    if DoesAncestryInclude(listAt(level), frame) then return true end
  end
  return UIDROPDOWNMENU_OPEN_MENU ~= nil and DoesAncestryInclude(UIDROPDOWNMENU_OPEN_MENU, frame)
end)
