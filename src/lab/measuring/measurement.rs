//! Plays one short trial of a build, until its damage a second has settled.
//!
//! Hits come in beats, so a plain mean would depend on whether the last beat fell inside the time. This mean is weighted
//! by a Hann window, which fades to nothing at both ends. The trial is doubled in length while the means of its two
//! halves disagree.

use std::{f64::consts::PI, sync::Arc};

use bevy::math::{Vec2, ops};

use crate::{
    arena::{Arena, ArenaEvent, Side, Trial},
    balance::Balance,
    rules::{TICKS_PER_SECOND, seconds},
    run::{Run, Setting},
};

/// The ticks of the shortest trial.
const SHORTEST: usize = 12 * TICKS_PER_SECOND as usize;
/// The ticks of the longest trial.
const LONGEST: usize = 16 * SHORTEST;
/// The share by which two means may differ and still count as the same.
const TOLERANCE: f32 = 0.02;
/// The times that an action must be used in a trial for its mean to be within the tolerance.
const LEAST_USES: f32 = 6.0;
/// The events after which a trial ends, so that no build takes long.
const MOST_EVENTS: usize = 300_000;

/// What a build does in a second of a trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    /// The damage that the player and its allies deal.
    pub damage: f32,
    /// The health that life steal and `Heal` effects give the player, less what its own actions take.
    pub healing: f32,
    /// The length of the trial in ticks.
    ticks: usize,
}

impl Measured {
    /// Gives these figures to set beside `other`. A figure reads the same as the other's if it differs by no more than
    /// the method can: by rounding, or by the tolerance if the trials differ in length.
    pub fn beside(self, other: Self) -> Self {
        let error = if self.ticks == other.ticks { 1e-4 } else { TOLERANCE };
        let settled = |own: f32, theirs: f32| if (own - theirs).abs() <= error * theirs.abs() { theirs } else { own };
        Self { damage: settled(self.damage, other.damage), healing: settled(self.healing, other.healing), ..self }
    }
}

fn agree(a: f32, b: f32) -> bool {
    (a - b).abs() <= TOLERANCE * a.max(b)
}

/// Gives the mean of `amounts` for each second, weighted by a Hann window.
fn mean_rate(amounts: &[f64]) -> f32 {
    let weight =
        |tick: usize| 1.0 - f64::from(ops::cos((2.0 * PI * (tick as f64 + 0.5) / amounts.len() as f64) as f32));
    let sum: f64 = amounts
        .iter()
        .enumerate()
        .filter(|(_, amount)| **amount != 0.0)
        .map(|(tick, amount)| weight(tick) * amount)
        .sum();
    (sum as f32 + 0.0) / seconds(amounts.len() as u32)
}

/// A trial that is being played.
pub struct Measurement {
    arena: Arena,
    events: Vec<ArenaEvent>,
    events_seen: usize,
    /// The damage of each tick so far.
    damage: Vec<f64>,
    /// The healing of each tick so far.
    healing: Vec<f64>,
    /// The tick on which the trial ends, if it has settled by then.
    ends: usize,
}

impl Measurement {
    /// Starts a trial that is long enough for the actions that, by the estimate, bring nearly all of the damage.
    pub fn new(balance: Arc<Balance>, run: Run, trial: Trial) -> Self {
        let damage_within = |seconds| run.estimate_within(&balance, trial.pace(), Setting::Trial, seconds).damage;
        let (whole, mut ends) = (damage_within(f32::INFINITY), SHORTEST);
        while ends < LONGEST && !agree(whole, damage_within(seconds(ends as u32) / LEAST_USES)) {
            ends *= 2;
        }
        let arena = Arena::short_trial(balance, run, trial);
        Self { arena, events: Vec::new(), events_seen: 0, damage: Vec::new(), healing: Vec::new(), ends }
    }

    /// Plays one tick, and gives the result if that ends the trial.
    pub fn tick(&mut self) -> Option<Measured> {
        self.arena.tick();
        self.arena.hand_over_events(&mut self.events);
        self.events_seen += self.events.len();
        let (damage, healing) =
            self.events.iter().map(amounts).fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        self.damage.push(damage);
        self.healing.push(healing);
        let (ticks, is_spent) = (self.damage.len(), self.events_seen >= MOST_EVENTS);
        if ticks < self.ends && !is_spent {
            return None;
        }
        // The first sixth is left out, in which stacks and allies build up.
        let [damage, healing] = [&self.damage, &self.healing].map(|amounts| mean_rate(&amounts[ticks / 6..]));
        self.ends *= 2;
        let (early, late) = self.damage[ticks / 6..].split_at(ticks * 5 / 12);
        let is_done = is_spent || ticks >= LONGEST || agree(mean_rate(early), mean_rate(late));
        is_done.then_some(Measured { damage, healing, ticks })
    }
}

/// Gives the damage and the healing that an event counts for.
fn amounts(event: &ArenaEvent) -> (f64, f64) {
    match event {
        ArenaEvent::Hit(hit) if hit.attacker.side() == Side::Player && hit.target.side() == Side::Enemies => {
            let attack = hit.steps.attack;
            let rolled = if hit.steps.crit { attack.crit_multiplier } else { 1.0 };
            // A hit counts with the mean of its crits, so that luck has no say. A burn's pulse, which has no direction,
            // goes by the strongest of several attacks, and so counts as it is.
            let luck = if hit.direction == Vec2::ZERO { 1.0 } else { rolled / attack.mean_crit_multiplier() };
            let healing = if hit.attacker.is_player() { hit.steps.healing } else { 0.0 };
            (f64::from(hit.steps.dealt / luck), f64::from(healing / luck))
        }
        ArenaEvent::Hit(hit) if hit.target.is_player() => (0.0, -f64::from(hit.steps.dealt)),
        &ArenaEvent::Healed { who, amount } if who.is_player() => (0.0, amount.into()),
        _ => (0.0, 0.0),
    }
}
