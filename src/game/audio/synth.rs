//! One note, made sample by sample from the balance's numbers.

use std::f32::consts::TAU;

use bevy::math::ops;
use kira::{Frame, info::Info};

use super::effects::SoundEffect;
use crate::{
    balance::{Sound, Voice},
    run::SeededRng,
};

/// The amplitude of a note at full gain.
const PEAK: f32 = 0.2;
/// The seconds over which a note fades in, so that it does not click.
const ATTACK: f32 = 0.005;

/// One note, which slides from one pitch to another as it fades.
pub struct Note {
    sound: Sound,
    gain: f32,
    /// The seconds that have been played.
    age: f64,
    /// The position within the wave's period, from 0 to 1.
    phase: f32,
    filtered_noise: f32,
    rng: SeededRng,
}

impl kira::sound::Sound for Note {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill_with(|| Frame::from_mono(self.next_sample(dt).unwrap_or_default() * self.gain));
    }

    fn finished(&self) -> bool {
        self.age >= self.sound.seconds.into()
    }
}

impl Note {
    /// Starts a note at its first sample.
    pub fn new(SoundEffect { sound, gain, .. }: SoundEffect) -> Self {
        Self { sound, gain, age: 0.0, phase: 0.0, filtered_noise: 0.0, rng: SeededRng::new(0) }
    }

    /// Gives the next sample at full gain, which lasts `dt` seconds, or `None` once the note has ended.
    pub fn next_sample(&mut self, dt: f64) -> Option<f32> {
        let Sound { voice, from, to, seconds } = self.sound;
        let time = self.age as f32;
        self.age += dt;
        let share = Some(time / seconds).filter(|share| *share < 1.0)?;
        let vibrato = if voice == Voice::Warble { 1.0 + 0.12 * ops::sin(TAU * 18.0 * time) } else { 1.0 };
        let step = from * ops::powf(to / from, share) * vibrato * dt as f32;
        self.phase = (self.phase + step).fract();
        let harmonics = |numbers: [f32; 3]| {
            numbers.iter().map(|number| ops::sin(TAU * self.phase * number) / number).sum::<f32>() / 1.5
        };
        let wave = match voice {
            Voice::Pure | Voice::Warble => ops::sin(TAU * self.phase),
            Voice::Hollow => harmonics([1.0, 3.0, 5.0]),
            Voice::Bright => harmonics([1.0, 2.0, 3.0]),
            Voice::Rush => {
                // This is white noise through a low-pass filter at the note's pitch, scaled back up in loudness.
                let follows = (TAU * step).min(1.0);
                self.filtered_noise += (self.rng.between(-1.0, 1.0) - self.filtered_noise) * follows;
                self.filtered_noise / follows.sqrt()
            }
        };
        Some(wave.clamp(-1.0, 1.0) * PEAK * (time / ATTACK).min(1.0) * (1.0 - share) * (1.0 - share))
    }
}
