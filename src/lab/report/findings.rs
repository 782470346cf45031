//! What stands out, in plain words.

use super::cohort::Cohort;
use crate::{
    balance::capitalised,
    lab::{
        runs::{
            batch::{Batch, PlayedBy},
            outcome::RunResult,
        },
        stats::Estimate,
        study::Metric,
    },
};

/// Fewer deaths than this show no pattern.
const ENOUGH_DEATHS: usize = 6;
const MOST_COHORTS: usize = 6;

/// Describes each run that panicked or passed its tick limit, with the way to watch it.
pub fn faults(batches: &[Batch]) -> impl Iterator<Item = String> {
    batches.iter().flat_map(|batch| {
        batch.runs.iter().filter_map(|run| {
            let what = match &run.panic {
                Some(message) => format!("panicked ({message})"),
                None => run.stalled.then_some("passed its tick limit".to_string())?,
            };
            let watch = batch.watch(run.seed).unwrap_or(run.remarks.file.clone());
            Some(format!("Seed {} {what}. To watch it, under the same balance: {watch}", run.seed))
        })
    })
}

/// Gives a paragraph of findings for each of the largest cohorts that has any.
pub fn patterns(cohorts: &[Cohort]) -> Vec<String> {
    let mut found = Vec::new();
    let mut largest: Vec<&Cohort> = cohorts.iter().collect();
    largest.sort_by_key(|cohort| std::cmp::Reverse(cohort.runs().count()));
    for cohort in largest.into_iter().take(MOST_COHORTS) {
        let lines = [
            win_rate(cohort),
            few_deaths(cohort),
            later_tries(cohort),
            tester_feedback(cohort),
            deadliest_wave(cohort),
            deadliest_enemy(cohort),
            main_damage_source(cohort),
        ];
        let lines: Vec<String> = lines.into_iter().flatten().collect();
        found.extend((!lines.is_empty()).then(|| format!("{}: {}", capitalised(&cohort.name), lines.join(" "))));
    }
    found
}

fn win_rate(cohort: &Cohort) -> Option<String> {
    let runs = cohort.counted().count();
    let won = cohort.counted().filter(|run| run.won).count();
    let Estimate { value, low, high } = Metric::WinRate.estimate(cohort.counted()).times(100.0);
    let starts = cohort.batches.len();
    let over = if starts > 1 { format!(", over {starts} kinds of start") } else { String::new() };
    (runs > 0).then(|| format!("won {won} of {runs}{over}, which is {value:.0}% ({low:.0} to {high:.0})."))
}

/// Names each death, where there are too few to show a pattern.
fn few_deaths(cohort: &Cohort) -> Option<String> {
    let death = |run: &RunResult| {
        let wave = run.fatal_wave()?;
        let killer = run.killed_by.as_ref().map(|killer| format!(" to {}", cohort.balance.name(killer)));
        Some(format!("on {}{}", cohort.balance.place(wave.planet, wave.wave), killer.unwrap_or_default()))
    };
    let deaths: Vec<String> = cohort.counted().filter_map(death).take(ENOUGH_DEATHS).collect();
    (1..ENOUGH_DEATHS).contains(&deaths.len()).then(|| format!("Lost {}.", deaths.join("; ")))
}

fn later_tries(cohort: &Cohort) -> Option<String> {
    let (retried, won) = retried(cohort.counted());
    (retried > 0).then(|| format!("Retried {retried} of the lost runs, and won {won} of those on a later try."))
}

/// Gives how many of these runs were lost and tried again, and how many of those were then won.
pub fn retried<'a>(runs: impl Iterator<Item = &'a RunResult>) -> (usize, usize) {
    let retried = runs.filter(|run| !run.won && run.remarks.later_tries > 0);
    retried.fold((0, 0), |(all, won), run| (all + 1, won + usize::from(run.remarks.won_later)))
}

/// Sums up a tester's ratings and notes, and the runs that do not count.
fn tester_feedback(cohort: &Cohort) -> Option<String> {
    let PlayedBy::Tester(_) = cohort.player else { return None };
    let stars: Vec<f32> = cohort.runs().filter_map(|run| run.remarks.rating).map(f32::from).collect();
    let count = |test: fn(&&RunResult) -> bool| cohort.runs().filter(test).count();
    let uncounted = |why: &str, runs: usize| (runs > 0).then(|| format!("{why}, and so not counted: {runs}."));
    let notes: usize = cohort.runs().map(|run| run.remarks.notes.len()).sum();
    let parts = [
        (!stars.is_empty())
            .then(|| format!("Mean rating: {:.1} of 5.", stars.iter().sum::<f32>() / stars.len() as f32)),
        (notes > 0).then(|| format!("Notes: {notes}.")),
        uncounted("Edited", count(|run| run.remarks.is_edited)),
        uncounted("Begun in another record", count(|run| run.remarks.is_partial && !run.remarks.is_edited)),
        uncounted("Unfinished", count(|run| run.is_clean() && !run.counts())),
    ];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|words| !words.is_empty())
}

fn deadliest_wave(cohort: &Cohort) -> Option<String> {
    let waves = cohort.waves();
    let deaths = waves.iter().map(|wave| wave.deaths).sum::<usize>();
    let worst = waves.iter().max_by_key(|wave| wave.deaths)?;
    (deaths >= ENOUGH_DEATHS).then(|| {
        format!("{} holds {} of the {deaths} deaths.", cohort.balance.place(worst.planet, worst.wave), worst.deaths)
    })
}

fn deadliest_enemy(cohort: &Cohort) -> Option<String> {
    let killers = cohort.killers();
    let deaths = killers.iter().map(|killer| killer.1).sum::<f64>();
    let &(killer, kills) = killers.first()?;
    (deaths >= ENOUGH_DEATHS as f64)
        .then(|| format!("{} dealt the last blow {kills} times in {deaths}.", cohort.balance.name(killer)))
}

/// Names the source that deals the most damage, if it deals at least a quarter.
fn main_damage_source(cohort: &Cohort) -> Option<String> {
    let &(path, share) = cohort.damage_shares(|run| &run.dealt).first()?;
    (share >= 25.0 && cohort.counted().count() >= ENOUGH_DEATHS)
        .then(|| format!("{} deals {share:.0}% of the damage.", cohort.balance.name(path)))
}
