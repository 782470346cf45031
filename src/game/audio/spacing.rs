//! Keeps a hundred hits as quiet as a few, by starting only one note of each group at a time.

use bevy::platform::collections::HashMap;

use super::effects::{SoundEffect, SoundGroup};

/// The least time between the starts of two notes of one group, in seconds.
const GAP: f64 = 0.05;

/// When each group's latest note started, in seconds.
#[derive(Default)]
pub struct Spacing(HashMap<SoundGroup, f64>);

impl Spacing {
    /// Keeps the loudest of each group's `effects`, unless a note of that group has only just started.
    pub fn thin_out(&mut self, effects: &mut Vec<SoundEffect>, now: f64) {
        effects.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        effects.retain(|effect| {
            let started = self.0.entry(effect.kind).or_insert(f64::MIN);
            let is_free = now - *started >= GAP;
            if is_free {
                *started = now;
            }
            is_free
        });
    }
}
