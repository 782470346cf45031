//! Plays the game without a person or a window, and measures the results.
//!
//! `bots` choose the steps, and `runs` has them play batches of seeds. `study` compares batches on the same seeds, and
//! `report` makes a page of them, both from the estimates in `stats` and the tables in `table`. `range` measures one
//! build's damage, and `bench` times the simulation.

pub mod bench;
mod bots;
mod range;
pub mod report;
mod runs;
pub mod stats;
pub mod study;
pub mod table;

pub use self::{
    bots::{Bot, BotKind},
    range::{DummyCourse, FiringRange, RangeScore, RangeSetup, RangeTarget},
    runs::{
        batch::{Arm, Batch, PlayedBy, play_batches},
        outcome::{RunResult, WaveLine},
        provenance::Provenance,
        sim::{guarded, simulate},
    },
};
