//! The schema of `rules.ron`, and the formulas that apply its caps to stats.

use bevy::reflect::Reflect;

use super::{
    TICK,
    drops::DropRules,
    factor,
    growth::DifficultyRules,
    hit::armor_multiplier,
    lottery::LotteryRules,
    points::PointRules,
    shop::{LevelRules, Rarity, ShopRules},
    stats::{Stat, Stats},
    velocity::VelocityRules,
};
use crate::schema::{DefaultValue, Items, Limits};

/// The balance format that this build reads.
pub const FORMAT: u32 = 1;

/// The constants of every formula.
#[derive(Reflect, Clone, Debug)]
pub struct Rules {
    /// The version of the balance format.
    #[reflect(@Limits(1.0, 1e6))]
    pub format: u32,
    /// What the title screen and every record call this balance.
    #[reflect(@DefaultValue("\"Unlabelled\""))]
    pub label: String,
    /// The move speed of any body whose Speed is 0, in m/s.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("7"))]
    pub base_move_speed: f32,
    /// Seconds that a body takes from rest to its top speed.
    #[reflect(@Limits(0.001, 10.0), @DefaultValue("0.12"))]
    pub time_to_top_speed: f32,
    /// Share of its speed that a rigid body keeps in the thickest crowd.
    #[reflect(@Limits(0.05, 1.0), @DefaultValue("0.8"))]
    pub speed_in_crowd: f32,
    /// The Armor that halves a hit.
    #[reflect(@Limits(0.001, 1e6), @DefaultValue("15"))]
    pub armor_half_at: f32,
    /// Range points in one metre.
    #[reflect(@Limits(1.0, 1e4), @DefaultValue("50"))]
    pub range_points_per_metre: f32,
    /// Points of the Knockback stat that add 1 m/s.
    #[reflect(@Limits(0.001, 1e6), @DefaultValue("10"))]
    pub knockback_points_per_speed: f32,
    /// Seconds in which knockback dies down to a twentieth.
    #[reflect(@Limits(0.001, 10.0), @DefaultValue("0.15"))]
    pub knockback_time: f32,
    /// Seconds for which the player cannot be hit after a hit.
    #[reflect(@Limits(0.0, 60.0), @DefaultValue("0.4"))]
    pub safe_time: f32,
    /// Share of its wielder's speed along the aim that a shot carries.
    #[reflect(@Limits(0.0, 10.0), @DefaultValue("1"))]
    pub shot_inherits_speed: f32,
    /// Share of its launch speed that a shot keeps, however fast its wielder flees.
    #[reflect(@Limits(0.0, 1.0), @DefaultValue("0.25"))]
    pub min_shot_speed: f32,
    /// Seconds after its launch or last turn at which a shot ends, though it has range left.
    #[reflect(@Limits(0.1, 600.0), @DefaultValue("10"))]
    pub shot_lifetime: f32,
    /// Whether weapons' `pierce_falloff` and `bounce_falloff` count.
    #[reflect(@DefaultValue("false"))]
    pub apply_falloff: bool,
    /// Seconds for which a rival shows a power before it takes effect.
    #[reflect(@Limits(0.0, 60.0), @DefaultValue("0.55"))]
    pub rival_telegraph: f32,
    /// The number of weapons that the player can hold.
    #[reflect(@Limits(1.0, 64.0), @DefaultValue("6"))]
    pub weapon_slots: u32,
    /// The highest difficulty that the lobby offers.
    #[reflect(@Limits(0.0, 99.0), @DefaultValue("5"))]
    pub hardest: u32,
    /// How speed becomes damage.
    #[reflect(@DefaultValue("()"))]
    pub velocity: VelocityRules,
    /// How points are dropped, grow and are defended.
    #[reflect(@DefaultValue("()"))]
    pub points: PointRules,
    /// What killed enemies leave on the ground.
    #[reflect(@DefaultValue("()"))]
    pub drops: DropRules,
    /// What the shop offers, and at what price.
    #[reflect(@DefaultValue("()"))]
    pub shop: ShopRules,
    /// When the player levels up, and what that gives.
    #[reflect(@DefaultValue("()"))]
    pub levels: LevelRules,
    /// The chance of tier 2 or better, of tier 3 or better, and so on.
    #[reflect(@Items(0, 15), @DefaultValue("[(after: 1, per_wave: 8, most: 75), (after: 4, per_wave: 3, most: 40), (after: 9, per_wave: 1.2, most: 15)]"))]
    pub rarity: Vec<Rarity>,
    /// How strong the quirks of statuses are.
    #[reflect(@DefaultValue("()"))]
    pub quirks: QuirkRules,
    /// What counts as a wall struck, a sharp turn and a near miss.
    #[reflect(@DefaultValue("()"))]
    pub cues: CueRules,
    /// Bounds on the final sum of a stat.
    #[reflect(@DefaultValue("()"))]
    pub stat_caps: StatCaps,
    /// How Permanent and Temporary Difficulty scale a wave.
    #[reflect(@DefaultValue("()"))]
    pub difficulty: DifficultyRules,
    /// How the enemies of a wave are drawn.
    #[reflect(@DefaultValue("()"))]
    pub lottery: LotteryRules,
    /// Where and when drawn enemies arrive.
    #[reflect(@DefaultValue("()"))]
    pub spawning: SpawnRules,
    /// The most enemies, shots, effects and drops that a wave holds. More are skipped and counted.
    #[reflect(@DefaultValue("()"))]
    pub caps: Caps,
}

