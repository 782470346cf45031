//! The art: every shape and digit as strokes within the unit square, facing right.

use std::f32::consts::{PI, TAU};

use bevy::{
    math::Vec2,
    reflect::{
        FromReflect, Typed,
        enums::{DynamicEnum, Enum},
    },
};

use crate::balance::{Balance, Outline, Shape};

const LETTERS: [char; 16] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '.', '×', '+', '-', 'k', 'M'];

/// Points joined by lines. A stroke that ends where it starts has an inside.
pub type Stroke = Vec<Vec2>;

/// A picture, by the number of its cell in the atlas: first the letters, then the named shapes, and then the outlines
/// that the balance draws from points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph(pub(super) u32);

/// Gives the glyph of a named shape.
impl From<Shape> for Glyph {
    fn from(shape: Shape) -> Self {
        Self::nth(&shape, 0)
    }
}

impl Glyph {
    /// Gives the glyph of `letter`, or `None` if it has none.
    pub fn letter(letter: char) -> Option<Self> {
        LETTERS.iter().position(|&known| known == letter).map(|position| Self(position as u32))
    }

    /// Gives the glyph of a shape that an entry of `balance` has.
    pub fn of(balance: &Balance, shape: &Shape) -> Self {
        let Shape::Lines(lines) = shape else { return Self::nth(shape, 0) };
        Self::nth(shape, balance.outlines.iter().position(|outline| outline == lines).unwrap_or(0))
    }

    /// `Shape::Lines` is the last variant, so the balance's outlines count on from its cell.
    fn nth(shape: &Shape, outline: usize) -> Self {
        Self((LETTERS.len() + shape.variant_index() + outline) as u32)
    }
}

/// Gives the strokes of each letter and named shape, in the order of their cells.
pub fn built_in() -> Vec<Outline> {
    let variants = Shape::type_info().as_enum().into_iter().flat_map(|info| info.iter());
    let named = variants.filter(|variant| variant.as_unit_variant().is_ok());
    let shapes = named.filter_map(|variant| Shape::from_reflect(&DynamicEnum::new(variant.name(), ())));
    LETTERS.into_iter().map(letter).chain(shapes.map(shape)).collect()
}

fn open(points: &[(f32, f32)]) -> Stroke {
    points.iter().copied().map(Vec2::from).collect()
}

fn close(mut stroke: Stroke) -> Stroke {
    stroke.push(stroke[0]);
    stroke
}

fn closed(points: &[(f32, f32)]) -> Stroke {
    close(open(points))
}

/// Makes a closed outline from its upper half and the reflection of that half.
fn mirrored(upper: &[(f32, f32)]) -> Stroke {
    close(open(upper).into_iter().chain(upper.iter().rev().map(|&(x, y)| Vec2::new(x, -y))).collect())
}

/// Makes a closed curve from its distance to the middle at each of `points` angles.
fn polar(points: u32, radius: impl Fn(u32) -> f32) -> Stroke {
    let direction = |index: u32| Vec2::from_angle(TAU * index as f32 / points as f32);
    close((0..points).map(|index| direction(index) * radius(index)).collect())
}

fn polygon(sides: u32, radius: f32) -> Stroke {
    polar(sides, |_| radius)
}

fn moved(stroke: Stroke, x: f32, y: f32) -> Stroke {
    stroke.into_iter().map(|point| point + Vec2::new(x, y)).collect()
}

fn turned(stroke: Stroke, radians: f32) -> Stroke {
    stroke.into_iter().map(|point| point.rotate(Vec2::from_angle(radians))).collect()
}

/// Makes part of a circle, `turn` radians anticlockwise from `start`.
fn bow(radius: f32, start: f32, turn: f32) -> Stroke {
    (0..=12).map(|step| Vec2::from_angle(start + turn * step as f32 / 12.0) * radius).collect()
}

/// Makes an arrow along the x axis.
fn arrow(from: f32, to: f32) -> [Stroke; 2] {
    [open(&[(from, 0.0), (to, 0.0)]), open(&[(to - 0.32, 0.27), (to, 0.0), (to - 0.32, -0.27)])]
}

/// Gives `times` copies of `stroke`, turned evenly about the middle.
fn repeated(stroke: Stroke, times: u32) -> impl Iterator<Item = Stroke> {
    (0..times).map(move |turn| turned(stroke.clone(), TAU * turn as f32 / times as f32))
}

