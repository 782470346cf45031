//! Gives statuses, by an attack or by a stance, and runs the damage of those that burn.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    damage::{CombatLog, deal_damage},
    effects::EffectSite,
    targeting::Fighters,
};
use crate::{
    arena::{
        attack::Attack,
        body::{
            derived_stats::StaleStats,
            statuses::{ActiveStatus, Stances},
        },
        identity::{Serial, Who},
    },
    balance::{BURNS_A_SECOND, StatusId},
    rules::{TICKS_PER_SECOND, ticks},
};

/// The burns in progress, by body and status.
#[derive(Resource, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Clone, Debug)]
pub struct Burns(pub BTreeMap<(Serial, StatusId), Burn>);

/// One burning status on one body.
#[derive(Clone, Debug)]
pub struct Burn {
    /// The body that burns.
    pub body: Entity,
    /// The attacks that gave the status, each with its last tick. Each is weaker than the one before, and outlasts it.
    pub attacks: Vec<(Attack, u32)>,
    /// The tick on which the burn began, from which its pulses are counted.
    pub since: u32,
}

/// Gives the damage by which the attacks of a burn are ranked.
fn strength(attack: &Attack) -> f32 {
    attack.numbers.damage() * attack.share * if attack.crit { attack.numbers.crit_multiplier } else { 1.0 }
}

impl Burn {
    /// Adds an attack that burns through tick `until`, unless another is at least as strong for at least as long.
    pub fn add(&mut self, attack: &Attack, until: u32) {
        let own = strength(attack);
        if !self.attacks.iter().any(|(other, end)| strength(other) >= own && *end >= until) {
            self.attacks.retain(|(other, end)| strength(other) > own || *end > until);
            self.attacks.insert(self.attacks.partition_point(|(_, end)| *end < until), (attack.clone(), until));
        }
    }
}

/// Gives statuses to bodies.
#[derive(SystemParam)]
pub struct StatusApplier<'w> {
    burns: ResMut<'w, Burns>,
    stale: ResMut<'w, StaleStats>,
}

impl StatusApplier<'_> {
    /// Gives a status, or renews it and adds `stacks`. Returns who got it, or `None` if the body is gone.
    fn give(&mut self, fighters: &mut Fighters, entity: Entity, given: ActiveStatus) -> Option<Who> {
        let ActiveStatus { status, ticks, stacks } = given;
        let mut body = fighters.bodies.get_mut(entity).ok()?;
        let most = || fighters.balance.statuses.get(status).map_or(1, |status| status.max_stacks);
        match body.statuses.iter_mut().find(|active| active.status == status) {
            Some(active) => {
                active.ticks = active.ticks.max(ticks);
                if stacks > 0 && active.stacks < most() {
                    active.stacks = (active.stacks + stacks).min(most());
                    self.stale.push(entity);
                }
            }
            None => {
                body.statuses.push(ActiveStatus { stacks: stacks.clamp(1, most()), ..given });
                // Stats follow on the next tick, but the quirks of a shield or a leap must count for the rest of this
                // one.
                if let Some(status) = fighters.balance.statuses.get(status) {
                    body.quirks.extend(status.traits.quirks.iter().copied());
                }
                self.stale.push(entity);
            }
        }
        Some(body.identity.who)
    }

    /// Gives a status by an attack. If the status burns, it deals shares of that attack.
    pub fn inflict(
        &mut self,
        fighters: &mut Fighters,
        attack: &Attack,
        body: Entity,
        status: StatusId,
        seconds: f32,
        stacks: u32,
    ) -> Option<Who> {
        let target = self.give(fighters, body, ActiveStatus { status, ticks: ticks(seconds), stacks })?;
        if fighters.balance.statuses.get(status).is_some_and(|status| status.burns > 0.0) {
            let since = fighters.clock.tick;
            let burn = self.burns.0.entry((target.serial, status)).or_insert(Burn { body, attacks: Vec::new(), since });
            burn.add(attack, since + ticks(seconds));
        }
        Some(target)
    }

    /// Takes so many stacks of a status off a body, or all of them.
    pub fn remove(
        &mut self,
        fighters: &mut Fighters,
        entity: Entity,
        status: StatusId,
        stacks: Option<u32>,
    ) -> Option<()> {
        let mut body = fighters.bodies.get_mut(entity).ok()?;
        let active = body.statuses.iter_mut().find(|active| active.status == status)?;
        active.stacks = active.stacks.saturating_sub(stacks.unwrap_or(u32::MAX));
        body.statuses.retain(|active| active.stacks > 0);
        self.mark_stale(entity);
        Some(())
    }

    /// Has a body's stats derived again at the start of the next tick.
    pub fn mark_stale(&mut self, entity: Entity) {
        self.stale.push(entity);
    }
}

/// Renews the status of each stance whose conditions hold, for one tick at a time.
pub fn hold_stances(holders: Query<(Entity, &Serial, &Stances)>, mut fighters: Fighters, mut statuses: StatusApplier) {
    let mut holders: Vec<_> = holders.iter().collect();
    holders.sort_unstable_by_key(|(_, serial, _)| **serial);
    for (entity, _, stances) in holders {
        for stance in &stances.0 {
            if fighters.meets(entity, &stance.only_if, &default()) {
                statuses.give(&mut fighters, entity, ActiveStatus { status: stance.status, ticks: 1, stacks: 0 });
            }
        }
    }
}

/// Deals each burn's pulses, by its strongest attack, and forgets the burns that are over.
///
/// A pulse cannot be dodged, has no knockback, and raises only the cues of a kill.
pub fn burn(mut burns: ResMut<Burns>, mut fighters: Fighters, mut log: CombatLog) {
    let tick = fighters.clock.tick;
    burns.0.retain(|&(_, status), Burn { body, attacks, since }| {
        attacks.retain(|(_, until)| *until >= tick);
        let Ok(burning) = fighters.bodies.get(*body) else { return false };
        let Some(active) = burning.statuses.iter().find(|active| active.status == status) else { return false };
        let (at, stacks) = (burning.position.now, active.stacks);
        let Some(status) = fighters.balance.statuses.get(status) else { return false };
        let Some((strongest, _)) = attacks.first() else { return false };
        if (tick - *since).is_multiple_of(TICKS_PER_SECOND / BURNS_A_SECOND) && tick > *since {
            let share = status.burns * stacks as f32 / BURNS_A_SECOND as f32;
            let site = EffectSite { body: Some(*body), ..EffectSite::ground(at, Vec2::ZERO) };
            deal_damage(&mut fighters, &mut log, strongest, site, share);
        }
        true
    });
}
