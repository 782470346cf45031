//! Turns the keys, the mouse and the gamepad into the step of the next tick.

use bevy::prelude::*;

use super::{Controls, Press};
use crate::{
    arena::{Aiming, Intent},
    balance::Hand,
    game::{
        frame::Frame,
        storage::bindings::{Control, Input},
    },
    playthrough::Step,
};

/// Seconds for which the mouse counts as in use after it moves or clicks.
const MOUSE_IN_USE: f32 = 2.5;

/// What the person at the controls asks for, kept from each frame until a tick takes it.
#[derive(Resource, Default)]
pub struct PlayerInput {
    /// Where the player is drawn, or `None` while input does not steer the player. The screens write it.
    pub steers_from: Option<Vec2>,
    /// The direction to walk in. Each axis is from -1 to 1.
    pub walk: Vec2,
    /// Where the powers are aimed.
    pub aim: Aiming,
    /// The point of the field under the mouse, or `None` while the mouse is not in use.
    pub pointer: Option<Vec2>,
    /// The number of presses that no tick has taken yet, indexed by `Hand`.
    presses: [u8; 2],
}

impl PlayerInput {
    /// Queues a press of the power in `hand`.
    pub fn press(&mut self, hand: Hand) {
        self.presses[hand as usize] = self.presses[hand as usize].saturating_add(1);
    }

    /// Gives the step of the next tick. Each press goes to exactly one tick, however frames and ticks fall.
    pub fn take_step(&mut self) -> Step {
        let presses = self.presses.map(|waiting| waiting > 0);
        self.presses = self.presses.map(|waiting| waiting.saturating_sub(1));
        Step::Tick(Intent::toward(self.walk).pressing(presses, self.aim))
    }
}

/// Reads the player's input in each frame.
pub fn plugin(app: &mut App) {
    app.init_resource::<PlayerInput>().add_systems(Update, read_player_input.in_set(Frame::Input));
}

/// Reads this frame's direction, aim and presses.
pub fn read_player_input(
    controls: Controls,
    time: Res<Time<Real>>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    (mut moves, mut presses): (MessageReader<CursorMoved>, MessageReader<Press>),
    mut player_input: ResMut<PlayerInput>,
    mut mouse_used_until: Local<f32>,
) {
    let is_playing = player_input.steers_from.is_some();
    let has_mouse = is_playing && !controls.captured.pointer && !controls.captured.field;
    let is_click = |input: &Input| matches!(input, Input::Mouse(_));
    let pressed = presses.read().filter(|press| !press.is_repeat).map(|press| press.input);
    let pressed: Vec<Input> = pressed.filter(|input| has_mouse || !is_click(input)).collect();
    if (moves.read().count() > 0 || pressed.iter().any(is_click)) && has_mouse {
        *mouse_used_until = time.elapsed_secs() + MOUSE_IN_USE;
    }
    let cursor = window.cursor_position().filter(|_| has_mouse && time.elapsed_secs() < *mouse_used_until);
    player_input.pointer = cursor.and_then(|cursor| camera.0.viewport_to_world_2d(camera.1, cursor).ok());
    player_input.walk = controls.walk();
    player_input.aim = match (controls.aim(), player_input.pointer) {
        (Vec2::ZERO, None) => Aiming::Ahead,
        (Vec2::ZERO, Some(point)) => Aiming::at(point - player_input.steers_from.unwrap_or_default()),
        (stick, _) => Aiming::toward(stick),
    };
    if !is_playing {
        player_input.presses = [0; 2];
        return;
    }
    for control in pressed.into_iter().filter_map(|input| controls.profile.bindings.control(input)) {
        if let Some(hand) = Hand::BOTH.into_iter().find(|&hand| Control::of(hand) == control) {
            player_input.press(hand);
        }
    }
}
