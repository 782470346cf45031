//! Landing a hit: the dice, the damage and all that follows from it.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::{
    effects::Site,
    events::Events,
    outfit::Refits,
    procs::{Cues, Lineage},
    spawning::Summons,
    *,
};
use crate::{
    balance::{Cue, Effect, Emission, Giver, Quirk},
    rules::{Approach, AttackNumbers, Kind, SPEED_LIMIT, ticks},
    run::Dice,
};

/// A body that is hidden can be touched only from within this many metres, as by an enemy that bumps into it.
const BUMP: f32 = 0.1;

/// One use of an action, with its user's stats as they were. It outlives its owner.
#[derive(Component, Reflect, Clone, Debug)]
pub struct Attack {
    pub owner: Entity,
    pub who: Who,
    pub giver: Giver,
    pub numbers: AttackNumbers,
    pub origins: Origins,
    /// Shared by all its pellets, pierces, bounces and explosions.
    pub crit: bool,
    /// What falloff has left of its damage.
    pub share: f32,
    /// Metres.
    pub reach: f32,
    /// Metres to the point that it was aimed at, if it was aimed at a point.
    pub distance: Option<f32>,
    /// Percent.
    pub steal: f32,
    /// Which of the wave's uses it is.
    pub number: u64,
    pub lineage: Lineage,
    /// The death of a body that came in time set it off, so it may mint points after the wave's time is up.
    pub mints_late: bool,
}

impl Attack {
    pub fn is_players_power(&self) -> bool {
        self.who.side() == Side::Player && matches!(self.giver, Giver::Power(_))
    }

    pub fn foes(&self) -> Side {
        self.who.side().foes()
    }
}

#[derive(Resource, Reflect, Deref, DerefMut)]
pub struct CombatDice(pub Dice);

#[derive(QueryData)]
#[query_data(mutable)]
pub struct Fighter {
    pub identity: &'static Identity,
    pub body: &'static Body,
    pub position: &'static Position,
    pub velocity: &'static Velocity,
    pub totals: &'static Totals,
    pub origins: &'static Origins,
    pub quirks: &'static mut Quirks,
    pub powers: Option<&'static Powers>,
    pub purse: &'static mut Purse,
    pub health: &'static mut Health,
    pub aura: &'static mut Aura,
    pub motion: &'static mut Motion,
    pub statuses: &'static mut Statuses,
}

/// All that an attack may read or change. Hits land at once, so a body that one has killed is
/// dead for the next.
#[derive(SystemParam)]
pub struct Combat<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub bodies: Query<'w, 's, Fighter>,
    pub book: Res<'w, Book>,
    pub clock: Res<'w, WaveClock>,
    pub grid: Res<'w, Grid>,
    pub terrain: Res<'w, Terrain>,
    pub burns: ResMut<'w, burns::Burns>,
    pub drops: ResMut<'w, Drops>,
    pub ledger: ResMut<'w, Ledger>,
    pub census: ResMut<'w, Census>,
    pub cues: ResMut<'w, Cues>,
    pub dice: ResMut<'w, CombatDice>,
    pub events: ResMut<'w, Events>,
    pub refits: ResMut<'w, Refits>,
    pub serials: ResMut<'w, Serials>,
    pub summons: ResMut<'w, Summons>,
    pub tally: ResMut<'w, Tally>,
    pub thefts: ResMut<'w, theft::Thefts>,
}

