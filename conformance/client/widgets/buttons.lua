local button = CreateFrame("CheckButton")
for _, script in ipairs({ "PostClick", "OnClick", "PreClick", "OnMouseDown" }) do
  button:SetScript(script, function(self, ...) print(script, self:GetChecked(), ...) end)
end

-- A click runs three scripts, after a check button has toggled.
button:Click() --> PreClick true LeftButton false
--> OnClick true LeftButton false
--> PostClick true LeftButton false

-- It does nothing from inside a click, or on a disabled button.
local plain = CreateFrame("Button")
plain:SetScript("OnClick", function(self, ...)
  print("click", ...)
  self:Click()
end)
plain:Click("RightButton", true) --> click RightButton true
plain:SetScript("OnDisable", function() print("disabled") end)
plain:Disable() --> disabled
plain:Click()
print(plain:IsEnabled(), plain:GetButtonState()) --> false DISABLED

-- Only the texture of its state is shown.
plain:SetNormalTexture(1)
plain:SetPushedAtlas("pushed")
plain:SetDisabledTexture(plain:CreateTexture())
local function faces()
  print(plain:GetNormalTexture():IsShown(), plain:GetPushedTexture():IsShown(), plain:GetDisabledTexture():IsShown())
end
faces() --> false false true
plain:SetEnabled(true)
faces() --> true false false
plain:SetButtonState("PUSHED")
faces() --> false true false
plain:SetHighlightTexture(2)
print(plain:GetHighlightTexture():GetBlendMode(), (plain:GetHighlightTexture():GetDrawLayer())) --> ADD HIGHLIGHT
plain:ClearNormalTexture()
print(plain:GetNormalTexture():GetTexture(), (pcall(plain.SetNormalTexture, plain, nil))) --> nil false

-- The first text makes the font string, which takes the font of the state.
local normal, grey = CreateFont("Normal"), CreateFont("Grey")
normal:SetFont("Fonts\\FRIZQT__.TTF", 12, "")
grey:SetFont("Fonts\\FRIZQT__.TTF", 10, "")
plain:SetNormalFontObject(normal)
plain:SetDisabledFontObject("Grey")
print(plain:GetText(), plain:GetFontString(), plain:GetTextWidth()) --> nil nil 0
plain:SetFormattedText("%d left", 3)
print(plain:GetText(), plain:GetFontString():GetFontObject() == normal, plain:GetTextWidth() > 10) --> 3 left true true
plain:Disable() --> disabled
print(plain:GetFontString():GetFontObject() == grey) --> true
