//! Every test, in one binary.

mod commands;
mod content;
mod crowd;
mod docs;
mod errors;
mod lab;
mod layers;
mod odds;
mod offers;
mod powers;
mod range;
mod records;
mod reload;
mod saves;
mod saving;
mod scenarios;
mod shop;
mod soak;
#[cfg(feature = "window")]
mod sound;
mod speed_is_damage;
mod stepping;
mod stored;
mod support;
mod survival;
mod terrain;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worked_values;
