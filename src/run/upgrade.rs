//! The choice between waves.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Run, Stream};
use crate::balance::{Balance, Hand, Held, PerkId, PowerId, Weapon};

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Upgrade {
    /// A new weapon at tier 1, or the next tier of one that is held.
    Weapon(Held),
    Perk(PerkId),
}

/// A choice between waves, the same for people, bots and replays.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Takes the offer at this position, and starts the next wave.
    Take(usize),
    /// Starts the next wave with none of them.
    Skip,
    Equip(Hand, PowerId),
}

impl Run {
    /// Draws different upgrades by their weights. One of them is a weapon, if any can be had.
    pub fn draw_offers(&mut self, balance: &Balance) {
        let weapon = |weapon: &Weapon| Some((Upgrade::Weapon(self.next_tier(balance, weapon)?), weapon.weight));
        let mut pool: Vec<(Upgrade, f32)> = balance.weapons.iter().filter_map(weapon).collect();
        let weapons = pool.len();
        pool.extend(balance.perks.iter().map(|perk| (Upgrade::Perk(perk.id), perk.weight)));
        let mut dice = self.dice(Stream::Offers);
        self.offers.clear();
        for offer in 0..balance.rules.upgrades_offered {
            let first = if offer == 0 { dice.pick(&pool[..weapons], |entry| entry.1) } else { None };
            let Some(drawn) = first.or_else(|| dice.pick(&pool, |entry| entry.1)) else { break };
            self.offers.push(pool.remove(drawn).0);
        }
    }

    /// Draws again if a reload has taken away something that is on offer.
    pub fn renew_offers(&mut self, balance: &Balance) {
        let can_be_had = |offer: &Upgrade| match *offer {
            Upgrade::Weapon(held) => {
                balance.weapons.get(held.id).and_then(|weapon| self.next_tier(balance, weapon)) == Some(held)
            }
            Upgrade::Perk(perk) => balance.perks.get(perk).is_some(),
        };
        if self.offers.len() != balance.rules.upgrades_offered as usize || !self.offers.iter().all(can_be_had) {
            self.draw_offers(balance);
        }
    }

    fn next_tier(&self, balance: &Balance, weapon: &Weapon) -> Option<Held> {
        let tier = match self.weapons.iter().find(|held| held.id == weapon.id) {
            Some(held) => held.tier + 1,
            None if self.weapons.iter().filter_map(|&held| balance.wield(held)).count()
                < balance.rules.weapon_slots as usize =>
            {
                1
            }
            None => return None,
        };
        weapon.tier(tier).map(|_| Held { id: weapon.id, tier })
    }

    /// Says whether the next wave is to start.
    pub fn obey(&mut self, command: Command) -> bool {
        if let Command::Equip(hand, power) = command {
            self.powers = self.powers.with(hand, power);
            return false;
        }
        if let Command::Take(position) = command {
            let Some(&upgrade) = self.offers.get(position) else { return false };
            self.take(upgrade);
        }
        self.offers.clear();
        true
    }

    pub fn take(&mut self, upgrade: Upgrade) {
        match upgrade {
            Upgrade::Perk(id) => self.perks.push(id),
            Upgrade::Weapon(new) => match self.weapons.iter_mut().find(|held| held.id == new.id) {
                Some(held) => *held = new,
                None => self.weapons.push(new),
            },
        }
    }
}
