//! The spellbook, whose first tab has all spells, and the classic flavors' functions that take a slot of it.

use wowlua_vm::{Context, Error, FromLua, FromLuaMulti, Result, UserData, Value, Values};
use wowlua_world::spells::FlyoutData;
use wowlua_world::{World, record};

use super::casts::try_spell;
use super::spells::{SpellId, cast_milliseconds};
use crate::State;
use crate::api::{OrNothing, api};
use crate::world::Told;

/// `Enum.SpellBookSpellBank.Pet`.
const PET: i32 = 1;

/// `Enum.SpellBookItemType.Spell`.
const SPELL: i32 = 1;

const TAB_NAME: &str = "General";
const TAB_ICON: u32 = 136830;

pub(super) fn at(world: &World, slot: f64, bank: i32) -> SpellId {
    let book = if bank == PET { &world.spells.pet_known } else { &world.spells.known };
    SpellId((slot as usize).checked_sub(1).and_then(|index| book.get_index(index)).copied())
}

/// A tab's name, the slots before it and its own.
fn tab(world: &World, number: f64) -> Option<(&'static str, usize, usize)> {
    let known = world.spells.known.len();
    match (number as usize).checked_sub(1)? {
        0 => Some((TAB_NAME, 0, known)),
        index => world.stand_in_spell_tabs().get(index - 1).map(|&name| (name, known, 0)),
    }
}

/// The client raises for a flyout that it does not know.
fn flyout(world: &World, id: f64) -> Result<&FlyoutData> {
    world
        .spells
        .flyouts
        .get(&(id as u32))
        .ok_or_else(|| Error::runtime(format!("No flyout found for ID={id}")))
}

pub(super) fn at_in(cx: Context<'_>, slot: f64, bank: i32) -> SpellId {
    at(&State::of(cx).world(), slot, bank)
}

fn slot_of(world: &World, spell: SpellId, bank: i32) -> Option<usize> {
    let book = if bank == PET { &world.spells.pet_known } else { &world.spells.known };
    Some(book.get_index_of(&spell.0?)? + 1)
}

/// A spell as the old functions take it: an ID or a name, or a slot and then `"spell"` or `"pet"`.
/// The value that follows it is kept too.
pub(super) struct Old<'gc>(pub SpellId, Value<'gc>);

impl<'gc> FromLuaMulti<'gc> for Old<'gc> {
    fn from_lua_multi(values: &mut Values<'gc>) -> Result<Self> {
        let cx = values.cx();
        let [first, second, third] = [(); 3].map(|()| values.next().unwrap_or_default());
        let is =
            |book: &&[u8]| second.as_str().is_some_and(|text| text.as_bytes().eq_ignore_ascii_case(book));
        match first.as_number().zip([&b"spell"[..], b"pet"].iter().position(is)) {
            Some((slot, bank)) => Ok(Self(at_in(cx, slot, bank as i32), third)),
            None => Ok(Self(SpellId::from_lua(first, cx)?, second)),
        }
    }
}

fn pet_spells(world: &World) -> OrNothing<(usize, &'static str)> {
    let kind = if world.player().shown_class().file == "WARLOCK" { "DEMON" } else { "PET" };
    OrNothing(Some((world.spells.pet_known.len(), kind)).filter(|answer| answer.0 > 0))
}

