//! What came of one run, a bot's or a tester's. Entries go by their paths, such as `weapons.lance`.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Account, MULTIPLIER_STEPS, Outcome},
    balance::{Giver, PlanetId},
    playthrough::WaveResult,
    record::Digest,
    run::Run,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub seed: u64,
    pub won: bool,
    /// It passed its tick limit: the bot could neither kill a boss nor die.
    pub stalled: bool,
    /// Its message. Such a run counts for nothing else.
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
    pub retries: u32,
    pub is_edited: bool,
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

    pub fn of_record(digest: &Digest, file: String) -> Self {
        let remarks = Remarks {
            file,
            started: if digest.header.bot.is_some() { 0 } else { digest.header.started },
            retries: digest.run.retries,
            is_edited: digest.is_edited,
            rating: digest.rating.as_ref().map(|rating| rating.stars),
            notes: digest
                .remarks
                .iter()
                .map(|note| (note.stage.planet, note.stage.wave, note.tick, note.text.clone()))
                .collect(),
        };
        Self { panic: digest.panic.clone(), remarks, ..Self::new(&digest.run, &digest.results, digest.checksum) }
    }

    pub fn fatal_wave(&self) -> Option<&WaveLine> {
        self.waves.last().filter(|wave| !wave.cleared)
    }

    /// It was played to its end, at the first try and under one balance.
    pub fn counts(&self) -> bool {
        let has_ended = self.won || self.stalled || self.fatal_wave().is_some();
        has_ended && self.panic.is_none() && self.remarks.retries == 0 && !self.remarks.is_edited
    }

    pub fn verdict(&self) -> &'static str {
        match () {
            _ if self.panic.is_some() => "panicked",
            _ if self.won => "won",
            _ if self.stalled => "stalled",
            _ if self.fatal_wave().is_some() => "lost",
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
