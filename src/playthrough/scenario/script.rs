//! The schema of a scenario file.

use bevy::{math::Vec2, reflect::Reflect};

use super::measure::Measure;
use crate::{
    arena::Start,
    balance::{CharacterId, Content, EnemyId, Hand, Held, Pair, PerkId, PlanetId},
    rules::StatMap,
    schema::{DefaultValue, Flat, Items, Limits},
};

/// The most enemies that a scenario may place.
pub const MOST_BODIES: usize = 5000;

/// The contents of a scenario file.
#[derive(Reflect, Clone, Debug)]
pub struct Script {
    /// What the scenario shows.
    #[reflect(@DefaultValue("\"\""))]
    pub about: String,
    /// Seconds that the scenario runs. A wave that ends before then leads into the next, with nothing bought.
    #[reflect(@Limits(0.0, 3600.0), @DefaultValue("1"))]
    pub seconds: f32,
    /// The run's seed.
    #[reflect(@Limits(0.0, u64::MAX as f64), @DefaultValue("1"))]
    pub seed: u64,
    /// Overrides, each written as for `--set`.
    #[reflect(@DefaultValue("[]"))]
    pub set: Vec<String>,
    /// The planet on which the scenario takes place.
    #[reflect(@DefaultValue("\"test_field\""))]
    pub planet: PlanetId,
    /// The wave, from 1.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("1"))]
    pub wave: u32,
    /// Permanent Difficulty.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("0"))]
    pub pd: u32,
    /// Temporary Difficulty.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("0"))]
    pub td: u32,
    /// Whether the wave brings its own enemies too.
    #[reflect(@DefaultValue("false"))]
    pub spawning: bool,
    /// The player's build and place.
    #[reflect(@DefaultValue("()"))]
    pub player: Lead,
    /// Enemies that are there from the start.
    #[reflect(@Items(0, MOST_BODIES), @DefaultValue("[]"))]
    pub bodies: Vec<Extra>,
    /// What is done, and when.
    #[reflect(@Items(0, 10_000), @DefaultValue("[]"))]
    pub script: Vec<Line>,
    /// What must be true for the scenario to pass.
    #[reflect(@Items(0, 256), @DefaultValue("[]"))]
    pub expect: Vec<Expectation>,
    /// Entries that the scenario adds to the balance.
    #[reflect(@Flat)]
    pub content: Content,
}

/// The player's build and starting state.
#[derive(Reflect, Clone, Debug)]
pub struct Lead {
    /// The character.
    #[reflect(@DefaultValue("\"test_pilot\""))]
    pub character: CharacterId,
    /// Weapons on top of the character's own.
    #[reflect(@DefaultValue("[]"))]
    pub weapons: Vec<Held>,
    /// Powers in place of the character's own.
    #[reflect(@DefaultValue("()"))]
    pub powers: Pair,
    /// Perks that the player has.
    #[reflect(@Items(0, 1000), @DefaultValue("[]"))]
    pub perks: Vec<PerkId>,
    /// The player's place and state at the start.
    #[reflect(@Flat)]
    pub start: Start,
}

/// An enemy that is there from the start.
#[derive(Reflect, Clone, Debug)]
pub struct Extra {
    /// The name by which the script and the expectations call this body.
    #[reflect(@DefaultValue("\"\""))]
    pub name: String,
    /// The enemy.
    #[reflect(@DefaultValue("\"test_dummy\""))]
    pub enemy: EnemyId,
    /// The body's place and state at the start.
    #[reflect(@Flat)]
    pub start: Start,
    /// A velocity in m/s that the body holds in place of following its brain.
    #[reflect(@Limits(-400.0, 400.0))]
    pub course: Option<Vec2>,
}

/// One timed line of the script.
#[derive(Reflect, Clone, Debug)]
pub struct Line {
    /// Seconds from the start.
    #[reflect(@Limits(0.0, 3600.0), @DefaultValue("0"))]
    pub at: f32,
    /// What is done.
    pub act: Act,
}

/// What a line of the script does.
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

/// A check on one measure, which must hold for the scenario to pass.
#[derive(Reflect, Clone, Debug)]
pub struct Expectation {
    /// What is measured.
    pub that: Measure,
    /// The value that the measure must have.
    #[reflect(@Limits(-1e18, 1e18))]
    pub is: Option<f32>,
    /// How far from `is` the measure may be.
    #[reflect(@Limits(0.0, 1e18), @DefaultValue("0.001"))]
    pub within: f32,
    /// The least that the measure may be.
    #[reflect(@Limits(-1e18, 1e18))]
    pub at_least: Option<f32>,
    /// The most that the measure may be.
    #[reflect(@Limits(-1e18, 1e18))]
    pub at_most: Option<f32>,
    /// Seconds from the start at which the measure is taken, if not at the end.
    #[reflect(@Limits(0.0, 3600.0))]
    pub at: Option<f32>,
    /// Whether the expectation must also hold after every tick before then.
    #[reflect(@DefaultValue("false"))]
    pub always: bool,
}

impl Expectation {
    /// Whether `value` meets every bound that is given.
    pub fn allows(&self, value: f32) -> bool {
        self.is.is_none_or(|is| (value - is).abs() <= self.within)
            && self.at_least.is_none_or(|least| value >= least)
            && self.at_most.is_none_or(|most| value <= most)
    }

    /// Gives the bounds in words, such as "at least 1 and at most 3".
    pub fn wanted(&self) -> String {
        let bounds = [("", self.is), ("at least ", self.at_least), ("at most ", self.at_most)];
        let given = bounds.into_iter().filter_map(|(words, bound)| Some(format!("{words}{}", bound?)));
        given.collect::<Vec<_>>().join(" and ")
    }
}
