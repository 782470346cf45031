//! Writes a timeline's log as it grows.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    panic::{self, AssertUnwindSafe},
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    EXTENSION, FORMAT, Header, Record,
    files::{claim, create_new},
    format::Line,
};
use crate::{
    arena::Intent,
    balance::{FILES, Sources},
    playthrough::{
        Checkpoint,
        timeline::{Entry, Timeline},
    },
};

pub struct Recorder {
    path: PathBuf,
    /// Absent once a write has failed.
    file: Option<BufWriter<File>>,
    /// Entries of the log that are written or held.
    taken: usize,
    /// The latest intent, and the ticks of it that are not written yet.
    held: (Intent, u8),
    sources: Option<Sources>,
}

impl Recorder {
    /// Makes a new file in `folder`. If `name` is taken, a number is added to it.
    pub fn create(folder: &Path, name: &str, header: &Header) -> io::Result<Self> {
        let (path, _) = create_new(folder, name, EXTENSION)?;
        let file = claim(&path)?;
        Self::begin(path, file, header)
    }

    /// Goes on with the record of a run that is loaded from its save. None if that record is gone, in use,
    /// damaged, or from another version of the game, or if it ends in a panic.
    pub fn reopen(path: &Path) -> Option<Self> {
        let record = Record::open(path).ok().filter(|record| record.header.headlong_record == FORMAT)?;
        if record.is_from_another_simulation() || matches!(record.log.last(), Some(Entry::Panic(_))) {
            return None;
        }
        let mut file = claim(path).ok()?;
        let whole_lines = fs::read(path).ok()?.iter().rposition(|&byte| byte == b'\n')? + 1;
        file.set_len(whole_lines as u64).and_then(|()| file.seek(SeekFrom::End(0))).ok()?;
        Self::begin(path.into(), file, &Line::Continue).ok()
    }

    /// Whether another window is writing to that record.
    pub fn is_in_use(path: &Path) -> bool {
        claim(path).is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    fn begin(path: PathBuf, file: File, first_line: &impl Serialize) -> io::Result<Self> {
        let mut recorder =
            Self { path, file: Some(BufWriter::new(file)), taken: 0, held: Default::default(), sources: None };
        recorder.line(first_line)?;
        Ok(recorder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes what is new in the log. All but the ticks since the last checksum goes to the system at once.
    /// It fails once at most, and then does nothing more.
    pub fn catch_up(&mut self, timeline: &Timeline) -> io::Result<()> {
        let new = timeline.log().get(self.taken..).unwrap_or_default();
        self.taken += new.len();
        let mut written = new.iter().try_for_each(|entry| self.entry(entry));
        if new.iter().any(|entry| !matches!(entry, Entry::Tick(_))) {
            written = written.and_then(|()| self.flush());
        }
        written.inspect_err(|_| self.file = None)
    }

    /// Has the timeline forget all before the wave that has just begun, which must have been written.
    pub fn shed(&mut self, timeline: &mut Timeline) {
        timeline.forget_earlier_waves();
        self.taken = timeline.log().len();
    }

    /// Writes the rest, with a last checksum.
    pub fn finish(&mut self, timeline: &mut Timeline) -> io::Result<()> {
        timeline.close();
        self.catch_up(timeline).and_then(|()| self.flush())
    }

    /// If `play` panics, the record says where before the panic goes on.
    pub fn guard<T>(recorder: Option<&mut Self>, timeline: &mut Timeline, play: impl FnOnce(&mut Timeline) -> T) -> T {
        panic::catch_unwind(AssertUnwindSafe(|| play(timeline))).unwrap_or_else(|payload| {
            recorder.map(|recorder| recorder.catch_up(timeline));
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
            (intent, count) => self.line(&Line::Ticks(intent.x, intent.y, count)),
        }
    }

    fn entry(&mut self, entry: &Entry) -> io::Result<()> {
        if !matches!(entry, Entry::Tick(intent) if *intent == self.held.0 && self.held.1 < u8::MAX) {
            self.release_ticks()?;
        }
        let line = match entry {
            Entry::Tick(intent) if intent.presses.contains(&true) => Line::Press(*intent),
            Entry::Tick(intent) => {
                self.held = (*intent, self.held.1 + 1);
                return Ok(());
            }
            Entry::Choose(command) => Line::Choose(*command),
            Entry::Edit(edit) => Line::Edit(edit.clone()),
            Entry::Reload(edition) => {
                self.balance(&edition.sources)?;
                Line::Reload(edition.changes.clone())
            }
            Entry::Again => Line::Again,
            Entry::Continue => Line::Continue,
            Entry::Remark(remark) => Line::Note(remark.clone()),
            Entry::Rating(rating) => Line::Rating((**rating).clone()),
            Entry::Wave(start) => {
                self.balance(&start.edition.sources)?;
                let Checkpoint { ref setup, is_choosing, ref results, ticks, earlier_waves } = start.checkpoint;
                Line::Wave { setup: Box::new(setup.clone()), is_choosing, ticks, earlier_waves, results: results.len() }
            }
            &Entry::Checksum { ticks, sum } => Line::Checksum(ticks, sum),
            Entry::Ended(result) => Line::Ended(result.clone()),
            Entry::LastHits(hits) => Line::LastHits(hits.clone()),
            Entry::Panic(fault) => Line::Panic((**fault).clone()),
        };
        self.line(&line)
    }

    /// The files go in without their paths, which are nobody else's business.
    fn balance(&mut self, sources: &Sources) -> io::Result<()> {
        let before = self.sources.replace(sources.clone());
        if before.as_ref().is_some_and(|before| {
            before.same_text(sources) && before.overrides == sources.overrides && before.scenario == sources.scenario
        }) {
            return Ok(());
        }
        let text = |sources: &Sources, index: usize| sources.files[index].as_ref().ok().map(|file| file.text.clone());
        let changed = |index| {
            text(sources, index)
                .filter(|new| before.as_ref().and_then(|before| text(before, index)).as_ref() != Some(new))
        };
        let files = FILES
            .iter()
            .enumerate()
            .filter_map(|(index, (root, _))| Some((root.to_string(), changed(index)?)))
            .collect();
        self.line(&Line::Balance {
            files,
            overrides: sources.overrides.clone(),
            scenario: sources.scenario.as_ref().map(|file| file.text.clone()),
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
