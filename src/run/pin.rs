//! What a run is made to start with.

use std::fmt;

use super::{Run, Ware};
use crate::balance::{Balance, Hand, Held, PowerId, WeaponId};

/// As `--pin` spells it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pin {
    Power(Hand, Option<PowerId>),
    /// On top of the character's own.
    Ware(Ware),
    /// In place of each of the character's weapons, and the only one in the shop.
    Only(WeaponId),
}

impl Pin {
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
    /// Only as it begins.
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
                let own =
                    self.weapons.len() - self.pinned.iter().filter(|ware| matches!(ware, Ware::Weapon(_))).count();
                self.weapons.splice(..own, vec![Held { id, tier: 1 }; own.max(1)]);
                self.only = Some(id);
            }
        }
    }

    /// The options that begin this run, without its seed. Those that are at their defaults are left out, but for the character.
    pub fn options(&self, balance: &Balance) -> String {
        let (character, stage) = (self.character(balance), self.stage);
        let powers =
            (self.powers != character.powers).then(|| Hand::BOTH.map(|hand| Pin::Power(hand, self.powers.get(hand))));
        let pins = powers
            .into_iter()
            .flatten()
            .chain(self.only.map(Pin::Only))
            .chain(self.pinned.iter().copied().map(Pin::Ware));
        let own = [
            Some(format!("--character {}", character.id)),
            (self.difficulty > 0).then(|| format!("--difficulty {}", self.difficulty)),
            (stage.planet != balance.planets[0].id).then(|| format!("--planet {}", stage.planet)),
            (stage.wave > 1).then(|| format!("--wave {}", stage.wave)),
        ];
        own.into_iter().flatten().chain(pins.map(|pin| format!("--pin {pin}"))).collect::<Vec<_>>().join(" ")
    }
}