/// The bounds on the final sums of stats.
#[derive(Reflect, Clone, Debug)]
pub struct StatCaps {
    /// Highest Dodge, percent.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("75"))]
    pub max_dodge: f32,
    /// Highest chance of a critical hit, percent.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("100"))]
    pub max_crit_chance: f32,
    /// Highest life steal, percent.
    #[reflect(@Limits(0.0, 1000.0), @DefaultValue("100"))]
    pub max_life_steal: f32,
    /// Lowest Damage Taken, percent.
    #[reflect(@Limits(-100.0, 0.0), @DefaultValue("-90"))]
    pub min_damage_taken: f32,
    /// Lowest Attack Speed, percent.
    #[reflect(@Limits(-99.0, 0.0), @DefaultValue("-90"))]
    pub min_attack_speed: f32,
    /// Lowest Power Recharge, percent.
    #[reflect(@Limits(-99.0, 0.0), @DefaultValue("-90"))]
    pub min_ability_cooldown: f32,
    /// Lowest Speed, percent.
    #[reflect(@Limits(-100.0, 0.0), @DefaultValue("-90"))]
    pub min_speed: f32,
    /// Lowest Range, percent.
    #[reflect(@Limits(-100.0, 0.0), @DefaultValue("-99"))]
    pub min_range: f32,
    /// Shortest cooldown, seconds.
    #[reflect(@Limits(0.001, 10.0), @DefaultValue("0.001"))]
    pub min_cooldown: f32,
}

/// The thresholds of the cues that come of movement.
#[derive(Reflect, Clone, Debug)]
pub struct CueRules {
    /// The speed in m/s that a body must exceed to strike a wall or to turn sharply.
    #[reflect(@Limits(0.0, 400.0), @DefaultValue("2"))]
    pub least_speed: f32,
    /// The degrees from its velocity beyond which a body's steering is a sharp turn.
    #[reflect(@Limits(0.0, 180.0), @DefaultValue("100"))]
    pub sharp_turn: f32,
    /// The gap in metres within which a foe or its shot must pass for a near miss.
    #[reflect(@Limits(0.0, 10.0), @DefaultValue("0.8"))]
    pub near_miss: f32,
}

