//! The damage formula.
//!
//! A hit has eight steps: attack damage, relative velocity, critical hit, dodge, Armor, Damage Taken, life steal and
//! knockback. [`Rules::attack`] works out what depends on the attacker alone, and [`Rules::hit`] does the rest.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    constants::{Rules, SPEED_LIMIT},
    stats::{StatMap, Stats},
    velocity::{Approach, SpeedReading},
};
use crate::schema::{DefaultValue, Limits};

/// The cap on damage, far enough below `f32::MAX` for the later steps and for sums.
const LARGEST_ATTACK: f32 = 1e18;

/// What a weapon or an ability brings to its hits.
#[derive(Reflect, Clone, Debug, Default)]
pub struct BaseNumbers {
    /// Base damage.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("0"))]
    pub damage: f32,
    /// Percent of each of the user's stats that is added to the base damage.
    #[reflect(@Limits(-1e4, 1e4), @DefaultValue("{}"))]
    pub scaling: StatMap,
    /// Chance of a critical hit, percent.
    #[reflect(@Limits(-100.0, 100.0), @DefaultValue("0"))]
    pub crit_chance: f32,
    /// Multiplier of a critical hit.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("2"))]
    pub crit_damage: f32,
    /// Percent of the damage dealt that heals the user.
    #[reflect(@Limits(-100.0, 100.0), @DefaultValue("0"))]
    pub life_steal: f32,
    /// Speed at which the target is thrown back, m/s.
    #[reflect(@Limits(0.0, 400.0), @DefaultValue("0"))]
    pub knockback: f32,
}

/// A [`BaseNumbers`] combined with its user's stats: all that a hit needs to know of either.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackNumbers {
    /// The strike's base damage.
    pub base: f32,
    /// The damage that scaling adds: the sum of each stat times its scaling.
    pub from_stats: f32,
    /// The product of the user's damage multipliers.
    pub perk_multiplier: f32,
    /// The user's Damage stat, which is added after `perk_multiplier`.
    pub flat: f32,
    /// The chance of a critical hit in percent.
    pub crit_chance: f32,
    /// The multiplier of a critical hit, at least 1.
    pub crit_multiplier: f32,
    /// The percent of the damage dealt that heals the user.
    pub life_steal: f32,
    /// The knockback in m/s, before the target's resistance.
    pub knockback: f32,
}

impl AttackNumbers {
    /// Gives the attack damage, which is step 1 of a hit.
    pub fn damage(&self) -> f32 {
        ((self.base + self.from_stats) * self.perk_multiplier + self.flat).clamp(0.0, LARGEST_ATTACK)
    }

    /// Gives the mean multiplier that critical hits put on many attacks.
    pub fn mean_crit_multiplier(&self) -> f32 {
        1.0 + self.crit_chance / 100.0 * (self.crit_multiplier - 1.0)
    }
}

/// The numbers at each step of a hit that was not dodged.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitSteps {
    /// The attack that the hit belongs to.
    pub attack: AttackNumbers,
    /// The part of the attack that this hit carries: an explosion's multiplier, or falloff.
    pub share: f32,
    /// The velocities of the attacker and the target.
    pub approach: Approach,
    /// The relative speed, and the multiplier that it gave.
    pub speed: SpeedReading,
    /// Whether the hit was critical.
    pub crit: bool,
    /// The chance of a dodge that the hit got past, percent.
    pub dodge: f32,
    /// The multiplier from the target's Armor.
    pub armor_multiplier: f32,
    /// The multiplier from the target's Damage Taken.
    pub damage_taken_multiplier: f32,
    /// The final damage, after step 6 (Damage Taken) and with any overkill.
    pub damage: f32,
    /// The damage without overkill.
    pub dealt: f32,
    /// The health that life steal gives the attacker.
    pub healing: f32,
    /// The knockback in m/s, after the target's resistance.
    pub knockback: f32,
}

/// Gives the share of a hit that gets through `armor`: 0.5 at `half_at`, and 1.5 at `-half_at`.
pub fn armor_multiplier(armor: f32, half_at: f32) -> f32 {
    1.0 - armor / (half_at + armor.abs())
}

