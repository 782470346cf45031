//! Adds notes together, and keeps a hundred hits as quiet as a few.

use super::{Note, synth::Samples};

const MOST_VOICES: usize = 10;
/// Seconds between two notes of one kind.
const GAP: f32 = 0.05;
/// No sample passes this.
const CEILING: f32 = 0.9;

struct Playing {
    note: Note,
    samples: Samples,
}

impl Playing {
    fn loudness(&self) -> f32 {
        self.note.gain * self.samples.left()
    }
}

#[derive(Default)]
pub struct Mixer(Vec<Playing>);

impl Mixer {
    /// Of the notes of one kind that come together, the loudest is heard.
    pub fn play(&mut self, note: Note) {
        let (new, is_full) = (Playing { note, samples: Samples::new(note.sound) }, self.0.len() >= MOST_VOICES);
        let displaced = match self.0.iter().position(|old| old.note.kind == note.kind && old.samples.age() < GAP) {
            Some(fresh) if self.0[fresh].samples.age() > 0.0 => return,
            Some(unheard) => Some(&mut self.0[unheard]),
            None if is_full => self.0.iter_mut().min_by(|a, b| a.loudness().total_cmp(&b.loudness())),
            None => return self.0.push(new),
        };
        if let Some(displaced) = displaced.filter(|displaced| displaced.loudness() < note.gain) {
            *displaced = new;
        }
    }

    pub fn next_sample(&mut self) -> f32 {
        let mut sum = 0.0;
        self.0.retain_mut(|voice| voice.samples.next().map(|sample| sum += sample * voice.note.gain).is_some());
        // Nearly straight for the usual sums, and rounded off for the largest.
        CEILING * sum / (1.0 + sum * sum).sqrt()
    }
}