/// The strengths of the quirks that take a number.
#[derive(Reflect, Clone, Debug)]
pub struct QuirkRules {
    /// Metres between the points that a `Coarse` enemy can tell apart.
    #[reflect(@Limits(0.1, 100.0), @DefaultValue("7"))]
    pub coarse_grid: f32,
    /// Metres that a `ShortSighted` body sees.
    #[reflect(@Limits(0.1, 100.0), @DefaultValue("5"))]
    pub short_sight: f32,
    /// Degrees to each side that a `Dizzy` enemy strays.
    #[reflect(@Limits(0.0, 180.0), @DefaultValue("85"))]
    pub wobble: f32,
    /// Degrees a second that a body with `SlowTurns` turns.
    #[reflect(@Limits(0.0, 3600.0), @DefaultValue("80"))]
    pub slow_turn: f32,
    /// The speed that each turn of over 60° adds to a body with `SharpTurns`, in m/s.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("2.5"))]
    pub speed_per_turn: f32,
    /// The most speed that sharp turns add together, in m/s.
    #[reflect(@Limits(0.0, 400.0), @DefaultValue("10"))]
    pub most_from_turns: f32,
}

/// Where and when the enemies that the lottery draws arrive.
#[derive(Reflect, Clone, Debug)]
pub struct SpawnRules {
    /// Seconds for which a spawn is marked on the ground.
    #[reflect(@Limits(0.0, 60.0), @DefaultValue("0.9"))]
    pub mark_time: f32,
    /// Least gap between the player and a new mark, metres.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("5"))]
    pub mark_distance: f32,
    /// A mark with the player nearer than this when it is due moves away and starts again, metres.
    #[reflect(@Limits(0.0, 100.0), @DefaultValue("1"))]
    pub landing_distance: f32,
}

/// The limits on how much a wave holds at once.
#[derive(Reflect, Clone, Debug)]
pub struct Caps {
    /// The most enemies, living or marked on the ground.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("2000"))]
    pub enemies: u32,
    /// The most enemies that are rigid bodies, living or marked on the ground.
    #[reflect(@Limits(0.0, 256.0), @DefaultValue("48"))]
    pub rigid_enemies: u32,
    /// The most allies of the player's. Those of enemies count as enemies.
    #[reflect(@Limits(0.0, 256.0), @DefaultValue("32"))]
    pub allies: u32,
    /// The most shots in flight, blades in motion, traps and zones, for each side.
    #[reflect(@Limits(1.0, 1e5), @DefaultValue("2000"))]
    pub shots: u32,
    /// The most effects and strikes in one tick, for each side. The cap ends chains of explosions.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("20000"))]
    pub effects_per_tick: u32,
    /// The most drops on the ground. More points and crates join those that lie there, so none are lost.
    #[reflect(@Limits(1.0, 1e4), @DefaultValue("300"))]
    pub drops: u32,
}

/// How far bosses and rivals may exceed the caps on enemies, so that a full field cannot keep one away.
pub const ROOM_FOR_BOSSES: u32 = 8;

/// The highest speed of any body or shot in m/s, which is Rapier's own limit.
pub const SPEED_LIMIT: f32 = 400.0;

impl Rules {
    /// Gives the value of a stat after its caps.
    pub fn capped(&self, stat: Stat, stats: &Stats) -> f32 {
        let caps = &self.stat_caps;
        let sum = stats[stat];
        match stat {
            Stat::MaxHp => stats.full_health(),
            Stat::MaxAura => stats.full_aura(),
            Stat::KnockbackResistance => stats.resistance(),
            Stat::HpRegen => sum.max(0.0),
            Stat::Dodge => self.dodge(stats),
            // These two have no lower cap here, because a weapon's own bonus may make up for a sum below 0.
            Stat::CritChance => sum.min(caps.max_crit_chance),
            Stat::LifeSteal => sum.min(caps.max_life_steal),
            Stat::DamageTaken => sum.max(caps.min_damage_taken),
            Stat::AttackSpeed => sum.max(caps.min_attack_speed),
            Stat::AbilityCooldown => sum.max(caps.min_ability_cooldown),
            Stat::Speed => sum.max(caps.min_speed),
            Stat::Range => sum.max(caps.min_range),
            Stat::PickupRange | Stat::Luck | Stat::Area | Stat::ShotSpeed | Stat::Duration => sum.max(-100.0),
            Stat::Prices | Stat::RerollPrice | Stat::EnemyCount | Stat::EnemyHealth | Stat::EnemyPoints => {
                sum.max(-100.0)
            }
            _ => sum,
        }
    }

