-- A button's text is as secret as its label's.
local button = CreateFrame("Button", nil, UIParent, "UIPanelButtonTemplate")
button:SetPoint("CENTER")
button:SetSize(80, 20)
button:GetFontString():SetText(secretwrap("Hogger"))
print(issecretvalue(button:GetText())) --> true

-- A frame's own script does not learn its secret size.
local around = CreateFrame("Frame", nil, UIParent)
around:SetScript("OnSizeChanged", function(_, width, height) print(issecretvalue(width), issecretvalue(height)) end)
around:SetAllPoints(button:GetFontString())
harness.frames(1) --> true true

-- A backdrop computes with its frame's size.
local border = CreateFrame("Frame", nil, UIParent, "BackdropTemplate")
border:SetAllPoints(around)
harness.frames(1)
print(pcall(border.SetBackdrop, border, { bgFile = "Interface\\Buttons\\WHITE8X8" }))
--> false [..]attempt to perform arithmetic on local 'width' (a secret number value, while execution tainted by 'Case')

-- Secure code uses a secret widget as any other.
harness.secure([[print(secretwrap(UIParent):GetObjectType())]]) --> Frame
