//! Mines and bombs.

use bevy::prelude::*;

use super::{combat::Combat, effects::Site, *};
use crate::{
    balance::{Emission, Fires, Snare},
    rules::ticks,
};

/// Metres of free ground that a trap needs.
const FOOTPRINT: f32 = 0.2;
/// Metres beyond a mine's trigger at which a rival turns aside.
const WIDE_BERTH: f32 = 0.8;

#[derive(Component, Reflect, Clone, Debug)]
pub struct Trap {
    pub emission: Arc<Emission>,
    pub snare: Snare,
    /// The way that it was sent, which its `on_end` aims along.
    pub aim: Vec2,
    /// Ticks.
    pub age: u32,
    /// Its owner has pressed again.
    pub is_set_off: bool,
}

impl Trap {
    pub fn is_armed(&self) -> bool {
        self.age >= ticks(self.snare.arm)
    }
}

impl Combat<'_, '_> {
    pub fn lay_trap(&mut self, attack: &Attack, site: Site, snare: Snare, emission: Arc<Emission>) {
        let position = Position::at(self.terrain.nearest_ground(site.at, FOOTPRINT));
        self.commands.spawn((
            self.serials.issue(),
            attack.clone(),
            Trap { emission, snare, aim: site.aim, age: 0, is_set_off: false },
            position,
        ));
    }
}

pub fn spring_traps(
    mut traps: Query<(Entity, &Serial, &Attack, &mut Trap, &Position), Without<Body>>,
    mut combat: Combat,
) {
    let mut traps: Vec<_> = traps.iter_mut().collect();
    traps.sort_unstable_by_key(|(_, serial, attack, ..)| (attack.who.side(), **serial));
    for (entity, _, attack, mut trap, &Position { now: at, .. }) in traps {
        trap.age += 1;
        let goes_off = trap.is_armed()
            && match trap.snare.fires {
                Fires::OnContact => combat
                    .grid
                    .nearest(attack.foes(), at, trap.snare.trigger, |foe| combat.can_be_hit(foe.entity))
                    .is_some(),
                Fires::AfterFuse(seconds) => trap.age >= ticks(seconds),
                Fires::OnPress => trap.is_set_off,
            };
        if goes_off {
            combat.blast(attack, Site::ground(at, Vec2::X), trap.snare.blast, &trap.emission.on_hit);
        }
        if goes_off || trap.age >= ticks(trap.snare.lasts) {
            combat.commands.entity(entity).despawn();
            combat.run_effects(attack, Site::ground(at, trap.aim), &trap.emission.on_end);
        }
    }
}

/// Rivals step round the armed mines that they can see. Other enemies are not so wary.
pub fn shun_traps(
    traps: Query<(&Attack, &Trap, &Position)>,
    mut rivals: Query<(&Position, &Body, &mut Steer), (With<Powers>, Without<Player>)>,
) {
    for (position, body, mut steer) in &mut rivals {
        for (attack, trap, mine) in &traps {
            let (outward, distance) = (position.now - mine.now).normalize_and_length();
            let is_seen = attack.who.side() == Side::Player
                && trap.is_armed()
                && !trap.snare.hidden
                && trap.snare.fires == Fires::OnContact;
            if is_seen && distance < trap.snare.trigger + body.radius + WIDE_BERTH && steer.walk.dot(outward) < 0.0 {
                steer.walk = outward.perp() * steer.walk.length().copysign(outward.perp_dot(steer.walk));
            }
        }
    }
}
