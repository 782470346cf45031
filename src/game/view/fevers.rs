//! The fevers that disturb the player's view. Each comes and goes gently, so nothing flashes.

use bevy::{math::ops, prelude::*};

use crate::{
    arena::Quirks,
    balance::Quirk,
    game::{session::Session, settings::Comfort},
    rules::TICK,
};

/// Seconds in which a fever takes hold or lets go.
const EASE: f32 = 0.5;

/// How far each has taken hold, from 0 to 1.
#[derive(Resource, Default)]
pub struct Fevers {
    coarse: f32,
    dizzy: f32,
    short_sighted: f32,
    /// Seconds of play.
    time: f32,
    is_calm: bool,
}

pub fn take_hold(session: Res<Session>, comfort: Comfort, time: Res<Time<Real>>, mut fevers: ResMut<Fevers>) {
    let Fevers { coarse, dizzy, short_sighted, .. } = &mut *fevers;
    for (hold, quirk) in [(coarse, Quirk::Coarse), (dizzy, Quirk::Dizzy), (short_sighted, Quirk::ShortSighted)] {
        let has_it = session.is_live() && session.arena().player::<Quirks>().has(quirk);
        *hold = (*hold + time.delta_secs() / if has_it { EASE } else { -EASE }).clamp(0.0, 1.0);
    }
    (fevers.time, fevers.is_calm) = (session.now() * TICK, comfort.is_calm());
}

impl Fevers {
    /// Points along the side of one block of the picture.
    pub fn block(&self) -> f32 {
        1.0 + self.coarse * if self.is_calm { 2.0 } else { 7.0 }
    }

    /// Radians by which the view leans.
    pub fn sway(&self) -> f32 {
        if self.is_calm { 0.0 } else { self.dizzy * 0.11 * ops::sin(self.time * 2.2) }
    }

    /// Turns colours about the grey axis, which keeps their sum.
    pub fn hue(&self) -> Mat3 {
        let drift = if self.is_calm { 0.0 } else { 0.8 * ops::sin(self.time * 1.3) };
        Mat3::from_axis_angle(Vec3::ONE.normalize(), self.dizzy * (2.1 + drift))
    }

    /// How much is seen of a foe that is `surplus` metres beyond the player's short sight.
    pub fn clarity(&self, surplus: f32) -> f32 {
        1.0 - self.short_sighted * (surplus / 1.5).clamp(0.0, if self.is_calm { 0.7 } else { 1.0 })
    }
}
