//! What moves: bodies, their weapons and shots, and the player's trail and aim.
//!
//! Each is painted between its places in the last two ticks, so that motion is smooth at any frame rate.

pub mod aim;
pub mod bodies;
pub mod rivals;
pub mod shots;
pub mod trail;
pub mod weapons;
