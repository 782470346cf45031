//! Marks rivals and bosses with the points that they carry, or with an arrow towards them if they are out of view.

use bevy::prelude::*;

use crate::{
    arena::{Announced, Body, Identity, Position, Purse, Quirks},
    balance::{Quirk, Shape},
    game::{
        canvas::{Canvas, Ink, palette::GOLD},
        session::pacing::Playback,
        view::{
            announced,
            feedback::{numbers::short, steals::coin},
        },
    },
    playthrough::Phase,
};

/// The metres inside the edge of the view at which an unseen rival is pointed out.
const INSET: f32 = 0.9;

/// Paints the purse over each rival and boss in view, and an arrow towards each other one. Hidden ones get neither.
pub fn paint(playback: Playback, mut canvas: ResMut<Canvas>) {
    let gold = Ink::new(GOLD);
    if playback.play().phase() != Phase::Fighting {
        return;
    }
    playback.arena().each::<(&Identity, &Position, &Body, &Purse, &Quirks, &Announced)>(
        |(identity, position, body, purse, quirks, _)| {
            let Some(rival) = announced(playback.balance(), identity.who).filter(|_| !quirks.has(Quirk::Hidden)) else {
                return;
            };
            let at = position.between(playback.blend());
            if !canvas.sees(at, body.radius) {
                let inset = INSET.min(canvas.view.half_size().min_element());
                let inside = at.clamp(canvas.view.min + inset, canvas.view.max - inset);
                let outward = (at - inside).normalize_or(Vec2::X);
                let ink = Ink::new(rival.look.color).filled(0.4, 1.0);
                return canvas.glyph(Shape::Chevrons, inside, outward, Vec2::splat(0.35), ink);
            }
            let text = short(purse.0);
            let above = at + Vec2::Y * (body.radius * 1.35 + 0.45);
            coin(&mut canvas, above - Vec2::X * (0.14 * text.len() as f32 + 0.1), 0.11, gold);
            canvas.label(&text, above + Vec2::X * 0.15, 0.36, gold);
        },
    );
}
