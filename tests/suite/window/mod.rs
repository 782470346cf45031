//! The window: the real one under Xvfb, and the whole app with no picture.

mod debugging;
mod designing;
mod desktop;
mod play;
mod screens;
mod sharing;
mod stage;
mod truth;
