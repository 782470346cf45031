//! The events that the arena reports. They say what happened, and the view decides how to show it.

use bevy::prelude::*;

use super::{
    hit::Hit,
    identity::{Side, Who},
};
use crate::balance::{Source, StatusId};

/// Something that happened in a tick.
#[derive(Reflect, Clone, Debug, PartialEq)]
pub enum ArenaEvent {
    /// A body arrived on the field.
    Spawned {
        /// The body that arrived.
        who: Who,
        /// Where the body arrived.
        at: Vec2,
    },
    /// An action took effect.
    Used {
        /// The body that used the action.
        who: Who,
        /// The entry that the action belongs to.
        source: Source,
        /// Where the action took effect.
        at: Vec2,
        /// The direction of the use.
        aim: Vec2,
    },
    /// A hit landed.
    Hit(Hit),
    /// The hit before this event was fatal.
    Killed {
        /// The body whose hit was fatal.
        attacker: Who,
        /// The entry that the fatal attack came from.
        source: Source,
        /// The body that was killed.
        target: Who,
    },
    /// A power struck a foe who did not dodge.
    PowerLanded {
        /// The body that used the power.
        attacker: Who,
        /// The power.
        source: Source,
        /// The attack's number, which tells one use from another.
        number: u64,
    },
    /// A body dodged an attack.
    Dodged {
        /// The body that attacked.
        attacker: Who,
        /// The body that dodged.
        target: Who,
        /// Where the attack would have struck.
        at: Vec2,
    },
    /// A body blocked an attack or turned a shot back.
    Blocked {
        /// The body that attacked.
        attacker: Who,
        /// The body that blocked.
        target: Who,
        /// Where the attack was stopped.
        at: Vec2,
    },
    /// An attack that steals struck a body.
    Stole {
        /// The body that attacked.
        thief: Who,
        /// The body that was robbed.
        victim: Who,
        /// The entry that the attack came from.
        source: Source,
        /// The points that were taken, which can be 0.
        amount: f32,
        /// Whether the thief was a dead enemy, so that the victim has the points back.
        is_returned: bool,
        /// Where the attack struck.
        at: Vec2,
    },
    /// An effect gave a body a status.
    Applied {
        /// The body that got the status.
        target: Who,
        /// The status.
        status: StatusId,
        /// Where the effect took place.
        at: Vec2,
    },
    /// A `Rally` effect gave a status to its user's allies in a circle.
    Rallied {
        /// The status.
        status: StatusId,
        /// The centre of the circle.
        at: Vec2,
        /// The radius in metres.
        radius: f32,
    },
    /// The player picked up a drop.
    PickedUp {
        /// What the drop held.
        loot: Loot,
        /// Where the player stood.
        at: Vec2,
    },
    /// The wave was cleared, and the player got some or all of a drop that still lay about.
    SweptUp {
        /// What the player got.
        loot: Loot,
        /// The points of that drop that are lost.
        left_behind: f32,
    },
    /// The wave was cleared, and the living rivals left.
    Escaped {
        /// The points that the rivals took with them.
        points: f32,
    },
    /// An attack struck everything in a circle.
    Blast {
        /// The attacker's side.
        side: Side,
        /// The entry that the attack came from.
        source: Source,
        /// The centre of the circle.
        at: Vec2,
        /// The radius in metres.
        radius: f32,
    },
    /// An attack struck everything along a line.
    Beam {
        /// The attacker's side.
        side: Side,
        /// The entry that the attack came from.
        source: Source,
        /// The start of the line.
        from: Vec2,
        /// The end of the line.
        to: Vec2,
        /// The width in metres.
        width: f32,
    },
    /// A shot came to its end.
    ShotEnded {
        /// The side that the shot flew for.
        side: Side,
        /// The entry that the shot came from.
        source: Source,
        /// Where the shot ended.
        at: Vec2,
    },
    /// A `Spawn` effect took place.
    Hatched {
        /// The body that used the effect.
        who: Who,
        /// Where the effect took place.
        at: Vec2,
    },
    /// A `Heal` effect took place.
    Healed {
        /// The body that was healed.
        who: Who,
        /// The health that the effect gave, with what the body had no room for.
        amount: f32,
    },
    /// A body died.
    Died {
        /// The body that died.
        who: Who,
        /// Where the body died.
        at: Vec2,
        /// The body's last velocity in m/s.
        velocity: Vec2,
        /// The points that the body dropped.
        paid: f32,
    },
    /// A `Die` effect ended a body.
    Spent {
        /// The body that ended.
        who: Who,
        /// Where the body ended.
        at: Vec2,
    },
}

impl ArenaEvent {
    /// Gives the hit, if the event is one.
    pub fn hit(&self) -> Option<&Hit> {
        if let Self::Hit(hit) = self { Some(hit) } else { None }
    }

    /// Whether the event is of a kind that comes by the thousand in a horde, so that the view may skip some.
    pub fn is_of_the_crowd(&self) -> bool {
        match self {
            Self::Hit(Hit { target: who, .. })
            | Self::Spawned { who, .. }
            | Self::Used { who, .. }
            | Self::Died { who, .. }
            | Self::Applied { target: who, .. } => who.side() == Side::Enemies,
            Self::Blast { side, .. } => *side == Side::Enemies,
            Self::Killed { .. } | Self::PowerLanded { .. } | Self::SweptUp { .. } => true,
            _ => false,
        }
    }
}

/// The events that wait for the arena's owner to take them.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Events {
    #[deref]
    waiting: Vec<ArenaEvent>,
    /// How many of the waiting events the statistics have counted.
    counted: usize,
}

impl Events {
    /// Gives the events that have come since the last call.
    pub fn take_uncounted(&mut self) -> &[ArenaEvent] {
        &self.waiting[std::mem::replace(&mut self.counted, self.waiting.len())..]
    }

    /// Moves every event into `taken`, in place of what that held.
    pub fn hand_over(&mut self, taken: &mut Vec<ArenaEvent>) {
        taken.clear();
        std::mem::swap(taken, &mut self.waiting);
        self.counted = 0;
    }
}

/// What a drop holds.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Loot {
    /// This many points.
    Points(f32),
    /// A heart, which heals the player.
    Heart,
    /// This many crates.
    Crates(u32),
}
