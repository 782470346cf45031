//! The state of a run between waves, and the rules that change it.
//!
//! A [`Run`] is plain data, which each arena starts from and each save holds. `command` applies the player's choices at
//! the `stop` between two waves, which ends with the `shop`. `rng` derives every roll from the seed, `pin` sets what a
//! run starts with, `gains` keeps what lasts, and `estimate` works out what a build does without playing it, at a
//! `pace` and in a `setting`.

mod command;
mod estimate;
mod gains;
mod pace;
mod pin;
mod rng;
mod setting;
mod shop;
mod stop;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use self::stop::{Boost, Stop};
pub use self::{
    command::{Command, Refusal, StopPhase},
    estimate::BuildEstimate,
    gains::Gain,
    pace::{Pace, StatsAtPace},
    pin::Pin,
    rng::{RngStream, SeededRng, mix},
    setting::Setting,
    shop::{Offer, Ware},
};
use crate::{
    balance::{
        Balance, Character, CharacterId, Cue, Held, Pair, PerkId, Quantity, Renames, Source, Stage, StatSum, WeaponId,
    },
    rules::{Cooldown, Difficulty, Stat, Stats},
    schema::Limits,
};

/// Everything about one run that lasts from wave to wave.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The seed from which all the run's rolls follow.
    #[reflect(@Limits(0.0, u64::MAX as f64))]
    pub seed: u64,
    /// The character that is played.
    pub character: CharacterId,
    /// The weapons held, each with its tier.
    pub weapons: Vec<Held>,
    /// The power in each hand.
    pub powers: Pair,
    /// The perks owned, with one entry for each copy.
    pub perks: Vec<PerkId>,
    /// The wave that is being fought, or that comes next.
    pub stage: Stage,
    /// The number of waves cleared, over all planets.
    pub waves_cleared: u32,
    /// The points that the player has to spend.
    pub points: f32,
    /// All points gained, less all lost to thieves.
    #[reflect(@Limits(-1e30, 1e30))]
    pub score: f32,
    /// The Aura and cooldowns that carry into the next wave.
    pub reserve: Reserve,
    /// All points picked up from the ground.
    pub experience: f32,
    /// The boosts that were taken at level-ups.
    pub boosts: Vec<Boost>,
    /// What `Gain` effects have added in earlier waves and between them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<Gain>,
    /// The number of crates that are still to be emptied.
    pub crates: u32,
    /// The wares that are never drawn again. A weapon is listed at tier 1, and is banned at every tier.
    pub banned: Vec<Ware>,
    /// The wares that the command line gave the run, which a bot does not sell.
    pub pinned: Vec<Ware>,
    /// The one weapon that the shop sells, if the command line allows only one.
    pub only: Option<WeaponId>,
    /// The state of the stop between waves. During a wave it holds only the locked offers.
    pub stop: Stop,
    /// How many times the last planet has been cleared. The first time wins the run.
    pub laps: u32,
    /// How many times a wave was begun again.
    pub retries: u32,
    /// The first planet's Permanent Difficulty.
    pub difficulty: u32,
}

/// What the player carries from one wave into the next.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reserve {
    /// The Aura that was left. It is `None` before the first wave, which begins with full Aura.
    pub aura: Option<f32>,
    /// The cooldown of each ability as the last wave ended.
    pub abilities: Vec<(ActionKey, Cooldown)>,
    /// How far each action that is used only `every` so many times has counted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<(ActionKey, u32)>,
}

/// Identifies one action of a weapon, power, perk or other source.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ActionKey {
    /// The source that has the action.
    #[serde(rename = "giver")]
    pub source: Source,
    /// The position of the action among those of its source.
    pub index: u32,
}

impl ActionKey {
    /// Whether both keys name the same action. A weapon's action is the same at any tier.
    pub fn is_same_action(self, other: Self) -> bool {
        match (self.source, other.source) {
            (Source::Weapon(one), Source::Weapon(theirs)) => one.id == theirs.id && self.index == other.index,
            _ => self == other,
        }
    }

    /// Whether this is a weapon's attack, and not one of the actions that the weapon has besides.
    pub fn is_a_weapons_attack(self) -> bool {
        matches!(self.source, Source::Weapon(_)) && self.index == 0
    }
}

