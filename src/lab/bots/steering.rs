//! Where a bot runs: it predicts a short run in each direction, and takes the one that scores best.

use std::f32::consts::TAU;

use bevy::prelude::*;

use super::sight::Scene;
use crate::{
    arena::{Body, Drops, Health, Loot, Pickup, Position, Quirks, Terrain, Totals, WaveClock},
    balance::Quirk,
    playthrough::Playthrough,
};

/// The times ahead, in seconds, at which each direction is scored.
const HORIZONS: [f32; 3] = [0.12, 0.28, 0.5];
/// The gap in metres below which a threat lowers a direction's score.
const SAFE_GAP: f32 = 1.0;

/// Gives the pull toward an enemy to hunt and toward pickups. Longer is stronger. `health` is from 0 to 1.
fn attraction(play: &Playthrough, scene: &Scene, at: Vec2, health: f32) -> Vec2 {
    let arena = play.arena();
    let is_second_half = arena.resource::<WaveClock>().progress() > 0.5;
    let prey = scene.boss.filter(|_| is_second_half).or(scene.rival).or(scene.nearest);
    let hunt = prey.map_or(-at * 0.05, |prey| (prey.at - at).normalize_or_zero()) * 0.55 * health.sqrt();
    let pull = |drop: &Pickup| {
        let worth = match drop.loot {
            Loot::Points(points) => points.sqrt(),
            Loot::Heart => 12.0 * (1.0 - health),
            Loot::Crates(_) => 2.0,
        };
        let offset = drop.position.now - at;
        if drop.speed.is_some() { Vec2::ZERO } else { offset * worth / (4.0 + offset.length_squared()) }
    };
    hunt + (0.5 * arena.resource::<Drops>().lying.iter().map(pull).sum::<Vec2>()).clamp_length_max(0.6)
}

/// Gives the best of `directions` evenly spaced directions.
///
/// A direction gains by following the attraction and the last decision, `before`. At each horizon it loses by being
/// blocked by terrain, near a wall or near a threat. Threats weigh more the sooner they come and the lower health is.
pub fn steer(play: &Playthrough, scene: &Scene, directions: u32, before: Vec2) -> Vec2 {
    let arena = play.arena();
    let at = arena.player::<Position>().now;
    let body = arena.player::<Body>();
    let terrain = arena.resource::<Terrain>();
    let health = arena.player::<Health>().current / arena.player::<Totals>().full_health();
    let attraction = attraction(play, scene, at, health);
    let caution = 1.6 - health;
    // Reversed controls show on the screen, so the bot makes up for them.
    let flip = if arena.player::<Quirks>().has(Quirk::Reversed) { -1.0 } else { 1.0 };
    let score = |direction: Vec2| {
        let mut score = direction.dot(attraction) + 0.25 * direction.dot(before * flip);
        let mut there = at;
        let mut then = 0.0;
        for seconds in HORIZONS {
            there = terrain.slide(there, direction * body.top_speed * (seconds - then), body.radius);
            then = seconds;
            let held_back = (at + direction * body.top_speed * seconds).distance(there);
            score -= 0.6 * held_back + 0.08 * (3.0 - terrain.distance_to_wall(there)).max(0.0);
            for threat in &scene.threats {
                let closeness = (1.0 - (threat.gap(there, seconds) - body.radius) / SAFE_GAP).clamp(0.0, 3.0);
                score -= closeness * closeness.min(1.5) * 0.5 * caution / seconds;
            }
        }
        score
    };
    let ways = (0..directions).map(|turn| Vec2::from_angle(TAU * turn as f32 / directions as f32));
    let scored = ways.map(|direction| (score(direction), direction));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |best| best.1 * flip)
}
