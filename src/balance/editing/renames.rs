//! Finds the entries that a reload has given a new id, and maps old ids to new ones.

use bevy::platform::collections::HashMap;

use crate::{
    balance::{
        Balance,
        content::{
            catalog::{Catalog, CatalogEntry},
            ids::{EntryId, Source},
            weapon::Held,
        },
    },
    schema::Id,
};

/// The new id of each renamed entry, by the root of its paths and its old id.
#[derive(Clone, Debug, Default)]
pub struct Renames(HashMap<(&'static str, Id), Id>);

impl Renames {
    /// Gives an entry's new id, or the same id if it was not renamed.
    pub fn of<T: EntryId>(&self, id: T) -> T {
        self.0.get(&(T::ROOT, id.untyped())).map_or(id, |new| T::from(new.as_str()))
    }

    /// Gives `source` with its entry's new id.
    pub fn source(&self, source: Source) -> Source {
        match source {
            Source::Weapon(held) => Source::Weapon(Held { id: self.of(held.id), ..held }),
            Source::Power(id) => Source::Power(self.of(id)),
            Source::Perk(id) => Source::Perk(self.of(id)),
            Source::Status(id) => Source::Status(self.of(id)),
            Source::Character(id) => Source::Character(self.of(id)),
            Source::Enemy(id) => Source::Enemy(self.of(id)),
            Source::Planet(id) => Source::Planet(self.of(id)),
        }
    }

    /// Gives a value's path with its entry's new id.
    pub(crate) fn path(&self, path: &str) -> String {
        let mut parts: Vec<&str> = path.split('.').collect();
        let renamed = self.0.iter().find(|((root, old), _)| parts.starts_with(&[root, old.as_str()]));
        if let Some((_, new)) = renamed {
            parts[1] = new.as_str();
        }
        parts.join(".")
    }
}

impl Balance {
    /// Finds the entries that `newer` has renamed.
    ///
    /// An id that is gone has been renamed if a new entry has its name, or else all its other values.
    pub fn renames(&self, newer: &Self) -> Renames {
        let mut renames = Renames::default();
        self.pair_up(newer, |balance| &balance.statuses, &mut renames);
        self.pair_up(newer, |balance| &balance.weapons, &mut renames);
        self.pair_up(newer, |balance| &balance.powers, &mut renames);
        self.pair_up(newer, |balance| &balance.perks, &mut renames);
        self.pair_up(newer, |balance| &balance.characters, &mut renames);
        self.pair_up(newer, |balance| &balance.enemies, &mut renames);
        self.pair_up(newer, |balance| &balance.planets, &mut renames);
        renames
    }

    /// Adds the renames within one catalog, matching first by name and then by all the other values.
    fn pair_up<T: CatalogEntry>(&self, newer: &Self, catalog: fn(&Self) -> &Catalog<T>, renames: &mut Renames) {
        let root = T::Id::ROOT;
        let only_in = |one: &Self, other: &Self| -> Vec<Id> {
            catalog(one).ids().filter(|&id| catalog(other).get(id).is_none()).map(T::Id::untyped).collect()
        };
        let mut gone = only_in(self, newer);
        let mut new = only_in(newer, self);
        for by_name in [true, false] {
            let match_key = |balance: &Self, id: Id| -> String {
                let entry = format!("{root}.{id}");
                let counts = |field: &str| if by_name { field == ".name" } else { field != ".name" && field != ".id" };
                let fields = balance.sheet.inside(&entry).map(|row| (&row.path[entry.len()..], &row.value));
                fields.filter(|(field, _)| counts(field)).map(|(field, value)| format!("{field}={value}")).collect()
            };
            let mut candidates: HashMap<String, Id> =
                new.iter().filter(|_| !gone.is_empty()).map(|&id| (match_key(newer, id), id)).collect();
            for old in std::mem::take(&mut gone) {
                if let Some(id) = candidates.remove(&match_key(self, old)) {
                    renames.0.insert((root, old), id);
                } else {
                    gone.push(old);
                }
            }
            new = candidates.into_values().collect();
            new.sort_unstable();
        }
    }
}
