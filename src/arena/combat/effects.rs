//! Carries out an action's effects.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    damage::{CombatLog, land_hit},
    melee::Blade,
    rolls::CombatRng,
    shots::new_shot,
    statuses::StatusApplier,
    stealing::Thefts,
    targeting::Fighters,
    traps::new_trap,
    zones::ActiveZone,
};
use crate::{
    arena::{
        attack::{Attack, PreparedAction},
        body::{
            ally::Ally,
            derived_stats::Gains,
            motion::{Forced, Position},
            vitals::Fate,
        },
        caps::EffectBudget,
        crowd::grid::GridBody,
        events::ArenaEvent,
        identity::{Serials, Side, Species},
    },
    balance::{Cue, Effect, Emission, EnemyId, Form, Quantity, Quirk, Source, StatusId, Subject},
    rules::{SPEED_LIMIT, SpeedLaw, ticks},
    run::Gain,
};

/// Ticks for which a brake holds its user, so that the stop is felt.
const BRAKE_TICKS: u32 = 8;

/// Where effects take place: on the user, on a body struck, or where a shot ended.
#[derive(Clone, Copy, Debug)]
pub struct EffectSite {
    /// The body that the effects act on, or `None` on bare ground.
    pub body: Option<Entity>,
    /// The point at which the effects take place.
    pub at: Vec2,
    /// The metres from `at` at which reach begins to count: the radius of an action's subject, and otherwise 0.
    pub edge: f32,
    /// The direction in which things are sent from here, and in which a struck body is thrown.
    pub aim: Vec2,
    /// How speed scales a hit here.
    pub speed_law: SpeedLaw,
    /// The velocity of the action's subject, or of what struck, in m/s.
    pub velocity: Vec2,
}

impl EffectSite {
    /// Makes a site with no body, where speed scales nothing.
    pub fn ground(at: Vec2, aim: Vec2) -> Self {
        Self { body: None, at, edge: 0.0, aim, speed_law: SpeedLaw::Unscaled, velocity: Vec2::ZERO }
    }

    /// Makes a site on the side of `target` that faces something coming along `aim`.
    pub fn on(target: &GridBody, aim: Vec2, speed_law: SpeedLaw, velocity: Vec2) -> Self {
        Self { body: Some(target.entity), speed_law, velocity, ..Self::ground(target.at - aim * target.radius, aim) }
    }
}

/// What `Spawn` effects have asked for this tick, and the bosses that wait for room under the caps.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Summons(pub Vec<Summon>);

/// A request for enemies of one kind.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Summon {
    /// The kind of enemy.
    pub enemy: EnemyId,
    /// How many are asked for.
    pub count: u32,
    /// The point near which they arrive, or `None` for anywhere.
    pub at: Option<Vec2>,
}

/// What `Deploy` effects have asked for in this tick.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Deployments(Vec<Deployment>);

/// A request for allies of one kind.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Deployment {
    /// The allies' entry.
    pub kind: EnemyId,
    /// How many are asked for.
    pub count: u32,
    /// The most of this kind that their owner may have.
    pub at_most: u32,
    /// The side that they fight for.
    pub side: Side,
    /// Their owner, time and lure.
    pub ally: Ally,
    /// What is added to their Damage stat.
    pub damage: f32,
    /// The point round which they arrive.
    pub at: Vec2,
    /// The metres round that point that a body takes up.
    pub edge: f32,
    /// The direction of the use.
    pub aim: Vec2,
}

/// The points that `Mint` effects have made this tick, each with its place. The wave drops them.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct MintedPoints(Vec<(f32, Vec2)>);

/// Carries out effects. A strike runs effects and an effect may strike, so this is where the parts of combat meet.
#[derive(SystemParam)]
pub struct EffectRunner<'w, 's> {
    /// The bodies that effects act on.
    pub fighters: Fighters<'w, 's>,
    /// Where effects are reported.
    pub log: CombatLog<'w>,
    /// The room that is left under the caps on effects and shots.
    pub budget: EffectBudget<'w>,
    /// The rolls for dodges, crits and chances.
    pub rng: ResMut<'w, CombatRng>,
    /// Spawns and despawns shots, blades, traps and zones.
    pub commands: Commands<'w, 's>,
    statuses: StatusApplier<'w>,
    thefts: ResMut<'w, Thefts>,
    serials: ResMut<'w, Serials>,
    summons: ResMut<'w, Summons>,
    deployments: ResMut<'w, Deployments>,
    minted: ResMut<'w, MintedPoints>,
}

