//! The measurements behind `headlong bench`.
//!
//! `horde` times ticks of the real arena with a horde in it, to which `stress` can add shots and blasts.
//! `rapier_baseline` moves the same crowd in plain Rapier, and `packing` measures how well either keeps it apart.
//! `latency` times the tools that a designer waits for.

pub mod horde;
pub mod latency;
pub mod packing;
pub mod rapier_baseline;
pub mod stress;
