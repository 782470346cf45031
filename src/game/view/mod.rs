//! The picture of the arena, painted from the ground up. It reads the arena and never writes it.

mod aim;
mod bodies;
pub mod camera;
mod drops;
mod fevers;
mod ground;
mod hauls;
pub mod heat;
mod lattice;
mod numbers;
mod omens;
mod rivals;
mod shots;
mod sparks;
mod trail;
mod traps;
mod weapons;

use bevy::prelude::*;

use super::{Frame, canvas::Paint};
use crate::{
    arena::{Side, Species, Who},
    balance::{Balance, Enemy, Giver, Look, Shape},
    run::Run,
};

/// Kept for what hurts the player: enemies' shots, blasts and the player's own wounds.
pub const DANGER: Srgba = Srgba::rgb(1.0, 0.13, 0.16);

/// Tools paint their overlays after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaintArena;

pub fn plugin(app: &mut App) {
    let update = (
        fevers::take_hold,
        hauls::react,
        camera::follow,
        heat::gauge,
        trail::lay,
        weapons::point,
        lattice::ripple,
        sparks::react,
        numbers::react,
    );
    let paint = (
        ground::paint,
        drops::paint,
        omens::paint,
        traps::paint,
        aim::paint,
        trail::paint,
        bodies::paint_enemies,
        sparks::paint,
        shots::paint_friendly,
        numbers::paint,
        hauls::paint,
        rivals::paint,
        weapons::paint,
        bodies::paint_player,
        shots::paint_hostile,
    );
    app.init_resource::<camera::Covered>()
        .init_resource::<camera::Eye>()
        .init_resource::<lattice::Ripples>()
        .init_resource::<fevers::Fevers>()
        .init_resource::<hauls::Hauls>()
        .init_resource::<heat::Heat>()
        .init_resource::<numbers::Numbers>()
        .init_resource::<sparks::Sparks>()
        .init_resource::<trail::Trail>()
        .init_resource::<weapons::Grips>()
        .add_systems(Startup, camera::spawn)
        .add_systems(
            Update,
            (update.chain().before(Paint).in_set(Frame::Show), paint.chain().in_set(Paint).in_set(PaintArena)),
        );
}

/// Stands in for an entry that a reload has removed.
const UNKNOWN: Look = Look { shape: Shape::Diamond, color: Srgba::rgb(0.6, 0.6, 0.6) };

pub fn look_of(balance: &Balance, giver: Giver) -> Look {
    let look = match giver {
        Giver::Weapon(held) => balance.weapons.get(held.id).map(|entry| entry.look),
        Giver::Power(id) => balance.powers.get(id).map(|entry| entry.look),
        Giver::Perk(id) => balance.perks.get(id).map(|entry| entry.look),
        Giver::Status(id) => balance.statuses.get(id).map(|entry| entry.look),
        Giver::Character(id) => balance.characters.get(id).map(|entry| entry.look),
        Giver::Enemy(id) => balance.enemies.get(id).map(|entry| entry.look),
    };
    look.unwrap_or(UNKNOWN)
}

/// A boss or a rival.
pub fn announced(balance: &Balance, who: Who) -> Option<&Enemy> {
    let Species::Enemy(id) = who.species else { return None };
    balance.enemies.get(id).filter(|enemy| enemy.is_announced())
}

/// A body's look, and its radius in metres.
fn body_look(balance: &Balance, run: &Run, species: Species) -> (Look, f32) {
    match species {
        Species::Player => (run.character(balance).look, run.character(balance).radius),
        Species::Enemy(id) => balance.enemies.get(id).map_or((UNKNOWN, 0.4), |enemy| (enemy.look, enemy.radius)),
    }
}

/// The colour of what `side` sends out.
fn attack_color(balance: &Balance, side: Side, giver: Giver) -> Srgba {
    if side == Side::Enemies { DANGER } else { look_of(balance, giver).color }
}

/// Quick at first and slow at the end, for `share` from 0 to 1.
fn ease_out(share: f32) -> f32 {
    let left = 1.0 - share.clamp(0.0, 1.0);
    1.0 - left * left * left
}
