//! The playthrough in the window, and who plays it.

mod news;
mod pace;

use std::path::PathBuf;

use bevy::prelude::*;
pub use news::News;

use super::{Frame, hands::Hands};
use crate::{
    arena::Arena,
    balance::Balance,
    lab::{Bot, Range},
    playthrough::{
        Phase, Playthrough, Step,
        scenario::Rehearsal,
        timeline::{Breakpoints, Entry, Grain, Progress, Timeline},
    },
    record::Recorder,
};

/// Seconds from a wave's end until its screen comes, so that the last moment is seen.
const AFTERMATH: f32 = 1.0;

pub enum Pilot {
    Person,
    Bot(Bot),
    /// A bot that plays behind the title.
    Attract(Bot),
    Script(Box<Rehearsal>),
    /// A person on the firing range.
    Range(Box<Range>),
    /// Nobody: the timeline is a record's.
    Replay,
}

/// It exists once there is a balance to play by.
#[derive(Resource)]
pub struct Session {
    pub timeline: Timeline,
    pub pilot: Pilot,
    pub recording: Recording,
    /// The run's save, once it has one.
    pub save: Option<PathBuf>,
    pub is_save_due: bool,
    /// Why the latest save failed, for as long as none has worked since.
    pub save_error: Option<String>,
    /// By the pause menu.
    pub paused: bool,
    /// By the debugger, and why.
    pub halted: Option<String>,
    pub breakpoints: Breakpoints,
    /// Seconds of play in a real second.
    pub speed: f32,
    /// Seconds of play that no tick has taken yet.
    lag: f32,
    /// Seconds since the wave or the script ended.
    since_end: f32,
    /// Seconds since a bot or a replay last chose.
    pondered: f32,
    /// Seconds for which the picture is held on a great blow.
    held: f32,
    /// Seconds of play in this frame.
    pub delta: f32,
}

pub enum Recording {
    /// A file is to be made. It says whether a person `took_over` the run.
    Wanted {
        took_over: bool,
    },
    On(Box<Recorder>),
    Off,
}

/// Turns the frame's time into ticks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Advance;

pub fn plugin(app: &mut App) {
    app.add_message::<News>().add_systems(Update, pace::advance.in_set(Advance).in_set(Frame::Play));
}

impl Session {
    pub fn new(play: Playthrough, pilot: Pilot) -> Self {
        Self::on(Timeline::new(play), pilot)
    }

    pub fn on(timeline: Timeline, pilot: Pilot) -> Self {
        let recording = if matches!(pilot, Pilot::Person | Pilot::Bot(_) | Pilot::Script(_)) {
            Recording::Wanted { took_over: false }
        } else {
            Recording::Off
        };
        let breakpoints = Breakpoints::default();
        Self {
            timeline,
            pilot,
            recording,
            save: None,
            is_save_due: true,
            save_error: None,
            pondered: 0.0,
            paused: false,
            halted: None,
            breakpoints,
            speed: 1.0,
            lag: 0.0,
            since_end: 0.0,
            held: 0.0,
            delta: 0.0,
        }
    }

    pub fn replace(&mut self, next: Self, news: &mut MessageWriter<News>) {
        self.stop_recording();
        *self = next;
        self.begin_wave(news);
    }

    pub fn stop_recording(&mut self) {
        if let Recording::On(mut recorder) = std::mem::replace(&mut self.recording, Recording::Off) {
            recorder.finish(&mut self.timeline).ok();
        }
    }

    pub fn play(&self) -> &Playthrough {
        self.timeline.play()
    }

    pub fn arena(&self) -> &Arena {
        self.play().arena()
    }

    pub fn balance(&self) -> &Balance {
        self.play().balance()
    }

    pub fn is_attract(&self) -> bool {
        matches!(self.pilot, Pilot::Attract(_))
    }

    /// Whether a person's choice is what comes next.
    pub fn is_in_hand(&self) -> bool {
        matches!(self.pilot, Pilot::Person) && self.timeline.upcoming().is_none()
    }

    /// Whether a note would go into a record.
    pub fn takes_notes(&self) -> bool {
        matches!(self.recording, Recording::On(_)) && self.timeline.is_at_end()
    }

    /// Whether the next tick's intent is a person's.
    pub fn takes_controls(&self) -> bool {
        matches!(self.pilot, Pilot::Person | Pilot::Range(_)) && self.is_live()
    }

