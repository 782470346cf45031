//! Sorts runs by balance and by who played them.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    balance::PlanetId,
    lab::runs::{
        batch::{Batch, PlayedBy},
        outcome::{RecordDetails, RunResult, WaveLine},
        provenance::{Draws, Provenance},
    },
};

/// Gives one batch for each balance, player and choice of run. Of a run that is given twice, the fuller copy is kept.
pub fn merge(batches: impl IntoIterator<Item = Batch>) -> Vec<Batch> {
    let mut merged: BTreeMap<_, Batch> = BTreeMap::new();
    let mut batches: Vec<Batch> = batches.into_iter().collect();
    // Equal values are one balance, which goes by the first of its labels.
    batches.sort_by(|a, b| a.balance.label.cmp(&b.balance.label));
    let mut balances = BTreeMap::new();
    for mut batch in batches {
        let named = balances.entry(batch.balance.fingerprint.clone()).or_insert_with(|| batch.balance.clone());
        let key = (named.label.clone(), named.fingerprint.clone(), batch.player.clone(), batch.options.clone());
        Arc::make_mut(&mut batch.balance).label = named.label.clone();
        let runs = std::mem::take(&mut batch.runs);
        merged.entry(key).or_insert(batch).runs.extend(runs);
    }
    for runs in merged.values_mut().map(|batch| &mut batch.runs) {
        let fullness = |run: &RunResult| {
            let RecordDetails { later_tries, latest_waves, rating, ref notes, .. } = run.remarks;
            (run.counts(), run.ticks, later_tries, latest_waves, notes.len(), rating, run.panic.is_some())
        };
        runs.sort_by_key(|run| (run.remarks.started, run.seed, std::cmp::Reverse(fullness(run))));
        // Two runs that were played to different ends are not copies, whatever their headers say.
        let end = |run: &RunResult| (run.won, run.waves_cleared);
        runs.dedup_by(|run, kept| {
            (run.remarks.started, run.seed) == (kept.remarks.started, kept.seed)
                && (!run.counts() || end(run) == end(kept))
        });
    }
    merged.into_values().collect()
}

/// All that one player played under one balance.
pub struct Cohort<'a> {
    /// The balance that was played.
    pub balance: &'a Provenance,
    /// Who played.
    pub player: &'a PlayedBy,
    /// One batch for each choice of run.
    pub batches: Vec<&'a Batch>,
    /// The player's name, with the balance's title if the report has several balances.
    pub name: String,
}

/// How a cohort fared on one wave.
pub struct WaveSummary<'a> {
    /// The wave's planet.
    pub planet: PlanetId,
    /// The wave's number on its planet, from 1.
    pub wave: u32,
    /// Each time that a clean run fought the wave.
    pub fights: Vec<&'a WaveLine>,
    /// The number of those fights that ended in death.
    pub deaths: usize,
    /// The share of runs alive after the wave, from 0 to 1. An unfinished run counts for as far as it went.
    pub survival: f64,
}

impl WaveSummary<'_> {
    /// Gives the mean of `value` over the fights, or NaN if there are none.
    pub fn mean(&self, value: fn(&WaveLine) -> f32) -> f64 {
        self.fights.iter().map(|wave| f64::from(value(wave))).sum::<f64>() / self.fights.len() as f64
    }
}

impl<'a> Cohort<'a> {
    /// Groups batches into cohorts, in the order of each cohort's first batch.
    pub fn all(batches: &'a [Batch]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let has_several = batches.iter().any(|batch| batch.balance.fingerprint != batches[0].balance.fingerprint);
        for batch in batches {
            let balance = &*batch.balance;
            let player = &batch.player;
            let is_its_cohort =
                |cohort: &Self| cohort.balance.fingerprint == balance.fingerprint && cohort.player == player;
            match all.iter_mut().find(|cohort| is_its_cohort(cohort)) {
                // A balance that is compared with itself has played the same runs twice.
                Some(cohort) if cohort.batches.iter().any(|own| own.options == batch.options) => {}
                Some(cohort) => cohort.batches.push(batch),
                None => {
                    let name =
                        if has_several { format!("{player} under {}", balance.title()) } else { player.to_string() };
                    all.push(Self { balance, player, batches: vec![batch], name });
                }
            }
        }
        all
    }

    /// Gives all the cohort's runs.
    pub fn runs(&self) -> impl Iterator<Item = &'a RunResult> + Clone {
        self.batches.iter().flat_map(|batch| &batch.runs)
    }

    /// Gives the runs that count in statistics.
    pub fn counted(&self) -> impl Iterator<Item = &'a RunResult> + Clone {
        self.runs().filter(|run| run.counts())
    }

    /// Sums up each wave of the balance, in order.
    pub fn waves(&self) -> Vec<WaveSummary<'a>> {
        let mut fights: BTreeMap<(PlanetId, u32), Vec<&WaveLine>> = BTreeMap::new();
        for wave in self.runs().filter(|run| run.is_clean()).flat_map(|run| &run.waves) {
            fights.entry((wave.planet, wave.wave)).or_default().push(wave);
        }
        let mut survival = 1.0;
        let summarise = |draws: &Draws| {
            let fights = fights.remove(&(draws.planet, draws.wave)).unwrap_or_default();
            let deaths = fights.iter().filter(|wave| !wave.cleared).count();
            survival *= 1.0 - deaths as f64 / fights.len().max(1) as f64;
            WaveSummary { planet: draws.planet, wave: draws.wave, fights, deaths, survival }
        };
        self.balance.waves.iter().map(summarise).collect()
    }

    /// Sums the amounts that `of` gives for each path, over the runs that count. The largest sum is first.
    pub fn totals<I: IntoIterator<Item = (&'a String, f64)>>(
        &self,
        of: impl Fn(&'a RunResult) -> I,
    ) -> Vec<(&'a str, f64)> {
        let mut totals: BTreeMap<&str, f64> = BTreeMap::new();
        for (path, amount) in self.counted().flat_map(of) {
            *totals.entry(path).or_default() += amount;
        }
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals
    }

    /// Gives the path of each killer with its number of last blows, most first.
    pub fn killers(&self) -> Vec<(&'a str, f64)> {
        self.totals(|run| run.killed_by.iter().map(|killer| (killer, 1.0)))
    }

    /// Gives each path's share of the damage in percent. Each run counts alike, however large its numbers grew.
    pub fn damage_shares(&self, of: fn(&RunResult) -> &BTreeMap<String, f32>) -> Vec<(&'a str, f64)> {
        let runs = self.counted().count() as f64;
        self.totals(|run| {
            let sum = f64::from(of(run).values().sum::<f32>()).max(1e-9);
            of(run).iter().map(move |(path, &damage)| (path, 100.0 * f64::from(damage) / sum / runs))
        })
    }
}
