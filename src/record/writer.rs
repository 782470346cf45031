//! Writes a timeline's log as it grows.

use std::{
    io::{self, BufWriter, Write},
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    EXTENSION,
    format::{FORMAT, Header, RecordLine},
    reader::{MAX_BYTES, Record},
};
use crate::{
    arena::Intent,
    balance::{FILES, RawBalance},
    disk::{self, File, claim},
    playthrough::{
        Checkpoint,
        timeline::{LogEntry, Timeline},
    },
};

/// Appends a timeline's log to a record file. Consecutive ticks with the same intent are written as one line.
pub struct Recorder {
    path: PathBuf,
    /// The open file, or `None` once a write has failed.
    file: Option<BufWriter<File>>,
    /// The number of the log's entries that are written or held.
    taken: usize,
    /// The latest intent, and the ticks of it that are not written yet.
    held: (Intent, u8),
    /// The balance that was written last, so that only the files that change are written again.
    raw: Option<RawBalance>,
}

impl Recorder {
    /// Makes a new file in `folder`. If `name` is taken, a number is added to it.
    pub fn create(folder: &Path, name: &str, header: &Header) -> io::Result<Self> {
        let path = disk::create_new(folder, name, EXTENSION)?;
        let file = claim(&path)?;
        Self::begin(path, file, header)
    }

    /// Goes on with the record of a run that is loaded from its save. Gives `None` if that record is gone, in use,
    /// damaged, or from another version of the game, or if it ends in a panic.
    pub fn reopen(path: &Path) -> Option<Self> {
        let record = Record::open(path).ok().filter(|record| record.header.headlong_record == FORMAT)?;
        if record.is_from_another_simulation() || matches!(record.log.last(), Some(LogEntry::Panic(_))) {
            return None;
        }
        let mut file = claim(path).ok()?;
        let whole_lines = disk::read(path, MAX_BYTES).ok()?.iter().rposition(|&byte| byte == b'\n')? + 1;
        disk::truncate(&mut file, whole_lines as u64).ok()?;
        Self::begin(path.into(), file, &RecordLine::Continue).ok()
    }

