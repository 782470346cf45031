//! Works out a body's stats, size, quirks and actions from its entry in the balance, its statuses and its bonus.

use bevy::prelude::*;

use super::{
    Body, Identity,
    action_slots::{Actions, Slot},
    motion::{Motion, Position},
    player::TirelessWeapons,
    quirks::Quirks,
    rigid::resize_collider,
    statuses::{ActiveStatus, Stances, Statuses},
    vitals::{Aura, Health},
};
use crate::{
    arena::{
        identity::Species,
        setup::{ActiveBalance, Setup},
        stat_origins::StatOrigins,
        terrain::Terrain,
    },
    balance::{Balance, Quirk, ScaledStats, Source},
    rules::{StatMap, Stats},
    run::Run,
};

/// The range in metres that a body's radius is held to, whatever multiplies its size.
pub const RADII: std::ops::RangeInclusive<f32> = 0.05..=20.0;

/// What a body's entry, statuses and bonus come to.
#[derive(Clone)]
pub struct DerivedStats {
    /// The body's radius and top speed.
    pub body: Body,
    /// The stats from all sources, which become the body's `Totals`.
    pub stats: Stats,
    /// A fresh slot for each of the body's actions.
    pub actions: Actions,
    /// Where the stats come from.
    pub origins: StatOrigins,
    /// The quirks from all sources.
    pub quirks: Quirks,
    /// The stances from all sources, or `None` if there are none.
    pub stances: Option<Stances>,
}

/// Works out a body's size, stats, quirks and action slots. Gives `None` for an enemy whose entry is gone.
pub fn derive_stats(
    balance: &Balance,
    run: &Run,
    species: Species,
    statuses: &[ActiveStatus],
    bonus: Option<&StatMap>,
    has_tireless_weapons: bool,
) -> Option<DerivedStats> {
    let (mut scaled, radius, mut sources): (ScaledStats, f32, Vec<Source>) = match species {
        Species::Player => {
            (ScaledStats::unscaled(run.stats(balance)), run.character(balance).radius, run.sources(balance).collect())
        }
        Species::Enemy(id) => {
            let enemy = balance.enemies.get(id)?;
            let weapons = enemy.weapons.iter().copied().map(Source::Weapon);
            let powers = enemy.powers.ids().map(Source::Power);
            let sources = weapons.chain(powers).chain([Source::Enemy(id)]).collect();
            (balance.enemy_stats(enemy, run.stage), enemy.radius, sources)
        }
    };
    for status in statuses.iter().filter_map(|active| balance.statuses.get(active.status)) {
        status.traits.add_to(&mut scaled.stats);
        sources.push(Source::Status(status.id));
    }
    if let Some(bonus) = bonus {
        scaled.stats.add(bonus);
    }
    let stats = scaled.scaled_stats();
    let traits = || sources.iter().filter_map(|&source| balance.traits(source));
    let mut quirks = Quirks::default();
    quirks.extend(traits().flat_map(|traits| traits.quirks.iter().copied()));
    let radius = (radius * traits().map(|traits| traits.size).product::<f32>()).clamp(*RADII.start(), *RADII.end());
    let mut actions = Actions::new(balance, &sources, &stats);
    let can_stop = |slot: &Slot| !has_tireless_weapons || matches!(slot.key.source, Source::Power(_));
    for slot in actions.iter_mut().filter(|slot| quirks.has(Quirk::ClocksStopped) && can_stop(slot)) {
        slot.rate = 0.0;
    }
    let body = Body { radius, top_speed: scaled.top_speed(&balance.rules) };
    let stances: Vec<_> = traits().flat_map(|traits| traits.stances.iter().cloned()).collect();
    let stances = (!stances.is_empty()).then_some(Stances(stances));
    let origins = StatOrigins::new(balance, &sources, bonus, &scaled);
    Some(DerivedStats { body, stats, actions, origins, quirks, stances })
}

/// The bodies whose statuses, bonus or entry have changed, which wait for `update_stats`.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct StaleStats(Vec<Entity>);

type DerivedComponents<'a> = (
    (&'a Identity, &'a Statuses, Option<&'a Bonus>, Has<Stances>, Has<TirelessWeapons>),
    (&'a mut Body, &'a mut Totals, &'a mut StatOrigins, &'a mut Actions, &'a mut Health, &'a mut Aura),
    (&'a mut Quirks, &'a mut Motion, &'a mut Position, Option<&'a mut bevy_rapier2d::geometry::Collider>),
);

/// Derives the stats of the stale bodies again.
///
/// Health keeps its share, and each cooldown its progress. A body that has grown too large for its place is moved.
pub fn update_stats(
    mut commands: Commands,
    mut stale: ResMut<StaleStats>,
    balance: Res<ActiveBalance>,
    setup: Res<Setup>,
    terrain: Res<Terrain>,
    mut bodies: Query<DerivedComponents>,
) {
    stale.sort_unstable();
    stale.dedup();
    for entity in stale.drain(..) {
        let Ok((inputs, outputs, movement)) = bodies.get_mut(entity) else { continue };
        let (identity, statuses, bonus, had_stances, is_tireless) = inputs;
        let (mut body, mut totals, mut origins, mut actions, mut health, mut aura) = outputs;
        let (mut quirks, mut motion, mut position, collider) = movement;
        let bonus = bonus.map(|bonus| &bonus.0);
        let derived = derive_stats(&balance, &setup.run, identity.who.species, statuses, bonus, is_tireless);
        let Some(mut derived) = derived else { continue };
        let full_health = derived.stats.full_health();
        health.current = (health.current * (full_health / totals.full_health())).min(full_health);
        aura.0 = aura.0.min(derived.stats.full_aura());
        *quirks = derived.quirks;
        if !quirks.has(Quirk::SharpTurns) {
            motion.surge = 0.0;
        }
        let radius = derived.body.radius;
        if let Some(collider) = collider {
            resize_collider(collider, radius);
        }
        // A boss may have had to land where it does not fit, and a mere status must not move it from there.
        if (radius > body.radius || terrain.is_changed()) && !terrain.fits(position.now, radius) {
            *position = Position::at(terrain.nearest_ground(position.now, radius));
        }
        if let Some(stances) = derived.stances {
            commands.entity(entity).insert(stances);
        } else if had_stances {
            commands.entity(entity).remove::<Stances>();
        }
        derived.actions.continue_from(&actions);
        *body = derived.body;
        totals.0 = derived.stats;
        *origins = derived.origins;
        *actions = derived.actions;
    }
}

/// A body's stats from all their sources, difficulty included.
#[derive(Component, Reflect, Clone, Copy, Debug, Deref)]
pub struct Totals(pub Stats);

/// Stats that a scenario or an edit gave this one body.
#[derive(Component, Reflect, Clone, Debug, Default)]
pub struct Bonus(pub StatMap);
