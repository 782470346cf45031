//! All content: its schema, and the one function that reads and validates it.

mod action;
mod body;
mod catalog;
mod checks;
mod describe;
mod diff;
mod emission;
mod estimate;
mod ids;
mod labels;
mod listing;
mod load;
mod look;
mod pair;
mod planet;
mod power;
mod renames;
mod save;
mod sound;
mod sources;
mod warnings;
mod watch;
mod wave;
mod weapon;
mod words;
mod workbench;

use std::sync::Arc;

pub use action::*;
use bevy::platform::collections::HashMap;
pub use body::*;
pub use catalog::{Catalog, Entry};
pub use diff::Change;
pub use emission::*;
pub use estimate::{BURNS_A_SECOND, Meeting};
pub use ids::*;
pub use load::{Content, Draft};
pub use look::*;
pub use pair::{Hand, Pair};
pub use planet::*;
pub use power::*;
pub use renames::Renames;
pub use save::SaveError;
pub use sound::{Sound, Voice};
pub use sources::{FILES, Folder, Sources};
pub use watch::{Loaded, Watcher};
pub use wave::{Breed, Stage};
pub use weapon::*;
pub use words::{Line, Tone, brief, capitalised, counted, numeral, one_line};
pub use workbench::Workbench;

use crate::{rules::Rules, schema::Sheet};

/// A valid set of balance files. Every id in it names an entry.
#[derive(Debug)]
pub struct Balance {
    pub rules: Rules,
    pub statuses: Catalog<Status>,
    pub weapons: Catalog<Weapon>,
    pub powers: Catalog<Power>,
    pub perks: Catalog<Perk>,
    pub characters: Catalog<Character>,
    pub enemies: Catalog<Enemy>,
    pub planets: Catalog<Planet>,
    /// Every value, with its path and its place in the files.
    pub sheet: Sheet,
    /// The text that all this was read from.
    pub sources: Sources,
    actions: HashMap<Giver, Vec<Arc<Action>>>,
}

impl Balance {
    /// The actions that an entry gives, with shorthands spelled out.
    pub fn actions(&self, giver: Giver) -> &[Arc<Action>] {
        self.actions.get(&giver).map_or(&[], Vec::as_slice)
    }

    /// The name that a player reads. An entry that is gone has only its id.
    pub fn name_of(&self, giver: Giver) -> &str {
        self.find_name(giver).unwrap_or(giver.id().as_str())
    }

    pub fn has(&self, giver: Giver) -> bool {
        self.find_name(giver).is_some()
    }

    fn find_name(&self, giver: Giver) -> Option<&str> {
        match giver {
            Giver::Weapon(held) => self.weapons.get(held.id).map(Entry::name),
            Giver::Power(id) => self.powers.get(id).map(Entry::name),
            Giver::Perk(id) => self.perks.get(id).map(Entry::name),
            Giver::Status(id) => self.statuses.get(id).map(Entry::name),
            Giver::Character(id) => self.characters.get(id).map(Entry::name),
            Giver::Enemy(id) => self.enemies.get(id).map(Entry::name),
        }
    }

    /// Weapons and powers have none.
    pub fn traits(&self, giver: Giver) -> Option<&Traits> {
        match giver {
            Giver::Weapon(_) | Giver::Power(_) => None,
            Giver::Perk(id) => self.perks.get(id).map(|entry| &entry.traits),
            Giver::Status(id) => self.statuses.get(id).map(|entry| &entry.traits),
            Giver::Character(id) => self.characters.get(id).map(|entry| &entry.traits),
            Giver::Enemy(id) => self.enemies.get(id).map(|entry| &entry.traits),
        }
    }

    /// Whether these effects are sure to bring a boss: at once, where a shot ends, or out of an enemy that they bring.
    pub fn brings_a_boss(&self, effects: &[Effect]) -> bool {
        let (mut open, mut seen) = (Vec::from_iter(effects), Vec::new());
        while let Some(effect) = open.pop() {
            match *effect {
                Effect::Emit { ref emission } => open.extend(&emission.on_end),
                Effect::Spawn { enemy, .. } if self.enemies.get(enemy).is_some_and(|enemy| enemy.boss) => return true,
                Effect::Spawn { enemy, .. } if !seen.contains(&enemy) => {
                    seen.push(enemy);
                    let timed = self.actions(Giver::Enemy(enemy)).iter().filter(|action| action.is_sure_to_be_used());
                    open.extend(timed.flat_map(|action| &action.effects));
                }
                _ => {}
            }
        }
        false
    }

    /// The weapon at its tier, or at its last if a reload has taken that tier away.
    pub fn wield(&self, held: Held) -> Option<(Held, &Tier)> {
        let weapon = self.weapons.get(held.id)?;
        let tier = held.tier.min(weapon.tiers.len() as u32);
        Some((Held { tier, ..held }, weapon.tier(tier)?))
    }
}
