//! Reloads the balance when its files are saved.
//!
//! A thread reads the folder again and again and compares the text, so it does not matter how an editor saves, or
//! whether the folder is replaced. New text is reported once two reads in a row agree on it.

use std::{
    sync::Arc,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::folder::{Folder, RawBalance};
use crate::{
    balance::Balance,
    schema::{Diagnostics, Override},
};

/// The shortest pause between two reads of the folder.
const BETWEEN_READS: Duration = Duration::from_millis(30);
/// How long invalid files must stay unchanged before they are reported, since they may be halfway through a save.
const BEFORE_REJECTING: Duration = Duration::from_millis(120);

/// The result of loading a balance folder.
pub type Loaded = Result<Arc<Balance>, Diagnostics>;
type Reading = Result<RawBalance, Diagnostics>;

/// A handle to the thread that watches a balance folder. Dropping it stops the thread.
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
    /// Loads the folder, and starts to watch it for changes from that text.
    pub fn start(folder: Folder, overrides: Vec<Override>) -> (Loaded, Self) {
        let first = folder.read(&overrides);
        let loaded = load(&first);
        let (send, loads) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        if folder != Folder::BuiltIn {
            thread::spawn(move || watch(|| folder.read(&overrides), first, &send, &stopped));
        }
        (loaded, Self { loads, _stop: stop })
    }

    /// Takes the latest load since the last call, if there is one, and discards any earlier ones.
    pub fn take(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }
}

/// Reads the folder until the [`Watcher`] is dropped, and sends a load whenever its text settles on something new.
fn watch(read: impl Fn() -> Reading, mut reported: Reading, send: &Sender<Loaded>, stopped: &Receiver<()>) {
    let mut seen = reported.clone();
    let mut since = Instant::now();
    let mut pause = BETWEEN_READS;
    let mut loaded: Option<Loaded> = None;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let start = Instant::now();
        let now = read();
        // Very large files are read less often.
        pause = BETWEEN_READS.max(start.elapsed() * 10);
        if !same_text(&now, &seen) {
            seen = now;
            since = start;
            loaded = None;
        } else if !same_text(&seen, &reported)
            && (loaded.get_or_insert_with(|| load(&seen)).is_ok() || since.elapsed() >= BEFORE_REJECTING)
        {
            reported = seen.clone();
            if let Some(loaded) = loaded.take() {
                send.send(loaded).ok();
            }
        }
    }
}
