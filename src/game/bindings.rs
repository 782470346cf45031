//! Which key or button does what. Keys go by position, so any layout works.

use std::collections::BTreeMap;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::balance::Hand;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    MoveUp,
    MoveDown,
    MoveLeft,
    MoveRight,
    UpPower,
    DownPower,
    Pause,
    Note,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(GamepadButton),
}

/// Two for the keyboard and the mouse, and one for the gamepad.
pub type Slots = [Option<Input>; 3];
pub const PAD_SLOT: usize = 2;

impl Control {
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
    pub const MOVES: [(Self, Vec2); 4] = [
        (Self::MoveUp, Vec2::Y),
        (Self::MoveLeft, Vec2::NEG_X),
        (Self::MoveDown, Vec2::NEG_Y),
        (Self::MoveRight, Vec2::X),
    ];

    pub fn of(hand: Hand) -> Self {
        [Self::UpPower, Self::DownPower][hand as usize]
    }

    pub fn label(self) -> &'static str {
        ["Move up", "Move down", "Move left", "Move right", "Up power", "Down power", "Pause", "Leave a note"]
            [self as usize]
    }

    fn usual(self) -> Slots {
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
    /// Menus and tools need these, whatever is bound.
    pub fn is_reserved(self) -> bool {
        use KeyCode::*;
        matches!(self, Self::Key(Escape | Enter | NumpadEnter | F1 | F2 | F3 | F5 | F6 | F7 | F9 | F10 | F11))
    }

    pub fn fits(self, slot: usize) -> bool {
        matches!(self, Self::Pad(_)) == (slot == PAD_SLOT)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Bindings {
    /// Only those that have been changed.
    changed: BTreeMap<Control, Slots>,
    /// What is printed on a key, where a press has shown that to differ from its place on a US keyboard.
    legends: BTreeMap<String, String>,
}

impl Bindings {
    pub fn slots(&self, control: Control) -> Slots {
        self.changed.get(&control).copied().unwrap_or(control.usual())
    }

    pub fn inputs(&self, control: Control) -> impl Iterator<Item = Input> {
        self.slots(control).into_iter().flatten()
    }

    pub fn control(&self, input: Input) -> Option<Control> {
        Control::ALL.into_iter().find(|&control| self.inputs(control).any(|own| own == input))
    }

    /// A slot that had `input` takes what this one had, so no input does two things.
    pub fn bind(&mut self, control: Control, slot: usize, input: Input) {
        let displaced = self.slots(control)[slot];
        if let Some(other) = self.control(input) {
            self.changed.insert(other, self.slots(other).map(|own| if own == Some(input) { displaced } else { own }));
        }
        self.changed.entry(control).or_insert(control.usual())[slot] = Some(input);
    }

    pub fn reset(&mut self) {
        self.changed.clear();
    }

    pub fn learn_legend(&mut self, key: KeyCode, printed: &str) {
        match printed.to_uppercase() {
            // A layout that has signs on the row of digits has the digits there too.
            printed if printed == place_of(key) || place_of(key).parse::<u8>().is_ok() => {
                self.legends.remove(&format!("{key:?}"))
            }
            printed => self.legends.insert(format!("{key:?}"), printed),
        };
    }

    pub fn name(&self, input: Input) -> String {
        use GamepadButton::*;
        match input {
            Input::Key(key) => self.legends.get(&format!("{key:?}")).cloned().unwrap_or_else(|| place_of(key)),
            Input::Mouse(MouseButton::Other(number)) => format!("Mouse {number}"),
            Input::Mouse(button) => format!("{button:?} click"),
            Input::Pad(button) => match button {
                South => "A",
                East => "B",
                West => "X",
                North => "Y",
                LeftTrigger => "LB",
                RightTrigger => "RB",
                LeftTrigger2 => "LT",
                RightTrigger2 => "RT",
                other => return format!("{other:?}").replace("DPad", "Pad "),
            }
            .into(),
        }
    }
}

fn place_of(key: KeyCode) -> String {
    let name = format!("{key:?}");
    match ["Key", "Digit", "Arrow"].map(|prefix| name.strip_prefix(prefix)) {
        [Some(rest), ..] | [_, Some(rest), _] => rest.into(),
        [.., Some(way)] => format!("{way} arrow"),
        _ => name,
    }
}