#[rustfmt::skip]
fn shape(shape: Shape) -> Vec<Stroke> {
    match shape {
        Shape::Ship => vec![
            mirrored(&[(1.05, 0.0), (0.0, 0.42), (-0.55, 0.95), (-0.9, 0.8), (-0.5, 0.3), (-0.7, 0.0)]),
            mirrored(&[(0.45, 0.0), (-0.15, 0.14)]),
        ],
        Shape::Jaws => vec![
            mirrored(&[(0.05, 0.0), (0.5, 0.42), (1.0, 0.32), (0.45, 0.88), (-0.4, 0.82), (-0.95, 0.0)]),
            open(&[(-0.2, 0.35), (-0.48, 0.0), (-0.2, -0.35)]),
        ],
        Shape::Dart => vec![mirrored(&[(1.05, 0.0), (-0.85, 0.78), (-0.4, 0.0)])],
        Shape::Bulwark => {
            let hull = [polygon(6, 1.0), polygon(6, 0.62), open(&[(-0.1, 0.25), (0.22, 0.0), (-0.1, -0.25)])];
            hull.into_iter().chain(repeated(open(&[(0.62, 0.0), (1.0, 0.0)]), 6)).collect()
        }
        Shape::Ram => vec![
            mirrored(&[(0.7, 0.0), (0.25, 0.42), (1.05, 0.72), (0.1, 0.9), (-0.3, 0.55), (-0.9, 0.42)]),
            open(&[(-0.3, 0.26), (0.05, 0.0), (-0.3, -0.26)]),
            open(&[(-0.65, 0.22), (-0.35, 0.0), (-0.65, -0.22)]),
        ],
        Shape::Turret => vec![
            mirrored(&[(1.05, 0.17), (0.35, 0.17), (0.35, 0.5), (0.0, 0.85), (-0.6, 0.85), (-0.95, 0.45)]),
            moved(polygon(12, 0.3), -0.28, 0.0),
        ],
        Shape::Spore => {
            let nuclei = repeated(moved(polygon(8, 0.07), 0.27, 0.0), 3);
            let spines = repeated(open(&[(0.66, 0.0), (0.9, 0.0)]), 7).chain(repeated(moved(polygon(6, 0.07), 0.95, 0.0), 7));
            [polygon(21, 0.66)].into_iter().chain(nuclei).chain(spines).collect()
        }
        Shape::Egg => vec![
            polygon(28, 1.0).into_iter().map(|point| Vec2::new(point.x, point.y * (0.78 - 0.14 * point.x))).collect(),
            open(&[(0.1, 0.75), (-0.15, 0.38), (0.2, 0.12), (-0.15, -0.15), (0.18, -0.42), (0.0, -0.77)]),
        ],
        Shape::Diamond => vec![polygon(4, 1.0), polygon(4, 0.45)],
        Shape::Star => vec![polar(10, |index| if index % 2 == 0 { 1.05 } else { 0.45 })],
        Shape::Pinwheel => repeated(closed(&[(0.0, 0.0), (1.0, 0.0), (0.55, 0.55)]), 4).collect(),
        Shape::Target => [polygon(28, 0.9), polygon(16, 0.3)].into_iter().chain(repeated(open(&[(0.6, 0.0), (1.05, 0.0)]), 4)).collect(),
        Shape::Lance => vec![
            mirrored(&[(1.05, 0.0), (0.4, 0.2), (0.25, 0.0)]),
            open(&[(-1.05, 0.0), (0.25, 0.0)]),
            open(&[(-0.6, 0.2), (-0.45, 0.0), (-0.6, -0.2)]),
        ],
        Shape::Sabre => vec![
            closed(&[(-0.55, -0.06), (0.05, -0.08), (0.6, -0.2), (1.05, -0.45), (0.72, 0.0), (0.15, 0.18), (-0.55, 0.14)]),
            open(&[(-0.55, 0.36), (-0.55, -0.3)]),
            open(&[(-1.0, 0.04), (-0.55, 0.04)]),
        ],
        Shape::Rifle => vec![
            mirrored(&[(0.25, 0.1), (0.05, 0.26), (-0.65, 0.26), (-0.95, 0.1)]),
            open(&[(0.25, 0.0), (1.05, 0.0)]),
            open(&[(0.5, 0.2), (0.5, -0.2)]),
            open(&[(0.75, 0.14), (0.75, -0.14)]),
        ],
        Shape::Blunderbuss => vec![mirrored(&[(0.9, 0.48), (0.25, 0.18), (-0.4, 0.18), (-0.55, 0.3), (-0.9, 0.2)]), open(&[(0.55, 0.3), (0.55, -0.3)])],
        Shape::Launcher => vec![mirrored(&[(0.65, 0.34), (-0.6, 0.34), (-0.95, 0.46)]), open(&[(0.65, 0.22), (1.0, 0.0), (0.65, -0.22)]), open(&[(-0.1, 0.34), (-0.1, -0.34)])],
        Shape::Saw => vec![close(repeated(open(&[(0.62, 0.0), (0.95, 0.12)]), 8).flatten().collect()), polygon(10, 0.2)],
        Shape::Boomerang => vec![mirrored(&[(0.7, 0.0), (0.45, 0.42), (-0.5, 1.0), (-0.7, 0.8), (0.1, 0.0)])],
        Shape::Bolt => vec![mirrored(&[(1.05, 0.0), (0.45, 0.22), (-1.05, 0.0)])],
        Shape::Orb => vec![polygon(20, 0.6)],
        Shape::Rocket => vec![mirrored(&[(1.05, 0.0), (0.5, 0.3), (-0.35, 0.3), (-0.9, 0.6), (-0.65, 0.0)])],
        Shape::Heart => vec![closed(&[(0.0, -0.9), (0.85, 0.05), (0.9, 0.5), (0.62, 0.8), (0.25, 0.78), (0.0, 0.45), (-0.25, 0.78), (-0.62, 0.8), (-0.9, 0.5), (-0.85, 0.05)])],
        Shape::Shield => vec![closed(&[(0.0, -1.0), (0.7, -0.4), (0.8, 0.65), (0.0, 0.95), (-0.8, 0.65), (-0.7, -0.4)]), open(&[(0.0, 0.55), (0.0, -0.55)])],
        Shape::Chevrons => [-0.55, 0.3].map(|x| moved(mirrored(&[(0.7, 0.0), (0.05, 0.8), (-0.35, 0.8), (0.25, 0.0)]), x, 0.0)).into(),
        Shape::Flash => vec![closed(&[(0.35, 1.0), (-0.6, -0.15), (-0.05, -0.15), (-0.35, -1.0), (0.6, 0.2), (0.05, 0.2)])],
        Shape::Raider => vec![
            mirrored(&[(0.55, 0.0), (0.1, 0.3), (0.3, 0.62), (1.05, 0.72), (0.0, 1.0), (-0.6, 0.5), (-1.0, 0.62), (-0.65, 0.0)]),
            moved(polygon(4, 0.26), -0.15, 0.0),
        ],
        Shape::Fan => [-0.62, -0.31, 0.0, 0.31, 0.62].map(|turn| moved(turned(open(&[(0.55, 0.0), (1.7, 0.0)]), turn), -0.9, 0.0)).into(),
        Shape::Sides => [PI / 2.0, -PI / 2.0].into_iter().flat_map(|turn| arrow(0.3, 1.0).map(|stroke| turned(stroke, turn))).chain([polygon(4, 0.12)]).collect(),
        Shape::Cross => arrow(0.3, 1.15).into_iter().flat_map(|stroke| repeated(turned(stroke, PI / 4.0), 4)).collect(),
        Shape::Twin => [0.3, -0.3].into_iter().flat_map(|turn| arrow(0.45, 1.9).map(|stroke| moved(turned(stroke, turn), -1.0, 0.0))).collect(),
        Shape::Ray => vec![moved(polygon(14, 0.33), -0.68, 0.0), open(&[(-0.35, 0.0), (1.05, 0.0)]), open(&[(-0.1, 0.3), (0.6, 0.3)]), open(&[(-0.1, -0.3), (0.6, -0.3)])],
        Shape::Arch => vec![moved(bow(0.9, 0.0, PI), 0.0, -0.25), open(&[(0.6, 0.05), (0.9, -0.3), (1.05, 0.12)]), moved(polygon(4, 0.24), 0.0, -0.45)],
        Shape::Stop => vec![turned(polygon(8, 1.0), PI / 8.0), mirrored(&[(0.5, 0.13), (-0.5, 0.13)])],
        Shape::Narrow => repeated(open(&[(0.95, 0.45), (0.45, 0.0), (0.95, -0.45)]), 2).chain([open(&[(0.0, 0.9), (0.0, -0.9)])]).collect(),
        Shape::Wide => [polygon(20, 0.5)].into_iter().chain(repeated(open(&[(0.75, 0.28), (1.03, 0.0), (0.75, -0.28)]), 4)).collect(),
        Shape::Arrow => vec![mirrored(&[(1.05, 0.0), (0.2, 0.8), (0.2, 0.3), (-0.45, 0.3)]), open(&[(-0.72, 0.3), (-0.72, -0.3)]), open(&[(-1.0, 0.2), (-1.0, -0.2)])],
        Shape::Eye => vec![mirrored(&[(1.0, 0.0), (0.5, 0.45), (0.0, 0.58), (-0.5, 0.45), (-1.0, 0.0)]), polygon(12, 0.25)],
        Shape::Blind => self::shape(Shape::Eye).into_iter().chain([open(&[(-0.8, -0.85), (0.8, 0.85)])]).collect(),
        Shape::Zigzag => vec![open(&[(-0.95, -0.7), (-0.45, 0.6), (0.2, -0.6), (0.85, 0.7)]), open(&[(0.45, 0.55), (0.87, 0.75), (0.97, 0.3)])],
        Shape::Hairpin => vec![
            open(&[(-0.9, -0.5)]).into_iter().chain(moved(bow(0.5, -PI / 2.0, PI), 0.4, 0.0)).chain([Vec2::new(-0.8, 0.5)]).collect(),
            open(&[(-0.45, 0.85), (-0.85, 0.5), (-0.45, 0.15)]),
        ],
        Shape::Portal => vec![moved(polygon(20, 0.55), 0.48, 0.0), moved(polygon(4, 0.14), 0.48, 0.0), moved(polygon(6, 0.04), -0.4, 0.0), moved(polygon(6, 0.04), -0.7, 0.0), moved(polygon(6, 0.04), -1.0, 0.0)],
        Shape::Mine => [turned(polygon(4, 0.75), PI / 4.0), polygon(8, 0.14)].into_iter().chain(repeated(open(&[(0.55, 0.0), (1.0, 0.0)]), 4)).collect(),
        Shape::Dial => vec![moved(polygon(24, 0.8), 0.0, -0.15), open(&[(0.0, 0.35), (0.0, -0.15), (0.38, -0.35)]), open(&[(-0.25, 0.92), (0.25, 0.92)])],
        Shape::Pixels => [(-0.6, 0.6), (0.6, 0.6), (0.0, 0.0), (-0.6, -0.6), (0.6, -0.6)].map(|(x, y)| moved(turned(polygon(4, 0.36), PI / 4.0), x, y)).into(),
        Shape::Wheel => [polygon(24, 0.95), polygon(10, 0.2)].into_iter().chain(repeated(open(&[(0.0, -0.2), (0.0, -0.95)]), 3)).collect(),
        Shape::Spiral => vec![(2..=40).map(|step| Vec2::from_angle(step as f32 * 0.38) * step as f32 / 39.0).collect()],
        Shape::Hourglass => vec![closed(&[(-0.65, 0.9), (0.65, 0.9), (0.08, 0.0), (0.65, -0.9), (-0.65, -0.9), (-0.08, 0.0)])],
        Shape::Swap => arrow(-0.9, 0.9).into_iter().flat_map(|stroke| repeated(moved(stroke, 0.0, 0.45), 2)).collect(),
        Shape::Wedge => vec![mirrored(&[(1.0, 0.25), (0.45, 0.85), (-0.8, 0.85), (-0.55, 0.3), (-0.9, 0.0)]), open(&[(0.15, 0.45), (0.55, 0.0), (0.15, -0.45)])],
        Shape::Fang => vec![mirrored(&[(0.2, 0.0), (1.05, 0.35), (0.0, 0.7), (-0.9, 0.55), (-0.5, 0.0)])],
        Shape::Wisp => vec![mirrored(&[(0.95, 0.0), (0.8, 0.42), (0.35, 0.62), (-1.0, 0.6), (-0.35, 0.22), (-0.8, 0.0)])],
        Shape::Tripod => vec![close(repeated(open(&[(0.3, -0.3), (1.0, -0.14), (1.0, 0.14), (0.3, 0.3)]), 3).flatten().collect()), polygon(8, 0.14)],
        Shape::Kite => vec![mirrored(&[(1.05, 0.0), (-0.2, 0.5), (-0.95, 0.0)]), closed(&[(0.15, 0.6), (-0.3, 1.0), (-0.75, 0.55)]), closed(&[(0.15, -0.6), (-0.3, -1.0), (-0.75, -0.55)])],
        Shape::Bat => vec![mirrored(&[(0.85, 0.0), (0.4, 0.25), (0.55, 0.7), (-0.2, 1.05), (-0.2, 0.65), (-0.6, 0.55), (-0.45, 0.25), (-0.95, 0.0)])],
        Shape::Prow => vec![mirrored(&[(1.0, 0.0), (0.1, 0.75), (-0.6, 0.95), (0.3, 0.0)]), open(&[(-0.9, 0.3), (-0.3, 0.3)]), open(&[(-0.9, -0.3), (-0.3, -0.3)])],
        Shape::Hammer => vec![mirrored(&[(1.0, 0.45), (0.85, 0.62), (0.45, 0.62), (0.3, 0.45)]), open(&[(-1.05, 0.0), (0.3, 0.0)])],
        Shape::Dagger => vec![mirrored(&[(1.0, 0.0), (-0.25, 0.2)]), open(&[(-0.25, 0.45), (-0.25, -0.45)]), open(&[(-0.8, 0.0), (-0.25, 0.0)])],
        Shape::Scythe => vec![open(&[(-1.05, -0.3), (0.85, -0.3)]), closed(&[(0.85, -0.3), (0.9, 0.25), (0.6, 0.75), (0.0, 1.0), (0.45, 0.45), (0.5, -0.3)])],
        Shape::Trident => vec![open(&[(-1.05, 0.0), (1.05, 0.0)]), open(&[(0.85, 0.5), (0.3, 0.45), (0.1, 0.0), (0.3, -0.45), (0.85, -0.5)])],
        Shape::Whip => vec![mirrored(&[(-0.55, 0.1), (-1.0, 0.1)]), (0..=16).map(|step| Vec2::new(step as f32 / 10.0 - 0.55, Vec2::from_angle(step as f32 * 0.55).y * step as f32 / 30.0)).collect()],
        Shape::Pod => [mirrored(&[(0.2, 0.7), (-0.7, 0.7), (-0.9, 0.4)])].into_iter().chain([-0.45, 0.0, 0.45].map(|y| moved(mirrored(&[(0.9, 0.0), (0.4, 0.14)]), 0.0, y))).collect(),
        Shape::Bowl => vec![mirrored(&[(0.85, 0.8), (0.2, 0.7), (-0.3, 0.35), (-0.55, 0.35), (-0.85, 0.7)]), moved(polygon(12, 0.25), 0.4, 0.0)],
        Shape::Prism => vec![polygon(3, 0.95), open(&[(-1.0, 0.0), (0.3, 0.0)])],
        Shape::Flame => vec![closed(&[(0.85, 0.0), (0.6, 0.5), (0.1, 0.65), (-0.7, 0.55), (-0.25, 0.25), (-1.05, -0.05), (-0.3, -0.25), (-0.55, -0.6), (0.15, -0.62), (0.62, -0.45)])],
        Shape::Caltrop => vec![turned(polar(8, |index| if index % 2 == 0 { 1.1 } else { 0.32 }), PI / 4.0)],
        Shape::Coil => [open(&[(-1.0, 0.0), (0.6, 0.0)]), moved(polygon(12, 0.22), 0.8, 0.0)].into_iter().chain([-0.7, -0.3, 0.1].map(|x| open(&[(x, -0.55), (x + 0.25, 0.55)]))).collect(),
        Shape::Ball => [polygon(24, 0.8)].into_iter().chain(repeated(moved(polygon(6, 0.06), 0.2, 0.0), 3).map(|hole| moved(hole, 0.22, 0.1))).collect(),
        Shape::Burst => [polygon(6, 0.3)].into_iter().chain(repeated(open(&[(0.55, 0.0), (1.0, 0.0)]), 8)).collect(),
        Shape::Needle => vec![mirrored(&[(1.1, 0.0), (-0.2, 0.16), (-0.5, 0.65), (-0.95, 0.0)]), open(&[(0.35, 0.3), (0.35, -0.3)])],
        Shape::Hound => vec![mirrored(&[(1.05, 0.15), (0.2, 0.42), (-0.95, 0.9), (-0.5, 0.25), (-0.7, 0.0)]), open(&[(0.05, 0.16), (-0.2, 0.24)]), open(&[(0.05, -0.16), (-0.2, -0.24)])],
        Shape::Cluster => repeated(moved(polygon(6, 0.5), 0.52, 0.0), 3).collect(),
        Shape::Bomb => vec![moved(polygon(18, 0.68), 0.25, 0.0), open(&[(-0.43, 0.0), (-0.7, 0.1), (-0.8, 0.4)]), moved(polygon(4, 0.16), -0.88, 0.56)],
        Shape::Drum => vec![polygon(10, 0.95), polygon(10, 0.72), open(&[(-0.38, -0.38), (0.38, 0.38)]), open(&[(-0.38, 0.38), (0.38, -0.38)])],
        Shape::Mirror => vec![close(bow(1.0, -1.15, 2.3).into_iter().chain(bow(0.72, 1.15, -2.3)).collect()), moved(polygon(4, 0.6), -0.3, 0.0)],
        Shape::Sack => vec![mirrored(&[(0.95, 0.3), (0.6, 0.78), (0.0, 0.75), (-0.55, 0.2), (-0.95, 0.48)]), moved(polygon(10, 0.24), 0.25, 0.0)],
        Shape::Ghost => vec![mirrored(&[(0.95, 0.0), (0.75, 0.5), (0.25, 0.75), (-0.95, 0.75), (-0.55, 0.4), (-0.95, 0.0)]), moved(polygon(4, 0.12), 0.35, 0.28), moved(polygon(4, 0.12), 0.35, -0.28)],
        Shape::Beetle => [mirrored(&[(0.9, 0.0), (0.45, 0.5), (-0.5, 0.55), (-0.9, 0.0)]), open(&[(0.3, 0.0), (-0.9, 0.0)])].into_iter().chain([-0.5, 0.0, 0.45].into_iter().flat_map(|x| [1.0, -1.0].map(|side| open(&[(x, 0.52 * side), (1.5 * x, 0.95 * side)])))).collect(),
        Shape::Horns => vec![mirrored(&[(0.55, 0.3), (0.35, 0.6), (1.05, 0.6), (0.35, 1.0), (-0.6, 0.8), (-0.95, 0.3)]), open(&[(-0.1, 0.45), (0.1, 0.15)]), open(&[(-0.1, -0.45), (0.1, -0.15)])],
        Shape::Plus => vec![close(repeated(open(&[(0.32, -0.32), (0.95, -0.32), (0.95, 0.32)]), 4).flatten().collect())],
        Shape::Web => [polar(12, |index| if index % 2 == 0 { 0.85 } else { 0.62 }), polygon(6, 0.36)].into_iter().chain(repeated(open(&[(0.0, 0.0), (1.05, 0.0)]), 6)).collect(),
        Shape::Queen => vec![mirrored(&[(0.55, 0.0), (1.05, 0.2), (0.7, 0.3), (0.95, 0.58), (0.3, 0.42), (0.15, 0.2), (-0.2, 0.55), (-0.7, 0.48), (-1.05, 0.0)]), closed(&[(0.2, 0.48), (-0.05, 1.0), (-0.65, 0.85), (-0.15, 0.62)]), closed(&[(0.2, -0.48), (-0.05, -1.0), (-0.65, -0.85), (-0.15, -0.62)]), open(&[(-0.25, 0.36), (-0.4, 0.0), (-0.25, -0.36)]), open(&[(-0.55, 0.3), (-0.7, 0.0), (-0.55, -0.3)])],
        Shape::Furnace => [close(repeated(open(&[(0.8, -0.24), (1.0, -0.18), (1.0, 0.18), (0.8, 0.24)]), 6).flatten().collect()), polygon(6, 0.6)].into_iter().chain(self::shape(Shape::Flame).into_iter().map(|stroke| stroke.into_iter().map(|point| point * 0.42).collect())).collect(),
        Shape::Eclipse => vec![polar(24, |index| if index % 2 == 0 { 1.05 } else { 0.8 }), polygon(24, 0.66), moved(bow(0.56, 1.25, TAU - 2.5), 0.25, 0.0), moved(polygon(4, 0.14), 0.3, 0.0)],
        Shape::Crate => vec![turned(polygon(4, 1.1), PI / 4.0), open(&[(-0.78, -0.78), (0.78, 0.78)]), open(&[(-0.78, 0.78), (0.78, -0.78)])],
        Shape::Magnet => vec![close(bow(0.85, PI, PI).into_iter().chain(open(&[(0.85, 0.85), (0.35, 0.85)])).chain(bow(0.35, 0.0, -PI)).chain(open(&[(-0.35, 0.85), (-0.85, 0.85)])).collect())],
        Shape::Clover => repeated(closed(&[(0.0, 0.0), (0.65, 0.45), (0.95, 0.25), (0.8, 0.0), (0.95, -0.25), (0.65, -0.45)]), 4).collect(),
        Shape::Lock => vec![closed(&[(-0.7, 0.1), (0.7, 0.1), (0.7, -0.9), (-0.7, -0.9)]), open(&[(0.42, 0.1)]).into_iter().chain(moved(bow(0.42, 0.0, PI), 0.0, 0.45)).chain([Vec2::new(-0.42, 0.1)]).collect()],
        Shape::Lines(lines) => lines,
        Shape::Drop => {
            let belly = moved(bow(0.62, 0.85 * PI, 1.3 * PI), 0.0, -0.35).into_iter();
            vec![close(belly.chain([Vec2::Y]).collect())]
        }
    }
}