impl EffectRunner<'_, '_> {
    /// Carries out an action on its subject. A subject other than its user is struck, and so may dodge.
    pub fn perform(&mut self, PreparedAction { attack, action, subject, at, aim }: &PreparedAction) {
        let mut site = EffectSite::ground(*at, *aim);
        if let Ok(fighter) = self.fighters.bodies.get(*subject) {
            site = EffectSite {
                body: Some(*subject),
                at: fighter.position.now,
                edge: fighter.body.radius,
                velocity: fighter.velocity.0,
                ..site
            };
        }
        if !self.budget.spend(attack.who.side()) && !self.fighters.balance.brings_a_boss(&action.effects) {
            return;
        }
        // What an ally does is no use of the power that deployed it.
        let source = if let Species::Ally(id) = attack.who.species { Source::Enemy(id) } else { attack.source };
        self.log.events.push(ArenaEvent::Used { who: attack.who, source, at: site.at, aim: site.aim });
        if let Source::Power(_) = source {
            self.log.cues.raise(attack.owner, Cue::Power, None);
        }
        if *subject == attack.owner {
            self.run_effects(attack, site, &action.effects);
        } else if self.fighters.is_alive(*subject) {
            self.strike(attack, site, &action.effects);
        } else {
            self.run_effects(attack, EffectSite::ground(site.at, site.aim), &action.effects);
        }
    }

