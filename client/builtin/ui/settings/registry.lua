-- What addons call to put their options in the game's settings. No frame is made until the panel is used.
local private = ...

Settings = {
  KEYBINDINGS_CATEGORY_ID = 1,
  VarType = { Boolean = "boolean", String = "string", Number = "number" },
  Default = { True = true, False = false },
  CategorySet = EnumUtil.MakeEnum("Game", "AddOns"),
  ControlType = EnumUtil.MakeEnum("Radio", "Checkbox"),
  CommitFlag = Mixin({ None = 0 },
    FlagsUtil.MakeFlags("ClientRestart", "GxRestart", "UpdateWindow", "SaveBindings", "Revertable", "Apply", "IgnoreApply",
      "KioskProtected")),
}

local categories, settings = {}, {}
private.SettingsCategories = categories

local nextID = CreateCounter(100)

function Settings.CreateCategory(name)
  local id = nextID()
  return Mixin({ ID = id, order = id, name = name, subcategories = {}, settings = {} }, SettingsCategoryMixin)
end

-- The game's own categories have no pages here. Addons send players to this one.
private.KeybindingsCategory =
  Mixin({ ID = Settings.KEYBINDINGS_CATEGORY_ID, name = SETTINGS_KEYBINDINGS_LABEL, subcategories = {} }, SettingsCategoryMixin)

function Settings.AssignLayoutToCategory(category, layout)
  category.layout = layout
end

local function withLayout(category, frame)
  Settings.AssignLayoutToCategory(category, private.CreateSettingsLayout(frame))
  return category, category.layout
end

function Settings.RegisterVerticalLayoutCategory(name) return withLayout(Settings.CreateCategory(name)) end
function Settings.RegisterVerticalLayoutSubcategory(parent, name) return withLayout(parent:CreateSubcategory(name)) end
function Settings.RegisterCanvasLayoutCategory(frame, name) return withLayout(Settings.CreateCategory(name), frame) end
function Settings.RegisterCanvasLayoutSubcategory(parent, frame, name) return withLayout(parent:CreateSubcategory(name), frame) end
function Settings.RegisterInitializer(category, initializer) category.layout:AddInitializer(initializer) end

-- A subcategory is listed with its parent, though many addons register it too.
function Settings.RegisterCategory(category)
  if not category:HasParentCategory() then tInsertUnique(categories, category) end
end

function Settings.RegisterAddOnCategory(category)
  category:SetCategorySet(Settings.CategorySet.AddOns)
  Settings.RegisterCategory(category)
end

local function findCategory(list, id)
  for _, category in ipairs(list) do
    local found = category:GetID() == id and category or findCategory(category.subcategories, id)
    if found then return found end
  end
  return nil
end

function Settings.GetCategory(id)
  return findCategory(categories, id)
end

function Settings.OpenToCategory(id, elementName)
  C_SettingsUtil.OpenSettingsPanel(id, elementName)
end

function private.OnSettingsPanelOpen(_, id)
  SettingsPanel:OpenToCategory(id)
end

function private.RegisterSetting(category, setting)
  local variable = setting:GetVariable()
  if settings[variable] then error(("Setting variable '%s' was previously registered."):format(variable), 3) end
  settings[variable] = setting
  table.insert(category.settings, setting)
  SettingsCallbackRegistry:TriggerEvent("Registered." .. variable)
  return setting
end

function Settings.RegisterProxySetting(category, variable, variableType, name, default, read, write)
  local setting = CreateAndInitFromMixin(ProxySettingMixin, name, variable, variableType, default, read, write)
  return (private.RegisterSetting(category, setting))
end

---@param category table
---@param variable string Unique among all addons.
---@param key any Where the value is kept in `storage`.
---@param storage table
---@param variableType "boolean"|"number"|"string"
---@param name string
---@param default any
---@return table setting
function Settings.RegisterAddOnSetting(category, variable, key, storage, variableType, name, default)
  local setting = CreateAndInitFromMixin(AddOnSettingMixin, name, variable, key, storage, variableType, default)
  return (private.RegisterSetting(category, setting))
end

local CONVERTERS = { boolean = function(text) return text == "1" end, number = tonumber, string = tostring }

function Settings.RegisterCVarSetting(category, variable, variableType, name)
  local convert = CONVERTERS[variableType]
  return Settings.RegisterProxySetting(category, variable, variableType, name, convert(GetCVarDefault(variable) or ""),
    function() return convert(GetCVar(variable) or "") end, function(value) SetCVar(variable, value) end)
end

function Settings.GetSetting(variable) return settings[variable] end
function Settings.GetValue(variable) return FunctionUtil.SafeInvokeMethod(settings[variable], "GetValue") end
function Settings.SetValue(variable, value) FunctionUtil.SafeInvokeMethod(settings[variable], "SetValue", value) end
function Settings.NotifyUpdate(variable) FunctionUtil.SafeInvokeMethod(settings[variable], "NotifyUpdate") end
function Settings.IsCommitInProgress() return false end

-- The callback gets the owner, the setting and its new value.
function Settings.SetOnValueChangedCallback(variable, callback, owner, ...)
  return SettingsCallbackRegistry:RegisterCallbackWithHandle(variable, callback, owner, ...)
end

function Settings.CallWhenRegistered(variable, callback)
  local function call() callback(Settings.GetValue(variable)) end
  if settings[variable] then return call() end
  SettingsCallbackRegistry:RegisterCallback("Registered." .. variable, call)
end

function Settings.CreateCallbackHandleContainer()
  local container = EventUtil.CreateCallbackHandleContainer()
  function container:SetOnValueChangedCallback(...) self:AddHandle(Settings.SetOnValueChangedCallback(...)) end
  return container
