//! The formulas for how points are stolen, dropped and earn interest.

use bevy::reflect::Reflect;

use crate::schema::{DefaultValue, Limits};

/// How points are dropped, earn interest and are defended.
#[derive(Reflect, Clone, Debug)]
pub struct PointRules {
    /// Share of its points that an enemy drops when it is killed.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("0.5"))]
    pub drop_share: f32,
    /// Share of its points that a rival drops when it is killed.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("0.25"))]
    pub rival_drop_share: f32,
    /// Percent that the player's points earn for each wave cleared.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("10"))]
    pub interest: f32,
    /// The most points that one wave's interest comes to.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("100"))]
    pub max_interest: f32,
    /// The defense of every power that has none of its own, percent.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub attack_power_defense: f32,
}

impl PointRules {
    /// Gives the interest that `points` earn when a wave is cleared.
    pub fn interest_on(&self, points: f32) -> f32 {
        (points * self.interest / 100.0).min(self.max_interest)
    }
}

/// Combines defenses in percent by multiplying what each lets through: two of 30% make 51%.
pub fn combined_defense(percents: impl Iterator<Item = f32>) -> f32 {
    100.0 - percents.fold(100.0, |left, percent| left * (100.0 - percent) / 100.0)
}

/// Gives the points that a hit steals from a target that has `points`. `attack` and `defense` are in percent.
pub fn stolen(points: f32, attack: f32, defense: f32) -> f32 {
    let share = f64::from(attack) * f64::from(100.0 - defense) / 10_000.0;
    ((f64::from(points) * share) as f32).clamp(0.0, points.max(0.0))
}
