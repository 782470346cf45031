//! Moves bodies: from where each wants to go, to its velocity, to its new position.
//!
//! The intent, or a brain with the flow field, writes a body's `Steer`. `walking` makes that a velocity and moves the
//! crowd, and `physics` has Rapier move the few rigid bodies. Velocities are then fixed for all of the tick's hits.

pub mod allies;
pub mod brains;
pub mod flow_field;
pub mod physics;
pub mod steering;
pub mod walking;
