//! Entries that a reload has given a new id.

use super::*;
use crate::schema::Id;

/// Entries that have a new id, by the root of their paths and their old id.
#[derive(Clone, Debug, Default)]
pub struct Renames(HashMap<(&'static str, Id), Id>);

impl Renames {
    pub fn of<T: EntryId>(&self, id: T) -> T {
        self.0.get(&(T::ROOT, id.untyped())).map_or(id, |new| T::from(new.as_str()))
    }

    pub fn giver(&self, giver: Giver) -> Giver {
        match giver {
            Giver::Weapon(held) => Giver::Weapon(Held { id: self.of(held.id), ..held }),
            Giver::Power(id) => Giver::Power(self.of(id)),
            Giver::Perk(id) => Giver::Perk(self.of(id)),
            Giver::Status(id) => Giver::Status(self.of(id)),
            Giver::Character(id) => Giver::Character(self.of(id)),
            Giver::Enemy(id) => Giver::Enemy(self.of(id)),
        }
    }

    pub(super) fn path(&self, path: &str) -> String {
        let mut parts: Vec<&str> = path.split('.').collect();
        let renamed = self.0.iter().find(|((root, old), _)| parts.starts_with(&[root, old.as_str()]));
        if let Some((_, new)) = renamed {
            parts[1] = new.as_str();
        }
        parts.join(".")
    }
}

impl Balance {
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

    fn pair_up<T: Entry>(&self, newer: &Self, catalog: fn(&Self) -> &Catalog<T>, renames: &mut Renames) {
        let root = T::Id::ROOT;
        let only_in = |one: &Self, other: &Self| -> Vec<Id> {
            catalog(one).ids().filter(|&id| catalog(other).get(id).is_none()).map(T::Id::untyped).collect()
        };
        let (mut gone, mut new) = (only_in(self, newer), only_in(newer, self));
        for by_name in [true, false] {
            let likeness = |balance: &Self, id: Id| -> String {
                let entry = format!("{root}.{id}");
                let counts = |field: &str| if by_name { field == ".name" } else { field != ".name" && field != ".id" };
                let fields = balance.sheet.inside(&entry).map(|row| (&row.path[entry.len()..], &row.value));
                fields.filter(|(field, _)| counts(field)).map(|(field, value)| format!("{field}={value}")).collect()
            };
            let mut candidates: HashMap<String, Id> =
                new.iter().filter(|_| !gone.is_empty()).map(|&id| (likeness(newer, id), id)).collect();
            gone.retain(|&old| {
                candidates.remove(&likeness(self, old)).map(|id| renames.0.insert((root, old), id)).is_none()
            });
            new = candidates.into_values().collect();
            new.sort_unstable();
        }
    }
}
