//! Where enemies want to go.

use bevy::prelude::*;

use super::*;
use crate::balance::Brain;

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Mind {
    pub brain: Brain,
    /// It has a power ready that steals.
    pub is_armed: bool,
}

/// A velocity that a placed body holds in place of a brain, m/s.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Course(pub Vec2);

pub fn steer_enemies(
    mut flow: ResMut<Flow>,
    lure: Res<Lure>,
    book: Res<Book>,
    mut enemies: Query<(&Mind, &Serial, &Position, &Body, &Quirks, &mut Steer)>,
) {
    let (flow, rules) = (&mut *flow, &book.rules.quirks);
    enemies.iter_mut().for_each(|(mind, serial, position, body, &quirks, mut steer)| {
        let Some(goal) = lure.seen_from(position.now, quirks, rules) else {
            *steer = Steer::default();
            return;
        };
        let (toward, distance) = (goal - position.now).normalize_and_length();
        *steer = match (mind.brain, flow.detour(position.now, body.radius)) {
            (Brain::Still, _) => Steer::default(),
            (_, Some(walk)) if goal == lure.at => Steer { walk, face: None },
            (Brain::Raid(wanted), _) if !mind.is_armed => keep_away(*serial, toward, distance - wanted),
            (Brain::KeepAway(wanted), _) => keep_away(*serial, toward, distance - wanted),
            (Brain::Intercept(seconds), _) => {
                let ahead = lure.velocity * seconds.min(distance / (body.top_speed + lure.velocity.length()).max(1.0));
                Steer { walk: (goal + ahead - position.now).normalize_or(toward), face: None }
            }
            (Brain::Chase | Brain::Raid(_), _) => Steer { walk: toward, face: None },
        };
    });
}

/// `surplus` is the metres by which it is further away than it wants to be.
fn keep_away(serial: Serial, toward: Vec2, surplus: f32) -> Steer {
    let round = toward.perp() * if serial.0.is_multiple_of(2) { 0.5 } else { -0.5 };
    let closing = (surplus / 1.5).clamp(-1.0, 1.0);
    Steer { walk: toward * closing + round * (1.0 - closing.abs()), face: Some(toward) }
}
