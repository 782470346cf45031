//! Changes made from outside, between ticks.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{nursery::Nursery, outfit::Refits, *};
use crate::{balance::Cue, rules::StatMap};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Place(Placed),
    /// Adds to a body's stats.
    Grant {
        body: Serial,
        stats: StatMap,
    },
    Kill(Serial),
    /// Sets one field of a component, by its path in reflection.
    Set {
        entity: Serial,
        component: String,
        path: String,
        value: Scalar,
    },
    /// Puts a body somewhere else, at the speed that it has.
    Move {
        body: Serial,
        to: Vec2,
    },
}

pub(super) fn find(world: &World, serial: Serial) -> Option<Entity> {
    let mut all = world.try_query::<(Entity, &Serial)>()?;
    all.iter(world).find(|(_, other)| **other == serial).map(|(entity, _)| entity)
}

impl Edit {
    /// An edit to a body that is gone does nothing.
    pub(super) fn apply(&self, world: &mut World) -> Option<()> {
        match self {
            Self::Place(placed) => {
                let place = |InRef(placed): InRef<Placed>, mut nursery: Nursery| nursery.place(placed);
                world.run_system_cached_with(place, placed).expect(setup::BUILT);
            }
            Self::Grant { body, stats } => {
                let entity = find(world, *body)?;
                let mut body = world.entity_mut(entity);
                let mut bonus = body.entry::<Bonus>().or_default();
                for (&stat, amount) in stats {
                    *bonus.get_mut().0.entry(stat).or_default() += amount;
                }
                world.resource_mut::<Refits>().push(entity);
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
                    body.radius = body.radius.clamp(*outfit::RADII.start(), *outfit::RADII.end());
                    let radius = body.radius;
                    physics::resize(world.get_mut(entity)?, radius);
                }
            }
            Self::Kill(body) => {
                let entity = find(world, *body)?;
                let mut health = world.get_mut::<Health>(entity).filter(|health| health.is_alive())?;
                health.current = 0.0;
                health.fate = Fate::Killed;
                world.resource_mut::<procs::Cues>().raise(entity, Cue::Death, None);
            }
        }
        Some(())
    }
}
