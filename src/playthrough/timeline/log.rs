//! What a timeline keeps: its steps, and notes on what came of them.

use std::{
    any::Any,
    sync::{Arc, Weak},
};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, Edit, Hit, Intent},
    balance::{Balance, Sources, Stage},
    playthrough::{Checkpoint, Playthrough, Step, WaveResult, scenario::Scenario},
    run::Command,
    schema::Diagnostics,
};

#[derive(Clone, Debug)]
pub enum Entry {
    Tick(Intent),
    Choose(Command),
    Edit(Box<Edit>),
    Reload(Box<Edition>),
    Again,
    /// The run was loaded from its save. The wave's entry that follows says where it stands.
    Continue,
    /// From here on, notes.
    Wave(Box<WaveStart>),
    Checksum {
        ticks: u64,
        sum: u64,
    },
    Ended(Arc<WaveResult>),
    /// The hits before a death.
    LastHits(Box<[Hit]>),
    Remark(Box<Remark>),
    Rating(Box<Rating>),
    /// The step before this never ended.
    Panic(Box<Fault>),
}

impl Entry {
    pub(super) fn of(step: &Step, balance: &Balance) -> Self {
        match step {
            Step::Tick(intent) => Self::Tick(*intent),
            Step::Choose(command) => Self::Choose(*command),
            Step::Edit(edit) => Self::Edit(Box::new(edit.clone())),
            Step::Again => Self::Again,
            Step::Reload(newer) => {
                let changes = balance.changes(newer).iter().map(ToString::to_string).collect();
                Self::Reload(Box::new(Edition { changes, ..Edition::of(newer) }))
            }
        }
    }

    pub(super) fn checksum(play: &Playthrough) -> Self {
        Self::Checksum { ticks: play.ticks(), sum: play.checksum() }
    }
}

/// A balance as its text. A drag in the tuning panel makes hundreds, so they are not kept loaded.
#[derive(Clone, Debug)]
pub struct Edition {
    pub sources: Arc<Sources>,
    /// From the one before, in words.
    pub changes: Vec<String>,
    loaded: Weak<Balance>,
}

impl Edition {
    pub fn new(sources: Arc<Sources>, changes: Vec<String>) -> Self {
        Self { sources, changes, loaded: Weak::new() }
    }

    pub fn of(balance: &Arc<Balance>) -> Self {
        Self { sources: Arc::new(balance.sources.clone()), changes: Vec::new(), loaded: Arc::downgrade(balance) }
    }

    pub fn balance(&self) -> Result<Arc<Balance>, Diagnostics> {
        match (self.loaded.upgrade(), &self.sources.scenario) {
            (Some(balance), _) => Ok(balance),
            (None, Some(file)) => Ok(Scenario::load(file.clone(), Sources::clone(&self.sources))?.balance),
            (None, None) => Ok(Arc::new(Balance::load(Sources::clone(&self.sources))?)),
        }
    }
}

/// All that a playthrough is as a wave begins, or as it is loaded.
#[derive(Clone, Debug)]
pub struct WaveStart {
    pub edition: Edition,
    pub checkpoint: Checkpoint,
}

impl WaveStart {
    pub(super) fn of(play: &Playthrough) -> Self {
        Self { edition: Edition::of(play.balance()), checkpoint: play.checkpoint().expect("a wave has just begun") }
    }

    pub(super) fn play(&self) -> Result<Playthrough, Diagnostics> {
        Ok(Playthrough::resume(self.edition.balance()?, self.checkpoint.clone()))
    }
}

/// What a tester wrote, at the tick that it is logged after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    pub text: String,
    pub stage: Stage,
    /// Of the wave.
    pub tick: u32,
    /// The latest hits by the player and on it, oldest first.
    pub hits: Vec<Hit>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// From 1 to 5.
    pub stars: u8,
    pub tester: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    /// The system's name, and its position in the tick.
    pub system: String,
    pub position: usize,
    pub message: String,
}

impl Fault {
    pub(super) fn new(arena: &Arena, position: usize, panic: &(dyn Any + Send)) -> Self {
        let system = arena.pipeline().systems().nth(position).map_or("", |(name, _)| name).into();
        Self { system, position, message: Self::message_of(panic).into() }
    }

    pub fn message_of(panic: &(dyn Any + Send)) -> &str {
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).unwrap_or("")
    }
}
