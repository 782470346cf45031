//! Keeps a body in step with its entry, its statuses and its bonus.

use bevy::prelude::*;

use super::{stances::Stances, *};
use crate::{
    balance::{Breed, Giver, Quirk},
    rules::{StatMap, Stats},
    run::Run,
};

/// Metres, whatever multiplies a body's size.
pub const RADII: std::ops::RangeInclusive<f32> = 0.05..=20.0;

/// What a body's entry, statuses and bonus come to.
#[derive(Clone)]
pub struct Fit {
    pub body: Body,
    pub stats: Stats,
    pub actions: Actions,
    pub origins: Origins,
    pub quirks: Quirks,
    pub stances: Option<Stances>,
}

pub fn fit(balance: &Balance, run: &Run, species: Species, statuses: &[Dose], bonus: Option<&StatMap>) -> Option<Fit> {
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
        // A boss may have had to land where it does not fit, and a mere status must not move it from there.
        if (fit.body.radius > body.radius || terrain.is_changed()) && !terrain.fits(position.now, fit.body.radius) {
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
