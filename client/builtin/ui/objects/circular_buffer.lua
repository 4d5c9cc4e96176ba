-- A list of at most so many elements, newest first. A new one pushes the oldest out.

CircularBufferMixin = {}

---@param capacity integer
---@return table buffer
function CreateCircularBuffer(capacity)
  local buffer = CreateFromMixins(CircularBufferMixin)
  buffer:OnLoad(capacity)
  return buffer
end

local function valueOf(counter) return counter.value end

-- Chat addons find the newest element by these counters, as in the game's ring, and save them with the elements.
function CircularBufferMixin:OnLoad(capacity)
  self.headIndex, self.maxElements = { GetValue = valueOf }, { GetValue = valueOf, value = capacity }
  self:Clear()
end

-- Takes a list with the oldest first.
function CircularBufferMixin:ReplaceElements(elements) self.elements, self.headIndex.value = elements, #elements end
function CircularBufferMixin:Clear() self:ReplaceElements({}) end
function CircularBufferMixin:GetNumElements() return #self.elements end
function CircularBufferMixin:GetMaxNumElements() return self.maxElements.value end
function CircularBufferMixin:IsEmpty() return #self.elements == 0 end
function CircularBufferMixin:IsFull() return #self.elements >= self:GetMaxNumElements() end
function CircularBufferMixin:IsValidIndex(index) return self:GetEntryAtIndex(index) ~= nil end
function CircularBufferMixin:GetEntryAtIndex(index) return self.elements[#self.elements + 1 - index] end

function CircularBufferMixin:SetMaxNumElements(capacity)
  self.maxElements.value = capacity
  while #self.elements > math.max(capacity, 0) do
    table.remove(self.elements, 1)
  end
  self:ReplaceElements(self.elements)
end

function CircularBufferMixin:PushFront(element)
  table.insert(self.elements, element)
  self:SetMaxNumElements(self:GetMaxNumElements())
  return #self.elements
end

function CircularBufferMixin:PushBack(element)
  if self:IsFull() then return nil end
  table.insert(self.elements, 1, element)
  self:ReplaceElements(self.elements)
  return 1
end

local function nextEntry(buffer, index)
  if buffer:IsValidIndex(index + 1) then return index + 1, buffer:GetEntryAtIndex(index + 1) end
end

function CircularBufferMixin:EnumerateIndexedEntries() return nextEntry, self, 0 end

local function itself(element) return element end

-- `open` turns an element into the arguments of the other functions. The result is whether any matched.
function CircularBufferMixin:RemoveIf(predicate, open)
  local count = #self.elements
  self:ReplaceElements(tFilter(self.elements, function(element) return not predicate((open or itself)(element)) end, true))
  return #self.elements < count
end

function CircularBufferMixin:TransformIf(predicate, transform, open)
  local matched = false
  open = open or itself
  for index, element in ipairs(self.elements) do
    if predicate(open(element)) then self.elements[index], matched = transform(open(element)), true end
  end
  return matched
end
