//! The picture of the arena. The view reads the arena and never writes it.
//!
//! Nothing here has a sprite or an entity, except the camera. Each frame first updates the camera and the animations,
//! and then paints everything anew on the `Canvas`, from the ground up.

pub mod actors;
pub mod camera;
pub mod feedback;
pub mod fevers;
pub mod field;
pub mod heat;

use bevy::prelude::*;

use self::{
    actors::{aim, bodies, rivals, shots, trail, weapons},
    feedback::{numbers, sparks, steals},
    field::{drops, ground, lattice, telegraphs, traps, zones},
};
use super::{
    canvas::{
        Glyph, Paint,
        palette::{DANGER, DIM},
    },
    frame::Frame,
};
use crate::{
    arena::{DUMMY_RADIUS, Side, Species, Who},
    balance::{Balance, Enemy, Look, Shape, Source},
    run::Run,
};

/// The systems that paint the arena. Tools paint their overlays after this set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaintArena;

/// Adds the view's systems. The order of the painters is the order of the layers, from the bottom up.
pub fn plugin(app: &mut App) {
    let update = (
        fevers::take_hold,
        steals::react,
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
        zones::paint,
        drops::paint,
        telegraphs::paint,
        traps::paint,
        aim::paint,
        trail::paint,
        bodies::paint_others,
        sparks::paint,
        shots::paint_friendly,
        numbers::paint,
        steals::paint,
        rivals::paint,
        weapons::paint,
        bodies::paint_player,
        shots::paint_hostile,
    );
    app.init_resource::<camera::CameraRig>()
        .init_resource::<lattice::Ripples>()
        .init_resource::<fevers::Fevers>()
        .init_resource::<steals::StealAnimations>()
        .init_resource::<heat::Heat>()
        .init_resource::<numbers::Numbers>()
        .init_resource::<sparks::Sparks>()
        .init_resource::<trail::Trail>()
        .init_resource::<weapons::WeaponAngles>()
        .add_systems(Startup, camera::spawn)
        .add_systems(
            Update,
            (update.chain().before(Paint).in_set(Frame::Show), paint.chain().in_set(Paint).in_set(PaintArena)),
        );
}

/// A [`Look`] that is ready to be painted.
#[derive(Clone, Copy, Debug)]
pub struct Emblem {
    /// The outline.
    pub shape: Glyph,
    /// The colour.
    pub color: Srgba,
}

impl Emblem {
    /// Makes the emblem of a named shape.
    pub fn new(shape: Shape, color: Srgba) -> Self {
        Self { shape: shape.into(), color }
    }
}

/// Gives the shape and colour of a balance entry, or a grey diamond if the entry is gone or has none.
pub fn look_of(balance: &Balance, source: Source) -> Emblem {
    let look: Option<&Look> = match source {
        Source::Weapon(held) => balance.weapons.get(held.id).map(|entry| &entry.look),
        Source::Power(id) => balance.powers.get(id).map(|entry| &entry.look),
        Source::Perk(id) => balance.perks.get(id).map(|entry| &entry.look),
        Source::Status(id) => balance.statuses.get(id).map(|entry| &entry.look),
        Source::Character(id) => balance.characters.get(id).map(|entry| &entry.look),
        Source::Enemy(id) => balance.enemies.get(id).map(|entry| &entry.look),
        Source::Planet(_) => None,
    };
    let emblem = |look: &Look| Emblem { shape: Glyph::of(balance, &look.shape), color: look.color };
    look.map_or_else(|| Emblem::new(Shape::Diamond, Srgba::gray(0.6)), emblem)
}

/// Gives the balance entry of `who` if that body is a boss or a rival.
pub fn announced(balance: &Balance, who: Who) -> Option<&Enemy> {
    let Species::Enemy(id) = who.species else { return None };
    balance.enemies.get(id).filter(|enemy| enemy.is_announced())
}

/// Gives a body's look, and its radius in metres.
fn body_look(balance: &Balance, run: &Run, species: Species) -> (Emblem, f32) {
    match species {
        Species::Player => {
            (look_of(balance, Source::Character(run.character(balance).id)), run.character(balance).radius)
        }
        Species::Enemy(id) | Species::Ally(id) => {
            (look_of(balance, Source::Enemy(id)), balance.enemies.get(id).map_or(0.4, |enemy| enemy.radius))
        }
        Species::Dummy | Species::Planet(_) => (Emblem::new(Shape::Target, DIM), DUMMY_RADIUS),
    }
}

/// Gives the colour of an attack: red for the enemies', and that of its source for the player's.
fn attack_color(balance: &Balance, side: Side, source: Source) -> Srgba {
    if side == Side::Enemies { DANGER } else { look_of(balance, source).color }
}

/// Maps `share` from 0 to 1 onto a curve that is quick at first and slow at the end.
fn ease_out(share: f32) -> f32 {
    let left = 1.0 - share.clamp(0.0, 1.0);
    1.0 - left * left * left
}
