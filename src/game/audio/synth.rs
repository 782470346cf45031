//! One note, made sample by sample from the balance's numbers.

use std::f32::consts::TAU;

use bevy::math::ops;

use crate::{
    balance::{Sound, Voice},
    run::SeededRng,
};

/// The sample rate in hertz.
pub const RATE: u32 = 44_100;
/// The amplitude of a note at full gain.
const PEAK: f32 = 0.2;
/// The seconds over which a note fades in, so that it does not click.
const ATTACK: f32 = 0.005;

/// The samples of one note, which slides from one pitch to another as it fades.
pub struct Samples {
    sound: Sound,
    played: u32,
    /// The position within the wave's period, from 0 to 1.
    phase: f32,
    filtered_noise: f32,
    rng: SeededRng,
}

impl Samples {
    /// Starts a note at its first sample.
    pub fn new(sound: Sound) -> Self {
        Self { sound, played: 0, phase: 0.0, filtered_noise: 0.0, rng: SeededRng::new(0) }
    }

    /// Gives the seconds that have been played.
    pub fn age(&self) -> f32 {
        self.played as f32 / RATE as f32
    }

    /// Gives the share of the note that is still to play, from 1 down to 0.
    pub fn left(&self) -> f32 {
        1.0 - self.age() / self.sound.seconds
    }
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let Sound { voice, from, to, seconds } = self.sound;
        let time = self.age();
        let share = Some(time / seconds).filter(|share| *share < 1.0)?;
        let vibrato = if voice == Voice::Warble { 1.0 + 0.12 * ops::sin(TAU * 18.0 * time) } else { 1.0 };
        let step = from * ops::powf(to / from, share) * vibrato / RATE as f32;
        self.played += 1;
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