impl Rules {
    /// Combines a strike with its user's stats.
    pub fn attack(&self, base_numbers: &BaseNumbers, user: &Stats) -> AttackNumbers {
        AttackNumbers {
            base: base_numbers.damage,
            from_stats: base_numbers
                .scaling
                .iter()
                .fold(0.0, |sum, (&stat, percent)| sum + user[stat] * percent / 100.0),
            perk_multiplier: user.perk_multiplier,
            flat: user.damage,
            crit_chance: self.crit_chance(base_numbers.crit_chance, user),
            crit_multiplier: (base_numbers.crit_damage + user.crit_damage).max(1.0),
            life_steal: self.life_steal(base_numbers.life_steal, user),
            knockback: (base_numbers.knockback + user.knockback / self.knockback_points_per_speed)
                .clamp(0.0, SPEED_LIMIT),
        }
    }

    /// Works out a hit of `share` of an attack on a target with `health` left. The caller rolls dodge and `crit`.
    pub fn hit(
        &self,
        attack: AttackNumbers,
        share: f32,
        approach: Approach,
        crit: bool,
        target: &Stats,
        health: f32,
    ) -> HitSteps {
        let speed = self.velocity.read(approach);
        let armor_multiplier = armor_multiplier(target.armor, self.armor_half_at);
        let damage_taken_multiplier = self.damage_taken_multiplier(target);
        let critical = if crit { attack.crit_multiplier } else { 1.0 };
        let unblocked = (attack.damage() * share * speed.multiplier * critical).min(LARGEST_ATTACK);
        let damage = unblocked * armor_multiplier * damage_taken_multiplier;
        let dealt = damage.min(health);
        HitSteps {
            attack,
            share,
            approach,
            speed,
            crit,
            dodge: self.dodge(target),
            armor_multiplier,
            damage_taken_multiplier,
            damage,
            dealt,
            healing: dealt * attack.life_steal / 100.0,
            knockback: attack.knockback * (1.0 - target.resistance()),
        }
    }
}

impl HitSteps {
    /// Gives the name of each step and its arithmetic, as text.
    pub fn explained(&self) -> [(&'static str, String); 8] {
        let Self { attack, speed, approach, .. } = self;
        // Adding 0 turns -0 into 0.
        let n = |value: f32| (value * 1000.0).round() / 1000.0 + 0.0;
        let pair = |v: bevy::math::Vec2| format!("({}, {})", n(v.x), n(v.y));
        let sum = format!("{} + {} from stats", n(attack.base), n(attack.from_stats));
        let formula = format!("({sum}) × {} + {}", n(attack.perk_multiplier), n(attack.flat));
        let mut attack_step = format!("{formula} = {}", n(attack.damage()));
        if self.share != 1.0 {
            attack_step += &format!(", of which × {}", n(self.share));
        }
        let mut speed_step = format!("× {}", n(speed.multiplier));
        if let Some(baseline) = speed.baseline {
            let velocities = format!("{} against {}", pair(approach.attacker), pair(approach.target));
            let ratio = speed.relative_speed / baseline;
            speed_step += &format!(": {velocities} is {} m/s", n(speed.relative_speed));
            speed_step += &format!(", over a baseline of {} a ratio of {}", n(baseline), n(ratio));
        }
        if speed.unclamped != speed.multiplier {
            speed_step += &format!(", clamped from × {}", n(speed.unclamped));
        }
        let crit = format!("{}% chance of × {}", n(attack.crit_chance), n(attack.crit_multiplier));
        [
            ("Attack damage", attack_step),
            ("Relative velocity", speed_step),
            ("Critical", format!("{}, at a {crit}", if self.crit { "yes" } else { "no" })),
            ("Dodge", format!("no, at a {}% chance", n(self.dodge))),
            ("Armor", format!("× {}", n(self.armor_multiplier))),
            ("Damage Taken", format!("× {}, which makes {}", n(self.damage_taken_multiplier), n(self.damage))),
            ("Life steal", format!("{}% of {} heals {}", n(attack.life_steal), n(self.dealt), n(self.healing))),
            ("Knockback", format!("{} m/s", n(self.knockback))),
        ]
    }
}
