//! Which balance some runs were played under, with all that a report needs to know of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    balance::{Balance, Effect, Giver, PlanetId},
    run::mix,
    schema::Value,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    pub label: String,
    /// Of every value and the simulation's version. The label, comments and layout do not count.
    pub fingerprint: String,
    /// What `--set` held.
    pub overrides: Vec<String>,
    /// By path.
    pub names: BTreeMap<String, String>,
    /// The paths of the powers that can strike a foe.
    pub striking: BTreeSet<String>,
    /// In the order of a run.
    pub waves: Vec<Draws>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draws {
    pub planet: PlanetId,
    pub wave: u32,
    /// Each enemy's path, and its share in percent.
    pub shares: Vec<(String, f32)>,
}

impl Provenance {
    /// Describes `balance` as that version of the simulation plays it. Under another version it is another game.
    pub fn of(balance: &Balance, simulation: u32) -> Self {
        let (fingerprint, mut names) = (mix(balance.fingerprint(), simulation.into()), BTreeMap::new());
        for row in balance.sheet.rows() {
            if let (Some(entry), Value::Text(name)) = (row.path.strip_suffix(".name"), &row.value) {
                names.insert(entry.to_string(), name.clone());
            }
        }
        let waves = balance.planets.iter().flat_map(|planet| {
            (1..=planet.waves.len() as u32).map(move |wave| {
                let shares = balance
                    .shares(planet, wave)
                    .into_iter()
                    .map(|(recruit, share)| (Giver::Enemy(recruit.enemy).path(), share));
                Draws { planet: planet.id, wave, shares: shares.collect() }
            })
        });
        let strikes = |effect: &Effect| matches!(effect, Effect::Emit { .. } | Effect::Brake { .. });
        Self {
            label: balance.rules.label.clone(),
            fingerprint: format!("{fingerprint:016x}"),
            overrides: balance.sources.overrides.iter().map(|set| format!("{}={}", set.path, set.value)).collect(),
            names,
            striking: balance
                .powers
                .iter()
                .filter(|power| power.effects.iter().any(strikes))
                .map(|power| Giver::Power(power.id).path())
                .collect(),
            waves: waves.collect(),
        }
    }

    pub fn name<'a>(&'a self, path: &'a str) -> &'a str {
        self.names.get(path).map_or(path, String::as_str)
    }

    pub fn planet(&self, planet: PlanetId) -> &str {
        self.names.get(&format!("planets.{planet}")).map_or(planet.0.as_str(), String::as_str)
    }

    /// Such as "Azure 7".
    pub fn place(&self, planet: PlanetId, wave: u32) -> String {
        format!("{} {wave}", self.planet(planet))
    }

    /// The label, with enough of the fingerprint to tell two of one label apart.
    pub fn title(&self) -> String {
        format!("{} #{}", self.label, self.fingerprint.chars().take(6).collect::<String>())
    }
}
