//! Keeps the crowd apart. Pushes change positions only, so they never feed a hit's speed.

use bevy::prelude::*;
use rayon::prelude::*;
use wide::f32x8;

use super::{field::around, grid::LANES, *};
use crate::{balance::Quirk, rules::TICK};

/// Share of its summed overlaps by which a body moves in a tick. More makes a jam tremble.
const RELAXATION: f32 = 0.25;
/// A body stops walking once it presses this share of its diameter into those ahead.
/// That is what keeps a jam from crushing its core.
const JAMMED_AT: f32 = 0.05;
/// How much an overlap counts as pressing wherever it is. A crowd that closes in squeezes from the side.
const FROM_THE_SIDE: f32 = 0.3;
/// Share of its speed at which a body that only one other blocks steps round it. So a queue fans out.
const SIDESTEP: f32 = 0.6;
/// Neighbours tried in each of three rows, which bounds the cost when all stand on one spot.
const MOST_IN_A_ROW: usize = 4 * LANES;
/// Closer than this many metres, two bodies have no direction between them.
const COINCIDENT: f32 = 1e-4;
/// A smaller crowd is done before other threads would wake.
const WORTH_THREADS: usize = 8192;

/// What a body's neighbours do to it.
struct Squeeze {
    /// The sum of its overlaps, each pointing away from the neighbour, metres.
    push: Vec2,
    /// How far it presses into the neighbour that is most in its way, metres.
    ahead: f32,
    /// How many it overlaps.
    contacts: f32,
    on_another: bool,
}

#[inline]
fn lanes(column: &[f32], start: usize) -> f32x8 {
    f32x8::from_array(column[start..start + LANES].try_into().unwrap_or_default())
}

/// Adds in a fixed order, so the sum does not depend on the processor's vector width.
#[inline]
fn sum(values: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = values.to_array();
    ((a + e) + (b + f)) + ((c + g) + (d + h))
}

#[inline]
fn squeeze(grid: &Grid, body: &Occupant, walk: Vec2) -> Squeeze {
    let [x, y, radius, walk_x, walk_y] = [body.at.x, body.at.y, body.radius, walk.x, walk.y].map(f32x8::splat);
    let [mut push_x, mut push_y, mut ahead, mut contacts, mut coincident] = [f32x8::ZERO; 5];
    let cell = grid.cells.at(body.at);
    let (low, high) = (cell.saturating_sub(UVec2::ONE), (cell + 1).min(grid.cells.count - 1));
    for row in low.y..high.y + 1 {
        let run = grid.run(row, low.x, high.x);
        let (mut start, end) = (run.start, run.end.min(run.start + MOST_IN_A_ROW));
        while start < end {
            let in_run =
                f32x8::from_array([0., 1., 2., 3., 4., 5., 6., 7.]).simd_lt(f32x8::splat((end - start) as f32));
            let (dx, dy) = (x - lanes(&grid.xs, start), y - lanes(&grid.ys, start));
            let distance = (dx * dx + dy * dy).sqrt().fast_max(f32x8::splat(COINCIDENT));
            let on_the_spot = distance.simd_le(f32x8::splat(COINCIDENT)) & in_run;
            let overlap =
                (radius + lanes(&grid.radii, start) - distance).fast_max(f32x8::ZERO) & (in_run ^ on_the_spot);
            let per_metre = overlap / distance;
            let (away_x, away_y) = (dx * per_metre, dy * per_metre);
            push_x += away_x;
            push_y += away_y;
            ahead = ahead.fast_min(away_x * walk_x + away_y * walk_y - overlap * f32x8::splat(FROM_THE_SIDE));
            contacts += overlap.simd_gt(f32x8::ZERO) & f32x8::ONE;
            coincident += on_the_spot & f32x8::ONE;
            start += LANES;
        }
    }
    Squeeze {
        push: Vec2::new(sum(push_x), sum(push_y)),
        ahead: -ahead.to_array().into_iter().fold(0.0, |a, b| if b < a { b } else { a }),
        contacts: sum(contacts),
        // It meets itself too.
        on_another: sum(coincident) > 1.0,
    }
}