impl Run {
    /// Makes a run that begins at `stage` with the character's own weapons and powers.
    pub fn new(seed: u64, character: &Character, stage: Stage) -> Self {
        Self {
            seed,
            character: character.id,
            weapons: character.weapons.clone(),
            powers: character.powers,
            perks: Vec::new(),
            stage,
            waves_cleared: 0,
            points: 0.0,
            score: 0.0,
            reserve: Reserve::default(),
            experience: 0.0,
            boosts: Vec::new(),
            gains: Vec::new(),
            crates: 0,
            banned: Vec::new(),
            pinned: Vec::new(),
            only: None,
            stop: Stop::default(),
            laps: 0,
            retries: 0,
            difficulty: 0,
        }
    }

    /// Makes a run of the first character, who holds nothing.
    pub fn empty_handed(balance: &Balance) -> Self {
        Self { weapons: Vec::new(), powers: Pair::default(), ..Self::first(balance, 1) }
    }

    /// Gives the run with `difficulty` more Permanent Difficulty. Call it only before the first wave.
    pub fn at_difficulty(mut self, difficulty: u32) -> Self {
        self.stage.difficulty.permanent += difficulty;
        Self { difficulty, ..self }
    }

    /// Makes a run of the first character, on the first wave of the first planet.
    pub fn first(balance: &Balance, seed: u64) -> Self {
        Self::new(seed, &balance.characters[0], balance.stage(balance.planets[0].id, 1))
    }

