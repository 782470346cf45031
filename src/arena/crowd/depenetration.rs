//! Parts the few bodies that are deep inside others, which separation's gentle push would take many ticks to do.
//!
//! Separation and shoving put the bodies that may overlap deeply into a queue, `Grid::crushed`. Each is taken in turn
//! and tested against its neighbours. Two bodies of the crowd that overlap by more than `DEEP_OVERLAP` each move half
//! of the way to an overlap of `EASED_TO`. Against a large body or the player, the body of the crowd moves all of the
//! way.
//!
//! A move takes effect at once and may cause another deep overlap, so a neighbour that is moved joins the queue. The
//! correction thus spreads outward until it finds room. It stops after `MOST_EASED` bodies, and later ticks do the
//! rest.

use bevy::prelude::*;

use super::{
    grid::{Grid, GridBody},
    separation::parting_direction,
};
use crate::{
    arena::{
        body::{motion::Position, quirks::Quirks},
        terrain::{Terrain, cells::around},
    },
    balance::Quirk,
};

/// The share of the smaller diameter beyond which an overlap counts as deep.
pub const DEEP_OVERLAP: f32 = 0.22;
/// The share of the smaller diameter to which a deep overlap is reduced.
const EASED_TO: f32 = 0.1;
/// The most bodies that are taken from the queue in a tick, which bounds the cost when all stand on one spot.
pub const MOST_EASED: usize = 192;
/// The most neighbours that a body is tested against in each row of cells.
const MOST_IN_A_ROW: usize = 32;

/// Gives the step by which `body` alone would have to move to ease its overlap with `other`, if that overlap is deep.
#[inline]
fn easing_step(body: &GridBody, other: &GridBody) -> Option<Vec2> {
    let offset = body.at - other.at;
    let touching = body.radius + other.radius;
    let diameter = 2.0 * body.radius.min(other.radius);
    let deep_within = touching - DEEP_OVERLAP * diameter;
    (offset.length_squared() < deep_within * deep_within && body.serial != other.serial).then(|| {
        offset.try_normalize().unwrap_or_else(|| parting_direction(body.serial))
            * (touching - EASED_TO * diameter - offset.length())
    })
}

/// Eases the deep overlaps of the bodies in the grid's queue, and of the neighbours that this moves.
pub fn depenetrate_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    quirks: Query<&Quirks>,
    mut positions: Query<&mut Position>,
) {
    let grid = &mut *grid;
    let mut queue = std::mem::take(&mut grid.deep_overlaps);
    let mut runs = Vec::new();
    let mut next = 0;
    let is_solid = |body: &&GridBody| quirks.get(body.entity).is_ok_and(|quirks| !quirks.has(Quirk::Intangible));
    while let Some(&index) = queue.get(next).filter(|_| next < MOST_EASED) {
        next += 1;
        // Only deep overlaps matter, so the search can be smaller than the body.
        runs.extend(grid.runs(around(grid.crowd[index].at, grid.crowd[index].radius * (1.0 - 2.0 * DEEP_OVERLAP))));
        let mut nudge = |body: &mut GridBody, index: usize, step: Vec2| {
            body.at = terrain.slide(body.at, step, body.radius);
            if !queue[next..].contains(&index) {
                queue.push(index);
            }
        };
        let mut body = grid.crowd[index];
        for run in runs.drain(..) {
            for (other_index, other) in (run.start..).zip(&mut grid.crowd[run]).take(MOST_IN_A_ROW) {
                if let Some(step) = easing_step(&body, other) {
                    body.at = terrain.slide(body.at, step / 2.0, body.radius);
                    nudge(other, other_index, -step / 2.0);
                }
            }
        }
        // Large bodies and the player do not give way. A body that they push is queued to be tested again.
        for large in grid.large.iter().chain(&grid.players_side) {
            if let Some(step) = easing_step(&body, large).filter(|_| is_solid(&large)) {
                nudge(&mut body, index, step);
            }
        }
        grid.crowd[index] = body;
    }
    // The moves were made in the grid's copies, and only these bodies' components need to follow.
    for index in queue.drain(..) {
        grid.note_drift(index);
        if let Ok(mut position) = positions.get_mut(grid.crowd[index].entity) {
            position.now = grid.crowd[index].at;
        }
    }
    grid.deep_overlaps = queue;
}
