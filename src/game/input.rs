//! What the keys and the gamepad mean. Keys go by position, so any layout works.

use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

use crate::balance::Hand;

#[derive(Actionlike, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Control {
    #[actionlike(DualAxis)]
    Move,
    #[actionlike(DualAxis)]
    Aim,
    Power(Hand),
    Pause,
    Confirm,
    Left,
    Right,
    Above,
    Below,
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
    /// Clicks on the field are the debugger's.
    pub field: bool,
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
        .with_one_to_many(Control::Confirm, [Enter, NumpadEnter])
        .with(Control::Confirm, GamepadButton::South)
        .with_one_to_many(Control::Left, [ArrowLeft, KeyA])
        .with(Control::Left, GamepadButton::DPadLeft)
        .with_one_to_many(Control::Right, [ArrowRight, KeyD])
        .with(Control::Right, GamepadButton::DPadRight)
        .with_one_to_many(Control::Above, [ArrowUp, KeyW])
        .with(Control::Above, GamepadButton::DPadUp)
        .with_one_to_many(Control::Below, [ArrowDown, KeyS])
        .with(Control::Below, GamepadButton::DPadDown)
        .with_dual_axis(Control::Aim, GamepadStick::RIGHT.with_circle_deadzone(0.3))
        .with(Control::Power(Hand::Up), Space)
        .with(Control::Power(Hand::Up), GamepadButton::RightTrigger2)
        .with(Control::Power(Hand::Down), KeyE)
        .with(Control::Power(Hand::Down), GamepadButton::LeftTrigger2)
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
