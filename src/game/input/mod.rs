//! Reads the keyboard, the mouse and gamepads.
//!
//! Each press of any of them becomes one `Press` message, unless a tool has captured it. The menus read those messages.
//! `Controls` gives what is held, and `player_input` turns both into the intent of the next tick.

pub mod player_input;

use bevy::{
    ecs::system::SystemParam,
    input::{
        InputSystems,
        gamepad::GamepadButtonStateChangedEvent,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
};

use super::storage::{
    bindings::{Control, Input, PAD_SLOT},
    profile::Profile,
};

/// The share of the left stick's travel that is ignored.
const WALK_DEAD_ZONE: f32 = 0.15;
/// The share of the right stick's travel that is ignored.
const AIM_DEAD_ZONE: f32 = 0.3;

/// The input that a tool has taken for itself, and that the game ignores. The tools write it.
#[derive(Resource, Default)]
pub struct Captured {
    /// Whether a tool has the keyboard.
    pub keys: bool,
    /// Whether a tool has the mouse.
    pub pointer: bool,
    /// Whether clicks on the field go to the debugger.
    pub field: bool,
}

/// The device that was used last. Hints name its keys or buttons.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The keyboard or the mouse.
    #[default]
    Keyboard,
    /// Any gamepad.
    Pad,
}

/// A key or button was pressed. Each press has its own message, however many fall in a frame.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Press {
    /// The key or button.
    pub input: Input,
    /// Whether this is the automatic repeat of a key that is held.
    pub is_repeat: bool,
}

/// Gathers presses before each frame's update, and reads the player's input from them.
pub fn plugin(app: &mut App) {
    app.init_resource::<Captured>()
        .init_resource::<Device>()
        .init_resource::<Covered>()
        .add_message::<Press>()
        .add_plugins(player_input::plugin)
        .add_systems(PreUpdate, gather_presses.after(InputSystems));
}

/// Whether one of `keys` is down, or was during this frame. A slow frame can hold a whole chord.
pub fn is_held<const N: usize>(input: &ButtonInput<KeyCode>, keys: [KeyCode; N]) -> bool {
    input.any_pressed(keys) || input.any_just_released(keys)
}

/// The gamepads, while the window has the focus. Most systems report them to every program.
#[derive(SystemParam)]
struct Pads<'w, 's> {
    pads: Query<'w, 's, &'static Gamepad>,
    windows: Query<'w, 's, &'static Window>,
}

impl Pads<'_, '_> {
    fn has_focus(&self) -> bool {
        self.windows.iter().any(|window| window.focused)
    }

    fn iter(&self) -> impl Iterator<Item = &Gamepad> {
        self.pads.iter().filter(|_| self.has_focus())
    }
}

/// Sends a `Press` for each press, notes the device that was used, and learns what is printed on the keys.
///
/// Alt+Enter switches fullscreen, and is no press.
fn gather_presses(
    (mut keys, mut clicks): (MessageReader<KeyboardInput>, MessageReader<MouseButtonInput>),
    (mut buttons, pads): (MessageReader<GamepadButtonStateChangedEvent>, Pads),
    (captured, held): (Res<Captured>, Res<ButtonInput<KeyCode>>),
    (mut device, mut profile): (ResMut<Device>, ResMut<Profile>),
    mut presses: MessageWriter<Press>,
) {
    let mut all = Vec::new();
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let is_enter = matches!(key.key_code, KeyCode::Enter | KeyCode::NumpadEnter);
        if is_enter && is_held(&held, [KeyCode::AltLeft, KeyCode::AltRight]) {
            profile.settings.fullscreen ^= !key.repeat;
            continue;
        }
        if captured.keys {
            continue;
        }
        all.push(Press { input: Input::Key(key.key_code), is_repeat: key.repeat });
        let is_plain =
            !held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::AltRight]);
        if let (Key::Character(printed), true) = (&key.logical_key, is_plain && !key.repeat) {
            profile.bindings.learn_legend(key.key_code, printed);
        }
    }
    let clicks = clicks.read().filter(|click| click.state.is_pressed() && !captured.pointer);
    all.extend(clicks.map(|click| Press { input: Input::Mouse(click.button), is_repeat: false }));
    let buttons = buttons.read().filter(|button| button.state.is_pressed() && pads.has_focus());
    all.extend(buttons.map(|button| Press { input: Input::Pad(button.button), is_repeat: false }));
    if let Some(Press { input: Input::Key(_) | Input::Mouse(_), .. }) = all.last() {
        device.set_if_neq(Device::Keyboard);
    } else if !all.is_empty() || pads.iter().any(|pad| pad.left_stick().length() > 0.5) {
        device.set_if_neq(Device::Pad);
    }
    presses.write_batch(all);
}

/// Reads the keys, buttons and sticks that are held, through the player's bindings.
#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    /// The profile, which has the bindings.
    pub profile: Res<'w, Profile>,
    /// The input that a tool has taken.
    pub captured: Res<'w, Captured>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Pads<'w, 's>,
}

impl Controls<'_, '_> {
    fn is_held(&self, input: Input) -> bool {
        match input {
            Input::Key(key) => self.keys.pressed(key) && !self.captured.keys,
            Input::Mouse(button) => self.mouse.pressed(button) && !self.captured.pointer,
            Input::Pad(button) => self.pads.iter().any(|pad| pad.pressed(button)),
        }
    }

    /// Gives the direction to walk in, from the bound inputs and the left sticks. Each axis is from -1 to 1.
    pub fn walk(&self) -> Vec2 {
        let is_held = |control| self.profile.bindings.inputs(control).any(|input| self.is_held(input));
        let held = Control::MOVES.into_iter().filter(|&(control, _)| is_held(control));
        let sticks = self.pads.iter().map(|pad| beyond(WALK_DEAD_ZONE, pad.left_stick()));
        held.map(|(_, way)| way).chain(sticks).sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    /// Gives the direction in which the right sticks are held, or zero within their dead zone.
    pub fn aim(&self) -> Vec2 {
        self.pads.iter().map(|pad| beyond(AIM_DEAD_ZONE, pad.right_stick())).sum()
    }

    /// Gives the direction in which a left stick or a directional pad is held, for the menus.
    pub fn pad_way(&self) -> Vec2 {
        self.pads.iter().map(|pad| pad.left_stick() + pad.dpad()).sum()
    }
}

/// Rescales `stick` so that its length rises from 0 at the edge of the dead zone to 1 at full travel.
fn beyond(dead_zone: f32, stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * f32::inverse_lerp(dead_zone, 1.0, stick.length()).clamp(0.0, 1.0)
}

impl Profile {
    /// Says what to press on `device` for `control`, such as "Space or Left click".
    pub fn hint(&self, control: Control, device: Device) -> String {
        let slots = self.bindings.slots(control);
        let own = if device == Device::Pad { &slots[PAD_SLOT..] } else { &slots[..PAD_SLOT] };
        let names: Vec<String> = own.iter().flatten().map(|&input| self.bindings.name(input)).collect();
        if names.is_empty() { "Not bound".into() } else { names.join(" or ") }
    }

    /// Says what to walk with on `device`, such as "W A S D".
    pub fn walk_hint(&self, device: Device) -> String {
        let bindings = &self.bindings;
        let first = |(control, _)| bindings.inputs(control).next().map_or("?".into(), |input| bindings.name(input));
        if device == Device::Pad { "the left stick".into() } else { Control::MOVES.map(first).join(" ") }
    }
}

/// The width in logical pixels of the tool panel that covers the window's right side, or 0 if none is open.
#[derive(Resource, Default)]
pub struct Covered(pub f32);
