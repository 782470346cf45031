//! The same crowd as plain Rapier bodies, which the benchmark holds the arena against.

use bevy::prelude::*;
use bevy_rapier2d::{dynamics::Velocity as RapierVelocity, prelude::*};

use super::{
    Body, Terrain,
    physics::{end_tick, lay_terrain, rigid_body, schedule, world},
};

/// Discs that chase a point as Rapier dynamic bodies, and nothing else.
pub struct BareRapier {
    world: World,
    schedule: Schedule,
}

#[derive(Resource)]
struct Quarry(Vec2);

impl BareRapier {
    pub fn new(terrain: &Terrain, discs: impl Iterator<Item = (Vec2, Body)>) -> Self {
        let mut world = world();
        lay_terrain(&mut world, terrain);
        for (at, body) in discs {
            world.spawn((rigid_body(at, body.radius), body));
        }
        let chase = |quarry: Res<Quarry>, mut discs: Query<(&Body, &Transform, &mut RapierVelocity)>| {
            for (body, transform, mut velocity) in &mut discs {
                velocity.linear = (quarry.0 - transform.translation.truncate()).normalize_or_zero() * body.top_speed;
            }
        };
        let [sync, step, writeback] = [PhysicsSet::SyncBackend, PhysicsSet::StepSimulation, PhysicsSet::Writeback]
            .map(RapierPhysicsPlugin::<NoUserData>::get_systems);
        Self { world, schedule: schedule((chase, sync, step, writeback).chain()) }
    }

    pub fn tick(&mut self, quarry: Vec2) {
        self.world.insert_resource(Quarry(quarry));
        self.schedule.run(&mut self.world);
        end_tick(&mut self.world);
    }

    /// Each disc's centre and radius.
    pub fn discs(&mut self) -> Vec<(Vec2, f32)> {
        let mut discs = self.world.query::<(&Transform, &Body)>();
        discs.iter(&self.world).map(|(transform, body)| (transform.translation.truncate(), body.radius)).collect()
    }
}
