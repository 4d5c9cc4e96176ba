//! Currencies, renown, mounts, toys and appearances. Their lists are in the order of their IDs.

use std::collections::BTreeMap;

use wowlua_vm::{Value, Variadic};
use wowlua_world::character::{CurrencyData, CurrencyRow};
use wowlua_world::data::Id;
use wowlua_world::{Datum, World, record, values};

use super::services::told;
use super::spells::SpellId;
use crate::State;
use crate::api::{OrNothing, api};
use crate::world::Told;

/// Real factions differ; this is the most common.
const HIGHEST_RENOWN: u32 = 20;

fn nth_id<T>(map: &BTreeMap<u32, T>, index: f64) -> Option<u32> {
    map.keys().nth((index as usize).checked_sub(1)?).copied()
}

pub(super) fn icon(icon: &Option<Id>) -> &Id {
    icon.as_ref().unwrap_or(&Id::NO_ICON)
}

fn currency(world: &World, id: Option<u32>) -> Option<(u32, &CurrencyData)> {
    Some((id?, world.collections.currencies.get(&id?)?))
}

/// A row's ID and data, and for a header whether it is expanded. A header reads as an empty currency 0.
fn described(world: &World, row: Option<CurrencyRow>) -> Option<(u32, CurrencyData, Option<bool>)> {
    Some(match row? {
        CurrencyRow::Currency(id) => (id, world.collections.currencies.get(&id)?.clone(), None),
        CurrencyRow::Header { name, is_expanded } => {
            let (name, icon) = (Some(name.to_owned()), Some(Id::Number(0)));
            (0, CurrencyData { name, icon, quantity: Some(0), ..CurrencyData::default() }, Some(is_expanded))
        }
    })
}

fn currency_info(world: &World, row: Option<CurrencyRow>) -> OrNothing<Told> {
    OrNothing(described(world, row).map(|(id, it, expanded)| {
        Told(record! {
            currencyID: id,
            name: it.name.as_ref(),
            iconFileID: icon(&it.icon),
            quantity: it.quantity,
            maxQuantity: it.max_quantity.unwrap_or_default(),
            totalEarned: it.quantity,
            trackedQuantity: 0,
            description: "",
            quality: 1,
            discovered: true,
            currencyListDepth: u32::from(it.header.is_some()),
            isHeader: expanded.is_some(),
            isHeaderExpanded: expanded == Some(true),
            isShowInBackpack: false,
            isTradeable: false,
            isTypeUnused: false,
            isAccountWide: false,
            isAccountTransferable: false,
            canEarnPerWeek: false,
            maxWeeklyQuantity: 0,
            quantityEarnedThisWeek: 0,
            rechargingAmountPerCycle: 0,
            rechargingCycleDurationMS: 0,
            useTotalEarnedForMaxQty: false,
        })
    }))
}

pub(super) fn currency_link(world: &World, id: Option<u32>) -> Option<String> {
    let stand_in = || id.filter(|_| world.stand_ins.is_on).map(|id| format!("Currency {id}"));
    let name = currency(world, id).map_or_else(stand_in, |(_, it)| it.name.clone())?;
    Some(format!("|cffffffff|Hcurrency:{}:0|h[{name}]|h|r", id?))
}

fn mount_info(world: &World, id: Option<u32>) -> Variadic<Told> {
    told(id.and_then(|id| {
        let it = world.collections.mounts.get(&id)?;
        let (name, is_collected) =
            (it.name.clone().unwrap_or_else(|| format!("Mount {id}")), it.collected != Some(false));
        Some(values![
            name,
            it.spell,
            icon(&it.icon),
            false,
            is_collected,
            0,
            it.favorite,
            false,
            Datum::Nil,
            false,
            is_collected,
            id,
            false
        ])
    }))
}

fn has_toy(world: &World, item: f64) -> bool {
    world.collections.toys.get(&(item as u32)).is_some_and(|toy| toy.collected != Some(false))
}

