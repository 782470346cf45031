//! The one scale by which the picture shows that speed is damage: the higher the multiplier, the hotter.

use bevy::prelude::*;

use crate::{
    arena::{Actions, Grid, Position, Side, Velocity},
    game::session::pacing::Playback,
    rules::Approach,
};

/// The colour at each of five multipliers, in rising order.
const SCALE: [(f32, Srgba); 5] = [
    (0.4, Srgba::rgb(0.33, 0.42, 0.66)),
    (0.9, Srgba::rgb(0.55, 0.8, 1.0)),
    (1.25, Srgba::rgb(0.95, 0.98, 1.0)),
    (1.8, Srgba::rgb(1.0, 0.87, 0.3)),
    (2.5, Srgba::rgb(1.0, 0.55, 0.1)),
];
/// The distance in metres within which `gauge` measures against the nearest foe.
const GAUGED_WITHIN: f32 = 11.0;

/// Gives the colour of a speed multiplier, from dull blue through white to orange.
pub fn color(multiplier: f32) -> Srgba {
    let warmer = SCALE.iter().position(|step| step.0 > multiplier).unwrap_or(SCALE.len() - 1).max(1);
    let [(low, cool), (high, hot)] = [SCALE[warmer - 1], SCALE[warmer]];
    cool.mix(&hot, f32::inverse_lerp(low, high, multiplier).clamp(0.0, 1.0))
}

/// Gives the strength of a speed multiplier, from 0 for the feeblest hit to 1 for the best.
pub fn force(multiplier: f32) -> f32 {
    f32::inverse_lerp(0.4, 2.5, multiplier).clamp(0.0, 1.0)
}

/// The multiplier that the player's best-placed weapon would get now, smoothed.
#[derive(Resource, Default)]
pub struct Heat(pub f32);

/// Moves `Heat` towards the best multiplier that one of the player's weapons would get on the nearest foe.
pub fn gauge(playback: Playback, mut heat: ResMut<Heat>) {
    let arena = playback.arena();
    let rules = &playback.balance().rules;
    let at = arena.player::<Position>().now;
    let own = arena.player::<Velocity>().0;
    let foe = arena.resource::<Grid>().nearest(Side::Enemies, at, GAUGED_WITHIN, |foe| arena.can_be_seen(foe.entity));
    // With no foe near, the target is taken to stand still, straight ahead of the player.
    let aim = foe.map_or(own, |foe| foe.at - at).normalize_or(Vec2::X);
    let target =
        foe.and_then(|foe| arena.world().get::<Velocity>(foe.entity)).map_or(Vec2::ZERO, |velocity| velocity.0);
    let emissions = arena
        .player::<Actions>()
        .iter()
        .filter(|slot| slot.key.is_a_weapons_attack())
        .filter_map(|slot| slot.action.emission());
    let readings = emissions.map(|emission| {
        let attacker = emission.form.arrival(rules, own, aim);
        rules.velocity.read(Approach { kind: emission.kind(), attacker, target })
    });
    let best = readings.filter(|reading| reading.baseline.is_some()).map(|reading| reading.multiplier).reduce(f32::max);
    let delta = if playback.debugger.halted.is_some() { 1.0 } else { playback.pacing.delta };
    heat.0.smooth_nudge(&best.unwrap_or(1.0), 12.0, delta);
}
