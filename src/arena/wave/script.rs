//! Brings a wave's scripted spawns on time, and keeps track of them across reloads.

use bevy::prelude::*;

use super::marks::{MarkPlacer, PlacementRng};
use crate::{
    arena::{
        clock::WaveClock,
        setup::{ActiveBalance, Setup},
    },
    balance::{EnemyId, Renames, Scripted},
};

/// The progress of the wave's `scripted` list.
#[derive(Resource, Reflect, Clone, Debug, Default)]
pub struct ScriptProgress {
    /// The progress of each entry of the list, in the list's order.
    pub entries: Vec<ScriptedProgress>,
    /// The entries that had come when a reload removed them, kept so that undoing the edit does not repeat them.
    removed: Vec<ScriptedProgress>,
}

/// How much of one scripted spawn has come.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct ScriptedProgress {
    /// The time of the spawn in seconds, as the list has it.
    at: f32,
    enemy: EnemyId,
    /// How many of its enemies have been sent in so far.
    pub come: u32,
}

impl ScriptProgress {
    /// Takes on a list that a reload may have reordered, retimed, lengthened or cut.
    ///
    /// An entry continues the earlier one of the same enemy that is nearest in time, with the nearest pairs made first.
    pub(crate) fn follow(&mut self, list: &[Scripted], renames: &Renames) {
        let listed = self.entries.len();
        let renamed = |old: ScriptedProgress| Some(ScriptedProgress { enemy: renames.of(old.enemy), ..old });
        let mut earlier: Vec<Option<ScriptedProgress>> =
            self.entries.drain(..).chain(self.removed.drain(..)).map(renamed).collect();
        // List the candidate pairs. An entry that an earlier reload removed pairs only with one at the very same time.
        let mut pairs = Vec::new();
        for (new, spawn) in list.iter().enumerate() {
            for (old, progress) in earlier.iter().flatten().enumerate() {
                if progress.enemy == spawn.enemy && (old < listed || progress.at == spawn.at) {
                    pairs.push(((progress.at - spawn.at).abs(), progress.come.abs_diff(spawn.count), new, old));
                }
            }
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        // Take the best pairs first, and use each earlier entry at most once.
        let mut come: Vec<Option<u32>> = vec![None; list.len()];
        for (.., new, old) in pairs {
            come[new] = come[new].or_else(|| earlier[old].take().map(|progress| progress.come));
        }
        for (spawn, come) in list.iter().zip(come) {
            self.entries.push(ScriptedProgress { at: spawn.at, enemy: spawn.enemy, come: come.unwrap_or(0) });
        }
        self.removed = earlier.into_iter().flatten().filter(|progress| progress.come > 0).collect();
    }
}

/// Marks the scripted spawns that are due.
pub fn follow_script(
    mut script: ResMut<ScriptProgress>,
    mut rng: ResMut<PlacementRng>,
    (setup, clock, balance): (Res<Setup>, Res<WaveClock>, Res<ActiveBalance>),
    mut placer: MarkPlacer,
) {
    let wave = balance.planet(setup.run.stage).wave(setup.run.stage.wave);
    for (spawn, progress) in wave.scripted.iter().zip(&mut script.entries).filter(|_| setup.spawning) {
        if clock.progress() >= spawn.at / wave.duration && progress.come < spawn.count {
            placer.mark(spawn.enemy, spawn.count - progress.come, None, &mut rng);
            progress.come = spawn.count;
        }
    }
}
