-- The game's tables of data exist, however its source fills them.
print(MAX_CLASSES == #CLASS_SORT_ORDER, ChatTypeGroup.SAY[1]) --> true CHAT_MSG_SAY
print(NamePlateConstants.NAME_PLATE_SCALES[Enum.NamePlateSize.Small].horizontal) --> 0.75
print(UNIT_NAME_FONT_ROMAN) --> Fonts\FRIZQT__.TTF

-- One table may have both data and functions.
print(DifficultyUtil.ID.DungeonMythic, type(DifficultyUtil.GetDifficultyName)) --> 23 function

-- The game's dialogs are beside the addons' own.
StaticPopup_AddDefinition("CASE", { text = "Sure?" })
print(StaticPopupDialogs.DELETE_GOOD_ITEM.button1 == YES, StaticPopupDialogs.CASE.text, StaticPopupDialogs.NONE) --> true Sure? nil
print(issecurevariable(StaticPopupDialogs, "DELETE_GOOD_ITEM")) --> true nil
StaticPopup1:SetMinimumWidth(400)
StaticPopup1:Layout()
print(StaticPopup1:GetWidth()) --> 400

-- A mixin that we have written has the game's other methods too, and one that only gets or sets a field does so.
local button = CreateFrame("ItemButton", nil, UIParent, "ContainerFrameItemButtonTemplate")
hooksecurefunc(button, "UpdateItemContextOverlay", nop)
button:SetIsExtended(true)
button:SetReadable(true)
print(button.isExtended, button:IsReadable(), harness.unmodelled()) --> true true[..]

print(ChatFrameUtil.GetChatCategory("PARTY_LEADER"), ChatTypeGroupInverted.CHAT_MSG_WHISPER_INFORM) --> PARTY WHISPER
SetCVar("timeMgrUseMilitaryTime", 0)
print(GameTime_GetFormattedTime(0, 5, true), GameTime_GetFormattedTime(13, 5, true)) --> 12:05 AM 1:05 PM
print(GetInventorySlotInfo("CookingToolSlot")) --> 26 [..]

local where = EquipmentManager_GetLocationData(ITEM_INVENTORY_LOCATION_PLAYER + ITEM_INVENTORY_LOCATION_BAGS + 2 * 256 + 7)
print(where.isBags, where.isBank, where.bag, where.slot) --> true false 2 7

local text = CreateFrame("Frame", nil, UIParent, "ScrollingFontTemplate")
text:SetPoint("CENTER")
text:SetSize(100, 30)
text:SetText(("line\n"):rep(10))
print(text:HasScrollableExtent()) --> true

-- Frames that the game's Lua makes.
print(TargetFrameSpellBar == TargetFrame.spellbar, FocusFrameToT:GetParent() == FocusFrame) --> true true
print(CompactPartyFrame:GetParent() == PartyFrame, BackpackTokenFrame:IsShown()) --> true false

-- The game's own commands can be hooked.
hooksecurefunc(SlashCmdList, "SCRIPT", function(line) print("after", line) end)
harness.slash("/script print(1)")
--> 1
--> after print(1)
print(type(SlashCmdList.JOIN), SlashCmdList.NO_SUCH_COMMAND) --> function nil

print(C_Item.GetItemSubClassInfo(Enum.ItemClass.Consumable, 1)) --> Potions false

print(ItemButtonUtil.Event.ItemContextChanged, ItemButtonUtil.ItemContextEnum.Scrapping) --> ItemContextChanged 1
print(type(ItemButtonUtil.GetItemContext), CharacterBag0Slot.SlotHighlightTexture:GetObjectType()) --> function Texture
print(DurabilityFrame:GetNumPoints() > 0) --> true

-- Addons pass the pointer on to these controls themselves.
local swatch = CreateFrame("Button", nil, UIParent, "ColorSwatchTemplate")
swatch:GetScript("OnEnter")(swatch)
print(type(CreateFrame("CheckButton", nil, UIParent, "SettingsCheckboxTemplate").OnEnter)) --> function

-- Fields that the game's `OnLoad` functions set.
print(_G.QuestMapFrame.DetailsFrame == _G.QuestMapFrame.QuestsFrame.DetailsFrame, MerchantFrame.page) --> true 1
print(ContainerFrameContainer.ContainerFrames[2] == ContainerFrame2, type(DigsiteCompleteAlertSystem.AddAlert)) --> true function

print(_G.EncounterJournal) --> nil
EncounterJournal_LoadUI()
print(_G.EncounterJournal:GetObjectType()) --> Frame

print(LOCALE_enUS, LOCALE_deDE, CreateSecureFramePool == CreateFramePool) --> true nil true
print(GetInspectSpecialization == C_SpecializationInfo.GetInspectSpecialization) --> true
print(OBJECTIVE_TRACKER_COLOR.Failed.r == DIM_RED_FONT_COLOR.r) --> true

-- A frame that we have written has the game's parts under their keys, whatever other names it has.
print(DEFAULT_CHAT_FRAME.buttonFrame == _G.ChatFrame1ButtonFrame, _G.ChatFrame2EditBox.header:GetObjectType()) --> true FontString
print(Minimap.ZoomIn:GetParent() == Minimap, PlayerFrame.Selection:GetParent() == PlayerFrame) --> true true
print(MultiBarLeft.SetPointBase ~= nil, type(GameMenuFrame.Layout)) --> true function
print(TimeUtil.BetterDate("%Y", 0), _G.ChatFrame10.name ~= nil, WorldMapFrame.overlayFrames[7].Eye ~= nil) --> 1970 true true

local unapplied = CreateFrame("Frame", nil, UIParent, "BackdropTemplate")
unapplied.backdropInfo = { edgeFile = "edge" }
unapplied:SetAllPoints()
print(unapplied:GetWidth() > 0) --> true

-- The UI adds to the engine's enumerations and namespaces.
print(Enum.CooldownViewerCategory.HiddenActive, Enum.CooldownViewerCategory.Essential, Enum.CooldownLayoutStatus.Success) --> -1 0 0
print(C_SuperTrack.GetNextWaypointForMap(1) == C_Navigation.GetNextWaypointForMap(1)) --> true
print(HelpTip.width, NineSliceUtil.GetLayout("Dialog").TopEdge ~= nil) --> 226 true
