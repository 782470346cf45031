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
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub giver: Giver,
    /// Without overkill.
    pub damage: f64,
    pub hits: u64,
    pub kills: u32,
    pub stolen: f32,
}

impl Account {
    /// The account of `giver`, which is opened if there is none.
    pub fn of(accounts: &mut Vec<Self>, giver: Giver) -> &mut Self {
        let position = accounts.iter().position(|account| account.giver == giver).unwrap_or_else(|| {
            accounts.push(Self { giver, damage: 0.0, hits: 0, kills: 0, stolen: 0.0 });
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
        }
        totals.sort_by(|a, b| b.damage.total_cmp(&a.damage));
        totals
    }
}

impl Ledger {
    fn account(&mut self, attacker: Who, giver: Giver) -> &mut Account {
        match attacker.species {
            Species::Player => Account::of(&mut self.dealt, giver),
            Species::Enemy(id) => Account::of(&mut self.taken, Giver::Enemy(id)),
        }
    }

    pub(super) fn count(&mut self, hit: &Hit, killed: bool) {
        if hit.attacker.side() != hit.target.side() {
            let account = self.account(hit.attacker, hit.giver);
            account.damage += f64::from(hit.steps.dealt);
            (account.hits, account.kills) = (account.hits + 1, account.kills + u32::from(killed));
        }
    }

    pub(super) fn count_theft(&mut self, attack: &Attack, amount: f32) {
        self.account(attack.who, attack.giver).stolen += amount;
    }
}
