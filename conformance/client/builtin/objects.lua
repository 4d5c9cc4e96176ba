local pool = CreateFramePool("Frame", UIParent, "BackdropTemplate")
local frame, isNew = pool:Acquire()
frame:SetBackdrop({ bgFile = "Interface/Buttons/WHITE8X8" })
frame:SetBackdropColor(1, 0, 0)
print(isNew, frame:IsShown(), frame:GetBackdropColor()) --> true false 1 0 0 1
pool:ReleaseAll()
print(pool:GetNumActive(), pool:Acquire() == frame) --> 0 true

-- One callback's error does not stop the next.
EventRegistry:RegisterCallback("Case.Ping", function() error("first", 0) end, "a")
EventRegistry:RegisterCallback("Case.Ping", print, "b", "bound")
EventRegistry:TriggerEvent("Case.Ping", "sent")
--> error: first
--> b bound sent

print(CreateColor(1, 0.5, 0):WrapTextInColorCode("x"), Round(-2.5), tIndexOf({ "a", "b" }, "b")) --> |cffff8000x|r -3 2
print(GameFontNormalLarge:GetFont()) --> Fonts\FRIZQT__.TTF 16

-- A registry that is made from EventRegistry gets the game's events for itself.
local own = CreateFromMixins(EventRegistry)
own:OnLoad()
own:RegisterFrameEventAndCallback("PLAYER_MONEY", function() print("own") end)
EventRegistry:RegisterCallback("PLAYER_MONEY", function() print("shared") end)
harness.fire("PLAYER_MONEY") --> own

own:RegisterForOnUpdate("me", function(owner)
  print(owner)
  own:UnregisterForOnUpdate(owner)
end)
harness.advance(1) --> me

-- A proxy has only the methods that are named for it.
local directory = ProxyUtil.CreateProxyDirectory()
local purse = Mixin({ coins = 3, Count = function(self) return self.coins end }, ProxyConvertableMixin)
local offered = ProxyUtil.CreateProxyMixin(directory, purse, { "Count" })
purse:Init(ProxyUtil.CreateProxy(purse, { __index = offered }), directory)
print(purse:ToProxy():Count(), purse:ToProxy().coins, directory:Contains(purse:ToProxy())) --> 3 nil true

-- A factory pools frames by template or by type.
local factory = CreateFrameFactory()
local button = factory:Create(UIParent, "UIPanelButtonTemplate")
print(button:GetObjectType(), factory:Create(UIParent, "Slider"):GetObjectType(), factory:GetNumActive()) --> Button Slider 2
print(factory:GetTemplateInfoCache():GetTemplateInfo("UIPanelButtonTemplate").type) --> Button
factory:Release(button)
print(factory:Create(UIParent, "UIPanelButtonTemplate") == button) --> true

-- A secure container is read through its methods or as a table, and takes no secret.
local queue, ranks = SecureTypes.CreateSecureArray(), SecureTypes.CreateSecureMap()
queue:Insert("b")
queue:UniqueInsert("b")
queue[1] = "a"
ranks.tank = 1
print(queue:GetSize(), queue[2], queue:Remove(1), ranks:GetValue("tank"), ranks:GetSize(), ranks:HasKey("healer")) --> 2 b a 1 1 false
if secretwrap then assert(not pcall(queue.Insert, queue, secretwrap(1))) end
local count, callback = SecureTypes.CreateSecureNumber(), SecureTypes.CreateSecureFunction()
print(callback:CallFunctionIfSet(), SecureTypes.CreateSecureBoolean():IsTrue()) --> false false
callback:SetFunction(function(amount) count:Add(amount) end)
callback:CallFunction(5)
count:Decrement()
print(count:GetValue()) --> 4
