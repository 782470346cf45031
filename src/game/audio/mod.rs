//! The game's sound, all of which is synthesised as it plays.
//!
//! `effects` picks a note for each event, and `spacing` thins those out. `synth` makes a note's samples on the audio
//! thread, where `kira` mixes them into the stream that `speaker` keeps open.

mod effects;
mod spacing;
mod speaker;
mod synth;

use bevy::prelude::*;

pub use self::{
    effects::{SoundEffect, SoundGroup},
    spacing::Spacing,
    speaker::{Playing, Speaker, main_track},
    synth::Note,
};
use super::{
    frame::Frame,
    session::{events::PlayEvent, pacing::Playback},
    storage::profile::Profile,
};

/// Opens the sound device, and plays each frame's sounds.
pub fn plugin(app: &mut App) {
    app.init_resource::<Speaker>().add_message::<SoundEffect>().add_systems(Update, play.in_set(Frame::Show));
}

/// Plays the requested effects and the sounds of this frame's events, at the player's volume.
fn play(
    (mut play_events, mut asked): (MessageReader<PlayEvent>, MessageReader<SoundEffect>),
    (session, profile, time): (Playback, Res<Profile>, Res<Time<Real>>),
    mut speaker: ResMut<Speaker>,
    (mut level, mut spacing): (Local<u32>, Local<Spacing>),
) {
    let balance = session.balance();
    let settings = profile.settings;
    let mut effects: Vec<SoundEffect> = asked.read().copied().collect();
    let (now, _) = balance.rules.levels.progress(session.play().experience());
    let mut has_risen = std::mem::replace(&mut *level, now) < now;
    for played in play_events.read().filter(|_| !session.is_attract()) {
        has_risen &= !played.is_a_cut();
        effects.extend(match played {
            PlayEvent::Arena(event) => SoundEffect::of(balance, event),
            PlayEvent::WaveCleared => Some(SoundEffect::CLEARED),
            _ => None,
        });
    }
    effects.extend((has_risen && !session.is_attract()).then_some(SoundEffect::LEVEL_UP));
    spacing.thin_out(&mut effects, time.elapsed_secs_f64());
    speaker.keep_open();
    for effect in effects {
        let group_volume = if effect.kind == SoundGroup::Menu { settings.menu_volume } else { settings.combat_volume };
        let share = (settings.volume * group_volume) as f32 / 1e4;
        // The ear hears about the square root of a gain.
        speaker.play(SoundEffect { gain: effect.gain * share * share * 2.0, ..effect });
    }
}
