//! How well a crowd is kept apart, and how closely it stands.

use std::collections::HashMap;

use bevy::math::Vec2;
use serde::Serialize;

use crate::arena::{Arena, Body, Grid, Occupant, Position, Serial, Side};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Packing {
    /// Of each body's deepest overlap, as a share of the smaller diameter.
    pub mean_overlap: f32,
    pub p99_overlap: f32,
    /// Share of the ground that the half of the crowd nearest its middle covers.
    pub core_density: f32,
}

/// The value that `share` of the others are at or below. There must be at least one.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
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

/// How a crowd moves over some ticks.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stirring {
    /// Millimetres a tick by which a body, on average, takes back the step of the tick before.
    pub jitter_mm: f32,
    /// Metres from the player's edge to the nearest enemy's, on average.
    pub gap: f32,
}

#[derive(Default)]
pub struct Unrest {
    steps: HashMap<Serial, Vec2>,
    taken_back: Vec<f32>,
    gaps: Vec<f32>,
}

impl Unrest {
    /// After each tick.
    pub fn watch(&mut self, arena: &Arena) {
        let (mut sum, mut count) = (0.0, 0.0_f32);
        arena.each::<(&Serial, &Position, &Body)>(|(&serial, position, _)| {
            let step = position.now - position.before;
            if let Some(before) = self.steps.insert(serial, step) {
                (sum, count) = (sum + (-step.dot(before.normalize_or_zero())).clamp(0.0, before.length()), count + 1.0);
            }
        });
        self.taken_back.extend((count > 0.0).then(|| sum / count));
        let (at, radius) = (arena.player::<Position>().now, arena.player::<Body>().radius);
        let nearest = arena.resource::<Grid>().nearest(Side::Enemies, at, f32::MAX, |_| true);
        self.gaps.extend(nearest.map(|foe| (foe.gap(at) - radius).max(0.0)));
    }

    pub fn measured(&self) -> Stirring {
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        Stirring { jitter_mm: 1000.0 * mean(&self.taken_back), gap: mean(&self.gaps) }
    }
}
