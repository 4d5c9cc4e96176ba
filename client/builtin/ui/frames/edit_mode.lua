-- Edit Mode: showing this frame enters it, and hiding it leaves.
local private = ...

EditModeManagerFrame = CreateFrame("Frame", "EditModeManagerFrame", UIParent)
EditModeManagerFrame:Hide()
EditModeManagerFrame:SetMovable(true)
EditModeManagerFrame:SetSize(510, 300)
EditModeManagerFrame:SetPoint("TOP", 0, -100)

function EditModeManagerFrame:IsEditModeActive() return self.editModeActive or false end
function EditModeManagerFrame.CanEnterEditMode() return not InCombatLockdown() end

function EditModeManagerFrame:IsInitialized() return self.layoutInfo ~= nil end
function EditModeManagerFrame:GetLayouts() return self.layoutInfo.layouts end
function EditModeManagerFrame:GetActiveLayoutInfo() return self.layoutInfo and self.layoutInfo.layouts[self.layoutInfo.activeLayout] end
function EditModeManagerFrame:GetAccountSettingValueBool(setting) return self:GetAccountSettingValue(setting) == 1 end

function EditModeManagerFrame:IsActiveLayoutPreset()
  local layout = self:GetActiveLayoutInfo()
  return layout and layout.layoutType == Enum.EditModeLayoutType.Preset
end

-- The character's layouts come first, then the account's, then the presets.
function EditModeManagerFrame:CreateLayoutTbls()
  local list, types = {}, Enum.EditModeLayoutType
  for _, layoutType in ipairs({ types.Character, types.Account, types.Preset }) do
    for index, layout in ipairs(self:GetLayouts()) do
      if layout.layoutType == layoutType then list[#list + 1] = { index = index, layoutInfo = layout } end
    end
  end
  return list, list[1].layoutInfo.layoutType == types.Character
end

function EditModeManagerFrame:GetAccountSettingValue(setting)
  local found = FindValueInTableIf(self.accountSettings, function(entry) return entry.setting == setting end)
  return found and found.value or 0
end

function EditModeManagerFrame:InitializeAccountSettings()
  self.accountSettings = C_EditMode.GetAccountSettings()
end

-- The game's presets come before the player's layouts.
function EditModeManagerFrame:UpdateLayoutInfo(info)
  local layouts = EditModePresetLayoutManager:GetCopyOfPresetLayouts()
  tAppendAll(layouts, info.layouts)
  self.layoutInfo = { layouts = layouts, activeLayout = Clamp(info.activeLayout, 1, #layouts) }
end

function private.ReadEditModeLayouts()
  EditModeManagerFrame:UpdateLayoutInfo(C_EditMode.GetLayouts())
  EditModeManagerFrame:InitializeAccountSettings()
end

function EditModeManagerFrame:EnterEditMode()
  self.editModeActive = true
  EventRegistry:TriggerEvent("EditMode.Enter")
end

function EditModeManagerFrame:ExitEditMode()
  self.editModeActive = false
  EventRegistry:TriggerEvent("EditMode.Exit")
end

EditModeManagerFrame:SetScript("OnShow", function(self) self:EnterEditMode() end)
EditModeManagerFrame:SetScript("OnHide", function(self) self:ExitEditMode() end)

-- The game always has its layouts by the login, with or without a world that sends the event.
if private.EditModeState.hasLayouts then
  private.ReadEditModeLayouts()
else
  EventUtil.ContinueOnPlayerLogin(private.ReadEditModeLayouts)
end
