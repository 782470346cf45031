//! Damage over time. It belongs to the attack that gave the status.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{combat::Combat, effects::Site, *};
use crate::{
    balance::{BURNS_A_SECOND, StatusId},
    rules::TICKS_PER_SECOND,
};

#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Burns(pub BTreeMap<(Serial, StatusId), Burn>);

#[derive(Clone, Debug)]
pub struct Burn {
    pub body: Entity,
    /// The latest that gave the status.
    pub attack: Attack,
    /// The tick of the first.
    pub since: u32,
}

/// A pulse cannot be dodged, throws nobody back, and sets off nothing but what a kill does.
pub fn burn(mut combat: Combat) {
    let mut burns = std::mem::take(&mut combat.burns.0);
    burns.retain(|&(_, status), Burn { body, attack, since }| {
        let burning = combat.bodies.get(*body).ok().filter(|body| body.statuses.has(status));
        let Some((at, status)) = burning.map(|body| body.position.now).zip(combat.book.statuses.get(status)) else {
            return false;
        };
        if (combat.clock.tick - *since).is_multiple_of(TICKS_PER_SECOND / BURNS_A_SECOND) && combat.clock.tick > *since
        {
            let share = status.burns / BURNS_A_SECOND as f32;
            combat.wound(attack, Site { body: Some(*body), ..Site::ground(at, Vec2::ZERO) }, share);
        }
        true
    });
    combat.burns.0 = burns;
}
