-- Lists and trees that announce their changes, for scroll boxes to show.

DataProviderMixin = CreateFromMixins(CallbackRegistryMixin)
DataProviderMixin:GenerateCallbackEvents({ "OnSizeChanged", "OnInsert", "OnRemove", "OnSort", "OnMove" })

function DataProviderMixin:Init(list)
  CallbackRegistryMixin.OnLoad(self)
  self.collection = {}
  if list then self:InsertTable(list) end
end

function DataProviderMixin.IsVirtual() return false end
function DataProviderMixin:GetCollection() return self.collection end
function DataProviderMixin:GetSize() return #self:GetCollection() end
function DataProviderMixin:IsEmpty() return self:GetSize() == 0 end
function DataProviderMixin:Enumerate(first, last) return CreateTableEnumerator(self:GetCollection(), first, last) end
function DataProviderMixin:ReverseEnumerate(first, last) return CreateTableReverseEnumerator(self:GetCollection(), first, last) end
function DataProviderMixin:EnumerateEntireRange() return self:Enumerate() end
function DataProviderMixin:ReverseEnumerateEntireRange() return self:ReverseEnumerate() end
function DataProviderMixin:ForEach(visit) TableUtil.Execute(self:GetCollection(), visit) end
function DataProviderMixin:Find(index) return self:GetCollection()[index] end
function DataProviderMixin:FindLast() return self:Find(self:GetSize()) end
function DataProviderMixin:FindIndex(data) return FindInTable(self:GetCollection(), data) end
function DataProviderMixin:FindByPredicate(predicate) return FindInTableIf(self:GetCollection(), predicate) end
function DataProviderMixin:FindIndexByPredicate(predicate) return (self:FindByPredicate(predicate)) end
function DataProviderMixin:FindElementDataByPredicate(predicate) return FindValueInTableIf(self:GetCollection(), predicate) end
function DataProviderMixin:ContainsByPredicate(predicate) return ContainsIf(self:GetCollection(), predicate) end
function DataProviderMixin:HasSortComparator() return self.sortComparator ~= nil end
function DataProviderMixin:ClearSortComparator() self.sortComparator = nil end

function DataProviderMixin:SetSortComparator(comparator, skipSort)
  self.sortComparator = comparator
  if not skipSort then self:Sort() end
end

function DataProviderMixin:Sort()
  if not self.sortComparator then return end
  table.sort(self.collection, self.sortComparator)
  self:TriggerEvent("OnSort")
end

local function insert(provider, at, list, first, last)
  if last < first then return end
  for index = first, last do
    table.insert(provider.collection, at + index - first, list[index])
    provider:TriggerEvent("OnInsert", at + index - first, list[index], provider:HasSortComparator())
  end
  provider:TriggerEvent("OnSizeChanged", provider:HasSortComparator())
  provider:Sort()
end

