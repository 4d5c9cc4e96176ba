-- The scripts and methods of the button templates.

-- Shows `tooltipText`, or `tooltip`, if the control has one.
local function showTooltip(control)
  local text = control.tooltipText or control.tooltip
  if type(text) == "string" then GameTooltip_ShowSimpleTooltip(GameTooltip, text, nil, true, control) end
end

local function hideTooltip(control)
  if control.tooltipText or control.tooltip then GameTooltip:Hide() end
end

UIButtonFitToTextBehaviorMixin = {}

function UIButtonFitToTextBehaviorMixin:FitToText()
  local width = self:GetTextWidth() + (self.fitTextWidthPadding or 40)
  self:SetWidth(self.fitTextCanWidthDecrease == false and math.max(width, self:GetWidth()) or width)
end

function UIButtonFitToTextBehaviorMixin:SetTextToFit(text)
  self:SetText(text)
  self:FitToText()
end

BuiltinTooltipOwnerMixin = { OnEnter = showTooltip, OnLeave = hideTooltip }
UIPanelButtonMixin = CreateFromMixins(BuiltinTooltipOwnerMixin)
UIButtonMixin = CreateFromMixins(BuiltinTooltipOwnerMixin)

function UIButtonMixin:SetOnClickHandler(handler) self.onClickHandler = handler end
function UIButtonMixin:OnClick(...) FunctionUtil.SafeInvokeMethod(self, "onClickHandler", ...) end

UIMenuButtonStretchMixin = CreateFromMixins(BuiltinTooltipOwnerMixin)

function UIMenuButtonStretchMixin:OnMouseDown() self.MiddleMiddle:SetAlpha(self:IsEnabled() and 0.6 or 1) end
function UIMenuButtonStretchMixin:OnMouseUp() self.MiddleMiddle:SetAlpha(1) end

function DynamicResizeButton_Resize(button)
  button:SetWidth(math.max(button:GetWidth(), button:GetTextWidth() + 40))
end

ColorSwatchMixin = {}

function ColorSwatchMixin:SetColor(color) self.Color:SetVertexColor(color:GetRGB()) end
function ColorSwatchMixin:SetColorRGB(r, g, b) self.Color:SetVertexColor(r, g, b) end
function ColorSwatchMixin:SetBorderColor(color) self.SwatchBg:SetVertexColor(color:GetRGB()) end
function ColorSwatchMixin:OnEnter() self:SetBorderColor(NORMAL_FONT_COLOR) end
function ColorSwatchMixin:OnLeave() self:SetBorderColor(HIGHLIGHT_FONT_COLOR) end
