//! Carries out an action's effects.

use bevy::prelude::*;

use super::{combat::Combat, spawning::Summon, *};
use crate::{
    balance::{Action, Cue, Effect, Emission, Form, Giver, StatusId},
    rules::{Kind, SPEED_LIMIT, ticks},
};

/// Ticks for which a brake holds its user, so that the stop is felt.
const BRAKE_TICKS: u32 = 8;

/// An action that has been paid for and aimed.
#[derive(Reflect, Clone, Debug)]
pub struct Use {
    pub attack: Attack,
    pub action: Arc<Action>,
    /// The body that its effects act on.
    pub subject: Entity,
    /// Where that stood, in case it is gone when this takes effect.
    pub at: Vec2,
    pub aim: Vec2,
}

/// Where effects take place: on the user, on a body struck, or where a shot ended.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub body: Option<Entity>,
    pub at: Vec2,
    /// Metres from `at` at which reach begins to count: the user's radius.
    pub edge: f32,
    /// Where things are sent from here, and the way that a struck body is thrown.
    pub aim: Vec2,
    pub kind: Kind,
    /// Of the user, or of what struck, m/s.
    pub velocity: Vec2,
}

impl Site {
    pub fn ground(at: Vec2, aim: Vec2) -> Self {
        Self { body: None, at, edge: 0.0, aim, kind: Kind::Unscaled, velocity: Vec2::ZERO }
    }

    /// On the side of `target` that faces something coming along `aim`.
    pub fn on(target: &Occupant, aim: Vec2, kind: Kind, velocity: Vec2) -> Self {
        Self { body: Some(target.entity), kind, velocity, ..Self::ground(target.at - aim * target.radius, aim) }
    }
}

impl Combat<'_, '_> {
    pub fn perform(&mut self, Use { attack, action, subject, at, aim }: &Use) {
        let mut site = Site::ground(*at, *aim);
        if let Ok(user) = self.bodies.get(*subject) {
            site = Site {
                body: Some(*subject),
                at: user.position.now,
                edge: user.body.radius,
                velocity: user.velocity.0,
                ..site
            };
        }
        if self.may_act(attack) || self.book.brings_a_boss(&action.effects) {
            self.events.push(ArenaEvent::Used { who: attack.who, giver: attack.giver, at: site.at, aim: site.aim });
            if let Giver::Power(_) = attack.giver {
                self.ledger.count_use(attack);
                self.cues.raise(attack.owner, Cue::Power, None);
            }
            if *subject == attack.owner {
                self.run_effects(attack, site, &action.effects);
            } else if self.is_alive(*subject) {
                self.strike(attack, site, &action.effects);
            } else {
                self.run_effects(attack, Site::ground(site.at, site.aim), &action.effects);
            }
        }
    }

    /// Whether the tick's cap on effects is used up for this attack's side. If so, it counts one more as skipped.
    pub(super) fn is_capped(&mut self, attack: &Attack) -> bool {
        let is_capped = self.census.effects[attack.who.side() as usize] >= self.book.rules.caps.effects_per_tick;
        self.tally.skipped_effects += u64::from(is_capped);
        is_capped
    }

    /// Counts one effect against the tick's cap, and says whether there was room for it.
    pub(super) fn may_act(&mut self, attack: &Attack) -> bool {
        let has_room = !self.is_capped(attack);
        self.census.effects[attack.who.side() as usize] += u32::from(has_room);
        has_room
    }

    pub fn run_effects(&mut self, attack: &Attack, site: Site, effects: &[Effect]) {
        for effect in effects {
            if !self.may_act(attack) && !self.book.brings_a_boss(effects) {
                return;
            }
            let body =
                site.body.and_then(|entity| self.bodies.get_mut(entity).ok()).filter(|body| body.health.is_alive());
            match (effect, body) {
                (Effect::Emit { emission }, _) => self.emit(attack, site, emission),
                (&Effect::Spawn { enemy, count }, _) => {
                    self.summons.push(Summon { enemy, count, at: Some(site.at) });
                    self.events.push(ArenaEvent::Hatched { who: attack.who, at: site.at });
                }
                (Effect::Mint(_), _) if self.clock.is_overtime() && !attack.mints_late => {}
                (&Effect::Mint(points), _) => self.drops.put(Loot::Points(points), site.at, self.book.rules.caps.drops),
                (&Effect::Rally { radius, status, seconds }, _) => self.rally(attack, site.at, radius, status, seconds),
                (_, None) => {}
                (&Effect::Damage(share), _) => self.damage(attack, site, share),
                (&Effect::Apply { status, seconds }, _) => self.apply(attack, site, status, seconds),
                (&Effect::Refill(amount), Some(mut body)) => {
                    body.aura.0 = (body.aura.0 + amount).min(body.totals.full_aura())
                }
                (&Effect::Heal(amount), Some(mut body)) => body.health.heal(amount, body.totals),
                (&Effect::Dash { speed, seconds, back }, Some(mut body)) => {
                    let way = if back { -body.velocity.normalize_or(body.motion.heading) } else { site.aim };
                    body.motion.forced = Some(Forced { velocity: way * speed, ticks: ticks(seconds) });
                    body.motion.heading = way;
                }
                (&Effect::Blink(metres), Some(mut body)) => body.motion.blink = site.aim * metres,
                (&Effect::Brake { radius, shove }, Some(mut body)) => {
                    let (mut release, at) = (attack.clone(), body.position.now);
                    release.numbers.knockback = (body.velocity.length() * shove).min(SPEED_LIMIT);
                    body.motion.halt(BRAKE_TICKS);
                    body.motion.knockback = Vec2::ZERO;
                    self.blast(&release, Site { at, ..site }, radius, &[Effect::Damage(0.0)]);
                }
                (Effect::Die, Some(mut body)) => body.health.fate = Fate::Spent,
            }
        }
    }

