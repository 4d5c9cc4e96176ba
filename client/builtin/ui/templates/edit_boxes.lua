-- The scripts of the edit box templates.

function EditBox_ClearFocus(box) box:ClearFocus() end
function EditBox_SetFocus(box) box:SetFocus() end
function EditBox_HighlightText(box) box:HighlightText() end
function EditBox_ClearHighlight(box) box:HighlightText(0, 0) end

function EditBox_OnTabPressed(box)
  local other = IsShiftKeyDown() and box.previousEditBox or box.nextEditBox
  if other then other:SetFocus() end
end

function InputBoxInstructions_OnTextChanged(box)
  box.Instructions:SetShown(box:GetText() == "")
end

function SearchBoxTemplate_OnLoad(box)
  box:SetTextInsets(16, 20, 0, 0)
  box.Instructions:SetText(box.instructionText or SEARCH)
end

function SearchBoxTemplate_OnTextChanged(box)
  box.clearButton:SetShown(box:HasFocus() or box:GetText() ~= "")
  InputBoxInstructions_OnTextChanged(box)
end

SearchBoxTemplate_OnEditFocusLost = SearchBoxTemplate_OnTextChanged
SearchBoxTemplate_OnEditFocusGained = SearchBoxTemplate_OnTextChanged

function SearchBoxTemplate_ClearText(box)
  box:SetText("")
  box:ClearFocus()
end

function SearchBoxTemplateClearButton_OnClick(button)
  SearchBoxTemplate_ClearText(button:GetParent())
end

-- An edit box inside a scroll frame keeps its cursor in view with these.
function ScrollingEdit_SetCursorOffsets(box, offset, height)
  box.cursorOffset, box.cursorHeight = offset, height
end

function ScrollingEdit_OnLoad(box)
  ScrollingEdit_SetCursorOffsets(box, 0, 0)
end

function ScrollingEdit_OnCursorChanged(box, _, y, _, height)
  ScrollingEdit_SetCursorOffsets(box, y, height)
  box.handleCursorChange = true
end

function ScrollingEdit_OnUpdate(box, _, scrollFrame)
  if not box.handleCursorChange then return end
  box.handleCursorChange = false
  scrollFrame = scrollFrame or box:GetParent()
  local top = -(box.cursorOffset or 0)
  local lowest = math.min(top + (box.cursorHeight or 0) - scrollFrame:GetHeight(), top)
  scrollFrame:SetVerticalScroll(math.max(Clamp(scrollFrame:GetVerticalScroll(), lowest, top), 0))
end

function ScrollingEdit_OnTextChanged(box, scrollFrame)
  box.handleCursorChange = true
  ScrollingEdit_OnUpdate(box, 0, scrollFrame)
end

function InputScrollFrame_OnLoad(frame)
  ScrollFrame_OnLoad(frame)
  frame.EditBox:SetWidth(math.max(frame:GetWidth() - 18, 1))
  frame.EditBox:SetMaxLetters(frame.maxLetters or 0)
  frame.EditBox.Instructions:SetText(frame.instructions)
  frame.CharCount:SetShown(not frame.hideCharCount)
end

function InputScrollFrame_OnTabPressed(box) EditBox_OnTabPressed(box) end

function InputScrollFrame_OnTextChanged(box)
  local limit = box:GetMaxLetters()
  ScrollingEdit_OnTextChanged(box, box:GetParent())
  InputBoxInstructions_OnTextChanged(box)
  box:GetParent().CharCount:SetText(limit > 0 and limit - box:GetNumLetters() or "")
end

ScrollingEditBoxMixin = CreateFromMixins(CallbackRegistryMixin)

ScrollingEditBoxMixin:GenerateCallbackEvents({
  "OnTextChanged", "OnTabPressed", "OnEnterPressed", "OnEscapePressed", "OnCursorChanged", "OnKeyDown", "OnFocusGained", "OnFocusLost",
})

function ScrollingEditBoxMixin:GetScrollBox() return self.ScrollBox end
function ScrollingEditBoxMixin:GetEditBox() return self.ScrollBox.EditBox end
function ScrollingEditBoxMixin:GetInputText() return self:GetEditBox():GetText() end
function ScrollingEditBoxMixin:ClearText() self:SetText("") end
function ScrollingEditBoxMixin:SetDefaultText(text) self:GetEditBox():ApplyDefaultText(text) end
function ScrollingEditBoxMixin:SetTextColor(color) self:GetEditBox():ApplyTextColor(color) end
function ScrollingEditBoxMixin:OnMouseDown() self:SetFocus() end
function ScrollingEditBoxMixin:HasScrollableExtent() return self.ScrollBox:HasScrollableExtent() end

for method in ([[
  SetText GetText Insert SetFocus ClearFocus HasFocus SetEnabled SetFontObject SetTextInsets SetCursorPosition GetFontHeight
]]):gmatch("%S+") do
  ScrollingEditBoxMixin[method] = function(self, ...) return self:GetEditBox()[method](self:GetEditBox(), ...) end
end

function ScrollingEditBoxMixin:OnLoad()
  CallbackRegistryMixin.OnLoad(self)
  local box = self:GetEditBox()
  box.scrollable = true
  box:SetFontObject(self.fontName or "ChatFontNormal")
  box:SetMaxLetters(self.maxLetters or 0)
  for event in pairs(ScrollingEditBoxMixin.Event) do
    box:RegisterCallback((event:gsub("^OnFocus", "OnEditFocus")), self.TriggerEvent, self, event)
  end
  self.ScrollBox:Init(CreateScrollBoxLinearView())
end
