-- The built-in UI loads on demand, and nothing shows it.
print(type(rawget(_G, "tContains")), issecurevariable("CopyTable")) --> function true nil

-- A file that loads late still sees the original globals, and is secure.
local realCreateColor = CreateColor
_G.CreateColor = function() error("the addon's own") end
print(RAID_CLASS_COLORS.PRIEST.colorStr, issecurevariable(RAID_CLASS_COLORS, "PRIEST")) --> ffffffff true nil
print(RED_FONT_COLOR.r, issecurevariable("CreateColor")) --> 1 false Case
_G.CreateColor = realCreateColor

-- What an addon wrote first survives the loading of its neighbours, and nil stays nil.
_G.Round, _G.Sign = "mine", nil
print(Clamp(5, 0, 1), Round, Sign) --> 1 mine nil

hooksecurefunc("FormatLargeNumber", function(amount) print("hook", amount) end)
GetMoneyString(12340000, true) --> hook 1234

print(ACCEPT, INVSLOT_MAINHAND, type(SOUNDKIT.IG_MAINMENU_OPTION)) --> Accept 16 number
print(_G["private.Securely"], _G["<backdroptemplate>"], _G["SOUNDKIT.IG_MAINMENU_OPTION"]) --> nil nil nil

print(LoadAddOnWithErrorHandling("Blizzard_DebugTools"), FrameStackTooltip:GetObjectType()) --> true GameTooltip
