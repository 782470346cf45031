//! What a record says of its run, without playing it.

use std::sync::Arc;

use super::{Header, Record};
use crate::{
    arena::Outcome,
    balance::Sources,
    playthrough::{
        WaveResult,
        timeline::{Entry, Rating, Remark},
    },
    run::Run,
};

#[derive(Clone, Debug)]
pub struct Digest {
    pub header: Header,
    /// As it began, and the balance that it began under.
    pub start: (Run, Arc<Sources>),
    /// As its latest wave began.
    pub run: Run,
    /// The balance of that wave.
    pub sources: Arc<Sources>,
    /// Without those that were played again.
    pub results: Vec<Arc<WaveResult>>,
    pub remarks: Vec<Remark>,
    pub rating: Option<Rating>,
    /// The balance or the arena was changed while it was played.
    pub is_edited: bool,
    pub panic: Option<String>,
    /// The last that it has.
    pub checksum: u64,
}

impl Record {
    pub fn digest(self) -> Digest {
        let Some(Entry::Wave(first)) = self.log.first() else { unreachable!("a record that opens begins with a wave") };
        let mut digest = Digest {
            header: self.header,
            start: (first.checkpoint.setup.run.clone(), first.edition.sources.clone()),
            run: first.checkpoint.setup.run.clone(),
            sources: first.edition.sources.clone(),
            results: Vec::new(),
            remarks: Vec::new(),
            rating: None,
            is_edited: false,
            panic: None,
            checksum: 0,
        };
        for entry in self.log {
            match entry {
                Entry::Wave(start) => {
                    digest.is_edited |= !start.edition.sources.same_text(&digest.sources);
                    (digest.run, digest.results) = (start.checkpoint.setup.run, start.checkpoint.results);
                    digest.sources = start.edition.sources;
                }
                Entry::Ended(result) => digest.results.push(result),
                Entry::Remark(remark) => digest.remarks.push(*remark),
                Entry::Rating(rating) => digest.rating = Some(*rating),
                Entry::Checksum { sum, .. } => digest.checksum = sum,
                Entry::Edit(_) => digest.is_edited = true,
                Entry::Reload(edition) => digest.is_edited |= !edition.changes.is_empty(),
                Entry::Panic(fault) => digest.panic = Some(fault.message),
                _ => {}
            }
        }
        digest
    }
}

impl Digest {
    pub fn has_won(&self) -> bool {
        self.run.laps > 0 || self.results.iter().any(|result| result.won)
    }

    pub fn has_died(&self) -> bool {
        self.results.last().is_some_and(|result| result.outcome == Outcome::Died)
    }

    /// The name given with the rating, or else as the run began.
    pub fn tester(&self) -> &str {
        self.rating.as_ref().map(|rating| &rating.tester).filter(|name| !name.is_empty()).unwrap_or(&self.header.tester)
    }
}
