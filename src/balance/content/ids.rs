//! Typed ids, so that a weapon's cannot be taken for an enemy's.

use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::weapon::Held;
use crate::schema::{Id, IdOf};

/// The id of one kind of entry.
pub trait EntryId: Copy + Eq + std::hash::Hash + fmt::Debug + fmt::Display + for<'a> From<&'a str> {
    /// The word for such an entry in messages, such as "weapon".
    const KIND: &str;
    /// The first segment of the entries' paths, such as "weapons".
    const ROOT: &str;

    /// Gives the id without its kind.
    fn untyped(self) -> Id;
}

/// Defines an id type for each row: its name, its `KIND` and its `ROOT`.
macro_rules! ids {
    ($($name:ident $kind:literal $root:literal,)+) => {$(
        #[doc = concat!("The id of an entry in `", $root, ".ron`.")]
        #[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[reflect(Hash, PartialEq, @IdOf { kind: $kind, root: $root, typed: |id| Box::new($name(id)) })]
        #[serde(transparent)]
        pub struct $name(
            /// The id without its kind.
            pub Id,
        );

        impl EntryId for $name {
            const KIND: &str = $kind;
            const ROOT: &str = $root;

            fn untyped(self) -> Id {
                self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(Id::new(text))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}

ids! {
    StatusId "status" "statuses",
    WeaponId "weapon" "weapons",
    PowerId "power" "powers",
    PerkId "perk" "perks",
    CharacterId "character" "characters",
    EnemyId "enemy" "enemies",
    PlanetId "planet" "planets",
}

/// An entry that gives a body stats or actions.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Source {
    /// A weapon at one tier.
    Weapon(Held),
    /// A power.
    Power(PowerId),
    /// A perk.
    Perk(PerkId),
    /// A status.
    Status(StatusId),
    /// The player's character.
    Character(CharacterId),
    /// A kind of enemy.
    Enemy(EnemyId),
    /// A planet, by its fixtures.
    Planet(PlanetId),
}

impl Source {
    /// Gives the start of the paths of the entry's values, such as `weapons.lance`.
    pub fn path(self) -> String {
        let root = match self {
            Self::Weapon(_) => WeaponId::ROOT,
            Self::Power(_) => PowerId::ROOT,
            Self::Perk(_) => PerkId::ROOT,
            Self::Status(_) => StatusId::ROOT,
            Self::Character(_) => CharacterId::ROOT,
            Self::Enemy(_) => EnemyId::ROOT,
            Self::Planet(_) => PlanetId::ROOT,
        };
        format!("{root}.{}", self.id())
    }

    /// Gives the source with any weapon at tier 1, so that all tiers of a weapon compare equal.
    pub fn entry(self) -> Self {
        if let Self::Weapon(held) = self { Self::Weapon(Held { tier: 1, ..held }) } else { self }
    }

    /// Gives the entry's id without its kind.
    pub fn id(self) -> Id {
        match self {
            Self::Weapon(Held { id: WeaponId(id), .. })
            | Self::Power(PowerId(id))
            | Self::Perk(PerkId(id))
            | Self::Status(StatusId(id))
            | Self::Character(CharacterId(id))
            | Self::Enemy(EnemyId(id))
            | Self::Planet(PlanetId(id)) => id,
        }
    }
}
