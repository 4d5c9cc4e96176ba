-- What addons get when they build on the game's mixins.
local column = CreateFrame("Frame", nil, UIParent, "VerticalLayoutFrame")
column:SetPoint("TOPLEFT")
local child = CreateFrame("Frame", nil, column)
child.layoutIndex = 1
function column.LayoutChildren(_, children) return 10 * #children, 20, false end
column.topPadding = 5
column:Layout()
print(column:GetSize()) --> 10 25

local window = CreateFrame("Frame", nil, UIParent, "TabSystemOwnerTemplate")
local first, second = CreateFrame("Frame", nil, window), CreateFrame("Frame", nil, window)
window:SetTabSystem(CreateFrame("Frame", nil, window, "TabSystemTemplate"))
window:SetTab(window:AddNamedTab("One", first))
window:GetTabButton(window:AddNamedTab("Two", second)):Click()
print(window:GetTab(), first:IsShown(), second:IsShown()) --> 2 false true

local group, buttons = CreateRadioButtonGroup(), {}
for index = 1, 2 do
  buttons[index] = CreateFrame("Button", nil, UIParent, "SelectableButtonTemplate")
end
group:AddButtons(buttons)
group:SelectAtIndex(1)
group:RegisterCallback(ButtonGroupBaseMixin.Event.Selected, function(_, _, index) print("selected", index) end)
buttons[2]:Click() --> selected 2
buttons[2]:Click()
print(buttons[1]:IsSelected(), buttons[2]:IsSelected()) --> false true

local notes = CreateFrame("Frame", nil, UIParent, "ScrollingEditBoxTemplate")
notes:RegisterCallback(ScrollingEditBoxMixin.Event.OnFocusGained, function(_, box) print(box == notes:GetEditBox()) end)
notes:SetFocus() --> true

local grid, view = CreateFrame("Frame", nil, UIParent, "WowScrollBoxList"), CreateScrollBoxListGridView(2)
grid:SetPoint("BOTTOMLEFT")
grid:SetSize(100, 100)
view:SetElementSize(30, 20)
view:SetElementInitializer("Button", nop)
grid:Init(view)
grid:SetDataProvider(CreateDataProviderByIndexCount(3))
print(grid:GetFrames()[2]:GetLeft(), grid:GetFrames()[3]:GetTop()) --> 30 80

-- A method that we lack can be called and hooked on its mixin, and never replaces a real one.
print(type(ChatFrameEditBoxMixin.OnShow)) --> function

-- Methods that a skin adds to every frame leave the secure handlers secure.
getmetatable(UIParent).__index.Skin = nop
local header = CreateFrame("Frame", nil, UIParent, "SecureHandlerStateTemplate")
header:SetAttribute("_onstate-mode", "self:SetID(tonumber(newstate))")
RegisterStateDriver(header, "mode", "7")
print(header:GetID()) --> 7

local list, rows = CreateFrame("Frame", nil, UIParent, "WowScrollBoxList"), CreateScrollBoxListLinearView()
list:SetPoint("BOTTOMLEFT")
list:SetSize(100, 100)
rows:SetElementExtent(20)
rows:SetElementInitializer("Button", nop)
list:Init(rows)
local builder = CreateTableBuilder()
builder:SetTableWidth(100)
builder:SetDataProvider(function(index) return { index = index } end)
builder:AddColumn():ConstructCells("Frame", "BackdropTemplate")
builder:AddColumn():ConstructCells("Frame", "BackdropTemplate")
builder:GetColumns()[1]:SetFixedConstraints(30)
builder:Arrange()
ScrollUtil.RegisterTableBuilder(list, builder, function(index) return index end)
list:SetDataProvider(CreateDataProviderByIndexCount(2))
local row = list:GetFrames()[2]
print(row.rowData.index, row.cells[2]:GetLeft(), row.cells[2]:GetWidth()) --> 2 30 70

local toasts = AlertFrame:AddQueuedAlertFrameSubSystem("BackdropTemplate", function(_, text) print(text) end)
toasts:AddAlert("toast") --> toast
