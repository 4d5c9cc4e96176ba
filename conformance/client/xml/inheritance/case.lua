-- A template makes no global. A shared ancestor is applied again, and so undoes the first's width.
print(Base, Wide)                                     --> nil nil
print(Both:GetSize())                                 --> 10 70
print(#Both.Kids, Both:GetAlpha(), Both:IsShown())    --> 2 1 true
print(Both:GetObjectType())                           --> Frame

-- CreateFrame takes a list and an ID. Its own parent and ID overrule a template's.
local frame = CreateFrame("Button", nil, nil, "tall,WIDE", 8)
print(frame:GetObjectType(), frame:GetID(), frame:IsShown(), frame:GetSize()) --> Button 8 false 50 10
print(CreateFrame("Frame", nil, nil, "Placed"):GetParent() == Both)           --> true
local placed = CreateFrame("Frame", nil, frame, "Placed", 5)
print(placed:GetParent() == frame, placed.idAtLoad)                           --> true 5

-- The other creators take one template.
print(frame:CreateTexture(nil, "OVERLAY", "Small"):GetDrawLayer())   --> OVERLAY 0
print(pcall(frame.CreateTexture, frame, nil, nil, "Small, Faint"))   --> false [..]Couldn't find inherited node "Small, Faint"

-- An unknown template raises before anything is made.
print(pcall(CreateFrame, "Frame", "Unmade", nil, "Base, Nope")) --> false CreateFrame(): Couldn't find inherited node "Nope"
print(Unmade)                                                   --> nil

-- A font is a template and an object, which its users go on following.
print(CaseBigFont:GetFont())                                             --> Fonts\ARIALN.TTF 20 OUTLINE
print(Texts.Label:GetFontObject() == CaseBigFont, Texts.Label:GetText() == CANCEL) --> true true
CaseFont:SetTextColor(0, 1, 0)
print(Texts.Label:GetTextColor())                                        --> 0 1 0 1
print((CaseFamily:GetFont()))                                            --> Fonts\FRIZQT__.TTF
CreateFont("MadeInLua"):SetFont("Fonts\\ARIALN.TTF", 7, "")
print((select(2, frame:CreateFontString(nil, nil, "MadeInLua"):GetFont()))) --> 7

local info = C_XMLUtil.GetTemplateInfo("Wide")
print(info.type, info.width, info.height, info.inherits, info.sourceLocation) --> Frame 50 10 Base Case/Frames.xml:6
print(select("#", C_XMLUtil.GetTemplateInfo("Nope")))                         --> 0
local types = {}
for _, template in ipairs(C_XMLUtil.GetTemplates()) do types[template.name] = template.type end
print(types.Tall, types.BackdropTemplate)                                     --> Button Frame

-- A texture gets no scripts from a frame's template.
print(Misfit:GetScript("OnLoad")) --> nil
