//! What runs are compared by.

use crate::lab::{
    runs::outcome::{RunResult, WaveLine},
    stats::Estimate,
    table::Cell,
};

/// A measure of a run. Those for a wave are over the waves that both sides fought, so a longer life does not move them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// The share of runs that are won.
    WinRate,
    /// The waves cleared in a run.
    WavesCleared,
    /// The damage that the player takes in a wave.
    DamageTaken,
    /// The points that the player earns or steals in a wave.
    PointsEarned,
    /// The points that are stolen from the player in a wave.
    PointsLost,
}

impl Metric {
    /// Every metric, in the order of its declaration.
    pub const ALL: [Self; 5] =
        [Self::WinRate, Self::WavesCleared, Self::DamageTaken, Self::PointsEarned, Self::PointsLost];

    /// The one measure that every verdict goes by.
    pub const JUDGED: Self = Self::WavesCleared;

    /// Gives the metric's name in JSON.
    pub fn key(self) -> &'static str {
        ["win_rate", "waves_cleared", "damage_taken", "points_earned", "points_lost"][self as usize]
    }

    /// Gives the metric's name in tables.
    pub fn label(self) -> &'static str {
        ["Win rate %", "Waves cleared", "Damage taken a wave", "Points earned a wave", "Points lost a wave"]
            [self as usize]
    }

    /// Gives the factor by which tables multiply its values, which makes a percentage of the win rate.
    pub(super) fn scale(self) -> f64 {
        if self == Self::WinRate { 100.0 } else { 1.0 }
    }

    /// Gives the metric's value for one run. A value for a wave is the mean over the run's first `waves`.
    pub(super) fn of(self, run: &RunResult, waves: usize) -> f64 {
        let per_wave = |value: fn(&WaveLine) -> f32| {
            run.waves[..waves].iter().map(|wave| f64::from(value(wave))).sum::<f64>() / waves.max(1) as f64
        };
        match self {
            Self::WinRate => run.won.into(),
            Self::WavesCleared => run.waves_cleared.into(),
            Self::DamageTaken => per_wave(|wave| wave.damage_taken),
            Self::PointsEarned => per_wave(WaveLine::gained),
            Self::PointsLost => per_wave(|wave| wave.lost),
        }
    }

    /// Estimates the metric for one set of runs, without pairing them.
    pub fn estimate<'a>(self, runs: impl Iterator<Item = &'a RunResult> + Clone) -> Estimate {
        if self == Self::WinRate {
            return Estimate::share(runs.clone().filter(|run| run.won).count(), runs.count());
        }
        let mean = Estimate::mean(runs.clone().map(|run| self.of(run, run.waves.len()))).not_below_0();
        // A run that is won has cleared all the waves that there are, so the interval ends there.
        let won = runs.filter(|run| run.won && self == Self::WavesCleared);
        let most = won.map(|run| f64::from(run.waves_cleared)).reduce(f64::max);
        Estimate { high: most.filter(|&most| most < mean.high).unwrap_or(mean.high), ..mean }
    }

    /// Gives the estimate for `runs` as a table's cell.
    pub fn cell<'a>(self, runs: impl Iterator<Item = &'a RunResult> + Clone) -> Cell {
        Cell::Estimate(self.estimate(runs).times(self.scale()))
    }
}
