//! Works out a body's stats, size, quirks and actions from its entry in the balance, its statuses and its gains.

use bevy::prelude::*;

use super::{
    Body, Identity,
    action_slots::{Actions, Slot},
    dummy::DUMMY_RADIUS,
    motion::{Motion, MovementWatch, Position},
    player::TirelessWeapons,
    quantities::{BodyState, sources_of},
    quirks::Quirks,
    rigid::resize_collider,
    statuses::{ActiveStatus, Stances, Statuses},
    vitals::{Aura, Health},
};
use crate::{
    arena::{
        bargain::Bargain,
        identity::Species,
        setup::{ActiveBalance, Setup},
        stat_origins::StatOrigins,
        terrain::Terrain,
    },
    balance::{Balance, Quantity, Quirk, ScaledStats, Source, StatSum, Trigger},
    rules::{StatMap, Stats},
    run::{Gain, Run},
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
    /// The components that only some bodies have.
    pub optional: OptionalParts,
}

/// The components that a body has only if its sources call for them, so that the crowd is not searched for them.
#[derive(Clone)]
pub struct OptionalParts {
    stances: Option<Stances>,
    live_links: Option<LiveLinks>,
    is_watched: bool,
}

impl OptionalParts {
    /// Gives the body those that it is to have.
    pub fn insert_into(self, body: &mut EntityCommands) {
        if let Some(stances) = self.stances {
            body.insert(stances);
        }
        if let Some(links) = self.live_links {
            body.insert(links);
        }
        if self.is_watched {
            body.insert_if_new(MovementWatch::default());
        }
    }
}

/// What sets one body apart from others of its kind.
pub struct Particulars<'a> {
    /// What kind of body it is.
    pub species: Species,
    /// The body's statuses.
    pub statuses: &'a [ActiveStatus],
    /// The stats that a scenario or an edit gave the body.
    pub bonus: Option<&'a StatMap>,
    /// What the body has gained in this wave.
    pub gains: &'a [Gain],
    /// Whether `ClocksStopped` stops only the body's powers.
    pub has_tireless_weapons: bool,
}

/// Works out a body's size, stats, quirks and action slots. Gives `None` for an enemy whose entry is gone.
///
/// Live links are read as for a body at rest and at full health, until `follow_links` runs later in the tick.
pub fn derive_stats(balance: &Balance, run: &Run, bargain: &Bargain, body: Particulars) -> Option<DerivedStats> {
    let Particulars { species, statuses, bonus, gains, has_tireless_weapons } = body;
    let mut sources = sources_of(balance, run, species)?;
    let unscaled = ScaledStats::unscaled(Stats::default());
    let (mut sum, scales, radius, earlier_gains) = match species {
        Species::Player => (run.stat_sum(balance, &sources), unscaled, run.character(balance).radius, &run.gains[..]),
        Species::Enemy(id) => {
            let enemy = balance.enemies.get(id)?;
            let mut scales = balance.scaled_for(run.stage, Stats::default());
            scales.hp_scale *= bargain.health;
            (balance.enemy_stat_sum(enemy, run.stage), scales, enemy.radius, &[][..])
        }
        Species::Ally(id) => {
            let ally = balance.enemies.get(id)?;
            (balance.ally_stat_sum(ally, run.waves_cleared), unscaled, ally.radius, &[][..])
        }
        Species::Dummy | Species::Planet(_) => (StatSum::default(), unscaled, DUMMY_RADIUS, &[][..]),
    };
    let mut copies: Vec<(Source, u32)> = sources.iter().map(|&source| (source, 1)).collect();
    for (status, stacks) in
        statuses.iter().filter_map(|active| Some((balance.statuses.get(active.status)?, active.stacks)))
    {
        let (source, stacks) = (Source::Status(status.id), stacks.clamp(1, status.max_stacks));
        sum.add(balance, source, stacks);
        sources.push(source);
        copies.push((source, stacks));
    }
    if let Some(bonus) = bonus {
        sum.plain.add(bonus);
    }
    for gain in gains {
        sum.plain.add_one(gain.stat, gain.amount);
    }
    let (stats, health) = (&sum.plain, sum.plain.full_health());
    let at_rest =
        BodyState { balance, run, species, statuses, stats, speed: 0.0, health, points: 0.0, foes_within: &|_| 0 };
    let read = |quantity: &Quantity| at_rest.read(quantity);
    let mut linked = Vec::new();
    let total = sum.total_with(balance, &[], &read, |source, stat, amount| linked.push(Gain { source, stat, amount }));
    let scaled = ScaledStats { stats: total, ..scales };
    let stats = scaled.scaled_stats();
    let traits = || sources.iter().filter_map(|&source| balance.traits(source));
    let mut quirks = Quirks::default();
    quirks.extend(traits().flat_map(|traits| traits.quirks.iter().copied()));
    let radius = (radius * traits().map(|traits| traits.size).product::<f32>()).clamp(*RADII.start(), *RADII.end());
    let mut actions = Actions::new(balance, &sources);
    let scoped = |source| Some(ScaledStats { stats: sum.total_for(balance, source, &read)?, ..scales }.scaled_stats());
    actions.tune(balance, &stats, scoped);
    let can_stop = |slot: &Slot| !has_tireless_weapons || matches!(slot.key.source, Source::Power(_));
    for slot in actions.iter_mut().filter(|slot| quirks.has(Quirk::ClocksStopped) && can_stop(slot)) {
        slot.rate = 0.0;
    }
    let body = Body { radius, top_speed: scaled.top_speed(&balance.rules) };
    let stances: Vec<_> = traits().flat_map(|traits| traits.stances.iter().cloned()).collect();
    let stances = (!stances.is_empty()).then_some(Stances(stances));
    let origins = StatOrigins::new(balance, &copies, earlier_gains.iter().chain(gains), &linked, bonus, &scaled);
    let live_links = sum.is_live(balance).then_some(LiveLinks { sum, scales });
    let is_watched = actions.iter().any(|slot| matches!(slot.action.when, Trigger::On(cue) if cue.is_of_movement()));
    Some(DerivedStats {
        body,
        stats,
        actions,
        origins,
        quirks,
        optional: OptionalParts { stances, live_links, is_watched },
    })
}

