//! The schemas of `characters.ron`, `enemies.ron`, `perks.ron` and `statuses.ron`.

use bevy::reflect::Reflect;

use super::{
    action::{Action, Condition, Effect, MOST_STACKS},
    amount::Link,
    emission::{Emission, Form},
    ids::{CharacterId, EnemyId, PerkId, StatusId},
    look::Look,
    pair::Pair,
    weapon::{Held, MAX_TIERS},
};
use crate::{
    rules::{BaseNumbers, Growth, StatMap, Stats},
    schema::{DefaultValue, Flat, Items, Limits},
};

/// What an entry gives to the body that has it.
#[derive(Reflect, Clone, Debug)]
pub struct Traits {
    /// A written line, which is shown above what the game says of the entry.
    pub about: Option<String>,
    /// The words by which sets, bonuses, conditions and the shop refer to the entry.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub tags: Vec<String>,
    /// The amounts that are added to the body's stats.
    #[reflect(@Limits(-1e9, 1e9), @DefaultValue("{}"))]
    pub stats: StatMap,
    /// Multiplies attack damage, before the Damage stat is added.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("1"))]
    pub damage_multiplier: f32,
    /// Gains in stats that follow something, such as another stat or the body's speed.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub links: Vec<Link>,
    /// A tag. The stats, links and `damage_multiplier` then count only for the actions of entries that have it.
    pub only_for: Option<String>,
    /// How the shop and crates lean toward a tag or away from it, for a player who has this entry.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub leanings: Vec<Leaning>,
    /// Multiplies the body's radius.
    #[reflect(@Limits(0.1, 10.0), @DefaultValue("1"))]
    pub size: f32,
    /// What else is different about the body.
    #[reflect(@DefaultValue("[]"))]
    pub quirks: Vec<Quirk>,
    /// What the body does by itself.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub actions: Vec<Action>,
    /// Statuses that the body has for as long as their conditions hold. A boss's phases are stances.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub stances: Vec<Stance>,
}

/// A change to how often the wares with a tag are drawn.
#[derive(Reflect, Clone, Debug)]
pub struct Leaning {
    /// The tag of the wares.
    pub tag: String,
    /// Multiplies their weights. At 0 they are never drawn, and cannot be bought.
    #[reflect(@Limits(0.0, 1000.0))]
    pub weight: f32,
}

/// The pieces that complete a set.
#[derive(Reflect, Clone, Debug)]
pub struct Set {
    /// The tag that the pieces have.
    pub tag: String,
    /// How many of a body's weapons, powers and perks must have the tag. Its character or its enemy's entry counts too.
    #[reflect(@Limits(1.0, 1000.0))]
    pub pieces: u32,
}

/// A status that a body has for as long as some conditions hold.
#[derive(Reflect, Clone, Debug)]
pub struct Stance {
    /// The status that the body has.
    pub status: StatusId,
    /// The conditions for having the status. All of them must hold, and `Chance` always does here.
    pub only_if: Vec<Condition>,
}

/// A change to how a body behaves that is not a stat.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quirk {
    /// The body passes through other bodies, and nothing hits it.
    Intangible,
    /// The body blocks hits, and turns shots back.
    Reflects,
    /// Foes cannot aim at the body, though one that bumps into it still touches. Enemies make for where the player was
    /// last seen.
    Hidden,
    /// The player's power cooldowns stand still, and all of an enemy's.
    ClocksStopped,
    /// The body's turns are instant, and each sharp one adds speed.
    SharpTurns,
    /// The body turns slowly.
    SlowTurns,
    /// The body cannot stop or slow down.
    Headlong,
    /// The body goes the opposite way to the one it wants.
    Reversed,
    /// The player's view sways and shifts hue. An enemy's heading wobbles.
    Dizzy,
    /// The player's view is pixelated. An enemy chases and aims at a coarse grid point.
    Coarse,
    /// Distant foes fade out of the player's view. An enemy loses a distant player.
    ShortSighted,
    /// The body does not walk, touch or attack, and its wind-ups, blades and dashes end. What a cue sets off at once
    /// still works.
    Stunned,
    /// No hit takes the body's last point of health. One that would have killed it raises the cue `Spared`.
    Undying,
}

