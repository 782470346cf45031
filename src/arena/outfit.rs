//! Turns entries into bodies, and keeps bodies in step with their entries and statuses.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    brains::{Course, Mind},
    events::Events,
    *,
};
use crate::{
    balance::{Breed, Giver, Physique},
    rules::{StatMap, Stats, ticks},
    run::Run,
};

/// What a body's entry, statuses and bonus come to.
struct Fit {
    body: Body,
    stats: Stats,
    actions: Actions,
    origins: Origins,
}

fn fit(balance: &Balance, run: &Run, species: Species, statuses: &[Dose], bonus: Option<&StatMap>) -> Option<Fit> {
    let (mut breed, radius, mut givers): (Breed, f32, Vec<Giver>) = match species {
        Species::Player => {
            (Breed::unscaled(run.stats(balance)), run.character(balance).radius, run.givers(balance).collect())
        }
        Species::Enemy(id) => {
            let enemy = balance.enemies.get(id)?;
            let weapons = enemy.weapons.iter().copied().map(Giver::Weapon);
            (balance.breed(enemy, run.stage), enemy.radius, weapons.chain([Giver::Enemy(id)]).collect())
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
    let body = Body { radius, top_speed: breed.top_speed(&balance.rules) };
    Some(Fit {
        body,
        stats,
        actions: Actions::new(balance, &givers, &stats),
        origins: Origins::new(balance, &givers, bonus, &breed),
    })
}

/// Brings bodies into the world.
#[derive(SystemParam)]
pub struct Nursery<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub book: Res<'w, Book>,
    pub terrain: Res<'w, Terrain>,
    setup: Res<'w, Setup>,
    clock: Res<'w, WaveClock>,
    serials: ResMut<'w, Serials>,
    events: ResMut<'w, Events>,
}

impl Nursery<'_, '_> {
    pub fn place_player(&mut self, start: &Start) {
        let Some(entity) = self.spawn(Species::Player, start, 0.0, Physique::Rigid) else { return };
        self.commands.entity(entity).insert(Player);
        self.commands.insert_resource(ThePlayer(entity));
    }

    pub fn place(&mut self, placed: &Placed) {
        let Some(enemy) = self.book.enemies.get(placed.enemy) else { return };
        let (brain, boss) = (enemy.brain, enemy.boss);
        let start = Start { velocity: placed.course.unwrap_or(placed.start.velocity), ..placed.start.clone() };
        let Some(entity) = self.spawn(Species::Enemy(enemy.id), &start, enemy.points, enemy.body) else { return };
        let mut body = self.commands.entity(entity);
        match placed.course {
            Some(velocity) => body.insert(Course(velocity)),
            None => body.insert(Mind(brain)),
        };
        body.insert_if(Boss, || boss);
    }

    fn spawn(&mut self, species: Species, start: &Start, points: f32, physique: Physique) -> Option<Entity> {
        let run = &self.setup.run;
        let doses: Vec<Dose> = start
            .statuses
            .iter()
            .map(|lasting| Dose { status: lasting.status, ticks: ticks(lasting.seconds) })
            .collect();
        let Fit { body, stats, mut actions, origins } = fit(&self.book, run, species, &doses, Some(&start.stats))?;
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
            Motion { walk: start.velocity, knockback: Vec2::ZERO, drive: 1.0, heading, forced: None },
            Health { current: health, fate: Fate::Alive, safe_ticks: 0, hurt_on: None },
            Aura(aura.unwrap_or(f32::MAX).min(stats.full_aura())),
            (Totals(stats), origins, Statuses(doses), actions),
        ));
        if physique == Physique::Rigid {
            entity.insert(physics::rigid_body(at, body.radius));
        }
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
    (&'a Identity, &'a Statuses, Option<&'a Bonus>),
    (&'a mut Body, &'a mut Totals, &'a mut Origins, &'a mut Actions, &'a mut Health, &'a mut Aura),
);

/// Health keeps its share, and each cooldown its progress.
pub fn refit_bodies(mut refits: ResMut<Refits>, book: Res<Book>, setup: Res<Setup>, mut bodies: Query<Fitted>) {
    refits.sort_unstable();
    refits.dedup();
    for entity in refits.drain(..) {
        let Ok(((identity, statuses, bonus), fitted)) = bodies.get_mut(entity) else { continue };
        let (mut body, mut totals, mut origins, mut actions, mut health, mut aura) = fitted;
        let Some(mut fit) = fit(&book, &setup.run, identity.who.species, statuses, bonus.map(|bonus| &bonus.0)) else {
            continue;
        };
        health.current *= fit.stats.full_health() / totals.full_health();
        aura.0 = aura.0.min(fit.stats.full_aura());
        fit.actions.continue_from(&actions);
        (*body, totals.0, *origins, *actions) = (fit.body, fit.stats, fit.origins, fit.actions);
    }
}
