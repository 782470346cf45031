//! The real window under Xvfb.

mod debugging;
mod designing;
mod desktop;
mod play;
