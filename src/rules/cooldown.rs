//! A cooldown that is stored as a share of progress, so that its length may change while it runs.
//!
//! Progress past 1 carries over to the next use, so a cooldown need not be a whole number of ticks.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use crate::schema::Limits;

/// The tolerance for rounding, without which a cooldown such as 0.9 s would end a tick late.
const SLACK: f64 = 1e-6;

/// Progress toward the next use: 0 just after one, 1 when ready.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cooldown(#[reflect(@Limits(-1.0, 20.0))] pub f64);

impl Cooldown {
    /// A cooldown that is over.
    pub const READY: Self = Self(1.0);
    /// A cooldown that has all of its time still to run.
    pub const FULL: Self = Self(0.0);

    /// Gives the progress that one tick makes in a cooldown of `seconds`.
    pub fn rate(seconds: f32) -> f64 {
        1.0 / (f64::from(seconds) * f64::from(TICKS_PER_SECOND))
    }

    /// Whether the cooldown is over.
    pub fn is_ready(self) -> bool {
        self.0 >= 1.0 - SLACK
    }

    /// Runs one tick. A cooldown that was left ready saves up nothing.
    pub fn advance(&mut self, rate: f64) {
        self.0 = if self.is_ready() { 1.0 } else { self.0 + rate };
    }

    /// Takes off the progress of one use, and keeps the remainder.
    pub fn spend(&mut self) {
        self.0 -= 1.0;
    }
}