    /// Whether ticks are still to come in this arena.
    pub fn is_live(&self) -> bool {
        match &self.pilot {
            Pilot::Script(rehearsal) => !rehearsal.is_over() || self.timeline.upcoming().is_some(),
            _ => self.play().phase() == Phase::Fighting,
        }
    }

    pub fn jumped(&mut self, news: &mut MessageWriter<News>) {
        (self.lag, self.since_end) = (0.0, 0.0);
        news.write(News::Jumped);
    }

    fn begin_wave(&mut self, news: &mut MessageWriter<News>) {
        let is_choosing = self.play().phase() == Phase::Choosing;
        (self.lag, self.since_end, self.breakpoints.selection) = (0.0, if is_choosing { AFTERMATH } else { 0.0 }, None);
        news.write(News::WaveStarted);
        match self.pilot {
            _ if is_choosing => {}
            Pilot::Attract(_) => {}
            Pilot::Range(_) => info!("range opened"),
            _ => info!("wave {} started", self.play().stage().wave),
        }
    }

    /// Takes a step now, or leaves it pending until the timeline is at its end and between ticks.
    pub fn step(&mut self, step: Step, news: &mut MessageWriter<News>) {
        self.timeline.queue(step);
        self.take_pending(news);
    }

    pub fn take_pending(&mut self, news: &mut MessageWriter<News>) {
        while self.timeline.upcoming().is_none()
            && self.timeline.pending().next().is_some_and(|step| !matches!(step, Step::Tick(_)))
        {
            self.run(Grain::Step, &mut Hands::default(), news);
        }
    }

    fn ask_pilot(&mut self, hands: &mut Hands) {
        let (by_hand, play) = (Step::Tick(hands.take_intent()), self.timeline.play());
        let steps = match &mut self.pilot {
            Pilot::Script(rehearsal) if !rehearsal.is_over() => rehearsal.next_steps(play),
            Pilot::Bot(bot) if !play.is_over() => vec![bot.next_step(play)],
            _ if play.phase() != Phase::Fighting => Vec::new(),
            Pilot::Person => vec![by_hand],
            Pilot::Attract(bot) => vec![bot.next_step(play)],
            Pilot::Range(range) => range.upkeep(play).into_iter().chain([by_hand]).collect(),
            _ => Vec::new(),
        };
        steps.into_iter().for_each(|step| self.timeline.queue(step));
    }

    /// Runs one system or step, and halts if a breakpoint says so. None if there is nothing to run.
    pub fn run(&mut self, grain: Grain, hands: &mut Hands, news: &mut MessageWriter<News>) -> Option<Progress> {
        if self.timeline.is_waiting() {
            self.ask_pilot(hands);
        }
        let before = self.play().phase();
        let recorder = if let Recording::On(recorder) = &mut self.recording { Some(&mut **recorder) } else { None };
        let (progress, reason) =
            Recorder::guard(recorder, &mut self.timeline, |timeline| self.breakpoints.run(timeline, grain))?;
        if let Some(reason) = reason {
            info!("halted: {reason}");
            self.halted = Some(reason);
        }
        self.report(progress, before, news);
        Some(progress)
    }

    /// Endless play keeps only this planet's waves in memory. Its record has them all.
    fn shed(&mut self) {
        let is_due = self.play().run().laps > 0 && self.play().stage().wave == 1 && self.timeline.upcoming().is_none();
        if !is_due || matches!(self.pilot, Pilot::Replay) || !matches!(self.timeline.log().last(), Some(Entry::Wave(_)))
        {
            return;
        }
        match &mut self.recording {
            // A write that fails is tried again, and reported, at the frame's end.
            Recording::On(recorder) => {
                _ = recorder.catch_up(&self.timeline).map(|()| recorder.shed(&mut self.timeline))
            }
            Recording::Off => self.timeline.forget_earlier_waves(),
            Recording::Wanted { .. } => {}
        }
    }

    /// Runs to the end of a tick. Says whether it got there and may go on.
    pub fn tick(&mut self, hands: &mut Hands, news: &mut MessageWriter<News>) -> bool {
        while let Some(progress) = self.run(Grain::Step, hands, news) {
            if progress.ended_tick || self.halted.is_some() {
                return self.halted.is_none();
            }
        }
        false
    }
}