/// The bodies whose statuses, bonus or entry have changed, which wait for `update_stats`.
#[derive(Resource, Reflect, Default, Deref, DerefMut)]
pub struct StaleStats(Vec<Entity>);

type DerivedComponents<'a> = (
    (
        &'a Identity,
        &'a Statuses,
        Option<&'a Bonus>,
        Option<&'a Gains>,
        (Has<Stances>, Has<LiveLinks>),
        Has<TirelessWeapons>,
    ),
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
    (setup, bargain): (Res<Setup>, Res<Bargain>),
    terrain: Res<Terrain>,
    mut bodies: Query<DerivedComponents>,
) {
    stale.sort_unstable();
    stale.dedup();
    for entity in stale.drain(..) {
        let Ok((inputs, outputs, movement)) = bodies.get_mut(entity) else { continue };
        let (identity, statuses, bonus, gains, (had_stances, had_links), has_tireless_weapons) = inputs;
        let (mut body, mut totals, mut origins, mut actions, mut health, mut aura) = outputs;
        let (mut quirks, mut motion, mut position, collider) = movement;
        let (bonus, gains) = (bonus.map(|bonus| &bonus.0), gains.map_or(&[][..], |gains| &gains.0));
        let particulars = Particulars { species: identity.who.species, statuses, bonus, gains, has_tireless_weapons };
        let Some(mut derived) = derive_stats(&balance, &setup.run, &bargain, particulars) else { continue };
        health.keep_share(&totals, &derived.stats);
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
        if had_stances && derived.optional.stances.is_none() {
            commands.entity(entity).remove::<Stances>();
        }
        if had_links && derived.optional.live_links.is_none() {
            commands.entity(entity).remove::<LiveLinks>();
        }
        derived.optional.insert_into(&mut commands.entity(entity));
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

/// Stats that a scenario, an edit or a `Deploy` gave this one body.
#[derive(Component, Reflect, Clone, Debug, Default)]
pub struct Bonus(pub StatMap);

/// What `Gain` effects have added to a body in this wave. The player's move into the run as the wave ends.
#[derive(Component, Reflect, Clone, Debug, Default)]
pub struct Gains(pub Vec<Gain>);

/// The sum of a body's stats, for a body with a link that can change in any tick.
#[derive(Component, Reflect, Clone, Debug)]
pub struct LiveLinks {
    /// The plain amounts, and the sources of the links.
    pub sum: StatSum,
    /// The multipliers from difficulty. Its stats are not read.
    pub scales: ScaledStats,
}
