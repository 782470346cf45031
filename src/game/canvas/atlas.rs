//! Bakes every glyph into a texture of distances, and into icons for the screens.

use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use rayon::prelude::*;

use super::outlines::{Glyph, Stroke};

/// How far a cell reaches from its glyph's middle, in the glyph's units. This leaves room for the glow.
pub const EXTENT: f32 = 1.65;
/// The distance, in a glyph's units, that a channel's range stands for. `neon.wgsl` has it too.
const SPAN: f32 = 0.6;
/// The number of texels along a cell's side.
const CELL: u32 = 128;
/// The number of cells along the atlas's side.
const CELLS: u32 = 11;
const SIDE: u32 = CELL * CELLS;

fn cell(glyph: Glyph) -> Vec2 {
    UVec2::new(glyph.index() % CELLS, glyph.index() / CELLS).as_vec2()
}

/// Gives the texture coordinates of `corner`, which runs from −1 to 1 over the glyph's cell.
pub fn uv(glyph: Glyph, corner: Vec2) -> Vec2 {
    (cell(glyph) + 0.5 + corner * Vec2::new(0.5, -0.5)) / CELLS as f32
}

/// The atlas of white glyphs with their glow, for a screen to tint.
#[derive(Resource)]
pub struct Icons(pub Handle<Image>);

impl Icons {
    /// Gives a UI image of `glyph` in `color`.
    pub fn of(&self, glyph: impl Into<Glyph>, color: Srgba) -> ImageNode {
        let corner = cell(glyph.into()) * CELL as f32;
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

/// Makes the texture of distances that the shader reads, and the texture of icons. Each has a cell for every glyph.
pub fn bake() -> (Image, Image) {
    let glyphs: Vec<Vec<Stroke>> = Glyph::all().map(Glyph::strokes).collect();
    assert!(glyphs.len() as u32 <= CELLS * CELLS, "the atlas needs more cells");
    let texel = |index: u32| {
        let texel = UVec2::new(index % SIDE, index / SIDE);
        let point = (((texel % CELL).as_vec2() + 0.5) / CELL as f32 - 0.5) * Vec2::new(2.0, -2.0) * EXTENT;
        let cell_index = texel.y / CELL * CELLS + texel.x / CELL;
        glyphs.get(cell_index as usize).map_or((SPAN, SPAN), |strokes| distances(strokes, point))
    };
    let field: Vec<(f32, f32)> = (0..SIDE * SIDE).into_par_iter().map(texel).collect();
    let byte = |share: f32| (share.clamp(0.0, 1.0) * 255.0).round() as u8;
    let distance = |&(to_stroke, to_edge): &(f32, f32)| [byte(to_stroke / SPAN), byte(to_edge / SPAN + 0.5)];
    let icon = |&(to_stroke, to_edge): &(f32, f32)| {
        let stroke = (0.075 - to_stroke) / 0.04;
        let near = (1.0 - to_stroke / 0.5).max(0.0);
        [255, 255, 255, byte(stroke.max(0.2 * near * near * near + if to_edge < 0.0 { 0.06 } else { 0.0 }))]
    };
    let size = Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let image = |texels, format| Image::new(size, TextureDimension::D2, texels, format, RenderAssetUsages::default());
    let distance_image = image(field.iter().flat_map(distance).collect(), TextureFormat::Rg8Unorm);
    let icon_image = image(field.iter().flat_map(icon).collect(), TextureFormat::Rgba8UnormSrgb);
    (distance_image, icon_image)
}
