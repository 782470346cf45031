//! The same crowd as plain Rapier bodies, which the benchmark compares the arena with.

use bevy::prelude::*;
use bevy_rapier2d::{dynamics::Velocity as RapierVelocity, prelude::*};

use crate::arena::{
    Body, Terrain, end_physics_tick, physics_schedule, physics_world, rigid_body, spawn_terrain_colliders,
};

/// Discs that chase a point as Rapier dynamic bodies, and nothing else.
pub struct RapierBaseline {
    world: World,
    schedule: Schedule,
}

#[derive(Resource)]
struct ChaseTarget(Vec2);

impl RapierBaseline {
    /// Makes a world with the terrain's colliders, and a dynamic body for each disc.
    pub fn new(terrain: &Terrain, discs: impl Iterator<Item = (Vec2, Body)>) -> Self {
        let mut world = physics_world();
        spawn_terrain_colliders(&mut world, terrain);
        for (at, body) in discs {
            world.spawn((rigid_body(at, body.radius), body));
        }
        let chase = |target: Res<ChaseTarget>, mut discs: Query<(&Body, &Transform, &mut RapierVelocity)>| {
            for (body, transform, mut velocity) in &mut discs {
                velocity.linear = (target.0 - transform.translation.truncate()).normalize_or_zero() * body.top_speed;
            }
        };
        let [sync, step, writeback] = [PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback]
            .map(RapierPhysicsPlugin::<NoUserData>::get_systems);
        Self { world, schedule: physics_schedule((chase, sync, step, writeback).chain()) }
    }

    /// Runs one tick in which every disc heads for `target`.
    pub fn tick(&mut self, target: Vec2) {
        self.world.insert_resource(ChaseTarget(target));
        self.schedule.run(&mut self.world);
        end_physics_tick(&mut self.world);
    }

    /// Gives each disc's centre and radius.
    pub fn discs(&mut self) -> Vec<(Vec2, f32)> {
        let mut discs = self.world.query::<(&Transform, &Body)>();
        discs.iter(&self.world).map(|(transform, body)| (transform.translation.truncate(), body.radius)).collect()
    }
}
