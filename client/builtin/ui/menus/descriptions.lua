-- The Menu API's descriptions: a tree of entries, which a generator function builds each time a menu opens.
local private = ...

MenuResponse = { Open = 1, Refresh = 2, Close = 3, CloseAll = 4 }
MenuInputContext = { None = 1, MouseButton = 2, MouseWheel = 3 }
MenuCloseReason = { Unspecified = 1, CloseAll = 2 }

local Description = {}

local function describe(fields)
  fields.children, fields.initializers, fields.resetters, fields.queued, fields.callbacks = {}, {}, {}, {}, {}
  return Mixin(fields, Description)
end

for property, field in pairs({
  Data = "data", OnEnter = "onEnter", OnLeave = "onLeave", SoundKit = "soundKit", MinimumWidth = "minimumWidth",
  MaximumWidth = "maximumWidth", Responder = "responder", Response = "response", FinalInitializer = "finalInitializer",
  TooltipFrame = "tooltipFrame", Enabled = "isEnabled", IsSelected = "isSelected", CanSelect = "canSelect",
  Radio = "isRadio", Checkbox = "isCheckbox", ShouldRespondIfSubmenu = "respondsIfSubmenu",
  ShouldPlaySoundOnSubmenuClick = "soundsIfSubmenu", FinalizeGridLayout = "finalizeGridLayout",
}) do
  Description["Set" .. property] = function(self, value) self[field] = value end
  Description["Get" .. property] = function(self) return self[field] end
end

-- A menu here is always one column, as long as it needs to be.
function Description:SetScrollMode(extent) self.scrollExtent = extent end
function Description:SetGridMode(direction, columns) self.gridDirection, self.gridColumns = direction, columns end
function Description:DisableCompositor() self.compositorDisabled = true end
function Description:DisableReacquireFrames() self.reacquireDisabled = true end

function Description:SetTag(tag, context) self.tag, self.contextData = tag, context end
function Description:GetTag() return self.tag, self.contextData end
function Description:IsRadio() return self.isRadio end
function Description:IsCheckbox() return self.isCheckbox end
function Description:IsSelected() return GetValueOrCallFunction(self, "isSelected", self.data) and true or false end
function Description:IsEnabled() return self.isEnabled == nil or GetValueOrCallFunction(self, "isEnabled", self) end
function Description:SetSelectionIgnored() self.isSelectionIgnored = true end
function Description:IsSelectionIgnored() return self.isSelectionIgnored end
function Description:IsScrollable() return self.scrollExtent ~= nil end
function Description:GetMaxScrollExtent() return self.scrollExtent end
function Description:GetInitializers() return self.initializers end
function Description:GetDefaultResponse() return self.response end
function Description:ShouldRespondIfSubmenu() return self.respondsIfSubmenu end
function Description:ShouldPollEnabled() return type(self.isEnabled) == "function" end
function Description:HandleOnEnter(frame) if self.onEnter then self.onEnter(frame, self) end end
function Description:HandleOnLeave(frame) if self.onLeave then self.onLeave(frame, self) end end
function Description:ForceOpenSubmenu() private.OpenSubmenu(self) end
function Description:HasResponder() return self.responder ~= nil end
function Description:HasElements() return #self.children > 0 end
function Description:DeactivateSubmenu() self.isSubmenuDeactivated = true end
function Description:CanOpenSubmenu() return self:HasElements() and not self.isSubmenuDeactivated end
function Description:EnumerateElementDescriptions() return ipairs(self.children) end
function Description:AddResetter(reset) table.insert(self.resetters, reset) end
function Description:AddQueuedDescription(entry) table.insert(self.queued, entry) end
function Description:ClearQueuedDescriptions() self.queued = {} end

