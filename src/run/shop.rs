//! The shop: what it offers, and buying, banning, selling, merging and evolving.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Gain, Run, command::Refusal, rng::SeededRng};
use crate::balance::{Balance, Cue, Held, Perk, PerkId, Renames, Source, Weapon};

/// In the first shop, this many offers are weapons.
const FIRST_WEAPONS: usize = 2;

/// Something that the shop buys and sells.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ware {
    /// A weapon at one tier.
    Weapon(Held),
    /// A perk.
    Perk(PerkId),
}

/// A ware that is for sale in the shop.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// What is for sale.
    pub ware: Ware,
    /// The number of waves cleared when the offer was drawn. This sets its price, so a locked offer keeps its price.
    pub drawn_after: u32,
    /// Whether the offer stays through rerolls and into the next shop.
    pub is_locked: bool,
}

impl Ware {
    /// Gives the word for the ware's kind: "weapon" or "perk".
    pub fn kind(self) -> &'static str {
        if matches!(self, Self::Weapon(_)) { "weapon" } else { "perk" }
    }

    /// Gives the ware as a source of actions and traits.
    pub fn source(self) -> Source {
        match self {
            Self::Weapon(held) => Source::Weapon(held),
            Self::Perk(id) => Source::Perk(id),
        }
    }

    /// Gives the ware's tier, from 1. A perk that the balance does not have counts as tier 1.
    pub fn tier(self, balance: &Balance) -> u32 {
        match self {
            Self::Weapon(held) => held.tier,
            Self::Perk(id) => balance.perks.get(id).map_or(1, |perk| perk.tier),
        }
    }

    /// Gives the price before it grows with the waves, or `None` if the balance has no such entry or tier.
    pub fn base_price(self, balance: &Balance) -> Option<f32> {
        match self {
            Self::Weapon(Held { id, tier }) => {
                let weapon = balance.weapons.get(id)?;
                weapon.tier(tier).map(|_| balance.rules.shop.base_price_of_tier(weapon.price, tier))
            }
            Self::Perk(id) => balance.perks.get(id).map(|perk| perk.price),
        }
    }

    /// Gives the points that selling the ware brings. A weapon is valued at the tier that it is wielded at.
    pub fn refund(self, balance: &Balance) -> f32 {
        let in_use = match self {
            Self::Weapon(held) => balance.wield(held).map_or(self, |(held, _)| Self::Weapon(held)),
            Self::Perk(_) => self,
        };
        balance.rules.shop.refund(in_use.base_price(balance).unwrap_or(0.0))
    }

    /// Gives the ware with a weapon's tier set to 1, so that all tiers of a weapon compare equal.
    pub fn entry(self) -> Self {
        if let Source::Weapon(held) = self.source().entry() { Self::Weapon(held) } else { self }
    }

    /// Gives the ware under its id after a reload.
    pub(super) fn renamed(self, renames: &Renames) -> Self {
        match self {
            Self::Weapon(held) => Self::Weapon(Held { id: renames.of(held.id), ..held }),
            Self::Perk(id) => Self::Perk(renames.of(id)),
        }
    }
}

impl Offer {
    /// Gives the price in points that `buyer` pays.
    pub fn price(self, balance: &Balance, buyer: &Run) -> f32 {
        balance.rules.shop.price_for(
            &buyer.stats(balance),
            self.ware.base_price(balance).unwrap_or(0.0),
            self.drawn_after,
        )
    }
}

/// Draws one of `pool` by the weight beside it. The perk is of `tier`, or else of the nearest tier that has any, lower
/// before higher.
pub(super) fn draw_perk(pool: &[(&Perk, f32)], tier: u32, rng: &mut SeededRng) -> Option<PerkId> {
    let tier = pool.iter().map(|(perk, _)| perk.tier).min_by_key(|&own| (own > tier, own.abs_diff(tier)))?;
    rng.pick(pool, |&(perk, weight)| if perk.tier == tier { weight } else { 0.0 }).map(|drawn| pool[drawn].0.id)
}

/// Takes the last item that equals `item` out of `items`.
fn remove_last<T: PartialEq>(items: &mut Vec<T>, item: T) -> Option<T> {
    let position = items.iter().rposition(|own| *own == item)?;
    Some(items.remove(position))
}

impl Run {
    /// Gives how many of `ware` the run has. A weapon counts only at the same tier.
    pub fn count(&self, ware: Ware) -> usize {
        match ware {
            Ware::Weapon(held) => self.weapons.iter().filter(|own| **own == held).count(),
            Ware::Perk(id) => self.perks.iter().filter(|own| **own == id).count(),
        }
    }

    /// Whether there is room for another weapon. A weapon that a reload has removed takes no slot.
    pub fn has_free_slot(&self, balance: &Balance) -> bool {
        self.weapons.iter().filter_map(|&held| balance.wield(held)).count() < self.weapon_slots(balance)
    }

