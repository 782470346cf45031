//! What a tester adds to the log, and the hits that go with it.

use super::{
    Moment, Timeline,
    log::{LogEntry, Rating, Remark},
};
use crate::arena::{DescribedHit, Hit, Side, WaveClock};

impl Timeline {
    /// Gives the latest few hits on `side`, oldest first.
    pub fn last_hits_on(&self, side: Side) -> Vec<Hit> {
        self.cursor.last_hits_on(side)
    }

    /// Appends `note` if the present is the log's end, and says whether it did.
    fn annotate(&mut self, note: LogEntry) -> bool {
        if !self.is_at_end() {
            return false;
        }
        self.log.push(note);
        self.cursor.next += 1;
        true
    }

    /// Logs a remark with the latest hits. Says whether it was logged, which it is only at the log's end.
    pub fn remark(&mut self, text: String) -> bool {
        let mut hits = [Side::Player, Side::Enemies].map(|side| self.cursor.described_hits_on(side)).concat();
        hits.sort_by_key(|hit| hit.tick);
        let stage = self.play().stage();
        let tick = self.play().arena().resource::<WaveClock>().tick;
        self.annotate(LogEntry::Remark(Box::new(Remark { text, stage, tick, hits })))
    }

    /// Logs a rating. Says whether it was logged, which it is only at the log's end.
    pub fn rate(&mut self, rating: Rating) -> bool {
        self.annotate(LogEntry::Rating(Box::new(rating)))
    }

    /// Each remark, with the moment at which it was made.
    pub fn remarks(&self) -> impl Iterator<Item = (Moment, &Remark)> {
        (0..).zip(&self.log).filter_map(|(index, entry)| match entry {
            LogEntry::Remark(remark) => Some((Moment::before(index), &**remark)),
            _ => None,
        })
    }

    /// Gives the latest rating in the log.
    pub fn rating(&self) -> Option<&Rating> {
        self.log.iter().rev().find_map(|entry| match entry {
            LogEntry::Rating(rating) => Some(&**rating),
            _ => None,
        })
    }

    /// Gives the hits before the latest death as the log has them, whether or not the log still replays.
    pub fn hits_before_death(&self) -> Option<&[DescribedHit]> {
        self.log.iter().rev().find_map(|entry| if let LogEntry::LastHits(hits) = entry { Some(&**hits) } else { None })
    }
}