    /// Whether another window is writing to the record at `path`.
    pub fn is_in_use(path: &Path) -> bool {
        claim(path).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    fn begin(path: PathBuf, file: File, first_line: &impl Serialize) -> io::Result<Self> {
        let mut recorder =
            Self { path, file: Some(BufWriter::new(file)), taken: 0, held: Default::default(), raw: None };
        recorder.line(first_line)?;
        Ok(recorder)
    }

    /// Gives the path of the record file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what is new in the log, and flushes unless that is only ticks. After a failure the recorder writes
    /// nothing more, so an error is given only once.
    pub fn catch_up(&mut self, timeline: &Timeline) -> io::Result<()> {
        let new = timeline.log().get(self.taken..).unwrap_or_default();
        self.taken += new.len();
        let mut written = new.iter().try_for_each(|entry| self.entry(entry));
        if new.iter().any(|entry| !matches!(entry, LogEntry::Tick(_))) {
            written = written.and_then(|()| self.flush());
        }
        if written.is_err() {
            self.file = None;
        }
        written
    }

    /// Frees memory by dropping the log before the wave that has just begun. That part must have been written.
    pub fn shed(&mut self, timeline: &mut Timeline) {
        timeline.forget_earlier_waves();
        self.taken = timeline.log().len();
    }

    /// Writes the rest of the log, with a last checksum.
    pub fn finish(&mut self, timeline: &mut Timeline) -> io::Result<()> {
        timeline.close();
        self.catch_up(timeline).and_then(|()| self.flush())
    }

    /// Runs `play` on the timeline. If it panics, the record is brought up to date before the panic goes on.
    pub fn guard<T>(recorder: Option<&mut Self>, timeline: &mut Timeline, play: impl FnOnce(&mut Timeline) -> T) -> T {
        panic::catch_unwind(AssertUnwindSafe(|| play(timeline))).unwrap_or_else(|payload| {
            if let Some(recorder) = recorder {
                recorder.catch_up(timeline).ok();
            }
            panic::resume_unwind(payload)
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.release_ticks()?;
        self.file.as_mut().map_or(Ok(()), Write::flush)
    }

    fn line(&mut self, line: &impl Serialize) -> io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        serde_json::to_writer(&mut *file, line)?;
        file.write_all(b"\n")
    }

    fn release_ticks(&mut self) -> io::Result<()> {
        match std::mem::take(&mut self.held) {
            (_, 0) => Ok(()),
            (intent, count) => self.line(&RecordLine::Ticks(intent.x, intent.y, count)),
        }
    }

    fn entry(&mut self, entry: &LogEntry) -> io::Result<()> {
        if !matches!(entry, LogEntry::Tick(intent) if *intent == self.held.0 && self.held.1 < u8::MAX) {
            self.release_ticks()?;
        }
        let line = match entry {
            LogEntry::Tick(intent) if intent.presses.contains(&true) => RecordLine::Press(*intent),
            LogEntry::Tick(intent) => {
                self.held = (*intent, self.held.1 + 1);
                return Ok(());
            }
            LogEntry::Choose(command) => RecordLine::Choose(*command),
            LogEntry::Edit(edit) => RecordLine::Edit(edit.clone()),
            LogEntry::Reload(version) => {
                self.balance(&version.raw)?;
                RecordLine::Reload(version.changes.clone())
            }
            LogEntry::Again => RecordLine::Again,
            LogEntry::Continue => RecordLine::Continue,
            LogEntry::Remark(remark) => RecordLine::Note(remark.clone()),
            LogEntry::Rating(rating) => RecordLine::Rating((**rating).clone()),
            LogEntry::Wave(start) => {
                self.balance(&start.version.raw)?;
                let Checkpoint { ref setup, is_choosing, ref results, ticks, earlier_waves } = start.checkpoint;
                let setup = Box::new(setup.clone());
                RecordLine::Wave { setup, is_choosing, ticks, earlier_waves, results: results.len() }
            }
            &LogEntry::Checksum { ticks, sum } => RecordLine::Checksum(ticks, sum),
            LogEntry::Ended(result) => RecordLine::Ended(result.clone()),
            LogEntry::LastHits(hits) => RecordLine::LastHits(hits.clone()),
            LogEntry::Panic(fault) => RecordLine::Panic((**fault).clone()),
        };
        self.line(&line)
    }

    /// Writes a `balance` line if `raw` differs from the last one. The files' paths are left out, since they are
    /// private.
    fn balance(&mut self, raw: &RawBalance) -> io::Result<()> {
        let before = self.raw.replace(raw.clone());
        if before.as_ref().is_some_and(|before| {
            before.same_text(raw) && before.overrides == raw.overrides && before.scenario == raw.scenario
        }) {
            return Ok(());
        }
        let text = |raw: &RawBalance, index: usize| raw.files[index].as_ref().ok().map(|file| file.text.clone());
        let changed = |index| {
            text(raw, index).filter(|new| before.as_ref().and_then(|before| text(before, index)).as_ref() != Some(new))
        };
        let files = (0..FILES.len()).filter_map(|index| Some((FILES[index].0.to_string(), changed(index)?))).collect();
        let part = |raw: &RawBalance, name: &str| Some(raw.parts.get(name)?.as_ref().ok()?.text.clone());
        let changed = |name: &str| {
            part(raw, name).filter(|new| before.as_ref().and_then(|before| part(before, name)).as_ref() != Some(new))
        };
        self.line(&RecordLine::Balance {
            files,
            parts: raw.parts.keys().map(|name| (name.clone(), changed(name))).collect(),
            overrides: raw.overrides.clone(),
            scenario: raw.scenario.as_ref().map(|file| file.text.clone()),
        })
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if self.flush().is_ok() && self.file.is_some() && std::thread::panicking() {
            writeln!(io::stderr(), "The run up to this panic is recorded in {}", self.path.display()).ok();
        }
    }
}
