//! Glowing vector drawing in metres.
//!
//! Systems in the `Paint` set draw on the `Canvas`. Each shape becomes a quad, whose pixels `neon.wgsl` shades by their
//! distance to a capsule or to a glyph in the atlas. A frame's quads go into one mesh, in the order that they are
//! painted, so the whole field is one draw call. The glow is part of each shape: there is no bloom.

mod atlas;
mod material;
mod outlines;
pub mod palette;

use bevy::prelude::*;

pub use self::{atlas::Icons, outlines::Glyph};

/// How a shape is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// The colour as linear light, which is added to what is under the shape.
    pub light: Vec3,
    /// Half the width of the stroke, in metres.
    pub weight: f32,
    /// The distance over which the glow dies away, in metres.
    pub glow: f32,
    /// The share of `light` that the glow has beside the stroke.
    pub glow_strength: f32,
    /// The share of `light` inside the shape.
    pub fill: f32,
    /// How far the inside hides what is under it, from 0 to 1.
    pub cover: f32,
}

impl Ink {
    /// Makes a thin stroke of `color`, with a soft glow and no fill.
    pub fn new(color: Srgba) -> Self {
        let light = LinearRgba::from(color).to_vec3();
        Self { light, weight: 0.03, glow: 0.3, glow_strength: 0.3, fill: 0.0, cover: 0.0 }
    }

    /// Multiplies the light by `brightness`.
    pub fn times(self, brightness: f32) -> Self {
        Self { light: self.light * brightness, ..self }
    }

    /// Fades the light and the cover to the share `left`. The light goes by its square, which looks even to the eye.
    pub fn faded(self, left: f32) -> Self {
        Self { light: self.light * left * left, cover: self.cover * left, ..self }
    }

    /// Mixes the light with white, by a `share` from 0 to 1.
    pub fn whitened(self, share: f32) -> Self {
        Self { light: self.light.lerp(Vec3::ONE, share), ..self }
    }

    /// Sets half the width of the stroke, in metres.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets the glow's reach in metres, and its strength.
    pub fn glow(self, glow: f32, glow_strength: f32) -> Self {
        Self { glow, glow_strength, ..self }
    }

    /// Sets how brightly the inside is lit and how far it hides what is under it.
    pub fn filled(self, fill: f32, cover: f32) -> Self {
        Self { fill, cover, ..self }
    }
}

/// What a quad's pixels measure their distance to.
#[derive(Clone, Copy, Default)]
struct DistanceShape {
    /// Half the length of a capsule along x, in metres. A ring has no length, and a line no radius.
    half_length: f32,
    radius: f32,
    /// The metres in a glyph's unit, or 0 if the shape is the capsule.
    glyph_scale: f32,
}

/// The shapes that have been painted in this frame. The camera sets the public fields.
#[derive(Resource, Default)]
pub struct Canvas {
    /// The part of the field that is in sight, in metres. Shapes outside it are left out.
    pub view: Rect,
    /// The side of a pixel in metres, or of a block if pixels are drawn in blocks.
    pub pixel: f32,
    /// The number of pixels along the side of a block that is drawn as one.
    pub block: f32,
    /// The matrix that every colour is multiplied by.
    pub hue: Mat3,
    vertices: material::Vertices,
}

/// The set for systems that paint on the canvas. It runs after the camera has moved.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint;

/// Adds the canvas, and draws it in each frame.
pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().add_plugins(material::plugin);
}

const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

impl Canvas {
    /// Whether anything within `radius` of `at` may be in sight.
    pub fn sees(&self, at: Vec2, radius: f32) -> bool {
        (at + radius).cmpge(self.view.min).all() && (at - radius).cmple(self.view.max).all()
    }

    /// Adds a quad. `local` is where each corner is in the atlas, or relative to the capsule's middle.
    fn quad(&mut self, corners: [Vec2; 4], local: [Vec2; 4], shape: DistanceShape, ink: Ink) {
        let ink = Ink { light: (self.hue * ink.light).max(Vec3::ZERO), ..ink };
        let figure = [shape.half_length, shape.radius, shape.glyph_scale, self.pixel];
        self.vertices.push(corners.map(|corner| corner.extend(self.block)), local, figure, ink);
    }

    /// Draws a glyph. `half_size` is in metres, along and across the unit vector `facing`.
    pub fn glyph(&mut self, glyph: impl Into<Glyph>, at: Vec2, facing: Vec2, half_size: Vec2, ink: Ink) {
        let scale = (half_size.x * half_size.y).sqrt();
        if scale > 0.0 && self.sees(at, 2.0 * half_size.max_element()) {
            let glyph = glyph.into();
            let glow = ink.glow.min(scale * (atlas::EXTENT - 1.05) - ink.weight);
            let corners = CORNERS.map(|corner| at + facing.rotate(corner * half_size * atlas::EXTENT));
            let texels = CORNERS.map(|corner| atlas::texel(glyph, corner));
            self.quad(corners, texels, DistanceShape { glyph_scale: scale, ..default() }, Ink { glow, ..ink });
        }
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.capsule(from, to, 0.0, ink);
    }

