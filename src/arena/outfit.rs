//! Turns entries into bodies, and keeps bodies in step with their entries and statuses.

use std::collections::BTreeMap;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    brains::{Course, Mind},
    events::Events,
    stances::Stances,
    *,
};
use crate::{
    balance::{Breed, EnemyId, Giver, Physique, Quirk},
    rules::{StatMap, Stats, ticks},
    run::Run,
};

/// Metres, whatever multiplies a body's size.
pub const RADII: std::ops::RangeInclusive<f32> = 0.05..=20.0;

/// What a body's entry, statuses and bonus come to.
#[derive(Clone)]
struct Fit {
    body: Body,
    stats: Stats,
    actions: Actions,
    origins: Origins,
    quirks: Quirks,
    stances: Option<Stances>,
}

fn fit(balance: &Balance, run: &Run, species: Species, statuses: &[Dose], bonus: Option<&StatMap>) -> Option<Fit> {
    let (mut breed, radius, mut givers): (Breed, f32, Vec<Giver>) = match species {
        Species::Player => {
            (Breed::unscaled(run.stats(balance)), run.character(balance).radius, run.givers(balance).collect())
        }
        Species::Enemy(id) => {
            let enemy = balance.enemies.get(id)?;
            let weapons = enemy.weapons.iter().copied().map(Giver::Weapon);
            (
                balance.breed(enemy, run.stage),
                enemy.radius,
                weapons.chain(enemy.powers.ids().map(Giver::Power)).chain([Giver::Enemy(id)]).collect(),
            )
        }
    };
    for status in statuses.iter().filter_map(|dose| balance.statuses.get(dose.status)) {
        status.traits.add_to(&mut breed.stats);
        givers.push(Giver::Status(status.id));
    }
    if let Some(bonus) = bonus {
        breed.stats.add(bonus);
    }
    let stats = breed.scaled_stats();
    let traits = || givers.iter().filter_map(|&giver| balance.traits(giver));
    let mut quirks = Quirks::default();
    quirks.extend(traits().flat_map(|traits| traits.quirks.iter().copied()));
    let radius = (radius * traits().map(|traits| traits.size).product::<f32>()).clamp(*RADII.start(), *RADII.end());
    let mut actions = Actions::new(balance, &givers, &stats);
    let stands_still = |slot: &&mut Slot| {
        quirks.has(Quirk::ClocksStopped) && (species != Species::Player || matches!(slot.key.giver, Giver::Power(_)))
    };
    actions.iter_mut().filter(stands_still).for_each(|slot| slot.rate = 0.0);
    let body = Body { radius, top_speed: breed.top_speed(&balance.rules) };
    let stances = Some(Stances(traits().flat_map(|traits| traits.stances.iter().cloned()).collect()))
        .filter(|stances| !stances.0.is_empty());
    Some(Fit { body, stats, actions, quirks, stances, origins: Origins::new(balance, &givers, bonus, &breed) })
}

/// The fit of each kind of enemy as it comes, which is made once for a wave and a balance.
#[derive(Resource, Reflect, Clone, Default)]
#[reflect(opaque)]
pub struct Moulds(BTreeMap<EnemyId, Option<Fit>>);

/// Brings bodies into the world.
#[derive(SystemParam)]
pub struct Nursery<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub book: Res<'w, Book>,
    pub terrain: Res<'w, Terrain>,
    setup: Res<'w, Setup>,
    pub clock: Res<'w, WaveClock>,
    moulds: ResMut<'w, Moulds>,
    serials: ResMut<'w, Serials>,
    events: ResMut<'w, Events>,
}

impl Nursery<'_, '_> {
    pub fn place_player(&mut self, start: &Start) {
        let Some(entity) = self.spawn(Species::Player, start, self.setup.run.points, Physique::Rigid) else { return };
        self.commands.entity(entity).insert((Player, Powers(self.setup.run.powers)));
        self.commands.insert_resource(ThePlayer(entity));
    }

    pub fn place(&mut self, placed: &Placed) {
        let Some(enemy) = self.book.enemies.get(placed.enemy) else { return };
        let (brain, boss, powers) = (enemy.brain, enemy.boss, enemy.is_rival().then_some(Powers(enemy.powers)));
        let start = Start { velocity: placed.course.unwrap_or(placed.start.velocity), ..placed.start.clone() };
        let Some(entity) = self.spawn(Species::Enemy(enemy.id), &start, enemy.points, enemy.body) else { return };
        let mut body = self.commands.entity(entity);
        match placed.course {
            Some(velocity) => body.insert(Course(velocity)),
            None => body.insert(Mind { brain, is_armed: false }),
        };
        body.insert_if(Boss, || boss).insert_if(Announced, || boss || powers.is_some());
        powers.map(|powers| body.insert(powers));
    }

