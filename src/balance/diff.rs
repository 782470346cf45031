//! What differs between two balances, in a designer's words.

use std::{collections::BTreeSet, fmt};

use super::*;
use crate::schema::{Row, Value};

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

impl Balance {
    /// One number for all that decides how the game plays. Its label, comments, layout and folder do not count.
    pub fn fingerprint(&self) -> u64 {
        // This is FNV-1a, which is the same on every platform and in every version.
        let hash = |text: String| {
            text.bytes()
                .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        };
        let mut values: Vec<String> = (self.sheet.rows().iter().filter(|row| row.path != "rules.label"))
            .map(|row| format!("{}={}\n", row.path, row.value))
            .collect();
        values.sort_unstable();
        // The order of the entries decides what the dice pick.
        let order = FILES[1..].iter().flat_map(|(root, _)| self.sheet.children(root)).map(|(id, _)| format!("{id}\n"));
        hash(values.into_iter().chain(order).collect())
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
}
