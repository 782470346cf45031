//! Where the mouse aims a power.

use bevy::prelude::*;

use crate::{
    balance::Shape,
    game::{
        canvas::{Canvas, Ink},
        input::player_input::PlayerInput,
    },
};

/// Paints a crosshair under the mouse, while the mouse is in use.
pub fn paint(player_input: Res<PlayerInput>, mut canvas: ResMut<Canvas>) {
    if let Some(point) = player_input.pointer {
        let ink = Ink::new(Srgba::WHITE).times(0.4).weight(0.015).glow(0.0, 0.0);
        canvas.glyph(Shape::Target, point, Vec2::X, Vec2::splat(0.3), ink);
    }
}
