//! What a body's neighbours do to it, worked out for several bodies at once.
//! Each body has a lane of its own, so neither the vectors' width nor threads can change an answer.

use bevy::prelude::*;
use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};
use rayon::prelude::*;

use super::*;
use crate::rules::TICK;

const LANES: usize = 8;
/// Share of its summed overlaps by which a body moves in a tick. More makes a jam tremble.
const RELAXATION: f32 = 0.25;
/// A body stops walking once it presses this share of its diameter into those ahead.
/// That is what keeps a jam from crushing its core.
pub const JAMMED_AT: f32 = 0.05;
/// How much an overlap counts as pressing wherever it is. A crowd that closes in squeezes from the side.
const FROM_THE_SIDE: f32 = 0.3;
/// Share of its speed at which a body that only one other blocks steps round it. So a queue fans out.
const SIDESTEP: f32 = 0.6;
/// Bodies that share a vector lie within this many columns of the first.
const WIDEST_BLOCK: u32 = 5;
/// Neighbours tried in each of three rows, which bounds the cost when all stand on one spot.
const MOST_IN_A_ROW: usize = 96;
/// Closer than this many metres, two bodies have no direction between them.
const COINCIDENT: f32 = 1e-4;

#[derive(Clone, Copy, Default)]
pub struct Squeeze {
    /// Where it gives way to.
    pub at: Vec2,
    /// How hard it presses into the neighbour that is most in its way, where 1 is a jam.
    pub pressure: f32,
    /// Metres.
    pub deepest: f32,
}

/// A direction of its own for each body, which parts those that stand on one spot.
pub fn parting(serial: Serial) -> Vec2 {
    Vec2::from_angle((serial.0 % 4096) as f32 * 2.399_963)
}

/// One for each body of the grid's crowd.
pub fn squeeze_all(grid: &Grid, terrain: &Terrain, squeezes: &mut Vec<Squeeze>) {
    squeezes.resize(grid.crowd.len(), default());
    let mut rest = &mut squeezes[..];
    let rows = (0..grid.cells.count.y).filter_map(|row| {
        let run = grid.run(row, 0, grid.cells.count.x - 1);
        Some((row, &grid.crowd[run.clone()], rest.split_off_mut(..run.len())?))
    });
    let level = Level::new();
    let squeeze_row = |(row, mut bodies, mut squeezes): (u32, &[Occupant], &mut [Squeeze])| {
        while let [first, ..] = bodies {
            let column = |body: &Occupant| grid.cells.at(body.at).x;
            let (left, mut count) = (column(first), LANES.min(bodies.len()));
            while column(&bodies[count - 1]) > left + WIDEST_BLOCK {
                count -= 1;
            }
            let near = (UVec2::new(left, row), UVec2::new(column(&bodies[count - 1]), row));
            dispatch!(level, simd => squeeze(simd, grid, terrain, near, &bodies[..count], &mut squeezes[..count]));
            (bodies, squeezes) = (&bodies[count..], &mut squeezes[count..]);
        }
    };
    match grid.crowd.len() >= WORTH_THREADS {
        true => rows.collect::<Vec<_>>().into_par_iter().for_each(squeeze_row),
        false => rows.for_each(squeeze_row),
    }
}

/// `bodies` lie in the cells from `first` to `last`.
#[inline(always)]
fn squeeze<S: Simd>(
    simd: S,
    grid: &Grid,
    terrain: &Terrain,
    (first, last): (UVec2, UVec2),
    bodies: &[Occupant],
    squeezes: &mut [Squeeze],
) {
    let mut columns = [[0.0; LANES]; 5];
    for lane in 0..LANES {
        let Occupant { at, radius, walk, .. } = bodies[lane.min(bodies.len() - 1)];
        for (column, value) in columns.iter_mut().zip([at.x, at.y, radius, walk.x, walk.y]) {
            column[lane] = value;
        }
    }
    let [x, y, radius, walk_x, walk_y] = columns.map(|column| f32x8::load_array(simd, column));
    let (zero, one, speed) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0), length(walk_x, walk_y));
    let (ahead_x, ahead_y) = (walk_x / speed, walk_y / speed);
    let [mut push_x, mut push_y, mut pressed, mut deepest, mut contacts, mut coincident] = [zero; 6];
    let (low, high) = (first.saturating_sub(UVec2::ONE), (last + 1).min(grid.cells.count - 1));
    for row in low.y..high.y + 1 {
        let others = &grid.crowd[grid.run(row, low.x, high.x)];
        for other in &others[..others.len().min(MOST_IN_A_ROW)] {
            let (dx, dy) = (x - other.at.x, y - other.at.y);
            let distance = length(dx, dy);
            let is_apart = distance.simd_gt(COINCIDENT);
            let overlap = is_apart.select((radius + other.radius - distance).max(zero), zero);
            let per_metre = overlap / distance;
            let (away_x, away_y) = (dx * per_metre, dy * per_metre);
            (push_x, push_y, deepest) = (push_x + away_x, push_y + away_y, deepest.max(overlap));
            pressed = pressed.max(overlap * FROM_THE_SIDE - (away_x * ahead_x + away_y * ahead_y));
            contacts += overlap.simd_gt(zero).select(one, zero);
            coincident += is_apart.select(zero, one);
        }
    }
    let pressure = pressed / (radius * (2.0 * JAMMED_AT));
    let sidestep = contacts.simd_eq(one).select(pressure.min(one) * (SIDESTEP * TICK), zero);
    let sidestep = sidestep.copysign(walk_x * push_y - walk_y * push_x);
    let (step_x, step_y) = (push_x * RELAXATION - walk_y * sidestep, push_y * RELAXATION + walk_x * sidestep);
    let share = (radius / length(step_x, step_y)).min(one);
    let (step_x, step_y) = (step_x * share, step_y * share);
    for (lane, (body, squeeze)) in (0..LANES).zip(bodies.iter().zip(squeezes)) {
        let mut step = Vec2::new(step_x[lane], step_y[lane]);
        // It meets itself too.
        if coincident[lane] > 1.0 {
            step += parting(body.serial) * body.radius * RELAXATION;
        }
        let at = terrain.slide(body.at, step, body.radius);
        *squeeze = Squeeze { at, pressure: pressure[lane], deepest: deepest[lane] };
    }
}

/// Never quite 0, so that it can be divided by.
#[inline(always)]
fn length<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    (x * x + y * y).sqrt().max(COINCIDENT)
}
