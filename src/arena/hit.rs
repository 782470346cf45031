//! A hit that has landed, and why it was as large as it was.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Who;
use crate::{
    balance::{Balance, Giver, brief},
    rules::{HitSteps, Stat},
};

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub tick: u32,
    pub attacker: Who,
    pub target: Who,
    pub giver: Giver,
    pub at: Vec2,
    /// The way that the target is thrown.
    pub direction: Vec2,
    pub steps: HitSteps,
    /// Where each side's stats came from, a line for each stat.
    pub attacker_stats: Arc<str>,
    pub target_stats: Arc<str>,
}

impl Hit {
    pub fn headline(&self, balance: &Balance) -> String {
        let [attacker, target] = [self.attacker, self.target].map(|who| who.name(balance));
        let is_own = matches!(self.giver, Giver::Enemy(_) | Giver::Character(_));
        let with = if is_own { String::new() } else { format!(" with {}", balance.name_of(self.giver)) };
        format!("tick {}: {attacker} hits {target} for {:.1}{with}", self.tick, self.steps.damage)
    }

    /// Why it was as large as it was, in a line: the attack, and each step that changed it.
    pub fn reasons(&self) -> String {
        let steps = &self.steps;
        let cause = |stat: Stat| {
            let sources =
                self.target_stats.lines().find_map(|line| line.strip_prefix(stat.label())?.strip_prefix(": "));
            sources
                .filter(|sources| !sources.contains(','))
                .map_or(stat.label().into(), |source| format!("{} ({source})", stat.label()))
        };
        let factors = [
            (steps.share, "of it".into()),
            (steps.speed.multiplier, format!("meeting at {:.0} m/s", steps.speed.relative_speed)),
            (if steps.crit { steps.attack.crit_multiplier } else { 1.0 }, "crit".into()),
            (steps.armor_multiplier, Stat::Armor.label().into()),
            (steps.damage_taken_multiplier, cause(Stat::DamageTaken)),
        ];
        let factors = factors
            .into_iter()
            .filter(|factor| (factor.0 - 1.0).abs() >= 0.005)
            .map(|(factor, why)| format!("  ×{factor:.2} {why}"));
        format!("{} attack{}", brief(steps.attack.damage()), factors.collect::<String>())
    }

    /// The eight steps, and then where the stats came from.
    pub fn explained(&self) -> Vec<(&'static str, String)> {
        let origins = [("Attacker's", &self.attacker_stats), ("Target's", &self.target_stats)];
        let origins =
            origins.into_iter().flat_map(|(side, lines)| lines.lines().map(move |line| (side, line.to_string())));
        self.steps.explained().into_iter().chain(origins).collect()
    }
}