    /// Draws a piece of a longer line. Each end is cut along a unit vector that the next piece shares, to hide joints.
    pub fn ribbon(&mut self, (from, across_from): (Vec2, Vec2), (to, across_to): (Vec2, Vec2), ink: Ink) {
        let margin = ink.weight + ink.glow + self.pixel;
        if self.sees(from, margin + from.distance(to)) {
            let from_offset = across_from * margin;
            let to_offset = across_to * margin;
            let corners = [from - from_offset, to - to_offset, to + to_offset, from + from_offset];
            self.quad(corners, CORNERS.map(|corner| Vec2::Y * corner.y * margin), DistanceShape::default(), ink);
        }
    }

    /// Draws a line with square ends.
    pub fn bar(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let across = (to - from).normalize_or_zero().perp();
        self.ribbon((from, across), (to, across), ink);
    }

    /// Draws a circle.
    pub fn ring(&mut self, at: Vec2, radius: f32, ink: Ink) {
        self.capsule(at, at, radius, ink);
    }

    /// Draws the outline of all that is within `radius` of a line.
    pub fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, ink: Ink) {
        let middle = from.midpoint(to);
        let half_length = from.distance(to) / 2.0;
        let margin = radius + ink.weight + ink.glow + self.pixel;
        if self.sees(middle, half_length + margin) {
            let along = (to - from).normalize_or(Vec2::X);
            let local = CORNERS.map(|corner| corner * Vec2::new(half_length + margin, margin));
            let corners = local.map(|corner| middle + along.rotate(corner));
            self.quad(corners, local, DistanceShape { half_length, radius, glyph_scale: 0.0 }, ink);
        }
    }

    /// Draws part of a ring, `turn` radians anticlockwise from the direction `start`.
    ///
    /// `ink` gives the ink at each share of the way along, from 0 to 1.
    pub fn arc(&mut self, at: Vec2, radius: f32, start: Vec2, turn: f32, ink: impl Fn(f32) -> Ink) {
        let pieces = (turn.abs() * 6.0).ceil();
        let outward = |piece: f32| Vec2::from_angle(turn * piece / pieces).rotate(start);
        let point = |piece: f32| (at + outward(piece) * radius, outward(piece) * -turn.signum());
        for piece in (0..pieces as u32).map(|piece| piece as f32) {
            self.ribbon(point(piece), point(piece + 1.0), ink((piece + 1.0) / pieces));
        }
    }

    /// Fills a convex polygon. Its edges are not smoothed, so an outline should cover them.
    pub fn solid(&mut self, corners: &[Vec2], ink: Ink) {
        // Each triangle of the fan lies at the middle of a huge circle, so that all of its pixels count as inside.
        let huge_circle = DistanceShape { radius: 1e3, ..default() };
        for pair in corners[1..].windows(2) {
            self.quad([corners[0], pair[0], pair[1], pair[1]], [Vec2::ZERO; 4], huge_circle, ink);
        }
    }

    /// Draws the edges of a polygon.
    pub fn outline(&mut self, corners: &[Vec2], ink: Ink) {
        for (index, &corner) in corners.iter().enumerate() {
            self.line(corner, corners[(index + 1) % corners.len()], ink);
        }
    }

    /// Draws text with a dark edge, which can be read over anything.
    pub fn label(&mut self, text: &str, at: Vec2, height: f32, ink: Ink) {
        let ink = ink.glow(0.1, 0.15).filled(0.0, ink.light.max_element().sqrt().min(1.0));
        self.text(text, at, height, ink.times(0.0).weight(height * 0.2));
        self.text(text, at, height, ink.weight(height * 0.075));
    }

    /// Draws digits and a few signs, centred on `at`. `height` is in metres.
    pub fn text(&mut self, text: &str, at: Vec2, height: f32, ink: Ink) {
        let advance = |letter: char| height * if letter == '.' { 0.36 } else { 0.74 };
        let mut x = at.x - text.chars().map(advance).sum::<f32>() / 2.0;
        for letter in text.chars() {
            if let Some(glyph) = Glyph::letter(letter) {
                let middle = Vec2::new(x + advance(letter) / 2.0, at.y);
                self.glyph(glyph, middle, Vec2::X, Vec2::splat(height * 0.625), ink);
            }
            x += advance(letter);
        }
    }
}
