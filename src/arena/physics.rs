//! Rapier's part: the terrain, and the few bodies that are rigid.

use bevy::{
    ecs::{
        schedule::{ScheduleConfigs, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};
use bevy_rapier2d::{
    dynamics::{MassModifiedEvent, Velocity as RapierVelocity},
    prelude::*,
};

use super::{Body, Motion, Position, Quirks, Terrain, Velocity};
use crate::{
    balance::Quirk,
    rules::{TICK, TICKS_PER_SECOND},
};

/// Rapier moves this body.
#[derive(Component, Reflect)]
pub struct Rigid;

#[derive(Component, Reflect)]
pub(super) struct Scenery;

/// An empty world in which Rapier's systems can run.
pub(super) fn world() -> World {
    let mut world = World::new();
    world.init_resource::<Time>();
    world.insert_resource(TimestepMode::Fixed { dt: TICK, substeps: 1 });
    world.init_resource::<Messages<CollisionEvent>>();
    world.init_resource::<Messages<ContactForceEvent>>();
    world.init_resource::<Messages<MassModifiedEvent>>();
    let configuration = RapierConfiguration { gravity: Vec2::ZERO, ..RapierConfiguration::new(1.0) };
    world.spawn((RapierContextSimulation::default(), configuration, DefaultRapierContext));
    world
}

/// An arena's bodies are a few slippery discs, which one pass of the solver keeps apart, and terrain has a guard of its own.
pub(super) fn lighten_solver(world: &mut World) {
    for mut simulation in world.query::<&mut RapierContextSimulation>().iter_mut(world) {
        let parameters = &mut simulation.integration_parameters;
        (parameters.num_solver_iterations, parameters.max_ccd_substeps) = (1, 0);
    }
}

/// One of Rapier's sets, as a single system.
pub(super) fn rapier(set: PhysicsSet) -> ScheduleSystem {
    let mut schedule = schedule(RapierPhysicsPlugin::<NoUserData>::get_systems(set));
    Box::new(IntoSystem::into_system(move |world: &mut World| schedule.run(world)))
}

pub(super) fn schedule(systems: ScheduleConfigs<ScheduleSystem>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
    // Bodies have no parents and write their own `GlobalTransform`. Propagation would only wake the task pool.
    schedule.configure_sets(RapierTransformPropagateSet.run_if(|| false));
    schedule
}

/// Nothing else empties Rapier's queues, or the world's lists of removals.
pub(super) fn end_tick(world: &mut World) {
    world.resource_mut::<Messages<CollisionEvent>>().clear();
    world.resource_mut::<Messages<ContactForceEvent>>().clear();
    world.resource_mut::<Messages<MassModifiedEvent>>().clear();
    world.clear_trackers();
}

fn placed(at: Vec2) -> (Transform, GlobalTransform) {
    let transform = Transform::from_translation(at.extend(0.0));
    (transform, transform.into())
}

const SLIPPERY: Friction = Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min };

pub(super) fn rigid_body(at: Vec2, radius: f32) -> impl Bundle {
    let moving = (RigidBody::Dynamic, RapierVelocity::zero(), LockedAxes::ROTATION_LOCKED, Sleeping::disabled());
    (Rigid, moving, Collider::ball(radius), groups(false), SLIPPERY, placed(at))
}

/// All that a rigid body has and a body of the crowd has not.
pub(super) type RigidParts = (
    (Rigid, RigidBody, RapierVelocity, LockedAxes, Sleeping, Collider, CollisionGroups, Friction),
    (Transform, GlobalTransform, RapierRigidBodyHandle, RapierColliderHandle, RapierContextEntityLink),
);

pub(super) fn resize(mut collider: Mut<Collider>, radius: f32) {
    if collider.as_ball().is_none_or(|ball| ball.radius() != radius) {
        *collider = Collider::ball(radius);
    }
}

/// Terrain is in every group, so it stops even a body that meets no other.
fn groups(is_intangible: bool) -> CollisionGroups {
    CollisionGroups::new(Group::GROUP_1, if is_intangible { Group::GROUP_2 } else { Group::ALL })
}

/// Takes the place of any terrain that was there.
pub(super) fn lay_terrain(world: &mut World, terrain: &Terrain) {
    let old: Vec<Entity> = world.query_filtered::<Entity, With<Scenery>>().iter(world).collect();
    for entity in old {
        world.despawn(entity);
    }
    const HALF_THICKNESS: f32 = 10.0;
    let half = terrain.bounds.max;
    let walls = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|outward| {
        let extent = outward.perp().abs() * half + HALF_THICKNESS;
        (Collider::cuboid(extent.x, extent.y), outward * (half + HALF_THICKNESS))
    });
    for (collider, at) in terrain.colliders().map(|rock| (rock.clone(), Vec2::ZERO)).chain(walls) {
        world.spawn((Scenery, collider, SLIPPERY, placed(at)));
    }
}

type Driven<'a> = (
    &'a Position,
    &'a Velocity,
    &'a mut RapierVelocity,
    &'a mut Transform,
    &'a mut GlobalTransform,
    &'a Quirks,
    &'a mut CollisionGroups,
);

/// Knockback is in the velocity, so it reaches Rapier as an impulse that suits the body's mass.
pub fn drive_rigid_bodies(mut bodies: Query<Driven>) {
    for (position, velocity, mut rapier, mut transform, mut global, quirks, mut meets) in &mut bodies {
        meets.set_if_neq(groups(quirks.has(Quirk::Intangible)));
        rapier.linear = velocity.0;
        if transform.translation.truncate() != position.now {
            (*transform, *global) = placed(position.now);
        }
    }
}

type Moved<'a> = (&'a Body, &'a Transform, &'a RapierVelocity, &'a mut Position, &'a mut Velocity, &'a mut Motion);

pub fn read_rigid_bodies(terrain: Res<Terrain>, mut bodies: Query<Moved>) {
    for (body, transform, rapier, mut position, mut velocity, mut motion) in &mut bodies {
        let (from, solved) = (position.now, transform.translation.truncate());
        // Rapier's contacts give under load and miss a fast body. Terrain must do neither.
        let allowed = terrain.slide(from, solved - from, body.radius);
        let held_back = allowed.distance_squared(solved) > 1e-8;
        *position = Position { before: from, now: if held_back { allowed } else { solved } };
        let actual = if held_back { (allowed - from) * TICKS_PER_SECOND as f32 } else { rapier.linear };
        absorb_collision(&mut motion, actual - velocity.0);
        velocity.0 = actual;
    }
}

/// Takes a change of velocity out of the knockback first, or a body would rebound from a wall
/// as its knockback dies down.
fn absorb_collision(motion: &mut Motion, change: Vec2) {
    let (normal, amount) = change.normalize_and_length();
    if amount > 1e-4 {
        let from_knockback = (-motion.knockback.dot(normal)).clamp(0.0, amount);
        motion.knockback += normal * from_knockback;
        motion.walk += normal * (amount - from_knockback);
    }
}
