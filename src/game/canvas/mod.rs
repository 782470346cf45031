//! Glowing vector drawing in metres. A frame's shapes go into one mesh, in the order that they
//! are painted, so the whole field is one draw call. The glow is part of each shape: there is no bloom.

mod atlas;
mod material;
mod outlines;

pub use atlas::Icons;
use bevy::prelude::*;
pub use outlines::Glyph;

/// How a shape is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// Linear light, added to what is there.
    pub light: Vec3,
    /// Half the width of the stroke, metres.
    pub weight: f32,
    /// Metres over which the glow dies away.
    pub glow: f32,
    pub glow_strength: f32,
    /// Share of `light` inside the shape.
    pub fill: f32,
    /// How far the inside hides what is under it, from 0 to 1.
    pub cover: f32,
}

impl Ink {
    pub fn new(color: Srgba) -> Self {
        Self {
            light: LinearRgba::from(color).to_vec3(),
            weight: 0.03,
            glow: 0.3,
            glow_strength: 0.3,
            fill: 0.0,
            cover: 0.0,
        }
    }

    pub fn times(self, brightness: f32) -> Self {
        Self { light: self.light * brightness, ..self }
    }

    /// Fades light and cover alike. The eye sees the square root of light.
    pub fn faded(self, left: f32) -> Self {
        Self { light: self.light * left * left, cover: self.cover * left, ..self }
    }

    pub fn whitened(self, share: f32) -> Self {
        Self { light: self.light.lerp(Vec3::ONE, share), ..self }
    }

    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    pub fn glow(self, glow: f32, glow_strength: f32) -> Self {
        Self { glow, glow_strength, ..self }
    }

    pub fn filled(self, fill: f32, cover: f32) -> Self {
        Self { fill, cover, ..self }
    }
}

/// What a quad's pixels measure their distance to.
#[derive(Clone, Copy, Default)]
struct Figure {
    /// A capsule along x. A ring has no length, and a line no radius.
    half_length: f32,
    radius: f32,
    /// Metres in a glyph's unit. At 0 the figure is the capsule.
    glyph_scale: f32,
}

#[derive(Resource, Default)]
pub struct Canvas {
    /// The ground in sight. What is outside is left out.
    pub view: Rect,
    /// Metres in a pixel, or in a block of them.
    pub pixel: f32,
    /// Pixels along the side of a block that is drawn as one.
    pub block: f32,
    /// Every colour goes through this.
    pub hue: Mat3,
    vertices: material::Vertices,
}

/// Whoever paints does so in this set, after the camera has moved.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint;

pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>().add_plugins(material::plugin);
}

const CORNERS: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];

impl Canvas {
    pub fn sees(&self, at: Vec2, radius: f32) -> bool {
        (at + radius).cmpge(self.view.min).all() && (at - radius).cmple(self.view.max).all()
    }

    fn quad(&mut self, corners: [Vec2; 4], local: [Vec2; 4], figure: Figure, ink: Ink) {
        let ink = Ink { light: (self.hue * ink.light).max(Vec3::ZERO), ..ink };
        self.vertices.push(
            corners.map(|corner| corner.extend(self.block)),
            local,
            [figure.half_length, figure.radius, figure.glyph_scale, self.pixel],
            ink,
        );
    }

    /// `half_size` is in metres, along and across the unit vector `facing`.
    pub fn glyph(&mut self, glyph: impl Into<Glyph>, at: Vec2, facing: Vec2, half_size: Vec2, ink: Ink) {
        let scale = (half_size.x * half_size.y).sqrt();
        if scale > 0.0 && self.sees(at, 2.0 * half_size.max_element()) {
            let (glyph, glow) = (glyph.into(), ink.glow.min(scale * (atlas::EXTENT - 1.05) - ink.weight));
            let corners = CORNERS.map(|corner| at + facing.rotate(corner * half_size * atlas::EXTENT));
            self.quad(
                corners,
                CORNERS.map(|corner| atlas::uv(glyph, corner)),
                Figure { glyph_scale: scale, ..default() },
                Ink { glow, ..ink },
            );
        }
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        self.capsule(from, to, 0.0, ink);
    }

