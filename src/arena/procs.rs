//! Actions that something sets off. They wait for the next tick, so no chain is endless.

use bevy::prelude::*;

use super::{combat::Combat, effects::Use, *};
use crate::balance::{Cue, Subject, Trigger};

/// What has happened to whom this tick, and the other party to it.
#[derive(Resource, Reflect, Default)]
pub struct Cues(Vec<(Entity, Cue, Option<Entity>)>);

impl Cues {
    pub fn raise(&mut self, body: Entity, cue: Cue, other: Option<Entity>) {
        self.0.push((body, cue, other));
    }
}

#[derive(Resource, Reflect, Default)]
pub struct Procs(Vec<Use>);

pub fn cue_wave_start(clock: Res<WaveClock>, mut cues: ResMut<Cues>, bodies: Query<(Entity, &Serial), With<Actions>>) {
    if clock.tick == 1 {
        bodies.iter().sort::<&Serial>().for_each(|(body, _)| cues.raise(body, Cue::WaveStart, None));
    }
}

/// Runs before the dead are buried, so that a death can still set something off.
pub fn queue_procs(mut procs: ResMut<Procs>, mut users: Query<&mut Actions>, mut combat: Combat) {
    for (user, cue, other) in std::mem::take(&mut combat.cues.0) {
        let Ok(mut actions) = users.get_mut(user) else { continue };
        if actions.iter().all(|slot| slot.action.when != Trigger::On(cue)) {
            continue;
        }
        let other = other.and_then(|other| Some((other, combat.bodies.get(other).ok()?.position.now)));
        for slot in actions.iter_mut().filter(|slot| slot.action.when == Trigger::On(cue)) {
            let subject = other.filter(|_| slot.action.on == Subject::Other);
            if procs.0.len() >= combat.book.rules.caps.effects_per_tick as usize {
                combat.tally.skipped_effects += 1;
            } else if (subject.is_some() || slot.action.on == Subject::User)
                && let Some(aim) = combat.begin(user, slot)
                && let Some(own) = combat.attack(user, slot, aim)
            {
                procs.0.push(match subject {
                    Some((subject, at)) => Use { subject, at, aim: (at - own.at).normalize_or(aim), ..own },
                    None => own,
                });
            }
        }
    }
}

pub fn run_procs(mut procs: ResMut<Procs>, mut combat: Combat) {
    for proc in procs.0.drain(..) {
        combat.perform(&proc);
    }
}
