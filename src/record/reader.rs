//! Opens a record, or says why not.

use std::{
    io::{self, BufRead, Read},
    path::Path,
    sync::Arc,
};

use super::format::{FORMAT, Header, RecordLine, SIMULATION};
use crate::{
    arena::{Edit, Intent},
    balance::{FILES, RawBalance, one_line},
    disk::Tree,
    playthrough::{
        Checkpoint, WaveResult,
        timeline::{BalanceVersion, LogEntry, PanicReport, Timeline, WaveStart},
    },
    schema::{Diagnostic, Diagnostics, SourceFile, check_limits},
};

/// The size limit of a record.
pub const MAX_BYTES: u64 = 128 << 20;
/// The most log entries in a record: about 46 hours of ticks.
const MAX_ENTRIES: usize = 10_000_000;
const MAX_WAVES: usize = 3000;
/// The most reloads in a record. A drag in the tuning panel makes one each frame.
const MAX_RELOADS: usize = 200_000;
/// The most bytes that are read as the first line, which is far more than a header has.
const MAX_HEADER_BYTES: u64 = 4096;

/// Why a record does not open. Each message is worded to follow the file's name.
#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    /// The file cannot be read.
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    /// The path is not a file, or the file does not start with a record's header.
    #[error("is not a Headlong record")]
    Foreign,
    /// The record has this format version, which is newer than the game's.
    #[error("has format {0}, and this version of the game reads up to {FORMAT}: update the game")]
    Newer(u64),
    /// The line with this number, from 1, is invalid for the given reason.
    #[error("is damaged at line {0}: {1}. A copy that is cut off before that line will open")]
    Damaged(usize, String),
    /// The record is over a limit on its bytes, entries, reloads or waves.
    #[error("is over the limit of 128 MiB, {MAX_ENTRIES} steps, {MAX_RELOADS} reloads or {MAX_WAVES} waves")]
    TooLarge,
    /// The record has no wave.
    #[error("ends before its first wave")]
    Empty,
    /// The balance of the record's first wave does not load.
    #[error("has a balance that does not load:\n{0}")]
    Balance(#[from] Diagnostics),
}

/// A record that has been read from disk and checked, but not replayed.
pub struct Record {
    /// The record's first line.
    pub header: Header,
    /// The timeline's log, which begins with a wave.
    pub log: Vec<LogEntry>,
}

impl Record {
    /// Reads the record at `path`. A last line that was cut short is left out.
    pub fn open(path: &Path) -> Result<Self, RecordError> {
        Self::open_in(&Tree::of(path)?, path)
    }

    /// Reads a record of `tree`, as [`Self::open`] does.
    pub fn open_in(tree: &Tree, path: &Path) -> Result<Self, RecordError> {
        let bytes = tree.read(path, MAX_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::InvalidInput => RecordError::Foreign,
            io::ErrorKind::FileTooLarge => RecordError::TooLarge,
            _ => error.into(),
        })?;
        Self::parse(&bytes)
    }

    /// Reads a record from its bytes.
    pub(super) fn parse(mut file: &[u8]) -> Result<Self, RecordError> {
        let mut text = Vec::new();
        (&mut file).take(MAX_HEADER_BYTES).read_until(b'\n', &mut text)?;
        let header: serde_json::Value = serde_json::from_slice(&text).map_err(|_| RecordError::Foreign)?;
        let mut header: Header = match header["headlong_record"].as_u64().ok_or(RecordError::Foreign)? {
            format if format > FORMAT.into() => return Err(RecordError::Newer(format)),
            _ => {
                serde_json::from_value(header).map_err(|error| RecordError::Damaged(1, one_line(&error.to_string())))?
            }
        };
        let texts = [&mut header.build, &mut header.platform, &mut header.label, &mut header.tester];
        for text in texts.into_iter().chain(&mut header.bot) {
            *text = one_line(text);
        }
        let mut log = Log::default();
        for number in 2.. {
            text.clear();
            file.read_until(b'\n', &mut text)?;
            if !text.ends_with(b"\n") {
                break;
            }
            let line = serde_json::from_slice(&text)
                .map_err(|error| format!("{error}").split(" at line").next().unwrap_or("").to_string());
            line.and_then(|line| log.add(line)).map_err(|cause| RecordError::Damaged(number, one_line(&cause)))?;
            if log.entries.len() > MAX_ENTRIES || log.reloads > MAX_RELOADS || log.waves > MAX_WAVES {
                return Err(RecordError::TooLarge);
            }
        }
        if log.entries.is_empty() { Err(RecordError::Empty) } else { Ok(Self { header, log: log.entries }) }
    }

    /// Whether the record was made under another [`SIMULATION`] number, so that it may not replay.
    pub fn is_from_another_simulation(&self) -> bool {
        self.header.simulation != SIMULATION
    }

    /// Makes a timeline that stands at the record's start, ready to replay it.
    pub fn timeline(self) -> Result<Timeline, RecordError> {
        Ok(Timeline::replay(self.log)?)
    }
}

