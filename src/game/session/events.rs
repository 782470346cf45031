//! What the view and the screens are told of each step.

use bevy::prelude::*;

use crate::{
    arena::{ArenaEvent, Hit, Side},
    rules::SpeedLaw,
};

/// The number of events in a tick above which the view gets only a sample. This many already fill its pools.
const MOST_EVENTS: usize = 2000;

/// Something that has happened in the session, for the view, the sound and the screens to show.
#[derive(Message, Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly all are arena events")]
pub enum PlayEvent {
    /// A new arena has replaced the old one.
    WaveStarted,
    /// The timeline has jumped to another moment of the wave.
    Jumped,
    /// The player has cleared the wave.
    WaveCleared,
    /// The run has switched to a new balance.
    Reloaded,
    /// A step was taken between waves: a choice, a reload or a retry.
    Chose,
    /// An event of the tick that has just been played.
    Arena(ArenaEvent),
}

impl PlayEvent {
    /// Whether the picture jumps here, so that the view must forget its trails, sparks and the like.
    pub fn is_a_cut(&self) -> bool {
        matches!(self, Self::WaveStarted | Self::Jumped)
    }
}

/// Whether `hit` is a melee hit by the player at over 35 m/s, which only a dash into a charge reaches.
pub fn is_great_blow(hit: &Hit) -> bool {
    hit.attacker.side() == Side::Player
        && hit.steps.approach.kind == SpeedLaw::Melee
        && hit.steps.speed.relative_speed > 35.0
}

/// Picks the events of a tick that the view is told of: all that concern the player, and a sample of the crowd's.
pub fn sample(events: &[ArenaEvent]) -> impl Iterator<Item = PlayEvent> {
    let every = events.len().div_ceil(MOST_EVENTS);
    let told = events.iter().enumerate().filter(move |(index, event)| index % every == 0 || !event.is_of_the_crowd());
    told.map(|(_, event)| PlayEvent::Arena(event.clone()))
}
