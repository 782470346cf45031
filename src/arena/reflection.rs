//! The arena's state as named fields, for the debugger to show and edit.

use std::{any::TypeId, sync::LazyLock};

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
        script::Script,
        spawning::Scatter,
        spawning::Summons,
    )>();
    registry.register::<(combat::CombatDice, nursery::Moulds, outfit::Refits, procs::Cues, procs::Procs, Grid, Flow, Terrain)>();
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
pub(super) fn name(world: &World, id: ComponentId) -> String {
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

pub(super) fn reflected(world: &World, entity: Entity, id: ComponentId) -> Option<&dyn Reflect> {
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
}
