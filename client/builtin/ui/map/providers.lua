-- What addons build their map pins from.

local function leaveToAddon(mixin, methods)
  for method in methods:gmatch("%S+") do
    mixin[method] = function() end
  end
end

MapCanvasDataProviderMixin = {}
leaveToAddon(MapCanvasDataProviderMixin, "RemoveAllData RefreshAllData OnShow OnHide OnEvent")

function MapCanvasDataProviderMixin:GetMap() return self.owningMap end
function MapCanvasDataProviderMixin:OnAdded(map) self.owningMap = map end
function MapCanvasDataProviderMixin:OnRemoved() self.owningMap, self.registeredEvents = nil, nil end
function MapCanvasDataProviderMixin:OnMapChanged() self:RefreshAllData() end

function MapCanvasDataProviderMixin:RegisterEvent(event)
  GetOrCreateTableEntry(self, "registeredEvents")[event] = true
  self:GetMap():AddDataProviderEvent(event)
end

function MapCanvasDataProviderMixin:UnregisterEvent(event)
  GetOrCreateTableEntry(self, "registeredEvents")[event] = nil
end

function MapCanvasDataProviderMixin:SignalEvent(event, ...)
  if self.registeredEvents and self.registeredEvents[event] then self:OnEvent(event, ...) end
end

MapCanvasPinMixin = {}
leaveToAddon(MapCanvasPinMixin, "OnLoad OnAcquired OnReleased OnMouseEnter OnMouseLeave")

for script, action in pairs({ OnClick = "OnMouseClickAction", OnMouseDown = "OnMouseDownAction", OnMouseUp = "OnMouseUpAction" }) do
  MapCanvasPinMixin[script] = function(self, ...) FunctionUtil.SafeInvokeMethod(self, action, ...) end
end

function MapCanvasPinMixin:GetMap() return self.owningMap end
function MapCanvasPinMixin:GetPosition() return self.normalizedX, self.normalizedY end
function MapCanvasPinMixin:GetGlobalPosition() return self:GetPosition() end
function MapCanvasPinMixin:ApplyCurrentPosition() self:GetMap():SetPinPosition(self, self:GetPosition()) end
function MapCanvasPinMixin:GetDataProvider() return self.dataProvider end
function MapCanvasPinMixin:SetDataProvider(provider) self.dataProvider = provider end

function MapCanvasPinMixin:SetPosition(x, y)
  self.normalizedX, self.normalizedY = x, y
  self:ApplyCurrentPosition()
end

BaseMapPoiPinMixin = CreateFromMixins(MapCanvasPinMixin)

function BaseMapPoiPinMixin:CreateSubPin(frameLevelType)
  return CreateFromMixins(self, { pinFrameLevel = frameLevelType })
end

function BaseMapPoiPinMixin:SetTexture(info)
  if info.atlasName and self.Texture then self.Texture:SetAtlas(info.atlasName, true) end
end

function BaseMapPoiPinMixin:OnAcquired(info)
  self.poiInfo, self.name, self.description = info, info.name, info.description
  self:SetTexture(info)
  self:SetPosition(info.position:GetXY())
end
