//! The schema of `powers.ron`. A power is shorthand for an [`Action`] that a press sets off.

use bevy::reflect::Reflect;

use super::*;
use crate::{
    rules::Strike,
    schema::{Flat, Items, Limits, Or},
};

#[derive(Reflect, Clone, Debug)]
pub struct Power {
    /// What other entries and the command line call it.
    pub id: PowerId,
    /// What a player reads.
    pub name: String,
    /// Percent of its target's points that a hit steals, once for each use.
    #[reflect(@Limits(0.0, 100.0), @Or("0"))]
    pub attack: f32,
    /// Percent of every steal that it keeps off whoever has it. `None` takes `rules.points.attack_power_defense`.
    #[reflect(@Limits(0.0, 100.0))]
    pub defense: Option<f32>,
    /// Seconds, shortened by Power Recharge.
    #[reflect(@Limits(0.001, 3600.0))]
    pub cooldown: f32,
    /// Aura that one use costs.
    #[reflect(@Limits(0.0, 1e6), @Or("0"))]
    pub aura: f32,
    /// How far it reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @Or("400"))]
    pub range: f32,
    #[reflect(@Flat)]
    pub strike: Strike,
    /// What it does, in order, to its user.
    #[reflect(@Items(1, 16))]
    pub effects: Vec<Effect>,
    /// When a rival or a bot uses it.
    #[reflect(@Or("()"))]
    pub advice: Advice,
    /// Its emblem, and what it leaves on the ground.
    #[reflect(@Or("()"))]
    pub look: Look,
    /// The shape of its shots.
    #[reflect(@Or("Bolt"))]
    pub shot_shape: Shape,
    /// What is heard as it is used.
    #[reflect(@Or("()"))]
    pub sound: Sound,
}

#[derive(Reflect, Clone, Copy, Debug)]
pub struct Advice {
    /// The nearest foe is at least this many metres away.
    #[reflect(@Limits(0.0, 2000.0), @Or("0"))]
    pub beyond: f32,
    /// It is at most this many metres away. `None` takes the power's range.
    #[reflect(@Limits(0.0, 2000.0))]
    pub within: Option<f32>,
    /// Degrees from that foe at which to aim. 180 is away from it.
    #[reflect(@Limits(-180.0, 180.0), @Or("0"))]
    pub turn: f32,
}

impl Power {
    /// Percent.
    pub fn defense(&self, rules: &Rules) -> f32 {
        self.defense.unwrap_or(rules.points.attack_power_defense)
    }

    pub(super) fn action(&self) -> Action {
        Action {
            when: Trigger::Press,
            only_if: Vec::new(),
            clock: Some(Clock::Ability(self.cooldown)),
            aura: self.aura,
            windup: 0.0,
            aim: Aim::Ahead,
            on: Subject::User,
            range: self.range,
            strike: self.strike.clone(),
            steal: self.attack,
            effects: self.effects.clone(),
        }
    }
}
