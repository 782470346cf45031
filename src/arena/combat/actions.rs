//! Decides when a body uses an action, by its cooldown, Aura cost, conditions, aim and wind-up.

use bevy::{ecs::query::QueryFilter, prelude::*};

use super::{
    effects::EffectRunner,
    rolls::{CombatRng, Roll},
    targeting::{Fighters, Occasion},
};
use crate::{
    arena::{
        attack::{Attack, PreparedAction},
        body::{
            Body,
            action_slots::{Actions, Slot, Windup},
            ally::PlayerSide,
            motion::Position,
        },
        crowd::grid::GridBody,
        identity::{Serial, Side},
    },
    balance::{Aim, Condition, Cue, Form, Trigger},
    rules::ticks,
};

type Users<'w, 's, F> =
    Query<'w, 's, (Entity, &'static Serial, &'static Position, &'static Body, &'static mut Actions), F>;

/// Runs the cooldowns of the player and its allies, and uses what is ready.
pub fn use_player_actions(users: Users<With<PlayerSide>>, mut runner: EffectRunner, mut count: ResMut<AttackCount>) {
    use_actions(users, &mut runner, &mut count, Side::Player);
}

/// Runs the enemies' cooldowns, and uses what is ready.
pub fn use_enemy_actions(users: Users<Without<PlayerSide>>, mut runner: EffectRunner, mut count: ResMut<AttackCount>) {
    use_actions(users, &mut runner, &mut count, Side::Enemies);
}

/// Advances the cooldowns of `users`, who are on `side`, and then runs the slots that are due, oldest body first.
fn use_actions<F: QueryFilter>(mut users: Users<F>, runner: &mut EffectRunner, count: &mut AttackCount, side: Side) {
    // The enemies have so few foes that an idle one far from all of them can be skipped.
    let few_foes = (side == Side::Enemies).then_some(&runner.fighters.grid.players_side[..]);
    let mut due = Vec::new();
    for (entity, &serial, position, body, actions) in &mut users {
        let is_beyond = |reach: f32| {
            let apart = |foe: &GridBody| foe.radius + body.radius + reach;
            few_foes.is_some_and(|foes| {
                foes.iter().all(|foe| foe.at.distance_squared(position.now) > apart(foe) * apart(foe))
            })
        };
        if !actions.is_changed() && actions.rests_beyond.is_some_and(is_beyond) {
            continue;
        }
        let actions = actions.into_inner();
        actions.rests_beyond = actions.iter().try_fold(0.0_f32, |most, slot| Some(most.max(slot.rests_beyond()?)));
        for (index, slot) in actions.iter_mut().enumerate() {
            if slot.windup.is_none() {
                slot.cooldown.advance(slot.rate);
                let waits = !slot.cooldown.is_ready() || (slot.pressed.is_none() && !slot.action.goes_by_its_clock());
                if waits || (slot.action.aim == Aim::NearestFoe && is_beyond(slot.reach)) {
                    continue;
                }
            }
            due.push((serial, index, entity));
        }
    }
    due.sort_unstable();
    for (_, index, entity) in due {
        if let Ok((.., mut actions)) = users.get_mut(entity) {
            actions.rests_beyond = None;
            run_slot(runner, count, entity, &mut actions[index]);
        }
    }
}

/// How many attacks the wave has had. Each attack takes the next number.
#[derive(Resource, Reflect, Default)]
pub struct AttackCount(pub u64);

/// Runs a slot that is due: its wind-up if one has begun, or else as many uses as its cooldown allows.
fn run_slot(runner: &mut EffectRunner, count: &mut AttackCount, user: Entity, slot: &mut Slot) {
    if runner.fighters.is_stunned(user) {
        slot.windup = None;
        slot.pending = None;
        return;
    }
    if let Some(windup) = &mut slot.windup {
        if windup.advance() {
            let aim = windup.aim;
            slot.windup = None;
            match slot.pending.take() {
                Some(pending) if runner.fighters.is_alive(user) => runner.perform(&pending),
                _ => use_now(runner, count, user, slot, aim),
            }
        }
        return;
    }
    while runner.fighters.is_alive(user)
        && let Some(aim) = pay_and_aim(&mut runner.fighters, &mut runner.rng, user, slot, &Occasion::default())
    {
        let is_telegraphed = slot.action.when == Trigger::Press
            && runner.fighters.bodies.get(user).is_ok_and(|body| !body.is_intent_driven);
        let ticks =
            ticks(if is_telegraphed { runner.fighters.balance.rules.rival_telegraph } else { slot.action.windup });
        if ticks == 0 {
            use_now(runner, count, user, slot, aim);
            continue;
        }
        if is_telegraphed {
            // A rival keeps moving, since some powers spend its speed.
            slot.windup = Some(Windup::new(aim, ticks));
        } else {
            wind_up(&mut runner.fighters, user, slot, aim, ticks);
        }
        return;
    }
}

