//! Action buttons, macros and the stance bar.

use wowlua_vm::{Context, Error, FromLua, Result, Table, UserData, Value};
use wowlua_world::actions::{ActionData, ActionType, MacroData};
use wowlua_world::data::Id;
use wowlua_world::spells::Cooldown;
use wowlua_world::{Datum, World, record, values};

use super::casts::try_spell;
use super::spells::{SpellId, cooldown_info, duration};
use crate::api::{OrNothing, api};
use crate::builtin::run_macro;
use crate::world::Told;

/// Of the main bar. The bonus bars follow them.
pub(super) const PAGES: u32 = 6;
const MACRO_NAME_LETTERS: usize = 16;
const MACRO_BODY_LETTERS: usize = 255;

/// A number, or a name.
pub(super) struct Named(pub Id);

impl<'gc> FromLua<'gc> for Named {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        let number = value.to_number().map(|number| Ok(Id::Number(number as i64)));
        number.unwrap_or_else(|| String::from_lua(value, cx).map(Id::Name)).map(Self)
    }
}

/// The slot of a button.
#[derive(Clone, Copy)]
pub(super) struct Button(pub u32);

impl<'gc> FromLua<'gc> for Button {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        f64::from_lua(value, cx).map(|slot| Self(slot as u32))
    }
}

impl Button {
    fn action(self, world: &World) -> Option<&ActionData> {
        world.actions.slots.get(&self.0)
    }

    fn macro_data(self, world: &World) -> Option<&MacroData> {
        let action = self.action(world).filter(|action| action.kind == ActionType::Macro)?;
        Some(world.actions.find_macro(&action.id)?.1)
    }

    /// Its own, or its macro's.
    pub fn spell(self, world: &World) -> SpellId {
        SpellId(world.action_spell(self.0))
    }

    fn item(self, world: &World) -> Option<u32> {
        self.action(world)?
            .id_of(ActionType::Item)
            .or_else(|| world.items.find(self.macro_data(world)?.subject()?))
    }

    fn cooldown(self, world: &World, with_global: bool) -> (Cooldown, bool) {
        let of_spell = self.spell(world).get(world).map(|spell| world.spell_cooldown(spell, with_global));
        of_spell.or_else(|| Some((world.item_cooldown(self.item(world)?), false))).unwrap_or_default()
    }

    fn count(self, world: &World) -> Option<u64> {
        let stacks = |&id: &u32| world.items.get(id).is_some_and(|item| item.stack_size > 1);
        self.action(world)?
            .count
            .map(u64::from)
            .or_else(|| Some(world.item_count(self.item(world).filter(stacks)?, false)))
    }

    fn text(self, world: &World) -> Option<&str> {
        self.action(world)?.text.as_deref().or(self.macro_data(world).map(|data| &*data.name))
    }
}

fn macro_spell(world: &World, data: &MacroData) -> Option<u32> {
    Some(world.spells.find(data.subject()?)?.id)
}

fn spell_buttons(world: &World, spell: SpellId) -> Vec<u32> {
    let slots = world
        .actions
        .slots
        .iter()
        .filter(|(_, action)| spell.0.is_some() && action.id_of(ActionType::Spell) == spell.0);
    slots.map(|(&slot, _)| slot).collect()
}

fn clipped(text: String, letters: usize) -> String {
    text.chars().take(letters).collect()
}

fn form(world: &World, index: f64) -> SpellId {
    SpellId((index as usize).checked_sub(1).and_then(|index| world.actions.forms.get(index)).copied())
}

/// The game has thousands of icons to choose from. These are the question mark and that of a hearthstone.
fn add_icons<'gc>(cx: Context<'gc>, list: Option<Table<'gc>>) -> Result<Table<'gc>> {
    let list = list.unwrap_or_else(|| Table::new(cx));
    [134_400, 134_414].into_iter().try_for_each(|icon: u32| list.set(cx, list.len(cx)? + 1, icon))?;
    Ok(list)
}

