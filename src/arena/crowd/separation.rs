//! Pushes overlapping neighbours in the crowd gently apart, and slows the bodies that walk into a jam.
//!
//! In one pass, each body is tested against the bodies of its own cell and the eight around it. That gives it:
//!
//! - A push: a share of the sum of its overlaps, each pointing away from the neighbour. A crowd settles over some
//!   ticks.
//! - A pressure: how deeply it presses into the neighbour that is most in its way. Pressure slows its walk in the next
//!   tick.
//! - A sidestep, if it touches exactly one neighbour, so that it goes round that one.
//!
//! Every body reads only the positions from before the pass and writes only its own result, so rows of cells can go to
//! different threads. Within a row, up to eight bodies that are next to each other in the grid form a block. Each takes
//! one lane of a SIMD vector, and each neighbour of the block is tested against all lanes at once. Lanes never mix, so
//! neither the processor's vector width nor the number of threads can change an answer.

use bevy::{ecs::entity::Entities, prelude::*};
use fearless_simd::{Level, Simd, dispatch, f32x8, prelude::*};
use rayon::prelude::*;

use super::{
    depenetration::{DEEP_OVERLAP, MOST_EASED},
    grid::{Grid, GridBody},
};
use crate::{
    arena::{
        body::{
            Body, IN_TABLES,
            ally::PlayerSide,
            motion::{Motion, Position},
            oldest_first,
            rigid::Rigid,
        },
        identity::Serial,
        terrain::Terrain,
    },
    rules::TICK,
};

/// The smallest crowd that is split between threads. A smaller one is done before other threads would wake.
const WORTH_THREADS: usize = 8192;
/// The most bodies in a block, one for each lane of an `f32x8`.
const LANES: usize = 8;
/// The share of its summed overlaps by which a body moves in a tick. A larger share makes a jam tremble.
const RELAXATION: f32 = 0.25;
/// The share of its diameter by which a body presses into a neighbour when it stops walking. Stopping keeps the outside
/// of a jam from compressing its core.
pub const JAMMED_AT: f32 = 0.05;
/// The share of an overlap that counts as pressing in any direction, since a crowd also closes in from the side.
const FROM_THE_SIDE: f32 = 0.3;
/// The share of its speed at which a body steps round a single neighbour that blocks it, so that a queue fans out.
const SIDESTEP: f32 = 0.6;
/// The most columns by which a block's last body lies beyond its first. A wide block has many neighbours to test.
const WIDEST_BLOCK: u32 = 5;
/// The most neighbours that are tested in each of three rows, which bounds the cost when all stand on one spot.
const MOST_IN_A_ROW: usize = 96;
/// The distance in metres within which two bodies have no direction between them.
const COINCIDENT: f32 = 1e-4;

/// What a body's neighbours do to it in one tick.
#[derive(Clone, Copy, Default)]
pub struct Separation {
    /// The position that the body is pushed to.
    pub at: Vec2,
    /// How hard the body presses into the neighbour that is most in its way, where 1 is a jam.
    pub pressure: f32,
    /// The body's deepest overlap with a neighbour, in metres.
    pub deepest: f32,
}

/// Gives each body a direction of its own, to part bodies that stand on one spot. Serials are a golden angle apart.
pub fn parting_direction(serial: Serial) -> Vec2 {
    Vec2::from_angle((serial.0 % 4096) as f32 * 2.399_963)
}

/// Fills `separations` with the result for each body of the grid's crowd, at the same index.
pub fn separate_all(grid: &Grid, terrain: &Terrain, separations: &mut Vec<Separation>) {
    separations.resize(grid.crowd.len(), default());
    let mut rest = &mut separations[..];
    // Each row takes its own slice of the results, so that rows can run in parallel.
    let rows = (0..grid.cells.count.y).filter_map(|row| {
        let run = grid.run(row, 0, grid.cells.count.x - 1);
        Some((row, &grid.crowd[run.clone()], rest.split_off_mut(..run.len())?))
    });
    let level = Level::new();
    let separate_row = |(row, mut bodies, mut separations): (u32, &[GridBody], &mut [Separation])| {
        // The row is cut into blocks, each as many bodies as fit in the lanes and in `WIDEST_BLOCK`.
        while let [first, ..] = bodies {
            let column = |body: &GridBody| grid.cells.at(body.at).x;
            let left = column(first);
            let mut count = LANES.min(bodies.len());
            while column(&bodies[count - 1]) > left + WIDEST_BLOCK {
                count -= 1;
            }
            let near = (UVec2::new(left, row), UVec2::new(column(&bodies[count - 1]), row));
            dispatch!(level, simd => separation(simd, grid, terrain, near, &bodies[..count], &mut separations[..count]));
            bodies = &bodies[count..];
            separations = &mut separations[count..];
        }
    };
    if grid.crowd.len() >= WORTH_THREADS {
        rows.collect::<Vec<_>>().into_par_iter().for_each(separate_row);
    } else {
        for row in rows {
            separate_row(row);
        }
    }
}