end

function Settings.CreateControlTextContainer()
  local container = { data = {} }
  local function adding(controlType)
    return function(self, value, label, tooltip)
      table.insert(self.data, { value = value, label = label, text = label, tooltip = tooltip, controlType = controlType })
      return self.data[#self.data]
    end
  end
  container.Add, container.AddCheckbox = adding(Settings.ControlType.Radio), adding(Settings.ControlType.Checkbox)
  function container:GetData() return self.data end
  return container
end

function Settings.CreateSliderOptions(low, high, step)
  local options = { minValue = low or 0, maxValue = high or 1, formatters = {} }
  options.steps = step and (options.maxValue - options.minValue) / step or 100
  function options:SetLabelFormatter(label, format) self.formatters[label] = CreateMinimalSliderFormatter(label, format) end
  return options
end

function Settings.InitTooltip(name, tooltip)
  GameTooltip_AddHighlightLine(SettingsTooltip, name)
  if tooltip then GameTooltip_AddNormalLine(SettingsTooltip, type(tooltip) == "function" and tooltip() or tooltip) end
end

function Settings.CreateOptionsInitTooltip(_, name, tooltip)
  return function() Settings.InitTooltip(name, tooltip) end
end

function Settings.WrapTooltipWithBinding(text, command)
  return function() return FormatBindingKeyIntoText(text, command, "%s (%s)") end
end

-- An option that is a check box stands for one bit of the setting's number.
local function addOption(root, setting, option)
  local text = option.text or option.label
  if option.controlType ~= Settings.ControlType.Checkbox then
    return root:CreateRadio(text, function() return setting:GetValue() == option.value end,
      function() setting:SetValue(option.value) end, option)
  end
  local flag = 2 ^ (option.value - (option.enumValueOffset or 1))
  return root:CreateCheckbox(text, function() return FlagsUtil.IsSet(setting:GetValue(), flag) end,
    function() setting:SetValue(bit.bxor(setting:GetValue(), flag)) end, option)
end

function Settings.CreateDropdownOptionInserter(_, getOptions)
  return function(setting, root)
    for _, option in ipairs(getOptions()) do
      addOption(root, setting, option):SetEnabled(not option.disabled)
    end
  end
end

function Settings.InitDropdown(dropdown, setting, insertOptions, showTooltip)
  dropdown:SetDefaultText(CUSTOM)
  dropdown:SetupMenu(function(_, root) insertOptions(setting, root) end)
  dropdown:SetTooltipFunc(showTooltip)
  dropdown:SetScript("OnEnter", DefaultTooltipMixin.OnEnter)
  dropdown:SetScript("OnLeave", DefaultTooltipMixin.OnLeave)
end

function Settings.CreateElementInitializer(template, data)
  return CreateAndInitFromMixin(SettingsListElementInitializer, template, data)
end

Settings.CreateSettingInitializer = Settings.CreateElementInitializer
Settings.CreatePanelInitializer = Settings.CreateElementInitializer

function Settings.CreateSettingInitializerData(setting, options, tooltip)
  return { setting = setting, name = setting:GetName(), options = options or {}, tooltip = tooltip }
end

function Settings.CreateControlInitializer(template, ...)
  return Settings.CreateSettingInitializer(template, Settings.CreateSettingInitializerData(...))
end

function Settings.CreateCheckboxInitializer(setting, ...)
  assert(setting:GetVariableType() == "boolean", "A checkbox needs a boolean setting")
  return Settings.CreateControlInitializer("SettingsCheckboxControlTemplate", setting, ...)
end

function Settings.CreateSliderInitializer(setting, options, tooltip)
  assert(setting:GetVariableType() == "number" and options, "A slider needs a number setting and options")
  return Settings.CreateControlInitializer("SettingsSliderControlTemplate", setting, options, tooltip)
end

function Settings.CreateDropdownInitializer(setting, options, tooltip)
  assert(options, "A dropdown needs options")
  return Settings.CreateControlInitializer("SettingsDropdownControlTemplate", setting, options, tooltip)
end

function Settings.CreateColorSwatchInitializer(...)
  return Settings.CreateControlInitializer("SettingsColorSwatchControlTemplate", ...)
end

local function add(category, initializer)
  return category.layout:AddInitializer(initializer)
end

function Settings.CreateCheckboxWithOptions(category, ...) return add(category, Settings.CreateCheckboxInitializer(...)) end
function Settings.CreateSlider(category, ...) return add(category, Settings.CreateSliderInitializer(...)) end
function Settings.CreateDropdown(category, ...) return add(category, Settings.CreateDropdownInitializer(...)) end

function Settings.CreateCheckbox(category, setting, tooltip)
  return Settings.CreateCheckboxWithOptions(category, setting, nil, tooltip)
end

function Settings.CreateColorSwatch(category, setting, tooltip, options)
  return add(category, Settings.CreateColorSwatchInitializer(setting, options, tooltip))
end

function Settings.SetupCVarCheckbox(category, variable, label, tooltip)
  local setting = Settings.RegisterCVarSetting(category, variable, "boolean", label)
  return setting, Settings.CreateCheckbox(category, setting, tooltip)
end

function Settings.SetupCVarSlider(category, variable, options, label, tooltip)
  local setting = Settings.RegisterCVarSetting(category, variable, "number", label)
  return setting, Settings.CreateSlider(category, setting, options, tooltip)
end

function Settings.SetupCVarDropdown(category, variable, variableType, options, label, tooltip)
  local setting = Settings.RegisterCVarSetting(category, variable, variableType, label)
  return setting, Settings.CreateDropdown(category, setting, options, tooltip)
end
