//! What lies on the ground, and flies to a player who comes near.

use std::mem::discriminant;

use bevy::prelude::*;

use super::{events::Events, procs::Cues, *};
use crate::{balance::Cue, rules::TICK, run::Dice};

/// Points that land within this many metres of a pile join it.
const PILE: f32 = 0.35;
/// Only this many of the newest drops are tried for that, so that a drop costs the same however many there are.
const DROPS_TRIED: usize = 16;

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Loot {
    Points(f32),
    Heart,
    Crates(u32),
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Pickup {
    pub loot: Loot,
    pub position: Position,
    /// m/s, once it flies.
    pub speed: Option<f32>,
}

/// Oldest first.
#[derive(Resource, Reflect, Clone, Debug)]
pub struct Drops {
    pub lying: Vec<Pickup>,
    pub(super) dice: Dice,
}

impl Drops {
    pub fn points(&self) -> f32 {
        self.lying.iter().fold(0.0, |sum, drop| sum + if let Loot::Points(points) = drop.loot { points } else { 0.0 })
    }

    /// At the cap, points and crates join the nearest of the newest of their kind, and hearts are left out.
    pub(super) fn put(&mut self, loot: Loot, at: Vec2, cap: u32) {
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

pub fn gather_drops(
    (book, clock, mut drops): (Res<Book>, Res<WaveClock>, ResMut<Drops>),
    (mut events, mut cues, mut tally): (ResMut<Events>, ResMut<Cues>, ResMut<Tally>),
    player: Single<(Entity, &Position, &Body, &Totals, &mut Health, &mut Purse), With<Player>>,
) {
    let (entity, &Position { now: at, .. }, body, stats, mut health, mut purse) = player.into_inner();
    // A player who died on an earlier tick is only waiting for what its death set off.
    if clock.died_on.is_some() {
        return;
    }
    let (rules, reach) = (&book.rules.drops, body.radius + book.rules.drops.reach(stats));
    drops.lying.retain_mut(|drop| {
        let from = drop.position.now;
        // A heart waits until it is needed.
        let is_wanted = || drop.loot != Loot::Heart || health.current < stats.full_health();
        if drop.speed.is_none() && (from.distance_squared(at) > reach * reach || !is_wanted()) {
            return true;
        }
        let speed = *drop.speed.insert(drop.speed.unwrap_or(0.0) + rules.pull * TICK);
        drop.position = Position { before: from, now: from.move_towards(at, speed * TICK) };
        if drop.position.now.distance(at) > body.radius {
            return true;
        }
        match drop.loot {
            Loot::Points(points) => {
                (purse.0, tally.earned, tally.gathered) =
                    (purse.0 + points, tally.earned + points, tally.gathered + points)
            }
            Loot::Heart => health.heal(stats.full_health() * rules.heart_heals / 100.0, stats),
            Loot::Crates(crates) => tally.crates += crates,
        }
        cues.raise(entity, Cue::Pickup, None);
        events.push(ArenaEvent::PickedUp { loot: drop.loot, at });
        false
    });
}

/// When the wave is cleared, the player gets every crate and a share of the points that still lie about.
pub fn sweep_up(
    (book, clock, mut drops): (Res<Book>, Res<WaveClock>, ResMut<Drops>),
    mut tally: ResMut<Tally>,
    mut purse: Single<&mut Purse, With<Player>>,
) {
    if clock.outcome != Some(Outcome::Cleared) {
        return;
    }
    for drop in drops.lying.drain(..) {
        match drop.loot {
            Loot::Points(points) => {
                let kept = if drop.speed.is_some() { points } else { points * book.rules.drops.leftover_share };
                (purse.0, tally.earned, tally.gathered) = (purse.0 + kept, tally.earned + kept, tally.gathered + kept);
                tally.left_behind += points - kept;
            }
            Loot::Crates(crates) => tally.crates += crates,
            Loot::Heart => {}
        }
    }
}
