//! The screens after a wave, in order: its summary, crates and level-ups, and the shop, or else the end of the run.
//!
//! They only show the `Run`. Each choice is a `Command` that goes to the session, as a bot's does.

pub mod ending;
pub mod item;
pub mod reward;
pub mod shop;
pub mod summary;
