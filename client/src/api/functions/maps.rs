//! How maps lie on each other, their canvas, the player's pin, and what the arrow leads to.

use wowlua_vm::{Context, FromLua, IntoLua, Result, Table, Value};
use wowlua_world::maps::{MapType, is_on_map};
use wowlua_world::waypoints::{Tracked, Waypoint};
use wowlua_world::{World, record};

use super::services::list;
use super::surroundings::{details, map, map_type, read_vector, vector};
use crate::State;
use crate::api::{OrNothing, api};
use crate::world::Told;

/// Azeroth.
const WORLD_MAP: u32 = 947;
const CITIES: &[&str] = &[
    "Boralus",
    "Dalaran",
    "Darnassus",
    "Dazar'alor",
    "Dornogal",
    "Ironforge",
    "Orgrimmar",
    "Oribos",
    "Shattrath City",
    "Silvermoon City",
    "Stormwind City",
    "The Exodar",
    "Thunder Bluff",
    "Undercity",
    "Valdrakken",
];

/// The top left and bottom right corners of one map on another.
fn corners(world: &World, map: u32, on: u32) -> Option<[[f64; 2]; 2]> {
    Some([world.place.maps.translate([0.0; 2], map, on)?, world.place.maps.translate([1.0; 2], map, on)?])
}

fn takes_pins(world: &World, id: f64) -> bool {
    map(world, id)
        .is_some_and(|map| [MapType::Continent as i32, MapType::Zone as i32].contains(&map_type(map)))
}

/// A `UiMapPoint`.
struct Pin(Waypoint);

impl<'gc> FromLua<'gc> for Pin {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        let table = Table::from_lua(value, cx)?;
        let map = f64::from_lua(table.peek(cx, "uiMapID"), cx)? as u32;
        Ok(Self(Waypoint {
            map,
            position: read_vector(cx, Table::from_lua(table.peek(cx, "position"), cx)?)?,
        }))
    }
}

