//! What an estimate assumes of the fight: how often each cue comes, and how many foes an attack reaches.

use crate::{
    balance::{Action, Cue, Effect, Emission, Form, Path, Trigger, USUAL_WAVE},
    rules::Stats,
};

/// The fight that a build is estimated for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// One foe that stands in reach and does not fight back, as when a card's figures are measured.
    Trial,
    /// A busy wave.
    Wave,
}

impl Cue {
    /// Whether the cue comes again and again in a trial.
    pub fn comes_in_a_trial(self) -> bool {
        matches!(self, Self::Hit | Self::Crit | Self::Kill | Self::Attack)
    }

    /// Gives roughly how many times a second the cue comes in a busy wave.
    pub(super) fn rate_in_a_wave(self, stats: &Stats) -> f32 {
        match self {
            Self::Hit => 10.0,
            Self::Crit => 0.1 * (stats.crit_chance + 5.0).clamp(0.0, 100.0),
            Self::Kill | Self::Pickup | Self::Attack => 4.0,
            Self::Dodge => 0.003 * stats.dodge.clamp(0.0, 100.0),
            Self::Hurt | Self::Steal => 0.25,
            Self::Power => 0.4,
            Self::Robbed | Self::WaveStart | Self::WaveEnd | Self::LevelUp | Self::Reroll => 1.0 / USUAL_WAVE,
            Self::NearMiss | Self::SharpTurn => 0.8,
            Self::Purchase | Self::WallStruck => 0.07,
            Self::Death | Self::Spared => 0.0,
        }
    }
}

impl Setting {
    /// Gives the first value in a trial, and the second in a wave.
    pub(super) fn pick(self, in_a_trial: f32, in_a_wave: f32) -> f32 {
        if self == Self::Trial { in_a_trial } else { in_a_wave }
    }

    /// Gives how many foes a use of `action` reaches on average, with the time in which it has none. `reach` is in
    /// metres.
    pub(super) fn foes_reached(self, action: &Action, stats: &Stats, reach: f32) -> f32 {
        if self == Self::Trial {
            return 1.0;
        }
        let in_reach = if action.when == Trigger::Ready { (reach + 1.0) / (reach + 3.5) } else { 0.7 };
        in_reach * crowd_factor(&action.shaped(stats).as_ref().unwrap_or(action).effects, reach)
    }
}

/// Gives roughly how many times more `effects` deal to a crowd than to one foe. `reach` is in metres.
fn crowd_factor(effects: &[Effect], reach: f32) -> f32 {
    let area = |radius: f32| 1.0 + 0.22 * radius * radius;
    let factor = |emission: &Emission| {
        let own = match emission.form {
            Form::Touch { .. } => 1.0,
            Form::Thrust { width, .. } => 1.0 + 0.2 * reach * width,
            Form::Sweep { arc, .. } => 1.0 + (area(reach + 0.5) - 1.0) * arc / 360.0,
            Form::Ram { .. } => area(reach + 1.0),
            Form::Beam { width } => 1.0 + 0.08 * reach.min(15.0) * (width + 0.8),
            Form::Area { radius } => area(radius),
            // Foes walk out of a zone that stays behind.
            Form::Zone { zone, follows, .. } => area(zone.radius) * if follows { 0.7 } else { 0.4 },
            Form::Trap { snare } => 0.6 * area(snare.blast),
            Form::Shot { flight } if flight.path == Path::Return => 1.0 + 0.1 * reach,
            Form::Shot { flight } => 1.0 + 0.6 * (flight.pierce + flight.bounce).min(10) as f32,
        };
        own * crowd_factor(&emission.on_hit, reach).max(crowd_factor(&emission.on_end, reach))
    };
    effects.iter().filter_map(Effect::emission).map(factor).reduce(f32::max).unwrap_or(1.0)
}
