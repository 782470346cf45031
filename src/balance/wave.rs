//! What the balance comes to on one wave: its length, its lottery and its enemies' stats.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::*;
use crate::{
    rules::{Difficulty, Stats, Ticket},
    schema::Limits,
};

/// One wave of one planet, at one difficulty.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    pub planet: PlanetId,
    /// From 1 on each planet.
    #[reflect(@Limits(1.0, 1e9))]
    pub wave: u32,
    pub difficulty: Difficulty,
}

/// A body's stats as they are before statuses, and how its speed and damage scale after them.
#[derive(Clone, Copy, Debug)]
pub struct Breed {
    pub stats: Stats,
    pub hp_scale: f32,
    pub damage_scale: f32,
    pub speed_scale: f32,
}

impl Breed {
    /// A player is not scaled by difficulty.
    pub fn unscaled(stats: Stats) -> Self {
        Self { stats, hp_scale: 1.0, damage_scale: 1.0, speed_scale: 1.0 }
    }

    /// Difficulty scales all of an attack, so it goes on both of step 1's terms.
    pub fn scaled_stats(&self) -> Stats {
        let mut stats = self.stats;
        stats.max_hp *= self.hp_scale;
        stats.damage *= self.damage_scale;
        stats.multiply_damage(self.damage_scale);
        stats
    }

    /// m/s.
    pub fn top_speed(&self, rules: &Rules) -> f32 {
        (rules.move_speed(&self.stats) * self.speed_scale).min(crate::rules::SPEED_LIMIT)
    }
}

impl Balance {
    /// The stage's planet. If a reload has removed it, the first stands in.
    pub fn planet(&self, stage: Stage) -> &Planet {
        self.planets.get(stage.planet).unwrap_or(&self.planets[0])
    }

    /// The stage that a run begun at difficulty 0 meets there.
    pub fn stage(&self, planet: PlanetId, wave: u32) -> Stage {
        let permanent = self.planets.position(planet).unwrap_or(0) as u32;
        Stage { planet, wave, difficulty: Difficulty { permanent, temporary: wave.saturating_sub(1) } }
    }

    /// Seconds.
    pub fn duration(&self, stage: Stage) -> f32 {
        self.planet(stage).wave(stage.wave).duration * self.rules.difficulty.duration.at(stage.difficulty)
    }

    pub fn breed(&self, enemy: &Enemy, stage: Stage) -> Breed {
        let first_wave = self.planet(stage).first_wave(enemy.id);
        let mut stats = Stats::default();
        enemy.traits.add_to(&mut stats);
        stats.max_hp += enemy.hp.on_wave(stage.wave, first_wave);
        stats.damage += enemy.damage.on_wave(stage.wave, first_wave);
        let scales = &self.rules.difficulty;
        let [hp_scale, damage_scale, speed_scale] =
            [scales.hp, scales.damage, scales.speed].map(|scale| scale.at(stage.difficulty));
        Breed { stats, hp_scale, damage_scale, speed_scale }
    }

    /// Everyone on the roster who has appeared by `wave`, with their share of its draws in percent.
    pub fn shares<'a>(&self, planet: &'a Planet, wave: u32) -> Vec<(&'a Recruit, f32)> {
        let ticket = |recruit: &'a Recruit| {
            let enemy = self.enemies.get(recruit.enemy).filter(|_| wave >= recruit.first_wave)?;
            let stats = Stats::from(&enemy.traits.stats);
            let ticket = Ticket {
                weight: planet.wave(wave).weight(recruit),
                hp: enemy.hp,
                damage: enemy.damage,
                speed: if enemy.brain == Brain::Still { 0.0 } else { self.rules.move_speed(&stats) },
                resistance: stats.resistance(),
                first_wave: recruit.first_wave,
            };
            Some((recruit, ticket))
        };
        let (recruits, tickets): (Vec<_>, Vec<_>) = planet.roster.iter().filter_map(ticket).unzip();
        recruits.into_iter().zip(self.rules.lottery.shares(&tickets, wave)).collect()
    }
}