impl Combat<'_, '_> {
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.health.is_alive())
    }

    pub fn can_be_hit(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.health.can_be_hit() && !body.quirks.has(Quirk::Intangible))
    }

    pub fn can_be_seen(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.health.is_alive() && !body.quirks.has(Quirk::Hidden))
    }

    pub fn is_stunned(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.quirks.has(Quirk::Stunned))
    }

    /// `reach` is in metres, from edge to edge.
    pub fn nearest_foe(&self, user: Entity, reach: f32, accept: impl Fn(&Occupant) -> bool) -> Option<Occupant> {
        let user = self.bodies.get(user).ok()?;
        self.grid.nearest(user.identity.who.side().foes(), user.position.now, user.body.radius + reach, accept)
    }

    pub fn visible_foe(&self, user: Entity, reach: f32) -> Option<Occupant> {
        let from = self.bodies.get(user).ok()?.position.now;
        self.nearest_foe(user, reach, |foe| self.can_be_seen(foe.entity) && self.terrain.in_sight(from, foe.at))
    }

    /// A body that is stunned, or knocked back faster than it walks, does not touch. A touch waits out its
    /// foe's safe time, so a crowd cannot waste all its touches at once.
    pub fn touchable_foe(&self, user: Entity, reach: f32) -> Option<Occupant> {
        let body = self.bodies.get(user).ok()?;
        let reeling = body.motion.knockback.length() > body.body.top_speed.max(body.motion.walk.length());
        let (at, can_touch) = (body.position.now, !reeling && !body.quirks.has(Quirk::Stunned));
        let is_found = |foe: &Occupant| self.can_be_seen(foe.entity) || foe.gap(at) <= body.body.radius + BUMP;
        self.nearest_foe(user, reach, |foe| {
            can_touch && self.can_be_hit(foe.entity) && is_found(foe) && self.terrain.in_sight(at, foe.at)
        })
    }

    pub fn strike_in_melee(&mut self, attack: &Attack, target: &Occupant, emission: &Emission) {
        let Ok(wielder) = self.bodies.get(attack.owner) else { return };
        let aim = (target.at - wielder.position.now).normalize_or(wielder.motion.heading);
        let velocity = emission.form.arrival(&self.book.rules, wielder.velocity.0, aim);
        self.strike(attack, Site::on(target, aim, Kind::Melee, velocity), &emission.on_hit);
    }

    /// Robs the body at `site` and then runs `on_hit` on it, unless it is dead, safe, blocks or dodges. Says whether it did.
    ///
    /// Every strike counts against the cap on effects, whatever its form and whether or not it lands.
    pub fn strike(&mut self, attack: &Attack, site: Site, on_hit: &[Effect]) -> bool {
        if !self.may_act(attack) {
            return false;
        }
        let Some((entity, body)) = site.body.and_then(|entity| Some((entity, self.bodies.get(entity).ok()?))) else {
            return false;
        };
        if !self.can_be_hit(entity) {
            return false;
        }
        let (target, before) = (body.identity.who, body.health.current);
        if body.quirks.has(Quirk::Reflects) {
            self.events.push(ArenaEvent::Blocked { attacker: attack.who, target, at: site.at });
            return false;
        }
        let dodged = self.dice.chance(self.book.rules.dodge(body.totals));
        if dodged {
            self.events.push(ArenaEvent::Dodged { attacker: attack.who, target, at: site.at });
            self.cues.raise_by(attack, entity, Cue::Dodge, Some(attack.owner));
            return false;
        }
        self.ledger.count_strike(attack);
        self.steal(attack, entity, site.at);
        self.run_effects(attack, site, on_hit);
        if let Ok(mut body) = self.bodies.get_mut(entity)
            && target.side() == Side::Player
            && body.health.current < before
        {
            body.health.safe_ticks = ticks(self.book.rules.safe_time);
        }
        true
    }

    /// A hit, with all that it sets off.
    pub fn damage(&mut self, attack: &Attack, site: Site, share: f32) {
        let Some((target, fate)) = self.wound(attack, site, share) else { return };
        let other = Some(attack.owner).filter(|&owner| owner != target);
        if fate == Fate::Alive {
            self.cues.raise_by(attack, target, Cue::Hurt, other);
        }
        for cue in [Some(Cue::Hit), attack.crit.then_some(Cue::Crit)].into_iter().flatten().filter(|_| other.is_some())
        {
            self.cues.raise_by(attack, attack.owner, cue, Some(target));
        }
    }

    /// Steps 1 to 3 and 5 to 8. Gives the body, and what has become of it.
    pub(super) fn wound(&mut self, attack: &Attack, site: Site, share: f32) -> Option<(Entity, Fate)> {
        let entity = site.body?;
        let mut target = self.bodies.get_mut(entity).ok().filter(|target| target.health.is_alive())?;
        let rules = &self.book.rules;
        let approach = Approach { kind: site.kind, attacker: site.velocity, target: target.velocity.0 };
        let steps = rules.hit(
            attack.numbers,
            attack.share * share,
            approach,
            attack.crit,
            target.totals,
            target.health.current,
        );
        target.health.current -= steps.dealt;
        target.health.hurt_on = Some(self.clock.tick);
        target.motion.knockback = (target.motion.knockback + site.aim * steps.knockback).clamp_length_max(SPEED_LIMIT);
        let killed = target.health.current <= 0.0;
        if killed {
            target.health.fate = Fate::Killed;
        }
        let (tick, giver) = (self.clock.tick, attack.giver);
        let hit = Hit {
            tick,
            attacker: attack.who,
            target: target.identity.who,
            giver,
            at: site.at,
            direction: site.aim,
            steps,
            attacker_stats: attack.origins.attack.clone(),
            target_stats: target.origins.defense.clone(),
        };
        if rules.velocity.debug_log {
            let steps: String =
                hit.explained().iter().map(|(step, working)| format!("\n  {step}: {working}")).collect();
            info!("{}{steps}", hit.headline(&self.book));
        }
        let fate = target.health.fate;
        self.tally.count(&hit);
        self.ledger.count(&hit, killed);
        self.events.push(ArenaEvent::Hit(hit));
        let other = Some(attack.owner).filter(|&owner| owner != entity);
        if killed {
            self.cues.raise(entity, Cue::Death, other);
        }
        if let Some(mut owner) = other.and_then(|owner| self.bodies.get_mut(owner).ok()) {
            owner.health.heal(steps.healing, owner.totals);
            if killed {
                self.cues.raise(attack.owner, Cue::Kill, Some(entity));
            }
        }
        Some((entity, fate))
    }
}
