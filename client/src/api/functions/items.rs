//! What the game knows of an item.
//!
//! Reading an item whose data has not come gives nothing, and asks the server for it.

use wowlua_vm::{Context, FromLua, Result, Table, Value, Variadic};
use wowlua_world::items::kinds::{self, QUALITY_COLORS};
use wowlua_world::items::{EquipLoc, Item};
use wowlua_world::{PLAYER, World, values};

use super::units::id_of;
use crate::api::{OrNothing, api, structure};
use crate::world::Told;
use crate::{Client, State};

/// An item as an ID, a link or a name gives it.
#[derive(Clone, Copy)]
pub(crate) struct ItemId(pub Option<u32>);

impl<'gc> FromLua<'gc> for ItemId {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        let id = match value.as_str() {
            Some(text) => State::of(cx).world().items.find(&text.to_string_lossy()),
            None => value.as_number().map(|id| id as u32),
        };
        Ok(Self(id.inspect(|&id| State::of(cx).assume(|world| world.assume_item(id)))))
    }
}

impl ItemId {
    /// With the facts that need no answer from the server.
    pub fn known(self, world: &World) -> Option<&Item> {
        world.items.get(self.0?)
    }

    /// What `read` makes of the item, if its data is there.
    pub fn read<R>(self, cx: Context<'_>, read: impl FnOnce(&World, &Item) -> R) -> Result<Option<R>> {
        let (client, Some(id)) = (Client::of(cx.lua()), self.0) else { return Ok(None) };
        let world = client.state.world();
        if let Some(item) = world.items.cached(id) {
            return Ok(Some(read(&world, item)));
        }
        drop(world);
        client.change_world(|world| world.ask_for_item(id)).map(|()| None)
    }
}

fn spell_of(world: &World, item: ItemId) -> Option<&wowlua_world::spells::Spell> {
    world.spells.get(item.known(world)?.data.spell?)
}

fn stats<'gc>(cx: Context<'gc>, item: ItemId, into: Option<Table<'gc>>) -> Result<OrNothing<Table<'gc>>> {
    let Some(stats) = item.read(cx, |_, item| item.data.stats.clone())? else { return Ok(OrNothing(None)) };
    let table = into.unwrap_or_else(|| Table::new(cx));
    stats.into_iter().try_for_each(|(key, amount)| table.set(cx, key, amount))?;
    Ok(OrNothing(Some(table)))
}

fn quality_color(quality: f64) -> (f32, f32, f32, String) {
    let color = QUALITY_COLORS.get(quality as usize).copied().unwrap_or(QUALITY_COLORS[1]);
    let [_, red, green, blue] = color.to_be_bytes().map(|part| f32::from(part) / 255.0);
    (red, green, blue, format!("ff{color:06x}"))
}

