//! The wave's totals.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Hit, Side};

/// The wave's totals so far.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    /// Points from kills.
    pub earned: f32,
    /// Those of them that came from the ground, which count as experience.
    pub gathered: f32,
    /// Points that were lost by being left on the ground.
    pub left_behind: f32,
    pub crates: u32,
    /// Points that the player stole, and that were stolen from it.
    pub stolen: f32,
    pub lost: f32,
    /// Points that rivals left with at the wave's end.
    pub escaped: f32,
    /// Uses of actions, by either side.
    pub uses: u64,
    /// The player's hits.
    pub hits: u64,
    /// Without overkill.
    pub damage_dealt: f64,
    pub damage_taken: f64,
    /// The player's largest hit.
    pub best_hit: f32,
    /// Those of the player's hits that speed scaled.
    pub scaled_hits: u64,
    pub multiplier_sum: f64,
    /// What the caps kept out.
    pub skipped_enemies: u64,
    pub skipped_shots: u64,
    pub skipped_effects: u64,
}

impl Tally {
    pub fn mean_multiplier(&self) -> Option<f32> {
        (self.scaled_hits > 0).then(|| (self.multiplier_sum / self.scaled_hits as f64) as f32)
    }

    pub(super) fn count(&mut self, hit: &Hit) {
        let steps = &hit.steps;
        if hit.target.side() == Side::Player {
            self.damage_taken += f64::from(steps.dealt);
            return;
        }
        if hit.attacker.side() != Side::Player {
            return;
        }
        self.hits += 1;
        self.damage_dealt += f64::from(steps.dealt);
        self.best_hit = self.best_hit.max(steps.damage);
        if steps.speed.baseline.is_some() {
            self.scaled_hits += 1;
            self.multiplier_sum += f64::from(steps.speed.multiplier);
        }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(waves: I) -> Self {
        waves.fold(Self::default(), |a, b| Self {
            kills: a.kills + b.kills,
            earned: a.earned + b.earned,
            gathered: a.gathered + b.gathered,
            left_behind: a.left_behind + b.left_behind,
            crates: a.crates + b.crates,
            stolen: a.stolen + b.stolen,
            lost: a.lost + b.lost,
            escaped: a.escaped + b.escaped,
            uses: a.uses + b.uses,
            hits: a.hits + b.hits,
            damage_dealt: a.damage_dealt + b.damage_dealt,
            damage_taken: a.damage_taken + b.damage_taken,
            best_hit: a.best_hit.max(b.best_hit),
            scaled_hits: a.scaled_hits + b.scaled_hits,
            multiplier_sum: a.multiplier_sum + b.multiplier_sum,
            skipped_enemies: a.skipped_enemies + b.skipped_enemies,
            skipped_shots: a.skipped_shots + b.skipped_shots,
            skipped_effects: a.skipped_effects + b.skipped_effects,
        })
    }
}
