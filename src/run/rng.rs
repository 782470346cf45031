//! Seeded random rolls, in separate streams, so that an edit to a weapon does not change the spawns.

use bevy::{math::Vec2, reflect::Reflect};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Run;

/// A wave's independent streams of rolls. The order of the variants is part of each stream's seed.
#[derive(Clone, Copy, Debug)]
pub enum RngStream {
    /// The lottery's draws of enemies, and where they arrive.
    Lottery,
    /// Where scripted and summoned enemies arrive, and where marks move aside to.
    Scatter,
    /// Dodges, critical hits and `Chance` conditions.
    Combat,
    /// The shop's offers, the level-ups and the perks in crates.
    Offers,
    /// Whether and where hearts and crates drop.
    Loot,
    /// `Chance` conditions between waves.
    Cues,
}

/// A generator that gives the same rolls on every platform.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct SeededRng(Xoshiro256PlusPlus);

impl Run {
    /// Gives one of this wave's streams, from its start.
    pub fn rng(&self, stream: RngStream) -> SeededRng {
        SeededRng::new(mix(mix(mix(0, self.seed), self.waves_cleared.into()), stream as u64))
    }

    /// Gives the generator for the next draw between waves. It follows from the run, so loading a save rolls nothing
    /// anew.
    pub(super) fn next_draw(&mut self) -> SeededRng {
        self.stop.draws += 1;
        SeededRng::new(mix(self.rng(RngStream::Offers).peek(), self.stop.draws.into()))
    }
}

impl SeededRng {
    /// Makes a generator whose rolls follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Makes a separate generator, which takes one roll from this one however much it is used.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.random())
    }

    /// Gives the next roll without using it up.
    pub fn peek(&self) -> u64 {
        self.0.clone().random()
    }

    /// Rolls for something that happens `percent` times in 100. A chance of 0 or less uses no roll.
    pub fn chance(&mut self, percent: f32) -> bool {
        percent > 0.0 && self.between(0.0, 100.0) < percent
    }

    /// Rolls a number evenly between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Rolls a unit vector.
    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// Rolls a point evenly over a disc round the origin.
    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        self.direction() * radius * self.between(0.0, 1.0).sqrt()
    }

    /// Rolls the index of one of `items`, each as likely as its weight. Gives `None` if no weight is above 0.
    pub fn pick<T>(&mut self, items: &[T], weight: impl Fn(&T) -> f32) -> Option<usize> {
        use rand::distr::weighted::WeightedIndex;
        Some(self.0.sample(WeightedIndex::new(items.iter().map(weight)).ok()?))
    }
}

/// Folds `value` into `hash`, with the finaliser of SplitMix64.
pub fn mix(hash: u64, value: u64) -> u64 {
    let mut z = (hash.rotate_left(23) ^ value).wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}
