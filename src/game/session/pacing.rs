//! How real time becomes ticks, and which moment the picture shows.

use std::ops::Deref;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Session, debugging::DebugState, driver::Driver, pilot::Pilot, requests::SessionRequest};
use crate::{
    arena::{Position, WaveClock},
    game::{comfort::Comfort, frame::Frame},
    playthrough::timeline::StepSize,
    rules::TICK,
};

/// The most real seconds that one frame catches up. A slower machine gets a slower game, never a different one.
const MOST_CATCH_UP: f32 = 0.1;
/// The seconds from a wave's end until its screen comes, so that the last moment is seen.
const AFTERMATH: f32 = 1.0;
/// The seconds for which a bot or a replay shows a wave's summary.
const SUMMARY_TIME: f32 = 1.5;
/// The seconds for which a bot or a replay shows each choice.
const CHOICE_TIME: f32 = 0.5;
/// The seconds for which the picture freezes on a great blow.
const HIT_STOP: f32 = 0.09;

/// The clock that turns real time into ticks and times the pauses between waves.
#[derive(Resource)]
pub struct Pacing {
    /// Whether the pause menu has stopped the game.
    pub paused: bool,
    /// The seconds of play in a real second.
    pub speed: f32,
    /// The seconds of play in this frame.
    pub delta: f32,
    /// The seconds of play that no tick has taken yet.
    lag: f32,
    /// The seconds since the wave or the script ended.
    since_end: f32,
    /// The seconds since a bot or a replay last chose.
    since_choice: f32,
    /// The seconds of hit stop that are left.
    frozen_for: f32,
}

impl Default for Pacing {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, delta: 0.0, lag: 0.0, since_end: 0.0, since_choice: 0.0, frozen_for: 0.0 }
    }
}

impl Pacing {
    /// Starts the clock anew. A run that `is_between_waves` has no last moment to show first.
    pub fn restart(&mut self, is_between_waves: bool) {
        self.lag = 0.0;
        self.since_end = if is_between_waves { AFTERMATH } else { 0.0 };
    }

    /// Freezes the picture for a moment, to stress a great blow.
    pub fn hit_stop(&mut self) {
        self.frozen_for = HIT_STOP;
    }

    /// Whether the wave has ended long enough ago for its screen.
    pub fn has_settled(&self) -> bool {
        self.since_end >= AFTERMATH
    }

    /// Whether a bot or a replay is still showing the wave's summary.
    pub fn is_summing_up(&self) -> bool {
        self.since_end < AFTERMATH + SUMMARY_TIME
    }
}

/// The session as this frame shows it, which is usually between two ticks.
#[derive(SystemParam)]
pub struct Playback<'w> {
    session: Res<'w, Session>,
    /// The clock that turns real time into ticks.
    pub pacing: Res<'w, Pacing>,
    /// The debugger's halt and breakpoints.
    pub debugger: Res<'w, DebugState>,
}

impl Deref for Playback<'_> {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Playback<'_> {
    /// Gives how far the picture is from the previous tick to the latest, from 0 to 1. It is 1 while halted.
    pub fn blend(&self) -> f32 {
        if self.is_live() && self.debugger.halted.is_none() { (self.pacing.lag / TICK).min(1.0) } else { 1.0 }
    }

    /// Gives the moment that the picture shows, in ticks of this wave.
    pub fn now(&self) -> f32 {
        self.arena().resource::<WaveClock>().tick as f32 - 1.0 + self.blend() + self.pacing.since_end / TICK
    }

    /// Gives the seconds from the start of `tick` to the moment that the picture shows.
    pub fn since(&self, tick: u32) -> f32 {
        (self.now() + 1.0 - tick as f32) * TICK
    }

    /// Gives the position at which the picture shows the player.
    pub fn player_at(&self) -> Vec2 {
        self.arena().player::<Position>().between(self.blend())
    }
}

/// Advances the session in each frame.
pub fn plugin(app: &mut App) {
    app.init_resource::<Pacing>().add_systems(Update, advance.in_set(Frame::Play));
}

/// Turns the frame's time into ticks, or between waves into the choices of a bot or a replay.
pub fn advance(
    time: Res<Time<Real>>,
    comfort: Comfort,
    mut driver: Driver,
    mut requests: MessageWriter<SessionRequest>,
) {
    let pacing = &mut *driver.pacing;
    pacing.delta = 0.0;
    if pacing.paused || driver.debugger.halted.is_some() || (driver.session.is_attract() && comfort.is_calm()) {
        return;
    }
    let elapsed = time.delta_secs().min(MOST_CATCH_UP) * pacing.speed;
    pacing.delta = (elapsed - pacing.frozen_for).max(0.0);
    pacing.frozen_for = (pacing.frozen_for - elapsed).max(0.0);
    if driver.session.is_live() {
        pacing.lag += pacing.delta;
        while driver.pacing.lag >= TICK && driver.session.is_live() && driver.debugger.halted.is_none() {
            driver.pacing.lag -= TICK;
            if !driver.tick() {
                driver.debugger.halted.get_or_insert("The record ends here".into());
            }
        }
        return;
    }
    pacing.since_end += pacing.delta;
    match driver.session.pilot {
        Pilot::Attract(_) | Pilot::Range(_) if pacing.has_settled() => {
            requests.write(if driver.session.is_attract() { SessionRequest::Title } else { SessionRequest::Again });
        }
        _ if pacing.is_summing_up() => pacing.since_choice = 0.0,
        _ if pacing.since_choice < CHOICE_TIME => pacing.since_choice += pacing.delta,
        _ => {
            pacing.since_choice = 0.0;
            driver.run(StepSize::Step);
        }
    }
}
