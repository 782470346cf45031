//! Finds bodies by place, and keeps the crowd from overlapping. The crowd is every body that Rapier does not move.
//!
//! Each tick sorts all bodies into the `grid`, and `separation` pushes neighbours gently apart. `shoving` lets the
//! player, rigid enemies and giants push the crowd aside. `depenetration` parts the few pairs that are still deep in
//! each other. None of them changes a `Velocity`, so a push never adds to a hit's speed.

pub mod depenetration;
pub mod grid;
pub mod separation;
pub mod shoving;
