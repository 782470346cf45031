//! Parts the few bodies that a blow or a shove has driven deep into others, which the crowd's gentle push would take many ticks to do.

use bevy::prelude::*;

use super::{field::around, squeeze::parting, *};
use crate::balance::Quirk;

/// An overlap of this share of the smaller diameter is a crush.
pub const CRUSHED_AT: f32 = 0.22;
/// The share that a crush is eased to.
const EASED_TO: f32 = 0.1;
/// Bodies that are looked at in a tick, and neighbours for each, which bound the cost when all stand on one spot.
pub const MOST_EASED: usize = 192;
const MOST_IN_A_ROW: usize = 32;

/// What `body` must move by to ease its overlap with `other`, if that is a crush.
#[inline]
fn relief(body: &Occupant, other: &Occupant) -> Option<Vec2> {
    let (offset, touching, diameter) =
        (body.at - other.at, body.radius + other.radius, 2.0 * body.radius.min(other.radius));
    let crushed = touching - CRUSHED_AT * diameter;
    (offset.length_squared() < crushed * crushed && body.serial != other.serial).then(|| {
        offset.try_normalize().unwrap_or_else(|| parting(body.serial))
            * (touching - EASED_TO * diameter - offset.length())
    })
}

/// Each body that is moved is looked at in turn, so a crush spreads until there is room for it.
pub fn ease_crushes(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    quirks: Query<&Quirks>,
    mut positions: Query<&mut Position>,
) {
    let grid = &mut *grid;
    let (mut queue, mut runs, mut next) = (std::mem::take(&mut grid.crushed), Vec::new(), 0);
    let is_solid = |body: &&Occupant| quirks.get(body.entity).is_ok_and(|quirks| !quirks.has(Quirk::Intangible));
    while let Some(&index) = queue.get(next).filter(|_| next < MOST_EASED) {
        next += 1;
        runs.extend(grid.runs(around(grid.crowd[index].at, grid.crowd[index].radius * (1.0 - 2.0 * CRUSHED_AT))));
        let mut nudge = |body: &mut Occupant, index: usize, step: Vec2| {
            body.at = terrain.slide(body.at, step, body.radius);
            if !queue[next..].contains(&index) {
                queue.push(index);
            }
        };
        let mut body = grid.crowd[index];
        for run in runs.drain(..) {
            for (position, other) in (run.start..).zip(&mut grid.crowd[run]).take(MOST_IN_A_ROW) {
                if let Some(step) = relief(&body, other) {
                    body.at = terrain.slide(body.at, step / 2.0, body.radius);
                    nudge(other, position, -step / 2.0);
                }
            }
        }
        for large in grid.large.iter().chain(&grid.player) {
            if let Some(step) = relief(&body, large).filter(|_| is_solid(&large)) {
                nudge(&mut body, index, step);
            }
        }
        grid.crowd[index] = body;
    }
    for index in queue.drain(..) {
        grid.note_drift(index);
        positions
            .get_mut(grid.crowd[index].entity)
            .into_iter()
            .for_each(|mut position| position.now = grid.crowd[index].at);
    }
    grid.crushed = queue;
}
