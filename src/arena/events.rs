//! What the arena reports. The view picks the sparks.

use bevy::prelude::*;

use super::{Hit, Loot, Side, Who};
use crate::balance::{Giver, StatusId};

#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum ArenaEvent {
    Spawned {
        who: Who,
        at: Vec2,
    },
    /// An action took effect.
    Used {
        who: Who,
        giver: Giver,
        at: Vec2,
        aim: Vec2,
    },
    Hit(Hit),
    Dodged {
        attacker: Who,
        target: Who,
        at: Vec2,
    },
    Blocked {
        attacker: Who,
        target: Who,
        at: Vec2,
    },
    Stole {
        thief: Who,
        victim: Who,
        amount: f32,
        at: Vec2,
    },
    Applied {
        target: Who,
        status: StatusId,
        at: Vec2,
    },
    Rallied {
        status: StatusId,
        at: Vec2,
        radius: f32,
    },
    PickedUp {
        loot: Loot,
        at: Vec2,
    },
    Blast {
        side: Side,
        giver: Giver,
        at: Vec2,
        radius: f32,
    },
    Beam {
        side: Side,
        giver: Giver,
        from: Vec2,
        to: Vec2,
        width: f32,
    },
    ShotEnded {
        side: Side,
        giver: Giver,
        at: Vec2,
    },
    /// A `Spawn` effect took place.
    Hatched {
        who: Who,
        at: Vec2,
    },
    Died {
        who: Who,
        at: Vec2,
        velocity: Vec2,
        /// The points that it dropped.
        paid: f32,
    },
    /// A `Die` effect ended it.
    Spent {
        who: Who,
        at: Vec2,
    },
}

impl ArenaEvent {
    pub fn hit(&self) -> Option<&Hit> {
        if let Self::Hit(hit) = self { Some(hit) } else { None }
    }

    /// Whether it is one of those that come by the thousand in a horde, and that are not about the player.
    pub fn is_of_the_crowd(&self) -> bool {
        match self {
            Self::Hit(Hit { target: who, .. })
            | Self::Spawned { who, .. }
            | Self::Used { who, .. }
            | Self::Died { who, .. }
            | Self::Applied { target: who, .. } => who.side() == Side::Enemies,
            Self::Blast { side, .. } => *side == Side::Enemies,
            _ => false,
        }
    }
}

/// Events wait here until the arena's owner takes them.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Events(Vec<ArenaEvent>);
