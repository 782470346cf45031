//! The game without a player: bots, batches of runs, what they come to, and benchmarks.

mod batch;
mod bot;
mod horde;
pub mod latency;
mod outcome;
mod packing;
mod provenance;
mod range;
pub mod report;
mod sim;
pub mod stats;
mod strain;
pub mod study;
pub mod table;

pub use batch::{Arm, Batch, Player, play_batches};
pub use bot::{Bot, BotKind};
pub use horde::{Horde, HordeResult, MOST_IN_A_HORDE};
pub use outcome::{RunResult, WaveLine};
pub use packing::{Packing, quantile};
pub use provenance::Provenance;
pub use range::{Course, Drill, Range, Score, Target};
pub use sim::{guarded, simulate};
pub use strain::Strain;
