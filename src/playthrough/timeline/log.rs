//! What a timeline keeps: its steps, and notes on what came of them.

use std::{
    any::Any,
    sync::{Arc, Weak},
};

use serde::{Deserialize, Serialize};

use crate::{
    arena::{Arena, DescribedHit, Edit, Intent},
    balance::{Balance, RawBalance, Stage},
    playthrough::{Checkpoint, Playthrough, Step, WaveResult, scenario::Scenario},
    run::Command,
    schema::Diagnostics,
};

/// One entry of a timeline's log: a step, or, from `Wave` on, a note on what the steps came to.
#[derive(Clone, Debug)]
pub enum LogEntry {
    /// One tick, with the player's input.
    Tick(Intent),
    /// A command between waves.
    Choose(Command),
    /// A change to the arena by the debugger or a scenario.
    Edit(Box<Edit>),
    /// A reload of the balance.
    Reload(Box<BalanceVersion>),
    /// A restart of the wave.
    Again,
    /// The run was loaded from its save. The wave's entry that follows says where it stands.
    Continue,
    /// The state from which a wave starts or a loaded run goes on. A seek replays from here.
    Wave(Box<WaveStart>),
    /// A checksum that a replay must match.
    Checksum {
        /// The run's ticks when the checksum was taken.
        ticks: u64,
        /// The value of [`Playthrough::checksum`].
        sum: u64,
    },
    /// The result of the wave that has just ended.
    Ended(Arc<WaveResult>),
    /// The last hits on the player before a death.
    LastHits(Box<[DescribedHit]>),
    /// A tester's remark.
    Remark(Box<Remark>),
    /// A tester's rating of the run.
    Rating(Box<Rating>),
    /// The panic that kept the step before this from ending.
    Panic(Box<PanicReport>),
}

impl LogEntry {
    /// Makes the entry for `step`. A reload's changes are listed against `balance`, the one in force.
    pub(super) fn of(step: &Step, balance: &Balance) -> Self {
        match step {
            Step::Tick(intent) => Self::Tick(*intent),
            Step::Choose(command) => Self::Choose(*command),
            Step::Edit(edit) => Self::Edit(Box::new(edit.clone())),
            Step::Again => Self::Again,
            Step::Reload(newer) => {
                let changes = balance.changes(newer).iter().map(ToString::to_string).collect();
                Self::Reload(Box::new(BalanceVersion { changes, ..BalanceVersion::of(newer) }))
            }
        }
    }

    /// Makes a checksum entry for `play` as it stands.
    pub(super) fn checksum(play: &Playthrough) -> Self {
        Self::Checksum { ticks: play.ticks(), sum: play.checksum() }
    }
}

/// A balance as its text. A drag in the tuning panel makes hundreds, so they are not kept loaded.
#[derive(Clone, Debug)]
pub struct BalanceVersion {
    /// The balance's files and overrides.
    pub raw: Arc<RawBalance>,
    /// The changes from the version before, in words.
    pub changes: Vec<String>,
    /// The loaded balance, for as long as something else keeps it alive.
    loaded: Weak<Balance>,
}

impl BalanceVersion {
    /// Makes a version from text that has not been loaded.
    pub fn new(raw: Arc<RawBalance>, changes: Vec<String>) -> Self {
        Self { raw, changes, loaded: Weak::new() }
    }

    /// Makes the version of a loaded balance, with no changes listed.
    pub fn of(balance: &Arc<Balance>) -> Self {
        Self { raw: Arc::new(balance.raw.clone()), changes: Vec::new(), loaded: Arc::downgrade(balance) }
    }

    /// Gives the balance, and loads it from its text unless it is still in memory.
    pub fn balance(&self) -> Result<Arc<Balance>, Diagnostics> {
        match (self.loaded.upgrade(), &self.raw.scenario) {
            (Some(balance), _) => Ok(balance),
            (None, Some(file)) => Ok(Scenario::load(file.clone(), RawBalance::clone(&self.raw))?.balance),
            (None, None) => Ok(Arc::new(Balance::load(RawBalance::clone(&self.raw))?)),
        }
    }
}

/// All that a playthrough is as a wave begins, or as it is loaded.
#[derive(Clone, Debug)]
pub struct WaveStart {
    /// The balance in force.
    pub version: BalanceVersion,
    /// The state of the run.
    pub checkpoint: Checkpoint,
}

impl WaveStart {
    /// Captures `play`, which must not be over.
    pub(super) fn of(play: &Playthrough) -> Self {
        Self {
            version: BalanceVersion::of(play.balance()),
            checkpoint: play.checkpoint().expect("a wave has just begun"),
        }
    }

    /// Rebuilds the playthrough. Fails if the balance does not load.
    pub(super) fn play(&self) -> Result<Playthrough, Diagnostics> {
        Ok(Playthrough::resume(self.version.balance()?, self.checkpoint.clone()))
    }
}

/// What a tester wrote, at the tick that it is logged after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// The tester's words.
    pub text: String,
    /// The stage of the arena when the remark was made.
    pub stage: Stage,
    /// The tick within the wave.
    pub tick: u32,
    /// The latest hits by the player and on it, oldest first.
    pub hits: Vec<DescribedHit>,
}

/// A tester's rating of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// The score, from 1 to 5.
    pub stars: u8,
    /// The tester's name, which is empty if none was given.
    pub tester: String,
}

/// Where and why the simulation panicked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanicReport {
    /// The name of the system that was running.
    pub system: String,
    /// The index of that system in the tick.
    pub position: usize,
    /// The panic's message.
    pub message: String,
}

impl PanicReport {
    /// Describes a panic in the system at `position` of the arena's tick.
    pub(super) fn new(arena: &Arena, position: usize, panic: &(dyn Any + Send)) -> Self {
        let system = arena.pipeline().systems().nth(position).map_or("", |(name, _)| name).into();
        Self { system, position, message: Self::message_of(panic).into() }
    }

    /// Gives the text of a panic's payload, or `""` if the payload is not text.
    pub fn message_of(panic: &(dyn Any + Send)) -> &str {
        panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied()).unwrap_or("")
    }
}
