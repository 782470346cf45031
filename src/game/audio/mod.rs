//! The game's sound, all of which is synthesised as it plays.
//!
//! `effects` picks a note for each event, `synth` makes its samples, and `mixer` adds the notes together. Bevy plays
//! one endless stream, which reads from the mixer on the audio thread.

mod effects;
mod mixer;
mod synth;

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};

pub use self::{
    effects::{SoundEffect, SoundGroup},
    mixer::Mixer,
    synth::{RATE, Samples},
};
use super::{
    frame::Frame,
    session::{events::PlayEvent, pacing::Playback},
    storage::profile::Profile,
};

/// The number of samples that are mixed each time the mixer is locked, which is 6 ms of sound.
const BLOCK: usize = 256;

/// The mixer as an audio asset, which the game and the audio thread share.
#[derive(Asset, TypePath, Clone, Default)]
struct SharedMixer(Arc<Mutex<Mixer>>);

#[derive(Resource)]
struct MixerHandle(SharedMixer);

struct MixerStream {
    mixer: SharedMixer,
    block: std::array::IntoIter<f32, BLOCK>,
}

impl Iterator for MixerStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            let mut mixer = self.mixer.0.lock().unwrap_or_else(PoisonError::into_inner);
            self.block = std::array::from_fn(|_| mixer.next_sample()).into_iter();
        }
        self.block.next()
    }
}

impl Source for MixerStream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        ChannelCount::MIN
    }

    fn sample_rate(&self) -> SampleRate {
        const { SampleRate::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

impl Decodable for SharedMixer {
    type Decoder = MixerStream;

    fn decoder(&self) -> MixerStream {
        MixerStream { mixer: self.clone(), block: [0.0; BLOCK].into_iter() }
    }
}

/// Starts the stream, and plays each frame's sounds.
pub fn plugin(app: &mut App) {
    app.add_audio_source::<SharedMixer>()
        .add_message::<SoundEffect>()
        .add_systems(Startup, start)
        .add_systems(Update, play.in_set(Frame::Show));
}

fn start(mut commands: Commands, mut streams: ResMut<Assets<SharedMixer>>) {
    let mixer = SharedMixer::default();
    commands.spawn(AudioPlayer(streams.add(mixer.clone())));
    commands.insert_resource(MixerHandle(mixer));
}

/// Hands the mixer the requested effects and the sounds of this frame's events, at the player's volume.
fn play(
    (mut play_events, mut asked): (MessageReader<PlayEvent>, MessageReader<SoundEffect>),
    (session, profile, handle): (Playback, Res<Profile>, Res<MixerHandle>),
    mut level: Local<u32>,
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
    let mut mixer = handle.0.0.lock().unwrap_or_else(PoisonError::into_inner);
    for effect in effects {
        let group_volume = if effect.kind == SoundGroup::Menu { settings.menu_volume } else { settings.combat_volume };
        let share = (settings.volume * group_volume) as f32 / 1e4;
        // The ear hears about the square root of a gain.
        mixer.play(SoundEffect { gain: effect.gain * share * share * 2.0, ..effect });
    }
}
