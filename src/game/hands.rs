//! The keys, the mouse and the gamepad as the intent of the next tick.

use bevy::prelude::*;

use super::{
    Frame,
    bindings::{Control, Input},
    input::{Controls, Press},
    screens::{Menu, Screen},
    session::Session,
};
use crate::{
    arena::{Aiming, Intent},
    balance::Hand,
};

/// Seconds for which the mouse counts as in use after it moves or clicks.
const MOUSE_IN_USE: f32 = 2.5;

#[derive(Resource, Default)]
pub struct Hands {
    pub walk: Vec2,
    pub aim: Aiming,
    /// The point of the field under the mouse, while that is in use.
    pub pointer: Option<Vec2>,
    /// Presses that no tick has taken yet, by hand.
    presses: [u8; 2],
}

impl Hands {
    pub fn press(&mut self, hand: Hand) {
        self.presses[hand as usize] = self.presses[hand as usize].saturating_add(1);
    }

    /// Each press goes to exactly one tick, however frames and ticks fall.
    pub fn take_intent(&mut self) -> Intent {
        let presses =
            self.presses.each_mut().map(|waiting| waiting.checked_sub(1).map(|left| *waiting = left).is_some());
        Intent::toward(self.walk).pressing(presses, self.aim)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Hands>().add_systems(Update, read.in_set(Frame::Input));
}

fn read(
    controls: Controls,
    (session, menu, time): (Res<Session>, Res<Menu>, Res<Time<Real>>),
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    (mut moves, mut presses): (MessageReader<CursorMoved>, MessageReader<Press>),
    mut hands: ResMut<Hands>,
    mut mouse_used_until: Local<f32>,
) {
    let is_playing = menu.shown == Screen::Play && session.takes_controls();
    let has_mouse = is_playing && !controls.captured.pointer && !controls.captured.field;
    let is_click = |input: &Input| matches!(input, Input::Mouse(_));
    let pressed = presses.read().filter(|press| !press.is_repeat).map(|press| press.input);
    let pressed: Vec<Input> = pressed.filter(|input| has_mouse || !is_click(input)).collect();
    if (moves.read().count() > 0 || pressed.iter().any(is_click)) && has_mouse {
        *mouse_used_until = time.elapsed_secs() + MOUSE_IN_USE;
    }
    let cursor = window.cursor_position().filter(|_| has_mouse && time.elapsed_secs() < *mouse_used_until);
    hands.pointer = cursor.and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok());
    hands.walk = controls.walk();
    hands.aim = match (controls.aim(), hands.pointer) {
        (Vec2::ZERO, None) => Aiming::Ahead,
        (Vec2::ZERO, Some(point)) => Aiming::at(point - session.player_at()),
        (stick, _) => Aiming::toward(stick),
    };
    if !is_playing {
        hands.presses = [0; 2];
        return;
    }
    for control in pressed.into_iter().filter_map(|input| controls.profile.bindings.control(input)) {
        Hand::BOTH.into_iter().filter(|&hand| Control::of(hand) == control).for_each(|hand| hands.press(hand));
    }
}
