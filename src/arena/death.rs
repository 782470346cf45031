//! Takes dead enemies off the field. Paying here, and not at the hit, pays once.

use bevy::prelude::*;

use super::{events::Events, *};

pub fn bury_dead(
    mut commands: Commands,
    book: Res<Book>,
    mut events: ResMut<Events>,
    mut tally: ResMut<Tally>,
    enemies: Query<(Entity, &Health, &Identity, &Position, &Velocity, &Purse, Has<Powers>), Without<Player>>,
    mut player: Single<&mut Purse, With<Player>>,
) {
    let mut dead: Vec<_> = enemies.iter().filter(|(_, health, ..)| !health.is_alive()).collect();
    dead.sort_unstable_by_key(|(_, _, identity, ..)| identity.who.serial);
    for (entity, health, &Identity { who, .. }, position, velocity, purse, is_rival) in dead {
        commands.entity(entity).despawn();
        if health.fate == Fate::Spent {
            events.push(ArenaEvent::Spent { who, at: position.now });
            continue;
        }
        let paid = purse.0 * if is_rival { book.rules.points.rival_drop_share } else { book.rules.points.drop_share };
        player.0 += paid;
        tally.kills += 1;
        tally.earned += paid;
        events.push(ArenaEvent::Died { who, at: position.now, velocity: velocity.0, paid });
    }
}
