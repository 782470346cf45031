//! How enemies grow by wave and by difficulty.

use bevy::{math::ops, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::schema::{DefaultValue, Limits};

/// A value of an enemy that grows by a fixed amount each wave.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Growth {
    /// The value before any growth.
    #[reflect(@Limits(0.0, 1e9))]
    pub base: f32,
    /// The amount added for each wave, the enemy's first included.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("0"))]
    pub per_wave: f32,
}

impl Growth {
    /// Gives the value on `wave`. An enemy that is spawned before its first wave has the value of its first.
    pub fn on_wave(self, wave: u32, first_wave: u32) -> f32 {
        self.base + self.per_wave * (wave.saturating_sub(first_wave) as f32 + 1.0)
    }
}

/// The two levels of difficulty that scale a wave.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty {
    /// Permanent Difficulty, which rises with each planet cleared.
    pub permanent: u32,
    /// Temporary Difficulty, which rises with each wave cleared until the planet is cleared.
    pub temporary: u32,
}

/// How difficulty scales enemies and the length of a wave.
#[derive(Reflect, Clone, Debug)]
pub struct DifficultyRules {
    /// Scales enemies' health.
    #[reflect(@DefaultValue("(scale_pd: 1.12, scale_td: 1.1, ceiling: 1000000)"))]
    pub hp: Scale,
    /// Scales enemies' damage.
    #[reflect(@DefaultValue("(scale_pd: 1.08, scale_td: 1.04, ceiling: 10000)"))]
    pub damage: Scale,
    /// Scales enemies' move speed.
    #[reflect(@DefaultValue("(scale_pd: 1.02, scale_td: 1.01, ceiling: 1.6)"))]
    pub speed: Scale,
    /// Scales the length of a wave.
    #[reflect(@DefaultValue("(scale_pd: 1.03, scale_td: 1.01, ceiling: 2)"))]
    pub duration: Scale,
}

/// A multiplier that grows exponentially with difficulty, up to a ceiling.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Scale {
    /// Multiplier for each level of Permanent Difficulty.
    #[reflect(@Limits(0.01, 100.0), @DefaultValue("1"))]
    pub scale_pd: f32,
    /// Multiplier for each level of Temporary Difficulty.
    #[reflect(@Limits(0.01, 100.0), @DefaultValue("1"))]
    pub scale_td: f32,
    /// The cap on the product of the two multipliers.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("1000"))]
    pub ceiling: f32,
}

impl Scale {
    /// Gives the multiplier at `difficulty`.
    pub fn at(self, difficulty: Difficulty) -> f32 {
        let pd = difficulty.permanent as f32;
        let td = difficulty.temporary as f32;
        let product = ops::powf(self.scale_pd, pd) * ops::powf(self.scale_td, td);
        // One power may overflow while the other vanishes. Logarithms do neither, but round more.
        let logarithm = pd * ops::ln(self.scale_pd) + td * ops::ln(self.scale_td);
        if product.is_normal() { product } else { ops::exp(logarithm) }.min(self.ceiling)
    }
}
