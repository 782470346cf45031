//! What a body's neighbours do to it, worked out for several bodies at once.
//! Each body has a lane of its own, so neither the vectors' width nor threads can change an answer.

use bevy::prelude::*;
use rayon::prelude::*;
use wide::f32x4 as Lanes;

use super::*;
use crate::rules::TICK;

const LANES: usize = 4;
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
const WIDEST_BLOCK: u32 = 3;
/// Neighbours tried in each of three rows, which bounds the cost when all stand on one spot.
const MOST_IN_A_ROW: usize = 64;
/// Closer than this many metres, two bodies have no direction between them.
const COINCIDENT: f32 = 1e-4;

#[derive(Clone, Copy, Default)]
pub struct Squeeze {
    /// Metres that it gives way.
    pub step: Vec2,
    /// How hard it presses into the neighbour that is most in its way, where 1 is a jam.
    pub pressure: f32,
}

/// A direction of its own for each body, which parts those that stand on one spot.
pub fn parting(serial: Serial) -> Vec2 {
    Vec2::from_angle((serial.0 % 4096) as f32 * 2.399_963)
}

/// One for each body of the grid's crowd.
pub fn squeeze_all(grid: &Grid, squeezes: &mut Vec<Squeeze>) {
    squeezes.resize(grid.crowd.len(), default());
    let mut rest = &mut squeezes[..];
    let rows = (0..grid.cells.count.y).filter_map(|row| {
        let run = grid.run(row, 0, grid.cells.count.x - 1);
        Some((row, &grid.crowd[run.clone()], rest.split_off_mut(..run.len())?))
    });
    let squeeze_row = |(row, mut bodies, mut squeezes): (u32, &[Occupant], &mut [Squeeze])| {
        while let [first, ..] = bodies {
            let column = |body: &Occupant| grid.cells.at(body.at).x;
            let (left, mut count) = (column(first), LANES.min(bodies.len()));
            while column(&bodies[count - 1]) > left + WIDEST_BLOCK {
                count -= 1;
            }
            let near = (UVec2::new(left, row), UVec2::new(column(&bodies[count - 1]), row));
            squeeze(grid, near, &bodies[..count], &mut squeezes[..count]);
            (bodies, squeezes) = (&bodies[count..], &mut squeezes[count..]);
        }
    };
    match grid.crowd.len() >= WORTH_THREADS {
        true => rows.collect::<Vec<_>>().into_par_iter().for_each(squeeze_row),
        false => rows.for_each(squeeze_row),
    }
}

/// `bodies` lie in the cells from `first` to `last`.
#[inline]
fn squeeze(grid: &Grid, (first, last): (UVec2, UVec2), bodies: &[Occupant], squeezes: &mut [Squeeze]) {
    let block: [&Occupant; LANES] = std::array::from_fn(|lane| &bodies[lane.min(bodies.len() - 1)]);
    let lanes = |value: fn(&Occupant) -> f32| Lanes::from_array(block.map(value));
    let (x, y, radius) = (lanes(|body| body.at.x), lanes(|body| body.at.y), lanes(|body| body.radius));
    let (walk_x, walk_y, all) = (lanes(|body| body.walk.x), lanes(|body| body.walk.y), Lanes::splat);
    let length = |x: Lanes, y: Lanes| (x * x + y * y).sqrt().fast_max(all(COINCIDENT));
    let speed = length(walk_x, walk_y);
    let (ahead_x, ahead_y) = (walk_x / speed, walk_y / speed);
    let [mut push_x, mut push_y, mut pressed, mut contacts, mut coincident] = [Lanes::ZERO; 5];
    let (low, high) = (first.saturating_sub(UVec2::ONE), (last + 1).min(grid.cells.count - 1));
    for row in low.y..high.y + 1 {
        let others = &grid.crowd[grid.run(row, low.x, high.x)];
        for other in &others[..others.len().min(MOST_IN_A_ROW)] {
            let (dx, dy) = (x - all(other.at.x), y - all(other.at.y));
            let distance = length(dx, dy);
            let is_apart = distance.simd_gt(all(COINCIDENT));
            let overlap = (radius + all(other.radius) - distance).fast_max(Lanes::ZERO) & is_apart;
            let per_metre = overlap / distance;
            let (away_x, away_y) = (dx * per_metre, dy * per_metre);
            (push_x, push_y) = (push_x + away_x, push_y + away_y);
            pressed = pressed.fast_max(overlap * all(FROM_THE_SIDE) - (away_x * ahead_x + away_y * ahead_y));
            contacts += overlap.simd_gt(Lanes::ZERO) & Lanes::ONE;
            coincident += !is_apart & Lanes::ONE;
        }
    }
    let pressure = pressed / (radius * all(2.0 * JAMMED_AT));
    let sidestep = (pressure.fast_min(Lanes::ONE) * all(SIDESTEP * TICK)) & contacts.simd_eq(Lanes::ONE);
    let sidestep = sidestep.copysign(walk_x * push_y - walk_y * push_x);
    let (step_x, step_y) = (push_x * all(RELAXATION) - walk_y * sidestep, push_y * all(RELAXATION) + walk_x * sidestep);
    let share = (radius / length(step_x, step_y)).fast_min(Lanes::ONE);
    let [step_x, step_y, pressure, coincident] =
        [step_x * share, step_y * share, pressure, coincident].map(Lanes::to_array);
    for (lane, (body, squeeze)) in (0..LANES).zip(bodies.iter().zip(squeezes)) {
        *squeeze = Squeeze { step: Vec2::new(step_x[lane], step_y[lane]), pressure: pressure[lane] };
        // It meets itself too.
        if coincident[lane] > 1.0 {
            squeeze.step += parting(body.serial) * body.radius * RELAXATION;
        }
    }
}
