//! The bodies as combat sees them: who can be seen or hit, who is nearest, and which conditions hold.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use crate::{
    arena::{
        body::{
            Body, Boss, Identity,
            action_slots::Powers,
            ally::Ally,
            derived_stats::Totals,
            dummy::Dummy,
            motion::{Motion, Position, Velocity},
            player::{FullReflection, IntentDriven, SafeAfterHit},
            quantities::BodyState,
            quirks::Quirks,
            statuses::Statuses,
            vitals::{Aura, Health, Purse},
        },
        clock::WaveClock,
        crowd::grid::{Grid, GridBody, Lure},
        setup::{ActiveBalance, Setup},
        stat_origins::StatOrigins,
        terrain::Terrain,
    },
    balance::{Condition, Quantity, Quirk, Source},
};

/// A body that is hidden can be touched only from within this many metres, as by an enemy that bumps into it.
const BUMP: f32 = 0.1;

/// The components of one body that combat reads and writes.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Fighter {
    /// Who the body is.
    pub identity: &'static Identity,
    /// The body's radius and top speed.
    pub body: &'static Body,
    /// Where the body is.
    pub position: &'static Position,
    /// The body's velocity in m/s.
    pub velocity: &'static Velocity,
    /// The body's stats, with everything added in.
    pub totals: &'static Totals,
    /// Where those stats come from, for explaining a hit.
    pub origins: &'static StatOrigins,
    /// The quirks in force. A new status adds its own at once.
    pub quirks: &'static mut Quirks,
    /// The powers of the player or a rival. Other enemies have none.
    pub powers: Option<&'static Powers>,
    /// The points that the body carries.
    pub purse: &'static mut Purse,
    /// The body's health, safe time and fate.
    pub health: &'static mut Health,
    /// The Aura that pays for actions.
    pub aura: &'static mut Aura,
    /// The heading, knockback and forced movement that effects change.
    pub motion: &'static mut Motion,
    /// The statuses on the body.
    pub statuses: &'static mut Statuses,
    /// Who deployed the body, if it is an ally.
    pub ally: Option<&'static Ally>,
    /// What keeps the body alive, if it is a trial's dummy.
    pub dummy: Option<&'static mut Dummy>,
    /// Whether the body is a [`Boss`].
    pub is_boss: Has<Boss>,
    /// Whether the body is [`IntentDriven`].
    pub is_intent_driven: Has<IntentDriven>,
    /// Whether the body is [`SafeAfterHit`].
    pub is_safe_after_hit: Has<SafeAfterHit>,
    /// Whether the body has [`FullReflection`].
    pub reflects_in_full: Has<FullReflection>,
}

/// What has set an action off, as far as its conditions can ask. It is empty for a clock, a press or a stance.
#[derive(Reflect, Clone, Copy, Debug, Default)]
pub struct Occasion {
    /// The other body that takes part.
    pub other: Option<Entity>,
    /// The entry whose attack it was.
    pub source: Option<Source>,
    /// The hit's multiplier from speed.
    pub multiplier: Option<f32>,
}

/// Every body, with the resources needed to aim at one. All of combat reads the field through this.
#[derive(SystemParam)]
pub struct Fighters<'w, 's> {
    /// The bodies, living or dead in this tick.
    pub bodies: Query<'w, 's, Fighter>,
    /// The balance that the wave plays by.
    pub balance: Res<'w, ActiveBalance>,
    /// The run that the wave belongs to.
    pub setup: Res<'w, Setup>,
    /// The wave's clock.
    pub clock: Res<'w, WaveClock>,
    /// The bodies by place.
    pub grid: Res<'w, Grid>,
    /// The walls and rocks.
    pub terrain: Res<'w, Terrain>,
}