fn quality_color_object(cx: Context<'_>, quality: f64) -> Result<Table<'_>> {
    let (red, green, blue, _) = quality_color(quality);
    let parts = [("r", red), ("g", green), ("b", blue), ("a", 1.0)];
    structure(cx, "colorRGBA", &parts.map(|(key, part)| (key, f64::from(part).into())))
}

api! {
    fn C_Item.GetItemInfo(cx: Context<'gc>, item: ItemId) -> Result<Variadic<Told>> {
        let values = item.read(cx, |world, item| {
            let data = &item.data;
            values![
                &item.name,
                world.item_link(item.id),
                item.quality,
                item.level,
                data.min_level,
                &item.class_name,
                &item.subclass_name,
                item.stack_size,
                item.equip_loc.word(),
                item.icon(),
                data.sell_price,
                item.class,
                item.subclass,
                data.bind_type,
                data.expansion_id,
                data.set_id,
                data.is_crafting_reagent,
                &data.description,
            ]
        });
        Ok(Variadic(values?.into_iter().flatten().map(Told).collect()))
    }

    fn C_Item.GetItemInfoInstant(
        world: &World,
        item: ItemId,
    ) -> OrNothing<(u32, &str, &str, &str, Told, u32, u32)> {
        OrNothing(item.known(world).map(|it| {
            (
                it.id,
                &*it.class_name,
                &*it.subclass_name,
                it.equip_loc.word(),
                Told(it.icon().into()),
                it.class,
                it.subclass,
            )
        }))
    }

    fn C_Item.GetItemIDForItemInfo(_: &World, item: ItemId) -> OrNothing<u32> { OrNothing(item.0) }
    fn C_Item.GetItemCreationContext(_: &World, item: ItemId) -> OrNothing<(u32, &str)> {
        OrNothing(item.0.map(|id| (id, "")))
    }
    fn C_Item.DoesItemExistByID(world: &World, item: ItemId) -> bool { item.known(world).is_some() }
    fn C_Item.GetItemIconByID(world: &World, item: ItemId) -> Option<Told> {
        Some(Told(item.known(world)?.icon().into()))
    }
    fn C_Item.GetItemInventoryTypeByID(world: &World, item: ItemId) -> Option<i32> {
        Some(item.known(world)?.equip_loc as i32)
    }
    fn C_Item.IsItemDataCachedByID(world: &World, item: ItemId) -> bool {
        item.0.and_then(|id| world.items.cached(id)).is_some()
    }

    fn C_Item.RequestLoadItemDataByID(world: &mut World, item: ItemId) {
        item.0.into_iter().for_each(|id| world.request_item(id));
    }

    fn C_Item.GetItemNameByID(cx: Context<'gc>, item: ItemId) -> Result<Option<String>> {
        item.read(cx, |_, item| item.name.clone())
    }
    fn C_Item.GetItemQualityByID(cx: Context<'gc>, item: ItemId) -> Result<Option<u8>> {
        item.read(cx, |_, item| item.quality)
    }
    fn C_Item.GetItemMaxStackSizeByID(cx: Context<'gc>, item: ItemId) -> Result<Option<u32>> {
        item.read(cx, |_, item| item.stack_size)
    }

    fn C_Item.GetItemFamily(cx: Context<'gc>, item: ItemId) -> Result<Option<u32>> {
        item.read(cx, |_, item| item.data.family)
    }

    fn C_Item.GetDetailedItemLevelInfo(
        cx: Context<'gc>,
        item: ItemId,
    ) -> Result<OrNothing<(u32, bool, u32)>> {
        item.read(cx, |_, item| (item.level, false, item.level)).map(OrNothing)
    }

    fn C_Item.GetItemSpell(cx: Context<'gc>, item: ItemId) -> Result<OrNothing<(String, u32)>> {
        Ok(OrNothing(
            item.read(cx, |world, item| item.data.spell.map(|id| (world.spell_name(id), id)))?.flatten(),
        ))
    }

    fn C_Item.GetItemStats(cx: Context<'gc>, item: ItemId) -> Result<OrNothing<Table<'gc>>> {
        stats(cx, item, None)
    }
    fn GetItemStats(
        cx: Context<'gc>,
        item: ItemId,
        into: Option<Table<'gc>>,
    ) -> Result<OrNothing<Table<'gc>>> {
        stats(cx, item, into)
    }

    fn C_Item.IsEquippableItem(world: &World, item: ItemId) -> bool {
        item.known(world).is_some_and(|item| item.equip_loc != EquipLoc::None)
    }

    fn C_Item.IsConsumableItem(world: &World, item: ItemId) -> bool {
        item.known(world).is_some_and(|item| item.class == kinds::CONSUMABLE)
    }

    fn C_Item.IsUsableItem(world: &World, item: ItemId) -> (bool, bool) {
        let is_usable = |item: &Item| item.data.spell.is_some() && world.can_use(item.id);
        (item.known(world).is_some_and(is_usable), false)
    }

    fn C_Item.IsHarmfulItem(world: &World, item: ItemId) -> bool {
        spell_of(world, item).is_some_and(|spell| spell.data.harmful)
    }
    fn C_Item.IsHelpfulItem(world: &World, item: ItemId) -> bool {
        spell_of(world, item).is_some_and(|spell| !spell.data.harmful)
    }
    fn C_Item.ItemHasRange(world: &World, item: ItemId) -> bool {
        spell_of(world, item).is_some_and(|spell| spell.data.max_range.0 > 0.0)
    }

    fn C_Item.IsItemInRange(world: &World, item: ItemId, unit: &[u8]) -> Option<bool> {
        world.is_spell_in_range(spell_of(world, item)?, id_of(world, unit).filter(|&id| id != PLAYER)?)
    }

    fn C_Item.GetItemClassInfo(world: &World, class: f64) -> Option<&str> {
        kinds::class_name(class as u32, world.flavor())
    }

    fn C_Item.GetItemSubClassInfo(world: &World, class: f64, subclass: f64) -> OrNothing<(&str, bool)> {
        let (class, subclass) = (class as u32, subclass as u32);
        // Armor up to plate is told apart by where it is worn.
        OrNothing(
            kinds::subclass_name(class, subclass, world.flavor())
                .map(|name| (name, class == kinds::ARMOR && subclass <= 4)),
        )
    }

    fn C_Item.GetItemInventorySlotKey(_: &World, kind: i32) -> Option<&str> {
        Some(EquipLoc::from_number(kind)?.word())
    }

    /// The text that the default UI has under the key.
    fn C_Item.GetItemInventorySlotInfo(cx: Context<'gc>, kind: i32) -> Result<Option<String>> {
        EquipLoc::from_number(kind).map_or(Ok(None), |loc| cx.globals().get(cx, loc.word()))
    }

    fn C_Item.GetItemQualityColor(_: &World, quality: f64) -> (f32, f32, f32, String) { quality_color(quality) }
    fn C_ColorOverrides.GetColorForQuality(cx: Context<'gc>, quality: f64) -> Result<Table<'gc>> { quality_color_object(cx, quality) }
    fn C_ColorOverrides.GetDefaultColorForQuality(cx: Context<'gc>, quality: f64) -> Result<Table<'gc>> { quality_color_object(cx, quality) }
}