function Description:AddInitializer(initialize, index)
  table.insert(self.initializers, index or #self.initializers + 1, initialize)
end

function Description:CanSelect()
  return self:IsEnabled() and (self.canSelect == nil or GetValueOrCallFunction(self, "canSelect", self.data))
end

for _, moment in ipairs({ "Response", "Changed", "Acquired", "Released" }) do
  Description["AddMenu" .. moment .. "Callback"] = function(self, callback)
    table.insert((GetOrCreateTableEntry(self.callbacks, moment)), callback)
  end
end

function private.NotifyMenu(description, moment, ...)
  while description.parent do
    description = description.parent
  end
  for _, callback in ipairs(description.callbacks[moment] or {}) do
    securecallfunction(callback, ...)
  end
end

for _, hooked in ipairs({ "OnEnter", "OnLeave", "Responder" }) do
  Description["Hook" .. hooked] = function(self, hook)
    local original = self["Get" .. hooked](self) or nop
    self["Set" .. hooked](self, function(...)
      local result = original(...)
      hook(...)
      return result
    end)
  end
end

function Description:SetTooltip(fill)
  self:SetOnEnter(function(frame) MenuUtil.ShowTooltipEx(frame, GameTooltip, fill, self) end)
  self:SetOnLeave(function(frame) MenuUtil.HideTooltipEx(frame, GameTooltip) end)
end

function Description:SetTitleAndTextTooltip(title, text)
  self:SetTooltip(function(tooltip)
    GameTooltip_SetTitle(tooltip, title)
    GameTooltip_AddNormalLine(tooltip, text)
  end)
end

-- Queued entries appear only if something follows them.
function Description:Insert(entry, index)
  local queued = self.queued
  self:ClearQueuedDescriptions()
  for _, waiting in ipairs(queued) do
    self:Insert(waiting)
  end
  entry.parent = self
  table.insert(self.children, index or #self.children + 1, entry)
  return entry
end

function Description:Pick(context, buttonName)
  if not (self.responder and self:CanSelect()) then return false end
  local input = { context = context, buttonName = buttonName }
  local response = securecallfunction(self.responder, self.data, input, private.MenuShowing(self.parent))
  private.RespondToMenu(self, response or self.response)
  return true
end

MenuUtil = {}

function MenuUtil.CreateRootMenuDescription() return describe({}) end
function MenuUtil.CreateFrame() return describe({ kind = "frame" }) end
function MenuUtil.CreateTemplate(template) return describe({ kind = "frame", template = template }) end
function MenuUtil.CreateDivider() return describe({ kind = "divider" }) end
function MenuUtil.CreateSpacer(height) return describe({ kind = "spacer", height = height }) end
function MenuUtil.CreateTitle(text, color) return describe({ kind = "title", text = text, color = color }) end
function MenuUtil.GetElementText(entry) return entry.text end
function MenuUtil.SetElementText(entry, text) entry.text = text end

function MenuUtil.CreateButton(text, callback, data)
  return describe({ kind = "button", text = text, responder = callback, data = data })
end

function MenuUtil.CreateRadio(text, isSelected, select, data)
  return Mixin(MenuUtil.CreateButton(text, select, data), { isRadio = true, isSelected = isSelected })
end

function MenuUtil.CreateCheckbox(text, isSelected, toggle, data)
  local fields = { isCheckbox = true, isSelected = isSelected, response = MenuResponse.Refresh }
  return Mixin(MenuUtil.CreateButton(text, toggle, data), fields)
end

MenuUtil.CreateHighlightButton = MenuUtil.CreateButton
MenuUtil.CreateHighlightRadio = MenuUtil.CreateRadio

function MenuUtil.CreateColorSwatch(text, callback, color)
  local entry = MenuUtil.CreateButton(text, callback, color)
  entry:AddInitializer(function(row)
    row.colorSwatch = row:AttachTemplate("ColorSwatchTemplate")
    row.colorSwatch:SetPoint("RIGHT")
    row.colorSwatch:EnableMouse(false)
    row.colorSwatch:SetColorRGB(color.r, color.g, color.b)
  end)
  return entry
end

for kind in ("Frame Template Divider Spacer Title Button Radio Checkbox HighlightButton HighlightRadio ColorSwatch"):gmatch("%S+") do
  local create = MenuUtil["Create" .. kind]
  Description["Create" .. kind] = function(self, ...) return self:Insert(create(...)) end
  Description["Queue" .. kind] = function(self, ...) self:AddQueuedDescription(create(...)) end
end

-- Stops, and returns true, when `visit` does.
function MenuUtil.TraverseMenu(description, visit, condition)
  return ContainsIf(description.children, function(entry)
    return (not condition or condition(entry)) and visit(entry) or MenuUtil.TraverseMenu(entry, visit, condition)
  end)
end

function MenuUtil.GetSelections(description, condition)
  local selections = {}
  MenuUtil.TraverseMenu(description, function(entry)
    if entry:IsSelected() then table.insert(selections, entry) end
  end, condition)
  return selections
end

function MenuUtil.ShowTooltipEx(owner, tooltip, fill, ...)
  tooltip:SetOwner(owner, "ANCHOR_RIGHT")
  fill(tooltip, ...)
  tooltip:Show()
end

function MenuUtil.HideTooltipEx(owner, tooltip)
  if tooltip:GetOwner() == owner then tooltip:Hide() end
end

function MenuUtil.ShowTooltip(owner, ...) MenuUtil.ShowTooltipEx(owner, GameTooltip, ...) end
function MenuUtil.HideTooltip(owner) MenuUtil.HideTooltipEx(owner, GameTooltip) end

function MenuUtil.HookTooltipScripts(owner, fill)
  owner:HookScript("OnEnter", function() MenuUtil.ShowTooltipEx(owner, GameTooltip, fill) end)
  owner:HookScript("OnLeave", function() MenuUtil.HideTooltipEx(owner, GameTooltip) end)
end

---@param owner? table
---@param generator fun(owner: table, root: table, ...: any)
---@return table? menu Nil if the generator added nothing.
function MenuUtil.CreateContextMenu(owner, generator, ...)
  local root = MenuUtil.CreateRootMenuDescription()
  Menu.PopulateDescription(generator, owner or UIParent, root, ...)
  return Menu.GetManager():OpenContextMenu(owner or UIParent, root)
end

-- The shorthands take one `{ text, value }` for each entry; a button's is `{ text, callback, data }`.
local GENERATORS = {
  Button = function(root, ...)
    for _, entry in ipairs({ ... }) do
      root:CreateButton(unpack(entry))
    end
  end,
  EnumRadio = function(root, enum, translate, isSelected, choose, order)
    local values = GetValuesArray(enum)
    table.sort(values, function(a, b) return (order and order[a] or a) < (order and order[b] or b) end)
    for _, value in ipairs(values) do
      root:CreateRadio(translate(value), isSelected, choose, value)
    end
  end,
}
for _, kind in ipairs({ "Radio", "Checkbox" }) do
  GENERATORS[kind] = function(root, isSelected, choose, ...)
    for _, entry in ipairs({ ... }) do
      root["Create" .. kind](root, entry[1], isSelected, choose, entry[2])
    end
  end
end
for kind, generate in pairs(GENERATORS) do
  local function generator(...)
    local arguments = SafePack(...)
    return function(_, root) generate(root, SafeUnpack(arguments)) end
  end
  MenuUtil["Create" .. kind .. "Menu"] = function(dropdown, ...) dropdown:SetupMenu(generator(...)) end
  MenuUtil["Create" .. kind .. "ContextMenu"] = function(owner, ...) return MenuUtil.CreateContextMenu(owner, generator(...)) end
end

Menu = { CreateRootMenuDescription = MenuUtil.CreateRootMenuDescription, CreateMenuElementDescription = MenuUtil.CreateFrame }

local modifiers = {} -- tag -> functions

function Menu.ModifyMenu(tag, modify)
  assert(type(tag) == "string" and type(modify) == "function", "Usage: Menu.ModifyMenu(tag, callback)")
  table.insert((GetOrCreateTableEntry(modifiers, tag)), modify)
  return { Unregister = function() tDeleteItem(modifiers[tag], modify) end }
end

function Menu.PopulateDescription(generator, owner, root, ...)
  securecallfunction(generator, owner, root, ...)
  for _, modify in ipairs(modifiers[root.tag] or {}) do
    securecallfunction(modify, owner, root, root.contextData)
  end
end

function Menu.GetManager()
  return private.MenuManager
end

function Menu.GetOpenMenuTags()
  local menu = Menu.GetManager():GetOpenMenu()
  return { menu and menu.description.tag }
end
