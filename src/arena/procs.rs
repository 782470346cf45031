//! Actions that something sets off. They wait for the next tick, so no chain is endless.

use bevy::prelude::*;

use super::{combat::Combat, effects::Use, *};
use crate::balance::{Cue, Trigger};

/// What has happened to whom this tick.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Cues(Vec<(Entity, Cue)>);

#[derive(Resource, Reflect, Default)]
pub struct Procs(Vec<Use>);

/// Runs before the dead are buried, so that a death can still set something off.
pub fn queue_procs(mut procs: ResMut<Procs>, mut users: Query<&mut Actions>, mut combat: Combat) {
    for (user, cue) in std::mem::take(&mut combat.cues.0) {
        let Ok(mut actions) = users.get_mut(user) else { continue };
        for slot in actions.iter_mut().filter(|slot| slot.action.when == Trigger::On(cue)) {
            if procs.0.len() >= combat.book.rules.caps.effects_per_tick as usize {
                combat.tally.skipped_effects += 1;
            } else if let Some(aim) = combat.begin(user, slot) {
                procs.0.extend(combat.attack(user, slot, aim));
            }
        }
    }
}

pub fn run_procs(mut procs: ResMut<Procs>, mut combat: Combat) {
    for proc in procs.0.drain(..) {
        combat.perform(&proc);
    }
}