impl Traits {
    /// Adds `copies` of the traits' plain stats and damage multiplier to `stats`.
    pub fn add_to(&self, stats: &mut Stats, copies: u32) {
        for (&stat, amount) in &self.stats {
            stats.add_one(stat, amount * copies as f32);
        }
        stats.multiply_damage(self.multiplier_of(copies));
    }

    /// Gives the product of `copies` of the damage multiplier.
    pub fn multiplier_of(&self, copies: u32) -> f32 {
        (1..copies).fold(self.damage_multiplier, |product, _| (product * self.damage_multiplier).min(1e9))
    }
}

/// An entry of `statuses.ron`: traits that a body has for a time.
#[derive(Reflect, Clone, Debug)]
pub struct Status {
    /// The id by which other entries refer to the status.
    pub id: StatusId,
    /// The name that a player reads.
    pub name: String,
    /// What the status gives to the body that has it.
    #[reflect(@Flat)]
    pub traits: Traits,
    /// The damage each second, as a share of the attack that gave the status. It comes in two pulses, which speed does
    /// not scale.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("0"))]
    pub burns: f32,
    /// The most stacks that a body can have. Each one gives the stats, links, `damage_multiplier` and burn again.
    #[reflect(@Limits(1.0, MOST_STACKS as f64), @DefaultValue("1"))]
    pub max_stacks: u32,
    /// Makes this a set's bonus: every body that holds the pieces has its traits, for as long as it does.
    pub set: Option<Set>,
    /// The shape that circles a body with the status.
    #[reflect(@DefaultValue("()"))]
    pub look: Look,
}

/// An entry of `perks.ron`: traits that the player gains during a run.
#[derive(Reflect, Clone, Debug)]
pub struct Perk {
    /// The id by which other entries and the command line refer to the perk.
    pub id: PerkId,
    /// The name that a player reads.
    pub name: String,
    /// How often the perk is offered, against the other perks of its tier. At 0 it never is.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("1"))]
    pub weight: f32,
    /// How rare the perk is, from 1.
    #[reflect(@Limits(1.0, MAX_TIERS as f64), @DefaultValue("1"))]
    pub tier: u32,
    /// The price in points, before inflation.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("30"))]
    pub price: f32,
    /// The most copies of the perk that a run can have.
    #[reflect(@Limits(1.0, 1e6))]
    pub limit: Option<u32>,
    /// What the perk gives to the player.
    #[reflect(@Flat)]
    pub traits: Traits,
    /// The perk's emblem.
    #[reflect(@DefaultValue("()"))]
    pub look: Look,
}

/// An entry of `characters.ron`: a body that the player can choose.
#[derive(Reflect, Clone, Debug)]
pub struct Character {
    /// The id by which the command line refers to the character.
    pub id: CharacterId,
    /// The name that a player reads.
    pub name: String,
    /// The radius of the body in metres.
    #[reflect(@Limits(0.1, 3.0), @DefaultValue("0.45"))]
    pub radius: f32,
    /// The weapons that the character starts with.
    #[reflect(@DefaultValue("[]"))]
    pub weapons: Vec<Held>,
    /// The powers that are picked at first.
    #[reflect(@DefaultValue("()"))]
    pub powers: Pair,
    /// The character's own stats, quirks and actions.
    #[reflect(@Flat)]
    pub traits: Traits,
    /// How the character is drawn.
    #[reflect(@DefaultValue("(shape: Ship, color: \"#ffffff\")"))]
    pub look: Look,
}

