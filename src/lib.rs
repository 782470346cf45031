//! Headlong, a wave-survival game in which speed is damage.
//!
//! Each module uses only those listed before it. `docs/architecture.md` is the map.

// A test holds the same for the `pub` items that do not leave the crate.
#![warn(missing_docs)]

pub mod disk;

pub mod schema;

pub mod rules;

pub mod balance;

pub mod run;

pub mod arena;

pub mod playthrough;

pub mod record;

pub mod lab;

#[cfg(feature = "window")]
pub mod game;

#[cfg(feature = "window")]
pub mod tools;

#[cfg(desktop)]
pub mod cli;

#[cfg(browser)]
pub mod web;
