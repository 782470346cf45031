//! Estimates what actions do to one foe without armor, far more cheaply than the arena can measure it.
//!
//! An [`Output`] walks each action's effects, and adds up the hits that land in a second, with their multipliers from
//! speed. The statuses on the foe are kept apart, so that each counts once however many actions give it.

use bevy::math::Vec2;

use super::{
    Balance, Reading,
    content::{
        action::{Action, Effect, Subject},
        amount::Quantity,
        body::{Brain, Enemy, Quirk},
        emission::{Emission, Form, Path},
        ids::StatusId,
        zone::Affects,
    },
};
use crate::rules::{Approach, AttackNumbers, Rules, SpeedLaw, Stat, Stats, TICK};

/// The seconds of a usual wave, which nothing on the field outlasts.
pub const USUAL_WAVE: f32 = 40.0;
/// The number of damage pulses that a burning status deals each second.
pub const BURNS_A_SECOND: u32 = 2;
/// The widest turn from the aim at which a pellet still hits the foe, in radians.
const WIDEST_HIT: f32 = std::f32::consts::FRAC_PI_4 + 1e-3;

/// How the user and its foe meet. The foe lies along x.
#[derive(Clone, Copy, Debug)]
pub enum Meeting {
    /// Every hit arrives at this relative speed, in m/s.
    AtSpeed(f32),
    /// Both move, and the speed of a hit follows from their velocities and its form.
    Moving {
        /// The user's velocity in m/s.
        user: Vec2,
        /// The foe's velocity in m/s.
        foe: Vec2,
    },
}

impl Meeting {
    /// Makes a meeting in which the foe stands still, and the user closes in at `speed` m/s.
    pub fn closing(speed: f32) -> Self {
        Self::Moving { user: Vec2::X * speed, foe: Vec2::ZERO }
    }

    /// Gives the multiplier from speed for a hit of `emission` that is sent straight at the foe.
    pub fn multiplier_of(self, rules: &Rules, emission: &Emission) -> f32 {
        if emission.kind() == SpeedLaw::Unscaled { 1.0 } else { self.multiplier(rules, emission.form, 0.0) }
    }

    /// Gives the multiplier from speed for a pellet that is sent `turn` radians from the aim.
    fn multiplier(self, rules: &Rules, form: Form, turn: f32) -> f32 {
        let kind = form.kind();
        let approach = match self {
            Self::AtSpeed(speed) => Approach::head_on(kind, speed),
            Self::Moving { user, foe } => {
                let aim = if kind == SpeedLaw::Melee { Vec2::X } else { Vec2::from_angle(turn) };
                Approach { kind, attacker: form.arrival(rules, user, aim), target: foe }
            }
        };
        rules.velocity.read(approach).multiplier
    }
}

/// The user of an action, and how it meets its foe.
#[derive(Clone, Copy)]
pub struct Encounter<'a> {
    /// The balance that both are from.
    pub balance: &'a Balance,
    /// The stats by which the action goes.
    pub stats: &'a Stats,
    /// How the two move.
    pub meeting: Meeting,
    /// The user's quantities.
    pub user: Reading<'a>,
    /// The health that the foe has left.
    pub foe_health: f32,
    /// How many such foes the action reaches, on average.
    pub foes: f32,
}

/// A status that actions give to the foe.
struct Inflicted {
    status: StatusId,
    /// The seconds of it that are given in a second. From 1 it is always on, and piles up.
    uptime: f32,
    /// The mean stacks, as long as it does not pile up.
    stacks: f32,
    /// The damage of the strongest attack that gives it, times the foes that this reaches.
    strongest: f32,
}

/// What some actions do together in a second.
#[derive(Default)]
pub struct Output {
    /// The hits that raise the user's cues.
    pub hits: f32,
    /// The critical hits among them.
    pub crits: f32,
    /// The health that life steal gives the user.
    pub life_stolen: f32,
    /// The damage of the hits, before the foe's statuses.
    direct: f32,
    /// The share of the time in which the foe is pushed or lured away.
    diverted: f32,
    inflicted: Vec<Inflicted>,
}

/// Where effects take place.
#[derive(Clone, Copy, PartialEq)]
enum Site {
    User,
    /// On the foe, which is struck with this multiplier from speed.
    Foe(f32),
    /// On the ground under the foe.
    Ground,
}

/// One action's attack, on its way through the action's effects.
#[derive(Clone, Copy)]
struct Walk<'a> {
    encounter: Encounter<'a>,
    attack: AttackNumbers,
    is_by_an_ally: bool,
}

impl Output {
    /// Adds an action that is used `uses` times a second.
    pub fn add(&mut self, encounter: Encounter, action: &Action, uses: f32) {
        self.add_by(encounter, action, uses, false);
    }

    fn add_by(&mut self, encounter: Encounter, action: &Action, uses: f32, is_by_an_ally: bool) {
        let shaped = action.shaped(encounter.stats);
        let attack = encounter.balance.rules.attack(&action.base_numbers, encounter.stats);
        let site = if action.on == Subject::User { Site::User } else { Site::Foe(1.0) };
        self.follow(Walk { encounter, attack, is_by_an_ally }, &shaped.as_ref().unwrap_or(action).effects, site, uses);
    }

