//! What the player's stats ask of a wave: more or tougher enemies, which carry more points.

use bevy::prelude::*;

use crate::{balance::Balance, rules::factor, run::Run};

/// The multipliers on a wave's enemies. They are fixed from the run as the wave starts, or as the balance is reloaded.
#[derive(Resource, Reflect, Clone, Copy, Debug)]
pub struct Bargain {
    /// The multiplier of the lottery's draws a second.
    pub draws: f32,
    /// The multiplier of each enemy's health.
    pub health: f32,
    /// The multiplier of the points that each enemy arrives with.
    pub points: f32,
}

impl Bargain {
    /// The largest multiplier, which keeps a tick's draws bounded.
    const LARGEST: f32 = 100.0;

    /// Reads the multipliers from the run's stats.
    pub fn of(balance: &Balance, run: &Run) -> Self {
        let stats = run.stats(balance);
        let [draws, health, points] =
            [stats.enemy_count, stats.enemy_health, stats.enemy_points].map(|stat| factor(stat).min(Self::LARGEST));
        Self { draws, health, points }
    }
}
