//! What the debugger asks of the session: halting, stepping, winding back and taking over.

use std::time::Duration;

use bevy::prelude::*;

use super::{driver::Driver, pacing, pilot::Pilot};
use crate::{
    arena::{ArenaEvent, Difference, Edit, Snapshot, WaveClock},
    game::{frame::Frame, storage::balance_store::BalanceStore},
    playthrough::{
        Step,
        timeline::{Breakpoints, Moment, StepSize},
    },
    rules::TICK,
};

/// The reason that is shown for a halt that no breakpoint caused.
const BY_HAND: &str = "Halted";
/// The time in each frame that a seek may take. It is long, since nothing moves meanwhile but the progress bar.
const SEEK_SLICE: Duration = Duration::from_millis(50);
/// The time in each frame that preparing for a step back may take.
const PARKING_SLICE: Duration = Duration::from_millis(10);

/// A request from the debugger. All but `Resume` and `TakeOver` leave the session halted.
#[derive(Message, Clone, Debug)]
pub enum DebugRequest {
    /// Halts the session where it is.
    Halt,
    /// Lets the session run on.
    Resume,
    /// Runs the next system of the tick.
    System,
    /// Runs this many ticks, or up to a breakpoint.
    Ticks(u32),
    /// Goes back by one system or step.
    Back(StepSize),
    /// Goes to this moment of the timeline, which may take several frames.
    Seek(Moment),
    /// Gives up a seek that is under way.
    CancelSeek,
    /// Drops the timeline's future, and gives the controls to a person, under the current balance.
    TakeOver,
    /// Drops the timeline's future, and changes the arena by hand.
    Edit(Edit),
}

/// Where the debugger has halted the session, or would.
#[derive(Resource, Default)]
pub struct DebugState {
    /// Why the session is halted, while it is.
    pub halted: Option<String>,
    /// The conditions that halt the session.
    pub breakpoints: Breakpoints,
}

/// What the latest step did.
#[derive(Resource, Default)]
pub struct LastStep {
    /// A system's name, or a number of ticks. Empty if there is no step to show.
    pub what: String,
    /// The changes that the step made to the arena's world.
    pub differences: Vec<Difference>,
    /// The events that the step caused.
    pub events: Vec<ArenaEvent>,
}

/// Handles the debugger's requests after the frame's ticks.
pub fn plugin(app: &mut App) {
    app.add_message::<DebugRequest>()
        .init_resource::<LastStep>()
        .init_resource::<DebugState>()
        .add_systems(Update, (handle_debug_requests, follow_seek).chain().after(pacing::advance).in_set(Frame::Play));
}

impl Driver<'_> {
    fn log_position(&self) {
        let arena = self.session.arena();
        let pipeline = arena.pipeline();
        let tick = arena.resource::<WaveClock>().tick;
        info!("halted at tick {tick}, cursor {}, before {}", pipeline.cursor(), pipeline.next_system());
    }

    fn step_system(&mut self) -> LastStep {
        let arena = self.session.arena();
        let mut is_same_arena = true;
        let what = arena.pipeline().next_system().into();
        let seen = arena.events().len();
        let before = Snapshot::of(arena.world());
        // Choices, edits and reloads on the way are not systems.
        while let Some(progress) = self.run(StepSize::System) {
            is_same_arena &= !progress.began_wave;
            if progress.ended_tick || self.session.timeline.now().system > 0 {
                let events = self.session.play().events_since(seen, progress.ended_tick).into();
                let differences = before.differences(self.session.arena().world());
                return if is_same_arena { LastStep { what, differences, events } } else { LastStep::default() };
            }
        }
        LastStep::default()
    }

    fn step_ticks(&mut self, count: u32) -> LastStep {
        let before = Snapshot::of(self.session.arena().world());
        let wave = self.session.play().run().waves_cleared;
        let mut events = Vec::new();
        let mut done = 0;
        self.debugger.halted = None;
        while done < count && self.tick() {
            events.extend_from_slice(self.session.play().events());
            done += 1;
        }
        self.pacing.delta = done as f32 * TICK;
        let is_same_wave = self.session.play().run().waves_cleared == wave;
        let differences = if is_same_wave { before.differences(self.session.arena().world()) } else { Vec::new() };
        LastStep { what: if done == 1 { "1 tick".into() } else { format!("{done} ticks") }, differences, events }
    }
}

fn handle_debug_requests(
    mut requests: MessageReader<DebugRequest>,
    mut driver: Driver,
    mut last: ResMut<LastStep>,
    store: Res<BalanceStore>,
) {
    for request in requests.read() {
        if !matches!(request, DebugRequest::Back(_) | DebugRequest::Seek(_)) {
            driver.session.timeline.cancel_seek();
        }
        driver.pacing.paused = false;
        driver.debugger.halted = Some(BY_HAND.into());
        match *request {
            DebugRequest::Halt | DebugRequest::CancelSeek => {}
            DebugRequest::Resume => {
                driver.debugger.halted = None;
                *last = LastStep::default();
            }
            DebugRequest::System => *last = driver.step_system(),
            DebugRequest::Ticks(count) => {
                *last = driver.step_ticks(count);
                driver.debugger.halted.get_or_insert(BY_HAND.into());
            }
            DebugRequest::Back(step_size) => {
                *last = LastStep::default();
                let timeline = &mut driver.session.timeline;
                if timeline.earlier(step_size).is_some_and(|moment| timeline.seek(moment)) {
                    driver.jumped();
                }
            }
            DebugRequest::Seek(moment) => {
                *last = LastStep::default();
                if driver.session.timeline.seek(moment) {
                    driver.jumped();
                }
            }
            DebugRequest::TakeOver => {
                driver.take_over(&store);
                if let Pilot::Bot(_) = driver.session.pilot {
                    // The open record says that a bot played, so the person's play goes into a new one.
                    driver.recording.restart(&mut driver.session.timeline);
                }
                if let Pilot::Bot(_) | Pilot::Script(_) = driver.session.pilot {
                    driver.session.pilot = Pilot::Person;
                }
                driver.debugger.halted = None;
                info!("took over the controls");
            }
            DebugRequest::Edit(ref edit) => {
                driver.take_over(&store);
                driver.step(Step::Edit(edit.clone()));
            }
        }
        driver.take_pending();
        if driver.debugger.halted.is_some() && driver.session.timeline.seek_progress().is_none() {
            driver.log_position();
        }
    }
}

/// Works on a seek, and takes up its result. While the session is halted, prepares for a step back.
fn follow_seek(mut driver: Driver) {
    if driver.session.timeline.arrive(SEEK_SLICE) {
        driver.jumped();
        driver.log_position();
    }
    if driver.debugger.halted.is_some() {
        driver.session.timeline.prepare_to_step_back(PARKING_SLICE);
    }
}
