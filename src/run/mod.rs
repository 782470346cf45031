//! A run between waves. It is plain data: the save, the retry point and the start of each arena.

mod dice;
mod upgrade;

use bevy::reflect::Reflect;
pub use dice::{Dice, Stream, mix};
use serde::{Deserialize, Serialize};
pub use upgrade::{Command, Upgrade};

use crate::{
    balance::{Balance, Character, CharacterId, Giver, Held, Pair, PerkId, Renames, Stage},
    rules::{Cooldown, Difficulty, Stats},
};

#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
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
    pub score: f32,
    pub reserve: Reserve,
    /// What the player may take before the next wave.
    pub offers: Vec<Upgrade>,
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
            offers: Vec::new(),
        }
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
        stats
    }

    /// Everything that gives the player actions, weapons first and then powers.
    pub fn givers(&self, balance: &Balance) -> impl Iterator<Item = Giver> {
        let weapons = self.weapons.iter().filter_map(|&held| balance.wield(held)).map(|(held, _)| Giver::Weapon(held));
        weapons
            .chain(self.powers.ids().map(Giver::Power))
            .chain([Giver::Character(self.character(balance).id)])
            .chain(self.perks.iter().copied().map(Giver::Perk))
    }

    /// Of all its weapons, on a foe without armor that stands still while the player closes in at `closing` m/s.
    pub fn damage_per_second(&self, balance: &Balance, closing: f32) -> f32 {
        let (rules, stats) = (&balance.rules, self.stats(balance));
        let tiers = self.weapons.iter().filter_map(|&held| balance.wield(held));
        tiers
            .map(|(_, tier)| tier.damage_per_second(rules, &stats, tier.emission.form.arrival_speed(rules, closing)))
            .sum()
    }

    /// Takes on new ids. What a reload has removed stays in the run and does nothing, so that it comes back with its entry.
    pub fn follow(&mut self, renames: &Renames) {
        self.powers = self.powers.renamed(renames);
        self.character = renames.of(self.character);
        self.stage.planet = renames.of(self.stage.planet);
        self.weapons.iter_mut().for_each(|held| held.id = renames.of(held.id));
        self.perks.iter_mut().for_each(|perk| *perk = renames.of(*perk));
        self.reserve.abilities.iter_mut().for_each(|(key, _)| key.giver = renames.giver(key.giver));
        for offer in &mut self.offers {
            match offer {
                Upgrade::Weapon(held) => held.id = renames.of(held.id),
                Upgrade::Perk(perk) => *perk = renames.of(*perk),
            }
        }
    }

    /// Pays interest, moves on to the next wave and draws its offers. Says whether that cleared the last planet.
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
                difficulty: Difficulty { permanent, temporary: temporary + 1 },
            },
        };
        let interest = balance.rules.points.interest_on(self.points);
        (self.points, self.score) = (self.points + interest, self.score + interest);
        self.waves_cleared += 1;
        self.draw_offers(balance);
        planet_cleared && next_planet == balance.planets.len()
    }
}
