//! The title, with a bot playing behind it.

use bevy::prelude::*;

use super::{Screen, menu::buttons, widgets::*};
use crate::game::{orders::Order, view::heat};

pub fn show(mut commands: Commands) {
    let letters = "HEADLONG".chars().enumerate().map(|(index, letter)| {
        let shadow = TextShadow { offset: Vec2::new(-7.0, 0.0), color: LINE.into() };
        (heading(letter, 116.0, heat::color(0.6 + index as f32 * 0.27)), shadow)
    });
    commands.spawn((
        backdrop(Screen::Title, 0.8),
        children![
            (row(2.0), Children::spawn(SpawnIter(letters))),
            (
                heading("Speed is damage.", 28.0, BRIGHT),
                Node { margin: UiRect::new(px(0), px(0), px(-30), px(26)), ..default() }
            ),
            buttons([("Play", Order::Pick), ("Quit", Order::Quit)]),
            centred(plain(
                "WASD or the arrows move. Your weapons aim and fire by themselves. Space and E use your powers.\nEscape pauses. F1 debugs, F2 tunes the balance, and F3 opens the firing range.",
                16.0,
                DIM
            )),
        ],
    ));
}
