//! Actions and their effects, in which all weapons, touches, abilities, perks and statuses are expressed.

use bevy::reflect::Reflect;

use super::{
    amount::{Amount, Quantity},
    emission::{Emission, Form},
    ids::{EnemyId, StatusId},
};
use crate::{
    rules::{BaseNumbers, Rules, StatMap, Stats},
    schema::{DefaultValue, Flat, Items, Limits},
};

/// The most stacks that a status may have.
pub const MOST_STACKS: u32 = 1000;

/// Something that a body does by itself whenever it can.
#[derive(Reflect, Clone, Debug)]
pub struct Action {
    /// What sets the action off, once its cooldown is over.
    #[reflect(@DefaultValue("Ready"))]
    pub when: Trigger,
    /// The conditions for using the action. All of them must hold.
    #[reflect(@DefaultValue("[]"))]
    pub only_if: Vec<Condition>,
    /// Conditions on the other party to the cue, or else on the nearest foe that is aimed at. All of them must hold.
    #[reflect(@DefaultValue("[]"))]
    pub only_if_other: Vec<Condition>,
    /// The action is used only every so many times that it could be. The player's count carries from wave to wave.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("1"))]
    pub every: u32,
    /// The cooldown, and which stat shortens it. Only an action that is set off `On` a cue may have none, and it then
    /// answers every cue that comes outside its wind-up.
    pub clock: Option<Clock>,
    /// Aura that one use costs.
    #[reflect(@Limits(0.0, 1e6), @DefaultValue("0"))]
    pub aura: f32,
    /// Seconds for which the user stands still and shows its aim first.
    #[reflect(@Limits(0.0, 60.0), @DefaultValue("0"))]
    pub windup: f32,
    /// Where the action points.
    #[reflect(@DefaultValue("NearestFoe"))]
    pub aim: Aim,
    /// Whom the effects act on.
    #[reflect(@DefaultValue("User"))]
    pub on: Subject,
    /// How far the action aims and reaches, in range points: 50 are a metre.
    #[reflect(@Limits(0.0, 1e5), @DefaultValue("400"))]
    pub range: f32,
    /// The damage and other numbers of the action's hits.
    #[reflect(@Flat)]
    pub base_numbers: BaseNumbers,
    /// Percent of its target's points that a hit steals, once for each use.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("0"))]
    pub steal: f32,
    /// What the action does, in order.
    #[reflect(@Items(1, 16))]
    pub effects: Vec<Effect>,
}

/// What sets an action off.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    /// As soon as the action can be used.
    Ready,
    /// On the tick after this happens to the user. What the action itself brings about does not set it off, except by a kill.
    On(Cue),
    /// When the action's key is pressed. Only powers have a key.
    Press,
}

/// Something that happens to a body and can set off its actions.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    /// The user lands a hit.
    Hit,
    /// The user lands a critical hit.
    Crit,
    /// The user kills.
    Kill,
    /// The user dodges a hit.
    Dodge,
    /// The user takes a hit.
    Hurt,
    /// The user is killed. Nothing that this sets off undoes the death.
    Death,
    /// The user steals points.
    Steal,
    /// Points are stolen from the user.
    Robbed,
    /// The user picks up a drop.
    Pickup,
    /// The user uses a power.
    Power,
    /// The wave starts. Only bodies that are there from the start get this cue.
    WaveStart,
    /// One of the user's weapons attacks.
    Attack,
    /// The user runs into a wall or a rock.
    WallStruck,
    /// The user steers back against the way that it is going.
    SharpTurn,
    /// A foe or its shot has passed close by, and the user has not been hurt meanwhile.
    NearMiss,
    /// The quirk `Undying` has kept a hit from killing the user.
    Spared,
    /// The player has cleared a wave. Only `Gain` and `Mint` act between waves.
    WaveEnd,
    /// The player takes a level-up. Only `Gain` and `Mint` act between waves.
    LevelUp,
    /// The player buys something. Only `Gain` and `Mint` act between waves.
    Purchase,
    /// The player pays for a reroll. Only `Gain` and `Mint` act between waves.
    Reroll,
}

