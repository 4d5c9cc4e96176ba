-- The row of small buttons that open the game's windows. They draw nothing and take no clicks.

MicroMenuContainer = CreateFrame("Frame", "MicroMenuContainer", UIParent)
MicroMenuContainer:SetSize(300, 40)
MicroMenuContainer:SetPoint("BOTTOMRIGHT")
MicroMenu = Mixin(CreateFrame("Frame", "MicroMenu", MicroMenuContainer, "GridLayoutFrame"), { stride = 20 })
MicroMenu:SetPoint("BOTTOMRIGHT")

local function button(name)
  local frame = CreateFrame("Button", name .. "MicroButton", MicroMenu)
  frame.layoutIndex = MicroMenu:GetNumChildren()
  frame:SetSize(32, 40)
  frame:SetPoint("TOPLEFT")
  frame:EnableMouse(false)
  return frame
end

CharacterMicroButton = button("Character")
ProfessionMicroButton = button("Profession")
PlayerSpellsMicroButton = button("PlayerSpells")
SpellbookMicroButton = button("Spellbook")
TalentMicroButton = button("Talent")
AchievementMicroButton = button("Achievement")
QuestLogMicroButton = button("QuestLog")
HousingMicroButton = button("Housing")
SocialsMicroButton = button("Socials")
GuildMicroButton = button("Guild")
PVPMicroButton = button("PVP")
LFDMicroButton = button("LFD")
LFGMicroButton = button("LFG")
CollectionsMicroButton = button("Collections")
EJMicroButton = button("EJ")
WorldMapMicroButton = button("WorldMap")
HelpMicroButton = button("Help")
StoreMicroButton = button("Store")
MainMenuMicroButton = button("MainMenu")

function UpdateMicroButtons()
  MicroMenu:Layout()
end
