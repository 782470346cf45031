//! Holds a trial together: the player runs on the spot among dummies, so that its damage can be measured.

use bevy::prelude::*;

use super::{
    body::{
        Body,
        ally::Ally,
        derived_stats::Totals,
        dummy::{DUMMY_RADIUS, Dummy},
        motion::{Position, Velocity},
        player::Player,
        spawner::BodySpawner,
        statuses::Statuses,
        vitals::{Fate, Health, Purse},
    },
    combat::effects::Summons,
    setup::{ActiveBalance, Setup, Trial},
};
use crate::rules::ticks;

/// The gap to each dummy of the crowd, in metres. The first is the one foe, which is near enough for every weapon.
const CROWD: [(f32, f32); 12] = [
    (0.25, 0.0),
    (1.5, 0.55),
    (1.4, -0.6),
    (2.7, 0.1),
    (0.3, 1.2),
    (0.35, -1.3),
    (2.6, 1.9),
    (2.5, -2.0),
    (4.1, 0.9),
    (4.2, -0.7),
    (5.6, 0.2),
    (-1.3, 0.25),
];

/// Puts the dummies on the field, if the wave is a trial. Each has the mean health of the wave's enemies.
pub fn place_dummies(mut spawner: BodySpawner, setup: Res<Setup>) {
    let Some(trial) = setup.trial else { return };
    let health = spawner.balance.mean_enemy_health(setup.run.stage);
    let count = if trial == Trial::Crowd { CROWD.len() } else { 1 };
    for &offset in &CROWD[..count] {
        spawner.place_dummy(offset.into(), health);
    }
}

/// Puts the player and the dummies of a trial back in their places, and keeps the player's health and points as they
/// were.
pub fn hold_trial(
    setup: Res<Setup>,
    mut summons: ResMut<Summons>,
    player: Single<(&Body, &Totals, &mut Position, &mut Health, &mut Purse), With<Player>>,
    mut dummies: Query<(&Dummy, &mut Position, &mut Velocity, &mut Health), Without<Player>>,
) {
    summons.clear();
    let (body, stats, mut position, mut health, mut purse) = player.into_inner();
    *position = Position::at(Vec2::ZERO);
    health.heal(stats.full_health(), stats);
    purse.0 = setup.run.points;
    for (dummy, mut position, mut velocity, mut health) in &mut dummies {
        *position = Position::at(dummy.offset + dummy.offset.normalize() * (body.radius + DUMMY_RADIUS));
        velocity.0 = Vec2::ZERO;
        health.fate = Fate::Alive;
    }
}

/// Takes the length of a wave off the player's statuses and allies, which ends what the wave's start gives for a while.
pub fn outlast_wave_start(
    (balance, setup): (Res<ActiveBalance>, Res<Setup>),
    mut statuses: Single<&mut Statuses, With<Player>>,
    mut allies: Query<&mut Ally>,
) {
    let wave = ticks(balance.duration(setup.run.stage).min(600.0));
    let lasting = statuses.iter_mut().map(|active| &mut active.ticks);
    for ticks in lasting.chain(allies.iter_mut().map(|ally| &mut ally.into_inner().ticks_left)) {
        *ticks = ticks.saturating_sub(wave);
    }
}
