-- A frame of the game's that we have not written has its parts, and its mixins' methods as placeholders.
print(AddonList:GetObjectType(), AddonList:IsShown(), issecurevariable("AddonList")) --> Frame false true nil
print(AddonList.ScrollBox:GetParent() == AddonList, type(AddonList.OnUpdate)) --> true function
print(MinimapZoneText:GetObjectType(), NoSuchFrame, AddonListNoSuchPart) --> FontString nil nil

-- Our own frames get the parts that they lack, by name or by key. No part takes the mouse.
print(MerchantItem3ItemButton:GetParent():GetParent() == MerchantFrame) --> true
print(MerchantItem3ItemButton:IsMouseEnabled()) --> false
print(PlayerFrame.PlayerFrameContent.PlayerFrameContentMain:GetObjectType()) --> Frame

local button = CreateFrame("Button", "CaseHelp", UIParent, "MainHelpPlateButton")
print(button:GetWidth(), button.Ring:GetObjectType(), button:IsMouseEnabled()) --> 64 Texture true
print(pcall(CreateFrame, "Frame", nil, nil, "NoSuchTemplate")) --> false [..]Couldn't find inherited node[..]

-- What loads on demand is there only afterwards.
print(MacroFrame, MacroFrameMixin, (pcall(CreateFrame, "Button", nil, nil, "MacroButtonTemplate"))) --> nil nil false
C_AddOns.LoadAddOn("Blizzard_MacroUI")
print(MacroFrame:GetObjectType(), type(MacroFrameMixin.SaveMacro), MacroFrameText:GetObjectType()) --> Frame function EditBox

-- The name of a template may start with an exclamation mark.
print(CreateFrame("Frame"):CreateTexture(nil, nil, "!UI-Frame-InnerLeftTile"):GetWidth()) --> 3

-- Any of the game's frames may be one that can be moved.
TargetFrameToT:SetUserPlaced(false)
print((pcall(button.SetUserPlaced, button, true)), (IsBagOpen(nil) or false)) --> false false

-- The game's controls have their textures, and an addon's has only those that it gives it.
print(PlayerFrame.healthbar:GetStatusBarTexture():GetObjectType(), CharacterMicroButton:GetPushedTexture() ~= nil) --> Texture true
print(CreateFrame("StatusBar", nil, PlayerFrame):GetStatusBarTexture()) --> nil
print(CreateFrame("Frame", nil, UIParent, "PortraitFrameFlatTemplate").Bg:GetFrameLevel()) --> 0
