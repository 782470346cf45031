//! What an action sends out: blows, shots, beams, blasts and traps.

use bevy::{math::Vec2, reflect::Reflect};

use super::Effect;
use crate::{
    rules::{Kind, Rules},
    schema::{Flat, Items, Limits, Or},
};

#[derive(Reflect, Clone, Debug)]
#[reflect(no_field_bounds)]
pub struct Emission {
    /// What is sent out.
    pub form: Form,
    /// How many are sent out at once.
    #[reflect(@Limits(1.0, 1000.0), @Or("1"))]
    pub pellets: u32,
    /// Degrees that the pellets share evenly: each flies down the middle of its part.
    #[reflect(@Limits(0.0, 360.0), @Or("0"))]
    pub spread: f32,
    /// Degrees from the aim, anticlockwise. The pellets are sent out along each of these.
    #[reflect(@Items(1, 16), @Limits(-360.0, 360.0), @Or("[0]"))]
    pub angles: Vec<f32>,
    /// What happens to each foe that is struck and does not dodge.
    #[reflect(@Items(0, 16), @Or("[Damage(1)]"))]
    pub on_hit: Vec<Effect>,
    /// What happens where a shot ends, or where a trap goes off or runs out. Only `Emit`, `Mint`, `Rally` and `Spawn` act there.
    #[reflect(@Items(0, 16), @Or("[]"))]
    pub on_end: Vec<Effect>,
}

impl Emission {
    pub fn single(form: Form, on_hit: Vec<Effect>) -> Self {
        Self { form, pellets: 1, spread: 0.0, angles: vec![0.0], on_hit, on_end: Vec::new() }
    }

    /// The law of speed that its own damage follows. A lobbed shot, or one that only gives a status, deals none.
    pub fn kind(&self) -> Kind {
        let deals_damage = self.on_hit.iter().any(|effect| matches!(effect, Effect::Damage(share) if *share > 0.0));
        if deals_damage && !self.form.is_lobbed() { self.form.kind() } else { Kind::Unscaled }
    }

    /// Metres that are struck where a shot of it ends.
    pub fn landing_radius(&self) -> f32 {
        let radius = |effect: &Effect| match effect {
            Effect::Emit { emission: Self { form: Form::Area { radius }, .. } } => *radius,
            Effect::Emit { emission: Self { form: Form::Trap { snare }, .. } } => snare.trigger,
            _ => 0.0,
        };
        self.on_end.iter().map(radius).fold(0.0, f32::max)
    }

    /// Each pellet's turn from the aim, in radians.
    pub fn turns(&self) -> impl Iterator<Item = f32> {
        let count = self.pellets as f32;
        let fan = move |angle: f32| {
            (0..self.pellets)
                .map(move |pellet| (angle + self.spread * ((pellet as f32 + 0.5) / count - 0.5)).to_radians())
        };
        self.angles.iter().copied().flat_map(fan)
    }
}

