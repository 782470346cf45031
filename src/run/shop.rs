//! The shop: what it offers, and buying, banning, selling and merging.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Dice, Refusal, Run};
use crate::balance::{Balance, Giver, Held, Perk, PerkId, Renames, Weapon};

/// In the first shop, this many offers are weapons.
const FIRST_WEAPONS: usize = 2;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    Weapon(Held),
    Perk(PerkId),
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub ware: Ware,
    /// Waves cleared when it was drawn. A lock keeps that day's price.
    pub drawn_after: u32,
    pub is_locked: bool,
}

impl Ware {
    pub fn giver(self) -> Giver {
        match self {
            Self::Weapon(held) => Giver::Weapon(held),
            Self::Perk(id) => Giver::Perk(id),
        }
    }

    pub fn tier(self, balance: &Balance) -> u32 {
        match self {
            Self::Weapon(held) => held.tier,
            Self::Perk(id) => balance.perks.get(id).map_or(1, |perk| perk.tier),
        }
    }

    /// None if the balance has no such entry or tier.
    pub fn base_price(self, balance: &Balance) -> Option<f32> {
        match self {
            Self::Weapon(Held { id, tier }) => {
                let weapon = balance.weapons.get(id)?;
                weapon.tier(tier).map(|_| balance.rules.shop.base_price_of_tier(weapon.price, tier))
            }
            Self::Perk(id) => balance.perks.get(id).map(|perk| perk.price),
        }
    }

    pub fn refund(self, balance: &Balance) -> f32 {
        let in_use = match self {
            Self::Weapon(held) => balance.wield(held).map_or(self, |(held, _)| Self::Weapon(held)),
            Self::Perk(_) => self,
        };
        balance.rules.shop.refund(in_use.base_price(balance).unwrap_or(0.0))
    }

    /// The entry, whatever the tier.
    pub fn entry(self) -> Self {
        if let Giver::Weapon(held) = self.giver().entry() { Self::Weapon(held) } else { self }
    }

    pub(super) fn renamed(self, renames: &Renames) -> Self {
        match self {
            Self::Weapon(held) => Self::Weapon(Held { id: renames.of(held.id), ..held }),
            Self::Perk(id) => Self::Perk(renames.of(id)),
        }
    }
}

impl Offer {
    pub fn price(self, balance: &Balance) -> f32 {
        balance.rules.shop.price(self.ware.base_price(balance).unwrap_or(0.0), self.drawn_after)
    }
}

/// One of `tier`, or else of the nearest tier that has any, lower before higher.
pub(super) fn draw_perk(pool: &[&Perk], tier: u32, dice: &mut Dice) -> Option<PerkId> {
    let tier = pool.iter().map(|perk| perk.tier).min_by_key(|&own| (own > tier, own.abs_diff(tier)))?;
    dice.pick(pool, |perk| if perk.tier == tier { perk.weight } else { 0.0 }).map(|drawn| pool[drawn].id)
}

impl Run {
    pub fn count(&self, ware: Ware) -> usize {
        match ware {
            Ware::Weapon(held) => self.weapons.iter().filter(|own| **own == held).count(),
            Ware::Perk(id) => self.perks.iter().filter(|own| **own == id).count(),
        }
    }

    /// A weapon that a reload has removed takes no slot.
    pub fn has_free_slot(&self, balance: &Balance) -> bool {
        self.weapons.iter().filter_map(|&held| balance.wield(held)).count() < balance.rules.weapon_slots as usize
    }

    pub fn bans_left(&self, balance: &Balance) -> u32 {
        balance.rules.shop.bans.saturating_sub(self.banned.len() as u32)
    }

    fn may_have_more(&self, perk: &Perk) -> bool {
        perk.limit.is_none_or(|limit| self.count(Ware::Perk(perk.id)) < limit as usize)
    }

    fn may_draw(&self, ware: Ware) -> bool {
        !self.banned.contains(&ware) && !self.stop.offers.iter().flatten().any(|offer| offer.ware.entry() == ware)
    }

