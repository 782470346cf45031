//! Takes dead enemies and allies off the field. Loot is dropped here rather than at the hit, so that each enemy pays
//! only once.

use bevy::prelude::*;

use super::drops::Drops;
use crate::arena::{
    body::{
        Identity,
        action_slots::Powers,
        ally::Ally,
        derived_stats::Totals,
        dummy::Dummy,
        motion::{Position, Velocity},
        player::Player,
        vitals::{Fate, Health, Purse},
    },
    events::{ArenaEvent, Events, Loot},
    identity::Species,
    setup::ActiveBalance,
};

/// The metres from an enemy's points at which its heart or crate lands, so that it does not hide them.
const APART: f32 = 0.4;

/// Despawns the dead enemies, oldest first. Each drops its loot, unless it ended itself with a `Die` effect.
pub fn despawn_dead(
    mut commands: Commands,
    balance: Res<ActiveBalance>,
    mut events: ResMut<Events>,
    mut drops: ResMut<Drops>,
    enemies: Query<
        (Entity, &Health, &Identity, &Position, &Velocity, &Purse, Has<Powers>),
        (Without<Player>, Without<Dummy>),
    >,
    allies: Query<(), With<Ally>>,
    player: Single<&Totals, With<Player>>,
) {
    let rules = &balance.rules;
    let mut dead: Vec<_> = enemies.iter().filter(|(_, health, ..)| !health.is_alive()).collect();
    dead.sort_by_cached_key(|(_, _, identity, ..)| identity.who.serial);
    for (entity, health, &Identity { who, is_late, .. }, &Position { now: at, .. }, velocity, purse, is_rival) in dead {
        commands.entity(entity).despawn();
        if health.fate == Fate::Spent {
            events.push(ArenaEvent::Spent { who, at });
            continue;
        }

        // An ally pays nothing, since there may be no end of them.
        let is_late = is_late || allies.contains(entity);
        let share = if is_rival { rules.points.rival_drop_share } else { rules.points.drop_share };
        // Enemies that arrive after the clock drop nothing, so that a player cannot farm a boss's wave.
        let paid = if is_late { 0.0 } else { purse.0 * share };
        drops.put(Loot::Points(paid), at, rules.caps.drops);
        let enemy = if let Species::Enemy(id) = who.species { balance.enemies.get(id) } else { None };
        let chances = [
            (Loot::Heart, rules.drops.heart_chance(&player)),
            (Loot::Crates(1), enemy.map_or(0.0, |enemy| enemy.crate_chance)),
        ];
        for (loot, chance) in chances {
            if !is_late && drops.rng.chance(chance) {
                let beside = at + drops.rng.direction() * APART;
                drops.put(loot, beside, rules.caps.drops);
            }
        }
        events.push(ArenaEvent::Died { who, at, velocity: velocity.0, paid });
    }
}
