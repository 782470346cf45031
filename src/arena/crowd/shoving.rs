//! Lets rigid bodies, giants and the player's allies push the crowd aside, and lets the crowd slow them.
//!
//! Each body of the crowd that overlaps a pusher is moved straight out to its edge, and does not push back. The more of
//! those bodies are ahead of the pusher, and the larger they are, the less of its walking speed it keeps.

use bevy::prelude::*;

use super::{
    grid::{Grid, GridBody},
    separation::{JAMMED_AT, drive, parting_direction},
};
use crate::{
    arena::{
        body::{
            motion::{Motion, Position},
            player::StopsCrowd,
            quirks::Quirks,
        },
        setup::ActiveBalance,
        terrain::{Terrain, cells::around},
    },
    balance::Quirk,
};

/// The pressure on the bodies ahead at which a pusher is down to a crawl, so that it does not drive them into others.
const CRAWL_PRESSURE: f32 = 2.5;
/// The share of its speed that a crawling pusher keeps.
const CRAWL_SHARE: f32 = 0.1;

/// The share of a body's radius beyond which a shove may have driven it deep into another.
const HARD_SHOVE: f32 = 0.25;

/// Moves the crowd out of each rigid body and giant, and slows each of those by what is in its way.
pub fn shove_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    balance: Res<ActiveBalance>,
    pushers: Query<(&Quirks, Has<StopsCrowd>)>,
    mut bodies: Query<(&mut Position, &mut Motion)>,
) {
    let grid = &mut *grid;
    let giants = grid.rigid_count..grid.large.len();
    let mut runs = Vec::new();
    // The player goes last, so that nobody is left standing on it.
    for turn in 0..grid.large.len() + grid.players_side.len() {
        let Some(&pusher) = grid.large.iter().chain(grid.players_side.iter().rev()).nth(turn) else { continue };
        let Ok(heading) = bodies.get(pusher.entity).map(|(_, motion)| motion.heading) else { continue };
        let Ok((quirks, stops_crowd)) = pushers.get(pusher.entity) else { continue };
        let is_solid = !quirks.has(Quirk::Intangible);
        runs.extend(grid.runs(around(pusher.at, pusher.radius)));
        let mut in_the_way = 0.0;
        let mut pressure_ahead = 0.0_f32;
        let mut shove = |body: &mut GridBody, share: f32, pressure: f32| {
            let reach = body.radius + pusher.radius;
            if body.at.distance_squared(pusher.at) >= reach * reach || !is_solid || body.entity == pusher.entity {
                return;
            }
            let overlap = body.radius - pusher.gap(body.at);
            let Ok((mut position, mut motion)) = bodies.get_mut(body.entity) else { return };
            let away = (body.at - pusher.at).try_normalize().unwrap_or_else(|| parting_direction(body.serial));
            position.now = terrain.slide(body.at, away * overlap * share, body.radius);
            // A body stops at the player, but keeps walking against its own side and so slips round.
            if stops_crowd {
                let pressed = overlap * -away.dot(motion.walk.normalize_or_zero());
                motion.drive = motion.drive.min(drive(pressed / (2.0 * JAMMED_AT * body.radius)));
            }
            pressure_ahead = pressure_ahead.max(if away.dot(heading) > 0.0 { pressure } else { 0.0 });
            in_the_way += away.dot(heading).max(0.0) * body.radius / pusher.radius;
            body.at = position.now;
        };
        for index in runs.drain(..).flatten() {
            let before = grid.crowd[index].at;
            shove(&mut grid.crowd[index], 1.0, grid.separations[index].pressure);
            if grid.crowd[index].at != before {
                grid.note_drift(index);
                let is_hard = grid.crowd[index].at.distance(before) > HARD_SHOVE * grid.crowd[index].radius;
                grid.deep_overlaps.extend(is_hard.then_some(index));
            }
        }
        // Two giants share the push between them.
        let share = if giants.contains(&turn) { 0.5 } else { 1.0 };
        for giant in &mut grid.large[giants.clone()] {
            shove(giant, share, 0.0);
        }
        if let Ok((_, mut motion)) = bodies.get_mut(pusher.entity) {
            let slowest = balance.rules.speed_in_crowd;
            let mut speed_share = slowest + (1.0 - slowest) / (1.0 + in_the_way * in_the_way);
            if !stops_crowd && motion.forced.is_none() {
                speed_share = speed_share.min(drive((pressure_ahead - 1.0) / (CRAWL_PRESSURE - 1.0)).max(CRAWL_SHARE));
            }
            motion.drive = motion.drive.lerp(speed_share, 0.5);
        }
    }
}
