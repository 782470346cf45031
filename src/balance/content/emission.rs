//! What an action sends out: blows, shots, beams, blasts, traps and zones.

use bevy::{math::Vec2, reflect::Reflect};

use super::{action::Effect, zone::Zone};
use crate::{
    rules::{Rules, SpeedLaw},
    schema::{DefaultValue, Flat, Items, Limits},
};

/// Something that an action sends out to strike foes, and what it does to them.
#[derive(Reflect, Clone, Debug)]
#[reflect(no_field_bounds)]
pub struct Emission {
    /// What is sent out.
    pub form: Form,
    /// How many pellets are sent out at once.
    #[reflect(@Limits(1.0, 1000.0), @DefaultValue("1"))]
    pub pellets: u32,
    /// Degrees that the pellets share evenly: each flies down the middle of its part.
    #[reflect(@Limits(0.0, 360.0), @DefaultValue("0"))]
    pub spread: f32,
    /// Degrees from the aim, anticlockwise. The pellets are sent out along each of these.
    #[reflect(@Items(1, 16), @Limits(-360.0, 360.0), @DefaultValue("[0]"))]
    pub angles: Vec<f32>,
    /// What happens to each foe that is struck and does not dodge.
    #[reflect(@Items(0, 16), @DefaultValue("[Damage(1)]"))]
    pub on_hit: Vec<Effect>,
    /// What happens where a shot or a zone ends, or where a trap goes off or runs out. Only `Emit`, `Mint`, `Rally`,
    /// `Spawn` and `Deploy` act there.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub on_end: Vec<Effect>,
}

impl Emission {
    /// Makes an emission of one pellet along the aim, with no `on_end`.
    pub fn single(form: Form, on_hit: Vec<Effect>) -> Self {
        Self { form, pellets: 1, spread: 0.0, angles: vec![0.0], on_hit, on_end: Vec::new() }
    }

    /// Gives the speed law of the emission's own damage: `Unscaled` if it deals none or is lobbed.
    pub fn kind(&self) -> SpeedLaw {
        if self.deals_damage() && !self.form.is_lobbed() { self.form.kind() } else { SpeedLaw::Unscaled }
    }

    /// Whether a hit of the emission itself takes health.
    pub fn deals_damage(&self) -> bool {
        self.on_hit.iter().any(Effect::deals_damage)
    }

    /// Gives the radius in metres of the widest area, zone or trap trigger in `on_end`, or 0 if there is none.
    pub fn landing_radius(&self) -> f32 {
        let radius = |emission: &Self| match emission.form {
            Form::Area { radius } | Form::Zone { zone: Zone { radius, .. }, .. } => radius,
            Form::Trap { snare } => snare.trigger,
            Form::Touch { .. } | Form::Thrust { .. } | Form::Sweep { .. } | Form::Ram { .. } => 0.0,
            Form::Shot { .. } | Form::Beam { .. } => 0.0,
        };
        self.on_end.iter().filter_map(Effect::emission).map(radius).fold(0.0, f32::max)
    }

    /// Gives each pellet's turn from the aim, in radians.
    pub fn turns(&self) -> impl Iterator<Item = f32> {
        let count = self.pellets as f32;
        let offset = move |pellet: u32| self.spread * ((pellet as f32 + 0.5) / count - 0.5);
        let fan = move |angle: f32| (0..self.pellets).map(move |pellet| (angle + offset(pellet)).to_radians());
        self.angles.iter().copied().flat_map(fan)
    }
}

/// The kind of thing that is sent out, which decides how it finds its targets.
#[derive(Reflect, Clone, Copy, Debug)]
pub enum Form {
    /// A melee hit on the nearest foe in range, at once. A body that is knocked back faster than it walks cannot touch.
    Touch {
        /// The speed toward the target in m/s, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @DefaultValue("4"))]
        strike_speed: f32,
    },
    /// A melee stab that hits every foe along its line.
    Thrust {
        /// The speed toward the target in m/s, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @DefaultValue("4"))]
        strike_speed: f32,
        /// The width of the stab in metres.
        #[reflect(@Limits(0.0, 100.0), @DefaultValue("0.6"))]
        width: f32,
        /// Seconds to full reach.
        #[reflect(@Limits(0.0, 10.0), @DefaultValue("0.08"))]
        seconds: f32,
    },
    /// A melee swing that hits every foe in its arc.
    Sweep {
        /// The speed toward the target in m/s, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @DefaultValue("4"))]
        strike_speed: f32,
        /// The arc in degrees, centred on the aim.
        #[reflect(@Limits(1.0, 360.0), @DefaultValue("140"))]
        arc: f32,
        /// Seconds from one end to the other.
        #[reflect(@Limits(0.0, 10.0), @DefaultValue("0.13"))]
        seconds: f32,
    },
    /// A melee hit with the whole body, on every foe that comes within range for a time.
    Ram {
        /// The speed toward the target in m/s, on top of the user's own velocity.
        #[reflect(@Limits(0.0, 400.0), @DefaultValue("4"))]
        strike_speed: f32,
        /// Seconds that the ram lasts.
        #[reflect(@Limits(0.0, 10.0), @DefaultValue("0.3"))]
        seconds: f32,
    },
    /// A mine or a bomb, left on the ground. Speed does not scale it.
    Trap {
        /// How the trap is set off, and how far it hits.
        #[reflect(@Flat)]
        snare: Snare,
    },
    /// A projectile.
    Shot {
        /// How the shot flies.
        #[reflect(@Flat)]
        flight: Flight,
    },
    /// A line that hits every foe in range up to the first wall, at once. Speed does not scale it.
    Beam {
        /// The width of the beam in metres.
        #[reflect(@Limits(0.0, 100.0), @DefaultValue("0.3"))]
        width: f32,
    },
    /// A circle that hits every foe touching it, at once. Speed does not scale it.
    Area {
        /// The radius of the circle in metres.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
    },
    /// A circle that stays, and runs `on_hit` on the bodies inside. Speed does not scale it. Only one that deals
    /// damage or steals counts as a hit, which can be dodged or blocked.
    Zone {
        /// Whom the zone acts on, and how.
        #[reflect(@Flat)]
        zone: Zone,
        /// Seconds that the zone lasts.
        #[reflect(@Limits(0.0, 3600.0), @DefaultValue("4"))]
        lasts: f32,
        /// Whether the zone moves with its user, and ends with it.
        #[reflect(@DefaultValue("false"))]
        follows: bool,
    },
}

