//! The fevers that disturb the player's view. Each comes and goes gently, so nothing flashes.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::Quirks,
    balance::Quirk,
    game::{comfort::Comfort, session::pacing::Playback},
    rules::TICK,
};

/// The seconds in which a fever fades in or out.
const EASE: f32 = 0.5;

/// How far each fever has faded in, from 0 to 1.
#[derive(Resource, Default)]
pub struct Fevers {
    coarse: f32,
    dizzy: f32,
    short_sighted: f32,
    /// The seconds of play in this wave.
    time: f32,
    /// Whether the comfort settings ask for a calm picture.
    is_calm: bool,
}

/// Fades each fever in while the player has its quirk, and out otherwise.
pub fn take_hold(playback: Playback, comfort: Comfort, time: Res<Time<Real>>, mut fevers: ResMut<Fevers>) {
    let Fevers { coarse, dizzy, short_sighted, .. } = &mut *fevers;
    for (hold, quirk) in [(coarse, Quirk::Coarse), (dizzy, Quirk::Dizzy), (short_sighted, Quirk::ShortSighted)] {
        let has_it = playback.is_live() && playback.arena().player::<Quirks>().has(quirk);
        *hold = (*hold + time.delta_secs() / if has_it { EASE } else { -EASE }).clamp(0.0, 1.0);
    }
    fevers.time = playback.now() * TICK;
    fevers.is_calm = comfort.is_calm();
}

impl Fevers {
    /// Gives the side of one block of the pixelated picture, in points. Without the fever that is 1.
    pub fn block(&self) -> f32 {
        1.0 + self.coarse * if self.is_calm { 2.0 } else { 7.0 }
    }

    /// Gives the angle in radians by which the view leans.
    pub fn sway(&self) -> f32 {
        if self.is_calm { 0.0 } else { self.dizzy * 0.11 * ops::sin(self.time * 2.2) }
    }

    /// Gives the matrix that turns colours about the grey axis, which keeps the sum of their channels.
    pub fn hue(&self) -> Mat3 {
        let drift = if self.is_calm { 0.0 } else { 0.8 * ops::sin(self.time * 1.3) };
        Mat3::from_axis_angle(Vec3::ONE.normalize(), self.dizzy * (2.1 + drift))
    }

    /// Gives how much is seen of a foe that is `surplus` metres beyond the player's short sight, from 0 to 1.
    pub fn clarity(&self, surplus: f32) -> f32 {
        1.0 - self.short_sighted * (surplus / 1.5).clamp(0.0, if self.is_calm { 0.7 } else { 1.0 })
    }
}