function DataProviderMixin:InsertTableRange(list, first, last) insert(self, #self.collection + 1, list, first, last) end
function DataProviderMixin:InsertTable(list) self:InsertTableRange(list, 1, #list) end
function DataProviderMixin:Insert(...) self:InsertTable({ ... }) end
function DataProviderMixin:InsertAtIndex(data, index) insert(self, index, { data }, 1, 1) end

local function removeWhere(provider, goes)
  local size = #provider.collection
  for index = size, 1, -1 do
    local data = provider.collection[index]
    if goes(data, index) then provider:TriggerEvent("OnRemove", table.remove(provider.collection, index), index) end
  end
  if #provider.collection < size then provider:TriggerEvent("OnSizeChanged", false) end
end

function DataProviderMixin:RemoveAllByPredicate(predicate) removeWhere(self, function(data) return predicate(data) end) end
function DataProviderMixin:RemoveIndex(index) self:RemoveIndexRange(index, index) end
function DataProviderMixin:RemoveByPredicate(predicate) self:RemoveIndex(self:FindIndexByPredicate(predicate) or 0) end
function DataProviderMixin:Flush() self:RemoveIndexRange(1, math.huge) end

function DataProviderMixin:RemoveIndexRange(first, last)
  removeWhere(self, function(_, index) return WithinRange(index, first, last) end)
end

function DataProviderMixin:Remove(...)
  for _, data in ipairs({ ... }) do
    self:RemoveIndex(self:FindIndex(data) or 0)
  end
end

function DataProviderMixin:ReplaceAtIndex(index, data)
  self:RemoveIndex(index)
  self:InsertAtIndex(data, index)
end

function DataProviderMixin:MoveElementDataToIndex(data, index)
  local from = self:FindIndex(data)
  table.insert(self.collection, index, table.remove(self.collection, from))
  self:TriggerEvent("OnMove", data, from, index)
end

function CreateDataProvider(list)
  return CreateAndInitFromMixin(DataProviderMixin, list)
end

function CreateDataProviderByIndexCount(count)
  local indices = {}
  for index = 1, count do
    indices[index] = index
  end
  return CreateDataProvider(indices)
end

function CreateIndexRangeDataProvider(count)
  return CreateDataProviderByIndexCount(count or 0)
end

function CreateDataProviderWithAssignedKey(list, key)
  return CreateDataProvider(TableUtil.Transform(list, function(value) return { [key] = value } end))
end

TreeDataProviderConstants = {
  Collapsed = true, Uncollapsed = false, SetChildCollapse = true, RetainChildCollapse = false, SkipInvalidation = true,
  DoInvalidation = false, ExcludeCollapsed = true, IncludeCollapsed = false,
}

local Node = {}

local function node(provider, parent, data)
  return Mixin({ dataProvider = provider, parent = parent, data = data, nodes = {} }, Node)
end

function Node:GetData() return self.data end
function Node:GetNodes() return self.nodes end
function Node:GetParent() return self.parent end
function Node:GetSize() return #self.nodes end
function Node:GetFirstNode() return self.nodes[1] end
function Node:GetDepth() return self.parent and self.parent:GetDepth() + 1 or 0 end
function Node:IsCollapsed() return self.collapsed or false end
function Node:Invalidate() self.dataProvider:TriggerEvent("OnSizeChanged", false) end

function Node:HasSortComparator() return self.sortComparator ~= nil end

function Node:SetSortComparator(comparator, withChildren, skipSort)
  self.sortComparator = comparator
  for _, child in ipairs(withChildren and self.nodes or {}) do
    child:SetSortComparator(comparator, true, skipSort)
  end
  if not skipSort then self:Sort() end
end

function Node:Sort()
  if self.sortComparator then table.sort(self.nodes, self.sortComparator) end
  self:Invalidate()
end

function Node:InsertNode(child, index)
  table.insert(self.nodes, index or #self.nodes + 1, child)
  self:Sort()
  return child
end

function Node:InsertNodeAtIndex(data, index) return self:InsertNode(node(self.dataProvider, self, data), index) end
function Node:Insert(data) return self:InsertNodeAtIndex(data) end

function Node:Remove(child)
  tDeleteItem(self.nodes, child)
  self:Invalidate()
end

function Node:Flush()
  self.nodes = {}
  self:Invalidate()
end

function Node:SetChildrenCollapsed(...)
  for _, child in ipairs(self.nodes) do
    child:SetCollapsed(...)
  end
end

function Node:SetCollapsed(collapsed, withChildren, skipInvalidation)
  self.collapsed = collapsed
  if withChildren then self:SetChildrenCollapsed(collapsed, true, true) end
  if not skipInvalidation then self:Invalidate() end
end

function Node:ToggleCollapsed(...)
  self:SetCollapsed(not self.collapsed, ...)
  return self.collapsed
end

local function flatten(parent, withoutCollapsed, list)
  for _, child in ipairs(parent.nodes) do
    list[#list + 1] = child
    if not (withoutCollapsed and child.collapsed) then flatten(child, withoutCollapsed, list) end
  end
  return list
end

TreeDataProviderMixin = CreateFromMixins(DataProviderMixin)

function TreeDataProviderMixin:GetCollection(withoutCollapsed) return flatten(self.node, withoutCollapsed, {}) end
function TreeDataProviderMixin:GetSize(withoutCollapsed) return #self:GetCollection(withoutCollapsed) end
function TreeDataProviderMixin:GetRootNode() return self.node end
function TreeDataProviderMixin:GetChildrenNodes() return self.node.nodes end
function TreeDataProviderMixin:Insert(data) return self.node:Insert(data) end
function TreeDataProviderMixin.Remove(_, child) child.parent:Remove(child) end
function TreeDataProviderMixin:InsertAtIndex(data, index) return self.node:InsertNodeAtIndex(data, index) end
function TreeDataProviderMixin:GetFirstChildNode() return self.node:GetFirstNode() end
function TreeDataProviderMixin:Flush() self.node:Flush() end
function TreeDataProviderMixin:Invalidate() self.node:Invalidate() end
function TreeDataProviderMixin:Sort() self.node:Sort() end
function TreeDataProviderMixin:SetSortComparator(...) self.node:SetSortComparator(...) end
function TreeDataProviderMixin:CollapseAll() self.node:SetCollapsed(true, true) end
function TreeDataProviderMixin:UncollapseAll() self.node:SetCollapsed(false, true) end

function TreeDataProviderMixin:InsertInParentByPredicate(data, predicate)
  FunctionUtil.SafeInvokeMethod(self:FindElementDataByPredicate(predicate), "Insert", data)
end

function TreeDataProviderMixin:SetCollapsedByPredicate(collapsed, predicate)
  FunctionUtil.SafeInvokeMethod(self:FindElementDataByPredicate(predicate), "SetCollapsed", collapsed)
end

function TreeDataProviderMixin:Enumerate(first, last, withoutCollapsed)
  return CreateTableEnumerator(self:GetCollection(withoutCollapsed), first, last)
end

function CreateTreeDataProvider()
  local provider = CreateAndInitFromMixin(TreeDataProviderMixin)
  provider.node = node(provider)
  return provider
end
