//! The pattern on the ground, which blasts ripple and the player lights.

use std::f32::consts::TAU;

use bevy::{math::ops, prelude::*};

use crate::{
    arena::ArenaEvent,
    balance::{Ground, Pattern},
    game::{
        canvas::{Canvas, Ink},
        comfort::Comfort,
        session::{
            events::{PlayEvent, is_great_blow},
            pacing::Playback,
        },
    },
};

const MOST_RIPPLES: usize = 10;
/// The seconds that a ripple lasts.
const RIPPLE_LIFE: f32 = 0.7;
/// The speed at which a ripple spreads, in m/s.
const RIPPLE_SPEED: f32 = 9.0;

/// The ripples that are spreading over the lattice, strongest first.
#[derive(Resource, Default)]
pub struct Ripples(Vec<Ripple>);

struct Ripple {
    at: Vec2,
    /// The metres by which the ripple moves the lattice at first.
    height: f32,
    /// The age in seconds.
    age: f32,
}

impl Ripple {
    fn strength(&self) -> f32 {
        self.height * (1.0 - self.age / RIPPLE_LIFE)
    }

    /// Gives how far the ripple pushes `point` outward, which is most on its crest.
    fn shift(&self, point: Vec2) -> Vec2 {
        let (outward, distance) = (point - self.at).normalize_and_length();
        let crest = (1.0 - (distance - self.age * RIPPLE_SPEED).abs() / 1.6).max(0.0);
        outward * crest * crest * self.strength()
    }
}

/// Ages the ripples, starts new ones from the frame's events, and keeps the strongest.
pub fn ripple(
    playback: Playback,
    comfort: Comfort,
    mut play_events: MessageReader<PlayEvent>,
    mut ripples: ResMut<Ripples>,
) {
    let ripples = &mut ripples.0;
    for ripple in ripples.iter_mut() {
        ripple.age += playback.pacing.delta;
    }
    ripples.retain(|ripple| ripple.age < RIPPLE_LIFE);
    for played in play_events.read() {
        if played.is_a_cut() {
            ripples.clear();
        }
        let (at, height) = match played {
            PlayEvent::WaveStarted | PlayEvent::WaveCleared => (playback.player_at(), 1.0),
            PlayEvent::Arena(ArenaEvent::Hit(hit)) if is_great_blow(hit) => (hit.at, 1.4),
            PlayEvent::Arena(ArenaEvent::Blast { at, radius, .. }) => (*at, (radius * 0.3).min(1.0)),
            PlayEvent::Arena(ArenaEvent::Died { who, at, .. }) => (*at, if who.is_player() { 1.2 } else { 0.25 }),
            _ => continue,
        };
        ripples.push(Ripple { at, height, age: 0.0 });
    }
    ripples.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    ripples.truncate(if comfort.is_calm() { 0 } else { MOST_RIPPLES });
}

/// Paints the part of the pattern that is in view.
///
/// Each pattern calls `join` for its short straight pieces. The ripples move both ends of a piece, and the piece is
/// brighter the further it is moved and the nearer it is to the player.
pub fn paint(canvas: &mut Canvas, bounds: Rect, ground: Ground, player: Vec2, ripples: &Ripples) {
    // The spacing doubles as the camera zooms out, which bounds the number of lines.
    let spacing = ops::exp2(ops::log2(canvas.view.width() / 64.0).ceil().max(0.0));
    let area = canvas.view.inflate(2.0 * spacing).intersect(bounds);
    let node = |rest: Vec2| {
        let shift: Vec2 = ripples.0.iter().map(|ripple| ripple.shift(rest)).sum();
        let lamp = (1.0 - rest.distance(player) / 9.0).max(0.0);
        ((rest + shift).clamp(bounds.min, bounds.max), 1.0 + 3.0 * lamp * lamp + 9.0 * shift.length().min(1.0))
    };
    let ink = Ink::new(ground.lines).times(1.0 / canvas.block).weight(0.6 * canvas.pixel).glow(0.0, 0.0);
    let mut join = |from: Vec2, to: Vec2, brightness: f32| {
        if area.contains(from) || area.contains(to) {
            let (from, from_light) = node(from);
            let (to, to_light) = node(to);
            canvas.bar(from, to, ink.times((from_light + to_light) * brightness));
        }
    };
    match ground.pattern {
        Pattern::Squares => squares(area, spacing, &mut join),
        Pattern::Hexagons => hexagons(area, 1.2 * spacing, &mut join),
        Pattern::Rings => rings(area, 1.5 * spacing, &mut join),
    }
}

/// Gives the brightness of the line with this number. Every fourth line is brighter.
fn brightness(line: i32) -> f32 {
    if line % 4 == 0 { 0.055 } else { 0.016 }
}

/// Gives the coordinates of the cells of `size` that cover `area`, with a margin.
fn cells(area: Rect, size: Vec2) -> impl Iterator<Item = IVec2> {
    let low = (area.min / size).floor().as_ivec2() - 1;
    let high = (area.max / size).ceil().as_ivec2();
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

fn squares(area: Rect, side: f32, join: &mut impl FnMut(Vec2, Vec2, f32)) {
    for cell in cells(area, Vec2::splat(side)) {
        let corner = cell.as_vec2() * side;
        join(corner, corner + Vec2::X * side, brightness(cell.y));
        join(corner, corner + Vec2::Y * side, brightness(cell.x));
    }
}

fn hexagons(area: Rect, side: f32, join: &mut impl FnMut(Vec2, Vec2, f32)) {
    let size = Vec2::new(1.5, 3.0_f32.sqrt()) * side;
    let corners = [0.0, 1.0, 2.0, 3.0].map(|corner| Vec2::from_angle(TAU * corner / 6.0) * side);
    for cell in cells(area, size) {
        let middle = (cell.as_vec2() + Vec2::Y * 0.5 * (cell.x & 1) as f32) * size;
        // Three edges are enough, because the neighbours paint the other three.
        for edge in corners.windows(2) {
            join(middle + edge[0], middle + edge[1], 0.026);
        }
    }
}

/// Joins rings that are `gap` metres apart round the field's centre, with spokes between them.
fn rings(area: Rect, gap: f32, join: &mut impl FnMut(Vec2, Vec2, f32)) {
    const PIECES: i32 = 96;
    let ways: Vec<Vec2> = (0..=PIECES).map(|piece| Vec2::from_angle(TAU * piece as f32 / PIECES as f32)).collect();
    let nearest = Vec2::ZERO.clamp(area.min, area.max);
    let furthest = area.min.abs().max(area.max.abs());
    for ring in ((nearest.length() / gap) as i32).max(1)..=(furthest.length() / gap) as i32 + 1 {
        let radius = ring as f32 * gap;
        for (piece, ends) in (0..).zip(ways.windows(2)) {
            join(ends[0] * radius, ends[1] * radius, 0.6 * brightness(ring));
            if piece % if ring < 4 { 8 } else { 4 } == 0 {
                join(ends[0] * radius, ends[0] * (radius + gap), 0.01);
            }
        }
    }
}
