//! Estimates the mean damage that an action deals to one foe without armor. Offers, `explain` and the range show this.
//!
//! The estimate walks the action's effects and adds up the multiples of the attack damage that one use lands, with the
//! multipliers from speed. Burns are then added, and the stats of any status that the action keeps up on the foe.

use bevy::math::Vec2;

use super::{
    Balance, Reading,
    content::{
        action::{Action, Effect, Subject},
        amount::{Amount, Quantity},
        emission::{Emission, Form, Path},
        ids::StatusId,
    },
};
use crate::rules::{Approach, Rules, SpeedLaw, Stats};

/// The number of damage pulses that a burning status deals each second.
pub const BURNS_A_SECOND: u32 = 2;
/// The widest turn from the aim at which a pellet still hits the foe, in radians.
const WIDEST_HIT: f32 = std::f32::consts::FRAC_PI_4 + 1e-3;

/// How the user and its foe meet. The foe lies along x.
#[derive(Clone, Copy, Debug)]
pub enum Meeting {
    /// Every hit arrives at this relative speed, in m/s.
    AtSpeed(f32),
    /// Both move, and the speed of a hit follows from their velocities and its form.
    Moving {
        /// The user's velocity in m/s.
        user: Vec2,
        /// The foe's velocity in m/s.
        foe: Vec2,
    },
}

impl Meeting {
    /// Makes a meeting in which the foe stands still, and the user closes in at `speed` m/s.
    pub fn closing(speed: f32) -> Self {
        Self::Moving { user: Vec2::X * speed, foe: Vec2::ZERO }
    }

    /// Gives the multiplier from speed for a hit of `emission` that is sent straight at the foe.
    pub fn multiplier_of(self, rules: &Rules, emission: &Emission) -> f32 {
        if emission.kind() == SpeedLaw::Unscaled { 1.0 } else { self.multiplier(rules, emission.form, 0.0) }
    }

    /// Gives the multiplier from speed for a pellet that is sent `turn` radians from the aim.
    fn multiplier(self, rules: &Rules, form: Form, turn: f32) -> f32 {
        let kind = form.kind();
        let approach = match self {
            Self::AtSpeed(speed) => Approach::head_on(kind, speed),
            Self::Moving { user, foe } => {
                let aim = if kind == SpeedLaw::Melee { Vec2::X } else { Vec2::from_angle(turn) };
                Approach { kind, attacker: form.arrival(rules, user, aim), target: foe }
            }
        };
        rules.velocity.read(approach).multiplier
    }
}

/// What one use of an action does to the foe.
#[derive(Default)]
struct UseEstimate {
    /// The damage, in multiples of the attack's damage.
    shares: f32,
    /// The statuses that the foe is given, each with its duration in seconds and its stacks.
    statuses: Vec<(StatusId, f32, u32)>,
    /// The amounts that are added to the base damage, where they follow the user.
    bonuses: Vec<Amount>,
}

impl UseEstimate {
    /// Adds what `emission` does when it is sent out `times` times.
    fn emit(&mut self, rules: &Rules, emission: &Emission, meeting: Meeting, times: f32) {
        let form = emission.form;
        let (hits, ends_on_the_foe, is_aimed) = match form {
            Form::Shot { flight } => match flight.path {
                Path::Lob => (0.0, true, true),
                Path::Return => (2.0, false, true),
                path => (1.0, flight.pierce + flight.bounce == 0, path == Path::Straight),
            },
            Form::Trap { .. } => (1.0, true, false),
            Form::Thrust { .. } | Form::Beam { .. } => (1.0, false, true),
            Form::Touch { .. } | Form::Sweep { .. } | Form::Ram { .. } | Form::Area { .. } => (1.0, false, false),
        };
        let landing = || emission.turns().filter(|turn| !is_aimed || turn.abs() <= WIDEST_HIT);
        let count = landing().count() as f32 * times;
        let scaled = landing().map(|turn| meeting.multiplier(rules, form, turn)).sum::<f32>() * times;
        if hits * count > 0.0 {
            self.follow(rules, &emission.on_hit, hits * scaled, hits * count);
        }
        if ends_on_the_foe {
            self.follow(rules, &emission.on_end, 0.0, count);
        }
    }

    /// Adds what `effects` do when they take place `count` times. `scaled` is the sum of those times' multipliers.
    fn follow(&mut self, rules: &Rules, effects: &[Effect], scaled: f32, count: f32) {
        for effect in effects {
            match effect {
                Effect::Damage(share) => self.shares += share * scaled,
                &Effect::Apply { status, seconds, stacks } if self.statuses.iter().all(|&(id, ..)| id != status) => {
                    self.statuses.push((status, seconds, stacks))
                }
                Effect::Plus { amount, whose: Subject::User } => self.bonuses.push(amount.clone()),
                // A shot that is sent on from a foe leaves that foe behind.
                Effect::Emit { emission } if emission.form.kind() == SpeedLaw::Unscaled => {
                    self.emit(rules, emission, Meeting::AtSpeed(0.0), count)
                }
                Effect::Emit { .. } | Effect::Apply { .. } | Effect::Rally { .. } | Effect::Spawn { .. } => {}
                Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Die => {}
                Effect::Dash { .. } | Effect::Blink(_) | Effect::Brake { .. } => {}
                Effect::Remove { .. } | Effect::Gain(_) | Effect::Plus { .. } => {}
            }
        }
    }
}

impl Balance {
    /// Estimates the damage per second of an action that is used every `period` seconds.
    pub fn damage_per_second_every(
        &self,
        period: f32,
        action: &Action,
        user: &Stats,
        meeting: Meeting,
        read: Reading,
    ) -> f32 {
        let rules = &self.rules;
        let shaped = action.shaped(user);
        let action = shaped.as_ref().unwrap_or(action);
        let mut estimate = UseEstimate::default();
        match action.on {
            Subject::User => {
                for effect in &action.effects {
                    estimate.bonuses.extend(if let Effect::Plus { amount, .. } = effect {
                        Some(amount.clone())
                    } else {
                        None
                    });
                    if let Some(emission) = effect.emission() {
                        estimate.emit(rules, emission, meeting, 1.0);
                    }
                }
            }
            Subject::Other => estimate.follow(rules, &action.effects, 1.0, 1.0),
        }
        let mut shares = estimate.shares / period;
        let mut foe = Stats::default();
        for (id, seconds, stacks) in estimate.statuses {
            let Some(status) = self.statuses.get(id) else { continue };
            // A status that lasts until the next use is always on, and piles up. A shorter one only deals its whole pulses.
            if seconds >= period {
                shares += status.burns * status.max_stacks as f32;
                status.traits.add_to(&mut foe, status.max_stacks);
            } else {
                let pulses = (seconds * BURNS_A_SECOND as f32).floor();
                shares +=
                    status.burns * stacks.min(status.max_stacks) as f32 * (pulses / BURNS_A_SECOND as f32 / period);
            }
        }
        let mut attack = rules.attack(&action.base_numbers, user);
        attack.from_stats += estimate.bonuses.iter().map(|amount| amount.at(read(&amount.of))).sum::<f32>();
        attack.damage() * attack.mean_crit_multiplier() * shares * rules.share_that_lands(&foe)
    }

    /// Estimates the damage per second of an action that is used whenever it is ready.
    pub fn damage_per_second(&self, action: &Action, user: &Stats, meeting: Meeting) -> f32 {
        let read = |quantity: &Quantity| if let Quantity::Stat(stat) = *quantity { user[stat] } else { 0.0 };
        self.damage_per_second_every(action.cooldown(&self.rules, user), action, user, meeting, &read)
    }
}
