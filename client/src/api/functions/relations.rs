//! How units stand to each other: friend and foe, near and far, targets and markers.

use wowlua_world::units::{Pointer, RUN_SPEED, Reaction};
use wowlua_world::{PLAYER, UnitId, World};

use super::units::{id_of, is};
use crate::api::{OrNothing, api};

fn reaction(world: &World, one: &[u8], other: &[u8]) -> Option<Reaction> {
    Some(world.reaction(id_of(world, one)?, id_of(world, other)?))
}

/// The commands take any unit's name as well as a token.
pub(super) fn chosen(world: &World, name: &[u8]) -> Option<UnitId> {
    world.unit(name).or_else(|| world.unit_named(name)).map(|unit| unit.id)
}

/// `UnitSelectionType`, and the colour of the name.
fn selection(world: &World, token: &[u8]) -> (i32, [f64; 3]) {
    let Some(unit) = world.unit(token) else { return (999, [1.0; 3]) };
    match world.reaction(PLAYER, unit.id) {
        _ if !world.is_alive(unit.id) && !unit.is_player => (9, [0.5; 3]),
        Reaction::Hostile => (0, [1.0, 0.0, 0.0]),
        Reaction::Neutral => (2, [1.0, 1.0, 0.0]),
        Reaction::Friendly if unit.is_player_controlled() && !unit.is_pvp => (4, [0.0, 0.0, 1.0]),
        Reaction::Friendly => (3, [0.0, 1.0, 0.0]),
    }
}

fn in_vehicle(world: &World, unit: Option<&[u8]>) -> bool {
    world.pointed(Pointer::Vehicle).is_some() && is(world, unit, |unit| unit.id == PLAYER)
}

fn target_side(world: &mut World, is_reversed: bool, is_enemy: bool, only_players: bool) {
    world.target_next(is_reversed, |world, id| {
        world.can_attack(PLAYER, id) == is_enemy && (world[id].is_player || !only_players)
    });
}

