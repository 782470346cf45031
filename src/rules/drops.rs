//! What the dead leave on the ground, and how it comes to the player.

use bevy::reflect::Reflect;

use super::{Stats, factor};
use crate::schema::{Limits, Or};

#[derive(Reflect, Clone, Debug)]
pub struct DropRules {
    /// Metres from the player's edge within which a drop flies to it, at Pickup Range 0.
    #[reflect(@Limits(0.0, 2000.0), @Or("3"))]
    pub pickup_radius: f32,
    /// m/s that a flying drop gains each second.
    #[reflect(@Limits(1.0, 1e5), @Or("70"))]
    pub pull: f32,
    /// Share of the points left on the ground that the player gets when the wave is cleared.
    #[reflect(@Limits(0.0, 1.0), @Or("0.5"))]
    pub leftover_share: f32,
    /// Percent chance that a kill drops a heart, at Luck 0.
    #[reflect(@Limits(0.0, 100.0), @Or("3"))]
    pub heart_chance: f32,
    /// Percent of its full health that a heart gives the player.
    #[reflect(@Limits(0.0, 100.0), @Or("12"))]
    pub heart_heals: f32,
}

impl DropRules {
    /// Metres.
    pub fn reach(&self, stats: &Stats) -> f32 {
        self.pickup_radius * factor(stats.pickup_range).max(0.0)
    }

    /// Percent.
    pub fn heart_chance(&self, stats: &Stats) -> f32 {
        self.heart_chance * factor(stats.luck).max(0.0)
    }
}
