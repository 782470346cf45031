//! Stats and formulas, as pure functions. Systems, screens and `explain` all call these.

mod constants;
mod cooldown;
mod drops;
mod growth;
mod hit;
mod lottery;
mod points;
mod shop;
mod stats;
mod velocity;

pub use constants::*;
pub use cooldown::Cooldown;
pub use drops::DropRules;
pub use growth::{Difficulty, DifficultyRules, Growth, Scale};
pub use hit::{AttackNumbers, HitSteps, Strike, armor_multiplier};
pub use lottery::{LotteryRules, Ticket};
pub use points::{PointRules, combined_defense, stolen};
pub use shop::{LevelRules, Rarity, ShopRules};
pub use stats::{Stat, StatMap, Stats};
pub use velocity::{Approach, Kind, SpeedReading, VelocityRules};

pub const TICKS_PER_SECOND: u32 = 60;
/// Seconds in one tick.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// `1 + percent / 100`.
fn factor(percent: f32) -> f32 {
    (100.0 + percent) / 100.0
}
