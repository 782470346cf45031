//! A playthrough with all its past, which can be stepped system by system, wound back and played again.
//!
//! The log holds every step that was taken. After a step come its notes, such as a checksum or a wave's result, which a
//! replay is checked against. A cursor runs the log's entries, and at the log's end a queued step becomes the next
//! entry. Going back plays the wave again from its start. A record is this log on disk.

mod breakpoints;
mod cursor;
mod log;
mod notes;
mod seek;

use std::{
    collections::VecDeque,
    ops::Range,
    panic::{self, AssertUnwindSafe},
};

use self::cursor::Cursor;
pub use self::{
    breakpoints::{Breakpoints, EventKind},
    log::{BalanceVersion, LogEntry, PanicReport, Rating, Remark, WaveStart},
};
use super::{Phase, Playthrough, Step};
use crate::{
    arena::{Hit, Outcome, Side},
    balance::PlanetId,
    rules::TICKS_PER_SECOND,
    run::Run,
    schema::Diagnostics,
};

/// The number of latest hits on a side that a death or a remark is logged with.
const LAST_HITS: usize = 12;

/// A place in the log: the entry that runs next, and how many of its systems have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    /// The index of the log entry that runs next, or that is running.
    pub entry: usize,
    /// The number of that entry's systems that have run, which is 0 between ticks.
    pub system: usize,
}

impl Moment {
    fn before(entry: usize) -> Self {
        Self { entry, system: 0 }
    }
}

/// How far one call of [`Timeline::run`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepSize {
    /// One system of a tick. A step that is not a tick runs whole.
    System,
    /// A whole step, or the rest of a tick that is under way.
    Step,
}

/// What one call of [`Timeline::run`] came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Whether a tick ended.
    pub ended_tick: bool,
    /// Whether a step ended that had never been taken before, as opposed to a replayed one.
    pub is_new: bool,
    /// Whether a wave began, so that the arena is a new one.
    pub began_wave: bool,
    /// Whether the step was a reload of the balance.
    pub reloaded: bool,
}

/// A playthrough, the log of its steps, and its present place in that log.
pub struct Timeline {
    log: Vec<LogEntry>,
    /// The indices of the log's `Wave` entries.
    waves: Vec<usize>,
    cursor: Cursor,
    /// Steps that wait for the end of the log and of its last tick.
    pending: VecDeque<Step>,
    /// Whether the log's last step has its notes: checksum, result and so on.
    is_sealed: bool,
    seeker: seek::Seeker,
}

impl Timeline {
    /// Starts a log from `play`, which must be at the start of a wave or between two.
    pub fn new(play: Playthrough) -> Self {
        let log = vec![LogEntry::Wave(Box::new(WaveStart::of(&play)))];
        Self::with_cursor(log, Cursor::new(play, 1))
    }

    /// Makes a timeline that stands at the start of `log`, which must begin with a wave.
    pub fn replay(log: Vec<LogEntry>) -> Result<Self, Diagnostics> {
        let cursor = Cursor::at_wave(&log, 0)?;
        Ok(Self::with_cursor(log, cursor))
    }

    fn with_cursor(log: Vec<LogEntry>, cursor: Cursor) -> Self {
        let waves = (0..log.len()).filter(|&index| matches!(log[index], LogEntry::Wave(_))).collect();
        Self { log, waves, cursor, pending: VecDeque::new(), is_sealed: true, seeker: Default::default() }
    }

    /// Gives the playthrough at the present moment.
    pub fn play(&self) -> &Playthrough {
        &self.cursor.play
    }

    /// Drops the log, and gives the playthrough at the present moment.
    pub fn into_play(self) -> Playthrough {
        self.cursor.play
    }

    /// Drops all of the log but its last entry. Call this only at the log's end, just as a wave has begun.
    pub fn forget_earlier_waves(&mut self) {
        self.log.drain(..self.log.len() - 1);
        self.waves = vec![0];
        self.cursor.next = 1;
        self.seeker = Default::default();
    }

    /// Gives the whole log, with any entries after the present.
    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    /// Gives the present place in the log.
    pub fn now(&self) -> Moment {
        self.cursor.moment()
    }

    /// The wave's latest hits, oldest first.
    pub fn hits(&self) -> &VecDeque<Hit> {
        &self.cursor.hits
    }

