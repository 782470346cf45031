//! Where a body is, where it wants to go, and the parts of its velocity.

use bevy::prelude::*;

use crate::{arena::identity::Serial, balance::Brain};

/// Where a body's centre is, in metres from the middle of the field.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Position {
    /// The position in this tick.
    pub now: Vec2,
    /// The position as the last tick ended. The view and shots' sweeps interpolate between the two.
    pub before: Vec2,
}

impl Position {
    /// Makes the position of a body that is at `place` and has not moved.
    pub fn at(place: Vec2) -> Self {
        Self { now: place, before: place }
    }

    /// Gives the point at `share` of the way from `before` to `now`.
    pub fn between(self, share: f32) -> Vec2 {
        self.before.lerp(self.now, share)
    }
}

/// The one velocity that combat reads, in m/s. It is fixed before any of a tick's hits, and leaves out the push that
/// keeps a crowd apart.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref)]
pub struct Velocity(pub Vec2);

/// Where a body wants to go, written by keys, bots and brains alike.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
pub struct Steer {
    /// The velocity that the body wants, as a share of its top speed.
    pub walk: Vec2,
    /// The direction to face, or `None` to face the way that the body walks.
    pub face: Option<Vec2>,
}

/// The parts of a body's velocity.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Motion {
    /// The velocity of the body's own walking, in m/s.
    pub walk: Vec2,
    /// The velocity that hits have given the body, in m/s. It dies down in each tick.
    pub knockback: Vec2,
    /// The share of `walk` that the crowd lets the body have, from 0 to 1.
    pub drive: f32,
    /// The direction that the body faces, as a unit vector.
    pub heading: Vec2,
    /// The movement that takes the place of the body's steering: a dash, or the halt of a wind-up.
    pub forced: Option<Forced>,
    /// The speed in m/s that sharp turns have added.
    pub surge: f32,
    /// The offset in metres by which the body will teleport in the next tick.
    pub blink: Vec2,
}

impl Motion {
    /// Holds the body still for this many ticks. Knockback still moves it.
    pub fn halt(&mut self, ticks: u32) {
        self.forced = Some(Forced { velocity: Vec2::ZERO, ticks });
    }
}

/// A velocity that a body must walk at for a while, whatever it steers for.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Forced {
    /// The velocity in m/s.
    pub velocity: Vec2,
    /// The ticks that are left.
    pub ticks: u32,
}

/// What an enemy steers by. An enemy that holds a `Course` has none.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Mind {
    /// The way of moving that the enemy's entry gives it.
    pub brain: Brain,
    /// Whether the enemy has a power ready that steals. `press_powers` writes this.
    pub is_armed: bool,
}

/// The velocity in m/s that a placed body holds in place of a brain.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Course(pub Vec2);

/// How a body was moving in the last tick. Only a body that answers a cue of movement has this.
#[derive(Component, Reflect, Clone, Debug, Default)]
pub struct MovementWatch {
    /// The body's velocity in m/s.
    pub velocity: Vec2,
    /// Whether the body touched a wall or a rock.
    pub is_at_wall: bool,
    /// Whether the body was in a sharp turn.
    pub is_turning: bool,
    /// The foes and shots that were near, by serial.
    pub near: Vec<Passing>,
}

/// A foe or a shot that is near a body, and may yet miss it.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Passing {
    /// The foe or the shot.
    pub entity: Entity,
    /// Its serial.
    pub serial: Serial,
    /// The foe, or the shot's owner.
    pub foe: Entity,
    /// The tick on which it came near.
    pub since: u32,
}
