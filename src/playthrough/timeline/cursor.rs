//! Runs the entries of a log on a playthrough, and checks the log's notes against what comes of them.

use std::collections::VecDeque;

use super::{LAST_HITS, Moment, Progress, StepSize, log::LogEntry};
use crate::{
    arena::{ArenaEvent, DescribedHit, Hit, Side, Species},
    playthrough::{Phase, Playthrough, Step},
    schema::{Diagnostic, Diagnostics},
};

/// The number of latest hits that a cursor always keeps. Older ones are dropped once there are twice as many.
const HITS_KEPT: usize = 400;

/// A playthrough at one place in a log.
pub(super) struct Cursor {
    /// The playthrough, with all the entries before `next` applied.
    pub play: Playthrough,
    /// The index of the entry that runs next, or that is running.
    pub next: usize,
    /// The wave's latest hits, oldest first.
    pub hits: VecDeque<Hit>,
    /// The run's tick at which a checksum of the log first failed, if one has.
    pub diverged_at: Option<u64>,
    /// A sentence on the first thing that the log stores wrongly, though its checksums held up to there.
    pub misstated: Option<String>,
}

impl Cursor {
    /// Makes a cursor for `play`, with the entry at index `next` to run next.
    pub fn new(play: Playthrough, next: usize) -> Self {
        Self { play, next, hits: VecDeque::new(), diverged_at: None, misstated: None }
    }

    /// Makes a cursor just after the `Wave` entry at `index`.
    pub fn at_wave(log: &[LogEntry], index: usize) -> Result<Self, Diagnostics> {
        let Some(LogEntry::Wave(start)) = log.get(index) else {
            return Err(Diagnostic::in_file("record", "no wave starts here").into());
        };
        let mut cursor = Self::new(start.play()?, index + 1);
        cursor.read_notes(log, false);
        Ok(cursor)
    }

    /// Gives the cursor's place in the log.
    pub fn moment(&self) -> Moment {
        Moment { entry: self.next, system: self.play.arena().pipeline().cursor() }
    }

    /// Runs the next entry, or one system of it. Once the step has ended, passes over the notes that follow it.
    pub fn run(&mut self, log: &[LogEntry], step_size: StepSize) -> Progress {
        let phase = self.play.phase();
        let mut progress = Progress::default();
        match &log[self.next] {
            LogEntry::Tick(intent) if step_size == StepSize::System => {
                if !self.play.step_system(*intent) {
                    return progress;
                }
                progress.ended_tick = true;
            }
            LogEntry::Tick(intent) => {
                self.play.step(Step::Tick(*intent));
                progress.ended_tick = true;
            }
            LogEntry::Choose(command) => {
                self.play.step(Step::Choose(*command));
                progress.began_wave = phase != Phase::Fighting && self.play.phase() == Phase::Fighting;
            }
            LogEntry::Again => {
                self.play.step(Step::Again);
                progress.began_wave = self.play.phase() == Phase::Fighting;
            }
            LogEntry::Edit(edit) => self.play.step(Step::Edit((**edit).clone())),
            LogEntry::Reload(version) => {
                // A balance that fails to load is skipped, and the next checksum shows any difference.
                if let Ok(balance) = version.balance() {
                    self.play.step(Step::Reload(balance));
                }
                progress.reloaded = true;
            }
            _ => {}
        }
        self.next += 1;
        self.keep_hits(progress.began_wave);
        let ended_wave = phase == Phase::Fighting && self.play.phase() != Phase::Fighting;
        progress.began_wave |= self.read_notes(log, ended_wave);
        progress
    }

    /// Adds the latest step's hits to `hits`, and drops old ones so that the list stays short.
    fn keep_hits(&mut self, began_wave: bool) {
        if began_wave {
            self.hits.clear();
        }
        let hits = self.play.events().iter().filter_map(ArenaEvent::hit);
        let surplus = hits.clone().count().saturating_sub(HITS_KEPT);
        let kept = hits.enumerate().filter(|(index, hit)| *index >= surplus || hit.target.is_player());
        self.hits.extend(kept.map(|(_, hit)| hit.clone()));
        // The last few old hits on the player are kept when the other old hits go, since they explain a death.
        if self.hits.len() > 2 * HITS_KEPT {
            let recent = self.hits.split_off(self.hits.len() - HITS_KEPT);
            self.hits.retain(|hit| hit.target.is_player());
            self.hits.drain(..self.hits.len().saturating_sub(LAST_HITS));
            self.hits.extend(recent);
        }
    }

