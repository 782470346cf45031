//! The spawn lottery, which gives each enemy its share of a wave's spawns.
//!
//! An enemy's bulk is a weighted sum of its health, speed and damage. Its value is the product of four terms: its
//! weight, a power of its base bulk with resistance, a power of how much its bulk has grown, and an exponential decay
//! for each wave since its first. Its share is its part of the sum of all values. The terms are added as logarithms, so
//! that extreme settings cannot overflow.

use bevy::{math::ops, reflect::Reflect};

use super::growth::Growth;
use crate::schema::{DefaultValue, Limits};

/// The constants of the spawn lottery.
#[derive(Reflect, Clone, Debug)]
pub struct LotteryRules {
    /// Bulk for each point of health.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("1"))]
    pub bulk_per_hp: f32,
    /// Bulk for each m/s of speed.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("2"))]
    pub bulk_per_speed: f32,
    /// Bulk for each point of damage.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("3"))]
    pub bulk_per_damage: f32,
    /// Share of its bulk that full knockback resistance adds.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("1"))]
    pub resistance_weight: f32,
    /// Exponent of the base bulk. Below 0, a tougher enemy is drawn less often.
    #[reflect(@Limits(-10.0, 10.0), @DefaultValue("-0.5"))]
    pub bulk_exponent: f32,
    /// Exponent of the enemy's growth since it appeared.
    #[reflect(@Limits(-10.0, 10.0), @DefaultValue("0.5"))]
    pub growth_exponent: f32,
    /// Exponential decay of an enemy's value, for each wave since its first.
    #[reflect(@Limits(0.0, 10.0), @DefaultValue("0.2"))]
    pub decay: f32,
}

/// What the lottery knows of an enemy, before difficulty.
#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    /// The multiplier of the enemy's value on this wave. At 0 the enemy is not drawn.
    pub weight: f32,
    /// The enemy's health by wave.
    pub hp: Growth,
    /// The enemy's Damage stat by wave.
    pub damage: Growth,
    /// The enemy's move speed in m/s.
    pub speed: f32,
    /// The enemy's knockback resistance, from 0 to 1.
    pub resistance: f32,
    /// The wave from which the enemy is drawn and grows.
    pub first_wave: u32,
}

impl Ticket {
    fn is_drawn_on(&self, wave: u32) -> bool {
        wave >= self.first_wave && self.weight > 0.0
    }
}

impl LotteryRules {
    /// Gives each ticket's share in percent. The shares sum to 100, unless no ticket is drawn on this wave.
    pub fn shares(&self, tickets: &[Ticket], wave: u32) -> Vec<f32> {
        let drawn = tickets.iter().filter(|ticket| ticket.is_drawn_on(wave));
        let Some(newest) = drawn.map(|ticket| ticket.first_wave).max() else { return vec![0.0; tickets.len()] };
        let logarithm = |ticket: &Ticket| match ticket.is_drawn_on(wave) {
            // Decay since the newest enemy's first wave is the same for all, so it is left out to keep precision.
            true => self.undecayed_logarithm(ticket, wave) - self.decay * (newest - ticket.first_wave) as f32,
            false => f32::NEG_INFINITY,
        };
        let logarithms: Vec<f32> = tickets.iter().map(logarithm).collect();
        // Subtracting the largest logarithm keeps every value within 0 to 1, and does not change the shares.
        let largest = logarithms.iter().copied().fold(f32::MIN, f32::max);
        let values: Vec<f32> = logarithms.iter().map(|logarithm| ops::exp(logarithm - largest)).collect();
        let sum: f32 = values.iter().sum();
        values.iter().map(|value| 100.0 * value / sum).collect()
    }

    /// Gives the logarithm of a ticket's value, without its decay.
    fn undecayed_logarithm(&self, ticket: &Ticket, wave: u32) -> f32 {
        let bulk = |hp: f32, damage: f32| {
            (self.bulk_per_hp * hp + self.bulk_per_speed * ticket.speed + self.bulk_per_damage * damage).max(1e-6)
        };
        let base = bulk(ticket.hp.base, ticket.damage.base);
        let grown = bulk(ticket.hp.on_wave(wave, ticket.first_wave), ticket.damage.on_wave(wave, ticket.first_wave));
        ops::ln(ticket.weight)
            + self.bulk_exponent * ops::ln(base * (1.0 + self.resistance_weight * ticket.resistance))
            + self.growth_exponent * ops::ln(grown / base)
    }
}
