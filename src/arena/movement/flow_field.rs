//! A flow field: for each cell of the ground, the direction in which to walk round rocks to the player.
//!
//! All enemies share the field, so finding the way costs each of them one look-up. There is a layer for each of three
//! body sizes, because a gap that lets a small body through stops a large one. A layer is computed in three steps:
//!
//! 1. `direct_costs` finds the cells with a straight way to the player. Their cost is their distance, and they get no
//!    direction, so an enemy there follows its brain and is not held to the grid's eight directions.
//! 2. `find_ways` gives every other cell the cost of its cheapest way, by lowering each cell's cost to a neighbour's
//!    plus one step until nothing changes.
//! 3. `find_ways` then points each of those occluded cells at the neighbour that its cheapest way goes through.
//!
//! A layer is computed again only if an enemy uses it, the player has changed cell, and some ticks have passed.

use bevy::prelude::*;

use super::brains::LastSeenPlayer;
use crate::arena::{
    clock::WaveClock,
    terrain::{Terrain, cells::Cells},
};

/// The body radius in metres up to which each layer serves. The last layer serves all larger bodies too.
const LAYER_RADII: [f32; 3] = [0.5, 1.0, 2.0];
/// The fewest ticks between two updates of each layer. Large bodies are slow to turn, so theirs can wait longer.
const TICKS_BETWEEN_UPDATES: [u32; 3] = [20, 40, 40];
/// The cost of a step to a side.
const STRAIGHT: f32 = 5.0;
/// The cost of a step to a corner, which is nearly √2 times that of a step to a side.
const SLANTED: f32 = 7.0;
/// The visibility, from 0 to 1, above which a cell has a straight way to the player.
const VISIBLE: f32 = 0.7;

/// The directions that lead round rocks to where the player was last seen.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque)]
pub struct FlowField {
    cells: Cells,
    layers: [Layer; LAYER_RADII.len()],
    /// Whether the planet has rocks. Without any, the field is never computed.
    needed: bool,
}

/// The field for one size of body. Each list has an entry for each cell, and is empty until the first update.
#[derive(Clone, Default)]
struct Layer {
    /// Whether a body has asked the way since the last update.
    asked: bool,
    /// The tick and the player's cell at the last update.
    last_update: Option<(u32, UVec2)>,
    /// The factor on the cost of a step from each cell. A cell where the body does not fit is costly but never barred,
    /// so that there is a way out of every place and into every hiding place.
    step_cost: Vec<f32>,
    /// Whether a body at each cell's centre is clear of the rocks.
    open: Vec<bool>,
    /// The unit direction to walk in from each cell, or zero where the player can be reached in a straight line.
    detour: Vec<Vec2>,
}

impl FlowField {
    /// Lays out an empty field over the terrain. Its layers are computed once they are asked for.
    pub fn new(terrain: &Terrain) -> Self {
        let cells = Cells::over(terrain.bounds, 0.75, 1 << 13);
        Self { cells, layers: default(), needed: terrain.colliders().next().is_some() }
    }

    /// Gives the direction in which a body must go round something, if it must, and marks its layer as in use.
    #[inline]
    pub fn detour(&mut self, from: Vec2, radius: f32) -> Option<Vec2> {
        let layer = &mut self.layers[usize::from(radius > LAYER_RADII[0]) + usize::from(radius > LAYER_RADII[1])];
        layer.asked = true;
        layer.detour.get(self.cells.index_at(from)).copied().filter(|&way| way != Vec2::ZERO)
    }
}

/// Computes the first layer that is in use and out of date, if there is one.
pub fn update_flow_field(
    mut flow: ResMut<FlowField>,
    terrain: Res<Terrain>,
    clock: Res<WaveClock>,
    last_seen: Res<LastSeenPlayer>,
) {
    let FlowField { cells, layers, needed: true } = &mut *flow else { return };
    let goal = cells.at(last_seen.at);
    let is_stale =
        |layer: &Layer, ticks| layer.last_update.is_none_or(|(tick, cell)| cell != goal && clock.tick >= tick + ticks);
    // Updating at most one layer in a tick spreads the cost.
    let layers = layers.iter_mut().zip(LAYER_RADII).zip(TICKS_BETWEEN_UPDATES);
    let mut due = layers.filter(|((layer, _), ticks)| layer.asked && is_stale(layer, *ticks));
    let Some(((layer, radius), _)) = due.next() else { return };
    if layer.last_update.is_none() {
        layer.bake_costs(cells, &terrain, radius);
    }
    layer.asked = false;
    layer.last_update = Some((clock.tick, goal));
    let (mut cost, occluded_cells) = layer.direct_costs(cells, goal.as_ivec2());
    layer.find_ways(cells, &mut cost, &occluded_cells);
}

impl Layer {
    /// Fills `open` and `step_cost`, which depend only on the terrain. The worse the body fits, the higher the toll.
    fn bake_costs(&mut self, cells: &Cells, terrain: &Terrain, radius: f32) {
        for centre in cells.within(cells.area()).map(|cell| cells.centre(cell)) {
            let to_rock = terrain.distance_to_rock(centre, radius);
            let tightness = 1.0 - to_rock.min(terrain.distance_to_wall(centre)).max(0.0) / radius;
            self.open.push(to_rock >= radius);
            self.step_cost.push(if tightness > 0.0 { (100.0 + 2000.0 * tightness * tightness).floor() } else { 1.0 });
        }
    }