    /// Gives the latest few hits on `side`, oldest first.
    pub fn last_hits_on(&self, side: Side) -> Vec<Hit> {
        let hits: Vec<&Hit> = self
            .hits
            .iter()
            .filter(|hit| hit.target.side() == side && !matches!(hit.target.species, Species::Ally(_)))
            .collect();
        hits[hits.len().saturating_sub(LAST_HITS)..].iter().copied().cloned().collect()
    }

    /// Gives the same hits as the log keeps them, with their origins in words.
    pub fn described_hits_on(&self, side: Side) -> Vec<DescribedHit> {
        self.last_hits_on(side).iter().map(|hit| hit.described(self.play.balance())).collect()
    }

    /// Compares what the next entry stores with what was played, and sets `misstated` at the first difference.
    /// `owes_result` is whether a wave's result is still to come.
    fn check_stored(&mut self, log: &[LogEntry], owes_result: &mut bool) {
        let play = &self.play;
        let is_continued = matches!(log[self.next - 1], LogEntry::Continue);
        let what = match log.get(self.next).filter(|_| self.diverged_at.is_none() && self.misstated.is_none()) {
            Some(LogEntry::Ended(stored)) if !std::mem::take(owes_result) || play.results().last() != Some(stored) => {
                "result"
            }
            Some(&LogEntry::Checksum { ticks, sum }) if ticks != play.ticks() && sum == play.checksum() => "length",
            Some(LogEntry::Checksum { .. }) | None => return,
            Some(_) if *owes_result => "result",
            Some(LogEntry::LastHits(stored)) if **stored != self.described_hits_on(Side::Player) => "last hits",
            Some(LogEntry::Wave(start)) if !is_continued && play.checkpoint().as_ref() != Some(&start.checkpoint) => {
                "start"
            }
            Some(_) => return,
        };
        let stage = play.stage();
        self.misstated = Some(format!("The record misstates the {what} of wave {} on {}.", stage.wave, stage.planet));
    }

    /// Passes over the notes after a step and checks them. `ended_wave` is whether the step ended a wave.
    ///
    /// After a checksum has failed, or a save was loaded, a wave starts as the log has it. Says whether one did.
    fn read_notes(&mut self, log: &[LogEntry], ended_wave: bool) -> bool {
        let mut resumed = false;
        let mut owes_result = ended_wave;
        loop {
            self.check_stored(log, &mut owes_result);
            match log.get(self.next) {
                Some(&LogEntry::Checksum { ticks, sum })
                    if self.diverged_at.is_none() && sum != self.play.checksum() =>
                {
                    self.diverged_at = Some(ticks)
                }
                Some(LogEntry::Wave(start))
                    if self.diverged_at.is_some() || matches!(log[self.next - 1], LogEntry::Continue) =>
                {
                    if let Ok(play) = start.play() {
                        self.play = play;
                        resumed = true;
                        self.hits.clear();
                    }
                }
                Some(
                    LogEntry::Checksum { .. }
                    | LogEntry::Wave(_)
                    | LogEntry::Ended(_)
                    | LogEntry::LastHits(_)
                    | LogEntry::Remark(_)
                    | LogEntry::Rating(_),
                ) => {}
                _ => return resumed,
            }
            self.next += 1;
        }
    }

    /// Runs up to `target`. Stops early if `goes_on`, which is asked before each step, says no.
    pub fn run_to(&mut self, log: &[LogEntry], target: Moment, mut goes_on: impl FnMut() -> bool) {
        while self.moment() < target && self.next < log.len() && goes_on() {
            self.run(log, if self.next < target.entry { StepSize::Step } else { StepSize::System });
        }
    }
}
