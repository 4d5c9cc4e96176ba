-- Retail lacks the old aura functions, and loading their neighbours does not bring them.
print(type(IsPlayerSpell), UnitAura, type(InputUtil.IsMouseOver), MouseIsOver) --> function nil function nil
print(WOW_PROJECT_ID == WOW_PROJECT_MAINLINE, GetItemInfo == C_Item.GetItemInfo) --> true true
print(pcall(CreateFrame, "Button", nil, nil, "TabButtonTemplate")) --> false [..]Couldn't find inherited node[..]

-- An addon may supply such a name itself.
_G.SetDesaturation = "mine"
print(type(CreateAtlasMarkup), SetDesaturation) --> function mine

-- A section of the objective tracker has a header to attach to, and methods to hook.
print(ProfessionsRecipeTracker.Header:GetObjectType(), type(QuestObjectiveTracker.AddBlock)) --> Frame function

-- An addon that replaces a money input's OnLoad script calls the method itself.
local input = CreateFrame("Frame", nil, nil, "LargeMoneyInputFrameTemplate")
print(input.CopperBox:IsShown(), input.SilverBox.nextEditBox == input.CopperBox) --> true true
input.useAuctionHouseCopperValue = true
input:OnLoad()
print(input.CopperBox:IsShown(), input.SilverBox.nextEditBox) --> false nil
print(CLASS_SORT_ORDER[13], MAX_CLASSES, MAX_PLAYER_LEVEL, NUM_GLYPH_SLOTS) --> EVOKER 13 nil nil
