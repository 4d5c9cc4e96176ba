//! Talents and traits.

use wowlua_vm::{Context, FromLua, Result, Table, Value, Variadic};
use wowlua_world::character::Specialization;
use wowlua_world::content::talents::{LOADOUT_VERSION, Talent, TalentsData};
use wowlua_world::{Datum, World, record, values};

use super::super::services::told;
use crate::api::{OrNothing, api};
use crate::world::Told;

/// `Enum.TraitConfigType.Combat`.
const COMBAT: i32 = 1;

/// A `TalentInfoQuery`: by tree and position, or by tier and column.
struct Query {
    is_inspect: bool,
    numbers: [Option<u32>; 4],
}

impl<'gc> FromLua<'gc> for Query {
    fn from_lua(value: Value<'gc>, cx: Context<'gc>) -> Result<Self> {
        let table = Table::from_lua(value, cx)?;
        let number = |key| table.peek(cx, key).to_number().map(|number| number as u32);
        let numbers = ["specializationIndex", "talentIndex", "tier", "column"].map(number);
        Ok(Self { is_inspect: table.peek(cx, "isInspect").is_truthy(), numbers })
    }
}

impl Query {
    fn find<'a>(&self, world: &'a World) -> Option<&'a Talent> {
        let mut talents = world.talents(self.is_inspect)?.in_trees();
        match self.numbers {
            [Some(tab), Some(index), ..] => {
                talents.filter(|it| it.tab == tab).nth(index.checked_sub(1)? as usize)
            }
            [.., Some(tier), Some(column)] => talents.find(|it| (it.tier, it.column) == (tier, column)),
            _ => None,
        }
    }

    fn stand_in(&self, world: &World) -> Option<Talent> {
        match self.numbers {
            [.., Some(tier), Some(column)] => world.stand_in_talent(tier, column),
            [Some(tab), Some(position), ..] => world.stand_in_tree_talent(tab, position),
            _ => None,
        }
    }
}

fn node(config: Option<&TalentsData>, id: f64) -> Option<&Talent> {
    config?.in_trees().find(|talent| f64::from(talent.id) == id)
}

/// The player's, and then the inspected player's.
fn configs(world: &World) -> impl Iterator<Item = &TalentsData> {
    [false, true].into_iter().filter_map(|of_inspected| world.talents(of_inspected))
}

fn pvp_talents(world: &World) -> impl Iterator<Item = &Talent> {
    world.talents(false).into_iter().flat_map(|data| &data.talents).filter(|talent| talent.pvp)
}

fn none() -> Datum {
    Datum::List(Vec::new())
}

