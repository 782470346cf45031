//! Turns steering into velocity for every body, and velocity into position for the crowd.

use bevy::prelude::*;

use crate::{
    arena::{
        body::{
            Body,
            motion::{Course, Forced, Motion, Position, Steer, Velocity},
            rigid::Rigid,
        },
        setup::ActiveBalance,
        terrain::Terrain,
    },
    rules::{SPEED_LIMIT, TICK, TICKS_PER_SECOND},
};

/// Accelerates each body toward the velocity that it steers for, turns its heading, and sets its `Velocity`.
pub fn walk(
    balance: Res<ActiveBalance>,
    mut bodies: Query<(&Body, &Steer, Option<&Course>, &mut Motion, &mut Velocity)>,
) {
    let gain = TICK / balance.rules.time_to_top_speed;
    bodies.iter_mut().for_each(|(body, steer, course, motion, mut velocity)| {
        let motion = motion.into_inner();
        if let Some(forced) = motion.forced {
            motion.walk = forced.velocity;
            motion.forced = (forced.ticks > 1).then(|| Forced { ticks: forced.ticks - 1, ..forced });
        } else {
            // A body that a dash or a shove has sped up slows down as briskly as it walks.
            let brisk = body.top_speed.max(motion.walk.abs().max_element()).max(1.0);
            motion.walk = match course {
                Some(course) => course.0,
                None => motion.walk.move_towards(steer.walk * body.top_speed, brisk * gain),
            };
            let facing = steer.face.unwrap_or(motion.walk);
            if facing.length_squared() > 0.01 {
                motion.heading = facing.normalize();
            }
        }
        velocity.0 = (motion.walk * motion.drive + motion.knockback).clamp_length_max(SPEED_LIMIT);
    });
}

/// Moves each body of the crowd by its velocity. One that meets terrain slides, and its velocity is what it managed.
pub fn move_crowd(terrain: Res<Terrain>, mut crowd: Query<(&Body, &mut Position, &mut Velocity), Without<Rigid>>) {
    let terrain = &*terrain;
    crowd.iter_mut().for_each(|(body, mut position, mut velocity)| {
        let from = position.now;
        let step = velocity.0 * TICK;
        *position = Position { before: from, now: terrain.slide(from, step, body.radius) };
        if position.now != from + step {
            velocity.0 = (position.now - from) * TICKS_PER_SECOND as f32;
        }
    });
}

/// Lets each body's knockback die down by one tick.
pub fn fade_knockback(balance: Res<ActiveBalance>, mut bodies: Query<&mut Motion>) {
    let decay = balance.rules.knockback_decay();
    bodies.iter_mut().filter(|motion| motion.knockback != Vec2::ZERO).for_each(|mut motion| {
        motion.knockback = if motion.knockback.length_squared() > 1e-4 { motion.knockback * decay } else { Vec2::ZERO };
    });
}

/// Teleports each body that has a blink waiting. This runs before movement, so that no hit reads a blink as a speed.
pub fn blink(terrain: Res<Terrain>, mut bodies: Query<(&mut Motion, &Body, &mut Position)>) {
    for (mut motion, body, mut position) in bodies.iter_mut().filter(|(motion, ..)| motion.blink != Vec2::ZERO) {
        *position = Position::at(terrain.nearest_ground(position.now + std::mem::take(&mut motion.blink), body.radius));
    }
}
