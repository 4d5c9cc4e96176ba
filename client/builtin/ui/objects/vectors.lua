-- Vectors in two and three dimensions.

-- The methods that are the same in any number of dimensions.
local function vectorMixin(axes)
  local Vector = {}

  local function combine(self, operation)
    for _, axis in ipairs(axes) do
      self[axis] = operation(self[axis], axis)
    end
  end

  function Vector:Add(other) combine(self, function(value, axis) return value + other[axis] end) end
  function Vector:Subtract(other) combine(self, function(value, axis) return value - other[axis] end) end
  function Vector:ScaleBy(scalar) combine(self, function(value) return value * scalar end) end
  function Vector:DivideBy(scalar) combine(self, function(value) return value / scalar end) end
  function Vector:GetLengthSquared() return self:Dot(self) end
  function Vector:GetLength() return math.sqrt(self:GetLengthSquared()) end
  function Vector:Normalize() self:DivideBy(self:GetLength()) end
  function Vector:Clone() return CreateFromMixins(self) end

  function Vector:Dot(other)
    local sum = 0
    for _, axis in ipairs(axes) do
      sum = sum + self[axis] * other[axis]
    end
    return sum
  end

  function Vector:IsEqualTo(other)
    return not ContainsIf(axes, function(axis) return self[axis] ~= other[axis] end)
  end

  return Vector
end

Vector2DMixin = vectorMixin({ "x", "y" })

function Vector2DMixin:OnLoad(x, y) self:SetXY(x, y) end
function Vector2DMixin:SetXY(x, y) self.x, self.y = x, y end
function Vector2DMixin:GetXY() return self.x, self.y end
function Vector2DMixin:IsZero() return self.x == 0 and self.y == 0 end
function Vector2DMixin:Cross(other) return self.x * other.y - self.y * other.x end

function Vector2DMixin:RotateDirection(radians)
  local cosine, sine = math.cos(radians), math.sin(radians)
  self:SetXY(self.x * cosine - self.y * sine, self.x * sine + self.y * cosine)
end

function CreateVector2D(x, y)
  return Mixin({ x = x, y = y }, Vector2DMixin)
end

Vector3DMixin = vectorMixin({ "x", "y", "z" })

function Vector3DMixin:OnLoad(x, y, z) self:SetXYZ(x, y, z) end
function Vector3DMixin:SetXYZ(x, y, z) self.x, self.y, self.z = x, y, z end
function Vector3DMixin:GetXYZ() return self.x, self.y, self.z end

function Vector3DMixin:Cross(other)
  self:SetXYZ(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
    self.x * other.y - self.y * other.x)
end

function CreateVector3D(x, y, z)
  return Mixin({ x = x, y = y, z = z }, Vector3DMixin)
end

function AreVector2DEqual(left, right)
  if left and right then return left:IsEqualTo(right) end
  return left == right
end

AreVector3DEqual = AreVector2DEqual

function Vector2D_Dot(x1, y1, x2, y2) return x1 * x2 + y1 * y2 end
function Vector2D_Cross(x1, y1, x2, y2) return x1 * y2 - y1 * x2 end
function Vector2D_GetLength(x, y) return math.sqrt(x * x + y * y) end
function Vector2D_Normalize(x, y) return x / Vector2D_GetLength(x, y), y / Vector2D_GetLength(x, y) end
function Vector2D_CalculateAngleBetween(...) return math.atan2(Vector2D_Cross(...), Vector2D_Dot(...)) end
