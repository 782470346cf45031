//! Plays the game without a person or a window, and measures the results.
//!
//! `bots` choose the steps, and `runs` has them play batches of seeds. `study` compares batches on the same seeds, and
//! `report` makes a page of them, both from the estimates in `stats` and the tables in `table`. `measuring` and
//! the `range` find what one build does, and `bench` times the simulation. The browser has only those two and the bots.

#[cfg(desktop)]
pub mod bench;
mod bots;
pub mod measuring;
mod range;
#[cfg(desktop)]
pub mod report;
#[cfg(desktop)]
mod runs;
#[cfg(desktop)]
pub mod stats;
#[cfg(desktop)]
pub mod study;
#[cfg(desktop)]
pub mod table;

#[cfg(desktop)]
pub use self::runs::{
    batch::{Arm, Batch, PlayedBy, play_batches},
    outcome::{RunResult, WaveLine},
    provenance::Provenance,
    sim::{guarded, simulate},
};
pub use self::{
    bots::{Bot, BotKind},
    range::{DummyCourse, FiringRange, RangeScore, RangeSetup, RangeTarget},
};