/// Holds the user still, facing along `aim`, until the slot's wind-up ends.
pub fn wind_up(fighters: &mut Fighters, user: Entity, slot: &mut Slot, aim: Vec2, ticks: u32) {
    slot.windup = Some(Windup::new(aim, ticks));
    if let Ok(mut body) = fighters.bodies.get_mut(user) {
        body.motion.halt(ticks);
        body.motion.heading = aim;
    }
}

/// Prepares the slot's action and carries it out at once, if the user is alive.
fn use_now(runner: &mut EffectRunner, count: &mut AttackCount, user: Entity, slot: &mut Slot, aim: Vec2) {
    if runner.fighters.is_alive(user)
        && let Some(action) = prepare_attack(&runner.fighters, &mut runner.rng, count, user, slot, aim)
    {
        if slot.key.is_a_weapons_attack() {
            let occasion = Occasion { source: Some(slot.key.source), ..default() };
            runner.log.cues.raise_on(user, Cue::Attack, occasion, default());
        }
        runner.perform(&action);
    }
}

/// If the action can be used now, spends its cooldown and its Aura, and gives its aim.
pub fn pay_and_aim(
    fighters: &mut Fighters,
    rng: &mut CombatRng,
    user: Entity,
    slot: &mut Slot,
    occasion: &Occasion,
) -> Option<Vec2> {
    let action = &*slot.action;
    while slot.cooldown.is_ready() {
        let body = fighters.bodies.get(user).ok()?;
        if body.aura.0 < action.aura || !fighters.meets(user, &action.only_if, occasion) {
            return None;
        }
        let mut other = occasion.other;
        let aim = match action.aim {
            Aim::Ahead | Aim::NearestFoe if action.when == Trigger::Press => {
                let press = slot.pressed.take()?;
                slot.distance = press.distance;
                press.aim
            }
            Aim::Ahead => body.motion.heading,
            Aim::NearestFoe => {
                let is_a_touch = matches!(action.form(), Some(Form::Touch { .. }));
                let foe = if is_a_touch {
                    fighters.touchable_foe(user, slot.reach)?
                } else {
                    fighters.visible_foe(user, slot.reach)?
                };
                other = other.or(Some(foe.entity));
                let seen = match is_a_touch || body.is_intent_driven {
                    true => foe.at,
                    false => body.quirks.perceive(body.position.now, foe.at, &fighters.balance.rules.quirks)?,
                };
                slot.distance = Some(seen.distance(body.position.now));
                (seen - body.position.now).normalize_or(body.motion.heading)
            }
        };
        if !action.only_if_other.is_empty() && !fighters.meets(other?, &action.only_if_other, occasion) {
            return None;
        }
        if action.clock.is_some() {
            slot.cooldown.spend();
        }
        let serial = body.identity.who.serial;
        let passes = |(position, condition): (usize, &Condition)| match *condition {
            Condition::Chance(percent) => rng.roll(serial, slot.key, Roll::Condition(position), percent),
            _ => true,
        };
        if action.only_if.iter().chain(&action.only_if_other).enumerate().all(passes)
            && action.count_one(&mut slot.count)
        {
            fighters.bodies.get_mut(user).ok()?.aura.0 -= action.aura;
            return Some(aim);
        }
        // An action without a clock gets one roll for each cue. One with a clock rolls again while it is ready.
        if action.clock.is_none() {
            break;
        }
    }
    None
}

/// Makes the attack for one use of the slot, and rolls once for whether all its hits are critical.
pub fn prepare_attack(
    fighters: &Fighters,
    rng: &mut CombatRng,
    count: &mut AttackCount,
    user: Entity,
    slot: &mut Slot,
    aim: Vec2,
) -> Option<PreparedAction> {
    let body = fighters.bodies.get(user).ok()?;
    let numbers =
        fighters.balance.rules.attack(&slot.action.base_numbers, slot.stats.as_deref().unwrap_or(body.totals));
    slot.used = Some((fighters.clock.tick, aim));
    count.0 += 1;
    let who = body.identity.who;
    let source = body.ally.filter(|_| who.side() == Side::Player).map_or(slot.key.source, |ally| ally.source);
    let attack = Attack {
        crit: rng.roll(who.serial, slot.key, Roll::Crit, numbers.crit_chance),
        distance: slot.distance,
        steal: slot.action.steal,
        number: count.0,
        ..Attack::new(user, who, source, numbers, slot.reach, body.origins.clone())
    };
    Some(PreparedAction { attack, action: slot.action.clone(), subject: user, at: body.position.now, aim })
}
