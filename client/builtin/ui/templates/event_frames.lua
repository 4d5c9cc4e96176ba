-- The intrinsics that announce their scripts through a callback registry.

-- An edit box goes before its script's arguments.
local function announcing(scripts, isEditBox)
  local mixin = CreateFromMixins(CallbackRegistryMixin)
  mixin:GenerateCallbackEvents(scripts)
  mixin.OnLoad_Intrinsic = CallbackRegistryMixin.OnLoad
  for _, script in ipairs(scripts) do
    mixin[script .. "_Intrinsic"] = function(self, ...)
      -- An XML frame may be shown or resized while its children are still being made.
      if not self.callbacksByEvent then return end
      if isEditBox then self:TriggerEvent(script, self, ...) else self:TriggerEvent(script, ...) end
    end
  end
  return mixin
end

EventFrameMixin = announcing({ "OnShow", "OnHide", "OnSizeChanged" })
EventButtonMixin = announcing({ "OnClick", "OnEnter", "OnLeave", "OnMouseDown", "OnMouseUp", "OnSizeChanged" })
EventScrollFrameMixin =
  announcing({ "OnHorizontalScroll", "OnVerticalScroll", "OnScrollRangeChanged", "OnMouseWheel", "OnSizeChanged" })

EventEditBoxMixin = announcing({
  "OnTextChanged", "OnEnterPressed", "OnEscapePressed", "OnTabPressed", "OnEditFocusGained", "OnEditFocusLost", "OnCursorChanged",
  "OnKeyDown", "OnMouseDown", "OnMouseUp",
}, true)

-- The hint that the game shows in an empty box is kept, and not shown.
function EventEditBoxMixin:ApplyDefaultText(text) self.defaultText = text end
function EventEditBoxMixin:ApplyText(text) self:SetText(text) end
function EventEditBoxMixin:ApplyTextColor(color) self:SetTextColor(color:GetRGB()) end
function EventEditBoxMixin:GetInputText() return self:GetText() end
function EventEditBoxMixin:GetFontHeight() return (select(2, self:GetFont())) end
