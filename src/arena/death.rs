//! Takes dead enemies off the field. Dropping here, and not at the hit, pays once.

use bevy::prelude::*;

use super::{events::Events, *};

/// Metres from the points at which a heart or a crate lands, so that it does not hide them.
const APART: f32 = 0.4;

pub fn bury_dead(
    mut commands: Commands,
    book: Res<Book>,
    (mut events, mut tally, mut drops): (ResMut<Events>, ResMut<Tally>, ResMut<Drops>),
    enemies: Query<(Entity, &Health, &Identity, &Position, &Velocity, &Purse, Has<Powers>), Without<Player>>,
    player: Single<&Totals, With<Player>>,
) {
    let rules = &book.rules;
    let mut dead: Vec<_> = enemies.iter().filter(|(_, health, ..)| !health.is_alive()).collect();
    dead.sort_by_cached_key(|(_, _, identity, ..)| identity.who.serial);
    for (entity, health, &Identity { who, is_late, .. }, &Position { now: at, .. }, velocity, purse, is_rival) in dead {
        commands.entity(entity).despawn();
        if health.fate == Fate::Spent {
            events.push(ArenaEvent::Spent { who, at });
            continue;
        }
        tally.kills += 1;
        let share = if is_rival { rules.points.rival_drop_share } else { rules.points.drop_share };
        let paid = if is_late { 0.0 } else { purse.0 * share };
        drops.put(Loot::Points(paid), at, rules.caps.drops);
        let enemy = if let Species::Enemy(id) = who.species { book.enemies.get(id) } else { None };
        let chances = [
            (Loot::Heart, rules.drops.heart_chance(&player)),
            (Loot::Crates(1), enemy.map_or(0.0, |enemy| enemy.crate_chance)),
        ];
        for (loot, chance) in chances {
            if !is_late && drops.dice.chance(chance) {
                let beside = at + drops.dice.direction() * APART;
                drops.put(loot, beside, rules.caps.drops);
            }
        }
        events.push(ArenaEvent::Died { who, at, velocity: velocity.0, paid });
    }
}
