//! The stop between two waves: first its crates, then its level-ups, then the shop.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Dice, Offer, Refusal, Run, Ware};
use crate::{
    balance::{Balance, MAX_TIERS, PerkId},
    rules::Stat,
    schema::Limits,
};

#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    /// What is in the crate that is open.
    pub prize: Option<PerkId>,
    /// What the level-up offers.
    pub boosts: Vec<Boost>,
    /// The shop's places. One that is bought or banned stays empty until a reroll.
    pub offers: Vec<Option<Offer>>,
    /// Whether the shop has drawn its offers.
    pub is_stocked: bool,
    pub rerolls: u32,
    pub draws: u32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Boost {
    pub stat: Stat,
    #[reflect(@Limits(1.0, MAX_TIERS as f64))]
    pub tier: u32,
}

impl Boost {
    pub fn amount(self, balance: &Balance) -> f32 {
        balance.rules.levels.boosts.get(&self.stat).map_or(0.0, |amount| amount * self.tier as f32)
    }
}

impl Run {
    /// Level-ups that are earned and not yet taken.
    pub fn levels_due(&self, balance: &Balance) -> u32 {
        balance.rules.levels.progress(self.experience).0.saturating_sub(self.boosts.len() as u32)
    }

    /// Draws whatever is to be asked next, and takes away what the balance no longer has.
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

    /// Only locked offers stay.
    pub(super) fn leave_stop(&mut self) {
        let offers = self.stop.offers.iter().map(|offer| offer.filter(|offer| offer.is_locked)).collect();
        self.stop = Stop { offers, ..Stop::default() };
    }

    pub(super) fn roll_tier(&self, balance: &Balance, dice: &mut Dice) -> u32 {
        balance.rules.tier_for(dice.between(0.0, 100.0), self.waves_cleared, &self.stats(balance))
    }

    /// With no perk to be had, the crate stays shut until there is one.
    fn draw_prize(&mut self, balance: &Balance) -> Option<PerkId> {
        let pool = Some(self.perk_pool(balance)).filter(|pool| !pool.is_empty())?;
        let mut dice = self.next_draw();
        super::shop::draw_perk(&pool, self.roll_tier(balance, &mut dice), &mut dice)
    }

    pub(super) fn empty_crate(&mut self, balance: &Balance, keeps: bool) {
        let Some(perk) = self.stop.prize.take() else { return };
        self.crates = self.crates.saturating_sub(1);
        if keeps {
            self.perks.push(perk);
        } else {
            self.points += Ware::Perk(perk).refund(balance);
        }
    }

    fn draw_boosts(&mut self, balance: &Balance) -> Vec<Boost> {
        let levels = &balance.rules.levels;
        let mut pool: Vec<Stat> = levels.boosts.keys().copied().collect();
        if pool.is_empty() || levels.choices == 0 {
            return Vec::new();
        }
        let mut dice = self.next_draw();
        let draw =
            |_| Some(Boost { stat: pool.remove(dice.pick(&pool, |_| 1.0)?), tier: self.roll_tier(balance, &mut dice) });
        (0..levels.choices).map_while(draw).collect()
    }

    pub(super) fn take_boost(&mut self, position: usize) -> Result<(), Refusal> {
        self.boosts.push(*self.stop.boosts.get(position).ok_or(Refusal::NotOnOffer)?);
        self.stop.boosts.clear();
        Ok(())
    }

    pub(super) fn reroll_boosts(&mut self, balance: &Balance) -> Result<(), Refusal> {
        self.pay_for_reroll(balance)?;
        self.stop.boosts.clear();
        Ok(())
    }

    /// A shop that has been emptied is filled again for nothing.
    pub fn reroll_price(&self, balance: &Balance) -> f32 {
        let is_free = self.stop.boosts.is_empty() && self.stop.offers.iter().all(Option::is_none);
        if is_free { 0.0 } else { balance.rules.shop.reroll_price(self.stop.rerolls, self.waves_cleared) }
    }

    pub(super) fn pay_for_reroll(&mut self, balance: &Balance) -> Result<(), Refusal> {
        let price = self.reroll_price(balance);
        self.pay(price)?;
        self.stop.rerolls += u32::from(price > 0.0);
        Ok(())
    }
}
