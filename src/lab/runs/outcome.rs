//! What came of one run, a bot's or a tester's. Entries go by their paths, such as `weapons.lance`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::sim::is_stalled;
use crate::{
    arena::{MULTIPLIER_STEPS, Outcome, SourceDamage},
    balance::{Balance, PlanetId, Source},
    playthrough::{WaveResult, timeline::BalanceVersion},
    record::Digest,
    rules::ticks,
    run::Run,
};

/// The summary of one run, up to its first death or its win.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    /// The run's seed.
    pub seed: u64,
    /// Whether the run was won.
    pub won: bool,
    /// Whether the run passed its tick limit, because the bot could neither kill a boss nor die.
    pub stalled: bool,
    /// The message of a panic. A run that had not ended by then counts for nothing else.
    pub panic: Option<String>,
    /// The number of waves cleared.
    pub waves_cleared: u32,
    /// The number of ticks played.
    pub ticks: u64,
    /// The final checksum in hexadecimal, since many readers of JSON would round the number.
    pub checksum: String,
    /// The points earned, stolen and gained as interest, less those lost.
    pub score: f32,
    /// The path of what dealt the last blow, if the player died.
    pub killed_by: Option<String>,
    /// The paths of the weapons and perks of the last wave.
    pub held: BTreeSet<String>,
    /// The damage dealt, by the path of what dealt it.
    pub dealt: BTreeMap<String, f32>,
    /// The damage taken, by the path of what dealt it.
    pub taken: BTreeMap<String, f32>,
    /// Each carried power's totals, by its path.
    pub powers: BTreeMap<String, PowerLine>,
    /// The number of hits at each multiplier from speed, in steps of 0.25.
    pub multipliers: [u32; MULTIPLIER_STEPS],
    /// Each wave that was fought to its end, in order.
    pub waves: Vec<WaveLine>,
    /// What only a record tells, which is left out of JSON.
    #[serde(skip)]
    pub remarks: RecordDetails,
}

/// The summary of one wave of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveLine {
    /// The wave's planet.
    pub planet: PlanetId,
    /// The wave's number on its planet, from 1.
    pub wave: u32,
    /// Whether the player cleared the wave.
    pub cleared: bool,
    /// The number of ticks that the wave lasted.
    pub ticks: u32,
    /// The number of enemies killed.
    pub kills: u32,
    /// The damage that the player dealt.
    pub damage_dealt: f32,
    /// The damage that the player took.
    pub damage_taken: f32,
    /// The mean multiplier that speed gave the player's hits, or 1 if there were none.
    pub multiplier: f32,
    /// The points that the player picked up, or was given back after a theft.
    pub earned: f32,
    /// The points that the player stole.
    pub stolen: f32,
    /// The points that were stolen from the player.
    pub lost: f32,
}

/// One power's totals over the waves in which it was carried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PowerLine {
    /// The number of waves in which the power was carried.
    pub waves: u32,
    /// The number of times that it was used.
    pub uses: u32,
    /// The number of uses that struck a foe.
    pub landed: u32,
    /// The points that this power stole.
    pub stolen: f32,
    /// The points that the player gained by any means.
    pub gained: f32,
    /// The points that were stolen from the player.
    pub lost: f32,
}

/// What only a record tells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecordDetails {
    /// The name of the record's file.
    pub file: String,
    /// When a person's run began, in seconds since 1970, or 0 for a bot's. It tells two runs of one seed apart.
    pub started: u64,
    /// The times that a wave was begun again before the first death or the win.
    pub restarts: u32,
    /// The times that a wave was begun again after the first death or the win.
    pub later_tries: u32,
    /// Whether one of the later tries won the run.
    pub won_later: bool,
    /// The waves that the latest try has cleared.
    pub latest_waves: u32,
    /// Whether the first try was played under other values than it began with, or with the debugger's help.
    pub is_edited: bool,
    /// Whether the run began in another record, which has its first waves or its first try.
    pub is_partial: bool,
    /// The tester's rating from 1 to 5, if there is one.
    pub rating: Option<u8>,
    /// The tester's notes, each as its planet, wave, tick and text.
    pub notes: Vec<(PlanetId, u32, u32, String)>,
}

impl WaveLine {
    /// Sums up a wave's result.
    pub fn of(WaveResult { stage, outcome, ticks, counters, .. }: &WaveResult) -> Self {
        Self {
            planet: stage.planet,
            wave: stage.wave,
            cleared: *outcome == Outcome::Cleared,
            ticks: *ticks,
            kills: counters.kills,
            damage_dealt: counters.damage_dealt as f32,
            damage_taken: counters.damage_taken as f32,
            multiplier: counters.mean_multiplier().unwrap_or(1.0),
            earned: counters.earned,
            stolen: counters.stolen,
            lost: counters.lost,
        }
    }

