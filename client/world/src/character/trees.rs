//! The three talent trees that each class has on vanilla and tbc.

use wowlua_api::Flavor;

use crate::World;

pub struct TalentTree {
    pub id: i32,
    pub name: &'static str,
    /// The start of the file names of its picture. Addons tell trees apart by it in any language.
    pub background: &'static str,
    pub points_spent: u32,
}

#[rustfmt::skip]
fn trees_of(class_id: i32) -> Option<[(i32, &'static str, &'static str); 3]> {
    Some(match class_id {
        1 => [(161, "Arms", "WarriorArms"), (164, "Fury", "WarriorFury"), (163, "Protection", "WarriorProtection")],
        2 => [(382, "Holy", "PaladinHoly"), (383, "Protection", "PaladinProtection"), (381, "Retribution", "PaladinCombat")],
        3 => [(361, "Beast Mastery", "HunterBeastMastery"), (363, "Marksmanship", "HunterMarksmanship"), (362, "Survival", "HunterSurvival")],
        4 => [(182, "Assassination", "RogueAssassination"), (181, "Combat", "RogueCombat"), (183, "Subtlety", "RogueSubtlety")],
        5 => [(201, "Discipline", "PriestDiscipline"), (202, "Holy", "PriestHoly"), (203, "Shadow", "PriestShadow")],
        7 => [(261, "Elemental", "ShamanElementalCombat"), (263, "Enhancement", "ShamanEnhancement"), (262, "Restoration", "ShamanRestoration")],
        8 => [(81, "Arcane", "MageArcane"), (41, "Fire", "MageFire"), (61, "Frost", "MageFrost")],
        9 => [(302, "Affliction", "WarlockCurses"), (303, "Demonology", "WarlockSummoning"), (301, "Destruction", "WarlockDestruction")],
        11 => [(283, "Balance", "DruidBalance"), (281, "Feral Combat", "DruidFeralCombat"), (282, "Restoration", "DruidRestoration")],
        _ => return None,
    })
}

impl World {
    /// The player's tree with this number, from 1.
    pub fn talent_tree(&self, tab: u32) -> Option<TalentTree> {
        let has_trees = matches!(self.flavor(), Flavor::Vanilla | Flavor::Tbc);
        let trees = trees_of(self.player().shown_class().id).filter(|_| has_trees)?;
        let &(id, name, background) = trees.get(tab.checked_sub(1)? as usize)?;
        let talents = self.talents(false).into_iter().flat_map(|data| data.in_trees());
        let points_spent = talents.filter(|it| it.tab == tab).fold(0, |sum, it| it.rank.saturating_add(sum));
        Some(TalentTree { id, name, background, points_spent })
    }
}
