//! Rivals and bosses show their purse, or from out of sight where they are.

use bevy::prelude::*;

use super::{hauls::coin, numbers::short, *};
use crate::{
    arena::{Announced, Body, Identity, Position, Purse, Quirks},
    balance::Quirk,
    game::{
        canvas::{Canvas, Ink},
        screens::widgets::GOLD,
        session::Session,
    },
    playthrough::Phase,
};

/// Metres inside the edge of the view at which an unseen rival is pointed out.
const INSET: f32 = 0.9;

pub fn paint(session: Res<Session>, mut canvas: ResMut<Canvas>) {
    let gold = Ink::new(GOLD);
    if session.play().phase() != Phase::Fighting {
        return;
    }
    session.arena().each::<(&Identity, &Position, &Body, &Purse, &Quirks, &Announced)>(
        |(identity, position, body, purse, quirks, _)| {
            let Some(rival) = announced(session.balance(), identity.who).filter(|_| !quirks.has(Quirk::Hidden)) else {
                return;
            };
            let at = position.between(session.blend());
            let inside = at.clamp(
                canvas.view.min + INSET.min(canvas.view.half_size().min_element()),
                canvas.view.max - INSET.min(canvas.view.half_size().min_element()),
            );
            if !canvas.sees(at, body.radius) {
                return canvas.glyph(
                    Shape::Chevrons,
                    inside,
                    (at - inside).normalize_or(Vec2::X),
                    Vec2::splat(0.35),
                    Ink::new(rival.look.color).filled(0.4, 1.0),
                );
            }
            let (text, above) = (short(purse.0), at + Vec2::Y * (body.radius * 1.35 + 0.45));
            coin(&mut canvas, above - Vec2::X * (0.14 * text.len() as f32 + 0.1), 0.11, gold);
            canvas.label(&text, above + Vec2::X * 0.15, 0.36, gold);
        },
    );
}
