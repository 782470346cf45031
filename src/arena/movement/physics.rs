//! Runs Rapier, which moves the few rigid bodies and makes them collide with each other and with the terrain.
//!
//! The arena's own components hold the true state. Each tick copies it to Rapier, steps Rapier, and reads the result
//! back.

use bevy::{
    ecs::{
        entity_disabling::Disabled,
        schedule::{ScheduleConfigs, SingleThreadedExecutor},
        system::ScheduleSystem,
    },
    prelude::*,
};
use bevy_rapier2d::{
    dynamics::{MassModifiedEvent, Velocity as RapierVelocity},
    prelude::*,
};

use crate::{
    arena::{
        body::{
            Body, IN_TABLES,
            motion::{Motion, Position, Velocity},
            oldest_first,
            quirks::Quirks,
            rigid::collision_groups,
        },
        terrain::{Terrain, colliders::transforms_at},
    },
    balance::Quirk,
    rules::{TICK, TICKS_PER_SECOND},
};

/// Makes an empty world in which Rapier's systems can run.
pub fn physics_world() -> World {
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

/// Cuts Rapier's solver to one pass with no continuous collision detection. One pass keeps a few slippery discs apart,
/// and `read_rigid_bodies` keeps them out of the terrain.
pub(crate) fn lighten_solver(world: &mut World) {
    for mut simulation in world.query::<&mut RapierContextSimulation>().iter_mut(world) {
        let parameters = &mut simulation.integration_parameters;
        parameters.num_solver_iterations = 1;
        parameters.max_ccd_substeps = 0;
    }
}

/// Wraps one of Rapier's system sets as a single system.
pub(crate) fn rapier(set: PhysicsSet) -> ScheduleSystem {
    let mut schedule = physics_schedule(RapierPhysicsPlugin::<NoUserData>::get_systems(set));
    Box::new(IntoSystem::into_system(move |world: &mut World| schedule.run(world)))
}

/// Wraps the set that tells Rapier of new bodies and changes.
///
/// Rapier numbers new colliders in the order of a query, and its sums follow those numbers. So that the order is the same
/// on every platform, it is shown the new colliders of only one table at a time, oldest table first.
pub(crate) fn rapier_sync() -> ScheduleSystem {
    let mut schedule = physics_schedule(RapierPhysicsPlugin::<NoUserData>::get_systems(PhysicsSet::SyncBackend));
    let sync =
        move |world: &mut World,
              new: &mut QueryState<(Entity, ()), (With<Collider>, Without<RapierColliderHandle>)>| {
            let tables = oldest_first(world.entities(), new.contiguous_iter(world).expect(IN_TABLES));
            let later: Vec<Vec<Entity>> = tables.iter().skip(1).map(|(rows, ())| rows.to_vec()).collect();
            for &entity in later.iter().flatten() {
                world.entity_mut(entity).insert(Disabled);
            }
            schedule.run(world);
            for table in later {
                for entity in table {
                    world.entity_mut(entity).remove::<Disabled>();
                }
                schedule.run(world);
            }
        };
    Box::new(IntoSystem::into_system(sync))
}

/// Makes a single-threaded schedule for some of Rapier's systems.
pub fn physics_schedule(systems: ScheduleConfigs<ScheduleSystem>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new()).add_systems(systems);
    // Bodies have no parents and write their own `GlobalTransform`. Propagation would only wake the task pool.
    schedule.configure_sets(RapierTransformPropagateSet.run_if(|| false));
    schedule
}

/// Empties Rapier's message queues and the world's lists of removals, which nothing else does without an `App`.
pub fn end_physics_tick(world: &mut World) {
    world.resource_mut::<Messages<CollisionEvent>>().clear();
    world.resource_mut::<Messages<ContactForceEvent>>().clear();
    world.resource_mut::<Messages<MassModifiedEvent>>().clear();
    world.clear_trackers();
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

/// Gives Rapier each rigid body's velocity and collision groups, and its position if something else has moved it.
///
/// Knockback is part of the velocity, so it reaches Rapier as an impulse that suits the body's mass.
pub fn drive_rigid_bodies(mut bodies: Query<Driven>) {
    for (position, velocity, mut rapier, mut transform, mut global, quirks, mut meets) in &mut bodies {
        meets.set_if_neq(collision_groups(quirks.has(Quirk::Intangible)));
        rapier.linear = velocity.0;
        if transform.translation.truncate() != position.now {
            (*transform, *global) = transforms_at(position.now);
        }
    }
}

type Moved<'a> = (&'a Body, &'a Transform, &'a RapierVelocity, &'a mut Position, &'a mut Velocity, &'a mut Motion);

/// Reads each rigid body's position and velocity back from Rapier, and keeps the body out of the terrain.
pub fn read_rigid_bodies(terrain: Res<Terrain>, mut bodies: Query<Moved>) {
    for (body, transform, rapier, mut position, mut velocity, mut motion) in &mut bodies {
        let from = position.now;
        let solved = transform.translation.truncate();
        // Rapier's contacts give under load and miss a fast body. Terrain must do neither.
        let allowed = terrain.slide(from, solved - from, body.radius);
        let held_back = allowed.distance_squared(solved) > 1e-8;
        *position = Position { before: from, now: if held_back { allowed } else { solved } };
        let actual = if held_back { (allowed - from) * TICKS_PER_SECOND as f32 } else { rapier.linear };
        absorb_collision(&mut motion, actual - velocity.0);
        velocity.0 = actual;
    }
}

/// Applies a collision's change of velocity to the knockback first and to the walk second. Otherwise a body would
/// rebound from a wall as its knockback dies down.
fn absorb_collision(motion: &mut Motion, change: Vec2) {
    let (normal, amount) = change.normalize_and_length();
    if amount > 1e-4 {
        let from_knockback = (-motion.knockback.dot(normal)).clamp(0.0, amount);
        motion.knockback += normal * from_knockback;
        motion.walk += normal * (amount - from_knockback);
    }
}
