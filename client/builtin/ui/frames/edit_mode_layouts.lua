-- Edit Mode's layouts, which libraries read and copy without opening it.
local private = ...

private.EditModeState = {}

-- The client calls this before any frame hears EDIT_MODE_LAYOUTS_UPDATED. It makes no frame.
function private.OnEditModeLayouts()
  private.EditModeState.hasLayouts = true
  if private.IsMade("EditModeManagerFrame") then private.ReadEditModeLayouts() end
end

local function centered()
  return { point = "CENTER", relativeTo = "UIParent", relativePoint = "CENTER", offsetX = 0, offsetY = 0 }
end

local function sortedValues(enum)
  local values = GetValuesArray(enum or {})
  table.sort(values)
  return values
end

-- A preset has every system and setting of the flavor. Ours puts each in the middle, with each setting at 0.
local function preset(name)
  local systems = {}
  for _, kind in ipairs(GetKeysArraySortedByValue(Enum.EditModeSystem)) do
    local indices = sortedValues(Enum["EditMode" .. kind .. "SystemIndices"])
    for position = 1, math.max(#indices, 1) do
      systems[#systems + 1] = {
        system = Enum.EditModeSystem[kind], systemIndex = indices[position], isInDefaultPosition = true, anchorInfo = centered(),
        settings = TableUtil.Transform(sortedValues(Enum["EditMode" .. kind .. "Setting"]), function(setting)
          return { setting = setting, value = 0 }
        end),
      }
    end
  end
  return { layoutName = name, layoutType = Enum.EditModeLayoutType.Preset, systems = systems }
end

EditModePresetLayoutManager = {}

function EditModePresetLayoutManager.GetDefaultSystemAnchorInfo() return centered() end

function EditModePresetLayoutManager.GetCopyOfPresetLayouts()
  return { preset(LAYOUT_STYLE_MODERN), preset(LAYOUT_STYLE_CLASSIC) }
end
