//! Where enemies want to go.

use bevy::prelude::*;

use super::*;
use crate::balance::Brain;

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Mind(pub Brain);

/// A velocity that a placed body holds in place of a brain, m/s.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Course(pub Vec2);

pub fn steer_enemies(
    mut flow: ResMut<Flow>,
    player: Single<&Position, With<Player>>,
    mut enemies: Query<(&Mind, &Serial, &Position, &Body, &mut Steer)>,
) {
    let flow = &mut *flow;
    enemies.iter_mut().for_each(|(mind, serial, position, body, mut steer)| {
        let (toward, distance) = (player.now - position.now).normalize_and_length();
        *steer = match (mind.0, flow.detour(position.now, body.radius)) {
            (Brain::Still, _) => Steer::default(),
            (_, Some(walk)) => Steer { walk, face: None },
            (Brain::Chase, None) => Steer { walk: toward, face: None },
            (Brain::KeepAway(wanted), None) => {
                let round = toward.perp() * if serial.0 % 2 == 0 { 0.5 } else { -0.5 };
                let closing = ((distance - wanted) / 1.5).clamp(-1.0, 1.0);
                Steer { walk: toward * closing + round * (1.0 - closing.abs()), face: Some(toward) }
            }
        };
    });
}
