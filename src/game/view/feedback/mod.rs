//! What the arena's events look like. Each file keeps a small pool of animations, which it fills from `PlayEvent`s.

pub mod numbers;
pub mod sparks;
pub mod steals;
