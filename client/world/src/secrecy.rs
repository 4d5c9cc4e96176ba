//! When the API's conditionally secret values are secret.

use crate::Restriction::{ChallengeMode, Chat, Combat, Encounter, Map, PvPMatch};
use crate::spells::GLOBAL_COOLDOWN;
use crate::{PLAYER, Restriction, World};

/// A condition under which a function's results, or an event's payload, are secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrecy {
    Always,
    Under(Restriction),
    Auras,
    /// Cooldowns, totems and the character's stats, which are secret whenever auras are.
    Cooldowns,
    Chat,
    Identity,
    HealthMax,
    Power,
    PowerMax,
    Casts,
    Comparison,
    LossOfControl,
    ThreatState,
    ThreatValues,
}

/// What a call or an event is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Subject<'a> {
    /// A token, or a GUID.
    pub unit: Option<&'a [u8]>,
    pub other_unit: Option<&'a [u8]>,
    /// An `Enum.PowerType`. Without one, the unit's shown power.
    pub power_type: Option<i32>,
    pub spell: Option<u32>,
}

/// Whether the game leaves a spell's cooldown open to addons at all times. It does for the global cooldown,
/// the group's resurrections and skyriding. There may be more.
pub fn has_open_cooldown(spell: u32) -> bool {
    [GLOBAL_COOLDOWN, 20_484, 361_584, 372_608, 372_610, 425_782].contains(&spell)
}

impl Secrecy {
    /// The condition that a flag of the documentation names, if it depends on the world.
    pub fn from_flag(flag: &str) -> Option<Self> {
        Some(match flag {
            "SecretReturns" | "SecretPayloads" => Self::Always,
            "SecretWhenInCombat" => Self::Under(Combat),
            "SecretWhenEncounterEvent" => Self::Under(Encounter),
            "SecretInActivePvPMatch" => Self::Under(PvPMatch),
            "SecretOnRestrictedMaps" => Self::Under(Map),
            "SecretWhenAurasRestricted" | "SecretWhenUnitAuraRestricted" => Self::Auras,
            "SecretWhenCooldownsRestricted"
            | "SecretWhenTotemSlotSecret"
            | "SecretWhenUnitStatsRestricted" => Self::Cooldowns,
            "SecretInChatMessagingLockdown" => Self::Chat,
            "SecretWhenUnitIdentityRestricted" | "SecretWhenUnitNameIdentityRestricted" => Self::Identity,
            "SecretWhenUnitHealthMaxRestricted" => Self::HealthMax,
            "SecretWhenUnitPowerRestricted" => Self::Power,
            "SecretWhenUnitPowerMaxRestricted" => Self::PowerMax,
            "SecretWhenUnitSpellCastRestricted" => Self::Casts,
            "SecretWhenUnitComparisonRestricted" => Self::Comparison,
            "SecretWhenLossOfControlInfoRestricted" => Self::LossOfControl,
            "SecretWhenUnitThreatStateRestricted" => Self::ThreatState,
            "SecretWhenUnitThreatValuesRestricted" => Self::ThreatValues,
            _ => return None,
        })
    }
}

impl World {
    pub fn is_secret(&self, secrecy: Secrecy, subject: Subject) -> bool {
        let under = |kinds: &[_]| kinds.iter().any(|&kind| self.is_restricted(kind));
        let token = subject.unit.unwrap_or(b"player");
        let unit = || self.unit(token);
        let is_npc = || unit().is_some_and(|unit| !unit.is_player_controlled());
        let has_secret_power = || {
            let power = unit().and_then(|unit| unit.power(subject.power_type));
            power.is_some_and(|power| !power.kind.is_never_secret())
        };
        let is_ally = |token| self.unit(token).is_some_and(|unit| self.is_with_player(unit.id));
        // Threat is open to addons between one of the group and a creature.
        let is_foreign_threat = || subject.other_unit.is_some_and(|other| !is_ally(token) && !is_ally(other));
        let tokens = || subject.unit.into_iter().chain(subject.other_unit);
        self.flavor().has_secrets()
            && match secrecy {
                Secrecy::Always => true,
                Secrecy::Under(kind) => under(&[kind]),
                Secrecy::Cooldowns if subject.spell.is_some_and(has_open_cooldown) => false,
                Secrecy::Auras | Secrecy::Cooldowns => under(&[Combat, Encounter, ChallengeMode, PvPMatch]),
                Secrecy::Chat => under(&[Encounter, ChallengeMode, PvPMatch, Map, Chat]),
                // The documentation names no map, but addons read creatures' names in the open world.
                Secrecy::Identity => under(&[Map]) && tokens().any(|token| self.passes_a_stranger(token)),
                Secrecy::HealthMax => is_npc(),
                Secrecy::Power => has_secret_power(),
                Secrecy::PowerMax => is_npc() && has_secret_power(),
                Secrecy::Casts => unit().is_some_and(|unit| unit.id != PLAYER && unit.owner != Some(PLAYER)),
                Secrecy::Comparison => under(&[Map]) && tokens().any(|token| before_target(token).is_some()),
                Secrecy::LossOfControl => unit().is_some_and(|unit| unit.id != PLAYER),
                Secrecy::ThreatState => is_foreign_threat(),
                Secrecy::ThreatValues => is_foreign_threat() || tokens().any(is_boss),
            }
    }

    /// Whether a token, or a GUID, leads to or through a creature that is not with the player.
    fn passes_a_stranger(&self, token: &[u8]) -> bool {
        let chain = std::iter::successors(Some(token), |token| before_target(token));
        let is_stranger = |token| {
            let unit = self.unit(token).or_else(|| self.unit_by_guid(token));
            unit.is_some_and(|unit| !unit.is_player_controlled() && !self.is_with_player(unit.id))
        };
        chain.take(LONGEST_CHAIN).any(is_stranger)
    }
}

/// Each link is resolved anew, so a token of absurd length must not be followed to its end.
const LONGEST_CHAIN: usize = 16;

/// `boss1` of `boss1target`.
fn before_target(token: &[u8]) -> Option<&[u8]> {
    let (start, end) = token.split_last_chunk::<6>()?;
    (!start.is_empty() && end.eq_ignore_ascii_case(b"target")).then_some(start)
}

fn is_boss(token: &[u8]) -> bool {
    token.first_chunk::<4>().is_some_and(|start| start.eq_ignore_ascii_case(b"boss"))
}
