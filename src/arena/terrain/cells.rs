//! Square cells over a rectangle, as the crowd's grid, the flow field and the terrain's distance field use them.

use bevy::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, i32x4, prelude::*};

/// The layout of square cells over a rectangle. It maps points to cells, and holds no data for them.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Cells {
    /// The lowest corner of the first cell.
    origin: Vec2,
    /// The side of a cell in metres.
    pub size: f32,
    per_metre: f32,
    /// The number of columns and of rows.
    pub count: UVec2,
    /// The last column and row, as floats to clamp to.
    last: Vec2,
}

impl Default for Cells {
    fn default() -> Self {
        Self::over(Rect::default(), 1.0, 1)
    }
}

impl Cells {
    /// Covers `area` with cells of `size` metres, or with larger ones if there would be more than about `most`.
    pub fn over(area: Rect, size: f32, most: usize) -> Self {
        let size = size.max((area.size().element_product() / most as f32).sqrt());
        let last = (area.size() / size).as_uvec2();
        Self { origin: area.min, size, per_metre: 1.0 / size, count: last + 1, last: last.as_vec2() }
    }

    /// Gives the number of cells.
    pub fn total(&self) -> usize {
        self.count.element_product() as usize
    }

    /// Gives the column and row of the cell that holds `point`. A point outside belongs to the nearest cell.
    #[inline]
    pub fn at(&self, point: Vec2) -> UVec2 {
        // A SIMD conversion is a third of the work of two `as` casts, which saturate.
        let [x, y, ..]: [i32; 4] = dispatch!(const { Level::baseline() }, simd => {
            let lanes = |pair: Vec2| f32x4::load_array(simd, [pair.x, pair.y, 0.0, 0.0]);
            lanes((point - self.origin) * self.per_metre).max(0.0).min(lanes(self.last)).to_int::<i32x4<_>>().into()
        });
        UVec2::new(x as u32, y as u32)
    }

    /// Gives a cell's index in a list that goes row by row.
    #[inline]
    pub fn index(&self, cell: UVec2) -> usize {
        (cell.y * self.count.x + cell.x) as usize
    }

    /// Gives the index of the cell that holds `point`.
    #[inline]
    pub fn index_at(&self, point: Vec2) -> usize {
        self.index(self.at(point))
    }

    /// Gives the point in the middle of a cell.
    pub fn centre(&self, cell: UVec2) -> Vec2 {
        self.origin + (cell.as_vec2() + 0.5) * self.size
    }

    /// Gives the rectangle that the cells cover, which can be larger than the one that was asked for.
    pub fn area(&self) -> Rect {
        Rect::from_corners(self.origin, self.origin + self.count.as_vec2() * self.size)
    }

    /// Gives the cells that `area` touches, row by row.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = UVec2> + use<> {
        let low = self.at(area.min);
        let high = self.at(area.max);
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| UVec2::new(x, y)))
    }
}

/// Gives the square that holds a circle.
pub fn around(centre: Vec2, radius: f32) -> Rect {
    Rect { min: centre - radius, max: centre + radius }
}