/// A direction of its own for each body, which parts those that stand on one spot.
fn parting(serial: Serial) -> Vec2 {
    Vec2::from_angle((serial.0 % 4096) as f32 * 2.399_963)
}

fn drive(pressed: f32, radius: f32) -> f32 {
    (1.0 - pressed / (JAMMED_AT * 2.0 * radius)).clamp(0.0, 1.0)
}

/// Where a body's neighbours leave it, and its drive. It reads only the layout as it was sorted,
/// so neither order nor threads can change the answer.
fn settle(grid: &Grid, terrain: &Terrain, body: &Occupant) -> (Vec2, f32) {
    let Squeeze { mut push, ahead, contacts, on_another } = squeeze(grid, body, body.walk.normalize_or_zero());
    if on_another {
        push += parting(body.serial) * body.radius;
    }
    let (mut step, drive) = (push * RELAXATION, drive(ahead, body.radius));
    if contacts == 1.0 {
        let aside = body.walk.perp();
        step += aside * aside.dot(push).signum() * SIDESTEP * (1.0 - drive) * TICK;
    }
    (terrain.slide(body.at, step.clamp_length_max(body.radius), body.radius), drive)
}

pub fn separate_crowd(
    mut grid: ResMut<Grid>,
    terrain: Res<Terrain>,
    mut crowd: Query<(&mut Position, &mut Motion), Without<Rigid>>,
) {
    let (grid, terrain) = (&mut *grid, &*terrain);
    let settle = |body| settle(grid, terrain, body);
    let settled: Vec<(Vec2, f32)> = match grid.crowd.len() >= WORTH_THREADS {
        true => grid.crowd.par_iter().with_min_len(1024).map(settle).collect(),
        false => grid.crowd.iter().map(settle).collect(),
    };
    let mut drift = Vec2::ZERO;
    for (body, (at, drive)) in grid.crowd.iter_mut().zip(settled) {
        if let Ok((mut position, mut motion)) = crowd.get_mut(body.entity) {
            drift = drift.max((at - body.at).abs());
            (body.at, position.now, motion.drive) = (at, at, drive);
        }
    }
    grid.drift = drift.max_element();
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
        let mut in_the_way = 0.0;
        let mut shove = |body: &mut Occupant, share: f32| {
            let overlap = body.radius - pusher.gap(body.at);
            if !is_solid || overlap <= 0.0 || body.entity == pusher.entity {
                return;
            }
            let Ok((mut position, mut motion)) = bodies.get_mut(body.entity) else { return };
            let away = (body.at - pusher.at).try_normalize().unwrap_or_else(|| parting(body.serial));
            position.now = terrain.slide(body.at, away * overlap * share, body.radius);
            // It stops at the player, but keeps walking against its own side and so slips round.
            if pusher.serial == Serial::PLAYER {
                motion.drive =
                    motion.drive.min(drive(overlap * -away.dot(motion.walk.normalize_or_zero()), body.radius));
            }
            in_the_way += away.dot(heading).max(0.0) * body.radius / pusher.radius;
            body.at = position.now;
        };
        for index in runs.drain(..).flatten() {
            shove(&mut grid.crowd[index], 1.0);
            let sorted_at = Vec2::new(grid.xs[index], grid.ys[index]);
            grid.drift = grid.drift.max((grid.crowd[index].at - sorted_at).abs().max_element());
        }
        // Two giants share the push between them.
        let share = if giants.contains(&turn) { 0.5 } else { 1.0 };
        grid.large[giants.clone()].iter_mut().for_each(|giant| shove(giant, share));
        if let Ok((_, mut motion)) = bodies.get_mut(pusher.entity) {
            let slowest = book.rules.speed_in_crowd;
            motion.drive = motion.drive.lerp(slowest + (1.0 - slowest) / (1.0 + in_the_way * in_the_way), 0.5);
        }
    }
}
