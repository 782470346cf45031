//! Every test, in one binary.

mod arena;
mod builds;
mod commands;
mod content;
mod crowd;
mod docs;
mod errors;
mod golden;
mod grammar;
mod lab;
mod layers;
mod measuring;
mod odds;
mod offers;
mod packs;
mod powers;
mod range;
mod records;
mod reload;
mod reports;
mod saves;
mod saving;
mod scenarios;
mod shop;
mod soak;
#[cfg(feature = "window")]
mod sound;
mod speed_is_damage;
mod split_files;
mod stepping;
mod stored;
mod support;
mod survival;
mod terrain;
mod warnings;
mod watching;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
mod worked_values;
