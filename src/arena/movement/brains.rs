//! Decides where enemies want to go, from their brains and from where they last saw the player.

use bevy::prelude::*;

use super::flow_field::FlowField;
use crate::{
    arena::{
        body::{
            Body, IN_TABLES,
            motion::{Mind, Position, Steer, Velocity},
            player::Player,
            quirks::Quirks,
        },
        identity::Serial,
        setup::ActiveBalance,
    },
    balance::{Brain, Quirk},
    rules::QuirkRules,
};

/// Writes the `Steer` of each enemy that has a `Mind`. One that cannot see the player stands still.
pub fn steer_enemies(
    mut flow: ResMut<FlowField>,
    last_seen: Res<LastSeenPlayer>,
    balance: Res<ActiveBalance>,
    mut enemies: Query<(&Mind, &Serial, &Position, &Body, &Quirks, &mut Steer)>,
) {
    let flow = &mut *flow;
    let rules = &balance.rules.quirks;
    let last_seen = &*last_seen;
    for (minds, serials, positions, bodies, quirks, mut steers) in enemies.contiguous_iter_mut().expect(IN_TABLES) {
        for (index, steer) in steers.iter_mut().enumerate() {
            let at = positions[index].now;
            let body = &bodies[index];
            *steer = match last_seen.seen_from(at, quirks[index], rules) {
                None => Steer::default(),
                Some(goal) => {
                    // The flow field leads to `last_seen.at`, so an enemy that sees the player elsewhere ignores it.
                    let detour = flow.detour(at, body.radius).filter(|_| goal == last_seen.at);
                    minds[index].steer(serials[index], body, goal - at, last_seen.velocity, detour)
                }
            };
        }
    }
}

impl Mind {
    /// Gives the steering that the brain asks for. `offset` leads to where the enemy sees the player, who moves at
    /// `player_velocity` m/s. A `detour` round rocks comes before anything else that a moving brain wants.
    #[inline]
    pub(super) fn steer(
        &self,
        serial: Serial,
        body: &Body,
        offset: Vec2,
        player_velocity: Vec2,
        detour: Option<Vec2>,
    ) -> Steer {
        let (toward, distance) = offset.normalize_and_length();
        match (self.brain, detour) {
            (Brain::Still, _) => Steer::default(),
            (_, Some(walk)) => Steer { walk, face: None },
            (Brain::Raid(wanted), _) if !self.is_armed => keep_away(serial, toward, distance - wanted),
            (Brain::KeepAway(wanted), _) => keep_away(serial, toward, distance - wanted),
            (Brain::Intercept(seconds), _) => {
                let closing_speed = (body.top_speed + player_velocity.length()).max(1.0);
                let ahead = player_velocity * seconds.min(distance / closing_speed);
                Steer { walk: (offset + ahead).normalize_or(toward), face: None }
            }
            (Brain::Chase | Brain::Raid(_) | Brain::Follow(_) | Brain::Orbit { .. }, _) => {
                Steer { walk: toward, face: None }
            }
        }
    }
}

/// Steers to a set distance from the player and circles there, one way or the other by serial. `surplus` is the metres
/// by which the enemy is further away than it wants to be.
fn keep_away(serial: Serial, toward: Vec2, surplus: f32) -> Steer {
    let round = toward.perp() * if serial.0.is_multiple_of(2) { 0.5 } else { -0.5 };
    let closing = (surplus / 1.5).clamp(-1.0, 1.0);
    Steer { walk: toward * closing + round * (1.0 - closing.abs()), face: Some(toward) }
}

/// Where the player was last seen.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default)]
pub struct LastSeenPlayer {
    /// The player's position, or the last one before the player hid.
    pub at: Vec2,
    /// The player's velocity in m/s, which is 0 while the player is hidden.
    pub velocity: Vec2,
    /// Whether the player is hidden, so that `at` may be out of date.
    pub is_stale: bool,
}

impl LastSeenPlayer {
    /// Gives where an enemy at `from` with these quirks takes the player to be, or `None` if it cannot see that far.
    #[inline]
    pub fn seen_from(&self, from: Vec2, quirks: Quirks, rules: &QuirkRules) -> Option<Vec2> {
        quirks.perceive(from, self.at, rules)
    }
}

/// Updates what enemies know of the player. While the player is hidden, the last known position stays.
pub fn track_player(
    mut last_seen: ResMut<LastSeenPlayer>,
    player: Single<(&Position, &Quirks, &Velocity), With<Player>>,
) {
    let (position, quirks, velocity) = *player;
    let is_stale = quirks.has(Quirk::Hidden);
    let (at, velocity) = if is_stale { (last_seen.at, Vec2::ZERO) } else { (position.now, velocity.0) };
    *last_seen = LastSeenPlayer { at, velocity, is_stale };
}
