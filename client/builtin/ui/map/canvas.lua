-- A map's canvas, which holds the pins of its data providers. It has no art, and always shows the whole map.
local private = ...

MapCanvasScrollControllerMixin = {}

function MapCanvasScrollControllerMixin:GetMap() return self:GetParent() end
function MapCanvasScrollControllerMixin:GetCanvasScale() return self.Child:GetScale() end
function MapCanvasScrollControllerMixin.GetCanvasZoomPercent() return 0 end
function MapCanvasScrollControllerMixin.GetCurrentLayerIndex() return 1 end
function MapCanvasScrollControllerMixin.GetScaleForMinZoom() return 1 end
function MapCanvasScrollControllerMixin.GetScaleForMaxZoom() return 1 end
function MapCanvasScrollControllerMixin.IsAtMinZoom() return true end
function MapCanvasScrollControllerMixin.IsAtMaxZoom() return true end
function MapCanvasScrollControllerMixin.GetCurrentZoomRange() return 1, 1 end
function MapCanvasScrollControllerMixin.HasZoomLevels() return true end
function MapCanvasScrollControllerMixin:DenormalizeHorizontalSize(size) return size * self.Child:GetWidth() end
function MapCanvasScrollControllerMixin:DenormalizeVerticalSize(size) return size * self.Child:GetHeight() end
function MapCanvasScrollControllerMixin:NormalizeHorizontalSize(size) return size / self.Child:GetWidth() end
function MapCanvasScrollControllerMixin:NormalizeVerticalSize(size) return size / self.Child:GetHeight() end
function MapCanvasScrollControllerMixin:GetNormalizedCursorPosition() return self:NormalizeUIPosition(self:GetCursorPosition()) end

function MapCanvasScrollControllerMixin:GetCursorPosition()
  local scale, x, y = self:GetEffectiveScale(), GetCursorPosition()
  return x / scale, y / scale
end

-- A map's coordinates run from 0 to 1, right and down.
function MapCanvasScrollControllerMixin:NormalizeUIPosition(x, y)
  local left, top = self.Child:GetLeft() or 0, self.Child:GetTop() or 0
  return Saturate(self:NormalizeHorizontalSize(x - left)), Saturate(self:NormalizeVerticalSize(top - y))
end

MapCanvasPinFrameLevelsManagerMixin = {}
local Levels = MapCanvasPinFrameLevelsManagerMixin

-- The kinds of pin are not stacked in any order.
local PIN_LEVEL = 2000
function MapCanvasPinFrameLevelsManagerMixin.GetFrameLevelStart() return PIN_LEVEL end
function MapCanvasPinFrameLevelsManagerMixin.GetValidFrameLevel(_, _, index) return PIN_LEVEL + (index or 1) - 1 end
function MapCanvasPinFrameLevelsManagerMixin:Initialize() self.definitions, self.overrides = {}, {} end

-- A copy of Blizzard's UI that lacks the map may lack this too.
MapCanvasMixin = CreateFromMixins(CallbackRegistryMixin or {})
MapCanvasMixin.MouseAction = { Up = 1, Down = 2, Click = 3 }

for _, method in ipairs({
  "GetCanvasScale", "GetCanvasZoomPercent", "GetScaleForMinZoom", "GetScaleForMaxZoom", "IsAtMinZoom", "IsAtMaxZoom",
  "HasZoomLevels", "DenormalizeHorizontalSize", "DenormalizeVerticalSize", "NormalizeHorizontalSize",
  "NormalizeVerticalSize", "GetNormalizedCursorPosition",
}) do
  MapCanvasMixin[method] = function(self, ...) return self.ScrollContainer[method](self.ScrollContainer, ...) end
end

function MapCanvasMixin:OnLoad()
  if CallbackRegistryMixin then
    CallbackRegistryMixin.OnLoad(self)
    self:SetUndefinedEventsAllowed(true)
  end
  self.dataProviders, self.pinPools, self.pinTemplateTypes = {}, {}, {}
  self.pinFrameLevelsManager = CreateFromMixins(Levels)
  self.pinFrameLevelsManager:Initialize()
end

function MapCanvasMixin:GetCanvas() return self.ScrollContainer.Child end
function MapCanvasMixin:GetCanvasContainer() return self.ScrollContainer end
function MapCanvasMixin:IsCanvasMouseFocus() return self.ScrollContainer:IsMouseMotionFocus() end
function MapCanvasMixin:GetPinFrameLevelsManager() return self.pinFrameLevelsManager end
function MapCanvasMixin:GetGlobalPinScale() return self.globalPinScale or 1 end
function MapCanvasMixin:GetGlobalAlpha() return self.globalAlpha or 1 end
function MapCanvasMixin:GetMapID() return self.mapID end

