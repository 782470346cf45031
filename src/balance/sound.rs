//! How an entry sounds. Code makes the sound, so a new entry needs no files.

use bevy::reflect::Reflect;

use crate::schema::{Limits, Or};

/// A note that slides from one pitch to another as it dies away.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// Its timbre.
    #[reflect(@Or("Pure"))]
    pub voice: Voice,
    /// Its pitch at first, Hz.
    #[reflect(@Limits(20.0, 8000.0), @Or("440"))]
    pub from: f32,
    /// Its pitch at last, Hz.
    #[reflect(@Limits(20.0, 8000.0), @Or("440"))]
    pub to: f32,
    /// Seconds.
    #[reflect(@Limits(0.02, 2.0), @Or("0.2"))]
    pub seconds: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    /// A sine.
    Pure,
    /// Odd harmonics, like a reed.
    Hollow,
    /// All harmonics, like a string.
    Bright,
    /// A sine with a wide vibrato.
    Warble,
    /// Noise, filtered at the pitch.
    Rush,
}
