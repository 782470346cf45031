//! Takes a hit off a body's health, and reports it. `Rules::hit` has the formula.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    effects::EffectSite,
    targeting::{Fighters, Occasion},
    triggers::Cues,
};
use crate::{
    arena::{
        attack::Attack,
        body::vitals::Fate,
        events::{ArenaEvent, Events},
        hit::Hit,
    },
    balance::{Cue, Quirk},
    rules::{Approach, SPEED_LIMIT},
};

/// The events and cues to which combat reports what has happened.
#[derive(SystemParam)]
pub struct CombatLog<'w> {
    /// The events, which the view and the statistics read.
    pub events: ResMut<'w, Events>,
    /// The cues, which set off other actions.
    pub cues: ResMut<'w, Cues>,
}

/// Deals `share` of the attack to the body at `site`, and raises the cues of a hit.
pub fn land_hit(fighters: &mut Fighters, log: &mut CombatLog, attack: &Attack, site: EffectSite, share: f32) {
    let Some((target, fate, multiplier)) = deal_damage(fighters, log, attack, site, share) else { return };
    let other = Some(attack.owner).filter(|&owner| owner != target);
    let mut raise =
        |body, cue, other| log.cues.raise_on(body, cue, occasion(attack, multiplier, other), attack.lineage.clone());
    if fate == Fate::Alive {
        raise(target, Cue::Hurt, other);
    }
    if other.is_some() {
        raise(attack.owner, Cue::Hit, Some(target));
        if attack.crit {
            raise(attack.owner, Cue::Crit, Some(target));
        }
    }
}

fn occasion(attack: &Attack, multiplier: f32, other: Option<Entity>) -> Occasion {
    Occasion { other, source: Some(attack.source), multiplier: Some(multiplier) }
}

/// Deals the damage, knockback and life steal, and raises only the cues of a kill. Gives the body, its fate and the
/// hit's multiplier from speed.
pub fn deal_damage(
    fighters: &mut Fighters,
    log: &mut CombatLog,
    attack: &Attack,
    site: EffectSite,
    share: f32,
) -> Option<(Entity, Fate, f32)> {
    let entity = site.body?;
    let mut target = fighters.bodies.get_mut(entity).ok().filter(|target| target.health.is_alive())?;
    let rules = &fighters.balance.rules;
    let approach = Approach { kind: site.speed_law, attacker: site.velocity, target: target.velocity.0 };
    let is_undying = target.quirks.has(Quirk::Undying);
    let health = target.health.current;
    let at_stake = if is_undying { (health - 1.0).max(0.0) } else { health };
    let mut steps = rules.hit(attack.numbers, attack.share * share, approach, attack.crit, target.totals, at_stake);
    let multiplier = steps.speed.multiplier;
    // A very large health less 1 rounds to itself, so the last point is put back here.
    target.health.current = (health - steps.dealt).max(if is_undying { health.min(1.0) } else { f32::MIN });
    let dummy = target.dummy.as_mut().filter(|_| target.health.current <= 0.0);
    let counts_as_a_kill = dummy.is_some_and(|dummy| {
        dummy.start_again(
            fighters.clock.tick,
            &mut steps,
            attack.bonus_from_health,
            &mut target.health,
            target.totals.full_health(),
        )
    });
    target.health.hurt_on = Some(fighters.clock.tick);
    target.motion.knockback = (target.motion.knockback + site.aim * steps.knockback).clamp_length_max(SPEED_LIMIT);

    let hit = Hit {
        tick: fighters.clock.tick,
        attacker: attack.who,
        target: target.identity.who,
        source: attack.source,
        at: site.at,
        direction: site.aim,
        steps,
        attacker_origins: attack.origins.clone(),
        target_origins: target.origins.clone(),
    };
    if rules.velocity.debug_log {
        let steps = hit.described(&fighters.balance).explained();
        let steps: String = steps.iter().map(|(step, working)| format!("\n  {step}: {working}")).collect();
        info!("{}{steps}", hit.headline(&fighters.balance));
    }
    log.events.push(ArenaEvent::Hit(hit));

    let other = Some(attack.owner).filter(|&owner| owner != entity);
    if target.health.current <= 0.0 {
        target.health.fate = Fate::Killed;
        let killed = ArenaEvent::Killed { attacker: attack.who, source: attack.source, target: target.identity.who };
        log.events.push(killed);
        log.cues.raise_on(entity, Cue::Death, occasion(attack, multiplier, other), default());
    } else if is_undying && steps.damage >= health {
        log.cues.raise_on(entity, Cue::Spared, occasion(attack, multiplier, other), attack.lineage.clone());
    }
    let fate = target.health.fate;
    if let Some(mut owner) = other.and_then(|owner| fighters.bodies.get_mut(owner).ok()) {
        owner.health.heal(steps.healing, owner.totals);
        if fate == Fate::Killed || counts_as_a_kill {
            log.cues.raise_on(attack.owner, Cue::Kill, occasion(attack, multiplier, Some(entity)), default());
        }
    }
    Some((entity, fate, multiplier))
}
