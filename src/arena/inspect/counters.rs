//! Counts a wave's kills, points, hits and damage, and sums them over waves.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::arena::{
    events::{ArenaEvent, Loot},
    hit::Hit,
    identity::Side,
};

/// The wave's totals so far.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WaveCounters {
    /// The number of enemies killed.
    pub kills: u32,
    /// The points gathered, plus those that a dead enemy's attack stole and that came straight back.
    pub earned: f32,
    /// The part of `earned` that came from the ground, which counts as experience.
    pub gathered: f32,
    /// The points that were lost by being left on the ground.
    pub left_behind: f32,
    /// The number of crates collected.
    pub crates: u32,
    /// The points that the player stole.
    pub stolen: f32,
    /// The points that were stolen from the player.
    pub lost: f32,
    /// The points that rivals left with at the wave's end.
    pub escaped: f32,
    /// The number of uses of actions, by either side.
    pub uses: u64,
    /// The number of the player's hits on enemies.
    pub hits: u64,
    /// The damage that the player dealt, without overkill.
    pub damage_dealt: f64,
    /// The damage that the player took, without overkill.
    pub damage_taken: f64,
    /// The damage of the player's largest hit, with overkill.
    pub best_hit: f32,
    /// The number of the player's hits that speed scaled.
    pub scaled_hits: u64,
    /// The sum of the speed multipliers of those hits.
    pub multiplier_sum: f64,
    /// The number of enemies that the caps kept out.
    pub skipped_enemies: u64,
    /// The number of shots, blades and traps that the caps kept out.
    pub skipped_shots: u64,
    /// The number of effects and strikes that the caps kept out.
    pub skipped_effects: u64,
}

impl WaveCounters {
    /// Gives the mean speed multiplier of the player's scaled hits, or `None` if there were none.
    pub fn mean_multiplier(&self) -> Option<f32> {
        (self.scaled_hits > 0).then(|| (self.multiplier_sum / self.scaled_hits as f64) as f32)
    }

    /// Adds one event to the counters.
    #[inline]
    pub(crate) fn count(&mut self, event: &ArenaEvent) {
        match *event {
            ArenaEvent::Hit(ref hit) => self.count_hit(hit),
            ArenaEvent::Died { who, .. } => self.kills += u32::from(who.side() == Side::Enemies),
            ArenaEvent::Stole { victim, amount, is_returned, .. } => {
                match victim.side() {
                    Side::Player => self.lost += amount,
                    Side::Enemies => self.stolen += amount,
                }
                self.earned += if is_returned { amount } else { 0.0 };
            }
            ArenaEvent::PickedUp { loot, .. } => self.count_loot(loot),
            ArenaEvent::SweptUp { loot, left_behind } => {
                self.count_loot(loot);
                self.left_behind += left_behind;
            }
            ArenaEvent::Escaped { points } => self.escaped = points,
            _ => {}
        }
    }

    fn count_loot(&mut self, loot: Loot) {
        match loot {
            Loot::Points(points) => {
                self.earned += points;
                self.gathered += points;
            }
            Loot::Crates(crates) => self.crates = self.crates.saturating_add(crates),
            Loot::Heart => {}
        }
    }

    fn count_hit(&mut self, hit: &Hit) {
        let steps = &hit.steps;
        if hit.target.side() == Side::Player {
            self.damage_taken += if hit.target.is_player() { f64::from(steps.dealt) } else { 0.0 };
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

impl std::iter::Sum for WaveCounters {
    fn sum<I: Iterator<Item = Self>>(waves: I) -> Self {
        // The counts saturate, since a damaged save can hold huge ones.
        waves.fold(Self::default(), |a, b| Self {
            kills: a.kills.saturating_add(b.kills),
            earned: a.earned + b.earned,
            gathered: a.gathered + b.gathered,
            left_behind: a.left_behind + b.left_behind,
            crates: a.crates.saturating_add(b.crates),
            stolen: a.stolen + b.stolen,
            lost: a.lost + b.lost,
            escaped: a.escaped + b.escaped,
            uses: a.uses.saturating_add(b.uses),
            hits: a.hits.saturating_add(b.hits),
            damage_dealt: a.damage_dealt + b.damage_dealt,
            damage_taken: a.damage_taken + b.damage_taken,
            best_hit: a.best_hit.max(b.best_hit),
            scaled_hits: a.scaled_hits.saturating_add(b.scaled_hits),
            multiplier_sum: a.multiplier_sum + b.multiplier_sum,
            skipped_enemies: a.skipped_enemies.saturating_add(b.skipped_enemies),
            skipped_shots: a.skipped_shots.saturating_add(b.skipped_shots),
            skipped_effects: a.skipped_effects.saturating_add(b.skipped_effects),
        })
    }
}
