//! The choices between waves, the same for people, bots and replays.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Run, shop::Ware};
use crate::balance::{Balance, Hand, PowerId};

/// A choice between waves. A number is a position, from 0, among the shop's offers or a level-up's stats.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Keeps the perk in the open crate.
    Keep,
    /// Sells the perk in the open crate.
    Scrap,
    /// Takes one of a level-up's stats.
    Boost(usize),
    /// Draws a level-up's stats anew, or else the shop's offers.
    Reroll,
    /// Buys an offer.
    Buy(usize),
    /// Locks an offer, or unlocks it.
    Lock(usize),
    /// Removes an offer, and keeps its weapon or perk from being drawn again in this run.
    Ban(usize),
    /// Sells a weapon or a perk that the player has.
    Sell(Ware),
    /// Makes two of this weapon into one of the next tier.
    Merge(Ware),
    /// Makes this top-tier weapon and the perk that it needs into its evolution.
    Evolve(Ware),
    /// Puts a power in a hand.
    Equip(Hand, PowerId),
    /// Begins the next wave. Level-ups and crates that are left wait for the next stop.
    NextWave,
    /// Goes on into endless play after the win.
    GoOn,
}

/// Why a command does nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// The command does not belong to this phase, or nothing is at its position.
    #[error("That is not on offer")]
    NotOnOffer,
    /// The player lacks this many points, rounded up.
    #[error("Short by {0:.0}")]
    Short(f32),
    /// Every weapon slot is full, and the weapon cannot be merged.
    #[error("No free slot: sell or merge")]
    SlotsFull,
    /// The player has as many of the perk as its limit allows.
    #[error("You have all you may")]
    AtLimit,
    /// The run has used all its bans.
    #[error("No bans left")]
    NoBans,
    /// A reroll would bring no new offer.
    #[error("Nothing else to draw")]
    NothingToDraw,
    /// The player does not have the ware to sell.
    #[error("You do not have that")]
    NotHeld,
    /// A merge needs two of the same weapon and tier, with a higher tier to reach.
    #[error("Takes two alike, below the top tier")]
    NoMatch,
    /// An evolution needs the weapon at its top tier, and its perk.
    #[error("Takes the top tier, and its perk")]
    CannotEvolve,
    /// A leaning of the player's rules out one of the ware's tags.
    #[error("You cannot hold this")]
    Forbidden,
}

/// What the player is asked between waves, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopPhase {
    /// Whether to keep or sell the perk in a crate.
    Crate,
    /// Which boost to take.
    LevelUp,
    /// What to buy, sell or merge.
    Shop,
}

impl Run {
    /// Gives what the player is being asked at this stop.
    pub fn stop_phase(&self) -> StopPhase {
        match (self.stop.prize, self.stop.boosts.is_empty()) {
            (Some(_), _) => StopPhase::Crate,
            (None, false) => StopPhase::LevelUp,
            (None, true) => StopPhase::Shop,
        }
    }

    /// Carries out a command, and draws whatever is asked next. A command that is refused changes nothing.
    pub fn obey(&mut self, balance: &Balance, command: Command) -> Result<(), Refusal> {
        match (command, self.stop_phase()) {
            (Command::Keep | Command::Scrap, StopPhase::Crate) => self.empty_crate(balance, command == Command::Keep),
            (Command::Boost(position), StopPhase::LevelUp) => self.take_boost(balance, position)?,
            (Command::Reroll, StopPhase::LevelUp) => self.reroll_boosts(balance)?,
            (Command::Reroll, StopPhase::Shop) => self.reroll_offers(balance)?,
            (Command::Buy(position), StopPhase::Shop) => self.buy(balance, position)?,
            (Command::Lock(position), StopPhase::Shop) => self.offer(position)?.is_locked ^= true,
            (Command::Ban(position), StopPhase::Shop) => self.ban(balance, position)?,
            (Command::Sell(ware), StopPhase::Shop) => self.sell(balance, ware)?,
            (Command::Merge(ware), StopPhase::Shop) => self.merge(balance, ware)?,
            (Command::Evolve(ware), StopPhase::Shop) => self.evolve(balance, ware)?,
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

    /// Gives the run as `command` would leave it.
    pub fn after(&self, balance: &Balance, command: Command) -> Result<Self, Refusal> {
        let mut after = self.clone();
        after.obey(balance, command)?;
        Ok(after)
    }

    /// Takes `price` from the points, or refuses if there are too few.
    pub(super) fn pay(&mut self, price: f32) -> Result<(), Refusal> {
        if price > self.points {
            return Err(Refusal::Short((price - self.points).ceil()));
        }
        self.points -= price;
        Ok(())
    }
}
