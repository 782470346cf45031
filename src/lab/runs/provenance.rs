//! Which balance some runs were played under, with all that a report needs to know of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::{
    balance::{Balance, Effect, PlanetId, Source},
    run::mix,
    schema::Value,
};

/// A description of a balance, which lets a report be made without the balance's files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The label in the balance's rules.
    pub label: String,
    /// A hash of every value and the simulation's version. The label, comments and layout do not count.
    pub fingerprint: String,
    /// Each `--set` override, as `PATH=VALUE`.
    pub overrides: Vec<String>,
    /// Each entry's name, by its path.
    pub names: BTreeMap<String, String>,
    /// The paths of the powers that can strike a foe.
    pub striking: BTreeSet<String>,
    /// Each wave's spawn shares, in the order of a run.
    pub waves: Vec<Draws>,
}

/// One wave's shares of the spawn lottery.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draws {
    /// The wave's planet.
    pub planet: PlanetId,
    /// The wave's number on its planet, from 1.
    pub wave: u32,
    /// Each enemy's path, and its share in percent.
    pub shares: Vec<(String, f32)>,
}

impl Provenance {
    /// Describes `balance` as that version of the simulation plays it. Under another version it is another game.
    pub fn of(balance: &Balance, simulation: u32) -> Self {
        let fingerprint = mix(balance.fingerprint(), simulation.into());
        let mut names = BTreeMap::new();
        for row in balance.sheet.rows() {
            if let (Some(entry), Value::Text(name)) = (row.path.strip_suffix(".name"), &row.value) {
                names.insert(entry.to_string(), name.clone());
            }
        }
        let waves = balance.planets.iter().flat_map(|planet| {
            (1..=planet.waves.len() as u32).map(move |wave| {
                let shares = balance.shares(planet, wave).into_iter();
                let shares = shares.map(|(recruit, share)| (Source::Enemy(recruit.enemy).path(), share));
                Draws { planet: planet.id, wave, shares: shares.collect() }
            })
        });
        let strikes = |effect: &Effect| matches!(effect, Effect::Emit { .. } | Effect::Brake { .. });
        let striking = balance.powers.iter().filter(|power| power.effects.iter().any(strikes));
        Self {
            label: balance.rules.label.clone(),
            fingerprint: format!("{fingerprint:016x}"),
            overrides: balance.raw.overrides.iter().map(|set| format!("{}={}", set.path, set.value)).collect(),
            names,
            striking: striking.map(|power| Source::Power(power.id).path()).collect(),
            waves: waves.collect(),
        }
    }

    /// Gives the name of the entry at `path`, or the path itself if it has none.
    pub fn name<'a>(&'a self, path: &'a str) -> &'a str {
        self.names.get(path).map_or(path, String::as_str)
    }

    /// Gives the planet's name, or its id if it has none.
    pub fn planet(&self, planet: PlanetId) -> &str {
        self.names.get(&format!("planets.{planet}")).map_or(planet.0.as_str(), String::as_str)
    }

    /// Names a wave, such as "Azure 7".
    pub fn place(&self, planet: PlanetId, wave: u32) -> String {
        format!("{} {wave}", self.planet(planet))
    }

    /// Gives the label, with enough of the fingerprint to tell two balances of one label apart.
    pub fn title(&self) -> String {
        format!("{} #{}", self.label, self.fingerprint.chars().take(6).collect::<String>())
    }
}