    /// Gives a body's move speed in m/s, before difficulty.
    pub fn move_speed(&self, stats: &Stats) -> f32 {
        (self.base_move_speed * factor(self.capped(Stat::Speed, stats))).min(SPEED_LIMIT)
    }

    /// Gives a body's chance to dodge a hit, in percent.
    pub fn dodge(&self, stats: &Stats) -> f32 {
        stats.dodge.clamp(0.0, self.stat_caps.max_dodge)
    }

    /// Gives the chance of a critical hit in percent. `weapon` is the weapon's own chance.
    pub fn crit_chance(&self, weapon: f32, stats: &Stats) -> f32 {
        (weapon + stats.crit_chance).clamp(0.0, self.stat_caps.max_crit_chance)
    }

    /// Gives the life steal in percent. `weapon` is the weapon's own life steal.
    pub fn life_steal(&self, weapon: f32, stats: &Stats) -> f32 {
        (weapon + stats.life_steal).clamp(0.0, self.stat_caps.max_life_steal)
    }

    /// Gives the multiplier that a body's Damage Taken puts on the hits that it takes.
    pub fn damage_taken_multiplier(&self, stats: &Stats) -> f32 {
        factor(self.capped(Stat::DamageTaken, stats))
    }

    /// Gives the largest whole hit, before Armor and Damage Taken, that leaves a target at full health alive.
    pub fn largest_hit_survived(&self, target: &Stats) -> f32 {
        let share = armor_multiplier(target.armor, self.armor_half_at) * self.damage_taken_multiplier(target);
        (target.full_health() / share.max(1e-6)).ceil() - 1.0
    }

    /// Gives the mean share of damage that gets past a target's Dodge, Armor and Damage Taken.
    pub fn share_that_lands(&self, target: &Stats) -> f32 {
        factor(-self.dodge(target))
            * armor_multiplier(target.armor, self.armor_half_at)
            * self.damage_taken_multiplier(target)
    }

    /// Gives a cooldown of `base` seconds after Attack Speed, in seconds.
    pub fn weapon_cooldown(&self, base: f32, stats: &Stats) -> f32 {
        self.shortened_cooldown(base, self.capped(Stat::AttackSpeed, stats))
    }

    /// Gives a cooldown of `base` seconds after Power Recharge, in seconds.
    pub fn ability_cooldown(&self, base: f32, stats: &Stats) -> f32 {
        self.shortened_cooldown(base, self.capped(Stat::AbilityCooldown, stats))
    }

    fn shortened_cooldown(&self, base: f32, percent: f32) -> f32 {
        (base / factor(percent)).max(self.stat_caps.min_cooldown)
    }

    /// Gives the multiplier that a body's Range puts on its reach.
    pub fn range_multiplier(&self, stats: &Stats) -> f32 {
        factor(self.capped(Stat::Range, stats))
    }

    /// Converts `range` points to metres of reach, from the edge of the user to the edge of the target.
    pub fn reach(&self, range: f32, stats: &Stats) -> f32 {
        range * self.range_multiplier(stats) / self.range_points_per_metre
    }

    /// Gives the speed in m/s of a shot whose wielder moves at `along_aim` m/s in its direction.
    pub fn shot_speed(&self, launch_speed: f32, along_aim: f32) -> f32 {
        (launch_speed + along_aim * self.shot_inherits_speed).max(launch_speed * self.min_shot_speed)
    }

    /// Gives the share of its damage that a shot keeps over one pierce or bounce. `falloff` is in percent.
    pub fn kept_after_falloff(&self, falloff: f32) -> f32 {
        if self.apply_falloff { factor(-falloff) } else { 1.0 }
    }

    /// Gives the share of a knockback that is left after one tick.
    pub fn knockback_decay(&self) -> f32 {
        bevy::math::ops::powf(0.05, TICK / self.knockback_time)
    }
}
