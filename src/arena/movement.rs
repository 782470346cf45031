//! From steering to velocity, for every body, and from velocity to position for the crowd.

use bevy::prelude::*;

use super::{brains::Course, *};
use crate::rules::{SPEED_LIMIT, TICK, TICKS_PER_SECOND};

pub fn steer_player(intent: Res<Intent>, player: Single<(&mut Steer, &mut Motion, &Health), With<Player>>) {
    let (mut steer, mut motion, health) = player.into_inner();
    steer.walk = intent.walk();
    if !health.is_alive() {
        motion.halt(1);
    }
}

pub fn walk(book: Res<Book>, mut bodies: Query<(&Body, &Steer, Option<&Course>, &mut Motion, &mut Velocity)>) {
    let gain = TICK / book.rules.time_to_top_speed;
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

pub fn move_crowd(terrain: Res<Terrain>, mut crowd: Query<(&Body, &mut Position, &mut Velocity), Without<Rigid>>) {
    let terrain = &*terrain;
    crowd.iter_mut().for_each(|(body, mut position, mut velocity)| {
        let (from, step) = (position.now, velocity.0 * TICK);
        *position = Position { before: from, now: terrain.slide(from, step, body.radius) };
        if position.now != from + step {
            velocity.0 = (position.now - from) * TICKS_PER_SECOND as f32;
        }
    });
}

pub fn fade_knockback(book: Res<Book>, mut bodies: Query<&mut Motion>) {
    let decay = book.rules.knockback_decay();
    bodies.iter_mut().filter(|motion| motion.knockback != Vec2::ZERO).for_each(|mut motion| {
        motion.knockback = if motion.knockback.length_squared() > 1e-4 { motion.knockback * decay } else { Vec2::ZERO };
    });
}

/// A blink waits for the start of a tick, so that no hit reads it as a speed.
pub fn blink(terrain: Res<Terrain>, mut bodies: Query<(&mut Motion, &Body, &mut Position)>) {
    for (mut motion, body, mut position) in bodies.iter_mut().filter(|(motion, ..)| motion.blink != Vec2::ZERO) {
        *position = Position::at(terrain.nearest_ground(position.now + std::mem::take(&mut motion.blink), body.radius));
    }
}
