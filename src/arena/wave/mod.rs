//! Brings enemies into a wave, takes the dead out of it, and decides when it ends.
//!
//! The `lottery`, the wave's `script` and `Spawn` effects ask for enemies, which `marks` shows on the ground and then
//! lands. `deploying` brings allies. `population` counts them against the caps. `death` takes them off the field and
//! leaves `drops`. `verdict` ends the wave.

pub mod boss_ground;
pub mod death;
pub mod deploying;
pub mod drops;
pub mod lottery;
pub mod marks;
pub mod population;
pub mod script;
pub mod verdict;
