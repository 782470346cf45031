//! Compares batches that were played on the same seeds.
//!
//! A `Comparison` pairs the runs of two batches by seed, and estimates the change in each `Metric`. Its `Verdict` says
//! whether the change in waves cleared is more than chance. A `Ladder` compares several batches with one baseline.

mod ladder;
mod metric;
mod verdict;

use std::collections::HashMap;

use serde::Serialize;

use self::verdict::Evidence;
pub use self::{ladder::Ladder, metric::Metric, verdict::Verdict};
use super::{
    runs::{batch::Batch, outcome::RunResult},
    stats::Estimate,
    table::{Cell, Table},
};
use crate::balance::counted;

/// How one metric differs between two batches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shift {
    /// The mean of the first batch.
    pub a: f64,
    /// The mean of the second batch.
    pub b: f64,
    /// The difference, `b` less `a`.
    pub delta: f64,
    /// The lower end of the difference's 95% interval.
    pub low: f64,
    /// The upper end of the difference's 95% interval.
    pub high: f64,
}

impl Shift {
    /// Gives the difference with its interval.
    pub fn change(self) -> Estimate {
        Estimate { value: self.delta, low: self.low, high: self.high }
    }
}

/// How a second batch differs from a first, seed by seed.
pub struct Comparison {
    /// The number of seeds that count on both sides.
    pub pairs: usize,
    /// The verdict, by waves cleared alone. A [`Ladder`] replaces it with a stricter one, as it makes many comparisons.
    pub verdict: Verdict,
    evidence: Evidence,
    shifts: [Shift; Metric::ALL.len()],
}

impl Comparison {
    /// Compares `b` with `a` over the seeds that count on both sides.
    pub fn new(a: &Batch, b: &Batch) -> Self {
        let theirs: HashMap<u64, &RunResult> = b.counted().map(|run| (run.seed, run)).collect();
        let pairs: Vec<(&RunResult, &RunResult)> =
            a.counted().filter_map(|run| Some((run, *theirs.get(&run.seed)?))).collect();
        let is_the_same_game =
            a.balance.fingerprint == b.balance.fingerprint && a.options == b.options && a.player == b.player;
        // Fewer seeds agree by chance too often for an interval of their mean.
        let fewest = verdict::fewest_seeds(1);
        let shift = |metric: Metric| {
            let values = pairs.iter().map(|(a, b)| [a, b].map(|run| metric.of(run, a.waves.len().min(b.waves.len()))));
            let differences = values.clone().map(|[a, b]| b - a);
            let is_unchanged = !pairs.is_empty() && differences.clone().all(|difference| difference == 0.0);
            let Estimate { value: delta, low, high } = match metric {
                _ if is_the_same_game && is_unchanged => Estimate::exactly(0.0),
                Metric::WinRate => {
                    let [gained, lost] =
                        [1.0, -1.0].map(|way| differences.clone().filter(|&difference| difference == way).count());
                    Estimate::paired_share(gained, lost, pairs.len())
                }
                _ if pairs.len() < fewest => Estimate { low: f64::NAN, high: f64::NAN, ..Estimate::mean(differences) },
                _ => Estimate::mean(differences),
            };
            let [a, b] = [0, 1].map(|side| values.clone().map(|pair| pair[side]).sum::<f64>() / pairs.len() as f64);
            Shift { a, b, delta, low, high }
        };
        let is_identical = !pairs.is_empty() && pairs.iter().all(|(a, b)| a.checksum == b.checksum);
        let waves: Vec<i64> =
            pairs.iter().map(|(a, b)| i64::from(b.waves_cleared) - i64::from(a.waves_cleared)).collect();
        let evidence = Evidence::of(&waves);
        let verdict = if is_identical { Verdict::Identical } else { verdict::judge(&[evidence])[0] };
        Self { pairs: pairs.len(), verdict, evidence, shifts: Metric::ALL.map(shift) }
    }

    /// Gives how the two sides differ in `metric`.
    pub fn shift(&self, metric: Metric) -> Shift {
        self.shifts[metric as usize]
    }

    /// Gives each metric's shift as JSON, under the metric's key.
    pub fn json(&self) -> serde_json::Value {
        Metric::ALL.into_iter().map(|metric| (metric.key(), serde_json::json!(self.shift(metric)))).collect()
    }

    /// Gives the change in `metric` as a table's cell.
    pub fn change(&self, metric: Metric) -> Cell {
        Cell::Change(self.shift(metric).change().times(metric.scale()))
    }

    /// Gives the verdict in plain words. `a` and `b` are the two sides' names.
    pub fn conclusion(&self, a: &str, b: &str) -> String {
        let pairs = self.pairs;
        let waves = self.change(Metric::WavesCleared);
        let fewest = verdict::fewest_seeds(1);
        match self.verdict {
            _ if pairs == 0 => "No seed was finished on both sides.".into(),
            Verdict::Identical => format!("{a} and {b} played out exactly alike on every seed, of {pairs}."),
            Verdict::Easier => format!("{b} is easier than {a}: waves cleared {waves}."),
            Verdict::Harder => format!("{b} is harder than {a}: waves cleared {waves}."),
            Verdict::Unclear if pairs < fewest => format!(
                "These runs cannot tell whether {b} is easier or harder than {a}: a verdict takes at least {fewest} seeds."
            ),
            Verdict::Unclear => format!(
                "These runs cannot tell whether {b} is easier or harder than {a}: waves cleared {waves}. \
Four times the runs would show a change half as large."
            ),
        }
    }

    /// Gives a table with a row for each metric.
    pub fn table(&self) -> Table {
        let row = |metric: Metric| {
            let shift = self.shift(metric);
            let number = |value| Cell::Number(value * metric.scale(), 1);
            let verdict = match self.verdict {
                _ if metric != Metric::WavesCleared => "",
                Verdict::Identical => "the same",
                Verdict::Easier => "higher in B",
                Verdict::Harder => "lower in B",
                Verdict::Unclear => "cannot tell",
            };
            vec![metric.label().into(), number(shift.a), number(shift.b), self.change(metric), verdict.into()]
        };
        Table::new(
format!("A and B on the same {}", counted(self.pairs, "seed")),
["Measure", "A", "B", "Change", "Verdict"],
Metric::ALL.map(row),
)
.noting("The verdict goes by waves cleared alone. Brackets hold a paired 95% interval, so 1 in 20 misses by chance. \
Figures for a wave are over the waves that both sides fought.")
    }
}
