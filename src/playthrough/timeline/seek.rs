//! Going to another moment. A world cannot run backward, so a seek plays the wave again from its
//! start, on another thread. While the game is halted, spare playthroughs are parked a little way
//! back, and a step back only has to run one of those the last few ticks.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use super::{Moment, Timeline, cursor::Cursor, log::LogEntry};

/// The number of spare cursors that are kept parked.
const SPARES: usize = 4;
/// The number of entries behind the present at which a spare is parked.
const PARKED_BEHIND: usize = 20;
/// The most entries that a seek runs at once, without another thread.
const NEAR: usize = 60;

/// A timeline's background replays, and the spare cursors that they have parked.
#[derive(Default)]
pub(super) struct Seeker {
    /// The job that is going to the moment that was asked for.
    seek: Option<Job>,
    /// The job that is preparing the next spare.
    parking: Option<Job>,
    spares: Vec<Cursor>,
}

/// A thread that replays a wave up to `target`. Dropping the job cancels it.
struct Job {
    target: Moment,
    shared: Arc<JobStatus>,
    thread: Option<JoinHandle<Option<Cursor>>>,
}

#[derive(Default)]
struct JobStatus {
    cancelled: AtomicBool,
    /// The job's progress in thousandths.
    done: AtomicUsize,
}

impl Job {
    /// Starts replaying a copy of the log. `wave` is the index in `log` of the target's `Wave` entry.
    fn start(log: &[LogEntry], wave: usize, target: Moment) -> Self {
        let shared = Arc::new(JobStatus::default());
        let part = log[wave..log.len().min(target.entry + usize::from(target.system > 0))].to_vec();
        let status = shared.clone();
        let thread = thread::spawn(move || {
            let mut cursor = Cursor::at_wave(&part, 0).ok()?;
            cursor.run_to(&part, Moment { entry: target.entry - wave, ..target }, |next| {
                status.done.store(1000 * next / part.len(), Relaxed);
                !status.cancelled.load(Relaxed)
            });
            cursor.next += wave;
            Some(cursor)
        });
        Self { target, shared, thread: Some(thread) }
    }

    fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    fn wait(mut self) -> Option<Cursor> {
        self.thread.take()?.join().ok()?
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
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
                self.seeker.seek = Some(Job::start(&self.log, self.wave_of(target).start, target));
                return false;
            }
        }
        self.cursor.run_to(&self.log, target, |_| true);
        true
    }

    /// Seeks, and waits until it is there. Says whether it got there.
    pub fn go_to(&mut self, target: Moment) -> bool {
        self.seek(target) || self.arrive(true)
    }

    /// Gives the progress of a seek from 0 to 1, or `None` if none is under way.
    pub fn seek_progress(&self) -> Option<f32> {
        self.seeker.seek.as_ref().map(|job| job.shared.done.load(Relaxed) as f32 / 1000.0)
    }

    /// Stops any seek that is under way, and stays at the present.
    pub fn cancel_seek(&mut self) {
        self.seeker.seek = None;
    }

    /// Moves to the target of a finished seek, and says whether it did. With `waits`, blocks until the seek finishes.
    pub fn arrive(&mut self, waits: bool) -> bool {
        let job = self.seeker.seek.take_if(|job| waits || job.is_finished());
        let Some(cursor) = job.and_then(Job::wait) else { return false };
        self.cursor = cursor;
        true
    }

    /// Parks one more spare if one is needed. Says whether all are parked.
    pub fn prepare_to_step_back(&mut self) -> bool {
        let now = self.now();
        let wave = self.wave_of(self.now()).start;
        let mut spares = std::mem::take(&mut self.seeker.spares);
        spares.extend(self.seeker.parking.take_if(|job| job.is_finished()).and_then(Job::wait));
        let parking_place = Moment::before(now.entry.saturating_sub(PARKED_BEHIND).max(wave + 1));
        spares.retain(|spare| self.is_near(spare, now) && (spare.moment() < now || now == parking_place));
        if spares.len() < SPARES && self.seeker.parking.is_none() && self.seeker.seek.is_none() {
            self.seeker.parking = Some(Job::start(&self.log, wave, parking_place));
        }
        self.seeker.spares = spares;
        self.seeker.spares.len() >= SPARES
    }
}
