//! The list that holds the entries of one balance file.

use std::ops::Deref;

use bevy::platform::collections::HashMap;

use super::{
    body::{Character, Enemy, Perk, Status},
    ids::{CharacterId, EnemyId, EntryId, PerkId, PlanetId, PowerId, StatusId, WeaponId},
    planet::Planet,
    power::Power,
    weapon::Weapon,
};
use crate::schema::choices_help;

/// An entry of a balance file, which has an id and a name.
pub trait CatalogEntry {
    /// The type of the entry's id.
    type Id: EntryId;

    /// Gives the id by which files and the command line refer to the entry.
    fn id(&self) -> Self::Id;
    /// Gives the name that a player reads.
    fn name(&self) -> &str;
}

/// Implements [`CatalogEntry`] for each row: a type with `id` and `name` fields, and the type of its id.
macro_rules! entries {
    ($($entry:ident $id:ident,)+) => {$(
        impl CatalogEntry for $entry {
            type Id = $id;

            fn id(&self) -> $id {
                self.id
            }

            fn name(&self) -> &str {
                &self.name
            }
        }
    )+};
}

entries! {
    Status StatusId,
    Weapon WeaponId,
    Power PowerId,
    Perk PerkId,
    Character CharacterId,
    Enemy EnemyId,
    Planet PlanetId,
}

/// The entries of one kind, with lookup by id. It dereferences to a slice in file order.
#[derive(Debug)]
pub struct Catalog<T: CatalogEntry> {
    entries: Vec<T>,
    positions: HashMap<T::Id, usize>,
}

impl<T: CatalogEntry> Catalog<T> {
    /// Gives the entry with this id, if there is one.
    pub fn get(&self, id: T::Id) -> Option<&T> {
        self.position(id).map(|position| &self.entries[position])
    }

    /// Gives the entry's index in file order, if there is such an entry.
    pub fn position(&self, id: T::Id) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    /// Gives every id in file order.
    pub fn ids(&self) -> impl Iterator<Item = T::Id> {
        self.entries.iter().map(T::id)
    }

    /// Gives the entry that a person asked for, or an error message that suggests valid ids.
    pub fn named(&self, id: &str) -> Result<&T, String> {
        self.get(id.into()).ok_or_else(|| {
            format!("unknown {} `{id}`; {}", T::Id::KIND, choices_help(id, self.ids().map(|id| id.to_string())))
        })
    }
}

impl<T: CatalogEntry> From<Vec<T>> for Catalog<T> {
    fn from(entries: Vec<T>) -> Self {
        let positions = entries.iter().map(T::id).zip(0..).collect();
        Self { entries, positions }
    }
}

impl<T: CatalogEntry> Deref for Catalog<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
