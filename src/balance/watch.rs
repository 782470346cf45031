//! Notices saves. It reads the folder again and again and compares the text, so it does not
//! matter how an editor saves, or whether the folder is the same one from moment to moment.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::*;
use crate::schema::{Diagnostics, Override};

const BETWEEN_READS: Duration = Duration::from_millis(30);
/// A broken folder may be halfway through a save, so it must stay as it is for this long.
const BEFORE_REJECTING: Duration = Duration::from_millis(120);

pub type Loaded = Result<Arc<Balance>, Diagnostics>;
type Reading = Result<Sources, Diagnostics>;

/// Watches for as long as it is kept.
pub struct Watcher {
    loads: Receiver<Loaded>,
    _stop: Sender<()>,
}

fn same_text(a: &Reading, b: &Reading) -> bool {
    match (a, b) {
        (Ok(a), Ok(b)) => a.same_text(b),
        (a, b) => a.is_err() && b.is_err(),
    }
}

fn load(reading: &Reading) -> Loaded {
    Ok(Arc::new(Balance::load(reading.clone()?)?))
}

impl Watcher {
    /// Loads the folder as it is now, and watches it from there.
    pub fn start(folder: Folder, overrides: Vec<Override>) -> (Loaded, Self) {
        let first = folder.read(&overrides);
        let loaded = load(&first);
        let ((send, loads), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        if folder != Folder::BuiltIn {
            thread::spawn(move || watch(|| folder.read(&overrides), first, &send, &stopped));
        }
        (loaded, Self { loads, _stop: stop })
    }

    /// The latest save that has not been taken yet.
    pub fn take(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }
}

fn watch(read: impl Fn() -> Reading, mut reported: Reading, send: &Sender<Loaded>, stopped: &Receiver<()>) {
    let (mut seen, mut since, mut pause) = (reported.clone(), Instant::now(), BETWEEN_READS);
    let mut verdict: Option<Loaded> = None;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let start = Instant::now();
        let now = read();
        // Very large files are read less often.
        pause = BETWEEN_READS.max(start.elapsed() * 10);
        if !same_text(&now, &seen) {
            (seen, since, verdict) = (now, start, None);
        } else if !same_text(&seen, &reported)
            && (verdict.get_or_insert_with(|| load(&seen)).is_ok() || since.elapsed() >= BEFORE_REJECTING)
        {
            reported = seen.clone();
            verdict.take().map(|verdict| send.send(verdict));
        }
    }
}
