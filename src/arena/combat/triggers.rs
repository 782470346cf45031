//! Turns cues, such as a hit or a kill, into procs: uses of the actions that answer them. A proc runs on the next tick.
//!
//! A proc remembers the procs that led to it, and none of those is set off again by what it does. So two perks that
//! answer hits cannot keep each other going. A kill starts afresh, since a body dies only once.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    actions::{AttackCount, pay_and_aim, prepare_attack, wind_up},
    effects::EffectRunner,
    rolls::CombatRng,
    targeting::{Fighters, Occasion},
};
use crate::{
    arena::{
        attack::{Attack, Lineage, PreparedAction},
        body::action_slots::{Actions, Slot, Windup},
        caps::CapUsage,
        clock::WaveClock,
        identity::{Serial, Side},
    },
    balance::{Cue, Subject, Trigger},
    rules::ticks,
};

/// Something that has happened to a body.
#[derive(Reflect)]
struct RaisedCue {
    body: Entity,
    cue: Cue,
    occasion: Occasion,
    lineage: Lineage,
}

/// The cues that have been raised in this tick, in order.
#[derive(Resource, Reflect, Default)]
pub struct Cues(Vec<RaisedCue>);

impl Cues {
    /// Whether no cue waits.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Raises a cue with no lineage, which any action may answer. `other` is the other body involved.
    pub fn raise(&mut self, body: Entity, cue: Cue, other: Option<Entity>) {
        self.raise_on(body, cue, Occasion { other, ..default() }, Lineage::default());
    }

    /// Raises a cue that `attack` has brought about. The procs that led to the attack do not answer it.
    pub fn raise_by(&mut self, attack: &Attack, body: Entity, cue: Cue, other: Option<Entity>) {
        self.raise_on(
            body,
            cue,
            Occasion { other, source: Some(attack.source), multiplier: None },
            attack.lineage.clone(),
        );
    }

    /// Raises a cue that the procs of `lineage` do not answer.
    pub fn raise_on(&mut self, body: Entity, cue: Cue, occasion: Occasion, lineage: Lineage) {
        self.0.push(RaisedCue { body, cue, occasion, lineage });
    }
}

/// A use that has been set off and waits for its tick.
#[derive(Reflect, Clone, Debug)]
pub struct Proc {
    /// The action, already paid for and aimed.
    pub action: PreparedAction,
    /// The wind-up of a dead user. A living user's wind-up runs in its slot instead.
    pub windup: Option<Windup>,
    /// Whether the proc follows up a hit by its user, so that the safe time which that hit began does not stop it.
    follows_a_hit: bool,
}

/// The procs that wait to run, oldest first.
#[derive(Resource, Reflect, Default, Deref)]
pub struct Procs(Vec<Proc>);

/// Raises `Cue::WaveStart` on the wave's first tick for each body that has actions, oldest first.
pub fn cue_wave_start(clock: Res<WaveClock>, mut cues: ResMut<Cues>, bodies: Query<(Entity, &Serial), With<Actions>>) {
    if clock.tick == 1 {
        for (body, _) in bodies.iter().sort::<&Serial>() {
            cues.raise(body, Cue::WaveStart, None);
        }
    }
}

/// Turns this tick's cues into procs. It runs before `despawn_dead`, so that a death can still set something off.
pub fn queue_procs(
    mut procs: ResMut<Procs>,
    mut cues: ResMut<Cues>,
    mut users: Query<&mut Actions>,
    mut fighters: Fighters,
    (mut rng, mut count): (ResMut<CombatRng>, ResMut<AttackCount>),
    mut usage: ResMut<CapUsage>,
) {
    for raised in cues.0.drain(..) {
        let Ok(mut actions) = users.get_mut(raised.body) else { continue };
        let answers = |slot: &Slot| slot.action.when == Trigger::On(raised.cue) && slot.windup.is_none();
        if !actions.iter().any(answers) {
            continue;
        }
        for slot in actions.iter_mut().filter(|slot| answers(slot)) {
            let is_full = procs.len() >= fighters.balance.rules.caps.effects_per_tick as usize;
            if is_full && !fighters.balance.brings_a_boss(&slot.action.effects) {
                usage.skipped.effects += 1;
            } else {
                procs.0.extend(set_off(&mut fighters, &mut rng, &mut count, slot, &raised));
            }
        }
    }
}

/// Begins the slot's action in answer to a cue, if it can. Gives the proc, unless the slot holds it for a wind-up.
fn set_off(
    fighters: &mut Fighters,
    rng: &mut CombatRng,
    count: &mut AttackCount,
    slot: &mut Slot,
    raised: &RaisedCue,
) -> Option<Proc> {
    let user = fighters.bodies.get(raised.body).ok()?;
    let who = user.identity.who;
    let is_alive = user.health.is_alive();
    let foe = raised.occasion.other.and_then(|other| Some((other, fighters.bodies.get(other).ok()?)));
    let foe = foe.filter(|(_, foe)| foe.identity.who.side() != who.side());
    let dead = match raised.cue {
        Cue::Death => Some(user.identity),
        Cue::Kill => foe.as_ref().map(|(_, foe)| foe.identity),
        _ => None,
    };
    let mints_late = dead.is_some_and(|dead| !dead.is_late);
    let subject = match slot.action.on {
        Subject::User => None,
        Subject::Other => Some(foe.map(|(entity, foe)| (entity, foe.position.now))?),
    };
    let delay = ticks(slot.action.windup);
    if raised.lineage.contains(who.serial, slot.key) || (delay > 0 && is_alive && fighters.is_stunned(raised.body)) {
        return None;
    }
    let aim = pay_and_aim(fighters, rng, raised.body, slot, &raised.occasion)?;
    let mut action = prepare_attack(fighters, rng, count, raised.body, slot, aim)?;
    action.attack.lineage = raised.lineage.then(who.serial, slot.key);
    action.attack.mints_late = mints_late;
    if let Some((subject, at)) = subject {
        action = PreparedAction { subject, at, aim: (at - action.at).normalize_or(aim), ..action };
    }
    if delay > 0 && is_alive {
        wind_up(fighters, raised.body, slot, action.aim, delay);
        slot.pending = Some(Arc::new(action));
        return None;
    }
    let windup = (delay > 0).then(|| Windup::new(action.aim, delay));
    let follows_a_hit = delay == 0 && matches!(raised.cue, Cue::Hit | Cue::Crit | Cue::Steal);
    Some(Proc { action, windup, follows_a_hit })
}

/// Sets the player's safe time to `ticks`, and gives the ticks that were left.
fn replace_safe_time(fighters: &mut Fighters, ticks: u32) -> u32 {
    let player = fighters.grid.player().and_then(|player| fighters.bodies.get_mut(player.entity).ok());
    player.map_or(0, |mut player| std::mem::replace(&mut player.health.safe_ticks, ticks))
}

/// Carries out the waiting procs, except those whose wind-up has not ended.
pub fn run_procs(mut procs: ResMut<Procs>, mut runner: EffectRunner) {
    procs.0.retain_mut(|proc| {
        if proc.windup.as_mut().is_some_and(|windup| !windup.advance()) {
            return true;
        }
        if proc.follows_a_hit && proc.action.attack.who.side() == Side::Enemies {
            // The player's safe time is lifted for the proc. Afterwards the longer of the old and the new applies.
            let before = replace_safe_time(&mut runner.fighters, 0);
            runner.perform(&proc.action);
            let after = replace_safe_time(&mut runner.fighters, 0);
            replace_safe_time(&mut runner.fighters, before.max(after));
        } else {
            runner.perform(&proc.action);
        }
        false
    });
}