    /// Adds what `effects` do when they take place `rate` times a second.
    fn follow(&mut self, mut walk: Walk, effects: &[Effect], site: Site, rate: f32) {
        let Encounter { user, foe_health, foes, .. } = walk.encounter;
        let rate = rate.min(1e9);
        for effect in effects.iter().filter(|effect| matches!(site, Site::Foe(_)) || !effect.needs_a_body()) {
            let mean_damage = walk.attack.damage() * walk.attack.mean_crit_multiplier();
            match *effect {
                Effect::Emit { ref emission } => self.emit(walk, emission, site, rate),
                Effect::Plus { ref amount, whose } if whose == Subject::User || site == Site::User => {
                    walk.attack.from_stats += amount.at(user(&amount.of))
                }
                Effect::Plus { ref amount, .. } => {
                    let value = match amount.of {
                        Quantity::Health => foe_health,
                        Quantity::Stat(Stat::MaxHp) => 2.0 * foe_health,
                        Quantity::MissingHealth => 50.0,
                        Quantity::Stacks(status) => self.stacks_of(walk.encounter.balance, status),
                        _ => 0.0,
                    };
                    let most = if amount.of == Quantity::Health { foe_health } else { f32::MAX };
                    walk.attack.from_stats += amount.at(value).min(most);
                }
                Effect::Damage(share) => {
                    let Site::Foe(multiplier) = site else { continue };
                    let damage = mean_damage * share * multiplier * rate * foes;
                    self.direct += damage;
                    if !walk.is_by_an_ally {
                        self.hits += rate;
                        self.crits += rate * walk.attack.crit_chance / 100.0;
                        self.life_stolen += damage * walk.attack.life_steal / 100.0;
                    }
                }
                Effect::Apply { status, seconds, stacks } => {
                    // A burn that ends before it is renewed deals only its whole pulses.
                    let pulses = (seconds * BURNS_A_SECOND as f32).floor() / BURNS_A_SECOND as f32;
                    let (uptime, stacks, strongest) =
                        (rate * seconds, rate * pulses * stacks as f32, mean_damage * foes);
                    match self.inflicted.iter_mut().find(|own| own.status == status) {
                        Some(own) => {
                            (own.uptime, own.stacks) = (own.uptime + uptime, own.stacks + stacks);
                            own.strongest = own.strongest.max(strongest);
                        }
                        None => self.inflicted.push(Inflicted { status, uptime, stacks, strongest }),
                    }
                }
                Effect::Deploy { ally, count, seconds, at_most, lure } if !walk.is_by_an_ally => {
                    let alive = (count as f32 * rate * seconds.min(USUAL_WAVE)).min(at_most as f32);
                    self.diverted += alive * (lure / 20.0).min(0.5);
                    if let Some(ally) = walk.encounter.balance.enemies.get(ally) {
                        self.deploy(walk, ally, alive);
                    }
                }
                // A push dies down in about 0.15 s.
                Effect::Push(speed) => self.diverted += (0.15 * rate).min(1.0) * (speed.abs() / 5.0).min(1.0),
                Effect::Dash { seconds, .. } => self.diverted += rate * seconds,
                Effect::Die => self.direct += foe_health * rate * foes,
                Effect::Deploy { .. } | Effect::Rally { .. } | Effect::Spawn { .. } | Effect::Remove { .. } => {}
                Effect::Heal(_) | Effect::Refill(_) | Effect::Mint(_) | Effect::Gain(_) => {}
                Effect::Blink(_) | Effect::Brake { .. } => {}
            }
        }
    }

    /// Adds what `emission` does when it is sent out from `site` `rate` times a second.
    fn emit(&mut self, walk: Walk, emission: &Emission, site: Site, rate: f32) {
        let form = emission.form;
        let (hits, ends_on_the_foe, is_aimed) = match form {
            // A shot that is sent on from a foe leaves that foe behind.
            Form::Shot { .. } if matches!(site, Site::Foe(_)) => return,
            Form::Shot { flight } => match flight.path {
                Path::Lob => (0.0, true, true),
                Path::Return => (2.0, false, true),
                path => (1.0, flight.pierce + flight.bounce == 0, path == Path::Straight),
            },
            Form::Zone { zone, .. } if zone.affects == Affects::Friends => (0.0, true, false),
            Form::Zone { zone, lasts, .. } => ((lasts.min(USUAL_WAVE) / zone.every.max(TICK)).ceil(), true, false),
            Form::Trap { .. } => (1.0, true, false),
            Form::Thrust { .. } | Form::Beam { .. } => (1.0, false, true),
            Form::Touch { .. } | Form::Sweep { .. } | Form::Ram { .. } | Form::Area { .. } => (1.0, false, false),
        };
        let rules = &walk.encounter.balance.rules;
        let meeting = if site == Site::Ground { Meeting::closing(0.0) } else { walk.encounter.meeting };
        // What is sent out from under the foe hits it in any direction.
        let landing = emission.turns().filter(|turn| !is_aimed || site == Site::Ground || turn.abs() <= WIDEST_HIT);
        let (pellets, scaled) = landing
            .fold((0.0, 0.0), |(pellets, sum), turn| (pellets + 1.0, sum + meeting.multiplier(rules, form, turn)));
        if hits * pellets > 0.0 {
            self.follow(walk, &emission.on_hit, Site::Foe(scaled / pellets), hits * pellets * rate);
        }
        if ends_on_the_foe {
            self.follow(walk, &emission.on_end, Site::Ground, pellets * rate);
        }
    }

