//! The planet: its floor, its walls and rocks, and the stars beyond.

use bevy::prelude::*;

use super::lattice::{self, Ripples};
use crate::{
    arena::Terrain,
    balance::Slab,
    game::{
        canvas::{Canvas, Ink},
        session::pacing::Playback,
    },
    run::mix,
};

/// Sets the background colour, and paints the stars, the lattice, the walls and the rocks.
pub fn paint(playback: Playback, ripples: Res<Ripples>, mut canvas: ResMut<Canvas>, mut clear: ResMut<ClearColor>) {
    let planet = playback.balance().planet(playback.play().stage());
    let bounds = playback.arena().resource::<Terrain>().bounds;
    clear.0 = planet.ground.color.into();
    stars(&mut canvas, bounds.inflate(1.0), planet.ground.lines);
    lattice::paint(&mut canvas, bounds, planet.ground, playback.player_at(), &ripples);
    let edge = Ink::new(planet.ground.lines).whitened(0.04).weight(0.04).glow(0.6, 0.22);
    let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
    canvas.outline(&corners.map(|corner| corner * (bounds.max + 0.05)), edge);
    canvas.outline(&corners.map(|corner| corner * (bounds.max + 0.45)), edge.times(0.25).weight(0.025).glow(0.0, 0.0));
    let slabs: Vec<Slab> = planet.rocks.iter().flat_map(|rock| rock.slabs()).collect();
    rocks(&mut canvas, &slabs, edge);
}

/// Paints a star in each cell of the view, except within `field`. A hash of the cell gives its place and brightness.
fn stars(canvas: &mut Canvas, field: Rect, tint: Srgba) {
    let cell = 2.0 * (canvas.view.width() / 64.0).ceil();
    let low = (canvas.view.min / cell).floor().as_ivec2();
    let high = (canvas.view.max / cell).ceil().as_ivec2();
    for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
        let [across, up, size, ..] = mix(x as u64, y as u64).to_le_bytes().map(|byte| f32::from(byte) / 255.0);
        let at = Vec2::new(x as f32 + across, y as f32 + up) * cell;
        if !field.contains(at) {
            let ink = Ink::new(tint).whitened(0.4).times(0.1 + 0.5 * size * size * size).weight(0.025).glow(0.12, 0.3);
            canvas.ring(at, 0.0, ink);
        }
    }
}

/// Paints the rocks: slabs with two corners as rounded ridges, and the others as faceted polygons.
fn rocks(canvas: &mut Canvas, slabs: &[Slab], edge: Ink) {
    let stone = edge.weight(0.0).glow(0.0, 0.0).filled(0.035, 1.0);
    let facet = edge.times(0.22).weight(0.02).glow(0.0, 0.0);
    let ridges =
        || slabs.iter().filter_map(|slab| Some((<[Vec2; 2]>::try_from(&slab.corners[..]).ok()?, slab.rounding)));
    // Every outline is painted before any fill, so that the fills hide the outlines where two ridges meet.
    for ([from, to], radius) in ridges() {
        canvas.capsule(from, to, radius, edge);
    }
    for ([from, to], radius) in ridges() {
        canvas.capsule(from, to, radius - edge.weight, stone);
    }
    for ([from, to], _) in ridges() {
        canvas.line(from, to, facet);
    }
    for Slab { corners, .. } in slabs.iter().filter(|slab| slab.corners.len() > 2) {
        let middle = corners.iter().sum::<Vec2>() / corners.len() as f32;
        let crown: Vec<Vec2> = corners.iter().map(|corner| middle.lerp(*corner, 0.5)).collect();
        canvas.solid(corners, stone);
        canvas.outline(&crown, facet);
        for (outer, inner) in corners.iter().zip(&crown) {
            canvas.line(*outer, *inner, facet);
        }
        canvas.outline(corners, edge);
    }
}
