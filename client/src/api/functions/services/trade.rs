//! The trade window.

use wowlua_vm::Variadic;
use wowlua_world::items::{Stack, StackData};
use wowlua_world::services::Window;
use wowlua_world::{Datum, PLAYER, ROUND_TRIP, World, values};

use super::{Nth, told};
use crate::api::api;
use crate::world::Told;

fn own(world: &World, slot: Nth) -> Option<&Stack> {
    world.held(world.services.trade.offered.get(slot.0))
}

fn theirs(world: &World, slot: Nth) -> Option<&StackData> {
    Some(&world.services.trade.theirs.items.get(slot.0)?.0)
}

/// The game's own window uses the count, the quality and the item's ID, which is last, even for an empty slot.
fn empty_slot(results: usize) -> Vec<Datum> {
    (1..=results).map(|place| [3, 4, results].contains(&place).then_some(0).into()).collect()
}

/// Whether there is a friendly player to ask. They always agree.
fn start(world: &mut World, unit: &[u8]) -> bool {
    let partner = world
        .unit(unit)
        .filter(|it| it.is_player && it.is_online && it.id != PLAYER && !world.can_attack(PLAYER, it.id));
    let Some(id) = partner.map(|partner| partner.id) else { return false };
    world.later(ROUND_TRIP, move |world| {
        if world.is_alive(id) {
            _ = world.open_trade(id, Default::default());
        }
    });
    true
}

api! {
    fn GetPlayerTradeMoney(world: &World) -> u64 { world.services.trade.money }
    fn GetTargetTradeMoney(world: &World) -> u64 { world.services.trade.theirs.money }
    fn C_TradeInfo.SetTradeMoney(world: &mut World, copper: f64) { world.offer_money(copper as u64) }
    fn GetTradePlayerItemLink(world: &World, slot: Nth) -> Option<String> { Some(world.stack_link(own(world, slot)?)) }
    fn GetTradeTargetItemLink(world: &World, slot: Nth) -> Option<String> { Some(world.link_of(theirs(world, slot)?)) }
    fn AcceptTrade(world: &mut World) { world.accept_trade(true) }
    fn CancelTradeAccept(world: &mut World) { world.accept_trade(false) }
    fn CancelTrade(world: &mut World) { world.close_window(Window::Trade) }
    fn CloseTrade(world: &mut World) { world.close_window(Window::Trade) }

    fn GetTradePlayerItemInfo(world: &World, slot: Nth) -> Variadic<Told> {
        told(own(world, slot).map(|it| [world.describe_stack(&it.data()), values![Datum::Nil, false, it.is_bound, it.id]].concat()).or_else(|| Some(empty_slot(8))))
    }

    fn GetTradeTargetItemInfo(world: &World, slot: Nth) -> Variadic<Told> {
        told(theirs(world, slot).map(|it| [world.describe_stack(it), values![world.can_use(it.id), Datum::Nil, it.id]].concat()).or_else(|| Some(empty_slot(7))))
    }

    fn ClickTradeButton(world: &mut World, slot: Nth) {
        let from = world.drop_cursor_stack();
        world.offer_in_trade(Some(slot.0), from);
    }

    fn C_TradeInfo.AddTradeMoney(world: &mut World) {
        if let copper @ 1.. = world.cursor_money() {
            world.set_cursor(None);
            world.offer_money(world.services.trade.money + copper);
        }
    }

    fn C_TradeInfo.PickupTradeMoney(world: &mut World, copper: f64) {
        if (1..=world.services.trade.money).contains(&(copper as u64)) {
            world.offer_money(world.services.trade.money - copper as u64);
            world.set_cursor(Some(wowlua_world::items::Cursor::Money(copper as u64)));
        }
    }

    fn InitiateTrade(world: &mut World, unit: &[u8]) { _ = start(world, unit) }

    /// It feeds nothing to a pet.
    fn C_Item.DropItemOnUnit(world: &mut World, unit: &[u8]) {
        if let Some(from) = world.drop_cursor_stack().filter(|_| start(world, unit)) {
            world.later(ROUND_TRIP, move |world| world.offer_in_trade(None, Some(from)));
        }
    }
}
