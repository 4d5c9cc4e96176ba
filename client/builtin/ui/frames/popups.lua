-- The dialogs that StaticPopup_Show fills from a definition in StaticPopupDialogs.
-- frames: StaticPopup1 StaticPopup2 StaticPopup3 StaticPopup4
local private = ...

local dialogs = {}

local function definition(dialog)
  return StaticPopupDialogs[dialog.which]
end

local function call(dialog, callback, ...)
  local handler = definition(dialog)[callback]
  if handler then return handler(dialog, dialog.data, ...) end
end

function StaticPopup_ForEachShownDialog(visit)
  for _, dialog in ipairs(dialogs) do
    if dialog:IsShown() then visit(dialog) end
  end
end

function StaticPopup_FindVisible(which, data)
  local info = StaticPopupDialogs[which]
  return FindValueInTableIf(dialogs, function(dialog)
    return dialog:IsShown() and dialog.which == which and (not info.multiple or dialog.data == data)
  end)
end

function StaticPopup_Visible(which)
  local dialog = FindValueInTableIf(dialogs, function(each) return each:IsShown() and each.which == which end)
  if dialog then return dialog:GetName(), dialog end
  return nil
end

function StaticPopup_Hide(which, data)
  StaticPopup_ForEachShownDialog(function(dialog)
    if dialog.which == which and (not data or dialog.data == data) then dialog:Hide() end
  end)
end

function StaticPopup_HideAll()
  StaticPopup_ForEachShownDialog(function(dialog) dialog:Hide() end)
end

function StaticPopup_IsAnyDialogShown()
  return ContainsIf(dialogs, function(dialog) return dialog:IsShown() end)
end

local function dismiss(dialog, reason)
  call(dialog, "OnCancel", reason)
  dialog:Hide()
end

function StaticPopup_EscapePressed()
  local closed
  StaticPopup_ForEachShownDialog(function(dialog)
    if not definition(dialog).hideOnEscape then return end
    if definition(dialog).noCancelOnEscape then dialog:Hide() else dismiss(dialog, "clicked") end
    closed = 1
  end)
  return closed
end

-- For each button, the callbacks of which it runs the first that there is.
local BY_ROLE = { { "OnAccept", "OnButton1" }, { "OnCancel" }, { "OnAlt" }, { "OnCancel" }, { "OnExtraButton" } }
local BY_INDEX = { BY_ROLE[1], { "OnCancel", "OnButton2" }, { "OnButton3" }, { "OnButton4" }, BY_ROLE[5] }

-- A callback that returns true keeps the dialog open.
function StaticPopup_OnClick(dialog, index)
  if not dialog:IsShown() then return end
  local which, info = dialog.which, definition(dialog)
  local byIndex = info.selectCallbackByIndex
  local callback = FindValueInTableIf((byIndex and BY_INDEX or BY_ROLE)[index], function(name) return info[name] end)
  local keepOpen = callback and call(dialog, callback, (byIndex or index > 1) and "clicked" or dialog.data2)
  if byIndex then keepOpen = keepOpen or not callback elseif index == 3 then keepOpen = info.noCloseOnAlt end
  if not keepOpen and dialog.which == which then dialog:Hide() end
end

function StaticPopup_StandardEditBoxOnEscapePressed(editBox)
  editBox:GetParent():Hide()
end

function StaticPopup_StandardNonEmptyTextHandler(editBox)
  editBox:GetParent():GetButton1():SetEnabled(UserInputNonEmpty(editBox:GetText()))
end

function StaticPopup_StandardConfirmationTextHandler(editBox, expected)
  editBox:GetParent():GetButton1():SetEnabled(ConfirmationEditBoxMatches(editBox, expected))
end

local Dialog = {}

function Dialog:GetButton(index) return self.buttons[index] end
function Dialog:GetItemFrame() return self.ItemFrame end
function Dialog:GetButtons() return self.buttons end
function Dialog:GetEditBox() return self.EditBox end
function Dialog:GetEditBoxText() return self.EditBox:GetText() end
function Dialog:GetTextFontString() return self.Text end
function Dialog:GetText() return self.Text:GetText() end
function Dialog:SetText(text) self.Text:SetText(text) end
function Dialog:SetFormattedText(...) self.Text:SetFormattedText(...) end

for index = 1, 4 do
  Dialog["GetButton" .. index] = function(self) return self.buttons[index] end
end

