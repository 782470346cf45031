//! What a wave starts from: the run, the balance, and any bodies that are placed by hand.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    balance::{Balance, EnemyId, MOST_STACKS, Renames, StatusId},
    rules::StatMap,
    run::{Pace, Run},
    schema::{DefaultValue, Limits},
};

/// What a wave starts from, be it a real wave, a scenario or a benchmark.
#[derive(Resource, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The run that the wave belongs to, which holds the stage, the seed and the player's build.
    pub run: Run,
    /// Whether the wave's lottery and scripted spawns run.
    pub spawning: bool,
    /// How the player starts.
    pub player: Start,
    /// The enemies that are on the field from the start. They take the serials from 1, in order.
    pub placed: Vec<Placed>,
    /// The trial that takes the place of a fight, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trial: Option<Trial>,
}

/// A way to measure a build: the player runs on the spot, on open ground, among dummies that cannot be moved.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trial {
    /// Away from one dummy.
    Fleeing,
    /// Still, beside one dummy.
    Standing,
    /// Toward one dummy.
    Charging,
    /// Into a crowd of twelve.
    Crowd,
}

impl Trial {
    /// Every trial, in the order that `trial as usize` indexes.
    pub const ALL: [Self; 4] = [Self::Fleeing, Self::Standing, Self::Charging, Self::Crowd];

    /// Gives how the player moves.
    pub fn pace(self) -> Pace {
        match self {
            Self::Fleeing => Pace::Fleeing,
            Self::Standing => Pace::Standing,
            Self::Charging | Self::Crowd => Pace::Charging,
        }
    }

    /// Gives the name that a player reads.
    pub fn label(self) -> &'static str {
        ["Fleeing", "Standing", "Charging", "Into a crowd"][self as usize]
    }
}

impl Setup {
    /// Makes the setup of an ordinary wave of `run`.
    pub fn wave(run: Run) -> Self {
        Self { run, spawning: true, player: Start::default(), placed: Vec::new(), trial: None }
    }

    /// Makes the setup of a trial of `run`'s build. It begins with no Aura, as a long fight leaves it.
    pub fn trial(run: Run, trial: Trial) -> Self {
        let player = Start { aura: Some(0.0), ..default() };
        Self { spawning: false, player, trial: Some(trial), ..Self::wave(Run { reserve: default(), ..run }) }
    }

    /// Updates the run's and the placed enemies' ids to those of a reloaded balance.
    pub(crate) fn follow(&mut self, renames: &Renames) {
        self.run.follow(renames);
        for placed in &mut self.placed {
            placed.enemy = renames.of(placed.enemy);
        }
    }
}

/// How a body stands as it arrives.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The body's position, in metres from the middle of the field.
    #[reflect(@Limits(-500.0, 500.0), @DefaultValue("(0, 0)"))]
    pub at: Vec2,
    /// The body's velocity as it starts, in m/s.
    #[reflect(@Limits(-400.0, 400.0), @DefaultValue("(0, 0)"))]
    pub velocity: Vec2,
    /// Stats that are added to this one body's own.
    #[reflect(@Limits(-1e9, 1e9), @DefaultValue("{}"))]
    pub stats: StatMap,
    /// The body's health, if not full.
    #[reflect(@Limits(0.001, 1e18))]
    pub health: Option<f32>,
    /// The body's Aura, if not full.
    #[reflect(@Limits(0.0, 1e9))]
    pub aura: Option<f32>,
    /// The body's points, if not its entry's or the run's.
    #[reflect(@Limits(0.0, 1e12))]
    pub points: Option<f32>,
    /// The progress of the body's cooldowns from 0 to 1, weapons first and then powers, if not as they begin.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("[]"))]
    pub cooldowns: Vec<f32>,
    /// The statuses that the body has.
    #[reflect(@DefaultValue("[]"))]
    pub statuses: Vec<Lasting>,
}

/// A status that a body starts with.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lasting {
    /// The status.
    pub status: StatusId,
    /// The seconds that the status has left.
    #[reflect(@Limits(0.0, 3600.0))]
    pub seconds: f32,
    /// The stacks that the status has.
    #[reflect(@Limits(1.0, MOST_STACKS as f64), @DefaultValue("1"))]
    #[serde(default = "one")]
    pub stacks: u32,
}

fn one() -> u32 {
    1
}

/// An enemy that is put on the field by hand.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    /// The enemy's entry in the balance.
    pub enemy: EnemyId,
    /// How the enemy starts.
    pub start: Start,
    /// A velocity in m/s that the enemy holds in place of its brain.
    #[reflect(@Limits(-400.0, 400.0))]
    pub course: Option<Vec2>,
}

impl Placed {
    /// Places an enemy at rest at `at`, just as its entry describes it.
    pub fn at(enemy: EnemyId, at: Vec2) -> Self {
        Self { enemy, start: Start { at, ..default() }, course: None }
    }
}

/// The balance that the arena plays by.
#[derive(Resource, Deref)]
pub struct ActiveBalance(pub Arc<Balance>);
