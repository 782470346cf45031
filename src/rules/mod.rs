//! The game's stats and formulas, as pure functions that do not touch the ECS.
//!
//! [`Rules`] holds the constants that are read from `rules.ron`, and most formulas are methods on it or on one of its
//! parts. Systems, screens and the `explain` command all call these, so they always agree. The caller makes any random
//! roll and passes the result in.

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

pub use self::{
    constants::{Caps, FORMAT, QuirkRules, ROOM_FOR_BOSSES, Rules, SPEED_LIMIT},
    cooldown::Cooldown,
    growth::{Difficulty, Growth, Scale},
    hit::{AttackNumbers, BaseNumbers, HitSteps, armor_multiplier},
    lottery::Ticket,
    points::{combined_defense, stolen},
    stats::{Stat, StatMap, Stats},
    velocity::{Approach, SpeedLaw},
};

/// The number of fixed simulation steps in one second of play.
pub const TICKS_PER_SECOND: u32 = 60;
/// The length of one tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// Converts seconds to the nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

/// Converts ticks to seconds.
pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// Turns a bonus in percent into a multiplier: `1 + percent / 100`, and at least 0.
pub fn factor(percent: f32) -> f32 {
    (100.0 + percent).max(0.0) / 100.0
}
