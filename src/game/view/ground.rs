//! The lattice, which blasts ripple and the player lights, and the walls and rocks on it.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{ArenaEvent, Side, Terrain},
    balance::{Ground, Slab},
    game::{
        canvas::{Canvas, Ink},
        session::{News, Session},
    },
};

const MOST_RIPPLES: usize = 10;
/// Seconds.
const RIPPLE_LIFE: f32 = 0.7;
/// m/s.
const RIPPLE_SPEED: f32 = 9.0;

#[derive(Resource, Default)]
pub struct Ripples(Vec<Ripple>);

struct Ripple {
    at: Vec2,
    /// Metres by which it moves the lattice at first.
    height: f32,
    /// Seconds.
    age: f32,
}

impl Ripple {
    fn strength(&self) -> f32 {
        self.height * (1.0 - self.age / RIPPLE_LIFE)
    }

    fn shift(&self, point: Vec2) -> Vec2 {
        let (outward, distance) = (point - self.at).normalize_and_length();
        let crest = (1.0 - (distance - self.age * RIPPLE_SPEED).abs() / 1.6).max(0.0);
        outward * crest * crest * self.strength()
    }
}

pub fn ripple(session: Res<Session>, mut news: MessageReader<News>, mut ripples: ResMut<Ripples>) {
    let ripples = &mut ripples.0;
    ripples.iter_mut().for_each(|ripple| ripple.age += session.delta);
    ripples.retain(|ripple| ripple.age < RIPPLE_LIFE);
    for news in news.read() {
        if news.is_a_cut() {
            ripples.clear();
        }
        let (at, height) = match news {
            News::WaveStarted | News::WaveCleared => (session.player_at(), 1.0),
            News::Event(ArenaEvent::Hit(hit)) if super::heat::is_great_blow(hit) => (hit.at, 1.4),
            News::Event(ArenaEvent::Blast { at, radius, .. }) => (*at, (radius * 0.3).min(1.0)),
            News::Event(ArenaEvent::Died { who, at, .. }) => (*at, if who.side() == Side::Player { 1.2 } else { 0.25 }),
            _ => continue,
        };
        ripples.push(Ripple { at, height, age: 0.0 });
    }
    ripples.sort_by(|a, b| b.strength().total_cmp(&a.strength()));
    ripples.truncate(MOST_RIPPLES);
}

pub fn paint(session: Res<Session>, ripples: Res<Ripples>, mut canvas: ResMut<Canvas>, mut clear: ResMut<ClearColor>) {
    let planet = session.balance().planet(session.play().stage());
    let bounds = session.arena().resource::<Terrain>().bounds;
    clear.0 = planet.ground.color.into();
    lattice(&mut canvas, bounds, planet.ground, session.player_at(), &ripples.0);
    let edge = Ink::new(planet.ground.lines).whitened(0.04).weight(0.04).glow(0.6, 0.22);
    let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
    canvas.outline(&corners.map(|corner| corner * (bounds.max + 0.05)), edge);
    canvas.outline(&corners.map(|corner| corner * (bounds.max + 0.45)), edge.times(0.25).weight(0.025).glow(0.0, 0.0));
    let slabs: Vec<Slab> = planet.rocks.iter().flat_map(|rock| rock.slabs()).collect();
    rocks(&mut canvas, &slabs, edge);
}

fn lattice(canvas: &mut Canvas, bounds: Rect, ground: Ground, player: Vec2, ripples: &[Ripple]) {
    // From far away, fewer lines.
    let spacing = ops::exp2(ops::log2(canvas.view.width() / 64.0).ceil().max(0.0));
    let area = canvas.view.inflate(1.0).intersect(bounds);
    let (low, high) = ((area.min / spacing).floor().as_ivec2(), (area.max / spacing).ceil().as_ivec2());
    let node = |x: i32, y: i32| {
        let rest = (IVec2::new(x, y).as_vec2() * spacing).clamp(bounds.min, bounds.max);
        let shift: Vec2 = ripples.iter().map(|ripple| ripple.shift(rest)).sum();
        let lamp = (1.0 - rest.distance(player) / 9.0).max(0.0);
        ((rest + shift).clamp(bounds.min, bounds.max), 1.0 + 3.0 * lamp * lamp + 9.0 * shift.length().min(1.0))
    };
    let ink = Ink::new(ground.lines).times(1.0 / canvas.block).weight(0.6 * canvas.pixel).glow(0.0, 0.0);
    let mut below: Vec<(Vec2, f32)> = Vec::new();
    for y in low.y..=high.y {
        let row: Vec<(Vec2, f32)> = (low.x..=high.x).map(|x| node(x, y)).collect();
        let mut join = |a: (Vec2, f32), b: (Vec2, f32), line: i32| {
            canvas.bar(a.0, b.0, ink.times((a.1 + b.1) * if line % 4 == 0 { 0.055 } else { 0.016 }));
        };
        row.windows(2).for_each(|pair| join(pair[0], pair[1], y));
        (low.x..).zip(below.iter().zip(&row)).for_each(|(x, (a, b))| join(*a, *b, x));
        below = row;
    }
}

fn rocks(canvas: &mut Canvas, slabs: &[Slab], edge: Ink) {
    let stone = edge.weight(0.0).glow(0.0, 0.0).filled(0.035, 1.0);
    let facet = edge.times(0.22).weight(0.02).glow(0.0, 0.0);
    let ridges =
        || slabs.iter().filter_map(|slab| Some((<[Vec2; 2]>::try_from(&slab.corners[..]).ok()?, slab.rounding)));
    // Every outline first, so that the fills hide those where two pieces meet.
    ridges().for_each(|([from, to], radius)| canvas.capsule(from, to, radius, edge));
    ridges().for_each(|([from, to], radius)| canvas.capsule(from, to, radius - edge.weight, stone));
    ridges().for_each(|([from, to], _)| canvas.line(from, to, facet));
    for Slab { corners, .. } in slabs.iter().filter(|slab| slab.corners.len() > 2) {
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let crown: Vec<Vec2> = corners.iter().map(|corner| middle.lerp(*corner, 0.5)).collect();
        canvas.solid(corners, stone);
        canvas.outline(&crown, facet);
        corners.iter().zip(&crown).for_each(|(outer, inner)| canvas.line(*outer, *inner, facet));
        canvas.outline(corners, edge);
    }
}
