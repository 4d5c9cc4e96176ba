local function row(index) return Menu.GetManager():GetOpenMenu().rows[index] end

local size, loud = "Small", false
local dropdown = CreateFrame("DropdownButton", nil, UIParent, "WowStyle1DropdownTemplate")
dropdown:SetPoint("CENTER")
dropdown:SetupMenu(function(_, root)
  for _, name in ipairs({ "Small", "Large" }) do
    root:CreateRadio(name, function(value) return size == value end, function(value) size = value end, name)
  end
end)
print(dropdown:GetText()) --> Small
dropdown:OpenMenu()
row(2):Click()
print(size, dropdown:GetText(), dropdown:IsMenuOpen()) --> Large Large false

-- A checkbox keeps its menu open, and another addon may add to a tagged menu.
Menu.ModifyMenu("MENU_CASE", function(_, root, context)
  root:CreateButton("Added", function() print("added", context) end)
end)
MenuUtil.CreateContextMenu(UIParent, function(_, root)
  root:SetTag("MENU_CASE", "context")
  root:CreateTitle("Title")
  root:CreateCheckbox("Loud", function() return loud end, function() loud = not loud end)
end)
row(2):Click()
print(loud, row(2).leftTexture2:IsShown(), row(1):IsEnabled()) --> true true false
row(3):Click() --> added context
print(Menu.GetManager():IsAnyMenuOpen()) --> false

-- An initializer can put a button on its row.
MenuUtil.CreateContextMenu(UIParent, function(_, root)
  root:CreateButton("Profile"):AddInitializer(function(owner)
    local button = MenuTemplates.AttachUtilityButton(owner, "Interface/Icons/Trash", 18, 18)
    print(button:GetParent() == owner, button:GetWidth(), button.Texture:GetObjectType())
  end)
end)
--> true 18 Texture

-- What is attached to a row takes attachments too.
MenuUtil.CreateContextMenu(UIParent, function(_, root)
  root:CreateButton("Sound"):AddInitializer(function(button)
    print(MenuTemplates.AttachBasicButton(button):AttachTexture():GetObjectType()) --> Texture
  end)
end)
