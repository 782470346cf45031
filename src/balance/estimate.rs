//! What an action deals to one foe without armor, on average. Offers, `explain` and the range all show this.

use bevy::math::Vec2;

use super::*;
use crate::rules::{Approach, Kind, Stats};

pub const BURNS_A_SECOND: u32 = 2;
/// Pellets that are turned further from the aim than this many radians miss the foe.
const WIDEST_HIT: f32 = std::f32::consts::FRAC_PI_4 + 1e-3;

/// How the user and its foe meet. The foe lies along x.
#[derive(Clone, Copy, Debug)]
pub enum Meeting {
    /// Every blow arrives at this relative speed, m/s.
    AtSpeed(f32),
    /// Their velocities.
    Moving { user: Vec2, foe: Vec2 },
}

impl Meeting {
    /// The foe stands still, and the user closes in at this many m/s.
    pub fn closing(speed: f32) -> Self {
        Self::Moving { user: Vec2::X * speed, foe: Vec2::ZERO }
    }

    /// What speed makes of a hit of `emission` that is sent straight at the foe.
    pub fn multiplier_of(self, rules: &Rules, emission: &Emission) -> f32 {
        if emission.kind() == Kind::Unscaled { 1.0 } else { self.multiplier(rules, emission.form, 0.0) }
    }

    fn multiplier(self, rules: &Rules, form: Form, turn: f32) -> f32 {
        let kind = form.kind();
        let approach = match self {
            Self::AtSpeed(speed) => Approach::head_on(kind, speed),
            Self::Moving { user, foe } => {
                let aim = if kind == Kind::Melee { Vec2::X } else { Vec2::from_angle(turn) };
                Approach { kind, attacker: form.arrival(rules, user, aim), target: foe }
            }
        };
        rules.velocity.read(approach).multiplier
    }
}

/// What one use comes to.
#[derive(Default)]
struct Outcome {
    /// Times the attack's damage.
    shares: f32,
    /// With their seconds.
    statuses: Vec<(StatusId, f32)>,
}

impl Outcome {
    fn emit(&mut self, rules: &Rules, emission: &Emission, meeting: Meeting, times: f32) {
        let form = emission.form;
        let (hits, ends_on_the_foe, is_aimed) = match form {
            Form::Shot { flight } => match flight.path {
                Path::Lob => (0.0, true, true),
                Path::Return => (2.0, false, true),
                path => (1.0, flight.pierce + flight.bounce == 0, path == Path::Straight),
            },
            Form::Trap { .. } => (1.0, true, false),
            _ => (1.0, false, matches!(form, Form::Thrust { .. } | Form::Beam { .. })),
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

    /// `effects` take place `count` times, and `scaled` is the sum of those times' multipliers.
    fn follow(&mut self, rules: &Rules, effects: &[Effect], scaled: f32, count: f32) {
        for effect in effects {
            match effect {
                Effect::Damage(share) => self.shares += share * scaled,
                &Effect::Apply { status, seconds } if self.statuses.iter().all(|dose| dose.0 != status) => {
                    self.statuses.push((status, seconds))
                }
                // A shot that is sent on from a foe leaves that foe behind.
                Effect::Emit { emission } if emission.form.kind() == Kind::Unscaled => {
                    self.emit(rules, emission, Meeting::AtSpeed(0.0), count)
                }
                _ => {}
            }
        }
    }
}

impl Balance {
    /// If it is used every `period` seconds.
    pub fn damage_per_second_every(&self, period: f32, action: &Action, user: &Stats, meeting: Meeting) -> f32 {
        let (rules, mut outcome) = (&self.rules, Outcome::default());
        for effect in &action.effects {
            match (effect, action.on) {
                (Effect::Emit { emission }, Subject::User) => outcome.emit(rules, emission, meeting, 1.0),
                (_, Subject::Other) => outcome.follow(rules, std::slice::from_ref(effect), 1.0, 1.0),
                _ => {}
            }
        }
        let (mut shares, mut foe) = (outcome.shares / period, Stats::default());
        for (status, seconds) in outcome.statuses.iter().filter_map(|dose| Some((self.statuses.get(dose.0)?, dose.1))) {
            let pulses = (seconds * BURNS_A_SECOND as f32).floor();
            shares += status.burns * if seconds >= period { 1.0 } else { pulses / BURNS_A_SECOND as f32 / period };
            if seconds >= period {
                foe.add(&status.traits.stats);
            }
        }
        let attack = rules.attack(&action.strike, user);
        attack.damage() * attack.mean_crit_multiplier() * shares * rules.share_that_lands(&foe)
    }

    /// If it is used whenever it is ready.
    pub fn damage_per_second(&self, action: &Action, user: &Stats, meeting: Meeting) -> f32 {
        self.damage_per_second_every(action.cooldown(&self.rules, user), action, user, meeting)
    }
}
