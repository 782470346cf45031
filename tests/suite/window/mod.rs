//! The real window under Xvfb.

mod designing;
mod desktop;
mod play;
