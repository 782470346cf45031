//! The stats that every body has.

use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
};

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::schema::SnakeCase;

/// The bound on every sum of stats, in either direction, so that no formula overflows.
const LARGEST: f32 = 1e9;

/// Defines [`Stat`] and [`Stats`] from one list. Each row is a doc comment, a variant, a field, a label and a unit.
macro_rules! stats {
    ($($(#[doc = $doc:literal])+ $variant:ident $field:ident $label:literal $unit:literal,)+) => {
        /// The name of one stat, which also indexes [`Stats`].
        #[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[reflect(@SnakeCase)]
        #[serde(rename_all = "snake_case")]
        pub enum Stat {
            $($(#[doc = $doc])+ $variant,)+
        }

        impl Stat {
            /// Every stat, in the order of declaration.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Gives the stat's name in files and on the command line.
            pub fn key(self) -> &'static str {
                match self { $(Self::$variant => stringify!($field),)+ }
            }

            /// Gives the name that a player reads.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)+ }
            }

            /// Gives the stat's doc comment, which says what it does.
            pub fn about(self) -> &'static str {
                match self { $(Self::$variant => concat!($($doc),+).trim(),)+ }
            }

            /// Gives the suffix of an amount of the stat, such as "%". It may be empty.
            pub fn unit(self) -> &'static str {
                match self { $(Self::$variant => $unit,)+ }
            }
        }

        /// The sum of each stat over all its sources, before caps.
        #[derive(Reflect, Clone, Copy, Debug, PartialEq)]
        pub struct Stats {
            $($(#[doc = $doc])+ pub $field: f32,)+
            /// The product of every source's `damage_multiplier`.
            pub perk_multiplier: f32,
        }

        impl Default for Stats {
            fn default() -> Self {
                Self { $($field: 0.0,)+ perk_multiplier: 1.0 }
            }
        }

        impl Index<Stat> for Stats {
            type Output = f32;

            fn index(&self, stat: Stat) -> &f32 {
                match stat { $(Stat::$variant => &self.$field,)+ }
            }
        }

        impl IndexMut<Stat> for Stats {
            fn index_mut(&mut self, stat: Stat) -> &mut f32 {
                match stat { $(Stat::$variant => &mut self.$field,)+ }
            }
        }
    };
}

stats! {
    /// Health when full. A body has at least 1.
    MaxHp max_hp "Max HP" "",
    /// Health regained each second. Below 0 it does nothing.
    HpRegen hp_regen "HP Regen" "/s",
    /// Added to every attack, after the perk multiplier.
    Damage damage "Damage" "",
    /// Counts for attacks that scale with it.
    MeleeDamage melee_damage "Melee Damage" "",
    /// Counts for attacks that scale with it.
    RangedDamage ranged_damage "Ranged Damage" "",
    /// Percent faster weapon cooldowns.
    AttackSpeed attack_speed "Attack Speed" "%",
    /// Percent faster cooldowns of powers and other abilities.
    AbilityCooldown ability_cooldown "Power Recharge" "%",
    /// Percent, added to the weapon's chance of a critical hit.
    CritChance crit_chance "Crit Chance" "%",
    /// Added to the weapon's critical multiplier: 0.5 turns × 2 into × 2.5.
    CritDamage crit_damage "Crit Damage" "×",
    /// Percent chance to cancel a hit.
    Dodge dodge "Dodge" "%",
    /// Lessens hits: 15 halves them.
    Armor armor "Armor" "",
    /// Percent more damage from every hit.
    DamageTaken damage_taken "Damage Taken" "%",
    /// Percent of the damage dealt that heals the attacker.
    LifeSteal life_steal "Life Steal" "%",
    /// Every 10 add 1 m/s to the knockback dealt.
    Knockback knockback "Knockback" "",
    /// Share of knockback ignored, from 0 to 1.
    KnockbackResistance knockback_resistance "Knockback Resistance" "",
    /// Percent more reach.
    Range range "Range" "%",
    /// Percent more move speed.
    Speed speed "Speed" "%",
    /// Aura when full. Powers are paid in Aura.
    MaxAura max_aura "Max Aura" "",
    /// Aura regained each second.
    AuraRegen aura_regen "Aura Regen" "/s",
    /// Percent more distance from which drops fly to the player.
    PickupRange pickup_range "Pickup Range" "%",
    /// Percent more chance of a higher tier, and of a dropped heart.
    Luck luck "Luck" "%",
    /// More pierces for every shot. Only the whole part counts.
    Pierce pierce "Pierce" "",
    /// More bounces for every shot. Only the whole part counts.
    Bounce bounce "Bounce" "",
    /// More pellets wherever shots are fired, at least 6° apart. Only the whole part counts.
    Pellets pellets "Pellets" "",
    /// Percent more radius for blasts and zones, width for beams and thrusts, and arc for sweeps.
    Area area "Area" "%",
    /// Percent more launch speed for every shot.
    ShotSpeed shot_speed "Shot Speed" "%",
    /// Percent more time for the statuses that are given, and for traps, zones and allies.
    Duration duration "Duration" "%",
    /// Percent higher prices in the shop. Nothing costs less than it sells for.
    Prices prices "Prices" "%",
    /// Percent higher price of a reroll.
    RerollPrice reroll_price "Reroll Price" "%",
    /// More offers in the shop, up to 6.
    Offers offers "Offers" "",
    /// More weapon slots. Only a character's or a perk's plain stats and lasting gains count.
    WeaponSlots weapon_slots "Weapon Slots" "",
    /// Percent more enemies from the lottery. It is read as a wave starts.
    EnemyCount enemy_count "Enemies" "%",
    /// Percent more health for every enemy. It is read as a wave starts.
    EnemyHealth enemy_health "Enemy Health" "%",
    /// Percent more points on every enemy. It is read as a wave starts.
    EnemyPoints enemy_points "Enemy Points" "%",
}

impl Stat {
    /// Whether a hit reads this stat from its target.
    pub fn defends(self) -> bool {
        matches!(self, Self::Dodge | Self::Armor | Self::DamageTaken | Self::KnockbackResistance)
    }

    /// Whether more of this stat is better for the body that has it.
    pub fn is_good(self) -> bool {
        !matches!(self, Self::DamageTaken | Self::Prices | Self::RerollPrice | Self::EnemyCount | Self::EnemyHealth)
    }

    /// Whether an action goes by this stat, other than through a scaling.
    pub fn counts_for_actions(self) -> bool {
        use Stat::*;
        let shapes_attacks = matches!(self, Range | Pierce | Bounce | Pellets | Area | ShotSpeed | Duration);
        shapes_attacks || matches!(self, AttackSpeed | AbilityCooldown) || (self.enters_hits() && !self.defends())
    }

    /// Whether one of a hit's eight steps reads this stat, other than through a scaling.
    pub fn enters_hits(self) -> bool {
        use Stat::*;
        self.defends() || matches!(self, Damage | CritChance | CritDamage | LifeSteal | Knockback)
    }
}

/// An amount for some of the stats.
pub type StatMap = BTreeMap<Stat, f32>;

impl Stats {
    /// Adds each amount to its stat.
    pub fn add(&mut self, amounts: &StatMap) {
        for (&stat, &amount) in amounts {
            self.add_one(stat, amount);
        }
    }

    /// Adds to one stat, keeping the sum within ±`LARGEST`.
    pub fn add_one(&mut self, stat: Stat, amount: f32) {
        self[stat] = (self[stat] + amount).clamp(-LARGEST, LARGEST);
    }

    /// Multiplies `perk_multiplier` by one more source's `damage_multiplier`.
    pub fn multiply_damage(&mut self, multiplier: f32) {
        self.perk_multiplier = (self.perk_multiplier * multiplier).min(LARGEST);
    }

    /// Gives the body's health when full, which is at least 1.
    pub fn full_health(&self) -> f32 {
        self.max_hp.max(1.0)
    }

    /// Gives the body's Aura when full, which is at least 0.
    pub fn full_aura(&self) -> f32 {
        self.max_aura.max(0.0)
    }

    /// Gives the share of knockback that the body ignores, from 0 to 1.
    pub fn resistance(&self) -> f32 {
        self.knockback_resistance.clamp(0.0, 1.0)
    }
}

impl From<&StatMap> for Stats {
    fn from(amounts: &StatMap) -> Self {
        let mut stats = Self::default();
        stats.add(amounts);
        stats
    }
}
