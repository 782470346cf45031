//! Reloads the balance when its files are saved.
//!
//! A thread lists the folder again and again, so it does not matter how an editor saves, or whether the folder is
//! replaced. It opens only the files whose entries have changed, once two listings in a row agree on them. Nothing else
//! writes a browser's files, so there it does not run.

use std::{
    path::PathBuf,
    sync::Arc,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::folder::{Folder, RawBalance};
use crate::{
    balance::Balance,
    disk::Entry,
    schema::{Diagnostics, Override},
};

/// The shortest pause between two listings of the folder.
const BETWEEN_LISTINGS: Duration = Duration::from_millis(30);
/// How long invalid files must stay unchanged before they are reported, since they may be halfway through a save.
const BEFORE_REJECTING: Duration = Duration::from_millis(120);
/// How long after a change its files are read once more. FAT dates files to two seconds, so a second save may not show.
const BEFORE_LAST_READ: Duration = Duration::from_millis(2100);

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
        let entries = folder.entries();
        let first = folder.read(&overrides);
        let loaded = load(&first);
        let (send, loads) = mpsc::channel();
        let (stop, stopped) = mpsc::channel();
        if cfg!(desktop) && folder != Folder::BuiltIn {
            thread::spawn(move || watch(&folder, &overrides, (entries, first), &send, &stopped));
        }
        (loaded, Self { loads, _stop: stop })
    }

    /// Takes the latest load since the last call, if there is one, and discards any earlier ones.
    pub fn take(&self) -> Option<Loaded> {
        self.loads.try_iter().last()
    }
}

/// Whether a file could not be read at all, as while an editor has it locked. Its entry may not change when that ends.
fn has_unread_file(reading: &Reading) -> bool {
    !reading
        .as_ref()
        .is_ok_and(|raw| raw.all_files().flat_map(|(_, file)| file.as_ref().err()).all(|error| error.place.is_some()))
}

/// Lists the folder until the [`Watcher`] is dropped, and sends a load whenever its text settles on something new.
fn watch(
    folder: &Folder,
    overrides: &[Override],
    (mut entries, mut reported): (Vec<Entry>, Reading),
    send: &Sender<Loaded>,
    stopped: &Receiver<()>,
) {
    let mut changed: Vec<PathBuf> = Vec::new();
    let mut changed_at = Instant::now();
    // This is when the changed files are read next, counted from `changed_at`.
    let mut due = has_unread_file(&reported).then_some(BEFORE_REJECTING);
    let mut pause = BETWEEN_LISTINGS;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let start = Instant::now();
        let listed = folder.entries();
        // Very large folders are listed less often.
        pause = BETWEEN_LISTINGS.max(start.elapsed() * 10);
        if listed != entries {
            let new = listed.iter().filter(|entry| !entries.contains(entry) && !changed.contains(&entry.path));
            changed.extend(new.map(|entry| entry.path.clone()).collect::<Vec<_>>());
            (entries, changed_at, due) = (listed, start, Some(Duration::ZERO));
            continue;
        }
        let settled_for = start - changed_at;
        if due.is_none_or(|due| settled_for < due) {
            continue;
        }
        let reading = folder.read_again(overrides, reported.as_ref().ok(), &changed);
        if !same_text(&reading, &reported) {
            let loaded = load(&reading);
            if loaded.is_err() && settled_for < BEFORE_REJECTING {
                due = Some(BEFORE_REJECTING);
                continue;
            }
            // A save that began during the read is still to be finished.
            if folder.entries() != entries {
                continue;
            }
            reported = reading;
            send.send(loaded).ok();
        }
        due = match has_unread_file(&reported) {
            true => Some(settled_for + BEFORE_REJECTING.max(settled_for.min(BEFORE_LAST_READ))),
            false => (settled_for < BEFORE_LAST_READ).then_some(BEFORE_LAST_READ),
        };
        if due.is_none() {
            changed.clear();
        }
    }
}
