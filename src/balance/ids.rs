//! Typed ids, so that a weapon's cannot be taken for an enemy's.

use std::fmt;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::Held;
use crate::schema::{Id, IdOf};

pub trait EntryId: Copy + Eq + std::hash::Hash + fmt::Debug + fmt::Display + for<'a> From<&'a str> {
    /// What messages call such an entry.
    const KIND: &str;
    /// The start of the entries' paths.
    const ROOT: &str;

    fn untyped(self) -> Id;
}

macro_rules! ids {
    ($($name:ident $kind:literal $root:literal,)+) => {$(
        #[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[reflect(Hash, PartialEq, @IdOf { kind: $kind, root: $root, typed: |id| Box::new($name(id)) })]
        #[serde(transparent)]
        pub struct $name(pub Id);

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
pub enum Giver {
    Weapon(Held),
    Power(PowerId),
    Perk(PerkId),
    Status(StatusId),
    Character(CharacterId),
    Enemy(EnemyId),
}

impl Giver {
    /// The start of its values' paths, such as `weapons.lance`.
    pub fn path(self) -> String {
        let root = match self {
            Self::Weapon(_) => WeaponId::ROOT,
            Self::Power(_) => PowerId::ROOT,
            Self::Perk(_) => PerkId::ROOT,
            Self::Status(_) => StatusId::ROOT,
            Self::Character(_) => CharacterId::ROOT,
            Self::Enemy(_) => EnemyId::ROOT,
        };
        format!("{root}.{}", self.id())
    }

    /// A weapon at any tier is one entry.
    pub fn entry(self) -> Self {
        if let Self::Weapon(held) = self { Self::Weapon(Held { tier: 1, ..held }) } else { self }
    }

    pub fn id(self) -> Id {
        match self {
            Self::Weapon(Held { id: WeaponId(id), .. })
            | Self::Power(PowerId(id))
            | Self::Perk(PerkId(id))
            | Self::Status(StatusId(id))
            | Self::Character(CharacterId(id))
            | Self::Enemy(EnemyId(id)) => id,
        }
    }
}
