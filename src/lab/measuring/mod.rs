//! Measures what a build does in the real arena, and says so on cards.
//!
//! A `measurement` plays one short trial. `cache` keeps the results by build, and can spread a measurement over frames.
//! `card` has the lines that the shop, the codex and `explain` show, some of which wait for a `figure`.

mod measurement;

mod cache;

mod figure;

pub mod card;

pub use self::{
    cache::{Build, Measurements, SHORTEST_SLICE},
    figure::Figure,
    measurement::Measured,
};
