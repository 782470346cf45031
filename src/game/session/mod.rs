//! The playthrough in the window: who plays it, how fast, and what is kept of it.
//!
//! `Session` is the timeline and its pilot. Pacing, recording, saving and debugging each keep a resource of their own
//! beside it. Only the `Driver` takes steps. Higher layers send a `SessionRequest` or a `DebugRequest`, read the
//! present through `Playback`, and learn what happened from `PlayEvent`s.

pub mod debugging;
pub mod driver;
pub mod events;
mod leaving;
pub mod pacing;
pub mod pilot;
pub mod recording;
mod reloading;
pub mod requests;
pub mod saving;
mod starting;

use bevy::prelude::*;

use self::{events::PlayEvent, pilot::Pilot};
use crate::{
    arena::Arena,
    balance::Balance,
    playthrough::{Phase, Playthrough, timeline::Timeline},
};

/// The playthrough with its past, and who plays it. It exists once there is a balance to play by.
#[derive(Resource)]
pub struct Session {
    /// The playthrough and its log.
    pub timeline: Timeline,
    /// Who makes the playthrough's steps.
    pub pilot: Pilot,
}

/// Adds all parts of the session.
pub fn plugin(app: &mut App) {
    app.add_message::<PlayEvent>().add_plugins((
        requests::plugin,
        reloading::plugin,
        leaving::plugin,
        pacing::plugin,
        debugging::plugin,
        recording::plugin,
        saving::plugin,
    ));
}

impl Session {
    /// Begins a timeline at `play`.
    pub fn new(play: Playthrough, pilot: Pilot) -> Self {
        Self { timeline: Timeline::new(play), pilot }
    }

    /// Gives the playthrough at the moment that is shown.
    pub fn play(&self) -> &Playthrough {
        self.timeline.play()
    }

    /// Gives the arena at the moment that is shown.
    pub fn arena(&self) -> &Arena {
        self.play().arena()
    }

    /// Gives the balance that the playthrough is using.
    pub fn balance(&self) -> &Balance {
        self.play().balance()
    }

    /// Whether this is the bot's game behind the title screen.
    pub fn is_attract(&self) -> bool {
        matches!(self.pilot, Pilot::Attract(_))
    }

    /// Whether a person is the pilot, and no logged steps lie ahead.
    pub fn is_person_in_control(&self) -> bool {
        matches!(self.pilot, Pilot::Person) && self.timeline.upcoming().is_none()
    }

    /// Whether the next tick's intent is a person's.
    pub fn takes_controls(&self) -> bool {
        matches!(self.pilot, Pilot::Person | Pilot::Range(_)) && self.is_live()
    }

    /// Whether ticks are still to come in this arena.
    pub fn is_live(&self) -> bool {
        match &self.pilot {
            Pilot::Script(runner) => !runner.is_over() || self.timeline.upcoming().is_some(),
            _ => self.play().phase() == Phase::Fighting,
        }
    }
}