    pub(super) fn perk_pool<'a>(&self, balance: &'a Balance) -> Vec<&'a Perk> {
        let is_open =
            |perk: &&Perk| perk.weight > 0.0 && self.may_have_more(perk) && self.may_draw(Ware::Perk(perk.id));
        balance.perks.iter().filter(is_open).collect()
    }

    fn draw_weapon(&self, balance: &Balance, tier: u32, dice: &mut Dice) -> Option<Held> {
        let weight = |weapon: &Weapon| match self.weapons.iter().any(|held| held.id == weapon.id) {
            _ if !self.may_draw(Ware::Weapon(Held { id: weapon.id, tier: 1 })) => 0.0,
            _ if self.only.is_some() => f32::from(self.only == Some(weapon.id)),
            true => weapon.weight * balance.rules.shop.held_weight,
            false => weapon.weight,
        };
        let weapon = &balance.weapons[dice.pick(&balance.weapons, weight)?];
        Some(Held { id: weapon.id, tier: tier.min(weapon.tiers.len() as u32) })
    }

    /// Fills every place but the locked ones, with no entry twice.
    pub(super) fn draw_offers(&mut self, balance: &Balance) {
        let (shop, mut dice) = (&balance.rules.shop, self.next_draw());
        self.stop.offers.iter_mut().for_each(|place| _ = place.take_if(|offer| !offer.is_locked));
        for position in 0..self.stop.offers.len() {
            let tier = self.roll_tier(balance, &mut dice);
            let wants_weapon = dice.chance(shop.weapon_chance) || (self.waves_cleared <= 1 && position < FIRST_WEAPONS);
            let weapon = self.draw_weapon(balance, tier, &mut dice).map(Ware::Weapon);
            let perk = draw_perk(&self.perk_pool(balance), tier, &mut dice).map(Ware::Perk);
            let ware = if wants_weapon { weapon.or(perk) } else { perk.or(weapon) };
            let drawn = ware.map(|ware| Offer { ware, drawn_after: self.waves_cleared, is_locked: false });
            self.stop.offers[position] = self.stop.offers[position].or(drawn);
        }
    }

    pub(super) fn clear_out_offers(&mut self, balance: &Balance) {
        self.stop.offers.resize(balance.rules.shop.offers as usize, None);
        self.stop
            .offers
            .iter_mut()
            .for_each(|place| _ = place.take_if(|offer| offer.ware.base_price(balance).is_none()));
    }

    pub(super) fn reroll_offers(&mut self, balance: &Balance) -> Result<(), Refusal> {
        let mut after = self.clone();
        let paid = after.pay_for_reroll(balance);
        after.draw_offers(balance);
        if after.stop.offers.iter().flatten().all(|offer| offer.is_locked) {
            return Err(Refusal::NothingToDraw);
        }
        paid.map(|()| *self = after)
    }

    pub(super) fn offer(&mut self, position: usize) -> Result<&mut Offer, Refusal> {
        self.stop.offers.get_mut(position).and_then(Option::as_mut).ok_or(Refusal::NotOnOffer)
    }

    /// The run with `ware` in it, unpaid. With every slot full, a weapon merges into its like.
    pub fn with(&self, balance: &Balance, ware: Ware) -> Result<Self, Refusal> {
        let mut after = self.clone();
        after.add(ware);
        match ware {
            Ware::Weapon(_) if !self.has_free_slot(balance) => {
                after.merge(balance, ware).or(Err(Refusal::SlotsFull))?
            }
            Ware::Perk(id) if balance.perks.get(id).is_some_and(|perk| !self.may_have_more(perk)) => {
                return Err(Refusal::AtLimit);
            }
            _ => {}
        }
        Ok(after)
    }

    /// Whatever the slots and limits.
    pub fn add(&mut self, ware: Ware) {
        match ware {
            Ware::Weapon(held) => self.weapons.push(held),
            Ware::Perk(id) => self.perks.push(id),
        }
    }

    pub(super) fn buy(&mut self, balance: &Balance, position: usize) -> Result<(), Refusal> {
        let offer = *self.offer(position)?;
        let mut after = self.with(balance, offer.ware)?;
        after.pay(offer.price(balance))?;
        after.stop.offers[position] = None;
        *self = after;
        Ok(())
    }

    pub(super) fn ban(&mut self, balance: &Balance, position: usize) -> Result<(), Refusal> {
        let ware = self.offer(position)?.ware;
        if self.bans_left(balance) == 0 {
            return Err(Refusal::NoBans);
        }
        self.banned.push(ware.entry());
        self.stop.offers[position] = None;
        Ok(())
    }

    /// Takes away the last of them.
    fn remove(&mut self, ware: Ware) -> Option<()> {
        match ware {
            Ware::Weapon(held) => _ = self.weapons.remove(self.weapons.iter().rposition(|own| *own == held)?),
            Ware::Perk(id) => _ = self.perks.remove(self.perks.iter().rposition(|own| *own == id)?),
        }
        Some(())
    }

    pub(super) fn sell(&mut self, balance: &Balance, ware: Ware) -> Result<(), Refusal> {
        self.remove(ware).ok_or(Refusal::NotHeld)?;
        self.points += ware.refund(balance);
        Ok(())
    }

    pub(super) fn merge(&mut self, balance: &Balance, ware: Ware) -> Result<(), Refusal> {
        let Ware::Weapon(held) = ware else { return Err(Refusal::NoMatch) };
        let better = Held { tier: held.tier.saturating_add(1), ..held };
        if self.count(ware) < 2 || Ware::Weapon(better).base_price(balance).is_none() {
            return Err(Refusal::NoMatch);
        }
        self.remove(ware);
        self.weapons.iter_mut().filter(|own| **own == held).take(1).for_each(|own| *own = better);
        Ok(())
    }
}
