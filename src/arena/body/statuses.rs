//! The statuses and stances that a body has. `combat` gives statuses, and they wear off here.

use bevy::prelude::*;

use super::derived_stats::StaleStats;
use crate::balance::{Stance, StatusId};

/// The statuses that a body has.
#[derive(Component, Reflect, Clone, Debug, Default, Deref, DerefMut)]
pub struct Statuses(pub Vec<ActiveStatus>);

/// A status on a body, with the time that it has left.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct ActiveStatus {
    /// The status's entry in the balance.
    pub status: StatusId,
    /// The ticks that are left. The status is removed in the tick after this reaches 0.
    pub ticks: u32,
    /// How many stacks the status has, from 1.
    pub stacks: u32,
}

impl Statuses {
    /// Whether the body has this status.
    pub fn has(&self, status: StatusId) -> bool {
        self.iter().any(|active| active.status == status)
    }
}

/// The stances that a body's sources give it. A body with no stances does not have this component.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Stances(pub Vec<Stance>);

/// Counts statuses down, removes those that have run out, and marks their bodies' stats as stale.
pub fn wear_off_statuses(mut bodies: Query<(Entity, &mut Statuses)>, mut stale: ResMut<StaleStats>) {
    bodies.iter_mut().filter(|(_, statuses)| !statuses.is_empty()).for_each(|(entity, mut statuses)| {
        let before = statuses.len();
        statuses.retain_mut(|active| {
            let has_time_left = active.ticks > 0;
            active.ticks = active.ticks.saturating_sub(1);
            has_time_left
        });
        if statuses.len() < before {
            stale.push(entity);
        }
    });
}
