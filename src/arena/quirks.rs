//! What statuses do to a body beyond its stats: to what it can see, and to how it steers.

use bevy::{math::ops, prelude::*};

use super::*;
use crate::{
    balance::Quirk,
    rules::{QuirkRules, TICK},
};

/// A turn of more than 60° is sharp.
const SHARP_COSINE: f32 = 0.5;

/// A set of [`Quirk`]s.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quirks(u32);

impl Quirks {
    pub fn has(self, quirk: Quirk) -> bool {
        self.0 & (1 << quirk as u32) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Where an enemy at `from` takes something at `target` to be, if it sees it.
    #[inline]
    pub fn perceive(self, from: Vec2, target: Vec2, rules: &QuirkRules) -> Option<Vec2> {
        let is_lost = self.has(Quirk::ShortSighted) && from.distance(target) > rules.short_sight;
        (!is_lost).then(|| {
            if self.has(Quirk::Coarse) { (target / rules.coarse_grid).round() * rules.coarse_grid } else { target }
        })
    }
}

impl Extend<Quirk> for Quirks {
    fn extend<I: IntoIterator<Item = Quirk>>(&mut self, quirks: I) {
        self.0 = quirks.into_iter().fold(self.0, |bits, quirk| bits | 1 << quirk as u32);
    }
}

/// Where the player was last seen.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default)]
pub struct Lure {
    pub at: Vec2,
    /// m/s, and 0 while the player is hidden.
    pub velocity: Vec2,
    /// The player is hidden.
    pub is_stale: bool,
}

impl Lure {
    #[inline]
    pub fn seen_from(&self, from: Vec2, quirks: Quirks, rules: &QuirkRules) -> Option<Vec2> {
        quirks.perceive(from, self.at, rules)
    }
}

pub fn sight_player(mut lure: ResMut<Lure>, player: Single<(&Position, &Quirks, &Velocity), With<Player>>) {
    lure.is_stale = player.1.has(Quirk::Hidden);
    (lure.at, lure.velocity) = if lure.is_stale { (lure.at, Vec2::ZERO) } else { (player.0.now, player.2.0) };
}

pub fn bend_steering(
    book: Res<Book>,
    clock: Res<WaveClock>,
    mut bodies: Query<(&Quirks, &Serial, &Body, &mut Steer, &mut Motion)>,
) {
    let rules = &book.rules.quirks;
    for (quirks, &serial, body, mut steer, mut motion) in bodies.iter_mut().filter(|(quirks, ..)| !quirks.is_empty()) {
        let (mut walk, going) = (steer.walk, motion.walk.normalize_or(motion.heading));
        if quirks.has(Quirk::Stunned) {
            motion.halt(1);
            continue;
        }
        if quirks.has(Quirk::Reversed) {
            (walk, steer.face) = (-walk, None);
        }
        if quirks.has(Quirk::Dizzy) && serial != Serial::PLAYER {
            let phase = clock.tick as f32 * TICK * 5.0 + (serial.0 % 64) as f32;
            walk = Vec2::from_angle(rules.wobble.to_radians() * ops::sin(phase)).rotate(walk);
        }
        if quirks.has(Quirk::Headlong) {
            walk = walk.normalize_or(going);
        }
        if quirks.has(Quirk::SlowTurns) && walk != Vec2::ZERO {
            walk = going.rotate_towards(walk, rules.slow_turn.to_radians() * TICK) * walk.length();
        }
        if quirks.has(Quirk::SharpTurns)
            && let Some(way) = walk.try_normalize()
        {
            if motion.walk.length() > 1.0 && way.dot(going) < SHARP_COSINE {
                motion.surge = (motion.surge + rules.speed_per_turn).min(rules.most_from_turns);
            }
            motion.walk = walk * (body.top_speed + motion.surge);
            walk = motion.walk / body.top_speed.max(1e-3);
        }
        steer.walk = walk;
    }
}