api! {
    fn C_CurrencyInfo.GetCurrencyInfo(cx: Context<'gc>, id: f64) -> wowlua_vm::Result<OrNothing<wowlua_vm::Value<'gc>>> {
        let known = currency_info(&crate::State::of(cx).world(), Some(CurrencyRow::Currency(id as u32)));
        crate::api::or_blank(cx, known, "CurrencyInfo")
    }
    fn C_CurrencyInfo.GetCurrencyLink(world: &World, id: f64) -> Option<String> {
        currency_link(world, Some(id as u32))
    }
    fn C_CurrencyInfo.GetCurrencyListSize(world: &World) -> usize { world.collections.currency_rows().len() }
    fn GetCurrencyListSize(world: &World) -> usize { world.collections.currency_rows().len() }

    fn C_CurrencyInfo.GetCurrencyListInfo(world: &World, index: f64) -> OrNothing<Told> {
        currency_info(world, world.collections.currency_row(index as usize))
    }

    fn C_CurrencyInfo.GetCurrencyListLink(world: &World, index: f64) -> Option<String> {
        let CurrencyRow::Currency(id) = world.collections.currency_row(index as usize)? else { return None };
        currency_link(world, Some(id))
    }

    fn C_CurrencyInfo.ExpandCurrencyList(world: &mut World, index: f64, expand: bool) {
        world.collections.expand_currency_header(index as usize, expand)
    }

    /// 1 expands and 0 collapses. Addons pass booleans too.
    fn ExpandCurrencyList(cx: Context<'gc>, index: f64, expand: Value<'gc>) {
        let expand = expand.to_number().map_or(expand.as_boolean() == Some(true), |flag| flag != 0.0);
        State::of(cx).world_mut().collections.expand_currency_header(index as usize, expand)
    }

    fn GetCurrencyListInfo(world: &World, index: f64) -> Variadic<Told> {
        told(described(world, world.collections.currency_row(index as usize)).map(|(id, it, expanded)| {
            let most = it.max_quantity.unwrap_or_default();
            values![
                it.name.as_ref(),
                expanded.is_some(),
                expanded == Some(true),
                false,
                false,
                it.quantity,
                icon(&it.icon),
                most,
                false,
                0,
                Datum::Nil,
                id
            ]
        }))
    }

    fn C_MajorFactions.GetMajorFactionIDs(world: &World) -> Vec<u32> {
        world.collections.renown.keys().copied().collect()
    }

    fn C_MajorFactions.GetCurrentRenownLevel(world: &World, id: f64) -> u32 {
        world.collections.renown.get(&(id as u32)).copied().unwrap_or_default()
    }

    fn C_MajorFactions.HasMaximumRenown(world: &World, id: f64) -> bool {
        world.collections.renown.get(&(id as u32)).is_some_and(|&level| level >= HIGHEST_RENOWN)
    }

    fn C_MajorFactions.GetMajorFactionData(world: &World, id: f64) -> Option<Told> {
        let level = *world.collections.renown.get(&(id as u32))?;
        Some(Told(record! {
            factionID: id,
            name: format!("Faction {id}"),
            renownLevel: level,
            maxLevel: level.max(HIGHEST_RENOWN),
            renownLevelThreshold: 2500,
            renownReputationEarned: 0,
            isUnlocked: true,
            expansionID: world.flavor().expansion(),
            description: "",
            textureKit: "",
            highlights: Datum::List(Vec::new()),
            bountySetID: 0,
            uiPriority: 0,
            celebrationSoundKit: 0,
            renownFanfareSoundKitID: 0,
            useJourneyUnlockToast: false,
        }))
    }

    fn C_MountJournal.GetMountIDs(world: &World) -> Vec<u32> {
        world.collections.mounts.keys().copied().collect()
    }
    fn C_MountJournal.GetNumMounts(world: &World) -> usize { world.collections.mounts.len() }
    fn C_MountJournal.GetNumDisplayedMounts(world: &World) -> usize { world.collections.mounts.len() }
    fn C_MountJournal.GetMountInfoByID(world: &World, id: f64) -> Variadic<Told> {
        mount_info(world, Some(id as u32))
    }
    fn C_MountJournal.GetDisplayedMountID(world: &World, index: f64) -> Option<u32> {
        nth_id(&world.collections.mounts, index)
    }

    fn C_MountJournal.GetDisplayedMountInfo(world: &World, index: f64) -> Variadic<Told> {
        mount_info(world, nth_id(&world.collections.mounts, index))
    }

    fn C_MountJournal.GetMountFromSpell(world: &World, spell: SpellId) -> Option<u32> {
        world.collections.mounts.iter().find(|(_, mount)| Some(mount.spell) == spell.0).map(|(&id, _)| id)
    }

    fn PlayerHasToy(world: &World, item: f64) -> bool { has_toy(world, item) }
    fn C_ToyBox.IsToyUsable(world: &World, item: f64) -> bool { has_toy(world, item) }
    fn C_ToyBox.GetNumToys(world: &World) -> usize { world.collections.toys.len() }
    fn C_ToyBox.GetNumFilteredToys(world: &World) -> usize { world.collections.toys.len() }
    fn C_ToyBox.GetNumTotalDisplayedToys(world: &World) -> usize { world.collections.toys.len() }

    fn C_ToyBox.GetNumLearnedDisplayedToys(world: &World) -> usize {
        world.collections.toys.values().filter(|toy| toy.collected != Some(false)).count()
    }

    fn C_ToyBox.GetToyFromIndex(world: &World, index: f64) -> i64 {
        nth_id(&world.collections.toys, index).map_or(-1, i64::from)
    }

    fn C_ToyBox.GetIsFavorite(world: &World, item: f64) -> bool {
        world.collections.toys.get(&(item as u32)).is_some_and(|toy| toy.favorite)
    }

    fn C_ToyBox.GetToyInfo(world: &World, id: f64) -> Variadic<Told> {
        told(world.collections.toys.get(&(id as u32)).map(|toy| {
            let item = world.items.get(id as u32);
            let name = toy
                .name
                .clone()
                .or(item.map(|item| item.name.clone()))
                .unwrap_or_else(|| format!("Item {id}"));
            let icon = toy.icon.as_ref().or(item.map(|item| item.icon())).unwrap_or(&Id::NO_ICON);
            values![id, name, icon, toy.favorite, false, item.map_or(1, |item| item.quality)]
        }))
    }

    fn C_TransmogCollection.PlayerHasTransmogItemModifiedAppearance(world: &World, id: f64) -> bool {
        world.collections.appearances.collected.contains(&(id as u32))
    }

    fn C_TransmogCollection.PlayerKnowsSource(world: &World, id: f64) -> bool {
        world.collections.appearances.collected.contains(&(id as u32))
    }

    fn C_TransmogCollection.GetIsAppearanceFavorite(world: &World, id: f64) -> bool {
        world.collections.appearances.favorites.contains(&(id as u32))
    }
}
