//! Sound: one endless stream, into which notes are mixed as they come.

mod mixer;
mod notes;
mod synth;

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    prelude::*,
};
pub use mixer::Mixer;
pub use notes::{Kind, Note};
pub use synth::{RATE, Samples};

use super::{
    Frame,
    profile::Profile,
    session::{News, Session},
};

/// Samples that are mixed at a time, which is 6 ms.
const BLOCK: usize = 256;

#[derive(Asset, TypePath, Clone, Default)]
struct Shared(Arc<Mutex<Mixer>>);

#[derive(Resource)]
struct Desk(Shared);

struct Stream {
    mixer: Shared,
    block: std::array::IntoIter<f32, BLOCK>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.block.len() == 0 {
            let mut mixer = self.mixer.0.lock().unwrap_or_else(PoisonError::into_inner);
            self.block = std::array::from_fn(|_| mixer.next_sample()).into_iter();
        }
        self.block.next()
    }
}

impl Source for Stream {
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

impl Decodable for Shared {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { mixer: self.clone(), block: [0.0; BLOCK].into_iter() }
    }
}

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Shared>()
        .add_message::<Note>()
        .add_systems(Startup, start)
        .add_systems(Update, play.in_set(Frame::Show));
}

fn start(mut commands: Commands, mut streams: ResMut<Assets<Shared>>) {
    let mixer = Shared::default();
    commands.spawn(AudioPlayer(streams.add(mixer.clone())));
    commands.insert_resource(Desk(mixer));
}

fn play(
    (mut news, mut asked): (MessageReader<News>, MessageReader<Note>),
    (session, profile, desk): (Res<Session>, Res<Profile>, Res<Desk>),
    mut level: Local<u32>,
) {
    let (balance, settings) = (session.balance(), profile.settings);
    let mut notes: Vec<Note> = asked.read().copied().collect();
    let (now, _) = balance.rules.levels.progress(session.play().experience());
    let mut has_risen = std::mem::replace(&mut *level, now) < now;
    for news in news.read().filter(|_| !session.is_attract()) {
        has_risen &= !news.is_a_cut();
        notes.extend(match news {
            News::Event(event) => Note::of(balance, event),
            News::WaveCleared => Some(Note::CLEARED),
            _ => None,
        });
    }
    notes.extend((has_risen && !session.is_attract()).then_some(Note::LEVEL_UP));
    let mut mixer = desk.0.0.lock().unwrap_or_else(PoisonError::into_inner);
    for note in notes {
        let share = (settings.volume
            * if note.kind == Kind::Menu { settings.menu_volume } else { settings.combat_volume })
            as f32
            / 1e4;
        // The ear hears about the square root of a gain.
        mixer.play(Note { gain: note.gain * share * share * 2.0, ..note });
    }
}