    /// Gives the points earned and stolen together.
    pub fn gained(&self) -> f32 {
        self.earned + self.stolen
    }
}

impl RunResult {
    /// Sums up a run's waves. `last` has the build of the last wave. Endless play after the win is left out.
    pub fn new(last: &Run, results: &[Arc<WaveResult>], checksum: u64) -> Self {
        let results = &results[..results.iter().position(|wave| wave.won).map_or(results.len(), |won| won + 1)];
        let damage = |sources: Vec<&SourceDamage>| {
            let totals = SourceDamage::totals(sources, Source::entry);
            totals.iter().map(|total| (total.source.path(), total.damage as f32)).collect()
        };
        let fatal = results.last().filter(|wave| wave.outcome == Outcome::Died);
        let held = last.weapons.iter().copied().map(Source::Weapon).chain(last.perks.iter().copied().map(Source::Perk));
        let mut run = Self {
            seed: last.seed,
            won: results.last().is_some_and(|wave| wave.won),
            waves_cleared: results.iter().filter(|wave| wave.outcome == Outcome::Cleared).count() as u32,
            ticks: results.iter().map(|wave| u64::from(wave.ticks)).sum(),
            checksum: format!("{checksum:016x}"),
            score: results.iter().fold(0.0, |sum, wave| {
                sum + wave.counters.earned + wave.counters.stolen - wave.counters.lost + wave.interest
            }),
            killed_by: fatal
                .and_then(|wave| wave.by_source.taken.iter().find(|damage| damage.kills > 0))
                .map(|damage| damage.source.path()),
            held: held.map(Source::path).collect(),
            dealt: damage(results.iter().flat_map(|wave| &wave.by_source.dealt).collect()),
            taken: damage(results.iter().flat_map(|wave| &wave.by_source.taken).collect()),
            waves: results.iter().map(|wave| WaveLine::of(wave)).collect(),
            ..Self::default()
        };
        for wave in results {
            for (sum, hits) in run.multipliers.iter_mut().zip(wave.by_source.multipliers) {
                *sum += hits;
            }
            for power in wave.powers.ids().map(Source::Power) {
                let own = wave.by_source.dealt.iter().find(|damage| damage.source == power);
                let (uses, landed, stolen) = own.map_or((0, 0, 0.0), |own| (own.uses, own.landed, own.stolen));
                let gained = wave.counters.earned + wave.counters.stolen;
                let lost = wave.counters.lost;
                let line = PowerLine { waves: 1, uses, landed, stolen, gained, lost };
                run.powers.entry(power.path()).or_default().add(line);
            }
        }
        run
    }

    /// Gives the result of a run that panicked before its end.
    pub(crate) fn panicked(seed: u64, message: &str) -> Self {
        Self { seed, panic: Some(message.into()), ..Self::default() }
    }

    /// Sums up the record's first try, as `sim` would. `balance` is the one that the record began under.
    pub fn of_record(digest: &Digest, balance: &Balance, file: String) -> Self {
        let first = &digest.first_try;
        let (start, raw) = &digest.start;
        let differs = |version: &BalanceVersion| {
            !Arc::ptr_eq(&version.raw, raw)
                && !version.balance().is_ok_and(|own| own.fingerprint() == balance.fingerprint())
        };
        let notes =
            digest.remarks.iter().map(|note| (note.stage.planet, note.stage.wave, note.tick, note.text.clone()));
        let remarks = RecordDetails {
            file,
            started: if digest.header.bot.is_some() { 0 } else { digest.header.started },
            restarts: first.run.retries.saturating_sub(start.retries),
            later_tries: digest.later_tries,
            won_later: digest.won_later,
            latest_waves: digest.latest.results.iter().filter(|wave| wave.outcome == Outcome::Cleared).count() as u32,
            is_edited: digest.has_edits || digest.header.took_over || digest.versions.iter().any(differs),
            is_partial: start.waves_cleared > 0 || start.retries > 0,
            rating: digest.rating.as_ref().map(|rating| rating.stars),
            notes: notes.collect(),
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

    /// Gives the wave in which the player died, if there is one.
    pub fn fatal_wave(&self) -> Option<&WaveLine> {
        self.waves.last().filter(|wave| !wave.cleared)
    }

    /// Whether its waves are a whole run's, played under one balance.
    pub fn is_clean(&self) -> bool {
        !self.remarks.is_edited && !self.remarks.is_partial
    }

    /// Whether the run counts in statistics: its first try was clean, and played to its end.
    pub fn counts(&self) -> bool {
        self.is_clean() && (self.won || self.stalled || self.fatal_wave().is_some())
    }

    /// Gives one word for how the run ended.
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
    /// Adds `more` to these totals.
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
