//! The multiplier that relative velocity puts on a hit's damage.
//!
//! The relative speed is divided by a baseline. A melee hit takes the square root of that ratio and a projectile takes
//! its square, and the result is clamped.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::schema::{DefaultValue, Limits};

/// How relative speed scales damage.
#[derive(Reflect, Clone, Debug)]
pub struct VelocityRules {
    /// Whether speed scales damage at all. If not, every multiplier is 1.
    #[reflect(@DefaultValue("true"))]
    pub enabled: bool,
    /// Whether speed scales melee hits.
    #[reflect(@DefaultValue("true"))]
    pub affect_melee: bool,
    /// Whether speed scales shots.
    #[reflect(@DefaultValue("true"))]
    pub affect_projectiles: bool,
    /// Relative speed at which a melee hit deals × 1, m/s.
    #[reflect(@Limits(0.001, 1000.0), @DefaultValue("10"))]
    pub melee_baseline_speed: f32,
    /// Relative speed at which a shot launched at rest deals × 1, m/s.
    #[reflect(@Limits(0.001, 1000.0), @DefaultValue("40"))]
    pub projectile_fallback_baseline: f32,
    /// Lowest multiplier.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("0.15"))]
    pub min_multiplier: f32,
    /// Highest multiplier.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("3"))]
    pub max_multiplier: f32,
    /// Whether to log the steps of every hit.
    #[reflect(@DefaultValue("false"))]
    pub debug_log: bool,
}

/// The formula by which speed scales a hit.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SpeedLaw {
    /// The square root of the relative speed over `melee_baseline_speed`.
    Melee,
    /// The square of the relative speed over the launch speed.
    Projectile {
        /// The shot's own launch speed in m/s, without what it inherits from its wielder.
        launch_speed: f32,
    },
    /// No scaling, as for beams, areas and damage over time.
    Unscaled,
}

/// The velocities with which a hit and its target meet.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    /// The formula that scales the hit.
    pub kind: SpeedLaw,
    /// The velocity of the blade, shot or body that strikes, in m/s.
    pub attacker: Vec2,
    /// The velocity of the target in m/s.
    pub target: Vec2,
}

/// The steps from an [`Approach`] to its damage multiplier.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedReading {
    /// The length of the difference between the two velocities, in m/s.
    pub relative_speed: f32,
    /// The relative speed that deals × 1, in m/s. `None` where speed does not count.
    pub baseline: Option<f32>,
    /// The multiplier before `min_multiplier` and `max_multiplier` apply.
    pub unclamped: f32,
    /// The multiplier that the hit gets.
    pub multiplier: f32,
}

impl VelocityRules {
    /// Gives the relative speed at which a hit of this kind deals × 1, or `None` if speed does not count for it.
    pub fn baseline(&self, kind: SpeedLaw) -> Option<f32> {
        match kind {
            SpeedLaw::Melee if self.enabled && self.affect_melee => Some(self.melee_baseline_speed),
            SpeedLaw::Projectile { launch_speed } if self.enabled && self.affect_projectiles => {
                Some(if launch_speed > 0.0 { launch_speed } else { self.projectile_fallback_baseline })
            }
            _ => None,
        }
    }

    /// Works out the damage multiplier for `approach`.
    pub fn read(&self, approach: Approach) -> SpeedReading {
        let relative_speed = approach.attacker.distance(approach.target);
        let Some(baseline) = self.baseline(approach.kind) else {
            return SpeedReading { relative_speed, baseline: None, unclamped: 1.0, multiplier: 1.0 };
        };
        let ratio = relative_speed / baseline;
        let unclamped = if approach.kind == SpeedLaw::Melee { ratio.sqrt() } else { (ratio * ratio).min(f32::MAX) };
        let multiplier = unclamped.clamp(self.min_multiplier, self.max_multiplier);
        SpeedReading { relative_speed, baseline: Some(baseline), unclamped, multiplier }
    }
}

impl Approach {
    /// Makes the approach of a hit at `speed` m/s on a target at rest.
    pub fn head_on(kind: SpeedLaw, speed: f32) -> Self {
        Self { kind, attacker: Vec2::X * speed, target: Vec2::ZERO }
    }
}
