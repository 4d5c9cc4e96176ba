-- A spell, named by its ID.
local private = ...

local listener = private.CreateDataWaiter("SPELL_DATA_LOAD_RESULT",
  function(id) return C_Spell.IsSpellDataCached(id) end,
  function(id) C_Spell.RequestLoadSpellData(id) end)

SpellEventListener = listener

SpellMixin = {}

function SpellMixin:SetSpellID(id) self.spellID = id end
function SpellMixin:GetSpellID() return self.spellID end
function SpellMixin.IsDataEvictable() return true end
function SpellMixin:Clear() self.spellID = nil end
function SpellMixin:IsSpellEmpty() return not (self.spellID and C_Spell.DoesSpellExist(self.spellID)) end
function SpellMixin:IsSpellDataCached() return self:IsSpellEmpty() or C_Spell.IsSpellDataCached(self.spellID) end
function SpellMixin:GetSpellName() return C_Spell.GetSpellName(self.spellID) end
function SpellMixin:GetSpellTexture() return (C_Spell.GetSpellTexture(self.spellID)) end
function SpellMixin:GetSpellSubtext() return C_Spell.GetSpellSubtext(self.spellID) end
function SpellMixin:GetSpellDescription() return C_Spell.GetSpellDescription(self.spellID) end

function SpellMixin:ContinueWithCancelOnSpellLoad(callback)
  if type(callback) ~= "function" or not self.spellID then
    error("Usage: NonEmptySpell:ContinueOnLoad(callbackFunction)", 2)
  end
  return listener:AddCancelableCallback(self.spellID, callback)
end

function SpellMixin:ContinueOnSpellLoad(callback)
  self:ContinueWithCancelOnSpellLoad(callback)
end

Spell = {}

function Spell.CreateFromSpellID(_, id)
  return Mixin({ spellID = id }, SpellMixin)
end
