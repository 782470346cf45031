//! A hit that has landed, and why it was as large as it was.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{identity::Who, stat_origins::StatOrigins};
use crate::{
    balance::{Balance, Source, brief},
    rules::{HitSteps, Stat},
};

/// A hit that has landed, with all that is needed to explain its damage.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    /// The tick on which the hit landed.
    pub tick: u32,
    /// The body that attacked.
    pub attacker: Who,
    /// The body that was hit.
    pub target: Who,
    /// The entry that the attack came from.
    #[serde(rename = "giver")]
    pub source: Source,
    /// Where the hit landed.
    pub at: Vec2,
    /// The direction in which the target is thrown.
    pub direction: Vec2,
    /// Each step of the calculation of the damage.
    pub steps: HitSteps,
    /// Where the attacker's stats came from.
    #[serde(skip)]
    pub attacker_origins: StatOrigins,
    /// Where the target's stats came from.
    #[serde(skip)]
    pub target_origins: StatOrigins,
}

/// A hit with its origins put into words, as a record stores it, so that it can be read without its balance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Deref)]
pub struct DescribedHit {
    #[deref]
    #[serde(flatten)]
    hit: Hit,
    attacker_stats: String,
    target_stats: String,
}

impl Hit {
    /// Gives a line that says when who hit whom, for how much, and with what.
    pub fn headline(&self, balance: &Balance) -> String {
        let [attacker, target] = [self.attacker, self.target].map(|who| who.name(balance));
        let is_own = matches!(self.source, Source::Enemy(_) | Source::Character(_) | Source::Planet(_));
        let with = if is_own { String::new() } else { format!(" with {}", balance.name_of(self.source)) };
        format!("tick {}: {attacker} hits {target} for {:.1}{with}", self.tick, self.steps.damage)
    }

    /// Gives a line that says why the hit was as large as it was: the attack, and each step that changed it.
    pub fn reasons(&self, balance: &Balance) -> String {
        let steps = &self.steps;
        let factors = [
            (steps.share, "of it".into()),
            (steps.speed.multiplier, format!("meeting at {:.0} m/s", steps.speed.relative_speed)),
            (if steps.crit { steps.attack.crit_multiplier } else { 1.0 }, "crit".into()),
            (steps.armor_multiplier, Stat::Armor.label().into()),
            (steps.damage_taken_multiplier, self.target_origins.label(balance, Stat::DamageTaken)),
        ];
        let notable = factors.into_iter().filter(|(factor, _)| (factor - 1.0).abs() >= 0.005);
        let reasons: String = notable.map(|(factor, why)| format!("  ×{factor:.2} {why}")).collect();
        format!("{} attack{reasons}", brief(steps.attack.damage()))
    }

    /// Gives the hit with its origins put into words.
    pub fn described(&self, balance: &Balance) -> DescribedHit {
        DescribedHit {
            hit: Self { attacker_origins: default(), target_origins: default(), ..self.clone() },
            attacker_stats: self.attacker_origins.describe(balance, false),
            target_stats: self.target_origins.describe(balance, true),
        }
    }
}

impl DescribedHit {
    /// Gives labelled lines for the eight steps of the damage, and then for where the stats came from.
    pub fn explained(&self) -> Vec<(&'static str, String)> {
        let origins = [("Attacker's", &self.attacker_stats), ("Target's", &self.target_stats)];
        let origins =
            origins.into_iter().flat_map(|(side, lines)| lines.lines().map(move |line| (side, line.to_string())));
        self.steps.explained().into_iter().chain(origins).collect()
    }
}
