//! When a body uses what it has: cooldowns, Aura, conditions, aim and wind-up.

use bevy::{ecs::query::QueryFilter, prelude::*};

use super::{combat::Combat, effects::Use, *};
use crate::{
    balance::{Action, Aim, Condition, Form, Giver, Trigger},
    rules::{Cooldown, Stats, ticks},
    run::ActionKey,
};

/// A body's weapons, touch and abilities.
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
pub struct Actions {
    #[deref]
    slots: Vec<Slot>,
    /// Metres from its foe beyond which a tick changes none of its slots, unless something else has changed them.
    #[reflect(ignore)]
    rests_beyond: Option<f32>,
}

#[derive(Reflect, Clone, Debug)]
pub struct Slot {
    pub key: ActionKey,
    pub action: Arc<Action>,
    pub cooldown: Cooldown,
    /// Progress in a tick, at the body's stats.
    pub rate: f64,
    /// Metres from the body's edge, at its stats.
    pub reach: f32,
    pub windup: Option<Windup>,
    /// What a cue has set off, while its wind-up runs.
    pub pending: Option<Arc<Use>>,
    /// This tick's press, until it is taken.
    pub pressed: Option<Aimed>,
    /// Metres to the point that the latest use was aimed at.
    pub distance: Option<f32>,
    /// The tick and the direction of its latest use.
    pub used: Option<(u32, Vec2)>,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Windup {
    /// Fixed as it begins, so that its mark on the ground does not lie.
    pub aim: Vec2,
    pub ticks_left: u32,
    pub ticks: u32,
}

impl Windup {
    pub(super) fn new(aim: Vec2, ticks: u32) -> Self {
        Self { aim, ticks_left: ticks, ticks }
    }

    /// Runs one tick, and says whether that ended it.
    pub(super) fn advance(&mut self) -> bool {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.ticks_left == 0
    }
}

impl Actions {
    /// Weapons begin ready, and abilities on full cooldown.
    pub(super) fn new(balance: &Balance, givers: &[Giver], stats: &Stats) -> Self {
        let slot = |giver: Giver, (index, action): (u32, &Arc<Action>)| Slot {
            key: ActionKey { giver, index },
            action: action.clone(),
            cooldown: if action.is_an_ability() { Cooldown::FULL } else { Cooldown::READY },
            rate: action.clock.map_or(1.0, |clock| Cooldown::rate(clock.seconds(&balance.rules, stats))),
            reach: balance.rules.reach(action.range, stats),
            windup: None,
            pending: None,
            pressed: None,
            distance: None,
            used: None,
        };
        let mut slots = Vec::with_capacity(givers.iter().map(|&giver| balance.actions(giver).len()).sum());
        for &giver in givers {
            slots.extend((0..).zip(balance.actions(giver)).map(|action| slot(giver, action)));
        }
        Self { slots, rests_beyond: None }
    }

    /// Pairs each slot with an earlier state of the same action. Two of one weapon pair in order.
    fn pair<'a, T>(
        &mut self,
        earlier: &'a [T],
        key: impl Fn(&T) -> ActionKey,
    ) -> impl Iterator<Item = (&mut Slot, &'a T)> {
        let mut unpaired: Vec<&T> = earlier.iter().collect();
        self.slots.iter_mut().filter_map(move |slot| {
            let position = unpaired.iter().position(|earlier| key(earlier).is_same_action(slot.key))?;
            Some((slot, unpaired.remove(position)))
        })
    }

    pub(super) fn resume(&mut self, carried: &[(ActionKey, Cooldown)]) {
        self.pair(carried, |carried| carried.0).for_each(|(slot, carried)| slot.cooldown = carried.1);
    }

    pub(super) fn continue_from(&mut self, earlier: &Self) {
        for (slot, earlier) in self.pair(earlier, |earlier| earlier.key) {
            (slot.cooldown, slot.windup, slot.distance, slot.used) =
                (earlier.cooldown, earlier.windup, earlier.distance, earlier.used);
            slot.pending = earlier.pending.clone();
        }
    }
}

impl Slot {
    fn rests_beyond(&self) -> Option<f32> {
        let is_idle = self.cooldown == Cooldown::READY && self.windup.is_none() && self.pressed.is_none();
        (is_idle && (!self.action.goes_by_its_clock() || self.action.aim == Aim::NearestFoe)).then_some(self.reach)
    }
}

type Users<'w, 's, F> =
    Query<'w, 's, (Entity, &'static Serial, &'static Position, &'static Body, &'static mut Actions), F>;

pub fn use_player_actions(users: Users<With<Player>>, combat: Combat) {
    use_actions(users, combat, None);
}

pub fn use_enemy_actions(users: Users<Without<Player>>, combat: Combat) {
    let player = combat.grid.player;
    use_actions(users, combat, player);
}

/// With only one foe, those far from it are ruled out as their cooldowns run.
fn use_actions<F: QueryFilter>(mut users: Users<F>, mut combat: Combat, only_foe: Option<Occupant>) {
    let mut due = Vec::new();
    for (entity, &serial, position, body, actions) in &mut users {
        let is_beyond = |reach: f32| {
            let apart = |foe: &Occupant| foe.radius + body.radius + reach;
            only_foe.as_ref().is_some_and(|foe| foe.at.distance_squared(position.now) > apart(foe) * apart(foe))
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
            combat.run_slot(entity, &mut actions[index]);
        }
    }
}

