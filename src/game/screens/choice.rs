//! Something on a screen that can be chosen.

use bevy::prelude::*;

use super::Act;
use crate::game::bindings::Input;

#[derive(Component, Clone, Debug)]
#[require(Button)]
pub struct Choice {
    pub act: Act,
    /// In the order drawn.
    pub position: usize,
    /// It has the focus as its screen opens.
    pub is_first: bool,
    /// One that is not can still take the focus, to be read about.
    pub is_enabled: bool,
    /// It is the one of its group that is in force.
    pub is_chosen: bool,
    pub shortcuts: Vec<Input>,
    /// What left and right do on it.
    pub steps: Option<[Act; 2]>,
}

/// For the mouse alone. Keys reach the same act by the steps of the choice round it.
#[derive(Component)]
#[require(Button)]
pub struct Arrow(pub Act);

impl<A: Into<Act>> From<A> for Choice {
    fn from(act: A) -> Self {
        Self {
            act: act.into(),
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
    pub fn first(self, is_first: bool) -> Self {
        Self { is_first, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub fn chosen(self, is_chosen: bool) -> Self {
        Self { is_chosen, ..self }
    }

    pub fn key(mut self, key: KeyCode) -> Self {
        self.shortcuts.push(Input::Key(key));
        self
    }

    pub fn pad(mut self, button: GamepadButton) -> Self {
        self.shortcuts.push(Input::Pad(button));
        self
    }

    /// The key with the digit after `position` on it.
    pub fn digit(self, position: usize) -> Self {
        use KeyCode::*;
        [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6]
            .get(position)
            .into_iter()
            .fold(self, |choice, &key| choice.key(key))
    }
}
