//! The options that make the picture easier on the eyes, from the settings and the command line together.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{launch::Launch, storage::profile::Profile};

/// Tells the view how much motion, shake and flashing the player wants.
#[derive(SystemParam)]
pub struct Comfort<'w> {
    profile: Res<'w, Profile>,
    launch: Res<'w, Launch>,
}

impl Comfort<'_> {
    /// Whether motion is to be reduced, by the settings or by the command line.
    pub fn is_calm(&self) -> bool {
        self.launch.reduced_motion || self.profile.settings.reduced_motion
    }

    /// Gives the strength of screen shake, from 0 to 1.
    pub fn shake(&self) -> f32 {
        if self.is_calm() { 0.0 } else { self.profile.settings.shake as f32 / 100.0 }
    }

    /// Gives the factor for the brightness of flashes: 1 if they are on, and 0 if they are off.
    pub fn flashes(&self) -> f32 {
        self.profile.settings.flashes.into()
    }

    /// Whether damage numbers are shown.
    pub fn shows_numbers(&self) -> bool {
        self.profile.settings.damage_numbers
    }
}
