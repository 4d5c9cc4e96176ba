-- Short names for console variables, sounds and reloading.

function GetCVar(name) return C_CVar.GetCVar(name) end
function GetCVarBool(name) return C_CVar.GetCVarBool(name) end
function GetCVarDefault(name) return C_CVar.GetCVarDefault(name) end
function GetCVarBitfield(name, index) return C_CVar.GetCVarBitfield(name, index) end
function SetCVarBitfield(name, index, value) return C_CVar.SetCVarBitfield(name, index, value) end
function RegisterCVar(name, value) C_CVar.RegisterCVar(name, value) end

function SetCVar(name, value)
  if type(value) == "boolean" then value = value and 1 or 0 end
  return C_CVar.SetCVar(name, value and tostring(value))
end

function SetCVarToDefault(name)
  SetCVar(name, GetCVarDefault(name))
end

function GetCVarNumberOrDefault(name)
  return tonumber(GetCVar(name) or "") or tonumber(GetCVarDefault(name) or "")
end

function PlaySound(...)
  return C_Sound.PlaySound(...)
end

function ReloadUI()
  C_UI.Reload()
end

function UIParentLoadAddOn(name)
  return (C_AddOns.LoadAddOn(name))
end

function LoadAddOnWithErrorHandling(name)
  return (C_AddOns.LoadAddOn(name))
end

AddOnUtil = {}

function AddOnUtil.IsAddOnEnabledForCurrentCharacter(name)
  return C_AddOns.GetAddOnEnableState(name, UnitName("player")) == Enum.AddOnEnableState.All
end