    /// Finds which cells have a straight way to `goal`. Gives every cell's cost, and the occluded cells row by row.
    ///
    /// A visible cell costs its distance in straight and slanted steps, and an occluded one costs infinity. The costs
    /// have a border of one infinite cell, so that every cell has eight neighbours.
    fn direct_costs(&self, cells: &Cells, goal: IVec2) -> (Vec<f32>, Vec<OccludedCell>) {
        let width = cells.count.x as i32;
        let height = cells.count.y as i32;
        let mut visibility = vec![0.0_f32; cells.total()];
        // Visibility spreads outward from the goal, with no ray casts. The line from a cell to the goal passes between
        // two of its neighbours, and the cell blends their visibilities by the line's slope. A blocked cell has none.
        // In the open and in deep shadow the two are equal, and the cell need not wait for its neighbour's sum.
        let blend = |a: f32, b: f32, rise: i32, run: i32| if a == b { b } else { a.lerp(b, rise as f32 / run as f32) };
        for y in (0..=goal.y).rev().chain(goal.y + 1..height) {
            let row = y * width;
            let down = (goal.y - y).abs();
            let nearer_row = row + (goal.y - y).signum() * width;
            let mut visit = |x: i32, beside: f32| {
                let across = (goal.x - x).abs();
                let back = (goal.x - x).signum();
                let slanted = visibility[(nearer_row + x + back) as usize];
                let own = match across.max(down) {
                    ..=1 => 1.0,
                    _ if !self.open[(row + x) as usize] => 0.0,
                    _ if across >= down => blend(beside, slanted, down, across),
                    _ => blend(visibility[(nearer_row + x) as usize], slanted, across, down),
                };
                visibility[(row + x) as usize] = own;
                own
            };
            // The row is done from the goal's column outward. Each fold hands a cell's visibility on to the next cell.
            let middle = visit(goal.x, 0.0);
            (0..goal.x).rev().fold(middle, |beside, x| visit(x, beside));
            (goal.x + 1..width).fold(middle, |beside, x| visit(x, beside));
        }
        let mut cost = vec![f32::INFINITY; ((width + 2) * (height + 2)) as usize];
        let mut occluded_cells = Vec::with_capacity(visibility.len());
        for (y, row) in (0..).zip(visibility.chunks(width as usize)) {
            for (x, &visibility) in (0..).zip(row) {
                let bordered = ((y + 1) * (width + 2) + x + 1) as usize;
                let far = (goal - IVec2::new(x, y)).abs();
                if visibility > VISIBLE {
                    cost[bordered] =
                        STRAIGHT * far.max_element() as f32 + (SLANTED - STRAIGHT) * far.min_element() as f32;
                } else {
                    occluded_cells.push(OccludedCell { cell: (y * width + x) as u32, bordered: bordered as u32 });
                }
            }
        }
        (cost, occluded_cells)
    }

    /// Lowers the cost of each occluded cell to that of its cheapest way, and stores the first step of that way.
    ///
    /// The cells are swept forward and back until no cost falls. A sweep carries costs any distance in its own
    /// direction, so this takes about one sweep for each bend of the longest way, and needs no priority queue.
    fn find_ways(&mut self, cells: &Cells, cost: &mut [f32], occluded_cells: &[OccludedCell]) {
        let stride = cells.count.x as usize + 2;
        let around = |cost: &[f32], at: usize| {
            [at - stride, at, at + stride]
                .map(|middle| <[f32; 3]>::try_from(&cost[middle - 1..=middle + 1]).unwrap_or_default())
        };
        let least = |a: f32, b: f32| if b < a { b } else { a };
        let mut relax = |has_fallen: bool, occluded: &OccludedCell| {
            let at = occluded.bordered as usize;
            let step_cost = self.step_cost[occluded.cell as usize];
            let [below, level, above] = around(cost, at);
            let slanted = least(least(below[0], below[2]), least(above[0], above[2])) + SLANTED * step_cost;
            let straight = least(least(below[1], above[1]), least(level[0], level[2])) + STRAIGHT * step_cost;
            cost[at] = least(least(level[1], slanted), straight);
            has_fallen | (cost[at] < level[1])
        };
        while occluded_cells.iter().fold(false, &mut relax) && occluded_cells.iter().rev().fold(false, &mut relax) {}
        self.detour.clear();
        self.detour.resize(cells.total(), Vec2::ZERO);
        for occluded in occluded_cells {
            let near = around(cost, occluded.bordered as usize);
            let step_cost = self.step_cost[occluded.cell as usize];
            // The cell's cost is exactly this sum for one of its neighbours, so the floats can be compared for
            // equality.
            let is_the_way = |&(x, y, length): &(usize, usize, f32)| near[y][x] + length * step_cost == near[1][1];
            if let Some((x, y, length)) = STEPS.into_iter().find(is_the_way) {
                let unit = if length == STRAIGHT { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
                self.detour[occluded.cell as usize] = Vec2::new(x as f32 - 1.0, y as f32 - 1.0) * unit;
            }
        }
    }
}

/// A cell with no straight way to the player.
struct OccludedCell {
    /// The cell's index among the cells.
    cell: u32,
    /// The cell's index among the costs, which have a border.
    bordered: u32,
}

/// The column and row of each neighbour in a block of three by three, and the cost of the step to it.
const STEPS: [(usize, usize, f32); 8] = [
    (0, 0, SLANTED),
    (2, 0, SLANTED),
    (0, 2, SLANTED),
    (2, 2, SLANTED),
    (1, 0, STRAIGHT),
    (0, 1, STRAIGHT),
    (2, 1, STRAIGHT),
    (1, 2, STRAIGHT),
];
