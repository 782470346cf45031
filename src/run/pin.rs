//! The powers, weapons and perks that the command line makes a run start with.

use std::fmt;

use super::{Run, shop::Ware};
use crate::balance::{Balance, Hand, Held, PowerId, WeaponId};

/// One `--pin` option.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    /// Puts a power in a hand, or leaves that hand empty.
    Power(Hand, Option<PowerId>),
    /// Adds a weapon or a perk to the character's own.
    Ware(Ware),
    /// Replaces each of the character's weapons with this one, and makes it the only weapon in the shop.
    Only(WeaponId),
}

impl Pin {
    /// Reads a pin such as `up=ID` or `weapon=ID`. The error is a message for the user.
    pub fn parse(balance: &Balance, text: &str) -> Result<Self, String> {
        let power =
            |hand, id| Ok(Self::Power(hand, if id == "none" { None } else { Some(balance.powers.named(id)?.id) }));
        match text.split_once('=') {
            Some(("up", id)) => power(Hand::Up, id),
            Some(("down", id)) => power(Hand::Down, id),
            Some(("weapon", id)) => Ok(Self::Ware(Ware::Weapon(Held { id: balance.weapons.named(id)?.id, tier: 1 }))),
            Some(("perk", id)) => Ok(Self::Ware(Ware::Perk(balance.perks.named(id)?.id))),
            Some(("only", id)) => Ok(Self::Only(balance.weapons.named(id)?.id)),
            _ => Err(format!("cannot pin `{text}`: expected up=ID, down=ID, weapon=ID, perk=ID or only=ID")),
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Power(hand, id) => {
                write!(f, "{}={}", ["up", "down"][hand as usize], id.map_or("none", |id| id.0.as_str()))
            }
            Self::Ware(Ware::Weapon(held)) => write!(f, "weapon={}", held.id),
            Self::Ware(Ware::Perk(id)) => write!(f, "perk={id}"),
            Self::Only(id) => write!(f, "only={id}"),
        }
    }
}

impl Run {
    /// Applies a pin. Call it only before the first wave.
    pub fn pin(&mut self, pin: Pin) {
        match pin {
            Pin::Power(hand, Some(id)) => self.powers = self.powers.with(hand, id),
            Pin::Power(Hand::Up, None) => self.powers.up = None,
            Pin::Power(Hand::Down, None) => self.powers.down = None,
            Pin::Ware(ware) => {
                self.add(ware);
                self.pinned.push(ware);
            }
            Pin::Only(id) => {
                let pinned = self.pinned.iter().filter(|ware| matches!(ware, Ware::Weapon(_))).count();
                let own = self.weapons.len() - pinned;
                self.weapons.splice(..own, vec![Held { id, tier: 1 }; own.max(1)]);
                self.only = Some(id);
            }
        }
    }

    /// Gives the options that begin this run, without its seed. Defaults are left out, except for the character.
    pub fn options(&self, balance: &Balance) -> String {
        let character = self.character(balance);
        let stage = self.stage;
        let powers = Hand::BOTH.map(|hand| Pin::Power(hand, self.powers.get(hand)));
        let wares = self.pinned.iter().copied().map(Pin::Ware);
        let changed_powers = powers.into_iter().filter(|_| self.powers != character.powers);
        let pins = changed_powers.chain(self.only.map(Pin::Only)).chain(wares);
        let own = [
            Some(format!("--character {}", character.id)),
            (self.difficulty > 0).then(|| format!("--difficulty {}", self.difficulty)),
            (stage.planet != balance.planets[0].id).then(|| format!("--planet {}", stage.planet)),
            (stage.wave > 1).then(|| format!("--wave {}", stage.wave)),
        ];
        own.into_iter().flatten().chain(pins.map(|pin| format!("--pin {pin}"))).collect::<Vec<_>>().join(" ")
    }
}