fn point(cx: Context<'_>, waypoint: Option<Waypoint>) -> Result<OrNothing<Table<'_>>> {
    let Some(waypoint) = waypoint else { return Ok(OrNothing(None)) };
    let table = Table::new(cx);
    table.set(cx, "uiMapID", waypoint.map.into_lua(cx))?;
    table.set(cx, "position", vector(cx, waypoint.position)?)?;
    Ok(OrNothing(Some(table)))
}

fn track_quest(world: &mut World, id: f64) {
    if id >= 1.0 || world.tracked_quest().is_some() {
        world.track((id >= 1.0).then_some(Tracked::Quest(id as u32)));
    }
}

api! {
    fn C_Map.GetFallbackWorldMapID(_: &World) -> u32 { WORLD_MAP }
    fn C_Map.MapHasArt(world: &World, id: f64) -> bool { map(world, id).is_some() }
    fn C_Map.GetMapArtID(world: &World, id: f64) -> OrNothing<f64> { OrNothing(map(world, id).map(|_| id)) }
    fn C_Map.IsCityMap(world: &World, id: f64) -> bool { map(world, id).is_some_and(|map| CITIES.contains(&&*map.name)) }
    fn C_Map.IsMapValidForNavBarDropdown(world: &World, id: f64) -> bool { takes_pins(world, id) }
    fn C_Map.GetMapDisplayInfo(world: &World, id: f64) -> OrNothing<bool> { OrNothing(map(world, id).map(|_| false)) }
    fn C_Map.GetMapGroupID(world: &World, id: f64) -> OrNothing<u32> { OrNothing(map(world, id).and_then(|map| map.group)) }

    /// Every map has the canvas of the game's first maps.
    fn C_Map.GetMapArtLayers(world: &World, id: f64) -> OrNothing<Told> {
        OrNothing(map(world, id).map(|_| list([record! {
            additionalZoomSteps: 2, layerHeight: 668, layerWidth: 1002, maxScale: 2.14, minScale: 1, tileHeight: 256, tileWidth: 256,
        }])))
    }

    /// The canvas's twelve tiles, which have no pictures.
    fn C_Map.GetMapArtLayerTextures(world: &World, id: f64, layer: f64) -> OrNothing<Vec<u32>> {
        OrNothing(map(world, id).filter(|_| layer == 1.0).map(|_| vec![0; 12]))
    }

    fn C_Map.GetMapLevels(world: &World, id: f64) -> OrNothing<(u32, u32, u32, u32)> {
        OrNothing(map(world, id).map(|it| (it.min_level.unwrap_or_default(), it.max_level.unwrap_or_default(), 0, 0)))
    }

    fn C_Map.GetMapGroupMembersInfo(world: &World, group: f64) -> OrNothing<Told> {
        let floors = (0..).zip(world.place.maps.all().filter(|(_, map)| map.group == Some(group as u32)));
        let floors: Vec<_> = floors.map(|(height, (id, map))| record! { mapID: id, name: &map.name, relativeHeightIndex: height }).collect();
        OrNothing((!floors.is_empty()).then(|| list(floors)))
    }

    fn C_Map.GetMapRectOnMap(world: &World, id: f64, on: f64) -> OrNothing<(f64, f64, f64, f64)> {
        OrNothing(corners(world, id as u32, on as u32).map(|[[left, top], [right, bottom]]| (left, right, top, bottom)))
    }

    /// Maps are rectangles here, so it is the child whose middle is nearest of those that hold the place.
    fn C_Map.GetMapInfoAtPosition(world: &World, id: f64, x: f64, y: f64) -> OrNothing<Told> {
        let maps = &world.place.maps;
        let children = maps.all().filter(|(_, child)| f64::from(child.parent) == id && map_type(child) <= MapType::Zone as i32);
        let holding = children.filter_map(|(child, data)| {
            let [across, down] = maps.translate([x, y], id as u32, child).filter(is_on_map)?;
            Some(((across - 0.5).hypot(down - 0.5), child, data))
        });
        let nearest = holding.min_by(|a, b| a.0.total_cmp(&b.0)).map(|found| (found.1, found.2));
        let own = map(world, id).filter(|map| is_on_map(&[x, y]) && map_type(map) == MapType::Zone as i32);
        OrNothing(nearest.or(own.map(|map| (id as u32, map))).map(|(id, map)| Told(details(id, map))))
    }

    fn C_Map.CanSetUserWaypointOnMap(world: &World, id: f64) -> bool { takes_pins(world, id) }
    fn C_Map.HasUserWaypoint(world: &World) -> bool { world.place.waypoint.is_some() }
    fn C_Map.ClearUserWaypoint(world: &mut World) { world.set_waypoint(None) }
    fn C_Map.GetUserWaypointHyperlink(world: &World) -> OrNothing<String> { OrNothing(world.place.waypoint.map(Waypoint::link)) }
    fn C_Map.GetUserWaypointFromHyperlink(cx: Context<'gc>, link: String) -> Result<OrNothing<Table<'gc>>> { point(cx, Waypoint::from_link(&link)) }

    fn C_Map.SetUserWaypoint(world: &mut World, pin: Pin) -> bool {
        takes_pins(world, pin.0.map.into()).then(|| world.set_waypoint(Some(pin.0))).is_some()
    }

    fn C_Map.GetUserWaypoint(cx: Context<'gc>) -> Result<OrNothing<Table<'gc>>> {
        let waypoint = State::of(cx).world().place.waypoint;
        point(cx, waypoint)
    }

    fn C_Map.GetUserWaypointPositionForMap(cx: Context<'gc>, id: f64) -> Result<OrNothing<Table<'gc>>> {
        let world = State::of(cx).world();
        let position = world.place.waypoint.and_then(|it| world.place.maps.translate(it.position, it.map, id as u32));
        drop(world);
        position.filter(is_on_map).map(|position| vector(cx, position)).transpose().map(OrNothing)
    }

    fn C_SuperTrack.IsSuperTrackingAnything(world: &World) -> bool { world.place.tracked.is_some() }
    fn C_SuperTrack.IsSuperTrackingQuest(world: &World) -> bool { world.tracked_quest().is_some() }
    fn C_SuperTrack.IsSuperTrackingUserWaypoint(world: &World) -> bool { world.place.tracked == Some(Tracked::Waypoint) }
    fn C_SuperTrack.GetSuperTrackedQuestID(world: &World) -> Option<u32> { world.tracked_quest() }
    fn GetSuperTrackedQuestID(world: &World) -> u32 { world.tracked_quest().unwrap_or_default() }
    fn C_SuperTrack.SetSuperTrackedQuestID(world: &mut World, id: f64) { track_quest(world, id) }
    fn SetSuperTrackedQuestID(world: &mut World, id: Option<f64>) { track_quest(world, id.unwrap_or_default()) }
    fn C_SuperTrack.ClearAllSuperTracked(world: &mut World) { world.track(None) }
    fn C_SuperTrack.GetHighestPrioritySuperTrackingType(world: &World) -> Option<u8> { Some((world.place.tracked? == Tracked::Waypoint).into()) }

    fn C_SuperTrack.SetSuperTrackedUserWaypoint(world: &mut World, is_tracked: bool) {
        if world.place.waypoint.is_some() && (is_tracked || world.tracked_quest().is_none()) {
            world.track(is_tracked.then_some(Tracked::Waypoint));
        }
    }
}
