//! A run between waves. It is plain data: the save, the retry point and the start of each arena.

mod command;
mod dice;
mod outlook;
mod pin;
mod shop;
mod stop;

use bevy::reflect::Reflect;
pub use command::{Command, Counter, Refusal};
pub use dice::{Dice, Stream, mix};
pub use outlook::{Bearing, Outlook, Pace};
pub use pin::Pin;
use serde::{Deserialize, Serialize};
pub use shop::{Offer, Ware};
pub use stop::{Boost, Stop};

use crate::{
    balance::{Balance, Character, CharacterId, Giver, Held, Pair, PerkId, Renames, Stage, WeaponId},
    rules::{Cooldown, Difficulty, Stats},
    schema::Limits,
};

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    #[reflect(@Limits(0.0, u64::MAX as f64))]
    pub seed: u64,
    pub character: CharacterId,
    pub weapons: Vec<Held>,
    pub powers: Pair,
    pub perks: Vec<PerkId>,
    /// The wave that is being fought, or that comes next.
    pub stage: Stage,
    pub waves_cleared: u32,
    /// The purse.
    pub points: f32,
    /// All points gained, less all lost to thieves.
    #[reflect(@Limits(-1e30, 1e30))]
    pub score: f32,
    pub reserve: Reserve,
    /// All points picked up from the ground.
    pub experience: f32,
    /// What its level-ups gave.
    pub boosts: Vec<Boost>,
    /// Those that are still to be emptied.
    pub crates: u32,
    pub banned: Vec<Ware>,
    /// What the command line gave it, which a bot does not sell.
    pub pinned: Vec<Ware>,
    /// The one weapon that the shop sells, if the command line allows only one.
    pub only: Option<WeaponId>,
    /// During a wave it holds only the locked offers.
    pub stop: Stop,
    /// Times that the last planet has been cleared. The first is the win.
    pub laps: u32,
    /// Times that a wave was begun again.
    pub retries: u32,
    /// The first planet's Permanent Difficulty.
    pub difficulty: u32,
}

/// What the player carries from one wave into the next.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reserve {
    /// Absent before the first wave, which begins with full Aura.
    pub aura: Option<f32>,
    pub abilities: Vec<(ActionKey, Cooldown)>,
}

/// One of an entry's actions.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionKey {
    pub giver: Giver,
    pub index: u32,
}

impl ActionKey {
    /// A weapon's action is the same at any tier.
    pub fn is_same_action(self, other: Self) -> bool {
        match (self.giver, other.giver) {
            (Giver::Weapon(one), Giver::Weapon(other)) => one.id == other.id,
            _ => self == other,
        }
    }
}

impl Run {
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

    /// Only as it begins.
    pub fn at_difficulty(mut self, difficulty: u32) -> Self {
        self.stage.difficulty.permanent += difficulty;
        Self { difficulty, ..self }
    }

    /// The first character on the first wave of the first planet.
    pub fn first(balance: &Balance, seed: u64) -> Self {
        Self::new(seed, &balance.characters[0], balance.stage(balance.planets[0].id, 1))
    }

    /// If a reload has removed the run's character, the first stands in.
    pub fn character<'a>(&self, balance: &'a Balance) -> &'a Character {
        balance.characters.get(self.character).unwrap_or(&balance.characters[0])
    }

    /// The player's stats, before statuses.
    pub fn stats(&self, balance: &Balance) -> Stats {
        let mut stats = Stats::default();
        self.character(balance).traits.add_to(&mut stats);
        for perk in self.perks.iter().filter_map(|&id| balance.perks.get(id)) {
            perk.traits.add_to(&mut stats);
        }
        self.boosts.iter().for_each(|boost| stats[boost.stat] += boost.amount(balance));
        stats
    }

    /// Everything that gives the player actions, weapons first and then powers.
    pub fn givers(&self, balance: &Balance) -> impl Iterator<Item = Giver> {
        let weapons = self.weapons.iter().filter_map(|&held| balance.wield(held)).map(|(held, _)| Giver::Weapon(held));
        // A change of balance can leave it with more than its slots. The last of them rest.
        weapons
            .take(balance.rules.weapon_slots as usize)
            .chain(self.powers.ids().map(Giver::Power))
            .chain([Giver::Character(self.character(balance).id)])
            .chain(self.perks.iter().copied().map(Giver::Perk))
    }

    /// What it names that the balance does not have, each once, such as "the weapon `lance`".
    pub fn missing(&self, balance: &Balance) -> Vec<String> {
        let owned = (self.weapons.iter().map(|&held| ("weapon", Giver::Weapon(held))))
            .chain(self.perks.iter().map(|&id| ("perk", Giver::Perk(id))))
            .chain(self.powers.ids().map(|id| ("power", Giver::Power(id))))
            .chain([("character", Giver::Character(self.character))])
            .chain(self.stop.offers.iter().flatten().map(|offer| ("offer", offer.ware.giver())));
        let entries =
            owned.filter(|(_, giver)| !balance.has(*giver)).map(|(kind, giver)| format!("the {kind} `{}`", giver.id()));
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

    /// Takes on new ids. What a reload has removed stays in the run and does nothing, so that it comes back with its entry.
    pub fn follow(&mut self, renames: &Renames) {
        self.powers = self.powers.renamed(renames);
        self.character = renames.of(self.character);
        self.stage.planet = renames.of(self.stage.planet);
        self.weapons.iter_mut().for_each(|held| held.id = renames.of(held.id));
        self.perks.iter_mut().for_each(|perk| *perk = renames.of(*perk));
        self.reserve.abilities.iter_mut().for_each(|(key, _)| key.giver = renames.giver(key.giver));
        self.stop.prize = self.stop.prize.map(|perk| renames.of(perk));
        let offered = self.stop.offers.iter_mut().flatten().map(|offer| &mut offer.ware);
        self.only = self.only.map(|weapon| renames.of(weapon));
        offered.chain(&mut self.banned).chain(&mut self.pinned).for_each(|ware| *ware = ware.renamed(renames));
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
        (self.points, self.score) = (self.points + interest, self.score + interest);
        self.waves_cleared += 1;
        self.restock(balance);
        let ends_a_lap = planet_cleared && next_planet == balance.planets.len();
        self.laps += u32::from(ends_a_lap);
        ends_a_lap && self.laps == 1
    }
}
