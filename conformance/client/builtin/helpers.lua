local out = ExportUtil.MakeExportDataStream()
out:AddValue(8, 2)
out:AddValue(16, 71)
out:AddValue(1, 1)
local stream = ExportUtil.MakeImportDataStream(out:GetExportString())
print(out:GetExportString(), stream:GetNumberOfBits()) --> CcEAB 30
print(stream:ExtractValue(8), stream:ExtractValue(16), stream:ExtractValue(1)) --> 2 71 1

local sorted = TableUtil.CreatePriorityTable(function(a, b) return a < b end, true)
sorted.x = 5
sorted.y = 3
sorted.z = 9
sorted.z = 1
sorted.x = nil
print(sorted:Size(), sorted:GetTop(), sorted.y, sorted:Pop(), sorted:Size()) --> 2 1 3 1 1

print(StringToBoolean("Yes"), StringToBoolean("off"), StringToBoolean("maybe", 7)) --> true false 7
print(CreateKeyChordString("F", "SHIFT", "ALT"), BNet_GetTruncatedBattleTag("Ann#12")) --> ALT-SHIFT-F Ann
print(GetDisplayedInviteType(), GetTexCoordsForOldRoleSmallCircle("TANK")) --> INVITE 0 0.296875 0.34375 0.640625
print(DifficultyUtil.IsPrimaryRaid(DifficultyUtil.ID.PrimaryRaidMythic), ChatFrameUtil.GetTimestampFormat()) --> true nil
print(TransmogUtil.GetTransmogLocation("HEADSLOT", Enum.TransmogType.Appearance, false):GetData().slotID) --> 1
print(CreateAndInitFromMixin(IconDataProviderMixin, IconDataProviderExtraType.None, true):GetNumIcons()) --> 1
print(pcall(SetItemButtonCount, nil, 2)) --> true

-- A chat addon saves a window's history, and reads it by these counters after a reload.
local history = CreateCircularBuffer(4)
history:PushFront("a")
history:PushFront("b")
local saved = CopyTable({ head = history.headIndex.value, size = history.maxElements.value, elements = history.elements })
print(saved.elements[saved.head], saved.size) --> b 4

StaticPopup_ShowCustomGenericInputBox({ text = "Name %s", text_arg1 = "it", callback = print })
print(StaticPopup1:GetText(), StaticPopup1:GetEditBox():GetOwningDialog() == StaticPopup1) --> Name it true
StaticPopup1:GetEditBox():SetText("Ann")
StaticPopup_OnClick(StaticPopup1, 1) --> Ann

print(QuestCache:Get(7):GetID(), QuestCache:Get(7) == QuestCache:Get(7)) --> 7 true

print(WorldMap_WorldQuestDataProviderMixin:GetPinTemplate()) --> WorldMap_WorldQuestPinTemplate

RegisterUnitWatch(nil)

EventRegistry:RegisterCallback("Case.Cleared", error)
for _, callbacks in pairs(EventRegistry:GetCallbackTables()) do callbacks["Case.Cleared"] = nil end
EventRegistry:TriggerEvent("Case.Cleared")

local slot = CreateFrame("ItemButton", nil, UIParent, "ContainerFrameItemButtonTemplate")
slot:SetBagID(1)
print(slot:GetBagID(), (issecurevariable(slot, "bagID"))) --> 1 true

print(issecretvalue(CreateColor(secretwrap(1), 0, 0):GenerateHexColor())) --> true

local outer = CreateFrame("Frame")
local inner = CreateFrame("Frame", nil, outer)
outer:SetSize(20, 20)
outer:SetPoint("BOTTOMLEFT")
inner:SetSize(2, 2)
inner:SetPoint("CENTER", 3, 4)
print(RegionUtil.IsDescendantOf(inner, outer), RegionUtil.IsDescendantOf(outer, outer)) --> true false
print(RegionUtil.CalculateDistanceBetween(outer, inner), RegionUtil.GetSides(inner)) --> 5 12 14 13 15
print(RegionUtil.GetRegionPoint(outer, 5, 5, true)) --> 5 15
