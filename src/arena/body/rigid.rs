//! The components that make a body one that Rapier moves.

use bevy::prelude::*;
use bevy_rapier2d::{dynamics::Velocity as RapierVelocity, prelude::*};

use crate::arena::terrain::colliders::{SLIPPERY, transforms_at};

/// Marks a body that Rapier moves. Every other body belongs to the crowd.
#[derive(Component, Reflect)]
pub struct Rigid;

/// Gives the components of a frictionless disc that Rapier moves, and that neither spins nor sleeps.
pub fn rigid_body(at: Vec2, radius: f32) -> impl Bundle {
    let moving = (RigidBody::Dynamic, RapierVelocity::zero(), LockedAxes::ROTATION_LOCKED, Sleeping::disabled());
    (Rigid, moving, Collider::ball(radius), collision_groups(false), SLIPPERY, transforms_at(at))
}

/// The components that a rigid body has and a body of the crowd has not.
pub(crate) type RigidParts = (
    (Rigid, RigidBody, RapierVelocity, LockedAxes, Sleeping, Collider, CollisionGroups, Friction),
    (Transform, GlobalTransform, RapierRigidBodyHandle, RapierColliderHandle, RapierContextEntityLink),
);

/// Sets a collider's radius. One that has that radius is left untouched, so that Rapier sees no change.
pub(crate) fn resize_collider(mut collider: Mut<Collider>, radius: f32) {
    if collider.as_ball().is_none_or(|ball| ball.radius() != radius) {
        *collider = Collider::ball(radius);
    }
}

/// Gives a rigid body's collision groups. Terrain is in every group, so it stops even an intangible body.
pub fn collision_groups(is_intangible: bool) -> CollisionGroups {
    CollisionGroups::new(Group::GROUP_1, if is_intangible { Group::GROUP_2 } else { Group::ALL })
}
