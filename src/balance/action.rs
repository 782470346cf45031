//! The one vocabulary of weapons, touches, abilities, perks and statuses.
//!
//! ```text
//! (clock: Ability(6), aim: Ahead, effects: [Spawn(enemy: "swarmer", count: 4), Die])
//! ```

use bevy::reflect::Reflect;

use super::{Emission, EnemyId, Form, StatusId};
use crate::{
    rules::{Rules, Stats, Strike},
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
    /// Its cooldown, and which stat shortens that. Only a trigger `On` a cue may have none, and it then answers every cue that comes outside its wind-up.
    pub clock: Option<Clock>,
    /// Aura that one use costs.
    #[reflect(@Limits(0.0, 1e6), @Or("0"))]
    pub aura: f32,
    /// Seconds for which the user stands still and shows its aim first.
    #[reflect(@Limits(0.0, 60.0), @Or("0"))]
    pub windup: f32,
    /// Where it points.
    #[reflect(@Or("NearestFoe"))]
    pub aim: Aim,
    /// Whom its effects act on.
    #[reflect(@Or("User"))]
    pub on: Subject,
    /// How far it aims and reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @Or("400"))]
    pub range: f32,
    #[reflect(@Flat)]
    pub strike: Strike,
    /// Percent of its target's points that a hit steals, once for each use.
    #[reflect(@Limits(0.0, 100.0), @Or("0"))]
    pub steal: f32,
    /// What it does, in order.
    #[reflect(@Items(1, 16))]
    pub effects: Vec<Effect>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// As soon as it can.
    Ready,
    /// On the tick after this happens to the user. What the action itself brings about does not set it off, except by a kill.
    On(Cue),
    /// When its key is pressed. Only powers have a key.
    Press,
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
    /// It is killed. Nothing that this sets off undoes the death.
    Death,
    /// It steals points.
    Steal,
    /// Points are stolen from it.
    Robbed,
    /// It picks up a drop.
    Pickup,
    /// It uses a power.
    Power,
    /// The wave starts. Only those who are there from the start have this.
    WaveStart,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The body that has the action.
    User,
    /// The other party to what set it off: the body struck, killed or robbed, or the attacker. If that is gone, where it was.
    Other,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub enum Condition {
    /// A foe is at most this many metres away, edge to edge.
    FoeWithin(#[reflect(@Limits(0.0, 2000.0))] f32),
    /// The user moves faster than this, m/s.
    SpeedAbove(#[reflect(@Limits(0.0, 400.0))] f32),
    /// The user moves slower than this, m/s.
    SpeedBelow(#[reflect(@Limits(0.0, 400.0))] f32),
    /// The user has at least this percent of its health.
    HealthAbove(#[reflect(@Limits(0.0, 100.0))] f32),
    /// The user has at least this many points.
    PointsAbove(#[reflect(@Limits(0.0, 1e9))] f32),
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
    /// Seconds, shortened by Power Recharge. It begins on full cooldown.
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

/// Acts on the action's subject, or inside `on_hit` on the body struck.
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
    /// Restores this much Aura.
    Refill(#[reflect(@Limits(0.0, 1e9))] f32),
    /// Drops this many new points. After the wave's time is up, only the death of a body that came in time can do that.
    Mint(#[reflect(@Limits(0.0, 1e6))] f32),
    /// Gives a status to the others of the user's side that are near.
    Rally {
        /// Metres.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
        /// The status.
        status: StatusId,
        /// Seconds that it lasts.
        #[reflect(@Limits(0.0, 3600.0))]
        seconds: f32,
    },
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
        /// Whether it goes against the way that the body was going, whatever the aim.
        #[reflect(@Or("false"))]
        back: bool,
    },
    /// Goes this many metres along the aim at once, to the nearest free ground. It is not a speed.
    Blink(#[reflect(@Limits(0.0, 200.0))] f32),
    /// Stops dead, and throws back the foes all round.
    Brake {
        /// Metres.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
        /// m/s of knockback for each m/s that the body had.
        #[reflect(@Limits(0.0, 100.0), @Or("1"))]
        shove: f32,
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

impl Action {
    /// An action that sends out `emission` at the nearest foe whenever it is ready.
    pub fn attack(cooldown: f32, range: f32, strike: Strike, emission: Emission) -> Self {
        Self {
            when: Trigger::Ready,
            only_if: Vec::new(),
            clock: Some(Clock::Weapon(cooldown)),
            aura: 0.0,
            windup: 0.0,
            aim: Aim::NearestFoe,
            on: Subject::User,
            range,
            strike,
            steal: 0.0,
            effects: vec![Effect::Emit { emission }],
        }
    }

    /// The first thing that it sends out.
    pub fn emission(&self) -> Option<&Emission> {
        self.effects.iter().find_map(|effect| match effect {
            Effect::Emit { emission } => Some(emission),
            _ => None,
        })
    }

    /// The form of the first thing that it sends out.
    pub fn form(&self) -> Option<Form> {
        self.emission().map(|emission| emission.form)
    }

    /// The seconds between two uses, which is 0 without a clock.
    pub fn cooldown(&self, rules: &Rules, user: &Stats) -> f32 {
        self.clock.map_or(0.0, |clock| clock.seconds(rules, user))
    }

    /// Whether its cooldown is an ability's, which begins full and carries from wave to wave.
    pub fn is_an_ability(&self) -> bool {
        matches!(self.clock, Some(Clock::Ability(_)))
    }

    /// Whether it acts on the other party to something that has none. Such an action is never used.
    pub fn lacks_other_party(&self) -> bool {
        self.on == Subject::Other
            && matches!(
                self.when,
                Trigger::Ready | Trigger::Press | Trigger::On(Cue::Pickup | Cue::Power | Cue::WaveStart)
            )
    }

    /// Whether it is used whenever its cooldown is over and its conditions hold.
    pub fn goes_by_its_clock(&self) -> bool {
        self.when == Trigger::Ready && self.on == Subject::User
    }

    /// Whether it goes by its clock, with no condition or cost that could hold it back.
    pub fn is_sure_to_be_used(&self) -> bool {
        self.goes_by_its_clock() && self.only_if.is_empty() && self.aura == 0.0
    }
}

impl Effect {
    /// Whether it does nothing on the ground, or to the dead.
    pub fn needs_a_body(&self) -> bool {
        !matches!(self, Self::Emit { .. } | Self::Mint(_) | Self::Rally { .. } | Self::Spawn { .. })
    }
}
