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

/// One burning status on one body.
#[derive(Clone, Debug)]
pub struct Burn {
    pub body: Entity,
    /// The attacks that gave the status, each with its last tick. Each is weaker than the one before, and outlasts it.
    pub attacks: Vec<(Attack, u32)>,
    /// The tick of the first dose, from which the pulses are counted.
    pub since: u32,
}

fn strength(attack: &Attack) -> f32 {
    attack.numbers.damage() * attack.share * if attack.crit { attack.numbers.crit_multiplier } else { 1.0 }
}

impl Burn {
    /// Adds a dose that lasts through tick `until`, unless another is at least as strong for at least as long.
    pub fn add(&mut self, attack: &Attack, until: u32) {
        let own = strength(attack);
        if !self.attacks.iter().any(|(other, end)| strength(other) >= own && *end >= until) {
            self.attacks.retain(|(other, end)| strength(other) > own || *end > until);
            self.attacks.insert(self.attacks.partition_point(|(_, end)| *end < until), (attack.clone(), until));
        }
    }
}

/// A pulse cannot be dodged, throws nobody back, and sets off nothing but what a kill does.
pub fn burn(mut combat: Combat) {
    let (mut burns, tick) = (std::mem::take(&mut combat.burns.0), combat.clock.tick);
    burns.retain(|&(_, status), Burn { body, attacks, since }| {
        attacks.retain(|(_, until)| *until >= tick);
        let burning = combat.bodies.get(*body).ok().filter(|body| body.statuses.has(status));
        let (Some(at), Some(status), Some((strongest, _))) =
            (burning.map(|body| body.position.now), combat.book.statuses.get(status), attacks.first())
        else {
            return false;
        };
        if (tick - *since).is_multiple_of(TICKS_PER_SECOND / BURNS_A_SECOND) && tick > *since {
            let share = status.burns / BURNS_A_SECOND as f32;
            combat.wound(strongest, Site { body: Some(*body), ..Site::ground(at, Vec2::ZERO) }, share);
        }
        true
    });
    combat.burns.0 = burns;
}
