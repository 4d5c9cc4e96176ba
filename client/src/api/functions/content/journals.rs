//! The journals of encounters, achievements and battle pets, and friendships.

use wowlua_vm::{Error, Result, Variadic};
use wowlua_world::content::achievements::AchievementData;
use wowlua_world::content::journal::{JournalEncounter, JournalInstance, link};
use wowlua_world::{Datum, World, record, values};

use super::super::collections::icon;
use super::super::services::{Nth, told};
use crate::State;
use crate::api::{OrNothing, api};
use crate::world::Told;

/// By default the selected one.
fn instance(world: &World, id: Option<f64>) -> Option<(u32, &JournalInstance)> {
    let journal = &world.content.journal;
    let id = id.map_or(journal.selected, |id| id as u32);
    Some((id, journal.instances.get(&id)?))
}

fn describe_instance((id, it): (u32, &JournalInstance)) -> Vec<Datum> {
    values![&it.name, &it.description, 0, 0, 0, 0, 0, link(0, id, &it.name), true, it.instance]
}

fn describe_encounter(world: &World, (owner, it): (u32, &JournalEncounter)) -> Vec<Datum> {
    let (root, instance) =
        (it.sections.first().map_or(0, |first| first.id), world.content.journal.instances[&owner].instance);
    values![&it.name, &it.description, it.id, root, link(1, it.id, &it.name), owner, it.encounter, instance]
}

fn achievement(world: &World, id: f64) -> Option<&AchievementData> {
    world.content.achievements.get(&(id as u32))
}

fn has_tier(state: &State) -> bool {
    const CATACLYSM: u32 = 3;
    state.config.flavor.expansion() >= CATACLYSM || !state.world().content.journal.instances.is_empty()
}

api! {
    /// All instances are in one tier, that of the flavor's expansion. Before Cataclysm the journal is empty.
    fn EJ_GetNumTiers(state: &State) -> u8 { has_tier(state).into() }
    fn EJ_GetCurrentTier(_: &State) -> u8 { 1 }

    fn EJ_GetTierInfo(state: &State, tier: Option<f64>) -> OrNothing<(String, String)> {
        let name = state.config.global_string(&format!("EXPANSION_NAME{}", state.config.flavor.expansion()));
        OrNothing(name.filter(|_| tier == Some(1.0) && has_tier(state)).map(|name| (name.to_string(), link(3, 1, &name))))
    }

    fn EJ_SelectInstance(world: &mut World, id: Option<f64>) { world.content.journal.selected = id.unwrap_or_default() as u32 }
    fn EJ_GetInstanceInfo(world: &World, id: Option<f64>) -> Variadic<Told> { told(instance(world, id).map(describe_instance)) }

    fn EJ_GetInstanceByIndex(world: &World, index: Nth, is_raid: bool) -> Variadic<Told> {
        let found = world.content.journal.instances.iter().filter(|(_, it)| it.raid == is_raid).nth(index.0);
        told(found.map(|(&id, it)| [values![id], describe_instance((id, it))].concat()))
    }

    fn EJ_GetEncounterInfo(world: &World, id: Option<f64>) -> Variadic<Told> {
        let found = world.content.journal.encounters().find(|(_, it)| Some(f64::from(it.id)) == id);
        told(found.map(|found| describe_encounter(world, found)))
    }

    fn EJ_GetEncounterInfoByIndex(world: &World, index: Nth, owner: Option<f64>) -> Variadic<Told> {
        told(instance(world, owner).and_then(|(id, it)| Some(describe_encounter(world, (id, it.encounters.get(index.0)?)))))
    }

    fn C_EncounterJournal.GetEncounterJournalLink(_: &World, kind: u8, id: f64, text: String) -> String { link(kind, id as u32, &text) }

    fn C_EncounterJournal.GetSectionInfo(world: &World, id: f64) -> OrNothing<Told> {
        OrNothing(world.content.journal.section(id as u32).map(|(it, next)| Told(record! {
            abilityIcon: world.spell_icon(it.spell), creatureDisplayID: 0, description: &it.description,
            filteredByDifficulty: false, headerType: 2, link: link(2, it.id, &it.title), siblingSectionID: next.map(|next| next.id),
            spellID: it.spell, startsOpen: false, title: &it.title, uiModelSceneID: 0,
        })))
    }

    /// Every one was earned on the first day of 2026.
    fn GetAchievementInfo(world: &World, id: f64) -> Variadic<Told> {
        told(achievement(world, id).map(|it| {
            let [month, day, year] = [1, 1, 26].map(|number| it.completed.then_some(number));
            values![
                id, &it.name, it.points, it.completed, month, day, year, &it.description, 0, icon(&it.icon), "", false, it.completed,
                if it.completed { world.player().name.clone() } else { String::new() }, false,
            ]
        }))
    }

    fn GetAchievementLink(world: &World, id: f64) -> OrNothing<String> {
        let stand_in = || world.stand_ins.is_on.then(|| format!("Achievement {id}"));
        let (it, guid) = (achievement(world, id), &world.player().guid);
        let earned = if it.is_some_and(|it| it.completed) { "1:1:1:26" } else { "0:0:0:-1" };
        let name = it.map(|it| it.name.clone()).or_else(stand_in);
        OrNothing(name.map(|name| format!("|cffffff00|Hachievement:{id}:{guid}:{earned}:0:0:0:0|h[{name}]|h|r")))
    }

    fn GetAchievementNumCriteria(world: &World, id: f64) -> usize { achievement(world, id).map_or(0, |it| it.criteria.len()) }

    fn GetAchievementCriteriaInfo(world: &World, id: f64, index: Nth) -> Result<Variadic<Told>> {
        let Some(achievement) = achievement(world, id) else {
            if world.stand_ins.is_on {
                return Ok(told(Some(values![format!("Criterion of {id}"), 0, false, 0, 1, "", 0, 0, "0", 0, true, 0, 0])));
            }
            return Err(Error::runtime(format!("achievement {id} is not defined; see mock.defineAchievement")));
        };
        let it = achievement.criteria.get(index.0).ok_or_else(|| Error::runtime("GetAchievementCriteriaInfo: criteria not found"))?;
        Ok(told(Some(values![
            &it.text, 0, it.quantity >= it.goal(), it.quantity, it.goal(), &world.player().name, 0, it.asset,
            it.quantity.to_string(), it.id, true, 0, 0,
        ])))
    }

    fn C_PetBattles.IsInBattle(world: &World) -> bool { world.content.in_pet_battle }

    fn C_PetJournal.GetPetInfoBySpeciesID(world: &World, id: f64) -> Variadic<Told> {
        told(world.content.species.get(&(id as u32)).map(|it| {
            values![&it.name, icon(&it.icon), it.pet_type.max(1), it.npc, "", &it.description, false, true, true, false, true, 0]
        }))
    }

    /// Any other faction has the ID 0 here.
    fn C_GossipInfo.GetFriendshipReputation(world: &World, id: f64) -> Told {
        let found = world.content.friendships.get(&(id as u32));
        let it = found.cloned().unwrap_or_default();
        Told(record! {
            friendshipFactionID: found.map_or(0.0, |_| id), maxRep: it.max_rep, name: found.map(|it| &it.name),
            nextThreshold: it.next_threshold, reaction: it.reaction, reactionThreshold: it.reaction_threshold,
            reversedColor: false, standing: it.standing, text: "", texture: 0,
        })
    }
}
