//! The schemas of `characters.ron`, `enemies.ron`, `perks.ron` and `statuses.ron`.

use bevy::reflect::Reflect;

use super::*;
use crate::{
    rules::{Growth, StatMap, Stats, Strike},
    schema::{Flat, Items, Limits, Or},
};

/// What an entry gives to the body that has it.
#[derive(Reflect, Clone, Debug)]
pub struct Traits {
    /// Added to the body's stats.
    #[reflect(@Limits(-1e9, 1e9), @Or("{}"))]
    pub stats: StatMap,
    /// Multiplies attack damage, before the Damage stat is added.
    #[reflect(@Limits(0.0, 1000.0), @Or("1"))]
    pub damage_multiplier: f32,
    /// Multiplies the body's radius.
    #[reflect(@Limits(0.1, 10.0), @Or("1"))]
    pub size: f32,
    /// What else is different about the body.
    #[reflect(@Or("[]"))]
    pub quirks: Vec<Quirk>,
    /// What the body does by itself.
    #[reflect(@Items(0, 16), @Or("[]"))]
    pub actions: Vec<Action>,
    /// Statuses that the body has for as long as something holds. A boss's phases are these.
    #[reflect(@Items(0, 16), @Or("[]"))]
    pub stances: Vec<Stance>,
}

#[derive(Reflect, Clone, Debug)]
pub struct Stance {
    /// The status.
    pub status: StatusId,
    /// All of these must hold. `Chance` always does here.
    pub only_if: Vec<Condition>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// It passes through bodies, and nothing hits it.
    Intangible,
    /// It blocks hits, and turns shots back.
    Reflects,
    /// Foes cannot aim at it, though one that bumps into it still touches. Enemies make for where the player was last seen.
    Hidden,
    /// The player's power cooldowns stand still, and all of an enemy's.
    ClocksStopped,
    /// Its turns are instant, and each sharp one adds speed.
    SharpTurns,
    /// It turns slowly.
    SlowTurns,
    /// It cannot stop or slow down.
    Headlong,
    /// It goes the opposite way to the one it wants.
    Reversed,
    /// The player's view sways and shifts hue. An enemy's heading wobbles.
    Dizzy,
    /// The player's view is pixelated. An enemy chases and aims at a coarse grid point.
    Coarse,
    /// Distant foes fade out of the player's view. An enemy loses a distant player.
    ShortSighted,
    /// It does not walk, touch or attack, and its wind-ups, blades and dashes end. What a cue sets off at once still works.
    Stunned,
}

impl Traits {
    pub fn add_to(&self, stats: &mut Stats) {
        stats.add(&self.stats);
        stats.multiply_damage(self.damage_multiplier);
    }
}

#[derive(Reflect, Clone, Debug)]
pub struct Status {
    /// What other entries call it.
    pub id: StatusId,
    /// What a player reads.
    pub name: String,
    #[reflect(@Flat)]
    pub traits: Traits,
    /// Share of the attack that gave it which it deals each second, in two pulses. Speed does not scale them.
    #[reflect(@Limits(0.0, 1000.0), @Or("0"))]
    pub burns: f32,
    /// What circles a body that has it.
    #[reflect(@Or("()"))]
    pub look: Look,
}

#[derive(Reflect, Clone, Debug)]
pub struct Perk {
    /// What other entries and the command line call it.
    pub id: PerkId,
    /// What a player reads.
    pub name: String,
    /// How often it is offered, against the other perks of its tier. At 0 it never is.
    #[reflect(@Limits(0.0, 1e6), @Or("1"))]
    pub weight: f32,
    /// How rare it is, from 1.
    #[reflect(@Limits(1.0, MAX_TIERS as f64), @Or("1"))]
    pub tier: u32,
    /// Points, before inflation.
    #[reflect(@Limits(0.0, 1e9), @Or("30"))]
    pub price: f32,
    /// The most of it that a run can have.
    #[reflect(@Limits(1.0, 1e6))]
    pub limit: Option<u32>,
    #[reflect(@Flat)]
    pub traits: Traits,
    /// Its emblem.
    #[reflect(@Or("()"))]
    pub look: Look,
}

