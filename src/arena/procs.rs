//! Actions that something sets off. They take effect on the next tick.
//!
//! A proc remembers the procs that led to it, and none of those is set off again by what it does. So two perks that
//! answer hits cannot keep each other going. A kill starts afresh, since a body dies only once.

use bevy::prelude::*;

use super::{combat::Combat, effects::Use, *};
use crate::{
    balance::{Cue, Subject, Trigger},
    rules::ticks,
    run::ActionKey,
};

/// The procs that led to an attack, latest first. It is empty for an action that goes by its clock or a press.
#[derive(Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Lineage(Option<Arc<(Serial, ActionKey, Lineage)>>);

impl Lineage {
    /// Whether that action of that body is among them.
    pub fn contains(&self, user: Serial, key: ActionKey) -> bool {
        std::iter::successors(self.0.as_ref(), |link| link.2.0.as_ref()).any(|link| (link.0, link.1) == (user, key))
    }
}

/// Something that has happened to a body.
#[derive(Reflect)]
struct RaisedCue {
    body: Entity,
    cue: Cue,
    other: Option<Entity>,
    lineage: Lineage,
}

/// What has happened this tick.
#[derive(Resource, Reflect, Default)]
pub struct Cues(Vec<RaisedCue>);

impl Cues {
    /// Raises a cue that no earlier proc is held against.
    pub fn raise(&mut self, body: Entity, cue: Cue, other: Option<Entity>) {
        self.0.push(RaisedCue { body, cue, other, lineage: Lineage::default() });
    }

    /// Raises a cue that `attack` has brought about.
    pub fn raise_by(&mut self, attack: &Attack, body: Entity, cue: Cue, other: Option<Entity>) {
        self.0.push(RaisedCue { body, cue, other, lineage: attack.lineage.clone() });
    }
}

/// A use that has been set off and waits for its tick.
#[derive(Reflect, Clone, Debug)]
pub struct Proc {
    pub action: Use,
    /// It is present while the dead user's wind-up runs. A living user's runs in its slot.
    pub windup: Option<Windup>,
    /// It follows up a hit of its user's, so the safe time that this hit began does not stop it.
    follows_a_hit: bool,
}

/// The uses that wait, oldest first.
#[derive(Resource, Reflect, Default, Deref)]
pub struct Procs(Vec<Proc>);

pub fn cue_wave_start(clock: Res<WaveClock>, mut cues: ResMut<Cues>, bodies: Query<(Entity, &Serial), With<Actions>>) {
    if clock.tick == 1 {
        bodies.iter().sort::<&Serial>().for_each(|(body, _)| cues.raise(body, Cue::WaveStart, None));
    }
}

/// Runs before the dead are buried, so that a death can still set something off.
pub fn queue_procs(mut procs: ResMut<Procs>, mut users: Query<&mut Actions>, mut combat: Combat) {
    for raised in std::mem::take(&mut combat.cues.0) {
        let Ok(mut actions) = users.get_mut(raised.body) else { continue };
        let answers = |slot: &Slot| slot.action.when == Trigger::On(raised.cue) && slot.windup.is_none();
        if !actions.iter().any(answers) {
            continue;
        }
        for slot in actions.iter_mut().filter(|slot| answers(slot)) {
            let is_full = procs.len() >= combat.book.rules.caps.effects_per_tick as usize;
            if is_full && !combat.book.brings_a_boss(&slot.action.effects) {
                combat.tally.skipped_effects += 1;
            } else {
                procs.0.extend(combat.set_off(slot, &raised));
            }
        }
    }
}

impl Combat<'_, '_> {
    /// Begins the slot's action in answer to a cue, if it can. Gives the proc, unless the slot holds it for a wind-up.
    fn set_off(&mut self, slot: &mut Slot, raised: &RaisedCue) -> Option<Proc> {
        let user = self.bodies.get(raised.body).ok()?;
        let (who, is_alive) = (user.identity.who, user.health.is_alive());
        let foe = raised.other.and_then(|other| Some((other, self.bodies.get(other).ok()?)));
        let foe = foe.filter(|(_, foe)| foe.identity.who.side() != who.side());
        let dead = match raised.cue {
            Cue::Death => Some(user.identity),
            Cue::Kill => foe.as_ref().map(|(_, foe)| foe.identity),
            _ => None,
        };
        let is_earned = dead.is_some_and(|dead| !dead.is_late);
        let subject = match slot.action.on {
            Subject::User => None,
            Subject::Other => Some(foe.map(|(entity, foe)| (entity, foe.position.now))?),
        };
        let delay = ticks(slot.action.windup);
        if raised.lineage.contains(who.serial, slot.key) || (delay > 0 && is_alive && self.is_stunned(raised.body)) {
            return None;
        }
        let aim = self.begin(raised.body, slot)?;
        let mut action = self.attack(raised.body, slot, aim)?;
        action.attack.lineage = Lineage(Some(Arc::new((who.serial, slot.key, raised.lineage.clone()))));
        action.attack.mints_late = is_earned;
        if let Some((subject, at)) = subject {
            action = Use { subject, at, aim: (at - action.at).normalize_or(aim), ..action };
        }
        if delay > 0 && is_alive {
            self.wind_up(raised.body, slot, action.aim, delay);
            slot.pending = Some(Arc::new(action));
            return None;
        }
        let windup = (delay > 0).then(|| Windup::new(action.aim, delay));
        let follows_a_hit = delay == 0 && matches!(raised.cue, Cue::Hit | Cue::Crit | Cue::Steal);
        Some(Proc { action, windup, follows_a_hit })
    }

    /// Swaps the player's safe time for `ticks`.
    fn replace_safe_time(&mut self, ticks: u32) -> u32 {
        let player = self.grid.player.and_then(|player| self.bodies.get_mut(player.entity).ok());
        player.map_or(0, |mut player| std::mem::replace(&mut player.health.safe_ticks, ticks))
    }
}

pub fn run_procs(mut procs: ResMut<Procs>, mut combat: Combat) {
    procs.0.retain_mut(|proc| {
        if proc.windup.as_mut().is_some_and(|windup| !windup.advance()) {
            return true;
        }
        if proc.follows_a_hit && proc.action.attack.who.side() == Side::Enemies {
            let before = combat.replace_safe_time(0);
            combat.perform(&proc.action);
            let after = combat.replace_safe_time(0);
            combat.replace_safe_time(before.max(after));
        } else {
            combat.perform(&proc.action);
        }
        false
    });
}
