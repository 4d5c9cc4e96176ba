-- The scripts of a template that we have not written call the methods of an addon's mixin.
print(Gear.isReady) --> true
Gear:GetScript("OnEnter")(Gear) --> entered

-- It has the game's key-values.
print(CreateFrame("Button", nil, nil, "BigRedExitButtonTemplate").buttonArtKit) --> 128-redbutton-exit
