//! The player's input for a tick. It is quantised, so that a record holds it exactly.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Aimed;
use crate::run::mix;

/// Steps in a metre of a point that is aimed at.
const AIM_STEPS: f32 = 16.0;

#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    pub x: i8,
    pub y: i8,
    /// By hand.
    pub presses: [bool; 2],
    /// It counts only with a press.
    pub aim: Aiming,
}

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aiming {
    #[default]
    Ahead,
    Toward(i8, i8),
    /// A point, from the player.
    At(i16, i16),
}

impl Aiming {
    pub fn toward(direction: Vec2) -> Self {
        let Intent { x, y, .. } = Intent::toward(direction.normalize_or_zero());
        Self::Toward(x, y)
    }

    pub fn at(offset: Vec2) -> Self {
        let steps = (offset * AIM_STEPS).round();
        Self::At(steps.x as i16, steps.y as i16)
    }
}

impl Intent {
    /// A direction of length 1 or more asks for top speed.
    pub fn toward(direction: Vec2) -> Self {
        let steps = (direction / direction.abs().max_element().max(1.0) * 127.0).round();
        Self { x: steps.x as i8, y: steps.y as i8, ..default() }
    }

    /// Without a press the aim is dropped, so that a moving mouse does not fill the record.
    pub fn pressing(self, presses: [bool; 2], aim: Aiming) -> Self {
        Self { presses, aim: if presses.contains(&true) { aim } else { Aiming::Ahead }, ..self }
    }

    /// Diagonals are no faster.
    pub fn walk(self) -> Vec2 {
        (Vec2::new(self.x.into(), self.y.into()) / 127.0).clamp_length_max(1.0)
    }

    pub(super) fn press(self, heading: Vec2) -> Aimed {
        match self.aim {
            Aiming::Ahead => Aimed { aim: heading, distance: None },
            Aiming::Toward(x, y) => Aimed { aim: Vec2::new(x.into(), y.into()).normalize_or(heading), distance: None },
            Aiming::At(x, y) => Aimed::at(Vec2::new(x.into(), y.into()) / AIM_STEPS, heading),
        }
    }

    pub fn mixed_into(self, hash: u64) -> u64 {
        let aim = match self.aim {
            Aiming::Ahead => [0; 3],
            Aiming::Toward(x, y) => [1, x.into(), y.into()],
            Aiming::At(x, y) => [2, x, y],
        };
        let own: [i16; 4] = [self.x.into(), self.y.into(), self.presses[0].into(), self.presses[1].into()];
        own.into_iter().chain(aim).fold(hash, |hash, part| mix(hash, part as u64))
    }
}