    /// A piece of a longer line. Each end is cut along a unit vector that the next piece shares, so no joint shows.
    pub fn ribbon(&mut self, (from, across_from): (Vec2, Vec2), (to, across_to): (Vec2, Vec2), ink: Ink) {
        let margin = ink.weight + ink.glow + self.pixel;
        if self.sees(from, margin + from.distance(to)) {
            let corners = [
                from - across_from * margin,
                to - across_to * margin,
                to + across_to * margin,
                from + across_from * margin,
            ];
            self.quad(corners, CORNERS.map(|corner| Vec2::Y * corner.y * margin), Figure::default(), ink);
        }
    }

    /// A line with square ends.
    pub fn bar(&mut self, from: Vec2, to: Vec2, ink: Ink) {
        let across = (to - from).normalize_or_zero().perp();
        self.ribbon((from, across), (to, across), ink);
    }

    pub fn ring(&mut self, at: Vec2, radius: f32, ink: Ink) {
        self.capsule(at, at, radius, ink);
    }

    /// The outline of all that is within `radius` of a line.
    pub fn capsule(&mut self, from: Vec2, to: Vec2, radius: f32, ink: Ink) {
        let (middle, half_length) = (from.midpoint(to), from.distance(to) / 2.0);
        let margin = radius + ink.weight + ink.glow + self.pixel;
        if self.sees(middle, half_length + margin) {
            let along = (to - from).normalize_or(Vec2::X);
            let local = CORNERS.map(|corner| corner * Vec2::new(half_length + margin, margin));
            self.quad(
                local.map(|corner| middle + along.rotate(corner)),
                local,
                Figure { half_length, radius, glyph_scale: 0.0 },
                ink,
            );
        }
    }

    /// Part of a ring, `turn` radians anticlockwise from the direction `start`.
    pub fn arc(&mut self, at: Vec2, radius: f32, start: Vec2, turn: f32, ink: impl Fn(f32) -> Ink) {
        let pieces = (turn.abs() * 6.0).ceil();
        let outward = |piece: f32| Vec2::from_angle(turn * piece / pieces).rotate(start);
        let point = |piece: f32| (at + outward(piece) * radius, outward(piece) * -turn.signum());
        for piece in (0..pieces as u32).map(|piece| piece as f32) {
            self.ribbon(point(piece), point(piece + 1.0), ink((piece + 1.0) / pieces));
        }
    }

    /// The inside of a convex polygon, with hard edges for an outline to cover.
    pub fn solid(&mut self, corners: &[Vec2], ink: Ink) {
        for pair in corners[1..].windows(2) {
            self.quad(
                [corners[0], pair[0], pair[1], pair[1]],
                [Vec2::ZERO; 4],
                Figure { radius: 1e3, ..default() },
                ink,
            );
        }
    }

    pub fn outline(&mut self, corners: &[Vec2], ink: Ink) {
        for (index, &corner) in corners.iter().enumerate() {
            self.line(corner, corners[(index + 1) % corners.len()], ink);
        }
    }

    /// Text with a dark edge, which can be read over anything.
    pub fn label(&mut self, text: &str, at: Vec2, height: f32, ink: Ink) {
        let ink = ink.glow(0.1, 0.15).filled(0.0, ink.light.max_element().sqrt().min(1.0));
        self.text(text, at, height, ink.times(0.0).weight(height * 0.2));
        self.text(text, at, height, ink.weight(height * 0.075));
    }

    /// Digits and a few signs, centred on `at`. `height` is in metres.
    pub fn text(&mut self, text: &str, at: Vec2, height: f32, ink: Ink) {
        let advance = |letter: char| height * if letter == '.' { 0.36 } else { 0.74 };
        let mut x = at.x - text.chars().map(advance).sum::<f32>() / 2.0;
        for letter in text.chars() {
            if let Some(glyph) = Glyph::letter(letter) {
                self.glyph(
                    glyph,
                    Vec2::new(x + advance(letter) / 2.0, at.y),
                    Vec2::X,
                    Vec2::splat(height * 0.625),
                    ink,
                );
            }
            x += advance(letter);
        }
    }
}
