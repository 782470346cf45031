//! Seeded chance, in separate streams, so that an edit to a weapon leaves the spawns alike.

use bevy::{math::Vec2, reflect::Reflect};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Run;

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Lottery,
    /// Where hatchlings and moved marks go.
    Scatter,
    Combat,
    Offers,
    /// Hearts and crates.
    Loot,
}

/// A generator that gives the same rolls on every platform.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[reflect(opaque, Clone, Debug, PartialEq)]
pub struct Dice(Xoshiro256PlusPlus);

impl Run {
    /// One of this wave's streams, from its start.
    pub fn dice(&self, stream: Stream) -> Dice {
        Dice::new(mix(mix(mix(0, self.seed), self.waves_cleared.into()), stream as u64))
    }

    /// The dice for the next draw between waves. They follow from the run alone, so loading a save rolls nothing anew.
    pub(super) fn next_draw(&mut self) -> Dice {
        self.stop.draws += 1;
        Dice::new(mix(self.dice(Stream::Offers).peek(), self.stop.draws.into()))
    }
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A stream of its own, which takes one roll from this one however much it is used.
    pub fn fork(&mut self) -> Self {
        Self::new(self.0.random())
    }

    /// The next roll, without making it.
    pub fn peek(&self) -> u64 {
        self.0.clone().random()
    }

    pub fn chance(&mut self, percent: f32) -> bool {
        percent > 0.0 && self.between(0.0, 100.0) < percent
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    /// Evenly over the disc.
    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        self.direction() * radius * self.between(0.0, 1.0).sqrt()
    }

    /// The position of one of `items`, as likely as its weight. None if nothing weighs anything.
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