    /// Gives how many more offers the run may ban.
    pub fn bans_left(&self, balance: &Balance) -> u32 {
        balance.rules.shop.bans.saturating_sub(self.banned.len() as u32)
    }

    fn may_have_more(&self, perk: &Perk) -> bool {
        perk.limit.is_none_or(|limit| self.count(Ware::Perk(perk.id)) < limit as usize)
    }

    /// Whether the entry `ware` is neither banned nor already on offer.
    fn may_draw(&self, ware: Ware) -> bool {
        !self.banned.contains(&ware) && !self.stop.offers.iter().flatten().any(|offer| offer.ware.entry() == ware)
    }

    /// Gives a function that says by how much the player's leanings multiply the weight of an entry.
    fn leaning<'a>(&self, balance: &'a Balance) -> impl Fn(Source) -> f32 + use<'a> {
        let traits = self.sources(balance).into_iter().filter_map(|source| balance.traits(source));
        let leanings: Vec<_> = traits.flat_map(|traits| &traits.leanings).collect();
        move |source| {
            let own = leanings.iter().filter(|leaning| balance.tags(source).contains(&leaning.tag));
            own.fold(1.0_f32, |product, leaning| (product * leaning.weight).min(1e6))
        }
    }

    /// Gives the perks that can be drawn, with their weights: those that are not at their limit, banned or on offer.
    pub(super) fn perk_pool<'a>(&self, balance: &'a Balance) -> Vec<(&'a Perk, f32)> {
        let leaning = self.leaning(balance);
        let open = balance.perks.iter().filter(|perk| self.may_have_more(perk) && self.may_draw(Ware::Perk(perk.id)));
        open.map(|perk| (perk, perk.weight * leaning(Source::Perk(perk.id))))
            .filter(|(_, weight)| *weight > 0.0)
            .collect()
    }

    /// Draws a weapon by weight, at `tier` or its highest. A weapon that the run holds is weighted by `held_weight`.
    fn draw_weapon(&self, balance: &Balance, tier: u32, rng: &mut SeededRng) -> Option<Held> {
        let weight = |weapon: &Weapon| match self.weapons.iter().any(|held| held.id == weapon.id) {
            _ if !self.may_draw(Ware::Weapon(Held { id: weapon.id, tier: 1 })) => 0.0,
            _ if self.only.is_some() => f32::from(self.only == Some(weapon.id)),
            true => weapon.weight * balance.rules.shop.held_weight,
            false => weapon.weight,
        };
        let leaning = self.leaning(balance);
        let weight = |weapon: &Weapon| weight(weapon) * leaning(Source::Weapon(Held { id: weapon.id, tier: 1 }));
        let weapon = &balance.weapons[rng.pick(&balance.weapons, weight)?];
        Some(Held { id: weapon.id, tier: tier.min(weapon.tiers.len() as u32) })
    }

    /// Fills every place but the locked ones, with no entry twice.
    pub(super) fn draw_offers(&mut self, balance: &Balance) {
        let shop = &balance.rules.shop;
        let mut rng = self.next_draw();
        for place in &mut self.stop.offers {
            *place = place.filter(|offer| offer.is_locked);
        }
        // A locked place makes its rolls too, and discards what they draw.
        for position in 0..self.stop.offers.len() {
            let tier = self.roll_tier(balance, &mut rng);
            let wants_weapon = rng.chance(shop.weapon_chance) || (self.waves_cleared <= 1 && position < FIRST_WEAPONS);
            let weapon = self.draw_weapon(balance, tier, &mut rng).map(Ware::Weapon);
            let perk = draw_perk(&self.perk_pool(balance), tier, &mut rng).map(Ware::Perk);
            let ware = if wants_weapon { weapon.or(perk) } else { perk.or(weapon) };
            let drawn = ware.map(|ware| Offer { ware, drawn_after: self.waves_cleared, is_locked: false });
            self.stop.offers[position] = self.stop.offers[position].or(drawn);
        }
    }

    /// Fits the number of places to the balance and the player's stats, and removes the offers that the balance does
    /// not have.
    pub(super) fn clear_out_offers(&mut self, balance: &Balance) {
        self.stop.offers.resize(balance.rules.shop.offers_for(&self.stats(balance)), None);
        for place in &mut self.stop.offers {
            *place = place.filter(|offer| offer.ware.base_price(balance).is_some());
        }
    }

    /// Pays for a reroll and draws the offers anew. Having nothing to draw is reported ahead of having too few points.
    pub(super) fn reroll_offers(&mut self, balance: &Balance) -> Result<(), Refusal> {
        let mut after = self.clone();
        let paid = after.pay_for_reroll(balance);
        after.draw_offers(balance);
        if after.stop.offers.iter().flatten().all(|offer| offer.is_locked) {
            return Err(Refusal::NothingToDraw);
        }
        paid?;
        *self = after;
        Ok(())
    }

    /// Gives the offer at `position`, or refuses if that place is empty.
    pub(super) fn offer(&mut self, position: usize) -> Result<&mut Offer, Refusal> {
        self.stop.offers.get_mut(position).and_then(Option::as_mut).ok_or(Refusal::NotOnOffer)
    }

    /// Gives the run with `ware` in it, unpaid. With every slot full, a weapon merges with a held one of its kind and
    /// tier.
    pub fn with(&self, balance: &Balance, ware: Ware) -> Result<Self, Refusal> {
        if self.leaning(balance)(ware.source()) == 0.0 {
            return Err(Refusal::Forbidden);
        }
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

    /// Adds a ware, whatever the slots and limits.
    pub fn add(&mut self, ware: Ware) {
        match ware {
            Ware::Weapon(held) => self.weapons.push(held),
            Ware::Perk(id) => self.perks.push(id),
        }
    }

    /// Buys the offer at `position`, which leaves its place empty.
    pub(super) fn buy(&mut self, balance: &Balance, position: usize) -> Result<(), Refusal> {
        let offer = *self.offer(position)?;
        let mut after = self.with(balance, offer.ware)?;
        after.pay(offer.price(balance, self))?;
        after.stop.offers[position] = None;
        after.raise(balance, Cue::Purchase);
        *self = after;
        Ok(())
    }

    /// Bans the entry of the offer at `position`, which leaves its place empty.
    pub(super) fn ban(&mut self, balance: &Balance, position: usize) -> Result<(), Refusal> {
        let ware = self.offer(position)?.ware;
        if self.bans_left(balance) == 0 {
            return Err(Refusal::NoBans);
        }
        self.banned.push(ware.entry());
        self.stop.offers[position] = None;
        Ok(())
    }

    /// Takes out the run's last copy of `ware`, if it has one.
    fn remove(&mut self, ware: Ware) -> Option<Ware> {
        match ware {
            Ware::Weapon(held) => remove_last(&mut self.weapons, held).map(Ware::Weapon),
            Ware::Perk(id) => remove_last(&mut self.perks, id).map(Ware::Perk),
        }
    }

    /// Sells one of `ware` for its refund.
    pub(super) fn sell(&mut self, balance: &Balance, ware: Ware) -> Result<(), Refusal> {
        self.remove(ware).ok_or(Refusal::NotHeld)?;
        self.points += ware.refund(balance);
        let is_held = |held: &Held| Ware::Weapon(*held).entry() == ware.entry();
        if self.count(ware) == 0 && !self.weapons.iter().any(is_held) {
            self.gains.retain(|gain| gain.source != ware.source().entry());
        }
        Ok(())
    }

    /// Makes a top-tier weapon and its perk into their evolution, which takes the weapon's place and the gains of both.
    pub(super) fn evolve(&mut self, balance: &Balance, ware: Ware) -> Result<(), Refusal> {
        let Ware::Weapon(held) = ware else { return Err(Refusal::CannotEvolve) };
        let at_the_top = balance.weapons.get(held.id).filter(|weapon| held.tier as usize >= weapon.tiers.len());
        let evolution = at_the_top.and_then(|weapon| weapon.evolves).ok_or(Refusal::CannotEvolve)?;
        let position = self.weapons.iter().position(|own| *own == held).ok_or(Refusal::NotHeld)?;
        let evolved = Held { id: evolution.into, tier: 1 };
        if self.leaning(balance)(Source::Weapon(evolved)) == 0.0 {
            return Err(Refusal::Forbidden);
        }
        self.remove(Ware::Perk(evolution.with)).ok_or(Refusal::CannotEvolve)?;
        self.weapons[position] = evolved;
        for gain in std::mem::take(&mut self.gains) {
            let is_used_up = [ware.source().entry(), Source::Perk(evolution.with)].contains(&gain.source);
            let source = if is_used_up { Source::Weapon(evolved) } else { gain.source };
            Gain { source, ..gain }.add_to(&mut self.gains);
        }
        Ok(())
    }

    /// Makes two of a weapon into one of the next tier, which takes the place of the first.
    pub(super) fn merge(&mut self, balance: &Balance, ware: Ware) -> Result<(), Refusal> {
        let Ware::Weapon(held) = ware else { return Err(Refusal::NoMatch) };
        let better = Held { tier: held.tier.saturating_add(1), ..held };
        if self.count(ware) < 2 || Ware::Weapon(better).base_price(balance).is_none() {
            return Err(Refusal::NoMatch);
        }
        self.remove(ware);
        if let Some(first) = self.weapons.iter_mut().find(|own| **own == held) {
            *first = better;
        }
        Ok(())
    }
}
