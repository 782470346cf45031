//! The one vocabulary of weapons, touches, abilities, perks and statuses.
//!
//! ```text
//! (clock: Ability(6), aim: Ahead, effects: [Spawn(enemy: "swarmer", count: 4), Die])
//! ```

use bevy::{math::Vec2, reflect::Reflect};

use super::{EnemyId, StatusId};
use crate::{
    rules::{Kind, Rules, Stats, Strike},
    schema::{Flat, Items, Limits, Or},
};

/// Something that a body does by itself whenever it can.
#[derive(Reflect, Clone, Debug)]
pub struct Action {
    /// What sets it off, once its cooldown is over.
    #[reflect(@Or("Ready"))]
    pub when: Trigger,
    /// All of these must hold.
    #[reflect(@Or("[]"))]
    pub only_if: Vec<Condition>,
    /// Its cooldown, and which stat shortens that.
    pub clock: Clock,
    /// Aura that one use costs.
    #[reflect(@Limits(0.0, 1e6), @Or("0"))]
    pub aura: f32,
    /// Seconds for which the user stands still and shows its aim first.
    #[reflect(@Limits(0.0, 60.0), @Or("0"))]
    pub windup: f32,
    /// Where it points.
    #[reflect(@Or("NearestFoe"))]
    pub aim: Aim,
    /// How far it aims and reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @Or("400"))]
    pub range: f32,
    #[reflect(@Flat)]
    pub strike: Strike,
    /// What it does, in order, to its user.
    #[reflect(@Items(1, 16))]
    pub effects: Vec<Effect>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// As soon as it can.
    Ready,
    /// On the tick after this happens to the user.
    On(Cue),
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// It lands a hit.
    Hit,
    /// It lands a critical hit.
    Crit,
    /// It kills.
    Kill,
    /// It dodges a hit.
    Dodge,
    /// It takes a hit.
    Hurt,
    /// It is killed.
    Death,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub enum Condition {
    /// A foe is at most this many metres away, edge to edge.
    FoeWithin(#[reflect(@Limits(0.0, 2000.0))] f32),
    /// The user moves faster than this, m/s.
    SpeedAbove(#[reflect(@Limits(0.0, 400.0))] f32),
    /// The user has less than this percent of its health.
    HealthBelow(#[reflect(@Limits(0.0, 100.0))] f32),
    /// The user has this status.
    Has(StatusId),
    /// A roll with this chance, percent. A failed roll costs the cooldown, but no Aura.
    Chance(#[reflect(@Limits(0.0, 100.0))] f32),
}

#[derive(Reflect, Clone, Copy, Debug)]
pub enum Clock {
    /// Seconds, shortened by Attack Speed. It begins ready.
    Weapon(#[reflect(@Limits(0.001, 3600.0))] f32),
    /// Seconds, shortened by Ability Recharge. It begins on full cooldown.
    Ability(#[reflect(@Limits(0.001, 3600.0))] f32),
}

impl Clock {
    pub fn seconds(self, rules: &Rules, user: &Stats) -> f32 {
        match self {
            Self::Weapon(base) => rules.weapon_cooldown(base, user),
            Self::Ability(base) => rules.ability_cooldown(base, user),
        }
    }
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At the nearest foe in range and in sight. It waits for one.
    NearestFoe,
    /// Along the user's heading. It needs no target.
    Ahead,
}

/// Acts on the user, or inside `on_hit` on the body struck.
#[derive(Reflect, Clone, Debug)]
#[reflect(no_field_bounds)]
pub enum Effect {
    /// Sends out something that strikes foes.
    Emit {
        #[reflect(@Flat)]
        emission: Emission,
    },
    /// Deals the attack's damage times this.
    Damage(#[reflect(@Limits(0.0, 1000.0))] f32),
    /// Restores this much health.
    Heal(#[reflect(@Limits(0.0, 1e9))] f32),
    /// Gives a status. A second dose renews it and does not stack.
    Apply {
        /// The status.
        status: StatusId,
        /// Seconds that it lasts.
        #[reflect(@Limits(0.0, 3600.0))]
        seconds: f32,
    },
    /// Rushes along the aim.
    Dash {
        /// m/s.
        #[reflect(@Limits(0.0, 400.0))]
        speed: f32,
        /// Seconds that it lasts.
        #[reflect(@Limits(0.0, 60.0))]
        seconds: f32,
    },
    /// Brings enemies into the wave, close by.
    Spawn {
        /// The enemy.
        enemy: EnemyId,
        /// How many.
        #[reflect(@Limits(1.0, 1000.0), @Or("1"))]
        count: u32,
    },
    /// Ends the body. Nobody is paid.
    Die,
}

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
    /// What happens to each foe that is struck and does not dodge.
    #[reflect(@Items(0, 16), @Or("[Damage(1)]"))]
    pub on_hit: Vec<Effect>,
    /// What happens where a shot ends. Only `Emit` and `Spawn` act there.
    #[reflect(@Items(0, 16), @Or("[]"))]
    pub on_end: Vec<Effect>,
}

impl Emission {
    pub fn single(form: Form, on_hit: Vec<Effect>) -> Self {
        Self { form, pellets: 1, spread: 0.0, on_hit, on_end: Vec::new() }
    }

    /// Each pellet's turn from the aim, in radians.
    pub fn angles(&self) -> impl Iterator<Item = f32> {
        let count = self.pellets as f32;
        (0..self.pellets).map(move |pellet| self.spread.to_radians() * ((pellet as f32 + 0.5) / count - 0.5))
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

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Straight on until it hits, and then as its pierces and bounces turn it.
    Straight,
    /// Out to its range and back to its user. It passes through foes, hits each once each way, and never pierces or bounces.
    Return,
}

impl Form {
    /// How often one pellet hits a lone foe.
    pub fn hits_on_one_foe(self) -> f32 {
        if matches!(self, Self::Shot { flight: Flight { path: Path::Return, .. } }) { 2.0 } else { 1.0 }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Touch { .. } | Self::Thrust { .. } | Self::Sweep { .. } => Kind::Melee,
            Self::Shot { flight } => Kind::Projectile { launch_speed: flight.speed },
            Self::Beam { .. } | Self::Area { .. } => Kind::Unscaled,
        }
    }

    /// The velocity at which it arrives along `aim`, from a user whose velocity is `user`.
    pub fn arrival(self, rules: &Rules, user: Vec2, aim: Vec2) -> Vec2 {
        match self {
            Self::Touch { strike_speed } | Self::Thrust { strike_speed, .. } | Self::Sweep { strike_speed, .. } => {
                user + aim * strike_speed
            }
            Self::Shot { flight } => aim * rules.shot_speed(flight.speed, user.dot(aim)),
            Self::Beam { .. } | Self::Area { .. } => Vec2::ZERO,
        }
    }

    /// m/s at which it strikes a foe that stands still, from a user who closes in at `closing` m/s.
    pub fn arrival_speed(self, rules: &Rules, closing: f32) -> f32 {
        self.arrival(rules, Vec2::X * closing, Vec2::X).length()
    }
}

impl Action {
    /// An action that sends out `emission` at the nearest foe whenever it is ready.
    pub fn attack(cooldown: f32, range: f32, strike: Strike, emission: Emission) -> Self {
        Self {
            when: Trigger::Ready,
            only_if: Vec::new(),
            clock: Clock::Weapon(cooldown),
            aura: 0.0,
            windup: 0.0,
            aim: Aim::NearestFoe,
            range,
            strike,
            effects: vec![Effect::Emit { emission }],
        }
    }

    /// The form of the first thing that it sends out.
    pub fn form(&self) -> Option<Form> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Emit { emission } => Some(emission.form),
            _ => None,
        })
    }
}
