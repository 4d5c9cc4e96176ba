local frame = CreateFrame("Frame")
frame:SetAllPoints()
local label = frame:CreateFontString()
print(pcall(label.SetText, label, "early")) --> false FontString:SetText(): Font not set
print(label:GetFont()) --> nil 0

-- A font string follows its font object, and what it set for itself wins.
local font = CreateFont("Body")
font:SetFont("Fonts\\FRIZQT__.TTF", 12, "OUTLINE")
font:SetTextColor(1, 0, 0)
label:SetFontObject("Body")
print(CreateFont("Body") == font, label:GetFont()) --> true Fonts\FRIZQT__.TTF 12 OUTLINE
font:SetTextColor(0, 1, 0)
print(label:GetTextColor()) --> 0 1 0 1
label:SetTextColor(0, 0, 1)
print(label:GetTextColor()) --> 0 0 1 1
print(pcall(font.SetFontObject, font, font)) --> false Body:SetFontObject(): Can't create a font object loop

-- Without a size it takes that of its text, and an empty one is 1 by 1.
label:SetPoint("CENTER")
print(label:GetText(), label:GetSize()) --> nil 1 1
label:SetText("Hogger")
local width = label:GetStringWidth()
print(width > 30 and width < 55, label:GetWidth() == width, label:GetStringHeight()) --> true true 12
font:SetFont("Fonts\\FRIZQT__.TTF", 24, "")
print(math.abs(label:GetWidth() - 2 * width) < 0.01) --> true
font:SetFont("Fonts\\FRIZQT__.TTF", 12, "")

-- Escapes are kept, and take the room of what they show.
local function measure(text)
  label:SetText(text)
  assert(label:GetText() == text)
  return label:GetStringWidth()
end
print(measure("|cffff0000Hog|rger") == width, measure("|cnRED_FONT_COLOR:Hog|cnIQ4:ger|r|r") == width) --> true true
print(measure("|Hunit:1|hHogger|h") == width, measure("|WHogger|w") == width) --> true true
print(measure("|Ticon:16:20|t"), measure("|Ticon:0|t"), measure("|Aatlas:10:30|a")) --> 20 12 30
print(measure("1 |4wolf:wolves;") == measure("1 wolf"), measure("2 |4wolf:wolves;") == measure("2 wolves"))
--> true true
print(measure("a||b") > measure("ab"), measure("Hogger|nHog") == width, label:GetNumLines()) --> true true 2

-- A width wraps it, unless that is turned off.
label:SetText("one two three four five six")
label:SetWidth(60)
print(label:GetNumLines() > 2, label:GetHeight() == 12 * label:GetNumLines(), label:GetWrappedWidth() <= 60)
--> true true true
print(label:IsTruncated(), label:GetUnboundedStringWidth() > 120) --> false true
label:SetMaxLines(2)
print(label:GetNumLines(), label:IsTruncated()) --> 2 true
label:SetWordWrap(false)
print(label:GetNumLines()) --> 1

-- Simple HTML has a font for each kind of block.
local html = CreateFrame("SimpleHTML")
html:SetFontObject("p", font)
html:SetFont("h1", "Fonts\\MORPHEUS.TTF", 20, "")
html:SetText("<html><body><p>one</p><p>two</p></body></html>")
print(select(2, html:GetFont("P")), select(2, html:GetFont("h1")), html:GetContentHeight()) --> 12 20 24

-- An edit box has a font object of its own, whatever it inherits from.
local edit = CreateFrame("EditBox")
local own = edit:GetFontObject()
edit:SetFontObject(font)
edit:SetFontObject(own)
print(own == edit:GetFontObject(), own:GetFontObject() == font, (select(2, own:GetFont()))) --> true true 12

-- A font string takes a sublevel that a texture refuses.
local holder = CreateFrame("Frame")
local raised, art = holder:CreateFontString(), holder:CreateTexture()
raised:SetDrawLayer("ARTWORK", 8)
print((pcall(art.SetDrawLayer, art, "ARTWORK", 8)), raised:GetDrawLayer()) --> false ARTWORK 7

-- A font without a file is not found, and the old one stays.
raised:SetFont("Fonts\\FRIZQT__.TTF", 12)
print(raised:SetFont("", 20), (select(2, raised:GetFont()))) --> false 12
