//! Steers the player by the intent, and applies quirks to the steering of any body.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{
        body::{
            Body,
            motion::{Motion, Steer},
            player::{IntentDriven, Player},
            quirks::Quirks,
            vitals::Health,
        },
        clock::WaveClock,
        identity::Serial,
        intent::Intent,
        setup::{ActiveBalance, Setup},
    },
    balance::Quirk,
    rules::TICK,
};

/// The cosine of the angle beyond which a turn is sharp, which is 60°.
const SHARP_COSINE: f32 = 0.5;

/// Steers the player by the intent or the trial, and holds a dead player still.
pub fn steer_player(
    (intent, setup): (Res<Intent>, Res<Setup>),
    player: Single<(&mut Steer, &mut Motion, &Health), With<Player>>,
) {
    let (mut steer, mut motion, health) = player.into_inner();
    steer.walk = setup.trial.map_or(intent.walk(), |trial| Vec2::X * trial.pace().closing());
    if !health.is_alive() {
        motion.halt(1);
    }
}

/// Changes each body's steering by its quirks, such as being stunned, reversed or slow to turn.
pub fn apply_quirks(
    balance: Res<ActiveBalance>,
    clock: Res<WaveClock>,
    mut bodies: Query<(&Quirks, &Serial, &Body, &mut Steer, &mut Motion, Has<IntentDriven>)>,
) {
    let rules = &balance.rules.quirks;
    let with_quirks = bodies.iter_mut().filter(|(quirks, ..)| !quirks.is_empty());
    for (quirks, &serial, body, mut steer, mut motion, is_intent_driven) in with_quirks {
        let mut walk = steer.walk;
        let going = motion.walk.normalize_or(motion.heading);
        if quirks.has(Quirk::Stunned) {
            motion.halt(1);
            continue;
        }
        if quirks.has(Quirk::Reversed) {
            walk = -walk;
            steer.face = None;
        }
        if quirks.has(Quirk::Dizzy) && !is_intent_driven {
            let phase = clock.tick as f32 * TICK * 5.0 + (serial.0 % 64) as f32;
            walk = Vec2::from_angle(rules.wobble.to_radians() * ops::sin(phase)).rotate(walk);
        }
        if quirks.has(Quirk::Headlong) {
            walk = walk.normalize_or(going);
        }
        if quirks.has(Quirk::SlowTurns) && walk != Vec2::ZERO {
            walk = going.rotate_towards(walk, rules.slow_turn.to_radians() * TICK) * walk.length();
        }
        if quirks.has(Quirk::SharpTurns)
            && let Some(way) = walk.try_normalize()
        {
            if motion.walk.length() > 1.0 && way.dot(going) < SHARP_COSINE {
                motion.surge = (motion.surge + rules.speed_per_turn).min(rules.most_from_turns);
            }
            motion.walk = walk * (body.top_speed + motion.surge);
            walk = motion.walk / body.top_speed.max(1e-3);
        }
        steer.walk = walk;
    }
}