impl Combat<'_, '_> {
    fn run_slot(&mut self, user: Entity, slot: &mut Slot) {
        if self.is_stunned(user) {
            (slot.windup, slot.pending) = (None, None);
            return;
        }
        if let Some(windup) = &mut slot.windup {
            if windup.advance() {
                let aim = windup.aim;
                slot.windup = None;
                match slot.pending.take() {
                    Some(pending) if self.is_alive(user) => self.perform(&pending),
                    _ => self.use_now(user, slot, aim),
                }
            }
            return;
        }
        while self.is_alive(user)
            && let Some(aim) = self.begin(user, slot)
        {
            let is_rivals = slot.action.when == Trigger::Press
                && self.bodies.get(user).is_ok_and(|body| body.identity.who.side() == Side::Enemies);
            let ticks = ticks(if is_rivals { self.book.rules.rival_telegraph } else { slot.action.windup });
            if ticks == 0 {
                self.use_now(user, slot, aim);
                continue;
            }
            if is_rivals {
                // A rival keeps moving, since some powers spend its speed.
                slot.windup = Some(Windup::new(aim, ticks));
            } else {
                self.wind_up(user, slot, aim, ticks);
            }
            return;
        }
    }

    /// Holds the user still, facing along `aim`, until the slot's wind-up ends.
    pub(super) fn wind_up(&mut self, user: Entity, slot: &mut Slot, aim: Vec2, ticks: u32) {
        slot.windup = Some(Windup::new(aim, ticks));
        if let Ok(mut body) = self.bodies.get_mut(user) {
            body.motion.halt(ticks);
            body.motion.heading = aim;
        }
    }

    fn use_now(&mut self, user: Entity, slot: &mut Slot, aim: Vec2) {
        if self.is_alive(user)
            && let Some(attack) = self.attack(user, slot, aim)
        {
            self.perform(&attack);
        }
    }

    /// If the action can be used now, pays for it and gives its aim.
    pub(super) fn begin(&mut self, user: Entity, slot: &mut Slot) -> Option<Vec2> {
        let action = &*slot.action;
        while slot.cooldown.is_ready() {
            let body = self.bodies.get(user).ok()?;
            if body.aura.0 < action.aura || !action.only_if.iter().all(|&condition| self.holds(user, condition)) {
                return None;
            }
            let aim = match action.aim {
                _ if action.when == Trigger::Press => {
                    let press = slot.pressed.take()?;
                    slot.distance = press.distance;
                    press.aim
                }
                Aim::Ahead => body.motion.heading,
                Aim::NearestFoe => {
                    let touches = matches!(action.form(), Some(Form::Touch { .. }));
                    let foe =
                        if touches { self.touchable_foe(user, slot.reach) } else { self.visible_foe(user, slot.reach) };
                    let is_misled = !touches && body.identity.who.side() == Side::Enemies;
                    let seen = if is_misled {
                        body.quirks.perceive(body.position.now, foe?.at, &self.book.rules.quirks)?
                    } else {
                        foe?.at
                    };
                    slot.distance = Some(seen.distance(body.position.now));
                    (seen - body.position.now).normalize_or(body.motion.heading)
                }
            };
            if action.clock.is_some() {
                slot.cooldown.spend();
            }
            let mut rolls = action.only_if.iter().filter_map(|condition| match condition {
                Condition::Chance(percent) => Some(*percent),
                _ => None,
            });
            if rolls.all(|percent| self.dice.chance(percent)) {
                self.bodies.get_mut(user).ok()?.aura.0 -= action.aura;
                return Some(aim);
            }
            // Without a clock there is one roll for each cue.
            action.clock?;
        }
        None
    }

    pub(super) fn holds(&self, user: Entity, condition: Condition) -> bool {
        self.bodies.get(user).is_ok_and(|body| match condition {
            Condition::FoeWithin(metres) => {
                self.nearest_foe(user, metres, |foe| self.can_be_seen(foe.entity)).is_some()
            }
            Condition::SpeedAbove(speed) => body.velocity.length() > speed,
            Condition::SpeedBelow(speed) => body.velocity.length() < speed,
            Condition::PointsAbove(points) => body.purse.0 >= points,
            Condition::HealthAbove(percent) => body.health.current * 100.0 >= body.totals.full_health() * percent,
            Condition::HealthBelow(percent) => body.health.current * 100.0 < body.totals.full_health() * percent,
            Condition::Has(status) => body.statuses.has(status),
            Condition::Chance(_) => true,
        })
    }

    /// Makes the one attack of this use, and with it the one roll for a critical hit.
    pub(super) fn attack(&mut self, user: Entity, slot: &mut Slot, aim: Vec2) -> Option<Use> {
        let body = self.bodies.get(user).ok()?;
        let numbers = self.book.rules.attack(&slot.action.strike, body.totals);
        slot.used = Some((self.clock.tick, aim));
        self.tally.uses += 1;
        let attack = Attack {
            owner: user,
            who: body.identity.who,
            giver: slot.key.giver,
            numbers,
            origins: body.origins.clone(),
            crit: self.dice.chance(numbers.crit_chance),
            share: 1.0,
            reach: slot.reach,
            distance: slot.distance,
            steal: slot.action.steal,
            number: self.tally.uses,
            lineage: default(),
            mints_late: false,
        };
        Some(Use { attack, action: slot.action.clone(), subject: user, at: body.position.now, aim })
    }
}
