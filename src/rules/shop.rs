//! The formulas for shop prices, the rarity of offers and level-ups.

use bevy::{math::ops, reflect::Reflect};

use super::{
    constants::Rules,
    factor,
    stats::{StatMap, Stats},
};
use crate::schema::{DefaultValue, Limits};

/// The most offers that the shop has room for.
const MOST_OFFERS: u32 = 6;
/// The cap on every price, so that the player's points can hold any refund.
const MAX_PRICE: f32 = 1e12;
/// The most level-ups that a run can earn.
const HIGHEST_LEVEL: u32 = 999;

/// What the shop offers, and at what price.
#[derive(Reflect, Clone, Debug)]
pub struct ShopRules {
    /// The number of offers at a time.
    #[reflect(@Limits(0.0, MOST_OFFERS as f64), @DefaultValue("4"))]
    pub offers: u32,
    /// Percent chance that an offer is a weapon. After the first wave, the first two always are.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("40"))]
    pub weapon_chance: f32,
    /// Multiplies the weight of a weapon that the player holds, so that merges come about.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("5"))]
    pub held_weight: f32,
    /// Multiplies a weapon's price for each tier above the first.
    #[reflect(@Limits(1.0, 100.0), @DefaultValue("1.9"))]
    pub price_per_tier: f32,
    /// Percent of its base that a price rises for each wave cleared.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("28"))]
    pub inflation: f32,
    /// Share of its base price that selling something pays.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("0.5"))]
    pub sell_share: f32,
    /// The base price of the first reroll after a wave.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("6"))]
    pub reroll: f32,
    /// What each further reroll adds to the base price of a reroll.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("5"))]
    pub reroll_step: f32,
    /// The number of entries that the player may ban from one run.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("8"))]
    pub bans: u32,
}

impl ShopRules {
    /// Gives a weapon's price at `tier` before inflation, from the price of its first tier.
    pub fn base_price_of_tier(&self, first_tier: f32, tier: u32) -> f32 {
        (first_tier * ops::powf(self.price_per_tier, tier.saturating_sub(1) as f32)).min(MAX_PRICE)
    }

    /// Gives a price after inflation, rounded to whole points.
    pub fn price(&self, base: f32, waves_cleared: u32) -> f32 {
        (base * factor(self.inflation * waves_cleared as f32)).min(MAX_PRICE).round()
    }

    /// Gives the points that a sale pays. Inflation is left out, so that nothing sells for more than it cost.
    pub fn refund(&self, base: f32) -> f32 {
        (base * self.sell_share).floor()
    }

    /// Gives the price of the next reroll, when `rerolls` have already been made since the last wave.
    pub fn reroll_price(&self, rerolls: u32, waves_cleared: u32, buyer: &Stats) -> f32 {
        self.price((self.reroll + self.reroll_step * rerolls as f32) * factor(buyer.reroll_price), waves_cleared)
    }

    /// Gives what a buyer pays for a ware. A discount stops at the ware's refund, so that no trade makes points.
    pub fn price_for(&self, buyer: &Stats, base: f32, waves_cleared: u32) -> f32 {
        self.price(base * factor(buyer.prices), waves_cleared)
            .max(self.refund(base).min(self.price(base, waves_cleared)))
    }

    /// Gives the number of offers that a buyer sees.
    pub fn offers_for(&self, buyer: &Stats) -> usize {
        self.offers.saturating_add_signed(buyer.offers as i32).min(MOST_OFFERS) as usize
    }
}

/// The chance that an offer, a level-up or a crate is of one tier or better.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Rarity {
    /// The number of waves cleared at which the chance starts to grow.
    #[reflect(@Limits(0.0, 1e6))]
    pub after: u32,
    /// Percent that the chance grows for each further wave cleared, at Luck 0.
    #[reflect(@Limits(0.0, 100.0))]
    pub per_wave: f32,
    /// The highest that the chance gets, in percent.
    #[reflect(@Limits(0.0, 100.0))]
    pub most: f32,
}

impl Rules {
    /// Gives the tier, from 1, that a `roll` from 0 to 100 wins. A lower roll wins a higher tier.
    pub fn tier_for(&self, roll: f32, waves_cleared: u32, stats: &Stats) -> u32 {
        let chance = |rarity: &Rarity| {
            (waves_cleared.saturating_sub(rarity.after) as f32 * rarity.per_wave * factor(stats.luck)).min(rarity.most)
        };
        self.rarity.iter().rposition(|rarity| roll < chance(rarity)).map_or(1, |position| position as u32 + 2)
    }
}

/// When the player levels up, and what a level-up offers.
#[derive(Reflect, Clone, Debug)]
pub struct LevelRules {
    /// Experience that the first level-up takes. Each point picked up from the ground is one.
    #[reflect(@Limits(1.0, 1e9), @DefaultValue("25"))]
    pub first: f32,
    /// How much more each level-up takes than the one before.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("20"))]
    pub step: f32,
    /// The number of stats that a level-up offers.
    #[reflect(@Limits(0.0, 6.0), @DefaultValue("4"))]
    pub choices: u32,
    /// The stats that may be offered, and what each gives for each tier.
    #[reflect(@Limits(-1e6, 1e6), @DefaultValue("{ max_hp: 10, melee_damage: 3, ranged_damage: 2, attack_speed: 7, speed: 4 }"))]
    pub boosts: StatMap,
}

impl LevelRules {
    /// Gives the number of level-ups that `experience` has earned, and the progress to the next, from 0 to 1.
    pub fn progress(&self, experience: f32) -> (u32, f32) {
        let mut left = experience;
        for level in 0..HIGHEST_LEVEL {
            let needed = self.first + self.step * level as f32;
            if left < needed {
                return (level, left / needed);
            }
            left -= needed;
        }
        (HIGHEST_LEVEL, 0.0)
    }
}
