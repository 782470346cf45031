//! The stop between two waves: first its crates, then its level-ups, then the shop.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    Run,
    command::Refusal,
    rng::SeededRng,
    shop::{Offer, Ware},
};
use crate::{
    balance::{Balance, Cue, MAX_TIERS, PerkId},
    rules::Stat,
    schema::Limits,
};

/// What is on offer at the stop between two waves.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// The perk in the crate that is open, if one is.
    pub prize: Option<PerkId>,
    /// The boosts that the level-up offers. It is empty when no level-up is being asked.
    pub boosts: Vec<Boost>,
    /// The shop's places. One that is bought or banned stays empty until a reroll.
    pub offers: Vec<Option<Offer>>,
    /// Whether the shop has drawn its offers.
    pub is_stocked: bool,
    /// The number of paid rerolls at this stop, which raises the price of the next.
    pub rerolls: u32,
    /// The number of draws made at this stop, which seeds the next.
    pub draws: u32,
    /// The number of cues that have been answered at this stop, which seeds the rolls of the next.
    #[serde(default)]
    pub cues: u32,
}

/// A lasting gain in one stat, from a level-up.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boost {
    /// The stat that gains.
    pub stat: Stat,
    /// The tier, from 1, which multiplies the gain.
    #[reflect(@Limits(1.0, MAX_TIERS as f64))]
    pub tier: u32,
}

impl Boost {
    /// Gives what the boost adds to its stat, or 0 if the balance has no level-up for that stat.
    pub fn amount(self, balance: &Balance) -> f32 {
        balance.rules.levels.boosts.get(&self.stat).map_or(0.0, |amount| amount * self.tier as f32)
    }
}

impl Run {
    /// Gives the number of level-ups that are earned and not yet taken.
    pub fn levels_due(&self, balance: &Balance) -> u32 {
        balance.rules.levels.progress(self.experience).0.saturating_sub(self.boosts.len() as u32)
    }

    /// Rolls the next crate, level-up or shop offers, and removes those whose entry is gone from the balance.
    pub fn restock(&mut self, balance: &Balance) {
        if self.stop.prize.is_none_or(|perk| balance.perks.get(perk).is_none()) {
            self.stop.prize = if self.crates > 0 { self.draw_prize(balance) } else { None };
        }
        let is_due = self.stop.prize.is_none() && self.levels_due(balance) > 0;
        self.stop.boosts.retain(|boost| is_due && balance.rules.levels.boosts.contains_key(&boost.stat));
        if is_due && self.stop.boosts.is_empty() {
            self.stop.boosts = self.draw_boosts(balance);
        }
        self.clear_out_offers(balance);
        // The shop draws last, so that it goes by the Luck that was just taken.
        if self.stop.prize.is_none() && self.stop.boosts.is_empty() && !self.stop.is_stocked {
            self.stop.is_stocked = true;
            self.draw_offers(balance);
        }
    }

    /// Resets the stop for the next wave. Only locked offers stay.
    pub(super) fn leave_stop(&mut self) {
        let offers = self.stop.offers.iter().map(|offer| offer.filter(|offer| offer.is_locked)).collect();
        self.stop = Stop { offers, ..Stop::default() };
    }

    /// Rolls the tier of an offer, a boost or a crate's perk, by the waves cleared and the player's Luck.
    pub(super) fn roll_tier(&self, balance: &Balance, rng: &mut SeededRng) -> u32 {
        balance.rules.tier_for(rng.between(0.0, 100.0), self.waves_cleared, &self.stats(balance))
    }

    /// Draws the perk in the next crate. With no perk to be had, the crate stays shut until there is one.
    fn draw_prize(&mut self, balance: &Balance) -> Option<PerkId> {
        let pool = Some(self.perk_pool(balance)).filter(|pool| !pool.is_empty())?;
        let mut rng = self.next_draw();
        super::shop::draw_perk(&pool, self.roll_tier(balance, &mut rng), &mut rng)
    }

    /// Keeps the perk in the open crate, or sells it.
    pub(super) fn empty_crate(&mut self, balance: &Balance, keeps: bool) {
        let Some(perk) = self.stop.prize.take() else { return };
        self.crates = self.crates.saturating_sub(1);
        if keeps {
            self.perks.push(perk);
        } else {
            self.points += Ware::Perk(perk).refund(balance);
        }
    }

    /// Draws a level-up's choices, with no stat twice.
    fn draw_boosts(&mut self, balance: &Balance) -> Vec<Boost> {
        let levels = &balance.rules.levels;
        let mut pool: Vec<Stat> = levels.boosts.keys().copied().collect();
        if pool.is_empty() || levels.choices == 0 {
            return Vec::new();
        }
        let mut rng = self.next_draw();
        let draw =
            |_| Some(Boost { stat: pool.remove(rng.pick(&pool, |_| 1.0)?), tier: self.roll_tier(balance, &mut rng) });
        (0..levels.choices).map_while(draw).collect()
    }

    /// Takes the level-up's boost at `position`.
    pub(super) fn take_boost(&mut self, balance: &Balance, position: usize) -> Result<(), Refusal> {
        self.boosts.push(*self.stop.boosts.get(position).ok_or(Refusal::NotOnOffer)?);
        self.stop.boosts.clear();
        self.raise(balance, Cue::LevelUp);
        Ok(())
    }

    /// Pays for a reroll and clears the level-up's choices, which `restock` then draws anew.
    pub(super) fn reroll_boosts(&mut self, balance: &Balance) -> Result<(), Refusal> {
        self.pay_for_reroll(balance)?;
        self.stop.boosts.clear();
        Ok(())
    }

    /// Gives the price of the next reroll in points. A shop that has been emptied is filled again for nothing.
    pub fn reroll_price(&self, balance: &Balance) -> f32 {
        let is_free = self.stop.boosts.is_empty() && self.stop.offers.iter().all(Option::is_none);
        if is_free {
            0.0
        } else {
            balance.rules.shop.reroll_price(self.stop.rerolls, self.waves_cleared, &self.stats(balance))
        }
    }

    /// Pays for a reroll. One that is free does not raise the price of the next.
    pub(super) fn pay_for_reroll(&mut self, balance: &Balance) -> Result<(), Refusal> {
        let price = self.reroll_price(balance);
        self.pay(price)?;
        if price > 0.0 {
            self.stop.rerolls += 1;
            self.raise(balance, Cue::Reroll);
        }
        Ok(())
    }
}
