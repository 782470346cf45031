//! Entries in file order, found by id.

use std::ops::Deref;

use bevy::platform::collections::HashMap;

use super::*;
use crate::schema::choices_help;

pub trait Entry {
    type Id: EntryId;

    fn id(&self) -> Self::Id;
    fn name(&self) -> &str;
}

macro_rules! entries {
    ($($entry:ident $id:ident,)+) => {$(
        impl Entry for $entry {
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

#[derive(Debug)]
pub struct Catalog<T: Entry> {
    entries: Vec<T>,
    positions: HashMap<T::Id, usize>,
}

impl<T: Entry> Catalog<T> {
    pub fn get(&self, id: T::Id) -> Option<&T> {
        self.position(id).map(|position| &self.entries[position])
    }

    pub fn position(&self, id: T::Id) -> Option<usize> {
        self.positions.get(&id).copied()
    }

    pub fn ids(&self) -> impl Iterator<Item = T::Id> {
        self.entries.iter().map(T::id)
    }

    /// The entry that a person asked for, or a message that says what there is.
    pub fn named(&self, id: &str) -> Result<&T, String> {
        self.get(id.into()).ok_or_else(|| {
            format!("unknown {} `{id}`; {}", T::Id::KIND, choices_help(id, self.ids().map(|id| id.to_string())))
        })
    }
}

impl<T: Entry> From<Vec<T>> for Catalog<T> {
    fn from(entries: Vec<T>) -> Self {
        let positions = entries.iter().map(T::id).zip(0..).collect();
        Self { entries, positions }
    }
}

impl<T: Entry> Deref for Catalog<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.entries
    }
}