impl<'s> Fighters<'_, 's> {
    /// Whether the body is on the field and alive.
    pub fn is_alive(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.health.is_alive())
    }

    /// Whether the body is alive, tangible and outside its safe time.
    pub fn can_be_hit(&self, entity: Entity) -> bool {
        self.hittable(entity).is_some()
    }

    /// Gives the body, if it can be hit.
    #[inline]
    pub fn hittable(&self, entity: Entity) -> Option<FighterReadOnlyItem<'_, '_>> {
        self.bodies.get(entity).ok().filter(|body| body.health.can_be_hit() && !body.quirks.has(Quirk::Intangible))
    }

    /// Gives the body to change, if it is alive.
    #[inline]
    pub fn living_mut(&mut self, entity: Entity) -> Option<FighterItem<'_, 's>> {
        self.bodies.get_mut(entity).ok().filter(|body| body.health.is_alive())
    }

    /// Whether a foe may aim at the body: it is alive, not hidden, and not an ally that nothing can hit.
    pub fn can_be_seen(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| {
            let is_a_phantom = body.ally.is_some_and(|ally| ally.lure == 0.0 && body.quirks.has(Quirk::Intangible));
            body.health.is_alive() && !body.quirks.has(Quirk::Hidden) && !is_a_phantom
        })
    }

    /// Whether the body is stunned.
    pub fn is_stunned(&self, entity: Entity) -> bool {
        self.bodies.get(entity).is_ok_and(|body| body.quirks.has(Quirk::Stunned))
    }

    /// Finds the nearest foe that `accept` takes, within `reach` metres from edge to edge.
    fn nearest_foe(&self, user: Entity, reach: f32, accept: impl Fn(&GridBody) -> bool) -> Option<GridBody> {
        let user = self.bodies.get(user).ok()?;
        self.grid.nearest(user.identity.who.side().foes(), user.position.now, user.body.radius + reach, accept)
    }

    /// Finds the foe to aim at, of those in reach that are not hidden or behind terrain: a lure, or else the nearest.
    pub fn visible_foe(&self, user: Entity, reach: f32) -> Option<GridBody> {
        let body = self.bodies.get(user).ok()?;
        let from = body.position.now;
        let is_visible = |foe: &GridBody| self.can_be_seen(foe.entity) && self.terrain.in_sight(from, foe.at);
        let draws = |lure: &&Lure| {
            lure.side != body.identity.who.side()
                && lure.body.at.distance(from) <= body.body.radius + lure.radius.min(reach + lure.body.radius)
                && is_visible(&lure.body)
        };
        self.grid.lures.iter().find(draws).map(|lure| lure.body).or_else(|| self.nearest_foe(user, reach, is_visible))
    }

    /// Finds the nearest foe that a touch would land on.
    ///
    /// A body that is stunned, or knocked back faster than it walks, does not touch. A touch waits out its foe's safe
    /// time, so a crowd cannot waste all its touches at once.
    pub fn touchable_foe(&self, user: Entity, reach: f32) -> Option<GridBody> {
        let body = self.bodies.get(user).ok()?;
        let reeling = body.motion.knockback.length() > body.body.top_speed.max(body.motion.walk.length());
        let can_touch = !reeling && !body.quirks.has(Quirk::Stunned);
        let at = body.position.now;
        let is_found = |foe: &GridBody| self.can_be_seen(foe.entity) || foe.gap(at) <= body.body.radius + BUMP;
        self.nearest_foe(user, reach, |foe| {
            can_touch && self.can_be_hit(foe.entity) && is_found(foe) && self.terrain.in_sight(at, foe.at)
        })
    }

    /// Has `ask` read the state of a body, if that is on the field.
    fn ask<T>(&self, entity: Entity, ask: impl FnOnce(&BodyState) -> T) -> Option<T> {
        let body = self.bodies.get(entity).ok()?;
        let (foes, at, radius) = (body.identity.who.side().foes(), body.position.now, body.body.radius);
        Some(ask(&BodyState {
            balance: &self.balance,
            run: &self.setup.run,
            species: body.identity.who.species,
            statuses: body.statuses,
            stats: body.totals,
            speed: body.velocity.length(),
            health: body.health.current,
            points: body.purse.0,
            foes_within: &|metres| self.grid.touching(foes, at, radius + metres).len(),
        }))
    }

    /// Gives a quantity of a body, or 0 if that is gone.
    pub fn read(&self, entity: Entity, quantity: &Quantity) -> f32 {
        self.ask(entity, |state| state.read(quantity)).unwrap_or(0.0)
    }

    /// Whether all of `conditions` hold for `user`. A `Chance` counts as holding, since whoever acts makes the roll.
    pub fn meets(&self, user: Entity, conditions: &[Condition], occasion: &Occasion) -> bool {
        conditions.iter().all(|condition| {
            self.bodies.get(user).is_ok_and(|body| match *condition {
                Condition::FoeWithin(metres) => {
                    self.nearest_foe(user, metres, |foe| self.can_be_seen(foe.entity)).is_some()
                }
                Condition::SpeedAbove(speed) => body.velocity.length() > speed,
                Condition::SpeedBelow(speed) => body.velocity.length() < speed,
                Condition::PointsAbove(points) => body.purse.0 >= points,
                Condition::HealthAbove(percent) => body.health.current * 100.0 >= body.totals.full_health() * percent,
                Condition::HealthBelow(percent) => body.health.current * 100.0 < body.totals.full_health() * percent,
                Condition::Has(status) => self.read(user, &Quantity::Stacks(status)) > 0.0,
                Condition::Chance(_) => true,
                Condition::AtLeast(ref quantity, least) => self.read(user, quantity) >= least,
                Condition::Below(ref quantity, most) => self.read(user, quantity) < most,
                Condition::Tagged(ref tag) => self.ask(user, |state| state.is_tagged(tag)) == Some(true),
                Condition::Boss => body.is_boss,
                Condition::By(ref tag) => occasion.source.is_some_and(|source| self.balance.tags(source).contains(tag)),
                Condition::MultiplierAbove(least) => occasion.multiplier.is_some_and(|multiplier| multiplier > least),
            })
        })
    }
}
