//! What a record says of its run, without playing it.

use std::sync::Arc;

use super::{Header, Record};
use crate::{
    arena::Outcome,
    balance::Sources,
    playthrough::{
        WaveResult,
        timeline::{Edition, Entry, Rating, Remark},
    },
    run::Run,
};

/// A record's facts, without its steps.
#[derive(Clone, Debug)]
pub struct Digest {
    pub header: Header,
    /// The run as the record began, and the balance that it began under.
    pub start: (Run, Arc<Sources>),
    /// Where the run stood at its first death or its win. Until it has had either, this is the latest.
    pub first_try: Standing,
    /// Where the run stands as the record ends.
    pub latest: Standing,
    /// Each balance that a tick or a choice of the first try was played under, in order.
    pub editions: Vec<Edition>,
    /// The debugger changed the arena during the first try.
    pub has_edits: bool,
    /// The times that a wave was begun again after the first try.
    pub later_tries: u32,
    /// One of those tries won the run.
    pub won_later: bool,
    pub remarks: Vec<Remark>,
    pub rating: Option<Rating>,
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
    /// Whether its last wave ended in a death or the win.
    pub fn has_ended(&self) -> bool {
        self.results.last().is_some_and(|result| result.won || result.outcome == Outcome::Died)
    }
}

impl Record {
    pub fn digest(self) -> Digest {
        let Some(Entry::Wave(first)) = self.log.first() else { unreachable!("a record that opens begins with a wave") };
        let (run, mut edition) = (first.checkpoint.setup.run.clone(), first.edition.clone());
        let latest = Standing { run: run.clone(), results: Vec::new(), open_ticks: 0, checksum: 0 };
        let mut digest = Digest {
            header: self.header,
            start: (run, edition.sources.clone()),
            first_try: latest.clone(),
            latest,
            editions: Vec::new(),
            has_edits: false,
            later_tries: 0,
            won_later: false,
            remarks: Vec::new(),
            rating: None,
            panic: None,
        };
        let mut first_try = None;
        for entry in self.log {
            let (latest, is_first_try) = (&mut digest.latest, first_try.is_none());
            let is_new = || digest.editions.last().is_none_or(|last| !Arc::ptr_eq(&last.sources, &edition.sources));
            if is_first_try && matches!(entry, Entry::Tick(_) | Entry::Choose(_)) && is_new() {
                digest.editions.push(edition.clone());
            }
            match entry {
                Entry::Tick(_) => latest.open_ticks += 1,
                Entry::Wave(start) => {
                    (latest.run, latest.results) = (start.checkpoint.setup.run, start.checkpoint.results);
                    (latest.open_ticks, edition) = (0, start.edition);
                }
                Entry::Reload(newer) => edition = *newer,
                Entry::Ended(result) => {
                    digest.won_later |= result.won && !is_first_try;
                    latest.results.push(result);
                    latest.open_ticks = 0;
                    first_try = first_try.or_else(|| latest.has_ended().then(|| latest.clone()));
                }
                Entry::Checksum { sum, .. } => latest.checksum = sum,
                Entry::Edit(_) => digest.has_edits |= is_first_try,
                Entry::Again => digest.later_tries += u32::from(!is_first_try),
                Entry::Remark(remark) => digest.remarks.push(*remark),
                Entry::Rating(rating) => digest.rating = Some(*rating),
                Entry::Panic(fault) => digest.panic = Some(fault.message),
                Entry::Choose(_) | Entry::Continue | Entry::LastHits(_) => {}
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

    /// The name given with the rating, or else as the run began.
    pub fn tester(&self) -> &str {
        self.rating.as_ref().map(|rating| &rating.tester).filter(|name| !name.is_empty()).unwrap_or(&self.header.tester)
    }
}
