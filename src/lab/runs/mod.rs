//! Has bots play whole runs without a window, alone or in batches, and sums each run up as a `RunResult`.
//!
//! A tester's record comes to the same kind of result, so reports treat both alike.

pub mod batch;
pub mod outcome;
pub mod provenance;
pub mod sim;
