//! Walls and rocks. Their shapes are Rapier's colliders; a distance field baked from those spares
//! most bodies any test against them.

use bevy::prelude::*;
use bevy_rapier2d::geometry::Collider;

use super::field::{Cells, around};
use crate::balance::Planet;

/// The field tells distances up to this many metres.
const FIELD_REACH: f32 = 4.0;
/// Metres that a body may be inside terrain and count as outside it.
const SKIN: f32 = 0.002;

#[derive(Resource, Reflect, Clone)]
#[reflect(opaque)]
pub struct Terrain {
    /// The ground between the walls.
    pub bounds: Rect,
    rocks: Vec<(Rect, Collider)>,
    cells: Cells,
    /// For each cell, metres that all of it is at least from any rock.
    room: Vec<f32>,
}

impl Terrain {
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
        let slack = cells.size * std::f32::consts::FRAC_1_SQRT_2;
        for (hull, collider) in &rocks {
            for cell in cells.within(hull.inflate(FIELD_REACH)) {
                let least = &mut room[cells.index(cell)];
                *least = least.min(collider.distance_to_local_point(cells.centre(cell), true) - slack);
            }
        }
        Self { bounds, rocks, cells, room }
    }

    pub fn colliders(&self) -> impl Iterator<Item = &Collider> {
        self.rocks.iter().map(|(_, collider)| collider)
    }

    fn rocks_in(&self, area: Rect) -> impl Iterator<Item = &Collider> {
        let overlaps = move |hull: &Rect| hull.min.cmple(area.max).all() && hull.max.cmpge(area.min).all();
        self.rocks.iter().filter(move |(hull, _)| overlaps(hull)).map(|(_, collider)| collider)
    }

    #[inline]
    fn has_room(&self, point: Vec2, metres: f32) -> bool {
        self.room[self.cells.index_at(point)] > metres
    }

    /// Metres to the nearest rock, or `most` if that is less. It is 0 inside one.
    pub fn distance_to_rock(&self, point: Vec2, most: f32) -> f32 {
        if self.has_room(point, most) {
            return most;
        }
        self.rocks_in(around(point, most)).map(|rock| rock.distance_to_local_point(point, true)).fold(most, f32::min)
    }

    /// Metres to the nearest wall. It is negative outside.
    pub fn distance_to_wall(&self, point: Vec2) -> f32 {
        (self.bounds.max - point.abs()).min_element()
    }

    /// Metres by which a disc is inside terrain.
    pub fn depth(&self, centre: Vec2, radius: f32) -> f32 {
        radius - self.distance_to_rock(centre, radius).min(self.distance_to_wall(centre))
    }

    pub fn fits(&self, centre: Vec2, radius: f32) -> bool {
        self.depth(centre, radius) <= SKIN
    }

    #[inline]
    fn within_walls(&self, centre: Vec2, radius: f32) -> Vec2 {
        let reach = (self.bounds.max - radius).max(Vec2::ZERO);
        centre.clamp(-reach, reach)
    }

    /// Where a disc ends up that moves by `step` and slides along what it meets.
    #[inline]
    pub fn slide(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        match self.has_room(from, radius + step.abs().element_sum()) {
            true => self.within_walls(from + step, radius),
            false => self.slide_near_rocks(from, step, radius),
        }
    }

    /// Goes in strides shorter than the radius, so the centre never enters a rock.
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

    /// None if the disc is wedged in a gap that is too narrow.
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

    /// The place nearest to `wanted` where a disc fits. With none, the middle of the field.
    pub fn nearest_ground(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let start = self.within_walls(wanted, radius);
        // A sunflower spiral that spreads until it covers the field.
        let spiral = (0..600).map(|turn| {
            let share = turn as f32 / 600.0;
            start + Vec2::from_angle(turn as f32 * 2.399_963) * share * share * self.bounds.size().length()
        });
        spiral.into_iter().find(|&place| self.fits(place, radius)).unwrap_or(Vec2::ZERO)
    }

    /// The share of the way from `from` to `to` at which terrain stops a line.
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

    pub fn in_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.cast(from, to).is_none()
    }
}
