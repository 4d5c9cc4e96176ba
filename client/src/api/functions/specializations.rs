//! Specializations. A character that was given none has its class's first.

use wowlua_world::character::Specialization;
use wowlua_world::units::Role;
use wowlua_world::{Class, World};

use super::units::is;
use crate::api::{OrNothing, api};

/// The question mark.
const TREE_ICON: u32 = 134_400;

fn of_class(world: &World, class_id: i32) -> impl Iterator<Item = &'static Specialization> {
    Specialization::of_class(class_id, world.flavor())
}

fn at(world: &World, class_id: Option<i32>, position: i32) -> Option<&'static Specialization> {
    let index = usize::try_from(position).ok()?.checked_sub(1)?;
    of_class(world, class_id.unwrap_or(world.player().shown_class().id)).nth(index)
}

fn by_id(world: &World, id: i32) -> Option<&'static Specialization> {
    Specialization::of(world.flavor()).find(|spec| spec.id == id)
}

/// We have no descriptions. No specialization is recommended, and each is allowed for a boost.
fn summary(
    world: &World,
    spec: &Specialization,
) -> (i32, &'static str, &'static str, u32, &'static str, bool, bool) {
    (spec.id, spec.name(world.flavor()), "", spec.icon, spec.role.word(), false, true)
}

/// Where there are no specializations, anyone may take any role.
fn available_roles(world: &World, unit: &[u8]) -> (bool, bool, bool) {
    let can_take = |role| {
        is(world, unit, |unit| {
            let mut specs = of_class(world, unit.shown_class().id).peekable();
            specs.peek().is_none() || specs.any(|spec| spec.role == role)
        })
    };
    [Role::Tank, Role::Healer, Role::Damager].map(can_take).into()
}

api! {
    fn C_SpecializationInfo.IsInitialized(_: &World) -> bool { true }

    fn C_SpecializationInfo.GetSpecialization(
        world: &World,
        inspected: bool,
        of_pet: bool,
    ) -> Option<usize> {
        let player = world.player();
        let mut specs = of_class(world, player.shown_class().id).filter(|_| !inspected && !of_pet);
        let index = specs.position(|spec| player.spec.is_none_or(|own| own == spec));
        // Where classes have none, the documentation still promises a number. Which one is unconfirmed.
        index.or((!inspected && !of_pet).then_some(0)).map(|index| index + 1)
    }

    fn C_SpecializationInfo.GetSpecializationInfo(
        world: &World,
        position: i32,
        inspected: bool,
        of_pet: bool,
        _: Option<&[u8]>,
        _: Option<f64>,
        _: Option<f64>,
        class_id: Option<i32>,
    ) -> (i32, Option<&str>, Option<&str>, Option<u32>, Option<&str>, Option<i32>, u32, Option<&str>, i32, bool)
    {
        if let Some(tree) = world.talent_tree(position as u32).filter(|_| !of_pet && !inspected) {
            return (tree.id, Some(tree.name), Some(""), Some(TREE_ICON), None, None, tree.points_spent, Some(tree.background), 0, true);
        }
        let spec = at(world, class_id, position).filter(|_| !of_pet);
        let (name, role) = spec.map(|spec| (spec.name(world.flavor()), spec.role.word())).unzip();
        let (icon, stat) = spec.map(|spec| (spec.icon, spec.primary_stat)).unzip();
        (spec.map_or(0, |spec| spec.id), name, spec.map(|_| ""), icon, role, stat, 0, None, 0, true)
    }

    fn C_SpecializationInfo.GetNumSpecializationsForClassID(world: &World, class_id: i32) -> usize {
        of_class(world, class_id).count()
    }

    fn GetNumSpecializations(world: &World) -> usize {
        of_class(world, world.player().shown_class().id).count()
    }

    fn GetSpecializationInfoByID(
        world: &World,
        id: Option<i32>,
    ) -> OrNothing<(i32, &str, &str, u32, &str, &str, &str)> {
        OrNothing(id.and_then(|id| by_id(world, id)).and_then(|spec| {
            let class = Class::ALL.iter().find(|class| class.id == spec.class_id)?;
            Some((
                spec.id,
                spec.name(world.flavor()),
                "",
                spec.icon,
                spec.role.word(),
                class.file,
                class.name,
            ))
        }))
    }

    fn GetSpecializationInfoForClassID(
        world: &World,
        class_id: i32,
        position: i32,
    ) -> OrNothing<(i32, &str, &str, u32, &str, bool, bool)> {
        OrNothing(at(world, Some(class_id), position).map(|spec| summary(world, spec)))
    }

    fn GetSpecializationInfoForSpecID(
        world: &World,
        id: i32,
    ) -> OrNothing<(i32, &str, &str, u32, &str, bool, bool)> {
        OrNothing(by_id(world, id).map(|spec| summary(world, spec)))
    }

    fn GetSpecializationNameForSpecID(world: &World, id: i32) -> Option<&str> {
        Some(by_id(world, id)?.name(world.flavor()))
    }

    fn GetSpecializationRole(world: &World, position: i32) -> Option<&str> {
        Some(at(world, None, position)?.role.word())
    }
    fn GetSpecializationRoleEnum(world: &World, position: i32) -> Option<i32> {
        Some(at(world, None, position)?.role as i32)
    }
    fn GetSpecializationRoleByID(world: &World, id: i32) -> Option<&str> {
        Some(by_id(world, id)?.role.word())
    }
    fn GetSpecializationRoleEnumByID(world: &World, id: i32) -> Option<i32> {
        Some(by_id(world, id)?.role as i32)
    }

    fn UnitGetAvailableRoles(world: &World, unit: &[u8]) -> (bool, bool, bool) { available_roles(world, unit) }
    fn C_LFGList.GetAvailableRoles(world: &World) -> (bool, bool, bool) { available_roles(world, b"player") }

    fn HasLootSpecializations(world: &World) -> bool { of_class(world, world.player().shown_class().id).next().is_some() }
    fn GetLootSpecialization(world: &World) -> i32 { world.progress.loot_spec }

    fn SetLootSpecialization(world: &mut World, id: i32) {
        if id == 0 || of_class(world, world.player().shown_class().id).any(|spec| spec.id == id) {
            world.progress.loot_spec = id;
            world.announce("PLAYER_LOOT_SPEC_UPDATED", Vec::new());
        }
    }
}
