//! A wave's scripted spawns, and how many of each have come.

use bevy::prelude::*;

use super::{spawning::Marker, *};
use crate::balance::{EnemyId, Scripted};

/// The progress of the wave's `scripted` list.
#[derive(Resource, Reflect, Clone, Debug, Default)]
pub struct Script {
    /// There is one for each entry of the list, in its order.
    pub entries: Vec<Progress>,
    /// These had come when a reload removed them. They are kept so that undoing the edit does not repeat them.
    removed: Vec<Progress>,
}

/// How much of one scripted spawn has come.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Progress {
    at: f32,
    enemy: EnemyId,
    pub come: u32,
}

impl Script {
    /// Takes on a list that a reload may have reordered, retimed, lengthened or cut.
    ///
    /// An entry continues the earlier one of the same enemy that is nearest in time, with the nearest pairs made first.
    pub(super) fn follow(&mut self, list: &[Scripted], renames: &Renames) {
        let listed = self.entries.len();
        let renamed = |old: Progress| Some(Progress { enemy: renames.of(old.enemy), ..old });
        let mut earlier: Vec<Option<Progress>> =
            self.entries.drain(..).chain(self.removed.drain(..)).map(renamed).collect();
        let mut pairs = Vec::new();
        for (new, spawn) in list.iter().enumerate() {
            for (old, progress) in earlier.iter().flatten().enumerate() {
                if progress.enemy == spawn.enemy && (old < listed || progress.at == spawn.at) {
                    pairs.push(((progress.at - spawn.at).abs(), progress.come.abs_diff(spawn.count), new, old));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut come: Vec<Option<u32>> = vec![None; list.len()];
        for (.., new, old) in pairs {
            come[new] = come[new].or_else(|| earlier[old].take().map(|progress| progress.come));
        }
        let progress = |(spawn, come): (&Scripted, Option<u32>)| Progress {
            at: spawn.at,
            enemy: spawn.enemy,
            come: come.unwrap_or(0),
        };
        self.entries = list.iter().zip(come).map(progress).collect();
        self.removed = earlier.into_iter().flatten().filter(|progress| progress.come > 0).collect();
    }
}

/// Marks the scripted spawns that are due.
pub fn follow_script(
    mut script: ResMut<Script>,
    mut dice: ResMut<spawning::Scatter>,
    (setup, clock, book): (Res<Setup>, Res<WaveClock>, Res<Book>),
    mut marker: Marker,
) {
    let wave = book.planet(setup.run.stage).wave(setup.run.stage.wave);
    for (spawn, progress) in wave.scripted.iter().zip(&mut script.entries).filter(|_| setup.spawning) {
        if clock.progress() >= spawn.at / wave.duration && progress.come < spawn.count {
            marker.mark(spawn.enemy, spawn.count - progress.come, None, &mut dice);
            progress.come = spawn.count;
        }
    }
}
