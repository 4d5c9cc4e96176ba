-- A setting: a named, typed value that lives wherever its two accessors keep it. Changes apply at once.

SettingsCallbackRegistry = CreateFromMixins(CallbackRegistryMixin)
SettingsCallbackRegistry:OnLoad()
SettingsCallbackRegistry:SetUndefinedEventsAllowed(true)
SettingsCallbackRegistry:GenerateCallbackEvents({ "OnValueChanged" })

SettingMixin = {}

function SettingMixin:Init(name, variable, variableType)
  self.name, self.variable, self.variableType, self.commitFlags = name, variable, variableType, 0
end

function SettingMixin:GetName() return GetValueOrCallFunction(self, "name") end
function SettingMixin:GetVariable() return self.variable end
function SettingMixin:GetVariableType() return self.variableType end
function SettingMixin:GetDefaultValue() return GetValueOrCallFunction(self, "defaultValue") end
function SettingMixin:GetValue() return self:GetValueDerived() end
function SettingMixin.IsModified() return false end
function SettingMixin:IsLocked() return self.locked or false end
function SettingMixin:SetLocked(locked) self.locked = locked end
function SettingMixin:SetCommitOrder(order) self.commitOrder = order end
function SettingMixin:GetCommitOrder() return self.commitOrder or 0 end
function SettingMixin:SetCommitFlags(...) self.commitFlags = Flags_CreateMask(...) end
function SettingMixin:AddCommitFlag(flag) self:SetCommitFlags(self.commitFlags, flag) end
function SettingMixin:RemoveCommitFlag(flag) self.commitFlags = FlagsUtil.Combine(self.commitFlags, flag, false) end
function SettingMixin:HasCommitFlag(flag) return FlagsUtil.IsAnySet(self.commitFlags, flag) end
function SettingMixin:TriggerValueChanged(value) SettingsCallbackRegistry:TriggerEvent(self.variable, self, value) end
function SettingMixin:NotifyUpdate() self:TriggerValueChanged(self:GetValue()) end

function SettingMixin:SetValue(value)
  if not self.locked then self:ApplyValue(value) end
end

-- Callbacks hear even of a value that has not changed.
function SettingMixin:ApplyValue(value)
  if value ~= self:GetValue() then
    if type(value) ~= self.variableType then
      error(("Setting '%s' takes a %s, not a %s"):format(self.variable, self.variableType, type(value)), 3)
    end
    self.locked = true
    securecallfunction(self.SetValueDerived, self, value)
    self.locked = false
  end
  self:TriggerValueChanged(value)
end

function SettingMixin:SetValueToDefault()
  local default = self:GetDefaultValue()
  if default ~= nil then self:SetValue(default) end
  return default ~= nil
end

function SettingMixin:SetValueChangedCallback(callback)
  SettingsCallbackRegistry:RegisterCallback(self.variable, function(_, ...) callback(...) end)
end

local function expect(value, kind, what)
  if type(value) ~= kind then error(("A setting's '%s' must be a %s, not a %s"):format(what, kind, type(value)), 0) end
end

local function typeOf(setting, variableType)
  assert(variableType or setting.defaultValue ~= nil, "A setting needs a type or a default")
  return variableType or type(setting:GetDefaultValue())
end

ProxySettingMixin = CreateFromMixins(SettingMixin)

---@param name string|fun(): string
---@param variable string
---@param variableType? "boolean"|"number"|"string"
---@param default? any A value, or a function that gives one.
---@param read fun(): any
---@param write fun(value: any)
function ProxySettingMixin:Init(name, variable, variableType, default, read, write)
  self.defaultValue, self.getValue, self.setValue = default, read, write
  SettingMixin.Init(self, name, variable, typeOf(self, variableType))
  expect(variable, "string", "variable")
  expect(self:GetName(), "string", "name")
  expect(self.variableType, "string", "variableType")
  if default ~= nil and type(default) ~= "function" then expect(default, self.variableType, "defaultValue") end
end

function ProxySettingMixin:GetValueDerived() return self.getValue() end
function ProxySettingMixin:SetValueDerived(value) self.setValue(value) end

AddOnSettingMixin = CreateFromMixins(SettingMixin)

-- Unlike a proxy's, this default is not held against the type.
function AddOnSettingMixin:Init(name, variable, key, storage, variableType, default)
  if type(storage) ~= "table" then error("'variableTbl' argument must be a table.", 0) end
  self.defaultValue, self.variableKey, self.variableTbl = default, key, storage
  SettingMixin.Init(self, name, variable, typeOf(self, variableType))
  if storage[key] == nil then storage[key] = self:GetDefaultValue() end
end

function AddOnSettingMixin:GetValueDerived() return self.variableTbl[self.variableKey] end
function AddOnSettingMixin:SetValueDerived(value) self.variableTbl[self.variableKey] = value end
