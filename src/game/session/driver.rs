//! Takes the session's steps, and tells the other parts what came of each.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Session,
    debugging::DebugState,
    events::{PlayEvent, is_great_blow, sample},
    pacing::Pacing,
    pilot::Pilot,
    recording::Recording,
    saving::SaveState,
};
use crate::{
    arena::ArenaEvent,
    balance::Balance,
    game::{input::player_input::PlayerInput, notice::Notice, storage::balance_store::BalanceStore},
    playthrough::{
        Phase, Step,
        scenario::Scenario,
        timeline::{Progress, StepSize},
    },
    record::Recorder,
};

/// The one way to step the session or to replace it.
#[derive(SystemParam)]
pub struct Driver<'w> {
    /// The timeline and its pilot.
    pub session: ResMut<'w, Session>,
    /// The clock that turns real time into ticks.
    pub pacing: ResMut<'w, Pacing>,
    /// The debugger's halt and breakpoints.
    pub debugger: ResMut<'w, DebugState>,
    /// The run's record.
    pub recording: ResMut<'w, Recording>,
    /// The run's save.
    pub save: ResMut<'w, SaveState>,
    /// Where the user is told of a failure.
    pub notices: MessageWriter<'w, Notice>,
    input: ResMut<'w, PlayerInput>,
    events: MessageWriter<'w, PlayEvent>,
}

impl Driver<'_> {
    /// Finishes this session's record, and begins `next` with nothing paused, halted or saved.
    pub fn replace(&mut self, next: Session) {
        self.recording.stop(&mut self.session.timeline);
        if matches!(next.pilot, Pilot::Person | Pilot::Bot(_) | Pilot::Script(_)) {
            *self.recording = Recording::Wanted { took_over: false };
        }
        *self.session = next;
        *self.pacing = Pacing::default();
        *self.debugger = DebugState::default();
        *self.save = SaveState { is_due: true, ..default() };
        self.begin_wave();
    }

    /// Takes a step now, or leaves it pending until the timeline is at its end and between ticks.
    pub fn step(&mut self, step: Step) {
        self.session.timeline.queue(step);
        self.take_pending();
    }

    /// Takes the steps that have waited for the end of the timeline, up to the first tick.
    pub fn take_pending(&mut self) {
        while self.session.timeline.upcoming().is_none()
            && self.session.timeline.pending().next().is_some_and(|step| !matches!(step, Step::Tick(_)))
        {
            self.run(StepSize::Step);
        }
    }

    /// Runs to the end of a tick. Says whether it got there and may go on.
    pub fn tick(&mut self) -> bool {
        while let Some(progress) = self.run(StepSize::Step) {
            if progress.ended_tick || self.debugger.halted.is_some() {
                return self.debugger.halted.is_none();
            }
        }
        false
    }

    /// Runs one system or step, and halts if a breakpoint says so. Gives `None` if there is nothing to run.
    ///
    /// When the timeline has run out, the pilot makes the next steps.
    pub fn run(&mut self, size: StepSize) -> Option<Progress> {
        let Session { timeline, pilot } = &mut *self.session;
        if timeline.is_waiting() {
            for step in pilot.next_steps(timeline.play(), self.input.take_step()) {
                timeline.queue(step);
            }
        }
        let before = timeline.play().phase();
        let breakpoints = &self.debugger.breakpoints;
        let (progress, reason) =
            Recorder::guard(self.recording.recorder(), timeline, |timeline| breakpoints.run(timeline, size))?;
        if let Some(reason) = reason {
            info!("halted: {reason}");
            self.debugger.halted = Some(reason);
        }
        self.report(progress, before);
        Some(progress)
    }

    /// Switches the run to a new balance. A scenario's own entries and overrides go on top of that balance.
    pub fn reload(&mut self, balance: &Arc<Balance>) {
        let staged = self.session.balance().raw.scenario.clone().map(|file| Scenario::load(file, balance.raw.clone()));
        match staged.map_or(Ok(balance.clone()), |scenario| scenario.map(|scenario| scenario.balance)) {
            Ok(balance)
                if Arc::ptr_eq(&balance, self.session.play().balance()) && self.session.timeline.is_waiting() => {}
            Ok(balance) => self.step(Step::Reload(balance)),
            Err(errors) => {
                self.notices.write(Notice::warning("The scenario does not fit this balance", errors));
            }
        }
    }

    /// Drops all steps after the moment that is shown, and gives a person the controls if there were any.
    ///
    /// The dropped steps stay in the old record, and a new record begins.
    pub fn take_over(&mut self, store: &BalanceStore) {
        let Session { timeline, pilot } = &mut *self.session;
        let is_replay = matches!(pilot, Pilot::Replay);
        if timeline.log().len() > timeline.now().entry + 1 || is_replay {
            self.recording.stop(timeline);
        }
        if !timeline.branch() && !is_replay {
            return;
        }
        if !matches!(pilot, Pilot::Range(_) | Pilot::Attract(_)) {
            self.recording.restart(timeline);
            self.notices.write(Notice::new("You have the controls from here, in a new record"));
            self.save.is_due = true;
            *pilot = Pilot::Person;
        }
        if let Some(balance) = store.balance().filter(|_| !matches!(pilot, Pilot::Range(_))) {
            self.reload(balance);
        }
    }

    /// Tells the view that the arena is at another moment of its wave.
    pub fn jumped(&mut self) {
        self.pacing.restart(false);
        self.events.write(PlayEvent::Jumped);
    }

    /// Resets what belongs to one arena, and tells the view that there is a new one.
    fn begin_wave(&mut self) {
        let is_choosing = self.session.play().phase() == Phase::Choosing;
        self.pacing.restart(is_choosing);
        self.debugger.breakpoints.selection = None;
        self.events.write(PlayEvent::WaveStarted);
        match self.session.pilot {
            _ if is_choosing => {}
            Pilot::Attract(_) => {}
            Pilot::Range(_) => info!("range opened"),
            _ => info!("wave {} started", self.session.play().stage().wave),
        }
    }

    /// Passes what a step did on to the view, the save and the pilot. `before` is the phase before the step.
    fn report(&mut self, progress: Progress, before: Phase) {
        self.events.write_batch(progress.reloaded.then_some(PlayEvent::Reloaded));
        if progress.began_wave {
            self.begin_wave();
            self.recording.shed(&mut self.session);
        }
        let Session { timeline, pilot } = &mut *self.session;
        let play = timeline.play();
        let is_between_waves = before != Phase::Fighting || play.phase() != Phase::Fighting;
        self.save.is_due |= progress.is_new && (progress.began_wave || progress.reloaded || is_between_waves);
        if !progress.ended_tick {
            self.events.write_batch(is_between_waves.then_some(PlayEvent::Chose));
            return;
        }
        self.events.write_batch(sample(play.events()));
        if play.events().iter().filter_map(ArenaEvent::hit).any(is_great_blow) {
            self.pacing.hit_stop();
        }
        if progress.is_new {
            pilot.observe(play);
        }
        let ended = Some(play.phase()).filter(|&phase| phase != before);
        self.events.write_batch(matches!(ended, Some(Phase::Choosing | Phase::Won)).then_some(PlayEvent::WaveCleared));
        if ended.is_some() && play.is_over() && !matches!(pilot, Pilot::Attract(_)) {
            let result = if play.phase() == Phase::Won { "won" } else { "lost" };
            info!("run {result}: seed {}, {} ticks, checksum {:016x}", play.run().seed, play.ticks(), play.checksum());
        }
    }
}
