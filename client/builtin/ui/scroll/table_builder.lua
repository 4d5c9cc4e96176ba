-- Tables of headers and cells, over the rows of a scroll box.

TableBuilderRowMixin = {}

for _, moment in ipairs({ "Enter", "Leave" }) do
  TableBuilderRowMixin["On" .. moment] = function(self)
    self["OnLine" .. moment](self)
    TableUtil.Execute(self.cells, function(cell) cell["OnLine" .. moment](cell) end)
  end
end

function TableBuilderRowMixin.OnLineEnter() end
function TableBuilderRowMixin.OnLineLeave() end

TableBuilderColumnMixin = {}

function TableBuilderColumnMixin:Init(builder)
  self.table, self.cells = builder, {}
  self:SetFillConstraints(1)
end

local function constrain(column, share, width, padding)
  column.fillCoefficient, column.fixedWidth, column.padding = share, width, padding or 0
end

function TableBuilderColumnMixin:SetFillConstraints(share, padding) constrain(self, share, 0, padding) end
function TableBuilderColumnMixin:SetFixedConstraints(width, padding) constrain(self, 0, width, padding) end
function TableBuilderColumnMixin:ConstrainToHeader(padding) self:SetFixedConstraints(self.headerFrame:GetWidth(), padding) end
function TableBuilderColumnMixin:SetCellPadding(left, right) self.leftCellPadding, self.rightCellPadding = left, right end
function TableBuilderColumnMixin:GetCellPadding() return self.leftCellPadding or 0, self.rightCellPadding or 0 end
function TableBuilderColumnMixin:GetHeaderFrame() return self.headerFrame end
function TableBuilderColumnMixin:GetCalculatedWidth() return self.calculatedWidth or 0 end

function TableBuilderColumnMixin:ConstructHeader(frameType, template, ...)
  self.headerFrame = self.table.headerPoolCollection:GetOrCreatePool(frameType, self.table.headerContainer, template):Acquire()
  FunctionUtil.SafeInvokeMethod(self.headerFrame, "Init", ...)
  self.headerFrame:Show()
end

-- The last arguments go to each cell's `Init`.
function TableBuilderColumnMixin:ConstructCells(frameType, template, ...)
  self.args, self.pool = SafePack(...), self.table.cellPools:GetOrCreatePool(frameType, nil, template)
end

function TableBuilderColumnMixin:RemoveRow(row)
  if self.cells[row] then self.pool:Release(self.cells[row]) end
  self.cells[row] = nil
end

local function addCells(builder, row)
  row.cells = {}
  for index, column in ipairs(builder.columns) do
    column:RemoveRow(row)
    local cell, left, right = column.pool:Acquire(), column:GetCellPadding()
    row.cells[index], column.cells[row], cell.rowData = cell, cell, row.rowData
    cell:SetParent(row)
    cell:SetPoint("LEFT", (column.offset or 0) + left, 0)
    cell:SetSize(column:GetCalculatedWidth() - left - right, row:GetHeight())
    FunctionUtil.SafeInvokeMethod(cell, "Init", SafeUnpack(column.args))
    FunctionUtil.SafeInvokeMethod(cell, "Populate", row.rowData, index)
    cell:Show()
  end
end

TableBuilderMixin = {}

function TableBuilderMixin:Init()
  self.rows, self.columns, self.leftMargin, self.rightMargin, self.tableWidth = {}, {}, 0, 0, 0
  self.headerPoolCollection, self.cellPools = CreateFramePoolCollection(), CreateFramePoolCollection()
end

function TableBuilderMixin:GetColumns() return self.columns end
function TableBuilderMixin:SetDataProvider(dataOf) self.dataProvider = dataOf end
function TableBuilderMixin:GetDataProviderData(key) return self.dataProvider and self.dataProvider(key) end
function TableBuilderMixin:SetTableMargins(left, right) self.leftMargin, self.rightMargin = left, right or left end
function TableBuilderMixin:SetTableWidth(width) self.tableWidth = width end
function TableBuilderMixin:SetHeaderContainer(frame) self.headerContainer, self.tableWidth = frame, frame:GetWidth() end
function TableBuilderMixin:EnumerateHeaders() return self.headerPoolCollection:EnumerateActive() end

function TableBuilderMixin:AddColumn()
  table.insert(self.columns, CreateAndInitFromMixin(TableBuilderColumnMixin, self))
  return self.columns[#self.columns]
end

function TableBuilderMixin:Reset()
  self.headerPoolCollection:ReleaseAll()
  self.cellPools:ReleaseAll()
  self.columns = {}
end

-- The columns without a fixed width share what the others leave.
function TableBuilderMixin:Arrange()
  local shares = AccumulateOp(self.columns, function(column) return column.fillCoefficient end)
  local taken = AccumulateOp(self.columns, function(column) return column.fixedWidth + column.padding end)
  local offset, spare = self.leftMargin, self.tableWidth - self.leftMargin - self.rightMargin - taken
  for _, column in ipairs(self.columns) do
    column.offset = offset + column.padding
    column.calculatedWidth = column.fixedWidth + (shares > 0 and spare * column.fillCoefficient / shares or 0)
    offset = column.offset + column.calculatedWidth
    if column.headerFrame then
      column.headerFrame:SetPoint("LEFT", column.offset, 0)
      column.headerFrame:SetSize(column.calculatedWidth, self.headerContainer:GetHeight())
    end
  end
  TableUtil.Execute(self.rows, GenerateClosure(addCells, self))
end

function TableBuilderMixin:AddRow(row, key)
  row.rowData = self:GetDataProviderData(key)
  if not row.rowData then return end
  tInsertUnique(self.rows, row)
  FunctionUtil.SafeInvokeMethod(row, "Populate", row.rowData, key)
  addCells(self, row)
end

function TableBuilderMixin:RemoveRow(row)
  tDeleteItem(self.rows, row)
  TableUtil.Execute(self.columns, function(column) column:RemoveRow(row) end)
  row.rowData = nil
end

function CreateTableBuilder(_, ...)
  return Mixin(CreateAndInitFromMixin(TableBuilderMixin), ...)
end
