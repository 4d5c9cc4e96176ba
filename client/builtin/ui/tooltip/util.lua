-- Adding lines to a tooltip, and placing it.

function GameTooltip_AddColoredLine(tooltip, text, color, wrap, leftOffset)
  tooltip:AddLine(text, color.r, color.g, color.b, wrap ~= false, leftOffset)
end

function GameTooltip_AddColoredDoubleLine(tooltip, leftText, rightText, left, right)
  tooltip:AddDoubleLine(leftText, rightText, left.r, left.g, left.b, right.r, right.g, right.b)
end

local function inColor(colorName)
  return function(tooltip, text, ...) GameTooltip_AddColoredLine(tooltip, text, _G[colorName], ...) end
end

GameTooltip_AddNormalLine = inColor("NORMAL_FONT_COLOR")
GameTooltip_AddHighlightLine = inColor("HIGHLIGHT_FONT_COLOR")
GameTooltip_AddInstructionLine = inColor("GREEN_FONT_COLOR")
GameTooltip_AddErrorLine = inColor("RED_FONT_COLOR")
GameTooltip_AddDisabledLine = inColor("DISABLED_FONT_COLOR")

function GameTooltip_AddBlankLinesToTooltip(tooltip, count)
  for _ = 1, count or 0 do
    tooltip:AddLine(" ")
  end
end

function GameTooltip_AddBlankLineToTooltip(tooltip)
  tooltip:AddLine(" ")
end

function GameTooltip_SetTitle(tooltip, text, color, wrap)
  tooltip:ClearLines()
  GameTooltip_AddColoredLine(tooltip, text, color or HIGHLIGHT_FONT_COLOR, wrap)
end

function GameTooltip_SetDefaultAnchor(tooltip, owner)
  tooltip:SetOwner(owner, "ANCHOR_NONE")
  tooltip:ClearAllPoints()
  tooltip:SetPoint("BOTTOMRIGHT", UIParent, "BOTTOMRIGHT", -13, 85)
end

function GameTooltip_ShowSimpleTooltip(tooltip, text, color, wrap, owner, point, x, y)
  tooltip:SetOwner(owner, point or "ANCHOR_RIGHT", x, y)
  GameTooltip_SetTitle(tooltip, text, color, wrap)
  tooltip:Show()
end

function GameTooltip_Hide()
  GameTooltip:Hide()
end

function GameTooltip_HideResetCursor()
  GameTooltip:Hide()
  ResetCursor()
end

function GameTooltip_HideShoppingTooltips(tooltip)
  TableUtil.Execute(tooltip.shoppingTooltips or {}, function(shopping) shopping:Hide() end)
end

-- Shows what the player wears in the slot of the tooltip's item.
function GameTooltip_ShowCompareItem(tooltip)
  tooltip = tooltip or GameTooltip
  local _, link = tooltip:GetItem()
  local wanted, used = link and select(4, C_Item.GetItemInfoInstant(link)), 0
  GameTooltip_HideShoppingTooltips(tooltip)
  for slot = INVSLOT_FIRST_EQUIPPED, wanted and INVSLOT_LAST_EQUIPPED or 0 do
    local worn, shopping = GetInventoryItemLink("player", slot), (tooltip.shoppingTooltips or {})[used + 1]
    if worn and shopping and select(4, C_Item.GetItemInfoInstant(worn)) == wanted then
      shopping:SetOwner(tooltip, "ANCHOR_NONE")
      shopping:SetPoint("TOPRIGHT", tooltip.shoppingTooltips[used] or tooltip, "TOPLEFT")
      shopping:SetInventoryItem("player", slot)
      used = used + 1
    end
  end
end

-- The money is a line of text here, where the game adds a frame.
function SetTooltipMoney(tooltip, money, _, prefix, suffix)
  tooltip:AddLine(strtrim(("%s %s %s"):format(prefix or "", GetMoneyString(money), suffix or "")), 1, 1, 1)
  tooltip.hasMoney = 1
end

function GameTooltip_ClearMoney(tooltip)
  tooltip.hasMoney = nil
end

function SharedTooltip_SetBackdropStyle(tooltip, _, embedded)
  if not tooltip.NineSlice then return end
  tooltip.NineSlice:SetShown(not (embedded or tooltip.IsEmbedded))
  tooltip.NineSlice:SetCenterColor(TOOLTIP_DEFAULT_BACKGROUND_COLOR:GetRGB())
end

function SharedTooltip_OnLoad(tooltip)
  SharedTooltip_SetBackdropStyle(tooltip)
  tooltip:SetClampedToScreen(true)
end

function GameTooltip_OnLoad(tooltip)
  SharedTooltip_OnLoad(tooltip)
  tooltip.updateTooltip = TOOLTIP_UPDATE_TIME
end

function GameTooltip_OnHide(tooltip)
  GameTooltip_HideShoppingTooltips(tooltip)
end

-- An owner with an UpdateTooltip method is asked to fill the tooltip again five times a second.
function GameTooltip_OnUpdate(tooltip, elapsed)
  tooltip.updateTooltip = (tooltip.updateTooltip or TOOLTIP_UPDATE_TIME) - elapsed
  if tooltip.updateTooltip > 0 then return end
  tooltip.updateTooltip = TOOLTIP_UPDATE_TIME
  FunctionUtil.SafeInvokeMethod(tooltip:GetOwner(), "UpdateTooltip")
end

function GameTooltip_UnitColor(unit)
  local color = FACTION_BAR_COLORS[UnitReaction(unit, "player") or 0]
  if UnitPlayerControlled(unit) then color = UnitCanAttack("player", unit) and FACTION_BAR_COLORS[2] end
  color = color or HIGHLIGHT_FONT_COLOR
  return color.r, color.g, color.b
end

function CreateBaseTooltipInfo(getterName, ...)
  return { getterName = getterName, getterArgs = SafePack(...) }
end

function AddTooltipDataAccessor(tooltip, method, getterName)
  tooltip[method] = function(self, ...) return self:ProcessInfo(CreateBaseTooltipInfo(getterName, ...)) end
end
