//! Sounds, synthesised from the balance's numbers as they play.

use std::{f32::consts::TAU, time::Duration};

use bevy::{
    audio::{AddAudioSource, ChannelCount, SampleRate, Source},
    math::ops,
    prelude::*,
};

use super::{
    Frame,
    session::{News, Session},
};
use crate::{
    arena::{ArenaEvent, Side},
    balance::{Giver, Sound, Voice},
    run::Dice,
};

const RATE: u32 = 44_100;
/// With this many at this height, the mix cannot clip.
const MOST_AT_ONCE: usize = 5;
const PEAK: f32 = 1.0 / MOST_AT_ONCE as f32;
/// Seconds in which a note swells, so that it does not click.
const ATTACK: f32 = 0.005;

const GAIN: Sound = Sound { voice: Voice::Pure, from: 1320.0, to: 1980.0, seconds: 0.14 };
const LOSS: Sound = Sound { voice: Voice::Hollow, from: 520.0, to: 170.0, seconds: 0.35 };
const RIVAL: Sound = Sound { voice: Voice::Bright, from: 147.0, to: 196.0, seconds: 0.7 };

#[derive(Asset, TypePath)]
pub struct Note(pub Sound);

pub struct Samples {
    sound: Sound,
    played: u32,
    /// In turns.
    phase: f32,
    filtered_noise: f32,
    dice: Dice,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let (Sound { voice, from, to, seconds }, time) = (self.sound, self.played as f32 / RATE as f32);
        let share = Some(time / seconds).filter(|share| *share < 1.0)?;
        let vibrato = if voice == Voice::Warble { 1.0 + 0.12 * ops::sin(TAU * 18.0 * time) } else { 1.0 };
        let step = from * ops::powf(to / from, share) * vibrato / RATE as f32;
        (self.played, self.phase) = (self.played + 1, (self.phase + step).fract());
        let harmonics = |numbers: [f32; 3]| {
            numbers.iter().map(|number| ops::sin(TAU * self.phase * number) / number).sum::<f32>() / 1.5
        };
        let wave = match voice {
            Voice::Pure | Voice::Warble => ops::sin(TAU * self.phase),
            Voice::Hollow => harmonics([1.0, 3.0, 5.0]),
            Voice::Bright => harmonics([1.0, 2.0, 3.0]),
            Voice::Rush => {
                let follows = (TAU * step).min(1.0);
                self.filtered_noise += (self.dice.between(-1.0, 1.0) - self.filtered_noise) * follows;
                self.filtered_noise / follows.sqrt()
            }
        };
        Some(wave.clamp(-1.0, 1.0) * PEAK * (time / ATTACK).min(1.0) * (1.0 - share) * (1.0 - share))
    }
}

impl Source for Samples {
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
        Some(Duration::from_secs_f32(self.sound.seconds))
    }
}

impl Decodable for Note {
    type Decoder = Samples;

    fn decoder(&self) -> Samples {
        Samples { sound: self.0, played: 0, phase: 0.0, filtered_noise: 0.0, dice: Dice::new(0) }
    }
}

/// With no sound device Bevy never ends a sound, so each has a time of its own, in seconds since launch.
#[derive(Component)]
struct EndsAt(f32);

pub fn plugin(app: &mut App) {
    app.add_audio_source::<Note>().add_systems(Update, play.in_set(Frame::Show));
}

fn sound_of(session: &Session, event: &ArenaEvent) -> Option<Sound> {
    match *event {
        ArenaEvent::Used { giver: Giver::Power(id), .. } => session.balance().powers.get(id).map(|power| power.sound),
        ArenaEvent::Stole { victim, .. } => Some(if victim.side() == Side::Player { LOSS } else { GAIN }),
        ArenaEvent::Spawned { who, .. } => super::view::rival(session.balance(), who).map(|_| RIVAL),
        _ => None,
    }
}

fn play(
    mut commands: Commands,
    mut news: MessageReader<News>,
    session: Res<Session>,
    time: Res<Time<Real>>,
    mut notes: ResMut<Assets<Note>>,
    playing: Query<(Entity, &EndsAt)>,
) {
    let now = time.elapsed_secs();
    playing.iter().filter(|(_, ends)| ends.0 < now).for_each(|(entity, _)| commands.entity(entity).despawn());
    let mut sounds: Vec<Sound> = news
        .read()
        .filter_map(|news| if let News::Event(event) = news { sound_of(&session, event) } else { None })
        .collect();
    sounds.dedup();
    for sound in
        sounds.into_iter().take(if session.is_attract() { 0 } else { MOST_AT_ONCE.saturating_sub(playing.count()) })
    {
        commands.spawn((AudioPlayer(notes.add(Note(sound))), EndsAt(now + sound.seconds + 0.1)));
    }
}
