//! Raises the cues that come of how a body moves: a wall struck, a sharp turn and a near miss.
//!
//! Only a body with an action that answers one of them is watched.

use bevy::prelude::*;

use super::{shots::Shot, triggers::Cues};
use crate::{
    arena::{
        attack::Attack,
        body::{
            Body, Identity,
            motion::{MovementWatch, Passing, Position, Steer, Velocity},
            vitals::Health,
        },
        clock::WaveClock,
        crowd::grid::Grid,
        identity::Serial,
        setup::ActiveBalance,
        terrain::Terrain,
    },
    balance::Cue,
};

/// The gap in metres within which a body counts as touching terrain.
const TOUCHING: f32 = 0.05;

type Watched<'a> =
    (Entity, &'a Identity, &'a Body, &'a Position, &'a Velocity, &'a Steer, &'a Health, &'a mut MovementWatch);

/// Compares each watched body with how it was in the last tick, oldest first.
pub fn cue_movement(
    mut bodies: Query<Watched>,
    shots: Query<(Entity, &Serial, &Attack, &Shot, &Position)>,
    present: Query<&Serial>,
    (balance, clock, terrain, grid): (Res<ActiveBalance>, Res<WaveClock>, Res<Terrain>, Res<Grid>),
    mut cues: ResMut<Cues>,
) {
    let rules = &balance.rules.cues;
    let mut bodies: Vec<_> = bodies.iter_mut().collect();
    bodies.sort_unstable_by_key(|(_, identity, ..)| identity.who.serial);
    for (entity, identity, body, position, velocity, steer, health, mut watch) in bodies {
        let before = std::mem::replace(&mut watch.velocity, velocity.0);
        let was_fast = before.length() > rules.least_speed;
        let is_at_wall = !terrain.fits(position.now, body.radius + TOUCHING);
        if !std::mem::replace(&mut watch.is_at_wall, is_at_wall) && is_at_wall && was_fast {
            cues.raise(entity, Cue::WallStruck, None);
        }
        let (_, limit) = bevy::math::ops::sin_cos(rules.sharp_turn.to_radians());
        let is_turning = was_fast && steer.walk.try_normalize().is_some_and(|way| way.dot(before.normalize()) < limit);
        if !std::mem::replace(&mut watch.is_turning, is_turning) && is_turning {
            cues.raise(entity, Cue::SharpTurn, None);
        }

        let (foes, reach) = (identity.who.side().foes(), body.radius + rules.near_miss);
        let passing = |entity, serial, foe| Passing { entity, serial, foe, since: clock.tick };
        let bodies = grid.touching(foes, position.now, reach).into_iter();
        let shots = shots.iter().filter(|(_, _, attack, shot, at)| {
            attack.who.side() == foes && at.now.distance(position.now) <= reach + shot.flight.radius
        });
        let mut near: Vec<Passing> = (bodies.map(|foe| passing(foe.entity, foe.serial, foe.entity)))
            .chain(shots.map(|(entity, &serial, attack, ..)| passing(entity, serial, attack.owner)))
            .collect();
        near.sort_unstable_by_key(|passing| passing.serial);
        for earlier in &watch.near {
            let has_missed = health.hurt_on.is_none_or(|tick| tick < earlier.since) && present.contains(earlier.entity);
            match near.binary_search_by_key(&earlier.serial, |passing| passing.serial) {
                Ok(position) => near[position].since = earlier.since,
                Err(_) if has_missed => cues.raise(entity, Cue::NearMiss, Some(earlier.foe)),
                Err(_) => {}
            }
        }
        watch.near = near;
    }
}
