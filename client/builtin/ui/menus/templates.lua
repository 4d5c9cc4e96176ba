-- The small buttons that an entry's initializer can put on its row.

MenuTemplates = {}

function MenuTemplates.AttachBasicButton(row, width, height)
  local button = row:AttachFrame("Button")
  button:SetSize(width or 16, height or 16)
  return button
end

-- The game shows it only while the pointer is on the row. Ours is always there.
function MenuTemplates.AttachAutoHideButton(row, texture)
  local button = MenuTemplates.AttachBasicButton(row)
  button.Texture = button.Texture or button:CreateTexture()
  button.Texture:SetAllPoints()
  button.Texture:SetTexture(texture)
  return button
end

function MenuTemplates.AttachUtilityButton(row, texture, width, height)
  local button = MenuTemplates.AttachAutoHideButton(row, texture)
  button:SetSize(width or 16, height or 16)
  return button
end

function MenuTemplates.AttachAutoHideGearButton(row) return MenuTemplates.AttachAutoHideButton(row) end
function MenuTemplates.AttachAutoHideCancelButton(row) return MenuTemplates.AttachAutoHideButton(row) end

function MenuTemplates.SetUtilityButtonClickHandler(button, handler)
  button:SetScript("OnClick", function(_, mouseButton) return mouseButton == "LeftButton" and handler() end)
end

function MenuTemplates.SetUtilityButtonTooltipText(button, text)
  button:SetScript("OnEnter", function() MenuUtil.ShowTooltipEx(button, GameTooltip, GameTooltip_SetTitle, text) end)
  button:SetScript("OnLeave", function() MenuUtil.HideTooltipEx(button, GameTooltip) end)
end

function MenuTemplates.AttachTexture(row, art, point, x, y)
  local texture = row:AttachTexture()
  texture:SetPoint(point or "RIGHT", x or 0, y or 0)
  if C_Texture.GetAtlasInfo(art) then texture:SetAtlas(art) else texture:SetTexture(art) end
  return texture
end

-- Addons build an entry apart from its menu with these.
for kind in ("Frame Template Title Button Checkbox Radio Spacer Divider"):gmatch("%S+") do
  MenuTemplates["Create" .. kind] = MenuUtil["Create" .. kind]
end
