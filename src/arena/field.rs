//! Square cells over a rectangle: what the grid and the baked fields share.

use bevy::prelude::*;
use wide::f32x4;

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Cells {
    origin: Vec2,
    /// Metres.
    pub size: f32,
    per_metre: f32,
    pub count: UVec2,
    last: Vec2,
}

impl Default for Cells {
    fn default() -> Self {
        Self::over(Rect::default(), 1.0, 1)
    }
}

impl Cells {
    /// Cells of `size` metres, or larger ones if those would be more than about `most`.
    pub fn over(area: Rect, size: f32, most: usize) -> Self {
        let size = size.max((area.size().element_product() / most as f32).sqrt());
        let last = (area.size() / size).as_uvec2();
        Self { origin: area.min, size, per_metre: 1.0 / size, count: last + 1, last: last.as_vec2() }
    }

    pub fn total(&self) -> usize {
        self.count.element_product() as usize
    }

    /// A point outside belongs to the nearest cell.
    #[inline]
    pub fn at(&self, point: Vec2) -> UVec2 {
        // A vector's conversion is a third of the work of two `as` casts, which saturate.
        let lanes = |pair: Vec2| f32x4::from_array([pair.x, pair.y, 0.0, 0.0]);
        let cell = lanes((point - self.origin) * self.per_metre).fast_max(f32x4::ZERO).fast_min(lanes(self.last));
        let [x, y, ..] = cell.fast_trunc_int().to_array();
        UVec2::new(x as u32, y as u32)
    }

    #[inline]
    pub fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.count.x + cell.x) as usize
    }

    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.index(self.at(point))
    }

    pub fn centre(&self, cell: UVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.size
    }

    pub fn area(&self) -> Rect {
        Rect::from_corners(self.origin, self.origin + self.count.as_vec2() * self.size)
    }

    /// The cells that `area` touches, row by row.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = UVec2> + use<> {
        let (low, high) = (self.at(area.min), self.at(area.max));
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
    }
}

/// The square that holds a circle.
pub fn around(centre: Vec2, radius: f32) -> Rect {
    Rect { min: centre - radius, max: centre + radius }
}