api! {
    fn GetNumTalentTabs(world: &World, is_inspect: bool) -> u32 {
        let given = world.talents(is_inspect).and_then(|data| data.in_trees().map(|talent| talent.tab).max());
        given.max(world.talent_tree(3).filter(|_| !is_inspect).map(|_| 3)).unwrap_or_default()
    }

    fn GetNumTalents(world: &World, tab: Option<f64>) -> usize {
        world.talents(false).map_or(0, |data| data.in_trees().filter(|it| tab.is_none_or(|tab| f64::from(it.tab) == tab)).count())
    }

    fn C_SpecializationInfo.GetTalentInfo(world: &World, query: Query) -> Option<Told> {
        let stand_in = query.stand_in(world);
        query.find(world).or(stand_in.as_ref()).map(|it| Told(record! {
            available: true, column: it.column, grantedByAura: false, hasGoldBorder: false, icon: world.talent_icon(it),
            isExceptional: false, isPVPTalentUnlocked: false, known: it.rank > 0, maxRank: it.most_ranks(), meetsPrereq: true,
            meetsPreviewPrereq: true, name: world.talent_name(it), previewRank: it.rank, rank: it.rank, selected: it.rank > 0,
            spellID: it.spell.unwrap_or_default(), talentID: it.id, tier: it.tier,
        }))
    }

    fn C_SpecializationInfo.GetAllSelectedPvpTalentIDs(world: &World) -> Vec<u32> {
        pvp_talents(world).filter(|talent| talent.rank > 0).map(|talent| talent.id).collect()
    }

    fn GetPvpTalentInfoByID(world: &World, id: Option<f64>) -> Variadic<Told> {
        told(pvp_talents(world).find(|it| Some(f64::from(it.id)) == id).map(|it| {
            values![it.id, world.talent_name(it), world.talent_icon(it), it.rank > 0, true, it.spell, true, it.tier, it.column, it.rank > 0, false]
        }))
    }

    fn C_ClassTalents.GetActiveConfigID(world: &World) -> Option<i32> { Some(world.talents(false)?.config_id()) }
    fn C_ClassTalents.GetTraitTreeForSpec(world: &World) -> Option<u32> { Some(world.talents(false)?.tree_id()) }
    fn C_Traits.HasValidInspectData(world: &World) -> bool { world.talents(true).is_some() }

    fn C_Traits.GetLoadoutSerializationVersion(_: &World) -> u32 { LOADOUT_VERSION }

    fn C_Traits.GenerateImportString(world: &World, config: f64) -> String {
        let player = world.player();
        let spec = player.spec.or_else(|| Specialization::of_class(player.shown_class().id, world.flavor()).next());
        let data = world.trait_config(config as i32);
        data.map(|data| data.export(spec.map_or(0, |spec| spec.id as u32))).unwrap_or_default()
    }

    fn C_Traits.GetConfigInfo(world: &World, id: f64) -> OrNothing<Told> {
        OrNothing(world.trait_config(id as i32).map(|data| Told(record! {
            ID: id, name: &data.name, treeIDs: Datum::from_iter([data.tree_id()]), type: COMBAT, usesSharedActionBars: false,
        })))
    }

    fn C_Traits.GetTreeNodes(world: &World, tree: f64) -> OrNothing<Vec<u32>> {
        let of_tree = configs(world).filter(|data| f64::from(data.tree_id()) == tree);
        let ids: std::collections::BTreeSet<u32> = of_tree.flat_map(TalentsData::in_trees).map(|talent| talent.id).collect();
        OrNothing(Some(ids.into_iter().collect()))
    }

    /// A node that only the other config has is not taken in this one.
    fn C_Traits.GetNodeInfo(world: &World, config: f64, id: f64) -> OrNothing<Told> {
        let config = world.trait_config(config as i32);
        let rank = node(config, id).map_or(0, |talent| talent.rank);
        let known = config.into_iter().chain(configs(world)).find_map(|data| node(Some(data), id));
        OrNothing(config.and(known).map(|it| Told(record! {
            ID: it.id, activeEntry: record! { entryID: it.id, rank: rank }, activeRank: rank, canPurchaseRank: false,
            canRefundRank: false, conditionIDs: none(), currentRank: rank, entryIDToRanksIncreased: none(),
            entryIDs: Datum::from_iter([it.id]), entryIDsWithCommittedRanks: Datum::from_iter((rank > 0).then_some(it.id)),
            flags: 0, groupIDs: none(), isAvailable: true, isCascadeRepurchasable: false, isDisplayError: false, isVisible: true,
            maxRanks: it.most_ranks(), meetsEdgeRequirements: true, posX: f64::from(it.column) * 600.0,
            posY: f64::from(it.tier) * 600.0, ranksIncreased: 0, ranksPurchased: rank, totalMaxRanks: it.most_ranks(), type: 0,
            visibleEdges: none(),
        })))
    }

    fn C_Traits.GetEntryInfo(world: &World, _: f64, id: f64) -> OrNothing<Told> {
        OrNothing(configs(world).find_map(|data| node(Some(data), id)).map(|it| Told(record! {
            conditionIDs: none(), definitionID: it.id, isAvailable: true, isDisplayError: false, maxRanks: it.most_ranks(), type: 1,
        })))
    }

    fn C_Traits.GetDefinitionInfo(world: &World, id: f64) -> OrNothing<Told> {
        OrNothing(configs(world).find_map(|data| node(Some(data), id)).map(|it| Told(record! {
            overrideIcon: it.icon.as_ref(), overrideName: it.name.as_ref(), spellID: it.spell,
        })))
    }
}
