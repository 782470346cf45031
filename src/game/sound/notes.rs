//! What each event sounds like.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{ArenaEvent, Loot, Side, Species},
    balance::{Balance, Giver, Sound, Voice::*},
    game::view::heat,
};

/// Notes of one kind do not crowd each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Hit,
    Kill,
    Blast,
    Pickup,
    Hurt,
    Theft,
    Power,
    Herald,
    Menu,
}

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub kind: Kind,
    pub sound: Sound,
    /// From 0 to 1.
    pub gain: f32,
}

const fn note(kind: Kind, gain: f32, voice: crate::balance::Voice, from: f32, to: f32, seconds: f32) -> Note {
    Note { kind, gain, sound: Sound { voice, from, to, seconds } }
}

impl Note {
    pub const MOVE: Self = note(Kind::Menu, 0.2, Pure, 880.0, 880.0, 0.04);
    pub const CONFIRM: Self = note(Kind::Menu, 0.45, Pure, 660.0, 990.0, 0.1);
    pub const REFUSE: Self = note(Kind::Menu, 0.5, Hollow, 180.0, 140.0, 0.14);
    pub const CLEARED: Self = note(Kind::Herald, 0.9, Hollow, 330.0, 660.0, 0.6);
    pub const LEVEL_UP: Self = note(Kind::Herald, 0.6, Warble, 780.0, 1560.0, 0.3);

    /// Higher, louder and longer, the more speed made of it.
    pub fn of_hit(multiplier: f32) -> Self {
        let force = heat::force(multiplier);
        let pitch = 190.0 * ops::exp2(2.0 * force);
        note(Kind::Hit, 0.2 + 0.55 * force, Hollow, pitch, 0.6 * pitch, 0.05 + 0.06 * force)
    }

    pub fn of(balance: &Balance, event: &ArenaEvent) -> Option<Self> {
        Some(match *event {
            ArenaEvent::Hit(ref hit) if hit.target.side() == Side::Player => {
                note(Kind::Hurt, 1.0, Bright, 190.0, 70.0, 0.22)
            }
            ArenaEvent::Hit(ref hit) => Self::of_hit(hit.steps.speed.multiplier),
            ArenaEvent::Died { who, .. } if who.side() == Side::Player => {
                note(Kind::Herald, 1.0, Bright, 220.0, 40.0, 1.1)
            }
            ArenaEvent::Died { .. } => note(Kind::Kill, 0.3, Rush, 1500.0, 350.0, 0.09),
            ArenaEvent::Blast { .. } => note(Kind::Blast, 0.5, Rush, 420.0, 70.0, 0.22),
            ArenaEvent::Dodged { target, .. } if target.side() == Side::Player => {
                note(Kind::Hurt, 0.4, Rush, 900.0, 3200.0, 0.12)
            }
            ArenaEvent::PickedUp { loot: Loot::Points(_), .. } => note(Kind::Pickup, 0.16, Pure, 1568.0, 1760.0, 0.05),
            ArenaEvent::PickedUp { .. } => note(Kind::Theft, 0.7, Pure, 523.0, 1046.0, 0.22),
            ArenaEvent::Stole { victim, .. } if victim.side() == Side::Player => {
                note(Kind::Theft, 1.0, Hollow, 520.0, 170.0, 0.35)
            }
            ArenaEvent::Stole { .. } => note(Kind::Theft, 0.6, Pure, 1320.0, 1980.0, 0.14),
            ArenaEvent::Used { giver: Giver::Power(id), .. } => {
                Self { kind: Kind::Power, sound: balance.powers.get(id)?.sound, gain: 0.9 }
            }
            ArenaEvent::Spawned { who, .. } => {
                let Species::Enemy(id) = who.species else { return None };
                balance.enemies.get(id).filter(|enemy| enemy.is_announced())?;
                note(Kind::Herald, 1.0, Bright, 147.0, 196.0, 0.7)
            }
            _ => return None,
        })
    }
}
