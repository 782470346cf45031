//! The window: the real one under Xvfb, and the whole app with no picture.

mod debugging;
mod designing;
mod desktop;
mod passing_on;
mod play;
mod screens;
mod sharing;
mod stage;
mod system;
mod truth;
