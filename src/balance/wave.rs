//! The figures of one wave: its length, its spawn shares and its enemies' stats.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{
    Balance, StatSum,
    content::{
        body::{Brain, Enemy},
        ids::{PlanetId, Source},
        planet::{Planet, Recruit},
    },
};
use crate::{
    rules::{Difficulty, Rules, Stats, Ticket},
    schema::Limits,
};

/// One wave of one planet, at one difficulty.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// The planet that the wave is on.
    pub planet: PlanetId,
    /// The number of the wave, from 1 on each planet.
    #[reflect(@Limits(1.0, 1e9))]
    pub wave: u32,
    /// The difficulty that scales the wave.
    pub difficulty: Difficulty,
}

/// A body's stats, and the multipliers from difficulty that apply after statuses have been added to them.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct ScaledStats {
    /// The stats before difficulty.
    pub stats: Stats,
    /// The multiplier of full health.
    pub hp_scale: f32,
    /// The multiplier of attack damage.
    pub damage_scale: f32,
    /// The multiplier of move speed.
    pub speed_scale: f32,
}

impl ScaledStats {
    /// Wraps stats that difficulty does not scale, such as a player's.
    pub fn unscaled(stats: Stats) -> Self {
        Self { stats, hp_scale: 1.0, damage_scale: 1.0, speed_scale: 1.0 }
    }

    /// Gives the stats with health and damage scaled.
    ///
    /// Difficulty scales all of an attack, so it multiplies both the Damage stat and the perk multiplier.
    pub fn scaled_stats(&self) -> Stats {
        let mut stats = self.stats;
        stats.max_hp *= self.hp_scale;
        stats.damage *= self.damage_scale;
        stats.multiply_damage(self.damage_scale);
        stats
    }

    /// Gives the body's move speed in m/s, after difficulty.
    pub fn top_speed(&self, rules: &Rules) -> f32 {
        (rules.move_speed(&self.stats) * self.speed_scale).min(crate::rules::SPEED_LIMIT)
    }
}

impl Balance {
    /// Gives the stage's planet, or the first planet if a reload has removed it.
    pub fn planet(&self, stage: Stage) -> &Planet {
        self.planets.get(stage.planet).unwrap_or(&self.planets[0])
    }

    /// Gives the stage that a run begun at difficulty 0 has on this planet and wave.
    pub fn stage(&self, planet: PlanetId, wave: u32) -> Stage {
        let permanent = self.planets.position(planet).unwrap_or(0) as u32;
        Stage { planet, wave, difficulty: Difficulty { permanent, temporary: wave.saturating_sub(1) } }
    }

    /// Gives the length of the stage's wave in seconds, after difficulty.
    pub fn duration(&self, stage: Stage) -> f32 {
        self.planet(stage).wave(stage.wave).duration * self.rules.difficulty.duration.at(stage.difficulty)
    }

    /// Gives an enemy's stats on `stage` as it arrives, with every quantity that a link follows at 0.
    pub fn enemy_stats(&self, enemy: &Enemy, stage: Stage) -> ScaledStats {
        self.scaled_for(stage, self.enemy_stat_sum(enemy, stage).total(self, &|_| 0.0))
    }

    /// Gives the sum of an enemy's traits, its growth by wave, its weapons and its sets, before difficulty.
    pub fn enemy_stat_sum(&self, enemy: &Enemy, stage: Stage) -> StatSum {
        self.grown_stat_sum(enemy, stage.wave, self.planet(stage).first_wave(enemy.id))
    }

    /// Gives the sum of the stats of an ally of the player's. It grows by the run's waves, and not with difficulty.
    pub fn ally_stat_sum(&self, ally: &Enemy, waves_cleared: u32) -> StatSum {
        self.grown_stat_sum(ally, waves_cleared.saturating_add(1), 1)
    }

    fn grown_stat_sum(&self, enemy: &Enemy, wave: u32, first_wave: u32) -> StatSum {
        let mut sum = StatSum::default();
        for source in self.sources_of(enemy) {
            sum.add(self, source, 1);
        }
        sum.plain.max_hp += enemy.hp.on_wave(wave, first_wave);
        sum.plain.damage += enemy.damage.on_wave(wave, first_wave);
        sum
    }

    /// Gives the mean health of the enemies that the stage's lottery draws, with difficulty. It is at least 1.
    pub fn mean_enemy_health(&self, stage: Stage) -> f32 {
        let (mut health, mut count) = (0.0, 0.0);
        for (recruit, share) in self.shares(self.planet(stage), stage.wave) {
            let Some(enemy) = self.enemies.get(recruit.enemy) else { continue };
            let bodies = share * recruit.pack as f32;
            health += bodies * self.enemy_stats(enemy, stage).scaled_stats().full_health();
            count += bodies;
        }
        (health / count.max(1e-6)).clamp(1.0, 1e9)
    }

    /// Gives every source of an enemy's traits and actions: its weapons, its powers, its entry and its sets.
    pub fn sources_of(&self, enemy: &Enemy) -> Vec<Source> {
        let weapons = enemy.weapons.iter().copied().map(Source::Weapon);
        let mut sources =
            weapons.chain(enemy.powers.ids().map(Source::Power)).chain([Source::Enemy(enemy.id)]).collect();
        self.complete_sets(&mut sources);
        sources
    }

    /// Gives an enemy's `stats` with the multipliers of the stage's difficulty.
    pub fn scaled_for(&self, stage: Stage, stats: Stats) -> ScaledStats {
        let scales = &self.rules.difficulty;
        let [hp_scale, damage_scale, speed_scale] =
            [scales.hp, scales.damage, scales.speed].map(|scale| scale.at(stage.difficulty));
        ScaledStats { stats, hp_scale, damage_scale, speed_scale }
    }

    /// Gives each enemy on the roster that has appeared by `wave`, with its share of that wave's draws in percent.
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
