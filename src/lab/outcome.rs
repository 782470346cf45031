//! What came of one run, a bot's or a tester's. Entries go by their paths, such as `weapons.lance`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::sim::is_stalled;
use crate::{
    arena::{Account, MULTIPLIER_STEPS, Outcome},
    balance::{Balance, Giver, PlanetId},
    playthrough::{WaveResult, timeline::Edition},
    record::Digest,
    rules::ticks,
    run::Run,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub seed: u64,
    pub won: bool,
    /// It passed its tick limit: the bot could neither kill a boss nor die.
    pub stalled: bool,
    /// The message of a panic. A run that had not ended by then counts for nothing else.
    pub panic: Option<String>,
    pub waves_cleared: u32,
    pub ticks: u64,
    /// In hexadecimal, since many readers of JSON would round the number.
    pub checksum: String,
    pub score: f32,
    pub killed_by: Option<String>,
    /// The weapons and perks of its last wave.
    pub held: BTreeSet<String>,
    /// Damage, by what it was dealt with and by whom it was taken from.
    pub dealt: BTreeMap<String, f32>,
    pub taken: BTreeMap<String, f32>,
    pub powers: BTreeMap<String, PowerLine>,
    /// Hits by their multiplier from speed, in steps of 0.25.
    pub multipliers: [u32; MULTIPLIER_STEPS],
    pub waves: Vec<WaveLine>,
    #[serde(skip)]
    pub remarks: Remarks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveLine {
    pub planet: PlanetId,
    pub wave: u32,
    pub cleared: bool,
    pub ticks: u32,
    pub kills: u32,
    pub damage_dealt: f32,
    pub damage_taken: f32,
    /// The mean that speed gave the player's hits.
    pub multiplier: f32,
    pub earned: f32,
    pub stolen: f32,
    pub lost: f32,
}

/// Over the waves in which it was carried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PowerLine {
    pub waves: u32,
    pub uses: u32,
    /// Uses that struck a foe.
    pub landed: u32,
    /// By this power.
    pub stolen: f32,
    /// By any means.
    pub gained: f32,
    pub lost: f32,
}

/// What only a record tells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Remarks {
    pub file: String,
    /// Seconds since 1970, for a person's run. It tells two runs of one seed apart.
    pub started: u64,
    /// The times that a wave was begun again before the first death or the win.
    pub restarts: u32,
    /// The times that one was begun again after that.
    pub later_tries: u32,
    /// One of those later tries won the run.
    pub won_later: bool,
    /// The waves that the latest try has cleared.
    pub latest_waves: u32,
    /// The first try was played under other values than it began with, or with the debugger's help.
    pub is_edited: bool,
    /// The run began in another record, which has its first waves or its first try.
    pub is_partial: bool,
    pub rating: Option<u8>,
    /// Each with the planet, the wave and the tick.
    pub notes: Vec<(PlanetId, u32, u32, String)>,
}

impl WaveLine {
    pub fn of(WaveResult { stage, outcome, ticks, tally, .. }: &WaveResult) -> Self {
        Self {
            planet: stage.planet,
            wave: stage.wave,
            cleared: *outcome == Outcome::Cleared,
            ticks: *ticks,
            kills: tally.kills,
            damage_dealt: tally.damage_dealt as f32,
            damage_taken: tally.damage_taken as f32,
            multiplier: tally.mean_multiplier().unwrap_or(1.0),
            earned: tally.earned,
            stolen: tally.stolen,
            lost: tally.lost,
        }
    }

    pub fn gained(&self) -> f32 {
        self.earned + self.stolen
    }
}

