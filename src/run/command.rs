//! The choices between waves, the same for people, bots and replays.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Run, Ware};
use crate::balance::{Balance, Hand, PowerId};

/// A number is a position among the offers or a level-up's stats.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Keeps the perk in the open crate.
    Keep,
    /// Sells it.
    Scrap,
    Boost(usize),
    /// Draws a level-up's stats anew, or else the shop's offers.
    Reroll,
    Buy(usize),
    /// Locks an offer, or unlocks it.
    Lock(usize),
    Ban(usize),
    Sell(Ware),
    /// Makes two of this weapon into one of the next tier.
    Merge(Ware),
    Equip(Hand, PowerId),
    /// Level-ups and crates that are left wait for the next stop.
    NextWave,
    /// After the win, into endless play.
    GoOn,
}

/// Why a command does nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That is not on offer")]
    NotOnOffer,
    #[error("Short by {0:.0}")]
    Short(f32),
    #[error("No free slot: sell or merge")]
    SlotsFull,
    #[error("You have all you may")]
    AtLimit,
    #[error("No bans left")]
    NoBans,
    #[error("Nothing else to draw")]
    NothingToDraw,
    #[error("You do not have that")]
    NotHeld,
    #[error("Takes two alike, below the top tier")]
    NoMatch,
}

/// What the player is asked between waves, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counter {
    Crate,
    LevelUp,
    Shop,
}

impl Run {
    pub fn counter(&self) -> Counter {
        match (self.stop.prize, self.stop.boosts.is_empty()) {
            (Some(_), _) => Counter::Crate,
            (None, false) => Counter::LevelUp,
            (None, true) => Counter::Shop,
        }
    }

    /// A command that is refused changes nothing.
    pub fn obey(&mut self, balance: &Balance, command: Command) -> Result<(), Refusal> {
        match (command, self.counter()) {
            (Command::Keep | Command::Scrap, Counter::Crate) => self.empty_crate(balance, command == Command::Keep),
            (Command::Boost(position), Counter::LevelUp) => self.take_boost(position)?,
            (Command::Reroll, Counter::LevelUp) => self.reroll_boosts(balance)?,
            (Command::Reroll, Counter::Shop) => self.reroll_offers(balance)?,
            (Command::Buy(position), Counter::Shop) => self.buy(balance, position)?,
            (Command::Lock(position), Counter::Shop) => self.offer(position)?.is_locked ^= true,
            (Command::Ban(position), Counter::Shop) => self.ban(balance, position)?,
            (Command::Sell(ware), Counter::Shop) => self.sell(balance, ware)?,
            (Command::Merge(ware), Counter::Shop) => self.merge(balance, ware)?,
            (Command::Equip(hand, power), _) => self.powers = self.powers.with(hand, power),
            (Command::NextWave, _) => {
                self.leave_stop();
                return Ok(());
            }
            _ => return Err(Refusal::NotOnOffer),
        }
        self.restock(balance);
        Ok(())
    }

    /// The run as `command` would leave it.
    pub fn after(&self, balance: &Balance, command: Command) -> Result<Self, Refusal> {
        let mut after = self.clone();
        after.obey(balance, command).map(|()| after)
    }

    pub(super) fn pay(&mut self, price: f32) -> Result<(), Refusal> {
        if price > self.points {
            return Err(Refusal::Short((price - self.points).ceil()));
        }
        self.points -= price;
        Ok(())
    }
}