/// An entry of `enemies.ron`: a kind of enemy, or of ally.
#[derive(Reflect, Clone, Debug)]
pub struct Enemy {
    /// The id by which other entries and the command line refer to the enemy.
    pub id: EnemyId,
    /// The name that a player reads.
    pub name: String,
    /// The enemy's health, before difficulty.
    pub hp: Growth,
    /// The enemy's Damage stat, before difficulty: all that a touch deals, and a bonus to its weapons.
    #[reflect(@DefaultValue("(base: 0)"))]
    pub damage: Growth,
    /// The radius of the body in metres.
    #[reflect(@Limits(0.1, 20.0), @DefaultValue("0.4"))]
    pub radius: f32,
    /// Which physics moves the enemy.
    #[reflect(@DefaultValue("Crowd"))]
    pub body: Physique,
    /// Where the enemy walks.
    #[reflect(@DefaultValue("Chase"))]
    pub brain: Brain,
    /// The points that the enemy carries.
    #[reflect(@Limits(0.0, 1e9), @DefaultValue("2"))]
    pub points: f32,
    /// Percent chance that the enemy drops a crate, which holds a perk.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub crate_chance: f32,
    /// Whether the wave goes on until the enemy is dead.
    #[reflect(@DefaultValue("false"))]
    pub boss: bool,
    /// How the enemy hurts by touch. `None` makes it harmless to touch.
    #[reflect(@DefaultValue("()"))]
    pub touch: Option<Touch>,
    /// Weapons that the enemy uses as a player would.
    #[reflect(@Items(0, 16), @DefaultValue("[]"))]
    pub weapons: Vec<Held>,
    /// The enemy's powers. An enemy with a power is a rival: it is announced, and uses its powers by their advice.
    #[reflect(@DefaultValue("()"))]
    pub powers: Pair,
    /// The enemy's own stats, quirks and actions.
    #[reflect(@Flat)]
    pub traits: Traits,
    /// How the enemy is drawn.
    #[reflect(@DefaultValue("()"))]
    pub look: Look,
}

/// The kind of physics that moves an enemy.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Physique {
    /// A member of the crowd, whose bodies are kept apart on a grid.
    Crowd,
    /// A Rapier body: it blocks the player and pushes the crowd aside.
    Rigid,
}

/// How an enemy chooses where to walk. The player's allies go for the nearest enemy in place of the player.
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
    /// An ally keeps this many metres from the body that deployed it. Without that body it chases.
    Follow(#[reflect(@Limits(0.0, 30.0))] f32),
    /// An ally is carried round the body that deployed it, whatever its Speed. Without that body it chases.
    Orbit {
        /// Metres between the two centres.
        #[reflect(@Limits(0.0, 30.0), @DefaultValue("1.6"))]
        radius: f32,
        /// Turns a second, anticlockwise.
        #[reflect(@Limits(-10.0, 10.0), @DefaultValue("0.5"))]
        turns: f32,
    },
}

/// Shorthand for an action with the form `Touch`.
#[derive(Reflect, Clone, Debug)]
pub struct Touch {
    /// Seconds between touches.
    #[reflect(@Limits(0.001, 3600.0), @DefaultValue("0.8"))]
    pub cooldown: f32,
    /// The gap that a touch crosses, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @DefaultValue("5"))]
    pub range: f32,
    /// The speed of a touch toward the player in m/s, on top of the enemy's own velocity.
    #[reflect(@Limits(0.0, 400.0), @DefaultValue("5"))]
    pub strike_speed: f32,
    /// The damage and other numbers of a touch.
    #[reflect(@Flat)]
    pub base_numbers: BaseNumbers,
    /// What happens to a player who does not dodge.
    #[reflect(@Items(0, 16), @DefaultValue("[Damage(1)]"))]
    pub on_hit: Vec<Effect>,
}

impl Enemy {
    /// Whether the enemy's arrival is announced, which it is for a boss or a rival.
    pub fn is_announced(&self) -> bool {
        self.boss || self.is_rival()
    }

    /// Whether the enemy has a power.
    pub fn is_rival(&self) -> bool {
        self.powers.ids().next().is_some()
    }
}

impl Touch {
    /// Gives the action that the touch is shorthand for.
    pub(crate) fn action(&self) -> Action {
        let emission = Emission::single(Form::Touch { strike_speed: self.strike_speed }, self.on_hit.clone());
        Action::attack(self.cooldown, self.range, self.base_numbers.clone(), emission)
    }
}
