//! Runs combat, from the decision to attack to the damage that the attack deals.
//!
//! A cooldown (`actions`), a press (`powers`) or a cue (`triggers`) begins an attack, `targeting` finds its foe, and
//! `effects` carries it out. An effect strikes at once, or sends out something that strikes later: `melee`, `shots`,
//! `traps` or `zones`. A strike that lands goes on to `stealing`, `damage` and `statuses`. Damage applies at once, so a
//! body that one hit has killed is dead for the next.

pub mod actions;
pub mod damage;
pub mod effects;
pub mod links;
pub mod melee;
pub mod movement_cues;
pub mod powers;
pub mod rolls;
pub mod shots;
pub mod statuses;
pub mod stealing;
pub mod targeting;
pub mod traps;
pub mod triggers;
pub mod zones;
