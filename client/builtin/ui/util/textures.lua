-- Texture markup, coordinates and icons.

function CreateTextureMarkup(file, fileWidth, fileHeight, width, height, left, right, top, bottom, x, y)
  return ("|T%s:%d:%d:%d:%d:%d:%d:%d:%d:%d:%d|t"):format(file, height, width, x, y, fileWidth, fileHeight,
    left * fileWidth, right * fileWidth, top * fileHeight, bottom * fileHeight)
end

function CreateSimpleTextureMarkup(file, width, height, x, y)
  return ("|T%s:%d:%d:%d:%d|t"):format(file, height or width, width, x, y)
end

function CreateAtlasMarkup(atlas, width, height, x, y, r, g, b)
  local tint = (r or g or b) and (":%d:%d:%d"):format(r, g, b) or ""
  return ("|A:%s:%d:%d:%d:%d%s|a"):format(atlas, height, width, x, y, tint)
end

function GetAtlasSize(atlas)
  local info = C_Texture.GetAtlasInfo(atlas)
  return info and info.width or 0, info and info.height or 0
end

function CreateAtlasMarkupWithAtlasSize(atlas, x, y, r, g, b, scale)
  local width, height = GetAtlasSize(atlas)
  return CreateAtlasMarkup(atlas, width * (scale or 1), height * (scale or 1), x, y, r, g, b)
end

function GetTexCoordsByGrid(column, row, textureWidth, textureHeight, cellWidth, cellHeight)
  local width, height = cellWidth / textureWidth, cellHeight / textureHeight
  return (column - 1) * width, column * width, (row - 1) * height, row * height
end

local ROLES = {
  GUIDE = { column = 1, row = 1, atlas = "Leader" },
  TANK = { column = 1, row = 2, atlas = "Tank" },
  HEALER = { column = 2, row = 1, atlas = "Healer" },
  DAMAGER = { column = 2, row = 2, atlas = "DPS" },
}

local function roleInfo(role)
  return ROLES[role] or error("Unknown role: " .. tostring(role), 3)
end

function GetTexCoordsForRole(role)
  local info = roleInfo(role)
  return GetTexCoordsByGrid(info.column, info.row, 256, 256, 67, 67)
end

local SMALL_CIRCLES = { TANK = { 0, 22 }, HEALER = { 20, 1 }, DAMAGER = { 20, 22 } }

local function smallCircle(role)
  local left, top = unpack(roleInfo(role) and SMALL_CIRCLES[role])
  return left / 64, (left + 19) / 64, top / 64, (top + 19) / 64
end

GetTexCoordsForRoleSmallCircle = smallCircle
GetTexCoordsForOldRoleSmallCircle = smallCircle

function GetTexCoordsForRoleSmall(role)
  return GetTexCoordsByGrid(roleInfo(role) and tIndexOf({ "GUIDE", "DAMAGER", "TANK", "HEALER" }, role), 1, 4, 1, 1, 1)
end

function GetIconForRole(role, disabled)
  return "UI-LFG-RoleIcon-" .. roleInfo(role).atlas .. (disabled and "-Disabled" or "")
end

function GetMicroIconForRole(role)
  return "UI-LFG-RoleIcon-" .. roleInfo(role).atlas .. "-Micro"
end

INLINE_TANK_ICON = CreateAtlasMarkup("roleicon-tiny-tank")
INLINE_HEALER_ICON = CreateAtlasMarkup("roleicon-tiny-healer")
INLINE_DAMAGER_ICON = CreateAtlasMarkup("roleicon-tiny-dps")

function SetRaidTargetIconTexture(texture, index)
  -- The index is secret in restricted content, and only the widget may read it.
  if texture.SetSpriteSheetCell then return texture:SetSpriteSheetCell(index, 4, 4) end
  texture:SetTexCoord(GetTexCoordsByGrid((index - 1) % 4 + 1, math.ceil(index / 4), 4, 4, 1, 1))
end

function SetDesaturation(texture, desaturated)
  texture:SetDesaturated(desaturated)
end

-- For each clockwise turn, the corners that end up upper left, lower left, upper right and lower right.
local TURNS = { [0] = { 1, 2, 3, 4 }, [90] = { 2, 4, 1, 3 }, [180] = { 4, 3, 2, 1 }, [270] = { 3, 1, 4, 2 } }

function SetClampedTextureRotation(texture, degrees)
  local turn = TURNS[degrees] or error("SetClampedTextureRotation: the angle must be 0, 90, 180 or 270", 2)
  if not texture.rotationDegrees then
    texture.origTexCoords = { texture:GetTexCoord() }
    texture.origWidth, texture.origHeight = texture:GetSize()
  end
  texture.rotationDegrees = degrees
  local coordinates = {}
  for index, corner in ipairs(turn) do
    coordinates[index * 2 - 1], coordinates[index * 2] = unpack(texture.origTexCoords, corner * 2 - 1, corner * 2)
  end
  texture:SetTexCoord(unpack(coordinates))
  if degrees % 180 == 0 then
    texture:SetSize(texture.origWidth, texture.origHeight)
  else
    texture:SetSize(texture.origHeight, texture.origWidth)
  end
end

function ClearClampedTextureRotation(texture)
  if texture.rotationDegrees then
    SetClampedTextureRotation(texture, 0)
    texture.rotationDegrees, texture.origTexCoords, texture.origWidth, texture.origHeight = nil, nil, nil, nil
  end
end

-- Steps through the cells of a sprite sheet, one every `interval` seconds.
local function animate(texture, textureWidth, textureHeight, cellWidth, cellHeight, cells, elapsed, interval)
  interval = interval or 0.1
  local waited = texture.frame and texture.throttle + elapsed or 0
  texture.frame = Wrap((texture.frame or 1) + math.floor(waited / interval), cells)
  texture.throttle = waited % interval
  local columns = math.floor(textureWidth / cellWidth)
  texture:SetTexCoord(GetTexCoordsByGrid(Wrap(texture.frame, columns), math.ceil(texture.frame / columns),
    textureWidth, textureHeight, cellWidth, cellHeight))
end

AnimateTexCoords = animate
TextureUtil = {}
TextureUtil.AnimateTexCoords = animate

function GetFinalNameFromTextureKit(format, kits)
  if type(kits) == "table" then return format:format(unpack(kits)) end
  return format:format(kits)
end

TextureLoadingGroupMixin = {}

function TextureLoadingGroupMixin:AddTexture(texture) GetOrCreateTableEntry(self, "textures")[texture] = true end
function TextureLoadingGroupMixin:RemoveTexture(texture) GetOrCreateTableEntry(self, "textures")[texture] = nil end
function TextureLoadingGroupMixin:EnumerateTextures() return pairs(self.textures or {}) end

function TextureLoadingGroupMixin:IsFullyLoaded()
  return not ContainsIf(GetKeysArray(self.textures or {}), function(texture) return not texture:IsObjectLoaded() end)
end