    fn spawn(&mut self, species: Species, start: &Start, points: f32, physique: Physique) -> Option<Entity> {
        let run = &self.setup.run;
        let doses: Vec<Dose> = start
            .statuses
            .iter()
            .map(|lasting| Dose { status: lasting.status, ticks: ticks(lasting.seconds) })
            .collect();
        let make = || fit(&self.book, run, species, &doses, Some(&start.stats));
        let Fit { body, stats, mut actions, origins, quirks, stances } = match species {
            Species::Enemy(id) if doses.is_empty() && start.stats.is_empty() => {
                self.moulds.0.entry(id).or_insert_with(make).clone()?
            }
            _ => make()?,
        };
        let mut aura = start.aura;
        if species == Species::Player {
            actions.resume(&run.reserve.abilities);
            aura = aura.or(run.reserve.aura);
        }
        actions.iter_mut().zip(&start.cooldowns).for_each(|(slot, &progress)| slot.cooldown.0 = progress.into());
        let who = Who { serial: self.serials.issue(), species };
        let at = self.terrain.nearest_ground(start.at, body.radius);
        let heading = start.velocity.try_normalize().or((-at).try_normalize()).unwrap_or(Vec2::X);
        let health = start.health.unwrap_or(f32::MAX).min(stats.full_health());
        let mut entity = self.commands.spawn((
            (who.serial, Identity { who, born: self.clock.tick, points }, body),
            (Position::at(at), Velocity(start.velocity), Steer::default()),
            Motion {
                walk: start.velocity,
                knockback: Vec2::ZERO,
                drive: 1.0,
                heading,
                forced: None,
                surge: 0.0,
                blink: Vec2::ZERO,
            },
            Health { current: health, fate: Fate::Alive, safe_ticks: 0, hurt_on: None },
            Aura(aura.unwrap_or(f32::MAX).min(stats.full_aura())),
            (Totals(stats), origins, Statuses(doses), actions, quirks, Purse(start.points.unwrap_or(points))),
        ));
        if physique == Physique::Rigid {
            entity.insert(physics::rigid_body(at, body.radius));
        }
        stances.map(|stances| entity.insert(stances));
        if !start.stats.is_empty() {
            entity.insert(Bonus(start.stats.clone()));
        }
        self.events.push(ArenaEvent::Spawned { who, at });
        Some(entity.id())
    }
}

/// Bodies whose statuses, bonus or entry have changed.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct Refits(Vec<Entity>);

type Fitted<'a> = (
    (&'a Identity, &'a Statuses, Option<&'a Bonus>, Has<Stances>),
    (&'a mut Body, &'a mut Totals, &'a mut Origins, &'a mut Actions, &'a mut Health, &'a mut Aura),
    (&'a mut Quirks, &'a mut Motion, &'a mut Position, Option<&'a mut bevy_rapier2d::geometry::Collider>),
);

/// Health keeps its share, and each cooldown its progress. A body that no longer fits where it is moves.
pub fn refit_bodies(
    mut commands: Commands,
    mut refits: ResMut<Refits>,
    book: Res<Book>,
    setup: Res<Setup>,
    terrain: Res<Terrain>,
    mut bodies: Query<Fitted>,
) {
    refits.sort_unstable();
    refits.dedup();
    for entity in refits.drain(..) {
        let Ok(((identity, statuses, bonus, had_stances), fitted, (mut quirks, mut motion, mut position, collider))) =
            bodies.get_mut(entity)
        else {
            continue;
        };
        let (mut body, mut totals, mut origins, mut actions, mut health, mut aura) = fitted;
        let Some(mut fit) = fit(&book, &setup.run, identity.who.species, statuses, bonus.map(|bonus| &bonus.0)) else {
            continue;
        };
        health.current =
            (health.current * (fit.stats.full_health() / totals.full_health())).min(fit.stats.full_health());
        aura.0 = aura.0.min(fit.stats.full_aura());
        *quirks = fit.quirks;
        if !quirks.has(Quirk::SharpTurns) {
            motion.surge = 0.0;
        }
        collider.into_iter().for_each(|collider| physics::resize(collider, fit.body.radius));
        if !terrain.fits(position.now, fit.body.radius) {
            *position = Position::at(terrain.nearest_ground(position.now, fit.body.radius));
        }
        match fit.stances {
            Some(stances) => _ = commands.entity(entity).insert(stances),
            None if had_stances => _ = commands.entity(entity).remove::<Stances>(),
            None => {}
        }
        fit.actions.continue_from(&actions);
        (*body, totals.0, *origins, *actions) = (fit.body, fit.stats, fit.origins, fit.actions);
    }
}
