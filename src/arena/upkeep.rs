//! What time alone does to a body.

use bevy::prelude::*;

use super::{outfit::Refits, *};
use crate::rules::TICK;

pub fn recover(mut bodies: Query<(&Totals, &mut Health, &mut Aura)>) {
    bodies.iter_mut().for_each(|(stats, mut health, mut aura)| {
        if health.safe_ticks > 0 {
            health.safe_ticks -= 1;
        }
        if stats.hp_regen > 0.0 {
            health.heal(stats.hp_regen * TICK, stats);
        }
        if stats.aura_regen != 0.0 {
            aura.0 = (aura.0 + stats.aura_regen * TICK).clamp(0.0, stats.full_aura());
        }
    });
}

pub fn wear_off_statuses(mut bodies: Query<(Entity, &mut Statuses)>, mut refits: ResMut<Refits>) {
    for (entity, mut statuses) in bodies.iter_mut().filter(|(_, statuses)| !statuses.is_empty()) {
        let before = statuses.len();
        statuses.retain_mut(|dose| dose.ticks.checked_sub(1).map(|left| dose.ticks = left).is_some());
        if statuses.len() < before {
            refits.push(entity);
        }
    }
}
