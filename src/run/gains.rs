//! Gains that last for the run, and the cues that come between waves.
//!
//! There is no arena between waves, so an action that such a cue sets off acts at once, and only its `Gain`, `Mint` and
//! `Plus` effects do anything.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{ActionKey, Pace, RngStream, Run, SeededRng, mix};
use crate::{
    balance::{Action, Balance, Cue, Effect, Source, Trigger},
    rules::{Stat, StatMap},
    schema::Limits,
};

/// The most that one source's gains add to a stat or take from it.
const LARGEST: f32 = 1e9;

/// What one source's `Gain` effects have added to one stat so far.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    /// The entry whose action made the gain. A weapon is listed at tier 1.
    pub source: Source,
    /// The stat that has gained.
    pub stat: Stat,
    /// The sum of the gains.
    #[reflect(@Limits(-LARGEST as f64, LARGEST as f64))]
    pub amount: f32,
}

impl Gain {
    /// Adds this gain to the one of the same source and stat in `gains`, or else to their end.
    pub fn add_to(self, gains: &mut Vec<Self>) {
        match gains.iter_mut().find(|own| (own.source, own.stat) == (self.source, self.stat)) {
            Some(own) => own.amount = (own.amount + self.amount).clamp(-LARGEST, LARGEST),
            None => gains.push(self),
        }
    }

    /// Adds what one `Gain` effect of `source` gives.
    pub fn add_all(source: Source, amounts: &StatMap, gains: &mut Vec<Self>) {
        for (&stat, &amount) in amounts {
            Self { source: source.entry(), stat, amount }.add_to(gains);
        }
    }
}

impl Run {
    /// Uses each of the player's actions that answers `cue`, which is one of those between waves.
    pub(super) fn raise(&mut self, balance: &Balance, cue: Cue) {
        let mut answering: Vec<(ActionKey, &Action)> = Vec::new();
        for source in self.sources(balance) {
            let own = (0..).zip(balance.actions(source)).filter(|(_, action)| action.when == Trigger::On(cue));
            answering.extend(own.map(|(index, action)| (ActionKey { source, index }, &**action)));
        }
        if answering.is_empty() {
            return;
        }
        self.stop.cues += 1;
        let mut rng = SeededRng::new(mix(self.rng(RngStream::Cues).peek(), self.stop.cues.into()));
        let player = self.stats_at(balance, Pace::Standing);
        let mut counts = Vec::new();
        for (key, action) in answering {
            let earlier = self.reserve.counts.iter().position(|(own, _)| own.is_same_action(key));
            let mut count = earlier.map_or(0, |position| self.reserve.counts.remove(position).1);
            if rng.chance(100.0 * player.odds(balance, &action.only_if)) && action.count_one(&mut count) {
                let mut bonus = 0.0;
                for effect in &action.effects {
                    match effect {
                        Effect::Plus { amount, .. } => bonus += amount.at(player.read(balance, &amount.of)),
                        Effect::Gain(amounts) => Gain::add_all(key.source, amounts, &mut self.gains),
                        Effect::Mint(points) => {
                            let points = (points + bonus).clamp(0.0, 1e6);
                            self.points += points;
                            self.score += points;
                        }
                        _ => debug_assert!(!effect.acts_between_waves()),
                    }
                }
            }
            counts.extend((count > 0).then_some((key, count)));
        }
        self.reserve.counts.extend(counts);
    }
}
