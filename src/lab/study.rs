//! One batch against another, seed by seed.

use std::collections::HashMap;

use serde::Serialize;

use super::{
    Batch, RunResult, WaveLine,
    stats::Estimate,
    table::{Cell, Table},
};

/// Fewer than this may agree by chance, and would give an interval of no width.
const FEWEST_PAIRS: usize = 5;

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

    pub fn key(self) -> &'static str {
        ["win_rate", "waves_cleared", "damage_taken", "points_earned", "points_lost"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["Win rate %", "Waves cleared", "Damage taken a wave", "Points earned a wave", "Points lost a wave"]
            [self as usize]
    }

    /// What its values are multiplied by for people.
    fn scale(self) -> f64 {
        if self == Self::WinRate { 100.0 } else { 1.0 }
    }

    /// Over the run's first `waves`.
    fn of(self, run: &RunResult, waves: usize) -> f64 {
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
        match self {
            Self::WinRate => Estimate::share(runs.clone().filter(|run| run.won).count(), runs.count()),
            _ => Estimate::mean(runs.map(|run| self.of(run, run.waves.len()))).not_below_0(),
        }
    }

    pub fn cell<'a>(self, runs: impl Iterator<Item = &'a RunResult> + Clone) -> Cell {
        Cell::Estimate(self.estimate(runs).times(self.scale()))
    }
}

/// `delta` is `b` less `a`, with its interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shift {
    pub a: f64,
    pub b: f64,
    pub delta: f64,
    pub low: f64,
    pub high: f64,
}

impl Shift {
    pub fn change(self) -> Estimate {
        Estimate { value: self.delta, low: self.low, high: self.high }
    }
}

pub struct Comparison {
    pub pairs: usize,
    /// Every pair of runs came to one checksum.
    pub is_identical: bool,
    shifts: [Shift; Metric::ALL.len()],
}

impl Comparison {
    /// Over the seeds that count on both sides.
    pub fn new(a: &Batch, b: &Batch) -> Self {
        let theirs: HashMap<u64, &RunResult> = b.counted().map(|run| (run.seed, run)).collect();
        let pairs: Vec<(&RunResult, &RunResult)> =
            a.counted().filter_map(|run| Some((run, *theirs.get(&run.seed)?))).collect();
        let is_the_same_game =
            a.balance.fingerprint == b.balance.fingerprint && a.options == b.options && a.player == b.player;
        let shift = |metric: Metric| {
            let values = pairs.iter().map(|(a, b)| [a, b].map(|run| metric.of(run, a.waves.len().min(b.waves.len()))));
            let differences = values.clone().map(|[a, b]| b - a);
            let Estimate { value: delta, low, high } = match metric {
                _ if is_the_same_game
                    && !pairs.is_empty()
                    && differences.clone().all(|difference| difference == 0.0) =>
                {
                    Estimate::exactly(0.0)
                }
                Metric::WinRate => {
                    let [gained, lost] =
                        [1.0, -1.0].map(|way| differences.clone().filter(|&difference| difference == way).count());
                    Estimate::paired_share(gained, lost, pairs.len())
                }
                _ if pairs.len() < FEWEST_PAIRS => {
                    Estimate { low: f64::NAN, high: f64::NAN, ..Estimate::mean(differences) }
                }
                _ => Estimate::mean(differences),
            };
            let [a, b] = [0, 1].map(|side| values.clone().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
            Shift { a, b, delta, low, high }
        };
        let is_identical = !pairs.is_empty() && pairs.iter().all(|(a, b)| a.checksum == b.checksum);
        Self { pairs: pairs.len(), is_identical, shifts: Metric::ALL.map(shift) }
    }

    pub fn shift(&self, metric: Metric) -> Shift {
        self.shifts[metric as usize]
    }

    pub fn json(&self) -> serde_json::Value {
        Metric::ALL.into_iter().map(|metric| (metric.key(), serde_json::json!(self.shift(metric)))).collect()
    }

    pub fn change(&self, metric: Metric) -> Cell {
        Cell::Change(self.shift(metric).change().times(metric.scale()))
    }

    /// Whether `b` is the easier, by the most direct of the measures that can tell.
    pub fn is_easier(&self) -> Option<bool> {
        let measures = [(Metric::WinRate, 1.0), (Metric::WavesCleared, 1.0), (Metric::DamageTaken, -1.0)];
        // A frail build that dies early takes little damage too, so that counts only if the waves do not say otherwise.
        let agrees = |is_easier: &bool| {
            let waves = self.shift(Metric::WavesCleared).delta;
            self.shift(Metric::WinRate).change().is_clear() || waves == 0.0 || (waves > 0.0) == *is_easier
        };
        measures
            .into_iter()
            .find(|&(metric, _)| self.shift(metric).change().is_clear())
            .map(|(metric, way)| self.shift(metric).delta * way > 0.0)
            .filter(agrees)
    }

    /// Each clear change in words, such as "waves cleared -2.1".
    pub fn clear_changes(&self) -> Vec<String> {
        let clear = Metric::ALL.into_iter().filter(|&metric| self.shift(metric).change().is_clear());
        clear
            .map(|metric| {
                let change = self.shift(metric).delta * metric.scale();
                match metric {
                    Metric::WinRate => format!("win rate {change:+.1} points"),
                    _ => format!("{} {change:+.1}", metric.label().to_lowercase()),
                }
            })
            .collect()
    }

    /// In plain words. `a` and `b` are the two sides' names.
    pub fn verdict(&self, a: &str, b: &str) -> String {
        let (pairs, changes, wins) = (self.pairs, self.clear_changes().join(", "), self.shift(Metric::WinRate));
        match self.is_easier() {
            _ if pairs == 0 => "No seed was finished on both sides.".into(),
            _ if self.is_identical => format!("{a} and {b} played out exactly alike on every seed, of {pairs}."),
            Some(is_easier) => format!("{b} is {} than {a}: {changes}.", if is_easier { "easier" } else { "harder" }),
            None => format!(
                "These runs cannot tell whether {b} is easier or harder than {a}. Its win rate may be anything from {:+.0} to {:+.0} points. \
                 Four times the runs would halve that span.{}",
                100.0 * wins.low,
                100.0 * wins.high,
                if changes.is_empty() { changes } else { format!(" What is clear: {changes}.") }
            ),
        }
    }

    pub fn table(&self) -> Table {
        let row = |metric: Metric| {
            let (shift, number) = (self.shift(metric), |value| Cell::Number(value * metric.scale(), 1));
            let verdict = match shift.change().is_clear() {
                _ if self.is_identical => "the same",
                true if shift.delta > 0.0 => "higher in B",
                true => "lower in B",
                false => "cannot tell",
            };
            vec![metric.label().into(), number(shift.a), number(shift.b), self.change(metric), verdict.into()]
        };
        Table::new(
            format!("A and B on the same {} seeds", self.pairs),
            ["Measure", "A", "B", "Change", "Verdict"],
            Metric::ALL.map(row),
        )
        .noting("Brackets hold a paired 95% interval. Figures for a wave are over the waves that both sides fought.")
    }
}

/// Several batches, each against one baseline.
pub struct Ladder<'a> {
    pub baseline: &'a Batch,
    pub rungs: Vec<Rung<'a>>,
}

