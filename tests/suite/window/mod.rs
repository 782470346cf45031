//! The real window under Xvfb.

mod desktop;
mod play;
