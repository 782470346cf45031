//! The schema of `weapons.ron`. A weapon is shorthand for one [`Action`] a tier, and may have traits as a perk does.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    action::{Action, Effect},
    body::Traits,
    emission::{Emission, Form},
    ids::{PerkId, WeaponId},
    look::{Look, Shape},
};
use crate::{
    rules::BaseNumbers,
    schema::{DefaultValue, Flat, Inherits, Items, Limits},
};

/// The most tiers that a weapon can have, and the highest tier of a perk.
pub const MAX_TIERS: usize = 16;

/// An entry of `weapons.ron`.
#[derive(Reflect, Clone, Debug)]
pub struct Weapon {
    /// The id by which other entries and the command line refer to the weapon.
    pub id: WeaponId,
    /// The name that a player reads.
    pub name: String,
    /// How often the weapon is offered, against other weapons. At 0 it never is.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("1"))]
    pub weight: f32,
    /// The price of the first tier in points, before inflation.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("25"))]
    pub price: f32,
    /// The weapon's tiers, weakest first. Any field of a tier may be written once on the weapon instead.
    #[reflect(@Inherits, @Items(1, MAX_TIERS))]
    pub tiers: Vec<Tier>,
    /// What the weapon gives to the body that holds it, at any tier.
    #[reflect(@Flat)]
    pub traits: Traits,
    /// What the weapon can become at its top tier.
    pub evolves: Option<Evolution>,
    /// How the weapon is drawn in the hand.
    #[reflect(@DefaultValue("(shape: Rifle)"))]
    pub look: Look,
    /// The shape of the weapon's shots.
    #[reflect(@DefaultValue("Bolt"))]
    pub shot_shape: Shape,
}

/// A way for a top-tier weapon and a perk to become another weapon, in the shop.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Evolution {
    /// The perk that is used up.
    pub with: PerkId,
    /// The new weapon, which begins at its first tier. Give it `weight: 0` to keep it out of the shop.
    pub into: WeaponId,
}

/// A weapon's values at one tier.
#[derive(Reflect, Clone, Debug)]
pub struct Tier {
    /// The damage and other numbers of the weapon's hits.
    #[reflect(@Flat)]
    pub base_numbers: BaseNumbers,
    /// Seconds between attacks.
    #[reflect(@Limits(0.001, 3600.0))]
    pub cooldown: f32,
    /// How far the weapon aims and reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5))]
    pub range: f32,
    /// What each attack sends out.
    #[reflect(@Flat)]
    pub emission: Emission,
    /// Makes every hit explode.
    pub explosion: Option<Explosion>,
}

/// A blast at each hit of a weapon.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Explosion {
    /// The radius of the blast in metres.
    #[reflect(@Limits(0.0, 200.0))]
    pub radius: f32,
    /// Multiplies the attack's damage, for each foe that touches the circle.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("1"))]
    pub multiplier: f32,
}

/// A weapon in a body's hands.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Held {
    /// The weapon.
    pub id: WeaponId,
    /// The weapon's tier, from 1.
    #[reflect(@Limits(1.0, MAX_TIERS as f64), @DefaultValue("1"))]
    pub tier: u32,
}

impl Weapon {
    /// Gives the values of a tier, counted from 1, if the weapon has it.
    pub fn tier(&self, tier: u32) -> Option<&Tier> {
        self.tiers.get((tier as usize).checked_sub(1)?)
    }

    /// Gives the tier that a person asked for, or an error message and its help text.
    pub fn named_tier(&self, tier: u32) -> Result<&Tier, (String, String)> {
        self.tier(tier)
            .ok_or_else(|| (format!("`{}` has no tier {tier}", self.id), format!("allowed: 1 to {}", self.tiers.len())))
    }
}

impl Tier {
    /// Gives the action that the tier is shorthand for. An explosion becomes an `Area` in its `on_hit`.
    pub fn action(&self) -> Action {
        let mut emission = self.emission.clone();
        emission.on_hit.extend(self.explosion.map(|Explosion { radius, multiplier }| Effect::Emit {
            emission: Emission::single(Form::Area { radius }, vec![Effect::Damage(multiplier)]),
        }));
        Action::attack(self.cooldown, self.range, self.base_numbers.clone(), emission)
    }
}
