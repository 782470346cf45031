//! The wave's clock, and how it ends.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{events::Events, *};
use crate::rules::{seconds, ticks};

#[derive(Resource, Reflect, Clone, Copy, Debug)]
pub struct WaveClock {
    /// The tick that is running, or that ran last. The first is 1.
    pub tick: u32,
    /// Ticks.
    pub length: u32,
    pub outcome: Option<Outcome>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Cleared,
    Died,
}

impl WaveClock {
    pub fn new(duration: f32) -> Self {
        Self { tick: 0, length: ticks(duration).max(1), outcome: None }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.tick as f32 / self.length as f32).min(1.0)
    }

    pub fn seconds_left(&self) -> f32 {
        seconds(self.length.saturating_sub(self.tick))
    }
}

pub fn advance_clock(mut clock: ResMut<WaveClock>) {
    clock.tick += 1;
}

/// A player who dies on the tick that clears the wave survives.
pub fn judge_wave(
    mut clock: ResMut<WaveClock>,
    census: Res<Census>,
    mut events: ResMut<Events>,
    mut tally: ResMut<Tally>,
    rivals: Query<&Purse, (With<Powers>, Without<Player>)>,
    player: Single<(&Identity, &Position, &Velocity, &mut Health), With<Player>>,
) {
    let (identity, position, velocity, mut health) = player.into_inner();
    if clock.tick >= clock.length && census.bosses == 0 {
        clock.outcome = Some(Outcome::Cleared);
        tally.escaped = rivals.iter().fold(0.0, |sum, purse| sum + purse.0);
        if !health.is_alive() {
            (health.fate, health.current) = (Fate::Alive, 1.0);
        }
    } else if !health.is_alive() {
        clock.outcome = Some(Outcome::Died);
        events.push(ArenaEvent::Died { who: identity.who, at: position.now, velocity: velocity.0, paid: 0.0 });
    }
}
