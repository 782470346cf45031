//! Walls and rocks as Rapier entities, which stop the rigid bodies.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::Terrain;

/// Marks the collider of a wall or a rock.
#[derive(Component, Reflect)]
pub(crate) struct Scenery;

/// No friction, whatever the other collider has.
pub const SLIPPERY: Friction = Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min };

/// Gives both transforms for a place, since nothing in the arena propagates transforms.
pub fn transforms_at(at: Vec2) -> (Transform, GlobalTransform) {
    let transform = Transform::from_translation(at.extend(0.0));
    (transform, transform.into())
}

/// Spawns a collider for each rock and wall, and despawns those of any earlier terrain.
pub fn spawn_terrain_colliders(world: &mut World, terrain: &Terrain) {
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
        world.spawn((Scenery, collider, SLIPPERY, transforms_at(at)));
    }
}
