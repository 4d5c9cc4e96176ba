-- Old action bar and cooldown functions that return lists where the current ones return structures.
-- Functions that were only renamed are rows of `facts/constants.tsv`.

function GetActionCooldown(action)
  local info = C_ActionBar.GetActionCooldown(action)
  if not info then return 0, 0, false, 1 end
  return info.startTime, info.duration, info.isEnabled, info.modRate
end

function GetActionCharges(action)
  local info = C_ActionBar.GetActionCharges(action)
  if not info then return 0, 0, 0, 0, 1 end
  return info.currentCharges, info.maxCharges, info.cooldownStartTime, info.cooldownDuration, info.chargeModRate
end

local function startAndDuration(info)
  if info then return info.startTime, info.duration end
end

function GetActionLossOfControlCooldown(action)
  return startAndDuration(C_ActionBar.GetActionLossOfControlCooldownInfo(action))
end

function C_ActionBar.GetActionLossOfControlCooldown(action)
  return startAndDuration(C_ActionBar.GetActionLossOfControlCooldownInfo(action))
end

function C_Spell.GetSpellLossOfControlCooldown(spell)
  return startAndDuration(C_Spell.GetSpellLossOfControlCooldownInfo(spell))
end

function C_SpellBook.GetSpellBookItemLossOfControlCooldown(...)
  return startAndDuration(C_SpellBook.GetSpellBookItemLossOfControlCooldownInfo(...))
end
