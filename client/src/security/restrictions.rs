//! Combat lockdown and the restrictions behind secret values, as addons ask about them.

use wowlua_vm::Value;
use wowlua_world::{PowerType, Restriction, Secrecy, Subject, World, has_open_cooldown};

use crate::State;
use crate::api::api;

pub(crate) fn in_lockdown(state: &State) -> bool {
    state.world().in_lockdown()
}

fn is_secret(world: &World, secrecy: Secrecy) -> bool {
    world.is_secret(secrecy, Subject::default())
}

fn is_secret_for(world: &World, secrecy: Secrecy, unit: &[u8], power_type: Option<i32>) -> bool {
    world.is_secret(secrecy, Subject { unit: Some(unit), power_type, ..Subject::default() })
}

/// `Enum.SecrecyLevel`: `ContextuallySecret`, or else `NeverSecret`.
fn level(world: &World, can_be_secret: bool) -> i32 {
    if can_be_secret && world.flavor().has_secrets() { 2 } else { 0 }
}

api! {
    fn InCombatLockdown(world: &World) -> bool {
        world.in_lockdown()
    }

    fn C_RestrictedActions.GetAddOnRestrictionState(world: &World, kind: i32) -> u8 {
        Restriction::from_number(kind).map(|kind| world.restriction_state(kind)).unwrap_or_default() as u8
    }

    /// False for every restriction while a change to one is being announced.
    fn C_RestrictedActions.IsAddOnRestrictionActive(state: &State, kind: i32) -> bool {
        !state.api.in_restriction_event.get()
            && Restriction::from_number(kind).is_some_and(|kind| state.world().is_restricted(kind))
    }

    fn C_ChatInfo.InChatMessagingLockdown(world: &World) -> bool { is_secret(world, Secrecy::Chat) }

    fn C_Secrets.HasSecretRestrictions(world: &World) -> bool { world.flavor().has_secrets() }

    fn C_Secrets.ShouldAurasBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Auras) }
    fn C_Secrets.ShouldSpellAuraBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Auras) }
    fn C_Secrets.ShouldUnitAuraIndexBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Auras) }
    fn C_Secrets.ShouldUnitAuraInstanceBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Auras) }
    fn C_Secrets.ShouldUnitAuraSlotBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Auras) }

    fn C_Secrets.ShouldCooldownsBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }
    fn C_Secrets.ShouldActionCooldownBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }
    fn C_Secrets.ShouldSpellCooldownBeSecret(world: &World, spell: Value) -> bool {
        world.is_secret(Secrecy::Cooldowns, Subject { spell: spell.to_number().map(|id| id as u32), ..Subject::default() })
    }
    fn C_Secrets.ShouldSpellBookItemCooldownBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }
    fn C_Secrets.ShouldTotemSlotBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }
    fn C_Secrets.ShouldTotemSpellBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }
    fn C_Secrets.ShouldUnitStatsBeSecret(world: &World) -> bool { is_secret(world, Secrecy::Cooldowns) }

    fn C_Secrets.ShouldUnitIdentityBeSecret(world: &World, unit: &[u8]) -> bool {
        is_secret_for(world, Secrecy::Identity, unit, None)
    }

    fn C_Secrets.ShouldUnitHealthMaxBeSecret(world: &World, unit: &[u8]) -> bool {
        is_secret_for(world, Secrecy::HealthMax, unit, None)
    }

    fn C_Secrets.ShouldUnitPowerBeSecret(world: &World, unit: &[u8], power_type: Option<i32>) -> bool {
        is_secret_for(world, Secrecy::Power, unit, power_type)
    }

    fn C_Secrets.ShouldUnitPowerMaxBeSecret(world: &World, unit: &[u8], power_type: Option<i32>) -> bool {
        is_secret_for(world, Secrecy::PowerMax, unit, power_type)
    }

    fn C_Secrets.ShouldUnitSpellCastBeSecret(world: &World, unit: &[u8]) -> bool {
        is_secret_for(world, Secrecy::Casts, unit, None)
    }

    fn C_Secrets.ShouldUnitSpellCastingBeSecret(world: &World, unit: &[u8]) -> bool {
        is_secret_for(world, Secrecy::Casts, unit, None)
    }

    fn C_Secrets.ShouldUnitComparisonBeSecret(world: &World, one: &[u8], other: &[u8]) -> bool {
        world.is_secret(Secrecy::Comparison, Subject { unit: Some(one), other_unit: Some(other), ..Subject::default() })
    }

    /// The client refuses some pairs, but no source lists them.
    fn C_Secrets.CanCompareUnitTokens(_: &World) -> bool { true }

    fn C_Secrets.GetPowerTypeSecrecy(world: &World, power_type: i32) -> i32 {
        level(world, !PowerType::from_number(power_type).is_some_and(PowerType::is_never_secret))
    }

    fn C_Secrets.GetSpellAuraSecrecy(world: &World) -> i32 { level(world, true) }
    fn C_Secrets.GetSpellCastSecrecy(world: &World) -> i32 { level(world, true) }
    fn C_Secrets.GetSpellCooldownSecrecy(world: &World, spell: Value) -> i32 {
        level(world, !spell.to_number().is_some_and(|id| has_open_cooldown(id as u32)))
    }
}