impl Cue {
    /// Whether the cue comes between waves, where there is no arena.
    pub fn is_between_waves(self) -> bool {
        matches!(self, Self::WaveEnd | Self::LevelUp | Self::Purchase | Self::Reroll)
    }

    /// Whether the cue comes of how a body moves.
    pub fn is_of_movement(self) -> bool {
        matches!(self, Self::WallStruck | Self::SharpTurn | Self::NearMiss)
    }

    /// Whether the cue comes of a hit, which has a source and a multiplier from speed.
    pub fn is_of_a_hit(self) -> bool {
        matches!(self, Self::Hit | Self::Crit | Self::Kill | Self::Hurt | Self::Death | Self::Spared)
    }

    /// Whether another body takes part in the cue.
    pub fn has_other_party(self) -> bool {
        self.is_of_a_hit() || matches!(self, Self::Dodge | Self::Steal | Self::Robbed | Self::NearMiss)
    }
}

/// The body that an action's effects act on.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The body that has the action.
    User,
    /// The other party to the cue: the body struck, killed or robbed, or the attacker. If that body is gone, the place
    /// where it was.
    Other,
}

/// A test that must pass for an action to be used, or for a stance to hold.
#[derive(Reflect, Clone, Debug)]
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
    /// The quantity is at least this.
    AtLeast(Quantity, #[reflect(@Limits(-1e9, 1e9))] f32),
    /// The quantity is below this.
    Below(Quantity, #[reflect(@Limits(-1e9, 1e9))] f32),
    /// The body's character or enemy, or one of its statuses, has this tag.
    Tagged(String),
    /// The body is a boss.
    Boss,
    /// The cue's hit or attack comes from an entry with this tag.
    By(String),
    /// Speed has multiplied the cue's hit by more than this.
    MultiplierAbove(#[reflect(@Limits(0.0, 1000.0))] f32),
}

/// An action's cooldown, and the stat that shortens it.
#[derive(Reflect, Clone, Copy, Debug)]
pub enum Clock {
    /// A cooldown in seconds, shortened by Attack Speed. The action begins ready.
    Weapon(#[reflect(@Limits(0.001, 3600.0))] f32),
    /// A cooldown in seconds, shortened by Power Recharge. The action begins on full cooldown.
    Ability(#[reflect(@Limits(0.001, 3600.0))] f32),
}

impl Clock {
    /// Gives the cooldown in seconds, after the user's stats.
    pub fn seconds(self, rules: &Rules, user: &Stats) -> f32 {
        match self {
            Self::Weapon(base) => rules.weapon_cooldown(base, user),
            Self::Ability(base) => rules.ability_cooldown(base, user),
        }
    }
}

/// The direction in which an action is used.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// At the nearest foe in range and in sight. The action waits for one.
    NearestFoe,
    /// Along the user's heading. The action needs no target.
    Ahead,
}

/// One thing that an action does. It acts on the action's subject, or inside `on_hit` on the body struck.
#[derive(Reflect, Clone, Debug)]
#[reflect(no_field_bounds)]
pub enum Effect {
    /// Sends out something that strikes foes.
    Emit {
        /// What is sent out.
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
        /// The radius in metres within which allies get the status.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
        /// The status to give.
        status: StatusId,
        /// Seconds that the status lasts.
        #[reflect(@Limits(0.0, 3600.0))]
        seconds: f32,
    },
    /// Gives a status. Giving it again renews it, and adds stacks up to its `max_stacks`.
    Apply {
        /// The status to give.
        status: StatusId,
        /// Seconds that the status lasts.
        #[reflect(@Limits(0.0, 3600.0))]
        seconds: f32,
        /// How many stacks are added. All of a status's stacks end together.
        #[reflect(@Limits(1.0, MOST_STACKS as f64), @DefaultValue("1"))]
        stacks: u32,
    },
    /// Takes stacks of a status away. The status ends with its last one.
    Remove {
        /// The status to take away.
        status: StatusId,
        /// How many stacks are taken. `None` takes all.
        #[reflect(@Limits(1.0, MOST_STACKS as f64))]
        stacks: Option<u32>,
    },
    /// Adds to the body's stats for good. The player keeps the gain for the run, unless its source is sold. After the
    /// wave's time is up, the player gains only as `Mint` pays.
    Gain(#[reflect(@Limits(-1e6, 1e6))] StatMap),
    /// Adds an amount to the base damage, and to each `Heal`, `Refill` and `Mint`, of the effects after it in this list.
    Plus {
        /// How much is added.
        #[reflect(@Flat)]
        amount: Amount,
        /// Whose quantity is read. `Other` is the body that the effects act on, such as the one that is struck.
        #[reflect(@DefaultValue("User"))]
        whose: Subject,
    },
    /// Rushes along the aim.
    Dash {
        /// The speed of the dash in m/s.
        #[reflect(@Limits(0.0, 400.0))]
        speed: f32,
        /// Seconds that the dash lasts.
        #[reflect(@Limits(0.0, 60.0))]
        seconds: f32,
        /// Whether the dash goes against the way that the body was going, whatever the aim.
        #[reflect(@DefaultValue("false"))]
        back: bool,
    },
    /// Throws the body along the aim at no less than this many m/s, less its Knockback Resistance. Below 0 it pulls.
    Push(#[reflect(@Limits(-400.0, 400.0))] f32),
    /// Goes this many metres along the aim at once, to the nearest free ground. The jump does not count as speed.
    Blink(#[reflect(@Limits(0.0, 200.0))] f32),
    /// Stops dead, and throws back the foes all round.
    Brake {
        /// The radius in metres within which foes are thrown back.
        #[reflect(@Limits(0.0, 200.0))]
        radius: f32,
        /// The knockback in m/s for each m/s that the body had.
        #[reflect(@Limits(0.0, 100.0), @DefaultValue("1"))]
        shove: f32,
    },
    /// Brings enemies into the wave, close by.
    Spawn {
        /// The enemy to bring.
        enemy: EnemyId,
        /// How many of the enemy come.
        #[reflect(@Limits(1.0, 1000.0), @DefaultValue("1"))]
        count: u32,
    },
    /// Brings bodies that fight on the user's side. The attack's damage is added to their Damage stat, and what they
    /// deal counts for the entry that deployed them.
    Deploy {
        /// The entry in `enemies.ron` that describes them. An ally has no powers, carries no points and is no boss.
        ally: EnemyId,
        /// How many come.
        #[reflect(@Limits(1.0, 64.0), @DefaultValue("1"))]
        count: u32,
        /// Seconds that they stay.
        #[reflect(@Limits(0.0, 3600.0), @DefaultValue("3600"))]
        seconds: f32,
        /// The most of this kind that the user has at once. The oldest then leaves.
        #[reflect(@Limits(1.0, 64.0), @DefaultValue("64"))]
        at_most: u32,
        /// Foes within this many metres of one go for it, and aim at it, before anyone else.
        #[reflect(@Limits(0.0, 200.0), @DefaultValue("0"))]
        lure: f32,
    },
    /// Kills the body. Nobody is paid for it.
    Die,
}

impl Action {
    /// Makes an action that sends out `emission` at the nearest foe whenever it is ready.
    pub fn attack(cooldown: f32, range: f32, base_numbers: BaseNumbers, emission: Emission) -> Self {
        Self {
            when: Trigger::Ready,
            only_if: Vec::new(),
            only_if_other: Vec::new(),
            every: 1,
            clock: Some(Clock::Weapon(cooldown)),
            aura: 0.0,
            windup: 0.0,
            aim: Aim::NearestFoe,
            on: Subject::User,
            range,
            base_numbers,
            steal: 0.0,
            effects: vec![Effect::Emit { emission }],
        }
    }

    /// Gives the first emission that the action sends out.
    pub fn emission(&self) -> Option<&Emission> {
        self.effects.iter().find_map(Effect::emission)
    }

    /// Gives the form of the first emission that the action sends out.
    pub fn form(&self) -> Option<Form> {
        self.emission().map(|emission| emission.form)
    }

    /// Gives the seconds between two uses, which is 0 without a clock.
    pub fn cooldown(&self, rules: &Rules, user: &Stats) -> f32 {
        self.clock.map_or(0.0, |clock| clock.seconds(rules, user))
    }

    /// Whether the action's cooldown is an ability's, which begins full and carries from wave to wave.
    pub fn is_an_ability(&self) -> bool {
        matches!(self.clock, Some(Clock::Ability(_)))
    }

    /// Whether the action acts on the other party to a trigger that has none. Such an action is never used.
    pub fn lacks_other_party(&self) -> bool {
        self.on == Subject::Other && !matches!(self.when, Trigger::On(cue) if cue.has_other_party())
    }

    /// Counts one more time that the action could be used, and says whether that is the time to use it.
    pub fn count_one(&self, count: &mut u32) -> bool {
        *count = if *count >= self.every - 1 { 0 } else { *count + 1 };
        *count == 0
    }

    /// Whether the action is used whenever its cooldown is over and its conditions hold.
    pub fn goes_by_its_clock(&self) -> bool {
        self.when == Trigger::Ready && self.on == Subject::User
    }

    /// Whether the action goes by its clock, with no condition or cost that could hold it back.
    pub fn is_sure_to_be_used(&self) -> bool {
        self.goes_by_its_clock() && self.only_if.is_empty() && self.only_if_other.is_empty() && self.aura == 0.0
    }
}

impl Effect {
    /// Whether the effect needs a living body to act on, and so does nothing on the ground or to the dead.
    pub fn needs_a_body(&self) -> bool {
        match self {
            Self::Emit { .. } | Self::Mint(_) | Self::Rally { .. } | Self::Spawn { .. } | Self::Plus { .. } => false,
            Self::Deploy { .. } => false,
            Self::Push(_) => true,
            Self::Damage(_) | Self::Heal(_) | Self::Refill(_) | Self::Apply { .. } | Self::Die => true,
            Self::Dash { .. } | Self::Blink(_) | Self::Brake { .. } | Self::Remove { .. } | Self::Gain(_) => true,
        }
    }

    /// Whether the effect does anything when a cue between waves sets it off.
    pub fn acts_between_waves(&self) -> bool {
        matches!(self, Self::Gain(_) | Self::Mint(_) | Self::Plus { .. })
    }

    /// Names what a `Plus` before the effect adds to it, or gives `None` if it adds nothing.
    pub fn takes_a_plus(&self) -> Option<&'static str> {
        match self {
            Self::Heal(_) => Some("healing"),
            Self::Refill(_) => Some("Aura"),
            Self::Mint(_) => Some("points"),
            Self::Emit { .. } | Self::Damage(_) | Self::Deploy { .. } | Self::Apply { .. } | Self::Rally { .. } => {
                Some("damage")
            }
            Self::Remove { .. } | Self::Gain(_) | Self::Plus { .. } | Self::Spawn { .. } | Self::Die => None,
            Self::Dash { .. } | Self::Push(_) | Self::Blink(_) | Self::Brake { .. } => None,
        }
    }

    /// Whether the effect takes health off the body that it acts on.
    pub fn deals_damage(&self) -> bool {
        matches!(self, Self::Damage(share) if *share > 0.0)
    }

    /// Gives the effects in `effects`, and then those in their emissions' `on_hit` and `on_end`, at any depth.
    pub fn all_in(effects: &[Self]) -> Vec<&Self> {
        let mut all = Vec::from_iter(effects);
        let mut next = 0;
        while let Some(&effect) = all.get(next) {
            all.extend(
                effect.emission().into_iter().flat_map(|emission| emission.on_hit.iter().chain(&emission.on_end)),
            );
            next += 1;
        }
        all
    }

    /// Gives what the effect sends out, if it is an `Emit`.
    pub fn emission(&self) -> Option<&Emission> {
        if let Self::Emit { emission } = self { Some(emission) } else { None }
    }
}
