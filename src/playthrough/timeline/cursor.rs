//! A playthrough at one place in a log.

use super::*;
use crate::{arena::ArenaEvent, schema::Diagnostic};

const HITS_KEPT: usize = 400;

pub(super) struct Cursor {
    pub play: Playthrough,
    /// The entry that runs next, or that is running.
    pub next: usize,
    pub hits: VecDeque<Hit>,
    pub diverged_at: Option<u64>,
    /// What the log first stores wrongly, though its checksums held up to there.
    pub misstated: Option<String>,
}

impl Cursor {
    pub fn new(play: Playthrough, next: usize) -> Self {
        Self { play, next, hits: VecDeque::new(), diverged_at: None, misstated: None }
    }

    /// Just after the wave's entry at `index`.
    pub fn at_wave(log: &[Entry], index: usize) -> Result<Self, Diagnostics> {
        let Some(Entry::Wave(start)) = log.get(index) else {
            return Err(Diagnostic::in_file("record", "no wave starts here").into());
        };
        let mut cursor = Self::new(start.play()?, index + 1);
        cursor.read_notes(log, false);
        Ok(cursor)
    }

    pub fn moment(&self) -> Moment {
        Moment { entry: self.next, system: self.play.arena().pipeline().cursor() }
    }

    pub fn run(&mut self, log: &[Entry], grain: Grain) -> Progress {
        let (phase, mut progress) = (self.play.phase(), Progress::default());
        match &log[self.next] {
            Entry::Tick(intent) if grain == Grain::System => {
                if !self.play.step_system(*intent) {
                    return progress;
                }
                progress.ended_tick = true;
            }
            Entry::Tick(intent) => {
                self.play.step(Step::Tick(*intent));
                progress.ended_tick = true;
            }
            Entry::Choose(command) => {
                self.play.step(Step::Choose(*command));
                progress.began_wave = phase != Phase::Fighting && self.play.phase() == Phase::Fighting;
            }
            Entry::Again => {
                self.play.step(Step::Again);
                progress.began_wave = self.play.phase() == Phase::Fighting;
            }
            Entry::Edit(edit) => self.play.step(Step::Edit((**edit).clone())),
            Entry::Reload(edition) => {
                // One that no longer loads is left out, and the next checksum tells.
                edition.balance().into_iter().for_each(|balance| self.play.step(Step::Reload(balance)));
                progress.reloaded = true;
            }
            _ => {}
        }
        self.next += 1;
        self.keep_hits(progress.began_wave);
        let ended_wave = phase == Phase::Fighting && self.play.phase() != Phase::Fighting;
        progress.began_wave |= self.read_notes(log, ended_wave);
        progress
    }

    fn keep_hits(&mut self, afresh: bool) {
        if afresh {
            self.hits.clear();
        }
        let hits = self.play.events().iter().filter_map(ArenaEvent::hit);
        let surplus = hits.clone().count().saturating_sub(HITS_KEPT);
        let kept = hits.enumerate().filter(|(index, hit)| *index >= surplus || hit.target.side() == Side::Player);
        self.hits.extend(kept.map(|(_, hit)| hit.clone()));
        // The few hits on the player outlast the many by it, since they explain a death.
        if self.hits.len() > 2 * HITS_KEPT {
            let mut old = self.hits.len() - HITS_KEPT;
            let mut to_drop = self
                .hits
                .iter()
                .take(old)
                .filter(|hit| hit.target.side() == Side::Player)
                .count()
                .saturating_sub(LAST_HITS);
            self.hits.retain(|hit| {
                let is_old = old.checked_sub(1).map(|left| old = left).is_some();
                !is_old
                    || (hit.target.side() == Side::Player
                        && to_drop.checked_sub(1).map(|left| to_drop = left).is_none())
            });
        }
    }

    /// The latest hits on that side, oldest first.
    pub fn last_hits_on(&self, side: Side) -> Vec<Hit> {
        let hits: Vec<&Hit> = self.hits.iter().filter(|hit| hit.target.side() == side).collect();
        hits[hits.len().saturating_sub(LAST_HITS)..].iter().copied().cloned().collect()
    }

    /// Holds what the next entry stores against what was played. `owes_result` is whether a wave's result is still to come.
    fn check_stored(&mut self, log: &[Entry], owes_result: &mut bool) {
        let (play, is_continued) = (&self.play, matches!(log[self.next - 1], Entry::Continue));
        let what = match log.get(self.next).filter(|_| self.diverged_at.is_none() && self.misstated.is_none()) {
            Some(Entry::Ended(stored)) if !std::mem::take(owes_result) || play.results().last() != Some(stored) => {
                "result"
            }
            Some(&Entry::Checksum { ticks, sum }) if ticks != play.ticks() && sum == play.checksum() => "length",
            Some(Entry::Checksum { .. }) | None => return,
            Some(_) if *owes_result => "result",
            Some(Entry::LastHits(stored)) if **stored != self.last_hits_on(Side::Player) => "last hits",
            Some(Entry::Wave(start)) if !is_continued && play.checkpoint().as_ref() != Some(&start.checkpoint) => {
                "start"
            }
            Some(_) => return,
        };
        let stage = play.stage();
        self.misstated = Some(format!("The record misstates the {what} of wave {} on {}.", stage.wave, stage.planet));
    }

    /// Checks what the log stores after a step, which may have `ended_wave`.
    ///
    /// After a checksum has failed, or a save was loaded, a wave starts as the log has it. Says whether one did.
    fn read_notes(&mut self, log: &[Entry], ended_wave: bool) -> bool {
        let (mut resumed, mut owes_result) = (false, ended_wave);
        loop {
            self.check_stored(log, &mut owes_result);
            match log.get(self.next) {
                Some(&Entry::Checksum { ticks, sum }) if self.diverged_at.is_none() && sum != self.play.checksum() => {
                    self.diverged_at = Some(ticks)
                }
                Some(Entry::Wave(start))
                    if self.diverged_at.is_some() || matches!(log[self.next - 1], Entry::Continue) =>
                {
                    if let Ok(play) = start.play() {
                        (self.play, resumed) = (play, true);
                        self.hits.clear();
                    }
                }
                Some(
                    Entry::Checksum { .. }
                    | Entry::Wave(_)
                    | Entry::Ended(_)
                    | Entry::LastHits(_)
                    | Entry::Remark(_)
                    | Entry::Rating(_),
                ) => {}
                _ => return resumed,
            }
            self.next += 1;
        }
    }

    /// Runs up to `target` for as long as `goes_on` says so.
    pub fn run_to(&mut self, log: &[Entry], target: Moment, mut goes_on: impl FnMut(usize) -> bool) {
        while self.moment() < target && self.next < log.len() && goes_on(self.next) {
            self.run(log, if self.next < target.entry { Grain::Step } else { Grain::System });
        }
    }
}
