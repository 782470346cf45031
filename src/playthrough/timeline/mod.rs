//! A playthrough with all its past: it can be stepped system by system, wound back and played again.
//! A record is its log, written down.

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

pub use breakpoints::{Breakpoints, Happening};
use cursor::Cursor;
pub use log::{Edition, Entry, Fault, Rating, Remark, WaveStart};

use super::{Phase, Playthrough, Step};
use crate::{
    arena::{Hit, Outcome, Side},
    balance::PlanetId,
    rules::TICKS_PER_SECOND,
    run::Run,
    schema::Diagnostics,
};

/// Hits on the player that the log keeps whole before a death.
const LAST_HITS: usize = 12;

/// A place in the log: the entry that runs next, and how many of its systems have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub entry: usize,
    pub system: usize,
}

impl Moment {
    fn before(entry: usize) -> Self {
        Self { entry, system: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    System,
    /// The rest of the tick.
    Step,
}

/// What one call of [`Timeline::run`] came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub ended_tick: bool,
    /// It ended a step that had never been taken before.
    pub is_new: bool,
    /// The arena is another one.
    pub began_wave: bool,
    pub reloaded: bool,
}

pub struct Timeline {
    log: Vec<Entry>,
    /// Where the log's waves start.
    waves: Vec<usize>,
    cursor: Cursor,
    /// Steps that wait for the end of the log and of its last tick.
    pending: VecDeque<Step>,
    /// The log's last step has its notes: checksum, results and so on.
    is_sealed: bool,
    seeker: seek::Seeker,
}

impl Timeline {
    pub fn new(play: Playthrough) -> Self {
        let log = vec![Entry::Wave(Box::new(WaveStart::of(&play)))];
        Self {
            log,
            waves: vec![0],
            cursor: Cursor::new(play, 1),
            pending: VecDeque::new(),
            is_sealed: true,
            seeker: Default::default(),
        }
    }

    /// At the start of a log, which must begin with a wave.
    pub fn replay(log: Vec<Entry>) -> Result<Self, Diagnostics> {
        let waves = log
            .iter()
            .enumerate()
            .filter(|(_, entry)| matches!(entry, Entry::Wave(_)))
            .map(|(index, _)| index)
            .collect();
        Ok(Self {
            cursor: Cursor::at_wave(&log, 0)?,
            log,
            waves,
            pending: VecDeque::new(),
            is_sealed: true,
            seeker: Default::default(),
        })
    }

    pub fn play(&self) -> &Playthrough {
        &self.cursor.play
    }

    pub fn into_play(self) -> Playthrough {
        self.cursor.play
    }

