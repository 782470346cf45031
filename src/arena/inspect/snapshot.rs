//! Finds what one step changed, by comparing a copy of the arena from before the step with the arena after it.

use std::fmt;

use bevy::{
    ecs::{change_detection::Tick, component::ComponentId, entity::EntityHashMap},
    prelude::*,
};

use super::reflection::{Field, fields, name, reflected};
use crate::arena::identity::Serial;

/// What one system did to one entity or resource.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// The entity's serial. It is `None` for a resource, and for Rapier's own entities.
    pub serial: Option<Serial>,
    /// What changed.
    pub what: Alteration,
}

/// One kind of change to an entity or a resource.
#[derive(Clone, Debug, PartialEq)]
pub enum Alteration {
    /// The entity is new.
    Spawned,
    /// The entity is gone.
    Despawned,
    /// One field has another value.
    Field {
        /// The name of the component or resource.
        component: String,
        /// The field's path within the component.
        path: String,
        /// The old value as text, or "none" if the field is new.
        before: String,
        /// The new value as text, or "none" if the field is gone.
        after: String,
    },
    /// The component or resource of this name was written, but has no fields to show.
    Opaque(String),
}

impl fmt::Display for Alteration {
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
    entities: EntityHashMap<Copies>,
    tick: Tick,
}

/// The copies of one entity's components.
struct Copies {
    serial: Option<Serial>,
    components: Vec<(ComponentId, Kept)>,
}

/// The copy of one component: a clone, which is far quicker to make, or its fields if reflection cannot clone it.
enum Kept {
    Whole(Box<dyn Reflect>),
    Fields(Vec<Field>),
}

impl Kept {
    fn new(value: &dyn Reflect) -> Self {
        value.reflect_clone().map_or_else(|_| Self::Fields(fields(value.as_partial_reflect())), Self::Whole)
    }
}

impl Snapshot {
    /// Copies every reflected component of `world`.
    pub fn of(world: &World) -> Self {
        let copy = |entity: EntityRef| {
            let ids = entity.archetype().iter_components();
            let components = ids.filter_map(|id| Some((id, Kept::new(reflected(world, entity.id(), id)?)))).collect();
            (entity.id(), Copies { serial: entity.get().copied(), components })
        };
        Self { entities: world.iter_entities().map(copy).collect(), tick: world.read_change_tick() }
    }

    /// Gives all that differs in `world` since the copy was made, oldest entity first and resources last.
    pub fn differences(mut self, world: &World) -> Vec<Difference> {
        // What was written on the snapshot's own tick came after the snapshot.
        let since = Tick::new(self.tick.get().wrapping_sub(1));
        let mut all = Vec::new();
        for entity in world.iter_entities() {
            let serial = entity.get::<Serial>().copied();
            let Some(old) = self.entities.remove(&entity.id()) else {
                all.extend(serial.map(|_| Difference { serial, what: Alteration::Spawned }));
                continue;
            };
            for id in entity.archetype().iter_components() {
                let ticks = entity.get_change_ticks_by_id(id);
                if ticks.is_some_and(|ticks| ticks.is_changed(since, world.read_change_tick())) {
                    let old = old.components.iter().find(|copy| copy.0 == id).map(|copy| &copy.1);
                    let changes = compare(world, id, old, reflected(world, entity.id(), id));
                    all.extend(changes.into_iter().map(|what| Difference { serial, what }));
                }
            }
        }
        let gone = self.entities.values().filter(|copies| copies.serial.is_some());
        all.extend(gone.map(|copies| Difference { serial: copies.serial, what: Alteration::Despawned }));
        all.sort_by_key(|difference| difference.serial.unwrap_or(Serial(u32::MAX)));
        all
    }
}

/// Gives the changes between two states of one component, field by field.
fn compare(world: &World, id: ComponentId, old: Option<&Kept>, new: Option<&dyn Reflect>) -> Vec<Alteration> {
    let new = new.map(|new| new.as_partial_reflect());
    let old = match old {
        Some(Kept::Whole(old)) if new.is_some_and(|new| old.reflect_partial_eq(new) == Some(true)) => {
            return Vec::new();
        }
        Some(Kept::Whole(old)) => fields(old.as_partial_reflect()),
        Some(Kept::Fields(old)) => old.clone(),
        None => Vec::new(),
    };
    let component = name(world, id);
    let new = new.map(fields).unwrap_or_default();
    if old.is_empty() && new.is_empty() {
        let is_internal = ["Events", "Messages<", "Schedules"].iter().any(|prefix| component.starts_with(prefix));
        return Vec::from_iter((!is_internal).then_some(Alteration::Opaque(component)));
    }
    let gone = old.iter().enumerate().filter(|(index, field)| find_field(&new, *index, &field.path).is_none());
    let mut changes = Vec::new();
    for (index, Field { path, .. }) in new.iter().enumerate().chain(gone) {
        let text = |fields: &[Field]| find_field(fields, index, path).map_or("none".into(), |field| field.text.clone());
        let (before, after) = (text(&old), text(&new));
        if before != after {
            changes.push(Alteration::Field { component: component.clone(), path: path.clone(), before, after });
        }
    }
    changes
}

/// Finds the field at `path`. It tries `index` first, since most fields keep their place.
fn find_field<'a>(fields: &'a [Field], index: usize, path: &str) -> Option<&'a Field> {
    fields.get(index).into_iter().chain(fields).find(|field| field.path == path)
}
