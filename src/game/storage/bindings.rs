//! Which key or button does what. Keys go by position, so any layout works.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::balance::Hand;

/// An action that keys and buttons can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// Walks up the screen.
    MoveUp,
    /// Walks down the screen.
    MoveDown,
    /// Walks to the left.
    MoveLeft,
    /// Walks to the right.
    MoveRight,
    /// Uses the power in `Hand::Up`.
    UpPower,
    /// Uses the power in `Hand::Down`.
    DownPower,
    /// Pauses the game.
    Pause,
    /// Leaves a tester's note in the record.
    Note,
}

/// A key or button on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// A key, by its position on the keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button on any gamepad.
    Pad(GamepadButton),
}

/// The inputs of one control: two for the keyboard and the mouse, and then one for the gamepad.
pub type Slots = [Option<Input>; 3];
/// The index of the gamepad's input in `Slots`.
pub const PAD_SLOT: usize = 2;

impl Control {
    /// Every control, in the order of declaration.
    pub const ALL: [Self; 8] = [
        Self::MoveUp,
        Self::MoveDown,
        Self::MoveLeft,
        Self::MoveRight,
        Self::UpPower,
        Self::DownPower,
        Self::Pause,
        Self::Note,
    ];
    /// The controls that walk, each with its direction, in the order of W, A, S and D.
    pub const MOVES: [(Self, Vec2); 4] = [
        (Self::MoveUp, Vec2::Y),
        (Self::MoveLeft, Vec2::NEG_X),
        (Self::MoveDown, Vec2::NEG_Y),
        (Self::MoveRight, Vec2::X),
    ];

    /// Gives the control that uses the power in `hand`.
    pub fn of(hand: Hand) -> Self {
        [Self::UpPower, Self::DownPower][hand as usize]
    }

    /// Gives the control's name as the player sees it.
    pub fn label(self) -> &'static str {
        ["Move up", "Move down", "Move left", "Move right", "Up power", "Down power", "Pause", "Leave a note"]
            [self as usize]
    }

    /// Gives the control's default inputs.
    fn default_slots(self) -> Slots {
        use {GamepadButton as Pad, Input::*, KeyCode::*};
        let (first, second, pad) = match self {
            Self::MoveUp => (KeyW, Some(Key(ArrowUp)), Pad::DPadUp),
            Self::MoveDown => (KeyS, Some(Key(ArrowDown)), Pad::DPadDown),
            Self::MoveLeft => (KeyA, Some(Key(ArrowLeft)), Pad::DPadLeft),
            Self::MoveRight => (KeyD, Some(Key(ArrowRight)), Pad::DPadRight),
            Self::UpPower => (Space, Some(Mouse(MouseButton::Left)), Pad::RightTrigger2),
            Self::DownPower => (KeyE, Some(Mouse(MouseButton::Right)), Pad::LeftTrigger2),
            Self::Pause => (KeyP, None, Pad::Start),
            Self::Note => (F8, None, Pad::Select),
        };
        [Some(Key(first)), second, Some(Input::Pad(pad))]
    }
}

impl Input {
    /// Whether the menus or the tools need this input, so that it cannot be bound.
    pub fn is_reserved(self) -> bool {
        use KeyCode::*;
        matches!(self, Self::Key(Escape | Enter | NumpadEnter | F1 | F2 | F3 | F5 | F6 | F7 | F9 | F10 | F11))
    }

    /// Whether this input is of the device that `slot` is for.
    pub fn fits(self, slot: usize) -> bool {
        matches!(self, Self::Pad(_)) == (slot == PAD_SLOT)
    }
}

/// The player's inputs for each control, and the names of the keys on the player's keyboard.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// The slots of the controls that the player has rebound. The others have their defaults.
    changed: BTreeMap<Control, Slots>,
    /// What is printed on a key, where a press has shown that to differ from its place on a US keyboard.
    legends: BTreeMap<String, String>,
}

impl Bindings {
    /// Gives the slots of `control`, empty ones included.
    pub fn slots(&self, control: Control) -> Slots {
        self.changed.get(&control).copied().unwrap_or(control.default_slots())
    }

    /// Gives the inputs that are bound to `control`.
    pub fn inputs(&self, control: Control) -> impl Iterator<Item = Input> {
        self.slots(control).into_iter().flatten()
    }

    /// Gives the control that `input` is bound to, if any.
    pub fn control(&self, input: Input) -> Option<Control> {
        Control::ALL.into_iter().find(|&control| self.inputs(control).any(|own| own == input))
    }

    /// Binds `input` to a slot. A slot that had `input` takes what this one had, so that no input does two things.
    pub fn bind(&mut self, control: Control, slot: usize, input: Input) {
        let displaced = self.slots(control)[slot];
        if let Some(other) = self.control(input) {
            self.changed.insert(other, self.slots(other).map(|own| if own == Some(input) { displaced } else { own }));
        }
        self.changed.entry(control).or_insert(control.default_slots())[slot] = Some(input);
    }

    /// Returns every control to its default inputs.
    pub fn reset(&mut self) {
        self.changed.clear();
    }

    /// Remembers that `key` types `printed`, so that hints name the key as the player's keyboard does.
    pub fn learn_legend(&mut self, key: KeyCode, printed: &str) {
        let printed = printed.to_uppercase();
        // A layout that has signs on the row of digits has the digits there too.
        if printed == us_name(key) || us_name(key).parse::<u8>().is_ok() {
            self.legends.remove(&format!("{key:?}"));
        } else {
            self.legends.insert(format!("{key:?}"), printed);
        }
    }

    /// Gives the name of `input` as the player sees it, such as "W", "Left click" or "RT".
    pub fn name(&self, input: Input) -> String {
        use GamepadButton::*;
        match input {
            Input::Key(key) => self.legends.get(&format!("{key:?}")).cloned().unwrap_or_else(|| us_name(key)),
            Input::Mouse(MouseButton::Other(number)) => format!("Mouse {number}"),
            Input::Mouse(button) => format!("{button:?} click"),
            Input::Pad(South) => "A".into(),
            Input::Pad(East) => "B".into(),
            Input::Pad(West) => "X".into(),
            Input::Pad(North) => "Y".into(),
            Input::Pad(LeftTrigger) => "LB".into(),
            Input::Pad(RightTrigger) => "RB".into(),
            Input::Pad(LeftTrigger2) => "LT".into(),
            Input::Pad(RightTrigger2) => "RT".into(),
            Input::Pad(button) => format!("{button:?}").replace("DPad", "Pad "),
        }
    }
}

/// Gives the name that `key` has on a US keyboard.
fn us_name(key: KeyCode) -> String {
    let name = format!("{key:?}");
    match ["Key", "Digit", "Arrow"].map(|prefix| name.strip_prefix(prefix)) {
        [Some(rest), ..] | [_, Some(rest), _] => rest.into(),
        [.., Some(way)] => format!("{way} arrow"),
        _ => name,
    }
}
