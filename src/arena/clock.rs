//! The wave's clock, which also holds how the wave has ended.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::rules::{seconds, ticks};

/// The wave's time in ticks, and how the wave has ended.
#[derive(Resource, Reflect, Clone, Copy, Debug)]
pub struct WaveClock {
    /// The tick that is running, or that ran last. The first is 1.
    pub tick: u32,
    /// The wave's length in ticks. A boss keeps the wave going beyond it.
    pub length: u32,
    /// The tick on which the player died. From then on the wave cannot be cleared.
    pub died_on: Option<u32>,
    /// How the wave ended, or `None` while it goes on. `judge_wave` writes this.
    pub outcome: Option<Outcome>,
}

/// How a wave ended.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The player outlasted the clock and every boss.
    Cleared,
    /// The player died.
    Died,
}

impl WaveClock {
    /// Makes the clock of a wave that lasts `duration` seconds.
    pub fn new(duration: f32) -> Self {
        Self { tick: 0, length: ticks(duration).max(1), died_on: None, outcome: None }
    }

    /// Whether the wave's time is up.
    pub fn is_overtime(&self) -> bool {
        self.tick > self.length
    }

    /// Gives the share of the wave's time that has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.tick as f32 / self.length as f32).min(1.0)
    }

    /// Gives the seconds until the wave's time is up, or 0 after that.
    pub fn seconds_left(&self) -> f32 {
        seconds(self.length.saturating_sub(self.tick))
    }
}

/// Counts the tick that is starting.
pub fn advance_clock(mut clock: ResMut<WaveClock>) {
    clock.tick += 1;
}
