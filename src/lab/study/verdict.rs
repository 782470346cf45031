//! Whether differences in waves cleared are more than chance, over all the comparisons that one command makes.
//!
//! If two sides are alike, each seed's difference is as likely to have either sign. The chance of a sum at least as far
//! from 0 as the real one is worked out over all those signs, so it holds for few runs and for lopsided ones alike.
//! Holm's method then raises the bar by the number of comparisons.

use serde::Serialize;
use statrs::function::erf::erfc;

/// At most this share of commands gives any false verdict. It leaves a margin under the 5% that the manual promises.
const FALSE_VERDICTS: f64 = 0.04;
/// The number of additions past which the normal curve replaces the exact sum, as it is just as good by then.
const MOST_WORK: f64 = 5e7;

/// What a comparison shows of its second side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The second side clears more waves.
    Easier,
    /// The second side clears fewer waves.
    Harder,
    /// The runs cannot tell.
    Unclear,
    /// Every pair of runs came to one checksum.
    Identical,
}

/// What the seeds of one comparison say.
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    /// The chance of a difference this large, in either direction, between sides that are alike.
    pub chance: f64,
    /// The least that this chance could have been, given how few of the seeds differ.
    least_chance: f64,
    is_higher: bool,
}

impl Evidence {
    /// Weighs each seed's difference in waves cleared.
    pub fn of(differences: &[i64]) -> Self {
        let sizes: Vec<u64> =
            differences.iter().map(|difference| difference.unsigned_abs()).filter(|&size| size > 0).collect();
        let sum = differences.iter().sum::<i64>();
        let total = sizes.iter().sum::<u64>();
        let chance = if sizes.len() as f64 * total as f64 > MOST_WORK {
            let variance: f64 = sizes.iter().map(|&size| (size as f64).powi(2)).sum();
            erfc(sum.unsigned_abs() as f64 / (2.0 * variance).sqrt())
        } else {
            // `odds[n]` is the chance that the differences against the majority add up to `n`.
            let mut odds = vec![0.0; (total - sum.unsigned_abs()) as usize / 2 + 1];
            odds[0] = 1.0;
            for &size in &sizes {
                for n in (0..odds.len()).rev() {
                    odds[n] = 0.5 * (odds[n] + n.checked_sub(size as usize).map_or(0.0, |rest| odds[rest]));
                }
            }
            (2.0 * odds.iter().sum::<f64>()).min(1.0)
        };
        Self { chance, least_chance: 2.0 * 0.5_f64.powf(sizes.len() as f64), is_higher: sum > 0 }
    }
}

/// Gives the fewest seeds that can give a verdict among this many comparisons, if every seed points the same way.
pub fn fewest_seeds(comparisons: usize) -> usize {
    (2.0 * comparisons as f64 / FALSE_VERDICTS).log2().ceil() as usize
}

/// Gives a verdict for each comparison. One that differs on too few seeds to ever be told does not raise the bar.
pub fn judge(all: &[Evidence]) -> Vec<Verdict> {
    let mut order: Vec<usize> = (0..all.len()).filter(|&index| all[index].least_chance <= FALSE_VERDICTS).collect();
    order.sort_by(|&a, &b| all[a].chance.total_cmp(&all[b].chance));
    let mut verdicts = vec![Verdict::Unclear; all.len()];
    for (rank, &index) in order.iter().enumerate() {
        if all[index].chance > FALSE_VERDICTS / (order.len() - rank) as f64 {
            break;
        }
        verdicts[index] = if all[index].is_higher { Verdict::Easier } else { Verdict::Harder };
    }
    verdicts
}
