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
    let lure = &*lure;
    for (minds, serials, positions, bodies, quirks, mut steers) in enemies.contiguous_iter_mut().expect(IN_TABLES) {
        for (index, steer) in steers.iter_mut().enumerate() {
            let (at, body) = (positions[index].now, &bodies[index]);
            *steer = match lure.seen_from(at, quirks[index], rules) {
                None => Steer::default(),
                Some(goal) => {
                    let detour = flow.detour(at, body.radius).filter(|_| goal == lure.at);
                    minds[index].steer(serials[index], body, goal - at, lure.velocity, detour)
                }
            };
        }
    }
}

impl Mind {
    /// `offset` leads to where it sees the player, who moves at `drift`.
    #[inline]
    fn steer(&self, serial: Serial, body: &Body, offset: Vec2, drift: Vec2, detour: Option<Vec2>) -> Steer {
        let (toward, distance) = offset.normalize_and_length();
        match (self.brain, detour) {
            (Brain::Still, _) => Steer::default(),
            (_, Some(walk)) => Steer { walk, face: None },
            (Brain::Raid(wanted), _) if !self.is_armed => keep_away(serial, toward, distance - wanted),
            (Brain::KeepAway(wanted), _) => keep_away(serial, toward, distance - wanted),
            (Brain::Intercept(seconds), _) => {
                let ahead = drift * seconds.min(distance / (body.top_speed + drift.length()).max(1.0));
                Steer { walk: (offset + ahead).normalize_or(toward), face: None }
            }
            (Brain::Chase | Brain::Raid(_), _) => Steer { walk: toward, face: None },
        }
    }
}

/// `surplus` is the metres by which it is further away than it wants to be.
fn keep_away(serial: Serial, toward: Vec2, surplus: f32) -> Steer {
    let round = toward.perp() * if serial.0.is_multiple_of(2) { 0.5 } else { -0.5 };
    let closing = (surplus / 1.5).clamp(-1.0, 1.0);
    Steer { walk: toward * closing + round * (1.0 - closing.abs()), face: Some(toward) }
}