/// Rebuilds a timeline's log from a record's lines.
#[derive(Default)]
struct Log {
    entries: Vec<LogEntry>,
    /// The balance of the latest `balance` line.
    raw: Option<Arc<RawBalance>>,
    results: Vec<Arc<WaveResult>>,
    /// The results that the first wave counts, which an earlier record holds.
    results_elsewhere: usize,
    waves: usize,
    reloads: usize,
}

impl Log {
    fn version(&self, changes: Vec<String>) -> Result<BalanceVersion, String> {
        Ok(BalanceVersion::new(self.raw.clone().ok_or("there is no balance before it")?, changes))
    }

    /// Adds the entries that `line` stands for, or says why the line is invalid here.
    fn add(&mut self, line: RecordLine) -> Result<(), String> {
        match self.entries.last() {
            None if !matches!(line, RecordLine::Balance { .. } | RecordLine::Wave { .. }) => {
                return Err("there is no wave before it".into());
            }
            Some(LogEntry::Panic(_)) => return Err("it comes after the run's end".into()),
            Some(LogEntry::Choose(_) | LogEntry::Again | LogEntry::Continue) | None => {}
            Some(_) if matches!(line, RecordLine::Wave { .. }) => return Err("no step starts this wave".into()),
            Some(_) => {}
        }
        let entry = match line {
            RecordLine::Balance { mut files, parts, overrides, scenario } => {
                let files = std::array::from_fn(|index| {
                    let name = format!("{}.ron", FILES[index].0);
                    let earlier = || {
                        self.raw.as_ref().map_or(Err(Diagnostic::in_file(&name, "this file is missing")), |raw| {
                            raw.files[index].clone()
                        })
                    };
                    files.remove(FILES[index].0).map_or_else(earlier, |text| Ok(SourceFile::new(&name, text)))
                });
                let part = |(name, text): (String, Option<String>)| {
                    let earlier = || self.raw.as_ref()?.parts.get(&name).cloned();
                    let file = text.map(|text| Ok(SourceFile::new(&name, text))).or_else(earlier);
                    Some((name, file?))
                };
                let parts = parts.into_iter().map(part).collect::<Option<_>>().ok_or("it lacks a file's text")?;
                let scenario = scenario.map(|text| SourceFile::new("scenario", text));
                self.raw = Some(Arc::new(RawBalance { files, parts, strays: Vec::new(), overrides, scenario }));
                return Ok(());
            }
            RecordLine::Ticks(x, y, count) => {
                let tick = LogEntry::Tick(Intent { x, y, ..Intent::default() });
                self.entries.extend(std::iter::repeat_n(tick, count.into()));
                return Ok(());
            }
            RecordLine::Press(intent) => LogEntry::Tick(intent),
            RecordLine::Choose(command) => LogEntry::Choose(command),
            RecordLine::Edit(edit) => {
                if let Edit::Place(placed) = &*edit {
                    check_limits(placed, "edit")?;
                }
                LogEntry::Edit(edit)
            }
            RecordLine::Reload(changes) => {
                self.reloads += 1;
                LogEntry::Reload(Box::new(self.version(changes.iter().map(|change| one_line(change)).collect())?))
            }
            RecordLine::Again => LogEntry::Again,
            RecordLine::Continue => LogEntry::Continue,
            RecordLine::Note(remark) => LogEntry::Remark(remark),
            RecordLine::Rating(rating) => LogEntry::Rating(Box::new(rating)),
            RecordLine::Wave { setup, is_choosing, ticks, earlier_waves, results } => {
                check_limits(&*setup, "setup")?;
                check_limits(&ticks, "ticks")?;
                if self.waves == 0 {
                    self.results_elsewhere = results;
                }
                self.results.truncate(results.saturating_sub(self.results_elsewhere));
                self.waves += 1;
                let results = self.results.clone();
                let checkpoint = Checkpoint { setup: *setup, is_choosing, results, ticks, earlier_waves };
                LogEntry::Wave(Box::new(WaveStart { version: self.version(Vec::new())?, checkpoint }))
            }
            RecordLine::Checksum(ticks, sum) => LogEntry::Checksum { ticks, sum },
            RecordLine::Ended(result) => {
                check_limits(&*result, "ended")?;
                self.results.truncate(self.waves - 1);
                self.results.push(result.clone());
                LogEntry::Ended(result)
            }
            RecordLine::LastHits(hits) => LogEntry::LastHits(hits),
            RecordLine::Panic(fault) => LogEntry::Panic(Box::new(PanicReport {
                system: one_line(&fault.system),
                message: one_line(&fault.message),
                ..fault
            })),
        };
        self.entries.push(entry);
        Ok(())
    }
}
