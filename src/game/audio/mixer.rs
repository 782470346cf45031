//! Adds notes together, and keeps a hundred hits as quiet as a few.

use super::{effects::SoundEffect, synth::Samples};

/// The most notes that play at once.
const MOST_VOICES: usize = 10;
/// The least time between the starts of two notes of one group, in seconds.
const GAP: f32 = 0.05;
/// The amplitude that no mixed sample exceeds.
const CEILING: f32 = 0.9;

struct Playing {
    effect: SoundEffect,
    samples: Samples,
}

impl Playing {
    fn loudness(&self) -> f32 {
        self.effect.gain * self.samples.left()
    }
}

/// The notes that are playing.
#[derive(Default)]
pub struct Mixer(Vec<Playing>);

impl Mixer {
    /// Starts a note, unless one of its group has only just started.
    ///
    /// Of the notes of one group that come together, the loudest is heard. When the mixer is full, a new note replaces
    /// the quietest, if it is louder.
    pub fn play(&mut self, effect: SoundEffect) {
        let new = Playing { effect, samples: Samples::new(effect.sound) };
        let is_full = self.0.len() >= MOST_VOICES;
        let displaced = match self.0.iter().position(|old| old.effect.kind == effect.kind && old.samples.age() < GAP) {
            Some(fresh) if self.0[fresh].samples.age() > 0.0 => return,
            Some(unheard) => Some(&mut self.0[unheard]),
            None if is_full => self.0.iter_mut().min_by(|a, b| a.loudness().total_cmp(&b.loudness())),
            None => return self.0.push(new),
        };
        if let Some(displaced) = displaced.filter(|displaced| displaced.loudness() < effect.gain) {
            *displaced = new;
        }
    }

    /// Gives the next sample of the mix, and drops the notes that have ended.
    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.0.retain_mut(|voice| {
            let Some(sample) = voice.samples.next() else { return false };
            sum += sample * voice.effect.gain;
            true
        });
        // This soft limit is nearly linear for the usual sums, and flattens the largest.
        CEILING * sum / (1.0 + sum * sum).sqrt()
    }
}
