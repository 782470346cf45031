//! Statuses that a body has for as long as something holds.

use bevy::prelude::*;

use super::{combat::Combat, *};
use crate::balance::Stance;

/// Only a body that has some has this.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Stances(pub Vec<Stance>);

/// A stance renews its status for one tick at a time.
pub fn hold_stances(holders: Query<(Entity, &Serial, &Stances)>, mut combat: Combat) {
    let mut holders: Vec<_> = holders.iter().collect();
    holders.sort_unstable_by_key(|(_, serial, _)| **serial);
    for (entity, _, stances) in holders {
        for stance in &stances.0 {
            if stance.only_if.iter().all(|&condition| combat.holds(entity, condition)) {
                combat.dose(entity, stance.status, 1);
            }
        }
    }
}
