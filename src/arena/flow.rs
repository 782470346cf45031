//! The way to the player from anywhere, round rocks.

use bevy::prelude::*;

use super::{field::Cells, *};

/// A layer serves bodies up to its radius in metres. The last serves all larger ones too.
const LAYER_RADII: [f32; 3] = [0.5, 1.0, 2.0];
/// For each layer. Large bodies are slow to turn anyway.
const TICKS_BETWEEN_CHARTS: [u32; 3] = [20, 40, 40];
/// What a step to a side and to a corner costs, in nearly the ratio of their lengths.
const STRAIGHT: f32 = 5.0;
const SLANTED: f32 = 7.0;
/// A cell with more light than this has a straight way to the player.
const LIT: f32 = 0.7;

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
    toll: Vec<f32>,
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
    let is_stale =
        |layer: &Layer, ticks| layer.charted.is_none_or(|(tick, cell)| cell != goal && clock.tick >= tick + ticks);
    // One layer a tick spreads the cost.
    let Some(((layer, radius), _)) = layers
        .iter_mut()
        .zip(LAYER_RADII)
        .zip(TICKS_BETWEEN_CHARTS)
        .find(|((layer, _), ticks)| layer.asked && is_stale(layer, *ticks))
    else {
        return;
    };
    if layer.charted.is_none() {
        layer.survey(cells, &terrain, radius);
    }
    (layer.asked, layer.charted) = (false, Some((clock.tick, goal)));
    let (mut cost, shadows) = layer.shine(cells, goal.as_ivec2());
    layer.find_ways(cells, &mut cost, &shadows);
}

impl Layer {
    fn survey(&mut self, cells: &Cells, terrain: &Terrain, radius: f32) {
        for centre in cells.within(cells.area()).map(|cell| cells.centre(cell)) {
            let to_rock = terrain.distance_to_rock(centre, radius);
            let squeeze = 1.0 - to_rock.min(terrain.distance_to_wall(centre)).max(0.0) / radius;
            self.open.push(to_rock >= radius);
            self.toll.push(if squeeze > 0.0 { (100.0 + 2000.0 * squeeze * squeeze).floor() } else { 1.0 });
        }
    }

    /// Spreads light from the goal. Where it falls, the cost of the way is the distance.
    /// Gives the costs, with a border of one cell round them, and the cells that lie in shadow, row by row.
    fn shine(&self, cells: &Cells, goal: IVec2) -> (Vec<f32>, Vec<Shadow>) {
        let (width, height) = (cells.count.x as i32, cells.count.y as i32);
        let mut light = vec![0.0_f32; cells.total()];
        for y in (0..=goal.y).rev().chain(goal.y + 1..height) {
            let (row, down) = (y * width, (goal.y - y).abs());
            let nearer_row = row + (goal.y - y).signum() * width;
            let mut shine = |x: i32, beside: f32| {
                let (across, back) = ((goal.x - x).abs(), (goal.x - x).signum());
                let slanted = light[(nearer_row + x + back) as usize];
                let own = match across.max(down) {
                    ..=1 => 1.0,
                    _ if !self.open[(row + x) as usize] => 0.0,
                    _ if across >= down => beside.lerp(slanted, down as f32 / across as f32),
                    _ => light[(nearer_row + x) as usize].lerp(slanted, across as f32 / down as f32),
                };
                light[(row + x) as usize] = own;
                own
            };
            let middle = shine(goal.x, 0.0);
            (0..goal.x).rev().fold(middle, |beside, x| shine(x, beside));
            (goal.x + 1..width).fold(middle, |beside, x| shine(x, beside));
        }
        let (mut cost, mut shadows) =
            (vec![f32::INFINITY; ((width + 2) * (height + 2)) as usize], Vec::with_capacity(light.len()));
        for (y, row) in (0..).zip(light.chunks(width as usize)) {
            for (x, &light) in (0..).zip(row) {
                let (bordered, far) = (((y + 1) * (width + 2) + x + 1) as usize, (goal - IVec2::new(x, y)).abs());
                if light > LIT {
                    cost[bordered] =
                        STRAIGHT * far.max_element() as f32 + (SLANTED - STRAIGHT) * far.min_element() as f32;
                } else {
                    shadows.push(Shadow { cell: (y * width + x) as u32, bordered: bordered as u32 });
                }
            }
        }
        (cost, shadows)
    }

    /// Sweeps the shadows forward and back until no cost falls, which takes a sweep for each bend of the longest way.
    fn find_ways(&mut self, cells: &Cells, cost: &mut [f32], shadows: &[Shadow]) {
        let stride = cells.count.x as usize + 2;
        let around = |cost: &[f32], at: usize| {
            [at - stride, at, at + stride]
                .map(|middle| <[f32; 3]>::try_from(&cost[middle - 1..=middle + 1]).unwrap_or_default())
        };
        let least = |a: f32, b: f32| if b < a { b } else { a };
        let mut relax = |has_fallen: bool, shadow: &Shadow| {
            let (at, toll) = (shadow.bordered as usize, self.toll[shadow.cell as usize]);
            let [below, level, above] = around(cost, at);
            let slanted = least(least(below[0], below[2]), least(above[0], above[2])) + SLANTED * toll;
            let straight = least(least(below[1], above[1]), least(level[0], level[2])) + STRAIGHT * toll;
            cost[at] = least(least(level[1], slanted), straight);
            has_fallen | (cost[at] < level[1])
        };
        while shadows.iter().fold(false, &mut relax) && shadows.iter().rev().fold(false, &mut relax) {}
        self.detour.clear();
        self.detour.resize(cells.total(), Vec2::ZERO);
        for shadow in shadows {
            let (near, toll) = (around(cost, shadow.bordered as usize), self.toll[shadow.cell as usize]);
            let is_the_way = |&(x, y, length): &(usize, usize, f32)| near[y][x] + length * toll == near[1][1];
            if let Some((x, y, length)) = STEPS.into_iter().find(is_the_way) {
                let unit = if length == STRAIGHT { 1.0 } else { std::f32::consts::FRAC_1_SQRT_2 };
                self.detour[shadow.cell as usize] = Vec2::new(x as f32 - 1.0, y as f32 - 1.0) * unit;
            }
        }
    }
}

/// A cell's index among the cells, and among the costs.
struct Shadow {
    cell: u32,
    bordered: u32,
}

/// The neighbours in a block of three by three.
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
