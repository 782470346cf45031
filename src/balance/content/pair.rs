//! A body's two power slots.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::ids::PowerId;
use crate::balance::{Balance, editing::renames::Renames};

/// One of a body's two power slots.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Hand {
    /// The first power.
    #[default]
    Up,
    /// The second power.
    Down,
}

impl Hand {
    /// Both hands, in the order of `hand as usize`.
    pub const BOTH: [Self; 2] = [Self::Up, Self::Down];

    /// Gives the opposite hand.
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
    /// Gives the power in `hand`, if there is one.
    pub fn get(self, hand: Hand) -> Option<PowerId> {
        [self.up, self.down][hand as usize]
    }

    /// Gives each hand that has a power, with that power.
    pub fn by_hand(self) -> impl Iterator<Item = (Hand, PowerId)> {
        Hand::BOTH.into_iter().filter_map(move |hand| Some((hand, self.get(hand)?)))
    }

    /// Gives the powers that are held, Up first.
    pub fn ids(self) -> impl Iterator<Item = PowerId> {
        self.up.into_iter().chain(self.down)
    }

    /// Gives the pair with `power` in `hand`. If the other hand holds that power, the two hands swap.
    pub fn with(self, hand: Hand, power: PowerId) -> Self {
        let other = if self.get(hand.other()) == Some(power) { self.get(hand) } else { self.get(hand.other()) };
        match hand {
            Hand::Up => Self { up: Some(power), down: other },
            Hand::Down => Self { up: other, down: Some(power) },
        }
    }

    /// Gives the pair with the ids that its powers have after a reload.
    pub fn renamed(self, renames: &Renames) -> Self {
        Self { up: self.up.map(|id| renames.of(id)), down: self.down.map(|id| renames.of(id)) }
    }
}

impl Balance {
    /// Gives the combined defense of the pair: the percent of a steal that it prevents.
    pub fn defense(&self, pair: Pair) -> f32 {
        let powers = pair.ids().filter_map(|id| self.powers.get(id));
        crate::rules::combined_defense(powers.map(|power| power.defense(&self.rules)))
    }
}
