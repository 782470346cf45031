//! Each enemy's share of a wave's spawns.

use bevy::{math::ops, reflect::Reflect};

use super::Growth;
use crate::schema::{Limits, Or};

#[derive(Reflect, Clone, Debug)]
pub struct LotteryRules {
    /// Bulk for each point of health.
    #[reflect(@Limits(0.0, 1000.0), @Or("1"))]
    pub bulk_per_hp: f32,
    /// Bulk for each m/s of speed.
    #[reflect(@Limits(0.0, 1000.0), @Or("2"))]
    pub bulk_per_speed: f32,
    /// Bulk for each point of damage.
    #[reflect(@Limits(0.0, 1000.0), @Or("3"))]
    pub bulk_per_damage: f32,
    /// Share of its bulk that full knockback resistance adds.
    #[reflect(@Limits(0.0, 1000.0), @Or("1"))]
    pub resistance_weight: f32,
    /// Exponent of the base bulk. Below 0, a tougher enemy is drawn less often.
    #[reflect(@Limits(-10.0, 10.0), @Or("-0.5"))]
    pub bulk_exponent: f32,
    /// Exponent of the enemy's growth since it appeared.
    #[reflect(@Limits(-10.0, 10.0), @Or("0.5"))]
    pub growth_exponent: f32,
    /// Exponential decay of an enemy's value, for each wave since its first.
    #[reflect(@Limits(0.0, 10.0), @Or("0.2"))]
    pub decay: f32,
}

/// What the lottery knows of an enemy, before difficulty.
#[derive(Clone, Copy, Debug)]
pub struct Ticket {
    pub weight: f32,
    pub hp: Growth,
    pub damage: Growth,
    /// m/s.
    pub speed: f32,
    pub resistance: f32,
    pub first_wave: u32,
}

impl Ticket {
    fn is_drawn_on(&self, wave: u32) -> bool {
        wave >= self.first_wave && self.weight > 0.0
    }
}

impl LotteryRules {
    /// Each ticket's share in percent. They sum to 100, unless none is drawn on this wave.
    pub fn shares(&self, tickets: &[Ticket], wave: u32) -> Vec<f32> {
        let drawn = tickets.iter().filter(|ticket| ticket.is_drawn_on(wave));
        let Some(newest) = drawn.map(|ticket| ticket.first_wave).max() else { return vec![0.0; tickets.len()] };
        let logarithm = |ticket: &Ticket| match ticket.is_drawn_on(wave) {
            // All have decayed since the newest came, so that part cancels and keeps its digits.
            true => self.undecayed_logarithm(ticket, wave) - self.decay * (newest - ticket.first_wave) as f32,
            false => f32::NEG_INFINITY,
        };
        let logarithms: Vec<f32> = tickets.iter().map(logarithm).collect();
        let largest = logarithms.iter().copied().fold(f32::MIN, f32::max);
        let values: Vec<f32> = logarithms.iter().map(|logarithm| ops::exp(logarithm - largest)).collect();
        let sum: f32 = values.iter().sum();
        values.iter().map(|value| 100.0 * value / sum).collect()
    }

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
