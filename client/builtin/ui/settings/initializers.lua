-- An initializer describes one row of a category's list: its template and its data.
--
-- Addons put their own together from these mixins, so no list of theirs needs an `Init`.

ScrollBoxFactoryInitializerMixin = {}

function ScrollBoxFactoryInitializerMixin:Init(template, data) self.frameTemplate, self.data = template, data or {} end
function ScrollBoxFactoryInitializerMixin:GetTemplate() return self.frameTemplate end
function ScrollBoxFactoryInitializerMixin:IsTemplate(template) return self.frameTemplate == template end
function ScrollBoxFactoryInitializerMixin.GetExtent() return nil end
function ScrollBoxFactoryInitializerMixin:Factory(factory, initialize) factory(self:GetTemplate(), initialize) end
function ScrollBoxFactoryInitializerMixin:InitFrame(frame) FunctionUtil.SafeInvokeMethod(frame, "Init", self) end
function ScrollBoxFactoryInitializerMixin:Resetter(frame) FunctionUtil.SafeInvokeMethod(frame, "Release", self) end

local function append(initializer, key, ...)
  tAppendAll(GetOrCreateTableEntry(initializer, key), { ... })
end

local function allHold(predicates)
  return not ContainsIf(predicates or {}, function(predicate) return not predicate() end)
end

SettingsSearchableElementMixin = {}

function SettingsSearchableElementMixin:AddSearchTags(...) append(self, "searchTags", ...) end
function SettingsSearchableElementMixin:AddShownPredicate(predicate) append(self, "shownPredicates", predicate) end
function SettingsSearchableElementMixin:GetShownPredicates() return self.shownPredicates end
function SettingsSearchableElementMixin:ShouldShow() return allHold(self.shownPredicates) end
function SettingsSearchableElementMixin:SetSearchIgnoredInLayout(layout) append(self, "searchIgnoredLayouts", layout) end

SettingsElementHierarchyMixin = {}

function SettingsElementHierarchyMixin:GetParentInitializer() return self.parentInitializer end
function SettingsElementHierarchyMixin:AddModifyPredicate(predicate) append(self, "modifyPredicates", predicate) end
function SettingsElementHierarchyMixin:GetModifyPredicates() return self.modifyPredicates end
function SettingsElementHierarchyMixin:EvaluateModifyPredicates() return allHold(self.modifyPredicates) end
function SettingsElementHierarchyMixin:AddEvaluateStateFrameEvent(event) append(self, "evaluateStateFrameEvents", event) end
function SettingsElementHierarchyMixin:GetEvaluateStateFrameEvents() return self.evaluateStateFrameEvents end
function SettingsElementHierarchyMixin:AddEvaluateStateCVar(name) append(self, "evaluateStateCVars", name) end
function SettingsElementHierarchyMixin:GetEvaluateStateCVars() return self.evaluateStateCVars end

function SettingsElementHierarchyMixin:SetParentInitializer(parent, isModifiable)
  self.parentInitializer = parent
  self:AddModifyPredicate(isModifiable)
end

SettingsListElementInitializer =
  CreateFromMixins(ScrollBoxFactoryInitializerMixin, SettingsSearchableElementMixin, SettingsElementHierarchyMixin)

function SettingsListElementInitializer:GetData() return self.data end
function SettingsListElementInitializer:GetName() return self.data.name end
function SettingsListElementInitializer:GetTooltip() return self.data.tooltip end
function SettingsListElementInitializer:GetOptions() return self.data.options end
function SettingsListElementInitializer:GetSetting() return self.data.setting end
function SettingsListElementInitializer:SetSetting(setting) self.data.setting = setting end
function SettingsListElementInitializer:GetSettingIntercept() return self.settingIntercept end
function SettingsListElementInitializer:SetSettingIntercept(intercept) self.settingIntercept = intercept end
function SettingsListElementInitializer:Indent() self.data.indent = 15 end
function SettingsListElementInitializer:GetIndent() return (self.data.indent or self.parentInitializer) and 15 or 0 end

SettingsExpandableSectionInitializer = CreateFromMixins(ScrollBoxFactoryInitializerMixin, SettingsSearchableElementMixin)

function SettingsExpandableSectionInitializer:GetName() return self.data.name or "" end

function CreateSettingsExpandableSectionInitializer(name)
  return CreateAndInitFromMixin(SettingsExpandableSectionInitializer, "SettingsExpandableSectionTemplate", { name = name })
end

function CreateSettingsListSectionHeaderInitializer(name, tooltip)
  return Settings.CreateElementInitializer("SettingsListSectionHeaderTemplate", { name = name, tooltip = tooltip })
end

function CreateSettingsButtonInitializer(name, buttonText, onClick, tooltip, addSearchTags)
  assert(addSearchTags ~= nil, "CreateSettingsButtonInitializer: 'addSearchTags' must be true or false")
  return Settings.CreateElementInitializer("SettingButtonControlTemplate",
    { name = name, buttonText = buttonText, buttonClick = onClick, tooltip = tooltip })
end

function CreateSettingsCheckboxWithButtonInitializer(setting, buttonText, onClick, onEvaluate, clickRequiresSet, tooltip)
  local initializer = Settings.CreateControlInitializer("SettingsCheckboxWithButtonControlTemplate", setting, nil, tooltip)
  Mixin(initializer.data,
    { buttonText = buttonText, OnButtonClick = onClick, OnEvaluateState = onEvaluate, clickRequiresSet = clickRequiresSet })
  return initializer
end

local function besideCheckbox(template, setting, label, tooltip, data)
  return Settings.CreateSettingInitializer(template,
    Mixin(data, { name = label, tooltip = tooltip, cbSetting = setting, cbLabel = label, cbTooltip = tooltip }))
end

function CreateSettingsCheckboxSliderInitializer(setting, label, tooltip, second, options, secondLabel, secondTooltip)
  return besideCheckbox("SettingsCheckboxSliderControlTemplate", setting, label, tooltip,
    { sliderSetting = second, sliderOptions = options, sliderLabel = secondLabel, sliderTooltip = secondTooltip })
end

function CreateSettingsCheckboxDropdownInitializer(setting, label, tooltip, second, options, secondLabel, secondTooltip)
  return besideCheckbox("SettingsCheckboxDropdownControlTemplate", setting, label, tooltip,
    { dropdownSetting = second, dropdownOptions = options, dropDownLabel = secondLabel, dropDownTooltip = secondTooltip })
end

function CreateKeybindingEntryInitializer(bindingIndex, search)
  local initializer = Settings.CreateElementInitializer("KeyBindingFrameBindingTemplate", { bindingIndex = bindingIndex, search = search })
  function initializer.GetExtent() return 25 end
  return initializer
end
