//! All content: its schema, and the one function that reads and validates it.

mod action;
mod body;
mod catalog;
mod checks;
mod describe;
mod ids;
mod load;
mod look;
mod planet;
mod sources;
mod wave;
mod weapon;

use std::sync::Arc;

pub use action::*;
use bevy::platform::collections::HashMap;
pub use body::*;
pub use catalog::{Catalog, Entry};
pub use ids::*;
pub use load::{Content, Draft};
pub use look::*;
pub use planet::*;
pub use sources::{FILES, Folder, Sources};
pub use wave::{Breed, Stage};
pub use weapon::*;

use crate::{rules::Rules, schema::Sheet};

/// A valid set of balance files. Every id in it names an entry.
#[derive(Debug)]
pub struct Balance {
    pub rules: Rules,
    pub statuses: Catalog<Status>,
    pub weapons: Catalog<Weapon>,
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
        let name = match giver {
            Giver::Weapon(held) => self.weapons.get(held.id).map(|entry| &entry.name),
            Giver::Perk(id) => self.perks.get(id).map(|entry| &entry.name),
            Giver::Status(id) => self.statuses.get(id).map(|entry| &entry.name),
            Giver::Character(id) => self.characters.get(id).map(|entry| &entry.name),
            Giver::Enemy(id) => self.enemies.get(id).map(|entry| &entry.name),
        };
        name.map_or(giver.id().as_str(), String::as_str)
    }
}
