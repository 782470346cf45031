//! What a record says of its run, without playing it.

use std::sync::Arc;

use super::{format::Header, reader::Record};
use crate::{
    arena::Outcome,
    balance::RawBalance,
    playthrough::{
        WaveResult,
        timeline::{BalanceVersion, LogEntry, Rating, Remark},
    },
    run::Run,
};

/// A record's facts, without its steps.
#[derive(Clone, Debug)]
pub struct Digest {
    /// The record's first line.
    pub header: Header,
    /// The run as the record began, and the balance that it began under.
    pub start: (Run, Arc<RawBalance>),
    /// Where the run stood at its first death or its win. Until it has had either, this is the same as `latest`.
    pub first_try: Standing,
    /// Where the run stands as the record ends.
    pub latest: Standing,
    /// Each balance that a tick or a choice of the first try was played under, in order.
    pub versions: Vec<BalanceVersion>,
    /// Whether the debugger changed the arena during the first try.
    pub has_edits: bool,
    /// The times that a wave was begun again after the first try.
    pub later_tries: u32,
    /// Whether a try after the first won the run.
    pub won_later: bool,
    /// The tester's remarks from all tries, in order.
    pub remarks: Vec<Remark>,
    /// The latest rating, if the tester gave one.
    pub rating: Option<Rating>,
    /// The message of the panic that ended the record, if one did.
    pub panic: Option<String>,
}

/// How far a run had come at one point of its record.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The run as its latest wave began.
    pub run: Run,
    /// The waves that have ended, without those that were played again.
    pub results: Vec<Arc<WaveResult>>,
    /// The ticks of a wave that has not ended.
    pub open_ticks: u32,
    /// The latest checksum.
    pub checksum: u64,
}

impl Standing {
    /// Whether the last wave ended in a death or the win.
    pub fn has_ended(&self) -> bool {
        self.results.last().is_some_and(|result| result.won || result.outcome == Outcome::Died)
    }
}

impl Record {
    /// Sums up the record in one pass over its log, without simulating anything.
    pub fn digest(self) -> Digest {
        let Some(LogEntry::Wave(first)) = self.log.first() else {
            unreachable!("a record that opens begins with a wave")
        };
        let run = first.checkpoint.setup.run.clone();
        let mut version = first.version.clone();
        let latest = Standing { run: run.clone(), results: Vec::new(), open_ticks: 0, checksum: 0 };
        let mut digest = Digest {
            header: self.header,
            start: (run, version.raw.clone()),
            first_try: latest.clone(),
            latest,
            versions: Vec::new(),
            has_edits: false,
            later_tries: 0,
            won_later: false,
            remarks: Vec::new(),
            rating: None,
            panic: None,
        };
        let mut first_try = None;
        for entry in self.log {
            let latest = &mut digest.latest;
            let is_first_try = first_try.is_none();
            let is_new = || digest.versions.last().is_none_or(|last| !Arc::ptr_eq(&last.raw, &version.raw));
            if is_first_try && matches!(entry, LogEntry::Tick(_) | LogEntry::Choose(_)) && is_new() {
                digest.versions.push(version.clone());
            }
            match entry {
                LogEntry::Tick(_) => latest.open_ticks += 1,
                LogEntry::Wave(start) => {
                    latest.run = start.checkpoint.setup.run;
                    latest.results = start.checkpoint.results;
                    latest.open_ticks = 0;
                    version = start.version;
                }
                LogEntry::Reload(newer) => version = *newer,
                LogEntry::Ended(result) => {
                    digest.won_later |= result.won && !is_first_try;
                    latest.results.push(result);
                    latest.open_ticks = 0;
                    first_try = first_try.or_else(|| latest.has_ended().then(|| latest.clone()));
                }
                LogEntry::Checksum { sum, .. } => latest.checksum = sum,
                LogEntry::Edit(_) => digest.has_edits |= is_first_try,
                LogEntry::Again => digest.later_tries += u32::from(!is_first_try),
                LogEntry::Remark(remark) => digest.remarks.push(*remark),
                LogEntry::Rating(rating) => digest.rating = Some(*rating),
                LogEntry::Panic(fault) => digest.panic = Some(fault.message),
                LogEntry::Choose(_) | LogEntry::Continue | LogEntry::LastHits(_) => {}
            }
        }
        Digest { first_try: first_try.unwrap_or_else(|| digest.latest.clone()), ..digest }
    }
}

impl Digest {
    /// Whether the run was won on any try.
    pub fn has_won(&self) -> bool {
        self.won_later || self.latest.run.laps > 0 || self.first_try.results.iter().any(|result| result.won)
    }

    /// Whether the record ends with a death.
    pub fn has_died(&self) -> bool {
        self.latest.results.last().is_some_and(|result| result.outcome == Outcome::Died)
    }

    /// Gives the tester's name: the one given with the rating, or else the one given as the run began.
    pub fn tester(&self) -> &str {
        self.rating.as_ref().map(|rating| &rating.tester).filter(|name| !name.is_empty()).unwrap_or(&self.header.tester)
    }
}
