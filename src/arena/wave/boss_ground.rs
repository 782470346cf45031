//! Finds ground for a boss, from which it can reach the player.
//!
//! A breadth-first search spreads from the player over the cells that the player can walk to. Each time it meets a cell
//! where the boss fits, a second search fills the region that the boss can roam from there. The first region with room
//! to land wins, so it is the one that brings the boss closest to the player.

use bevy::prelude::*;

use crate::arena::terrain::{
    Terrain,
    cells::{Cells, around},
};

/// A disc on the field.
#[derive(Clone, Copy)]
pub struct Disc {
    /// The centre.
    pub at: Vec2,
    /// The radius in metres.
    pub radius: f32,
}

/// Gives the places where a boss of `radius` metres may arrive. There is always at least one.
///
/// They are at least `gaps[0]` metres from the player's edge, or `gaps[1]` if the region is too small for that. If no
/// region is large enough for either, the only place is the one that the boss fits best.
pub fn places(terrain: &Terrain, player: Disc, radius: f32, gaps: [f32; 2]) -> Vec<Vec2> {
    let cells = Cells::over(terrain.bounds, 0.5, 1 << 15);
    let beside = cells.within(around(player.at, 2.0 * cells.size)).map(|cell| cells.centre(cell));
    let starts = beside.filter(|&at| terrain.fits(at, player.radius) && terrain.in_sight(player.at, at));
    let walkable = flood(terrain, &cells, starts.collect(), player.radius, &mut vec![false; cells.total()]);
    let gap = |at: Vec2| at.distance(player.at) - player.radius - radius;
    let mut seen = vec![false; cells.total()];
    for &start in &walkable {
        if !seen[cells.index_at(start)] && terrain.fits(start, radius) {
            let mut region = flood(terrain, &cells, vec![start], radius, &mut seen);
            if let Some(least) = gaps.into_iter().find(|&least| region.iter().any(|&at| gap(at) >= least)) {
                region.retain(|&at| gap(at) >= least);
                return region;
            }
        }
    }
    // Crowding the player counts double, since that does more harm than overlapping the terrain.
    let misfit = |at: Vec2| terrain.depth(at, radius).max(0.0) + 2.0 * (gaps[1] - gap(at)).max(0.0);
    let best = walkable.into_iter().map(|at| (misfit(at), at)).min_by(|a, b| a.0.total_cmp(&b.0));
    vec![best.map_or(player.at, |(_, at)| at)]
}

/// Gives the centres of the cells that a disc can walk to from `found`, nearest first, and marks them as `seen`.
fn flood(terrain: &Terrain, cells: &Cells, mut found: Vec<Vec2>, radius: f32, seen: &mut [bool]) -> Vec<Vec2> {
    for &start in &found {
        seen[cells.index_at(start)] = true;
    }
    let mut next = 0;
    while let Some(&from) = found.get(next) {
        next += 1;
        for step in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * cells.size) {
            let to = from + step;
            let cell = cells.index_at(to);
            if !seen[cell] && terrain.fits(to, radius) && terrain.slide(from, step, radius).distance(to) < 0.01 {
                seen[cell] = true;
                found.push(to);
            }
        }
    }
    found
}