pub struct Rung<'a> {
    pub name: String,
    pub batch: &'a Batch,
    pub against: Comparison,
}

impl<'a> Ladder<'a> {
    pub fn new(baseline: &'a Batch, rungs: impl IntoIterator<Item = (String, &'a Batch)>) -> Self {
        let rung = |(name, batch)| Rung { name, batch, against: Comparison::new(baseline, batch) };
        Self { baseline, rungs: rungs.into_iter().map(rung).collect() }
    }

    /// Those that clear the most waves first.
    pub fn sort(&mut self) {
        let key = |rung: &Rung| {
            (rung.against.shift(Metric::WavesCleared).delta, -rung.against.shift(Metric::DamageTaken).delta)
        };
        self.rungs.sort_by(|a, b| key(b).0.total_cmp(&key(a).0).then(key(b).1.total_cmp(&key(a).1)));
    }

    pub fn table(&self, title: String, first_column: &str, baseline: &str) -> Table {
        let columns = [
            first_column,
            "Runs",
            "Win rate %",
            "Waves cleared",
            "Waves ±",
            "Damage taken ±",
            "Points earned ± %",
            "Points lost ±",
        ];
        let row = |Rung { name, batch, against }: &Rung| {
            let earned = against.shift(Metric::PointsEarned);
            vec![
                name.as_str().into(),
                batch.counted().count().into(),
                Metric::WinRate.cell(batch.counted()),
                Cell::Number(Metric::WavesCleared.estimate(batch.counted()).value, 1),
                against.change(Metric::WavesCleared),
                against.change(Metric::DamageTaken),
                Cell::Change(earned.change().times(100.0 / earned.a)),
                against.change(Metric::PointsLost),
            ]
        };
        let [wins, waves] =
            [Metric::WinRate, Metric::WavesCleared].map(|metric| metric.estimate(self.baseline.counted()).value);
        Table::new(title, columns, self.rungs.iter().map(row)).noting(format!(
            "± is the change against {baseline}, which wins {:.0}% and clears {waves:.1} waves. Damage and points are for each wave that both fought. \
             Brackets hold a 95% interval, so about 1 in 20 misses by chance.",
            100.0 * wins
        ))
    }

    /// Which are clearly easier and harder than the baseline.
    pub fn verdicts(&self, baseline: &str, [easier, harder]: [&str; 2]) -> Vec<String> {
        let named = |verdict| {
            self.rungs
                .iter()
                .filter(|rung| (rung.against.is_easier(), rung.against.is_identical) == verdict)
                .map(|rung| &*rung.name)
                .collect::<Vec<_>>()
        };
        let lines = [
            ((Some(true), false), easier),
            ((Some(false), false), harder),
            ((None, false), "Cannot be told apart from"),
            ((None, true), "Played out exactly as"),
        ]
        .map(|(verdict, words)| {
            Some(named(verdict))
                .filter(|names| !names.is_empty())
                .map(|names| format!("{words} {baseline}: {}.", names.join(", ")))
        });
        lines.into_iter().flatten().collect()
    }
}

impl Rung<'_> {
    pub fn json(&self) -> serde_json::Value {
        let [wins, waves] = [Metric::WinRate, Metric::WavesCleared].map(|metric| metric.estimate(self.batch.counted()));
        serde_json::json!({
            "runs": self.batch.counted().count(), "win_rate": wins.value, "low": wins.low, "high": wins.high,
            "waves_cleared": waves.value, "metrics": self.against.json(), "options": self.batch.options,
        })
    }
}
