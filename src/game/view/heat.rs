//! The one scale by which the picture shows that speed is damage: the higher the multiplier, the hotter.

use bevy::prelude::*;

use crate::{
    arena::{Actions, Grid, Hit, Position, Side, Velocity},
    balance::Giver,
    game::session::Session,
    rules::{Approach, Kind},
};

const SCALE: [(f32, Srgba); 5] = [
    (0.4, Srgba::rgb(0.33, 0.42, 0.66)),
    (0.9, Srgba::rgb(0.55, 0.8, 1.0)),
    (1.25, Srgba::rgb(0.95, 0.98, 1.0)),
    (1.8, Srgba::rgb(1.0, 0.87, 0.3)),
    (2.5, Srgba::rgb(1.0, 0.55, 0.1)),
];
/// Metres within which a foe is the one that the gauge is read against.
const GAUGED_WITHIN: f32 = 11.0;

pub fn color(multiplier: f32) -> Srgba {
    let warmer = SCALE.iter().position(|step| step.0 > multiplier).unwrap_or(SCALE.len() - 1).max(1);
    let [(low, cool), (high, hot)] = [SCALE[warmer - 1], SCALE[warmer]];
    cool.mix(&hot, f32::inverse_lerp(low, high, multiplier).clamp(0.0, 1.0))
}

/// From 0 for the feeblest hit to 1 for the best.
pub fn force(multiplier: f32) -> f32 {
    f32::inverse_lerp(0.4, 2.5, multiplier).clamp(0.0, 1.0)
}

/// The multiplier that the player's best-placed weapon would get now, smoothed.
#[derive(Resource, Default)]
pub struct Heat(pub f32);

pub fn gauge(session: Res<Session>, mut heat: ResMut<Heat>) {
    let (arena, rules) = (session.arena(), &session.balance().rules);
    let (at, own) = (arena.player::<Position>().now, arena.player::<Velocity>().0);
    let foe = arena.resource::<Grid>().nearest(Side::Enemies, at, GAUGED_WITHIN, |foe| arena.can_be_seen(foe.entity));
    // With nobody near, it is read against something that stands in the player's way.
    let aim = foe.map_or(own, |foe| foe.at - at).normalize_or(Vec2::X);
    let target =
        foe.and_then(|foe| arena.world().get::<Velocity>(foe.entity)).map_or(Vec2::ZERO, |velocity| velocity.0);
    let emissions = arena
        .player::<Actions>()
        .iter()
        .filter(|slot| matches!(slot.key.giver, Giver::Weapon(_)))
        .filter_map(|slot| slot.action.emission());
    let readings = emissions.map(|emission| {
        rules.velocity.read(Approach {
            kind: emission.kind(),
            attacker: emission.form.arrival(rules, own, aim),
            target,
        })
    });
    let best = readings.filter(|reading| reading.baseline.is_some()).map(|reading| reading.multiplier).reduce(f32::max);
    heat.0.smooth_nudge(&best.unwrap_or(1.0), 12.0, if session.halted.is_some() { 1.0 } else { session.delta });
}

/// A melee hit by the player at over 35 m/s, which only a dash into a charge comes to.
pub fn is_great_blow(hit: &Hit) -> bool {
    hit.attacker.side() == Side::Player
        && hit.steps.approach.kind == Kind::Melee
        && hit.steps.speed.relative_speed > 35.0
}
