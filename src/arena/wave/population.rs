//! Counts what is on the field against the caps, once in each tick.

use bevy::prelude::*;

use super::marks::Mark;
use crate::arena::{
    attack::Attack,
    body::{Body, Boss, ally::PlayerSide, rigid::Rigid},
    caps::CapUsage,
    combat::zones::PlanetFixture,
    setup::ActiveBalance,
};

/// Counts the enemies, marks and attacks on the field into `CapUsage`, and resets the tick's count of effects.
pub fn count_cap_usage(
    mut usage: ResMut<CapUsage>,
    balance: Res<ActiveBalance>,
    enemies: Query<(), (With<Body>, Without<PlayerSide>)>,
    rigid: Query<(), (With<Rigid>, Without<PlayerSide>)>,
    bosses: Query<(), With<Boss>>,
    marks: Query<&Mark>,
    attacks: Query<&Attack, Without<PlanetFixture>>,
) {
    let [enemies, rigid, bosses] = [enemies.count(), rigid.count(), bosses.count()].map(|count| count as u32);
    *usage = CapUsage { enemies, rigid, bosses, skipped: usage.skipped, ..default() };
    for enemy in marks.iter().filter_map(|mark| balance.enemies.get(mark.enemy)) {
        usage.count(enemy, enemy.body);
    }
    for attack in &attacks {
        usage.shots[attack.who.side() as usize] += 1;
    }
}
