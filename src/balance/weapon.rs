//! The schema of `weapons.ron`. A weapon is shorthand for one [`Action`] a tier.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::*;
use crate::{
    rules::Strike,
    schema::{Flat, Inherits, Items, Limits, Or},
};

pub const MAX_TIERS: usize = 16;

#[derive(Reflect, Clone, Debug)]
pub struct Weapon {
    /// What other entries and the command line call it.
    pub id: WeaponId,
    /// What a player reads.
    pub name: String,
    /// How often it is offered, against other weapons. At 0 it never is.
    #[reflect(@Limits(0.0, 1e6), @Or("1"))]
    pub weight: f32,
    /// Points for its first tier, before inflation.
    #[reflect(@Limits(0.0, 1e9), @Or("25"))]
    pub price: f32,
    /// Its tiers, weakest first. Any field of a tier may be written once on the weapon instead.
    #[reflect(@Inherits, @Items(1, MAX_TIERS))]
    pub tiers: Vec<Tier>,
    /// The weapon in the hand.
    #[reflect(@Or("(shape: Rifle)"))]
    pub look: Look,
    /// The shape of its shots.
    #[reflect(@Or("Bolt"))]
    pub shot_shape: Shape,
}

#[derive(Reflect, Clone, Debug)]
pub struct Tier {
    #[reflect(@Flat)]
    pub strike: Strike,
    /// Seconds between attacks.
    #[reflect(@Limits(0.001, 3600.0))]
    pub cooldown: f32,
    /// How far it aims and reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5))]
    pub range: f32,
    #[reflect(@Flat)]
    pub emission: Emission,
    /// Makes every hit explode.
    pub explosion: Option<Explosion>,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Explosion {
    /// Metres.
    #[reflect(@Limits(0.0, 200.0))]
    pub radius: f32,
    /// Times the attack's damage, for each foe that touches the circle.
    #[reflect(@Limits(0.0, 1000.0), @Or("1"))]
    pub multiplier: f32,
}

/// A weapon in a body's hands.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Held {
    /// The weapon.
    pub id: WeaponId,
    /// Its tier, from 1.
    #[reflect(@Limits(1.0, MAX_TIERS as f64), @Or("1"))]
    pub tier: u32,
}

impl Weapon {
    /// Tiers count from 1.
    pub fn tier(&self, tier: u32) -> Option<&Tier> {
        self.tiers.get((tier as usize).checked_sub(1)?)
    }

    /// The tier that a person asked for, or a message and its help.
    pub fn named_tier(&self, tier: u32) -> Result<&Tier, (String, String)> {
        self.tier(tier)
            .ok_or_else(|| (format!("`{}` has no tier {tier}", self.id), format!("allowed: 1 to {}", self.tiers.len())))
    }
}

impl Tier {
    pub fn action(&self) -> Action {
        let mut emission = self.emission.clone();
        emission.on_hit.extend(self.explosion.map(|Explosion { radius, multiplier }| Effect::Emit {
            emission: Emission::single(Form::Area { radius }, vec![Effect::Damage(multiplier)]),
        }));
        Action::attack(self.cooldown, self.range, self.strike.clone(), emission)
    }
}