/// How a shot flies, and what it does after a hit.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Flight {
    /// Launch speed, m/s.
    #[reflect(@Limits(0.0, 4000.0), @DefaultValue("20"))]
    pub speed: f32,
    /// The radius of the shot in metres.
    #[reflect(@Limits(0.0, 20.0), @DefaultValue("0.15"))]
    pub radius: f32,
    /// The path that the shot follows.
    #[reflect(@DefaultValue("Straight"))]
    pub path: Path,
    /// How many times the shot turns toward the nearest foe that it has not hit.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("0"))]
    pub pierce: u32,
    /// How many times, after its pierces, the shot turns toward the nearest foe but the one just hit.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("0"))]
    pub bounce: u32,
    /// Percent of its damage that the shot loses at each pierce, if `rules.apply_falloff` is on.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub pierce_falloff: f32,
    /// Percent of its damage that the shot loses at each bounce, if `rules.apply_falloff` is on.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub bounce_falloff: f32,
}

/// The path that a shot follows.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Path {
    /// Straight on until the shot hits, and then as its pierces and bounces turn it.
    Straight,
    /// Out to the shot's range and back to its user. It passes through foes, hits each once each way, and never pierces
    /// or bounces.
    Return,
    /// The shot turns toward the nearest foe by this many degrees a second. For a foe that it finds within 6 m, it
    /// turns up to 8 times as fast if it must.
    Homing(#[reflect(@Limits(0.0, 10000.0))] f32),
    /// Over bodies and rocks, to the point aimed at however far, or else to the shot's range. The shot hits nothing:
    /// give it `on_end`.
    Lob,
}

/// The timing and reach of a trap.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub struct Snare {
    /// What sets the trap off, once it is armed.
    #[reflect(@DefaultValue("OnContact"))]
    pub fires: Fires,
    /// Seconds until the trap is armed.
    #[reflect(@Limits(0.0, 600.0), @DefaultValue("0.6"))]
    pub arm: f32,
    /// Metres within which a foe makes contact.
    #[reflect(@Limits(0.0, 200.0), @DefaultValue("0.8"))]
    pub trigger: f32,
    /// Metres within which the trap hits every foe.
    #[reflect(@Limits(0.0, 200.0), @DefaultValue("2.2"))]
    pub blast: f32,
    /// Seconds after which the trap is gone, without going off.
    #[reflect(@Limits(0.0, 3600.0), @DefaultValue("25"))]
    pub lasts: f32,
    /// Whether the other side cannot see the trap.
    #[reflect(@DefaultValue("false"))]
    pub hidden: bool,
}

/// What sets a trap off.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Fires {
    /// A foe comes within `trigger`.
    OnContact,
    /// This many seconds have passed since the trap was laid.
    AfterFuse(#[reflect(@Limits(0.0, 3600.0))] f32),
    /// The power that laid the trap is pressed again, which costs nothing.
    OnPress,
}

impl Form {
    /// Whether this is a shot with the path `Lob`.
    pub fn is_lobbed(self) -> bool {
        matches!(self, Self::Shot { flight: Flight { path: Path::Lob, .. } })
    }

    /// Whether the form stays on the field for a time, and so counts against the cap on shots.
    pub fn lasts(self) -> bool {
        match self {
            Self::Touch { .. } | Self::Beam { .. } | Self::Area { .. } => false,
            Self::Thrust { .. } | Self::Sweep { .. } | Self::Ram { .. } | Self::Trap { .. } | Self::Shot { .. } => true,
            Self::Zone { .. } => true,
        }
    }

    /// Gives the formula by which speed scales hits of this form.
    pub fn kind(self) -> SpeedLaw {
        match self {
            Self::Touch { .. } | Self::Thrust { .. } | Self::Sweep { .. } | Self::Ram { .. } => SpeedLaw::Melee,
            Self::Shot { flight } => SpeedLaw::Projectile { launch_speed: flight.speed },
            Self::Beam { .. } | Self::Area { .. } | Self::Trap { .. } | Self::Zone { .. } => SpeedLaw::Unscaled,
        }
    }

    /// Gives the velocity at which a hit arrives along `aim`, from a user whose velocity is `user`.
    pub fn arrival(self, rules: &Rules, user: Vec2, aim: Vec2) -> Vec2 {
        match self {
            Self::Touch { strike_speed }
            | Self::Thrust { strike_speed, .. }
            | Self::Sweep { strike_speed, .. }
            | Self::Ram { strike_speed, .. } => user + aim * strike_speed,
            Self::Shot { flight } => aim * rules.shot_speed(flight.speed, user.dot(aim)),
            Self::Beam { .. } | Self::Area { .. } | Self::Trap { .. } | Self::Zone { .. } => Vec2::ZERO,
        }
    }
}
