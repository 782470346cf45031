//! What every body is made of, player or enemy.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    balance::{Balance, EnemyId, Giver, StatusId},
    rules::{StatMap, Stats},
};

/// Counts up from the player's 0, in order of arrival. Ties and checksums go by it, never by `Entity`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Serial(pub u32);

impl Serial {
    pub const PLAYER: Self = Self(0);
}

#[derive(Resource, Reflect, Default)]
pub struct Serials(u32);

impl Serials {
    pub fn issue(&mut self) -> Serial {
        self.0 += 1;
        Serial(self.0 - 1)
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    Player,
    Enemies,
}

impl Side {
    pub fn foes(self) -> Self {
        match self {
            Self::Player => Self::Enemies,
            Self::Enemies => Self::Player,
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Species {
    Player,
    Enemy(EnemyId),
}

/// Names a body, also once it is gone.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub serial: Serial,
    pub species: Species,
}

impl Who {
    pub fn name(self, balance: &Balance) -> String {
        match self.species {
            Species::Player => "the player".into(),
            Species::Enemy(id) => format!("{} #{}", balance.name_of(Giver::Enemy(id)), self.serial.0),
        }
    }

    pub fn side(self) -> Side {
        if self.species == Species::Player { Side::Player } else { Side::Enemies }
    }
}

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Identity {
    pub who: Who,
    /// The tick on which it arrived.
    pub born: u32,
    /// The points that its entry gives it.
    pub points: f32,
    /// It arrived after the wave's time was up. It pays nothing, so that a player cannot farm a boss's wave.
    pub is_late: bool,
}

#[derive(Component, Reflect)]
pub struct Player;

#[derive(Resource, Reflect)]
pub struct ThePlayer(pub Entity);

/// The wave goes on while this lives.
#[derive(Component, Reflect)]
pub struct Boss;

/// A boss or a rival, so that those are found without going through the crowd.
#[derive(Component, Reflect)]
pub struct Announced;

#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
pub struct Body {
    /// Metres.
    pub radius: f32,
    /// m/s.
    pub top_speed: f32,
}

/// Metres from the middle of the field.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Position {
    pub now: Vec2,
    /// As the last tick ended. The picture and shots' sweeps go between the two.
    pub before: Vec2,
}

impl Position {
    pub fn at(place: Vec2) -> Self {
        Self { now: place, before: place }
    }

    pub fn between(self, share: f32) -> Vec2 {
        self.before.lerp(self.now, share)
    }
}

/// The one velocity that combat reads, m/s. It is fixed before any of a tick's hits, and leaves
/// out the push that keeps a crowd apart.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref)]
pub struct Velocity(pub Vec2);

/// Where a body wants to go, written by keys, bots and brains alike.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
pub struct Steer {
    /// As a share of top speed.
    pub walk: Vec2,
    /// Where to look, if not along the way.
    pub face: Option<Vec2>,
}

/// The parts of a body's velocity.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Motion {
    /// m/s.
    pub walk: Vec2,
    /// m/s.
    pub knockback: Vec2,
    /// Share of `walk` that the crowd lets it have.
    pub drive: f32,
    /// A unit vector.
    pub heading: Vec2,
    /// Takes the place of its own steering: a dash, or the halt of a wind-up.
    pub forced: Option<Forced>,
    /// m/s that sharp turns have added.
    pub surge: f32,
    /// Metres that it will blink as the next tick starts.
    pub blink: Vec2,
}

impl Motion {
    /// Holds the body still for this many ticks. Knockback still moves it.
    pub fn halt(&mut self, ticks: u32) {
        self.forced = Some(Forced { velocity: Vec2::ZERO, ticks });
    }
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Forced {
    /// m/s.
    pub velocity: Vec2,
    pub ticks: u32,
}

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Health {
    pub current: f32,
    pub fate: Fate,
    /// Ticks for which no hit lands on it.
    pub safe_ticks: u32,
    /// The tick of the latest hit.
    pub hurt_on: Option<u32>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Alive,
    Killed,
    /// Ended by a `Die` effect, which pays nobody.
    Spent,
}

impl Health {
    pub fn is_alive(&self) -> bool {
        self.fate == Fate::Alive
    }

    pub fn can_be_hit(&self) -> bool {
        self.is_alive() && self.safe_ticks == 0
    }

    pub fn heal(&mut self, amount: f32, stats: &Stats) {
        if self.is_alive() {
            self.current = (self.current + amount).min(stats.full_health());
        }
    }
}

#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct Aura(pub f32);

/// A body's stats from all their sources, difficulty included.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref)]
pub struct Totals(pub Stats);

/// Stats that a scenario or an edit gave this one body.
#[derive(Component, Reflect, Clone, Debug, Default)]
pub struct Bonus(pub StatMap);

#[derive(Component, Reflect, Clone, Debug, Default, Deref, DerefMut)]
pub struct Statuses(pub Vec<Dose>);

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Dose {
    pub status: StatusId,
    pub ticks: u32,
}

impl Statuses {
    pub fn has(&self, status: StatusId) -> bool {
        self.iter().any(|dose| dose.status == status)
    }
}