api! {
    fn UnitReaction(world: &World, one: &[u8], other: &[u8]) -> Option<i32> {
        reaction(world, one, other).map(|reaction| reaction as i32)
    }

    fn UnitIsFriend(world: &World, one: &[u8], other: &[u8]) -> bool {
        reaction(world, one, other) == Some(Reaction::Friendly)
    }

    fn UnitIsEnemy(world: &World, one: &[u8], other: &[u8]) -> bool {
        reaction(world, one, other) == Some(Reaction::Hostile)
    }

    fn UnitCanAttack(world: &World, one: &[u8], other: &[u8]) -> bool {
        reaction(world, one, other).is_some_and(|reaction| reaction != Reaction::Friendly)
    }

    fn UnitCanAssist(world: &World, one: &[u8], other: &[u8]) -> bool {
        reaction(world, one, other) == Some(Reaction::Friendly)
    }

    fn UnitCanCooperate(world: &World, one: &[u8], other: &[u8]) -> bool {
        let are_players = [one, other].iter().all(|&token| is(world, token, |unit| unit.is_player));
        are_players && reaction(world, one, other) == Some(Reaction::Friendly)
    }

    fn UnitSelectionType(world: &World, unit: &[u8]) -> i32 { selection(world, unit).0 }

    fn UnitSelectionColor(world: &World, unit: &[u8]) -> (f64, f64, f64, f64) {
        let [red, green, blue] = selection(world, unit).1;
        (red, green, blue, 1.0)
    }

    fn UnitIsTapDenied(world: &World, unit: &[u8]) -> bool { is(world, unit, |unit| unit.is_tap_denied) }
    fn UnitIsMinion(world: &World, unit: &[u8]) -> bool { is(world, unit, |unit| unit.owner.is_some()) }

    fn UnitIsOtherPlayersPet(world: &World, unit: Option<&[u8]>) -> bool {
        is(world, unit, |unit| unit.owner.is_some_and(|owner| owner != PLAYER))
    }

    fn UnitIsOwnerOrControllerOfUnit(world: &World, owner: &[u8], unit: &[u8]) -> bool {
        is(world, owner, |owner| is(world, unit, |unit| unit.owner == Some(owner.id)))
    }

    fn UnitInVehicle(world: &World, unit: &[u8]) -> bool { in_vehicle(world, Some(unit)) }
    fn UnitUsingVehicle(world: &World, unit: &[u8]) -> bool { in_vehicle(world, Some(unit)) }
    fn UnitControllingVehicle(world: &World, unit: &[u8]) -> bool { in_vehicle(world, Some(unit)) }
    fn UnitHasVehicleUI(world: &World, unit: Option<&[u8]>) -> bool { in_vehicle(world, unit) }
    fn UnitHasVehiclePlayerFrameUI(world: &World, unit: Option<&[u8]>) -> bool { in_vehicle(world, unit) }
    fn UnitInVehicleControlSeat(world: &World, unit: Option<&[u8]>) -> bool { in_vehicle(world, unit) }
    fn CanExitVehicle(world: &World) -> bool { world.pointed(Pointer::Vehicle).is_some() }
    fn VehicleExit(world: &mut World) { world.point(Pointer::Vehicle, None) }

    fn UnitIsVisible(world: &World, unit: Option<&[u8]>) -> bool {
        is(world, unit, |unit| world.is_in_sight(unit.id))
    }

    /// There are no phases or shards to tell units apart.
    fn UnitInPhase(world: &World, unit: Option<&[u8]>) -> bool { is(world, unit, |_| true) }
    fn UnitInPartyShard(world: &World, unit: &[u8]) -> bool { is(world, unit, |_| true) }

    /// The client checks only the members of a group.
    fn UnitInRange(world: &World, unit: &[u8]) -> (bool, bool) {
        let is_checked =
            !world.group.members().is_empty() && is(world, unit, |unit| world.is_with_player(unit.id));
        (is_checked && is(world, unit, |unit| world.is_in_range(unit.id)), is_checked)
    }

    fn UnitDistanceSquared(world: &World, unit: &[u8]) -> (f64, bool) {
        let id = id_of(world, unit).filter(|&id| world.is_with_player(id) && world.place.instance.is_none());
        id.map(|id| world.distance(PLAYER, id)).map_or((0.0, false), |yards| (yards * yards, true))
    }

    /// The distances to inspect, trade, duel and follow.
    fn CheckInteractDistance(world: &World, unit: &[u8], kind: i32) -> bool {
        let reach = match kind {
            2 => 8.0,
            3 => 7.0,
            _ => 28.0,
        };
        is(world, unit, |unit| world.distance(PLAYER, unit.id) <= reach)
    }

    fn UnitPosition(world: &World, unit: &[u8]) -> OrNothing<(Option<f64>, Option<f64>, Option<f64>, u32)> {
        OrNothing(id_of(world, unit).map(|id| {
            let point = world.place.instance.is_none().then_some(world.position(id));
            (point.map(|at| at.y), point.map(|at| at.x), point.map(|at| at.z), world.instance_id())
        }))
    }

    fn GetPlayerFacing(world: &World) -> Option<f64> {
        world.place.instance.is_none().then(|| world.facing(PLAYER))
    }
    fn IsPlayerMoving(world: &World) -> bool { world.player().speed() > 0.0 }

    /// Its speed now, and when it runs, flies and swims.
    fn GetUnitSpeed(world: &World, unit: &[u8]) -> (f64, f64, f64, f64) {
        world.unit(unit).map_or((0.0, 0.0, 0.0, 0.0), |unit| (unit.speed(), RUN_SPEED, RUN_SPEED, 4.722222))
    }

    fn TargetUnit(world: &mut World, name: &[u8]) {
        if let Some(id) = chosen(world, name) {
            world.set_target(PLAYER, Some(id));
        }
    }

    fn AssistUnit(world: &mut World, name: &[u8]) {
        let helped = if name.is_empty() { world.player().target } else { chosen(world, name) };
        if let Some(id) = helped.and_then(|id| world[id].target) {
            world.set_target(PLAYER, Some(id));
        }
    }

    fn ClearTarget(world: &mut World) -> bool {
        let had_one = world.player().target.is_some();
        world.set_target(PLAYER, None);
        had_one
    }

    fn FocusUnit(world: &mut World, name: &[u8]) {
        world
            .point(Pointer::Focus, if name.is_empty() { world.player().target } else { chosen(world, name) });
    }

    fn ClearFocus(world: &mut World) { world.point(Pointer::Focus, None) }

    fn GetRaidTargetIndex(world: &World, unit: &[u8]) -> Option<usize> { world.marker(id_of(world, unit)?) }

    fn SetRaidTarget(world: &mut World, unit: &[u8], marker: f64) {
        if let Some(id) = id_of(world, unit) {
            world.set_marker(id, marker as usize);
        }
    }

    fn GetNumArenaOpponents(world: &World) -> usize { world.arena_opponents().len() }
    fn GetNumArenaOpponentSpecs(world: &World) -> usize { world.arena_opponents().len() }

    fn GetArenaOpponentSpec(world: &World, number: f64) -> OrNothing<(i32, i32)> {
        let unit = (number as usize).checked_sub(1).and_then(|index| world.arena_opponents().get(index));
        OrNothing(unit.map(|&id| (world[id].spec.map_or(0, |spec| spec.id), world[id].sex)))
    }

    fn TargetLastTarget(world: &mut World) { world.target_again(None) }
    fn TargetLastEnemy(world: &mut World) { world.target_again(Some(true)) }
    fn TargetLastFriend(world: &mut World) { world.target_again(Some(false)) }
    fn TargetNearest(world: &mut World, is_reversed: bool) { world.target_next(is_reversed, |_, _| true) }
    fn TargetNearestEnemy(world: &mut World, is_reversed: bool) { target_side(world, is_reversed, true, false) }
    fn TargetNearestEnemyPlayer(world: &mut World, is_reversed: bool) { target_side(world, is_reversed, true, true) }
    fn TargetNearestFriend(world: &mut World, is_reversed: bool) { target_side(world, is_reversed, false, false) }
    fn TargetNearestFriendPlayer(world: &mut World, is_reversed: bool) { target_side(world, is_reversed, false, true) }

    fn TargetNearestPartyMember(world: &mut World, is_reversed: bool) {
        world.target_next(is_reversed, |world, id| world.group.party().any(|member| member == id));
    }

    fn TargetNearestRaidMember(world: &mut World, is_reversed: bool) {
        world.target_next(is_reversed, |world, id| world.group.member(id).is_some());
    }

    fn CanBeRaidTarget(world: &World, unit: &[u8]) -> bool { is(world, unit, |unit| unit.is_player || world.is_alive(unit.id)) }
    fn RemoveRaidTargets(world: &mut World) { world.units().to_vec().into_iter().for_each(|id| world.set_marker(id, 0)) }
    fn UnitVehicleSeatCount(world: &World, unit: Option<&[u8]>) -> u8 { in_vehicle(world, unit).into() }
    fn UnitTargetsVehicleInRaidUI(world: &World, unit: Option<&[u8]>) -> bool { in_vehicle(world, unit) }
    fn UnitIsInInteractRange(world: &World, unit: Option<&[u8]>) -> bool { is(world, unit, |unit| world.distance(PLAYER, unit.id) <= 5.0) }
    fn UnitHasLootInteraction(world: &World, unit: Option<&[u8]>) -> bool { is(world, unit, |unit| unit.has_loot && !world.is_alive(unit.id)) }
    fn IsUnitModelReadyForUI(world: &World, unit: &[u8]) -> bool { is(world, unit, |unit| world.is_in_sight(unit.id)) }

    /// A battleground's group is the raid.
    fn UnitInBattleground(world: &World, unit: Option<&[u8]>) -> Option<usize> {
        world.place.instance.as_ref().filter(|instance| instance.kind == wowlua_world::place::InstanceType::Pvp)?;
        let id = id_of(world, unit?)?;
        world.group.members().iter().position(|member| member.unit == id).map(|index| index + 1).or((id == PLAYER).then_some(1))
    }
}