    /// Gives the run's character, or the balance's first if a reload has removed it.
    pub fn character<'a>(&self, balance: &'a Balance) -> &'a Character {
        balance.characters.get(self.character).unwrap_or(&balance.characters[0])
    }

    /// Gives the player's stats as it stands at full health, with no status and no foe near.
    pub fn stats(&self, balance: &Balance) -> Stats {
        self.stats_with(balance, &[])
    }

    /// Gives the stats by which the actions of `source` would go, with the bonuses that are only for its tags.
    pub fn stats_for(&self, balance: &Balance, source: Source) -> Stats {
        self.stats_with(balance, balance.tags(source))
    }

    fn stats_with(&self, balance: &Balance, tags: &[String]) -> Stats {
        let sources = self.sources(balance);
        let sum = self.stat_sum(balance, &sources);
        sum.total_with(
            balance,
            tags,
            &|quantity| self.read_at_rest(balance, &sources, &sum.plain, quantity),
            |_, _, _| {},
        )
    }

    /// Gives the sum of what the player has from `sources`, which are the run's own, and from boosts and gains.
    pub fn stat_sum(&self, balance: &Balance, sources: &[Source]) -> StatSum {
        let mut sum = StatSum::default();
        for &source in sources {
            sum.add(balance, source, 1);
        }
        for boost in &self.boosts {
            sum.plain[boost.stat] += boost.amount(balance);
        }
        for gain in self.gains.iter().filter(|gain| balance.has(gain.source)) {
            sum.plain.add_one(gain.stat, gain.amount);
        }
        sum
    }

    /// Gives a quantity of a player who has `sources` and `stats`, and stands at full health with no foe near.
    fn read_at_rest(&self, balance: &Balance, sources: &[Source], stats: &Stats, quantity: &Quantity) -> f32 {
        match *quantity {
            Quantity::Stat(stat) => stats[stat],
            Quantity::Health => stats.full_health(),
            Quantity::Points => self.points,
            Quantity::Held(ref tag) => balance.count_tagged(sources, tag) as f32,
            Quantity::WavesCleared => self.waves_cleared as f32,
            Quantity::Stacks(status) => sources.contains(&Source::Status(status)).into(),
            Quantity::Pace | Quantity::MissingHealth | Quantity::FoesWithin(_) => 0.0,
        }
    }

    /// Gives how many weapons the player can hold. Weapons and sets have no say, since they depend on it.
    pub fn weapon_slots(&self, balance: &Balance) -> usize {
        let perks = self.perks.iter().filter_map(|&id| balance.perks.get(id)).map(|perk| &perk.traits);
        let traits = perks.chain([&self.character(balance).traits]);
        let boosts =
            self.boosts.iter().filter(|boost| boost.stat == Stat::WeaponSlots).map(|boost| boost.amount(balance));
        let gains = self.gains.iter().filter(|gain| gain.stat == Stat::WeaponSlots).map(|gain| gain.amount);
        let more: f32 =
            traits.filter_map(|traits| traits.stats.get(&Stat::WeaponSlots).copied()).chain(boosts).chain(gains).sum();
        balance.rules.weapon_slots.saturating_add_signed(more as i32).clamp(1, 64) as usize
    }

    /// Gives every source of the player's traits and actions: the weapons, the powers, the character, the perks and the
    /// sets.
    pub fn sources(&self, balance: &Balance) -> Vec<Source> {
        let weapons = self.weapons.iter().filter_map(|&held| balance.wield(held)).map(|(held, _)| Source::Weapon(held));
        // A sale or a change of balance can leave the run with more weapons than slots. The last weapons then go unused.
        let mut sources = weapons
            .take(self.weapon_slots(balance))
            .chain(self.powers.ids().map(Source::Power))
            .chain([Source::Character(self.character(balance).id)])
            .chain(self.perks.iter().copied().map(Source::Perk))
            .collect();
        balance.complete_sets(&mut sources);
        sources
    }

    /// Describes, once each, what the run names that the balance does not have, such as "the weapon `lance`".
    pub fn missing(&self, balance: &Balance) -> Vec<String> {
        let owned = (self.weapons.iter().map(|&held| ("weapon", Source::Weapon(held))))
            .chain(self.perks.iter().map(|&id| ("perk", Source::Perk(id))))
            .chain(self.powers.ids().map(|id| ("power", Source::Power(id))))
            .chain([("character", Source::Character(self.character))])
            .chain(self.stop.offers.iter().flatten().map(|offer| ("offer", offer.ware.source())));
        let entries = owned
            .filter(|(_, source)| !balance.has(*source))
            .map(|(kind, source)| format!("the {kind} `{}`", source.id()));
        let tiers = self.weapons.iter().filter(|&&held| balance.wield(held).is_some_and(|(in_use, _)| in_use != held));
        let boosts = self.boosts.iter().filter(|boost| !balance.rules.levels.boosts.contains_key(&boost.stat));
        let planet = self.stage.planet;
        let missing: std::collections::BTreeSet<String> = entries
            .chain(tiers.map(|held| format!("tier {} of `{}`", held.tier, held.id)))
            .chain(boosts.map(|boost| format!("the level-up `{}`", boost.stat.key())))
            .chain(balance.planets.get(planet).is_none().then(|| format!("the planet `{planet}`")))
            .collect();
        missing.into_iter().collect()
    }

    /// Replaces the renamed ids. What a reload has removed stays in the run and does nothing until its entry comes
    /// back.
    pub fn follow(&mut self, renames: &Renames) {
        self.powers = self.powers.renamed(renames);
        self.character = renames.of(self.character);
        self.stage.planet = renames.of(self.stage.planet);
        self.stop.prize = self.stop.prize.map(|perk| renames.of(perk));
        self.only = self.only.map(|weapon| renames.of(weapon));
        for held in &mut self.weapons {
            held.id = renames.of(held.id);
        }
        for perk in &mut self.perks {
            *perk = renames.of(*perk);
        }
        let Reserve { abilities, counts, .. } = &mut self.reserve;
        let keys = abilities.iter_mut().map(|(key, _)| key).chain(counts.iter_mut().map(|(key, _)| key));
        for source in keys.map(|key| &mut key.source).chain(self.gains.iter_mut().map(|gain| &mut gain.source)) {
            *source = renames.source(*source);
        }
        let offered = self.stop.offers.iter_mut().flatten().map(|offer| &mut offer.ware);
        for ware in offered.chain(&mut self.banned).chain(&mut self.pinned) {
            *ware = ware.renamed(renames);
        }
    }

    /// Pays interest, moves on to the next wave and opens the stop before it. Says whether that won the run.
    pub fn clear_wave(&mut self, balance: &Balance) -> bool {
        let planet = balance.planet(self.stage);
        let Difficulty { permanent, temporary } = self.stage.difficulty;
        let next_planet = balance.planets.position(planet.id).map_or(0, |position| position + 1);
        let planet_cleared = self.stage.wave as usize >= planet.waves.len();
        self.stage = match planet_cleared {
            true => Stage {
                planet: balance.planets[next_planet % balance.planets.len()].id,
                wave: 1,
                difficulty: Difficulty { permanent: permanent + 1, temporary: 0 },
            },
            false => Stage {
                planet: planet.id,
                wave: self.stage.wave + 1,
                difficulty: Difficulty { permanent, temporary: temporary + 1 + self.laps },
            },
        };
        let interest = balance.rules.points.interest_on(self.points);
        self.points += interest;
        self.score += interest;
        self.waves_cleared += 1;
        self.raise(balance, Cue::WaveEnd);
        self.restock(balance);
        let ends_a_lap = planet_cleared && next_planet == balance.planets.len();
        self.laps += u32::from(ends_a_lap);
        ends_a_lap && self.laps == 1
    }
}
