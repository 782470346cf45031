//! The schema of `powers.ron`. A power is shorthand for an [`Action`] that a press sets off.

use bevy::reflect::Reflect;

use super::{
    action::{Action, Aim, Clock, Effect, Subject, Trigger},
    ids::PowerId,
    look::{Look, Shape},
    sound::Sound,
};
use crate::{
    rules::{BaseNumbers, Rules},
    schema::{DefaultValue, Flat, Items, Limits},
};

/// An entry of `powers.ron`: an ability that is used by pressing a key.
#[derive(Reflect, Clone, Debug)]
pub struct Power {
    /// The id by which other entries and the command line refer to the power.
    pub id: PowerId,
    /// The name that a player reads.
    pub name: String,
    /// The words by which sets, bonuses and conditions refer to the power.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub tags: Vec<String>,
    /// A written line, which is shown above what the game says of the power.
    pub about: Option<String>,
    /// Percent of its target's points that a hit steals, once for each use.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub attack: f32,
    /// Percent of every steal that the power keeps off whoever has it. `None` takes
    /// `rules.points.attack_power_defense`.
    #[reflect(@Limits(0.0, 100.0))]
    pub defense: Option<f32>,
    /// The cooldown in seconds, shortened by Power Recharge.
    #[reflect(@Limits(0.001, 3600.0))]
    pub cooldown: f32,
    /// Aura that one use costs.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("0"))]
    pub aura: f32,
    /// How far the power reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @DefaultValue("400"))]
    pub range: f32,
    /// The damage and other numbers of the power's hits.
    #[reflect(@Flat)]
    pub base_numbers: BaseNumbers,
    /// What the power does to its user, in order.
    #[reflect(@Items(1, 16))]
    pub effects: Vec<Effect>,
    /// When a rival or a bot uses the power.
    #[reflect(@DefaultValue("()"))]
    pub advice: Advice,
    /// The power's emblem, and what it leaves on the ground.
    #[reflect(@DefaultValue("()"))]
    pub look: Look,
    /// The shape of the power's shots.
    #[reflect(@DefaultValue("Bolt"))]
    pub shot_shape: Shape,
    /// The sound that plays as the power is used.
    #[reflect(@DefaultValue("()"))]
    pub sound: Sound,
}

/// When a rival or a bot uses a power, and where it aims.
#[derive(Reflect, Clone, Copy, Debug)]
pub struct Advice {
    /// The nearest foe is at least this many metres away.
    #[reflect(@Limits(0.0, 2000.0), @DefaultValue("0"))]
    pub beyond: f32,
    /// The nearest foe is at most this many metres away. `None` takes the power's range.
    #[reflect(@Limits(0.0, 2000.0))]
    pub within: Option<f32>,
    /// Degrees from the nearest foe at which to aim. 180 is away from it.
    #[reflect(@Limits(-180.0, 180.0), @DefaultValue("0"))]
    pub turn: f32,
}

impl Power {
    /// Gives the percent of a steal that the power prevents, which is the rules' default if it sets none.
    pub fn defense(&self, rules: &Rules) -> f32 {
        self.defense.unwrap_or(rules.points.attack_power_defense)
    }

    /// Gives the action that the power is shorthand for.
    pub(crate) fn action(&self) -> Action {
        Action {
            when: Trigger::Press,
            only_if: Vec::new(),
            only_if_other: Vec::new(),
            every: 1,
            clock: Some(Clock::Ability(self.cooldown)),
            aura: self.aura,
            windup: 0.0,
            aim: Aim::Ahead,
            on: Subject::User,
            range: self.range,
            base_numbers: self.base_numbers.clone(),
            steal: self.attack,
            effects: self.effects.clone(),
        }
    }
}
