//! Sorts runs by balance and by who played them.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    balance::PlanetId,
    lab::{Batch, Player, Provenance, RunResult, WaveLine, outcome::Remarks},
};

/// One batch for each balance, player and choice of run. A run that is given twice counts once, at its fullest.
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
            let Remarks { later_tries, latest_waves, rating, ref notes, .. } = run.remarks;
            (run.counts(), run.ticks, later_tries, latest_waves, notes.len(), rating, run.panic.is_some())
        };
        runs.sort_by_key(|run| (run.remarks.started, run.seed, std::cmp::Reverse(fullness(run))));
        // Two that were played to different ends are not copies, whatever their headers say.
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
    pub balance: &'a Provenance,
    pub player: &'a Player,
    pub batches: Vec<&'a Batch>,
    /// With the balance's title, if there are several.
    pub name: String,
}

/// How a cohort fared on one wave.
pub struct Fared<'a> {
    pub planet: PlanetId,
    pub wave: u32,
    pub fights: Vec<&'a WaveLine>,
    pub deaths: usize,
    /// The share that is alive after it. A run that was left counts for as far as it went.
    pub survival: f64,
}

impl Fared<'_> {
    pub fn mean(&self, value: fn(&WaveLine) -> f32) -> f64 {
        self.fights.iter().map(|wave| f64::from(value(wave))).sum::<f64>() / self.fights.len() as f64
    }
}

impl<'a> Cohort<'a> {
    /// Those of one balance stand together.
    pub fn all(batches: &'a [Batch]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        let has_several = batches.iter().any(|batch| batch.balance.fingerprint != batches[0].balance.fingerprint);
        for batch in batches {
            let (balance, player) = (&*batch.balance, &batch.player);
            match all
                .iter_mut()
                .find(|cohort| cohort.balance.fingerprint == balance.fingerprint && cohort.player == player)
            {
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

    pub fn runs(&self) -> impl Iterator<Item = &'a RunResult> + Clone {
        self.batches.iter().flat_map(|batch| &batch.runs)
    }

    pub fn counted(&self) -> impl Iterator<Item = &'a RunResult> + Clone {
        self.runs().filter(|run| run.counts())
    }

    /// Each wave of the balance, in order.
    pub fn waves(&self) -> Vec<Fared<'a>> {
        let mut fights: BTreeMap<(PlanetId, u32), Vec<&WaveLine>> = BTreeMap::new();
        for wave in self.runs().filter(|run| run.is_clean()).flat_map(|run| &run.waves) {
            fights.entry((wave.planet, wave.wave)).or_default().push(wave);
        }
        let mut survival = 1.0;
        let fared = |draws: &crate::lab::provenance::Draws| {
            let fights = fights.remove(&(draws.planet, draws.wave)).unwrap_or_default();
            let deaths = fights.iter().filter(|wave| !wave.cleared).count();
            survival *= 1.0 - deaths as f64 / fights.len().max(1) as f64;
            Fared { planet: draws.planet, wave: draws.wave, fights, deaths, survival }
        };
        self.balance.waves.iter().map(fared).collect()
    }

    /// The sum for each path over the runs that count, largest first.
    pub fn totals<I: IntoIterator<Item = (&'a String, f64)>>(
        &self,
        of: impl Fn(&'a RunResult) -> I,
    ) -> Vec<(&'a str, f64)> {
        let mut totals: BTreeMap<&str, f64> = BTreeMap::new();
        self.counted().flat_map(of).for_each(|(path, amount)| *totals.entry(path).or_default() += amount);
        let mut totals: Vec<_> = totals.into_iter().collect();
        totals.sort_by(|a, b| b.1.total_cmp(&a.1));
        totals
    }

    pub fn killers(&self) -> Vec<(&'a str, f64)> {
        self.totals(|run| run.killed_by.iter().map(|killer| (killer, 1.0)))
    }

    /// Each run counts alike, however large its numbers grew. The shares are percent.
    pub fn damage_shares(&self, of: fn(&RunResult) -> &BTreeMap<String, f32>) -> Vec<(&'a str, f64)> {
        let runs = self.counted().count() as f64;
        self.totals(|run| {
            let sum = f64::from(of(run).values().sum::<f32>()).max(1e-9);
            of(run).iter().map(move |(path, &damage)| (path, 100.0 * f64::from(damage) / sum / runs))
        })
    }
}
