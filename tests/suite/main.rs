//! Every test, in one binary.

mod commands;
mod crowd;
mod docs;
mod errors;
mod layers;
mod odds;
mod powers;
mod range;
mod records;
mod reload;
mod saving;
mod scenarios;
mod speed_is_damage;
mod stepping;
mod support;
mod survival;
mod terrain;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worked_values;