/// Works out the separations of one block of `bodies`, which lie in one row in the cells from `first` to `last`.
#[inline(always)]
fn separation<S: Simd>(
    simd: S,
    grid: &Grid,
    terrain: &Terrain,
    (first, last): (UVec2, UVec2),
    bodies: &[GridBody],
    separations: &mut [Separation],
) {
    // The bodies are transposed into one vector for each quantity. Spare lanes repeat the last body.
    let mut columns = [[0.0; LANES]; 5];
    for lane in 0..LANES {
        let GridBody { at, radius, walk, .. } = bodies[lane.min(bodies.len() - 1)];
        for (column, value) in columns.iter_mut().zip([at.x, at.y, radius, walk.x, walk.y]) {
            column[lane] = value;
        }
    }
    let [x, y, radius, walk_x, walk_y] = columns.map(|column| f32x8::load_array(simd, column));
    let zero = f32x8::splat(simd, 0.0);
    let one = f32x8::splat(simd, 1.0);
    let speed = length(walk_x, walk_y);
    let ahead_x = walk_x / speed;
    let ahead_y = walk_y / speed;
    let [mut push_x, mut push_y, mut pressed, mut deepest, mut contacts, mut coincident] = [zero; 6];
    // Every body in the block's cells and the ring around them is tested. One that does not touch a lane adds 0 to it.
    let low = first.saturating_sub(UVec2::ONE);
    let high = (last + 1).min(grid.cells.count - 1);
    for row in low.y..high.y + 1 {
        let others = &grid.crowd[grid.run(row, low.x, high.x)];
        for other in &others[..others.len().min(MOST_IN_A_ROW)] {
            let dx = x - other.at.x;
            let dy = y - other.at.y;
            let distance = length(dx, dy);
            let is_apart = distance.simd_gt(COINCIDENT);
            let overlap = is_apart.select(at_least(radius + other.radius - distance, 0.0), zero);
            let per_metre = overlap / distance;
            let away_x = dx * per_metre;
            let away_y = dy * per_metre;
            push_x += away_x;
            push_y += away_y;
            deepest = larger(deepest, overlap);
            // An overlap ahead pushes against the way of walking, so the dot product is negative and adds to the
            // pressure.
            pressed = larger(pressed, overlap * FROM_THE_SIDE - (away_x * ahead_x + away_y * ahead_y));
            contacts += overlap.simd_gt(zero).select(one, zero);
            coincident += is_apart.select(zero, one);
        }
    }
    let pressure = pressed / (radius * (2.0 * JAMMED_AT));
    // The sidestep is at right angles to the walk, on the side that the push already leans to.
    let sidestep = contacts.simd_eq(one).select(pressure.min(one) * (SIDESTEP * TICK), zero);
    let sidestep = sidestep.copysign(walk_x * push_y - walk_y * push_x);
    let step_x = push_x * RELAXATION - walk_y * sidestep;
    let step_y = push_y * RELAXATION + walk_x * sidestep;
    // No body moves further than its radius.
    let share = (radius / length(step_x, step_y)).min(one);
    let step_x = step_x * share;
    let step_y = step_y * share;
    for (lane, (body, separation)) in (0..LANES).zip(bodies.iter().zip(separations)) {
        let mut step = Vec2::new(step_x[lane], step_y[lane]);
        // Every body coincides with itself, so only a count above 1 means that another stands on the same spot.
        if coincident[lane] > 1.0 {
            step += parting_direction(body.serial) * body.radius * RELAXATION;
        }
        let at = terrain.slide(body.at, step, body.radius);
        *separation = Separation { at, pressure: pressure[lane], deepest: deepest[lane] };
    }
}

/// Gives the length of each lane's vector, but at least `COINCIDENT`, so that it can be divided by.
#[inline(always)]
fn length<S: Simd>(x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
    at_least((x * x + y * y).sqrt(), COINCIDENT)
}

/// Gives the larger of each pair of lanes. WebAssembly's `max` takes eight instructions on x86, and a selection four.
#[inline(always)]
fn larger<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(browser) { a.simd_gt(b).select(a, b) } else { a.max(b) }
}

/// Raises each lane to a constant, for which WebAssembly's `max_precise` is one instruction.
#[inline(always)]
fn at_least<S: Simd>(lanes: f32x8<S>, least: f32) -> f32x8<S> {
    if cfg!(browser) { lanes.max_precise(least) } else { lanes.max(least) }
}

/// Gives the share of its walking speed that a body keeps under this pressure.
pub fn drive(pressure: f32) -> f32 {
    (1.0 - pressure).clamp(0.0, 1.0)
}

/// Separates the crowd, writes each body's position and drive, and queues deep overlaps for depenetration.
pub fn separate_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    entities: &Entities,
    mut crowd: Query<(Entity, (&mut Position, &mut Motion)), (With<Body>, Without<Rigid>, Without<PlayerSide>)>,
) {
    let grid = &mut *grid;
    let terrain = &*terrain;
    let mut separations = std::mem::take(&mut grid.separations);
    separate_all(grid, terrain, &mut separations);
    let mut drift = Vec2::ZERO;
    for (index, (body, separation)) in grid.crowd.iter_mut().zip(&separations).enumerate() {
        drift = drift.max((separation.at - body.at).abs());
        body.at = separation.at;
        // Half of depenetration's budget is left for shoved bodies and for the neighbours that it moves.
        if separation.deepest > 2.0 * DEEP_OVERLAP * body.radius && grid.deep_overlaps.len() < MOST_EASED / 2 {
            grid.deep_overlaps.push(index);
        }
    }
    // The bodies come in the order in which the grid was filled, which is the order of `ranks`.
    let mut ranks = grid.ranks.iter();
    for (_, (mut positions, mut motions)) in oldest_first(entities, crowd.contiguous_iter_mut().expect(IN_TABLES)) {
        for ((position, motion), &rank) in positions.iter_mut().zip(motions.iter_mut()).zip(&mut ranks) {
            if let Some(separation) = separations.get(rank as usize) {
                position.now = separation.at;
                motion.drive = drive(separation.pressure);
            }
        }
    }
    grid.drift = drift.max_element();
    grid.separations = separations;
}
