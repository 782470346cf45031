//! What a body can gain and lose: health, Aura and points.

use bevy::prelude::*;

use super::derived_stats::Totals;
use crate::rules::{Stats, TICK};

/// A body's health, and whether it is alive and can be hit.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Health {
    /// The hit points that are left.
    pub current: f32,
    /// Whether the body is alive, and if not, how it ended.
    pub fate: Fate,
    /// The ticks for which no hit lands on the body.
    pub safe_ticks: u32,
    /// The tick of the latest hit, or `None` before the first.
    pub hurt_on: Option<u32>,
}

/// Whether a body is alive, and if not, how it ended.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// The body is alive.
    Alive,
    /// The body was killed.
    Killed,
    /// A `Die` effect ended the body, which pays nobody.
    Spent,
}

impl Health {
    /// Whether the body is neither killed nor spent.
    pub fn is_alive(&self) -> bool {
        self.fate == Fate::Alive
    }

    /// Whether the body is alive and not safe from hits.
    pub fn can_be_hit(&self) -> bool {
        self.is_alive() && self.safe_ticks == 0
    }

    /// Keeps the share of its health that the body has, as its stats change from `before` to `after`.
    pub fn keep_share(&mut self, before: &Stats, after: &Stats) {
        self.current = (self.current * (after.full_health() / before.full_health())).min(after.full_health());
    }

    /// Adds health to a living body, up to its full health.
    pub fn heal(&mut self, amount: f32, stats: &Stats) {
        if self.is_alive() {
            self.current = (self.current + amount).min(stats.full_health());
        }
    }
}

/// The Aura that a body has left to pay for actions with.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Aura(pub f32);

/// The points that a body carries, which can be stolen.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Purse(pub f32);

/// Counts down each body's safe ticks, and regenerates its health and Aura.
pub fn recover(mut bodies: Query<(&Totals, &mut Health, &mut Aura)>) {
    bodies.iter_mut().for_each(|(stats, mut health, mut aura)| {
        if health.safe_ticks > 0 {
            health.safe_ticks -= 1;
        }
        if stats.hp_regen > 0.0 {
            health.heal(stats.hp_regen * TICK, stats);
        }
        if stats.aura_regen != 0.0 {
            aura.0 = (aura.0 + stats.aura_regen * TICK).clamp(0.0, stats.full_aura());
        }
    });
}
