//! Finds bodies by place, and keeps the crowd from overlapping. The crowd is every body that Rapier does not move.
//!
//! Each tick sorts all bodies into the `grid`. `separation` then pushes neighbours gently apart, `shoving` clears the
//! way of large bodies, and `depenetration` parts the few pairs that are still deep in each other. All three move
//! bodies without changing their `Velocity`, so a push never adds to a hit's speed.

pub mod depenetration;
pub mod grid;
pub mod separation;
pub mod shoving;
