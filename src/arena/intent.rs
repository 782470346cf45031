//! The player's input for a tick. It is quantised, so that a record holds it exactly.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::run::mix;

/// The steps in a metre to which a point that is aimed at is rounded.
const AIM_STEPS: f32 = 16.0;

/// What the player does in a tick, whether keys, a bot or a record decide it.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intent {
    /// The walk along the x axis, from -127 to 127.
    pub x: i8,
    /// The walk along the y axis, from -127 to 127.
    pub y: i8,
    /// Whether each power is pressed, indexed by `Hand`.
    pub presses: [bool; 2],
    /// Where the pressed powers are aimed. The aim counts only with a press.
    pub aim: Aiming,
}

/// Where the player aims a power.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aiming {
    /// Along the player's heading.
    #[default]
    Ahead,
    /// In a direction, whose x and y go from -127 to 127.
    Toward(i8, i8),
    /// At a point, as an offset from the player in sixteenths of a metre.
    At(i16, i16),
}

impl Aiming {
    /// Aims in a direction.
    pub fn toward(direction: Vec2) -> Self {
        let Intent { x, y, .. } = Intent::toward(direction.normalize_or_zero());
        Self::Toward(x, y)
    }

    /// Aims at the point that is `offset` metres from the player.
    pub fn at(offset: Vec2) -> Self {
        let steps = (offset * AIM_STEPS).round();
        Self::At(steps.x as i16, steps.y as i16)
    }
}

impl Intent {
    /// Makes the intent to walk in a direction. A length of 1 or more asks for top speed.
    pub fn toward(direction: Vec2) -> Self {
        let steps = (direction / direction.abs().max_element().max(1.0) * 127.0).round();
        Self { x: steps.x as i8, y: steps.y as i8, ..default() }
    }

    /// Adds presses and their aim. Without a press the aim is dropped, so that a moving mouse does not fill the record.
    pub fn pressing(self, presses: [bool; 2], aim: Aiming) -> Self {
        Self { presses, aim: if presses.contains(&true) { aim } else { Aiming::Ahead }, ..self }
    }

    /// Gives the walk as a share of top speed. Diagonals are no faster.
    pub fn walk(self) -> Vec2 {
        (Vec2::new(self.x.into(), self.y.into()) / 127.0).clamp_length_max(1.0)
    }

    /// Gives the aim of a press by a body that faces along `heading`.
    pub(crate) fn press(self, heading: Vec2) -> Aimed {
        match self.aim {
            Aiming::Ahead => Aimed { aim: heading, distance: None },
            Aiming::Toward(x, y) => Aimed { aim: Vec2::new(x.into(), y.into()).normalize_or(heading), distance: None },
            Aiming::At(x, y) => Aimed::at(Vec2::new(x.into(), y.into()) / AIM_STEPS, heading),
        }
    }

    /// Gives `hash` with every part of the intent mixed in.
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

/// The aim of a press.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Aimed {
    /// The direction, as a unit vector.
    pub aim: Vec2,
    /// The metres to the point that is aimed at, if the aim is at a point.
    pub distance: Option<f32>,
}

impl Aimed {
    /// Aims at the point that is `offset` metres away. A zero offset takes the direction `otherwise`.
    pub fn at(offset: Vec2, otherwise: Vec2) -> Self {
        Self { aim: offset.normalize_or(otherwise), distance: Some(offset.length()) }
    }
}
