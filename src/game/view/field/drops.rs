//! Points, hearts and crates on the ground.

use bevy::prelude::*;

use crate::{
    arena::{Drops, Loot},
    balance::Shape,
    game::{
        canvas::{
            Canvas, Ink,
            palette::{GOLD, GOOD},
        },
        session::pacing::Playback,
        view::Emblem,
    },
};

/// Gives the shape and colour of a kind of loot.
pub fn look(loot: Loot) -> Emblem {
    match loot {
        Loot::Points(_) => Emblem::new(Shape::Orb, GOLD),
        Loot::Heart => Emblem::new(Shape::Heart, GOOD),
        Loot::Crates(_) => Emblem::new(Shape::Crate, Srgba::WHITE),
    }
}

/// Paints the loot on the ground. Points grow with their worth, and stretch as they move.
pub fn paint(playback: Playback, mut canvas: ResMut<Canvas>) {
    for drop in &playback.arena().resource::<Drops>().lying {
        let at = drop.position.between(playback.blend());
        let Emblem { shape, color } = look(drop.loot);
        let ink = Ink::new(color);
        match drop.loot {
            Loot::Points(points) => {
                let radius = (0.05 + 0.025 * points.sqrt()).min(0.26);
                let tail = (drop.position.before - drop.position.now).clamp_length_max(0.6);
                canvas.capsule(at + tail, at, radius, ink.times(0.6).weight(0.015).glow(0.16, 0.3).filled(0.6, 0.0));
            }
            Loot::Heart | Loot::Crates(_) => {
                canvas.glyph(shape, at, Vec2::X, Vec2::splat(0.3), ink.weight(0.025).filled(0.3, 0.8));
                canvas.ring(at, 0.55, ink.times(0.15).weight(0.012).glow(0.3, 0.4));
            }
        }
    }
}
