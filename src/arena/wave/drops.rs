//! The points, hearts and crates that lie on the ground, and fly to a player who comes near.

use std::mem::discriminant;

use bevy::prelude::*;

use crate::{
    arena::{
        body::{
            Body,
            derived_stats::Totals,
            motion::Position,
            player::Player,
            vitals::{Health, Purse},
        },
        clock::{Outcome, WaveClock},
        combat::{damage::CombatLog, effects::MintedPoints},
        events::{ArenaEvent, Events, Loot},
        setup::ActiveBalance,
    },
    balance::Cue,
    rules::TICK,
    run::SeededRng,
};

/// Points that land within this many metres of a pile join it.
const PILE: f32 = 0.35;
/// How many of the newest drops a new one may join, so that a drop costs the same however many there are.
const DROPS_TRIED: usize = 16;

/// One piece of loot on the ground.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Pickup {
    /// What the player gets from the pickup.
    pub loot: Loot,
    /// Where the pickup is.
    pub position: Position,
    /// The speed toward the player in m/s, or `None` while the pickup lies still.
    pub speed: Option<f32>,
}

/// All the loot on the ground.
#[derive(Resource, Reflect, Clone, Debug)]
pub struct Drops {
    /// The pickups, oldest first, including those that fly to the player.
    pub lying: Vec<Pickup>,
    /// The rolls for whether and where hearts and crates drop.
    pub(crate) rng: SeededRng,
}

impl Drops {
    /// Gives the sum of the points on the ground.
    pub fn points(&self) -> f32 {
        self.lying.iter().fold(0.0, |sum, drop| sum + if let Loot::Points(points) = drop.loot { points } else { 0.0 })
    }

    /// Puts loot on the ground. With `cap` drops there, points and crates join a recent drop, and hearts are left out.
    pub(crate) fn put(&mut self, loot: Loot, at: Vec2, cap: u32) {
        let is_full = self.lying.len() >= cap as usize;
        let newest = self.lying.iter_mut().rev().take(DROPS_TRIED);
        let alike = newest.filter(|drop| discriminant(&drop.loot) == discriminant(&loot));
        let nearest =
            alike.map(|drop| (drop.position.now.distance(at), &mut drop.loot)).min_by(|a, b| a.0.total_cmp(&b.0));
        match (loot, nearest) {
            (Loot::Points(more), _) if more <= 0.0 => {}
            (Loot::Points(more), Some((distance, Loot::Points(points)))) if is_full || distance < PILE => {
                *points += more
            }
            (Loot::Crates(more), Some((_, Loot::Crates(crates)))) if is_full => *crates += more,
            (Loot::Heart, _) if is_full => {}
            _ => self.lying.push(Pickup { loot, position: Position::at(at), speed: None }),
        }
    }
}

/// Puts the points that this tick's `Mint` effects have made on the ground.
pub fn drop_minted_points(mut minted: ResMut<MintedPoints>, mut drops: ResMut<Drops>, balance: Res<ActiveBalance>) {
    for (points, at) in minted.drain(..) {
        drops.put(Loot::Points(points), at, balance.rules.caps.drops);
    }
}

/// Pulls the drops in reach toward the player, and gives it those that arrive.
pub fn gather_drops(
    (balance, clock, mut drops): (Res<ActiveBalance>, Res<WaveClock>, ResMut<Drops>),
    mut log: CombatLog,
    player: Single<(Entity, &Position, &Body, &Totals, &mut Health, &mut Purse), With<Player>>,
) {
    let (entity, &Position { now: at, .. }, body, stats, mut health, mut purse) = player.into_inner();
    // A player who died on an earlier tick is only waiting for what its death set off.
    if clock.died_on.is_some() {
        return;
    }
    let rules = &balance.rules.drops;
    let reach = body.radius + rules.reach(stats);
    drops.lying.retain_mut(|drop| {
        let from = drop.position.now;
        // A heart waits until it is needed.
        let is_wanted = || drop.loot != Loot::Heart || health.current < stats.full_health();
        if drop.speed.is_none() && (from.distance_squared(at) > reach * reach || !is_wanted()) {
            return true;
        }
        let speed = drop.speed.unwrap_or(0.0) + rules.pull * TICK;
        drop.speed = Some(speed);
        drop.position = Position { before: from, now: from.move_towards(at, speed * TICK) };
        if drop.position.now.distance(at) > body.radius {
            return true;
        }
        match drop.loot {
            Loot::Points(points) => purse.0 += points,
            Loot::Heart => health.heal(stats.full_health() * rules.heart_heals / 100.0, stats),
            Loot::Crates(_) => {}
        }
        log.cues.raise(entity, Cue::Pickup, None);
        log.events.push(ArenaEvent::PickedUp { loot: drop.loot, at });
        false
    });
}

/// When the wave is cleared, the player gets every crate and a share of the points that still lie about.
pub fn sweep_up(
    (balance, clock, mut drops): (Res<ActiveBalance>, Res<WaveClock>, ResMut<Drops>),
    mut events: ResMut<Events>,
    mut purse: Single<&mut Purse, With<Player>>,
) {
    if clock.outcome != Some(Outcome::Cleared) {
        return;
    }
    for drop in drops.lying.drain(..) {
        match drop.loot {
            Loot::Points(points) => {
                let kept = if drop.speed.is_some() { points } else { points * balance.rules.drops.leftover_share };
                purse.0 += kept;
                events.push(ArenaEvent::SweptUp { loot: Loot::Points(kept), left_behind: points - kept });
            }
            Loot::Crates(_) => events.push(ArenaEvent::SweptUp { loot: drop.loot, left_behind: 0.0 }),
            Loot::Heart => {}
        }
    }
}
