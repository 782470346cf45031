//! The way to the player from anywhere, round rocks.

use std::{cmp::Reverse, collections::BinaryHeap};

use bevy::prelude::*;

use super::{field::Cells, *};

/// A layer serves bodies up to its radius in metres. The last serves all larger ones too.
const LAYER_RADII: [f32; 3] = [0.5, 1.0, 2.0];
const TICKS_BETWEEN_CHARTS: u32 = 15;
const NEIGHBOURS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];

#[derive(Resource, Reflect, Clone)]
#[reflect(opaque)]
pub struct Flow {
    cells: Cells,
    layers: [Layer; LAYER_RADII.len()],
    /// False on a planet without rocks.
    needed: bool,
}

#[derive(Clone, Default)]
struct Layer {
    /// Whether a body has asked the way since the last chart.
    asked: bool,
    /// The tick and the player's cell at the last chart.
    charted: Option<(u32, UVec2)>,
    /// What crossing each cell costs. A cell where the body does not fit is dear, never barred,
    /// so that there is a way out of every place and into every hiding place.
    toll: Vec<u32>,
    /// Whether the body clears the rocks there.
    open: Vec<bool>,
    /// Zero where the player can be reached in a straight line.
    detour: Vec<Vec2>,
}

impl Flow {
    pub fn new(terrain: &Terrain) -> Self {
        let cells = Cells::over(terrain.bounds, 0.75, 1 << 13);
        Self { cells, layers: default(), needed: terrain.colliders().next().is_some() }
    }

    /// The direction in which a body must go round something, if it must.
    #[inline]
    pub fn detour(&mut self, from: Vec2, radius: f32) -> Option<Vec2> {
        let layer = &mut self.layers[usize::from(radius > LAYER_RADII[0]) + usize::from(radius > LAYER_RADII[1])];
        layer.asked = true;
        layer.detour.get(self.cells.index_at(from)).copied().filter(|&way| way != Vec2::ZERO)
    }
}

pub fn chart_flow(mut flow: ResMut<Flow>, terrain: Res<Terrain>, clock: Res<WaveClock>, lure: Res<Lure>) {
    let Flow { cells, layers, needed: true } = &mut *flow else { return };
    let goal = cells.at(lure.at);
    let is_stale = |layer: &Layer| {
        layer.charted.is_none_or(|(tick, cell)| cell != goal && clock.tick >= tick + TICKS_BETWEEN_CHARTS)
    };
    // One layer a tick spreads the cost.
    let Some((layer, radius)) = layers.iter_mut().zip(LAYER_RADII).find(|(layer, _)| layer.asked && is_stale(layer))
    else {
        return;
    };
    if layer.charted.is_none() {
        layer.survey(cells, &terrain, radius);
    }
    (layer.asked, layer.charted) = (false, Some((clock.tick, goal)));
    layer.find_paths(cells, goal);
    layer.straighten(cells, goal.as_ivec2());
}

impl Layer {
    fn survey(&mut self, cells: &Cells, terrain: &Terrain, radius: f32) {
        for centre in cells.within(cells.area()).map(|cell| cells.centre(cell)) {
            let to_rock = terrain.distance_to_rock(centre, radius);
            let squeeze = 1.0 - to_rock.min(terrain.distance_to_wall(centre)).max(0.0) / radius;
            self.open.push(to_rock >= radius);
            self.toll.push(if squeeze > 0.0 { 100 + (2000.0 * squeeze * squeeze) as u32 } else { 1 });
        }
    }

    /// Dijkstra's search outward from the goal.
    fn find_paths(&mut self, cells: &Cells, goal: UVec2) {
        let mut cost = vec![u32::MAX; cells.total()];
        self.detour.clear();
        self.detour.resize(cells.total(), Vec2::ZERO);
        cost[cells.index(goal)] = 0;
        let mut frontier = BinaryHeap::from([Reverse((0, goal.x as u16, goal.y as u16))]);
        while let Some(Reverse((so_far, x, y))) = frontier.pop() {
            let cell = UVec2::new(x.into(), y.into());
            if so_far > cost[cells.index(cell)] {
                continue;
            }
            for (number, step) in NEIGHBOURS.into_iter().enumerate() {
                let next = cell.wrapping_add_signed(step);
                if next.cmpge(cells.count).any() {
                    continue;
                }
                let (length, unit) = if number < 4 { (5, 1.0) } else { (7, std::f32::consts::FRAC_1_SQRT_2) };
                let index = cells.index(next);
                let total = so_far + length * self.toll[index];
                if total < cost[index] {
                    cost[index] = total;
                    self.detour[index] = -step.as_vec2() * unit;
                    frontier.push(Reverse((total, next.x as u16, next.y as u16)));
                }
            }
        }
    }

    /// Spreads light from the goal, and clears the detour wherever it falls.
    fn straighten(&mut self, cells: &Cells, goal: IVec2) {
        let mut light = vec![0.0_f32; cells.total()];
        let outward = |from: i32, count: u32| (0..=from).rev().chain(from + 1..count as i32);
        for y in outward(goal.y, cells.count.y) {
            for x in outward(goal.x, cells.count.x) {
                let cell = IVec2::new(x, y);
                let (back, far) = ((goal - cell).signum(), (goal - cell).abs());
                let index = cells.index(cell.as_uvec2());
                if far.max_element() <= 1 {
                    light[index] = 1.0;
                } else if self.open[index] {
                    let along = if far.x >= far.y { back.with_y(0) } else { back.with_x(0) };
                    let [straight, slanted] = [along, back].map(|step| light[cells.index((cell + step).as_uvec2())]);
                    light[index] = straight.lerp(slanted, far.min_element() as f32 / far.max_element() as f32);
                }
                if light[index] > 0.7 {
                    self.detour[index] = Vec2::ZERO;
                }
            }
        }
    }
}
