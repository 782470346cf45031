//! What a designer writes: the types behind each balance file.
//!
//! A type is its own schema, so a field's doc comment is also its line in the reference and in the tuning panel. Weapons,
//! powers and touches are shorthand for an `Action`, which is the only thing that the arena runs.

pub mod action;
pub mod amount;
pub mod body;
pub mod catalog;
pub mod emission;
pub mod ids;
pub mod look;
pub mod pair;
pub mod planet;
pub mod power;
pub mod sound;
pub mod weapon;
pub mod zone;