#[derive(Reflect, Clone, Copy, Debug)]
pub enum Form {
    /// A melee hit on the nearest foe in range, at once. A body that is knocked back faster than it walks cannot touch.
    Touch {
        /// m/s toward the target, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @Or("4"))]
        strike_speed: f32,
    },
    /// A melee stab that hits every foe along its line.
    Thrust {
        /// m/s toward the target, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @Or("4"))]
        strike_speed: f32,
        /// Metres across.
        #[reflect(@Limits(0.0, 100.0), @Or("0.6"))]
        width: f32,
        /// Seconds to full reach.
        #[reflect(@Limits(0.0, 10.0), @Or("0.08"))]
        seconds: f32,
    },
    /// A melee swing that hits every foe in its arc.
    Sweep {
        /// m/s toward the target, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @Or("4"))]
        strike_speed: f32,
        /// Degrees, centred on the aim.
        #[reflect(@Limits(1.0, 360.0), @Or("140"))]
        arc: f32,
        /// Seconds from one end to the other.
        #[reflect(@Limits(0.0, 10.0), @Or("0.13"))]
        seconds: f32,
    },
    /// A melee hit with the whole body, on every foe that comes within range for a time.
    Ram {
        /// m/s toward the target, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @Or("4"))]
        strike_speed: f32,
        /// Seconds that it lasts.
        #[reflect(@Limits(0.0, 10.0), @Or("0.3"))]
        seconds: f32,
    },
    /// A mine or a bomb, left on the ground. Speed does not scale it.
    Trap {
        #[reflect(@Flat)]
        snare: Snare,
    },
    /// A projectile.
    Shot {
        #[reflect(@Flat)]
        flight: Flight,
    },
    /// A line that hits every foe in range up to the first wall, at once. Speed does not scale it.
    Beam {
        /// Metres across.
        #[reflect(@Limits(0.0, 100.0), @Or("0.3"))]
        width: f32,
    },
    /// A circle that hits every foe touching it, at once. Speed does not scale it.
    Area {
        /// Metres.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
    },
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Flight {
    /// Launch speed, m/s.
    #[reflect(@Limits(0.0, 4000.0), @Or("20"))]
    pub speed: f32,
    /// Metres.
    #[reflect(@Limits(0.0, 20.0), @Or("0.15"))]
    pub radius: f32,
    /// The way that it goes.
    #[reflect(@Or("Straight"))]
    pub path: Path,
    /// Times that it turns toward the nearest foe that it has not hit.
    #[reflect(@Limits(0.0, 1000.0), @Or("0"))]
    pub pierce: u32,
    /// Times, after its pierces, that it turns toward the nearest foe but the one just hit.
    #[reflect(@Limits(0.0, 1000.0), @Or("0"))]
    pub bounce: u32,
    /// Percent of its damage lost at each pierce, if `rules.apply_falloff` is on.
    #[reflect(@Limits(0.0, 100.0), @Or("0"))]
    pub pierce_falloff: f32,
    /// Percent of its damage lost at each bounce, if `rules.apply_falloff` is on.
    #[reflect(@Limits(0.0, 100.0), @Or("0"))]
    pub bounce_falloff: f32,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Path {
    /// Straight on until it hits, and then as its pierces and bounces turn it.
    Straight,
    /// Out to its range and back to its user. It passes through foes, hits each once each way, and never pierces or bounces.
    Return,
    /// It turns toward the nearest foe by this many degrees a second. For a foe that it finds within 6 m, it turns up to 8 times as fast if it must.
    Homing(#[reflect(@Limits(0.0, 10000.0))] f32),
    /// Over bodies and rocks, to the point aimed at however far, or else to its range. It hits nothing: give it `on_end`.
    Lob,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Snare {
    /// What sets it off, once it is armed.
    #[reflect(@Or("OnContact"))]
    pub fires: Fires,
    /// Seconds until it is armed.
    #[reflect(@Limits(0.0, 600.0), @Or("0.6"))]
    pub arm: f32,
    /// Metres within which a foe makes contact.
    #[reflect(@Limits(0.0, 200.0), @Or("0.8"))]
    pub trigger: f32,
    /// Metres within which it hits every foe.
    #[reflect(@Limits(0.0, 200.0), @Or("2.2"))]
    pub blast: f32,
    /// Seconds after which it is gone, without going off.
    #[reflect(@Limits(0.0, 3600.0), @Or("25"))]
    pub lasts: f32,
    /// Whether the other side cannot see it.
    #[reflect(@Or("false"))]
    pub hidden: bool,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Fires {
    /// A foe comes within `trigger`.
    OnContact,
    /// This many seconds have passed since it was laid.
    AfterFuse(#[reflect(@Limits(0.0, 3600.0))] f32),
    /// Its power is pressed again, which costs nothing.
    OnPress,
}

impl Form {
    pub fn is_lobbed(self) -> bool {
        matches!(self, Self::Shot { flight: Flight { path: Path::Lob, .. } })
    }

    /// Whether it stays on the field for a time, and so counts against the cap on shots.
    pub fn lasts(self) -> bool {
        !matches!(self, Self::Touch { .. } | Self::Beam { .. } | Self::Area { .. })
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Touch { .. } | Self::Thrust { .. } | Self::Sweep { .. } | Self::Ram { .. } => Kind::Melee,
            Self::Shot { flight } => Kind::Projectile { launch_speed: flight.speed },
            Self::Beam { .. } | Self::Area { .. } | Self::Trap { .. } => Kind::Unscaled,
        }
    }

    /// The velocity at which it arrives along `aim`, from a user whose velocity is `user`.
    pub fn arrival(self, rules: &Rules, user: Vec2, aim: Vec2) -> Vec2 {
        match self {
            Self::Touch { strike_speed }
            | Self::Thrust { strike_speed, .. }
            | Self::Sweep { strike_speed, .. }
            | Self::Ram { strike_speed, .. } => user + aim * strike_speed,
            Self::Shot { flight } => aim * rules.shot_speed(flight.speed, user.dot(aim)),
            Self::Beam { .. } | Self::Area { .. } | Self::Trap { .. } => Vec2::ZERO,
        }
    }
}
