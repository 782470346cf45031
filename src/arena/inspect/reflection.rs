//! The arena's state as named fields, for the debugger to show and edit.

use std::{any::TypeId, sync::LazyLock};

use bevy::{
    ecs::{component::ComponentId, query::ReadOnlyQueryData, reflect::AppTypeRegistry},
    prelude::*,
    reflect::{GetPath, ReflectRef, TypeRegistry},
};
use serde::{Deserialize, Serialize};

use super::{counters::WaveCounters, damage_by_source::DamageBySource};
use crate::arena::{
    attack::Attack,
    bargain::Bargain,
    body::{
        Announced, Body, Boss, Identity,
        action_slots::{Actions, Powers},
        ally::{Ally, PlayerSide},
        derived_stats::{Bonus, Gains, LiveLinks, StaleStats, Totals},
        dummy::Dummy,
        motion::{Course, Mind, Motion, MovementWatch, Position, Steer, Velocity},
        player::{FullReflection, IntentDriven, Player, SafeAfterHit, StopsCrowd, ThePlayer, TirelessWeapons},
        quirks::Quirks,
        rigid::Rigid,
        spawner::SpawnCache,
        statuses::{Stances, Statuses},
        vitals::{Aura, Health, Purse},
    },
    caps::CapUsage,
    clock::WaveClock,
    combat::{
        actions::AttackCount,
        effects::{Deployments, MintedPoints, Summons},
        melee::Blade,
        rolls::CombatRng,
        shots::Shot,
        statuses::Burns,
        stealing::Thefts,
        traps::Trap,
        triggers::{Cues, Procs},
        zones::{ActiveZone, PlanetFixture},
    },
    crowd::grid::Grid,
    identity::{Serial, Serials},
    intent::Intent,
    movement::{brains::LastSeenPlayer, flow_field::FlowField},
    setup::Setup,
    stat_origins::StatOrigins,
    terrain::{Terrain, colliders::Scenery},
    wave::{
        drops::Drops,
        lottery::Lottery,
        marks::{Mark, PlacementRng},
        script::ScriptProgress,
    },
};

/// The largest magnitude that an edit may set, so that no sum overflows.
const LARGEST_EDIT: f64 = 1e6;

/// Gives the registry of the arena's reflected types, which all arenas share.
pub(crate) fn registry() -> AppTypeRegistry {
    static REGISTRY: LazyLock<AppTypeRegistry> = LazyLock::new(|| {
        let registry = AppTypeRegistry::default();
        register(&mut registry.write());
        registry
    });
    REGISTRY.clone()
}

/// Registers every component and resource of the arena. A test fails if one is missing here.
fn register(registry: &mut TypeRegistry) {
    // The files directly in `arena`.
    registry.register::<(Attack, Bargain, CapUsage, Intent, Serial, Serials, Setup, StatOrigins, WaveClock)>();
    // `body`.
    registry.register::<(Announced, Body, Boss, Identity, Actions, Powers, Bonus, StaleStats, Totals)>();
    registry
        .register::<(Course, Mind, Motion, Position, Steer, Velocity, Rigid, SpawnCache, Ally, PlayerSide, Dummy)>();
    registry.register::<(FullReflection, IntentDriven, Player, SafeAfterHit, StopsCrowd, ThePlayer, TirelessWeapons)>();
    registry.register::<(Gains, LiveLinks, MovementWatch, Quirks, Stances, Statuses, Aura, Health, Purse)>();
    // `combat`.
    registry.register::<(AttackCount, CombatRng, MintedPoints, Summons, Blade, Shot, Trap)>();
    registry.register::<(Burns, Thefts, Cues, Procs, Deployments, ActiveZone, PlanetFixture)>();
    // `crowd`.
    registry.register::<Grid>();
    // `inspect`.
    registry.register::<(DamageBySource, WaveCounters)>();
    // `movement`.
    registry.register::<(FlowField, LastSeenPlayer)>();
    // `terrain`.
    registry.register::<(Scenery, Terrain)>();
    // `wave`.
    registry.register::<(Drops, Lottery, Mark, PlacementRng, ScriptProgress)>();
    // Bevy's and Rapier's own.
    registry.register::<(Transform, bevy_rapier2d::dynamics::Velocity)>();
}

