//! The keyboard, the mouse and gamepads, as controls.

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

use super::{
    bindings::{Control, Input, PAD_SLOT},
    profile::Profile,
};

/// Shares of a stick's travel that count for nothing.
const WALK_DEAD_ZONE: f32 = 0.15;
const AIM_DEAD_ZONE: f32 = 0.3;

/// What a tool has taken for itself.
#[derive(Resource, Default)]
pub struct Captured {
    pub keys: bool,
    pub pointer: bool,
    /// Clicks on the field are the debugger's.
    pub field: bool,
}

/// What was used last, which is what hints name.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Desk,
    Pad,
}

/// One for each press, however many fall in a frame.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Press {
    pub input: Input,
    pub is_repeat: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Captured>()
        .init_resource::<Device>()
        .add_message::<Press>()
        .add_systems(PreUpdate, gather_presses.after(InputSystems));
}

fn gather_presses(
    (mut keys, mut clicks): (MessageReader<KeyboardInput>, MessageReader<MouseButtonInput>),
    (mut buttons, pads): (MessageReader<GamepadButtonStateChangedEvent>, Query<&Gamepad>),
    (captured, held): (Res<Captured>, Res<ButtonInput<KeyCode>>),
    (mut device, mut profile): (ResMut<Device>, ResMut<Profile>),
    mut presses: MessageWriter<Press>,
) {
    let mut all = Vec::new();
    for key in keys.read().filter(|key| key.state.is_pressed() && !captured.keys) {
        all.push(Press { input: Input::Key(key.key_code), is_repeat: key.repeat });
        let is_plain = !held.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltRight]);
        if let (Key::Character(printed), true) = (&key.logical_key, is_plain && !key.repeat) {
            profile.bindings.learn_legend(key.key_code, printed);
        }
    }
    let clicks = clicks
        .read()
        .filter(|click| click.state.is_pressed() && !captured.pointer)
        .map(|click| Input::Mouse(click.button));
    let buttons = buttons.read().filter(|button| button.state.is_pressed()).map(|button| Input::Pad(button.button));
    all.extend(clicks.chain(buttons).map(|input| Press { input, is_repeat: false }));
    match all.last() {
        Some(Press { input: Input::Key(_) | Input::Mouse(_), .. }) => _ = device.set_if_neq(Device::Desk),
        _ if !all.is_empty() || pads.iter().any(|pad| pad.left_stick().length() > 0.5) => {
            _ = device.set_if_neq(Device::Pad)
        }
        _ => {}
    }
    presses.write_batch(all);
}

#[derive(SystemParam)]
pub struct Controls<'w, 's> {
    pub profile: Res<'w, Profile>,
    pub captured: Res<'w, Captured>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
}

impl Controls<'_, '_> {
    fn is_held(&self, input: Input) -> bool {
        match input {
            Input::Key(key) => self.keys.pressed(key) && !self.captured.keys,
            Input::Mouse(button) => self.mouse.pressed(button) && !self.captured.pointer,
            Input::Pad(button) => self.pads.iter().any(|pad| pad.pressed(button)),
        }
    }

    /// The left stick always moves.
    pub fn walk(&self) -> Vec2 {
        let held = Control::MOVES
            .into_iter()
            .filter(|&(control, _)| self.profile.bindings.inputs(control).any(|input| self.is_held(input)));
        let sticks = self.pads.iter().map(|pad| beyond(WALK_DEAD_ZONE, pad.left_stick()));
        held.map(|(_, way)| way).chain(sticks).sum::<Vec2>().clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub fn aim(&self) -> Vec2 {
        self.pads.iter().map(|pad| beyond(AIM_DEAD_ZONE, pad.right_stick())).sum()
    }

    /// The way that a left stick or a directional pad is held.
    pub fn pad_way(&self) -> Vec2 {
        self.pads.iter().map(|pad| pad.left_stick() + pad.dpad()).sum()
    }
}

fn beyond(dead_zone: f32, stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * f32::inverse_lerp(dead_zone, 1.0, stick.length()).clamp(0.0, 1.0)
}

impl Profile {
    /// What to press on `device`, such as "Space or Left click".
    pub fn hint(&self, control: Control, device: Device) -> String {
        let slots = self.bindings.slots(control);
        let own = if device == Device::Pad { &slots[PAD_SLOT..] } else { &slots[..PAD_SLOT] };
        let names: Vec<String> = own.iter().flatten().map(|&input| self.bindings.name(input)).collect();
        if names.is_empty() { "Not bound".into() } else { names.join(" or ") }
    }

    /// Such as "W A S D".
    pub fn walk_hint(&self, device: Device) -> String {
        let first =
            |(control, _)| self.bindings.inputs(control).next().map_or("?".into(), |input| self.bindings.name(input));
        if device == Device::Pad { "the left stick".into() } else { Control::MOVES.map(first).join(" ") }
    }
}
