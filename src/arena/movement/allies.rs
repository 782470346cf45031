//! Moves allies by their brains, and steers their foes toward those that lure.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    arena::{
        body::{
            Body, Identity,
            ally::Ally,
            motion::{Mind, Motion, Position, Steer, Velocity},
            quirks::Quirks,
        },
        clock::WaveClock,
        crowd::grid::{Grid, GridBody},
        identity::{Serial, Side},
        terrain::Terrain,
    },
    balance::{Brain, Quirk},
    rules::{SPEED_LIMIT, TICKS_PER_SECOND},
};

/// A follower that is this many metres from its place, as behind a rock, jumps there.
const LEFT_BEHIND: f32 = 9.0;

/// The metres from its place within which a follower slows down.
const ARRIVING: f32 = 0.8;

type Steered<'a> = (&'a Identity, &'a mut Ally, &'a Mind, &'a Body, &'a Position, &'a mut Steer, &'a mut Motion);

/// Gives each ally its place round its owner. Steers the followers there, and the player's hunters to the nearest enemy.
pub fn steer_allies(grid: Res<Grid>, mut allies: Query<Steered>, others: Query<(&Position, &Velocity, &Quirks)>) {
    let mut allies: Vec<_> = allies.iter_mut().collect();
    allies.sort_unstable_by_key(|(identity, ally, ..)| (ally.owner, identity.who.species.entry(), identity.who.serial));
    for squad in allies.chunk_by_mut(|a, b| (a.1.owner, a.0.who.species) == (b.1.owner, b.0.who.species)) {
        let size = squad.len() as f32;
        for (rank, (identity, ally, mind, body, position, steer, motion)) in squad.iter_mut().enumerate() {
            ally.place = rank as f32 / size;
            let at = position.now;
            let owner = others.get(ally.owner).ok().map(|(position, ..)| position.now);
            let toward = |place: Vec2| Steer { walk: ((place - at) / ARRIVING).clamp_length_max(1.0), face: None };
            **steer = match (mind.brain, owner) {
                (Brain::Still, _) | (Brain::Orbit { .. }, Some(_)) => Steer::default(),
                (Brain::Follow(metres), Some(owner)) => {
                    let place = owner + Vec2::from_angle(TAU * (ally.place + 0.375)) * metres;
                    if place.distance(at) > LEFT_BEHIND {
                        motion.blink = place - at;
                    }
                    toward(place)
                }
                // An ally of the enemies' has been steered as any enemy is.
                _ if identity.who.side() == Side::Enemies => continue,
                _ => {
                    let is_seen =
                        |foe: &GridBody| others.get(foe.entity).is_ok_and(|(.., quirks)| !quirks.has(Quirk::Hidden));
                    let foe =
                        grid.nearest(Side::Enemies, at, f32::MAX, is_seen).and_then(|foe| others.get(foe.entity).ok());
                    foe.map_or_else(Steer::default, |(foe, velocity, _)| {
                        mind.steer(identity.who.serial, body, foe.now - at, velocity.0, None)
                    })
                }
            };
        }
    }
}

/// Steers each foe that a lure reaches and can see toward it. The oldest lure wins.
pub fn follow_lures(
    (grid, terrain): (Res<Grid>, Res<Terrain>),
    lures: Query<&Velocity>,
    mut foes: Query<(&Mind, &Serial, &Body, &Position, &mut Steer)>,
) {
    for lure in grid.lures.iter().rev() {
        let Ok(velocity) = lures.get(lure.body.entity) else { continue };
        for foe in grid.touching(lure.side.foes(), lure.body.at, lure.radius) {
            if let Ok((mind, &serial, body, position, mut steer)) = foes.get_mut(foe.entity)
                && !matches!(mind.brain, Brain::Follow(_) | Brain::Orbit { .. })
                && terrain.in_sight(position.now, lure.body.at)
            {
                *steer = mind.steer(serial, body, lure.body.at - position.now, velocity.0, None);
            }
        }
    }
}

/// Puts each orbiting ally in its place round its owner, oldest first. Its velocity is its owner's plus its own.
pub fn carry_orbiters(
    (clock, terrain): (Res<WaveClock>, Res<Terrain>),
    allies: Query<(Entity, &Serial, &Ally, &Mind, &Body)>,
    mut bodies: Query<(&mut Position, &mut Velocity, &mut Motion)>,
) {
    let mut allies: Vec<_> = allies.iter().collect();
    allies.sort_unstable_by_key(|(_, serial, ..)| **serial);
    for (entity, _, ally, mind, body) in allies {
        if let Brain::Orbit { radius, turns } = mind.brain
            && let Ok([(centre, carried, _), (mut position, mut velocity, mut motion)]) =
                bodies.get_many_mut([ally.owner, entity])
        {
            let turned = (f64::from(turns) * f64::from(clock.tick) / f64::from(TICKS_PER_SECOND)).fract() as f32;
            let outward = Vec2::from_angle(TAU * (turned + ally.place));
            position.now = terrain.nearest_ground(centre.now + outward * radius, body.radius);
            velocity.0 = (carried.0 + outward.perp() * TAU * turns * radius).clamp_length_max(SPEED_LIMIT);
            motion.heading = outward;
        }
    }
}