/// One value inside a component.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The path as reflection spells it, such as `.now.x` or `.0[1].cooldown.0`.
    pub path: String,
    /// The value as it is shown.
    pub text: String,
    /// The value, if it can be edited.
    pub value: Option<Scalar>,
}

/// A value that an edit can set.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scalar {
    /// The value of an `f32`, `f64` or `u32` field.
    Number(f64),
    /// The value of a `bool` field.
    Switch(bool),
}

/// Gives every field of `value`, in order, with nested values flattened.
pub fn fields(value: &dyn PartialReflect) -> Vec<Field> {
    let mut all = Vec::new();
    flatten(value, String::new(), &mut all);
    all
}

/// Adds the leaves of `value` to `all`, depth first. An enum also adds the name of its variant.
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
            let text = format!("{value:?}");
            let scalar = number.map(Scalar::Number).or(value.try_downcast_ref().copied().map(Scalar::Switch));
            if text.ends_with('\n') {
                // An opaque value may describe itself in lines of `name: text`.
                let lines = text.lines().filter_map(|line| line.split_once(": "));
                all.extend(lines.map(|(name, text)| Field {
                    path: format!("{path}.{name}"),
                    text: text.into(),
                    value: None,
                }));
            } else if !text.starts_with("Reflect(") {
                leaf(text, scalar);
            }
            return;
        }
    };
    for (name, part) in parts {
        flatten(part, format!("{path}{name}"), all);
    }
}

/// Gives a component's name without its path. Rapier's `Velocity` is `RapierVelocity`, to tell it from the arena's.
pub(crate) fn name(world: &World, id: ComponentId) -> String {
    let Some(name) = world.components().get_name(id) else { return String::new() };
    let prefix = if name.starts_with("bevy_rapier") && name.ends_with("::Velocity") { "Rapier" } else { "" };
    format!("{prefix}{}", name.shortname())
}

fn type_of(world: &World, id: ComponentId) -> Option<TypeId> {
    world.components().get_info(id)?.type_id()
}

/// Gives a component of `entity` by reflection, or `None` if it has none or the type is not registered.
pub(crate) fn reflected(world: &World, entity: Entity, id: ComponentId) -> Option<&dyn Reflect> {
    world.get_reflect(entity, type_of(world, id)?).ok()
}

/// Sets a number or a switch in a component. Gives `None` if the field is missing or may not take that value.
pub(crate) fn set(world: &mut World, entity: Entity, component: &str, path: &str, value: Scalar) -> Option<()> {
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

/// Whether a field may be edited. Fields that identify an entity or an action, or that Rapier works with, may not.
fn is_editable(component: &str, path: &str) -> bool {
    !["Serial", "Transform", "RapierVelocity"].contains(&component)
        && !path.contains(".serial")
        && !path.contains(".key")
}

/// Gives an entity's reflected components by name, each with its fields.
pub fn components(world: &World, entity: EntityRef) -> Vec<(String, Vec<Field>)> {
    let describe = |id| {
        let name = name(world, id);
        let mut fields = fields(reflected(world, entity.id(), id)?.as_partial_reflect());
        for field in &mut fields {
            field.value = field.value.filter(|_| is_editable(&name, &field.path));
        }
        Some((name, fields))
    };
    let mut all: Vec<_> = entity.archetype().iter_components().filter_map(describe).collect();
    all.sort_by(|a, b| a.0.cmp(&b.0));
    all
}

/// Gives the names of the game's own components and resources that reflection cannot see.
pub fn unreflected(world: &World) -> Vec<String> {
    let registry = registry();
    let ours = world.components().iter_registered().filter(|info| info.name().starts_with("headlong::"));
    ours.filter(|info| info.type_id().is_none_or(|id| !registry.read().contains(id)))
        .map(|info| info.name().shortname().to_string())
        .collect()
}

/// Reads every entity that matches `D`, in no promised order.
pub fn for_each<D: ReadOnlyQueryData>(world: &World, read: impl FnMut(D::Item<'_, '_>)) {
    if let Some(mut query) = world.try_query::<D>() {
        query.iter(world).for_each(read);
    }
}
