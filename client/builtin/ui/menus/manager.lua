-- Shows a menu's description as frames: one menu for each open level, and one row for each entry.
local private = ...

local ROW_HEIGHT, MARGIN, MARK_WIDTH = 20, 8, 20
local HEIGHTS = { divider = 13, spacer = 10 }

local Manager, open = {}, {}
private.MenuManager = Manager

local pools = CreateFramePoolCollection()

local function acquire(frameType, template, parent)
  local frame = pools:GetOrCreatePool(frameType, UIParent, template):Acquire()
  frame:SetParent(parent)
  frame:Show()
  return frame
end

-- What an initializer attaches to a row lasts as long as the row shows its entry.
local Row, Holder = {}, {}

local function release(holder)
  for _, pool in pairs(holder.attachments or {}) do
    pool:ReleaseAll()
  end
end

local function reset(pool, region)
  Pool_HideAndClearAnchors(pool, region)
  release(region)
end

local function attach(row, kind, create)
  local pool = GetOrCreateTableEntryByCallback(row.attachments, kind, function()
    return CreateObjectPool(create, reset)
  end)
  local region = pool:Acquire()
  region:Show()
  return region
end

-- An attached frame takes attachments in its turn.
local function attachFrame(holder, frameType, template)
  return attach(holder, template or frameType, function()
    return Mixin(CreateFrame(frameType, nil, holder, template), Holder, { attachments = {} })
  end)
end

function Holder:AttachTexture() return attach(self, "texture", function() return self:CreateTexture() end) end
function Holder:AttachFrame(frameType) return attachFrame(self, frameType) end

function Holder:AttachFontString()
  return attach(self, "text", function() return self:CreateFontString(nil, "ARTWORK", "GameFontHighlight") end)
end

local function typeOf(template)
  local info = C_XMLUtil.GetTemplateInfo(template)
  return info and info.type or error(("Unknown template '%s'"):format(template), 3)
end

function Holder:AttachTemplate(template) return attachFrame(self, typeOf(template), template) end

Mixin(Row, Holder)
function Row:GetElementDescription() return self.elementDescription end

local function releaseRows(menu)
  for _, row in ipairs(menu.rows) do
    for _, resetter in ipairs(row.elementDescription.resetters) do
      securecallfunction(resetter, row)
    end
    release(row)
    pools:Release(row)
  end
  menu.rows = {}
end

local function closeFrom(level)
  for _ = level, #open do
    local menu = table.remove(open)
    releaseRows(menu)
    pools:Release(menu)
    private.NotifyMenu(menu.description, "Released", menu)
    if menu.onClosed then securecallfunction(menu.onClosed, menu) end
  end
end

local openMenu

local function openSubmenu(row)
  local entry, menu = row.elementDescription, row:GetParent()
  closeFrom(menu.level + 1)
  if entry:CanOpenSubmenu() and entry:IsEnabled() then
    openMenu(menu.owner, entry, CreateAnchor("TOPLEFT", row, "TOPRIGHT", MARGIN, MARGIN))
  end
end

function private.OpenSubmenu(entry)
  local menu = private.MenuShowing(entry.parent)
  local row = menu and menu.rows[tIndexOf(menu.description.children, entry)]
  if row then openSubmenu(row) end
end

local function onEnter(row)
  openSubmenu(row)
  row.elementDescription:HandleOnEnter(row)
end

local function onLeave(row)
  row.elementDescription:HandleOnLeave(row)
end

local function onClick(row, button)
  local entry = row.elementDescription
  if entry.respondsIfSubmenu or not entry:HasElements() then entry:Pick(MenuInputContext.MouseButton, button) end
end