api! {
    fn C_SpellBook.IsSpellKnown(world: &World, spell: SpellId, bank: i32) -> bool {
        slot_of(world, spell, bank).is_some()
    }
    fn C_SpellBook.IsSpellInSpellBook(world: &World, spell: SpellId, bank: i32) -> bool {
        slot_of(world, spell, bank).is_some()
    }
    fn C_SpellBook.IsSpellKnownOrInSpellBook(world: &World, spell: SpellId, bank: i32) -> bool {
        slot_of(world, spell, bank).is_some()
    }
    fn C_SpellBook.FindBaseSpellByID(world: &World, spell: SpellId) -> Option<u32> { Some(world.spells.base_of(spell.0?)) }
    fn C_SpellBook.FindSpellOverrideByID(world: &World, spell: SpellId) -> Option<u32> { Some(world.spells.override_of(spell.0?)) }
    fn FindSpellBookSlotBySpellID(world: &World, spell: SpellId, of_pet: bool) -> Option<usize> {
        slot_of(world, spell, of_pet.into())
    }

    fn C_SpellBook.FindSpellBookSlotForSpell(world: &World, spell: SpellId) -> OrNothing<(usize, i32)> {
        OrNothing([0, PET].into_iter().find_map(|bank| Some((slot_of(world, spell, bank)?, bank))))
    }

    fn C_SpellBook.HasPetSpells(world: &World) -> OrNothing<(usize, &str)> { pet_spells(world) }
    fn HasPetSpells(world: &World) -> OrNothing<(usize, &str)> { pet_spells(world) }

    fn C_SpellBook.GetNumSpellBookSkillLines(world: &World) -> usize { 1 + world.stand_in_spell_tabs().len() }

    fn C_SpellBook.GetSpellBookSkillLineInfo(world: &World, number: f64) -> OrNothing<Told> {
        OrNothing(tab(world, number).map(|(name, offset, count)| {
            Told(record! {
                iconID: TAB_ICON,
                isGuild: false,
                itemIndexOffset: offset,
                name: name,
                numSpellBookItems: count,
                shouldHide: false,
            })
        }))
    }

    fn C_SpellBook.GetSpellBookItemInfo(world: &World, slot: f64, bank: i32) -> OrNothing<Told> {
        OrNothing(at(world, slot, bank).get(world).map(|spell| {
            Told(record! {
                actionID: spell.id,
                iconID: spell.icon(),
                isOffSpec: false,
                isPassive: spell.data.passive,
                itemType: SPELL,
                name: &spell.name,
                skillLineIndex: (bank != PET).then_some(1),
                spellID: spell.id,
                subName: &spell.data.subtext,
            })
        }))
    }

    fn C_SpellBook.GetSpellBookItemName(world: &World, slot: f64, bank: i32) -> OrNothing<(&str, &str)> {
        OrNothing(at(world, slot, bank).get(world).map(|spell| (&*spell.name, &*spell.data.subtext)))
    }

    fn C_SpellBook.GetSpellBookItemType(world: &World, slot: f64, bank: i32) -> OrNothing<(i32, u32, u32)> {
        OrNothing(at(world, slot, bank).0.map(|id| (SPELL, id, id)))
    }

    fn C_SpellBook.GetSpellBookItemSkillLineIndex(world: &World, slot: f64, bank: i32) -> Option<i32> {
        at(world, slot, bank).0.filter(|_| bank != PET).map(|_| 1)
    }

    fn C_SpellBook.GetSpellBookItemTexture(world: &World, slot: f64, bank: i32) -> Option<Told> {
        at(world, slot, bank).icon(world)
    }

    fn C_SpellBook.GetSpellBookItemLink(world: &World, slot: f64, bank: i32) -> Option<String> {
        Some(at(world, slot, bank).get(world)?.link())
    }

    fn C_SpellBook.GetSpellBookItemDescription(world: &World, slot: f64, bank: i32) -> Option<&str> {
        at(world, slot, bank).description(world)
    }

    fn C_SpellBook.GetSpellBookItemCooldown(world: &World, slot: f64, bank: i32) -> OrNothing<Told> {
        at(world, slot, bank).cooldown(world)
    }

    fn C_SpellBook.GetSpellBookItemCharges(world: &World, slot: f64, bank: i32) -> OrNothing<Told> {
        at(world, slot, bank).charges(world)
    }

    fn C_SpellBook.GetSpellBookItemPowerCost(world: &World, slot: f64, bank: i32) -> OrNothing<Told> {
        at(world, slot, bank).power_cost(world)
    }

    fn C_SpellBook.GetSpellBookItemLossOfControlCooldownInfo(
        world: &World,
        slot: f64,
        bank: i32,
    ) -> OrNothing<Told> {
        at(world, slot, bank).lockout_info(world)
    }

    fn C_SpellBook.IsSpellBookItemPassive(world: &World, slot: f64, bank: i32) -> bool {
        at(world, slot, bank).is(world, |spell| spell.data.passive)
    }

    fn C_SpellBook.IsSpellBookItemHarmful(world: &World, slot: f64, bank: i32) -> bool {
        at(world, slot, bank).is(world, |spell| spell.data.harmful)
    }

    fn C_SpellBook.IsSpellBookItemHelpful(world: &World, slot: f64, bank: i32) -> bool {
        at(world, slot, bank).is(world, |spell| !spell.data.harmful)
    }

    fn C_SpellBook.IsAutoAttackSpellBookItem(world: &World, slot: f64, bank: i32) -> bool {
        at(world, slot, bank).is_auto_attack()
    }

    fn C_SpellBook.IsSpellBookItemUsable(world: &World, slot: f64, bank: i32) -> (bool, bool) {
        at(world, slot, bank).usability(world)
    }

    fn C_SpellBook.SpellBookItemHasRange(world: &World, slot: f64, bank: i32) -> bool {
        at(world, slot, bank).has_range(world)
    }

    fn C_SpellBook.IsSpellBookItemInRange(
        world: &World,
        slot: f64,
        bank: i32,
        unit: Option<&[u8]>,
    ) -> Option<bool> {
        at(world, slot, bank).is_in_range(world, unit)
    }

    fn C_SpellBook.GetSpellBookItemCooldownDuration(
        cx: Context<'gc>,
        slot: f64,
        bank: i32,
        ignore_global: bool,
    ) -> Result<OrNothing<UserData<'gc>>> {
        at_in(cx, slot, bank).cooldown_duration(cx, ignore_global)
    }

    fn C_SpellBook.GetSpellBookItemChargeDuration(
        cx: Context<'gc>,
        slot: f64,
        bank: i32,
    ) -> Result<OrNothing<UserData<'gc>>> {
        at_in(cx, slot, bank).charge_duration(cx)
    }

    fn C_SpellBook.PickupSpellBookItem(world: &mut World, slot: f64, bank: i32) {
        at(world, slot, bank).pick_up(world)
    }

    fn C_SpellBook.CastSpellBookItem(world: &mut World, slot: f64, bank: i32, on_self: bool) {
        try_spell(world, at(world, slot, bank).0, on_self.then_some(b"player"));
    }

    fn GetNumFlyouts(world: &World) -> usize { world.spells.flyouts.len() }

    fn GetFlyoutID(world: &World, index: f64) -> Option<u32> {
        world.spells.flyouts.keys().nth((index as usize).checked_sub(1)?).copied()
    }

    fn GetFlyoutInfo(world: &World, id: f64) -> Result<(&str, &str, usize, bool)> {
        let it = flyout(world, id)?;
        let is_known = it.spells.iter().any(|spell| world.spells.known.contains(spell));
        Ok((it.name.as_str(), it.description.as_str(), it.spells.len(), is_known))
    }

    /// The spell, its override, whether it is known, its name, and 0 for any specialization.
    fn GetFlyoutSlotInfo(world: &World, id: f64, slot: f64) -> Result<OrNothing<(u32, u32, bool, String, i32)>> {
        let spells = &flyout(world, id)?.spells;
        let spell = (slot as usize).checked_sub(1).and_then(|index| spells.get(index));
        Ok(OrNothing(spell.map(|&id| (id, id, world.spells.known.contains(&id), world.spell_name(id), 0))))
    }

    fn GetNumSpellTabs(world: &World) -> usize { 1 + world.stand_in_spell_tabs().len() }

    /// A tab that is not there has no name and no slots.
    fn GetSpellTabInfo(world: &World, number: f64) -> (Option<&str>, Option<u32>, usize, usize, bool, i32, bool) {
        let (name, offset, count) = tab(world, number).map_or((None, 0, 0), |it| (Some(it.0), it.1, it.2));
        (name, name.map(|_| TAB_ICON), offset, count, false, 0, false)
    }

    fn GetSpellInfo(
        world: &World,
        spell: Old,
    ) -> OrNothing<(&str, Option<&str>, Told, f64, f64, f64, u32, Told)> {
        OrNothing(spell.0.get(world).map(|it| {
            let [icon, original_icon] = [(); 2].map(|()| Told(it.icon().into()));
            (
                &*it.name,
                None,
                icon,
                cast_milliseconds(it),
                it.data.min_range.0,
                it.data.max_range.0,
                it.id,
                original_icon,
            )
        }))
    }

    fn GetSpellBookItemName(world: &World, spell: Old) -> OrNothing<(&str, &str, u32)> {
        OrNothing(spell.0.get(world).map(|spell| (&*spell.name, &*spell.data.subtext, spell.id)))
    }

    fn GetSpellBookItemInfo(world: &World, spell: Old) -> OrNothing<(&str, u32)> {
        OrNothing(spell.0.get(world).map(|spell| ("SPELL", spell.id)))
    }

    fn GetSpellLink(world: &World, spell: Old) -> OrNothing<(String, u32)> {
        OrNothing(spell.0.get(world).map(|spell| (spell.link(), spell.id)))
    }

    /// The third is 1 for a cooldown that is not on hold.
    fn GetSpellCooldown(world: &World, spell: Old) -> OrNothing<(f64, f64, i32, i32)> {
        let cooldown = spell.0.get(world).map(|spell| world.spell_cooldown(spell, true).0);
        OrNothing(spell.0.0.map(|_| cooldown.unwrap_or_default()).map(|it| (it.start, it.duration, 1, 1)))
    }

    fn GetSpellCharges(world: &World, spell: Old) -> OrNothing<(u32, u32, f64, f64, i32)> {
        let charges = spell.0.get(world).and_then(|spell| spell.charges);
        OrNothing(charges.map(|it| (it.current, it.max, it.recharge.start, it.recharge.duration, 1)))
    }

    fn IsSpellInRange(world: &World, spell: Old) -> Option<u8> {
        spell.0.is_in_range(world, spell.1.as_str().map(|unit| unit.as_bytes())).map(u8::from)
    }

    fn DoesSpellExist(world: &World, spell: Old) -> bool { spell.0.get(world).is_some() }
    fn GetSpellTexture(world: &World, spell: Old) -> Option<Told> { spell.0.icon(world) }
    fn GetSpellBookItemTexture(world: &World, spell: Old) -> Option<Told> { spell.0.icon(world) }
    fn GetSpellDescription(world: &World, spell: Old) -> Option<&str> { spell.0.description(world) }
    fn GetSpellSubtext(world: &World, spell: Old) -> Option<&str> { Some(&spell.0.get(world)?.data.subtext) }
    fn GetSpellPowerCost(world: &World, spell: Old) -> OrNothing<Told> { spell.0.power_cost(world) }
    fn GetSpellLossOfControlCooldown(world: &World, spell: Old) -> OrNothing<(f64, f64)> {
        OrNothing(spell.0.lockout(world))
    }
    fn IsPassiveSpell(world: &World, spell: Old) -> bool { spell.0.is(world, |spell| spell.data.passive) }
    fn IsHarmfulSpell(world: &World, spell: Old) -> bool { spell.0.is(world, |spell| spell.data.harmful) }
    fn IsHelpfulSpell(world: &World, spell: Old) -> bool { spell.0.is(world, |spell| !spell.data.harmful) }
    fn IsAttackSpell(_: &World, spell: Old) -> bool { spell.0.is_auto_attack() }
    fn IsCurrentSpell(world: &World, spell: Old) -> bool { spell.0.is_current(world) }
    fn IsUsableSpell(world: &World, spell: Old) -> (bool, bool) { spell.0.usability(world) }
    fn SpellHasRange(world: &World, spell: Old) -> bool { spell.0.has_range(world) }
    fn PickupSpell(world: &mut World, spell: Old) { spell.0.pick_up(world) }
    fn PickupSpellBookItem(world: &mut World, spell: Old) { spell.0.pick_up(world) }
    fn CastSpell(world: &mut World, spell: Old) { try_spell(world, spell.0.0, None) }
}
