//! Speed is damage: the multiplier that relative velocity gives a hit.

use bevy::{math::Vec2, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::schema::{Limits, Or};

#[derive(Reflect, Clone, Debug)]
pub struct VelocityRules {
    /// Off: every multiplier is 1.
    #[reflect(@Or("true"))]
    pub enabled: bool,
    /// Off: melee hits are unscaled.
    #[reflect(@Or("true"))]
    pub affect_melee: bool,
    /// Off: shots are unscaled.
    #[reflect(@Or("true"))]
    pub affect_projectiles: bool,
    /// Relative speed at which a melee hit deals × 1, m/s.
    #[reflect(@Limits(0.001, 1000.0), @Or("10"))]
    pub melee_baseline_speed: f32,
    /// Relative speed at which a shot launched at rest deals × 1, m/s.
    #[reflect(@Limits(0.001, 1000.0), @Or("40"))]
    pub projectile_fallback_baseline: f32,
    /// Lowest multiplier.
    #[reflect(@Limits(0.0, 1000.0), @Or("0.15"))]
    pub min_multiplier: f32,
    /// Highest multiplier.
    #[reflect(@Limits(0.0, 1000.0), @Or("3"))]
    pub max_multiplier: f32,
    /// Whether to log the steps of every hit.
    #[reflect(@Or("false"))]
    pub debug_log: bool,
}

/// Which law of speed a hit follows.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Melee,
    Projectile {
        launch_speed: f32,
    },
    /// Beams, areas and damage over time.
    Unscaled,
}

/// How a hit arrives, in m/s.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    pub kind: Kind,
    pub attacker: Vec2,
    pub target: Vec2,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeedReading {
    /// m/s.
    pub relative_speed: f32,
    /// m/s. Absent where speed does not count.
    pub baseline: Option<f32>,
    pub unclamped: f32,
    pub multiplier: f32,
}

impl VelocityRules {
    /// The relative speed at which a hit of this kind deals × 1, if speed counts for it.
    pub fn baseline(&self, kind: Kind) -> Option<f32> {
        match kind {
            Kind::Melee if self.enabled && self.affect_melee => Some(self.melee_baseline_speed),
            Kind::Projectile { launch_speed } if self.enabled && self.affect_projectiles => {
                Some(if launch_speed > 0.0 { launch_speed } else { self.projectile_fallback_baseline })
            }
            _ => None,
        }
    }

    pub fn read(&self, approach: Approach) -> SpeedReading {
        let relative_speed = approach.attacker.distance(approach.target);
        let Some(baseline) = self.baseline(approach.kind) else {
            return SpeedReading { relative_speed, baseline: None, unclamped: 1.0, multiplier: 1.0 };
        };
        let ratio = relative_speed / baseline;
        let unclamped = if approach.kind == Kind::Melee { ratio.sqrt() } else { (ratio * ratio).min(f32::MAX) };
        let multiplier = unclamped.clamp(self.min_multiplier, self.max_multiplier);
        SpeedReading { relative_speed, baseline: Some(baseline), unclamped, multiplier }
    }
}

impl Approach {
    /// A hit on a target at rest, at `speed` m/s.
    pub fn head_on(kind: Kind, speed: f32) -> Self {
        Self { kind, attacker: Vec2::X * speed, target: Vec2::ZERO }
    }
}