-- Returns the row and the size that it wants.
local function makeRow(menu, entry)
  local template = entry.template or "BuiltinMenuRowTemplate"
  local row = Mixin(acquire(typeOf(template), template, menu), Row)
  row.elementDescription, row.attachments = entry, row.attachments or {}
  local width, height = row:GetSize()
  if not entry.template then
    local isChoice, enabled = entry.isRadio or entry.isCheckbox, entry:IsEnabled()
    local color = entry.color or entry.kind == "title" and NORMAL_FONT_COLOR or enabled and HIGHLIGHT_FONT_COLOR
    row:SetEnabled(entry.kind == "button" and enabled)
    row:SetText(entry.text)
    row.fontString:SetPoint("LEFT", isChoice and MARK_WIDTH or 0, 0)
    row.fontString:SetTextColor((color or DISABLED_FONT_COLOR):GetRGB())
    row.leftTexture1:SetShown(isChoice)
    row.leftTexture2:SetShown(entry:IsSelected())
    row.arrow:SetShown(entry:CanOpenSubmenu())
    row.divider:SetShown(entry.kind == "divider")
    row:SetScript("OnEnter", onEnter)
    row:SetScript("OnLeave", onLeave)
    row:SetScript("OnClick", onClick)
    width, height = row:GetTextWidth() + 2 * MARK_WIDTH, entry.height or HEIGHTS[entry.kind] or ROW_HEIGHT
  end
  local initializers = CopyTable(entry.initializers, true)
  initializers[#initializers + 1] = entry.finalInitializer
  for _, initialize in ipairs(initializers) do
    local wantedWidth, wantedHeight = securecallfunction(initialize, row, entry, menu)
    width, height = wantedWidth or width, wantedHeight or height
  end
  return row, width, height
end

local MenuFrame = {}

function MenuFrame:GetOwnerRegion() return self.owner end
function MenuFrame:SetClosedCallback(callback) self.onClosed = callback end
function MenuFrame:EnumerateElementDescriptions() return self.description:EnumerateElementDescriptions() end
function MenuFrame:Close() Manager:CloseMenu(self) end
function MenuFrame.SendResponse(_, entry, response) private.RespondToMenu(entry, response) end

function MenuFrame:ReinitializeAll()
  releaseRows(self)
  local top, widest = MARGIN, self.description.minimumWidth or 0
  for index, entry in ipairs(self.description.children) do
    local row, width, height = makeRow(self, entry)
    row:SetHeight(height)
    row:SetPoint("TOPLEFT", MARGIN, -top)
    row:SetPoint("TOPRIGHT", -MARGIN, -top)
    self.rows[index], top, widest = row, top + height, math.max(widest, width)
  end
  self:SetSize(math.min(widest, self.description.maximumWidth or math.huge) + 2 * MARGIN, top + MARGIN)
end

function openMenu(owner, description, anchor)
  if not description:HasElements() then return nil end
  local menu = Mixin(acquire("Frame", "BuiltinMenuTemplate", UIParent), MenuFrame)
  menu.owner, menu.description, menu.level, menu.rows, menu.onClosed = owner, description, #open + 1, {}, nil
  open[menu.level] = menu
  menu:SetFrameStrata("FULLSCREEN_DIALOG")
  menu:SetToplevel(true)
  menu:SetFrameLevel(500 + menu.level * 10)
  anchor:SetPoint(menu, true)
  private.NotifyMenu(description, "Acquired", menu)
  menu:ReinitializeAll()
  return menu
end

function Manager.GetOpenMenu() return open[1] end
function Manager.IsAnyMenuOpen() return #open > 0 end
function Manager.CloseMenus() closeFrom(1) end

function Manager.CloseMenu(_, menu)
  if open[menu.level] == menu then closeFrom(menu.level) end
end

function Manager.OpenMenu(_, owner, description, anchor)
  closeFrom(1)
  return openMenu(owner, description, anchor)
end

function Manager:OpenContextMenu(owner, description)
  return self:OpenMenu(owner, description, CreateAnchor("TOPLEFT", UIParent, "BOTTOMLEFT", InputUtil.GetCursorPosition(UIParent)))
end

function Manager.HandleESC()
  local wasOpen = #open > 0
  closeFrom(1)
  return wasOpen
end

function private.MenuShowing(description)
  return FindValueInTableIf(open, function(menu) return menu.description == description end)
end

function private.RespondToMenu(entry, response)
  local menu = private.MenuShowing(entry.parent)
  private.NotifyMenu(entry, "Response", menu, entry)
  if not menu or response == MenuResponse.Open then return end
  if response ~= MenuResponse.Refresh then return closeFrom(response == MenuResponse.Close and menu.level or 1) end
  -- Rows come back from the pool in another order, so each submenu must find its row again.
  for level, each in ipairs(open) do
    each:ReinitializeAll()
    local below = open[level + 1]
    local row = below and each.rows[tIndexOf(each.description.children, below.description)]
    if row then below:SetPoint("TOPLEFT", row, "TOPRIGHT", MARGIN, MARGIN) end
  end
end

private.OnEscape(Manager.HandleESC, 2)
private.OnClickElsewhere(Manager.CloseMenus, function(frame)
  return ContainsIf(open, function(menu) return DoesAncestryInclude(menu, frame) or frame.menu == menu end)
end)
