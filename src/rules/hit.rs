//! The eight steps of a hit.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::*;
use crate::schema::{Limits, Or};

/// Damage stops growing here, far enough below `f32::MAX` for the later steps and for sums.
const LARGEST_ATTACK: f32 = 1e18;

/// What a weapon or an ability brings to its hits.
#[derive(Reflect, Clone, Debug, Default)]
pub struct Strike {
    /// Base damage.
    #[reflect(@Limits(0.0, 1e9), @Or("0"))]
    pub damage: f32,
    /// Percent of each of the user's stats that is added to the base damage.
    #[reflect(@Limits(-1e4, 1e4), @Or("{}"))]
    pub scaling: StatMap,
    /// Chance of a critical hit, percent.
    #[reflect(@Limits(-100.0, 100.0), @Or("0"))]
    pub crit_chance: f32,
    /// Multiplier of a critical hit.
    #[reflect(@Limits(0.0, 1000.0), @Or("2"))]
    pub crit_damage: f32,
    /// Percent of the damage dealt that heals the user.
    #[reflect(@Limits(-100.0, 100.0), @Or("0"))]
    pub life_steal: f32,
    /// Speed at which the target is thrown back, m/s.
    #[reflect(@Limits(0.0, 400.0), @Or("0"))]
    pub knockback: f32,
}

/// A [`Strike`] in the hands of its user: all that its hits need to know of either.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AttackNumbers {
    pub base: f32,
    /// Σ stat × scaling.
    pub from_stats: f32,
    pub perk_multiplier: f32,
    /// The Damage stat.
    pub flat: f32,
    /// Percent.
    pub crit_chance: f32,
    pub crit_multiplier: f32,
    /// Percent.
    pub life_steal: f32,
    /// m/s.
    pub knockback: f32,
}

impl AttackNumbers {
    /// Step 1.
    pub fn damage(&self) -> f32 {
        ((self.base + self.from_stats) * self.perk_multiplier + self.flat).clamp(0.0, LARGEST_ATTACK)
    }

    /// What crits come to over many attacks.
    pub fn mean_crit_multiplier(&self) -> f32 {
        1.0 + self.crit_chance / 100.0 * (self.crit_multiplier - 1.0)
    }
}

/// A hit that was not dodged, step by step.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitSteps {
    pub attack: AttackNumbers,
    /// The part of the attack that this hit carries: an explosion's multiplier, or falloff.
    pub share: f32,
    pub approach: Approach,
    pub speed: SpeedReading,
    pub crit: bool,
    /// The chance of a dodge that the hit got past, percent.
    pub dodge: f32,
    pub armor_multiplier: f32,
    pub damage_taken_multiplier: f32,
    /// After step 6.
    pub damage: f32,
    /// The damage without overkill.
    pub dealt: f32,
    pub healing: f32,
    /// m/s, after resistance.
    pub knockback: f32,
}

/// Share of a hit that gets through `armor`: 0.5 at 15, and 1.5 at −15.
pub fn armor_multiplier(armor: f32, half_at: f32) -> f32 {
    1.0 - armor / (half_at + armor.abs())
}

impl Rules {
    pub fn attack(&self, strike: &Strike, user: &Stats) -> AttackNumbers {
        AttackNumbers {
            base: strike.damage,
            from_stats: strike.scaling.iter().fold(0.0, |sum, (&stat, percent)| sum + user[stat] * percent / 100.0),
            perk_multiplier: user.perk_multiplier,
            flat: user.damage,
            crit_chance: self.crit_chance(strike.crit_chance, user),
            crit_multiplier: (strike.crit_damage + user.crit_damage).max(1.0),
            life_steal: self.life_steal(strike.life_steal, user),
            knockback: (strike.knockback + user.knockback / self.knockback_points_per_speed).clamp(0.0, SPEED_LIMIT),
        }
    }

    /// Lands `share` of an attack on a target that has `health` left. The caller rolls the dice.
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
    /// The name of each step, and its working.
    pub fn explained(&self) -> [(&'static str, String); 8] {
        let Self { attack, speed, approach, .. } = self;
        let n = |value: f32| (value * 1000.0).round() / 1000.0 + 0.0;
        let pair = |v: bevy::math::Vec2| format!("({}, {})", n(v.x), n(v.y));
        let mut first = format!(
            "({} + {} from stats) × {} + {} = {}",
            n(attack.base),
            n(attack.from_stats),
            n(attack.perk_multiplier),
            n(attack.flat),
            n(attack.damage())
        );
        if self.share != 1.0 {
            first += &format!(", of which × {}", n(self.share));
        }
        let mut second = format!("× {}", n(speed.multiplier));
        if let Some(baseline) = speed.baseline {
            second += &format!(
                ": {} against {} is {} m/s, over a baseline of {} a ratio of {}",
                pair(approach.attacker),
                pair(approach.target),
                n(speed.relative_speed),
                n(baseline),
                n(speed.relative_speed / baseline)
            );
        }
        if speed.unclamped != speed.multiplier {
            second += &format!(", clamped from × {}", n(speed.unclamped));
        }
        let crit = format!("{}% chance of × {}", n(attack.crit_chance), n(attack.crit_multiplier));
        [
            ("Attack damage", first),
            ("Relative velocity", second),
            ("Critical", format!("{}, at a {crit}", if self.crit { "yes" } else { "no" })),
            ("Dodge", format!("no, at a {}% chance", n(self.dodge))),
            ("Armor", format!("× {}", n(self.armor_multiplier))),
            ("Damage Taken", format!("× {}, which makes {}", n(self.damage_taken_multiplier), n(self.damage))),
            ("Life steal", format!("{}% of {} heals {}", n(attack.life_steal), n(self.dealt), n(self.healing))),
            ("Knockback", format!("{} m/s", n(self.knockback))),
        ]
    }
}