    /// The run's tick at which a checksum of the log first failed.
    pub fn diverged_at(&self) -> Option<u64> {
        self.cursor.diverged_at
    }

    /// Describes the first stored result, length, start or hits that the steps did not come to, if there is one.
    pub fn misstatement(&self) -> Option<&str> {
        self.cursor.misstated.as_deref()
    }

    /// Says where the replay first differed, in the run's seconds and in the timeline's own terms.
    pub fn divergence(&self) -> Option<String> {
        let tick = self.diverged_at()?;
        let (_, wave) = self.waves().take_while(|(_, wave)| wave.checkpoint.ticks < tick).last()?;
        let second = tick.div_ceil(TICKS_PER_SECOND.into());
        Some(format!(
            "The replay differs from the record in second {second} of the run: by tick {} of wave {} on {}.",
            tick - wave.checkpoint.ticks,
            wave.checkpoint.setup.run.stage.wave,
            wave.checkpoint.setup.run.stage.planet
        ))
    }

    /// The entry that runs next, unless the log has run out.
    pub fn upcoming(&self) -> Option<&LogEntry> {
        self.log.get(self.cursor.next).filter(|entry| !matches!(entry, LogEntry::Panic(_)))
    }

    /// Whether there is nothing to run until a step is queued.
    pub fn is_waiting(&self) -> bool {
        self.upcoming().is_none() && self.pending.is_empty()
    }

    /// Gives the queued steps, in the order in which they will run.
    pub fn pending(&self) -> impl Iterator<Item = &Step> {
        self.pending.iter()
    }

    /// Queues a step to run at the log's end. Of several waiting reloads, only the latest is kept.
    pub fn queue(&mut self, step: Step) {
        if matches!(step, Step::Reload(_)) {
            self.pending.retain(|step| !matches!(step, Step::Reload(_)));
        }
        self.pending.push_back(step);
    }

    /// Queues a step, and runs all that is queued.
    pub fn step(&mut self, step: Step) {
        self.queue(step);
        while self.run(StepSize::Step).is_some() {}
    }

    /// Runs the log's next entry, or else a queued step. Gives `None` if there is neither.
    ///
    /// A panic in the log's last entry is logged before it goes on.
    pub fn run(&mut self, step_size: StepSize) -> Option<Progress> {
        if self.upcoming().is_none() {
            let step = self.pending.pop_front()?;
            self.log.truncate(self.cursor.next);
            self.log.push(LogEntry::of(&step, self.cursor.play.balance()));
            self.is_sealed = false;
            // The log holds a reloaded balance only weakly, so `step` must keep it alive until the playthrough has it.
            let progress = self.run(step_size);
            drop(step);
            return progress;
        }
        let index = self.cursor.next;
        let phase = self.play().phase();
        let ran = panic::catch_unwind(AssertUnwindSafe(|| self.cursor.run(&self.log, step_size)));
        let mut progress = ran.unwrap_or_else(|payload| {
            let system = self.play().arena().pipeline().cursor();
            if index + 1 == self.log.len() {
                self.log.push(LogEntry::Panic(Box::new(PanicReport::new(self.cursor.play.arena(), system, &*payload))));
            }
            panic::resume_unwind(payload)
        });
        progress.is_new = !self.is_sealed && self.cursor.next == self.log.len();
        if progress.is_new {
            self.seal(progress, phase);
        }
        Some(progress)
    }

    /// Appends the notes of the new step that has just ended: a checksum each second, and a wave's result or start.
    fn seal(&mut self, progress: Progress, phase_before: Phase) {
        let play = &self.cursor.play;
        let result =
            play.results().last().filter(|_| phase_before == Phase::Fighting && play.phase() != Phase::Fighting);
        if progress.ended_tick && (result.is_some() || play.ticks().is_multiple_of(TICKS_PER_SECOND.into())) {
            self.log.push(LogEntry::checksum(play));
        }
        self.log.extend(result.map(|result| LogEntry::Ended(result.clone())));
        if result.is_some_and(|result| result.outcome == Outcome::Died) {
            self.log.push(LogEntry::LastHits(self.cursor.described_hits_on(Side::Player).into()));
        }
        if progress.began_wave {
            self.waves.push(self.log.len());
            self.log.push(LogEntry::Wave(Box::new(WaveStart::of(play))));
        }
        self.cursor.next = self.log.len();
        self.is_sealed = true;
    }

