local addons = C_AddOns
if harness.reloads == 0 then
  print(addons.DoesAddOnExist("off"), addons.DoesAddOnExist("Absent"), addons.GetAddOnName("off")) --> true false Off
  print(addons.GetAddOnTitle("Helper"), addons.GetAddOnNotes("Helper")) --> Helper Helps
  print(addons.GetAddOnOptionalDependencies("Case")) --> Helper Absent
  print(addons.GetAddOnSecurity("Case"), addons.GetAddOnInterfaceVersion("Case")) --> 1 120100
  print(addons.IsAddOnLoadOnDemand("Skin"), addons.IsAddOnLoadOnDemand("Case")) --> true false
  print(addons.IsAddOnDefaultEnabled("Off"), addons.IsAddOnLoadable("Off")) --> false false DISABLED
  print(addons.IsAddOnLoadable("Old", nil, true)) --> true nil

  -- What the game would have loaded at startup, and nothing has asked for, reads as disabled.
  print(addons.GetAddOnEnableState("Neighbour"), addons.IsAddOnLoadable("Neighbour")) --> 0 false DISABLED
  print(addons.GetAddOnEnableState("Skin"), addons.GetAddOnEnableState("Helper")) --> 2 2
  print((addons.LoadAddOn("Neighbour")), addons.GetAddOnEnableState("Neighbour")) --> true 2

  addons.SetAddonVersionCheck(true)
  print(addons.IsAddonVersionCheckEnabled(), addons.LoadAddOn("Old")) --> true false INTERFACE_VERSION
  print(addons.LoadAddOn("Skin")) --> false DEP_INTERFACE_VERSION
  addons.SetAddonVersionCheck(false)

  addons.EnableAllAddOns()
  addons.SaveAddOns()
  addons.DisableAllAddOns()
  print(addons.GetAddOnEnableState("Off")) --> 0
  addons.ResetAddOns()
  print(addons.GetAddOnEnableState("Off")) --> 2

  addons.DisableAddOn("Old")
  print(addons.LoadAddOn("Skin")) --> false DEP_DISABLED
  addons.ResetDisabledAddOns()
  print((addons.LoadAddOn("Skin")), addons.IsAddOnLoaded("Old")) --> true true true

  -- A disabled addon stays loaded until the reload.
  addons.DisableAddOn("Helper")
  print(addons.IsAddOnLoaded("Helper")) --> true true
  C_UI.Reload()
  return
end
print(addons.GetAddOnEnableState("Helper"), addons.IsAddOnLoaded("Helper")) --> 0 false false
