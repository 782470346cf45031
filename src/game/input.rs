//! What the keys and the gamepad mean. Keys go by position, so any layout works.

use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    #[actionlike(DualAxis)]
    Move,
    Pause,
    Confirm,
    Previous,
    Next,
    Restart,
    /// Takes the choice at this position.
    Pick(usize),
}

pub type Controls<'w, 's> = Single<'w, 's, &'static ActionState<Control>>;

/// What a tool has taken for itself.
#[derive(Resource, Default)]
pub struct Captured {
    pub keys: bool,
    pub pointer: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Captured>();
    app.add_plugins(InputManagerPlugin::<Control>::default())
        .add_systems(PreUpdate, (catch_taps, yield_keys).in_set(InputManagerSystem::ManualControl));
    app.world_mut().spawn(bindings());
}

fn bindings() -> InputMap<Control> {
    use KeyCode::*;
    let digits = [Digit1, Digit2, Digit3, Digit4, Digit5].into_iter().enumerate();
    InputMap::default()
        .with_dual_axis(Control::Move, VirtualDPad::wasd())
        .with_dual_axis(Control::Move, VirtualDPad::arrow_keys())
        .with_dual_axis(Control::Move, VirtualDPad::dpad())
        .with_dual_axis(Control::Move, GamepadStick::LEFT.with_circle_deadzone(0.15))
        .with(Control::Pause, Escape)
        .with(Control::Pause, GamepadButton::Start)
        .with_one_to_many(Control::Confirm, [Enter, NumpadEnter, Space])
        .with(Control::Confirm, GamepadButton::South)
        .with_one_to_many(Control::Previous, [ArrowLeft, ArrowUp, KeyA, KeyW])
        .with_one_to_many(Control::Previous, [GamepadButton::DPadLeft, GamepadButton::DPadUp])
        .with_one_to_many(Control::Next, [ArrowRight, ArrowDown, KeyD, KeyS])
        .with_one_to_many(Control::Next, [GamepadButton::DPadRight, GamepadButton::DPadDown])
        .with(Control::Restart, KeyR)
        .with_multiple(digits.map(|(position, key)| (Control::Pick(position), key)))
}

/// The input manager sees only what is held as a frame begins, so a slow frame would lose a quick tap.
fn catch_taps(keys: Res<ButtonInput<KeyCode>>, controls: Single<(&InputMap<Control>, &mut ActionState<Control>)>) {
    let (map, mut state) = controls.into_inner();
    for (control, binding) in map.buttonlike_bindings() {
        if Reflect::as_any(binding).downcast_ref().is_some_and(|&key| keys.just_pressed(key)) {
            state.release(control);
            state.press(control);
        }
    }
}

fn yield_keys(captured: Res<Captured>, mut state: Single<&mut ActionState<Control>>) {
    if captured.keys { state.disable() } else { state.enable() }
}