    /// Whether the present is the log's end, between two ticks.
    pub fn is_at_end(&self) -> bool {
        self.is_sealed && self.cursor.next == self.log.len()
    }

    /// Adds a checksum, so that the log's last ticks are checked too.
    pub fn close(&mut self) {
        if self.cursor.next == self.log.len() && matches!(self.log.last(), Some(LogEntry::Tick(_))) {
            self.log.push(LogEntry::checksum(&self.cursor.play));
            self.cursor.next += 1;
        }
    }

    /// Drops the log after the present, so that play goes on from here. Says whether anything was dropped.
    pub fn branch(&mut self) -> bool {
        let in_a_tick = self.now().system > 0;
        let end = self.cursor.next + usize::from(in_a_tick);
        let had_future = end < self.log.len();
        self.log.truncate(end);
        self.waves.retain(|&start| start < end);
        self.is_sealed = !in_a_tick;
        self.seeker = Default::default();
        had_future
    }

    /// Gives the panic that ends the log, if one does, with the moment just before the system that panicked.
    pub fn fault(&self) -> Option<(Moment, &PanicReport)> {
        let LogEntry::Panic(fault) = self.log.last()? else { return None };
        Some((Moment { entry: self.log.len().checked_sub(2)?, system: fault.position }, fault))
    }

    /// Each wave's start, with its place in the log.
    pub fn waves(&self) -> impl Iterator<Item = (Moment, &WaveStart)> {
        self.waves.iter().filter_map(|&index| match &self.log[index] {
            LogEntry::Wave(start) => Some((Moment::before(index + 1), &**start)),
            _ => None,
        })
    }

    /// Gives the start of the first wave with this number on `planet`, or on any planet if that is `None`.
    ///
    /// With no planet and no such wave, `number` is taken to count waves through the whole run.
    pub fn start_of_wave(&self, planet: Option<PlanetId>, number: u32) -> Option<Moment> {
        let find = |is_wanted: &dyn Fn(&Run) -> bool| {
            self.waves().find(|(_, start)| !start.checkpoint.is_choosing && is_wanted(&start.checkpoint.setup.run))
        };
        find(&|run| run.stage.wave == number && planet.is_none_or(|planet| planet == run.stage.planet))
            .or_else(|| find(&|run| planet.is_none() && run.waves_cleared + 1 == number))
            .map(|(start, _)| start)
    }

    /// Gives the moment about `ticks` before `moment`, but no earlier than the start of its wave.
    pub fn shortly_before(&self, moment: Moment, ticks: usize) -> Moment {
        let start = self.wave_of(moment).start + 1;
        let earlier = (start..moment.entry).rev().filter(|&index| matches!(self.log[index], LogEntry::Tick(_)));
        Moment::before(earlier.take(ticks).last().unwrap_or(start))
    }

    /// The entries of the wave that `moment` is in, from its start on.
    fn wave_of(&self, moment: Moment) -> Range<usize> {
        let later = self.waves.partition_point(|&start| start < moment.entry).max(1);
        // The step that starts a wave comes just before its entry.
        self.waves[later - 1]..self.waves.get(later).map_or(self.log.len(), |next| next - 1)
    }

    /// Gives the moment that a seek is going to, or else the present.
    pub fn heading(&self) -> Moment {
        self.seeker.target().unwrap_or(self.now())
    }

    /// The moments between this wave's ticks, from its start to as far as it has been played.
    pub fn ticks_of_wave(&self) -> Vec<Moment> {
        let wave = self.wave_of(self.heading());
        let mut moments: Vec<Moment> =
            wave.clone().filter(|&index| matches!(self.log[index], LogEntry::Tick(_))).map(Moment::before).collect();
        if wave.end < self.log.len() || (self.is_sealed && self.fault().is_none()) {
            moments.push(Moment::before(wave.end));
        }
        moments
    }

    /// Gives the moment one system or one tick before [`Self::heading`], or `None` at the start of the wave.
    pub fn earlier(&self, step_size: StepSize) -> Option<Moment> {
        let from = self.heading();
        let (entry, system) = match from.system {
            0 => (
                self.ticks_of_wave().into_iter().rfind(|&moment| moment < from)?.entry,
                self.play().arena().pipeline().systems().count(),
            ),
            system => (from.entry, system),
        };
        Some(Moment { entry, system: if step_size == StepSize::System { system - 1 } else { 0 } })
    }
}
