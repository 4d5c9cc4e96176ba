//! A vendor's window.

use wowlua_vm::Variadic;
use wowlua_world::items::{Location, Slot};
use wowlua_world::services::Window;
use wowlua_world::services::costs::Cost;
use wowlua_world::services::vendor::Ware;
use wowlua_world::{World, record, values};

use super::super::bags::Located;
use super::{Nth, told};
use crate::api::{OrNothing, api};
use crate::world::Told;

fn ware(world: &World, index: Nth) -> Option<&Ware> {
    Some(&world.vendor()?.items.get(index.0)?.0)
}

fn is_usable(world: &World, ware: &Ware) -> bool {
    ware.usable.unwrap_or_else(|| world.can_use(ware.id))
}

/// For what is worn, the slot is the gear's.
fn location(bag: i32, slot: f64, is_worn: bool) -> Option<Location> {
    if is_worn {
        Slot::from_number(slot as i32).map(Location::Worn)
    } else {
        Some(Location::Bag(bag, slot as u32))
    }
}

/// The ID and count of each item or each currency that a refund would give.
fn paid(
    world: &World,
    at: Option<Location>,
    pick: fn(&Cost) -> Option<u32>,
) -> impl Iterator<Item = (u32, u32)> {
    at.and_then(|at| world.receipt(at))
        .into_iter()
        .flat_map(|it| &it.costs)
        .filter_map(move |cost| Some((pick(cost)?, cost.count)))
}

