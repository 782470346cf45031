//! The dummies of a trial, which take hits without end.

use bevy::prelude::*;

use super::vitals::Health;
use crate::rules::{HitSteps, TICKS_PER_SECOND};

/// The radius of a dummy in metres.
pub const DUMMY_RADIUS: f32 = 0.5;
/// The ticks without a kill that a dummy saves up, so that kills in bursts count as those at even intervals do.
const SAVED_UP: u32 = 5 * TICKS_PER_SECOND;

/// A body that cannot be moved. When its health runs out, that counts as a kill and it starts again.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Dummy {
    /// Where it stands, in metres from the edge of the player to its own edge.
    pub offset: Vec2,
    /// The first tick on which it can count as killed again.
    pub next_kill: u32,
}

impl Dummy {
    /// Counts the overkill of a hit that has left `health` at 0, and takes it off the next life. Says whether the hit
    /// counts as a kill, which one a second does on average, so that a chain of kills ends.
    ///
    /// `bonus` is the damage that follows its health, as an execute's does. That counts only as far as it took health.
    pub fn start_again(&mut self, tick: u32, steps: &mut HitSteps, bonus: f32, health: &mut Health, full: f32) -> bool {
        let mut plain = steps.attack;
        plain.from_stats -= bonus;
        let overkill = (steps.damage * (plain.damage() / steps.attack.damage()).min(1.0) - steps.dealt).max(0.0);
        steps.dealt += overkill;
        steps.healing = steps.dealt * steps.attack.life_steal / 100.0;
        health.current = full - overkill % full;
        let is_a_kill = tick >= self.next_kill;
        if is_a_kill {
            self.next_kill = self.next_kill.max(tick.saturating_sub(SAVED_UP)) + TICKS_PER_SECOND;
        }
        is_a_kill
    }
}
