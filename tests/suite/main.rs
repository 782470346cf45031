//! Every test, in one binary.

mod commands;
mod crowd;
mod layers;
mod odds;
mod scenarios;
mod speed_is_damage;
mod support;
mod terrain;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worked_values;
