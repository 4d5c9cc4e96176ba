//! Where the player is: zones and instances.

use schemars::JsonSchema;
use serde::Deserialize;
use wowlua_api::Flavor;

use crate::maps::{Maps, is_on_map};
use crate::units::{Point, UnitData};
use crate::{Fault, PLAYER, Restriction, World, values, words};

words! {
    pub enum InstanceType: "instance type" {
        Party => "party",
        Raid => "raid",
        Scenario => "scenario",
        Pvp => "pvp",
        Arena => "arena",
        Neighborhood => "neighborhood",
        Interior => "interior",
    }
}

/// Where to go. Whatever is left out stays, but a new zone has no subzone.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct PlaceData {
    /// A map that is not known becomes a zone with the zone's name.
    #[serde(rename = "mapID", alias = "mapId")]
    pub map_id: Option<u32>,
    /// By default the map's name.
    pub zone: Option<String>,
    pub sub_zone: Option<String>,
    /// Across the map, from 0 to 1.
    pub x: Option<f64>,
    /// Down the map, from 0 to 1.
    pub y: Option<f64>,
    /// By default the place that `x` and `y` have on the map. The player starts at 0, 0.
    pub world: Option<Point>,
    /// Radians counter-clockwise from north.
    pub facing: Option<f64>,
    pub indoors: Option<bool>,
    /// Whether mounts can fly here. In a new zone they cannot by default.
    pub flyable: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InstanceData {
    /// It is the zone's name too.
    pub name: Option<String>,
    #[serde(rename = "instanceID", alias = "instanceId")]
    pub instance_id: Option<u32>,
    /// By default the one that the addon has set, or else the normal one of its kind.
    #[serde(rename = "difficultyID", alias = "difficultyId")]
    pub difficulty_id: Option<u32>,
    /// By default that of the difficulty.
    pub difficulty_name: Option<String>,
    /// By default that of the difficulty.
    pub max_players: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Instance {
    pub kind: InstanceType,
    pub name: String,
    pub id: u32,
    pub difficulty_id: u32,
    pub difficulty_name: String,
    pub max_players: u32,
}

pub struct Difficulty {
    pub id: u32,
    pub name: &'static str,
    pub kind: InstanceType,
    pub max_players: u32,
}

impl Difficulty {
    /// The sizes of the events and the scenarios are unconfirmed.
    pub fn find(id: u32) -> Option<Self> {
        use InstanceType::{Party, Pvp, Raid, Scenario};
        let (name, kind, max_players) = match id {
            1 | 150 | 173 => ("Normal", Party, 5),
            2 | 174 => ("Heroic", Party, 5),
            3 | 175 => ("10 Player", Raid, 10),
            4 | 176 => ("25 Player", Raid, 25),
            5 | 193 => ("10 Player (Heroic)", Raid, 10),
            6 | 194 => ("25 Player (Heroic)", Raid, 25),
            7 => ("Looking For Raid", Raid, 25),
            8 => ("Mythic Keystone", Party, 5),
            9 => ("40 Player", Raid, 40),
            11 => ("Heroic Scenario", Scenario, 3),
            12 => ("Normal Scenario", Scenario, 3),
            14 => ("Normal", Raid, 30),
            15 => ("Heroic", Raid, 30),
            16 => ("Mythic", Raid, 20),
            17 | 151 => ("Looking For Raid", Raid, 30),
            18 => ("Event", Raid, 40),
            19 => ("Event", Party, 5),
            20 => ("Event Scenario", Scenario, 25),
            23 => ("Mythic", Party, 5),
            24 => ("Timewalking", Party, 5),
            25 | 32 => ("World PvP Scenario", Scenario, 40),
            29 => ("PvEvP Scenario", Pvp, 40),
            30 => ("Event", Scenario, 5),
            33 => ("Timewalking", Raid, 30),
            34 => ("PvP", Pvp, 40),
            38 => ("Normal", Scenario, 3),
            39 => ("Heroic", Scenario, 3),
            40 => ("Mythic", Scenario, 3),
            45 => ("PvP", Scenario, 6),
            147 => ("Normal", Scenario, 30),
            148 => ("20 Player", Raid, 20),
            149 => ("Heroic", Scenario, 30),
            152 => ("Visions of N'Zoth", Scenario, 5),
            153 => ("Teeming Island", Scenario, 3),
            167 => ("Torghast", Scenario, 5),
            168 => ("Path of Ascension: Courage", Scenario, 1),
            169 => ("Path of Ascension: Loyalty", Scenario, 1),
            170 => ("Path of Ascension: Wisdom", Scenario, 1),
            171 => ("Path of Ascension: Humility", Scenario, 1),
            172 => ("World Boss", Raid, 40),
            205 => ("Follower", Party, 5),
            208 => ("Delves", Scenario, 5),
            216 => ("Quest", Party, 5),
            220 => ("Story", Raid, 5),
            236 => ("Lorewalking", Scenario, 1),
            237 => ("Celestial", Party, 5),
            _ => return None,
        };
        Some(Self { id, name, kind, max_players })
    }
}

pub struct Place {
    pub maps: Maps,
    pub map_id: u32,
    /// Of the open world, which the player comes back to from an instance.
    zone: String,
    sub_zone: String,
    /// Across and down the map.
    pub on_map: [f64; 2],
    pub is_indoors: bool,
    pub instance: Option<Instance>,
    pub is_flyable: bool,
    pub lockouts: crate::lockouts::Lockouts,
    pub waypoint: Option<crate::waypoints::Waypoint>,
    pub tracked: Option<crate::waypoints::Tracked>,
    /// Whether a change of the player's facing is told as a turn.
    pub tells_turns: bool,
}

impl Place {
    pub(crate) fn new(flavor: Flavor) -> Self {
        Self {
            maps: Maps::new(flavor),
            map_id: if flavor.expansion() >= 4 { 37 } else { 1429 },
            zone: "Elwynn Forest".to_owned(),
            sub_zone: String::new(),
            on_map: [0.5; 2],
            is_indoors: false,
            instance: None,
            is_flyable: false,
            lockouts: Default::default(),
            waypoint: None,
            tracked: None,
            tells_turns: false,
        }
    }

    pub fn zone(&self) -> &str {
        self.instance.as_ref().map_or(&self.zone, |instance| &instance.name)
    }

    pub fn sub_zone(&self) -> &str {
        if self.instance.is_some() { "" } else { &self.sub_zone }
    }
}

impl World {
    /// A new map or zone is a new area. Which event the game fires when is unconfirmed.
    pub fn move_to(&mut self, data: &PlaceData) -> Result<(), Fault> {
        for (field, share) in [("x", data.x), ("y", data.y)] {
            if let Some(share) = share.filter(|share| !(0.0..=1.0).contains(share)) {
                return Err(Fault::new(format!("expected a number from 0 to 1, got {share}")).under(field));
            }
        }
        let place = &mut self.place;
        let (old_map, map_id) = (place.map_id, data.map_id.unwrap_or(place.map_id));
        let name = data.zone.as_ref().unwrap_or(&place.zone);
        let map = place.maps.get_or_make(map_id, name);
        let zone = if data.zone.is_none() && map_id != old_map { &map.name } else { name }.clone();
        let is_new_area = map_id != old_map || zone != place.zone;
        let usual_sub_zone = if is_new_area { String::new() } else { place.sub_zone.clone() };
        let sub_zone = data.sub_zone.clone().unwrap_or(usual_sub_zone);
        let is_indoors = data.indoors.unwrap_or(place.is_indoors && !is_new_area);
        place.is_flyable = data.flyable.unwrap_or(place.is_flyable && !is_new_area);
        let is_new_spot = sub_zone != place.sub_zone || is_indoors != place.is_indoors;

        let [x, y] =
            data.world.and_then(|point| map.position_of(point)).filter(is_on_map).unwrap_or(place.on_map);
        place.on_map = [data.x.unwrap_or(x), data.y.unwrap_or(y)];
        let has_moved = map_id != old_map || data.x.is_some() || data.y.is_some();
        let world = data.world.or_else(|| map.point_at(place.on_map).filter(|_| has_moved));
        (place.map_id, place.zone, place.sub_zone, place.is_indoors) = (map_id, zone, sub_zone, is_indoors);
        if map_id != old_map {
            self.announce("PLAYER_MAP_CHANGED", values![old_map, map_id]);
        }
        if is_new_area {
            self.announce("ZONE_CHANGED_NEW_AREA", values![]);
        } else if is_new_spot {
            self.announce(if is_indoors { "ZONE_CHANGED_INDOORS" } else { "ZONE_CHANGED" }, values![]);
        }
        if self.place.tells_turns && data.facing.is_some_and(|facing| facing != self.facing(PLAYER)) {
            self.announce("PLAYER_STARTED_TURNING", values![]);
            self.announce("PLAYER_STOPPED_TURNING", values![]);
        }
        self.update(PLAYER, &UnitData { world, facing: data.facing, ..UnitData::default() })
    }

    /// The number of the instance or continent that the player is in.
    pub fn instance_id(&self) -> u32 {
        let instance = self.place.instance.as_ref().map(|instance| instance.id);
        instance.or(self.position(PLAYER).instance_id).unwrap_or_default()
    }

    pub fn enter_instance(&mut self, kind: InstanceType, data: &InstanceData) {
        let (usual_difficulty, usual_size) = match kind {
            InstanceType::Party => (1, 5),
            InstanceType::Raid if self.flavor() == Flavor::Standard => (14, 30),
            InstanceType::Raid => (9, 40),
            InstanceType::Scenario => (12, 3),
            InstanceType::Arena => (0, 5),
            InstanceType::Pvp | InstanceType::Neighborhood | InstanceType::Interior => (0, 40),
        };
        let difficulty_id = data.difficulty_id.or(self.difficulty_set_for(kind)).unwrap_or(usual_difficulty);
        let (name, size) =
            Difficulty::find(difficulty_id).map(|known| (known.name, known.max_players)).unzip();
        self.change_instance(Some(Instance {
            kind,
            name: data.name.clone().unwrap_or_else(|| "Instance".to_owned()),
            id: data.instance_id.unwrap_or_default(),
            difficulty_id,
            difficulty_name: data
                .difficulty_name
                .clone()
                .unwrap_or_else(|| name.unwrap_or_default().to_owned()),
            max_players: data.max_players.or(size).unwrap_or(usual_size),
        }));
    }

    pub fn leave_instance(&mut self) {
        if self.place.instance.is_some() {
            self.change_instance(None);
        }
    }

    fn change_instance(&mut self, instance: Option<Instance>) {
        self.travel(|world| {
            let is_home = |kind| matches!(kind, InstanceType::Neighborhood | InstanceType::Interior);
            world.set_restriction(
                Restriction::Map,
                instance.as_ref().is_some_and(|inside| !is_home(inside.kind)),
            );
            world.place.instance = instance;
        });
        self.announce("ZONE_CHANGED_NEW_AREA", values![]);
        self.announce("UPDATE_INSTANCE_INFO", values![]);
    }
}