#[derive(Reflect, Clone, Debug)]
pub struct Character {
    /// What the command line calls it.
    pub id: CharacterId,
    /// What a player reads.
    pub name: String,
    /// Metres.
    #[reflect(@Limits(0.1, 3.0), @Or("0.45"))]
    pub radius: f32,
    /// The weapons that it starts with.
    #[reflect(@Or("[]"))]
    pub weapons: Vec<Held>,
    /// The powers that are picked at first.
    #[reflect(@Or("()"))]
    pub powers: Pair,
    #[reflect(@Flat)]
    pub traits: Traits,
    /// How it is drawn.
    #[reflect(@Or("(shape: Ship, color: \"#ffffff\")"))]
    pub look: Look,
}

#[derive(Reflect, Clone, Debug)]
pub struct Enemy {
    /// What other entries and the command line call it.
    pub id: EnemyId,
    /// What a player reads.
    pub name: String,
    /// Its health, before difficulty.
    pub hp: Growth,
    /// Its Damage stat, before difficulty: all that a touch deals, and a bonus to its weapons.
    #[reflect(@Or("(base: 0)"))]
    pub damage: Growth,
    /// Metres.
    #[reflect(@Limits(0.1, 20.0), @Or("0.4"))]
    pub radius: f32,
    /// Which physics moves it.
    #[reflect(@Or("Crowd"))]
    pub body: Physique,
    /// Where it walks.
    #[reflect(@Or("Chase"))]
    pub brain: Brain,
    /// The points that it carries.
    #[reflect(@Limits(0.0, 1e9), @Or("2"))]
    pub points: f32,
    /// Percent chance that it drops a crate, which holds a perk.
    #[reflect(@Limits(0.0, 100.0), @Or("0"))]
    pub crate_chance: f32,
    /// Whether the wave goes on until it is dead.
    #[reflect(@Or("false"))]
    pub boss: bool,
    /// How it hurts by touch. `None` makes it harmless to touch.
    #[reflect(@Or("()"))]
    pub touch: Option<Touch>,
    /// Weapons that it uses as a player would.
    #[reflect(@Items(0, 16), @Or("[]"))]
    pub weapons: Vec<Held>,
    /// With a power it is a rival: it is announced, and uses its powers by their advice.
    #[reflect(@Or("()"))]
    pub powers: Pair,
    #[reflect(@Flat)]
    pub traits: Traits,
    /// How it is drawn.
    #[reflect(@Or("()"))]
    pub look: Look,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physique {
    /// One of the many, kept apart on a grid.
    Crowd,
    /// A Rapier body: it blocks the player and pushes the crowd aside.
    Rigid,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Brain {
    /// Makes for the player, round rocks.
    Chase,
    /// Makes for where the player will be in up to this many seconds.
    Intercept(#[reflect(@Limits(0.0, 10.0))] f32),
    /// Comes this many metres from the player, and circles there.
    KeepAway(#[reflect(@Limits(0.0, 200.0))] f32),
    /// Chases while it has a power ready that steals, and otherwise circles this many metres away.
    Raid(#[reflect(@Limits(0.0, 200.0))] f32),
    /// Stays where it is.
    Still,
}

/// Shorthand for an action with the form `Touch`.
#[derive(Reflect, Clone, Debug)]
pub struct Touch {
    /// Seconds between touches.
    #[reflect(@Limits(0.001, 3600.0), @Or("0.8"))]
    pub cooldown: f32,
    /// The gap that it crosses, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @Or("5"))]
    pub range: f32,
    /// m/s toward the player, on top of its own velocity.
    #[reflect(@Limits(0.0, 400.0), @Or("5"))]
    pub strike_speed: f32,
    #[reflect(@Flat)]
    pub strike: Strike,
    /// What happens to a player who does not dodge.
    #[reflect(@Items(0, 16), @Or("[Damage(1)]"))]
    pub on_hit: Vec<Effect>,
}

impl Enemy {
    pub fn is_announced(&self) -> bool {
        self.boss || self.is_rival()
    }

    pub fn is_rival(&self) -> bool {
        self.powers.ids().next().is_some()
    }
}

impl Touch {
    pub(super) fn action(&self) -> Action {
        let emission = Emission::single(Form::Touch { strike_speed: self.strike_speed }, self.on_hit.clone());
        Action::attack(self.cooldown, self.range, self.strike.clone(), emission)
    }
}