    /// Adds the timed actions of `alive` allies that `walk`'s attack has deployed.
    fn deploy(&mut self, walk: Walk, ally: &Enemy, alive: f32) {
        let Encounter { balance, user, meeting, .. } = walk.encounter;
        let mut stats = balance.ally_stat_sum(ally, user(&Quantity::WavesCleared) as u32).total(balance, user);
        stats.damage += walk.attack.damage();
        let (meeting, passes) = match (ally.brain, meeting) {
            (Brain::Orbit { radius, turns }, Meeting::Moving { user, foe }) => {
                let user = user + Vec2::Y * std::f32::consts::TAU * turns * radius;
                // The share of a turn for which the foe is near enough to touch.
                let contact = ((ally.radius + 0.5) / radius.max(0.1) / std::f32::consts::PI).min(1.0);
                (Meeting::Moving { user, foe }, Some((turns.abs().max(1e-3), contact)))
            }
            _ => (Meeting::closing(0.0), None),
        };
        let encounter = Encounter { stats: &stats, meeting, ..walk.encounter };
        let sources = balance.sources_of(ally);
        for action in
            sources.iter().flat_map(|&source| balance.actions(source)).filter(|action| action.goes_by_its_clock())
        {
            let most = action.most_uses(&balance.rules, &stats);
            let is_a_touch = matches!(action.form(), Some(Form::Touch { .. }));
            let by_passes = |(turns, contact): (f32, f32)| most.min(turns * (contact * most / turns).ceil());
            self.add_by(encounter, action, alive * passes.filter(|_| is_a_touch).map_or(most, by_passes), true);
        }
    }

    /// Gives the foe's mean stacks of a status.
    pub fn stacks_of(&self, balance: &Balance, id: StatusId) -> f32 {
        let (Some(own), Some(status)) = (self.inflicted.iter().find(|own| own.status == id), balance.statuses.get(id))
        else {
            return 0.0;
        };
        let most = status.max_stacks as f32;
        if own.uptime >= 1.0 { most } else { own.stacks.min(most * own.uptime) }
    }

    /// Gives the damage of the hits and burns. The foe's statuses change it for `focus` of the time, from 0 to 1.
    pub fn damage(&self, balance: &Balance, focus: f32) -> f32 {
        let (mut damage, mut foe) = (self.direct, Stats::default());
        for own in &self.inflicted {
            let Some(status) = balance.statuses.get(own.status) else { continue };
            let stacks = self.stacks_of(balance, own.status);
            damage += status.burns * stacks * own.strongest;
            status.traits.stats.iter().for_each(|(&stat, amount)| foe.add_one(stat, amount * stacks * focus));
        }
        damage * balance.rules.share_that_lands(&foe)
    }

    /// Gives the share of its threat, from 0 to 1, that the foe loses by being slowed, stunned, weakened or led away.
    pub fn hindrance(&self, balance: &Balance) -> f32 {
        let by_statuses = self.inflicted.iter().filter_map(|own| {
            let traits = &balance.statuses.get(own.status)?.traits;
            let lost = |stat| -traits.stats.get(&stat).copied().unwrap_or(0.0) / 100.0;
            let is_helpless = traits.quirks.iter().any(|quirk| matches!(quirk, Quirk::Stunned | Quirk::Reversed));
            let each = lost(Stat::Speed) + lost(Stat::AttackSpeed) + 1.0 - traits.damage_multiplier;
            Some(if is_helpless { own.uptime } else { each * self.stacks_of(balance, own.status) })
        });
        (self.diverted + by_statuses.sum::<f32>()).clamp(0.0, 1.0)
    }
}

impl Action {
    /// Gives the most uses in a second that the cooldown and the wind-up allow.
    pub fn most_uses(&self, rules: &Rules, user: &Stats) -> f32 {
        1.0 / (self.cooldown(rules, user) + self.windup)
    }
}

impl Balance {
    /// Estimates the damage per second of an action that is used whenever it is ready.
    pub fn damage_per_second(&self, action: &Action, stats: &Stats, meeting: Meeting) -> f32 {
        let user = &|quantity: &Quantity| if let Quantity::Stat(stat) = *quantity { stats[stat] } else { 0.0 };
        let mut output = Output::default();
        let encounter = Encounter { balance: self, stats, meeting, user, foe_health: 0.0, foes: 1.0 };
        output.add(encounter, action, action.most_uses(&self.rules, stats));
        output.damage(self, 1.0)
    }
}
