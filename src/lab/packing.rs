//! How well a crowd is kept apart, and how closely it stands.

use bevy::math::Vec2;
use serde::Serialize;

use crate::arena::{Grid, Occupant, Side};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Packing {
    /// Of each body's deepest overlap, as a share of the smaller diameter.
    pub mean_overlap: f32,
    pub p99_overlap: f32,
    /// Share of the ground that the half of the crowd nearest its middle covers.
    pub core_density: f32,
}

/// The value that `share` of the others are at or below. There must be at least one.
pub(super) fn quantile(values: &mut [f32], share: f32) -> f32 {
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

impl Packing {
    /// Each disc is a centre and a radius.
    pub fn of(discs: &[(Vec2, f32)]) -> Option<Self> {
        let count = (!discs.is_empty()).then_some(discs.len() as f32)?;
        let bodies = || (0..).zip(discs).map(|(serial, &(at, radius))| Occupant::disc(serial, at, radius));
        let mut grid = Grid::default();
        grid.fill(None, std::iter::empty(), bodies());
        let deepest = |body: Occupant| {
            let others = grid
                .touching(Side::Enemies, body.at, body.radius)
                .into_iter()
                .filter(|other| other.serial != body.serial);
            others
                .map(|other| (body.radius - other.gap(body.at)) / (2.0 * body.radius.min(other.radius)))
                .fold(0.0, f32::max)
        };
        let mut overlaps: Vec<f32> = bodies().map(deepest).collect();
        let middle = discs.iter().map(|disc| disc.0).sum::<Vec2>() / count;
        let core = quantile(&mut discs.iter().map(|disc| disc.0.distance(middle)).collect::<Vec<_>>(), 0.5);
        let covered: f32 =
            discs.iter().filter(|disc| disc.0.distance(middle) <= core).map(|disc| disc.1 * disc.1).sum();
        Some(Self {
            mean_overlap: overlaps.iter().sum::<f32>() / count,
            p99_overlap: quantile(&mut overlaps, 0.99),
            core_density: (covered / (core * core)).min(1.0),
        })
    }
}