/// Gives the strokes of a letter, 0.8 wide and 1.6 high. A loop stops just short of closing, so that it has no inside.
#[rustfmt::skip]
fn letter(letter: char) -> Vec<Stroke> {
    let strokes: &[&[(f32, f32)]] = match letter {
        '0' => &[&[(-2., 8.), (2., 8.), (4., 6.), (4., -6.), (2., -8.), (-2., -8.), (-4., -6.), (-4., 6.), (-2.01, 8.)]],
        '1' => &[&[(-3., 5.), (1., 8.), (1., -8.)]],
        '2' => &[&[(-4., 6.), (-2., 8.), (2., 8.), (4., 6.), (4., 2.), (-4., -5.), (-4., -8.), (4., -8.)]],
        '3' => &[&[(-4., 8.), (4., 8.), (-1., 1.), (2., 1.), (4., -1.), (4., -6.), (2., -8.), (-2., -8.), (-4., -6.)]],
        '4' => &[&[(2., -8.), (2., 8.), (-4., -3.), (4., -3.)]],
        '5' => &[&[(4., 8.), (-4., 8.), (-4., 1.), (2., 1.), (4., -1.), (4., -6.), (2., -8.), (-4., -8.)]],
        '6' => &[&[(3., 8.), (-1., 8.), (-4., 4.), (-4., -6.), (-2., -8.), (2., -8.), (4., -6.), (4., -1.), (2., 1.), (-4., 1.)]],
        '7' => &[&[(-4., 8.), (4., 8.), (-1., -8.)]],
        '8' => &[&[(-2., 0.), (-4., 2.), (-4., 6.), (-2., 8.), (2., 8.), (4., 6.), (4., 2.), (2., 0.), (-2., 0.), (-4., -2.), (-4., -6.), (-2., -8.), (2., -8.), (4., -6.), (4., -2.), (2., 0.)]],
        '9' => &[&[(-3., -8.), (1., -8.), (4., -4.), (4., 6.), (2., 8.), (-2., 8.), (-4., 6.), (-4., 1.), (-2., -1.), (4., -1.)]],
        '.' => &[&[(0., -8.), (0., -7.4)]],
        '×' => &[&[(-3.5, -5.), (3.5, 3.)], &[(-3.5, 3.), (3.5, -5.)]],
        '+' => &[&[(-4., 0.), (4., 0.)], &[(0., -4.), (0., 4.)]],
        '-' => &[&[(-3., 0.), (3., 0.)]],
        'k' => &[&[(-3., 8.), (-3., -8.)], &[(3., 3.), (-3., -2.), (4., -8.)]],
        _ => &[&[(-4., -8.), (-4., 8.), (0., 0.), (4., 8.), (4., -8.)]],
    };
    strokes.iter().map(|points| open(points).into_iter().map(|point| point / 10.0).collect()).collect()
}
