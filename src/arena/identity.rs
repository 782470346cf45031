//! How a body is named, also once it is gone: by its serial, its species and its side.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    balance::{Balance, EnemyId, PlanetId, Source},
    run::Run,
};

/// An entity's number in order of arrival, from the player's 0. Ties and checksums go by it, never by `Entity`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Serial(pub u32);

impl Serial {
    /// The player's serial, which is the first to be issued.
    pub const PLAYER: Self = Self(0);
}

/// The counter that holds the next serial.
#[derive(Resource, Reflect, Default)]
pub struct Serials(u32);

impl Serials {
    /// Gives the next serial.
    pub fn issue(&mut self) -> Serial {
        self.0 += 1;
        Serial(self.0 - 1)
    }
}

/// The side that a body or an attack fights for.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// The side of the player and its allies.
    Player,
    /// The side of all enemies, rivals and bosses included.
    Enemies,
}

impl Side {
    /// Gives the opposite side.
    pub fn foes(self) -> Self {
        match self {
            Self::Player => Self::Enemies,
            Self::Enemies => Self::Player,
        }
    }
}

/// What kind of body something is.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Species {
    /// The player.
    Player,
    /// An enemy with this entry in the balance.
    Enemy(EnemyId),
    /// An ally of the player's, with this entry in the balance.
    Ally(EnemyId),
    /// The dummy of a trial, which has no entry.
    Dummy,
    /// A fixture of this planet, which has no body.
    Planet(PlanetId),
}

impl Species {
    /// Gives the entry in `enemies.ron` that describes the body, if one does.
    pub fn entry(self) -> Option<EnemyId> {
        if let Self::Enemy(id) | Self::Ally(id) = self { Some(id) } else { None }
    }

    /// Gives the entry that stands for the species in `run`. A dummy has none.
    pub fn source(self, run: &Run) -> Option<Source> {
        match self {
            Self::Player => Some(Source::Character(run.character)),
            Self::Enemy(id) | Self::Ally(id) => Some(Source::Enemy(id)),
            Self::Planet(id) => Some(Source::Planet(id)),
            Self::Dummy => None,
        }
    }
}

/// Names a body, also once it is gone.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    /// The body's serial.
    pub serial: Serial,
    /// What kind of body it is.
    pub species: Species,
}

impl Who {
    /// Gives the body's name for a sentence: "the player", or an enemy's name with its serial.
    pub fn name(self, balance: &Balance) -> String {
        match self.species {
            Species::Player => "the player".into(),
            Species::Enemy(id) | Species::Ally(id) => {
                format!("{} #{}", balance.name_of(Source::Enemy(id)), self.serial.0)
            }
            Species::Dummy => format!("Dummy #{}", self.serial.0),
            Species::Planet(id) => format!("a fixture of {}", balance.name_of(Source::Planet(id))),
        }
    }

    /// Gives the side that the body fights for.
    pub fn side(self) -> Side {
        if matches!(self.species, Species::Player | Species::Ally(_)) { Side::Player } else { Side::Enemies }
    }

    /// Whether the body is the player itself.
    pub fn is_player(self) -> bool {
        self.species == Species::Player
    }
}
