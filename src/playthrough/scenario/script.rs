//! The schema of a scenario file.

use bevy::{math::Vec2, reflect::Reflect};

use super::Measure;
use crate::{
    arena::Start,
    balance::{CharacterId, Content, EnemyId, Hand, Held, Pair, PerkId, PlanetId},
    rules::StatMap,
    schema::{Flat, Items, Limits, Or},
};

pub const MOST_BODIES: usize = 5000;

#[derive(Reflect, Clone, Debug)]
pub struct Script {
    /// What it shows.
    #[reflect(@Or("\"\""))]
    pub about: String,
    /// Seconds that it runs. A wave that ends before then leads into the next, with nothing bought.
    #[reflect(@Limits(0.0, 3600.0), @Or("1"))]
    pub seconds: f32,
    /// The run's seed.
    #[reflect(@Limits(0.0, u64::MAX as f64), @Or("1"))]
    pub seed: u64,
    /// Overrides, each written as for `--set`.
    #[reflect(@Or("[]"))]
    pub set: Vec<String>,
    /// Where it takes place.
    #[reflect(@Or("\"test_field\""))]
    pub planet: PlanetId,
    /// The wave, from 1.
    #[reflect(@Limits(1.0, 1e6), @Or("1"))]
    pub wave: u32,
    /// Permanent Difficulty.
    #[reflect(@Limits(0.0, 1e6), @Or("0"))]
    pub pd: u32,
    /// Temporary Difficulty.
    #[reflect(@Limits(0.0, 1e6), @Or("0"))]
    pub td: u32,
    /// Whether the wave brings its own enemies too.
    #[reflect(@Or("false"))]
    pub spawning: bool,
    /// The player's build and place.
    #[reflect(@Or("()"))]
    pub player: Lead,
    /// Enemies that are there from the start.
    #[reflect(@Items(0, MOST_BODIES), @Or("[]"))]
    pub bodies: Vec<Extra>,
    /// What is done, and when.
    #[reflect(@Items(0, 10_000), @Or("[]"))]
    pub script: Vec<Line>,
    /// What must come of it.
    #[reflect(@Items(0, 256), @Or("[]"))]
    pub expect: Vec<Expectation>,
    #[reflect(@Flat)]
    pub content: Content,
}

#[derive(Reflect, Clone, Debug)]
pub struct Lead {
    /// The character.
    #[reflect(@Or("\"test_pilot\""))]
    pub character: CharacterId,
    /// Weapons on top of the character's own.
    #[reflect(@Or("[]"))]
    pub weapons: Vec<Held>,
    /// Powers in place of the character's own.
    #[reflect(@Or("()"))]
    pub powers: Pair,
    /// Perks that it has.
    #[reflect(@Items(0, 1000), @Or("[]"))]
    pub perks: Vec<PerkId>,
    #[reflect(@Flat)]
    pub start: Start,
}

#[derive(Reflect, Clone, Debug)]
pub struct Extra {
    /// What the script and the expectations call it.
    #[reflect(@Or("\"\""))]
    pub name: String,
    /// The enemy.
    #[reflect(@Or("\"test_dummy\""))]
    pub enemy: EnemyId,
    #[reflect(@Flat)]
    pub start: Start,
    /// A velocity that it holds in place of its brain, m/s.
    #[reflect(@Limits(-400.0, 400.0))]
    pub course: Option<Vec2>,
}

#[derive(Reflect, Clone, Debug)]
pub struct Line {
    /// Seconds from the start.
    #[reflect(@Limits(0.0, 3600.0), @Or("0"))]
    pub at: f32,
    /// What is done.
    pub act: Act,
}

#[derive(Reflect, Clone, Debug)]
pub enum Act {
    /// The player holds this direction from now on. `Move(0, 0)` lets go.
    Move(#[reflect(@Limits(-1.0, 1.0))] f32, #[reflect(@Limits(-1.0, 1.0))] f32),
    /// The player presses a power, along its heading.
    Press(Hand),
    /// The player presses a power, aimed at this point of the field.
    PressAt(Hand, #[reflect(@Limits(-500.0, 500.0))] Vec2),
    /// Adds to the stats of the named body.
    Grant(String, #[reflect(@Limits(-1e9, 1e9))] StatMap),
    /// Kills the named body.
    Kill(String),
}

#[derive(Reflect, Clone, Debug)]
pub struct Expectation {
    /// What is measured.
    pub that: Measure,
    /// The value that it must have.
    #[reflect(@Limits(-1e18, 1e18))]
    pub is: Option<f32>,
    /// How far from `is` it may be.
    #[reflect(@Limits(0.0, 1e18), @Or("0.001"))]
    pub within: f32,
    /// The least that it may be.
    #[reflect(@Limits(-1e18, 1e18))]
    pub at_least: Option<f32>,
    /// The most that it may be.
    #[reflect(@Limits(-1e18, 1e18))]
    pub at_most: Option<f32>,
    /// Seconds from the start at which it is measured, if not at the end.
    #[reflect(@Limits(0.0, 3600.0))]
    pub at: Option<f32>,
    /// Whether it must also hold after every tick before then.
    #[reflect(@Or("false"))]
    pub always: bool,
}

impl Expectation {
    pub fn allows(&self, value: f32) -> bool {
        self.is.is_none_or(|is| (value - is).abs() <= self.within)
            && self.at_least.is_none_or(|least| value >= least)
            && self.at_most.is_none_or(|most| value <= most)
    }

    pub fn wanted(&self) -> String {
        let bounds = [("", self.is), ("at least ", self.at_least), ("at most ", self.at_most)];
        bounds
            .iter()
            .filter_map(|(words, bound)| Some(format!("{words}{}", (*bound)?)))
            .collect::<Vec<_>>()
            .join(" and ")
    }
}
