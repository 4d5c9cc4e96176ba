harness.fake("C_UnitAuras.GetAuraDataByIndex", function(_, index)
  if index <= 3 then return { name = "Aura" .. index, icon = 1, applications = index, duration = 0, expirationTime = 0 } end
end)
local container = CreateFrame("AuraContainer", nil, UIParent, "CustomAuraContainerTemplate")
container:SetPoint("TOPLEFT")
container:SetSize(1, 1)
container:SetUnit("player")
container:AddAuraGroup("buffs", "HELPFUL", {
  maxFrameCount = 2,
  layout = { elementSpacing = 4 },
  initializeFrame = function(button)
    button:SetSize(20, 20)
    button:SetSpellName(button:CreateFontString(nil, nil, "GameFontNormal"))
  end,
})
local second = container:GetAuraGroupFrame("buffs", 2)
print(container:GetAuraGroupFrameCount("buffs"), second:GetSpellName():GetText(), second:GetLeft()) --> 2 Aura2 24
container:SetEnabled(false)
print(second:IsShown()) --> false

local bare = CreateFrame("AuraContainer", nil, UIParent, "CustomAuraContainerTemplate")
local slot, border = bare:AddAuraSlot("one", "HELPFUL"), bare:CreateTexture()
slot:SetAuraBorder(border)
print(slot:GetDispelTypeTexture(1) == border, bare:GetFlowLayoutAnchorPoint()) --> true TOPLEFT

local glow = slot:CreateTexture()
AuraContainerInbound.SetTooltipBackdrop({})
print(slot:AddPandemicRegion(glow), glow:IsShown()) --> 1 false
