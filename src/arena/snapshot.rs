//! What one step changed: a copy of the arena from before it, held against the arena after.

use std::fmt;

use bevy::{ecs::component::ComponentId, prelude::*};

use super::{
    reflection::{name, reflected},
    *,
};

/// What one system did to one entity or resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Absent for a resource, and for Rapier's own entities.
    pub serial: Option<Serial>,
    pub what: Altered,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Altered {
    Spawned,
    Despawned,
    Field {
        component: String,
        path: String,
        before: String,
        after: String,
    },
    /// It was written, but has no fields to show.
    Opaque(String),
}

impl fmt::Display for Altered {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Spawned => f.write_str("spawned"),
            Self::Despawned => f.write_str("despawned"),
            Self::Field { component, path, before, after } => write!(f, "{component}{path}  {before} → {after}"),
            Self::Opaque(component) => write!(f, "{component} written"),
        }
    }
}

/// A copy of every reflected component, to compare with after a system has run.
pub struct Snapshot {
    entities: bevy::ecs::entity::EntityHashMap<Copies>,
    tick: bevy::ecs::change_detection::Tick,
}

struct Copies {
    serial: Option<Serial>,
    components: Vec<(ComponentId, Kept)>,
}

/// A clone is far quicker to make, but reflection cannot clone every type.
enum Kept {
    Whole(Box<dyn Reflect>),
    Fields(Vec<Field>),
}

impl Kept {
    fn new(value: &dyn Reflect) -> Self {
        value.reflect_clone().map_or_else(|_| Self::Fields(fields(value.as_partial_reflect())), Self::Whole)
    }
}

impl Arena {
    pub fn snapshot(&self) -> Snapshot {
        let copy = |entity: EntityRef| {
            let ids = entity.archetype().iter_components();
            let components =
                ids.filter_map(|id| Some((id, Kept::new(reflected(&self.world, entity.id(), id)?)))).collect();
            (entity.id(), Copies { serial: entity.get().copied(), components })
        };
        Snapshot { entities: self.world.iter_entities().map(copy).collect(), tick: self.world.read_change_tick() }
    }

    /// All that differs from `before`, oldest entity first and resources last.
    pub fn differences(&self, mut before: Snapshot) -> Vec<Difference> {
        let (world, mut all) = (&self.world, Vec::new());
        for entity in world.iter_entities() {
            let serial = entity.get::<Serial>().copied();
            let Some(old) = before.entities.remove(&entity.id()) else {
                all.extend(serial.map(|_| Difference { serial, what: Altered::Spawned }));
                continue;
            };
            for id in entity.archetype().iter_components() {
                // What was written on the snapshot's own tick came after it.
                let since = bevy::ecs::change_detection::Tick::new(before.tick.get().wrapping_sub(1));
                if entity
                    .get_change_ticks_by_id(id)
                    .is_some_and(|ticks| ticks.is_changed(since, world.read_change_tick()))
                {
                    let old = old.components.iter().find(|copy| copy.0 == id).map(|copy| &copy.1);
                    all.extend(
                        compare(world, id, old, reflected(world, entity.id(), id))
                            .into_iter()
                            .map(|what| Difference { serial, what }),
                    );
                }
            }
        }
        all.extend(
            before
                .entities
                .values()
                .filter(|gone| gone.serial.is_some())
                .map(|gone| Difference { serial: gone.serial, what: Altered::Despawned }),
        );
        all.sort_by_key(|difference| difference.serial.unwrap_or(Serial(u32::MAX)));
        all
    }
}

fn compare(world: &World, id: ComponentId, old: Option<&Kept>, new: Option<&dyn Reflect>) -> Vec<Altered> {
    let new = new.map(|new| new.as_partial_reflect());
    let old = match old {
        Some(Kept::Whole(old)) if new.is_some_and(|new| old.reflect_partial_eq(new) == Some(true)) => {
            return Vec::new();
        }
        Some(Kept::Whole(old)) => fields(old.as_partial_reflect()),
        Some(Kept::Fields(old)) => old.clone(),
        None => Vec::new(),
    };
    let (component, new) = (name(world, id), new.map(fields).unwrap_or_default());
    if old.is_empty() && new.is_empty() {
        let is_plumbing = ["Events", "Messages<", "Schedules"].iter().any(|plumbing| component.starts_with(plumbing));
        return Vec::from_iter((!is_plumbing).then_some(Altered::Opaque(component)));
    }
    let text = |fields: &[Field], index: usize, path: &str| {
        let same = |field: &&Field| field.path == path;
        fields
            .get(index)
            .filter(same)
            .or_else(|| fields.iter().find(same))
            .map_or("none".into(), |field| field.text.clone())
    };
    let gone = old.iter().enumerate().filter(|(index, field)| {
        new.get(*index).is_none_or(|new| new.path != field.path) && !new.iter().any(|new| new.path == field.path)
    });
    let paths = new
        .iter()
        .enumerate()
        .chain(gone)
        .map(|(index, field)| (&field.path, text(&old, index, &field.path), text(&new, index, &field.path)));
    paths
        .filter(|(_, before, after)| before != after)
        .map(|(path, before, after)| Altered::Field { component: component.clone(), path: path.clone(), before, after })
        .collect()
}