function Dialog:SetMinimumWidth(width) self.minimumWidth = width end
function Dialog:GetMinimumWidth() return self.minimumWidth or self:GetWidth() end
function Dialog:Layout() self:SetWidth(math.max(self:GetWidth(), self:GetMinimumWidth())) end

-- The edit box and the buttons.
local Part = {}

function Part:GetOwningDialog() return self.owningDialog end
function Part:GetOwningDialogInfo() return self.owningDialog.dialogInfo end
function Part:GetOwningDialogData() return self.owningDialog.data end

-- Stacks the text, the edit box, the inserted frame and the row of buttons.
function Dialog:Resize()
  local buttons = tFilter(self.buttons, function(button) return button:IsShown() end, true)
  local height = 16 + self.Text:GetHeight()
  for _, part in ipairs({ self.EditBox, self.insertedFrame }) do
    if part:IsShown() then
      part:ClearAllPoints()
      part:SetPoint("TOP", 0, -height - 8)
      height = height + part:GetHeight() + 8
    end
  end
  for index, button in ipairs(buttons) do
    button:SetPoint("BOTTOM", (index - (#buttons + 1) / 2) * 138, 16)
  end
  self:SetSize(math.max(320, #buttons * 138 + 32, self.EditBox:GetWidth() + 48), height + (#buttons > 0 and 45 or 16))
end

function StaticPopup_ResizeShownDialogs()
  StaticPopup_ForEachShownDialog(Dialog.Resize)
end

local function onUpdate(dialog, elapsed)
  if dialog.timeleft > 0 then
    dialog.timeleft = math.max(dialog.timeleft - elapsed, 0)
    if dialog.timeleft == 0 and not definition(dialog).timeoutInformationalOnly then return dismiss(dialog, "timeout") end
  end
  if definition(dialog).OnUpdate then definition(dialog).OnUpdate(dialog, elapsed, dialog.data) end
end

local function onHide(dialog)
  call(dialog, "OnHide")
  if dialog.insertedFrame then
    dialog.insertedFrame:Hide()
    dialog.insertedFrame:SetParent(nil)
    dialog.insertedFrame = nil
  end
end

local function forwardEditBoxScript(dialog, script)
  dialog.EditBox:SetScript(script, function(editBox)
    local handler = dialog.which and definition(dialog)["EditBox" .. script]
    if handler then handler(editBox, dialog.data) end
  end)
end

for id = 1, 4 do
  local dialog = Mixin(CreateFrame("Frame", "StaticPopup" .. id, UIParent, "BuiltinPopupTemplate", id), Dialog)
  dialog:SetPoint("TOP", dialogs[id - 1] or UIParent, id == 1 and "TOP" or "BOTTOM", 0, id == 1 and -135 or 0)
  dialog.buttons, dialog.ButtonContainer = {}, CreateFrame("Frame", nil, dialog)
  for index = 1, 4 do
    local button = CreateFrame("Button", "$parentButton" .. index, dialog, "UIPanelButtonTemplate", index)
    Mixin(button, Part, { owningDialog = dialog }):SetSize(128, 21)
    button:SetScript("OnClick", function() StaticPopup_OnClick(dialog, index) end)
    dialog.buttons[index], dialog.ButtonContainer["Button" .. index] = button, button
  end
  for _, script in ipairs({ "OnEnterPressed", "OnEscapePressed", "OnTextChanged" }) do
    forwardEditBoxScript(dialog, script)
  end
  Mixin(dialog.EditBox, Part, { owningDialog = dialog })
  dialog.ButtonContainer.Buttons = dialog.buttons
  dialog:SetScript("OnShow", function() call(dialog, "OnShow") end)
  dialog:SetScript("OnHide", onHide)
  dialogs[id] = dialog
end

local function refused(info)
  return not info.whileDead and UnitIsDeadOrGhost("player")
end

local function fill(dialog, info, textArgument1, textArgument2)
  dialog.Text.text_arg1, dialog.Text.text_arg2 = textArgument1, textArgument2
  dialog.Text:SetFormattedText(info.text or "", textArgument1, textArgument2)
  dialog.EditBox:SetShown(info.hasEditBox)
  dialog.EditBox:SetMaxLetters(info.maxLetters or 0)
  dialog.EditBox:SetWidth(info.editBoxWidth or 130)
  dialog.EditBox:SetText("")
  for index, button in ipairs(dialog.buttons) do
    local label, display = info["button" .. index], info["DisplayButton" .. index]
    button:SetShown(label and (not display or display(dialog, dialog.data)))
    button:SetText(label)
    button:Enable()
  end
  if dialog.insertedFrame then
    dialog.insertedFrame:SetParent(dialog)
    dialog.insertedFrame:Show()
  end
end

---@param which string A key of StaticPopupDialogs.
---@param textArgument1? any
---@param textArgument2? any
---@param data? any What the callbacks get after the dialog.
---@param insertedFrame? table
---@return table? dialog Nil if none could be shown.
function StaticPopup_Show(which, textArgument1, textArgument2, data, insertedFrame)
  local info = StaticPopupDialogs[which] or error(("Dialog %s does not exist."):format(tostring(which)), 2)
  for role, byIndex in pairs({ OnAccept = "OnButton1", OnCancel = "OnButton2" }) do
    if info[role] and info[byIndex] then error(("Dialog %s cannot have both %s and %s"):format(which, role, byIndex), 2) end
  end
  StaticPopup_ForEachShownDialog(function(other)
    local excluded = info.exclusive and definition(other).exclusive and other.which ~= which
    if excluded or other.which == info.cancels then dismiss(other, "override") end
  end)
  local dialog = StaticPopup_FindVisible(which, data)
  if dialog then
    if info.noCancelOnReuse then dialog:Hide() else dismiss(dialog, "override") end
  end
  dialog = not refused(info) and (dialog or FindValueInTableIf(dialogs, function(each) return not each:IsShown() end))
  if not dialog then
    if info.OnCancel then info.OnCancel(nil, data) end
    return nil
  end

  dialog.which, dialog.dialogInfo, dialog.data, dialog.data2 = which, info, data, nil
  dialog.hideOnEscape, dialog.enterClicksFirstButton = info.hideOnEscape, info.enterClicksFirstButton
  dialog.timeleft, dialog.insertedFrame = info.timeout or 0, insertedFrame
  fill(dialog, info, textArgument1, textArgument2)
  dialog:SetScript("OnUpdate", (dialog.timeleft > 0 or info.OnUpdate) and onUpdate or nil)
  dialog:Show()
  dialog:Resize()
  return dialog
end

-- The two dialogs whose text, buttons and callbacks are all in their data.
local function generic(accept, cancel, onAccept)
  return {
    text = "", button1 = accept, button2 = cancel, OnAccept = onAccept, hideOnEscape = true, whileDead = true, multiple = true,
    OnCancel = function(_, custom) (custom.cancelCallback or nop)() end,
    OnShow = function(dialog, custom)
      dialog:SetFormattedText(custom.text, custom.text_arg1, custom.text_arg2)
      dialog:GetButton1():SetText(custom.acceptText or accept)
      dialog:GetButton2():SetText(custom.cancelText or cancel)
      dialog:GetButton1():SetEnabled(not dialog.EditBox:IsShown())
      dialog.EditBox:SetMaxLetters(custom.maxLetters or 24)
    end,
  }
end

StaticPopupDialogs["GENERIC_CONFIRMATION"] = generic(YES, NO, function(_, custom) custom.callback() end)

StaticPopupDialogs["GENERIC_INPUT_BOX"] = Mixin(generic(DONE, CANCEL, function(self, custom) custom.callback(self:GetEditBoxText()) end), {
  hasEditBox = true,
  EditBoxOnTextChanged = StaticPopup_StandardNonEmptyTextHandler,
  EditBoxOnEscapePressed = StaticPopup_StandardEditBoxOnEscapePressed,
  EditBoxOnEnterPressed = function(editBox) editBox:GetParent():GetButton1():Click() end,
})

function StaticPopup_ShowCustomGenericConfirmation(custom, insertedFrame)
  StaticPopup_Show("GENERIC_CONFIRMATION", nil, nil, custom, insertedFrame)
end

function StaticPopup_ShowCustomGenericInputBox(custom, insertedFrame)
  StaticPopup_Show("GENERIC_INPUT_BOX", nil, nil, custom, insertedFrame)
end

function StaticPopup_ShowGenericConfirmation(text, callback, insertedFrame)
  StaticPopup_ShowCustomGenericConfirmation({ text = text, callback = callback }, insertedFrame)
end

function StaticPopupSpecial_Show(frame)
  frame:ClearAllPoints()
  frame:SetPoint("TOP", UIParent, "TOP", 0, -135)
  frame:Show()
end

function StaticPopupSpecial_Hide(frame)
  frame:Hide()
end

private.OnEscape(StaticPopup_EscapePressed, 1)
