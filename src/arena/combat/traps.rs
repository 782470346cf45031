//! Mines and bombs, which lie on the ground until contact, a fuse or a press sets them off.

use std::sync::Arc;

use bevy::prelude::*;

use super::effects::{EffectRunner, EffectSite};
use crate::{
    arena::{
        attack::Attack,
        body::{
            Body,
            action_slots::Powers,
            motion::{Position, Steer},
            player::Player,
        },
        crowd::grid::GridBody,
        identity::{Serial, Side},
        terrain::Terrain,
    },
    balance::{Emission, Fires, Snare},
    rules::ticks,
};

/// The radius in metres of the free ground that a trap needs.
const FOOTPRINT: f32 = 0.2;
/// The metres beyond a mine's trigger distance at which a rival turns aside.
const AVOID_MARGIN: f32 = 0.8;

/// A mine or a bomb on the ground. Its entity also has the `Attack` and a `Position`.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Trap {
    /// The emission that laid the trap, with its effects on a hit and at the end.
    pub emission: Arc<Emission>,
    /// When the trap goes off, and how far it reaches.
    pub snare: Snare,
    /// The direction in which the trap was sent, which its `on_end` effects aim along.
    pub aim: Vec2,
    /// The ticks since the trap was laid.
    pub age: u32,
    /// Whether the owner has pressed the power again, which sets off an `OnPress` trap.
    pub is_set_off: bool,
}

impl Trap {
    /// Whether the trap is old enough to go off.
    pub fn is_armed(&self) -> bool {
        self.age >= ticks(self.snare.arm)
    }
}

/// Makes a trap on the free ground that is nearest to `site`.
pub fn new_trap(terrain: &Terrain, site: EffectSite, snare: Snare, emission: Arc<Emission>) -> (Trap, Position) {
    let position = Position::at(terrain.nearest_ground(site.at, FOOTPRINT));
    (Trap { emission, snare, aim: site.aim, age: 0, is_set_off: false }, position)
}

/// Ages each trap and sets off those that are due. One that goes off or expires runs its `on_end` effects.
pub fn trigger_traps(
    mut traps: Query<(Entity, &Serial, &Attack, &mut Trap, &Position), Without<Body>>,
    mut runner: EffectRunner,
) {
    let mut traps: Vec<_> = traps.iter_mut().collect();
    traps.sort_unstable_by_key(|(_, serial, attack, ..)| (attack.who.side(), **serial));
    for (entity, _, attack, mut trap, &Position { now: at, .. }) in traps {
        trap.age += 1;
        let can_be_hit = |foe: &GridBody| runner.fighters.can_be_hit(foe.entity);
        let is_touched = || runner.fighters.grid.nearest(attack.foes(), at, trap.snare.trigger, can_be_hit).is_some();
        let goes_off = trap.is_armed()
            && match trap.snare.fires {
                Fires::OnContact => is_touched(),
                Fires::AfterFuse(seconds) => trap.age >= ticks(seconds),
                Fires::OnPress => trap.is_set_off,
            };
        if goes_off {
            runner.blast(attack, EffectSite::ground(at, Vec2::X), trap.snare.blast, &trap.emission.on_hit);
        }
        if goes_off || trap.age >= ticks(trap.snare.lasts) {
            runner.commands.entity(entity).despawn();
            runner.run_effects(attack, EffectSite::ground(at, trap.aim), &trap.emission.on_end);
        }
    }
}

/// Steers rivals round the player's armed mines that are not hidden. Other enemies walk into them.
pub fn avoid_traps(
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
            if is_seen && distance < trap.snare.trigger + body.radius + AVOID_MARGIN && steer.walk.dot(outward) < 0.0 {
                steer.walk = outward.perp() * steer.walk.length().copysign(outward.perp_dot(steer.walk));
            }
        }
    }
}
