//! The components of the things on a screen that can be chosen.

use bevy::prelude::*;

use crate::game::{screens::menu::MenuAction, storage::bindings::Input};

/// A node that can take the focus, and that sends its action when it is chosen.
#[derive(Component, Clone, Debug)]
#[require(Button)]
pub struct Choice {
    /// The action that choosing it sends.
    pub action: MenuAction,
    /// The choice's position on its screen, in the order drawn. `Page::choice` sets it.
    pub position: usize,
    /// Whether the choice has the focus as its screen opens. Of several, the earliest has it.
    pub is_first: bool,
    /// Whether the choice can be taken. A disabled one can still have the focus, to be read about.
    pub is_enabled: bool,
    /// Whether the choice is the selected one of its group.
    pub is_chosen: bool,
    /// The keys and buttons that take the choice wherever the focus is.
    pub shortcuts: Vec<Input>,
    /// The actions of left and right, if they change a value rather than move the focus.
    pub steps: Option<[MenuAction; 2]>,
}

/// A stepper's arrow, for the mouse alone. Keys reach the same action by the `steps` of the choice round it.
#[derive(Component)]
#[require(Button)]
pub struct Arrow(pub MenuAction);

impl<A: Into<MenuAction>> From<A> for Choice {
    fn from(action: A) -> Self {
        Self {
            action: action.into(),
            position: 0,
            is_first: false,
            is_enabled: true,
            is_chosen: false,
            shortcuts: Vec::new(),
            steps: None,
        }
    }
}

impl Choice {
    /// Sets whether the choice has the focus as its screen opens.
    pub fn first(self, is_first: bool) -> Self {
        Self { is_first, ..self }
    }

    /// Sets whether the choice can be taken.
    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Sets whether the choice is the selected one of its group.
    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    /// Adds a key as a shortcut.
    pub fn key(mut self, key: KeyCode) -> Self {
        self.shortcuts.push(Input::Key(key));
        self
    }

    /// Adds a gamepad button as a shortcut.
    pub fn pad(mut self, button: GamepadButton) -> Self {
        self.shortcuts.push(Input::Pad(button));
        self
    }

    /// Adds a digit key as a shortcut: 1 for `position` 0, and so on up to 6.
    pub fn digit(self, position: usize) -> Self {
        use KeyCode::*;
        let digits = [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6];
        if let Some(&key) = digits.get(position) { self.key(key) } else { self }
    }
}
