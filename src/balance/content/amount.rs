//! Amounts that follow something about a body, such as its speed or its stacks of a status.

use bevy::reflect::Reflect;

use super::ids::StatusId;
use crate::{
    rules::Stat,
    schema::{DefaultValue, Flat, Limits},
};

/// Something about a body that an amount can follow, or a condition can test.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum Quantity {
    /// The sum of a stat. A link reads it from before any link, so links never feed each other.
    Stat(Stat),
    /// How fast the body moves, in m/s.
    Pace,
    /// The health that the body has left.
    Health,
    /// The percent of its health that the body lacks.
    MissingHealth,
    /// The points that the body carries.
    Points,
    /// The body's stacks of a status, which is 0 without it.
    Stacks(StatusId),
    /// How many of the body's weapons, powers and perks have this tag. Its character or its enemy's entry counts too.
    Held(String),
    /// How many foes are at most this many metres away, edge to edge.
    FoesWithin(#[reflect(@Limits(0.0, 30.0))] f32),
    /// How many waves the run has cleared.
    WavesCleared,
}

impl Quantity {
    /// Whether the quantity can change in any tick, and not only with the body's statuses.
    pub fn is_live(&self) -> bool {
        match self {
            Self::Pace | Self::Health | Self::MissingHealth | Self::Points | Self::FoesWithin(_) => true,
            Self::Stat(_) | Self::Stacks(_) | Self::Held(_) | Self::WavesCleared => false,
        }
    }
}

/// So much for each so much of a quantity.
#[derive(Reflect, Clone, Debug)]
pub struct Amount {
    /// How much is gained for each `per` of the quantity. Parts count too.
    #[reflect(@Limits(-1e6, 1e6))]
    pub gains: f32,
    /// How much of the quantity gives one `gains`.
    #[reflect(@Limits(0.001, 1e9), @DefaultValue("1"))]
    pub per: f32,
    /// What the amount follows.
    pub of: Quantity,
    /// The most that is gained or lost.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("1e9"))]
    pub at_most: f32,
}

impl Amount {
    /// Gives the amount when the quantity is at `value`.
    pub fn at(&self, value: f32) -> f32 {
        (self.gains * (value / self.per).clamp(-1e18, 1e18)).clamp(-self.at_most, self.at_most)
    }
}

/// A gain in one stat that follows a quantity.
#[derive(Reflect, Clone, Debug)]
pub struct Link {
    /// The stat that gains.
    pub stat: Stat,
    /// How much it gains.
    #[reflect(@Flat)]
    pub amount: Amount,
}
