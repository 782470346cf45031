//! Where the mouse aims a power.

use bevy::prelude::*;

use crate::{
    balance::Shape,
    game::{
        canvas::{Canvas, Ink},
        hands::Hands,
    },
};

pub fn paint(hands: Res<Hands>, mut canvas: ResMut<Canvas>) {
    if let Some(point) = hands.pointer {
        canvas.glyph(
            Shape::Target,
            point,
            Vec2::X,
            Vec2::splat(0.3),
            Ink::new(Srgba::WHITE).times(0.4).weight(0.015).glow(0.0, 0.0),
        );
    }
}