    /// A second dose renews the first.
    pub(super) fn dose(&mut self, entity: Entity, status: StatusId, ticks: u32) -> Option<Who> {
        let mut body = self.bodies.get_mut(entity).ok()?;
        match body.statuses.iter_mut().find(|dose| dose.status == status) {
            Some(dose) => dose.ticks = dose.ticks.max(ticks),
            None => {
                body.statuses.push(Dose { status, ticks });
                // Stats follow on the next tick. A shield or a leap must count for the rest of this one.
                body.quirks.extend(
                    self.book.statuses.get(status).iter().flat_map(|status| status.traits.quirks.iter().copied()),
                );
                self.refits.push(entity);
            }
        }
        Some(body.identity.who)
    }

    /// Gives a status by an attack, which it burns with if it is one that burns.
    fn inflict(&mut self, attack: &Attack, body: Entity, status: StatusId, seconds: f32) -> Option<Who> {
        let (target, tick) = (self.dose(body, status, ticks(seconds))?, self.clock.tick);
        if self.book.statuses.get(status).is_some_and(|status| status.burns > 0.0) {
            let burn = self.burns.0.entry((target.serial, status)).or_insert(burns::Burn {
                body,
                attacks: Vec::new(),
                since: tick,
            });
            burn.add(attack, tick + ticks(seconds));
        }
        Some(target)
    }

    fn apply(&mut self, attack: &Attack, site: Site, status: StatusId, seconds: f32) {
        if let Some(target) = site.body.and_then(|body| self.inflict(attack, body, status, seconds)) {
            self.events.push(ArenaEvent::Applied { target, status, at: site.at });
        }
    }

    fn rally(&mut self, attack: &Attack, at: Vec2, radius: f32, status: StatusId, seconds: f32) {
        self.events.push(ArenaEvent::Rallied { status, at, radius });
        for ally in self.grid.touching(attack.who.side(), at, radius) {
            if ally.entity != attack.owner && self.may_act(attack) {
                self.inflict(attack, ally.entity, status, seconds);
            }
        }
    }

    fn emit(&mut self, attack: &Attack, site: Site, emission: &Emission) {
        // What flies on keeps the effects that it was sent with, whatever a reload brings.
        let mut kept = None;
        let mut keep = || kept.get_or_insert_with(|| Arc::new(emission.clone())).clone();
        for (pellet, angle) in (0..).zip(emission.turns()) {
            let site = Site { aim: Vec2::from_angle(angle).rotate(site.aim), ..site };
            if emission.form.lasts() && !self.has_room_for_shot(attack) {
                self.tally.skipped_shots += u64::from(emission.pellets) * emission.angles.len() as u64 - pellet;
                return;
            }
            match emission.form {
                Form::Shot { flight } => self.launch(attack, site, flight, keep()),
                Form::Trap { snare } => self.lay_trap(attack, site, snare, keep()),
                Form::Thrust { .. } | Form::Sweep { .. } | Form::Ram { .. } => {
                    self.draw_blade(attack, site.aim, keep())
                }
                _ if !self.may_act(attack) => return,
                Form::Touch { .. } => {
                    if let Some(foe) = self.touchable_foe(attack.owner, attack.reach) {
                        self.strike_in_melee(attack, &foe, emission);
                    }
                }
                Form::Beam { width } => self.shine(attack, site, width, &emission.on_hit),
                Form::Area { radius } => self.blast(attack, site, radius, &emission.on_hit),
            }
        }
    }

    fn has_room_for_shot(&mut self, attack: &Attack) -> bool {
        let flying = &mut self.census.shots[attack.who.side() as usize];
        let has_room = *flying < self.book.rules.caps.shots;
        *flying += u32::from(has_room);
        has_room
    }

    fn shine(&mut self, attack: &Attack, site: Site, width: f32, on_hit: &[Effect]) {
        let (from, far) = (site.at, site.at + site.aim * (site.edge + attack.reach));
        let to = from.lerp(far, self.terrain.cast(from, far).unwrap_or(1.0));
        self.events.push(ArenaEvent::Beam { side: attack.who.side(), giver: attack.giver, from, to, width });
        for foe in self.grid.along(attack.foes(), from, to, width) {
            self.strike(attack, Site::on(&foe, site.aim, Kind::Unscaled, Vec2::ZERO), on_hit);
        }
    }

    pub fn blast(&mut self, attack: &Attack, site: Site, radius: f32, on_hit: &[Effect]) {
        if self.is_capped(attack) {
            return;
        }
        self.events.push(ArenaEvent::Blast { side: attack.who.side(), giver: attack.giver, at: site.at, radius });
        for foe in self.grid.touching(attack.foes(), site.at, radius) {
            let outward = (foe.at - site.at).normalize_or(site.aim);
            self.strike(attack, Site::on(&foe, outward, Kind::Unscaled, Vec2::ZERO), on_hit);
        }
    }
}
