//! Walls and rocks, and all questions about them: where a disc fits, how it slides, and where a line stops.
//!
//! The walls are a rectangle round the origin, and the rocks' shapes exist once, as Rapier colliders. A coarse distance
//! field is baked from those. A question looks there first, and tests the colliders only if a rock may be near, so most
//! bodies cost one look-up.

pub mod cells;
pub mod colliders;

use bevy::prelude::*;
use bevy_rapier2d::geometry::Collider;

use self::cells::{Cells, around};
use crate::balance::Planet;

/// The greatest distance in metres that the distance field holds.
const FIELD_REACH: f32 = 4.0;
/// The depth in metres to which a body may be inside terrain and count as outside it.
const SKIN: f32 = 0.002;

/// The walls and rocks of the wave's planet.
#[derive(Resource, Reflect, Clone)]
#[reflect(opaque)]
pub struct Terrain {
    /// The ground between the walls.
    pub bounds: Rect,
    /// The bounding box and the shape of each slab of rock.
    rocks: Vec<(Rect, Collider)>,
    cells: Cells,
    /// The distance field: for each cell, the metres that every point of it is at least from any rock.
    room: Vec<f32>,
}

impl Terrain {
    /// Builds a planet's rocks and bakes their distance field.
    pub fn new(planet: &Planet) -> Self {
        let bounds = Rect::from_center_size(Vec2::ZERO, planet.size);
        let slabs = planet.rocks.iter().flat_map(|rock| rock.slabs());
        let rocks: Vec<(Rect, Collider)> = slabs
            .map(|slab| {
                let hull = slab.corners.iter().fold(Rect::EMPTY, |hull, &corner| hull.union_point(corner));
                (hull.inflate(slab.rounding), slab.collider())
            })
            .collect();
        let cells = Cells::over(bounds, 0.5, 1 << 15);
        let mut room = vec![FIELD_REACH; cells.total()];
        // No point of a cell is further from its centre than half of the diagonal.
        let slack = cells.size * std::f32::consts::FRAC_1_SQRT_2;
        for (hull, collider) in &rocks {
            for cell in cells.within(hull.inflate(FIELD_REACH)) {
                let least = &mut room[cells.index(cell)];
                *least = least.min(collider.distance_to_local_point(cells.centre(cell), true) - slack);
            }
        }
        Self { bounds, rocks, cells, room }
    }

    /// Gives the shape of each slab of rock, in the field's coordinates.
    pub fn colliders(&self) -> impl Iterator<Item = &Collider> {
        self.rocks.iter().map(|(_, collider)| collider)
    }

    /// Gives the rocks whose bounding boxes touch `area`.
    fn rocks_in(&self, area: Rect) -> impl Iterator<Item = &Collider> {
        let overlaps = move |hull: &Rect| hull.min.cmple(area.max).all() && hull.max.cmpge(area.min).all();
        self.rocks.iter().filter(move |(hull, _)| overlaps(hull)).map(|(_, collider)| collider)
    }

    /// Whether the distance field proves that no rock is within `metres` of `point`.
    #[inline]
    fn has_room(&self, point: Vec2, metres: f32) -> bool {
        self.room[self.cells.index_at(point)] > metres
    }

    /// Gives the metres to the nearest rock, or `most` if that is less. The distance is 0 inside a rock.
    pub fn distance_to_rock(&self, point: Vec2, most: f32) -> f32 {
        if self.has_room(point, most) {
            return most;
        }
        self.rocks_in(around(point, most)).map(|rock| rock.distance_to_local_point(point, true)).fold(most, f32::min)
    }

    /// Gives the metres to the nearest wall, which are negative outside the walls.
    pub fn distance_to_wall(&self, point: Vec2) -> f32 {
        (self.bounds.max - point.abs()).min_element()
    }

    /// Gives the metres by which a disc is inside terrain, or 0 if it is clear.
    pub fn depth(&self, centre: Vec2, radius: f32) -> f32 {
        radius - self.distance_to_rock(centre, radius).min(self.distance_to_wall(centre))
    }

    /// Whether a disc is clear of the rocks and the walls.
    pub fn fits(&self, centre: Vec2, radius: f32) -> bool {
        self.depth(centre, radius) <= SKIN
    }

    #[inline]
    fn within_walls(&self, centre: Vec2, radius: f32) -> Vec2 {
        let reach = (self.bounds.max - radius).max(Vec2::ZERO);
        centre.clamp(-reach, reach)
    }

    /// Gives where a disc ends up that moves by `step` and slides along what it meets.
    #[inline]
    pub fn slide(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        match self.has_room(from, radius + step.abs().element_sum()) {
            true => self.within_walls(from + step, radius),
            false => self.slide_near_rocks(from, step, radius),
        }
    }

    /// Slides a disc in strides shorter than its radius, so that its centre never enters a rock.
    fn slide_near_rocks(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let strides = (step.length() / (0.8 * radius)).ceil().clamp(1.0, 128.0);
        let stride = (step / strides).clamp_length_max(0.8 * radius);
        let mut at = from;
        for _ in 0..strides as u32 {
            match self.pushed_out(at + stride, radius) {
                Some(next) => at = next,
                None => break,
            }
        }
        at
    }

    /// Pushes a disc out of the walls and rocks that it touches. Gives `None` if it is wedged in too narrow a gap.
    fn pushed_out(&self, mut centre: Vec2, radius: f32) -> Option<Vec2> {
        for _ in 0..4 {
            centre = self.within_walls(centre, radius);
            let mut touched = false;
            for rock in self.rocks_in(around(centre, radius)) {
                let surface = rock.project_local_point(centre, true).point;
                if centre.distance(surface) < radius - SKIN {
                    centre = surface + (centre - surface).try_normalize()? * radius;
                    touched = true;
                }
            }
            if !touched {
                return Some(centre);
            }
        }
        None
    }

    /// Gives a place near `wanted` where a disc fits, or the middle of the field if none is found.
    pub fn nearest_ground(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let start = self.within_walls(wanted, radius);
        // The places are tried along a sunflower spiral, which spreads until it covers the field.
        let mut spiral = (0..600).map(|turn| {
            let share = turn as f32 / 600.0;
            start + Vec2::from_angle(turn as f32 * 2.399_963) * share * share * self.bounds.size().length()
        });
        spiral.find(|&place| self.fits(place, radius)).unwrap_or(Vec2::ZERO)
    }

    /// Gives the share of the way from `from` to `to` at which terrain stops a line, or `None` if the line is clear.
    pub fn cast(&self, from: Vec2, to: Vec2) -> Option<f32> {
        let way = to - from;
        let wall = |axis: usize| {
            let limit = self.bounds.max[axis];
            (to[axis].abs() > limit).then(|| ((limit.copysign(to[axis]) - from[axis]) / way[axis]).max(0.0))
        };
        let near_rocks = way != Vec2::ZERO && !self.has_room(from, way.abs().element_sum());
        let rocks = near_rocks.then(|| self.rocks_in(Rect::from_corners(from, to))).into_iter().flatten();
        let hits = rocks.filter_map(|rock| rock.cast_local_ray(from, way, 1.0, true));
        hits.chain(wall(0)).chain(wall(1)).reduce(f32::min)
    }

    /// Whether no terrain lies between two points.
    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(from, to).is_none()
    }
}
