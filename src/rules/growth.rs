//! How enemies grow by wave and by difficulty.

use bevy::{math::ops, reflect::Reflect};
use serde::{Deserialize, Serialize};

use crate::schema::{Limits, Or};

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Growth {
    /// The value before any growth.
    #[reflect(@Limits(0.0, 1e9))]
    pub base: f32,
    /// Added for each wave, the enemy's first included.
    #[reflect(@Limits(0.0, 1e9), @Or("0"))]
    pub per_wave: f32,
}

impl Growth {
    /// An enemy that comes before its first wave, as a hatchling may, is as on its first.
    pub fn on_wave(self, wave: u32, first_wave: u32) -> f32 {
        self.base + self.per_wave * (wave.saturating_sub(first_wave) as f32 + 1.0)
    }
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty {
    /// Rises with each planet cleared.
    pub permanent: u32,
    /// Rises with each wave cleared, until the planet is.
    pub temporary: u32,
}

#[derive(Reflect, Clone, Debug)]
pub struct DifficultyRules {
    /// Scales enemies' health.
    #[reflect(@Or("(scale_pd: 1.12, scale_td: 1.1, ceiling: 1000000)"))]
    pub hp: Scale,
    /// Scales enemies' damage.
    #[reflect(@Or("(scale_pd: 1.08, scale_td: 1.04, ceiling: 10000)"))]
    pub damage: Scale,
    /// Scales enemies' move speed.
    #[reflect(@Or("(scale_pd: 1.02, scale_td: 1.01, ceiling: 1.6)"))]
    pub speed: Scale,
    /// Scales the length of a wave.
    #[reflect(@Or("(scale_pd: 1.03, scale_td: 1.01, ceiling: 2)"))]
    pub duration: Scale,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Scale {
    /// Multiplier for each level of Permanent Difficulty.
    #[reflect(@Limits(0.01, 100.0), @Or("1"))]
    pub scale_pd: f32,
    /// Multiplier for each level of Temporary Difficulty.
    #[reflect(@Limits(0.01, 100.0), @Or("1"))]
    pub scale_td: f32,
    /// The most that the two come to together.
    #[reflect(@Limits(1.0, 1e6), @Or("1000"))]
    pub ceiling: f32,
}

impl Scale {
    pub fn at(self, difficulty: Difficulty) -> f32 {
        let (pd, td) = (difficulty.permanent as f32, difficulty.temporary as f32);
        let product = ops::powf(self.scale_pd, pd) * ops::powf(self.scale_td, td);
        // One power may overflow while the other vanishes. Logarithms do neither, but round more.
        let logarithm = pd * ops::ln(self.scale_pd) + td * ops::ln(self.scale_td);
        if product.is_normal() { product } else { ops::exp(logarithm) }.min(self.ceiling)
    }
}
