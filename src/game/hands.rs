//! The keys, the mouse and the gamepad as the intent of the next tick.

use bevy::prelude::*;

use super::{
    Frame,
    input::{Captured, Control, Controls},
    screens::Screen,
    session::Session,
};
use crate::{
    arena::{Aiming, Intent},
    balance::Hand,
};

/// Seconds for which the mouse counts as in use after it moves or clicks.
const MOUSE_IN_USE: f32 = 2.5;
const BUTTONS: [MouseButton; 2] = [MouseButton::Left, MouseButton::Right];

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
    (buttons, captured, time): (Res<ButtonInput<MouseButton>>, Res<Captured>, Res<Time<Real>>),
    (session, screen): (Res<Session>, Res<State<Screen>>),
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut moves: MessageReader<CursorMoved>,
    mut hands: ResMut<Hands>,
    mut mouse_used_until: Local<f32>,
) {
    let is_playing = **screen == Screen::Play && session.takes_controls();
    let has_mouse = is_playing && !captured.pointer && !captured.field;
    if (moves.read().count() > 0 || buttons.any_just_pressed(BUTTONS)) && has_mouse {
        *mouse_used_until = time.elapsed_secs() + MOUSE_IN_USE;
    }
    let cursor = window.cursor_position().filter(|_| has_mouse && time.elapsed_secs() < *mouse_used_until);
    hands.pointer = cursor.and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok());
    hands.walk = controls.clamped_axis_pair(&Control::Move);
    hands.aim = match (controls.axis_pair(&Control::Aim), hands.pointer) {
        (Vec2::ZERO, None) => Aiming::Ahead,
        (Vec2::ZERO, Some(point)) => Aiming::at(point - session.player_at()),
        (stick, _) => Aiming::toward(stick),
    };
    if !is_playing {
        hands.presses = [0; 2];
        return;
    }
    for (hand, button) in Hand::BOTH.into_iter().zip(BUTTONS) {
        if controls.just_pressed(&Control::Power(hand)) || (has_mouse && buttons.just_pressed(button)) {
            hands.press(hand);
        }
    }
}
