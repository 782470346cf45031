//! The arena's state as named fields, for the debugger to show, compare and edit.

use std::{any::TypeId, fmt, sync::LazyLock};

use bevy::{
    ecs::{component::ComponentId, reflect::AppTypeRegistry},
    prelude::*,
    reflect::{GetPath, ReflectRef, TypeRegistry},
};
use serde::{Deserialize, Serialize};

use super::*;

/// An edit may not pass this, so that no sum overflows.
const LARGEST_EDIT: f64 = 1e6;

/// Every component and resource of the arena. A test fails if one is missing here.
pub(super) fn registry() -> AppTypeRegistry {
    static REGISTRY: LazyLock<AppTypeRegistry> = LazyLock::new(|| {
        let registry = AppTypeRegistry::default();
        register(&mut registry.write());
        registry
    });
    REGISTRY.clone()
}

fn register(registry: &mut TypeRegistry) {
    registry.register::<(Serial, Identity, Player, Boss, Body, Position, Velocity, Steer, Motion, Health, Aura)>();
    registry
        .register::<(Totals, Origins, Bonus, Statuses, Actions, brains::Mind, brains::Course, Rigid, physics::Scenery)>(
        );
    registry.register::<(
        Announced,
        Powers,
        Purse,
        Quirks,
        Trap,
        Lure,
        theft::Thefts,
        Drops,
        Ledger,
        burns::Burns,
        stances::Stances,
    )>();
    registry.register::<(Attack, Shot, Blade, Mark, Transform, bevy_rapier2d::dynamics::Velocity)>();
    registry.register::<(
        Setup,
        Intent,
        WaveClock,
        Serials,
        ThePlayer,
        Tally,
        Census,
        Lottery,
        spawning::Scatter,
        spawning::Summons,
    )>();
    registry.register::<(combat::CombatDice, outfit::Moulds, outfit::Refits, procs::Cues, procs::Procs, Grid, Flow, Terrain)>();
}

/// One value inside a component.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// As reflection spells it, such as `.now.x` or `.0[1].cooldown.0`.
    pub path: String,
    pub text: String,
    /// Present if it can be edited.
    pub value: Option<Scalar>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scalar {
    Number(f64),
    Switch(bool),
}

/// Every field of `value`, in order.
pub fn fields(value: &dyn PartialReflect) -> Vec<Field> {
    let mut all = Vec::new();
    flatten(value, String::new(), &mut all);
    all
}

fn flatten(value: &dyn PartialReflect, path: String, all: &mut Vec<Field>) {
    let mut leaf = |text: String, value: Option<Scalar>| all.push(Field { path: path.clone(), text, value });
    let named = |name: Option<&str>, index: usize| name.map_or_else(|| format!(".{index}"), |name| format!(".{name}"));
    let parts: Vec<(String, &dyn PartialReflect)> = match value.reflect_ref() {
        ReflectRef::Struct(value) => (0..value.field_len())
            .filter_map(|index| Some((named(value.name_at(index), index), value.field_at(index)?)))
            .collect(),
        ReflectRef::TupleStruct(value) => {
            value.iter_fields().enumerate().map(|(index, field)| (named(None, index), field)).collect()
        }
        ReflectRef::Tuple(value) => {
            value.iter_fields().enumerate().map(|(index, field)| (named(None, index), field)).collect()
        }
        ReflectRef::List(value) => value.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect(),
        ReflectRef::Array(value) => {
            value.iter().enumerate().map(|(index, item)| (format!("[{index}]"), item)).collect()
        }
        ReflectRef::Enum(value) => {
            leaf(value.variant_name().into(), None);
            value.iter_fields().enumerate().map(|(index, field)| (named(field.name(), index), field.value())).collect()
        }
        _ => {
            let number =
                value.try_downcast_ref::<f64>().copied().or(value.try_downcast_ref::<u32>().map(|&whole| whole.into()));
            let number = number.or(value.try_downcast_ref::<f32>().map(|&single| single.into()));
            let text = Some(format!("{value:?}")).filter(|text| !text.starts_with("Reflect("));
            let scalar = number.map(Scalar::Number).or(value.try_downcast_ref().copied().map(Scalar::Switch));
            return text.into_iter().for_each(|text| leaf(text, scalar));
        }
    };
    for (name, part) in parts {
        flatten(part, format!("{path}{name}"), all);
    }
}

/// A type's name without its path. Rapier has a `Velocity` too.
fn name(world: &World, id: ComponentId) -> String {
    let Some(name) = world.components().get_name(id) else { return String::new() };
    format!(
        "{}{}",
        if name.starts_with("bevy_rapier") && name.ends_with("::Velocity") { "Rapier" } else { "" },
        name.shortname()
    )
}

fn type_of(world: &World, id: ComponentId) -> Option<TypeId> {
    world.components().get_info(id)?.type_id()
}

fn reflected(world: &World, entity: Entity, id: ComponentId) -> Option<&dyn Reflect> {
    world.get_reflect(entity, type_of(world, id)?).ok()
}

/// Sets a number or a switch. What names an entity cannot be edited.
pub(super) fn set(world: &mut World, entity: Entity, component: &str, path: &str, value: Scalar) -> Option<()> {
    let id = world.entity(entity).archetype().iter_components().find(|&id| name(world, id) == component)?;
    let mut target =
        world.get_reflect_mut(entity, type_of(world, id).filter(|_| is_editable(component, path))?).ok()?;
    let field = target.reflect_path_mut(path).ok()?;
    match value {
        Scalar::Switch(on) => field.try_apply(&on).ok(),
        Scalar::Number(number) if number.abs() <= LARGEST_EDIT => field
            .try_apply(&number)
            .or_else(|_| field.try_apply(&(number as f32)))
            .or_else(|_| field.try_apply(&(number as u32)))
            .ok(),
        Scalar::Number(_) => None,
    }
}

fn is_editable(component: &str, path: &str) -> bool {
    !["Serial", "Transform", "RapierVelocity"].contains(&component)
        && !path.contains(".serial")
        && !path.contains(".key")
}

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
    /// An entity's reflected components, by name.
    pub fn components(&self, serial: Serial) -> Vec<(String, Vec<Field>)> {
        let Some(entity) = self.find(serial) else { return Vec::new() };
        let describe = |id| {
            let (name, mut fields) =
                (name(&self.world, id), fields(reflected(&self.world, entity.id(), id)?.as_partial_reflect()));
            fields.iter_mut().for_each(|field| field.value = field.value.filter(|_| is_editable(&name, &field.path)));
            Some((name, fields))
        };
        let mut all: Vec<_> = entity.archetype().iter_components().filter_map(describe).collect();
        all.sort_by(|a, b| a.0.cmp(&b.0));
        all
    }

    /// The names of the game's own components and resources that reflection cannot see.
    pub fn unreflected(&self) -> Vec<String> {
        let registry = registry();
        let ours = self.world.components().iter_registered().filter(|info| info.name().starts_with("headlong::"));
        ours.filter(|info| info.type_id().is_none_or(|id| !registry.read().contains(id)))
            .map(|info| info.name().shortname().to_string())
            .collect()
    }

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
