//! Looks at a wave from outside, and changes it between ticks.
//!
//! `statistics` counts each tick's events into `counters` and `damage_by_source`, and `checksum` hashes the state.
//! `reflection` and `snapshot` show the debugger every field and what a system did to it. `edit` and `reload` are the
//! only changes that do not come from a system.

pub mod checksum;
pub mod counters;
pub mod damage_by_source;
pub mod edit;
pub mod reflection;
pub mod reload;
pub mod snapshot;
pub mod statistics;