function MapCanvasMixin:SetMapID(id)
  if id == self.mapID then return end
  self.mapID = id
  self:OnMapChanged()
end

-- One provider's taint and errors do not reach the next.
function MapCanvasMixin:CallMethodOnDataProviders(method, ...)
  secureexecuterange(self.dataProviders, function(provider, _, ...) provider[method](provider, ...) end, ...)
end

function MapCanvasMixin:OnMapChanged() self:CallMethodOnDataProviders("OnMapChanged") end
function MapCanvasMixin:RefreshAllDataProviders() self:CallMethodOnDataProviders("RefreshAllData") end
function MapCanvasMixin:RefreshAll() self:RefreshAllDataProviders() end
function MapCanvasMixin:OnHide() self:CallMethodOnDataProviders("OnHide") end
function MapCanvasMixin:OnEvent(...) self:CallMethodOnDataProviders("SignalEvent", ...) end
function MapCanvasMixin:AddDataProviderEvent(event) self:RegisterEvent(event) end

function MapCanvasMixin:OnShow()
  self:RefreshAll()
  self:CallMethodOnDataProviders("OnShow")
end

function MapCanvasMixin:AddDataProvider(provider)
  self.dataProviders[provider] = true
  provider:OnAdded(self)
end

function MapCanvasMixin:RemoveDataProvider(provider)
  provider:RemoveAllData()
  self.dataProviders[provider] = nil
  provider:OnRemoved(self)
end

local function release(_, pin)
  pin:Hide()
  pin:ClearAllPoints()
  pin:OnReleased()
  pin.pinTemplate, pin.owningMap = nil, nil
end

local function onMouseUp(pin, button, isInside)
  pin:OnMouseUp(button, isInside)
  if isInside then pin:OnClick(button) end
end

local function setUp(pin)
  local takesClicks, takesMotion = pin:IsMouseClickEnabled(), pin:IsMouseMotionEnabled()
  if takesClicks then
    pin:SetScript("OnMouseDown", pin.OnMouseDown)
    pin:SetScript("OnMouseUp", onMouseUp)
  end
  if takesMotion then
    pin:SetScript("OnEnter", pin.OnMouseEnter)
    pin:SetScript("OnLeave", pin.OnMouseLeave)
  end
  -- Setting a script turns on both.
  pin:SetMouseClickEnabled(takesClicks)
  pin:SetMouseMotionEnabled(takesMotion)
  pin:OnLoad()
end

function MapCanvasMixin:SetPinTemplateType(template, frameType) self.pinTemplateTypes[template] = frameType end

function MapCanvasMixin:AcquirePin(template, ...)
  if not self.pinPools[template] then
    local frameType = self.pinTemplateTypes[template] or (C_XMLUtil.GetTemplateInfo(template) or {}).type or "Frame"
    self.pinPools[template] = CreateFramePool(frameType, self:GetCanvas(), template, release)
  end
  local pin, isNew = self.pinPools[template]:Acquire()
  pin.pinTemplate, pin.owningMap = template, self
  if isNew then setUp(pin) end
  pin:Show()
  pin:OnAcquired(...)
  return pin
end

function MapCanvasMixin:RemovePin(pin) self.pinPools[pin.pinTemplate]:Release(pin) end

function MapCanvasMixin:RemoveAllPinsByTemplate(template)
  if self.pinPools[template] then self.pinPools[template]:ReleaseAll() end
end

function MapCanvasMixin:EnumeratePinsByTemplate(template)
  if self.pinPools[template] then return self.pinPools[template]:EnumerateActive() end
  return nop
end

function MapCanvasMixin:GetNumActivePinsByTemplate(template)
  return self.pinPools[template] and self.pinPools[template]:GetNumActive() or 0
end

function MapCanvasMixin:ExecuteOnAllPins(visit, ...)
  for template in pairs(self.pinPools) do
    for pin in self:EnumeratePinsByTemplate(template) do
      visit(pin, ...)
    end
  end
end

function MapCanvasMixin:SetPinPosition(pin, x, y)
  local canvas, scale = self:GetCanvas(), pin:GetScale()
  pin:ClearAllPoints()
  if not (x and y) then return end
  pin:SetParent(canvas)
  pin:SetPoint("CENTER", canvas, "TOPLEFT", x * canvas:GetWidth() / scale, -y * canvas:GetHeight() / scale)
end

-- For the world map, whatever has become of the globals.
private.MapCanvas, private.MapCanvasContainer = MapCanvasMixin, MapCanvasScrollControllerMixin
