//! How well a crowd is kept apart, and how closely it stands.

use std::collections::HashMap;

use bevy::math::Vec2;
use serde::Serialize;

use crate::arena::{Arena, Body, Grid, GridBody, Position, Serial, Side};

/// How much a crowd overlaps, and how densely it stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Packing {
    /// The mean of each body's deepest overlap, as a share of the smaller diameter.
    pub mean_overlap: f32,
    /// The 99th percentile of the same overlaps.
    pub p99_overlap: f32,
    /// The share of the ground that is covered where the inner half of the crowd stands.
    pub core_density: f32,
}

/// Gives the value that `share` of the others are at or below. It reorders `values`, which must not be empty.
pub fn quantile(values: &mut [f32], share: f32) -> f32 {
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

impl Packing {
    /// Measures discs, each a centre and a radius. `None` if there are none.
    pub fn of(discs: &[(Vec2, f32)]) -> Option<Self> {
        let count = (!discs.is_empty()).then_some(discs.len() as f32)?;
        let bodies = || (0..).zip(discs).map(|(serial, &(at, radius))| GridBody::disc(serial, at, radius));
        let mut grid = Grid::default();
        grid.fill(None, std::iter::empty(), bodies());
        let deepest = |body: GridBody| {
            let touching = grid.touching(Side::Enemies, body.at, body.radius);
            touching
                .into_iter()
                .filter(|other| other.serial != body.serial)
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
pub struct CrowdMotion {
    /// The mean millimetres a tick by which a body takes back its step of the tick before.
    pub jitter_mm: f32,
    /// The mean gap in metres between the player and the nearest enemy.
    pub gap: f32,
}

/// Measures a [`CrowdMotion`] over the ticks that it watches.
#[derive(Default)]
pub struct CrowdMotionMeter {
    steps: HashMap<Serial, Vec2>,
    taken_back: Vec<f32>,
    gaps: Vec<f32>,
}

impl CrowdMotionMeter {
    /// Takes the measurements of the tick that has just run.
    pub fn watch(&mut self, arena: &Arena) {
        let mut sum = 0.0;
        let mut count = 0.0_f32;
        arena.each::<(&Serial, &Position, &Body)>(|(&serial, position, _)| {
            let step = position.now - position.before;
            if let Some(before) = self.steps.insert(serial, step) {
                sum += (-step.dot(before.normalize_or_zero())).clamp(0.0, before.length());
                count += 1.0;
            }
        });
        self.taken_back.extend((count > 0.0).then(|| sum / count));
        let at = arena.player::<Position>().now;
        let radius = arena.player::<Body>().radius;
        let nearest = arena.resource::<Grid>().nearest(Side::Enemies, at, f32::MAX, |_| true);
        self.gaps.extend(nearest.map(|foe| (foe.gap(at) - radius).max(0.0)));
    }

    /// Gives the means over the ticks watched so far.
    pub fn measured(&self) -> CrowdMotion {
        let mean = |values: &[f32]| values.iter().sum::<f32>() / values.len() as f32;
        CrowdMotion { jitter_mm: 1000.0 * mean(&self.taken_back), gap: mean(&self.gaps) }
    }
}