    /// Only as a wave begins, at the log's end.
    pub fn forget_earlier_waves(&mut self) {
        self.log.drain(..self.log.len() - 1);
        (self.waves, self.cursor.next, self.seeker) = (vec![0], 1, Default::default());
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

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

    /// Says which stored result, start or hit is not what the steps came to, if one is not.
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
    pub fn upcoming(&self) -> Option<&Entry> {
        self.log.get(self.cursor.next).filter(|entry| !matches!(entry, Entry::Panic(_)))
    }

    /// Whether there is nothing to run until a step is queued.
    pub fn is_waiting(&self) -> bool {
        self.upcoming().is_none() && self.pending.is_empty()
    }

    pub fn pending(&self) -> impl Iterator<Item = &Step> {
        self.pending.iter()
    }

    /// Only the latest of several waiting reloads is kept.
    pub fn queue(&mut self, step: Step) {
        if matches!(step, Step::Reload(_)) {
            self.pending.retain(|step| !matches!(step, Step::Reload(_)));
        }
        self.pending.push_back(step);
    }

    /// Queues a step, and runs all that is queued.
    pub fn step(&mut self, step: Step) {
        self.queue(step);
        while self.run(Grain::Step).is_some() {}
    }

    /// Runs the log's next entry, or else a queued step. None if there is neither.
    pub fn run(&mut self, grain: Grain) -> Option<Progress> {
        if self.upcoming().is_none() {
            let step = self.pending.pop_front()?;
            self.log.truncate(self.cursor.next);
            self.log.push(Entry::of(&step, self.cursor.play.balance()));
            self.is_sealed = false;
            // The step keeps a new balance alive until the playthrough has it.
            return self.run(grain).inspect(|_| drop(step));
        }
        let (index, phase) = (self.cursor.next, self.play().phase());
        let ran = panic::catch_unwind(AssertUnwindSafe(|| self.cursor.run(&self.log, grain)));
        let mut progress = ran.unwrap_or_else(|payload| {
            let system = self.play().arena().pipeline().cursor();
            if index + 1 == self.log.len() {
                self.log.push(Entry::Panic(Box::new(Fault::new(self.cursor.play.arena(), system, &*payload))));
            }
            panic::resume_unwind(payload)
        });
        progress.is_new = !self.is_sealed && self.cursor.next == self.log.len();
        if progress.is_new {
            self.seal(progress, phase);
        }
        Some(progress)
    }

    fn seal(&mut self, progress: Progress, phase_before: Phase) {
        let play = &self.cursor.play;
        let result =
            play.results().last().filter(|_| phase_before == Phase::Fighting && play.phase() != Phase::Fighting);
        if progress.ended_tick && (result.is_some() || play.ticks().is_multiple_of(TICKS_PER_SECOND.into())) {
            self.log.push(Entry::checksum(play));
        }
        self.log.extend(result.map(|result| Entry::Ended(result.clone())));
        if result.is_some_and(|result| result.outcome == Outcome::Died) {
            self.log.push(Entry::LastHits(self.last_hits_on(Side::Player).into()));
        }
        if progress.began_wave {
            self.waves.push(self.log.len());
            self.log.push(Entry::Wave(Box::new(WaveStart::of(play))));
        }
        (self.cursor.next, self.is_sealed) = (self.log.len(), true);
    }

    /// Whether the present is the log's end, between two ticks.
    pub fn is_at_end(&self) -> bool {
        self.is_sealed && self.cursor.next == self.log.len()
    }

    /// Adds a checksum, so that the log's last ticks are checked too.
    pub fn close(&mut self) {
        if self.cursor.next == self.log.len() && matches!(self.log.last(), Some(Entry::Tick(_))) {
            self.log.push(Entry::checksum(&self.cursor.play));
            self.cursor.next += 1;
        }
    }

    /// Forgets the future, so that play goes on from here. Says whether there was any.
    pub fn branch(&mut self) -> bool {
        let in_a_tick = self.now().system > 0;
        let end = self.cursor.next + usize::from(in_a_tick);
        let had_future = end < self.log.len();
        self.log.truncate(end);
        self.waves.retain(|&start| start < end);
        (self.is_sealed, self.seeker) = (!in_a_tick, Default::default());
        had_future
    }

    /// Where the log's writer panicked: just before the faulty system.
    pub fn fault(&self) -> Option<(Moment, &Fault)> {
        let Entry::Panic(fault) = self.log.last()? else { return None };
        Some((Moment { entry: self.log.len().checked_sub(2)?, system: fault.position }, fault))
    }

    /// Each wave's start, with its place in the log.
    pub fn waves(&self) -> impl Iterator<Item = (Moment, &WaveStart)> {
        self.waves.iter().filter_map(|&index| match &self.log[index] {
            Entry::Wave(start) => Some((Moment::before(index + 1), &**start)),
            _ => None,
        })
    }

    /// The first wave of this number on `planet`, or on any. Without one, the count may also go through the run.
    pub fn start_of_wave(&self, planet: Option<PlanetId>, number: u32) -> Option<Moment> {
        let find = |is_it: &dyn Fn(&Run) -> bool| {
            self.waves().find(|(_, start)| !start.checkpoint.is_choosing && is_it(&start.checkpoint.setup.run))
        };
        find(&|run| run.stage.wave == number && planet.is_none_or(|planet| planet == run.stage.planet))
            .or_else(|| find(&|run| planet.is_none() && run.waves_cleared + 1 == number))
            .map(|(start, _)| start)
    }

    /// About `ticks` before `moment`, within its wave.
    pub fn shortly_before(&self, moment: Moment, ticks: usize) -> Moment {
        let start = self.wave_of(moment).start + 1;
        let earlier = (start..moment.entry).rev().filter(|&index| matches!(self.log[index], Entry::Tick(_)));
        Moment::before(earlier.take(ticks).last().unwrap_or(start))
    }

    /// The entries of the wave that `moment` is in, from its start on.
    fn wave_of(&self, moment: Moment) -> Range<usize> {
        let later = self.waves.partition_point(|&start| start < moment.entry).max(1);
        // The step that starts a wave comes just before its entry.
        self.waves[later - 1]..self.waves.get(later).map_or(self.log.len(), |next| next - 1)
    }

    /// Where the playthrough is, or where a seek is taking it.
    pub fn heading(&self) -> Moment {
        self.seeker.target().unwrap_or(self.now())
    }

    /// The moments between this wave's ticks, from its start to as far as it has been played.
    pub fn ticks_of_wave(&self) -> Vec<Moment> {
        let wave = self.wave_of(self.heading());
        let mut moments: Vec<Moment> =
            wave.clone().filter(|&index| matches!(self.log[index], Entry::Tick(_))).map(Moment::before).collect();
        if wave.end < self.log.len() || (self.is_sealed && self.fault().is_none()) {
            moments.push(Moment::before(wave.end));
        }
        moments
    }

    /// One system or one tick before [`Self::heading`], within the wave.
    pub fn earlier(&self, grain: Grain) -> Option<Moment> {
        let from = self.heading();
        let (entry, system) = match from.system {
            0 => (
                self.ticks_of_wave().into_iter().rfind(|&moment| moment < from)?.entry,
                self.play().arena().pipeline().systems().count(),
            ),
            system => (from.entry, system),
        };
        Some(Moment { entry, system: if grain == Grain::System { system - 1 } else { 0 } })
    }
}
