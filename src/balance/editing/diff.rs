//! What differs between two balances, in a designer's words.

use bevy::platform::collections::HashMap;

use std::{collections::BTreeSet, fmt};

use crate::{
    balance::{
        Balance,
        content::{
            ids::{EnemyId, PlanetId, Source},
            planet::Recruit,
        },
        files::folder::FILES,
        wave::Stage,
    },
    schema::{Row, Value},
};

/// The least change in a spawn share that is reported, in percentage points.
const NOTABLE_SHARE: f32 = 0.05;

/// One value that differs between two balances.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The value's path, such as `weapons.arc_rifle.tiers.0.damage`.
    pub path: String,
    /// The path in a designer's words, such as "Arc Rifle, tier 1, damage".
    pub label: String,
    /// The old value as RON, or `None` if the value was added.
    pub before: Option<String>,
    /// The new value as RON, or `None` if the value was removed.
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
    /// Gives a hash of all that decides how the game plays. The label, comments, layout and folder do not count.
    pub fn fingerprint(&self) -> u64 {
        let rows = self.sheet.rows().iter().filter(|row| row.path != "rules.label");
        let mut values: Vec<String> = rows.map(|row| format!("{}={}\n", row.path, row.value)).collect();
        values.sort_unstable();
        // The order of the entries counts too, because it decides which entry a random roll picks.
        let order = FILES[1..].iter().flat_map(|(root, _)| self.sheet.children(root)).map(|(id, _)| format!("{id}\n"));
        let text: String = values.into_iter().chain(order).collect();
        // This is FNV-1a, which is the same on every platform and in every version.
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    /// Gives every value that differs in `newer`. An entry or list that is added or removed whole is one change.
    pub fn changes(&self, newer: &Self) -> Vec<Change> {
        let renames = self.renames(newer);
        let old: HashMap<String, &Row> = self.sheet.rows().iter().map(|row| (renames.path(&row.path), row)).collect();
        let mut changes = Vec::new();
        // The paths that have changed. What is added or removed inside one of them is not listed separately.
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

    /// Describes the spawn shares that changed: on `stage` if any did there, or else on the first wave where some did.
    pub fn share_changes(&self, newer: &Self, stage: Option<Stage>) -> Vec<String> {
        let renames = self.renames(newer);
        let moved = |(planet, wave): (PlanetId, u32)| -> Option<Vec<String>> {
            let old = self.planets.get(planet)?;
            let new = newer.planets.get(renames.of(planet))?;
            let before: HashMap<EnemyId, f32> =
                self.shares(old, wave).iter().map(|(recruit, share)| (renames.of(recruit.enemy), *share)).collect();
            let line = |(recruit, after): (&Recruit, f32)| {
                let before = before.get(&recruit.enemy).copied().unwrap_or(0.0);
                let name = newer.name_of(Source::Enemy(recruit.enemy));
                ((after - before).abs() >= NOTABLE_SHARE)
                    .then(|| format!("{}, wave {wave}, share of {name} {before:.1}% → {after:.1}%", new.name))
            };
            let lines: Vec<String> = newer.shares(new, wave).into_iter().filter_map(line).collect();
            (!lines.is_empty()).then_some(lines)
        };
        let all_waves =
            self.planets.iter().flat_map(|planet| (1..=planet.waves.len() as u32).map(|wave| (planet.id, wave)));
        stage.map(|stage| (stage.planet, stage.wave)).into_iter().chain(all_waves).find_map(moved).unwrap_or_default()
    }
}
