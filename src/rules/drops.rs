//! The formulas for what killed enemies drop, and how drops come to the player.

use bevy::reflect::Reflect;

use super::{factor, stats::Stats};
use crate::schema::{DefaultValue, Limits};

/// What killed enemies drop, and how the player picks it up.
#[derive(Reflect, Clone, Debug)]
pub struct DropRules {
    /// Metres from the player's edge within which a drop flies to it, at Pickup Range 0.
    #[reflect(@Limits(0.0, 2000.0), @DefaultValue("3"))]
    pub pickup_radius: f32,
    /// The speed that a flying drop gains each second, in m/s.
    #[reflect(@Limits(1.0, 1e5), @DefaultValue("70"))]
    pub pull: f32,
    /// Share of the points left on the ground that the player gets when the wave is cleared.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("0.5"))]
    pub leftover_share: f32,
    /// Percent chance that a kill drops a heart, at Luck 0.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("3"))]
    pub heart_chance: f32,
    /// Percent of its full health that a heart gives the player.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("12"))]
    pub heart_heals: f32,
}

impl DropRules {
    /// Gives the distance in metres from the player's edge within which a drop flies to it.
    pub fn reach(&self, stats: &Stats) -> f32 {
        self.pickup_radius * factor(stats.pickup_range).max(0.0)
    }

    /// Gives the chance in percent that a kill drops a heart, after Luck.
    pub fn heart_chance(&self, stats: &Stats) -> f32 {
        self.heart_chance * factor(stats.luck).max(0.0)
    }
}
