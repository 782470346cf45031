//! The game without a player: bots, batches of runs and benchmarks.

mod bot;
mod horde;
pub mod latency;
mod packing;
mod range;
mod sim;

pub use bot::{Bot, BotKind};
pub use horde::{Horde, HordeResult, MOST_IN_A_HORDE};
pub use packing::Packing;
pub use range::{Course, Drill, Range, Score, Target};
pub use sim::{RunResult, simulate};
