//! Changes that are made to a wave from outside, between ticks.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::reflection::{self, Scalar};
use crate::{
    arena::{
        body::{
            Body,
            derived_stats::{Bonus, RADII, StaleStats},
            motion::Position,
            rigid::resize_collider,
            spawner::BodySpawner,
            vitals::{Fate, Health},
        },
        combat::triggers::Cues,
        identity::Serial,
        setup::Placed,
        terrain::Terrain,
        world::BUILT,
    },
    balance::Cue,
    rules::StatMap,
};

/// One change to a running wave.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Puts an enemy on the field.
    Place(Placed),
    /// Adds to a body's stats.
    Grant {
        /// The body that gains the stats.
        body: Serial,
        /// The amount to add to each stat.
        stats: StatMap,
    },
    /// Kills a body and raises its `Death` cue.
    Kill(Serial),
    /// Sets one field of a component, by its path in reflection.
    Set {
        /// The entity that has the component.
        entity: Serial,
        /// The component's name, as the debugger shows it.
        component: String,
        /// The field's path within the component, such as `.now.x`.
        path: String,
        /// The new value.
        value: Scalar,
    },
    /// Puts a body somewhere else, at the speed that it has.
    Move {
        /// The body to move.
        body: Serial,
        /// The place to move to. The body lands on the nearest free ground.
        to: Vec2,
    },
}

/// Finds the entity that has `serial`, by a scan of all entities.
pub(crate) fn find(world: &World, serial: Serial) -> Option<Entity> {
    let mut all = world.try_query::<(Entity, &Serial)>()?;
    all.iter(world).find(|(_, other)| **other == serial).map(|(entity, _)| entity)
}

impl Edit {
    /// Makes the edit. One that names a body that is gone, or a field that cannot be set, does nothing and gives
    /// `None`.
    pub(crate) fn apply(&self, world: &mut World) -> Option<()> {
        match self {
            Self::Place(placed) => {
                let place = |InRef(placed): InRef<Placed>, mut spawner: BodySpawner| spawner.place(placed);
                world.run_system_cached_with(place, placed).expect(BUILT);
            }
            Self::Grant { body, stats } => {
                let entity = find(world, *body)?;
                let mut body = world.entity_mut(entity);
                let mut bonus = body.entry::<Bonus>().or_default();
                for (&stat, amount) in stats {
                    *bonus.get_mut().0.entry(stat).or_default() += amount;
                }
                world.resource_mut::<StaleStats>().push(entity);
            }
            Self::Move { body, to } => {
                let entity = find(world, *body)?;
                let at = world.resource::<Terrain>().nearest_ground(*to, world.get::<Body>(entity)?.radius);
                *world.get_mut(entity)? = Position::at(at);
            }
            Self::Set { entity, component, path, value } => {
                let entity = find(world, *entity)?;
                reflection::set(world, entity, component, path, *value)?;
                if let Some(mut body) = world.get_mut::<Body>(entity) {
                    body.radius = body.radius.clamp(*RADII.start(), *RADII.end());
                    let radius = body.radius;
                    resize_collider(world.get_mut(entity)?, radius);
                }
            }
            Self::Kill(body) => {
                let entity = find(world, *body)?;
                let mut health = world.get_mut::<Health>(entity).filter(|health| health.is_alive())?;
                health.current = 0.0;
                health.fate = Fate::Killed;
                world.resource_mut::<Cues>().raise(entity, Cue::Death, None);
            }
        }
        Some(())
    }
}