api! {
    fn GetMerchantNumItems(world: &World) -> usize { world.vendor().map_or(0, |vendor| vendor.items.len()) }
    fn GetMerchantItemID(world: &World, index: Nth) -> Option<u32> { Some(ware(world, index)?.id) }
    fn GetMerchantItemMaxStack(world: &World, index: Nth) -> u32 { ware(world, index).map_or(1, |ware| world.most_at_once(ware)) }
    fn CanAffordMerchantItem(world: &World, index: Nth) -> bool { ware(world, index).is_some_and(|ware| world.price_of(ware) <= world.inventory.money && world.can_cover(&ware.costs)) }
    fn GetMerchantItemCostInfo(world: &World, index: Nth) -> usize { ware(world, index).map_or(0, |ware| ware.costs.len()) }

    fn GetMerchantItemLink(world: &World, index: Nth) -> Option<String> {
        Some(world.item_link(world.items.cached(ware(world, index)?.id)?.id))
    }

    fn GetMerchantItemInfo(world: &World, index: Nth) -> Variadic<Told> {
        told(ware(world, index).map(|it| values![
            world.item_name(it.id), world.item_icon(it.id), world.price_of(it), it.bundle(), it.stock(), true,
            is_usable(world, it), !it.costs.is_empty(),
        ]))
    }

    fn C_MerchantFrame.GetItemInfo(world: &World, index: Nth) -> OrNothing<Told> {
        OrNothing(ware(world, index).map(|it| Told(record! {
            hasExtendedCost: !it.costs.is_empty(),
            isPurchasable: true,
            isQuestStartItem: world.items.get(it.id).is_some_and(|item| item.data.starts_quest.is_some()),
            isUsable: is_usable(world, it),
            name: world.item_name(it.id),
            numAvailable: it.stock(),
            price: world.price_of(it),
            stackCount: it.bundle(),
            texture: world.item_icon(it.id),
        })))
    }

    fn BuyMerchantItem(world: &mut World, index: Nth, count: Option<f64>) { world.buy(index.0, count.map(|count| count as u32)) }
    fn CloseMerchant(world: &mut World) { world.close_window(Window::Merchant) }

    /// With an item on the cursor, it sells that.
    fn PickupMerchantItem(world: &mut World) {
        world.drop_cursor_stack().into_iter().for_each(|from| world.offer_to_vendor(from));
    }

    fn C_MerchantFrame.IsSellAllJunkEnabled(_: &World) -> bool { true }
    fn C_MerchantFrame.GetNumJunkItems(world: &World) -> usize { world.junk().len() }
    fn C_MerchantFrame.SellAllJunkItems(world: &mut World) { world.junk().into_iter().for_each(|at| world.offer_to_vendor(at)) }

    fn GetNumBuybackItems(world: &World) -> usize { world.services.shop.buyback.len() }
    fn GetBuybackItemLink(world: &World, index: Nth) -> Option<String> { Some(world.link_of(&world.services.shop.buyback.get(index.0)?.0)) }
    fn BuybackItem(world: &mut World, index: Nth) { world.buy_back(index.0) }

    fn C_MerchantFrame.GetBuybackItemID(world: &World, index: Nth) -> OrNothing<u32> {
        OrNothing(world.services.shop.buyback.get(index.0).map(|sold| sold.0.id))
    }

    fn GetBuybackItemInfo(world: &World, index: Nth) -> Variadic<Told> {
        told(world.services.shop.buyback.get(index.0).map(|(it, price)| {
            values![world.item_name(it.id), world.item_icon(it.id), *price, it.amount(), 0, world.can_use(it.id), it.bound]
        }))
    }

    fn CanMerchantRepair(world: &World) -> bool { world.vendor().is_some_and(|vendor| vendor.repairs()) }
    fn RepairAllItems(world: &mut World, from_guild_bank: bool) { world.repair_all(from_guild_bank) }

    fn GetRepairAllCost(world: &World) -> Variadic<Told> {
        let cost = world.repair_all_cost();
        told(Some(values![cost, cost > 0]))
    }

    fn InRepairMode(world: &World) -> bool { world.is_repairing() }
    fn ShowRepairCursor(world: &mut World) { world.services.shop.is_repairing = true }
    fn HideRepairCursor(world: &mut World) { world.services.shop.is_repairing = false }
    fn SellCursorItem(world: &mut World) { world.drop_cursor_stack().into_iter().for_each(|from| world.offer_to_vendor(from)) }
    fn C_MerchantFrame.IsMerchantItemRefundable(world: &World, index: Nth) -> bool { ware(world, index).is_some_and(|it| it.refundable) }
    fn C_Item.CanBeRefunded(world: &World, at: Located) -> bool { at.0.and_then(|at| world.receipt(at)).is_some() }

    fn C_MerchantFrame.GetMerchantCurrencies(world: &World) -> Vec<u32> {
        let costs = world.vendor().into_iter().flat_map(|vendor| &vendor.items).flat_map(|ware| &ware.0.costs);
        costs.filter_map(|cost| cost.currency).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The icon, the count, the link, and for a currency its name.
    /// The game's own window multiplies the count of a part that is not there.
    fn GetMerchantItemCostItem(world: &World, index: Nth, part: Nth) -> Variadic<Told> {
        let cost = ware(world, index).and_then(|ware| ware.costs.get(part.0)).and_then(|cost| match cost.currency {
            Some(id) => {
                let (name, icon) = world.currency_name_and_icon(id);
                Some(values![icon, cost.count, super::super::collections::currency_link(world, Some(id)), name])
            }
            None => Some(values![world.item_icon(cost.item?), cost.count, world.item_link(cost.item?)]),
        });
        told(cost.or_else(|| Some(values![None::<u32>, 0])))
    }

    fn C_Container.ContainerRefundItemPurchase(world: &mut World, bag: i32, slot: f64, is_worn: bool) {
        location(bag, slot, is_worn).into_iter().for_each(|at| world.refund(at));
    }

    fn C_Container.GetContainerItemPurchaseInfo(world: &World, bag: i32, slot: f64, is_worn: bool) -> OrNothing<Told> {
        let at = location(bag, slot, is_worn);
        OrNothing(at.and_then(|at| world.receipt(at)).map(|it| Told(record! {
            currencyCount: paid(world, at, |cost| cost.currency).count(),
            hasEnchants: false,
            itemCount: paid(world, at, |cost| cost.item).count(),
            money: it.money,
            refundSeconds: world.seconds_until(it.expires),
        })))
    }

    fn C_Container.GetContainerItemPurchaseItem(world: &World, bag: i32, slot: f64, index: Nth, is_worn: bool) -> OrNothing<Told> {
        let found = paid(world, location(bag, slot, is_worn), |cost| cost.item).nth(index.0);
        OrNothing(found.map(|(id, count)| Told(record! { hyperlink: world.item_link(id), iconFileID: world.item_icon(id), itemCount: count })))
    }

    fn C_Container.GetContainerItemPurchaseCurrency(world: &World, bag: i32, slot: f64, index: Nth, is_worn: bool) -> OrNothing<Told> {
        OrNothing(paid(world, location(bag, slot, is_worn), |cost| cost.currency).nth(index.0).map(|(id, count)| {
            let (name, icon) = world.currency_name_and_icon(id);
            Told(record! { currencyCount: count, iconFileID: icon, name: name })
        }))
    }
}