api! {
    fn GetActionInfo(world: &World, button: Button) -> OrNothing<(&str, Told, Option<&str>)> {
        OrNothing(button.action(world).map(|action| {
            let usual = (action.kind == ActionType::Spell).then_some("spell");
            (action.kind.word(), Told((&action.id).into()), action.sub_type.as_deref().or(usual))
        }))
    }

    fn C_ActionBar.GetActionTexture(world: &World, button: Button) -> Option<Told> {
        let of_macro = || button.macro_data(world)?.icon.as_ref().filter(|&icon| *icon != Id::NO_ICON);
        let of_spell = || Some(button.spell(world).get(world)?.icon());
        let of_item = || Some(world.items.get(button.item(world)?)?.icon());
        let icon =
            button.action(world)?.texture.as_ref().or_else(of_macro).or_else(of_spell).or_else(of_item);
        Some(Told(icon.unwrap_or(&Id::NO_ICON).into()))
    }

    fn C_ActionBar.HasAction(world: &World, button: Button) -> bool { button.action(world).is_some() }
    fn C_ActionBar.GetActionText(world: &World, button: Button) -> Option<&str> { button.text(world) }
    fn C_ActionBar.UsesActionText(world: &World, button: Button) -> bool { button.text(world).is_some() }
    fn C_ActionBar.GetSpell(world: &World, button: Button) -> u32 {
        button.spell(world).0.unwrap_or_default()
    }
    fn C_ActionBar.GetActionUseCount(world: &World, button: Button) -> u64 {
        button.count(world).unwrap_or_default()
    }
    fn C_ActionBar.IsStackableAction(world: &World, button: Button) -> bool { button.count(world).is_some() }
    fn C_ActionBar.IsConsumableAction(world: &World, button: Button) -> bool {
        button.count(world).is_some()
    }
    fn C_ActionBar.IsItemAction(world: &World, button: Button) -> bool { button.item(world).is_some() }
    fn C_ActionBar.IsAttackAction(world: &World, button: Button) -> bool {
        button.spell(world).is_auto_attack()
    }
    fn C_ActionBar.IsCurrentAction(world: &World, button: Button) -> bool {
        button.spell(world).is_current(world)
    }
    fn C_ActionBar.HasRangeRequirements(world: &World, button: Button) -> bool {
        button.spell(world).has_range(world)
    }

    fn C_ActionBar.IsHarmfulAction(world: &World, button: Button) -> bool {
        button.spell(world).is(world, |spell| spell.data.harmful)
    }

    fn C_ActionBar.IsHelpfulAction(world: &World, button: Button) -> bool {
        button.spell(world).is(world, |spell| !spell.data.harmful)
    }

    fn C_ActionBar.IsEquippedAction(world: &World, button: Button) -> bool {
        button.item(world).is_some_and(|id| world.inventory.worn.values().any(|stack| stack.id == id))
    }

    fn C_ActionBar.IsActionInRange(world: &World, button: Button, unit: Option<&[u8]>) -> Option<bool> {
        button.spell(world).is_in_range(world, unit)
    }

    fn C_ActionBar.IsUsableAction(world: &World, button: Button) -> (bool, bool) {
        let lacks_power = button.spell(world).usability(world).1;
        let usual = !lacks_power && button.item(world).is_none_or(|id| world.item_count(id, false) > 0);
        (button.action(world).is_some_and(|action| action.usable.unwrap_or(usual)), lacks_power)
    }

    fn C_ActionBar.GetActionDisplayCount(
        world: &World,
        button: Button,
        most: f64,
        instead: String,
    ) -> String {
        let charges = || button.spell(world).get(world)?.charges.filter(|charges| charges.max > 1);
        match button.count(world).or_else(|| Some(charges()?.current.into())) {
            Some(count) if count as f64 > most => instead,
            count => count.map(|count| count.to_string()).unwrap_or_default(),
        }
    }

    fn C_ActionBar.GetActionCooldown(world: &World, button: Button) -> Told {
        cooldown_info(button.cooldown(world, true))
    }

    fn C_ActionBar.GetActionCharges(world: &World, button: Button) -> Told {
        button.spell(world).charges(world).0.unwrap_or_else(|| {
            Told(record! {
                chargeModRate: 1,
                cooldownDuration: 0,
                cooldownStartTime: 0,
                currentCharges: 0,
                isActive: false,
                maxCharges: 0,
            })
        })
    }

    fn C_ActionBar.GetActionLossOfControlCooldownInfo(world: &World, button: Button) -> Told {
        button.spell(world).lockout_info(world).0.unwrap_or_else(|| {
            Told(record! {
                duration: 0,
                isActive: false,
                modRate: 1,
                shouldReplaceNormalCooldown: false,
                startTime: 0,
            })
        })
    }

    fn C_ActionBar.GetActionCooldownDuration(
        cx: Context<'gc>,
        button: Button,
        ignore_global: bool,
    ) -> Result<OrNothing<UserData<'gc>>> {
        duration(cx, |world| Some(button.cooldown(world, !ignore_global).0).map(|it| (it.start, it.duration)))
    }

    fn C_ActionBar.GetActionChargeDuration(
        cx: Context<'gc>,
        button: Button,
    ) -> Result<OrNothing<UserData<'gc>>> {
        duration(cx, |world| Some(button.spell(world).recharge(world).unwrap_or_default()))
    }

    fn C_ActionBar.GetActionLossOfControlCooldownDuration(
        cx: Context<'gc>,
        button: Button,
    ) -> Result<OrNothing<UserData<'gc>>> {
        duration(cx, |world| Some(button.spell(world).lockout(world).unwrap_or_default()))
    }

    fn C_ActionBar.FindSpellActionButtons(world: &World, spell: SpellId) -> Option<Vec<u32>> {
        Some(spell_buttons(world, spell)).filter(|slots| !slots.is_empty())
    }

    fn C_ActionBar.HasSpellActionButtons(world: &World, spell: SpellId) -> bool {
        !spell_buttons(world, spell).is_empty()
    }
    fn C_ActionBar.IsOnBarOrSpecialBar(world: &World, spell: SpellId) -> bool {
        !spell_buttons(world, spell).is_empty()
    }
    fn C_ActionBar.GetActionBarPage(world: &World) -> u32 { world.actions.page + 1 }

    fn C_ActionBar.SetActionBarPage(world: &mut World, page: f64) {
        if let page @ 1..=PAGES = page as u32 {
            world.actions.page = page - 1;
            world.announce("ACTIONBAR_PAGE_CHANGED", values![]);
        }
    }

    /// The pages that the special bars use.
    fn C_ActionBar.GetMultiCastBarIndex(_: &World) -> u32 { 12 }
    fn C_ActionBar.GetVehicleBarIndex(_: &World) -> u32 { 16 }
    fn C_ActionBar.GetTempShapeshiftBarIndex(_: &World) -> u32 { 17 }
    fn C_ActionBar.GetOverrideBarIndex(_: &World) -> u32 { 18 }
    fn C_ActionBar.GetExtraBarIndex(_: &World) -> u32 { 19 }

    fn PickupAction(world: &mut World, button: Button) { world.click_action(button.0) }

    fn PlaceAction(world: &mut World, button: Button) {
        if world.inventory.cursor.is_some() {
            world.click_action(button.0);
        }
    }

    fn UseAction(client: &Client, button: Button, unit: Option<String>) -> Result<()> {
        let body = button.macro_data(&client.state.world()).map(|data| data.body.clone());
        match body {
            Some(body) => run_macro(client, &body),
            None => client.change_world(|world| match button.item(world) {
                Some(id) => world.use_carried(id),
                None => try_spell(world, button.spell(world).0, unit.as_deref().map(str::as_bytes)),
            }),
        }
    }

    fn GetMacroIcons(cx: Context<'gc>, list: Option<Table<'gc>>) -> Result<Table<'gc>> { add_icons(cx, list) }
    fn GetMacroItemIcons(cx: Context<'gc>, list: Option<Table<'gc>>) -> Result<Table<'gc>> { add_icons(cx, list) }

    fn GetNumMacros(world: &World) -> (usize, usize) {
        (world.actions.macros.account.len(), world.actions.macros.character.len())
    }

    fn GetMacroInfo(world: &World, id: Option<Named>) -> OrNothing<(&str, Told, &str)> {
        let found = id.and_then(|id| world.actions.find_macro(&id.0));
        OrNothing(
            found
                .map(|(_, it)| (&*it.name, Told(it.icon.as_ref().unwrap_or(&Id::NO_ICON).into()), &*it.body)),
        )
    }

    fn GetMacroBody(world: &World, id: Named) -> Option<&str> {
        Some(&world.actions.find_macro(&id.0)?.1.body)
    }
    fn C_Macro.GetMacroName(world: &World, id: Named) -> Option<&str> {
        Some(&world.actions.find_macro(&id.0)?.1.name)
    }
    fn GetMacroSpell(world: &World, id: Named) -> Option<u32> {
        macro_spell(world, world.actions.find_macro(&id.0)?.1)
    }

    fn GetMacroItem(world: &World, id: Named) -> OrNothing<(&str, String)> {
        let item = world
            .actions
            .find_macro(&id.0)
            .and_then(|(_, data)| world.items.cached(world.items.find(data.subject()?)?));
        OrNothing(item.map(|item| (&*item.name, world.item_link(item.id))))
    }

    fn GetMacroIndexByName(world: &World, name: String) -> u32 {
        world.actions.find_macro(&Id::Name(name)).map_or(0, |found| found.0)
    }

    fn CreateMacro(
        world: &mut World,
        name: String,
        icon: Option<Named>,
        body: Option<String>,
        of_character: bool,
    ) -> Result<Option<u32>> {
        let (name, body) =
            (clipped(name, MACRO_NAME_LETTERS), clipped(body.unwrap_or_default(), MACRO_BODY_LETTERS));
        let data = MacroData { name, icon: icon.map(|icon| icon.0), body };
        world
            .edit_macro(None, Some(data), of_character)
            .map_err(|fault| Error::runtime(format!("CreateMacro() failed: {fault}")))
    }

    fn EditMacro(
        world: &mut World,
        id: Named,
        name: Option<String>,
        icon: Option<Named>,
        body: Option<String>,
    ) -> Option<u32> {
        let (number, old) = world.actions.find_macro(&id.0).map(|(number, old)| (number, old.clone()))?;
        let data = MacroData {
            name: clipped(name.unwrap_or(old.name), MACRO_NAME_LETTERS),
            icon: icon.map(|icon| icon.0).or(old.icon),
            body: clipped(body.unwrap_or(old.body), MACRO_BODY_LETTERS),
        };
        world.edit_macro(Some(number), Some(data), false).ok()?
    }

    fn DeleteMacro(world: &mut World, id: Named) {
        if let Some(number) = world.actions.find_macro(&id.0).map(|found| found.0) {
            // One fewer always fits.
            let _ = world.edit_macro(Some(number), None, false);
        }
    }

    fn PickupMacro(world: &mut World, id: Named) {
        if let Some(number) = world.actions.find_macro(&id.0).map(|found| found.0) {
            world.pick_up_macro(number);
        }
    }

    fn CursorHasMacro(world: &World) -> bool {
        world.describe_cursor().first() == Some(&Datum::from("macro"))
    }
    fn C_Macro.RunMacroText(client: &Client, body: String) -> Result<()> { run_macro(client, &body) }

    fn RunMacro(client: &Client, id: Named) -> Result<()> {
        let body = client.state.world().actions.find_macro(&id.0).map(|found| found.1.body.clone());
        run_macro(client, &body.unwrap_or_default())
    }

    fn GetNumShapeshiftForms(world: &World) -> usize { world.actions.forms.len() }
    fn GetShapeshiftForm(world: &World) -> usize { world.actions.form }
    fn CastShapeshiftForm(world: &mut World, index: f64) { let _ = world.set_form(index as usize); }
    fn CancelShapeshiftForm(world: &mut World) { let _ = world.set_form(0); }

    fn GetShapeshiftFormInfo(world: &World, index: f64) -> OrNothing<(Told, bool, bool, Option<u32>)> {
        let spell = form(world, index);
        OrNothing(
            spell
                .icon(world)
                .map(|icon| (icon, world.actions.form == index as usize, spell.usability(world).0, spell.0)),
        )
    }

    fn GetShapeshiftFormCooldown(world: &World, index: f64) -> (f64, f64, i32) {
        let cooldown = form(world, index)
            .get(world)
            .map(|spell| world.spell_cooldown(spell, true).0)
            .unwrap_or_default();
        (cooldown.start, cooldown.duration, 1)
    }

    fn C_Macro.GetSelectedMacroIcon(world: &World, id: Named) -> Option<Told> {
        Some(Told(world.actions.find_macro(&id.0)?.1.icon.as_ref().unwrap_or(&Id::NO_ICON).into()))
    }
}
