//! What is special to the player's body. Each difference is a component, which any body could be given.

use bevy::prelude::*;

use super::ally::PlayerSide;

/// Marks the player's body.
#[derive(Component, Reflect)]
#[require(PlayerSide, IntentDriven, SafeAfterHit, StopsCrowd, FullReflection, TirelessWeapons)]
pub struct Player;

/// Makes the `Intent` press the body's powers, with no telegraph. Fevers disturb its view, not its heading or aim.
#[derive(Component, Reflect, Default)]
pub struct IntentDriven;

/// After a hit, no other lands on the body for `rules.safe_time`.
#[derive(Component, Reflect, Default)]
pub struct SafeAfterHit;

/// The crowd stops walking against the body instead of slipping round it, and a jam does not slow the body further.
#[derive(Component, Reflect, Default)]
pub struct StopsCrowd;

/// Lets a shot that the body turns back keep its damage. Without this, the shot deals only the body's Damage stat.
#[derive(Component, Reflect, Default)]
pub struct FullReflection;

/// Makes `ClocksStopped` stop only the body's powers.
#[derive(Component, Reflect, Default)]
pub struct TirelessWeapons;

/// The player's entity, which stays to the end of the wave.
#[derive(Resource, Reflect)]
pub struct ThePlayer(pub Entity);
