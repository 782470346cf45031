//! What each event sounds like.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::{ArenaEvent, Loot, Species},
    balance::{Balance, Sound, Source, Voice},
    game::view::heat,
};

/// The kind of a sound effect. `Spacing` keeps a gap between two effects of one group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundGroup {
    /// A hit on anyone but the player's side.
    Hit,
    /// A death on any side but the player's.
    Kill,
    /// An explosion.
    Blast,
    /// Points being picked up.
    Pickup,
    /// A hit on the player's side, or a dodge of one.
    Hurt,
    /// A theft, or a pickup of anything but points.
    Theft,
    /// The use of a power.
    Power,
    /// A major event: a cleared wave, a new level, an announced enemy or the player's death.
    Herald,
    /// A sound of the menus, which have their own volume.
    Menu,
}

/// A note to play. Sending it as a message plays it.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub struct SoundEffect {
    /// The group that the note belongs to.
    pub kind: SoundGroup,
    /// The note's voice, pitch and length.
    pub sound: Sound,
    /// The loudness, from 0 to 1 before the volume settings are applied.
    pub gain: f32,
}

const fn effect(kind: SoundGroup, gain: f32, voice: Voice, from: f32, to: f32, seconds: f32) -> SoundEffect {
    SoundEffect { kind, gain, sound: Sound { voice, from, to, seconds } }
}

impl SoundEffect {
    /// The sound of moving the focus in a menu.
    pub const MOVE: Self = effect(SoundGroup::Menu, 0.2, Voice::Pure, 880.0, 880.0, 0.04);
    /// The sound of making a choice in a menu.
    pub const CONFIRM: Self = effect(SoundGroup::Menu, 0.45, Voice::Pure, 660.0, 990.0, 0.1);
    /// The sound of trying a choice that is disabled.
    pub const REFUSE: Self = effect(SoundGroup::Menu, 0.5, Voice::Hollow, 180.0, 140.0, 0.14);
    /// The sound of clearing a wave.
    pub const CLEARED: Self = effect(SoundGroup::Herald, 0.9, Voice::Hollow, 330.0, 660.0, 0.6);
    /// The sound of gaining a level.
    pub const LEVEL_UP: Self = effect(SoundGroup::Herald, 0.6, Voice::Warble, 780.0, 1560.0, 0.3);

    /// Gives the sound of a hit, which is higher, louder and longer the greater its speed `multiplier` is.
    pub fn of_hit(multiplier: f32) -> Self {
        let force = heat::force(multiplier);
        let pitch = 190.0 * ops::exp2(2.0 * force);
        effect(SoundGroup::Hit, 0.2 + 0.55 * force, Voice::Hollow, pitch, 0.6 * pitch, 0.05 + 0.06 * force)
    }

    /// Gives the sound of `event`, or `None` if it is silent.
    pub fn of(balance: &Balance, event: &ArenaEvent) -> Option<Self> {
        Some(match *event {
            ArenaEvent::Hit(ref hit) if hit.target.is_player() => {
                effect(SoundGroup::Hurt, 1.0, Voice::Bright, 190.0, 70.0, 0.22)
            }
            ArenaEvent::Hit(ref hit) => Self::of_hit(hit.steps.speed.multiplier),
            ArenaEvent::Died { who, .. } if who.is_player() => {
                effect(SoundGroup::Herald, 1.0, Voice::Bright, 220.0, 40.0, 1.1)
            }
            ArenaEvent::Died { .. } => effect(SoundGroup::Kill, 0.3, Voice::Rush, 1500.0, 350.0, 0.09),
            ArenaEvent::Blast { .. } => effect(SoundGroup::Blast, 0.5, Voice::Rush, 420.0, 70.0, 0.22),
            ArenaEvent::Dodged { target, .. } if target.is_player() => {
                effect(SoundGroup::Hurt, 0.4, Voice::Rush, 900.0, 3200.0, 0.12)
            }
            ArenaEvent::PickedUp { loot: Loot::Points(_), .. } => {
                effect(SoundGroup::Pickup, 0.16, Voice::Pure, 1568.0, 1760.0, 0.05)
            }
            ArenaEvent::PickedUp { .. } => effect(SoundGroup::Theft, 0.7, Voice::Pure, 523.0, 1046.0, 0.22),
            ArenaEvent::Stole { victim, .. } if victim.is_player() => {
                effect(SoundGroup::Theft, 1.0, Voice::Hollow, 520.0, 170.0, 0.35)
            }
            ArenaEvent::Stole { .. } => effect(SoundGroup::Theft, 0.6, Voice::Pure, 1320.0, 1980.0, 0.14),
            ArenaEvent::Used { source: Source::Power(id), .. } => {
                Self { kind: SoundGroup::Power, sound: balance.powers.get(id)?.sound, gain: 0.9 }
            }
            ArenaEvent::Spawned { who, .. } => {
                let Species::Enemy(id) = who.species else { return None };
                balance.enemies.get(id).filter(|enemy| enemy.is_announced())?;
                effect(SoundGroup::Herald, 1.0, Voice::Bright, 147.0, 196.0, 0.7)
            }
            _ => return None,
        })
    }
}
