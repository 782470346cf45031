//! A body's two power slots.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::*;

#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hand {
    /// The first power.
    #[default]
    Up,
    /// The second power.
    Down,
}

impl Hand {
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// A body's two powers.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pair {
    /// The Up power.
    pub up: Option<PowerId>,
    /// The Down power.
    pub down: Option<PowerId>,
}

impl Pair {
    pub fn get(self, hand: Hand) -> Option<PowerId> {
        [self.up, self.down][hand as usize]
    }

    /// Each hand that has a power, with that power.
    pub fn by_hand(self) -> impl Iterator<Item = (Hand, PowerId)> {
        Hand::BOTH.into_iter().filter_map(move |hand| Some((hand, self.get(hand)?)))
    }

    pub fn ids(self) -> impl Iterator<Item = PowerId> {
        self.up.into_iter().chain(self.down)
    }

    /// A power that the other hand holds changes places with this hand's.
    pub fn with(self, hand: Hand, power: PowerId) -> Self {
        let other = if self.get(hand.other()) == Some(power) { self.get(hand) } else { self.get(hand.other()) };
        match hand {
            Hand::Up => Self { up: Some(power), down: other },
            Hand::Down => Self { up: other, down: Some(power) },
        }
    }

    pub fn renamed(self, renames: &Renames) -> Self {
        Self { up: self.up.map(|id| renames.of(id)), down: self.down.map(|id| renames.of(id)) }
    }
}

impl Balance {
    /// Percent of a steal that the two keep off together.
    pub fn defense(&self, pair: Pair) -> f32 {
        crate::rules::combined_defense(
            pair.ids().filter_map(|id| self.powers.get(id)).map(|power| power.defense(&self.rules)),
        )
    }
}
