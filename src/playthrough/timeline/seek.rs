//! Goes to another moment. A world cannot run backward, so a seek plays the wave again from its start, a slice in each
//! frame. While the game is halted, spare playthroughs are parked a little way back, and a step back only has to run one
//! of those the last few ticks.

use std::time::Duration;

use bevy::platform::time::Instant;

use super::{Moment, Timeline, cursor::Cursor, log::LogEntry};

/// The number of spare cursors that are kept parked.
const SPARES: usize = 4;
/// The number of entries behind the present at which a spare is parked.
const PARKED_BEHIND: usize = 20;
/// The most entries that a seek runs at once, without slicing them over frames.
const NEAR: usize = 60;

/// A timeline's unfinished replays, and the spare cursors that they have parked.
#[derive(Default)]
pub(super) struct Seeker {
    /// The job that is going to the moment that was asked for.
    seek: Option<Job>,
    /// The job that is preparing the next spare.
    parking: Option<Job>,
    spares: Vec<Cursor>,
}

/// A replay of a wave up to `target`.
struct Job {
    /// The index in the log of the target's `Wave` entry.
    wave: usize,
    target: Moment,
    cursor: Cursor,
}

impl Job {
    /// Begins at the start of the wave. Gives `None` if that wave's balance does not load.
    fn start(log: &[LogEntry], wave: usize, target: Moment) -> Option<Self> {
        Some(Self { wave, target, cursor: Cursor::at_wave(log, wave).ok()? })
    }

    /// Replays for about `budget`, and says whether it has got there.
    fn advance(&mut self, log: &[LogEntry], budget: Duration) -> bool {
        let start = Instant::now();
        let mut has_time = true;
        self.cursor.run_to(log, self.target, || std::mem::replace(&mut has_time, start.elapsed() < budget));
        self.cursor.moment() >= self.target || self.cursor.next >= log.len()
    }
}

impl Seeker {
    /// Gives the moment that a seek is going to, if one is under way.
    pub fn target(&self) -> Option<Moment> {
        self.seek.as_ref().map(|job| job.target)
    }
}

impl Timeline {
    /// Whether `cursor` can reach `target` by running a few entries forward within its wave.
    fn is_near(&self, cursor: &Cursor, target: Moment) -> bool {
        cursor.moment() <= target
            && target.entry - cursor.next <= NEAR
            && self.wave_of(cursor.moment()) == self.wave_of(target)
    }

    /// Goes to `target`, and says whether it got there at once. If not, [`Self::arrive`] will say when it has.
    pub fn seek(&mut self, target: Moment) -> bool {
        self.seeker.seek = None;
        let spare = (0..self.seeker.spares.len()).filter(|&spare| self.is_near(&self.seeker.spares[spare], target));
        match spare.max_by_key(|&spare| self.seeker.spares[spare].moment()) {
            _ if self.is_near(&self.cursor, target) => {}
            Some(spare) => self.cursor = self.seeker.spares.swap_remove(spare),
            None => {
                self.seeker.parking = None;
                self.seeker.seek = Job::start(&self.log, self.wave_of(target).start, target);
                return false;
            }
        }
        self.cursor.run_to(&self.log, target, || true);
        true
    }

    /// Seeks, and waits until it is there. Says whether it got there.
    pub fn go_to(&mut self, target: Moment) -> bool {
        self.seek(target) || self.arrive(Duration::MAX)
    }

    /// Gives the progress of a seek from 0 to 1, or `None` if none is under way.
    pub fn seek_progress(&self) -> Option<f32> {
        self.seeker
            .seek
            .as_ref()
            .map(|job| (job.cursor.next - job.wave) as f32 / (job.target.entry + 1 - job.wave) as f32)
    }

    /// Stops any seek that is under way, and stays at the present.
    pub fn cancel_seek(&mut self) {
        self.seeker.seek = None;
    }

    /// Works on a seek for about `budget`. If that finishes it, moves to its target and says so.
    pub fn arrive(&mut self, budget: Duration) -> bool {
        let Some(job) = self.seeker.seek.take_if(|job| job.advance(&self.log, budget)) else { return false };
        self.cursor = job.cursor;
        true
    }

    /// Works for about `budget` on one more spare, if one is needed. Says whether all are parked.
    pub fn prepare_to_step_back(&mut self, budget: Duration) -> bool {
        let now = self.now();
        let wave = self.wave_of(self.now()).start;
        let mut spares = std::mem::take(&mut self.seeker.spares);
        spares.extend(self.seeker.parking.take_if(|job| job.advance(&self.log, budget)).map(|job| job.cursor));
        let parking_place = Moment::before(now.entry.saturating_sub(PARKED_BEHIND).max(wave + 1));
        spares.retain(|spare| self.is_near(spare, now) && (spare.moment() < now || now == parking_place));
        if spares.len() < SPARES && self.seeker.parking.is_none() && self.seeker.seek.is_none() {
            self.seeker.parking = Job::start(&self.log, wave, parking_place);
        }
        self.seeker.spares = spares;
        self.seeker.spares.len() >= SPARES
    }
}
