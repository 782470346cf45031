//! What runs are compared by.

use crate::lab::{RunResult, WaveLine, stats::Estimate, table::Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    WinRate,
    WavesCleared,
    // These are for each wave that both sides fought, so a longer life alone does not move them.
    DamageTaken,
    PointsEarned,
    PointsLost,
}

impl Metric {
    pub const ALL: [Self; 5] =
        [Self::WinRate, Self::WavesCleared, Self::DamageTaken, Self::PointsEarned, Self::PointsLost];

    /// The one measure that every verdict goes by.
    pub const JUDGED: Self = Self::WavesCleared;

    pub fn key(self) -> &'static str {
        ["win_rate", "waves_cleared", "damage_taken", "points_earned", "points_lost"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Win rate %", "Waves cleared", "Damage taken a wave", "Points earned a wave", "Points lost a wave"]
            [self as usize]
    }

    /// What its values are multiplied by for people.
    pub(super) fn scale(self) -> f64 {
        if self == Self::WinRate { 100.0 } else { 1.0 }
    }

    /// Over the run's first `waves`.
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

    /// Of runs on their own.
    pub fn estimate<'a>(self, runs: impl Iterator<Item = &'a RunResult> + Clone) -> Estimate {
        if self == Self::WinRate {
            return Estimate::share(runs.clone().filter(|run| run.won).count(), runs.count());
        }
        let mean = Estimate::mean(runs.clone().map(|run| self.of(run, run.waves.len()))).not_below_0();
        // A run that is won has cleared all the waves that there are.
        let won = runs.filter(|run| run.won && self == Self::WavesCleared);
        let most = won.map(|run| f64::from(run.waves_cleared)).reduce(f64::max);
        Estimate { high: most.filter(|&most| most < mean.high).unwrap_or(mean.high), ..mean }
    }

    pub fn cell<'a>(self, runs: impl Iterator<Item = &'a RunResult> + Clone) -> Cell {
        Cell::Estimate(self.estimate(runs).times(self.scale()))
    }
}
