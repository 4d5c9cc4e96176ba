-- The list behind an icon picker: the question mark, then the icons that the API offers for macros.

local QUESTION_MARK = "INTERFACE\\ICONS\\INV_MISC_QUESTIONMARK"

function IconDataProvider_GetAllIconTypes()
  return GetValuesArray(IconDataProviderIconType)
end

IconDataProviderMixin = {}

function IconDataProviderMixin:Init(_, extraIconsOnly, iconTypes)
  self.extraIconsOnly = extraIconsOnly
  self:SetIconTypes(iconTypes)
end

function IconDataProviderMixin:SetIconTypes(iconTypes)
  self.icons, self.requestedIconTypes = {}, iconTypes or IconDataProvider_GetAllIconTypes()
  for _, kind in ipairs(self.extraIconsOnly and {} or self.requestedIconTypes) do
    local fill = kind == IconDataProviderIconType.Item and GetMacroItemIcons or GetMacroIcons
    fill(self.icons)
  end
  table.insert(self.icons, 1, QUESTION_MARK)
end

function IconDataProviderMixin:GetNumIcons() return #self.icons end
function IconDataProviderMixin:GetIconByIndex(index) return self.icons[index] end
function IconDataProviderMixin:GetIndexOfIcon(icon) return tIndexOf(self.icons, icon) end
function IconDataProviderMixin:GetRandomIcon() return GetRandomArrayEntry(self.icons) end
function IconDataProviderMixin:GetIconForSaving(index) return index == 1 and QUESTION_MARK:match("[%w_]+$") or self.icons[index] end
function IconDataProviderMixin:Release() self.icons = { QUESTION_MARK } end
