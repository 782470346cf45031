//! The wave's figures for each weapon, power, perk and enemy.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::*;
use crate::balance::Giver;

#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// By what the player did it with.
    pub dealt: Vec<Account>,
    /// By the kind of enemy that did it to the player.
    pub taken: Vec<Account>,
    /// The player's hits that speed scaled, by multiplier. The last step has all that are higher.
    pub multipliers: [u32; MULTIPLIER_STEPS],
    /// The uses of the player's powers that have struck.
    #[serde(skip)]
    landed: Vec<u64>,
}

pub const MULTIPLIER_STEPS: usize = 12;
pub const MULTIPLIER_STEP: f32 = 0.25;

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub giver: Giver,
    /// Without overkill.
    pub damage: f64,
    pub hits: u64,
    pub kills: u32,
    pub stolen: f32,
    /// Counted only for the player's powers, with those of them that struck a foe.
    pub uses: u32,
    pub landed: u32,
}

impl Account {
    /// The account of `giver`, which is opened if there is none.
    pub fn of(accounts: &mut Vec<Self>, giver: Giver) -> &mut Self {
        let position = accounts.iter().position(|account| account.giver == giver).unwrap_or_else(|| {
            accounts.push(Self { giver, damage: 0.0, hits: 0, kills: 0, stolen: 0.0, uses: 0, landed: 0 });
            accounts.len() - 1
        });
        &mut accounts[position]
    }

    /// One account for each giver that `key` makes of theirs, most damage first.
    pub fn totals<'a>(accounts: impl IntoIterator<Item = &'a Self>, key: impl Fn(Giver) -> Giver) -> Vec<Self> {
        let mut totals = Vec::new();
        for account in accounts {
            let total = Self::of(&mut totals, key(account.giver));
            (total.damage, total.hits) = (total.damage + account.damage, total.hits + account.hits);
            (total.kills, total.stolen) = (total.kills + account.kills, total.stolen + account.stolen);
            (total.uses, total.landed) = (total.uses + account.uses, total.landed + account.landed);
        }
        totals.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        totals
    }
}

impl Ledger {
    /// Without what only a running wave needs.
    pub fn closed(&self) -> Self {
        Self { landed: Vec::new(), ..self.clone() }
    }

    fn account(&mut self, attacker: Who, giver: Giver) -> &mut Account {
        match attacker.species {
            Species::Player => Account::of(&mut self.dealt, giver),
            Species::Enemy(id) => Account::of(&mut self.taken, Giver::Enemy(id)),
        }
    }

    pub(super) fn count(&mut self, hit: &Hit, killed: bool) {
        if hit.attacker.side() == Side::Player && hit.steps.speed.baseline.is_some() {
            self.multipliers[((hit.steps.speed.multiplier / MULTIPLIER_STEP) as usize).min(MULTIPLIER_STEPS - 1)] += 1;
        }
        if hit.attacker.side() != hit.target.side() {
            let account = self.account(hit.attacker, hit.giver);
            account.damage += f64::from(hit.steps.dealt);
            (account.hits, account.kills) = (account.hits + 1, account.kills + u32::from(killed));
        }
    }

    pub(super) fn count_use(&mut self, attack: &Attack) {
        if attack.is_players_power() {
            self.account(attack.who, attack.giver).uses += 1;
        }
    }

    #[inline]
    pub(super) fn count_strike(&mut self, attack: &Attack) {
        if attack.is_players_power()
            && let Err(position) = self.landed.binary_search(&attack.number)
        {
            self.landed.insert(position, attack.number);
            self.account(attack.who, attack.giver).landed += 1;
        }
    }

    pub(super) fn count_theft(&mut self, attack: &Attack, amount: f32) {
        self.account(attack.who, attack.giver).stolen += amount;
    }
}
