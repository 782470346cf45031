//! The ground, and what lies or is marked on it. These are painted first, under the bodies.
//!
//! Only the lattice's ripples are kept from frame to frame. The rest is read from the arena as it is painted.

pub mod drops;
pub mod ground;
pub mod lattice;
pub mod telegraphs;
pub mod traps;
pub mod zones;
