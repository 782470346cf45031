//! One batch against another, seed by seed.

mod ladder;
mod metric;

use std::collections::HashMap;

pub use ladder::Ladder;
pub use metric::Metric;
use serde::Serialize;

use super::{
    Batch, RunResult,
    stats::Estimate,
    table::{Cell, Table},
};

/// Fewer than this may agree by chance, and would give an interval of no width.
const FEWEST_PAIRS: usize = 5;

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
