//! Zones: circles on the ground that act on the bodies inside them. An attack leaves one, or a planet places one.

use bevy::{color::Srgba, math::Vec2, reflect::Reflect};

use super::{
    action::{Action, Effect},
    emission::{Emission, Form},
};
use crate::{
    rules::BaseNumbers,
    schema::{DefaultValue, Flat, Items, Limits},
};

/// Whom a zone acts on, how often, and in which direction.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    /// The radius in metres.
    #[reflect(@Limits(0.0, 200.0))]
    pub radius: f32,
    /// The zone acts on a body as it enters, and again after each so many seconds inside. At 0 it acts in every tick.
    #[reflect(@Limits(0.0, 3600.0), @DefaultValue("0.5"))]
    pub every: f32,
    /// Whom the zone acts on. A planet is on the enemies' side.
    #[reflect(@DefaultValue("Foes"))]
    pub affects: Affects,
    /// The direction of the zone's knockback, and of its `Push`, `Dash` and `Blink` effects.
    #[reflect(@DefaultValue("Outward"))]
    pub way: Way,
}

/// The bodies that a zone acts on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Affects {
    /// The other side.
    Foes,
    /// The zone's own side, with its user.
    Friends,
    /// Both sides.
    All,
}

/// The direction in which a zone acts on a body.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Away from the zone's middle.
    Outward,
    /// Toward the zone's middle.
    Inward,
    /// Along the aim with which the zone was left, or a fixture's `turn`.
    Ahead,
    /// The way that the body is going.
    Onward,
    /// The way that the body would bounce off the zone's rim.
    Reflected,
}

impl Way {
    /// Gives the direction for a body that is `offset` from the middle of a zone along `aim`, and moves at `velocity`.
    pub fn direction(self, aim: Vec2, offset: Vec2, velocity: Vec2) -> Vec2 {
        let outward = offset.normalize_or(aim);
        match self {
            Self::Outward => outward,
            Self::Inward => -outward,
            Self::Ahead => aim,
            Self::Onward => velocity.normalize_or(aim),
            Self::Reflected => (velocity - 2.0 * velocity.dot(outward).min(0.0) * outward).normalize_or(outward),
        }
    }
}

/// A zone that a planet has for the whole of each wave.
#[derive(Reflect, Clone, Debug)]
pub struct Fixture {
    /// The position of the middle in metres.
    #[reflect(@Limits(-500.0, 500.0))]
    pub at: Vec2,
    /// Degrees that the fixture is turned, anticlockwise from the right.
    #[reflect(@Limits(-360.0, 360.0), @DefaultValue("0"))]
    pub turn: f32,
    /// Whom the fixture acts on, and how.
    #[reflect(@Flat)]
    pub zone: Zone,
    /// The damage and other numbers of its hits, before difficulty.
    #[reflect(@Flat)]
    pub base_numbers: BaseNumbers,
    /// What happens to each body inside.
    #[reflect(@Items(1, 16))]
    pub on_hit: Vec<Effect>,
    /// The colour, as "#rrggbb". A fixture that can hurt the player is always red.
    #[reflect(@DefaultValue("\"#59d8ff\""))]
    pub color: Srgba,
}

impl Fixture {
    /// Gives the action that would leave this zone, with the range that an action has by default.
    pub fn action(&self) -> Action {
        let form = Form::Zone { zone: self.zone, lasts: 3600.0, follows: false };
        Action::attack(3600.0, 400.0, self.base_numbers.clone(), Emission::single(form, self.on_hit.clone()))
    }
}
