//! What differs between two balances, in a designer's words.

use std::{collections::BTreeSet, fmt};

use super::*;
use crate::schema::{Id, Row, Value};

/// A share must move by this many percentage points to be worth a line.
const NOTABLE_SHARE: f32 = 0.05;

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub path: String,
    /// Such as "Arc Rifle, tier 1, damage".
    pub label: String,
    /// As RON. Absent on the side that lacks it.
    pub before: Option<String>,
    pub after: Option<String>,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let label = &self.label;
        match (&self.before, &self.after) {
            (Some(before), Some(after)) => write!(f, "{label} {before} → {after}"),
            (None, Some(after)) if !after.contains('…') => write!(f, "{label} {after} added"),
            (None, _) => write!(f, "{label} added"),
            (Some(_), None) => write!(f, "{label} removed"),
        }
    }
}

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

    fn path(&self, path: &str) -> String {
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

    /// Every value that differs. What comes or goes as a whole is one change.
    pub fn changes(&self, newer: &Self) -> Vec<Change> {
        let renames = self.renames(newer);
        let old: HashMap<String, &Row> = self.sheet.rows().iter().map(|row| (renames.path(&row.path), row)).collect();
        let mut changes = Vec::new();
        // Paths whose contents are not worth listing.
        let mut wholes: BTreeSet<String> = BTreeSet::new();
        let mut note = |path: &str, label: &dyn Fn() -> String, before: Option<&Value>, after: Option<&Value>| {
            let [before, after] = [before, after].map(|value| value.map(Value::to_string));
            if before == after {
                return;
            }
            let within_a_whole = path.rsplit_once('.').is_some_and(|(parent, _)| wholes.contains(parent));
            if !within_a_whole || (before.is_some() && after.is_some()) {
                changes.push(Change { path: path.into(), label: label(), before, after });
            }
            wholes.insert(path.into());
        };
        for row in newer.sheet.rows() {
            note(&row.path, &|| newer.label(&row.path), old.get(&row.path).map(|row| &row.value), Some(&row.value));
        }
        for row in self.sheet.rows() {
            let path = renames.path(&row.path);
            if newer.sheet.get(&path).is_none() {
                note(&path, &|| self.label(&row.path), Some(&row.value), None);
            }
        }
        changes
    }

    /// The spawn shares that moved: on `stage` if any did there, or else on the first wave where some did.
    pub fn share_changes(&self, newer: &Self, stage: Option<Stage>) -> Vec<String> {
        let renames = self.renames(newer);
        let moved = |(planet, wave): (PlanetId, u32)| -> Option<Vec<String>> {
            let (old, new) = (self.planets.get(planet)?, newer.planets.get(renames.of(planet))?);
            let before: HashMap<EnemyId, f32> =
                self.shares(old, wave).iter().map(|(recruit, share)| (renames.of(recruit.enemy), *share)).collect();
            let line = |(recruit, after): (&Recruit, f32)| {
                let before = before.get(&recruit.enemy).copied().unwrap_or(0.0);
                let name = newer.name_of(Giver::Enemy(recruit.enemy));
                ((after - before).abs() >= NOTABLE_SHARE)
                    .then(|| format!("{}, wave {wave}, share of {name} {before:.1}% → {after:.1}%", new.name))
            };
            Some(newer.shares(new, wave).into_iter().filter_map(line).collect::<Vec<_>>())
                .filter(|lines| !lines.is_empty())
        };
        let all_waves =
            self.planets.iter().flat_map(|planet| (1..=planet.waves.len() as u32).map(|wave| (planet.id, wave)));
        stage.map(|stage| (stage.planet, stage.wave)).into_iter().chain(all_waves).find_map(moved).unwrap_or_default()
    }

    /// `weapons.arc_rifle.tiers.0.damage` is "Arc Rifle, tier 1, damage".
    pub fn label(&self, path: &str) -> String {
        self.label_parts(path).join(", ")
    }

    /// The first part is the entry's name, or "Rules".
    pub fn label_parts(&self, path: &str) -> Vec<String> {
        let mut parts: Vec<String> = Vec::new();
        let ends = path.match_indices('.').map(|(end, _)| end).chain([path.len()]);
        let mut parent = "";
        for (depth, (segment, end)) in path.split('.').zip(ends).enumerate() {
            let text = |path: String| match self.sheet.get(&path).map(|row| &row.value) {
                Some(Value::Text(name)) => Some(name.clone()),
                Some(Value::Id { id, .. }) => Some(id.to_string()),
                _ => None,
            };
            let own = &path[..end];
            let in_list = self.sheet.get(parent).is_some_and(|row| row.value.is_list());
            match segment.parse::<usize>() {
                _ if depth == 0 => parts.push(segment[..1].to_uppercase() + &segment[1..]),
                _ if depth == 1 && in_list => parts = vec![text(format!("{own}.name")).unwrap_or(segment.into())],
                Ok(index) if in_list => {
                    let list = parts.pop().unwrap_or_default();
                    let item = text(format!("{own}.enemy")).unwrap_or_else(|| (index + 1).to_string());
                    parts.push(format!("{} {item}", list.strip_suffix('s').unwrap_or(&list)));
                }
                // The one value of a variant such as `Weapon(0.9)`.
                Ok(_) => parts.push("value".into()),
                Err(_) => parts.push(segment.into()),
            }
            parent = own;
        }
        parts
    }
}