    /// Runs effects at `site`, in order, until the tick's cap is used up. The cap never keeps a boss away.
    pub fn run_effects(&mut self, attack: &Attack, site: EffectSite, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            if !self.budget.spend(attack.who.side()) && !self.fighters.balance.brings_a_boss(effects) {
                return;
            }
            if let Effect::Plus { amount, whose } = effect {
                let body = if *whose == Subject::User { Some(attack.owner) } else { site.body };
                let more = amount.at(body.map_or(0.0, |body| self.fighters.read(body, &amount.of)));
                let mut attack = Attack { bonus: attack.bonus + more, ..attack.clone() };
                attack.numbers.from_stats += more;
                if (*whose, &amount.of) == (Subject::Other, &Quantity::Health) {
                    attack.bonus_from_health += more;
                }
                return self.run_effects(&attack, site, &effects[index + 1..]);
            }
            self.run_effect(attack, site, effect);
        }
    }

    /// Runs one effect. One that needs a living body does nothing without one, which is why it gives an `Option`.
    fn run_effect(&mut self, attack: &Attack, site: EffectSite, effect: &Effect) -> Option<()> {
        let with_bonus = |amount: f32| (amount + attack.bonus).max(0.0);
        match *effect {
            Effect::Emit { ref emission } => self.emit(attack, site, emission),
            Effect::Spawn { enemy, count } => {
                self.summons.push(Summon { enemy, count, at: Some(site.at) });
                self.log.events.push(ArenaEvent::Hatched { who: attack.who, at: site.at });
            }
            Effect::Deploy { ally: kind, count, seconds, at_most, lure } => {
                let ally =
                    Ally { owner: attack.owner, source: attack.source, ticks_left: ticks(seconds), lure, place: 0.0 };
                let EffectSite { at, edge, aim, .. } = site;
                let (side, damage) = (attack.who.side(), attack.numbers.damage() * attack.share);
                self.deployments.push(Deployment { kind, count, at_most, side, ally, damage, at, edge, aim });
            }
            Effect::Mint(_) if self.fighters.clock.is_overtime() && !attack.mints_late => {}
            Effect::Mint(points) => self.minted.push((with_bonus(points).min(1e6), site.at)),
            Effect::Rally { radius, status, seconds } => self.rally(attack, site.at, radius, status, seconds),
            Effect::Damage(share) => land_hit(&mut self.fighters, &mut self.log, attack, site, share),
            Effect::Apply { status, seconds, stacks } => {
                let entity = site.body.filter(|&entity| self.fighters.is_alive(entity))?;
                let target = self.statuses.inflict(&mut self.fighters, attack, entity, status, seconds, stacks)?;
                self.log.events.push(ArenaEvent::Applied { target, status, at: site.at });
            }
            Effect::Remove { status, stacks } => {
                self.statuses.remove(&mut self.fighters, site.body?, status, stacks)?
            }
            // A trial measures the build as it is now.
            Effect::Gain(_) if self.fighters.setup.trial.is_some() => {}
            // Enemies that arrive after the clock pay nothing, so that a player cannot farm a boss's wave.
            Effect::Gain(_)
                if self.fighters.clock.is_overtime() && !attack.mints_late && attack.who.side() == Side::Player => {}
            Effect::Gain(ref amounts) => {
                let entity = site.body.filter(|&entity| self.fighters.is_alive(entity))?;
                let (source, amounts) = (attack.source, amounts.clone());
                let add = move |mut gains: Mut<Gains>| Gain::add_all(source, &amounts, &mut gains.0);
                self.commands.entity(entity).entry::<Gains>().or_default().and_modify(add);
                self.statuses.mark_stale(entity);
            }
            Effect::Plus { .. } => {}
            Effect::Refill(amount) => {
                let mut body = self.fighters.living_mut(site.body?)?;
                body.aura.0 = (body.aura.0 + with_bonus(amount)).min(body.totals.full_aura());
            }
            Effect::Heal(amount) => {
                let mut body = self.fighters.living_mut(site.body?)?;
                body.health.heal(with_bonus(amount), body.totals);
                self.log.events.push(ArenaEvent::Healed { who: body.identity.who, amount: with_bonus(amount) });
            }
            Effect::Dash { speed, seconds, back } => {
                let mut body = self.fighters.living_mut(site.body?)?;
                let way = if back { -body.velocity.normalize_or(body.motion.heading) } else { site.aim };
                body.motion.forced = Some(Forced { velocity: way * speed, ticks: ticks(seconds) });
                body.motion.heading = way;
            }
            Effect::Push(speed) => {
                let mut body = self.fighters.living_mut(site.body?)?;
                let way = site.aim * speed.signum();
                let lacking = speed.abs() * (1.0 - body.totals.resistance()) - body.motion.knockback.dot(way).max(0.0);
                body.motion.knockback = (body.motion.knockback + way * lacking.max(0.0)).clamp_length_max(SPEED_LIMIT);
            }
            Effect::Blink(metres) => self.fighters.living_mut(site.body?)?.motion.blink = site.aim * metres,
            Effect::Brake { radius, shove } => {
                let mut body = self.fighters.living_mut(site.body?)?;
                let mut release = attack.clone();
                release.numbers.knockback = (body.velocity.length() * shove).min(SPEED_LIMIT);
                body.motion.halt(BRAKE_TICKS);
                body.motion.knockback = Vec2::ZERO;
                let site = EffectSite { at: body.position.now, ..site };
                self.blast(&release, site, radius, &[Effect::Damage(0.0)]);
            }
            Effect::Die => self.fighters.living_mut(site.body?)?.health.fate = Fate::Spent,
        }
        Some(())
    }

    /// Lands an attack on the body at `site`: steals, if the attack does, and then runs `on_hit`.
    ///
    /// Gives false if the body is dead, safe, blocks or dodges, or if the tick's cap on effects is used up.
    pub fn strike(&mut self, attack: &Attack, site: EffectSite, on_hit: &[Effect]) -> bool {
        if !self.budget.spend(attack.who.side()) {
            return false;
        }
        let Some(entity) = site.body else { return false };
        let Some(body) = self.fighters.hittable(entity) else { return false };
        let target = body.identity.who;
        if body.quirks.has(Quirk::Reflects) {
            self.log.events.push(ArenaEvent::Blocked { attacker: attack.who, target, at: site.at });
            return false;
        }
        if self.rng.chance(self.fighters.balance.rules.dodge(body.totals)) {
            self.log.events.push(ArenaEvent::Dodged { attacker: attack.who, target, at: site.at });
            self.log.cues.raise_by(attack, entity, Cue::Dodge, Some(attack.owner));
            return false;
        }
        if let Source::Power(_) = attack.source {
            let landed = ArenaEvent::PowerLanded { attacker: attack.who, source: attack.source, number: attack.number };
            self.log.events.push(landed);
        }
        let guarded_health = body.is_safe_after_hit.then_some(body.health.current);
        if attack.steal > 0.0 {
            self.thefts.steal(&mut self.fighters, &mut self.log, attack, entity, site.at);
        }
        self.run_effects(attack, site, on_hit);
        if let Some(before) = guarded_health
            && let Ok(mut body) = self.fighters.bodies.get_mut(entity)
            && body.health.current < before
        {
            body.health.safe_ticks = ticks(self.fighters.balance.rules.safe_time);
        }
        true
    }

    /// Strikes `target` at the wielder's velocity plus the form's own.
    pub fn strike_in_melee(&mut self, attack: &Attack, target: &GridBody, emission: &Emission) {
        let Ok(wielder) = self.fighters.bodies.get(attack.owner) else { return };
        let aim = (target.at - wielder.position.now).normalize_or(wielder.motion.heading);
        let velocity = emission.form.arrival(&self.fighters.balance.rules, wielder.velocity.0, aim);
        self.strike(attack, EffectSite::on(target, aim, SpeedLaw::Melee, velocity), &emission.on_hit);
    }

    /// Gives a status to each of the user's allies that touches a circle of `radius` metres round `at`.
    fn rally(&mut self, attack: &Attack, at: Vec2, radius: f32, status: StatusId, seconds: f32) {
        self.log.events.push(ArenaEvent::Rallied { status, at, radius });
        for ally in self.fighters.grid.touching(attack.who.side(), at, radius) {
            if ally.entity != attack.owner && self.budget.spend(attack.who.side()) {
                self.statuses.inflict(&mut self.fighters, attack, ally.entity, status, seconds, 1);
            }
        }
    }

    /// Sends out each pellet of an emission, until a cap has no room for the next.
    fn emit(&mut self, attack: &Attack, site: EffectSite, emission: &Emission) {
        let side = attack.who.side();
        // Shots, blades and traps share one copy of the emission, so a reload does not change those on the field.
        let mut copy = None;
        let mut shared = || copy.get_or_insert_with(|| Arc::new(emission.clone())).clone();
        for (pellet, angle) in (0..).zip(emission.turns()) {
            let site = EffectSite { aim: Vec2::from_angle(angle).rotate(site.aim), ..site };
            let pellets_left = u64::from(emission.pellets) * emission.angles.len() as u64 - pellet;
            let has_room =
                if emission.form.lasts() { self.budget.add_shot(side, pellets_left) } else { self.budget.spend(side) };
            if !has_room {
                return;
            }
            match emission.form {
                Form::Shot { flight } => {
                    self.send_out(attack, new_shot(&self.fighters, attack, site, flight, shared()))
                }
                Form::Trap { snare } => self.send_out(attack, new_trap(&self.fighters.terrain, site, snare, shared())),
                Form::Thrust { .. } | Form::Sweep { .. } | Form::Ram { .. } => {
                    if let Some(blade) = Blade::new(site.aim, shared()) {
                        self.send_out(attack, blade);
                    }
                }
                Form::Zone { .. } => {
                    if let Some(zone) = ActiveZone::new(site.aim, shared()) {
                        self.send_out(attack, (zone, Position::at(site.at)));
                    }
                }
                Form::Touch { .. } => {
                    if let Some(foe) = self.fighters.touchable_foe(attack.owner, attack.reach) {
                        self.strike_in_melee(attack, &foe, emission);
                    }
                }
                Form::Beam { width } => self.beam(attack, site, width, &emission.on_hit),
                Form::Area { radius } => self.blast(attack, site, radius, &emission.on_hit),
            }
        }
    }

    /// Spawns a shot, a blade, a trap or a zone that carries `attack`.
    fn send_out(&mut self, attack: &Attack, carrier: impl Bundle) {
        self.commands.spawn((self.serials.issue(), attack.clone(), carrier));
    }

    /// Strikes every foe on a line along the aim, which ends at the attack's reach or at the first terrain.
    fn beam(&mut self, attack: &Attack, site: EffectSite, width: f32, on_hit: &[Effect]) {
        let from = site.at;
        let far = from + site.aim * (site.edge + attack.reach);
        let to = from.lerp(far, self.fighters.terrain.cast(from, far).unwrap_or(1.0));
        self.log.events.push(ArenaEvent::Beam { side: attack.who.side(), source: attack.source, from, to, width });
        for foe in self.fighters.grid.along(attack.foes(), from, to, width) {
            self.strike(attack, EffectSite::on(&foe, site.aim, SpeedLaw::Unscaled, Vec2::ZERO), on_hit);
        }
    }

    /// Strikes every foe that touches a circle of `radius` metres round `site`.
    pub fn blast(&mut self, attack: &Attack, site: EffectSite, radius: f32, on_hit: &[Effect]) {
        if self.budget.is_used_up(attack.who.side()) {
            return;
        }
        self.log.events.push(ArenaEvent::Blast { side: attack.who.side(), source: attack.source, at: site.at, radius });
        for foe in self.fighters.grid.touching(attack.foes(), site.at, radius) {
            let outward = (foe.at - site.at).normalize_or(site.aim);
            self.strike(attack, EffectSite::on(&foe, outward, SpeedLaw::Unscaled, Vec2::ZERO), on_hit);
        }
    }
}
