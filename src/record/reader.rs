//! Opens a record, or says why not.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
    sync::Arc,
};

use super::{FORMAT, Header, SIMULATION, format::Line};
use crate::{
    arena::{Edit, Intent},
    balance::{FILES, Sources, one_line},
    playthrough::{
        Checkpoint, WaveResult,
        timeline::{Edition, Entry, Fault, Timeline, WaveStart},
    },
    schema::{Diagnostic, Diagnostics, Source, check_limits},
};

const MAX_BYTES: u64 = 128 << 20;
/// About 46 hours of ticks.
const MAX_ENTRIES: usize = 10_000_000;
const MAX_WAVES: usize = 3000;
/// A drag in the tuning panel makes one each frame.
const MAX_RELOADS: usize = 200_000;
/// Far more than a header has.
const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("is not a Headlong record")]
    Foreign,
    #[error("has format {0}, and this version of the game reads up to {FORMAT}: update the game")]
    Newer(u64),
    #[error("is damaged at line {0}: {1}. A copy that is cut off before that line will open")]
    Damaged(usize, String),
    #[error("is over the limit of 128 MiB, {MAX_ENTRIES} steps, {MAX_RELOADS} reloads or {MAX_WAVES} waves")]
    TooLarge,
    #[error("ends before its first wave")]
    Empty,
    #[error("has a balance that does not load:\n{0}")]
    Balance(#[from] Diagnostics),
}

pub struct Record {
    pub header: Header,
    pub log: Vec<Entry>,
}

impl Record {
    /// A last line that was cut short is left out.
    pub fn open(path: &Path) -> Result<Self, RecordError> {
        match path.metadata()? {
            file if !file.is_file() => return Err(RecordError::Foreign),
            file if file.len() > MAX_BYTES => return Err(RecordError::TooLarge),
            _ => {}
        }
        let (mut file, mut text) = (BufReader::new(File::open(path)?), Vec::new());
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

    /// Whether the game has changed since, so that the record may not replay.
    pub fn is_from_another_simulation(&self) -> bool {
        self.header.simulation != SIMULATION
    }

    pub fn timeline(self) -> Result<Timeline, RecordError> {
        Ok(Timeline::replay(self.log)?)
    }
}

#[derive(Default)]
struct Log {
    entries: Vec<Entry>,
    sources: Option<Arc<Sources>>,
    results: Vec<Arc<WaveResult>>,
    /// The results that the first wave counts, which an earlier record holds.
    results_elsewhere: usize,
    waves: usize,
    reloads: usize,
}

impl Log {
    fn edition(&self, changes: Vec<String>) -> Result<Edition, String> {
        Ok(Edition::new(self.sources.clone().ok_or("there is no balance before it")?, changes))
    }

    fn add(&mut self, line: Line) -> Result<(), String> {
        match self.entries.last() {
            None if !matches!(line, Line::Balance { .. } | Line::Wave { .. }) => {
                return Err("there is no wave before it".into());
            }
            Some(Entry::Panic(_)) => return Err("it comes after the run's end".into()),
            Some(Entry::Choose(_) | Entry::Again | Entry::Continue) | None => {}
            Some(_) if matches!(line, Line::Wave { .. }) => return Err("no step starts this wave".into()),
            Some(_) => {}
        }
        let entry = match line {
            Line::Balance { mut files, overrides, scenario } => {
                let files = std::array::from_fn(|index| {
                    let name = format!("{}.ron", FILES[index].0);
                    let earlier = || {
                        self.sources
                            .as_ref()
                            .map_or(Err(Diagnostic::in_file(&name, "this file is missing")), |sources| {
                                sources.files[index].clone()
                            })
                    };
                    files.remove(FILES[index].0).map_or_else(earlier, |text| Ok(Source::new(&name, text)))
                });
                let scenario = scenario.map(|text| Source::new("scenario", text));
                self.sources = Some(Arc::new(Sources { files, strays: Vec::new(), overrides, scenario }));
                return Ok(());
            }
            Line::Ticks(x, y, count) => {
                self.entries
                    .extend(std::iter::repeat_n(Entry::Tick(Intent { x, y, ..Intent::default() }), count.into()));
                return Ok(());
            }
            Line::Press(intent) => Entry::Tick(intent),
            Line::Choose(command) => Entry::Choose(command),
            Line::Edit(edit) => {
                if let Edit::Place(placed) = &*edit {
                    check_limits(placed, "edit")?;
                }
                Entry::Edit(edit)
            }
            Line::Reload(changes) => {
                self.reloads += 1;
                Entry::Reload(Box::new(self.edition(changes.iter().map(|change| one_line(change)).collect())?))
            }
            Line::Again => Entry::Again,
            Line::Continue => Entry::Continue,
            Line::Note(remark) => Entry::Remark(remark),
            Line::Rating(rating) => Entry::Rating(Box::new(rating)),
            Line::Wave { setup, is_choosing, ticks, earlier_waves, results } => {
                check_limits(&*setup, "setup")?;
                check_limits(&ticks, "ticks")?;
                if self.waves == 0 {
                    self.results_elsewhere = results;
                }
                self.results.truncate(results.saturating_sub(self.results_elsewhere));
                self.waves += 1;
                Entry::Wave(Box::new(WaveStart {
                    edition: self.edition(Vec::new())?,
                    checkpoint: Checkpoint {
                        setup: *setup,
                        is_choosing,
                        results: self.results.clone(),
                        ticks,
                        earlier_waves,
                    },
                }))
            }
            Line::Checksum(ticks, sum) => Entry::Checksum { ticks, sum },
            Line::Ended(result) => {
                check_limits(&*result, "ended")?;
                self.results.truncate(self.waves - 1);
                self.results.push(result.clone());
                Entry::Ended(result)
            }
            Line::LastHits(hits) => Entry::LastHits(hits),
            Line::Panic(fault) => Entry::Panic(Box::new(Fault {
                system: one_line(&fault.system),
                message: one_line(&fault.message),
                ..fault
            })),
        };
        self.entries.push(entry);
        Ok(())
    }
}
