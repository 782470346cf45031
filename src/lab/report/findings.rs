//! What stands out, in plain words.

use super::cohort::Cohort;
use crate::{
    balance::capitalised,
    lab::{Batch, Player, RunResult, study::Metric},
};

/// Fewer deaths than this show no pattern.
const ENOUGH_DEATHS: usize = 6;
const MOST_COHORTS: usize = 6;

/// Each run that panicked or passed its tick limit, with the way to watch it.
pub fn faults(batches: &[Batch]) -> impl Iterator<Item = String> {
    batches.iter().flat_map(|batch| {
        batch.runs.iter().filter_map(|run| {
            let what = match &run.panic {
                Some(message) => format!("panicked ({message})"),
                None => run.stalled.then_some("passed its tick limit".to_string())?,
            };
            Some(format!(
                "Seed {} {what}. To watch it, under the same balance: {}",
                run.seed,
                batch.watch(run.seed).unwrap_or(run.remarks.file.clone())
            ))
        })
    })
}

pub fn patterns(cohorts: &[Cohort]) -> Vec<String> {
    let mut found = Vec::new();
    let mut largest: Vec<&Cohort> = cohorts.iter().collect();
    largest.sort_by_key(|cohort| std::cmp::Reverse(cohort.runs().count()));
    for cohort in largest.into_iter().take(MOST_COHORTS) {
        let lines =
            [standing(cohort), opinion(cohort), deadliest_wave(cohort), deadliest_enemy(cohort), favourite(cohort)];
        let lines: Vec<String> = lines.into_iter().flatten().collect();
        found.extend((!lines.is_empty()).then(|| format!("{}: {}", capitalised(&cohort.name), lines.join(" "))));
    }
    found
}

fn standing(cohort: &Cohort) -> Option<String> {
    let (runs, wins) = (cohort.counted().count(), Metric::WinRate.estimate(cohort.counted()).times(100.0));
    let over = if cohort.batches.len() > 1 {
        format!(", over {} kinds of start", cohort.batches.len())
    } else {
        String::new()
    };
    (runs > 0).then(|| {
        format!(
            "won {} of {runs}{over}, which is {:.0}% ({:.0} to {:.0}).",
            cohort.counted().filter(|run| run.won).count(),
            wins.value,
            wins.low,
            wins.high
        )
    })
}

fn opinion(cohort: &Cohort) -> Option<String> {
    let Player::Tester(_) = cohort.player else { return None };
    let stars: Vec<f32> = cohort.runs().filter_map(|run| run.remarks.rating).map(f32::from).collect();
    let count = |test: fn(&&RunResult) -> bool| cohort.runs().filter(test).count();
    let parts = [
        (!stars.is_empty())
            .then(|| format!("Mean rating: {:.1} of 5.", stars.iter().sum::<f32>() / stars.len() as f32)),
        Some(cohort.runs().map(|run| run.remarks.notes.len()).sum::<usize>())
            .filter(|&notes| notes > 0)
            .map(|notes| format!("Notes: {notes}.")),
        Some(count(|run| !run.counts()))
            .filter(|&runs| runs > 0)
            .map(|runs| format!("Runs retried, edited or unfinished: {runs}.")),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
}

fn deadliest_wave(cohort: &Cohort) -> Option<String> {
    let waves = cohort.waves();
    let (deaths, worst) =
        (waves.iter().map(|wave| wave.deaths).sum::<usize>(), waves.iter().max_by_key(|wave| wave.deaths)?);
    (deaths >= ENOUGH_DEATHS).then(|| {
        format!("{} holds {} of the {deaths} deaths.", cohort.balance.place(worst.planet, worst.wave), worst.deaths)
    })
}

fn deadliest_enemy(cohort: &Cohort) -> Option<String> {
    let killers = cohort.killers();
    let (deaths, &(killer, kills)) = (killers.iter().map(|killer| killer.1).sum::<f64>(), killers.first()?);
    (deaths >= ENOUGH_DEATHS as f64)
        .then(|| format!("{} dealt the last blow {kills} times in {deaths}.", cohort.balance.name(killer)))
}

fn favourite(cohort: &Cohort) -> Option<String> {
    let &(path, share) = cohort.damage_shares(|run| &run.dealt).first()?;
    (share >= 25.0 && cohort.counted().count() >= ENOUGH_DEATHS)
        .then(|| format!("{} deals {share:.0}% of the damage.", cohort.balance.name(path)))
}
