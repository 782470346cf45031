//! Bakes every glyph into a texture of distances, and into icons for the screens.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use rayon::prelude::*;

use super::outlines::{Glyph, Stroke, built_in};
use crate::balance::Outline;

/// How far a cell reaches from its glyph's middle, in the glyph's units. This leaves room for the glow.
pub const EXTENT: f32 = 1.65;
/// The distance, in a glyph's units, that a channel's range stands for. `neon.wgsl` has it too.
const SPAN: f32 = 0.6;
/// The number of texels along a cell's side.
const CELL: u32 = 128;
/// The number of cells in a row of the atlas, which has as many rows as it needs.
const COLUMNS: u32 = 16;

/// Gives the texel at the top left of the glyph's cell.
fn cell(Glyph(index): Glyph) -> UVec2 {
    UVec2::new(index % COLUMNS, index / COLUMNS) * CELL
}

/// Gives the place in the atlas, in texels, of `corner`, which runs from −1 to 1 over the glyph's cell.
pub fn texel(glyph: Glyph, corner: Vec2) -> Vec2 {
    cell(glyph).as_vec2() + (0.5 + corner * Vec2::new(0.5, -0.5)) * CELL as f32
}

/// The atlas of white glyphs with their glow, for a screen to tint.
#[derive(Resource)]
pub struct Icons(pub Handle<Image>);

impl Icons {
    /// Gives a UI image of `glyph` in `color`.
    pub fn of(&self, glyph: impl Into<Glyph>, color: Srgba) -> ImageNode {
        let corner = cell(glyph.into()).as_vec2();
        let rect = Rect::from_corners(corner, corner + CELL as f32);
        ImageNode::new(self.0.clone()).with_rect(rect).with_color(color.into())
    }
}

/// Gives the distance from `point` to the nearest stroke, and its signed distance, negative inside a closed stroke.
fn distances(strokes: &[Stroke], point: Vec2) -> (f32, f32) {
    let mut to_stroke = f32::MAX;
    let mut to_edge = f32::MAX;
    for stroke in strokes {
        let mut nearest = f32::MAX;
        let mut inside = false;
        for pair in stroke.windows(2) {
            let from = pair[0];
            let way = pair[1] - pair[0];
            let along = ((point - from).dot(way) / way.length_squared().max(1e-9)).clamp(0.0, 1.0);
            nearest = nearest.min(point.distance_squared(from + way * along));
            // The point is inside if a ray from it along x crosses the stroke an odd number of times.
            inside ^=
                (from.y > point.y) != (pair[1].y > point.y) && (way.perp_dot(point - from) > 0.0) == (way.y > 0.0);
        }
        let nearest = nearest.sqrt();
        to_stroke = to_stroke.min(nearest);
        to_edge = to_edge.min(if inside && stroke.first() == stroke.last() { -nearest } else { nearest });
    }
    (to_stroke, to_edge)
}

/// Gives a cell's texels, row by row: two bytes of distances, and the opacity of the icon.
fn bake_cell(strokes: &[Stroke]) -> Vec<([u8; 2], u8)> {
    let byte = |share: f32| (share.clamp(0.0, 1.0) * 255.0).round() as u8;
    let texel = |index: u32| {
        let within = (UVec2::new(index % CELL, index / CELL).as_vec2() + 0.5) / CELL as f32;
        let (to_stroke, to_edge) = distances(strokes, (within - 0.5) * Vec2::new(2.0, -2.0) * EXTENT);
        let stroke = (0.075 - to_stroke) / 0.04;
        let near = (1.0 - to_stroke / 0.5).max(0.0);
        let opacity = stroke.max(0.2 * near * near * near + if to_edge < 0.0 { 0.06 } else { 0.0 });
        ([byte(to_stroke / SPAN), byte(to_edge / SPAN + 0.5)], byte(opacity))
    };
    (0..CELL * CELL).map(texel).collect()
}

/// The texels of every glyph.
#[derive(Default)]
pub struct Atlas {
    /// The strokes that each cell shows. Those that fill up the last row have none.
    cells: Vec<Outline>,
    distances: Vec<[u8; 2]>,
    opacities: Vec<u8>,
}

impl Atlas {
    /// Bakes the built-in glyphs and then `outlines`, but for the cells that show them already.
    pub fn bake(&mut self, outlines: &[Outline]) {
        let mut cells = [&built_in(), outlines].concat();
        cells.resize(cells.len().next_multiple_of(COLUMNS as usize), Vec::new());
        let texels = cells.len() * (CELL * CELL) as usize;
        self.distances.resize(texels, [0; 2]);
        self.opacities.resize(texels, 0);
        let changed = cells.par_iter().enumerate().filter(|&(index, strokes)| self.cells.get(index) != Some(strokes));
        let baked: Vec<_> = changed.map(|(index, strokes)| (cell(Glyph(index as u32)), bake_cell(strokes))).collect();
        for (corner, texels) in baked {
            for (index, texel) in (0..).zip(texels) {
                let at = ((corner.y + index / CELL) * CELL * COLUMNS + corner.x + index % CELL) as usize;
                (self.distances[at], self.opacities[at]) = texel;
            }
        }
        self.cells = cells;
    }

    /// Makes the texture of distances that the shader reads, and the texture of icons.
    pub fn images(&self) -> [Image; 2] {
        let size = Extent3d { width: CELL * COLUMNS, height: CELL * self.cells.len() as u32 / COLUMNS, ..default() };
        let icons = self.opacities.iter().flat_map(|&opacity| [255, 255, 255, opacity]).collect();
        [(self.distances.concat(), TextureFormat::Rg8Unorm), (icons, TextureFormat::Rgba8UnormSrgb)].map(
            |(texels, format)| Image::new(size, TextureDimension::D2, texels, format, RenderAssetUsages::default()),
        )
    }
}
