//! What every body is made of, player or enemy, and how one comes into the world.
//!
//! A body is an entity with the components here. `spawner` gives it all of them at once. Its stats, size and action
//! slots follow from its entry and its statuses, and `derived_stats` works them out again whenever one of those
//! changes.

pub mod action_slots;
pub mod ally;
pub mod derived_stats;
pub mod dummy;
pub mod motion;
pub mod player;
pub mod quantities;
pub mod quirks;
pub mod rigid;
pub mod spawner;
pub mod statuses;
pub mod vitals;

use bevy::{ecs::entity::Entities, prelude::*};

use super::identity::Who;

/// Who a body is, and the facts of its arrival.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Identity {
    /// The body's serial and species.
    pub who: Who,
    /// The tick on which the body arrived.
    pub born: u32,
    /// The points that the body's entry gives it, or the run's points for the player. A late body has 0.
    pub points: f32,
    /// Whether the body arrived after the wave's time was up. It then pays nothing, so a boss's wave cannot be farmed.
    pub is_late: bool,
}

/// Marks a boss. The wave cannot be cleared while one lives.
#[derive(Component, Reflect)]
pub struct Boss;

/// Marks a boss or a rival, so that a query finds them without going through the crowd.
#[derive(Component, Reflect)]
pub struct Announced;

/// A body's size and speed. Every body is a disc.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
pub struct Body {
    /// The radius in metres.
    pub radius: f32,
    /// The top walking speed in m/s.
    pub top_speed: f32,
}

/// The `expect` message for reading a query as slices, which the busiest loops do.
pub const IN_TABLES: &str = "no component of the arena is sparse";

/// Puts a query's tables in the order in which they were made. Bevy lists those that are new to a query in the order of
/// a hash map, which differs between queries and between platforms.
pub fn oldest_first<'a, T>(
    entities: &Entities,
    tables: impl Iterator<Item = (&'a [Entity], T)>,
) -> Vec<(&'a [Entity], T)> {
    let mut tables: Vec<_> = tables.filter(|(rows, _)| !rows.is_empty()).collect();
    tables.sort_unstable_by_key(|(rows, _)| entities.get_spawned(rows[0]).ok().map(|location| location.archetype_id));
    tables
}
