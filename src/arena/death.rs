//! Takes dead enemies off the field. Paying here, and not at the hit, pays once.

use bevy::prelude::*;

use super::{events::Events, *};

pub fn bury_dead(
    mut commands: Commands,
    book: Res<Book>,
    mut events: ResMut<Events>,
    mut tally: ResMut<Tally>,
    enemies: Query<(Entity, &Health, &Identity, &Position, &Velocity), Without<Player>>,
) {
    let mut dead: Vec<_> = enemies.iter().filter(|(_, health, ..)| !health.is_alive()).collect();
    dead.sort_unstable_by_key(|(_, _, identity, ..)| identity.who.serial);
    for (entity, health, &Identity { who, points, .. }, position, velocity) in dead {
        commands.entity(entity).despawn();
        if health.fate == Fate::Spent {
            events.push(ArenaEvent::Spent { who, at: position.now });
            continue;
        }
        let paid = points * book.rules.drop_share;
        tally.kills += 1;
        tally.points += paid;
        events.push(ArenaEvent::Died { who, at: position.now, velocity: velocity.0, paid });
    }
}
