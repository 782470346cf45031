//! Keeps the crowd apart. Pushes change positions only, so they never feed a hit's speed.

use bevy::prelude::*;

use super::{
    crush::{CRUSHED_AT, MOST_EASED},
    field::around,
    squeeze::{JAMMED_AT, parting, squeeze_all},
    *,
};
use crate::balance::Quirk;

/// The pressure on those that it shoves at which a rigid enemy is down to a crawl, so that it crushes nobody.
const CRUSH: f32 = 2.5;
/// Share of its speed.
const CRAWL: f32 = 0.1;

/// A shove of this share of a body's radius may have crushed it against another.
const JOLT: f32 = 0.25;

fn drive(pressure: f32) -> f32 {
    (1.0 - pressure).clamp(0.0, 1.0)
}

pub fn separate_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    mut crowd: Query<(&mut Position, &mut Motion), (With<Body>, Without<Rigid>)>,
) {
    let (grid, terrain) = (&mut *grid, &*terrain);
    let mut squeezes = std::mem::take(&mut grid.squeezes);
    squeeze_all(grid, terrain, &mut squeezes);
    let mut drift = Vec2::ZERO;
    for (index, (body, squeeze)) in grid.crowd.iter_mut().zip(&squeezes).enumerate() {
        (drift, body.at) = (drift.max((squeeze.at - body.at).abs()), squeeze.at);
        if squeeze.deepest > 2.0 * CRUSHED_AT * body.radius && grid.crushed.len() < MOST_EASED / 2 {
            grid.crushed.push(index);
        }
    }
    // The query gives the bodies in the order in which the grid was filled.
    let mut ranks = grid.ranks.iter();
    for (mut positions, mut motions) in crowd.contiguous_iter_mut().expect(IN_TABLES) {
        for ((position, motion), &rank) in positions.iter_mut().zip(motions.iter_mut()).zip(&mut ranks) {
            if let Some(squeeze) = squeezes.get(rank as usize) {
                (position.now, motion.drive) = (squeeze.at, drive(squeeze.pressure));
            }
        }
    }
    (grid.drift, grid.squeezes) = (drift.max_element(), squeezes);
}

/// Rigid bodies and giants push the crowd aside, and it only slows them.
pub fn shove_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    book: Res<Book>,
    quirks: Query<&Quirks>,
    mut bodies: Query<(&mut Position, &mut Motion)>,
) {
    let grid = &mut *grid;
    let giants = grid.rigid_count..grid.large.len();
    let mut runs = Vec::new();
    // The player goes last, so that nobody is left standing on it.
    for turn in 0..=grid.large.len() {
        let Some(&pusher) = grid.large.get(turn).or(grid.player.as_ref()) else { continue };
        let Ok(heading) = bodies.get(pusher.entity).map(|(_, motion)| motion.heading) else { continue };
        let is_solid = quirks.get(pusher.entity).is_ok_and(|quirks| !quirks.has(Quirk::Intangible));
        runs.extend(grid.runs(around(pusher.at, pusher.radius)));
        let (mut in_the_way, mut crush) = (0.0, 0.0_f32);
        let mut shove = |body: &mut Occupant, share: f32, pressure: f32| {
            let reach = body.radius + pusher.radius;
            if body.at.distance_squared(pusher.at) >= reach * reach || !is_solid || body.entity == pusher.entity {
                return;
            }
            let overlap = body.radius - pusher.gap(body.at);
            let Ok((mut position, mut motion)) = bodies.get_mut(body.entity) else { return };
            let away = (body.at - pusher.at).try_normalize().unwrap_or_else(|| parting(body.serial));
            position.now = terrain.slide(body.at, away * overlap * share, body.radius);
            // It stops at the player, but keeps walking against its own side and so slips round.
            if pusher.serial == Serial::PLAYER {
                let pressed = overlap * -away.dot(motion.walk.normalize_or_zero());
                motion.drive = motion.drive.min(drive(pressed / (2.0 * JAMMED_AT * body.radius)));
            }
            crush = crush.max(if away.dot(heading) > 0.0 { pressure } else { 0.0 });
            in_the_way += away.dot(heading).max(0.0) * body.radius / pusher.radius;
            body.at = position.now;
        };
        for index in runs.drain(..).flatten() {
            let before = grid.crowd[index].at;
            shove(&mut grid.crowd[index], 1.0, grid.squeezes[index].pressure);
            if grid.crowd[index].at != before {
                grid.note_drift(index);
                let is_jolted = grid.crowd[index].at.distance(before) > JOLT * grid.crowd[index].radius;
                grid.crushed.extend(is_jolted.then_some(index));
            }
        }
        // Two giants share the push between them.
        let share = if giants.contains(&turn) { 0.5 } else { 1.0 };
        grid.large[giants.clone()].iter_mut().for_each(|giant| shove(giant, share, 0.0));
        if let Ok((_, mut motion)) = bodies.get_mut(pusher.entity) {
            let slowest = book.rules.speed_in_crowd;
            let mut left = slowest + (1.0 - slowest) / (1.0 + in_the_way * in_the_way);
            if pusher.serial != Serial::PLAYER && motion.forced.is_none() {
                left = left.min(drive((crush - 1.0) / (CRUSH - 1.0)).max(CRAWL));
            }
            motion.drive = motion.drive.lerp(left, 0.5);
        }
    }
}
