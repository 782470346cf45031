//! Several batches, each against one baseline.

use super::{
    Comparison,
    metric::Metric,
    verdict::{self, Verdict},
};
use crate::lab::{
    runs::batch::Batch,
    table::{Cell, Table},
};

/// Several batches that are each compared with one baseline, as `sweep` and `rank` show them.
pub struct Ladder<'a> {
    /// The batch that the others are compared with.
    pub baseline: &'a Batch,
    /// One comparison for each batch, which may include the baseline itself.
    pub rungs: Vec<Rung<'a>>,
}

/// One batch of a [`Ladder`].
pub struct Rung<'a> {
    /// The name of its row.
    pub name: String,
    /// The batch's runs.
    pub batch: &'a Batch,
    /// How the batch differs from the baseline.
    pub against: Comparison,
}

impl<'a> Ladder<'a> {
    /// Compares each named batch with `baseline`. The verdicts allow for the number of comparisons.
    pub fn new(baseline: &'a Batch, rungs: impl IntoIterator<Item = (String, &'a Batch)>) -> Self {
        let rung = |(name, batch)| Rung { name, batch, against: Comparison::new(baseline, batch) };
        let mut rungs: Vec<Rung> = rungs.into_iter().map(rung).collect();
        let verdicts = verdict::judge(&rungs.iter().map(|rung| rung.against.evidence).collect::<Vec<_>>());
        for (rung, verdict) in rungs.iter_mut().zip(verdicts) {
            if rung.against.verdict != Verdict::Identical {
                rung.against.verdict = verdict;
            }
        }
        Self { baseline, rungs }
    }

    /// Gives the index of the median batch by waves cleared. Of two in the middle, it gives the higher.
    pub fn middle(batches: &[Batch]) -> usize {
        let waves: Vec<f64> = batches.iter().map(|batch| Metric::JUDGED.estimate(batch.counted()).value).collect();
        let mut order: Vec<usize> = (0..batches.len()).collect();
        order.sort_by(|&a, &b| waves[a].total_cmp(&waves[b]));
        order[order.len() / 2]
    }

    /// Sorts the rungs by the most waves cleared, and then by the least damage taken.
    pub fn sort(&mut self) {
        let key = |rung: &Rung| {
            (rung.against.shift(Metric::WavesCleared).delta, -rung.against.shift(Metric::DamageTaken).delta)
        };
        self.rungs.sort_by(|a, b| key(b).0.total_cmp(&key(a).0).then(key(b).1.total_cmp(&key(a).1)));
    }

    /// Gives a table with a row for each rung. `baseline` is what its note calls the baseline.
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
            "Verdict",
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
                match against.verdict {
                    _ if std::ptr::eq(*batch, self.baseline) => "the baseline",
                    Verdict::Easier => "more waves",
                    Verdict::Harder => "fewer waves",
                    Verdict::Unclear => "cannot tell",
                    Verdict::Identical => "the same",
                }
                .into(),
            ]
        };
        let [wins, waves] =
            [Metric::WinRate, Metric::WavesCleared].map(|metric| metric.estimate(self.baseline.counted()).value);
        let standing = match self.baseline.counted().next() {
            Some(_) => format!("wins {:.0}% and clears {waves:.1} waves", 100.0 * wins),
            None => "has no finished run".into(),
        };
        Table::new(title, columns, self.rungs.iter().map(row)).noting(format!(
"± is the change against {baseline}, which {standing}. Damage and points are for each wave that both fought.\n\
Brackets hold a 95% interval, so 1 in 20 misses by chance. A verdict goes by waves cleared, and allows for the number of rows."
))
    }

    /// Gives a sentence for each verdict that names the rungs which have it, with advice if there were too few runs.
    pub fn verdicts(&self, baseline: &str, [easier, harder]: [&str; 2]) -> Vec<String> {
        let sentence = |(verdict, words): (Verdict, &str)| {
            let rungs = self.rungs.iter().filter(|rung| rung.against.pairs > 0 && rung.against.verdict == verdict);
            let names: Vec<&str> = rungs.map(|rung| &*rung.name).collect();
            (!names.is_empty()).then(|| format!("{words} {baseline}: {}.", names.join(", ")))
        };
        let wordings = [
            (Verdict::Easier, easier),
            (Verdict::Harder, harder),
            (Verdict::Unclear, "Cannot be told apart from"),
            (Verdict::Identical, "Played out exactly as"),
        ];
        let fewest = verdict::fewest_seeds(self.rungs.len());
        let is_too_few =
            self.rungs.iter().any(|rung| rung.against.verdict == Verdict::Unclear && rung.against.pairs < fewest);
        let advice = is_too_few.then(|| format!("With this many rows, play at least {fewest} runs for a verdict."));
        wordings.into_iter().filter_map(sentence).chain(advice).collect()
    }
}

impl Rung<'_> {
    /// Gives the rung's results as JSON.
    pub fn json(&self) -> serde_json::Value {
        let [wins, waves] = [Metric::WinRate, Metric::WavesCleared].map(|metric| metric.estimate(self.batch.counted()));
        serde_json::json!({
            "runs": self.batch.counted().count(), "win_rate": wins.value, "low": wins.low, "high": wins.high,
            "waves_cleared": waves.value, "metrics": self.against.json(), "options": self.batch.options,
            "verdict": self.against.verdict,
        })
    }
}
