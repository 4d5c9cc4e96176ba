-- Which functions take secrets, and which give them.
print(pcall(function() return UnitExists(secretwrap("player")) end))
--> false [..]bad argument #1 to 'UnitExists' (Usage: local result = UnitExists([unit]). Secret values are only allowed during untainted execution for this argument.)
print(harness.secure("return issecretvalue(UnitLevel(secretwrap('player')))")) --> true
print(harness.secure("return pcall(CreateAbbreviateConfig, secretwrap({}))"))  --> false [..]Secret values are not allowed[..]

-- A function that takes a secret from anyone gives a secret, but for an argument that is never secret.
print(issecretvalue(AbbreviateNumbers(secretwrap(1500))), issecretvalue(AbbreviateNumbers(1500))) --> true false
print((pcall(BreakUpLargeNumbers, 1, secretwrap(true))))                                          --> false
print(issecretvalue(C_ColorUtil.WrapTextInColor("a", { r = secretwrap(1), g = 0, b = 0 })))       --> true

for _, name in ipairs({ "UnitHealth", "UnitHealthPercent", "UnitHealthMissing", "UnitGetTotalAbsorbs", "UnitInRange" }) do
  assert(issecretvalue((_G[name]("player"))), name)
end
for _, name in ipairs({ "UnitExists", "UnitLevel", "UnitIsDead", "UnitHealthMax", "UnitName", "UnitGUID", "UnitClass" }) do
  assert(not issecretvalue((_G[name]("player"))), name)
end
print(issecretvalue(UnitPower("player")), issecretvalue(UnitPower("player", Enum.PowerType.ComboPoints))) --> true false

-- A structure is a plain table whose fields are secret, but for those that never are.
harness.restrict("Combat", true)
local cooldown = harness.secure("return C_ActionBar.GetActionCooldown(1)")
print(issecrettable(cooldown), issecretvalue(cooldown.startTime), issecretvalue(cooldown.isEnabled)) --> false true false
-- A few spells, such as the global cooldown, stay open.
print(C_Spell.GetSpellCooldown(61304).duration > 0)                                              --> false
print(C_Secrets.ShouldSpellCooldownBeSecret(20484), C_Secrets.ShouldSpellCooldownBeSecret(133)) --> false true
harness.restrict("Combat", false)
print(issecretvalue(harness.secure("return C_ActionBar.GetActionCooldown(1)").startTime)) --> false