impl RunResult {
    /// `last` has the build of the last wave. Endless play after the win is left out.
    pub fn new(last: &Run, results: &[Arc<WaveResult>], checksum: u64) -> Self {
        let results = &results[..results.iter().position(|wave| wave.won).map_or(results.len(), |won| won + 1)];
        let damage = |accounts: Vec<&Account>| {
            Account::totals(accounts, Giver::entry)
                .iter()
                .map(|total| (total.giver.path(), total.damage as f32))
                .collect()
        };
        let fatal = results.last().filter(|wave| wave.outcome == Outcome::Died);
        let held = last.weapons.iter().copied().map(Giver::Weapon).chain(last.perks.iter().copied().map(Giver::Perk));
        let mut run = Self {
            seed: last.seed,
            won: results.last().is_some_and(|wave| wave.won),
            waves_cleared: results.iter().filter(|wave| wave.outcome == Outcome::Cleared).count() as u32,
            ticks: results.iter().map(|wave| u64::from(wave.ticks)).sum(),
            checksum: format!("{checksum:016x}"),
            score: results
                .iter()
                .fold(0.0, |sum, wave| sum + wave.tally.earned + wave.tally.stolen - wave.tally.lost + wave.interest),
            killed_by: fatal
                .and_then(|wave| wave.ledger.taken.iter().find(|account| account.kills > 0))
                .map(|account| account.giver.path()),
            held: held.map(Giver::path).collect(),
            dealt: damage(results.iter().flat_map(|wave| &wave.ledger.dealt).collect()),
            taken: damage(results.iter().flat_map(|wave| &wave.ledger.taken).collect()),
            waves: results.iter().map(|wave| WaveLine::of(wave)).collect(),
            ..Self::default()
        };
        for wave in results {
            run.multipliers.iter_mut().zip(wave.ledger.multipliers).for_each(|(sum, hits)| *sum += hits);
            for power in wave.powers.ids().map(Giver::Power) {
                let own = wave.ledger.dealt.iter().find(|account| account.giver == power);
                let (uses, landed, stolen) = own.map_or((0, 0, 0.0), |own| (own.uses, own.landed, own.stolen));
                let (gained, lost) = (wave.tally.earned + wave.tally.stolen, wave.tally.lost);
                run.powers.entry(power.path()).or_default().add(PowerLine {
                    waves: 1,
                    uses,
                    landed,
                    stolen,
                    gained,
                    lost,
                });
            }
        }
        run
    }

    pub(super) fn panicked(seed: u64, message: &str) -> Self {
        Self { seed, panic: Some(message.into()), ..Self::default() }
    }

    /// The record's first try, as `sim` would give it. `balance` is the one that the record began under.
    pub fn of_record(digest: &Digest, balance: &Balance, file: String) -> Self {
        let (first, (start, sources)) = (&digest.first_try, &digest.start);
        let differs = |edition: &Edition| {
            !Arc::ptr_eq(&edition.sources, sources)
                && !edition.balance().is_ok_and(|own| own.fingerprint() == balance.fingerprint())
        };
        let remarks = Remarks {
            file,
            started: if digest.header.bot.is_some() { 0 } else { digest.header.started },
            restarts: first.run.retries.saturating_sub(start.retries),
            later_tries: digest.later_tries,
            won_later: digest.won_later,
            latest_waves: digest.latest.results.iter().filter(|wave| wave.outcome == Outcome::Cleared).count() as u32,
            is_edited: digest.has_edits || digest.header.took_over || digest.editions.iter().any(differs),
            is_partial: start.waves_cleared > 0 || start.retries > 0,
            rating: digest.rating.as_ref().map(|rating| rating.stars),
            notes: digest
                .remarks
                .iter()
                .map(|note| (note.stage.planet, note.stage.wave, note.tick, note.text.clone()))
                .collect(),
        };
        if let Some(message) = digest.panic.as_ref().filter(|_| !first.has_ended()) {
            return Self { remarks, ..Self::panicked(start.seed, message) };
        }
        let mut run =
            Self { remarks, panic: digest.panic.clone(), ..Self::new(&first.run, &first.results, first.checksum) };
        run.ticks += u64::from(first.open_ticks);
        run.stalled =
            digest.header.bot.is_some() && is_stalled(first.open_ticks, ticks(balance.duration(first.run.stage)));
        run
    }

    pub fn fatal_wave(&self) -> Option<&WaveLine> {
        self.waves.last().filter(|wave| !wave.cleared)
    }

    /// Whether its waves are a whole run's, played under one balance.
    pub fn is_clean(&self) -> bool {
        !self.remarks.is_edited && !self.remarks.is_partial
    }

    /// Whether its first try was clean, and played to its end.
    pub fn counts(&self) -> bool {
        self.is_clean() && (self.won || self.stalled || self.fatal_wave().is_some())
    }

    pub fn verdict(&self) -> &'static str {
        match () {
            _ if self.won => "won",
            _ if self.stalled => "stalled",
            _ if self.fatal_wave().is_some() => "lost",
            _ if self.panic.is_some() => "panicked",
            _ => "unfinished",
        }
    }
}

impl PowerLine {
    pub fn add(&mut self, more: Self) {
        *self = Self {
            waves: self.waves.saturating_add(more.waves),
            uses: self.uses.saturating_add(more.uses),
            landed: self.landed.saturating_add(more.landed),
            stolen: self.stolen + more.stolen,
            gained: self.gained + more.gained,
            lost: self.lost + more.lost,
        };
    }
}
