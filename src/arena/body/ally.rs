//! What sets an ally apart from other bodies. An ally of the player's is like an enemy that fights for the other side.

use bevy::prelude::*;

use crate::balance::Source;

/// A body that another has deployed, on either side.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Ally {
    /// The body that deployed it, which may be gone.
    pub owner: Entity,
    /// The entry that deployed it.
    pub source: Source,
    /// The ticks until it leaves.
    pub ticks_left: u32,
    /// The metres within which foes go for it first.
    pub lure: f32,
    /// Its place among its owner's allies of its kind, as a share of a full circle.
    pub place: f32,
}

/// Marks the player and its allies. They are few, and are not part of the crowd.
#[derive(Component, Reflect, Default)]
pub struct PlayerSide;
