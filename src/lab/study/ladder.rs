//! Several batches, each against one baseline.

use super::{Comparison, Metric};
use crate::lab::{
    Batch,
    table::{Cell, Table},
};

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
