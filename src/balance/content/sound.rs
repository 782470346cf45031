//! How an entry sounds. Code makes the sound, so a new entry needs no files.

use bevy::reflect::Reflect;

use crate::schema::{DefaultValue, Limits};

/// A note that slides from one pitch to another as it dies away.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// The timbre of the note.
    #[reflect(@DefaultValue("Pure"))]
    pub voice: Voice,
    /// The pitch at the start, in Hz.
    #[reflect(@Limits(20.0, 8000.0), @DefaultValue("440"))]
    pub from: f32,
    /// The pitch at the end, in Hz.
    #[reflect(@Limits(20.0, 8000.0), @DefaultValue("440"))]
    pub to: f32,
    /// The length of the note in seconds.
    #[reflect(@Limits(0.02, 2.0), @DefaultValue("0.2"))]
    pub seconds: f32,
}

/// The timbre of a sound.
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
