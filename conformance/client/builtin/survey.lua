-- The game's frames have what the game's Lua gives them as it loads: fields, tables and further frames.
print(TargetFrame.unit, issecurevariable(TargetFrame, "unit")) --> target true nil
print(PetFrame.healthbar.LeftText:GetObjectType()) --> FontString
print(CharacterFrame.numTabs, #CharacterFrame.Tabs) --> 3 3
print(WorldMapFrame.QuestLog == QuestMapFrame, TargetFrame.noSuchField) --> true nil

-- Such a frame may have a name of its own.
local container = MultiBarBottomRightButtonContainer1
print(container:GetParent() == MultiBarBottomRight, container:IsMouseEnabled()) --> true false

-- A walk sees the fields too, and one that has been cleared stays so.
local keys = {}
for key in pairs(FocusFrame) do keys[key] = true end
print(keys.unit) --> true
PetFrame.unit = nil
print(PetFrame.unit) --> nil

-- A frame that is held by one frame may be the child of another.
print(BuffFrame.auraFrames[1]:GetParent() == BuffFrame.AuraContainer) --> true

-- What loads on demand first loads what it needs.
C_AddOns.LoadAddOn("Blizzard_Professions")
print((C_AddOns.IsAddOnLoaded("Blizzard_ProfessionsTemplates"))) --> true
print(type(ProfessionsFrame.CraftingPage.SchematicForm.Init)) --> function

-- A frame of ours that is only XML has the game's state too.
print(ActionBarButtonEventsFrame.frames[1]:GetObjectType()) --> CheckButton

-- So has a mixin that loads on demand, and not before.
print(AuctionHouseFrameMixin) --> nil
C_AddOns.LoadAddOn("Blizzard_ProfessionsTemplates")
print(ProfessionsRecipeSchematicFormMixin.Event.AllocationsModified) --> AllocationsModified

-- A template that we have written has the game's key-values.
print(CreateFrame("DropdownButton").intrinsic) --> DropdownButton

-- A frame of the game's that has callbacks takes an addon's.
local form = ProfessionsFrame.CraftingPage.SchematicForm
form:RegisterCallback(form.Event.AllocationsModified, function() print("modified") end)
form:TriggerEvent(form.Event.AllocationsModified) --> modified

-- The game's lists have a view, with nothing in it.
local list = LootFrame.ScrollBox
print(list:HasView(), #list:GetView().frames, list:GetPadding():GetTop()) --> true 0 0
list:ForEachFrame(error)

-- An object that is made from a mixin has its own fields too.
hooksecurefunc(AchievementAlertSystem, "setUpFunction", nop)
print(AchievementAlertSystem.maxAlerts, type(AchievementAlertSystem.AddAlert)) --> 2 function
print(ContainerFrameSettingsManager.TokenTracker == BackpackTokenFrame) --> true
