//! What a tester adds to the log, and the hits that go with it.

use super::*;
use crate::arena::WaveClock;

impl Timeline {
    /// Oldest first.
    pub fn last_hits_on(&self, side: Side) -> Vec<Hit> {
        self.cursor.last_hits_on(side)
    }

    fn annotate(&mut self, note: Entry) -> bool {
        self.is_at_end() && {
            self.log.push(note);
            self.cursor.next += 1;
            true
        }
    }

    /// Says whether it could be logged, which it can only at the end.
    pub fn remark(&mut self, text: String) -> bool {
        let mut hits = [Side::Player, Side::Enemies].map(|side| self.last_hits_on(side)).concat();
        hits.sort_by_key(|hit| hit.tick);
        let (stage, tick) = (self.play().stage(), self.play().arena().resource::<WaveClock>().tick);
        self.annotate(Entry::Remark(Box::new(Remark { text, stage, tick, hits })))
    }

    pub fn rate(&mut self, rating: Rating) -> bool {
        self.annotate(Entry::Rating(Box::new(rating)))
    }

    /// Each remark, with the moment at which it was made.
    pub fn remarks(&self) -> impl Iterator<Item = (Moment, &Remark)> {
        (0..).zip(&self.log).filter_map(|(index, entry)| match entry {
            Entry::Remark(remark) => Some((Moment::before(index), &**remark)),
            _ => None,
        })
    }

    /// The latest.
    pub fn rating(&self) -> Option<&Rating> {
        self.log.iter().rev().find_map(|entry| if let Entry::Rating(rating) = entry { Some(&**rating) } else { None })
    }

    /// Those before the latest death, as the log has them, whether or not it still replays.
    pub fn hits_before_death(&self) -> Option<&[Hit]> {
        self.log.iter().rev().find_map(|entry| if let Entry::LastHits(hits) = entry { Some(&**hits) } else { None })
    }
}
