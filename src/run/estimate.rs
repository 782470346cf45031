//! Estimates a build's damage and defence without playing it. An offer shows the estimate before and after buying.

use super::{Run, command::Command, shop::Ware};
use crate::{
    balance::{Action, Balance, Condition, Meeting, Quantity, Source, StatSum},
    rules::Stats,
};

/// How the player moves relative to a foe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Away from the foe at top speed.
    Fleeing,
    /// Not moving.
    Standing,
    /// Toward the foe at top speed.
    Charging,
}

impl Pace {
    /// Every pace, in the order that `pace as usize` indexes.
    pub const ALL: [Self; 3] = [Self::Fleeing, Self::Standing, Self::Charging];

    /// Gives the speed toward the foe as a share of top speed, from -1 to 1.
    pub fn closing(self) -> f32 {
        match self {
            Self::Fleeing => -1.0,
            Self::Standing => 0.0,
            Self::Charging => 1.0,
        }
    }
}

/// What a build does at full health, against one foe without armor that stands still and in reach.
///
/// It counts weapons and all that goes off by the clock, but not powers, or what an event sets off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BuildEstimate {
    /// The damage per second, indexed by [`Pace`].
    pub damage_per_second: [f32; 3],
    /// The largest whole hit, before Armor and Damage Taken, that the player survives at every pace.
    pub largest_hit: f32,
    /// The percent of hits that the player dodges as it charges.
    pub dodge: f32,
    /// The health regained in a second, from HP Regen and Life Steal, as the player charges.
    pub healing: f32,
    /// The player's stats, before statuses.
    pub stats: Stats,
}

/// The player at one pace.
pub struct StatsAtPace {
    /// The stats, with those from the stances that hold at this pace.
    pub stats: Stats,
    /// The player's speed in m/s.
    pub speed: f32,
    /// How the player and the foe move as they meet.
    pub meeting: Meeting,
    /// The run's sources, and the statuses that its stances give at this pace.
    pub sources: Vec<Source>,
    sum: StatSum,
    points: f32,
    waves_cleared: u32,
}

impl StatsAtPace {
    /// Gives the same player with other stats. The speed and the stances stay as they are.
    pub fn with(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// Gives the value of a quantity. The one foe is in reach, and a stance's status has one stack.
    pub fn read(&self, balance: &Balance, quantity: &Quantity) -> f32 {
        match *quantity {
            Quantity::Stat(stat) => self.stats[stat],
            Quantity::Pace => self.speed,
            Quantity::Health => self.stats.full_health(),
            Quantity::MissingHealth => 0.0,
            Quantity::Points => self.points,
            Quantity::Stacks(status) => self.sources.contains(&Source::Status(status)).into(),
            Quantity::Held(ref tag) => balance.count_tagged(&self.sources, tag) as f32,
            Quantity::FoesWithin(_) => 1.0,
            Quantity::WavesCleared => self.waves_cleared as f32,
        }
    }

    /// Gives the share of the time, from 0 to 1, for which all of `conditions` hold.
    pub fn odds(&self, balance: &Balance, conditions: &[Condition]) -> f32 {
        let is_own = |source: &&Source| matches!(source, Source::Character(_) | Source::Status(_));
        let odds = |condition: &Condition| match *condition {
            Condition::Chance(percent) => percent / 100.0,
            Condition::SpeedAbove(speed) => f32::from(self.speed > speed),
            Condition::SpeedBelow(speed) => f32::from(self.speed < speed),
            Condition::PointsAbove(points) => f32::from(self.points >= points),
            Condition::Has(status) => f32::from(self.sources.contains(&Source::Status(status))),
            Condition::FoeWithin(_) | Condition::HealthAbove(_) => 1.0,
            Condition::HealthBelow(_) | Condition::Boss => 0.0,
            Condition::AtLeast(ref quantity, least) => f32::from(self.read(balance, quantity) >= least),
            Condition::Below(ref quantity, most) => f32::from(self.read(balance, quantity) < most),
            Condition::Tagged(ref tag) => {
                self.sources.iter().filter(is_own).any(|&own| balance.tags(own).contains(tag)).into()
            }
            Condition::By(ref tag) => {
                let weapons = self.sources.iter().filter(|source| matches!(source, Source::Weapon(_))).count();
                (balance.count_tagged(&self.sources, tag) as f32 / weapons.max(1) as f32).min(1.0)
            }
            Condition::MultiplierAbove(least) => {
                let emissions = self.actions(balance).filter_map(|(_, action)| action.emission());
                emissions
                    .map(|emission| self.meeting.multiplier_of(&balance.rules, emission))
                    .any(|own| own > least)
                    .into()
            }
        };
        conditions.iter().map(odds).product()
    }

    /// Gives the actions of all the sources, each with its source.
    pub fn actions<'a>(&self, balance: &'a Balance) -> impl Iterator<Item = (Source, &'a Action)> {
        self.sources.iter().flat_map(|&source| balance.actions(source).iter().map(move |action| (source, &**action)))
    }

    /// Gives the stats by which the actions of `source` go, with the bonuses that are only for its tags.
    pub fn stats_for(&self, balance: &Balance, source: Source) -> Stats {
        let read = |quantity: &Quantity| self.read(balance, quantity);
        let Some(scoped) = self.sum.total_for(balance, source, &read) else { return self.stats };
        let (own, mut stats) = (self.sum.total(balance, &read), self.stats);
        for &stat in crate::rules::Stat::ALL {
            stats.add_one(stat, scoped[stat] - own[stat]);
        }
        stats.multiply_damage(scoped.perk_multiplier / own.perk_multiplier.max(1e-9));
        stats
    }

    /// Gives the damage per second of an action of `source` that is used every `period` seconds.
    pub fn damage_every(&self, balance: &Balance, period: f32, source: Source, action: &Action) -> f32 {
        let read = |quantity: &Quantity| self.read(balance, quantity);
        balance.damage_per_second_every(period, action, &self.stats_for(balance, source), self.meeting, &read)
    }

    /// Gives the damage per second of one action, as far as Aura can pay for it. It is 0 if no clock sets the action
    /// off, or if it waits for a foe of some kind.
    pub fn damage_per_second(&self, balance: &Balance, source: Source, action: &Action) -> f32 {
        let is_timed = action.goes_by_its_clock() && action.only_if_other.is_empty();
        let odds = if is_timed { self.odds(balance, &action.only_if) / action.every as f32 } else { 0.0 };
        let paid_for = if action.aura > 0.0 { action.aura / self.stats.aura_regen.max(1e-6) } else { 0.0 };
        let period = (action.cooldown(&balance.rules, &self.stats_for(balance, source)) / odds).max(paid_for);
        if odds > 0.0 { self.damage_every(balance, period, source, action) } else { 0.0 }
    }

    /// Adds up the stats again, and sets the speed that they give at `pace`.
    fn settle(&mut self, balance: &Balance, pace: Pace) {
        // A link may follow the speed, which follows from the stats, so the sum is taken twice.
        for _ in 0..2 {
            self.stats = self.sum.total(balance, &|quantity| self.read(balance, quantity));
            self.speed = balance.rules.move_speed(&self.stats) * pace.closing().abs();
        }
        self.meeting = Meeting::closing(self.speed * pace.closing());
    }
}

impl Run {
    /// Gives the player at `pace`, with every stance that can hold there.
    pub fn stats_at(&self, balance: &Balance, pace: Pace) -> StatsAtPace {
        let sources = self.sources(balance);
        let sum = self.stat_sum(balance, &sources);
        let stances: Vec<_> =
            sources.iter().filter_map(|&source| balance.traits(source)).flat_map(|traits| &traits.stances).collect();
        let (stats, meeting, points, waves_cleared) =
            (sum.plain, Meeting::closing(0.0), self.points, self.waves_cleared);
        let mut at_pace = StatsAtPace { stats, speed: 0.0, meeting, sources, sum, points, waves_cleared };
        at_pace.settle(balance, pace);
        // A stance that adds speed may bring on another.
        while let Some(stance) = stances.iter().find(|stance| {
            !at_pace.sources.contains(&Source::Status(stance.status)) && at_pace.odds(balance, &stance.only_if) > 0.0
        }) {
            at_pace.sources.push(Source::Status(stance.status));
            at_pace.sum.add(balance, Source::Status(stance.status), 1);
            at_pace.settle(balance, pace);
        }
        at_pace
    }

    /// Gives the way to free a weapon slot that leaves the most damage: a merge if two weapons are alike, or else a
    /// sale.
    pub fn way_to_free_a_slot(&self, balance: &Balance) -> Option<Command> {
        let damage_after = |command| {
            let estimate = self.after(balance, command).ok()?.estimate(balance);
            Some((estimate.damage_per_second[Pace::Charging as usize], command))
        };
        let best = |command: fn(Ware) -> Command| {
            let held = self.weapons.iter().filter(|&&held| balance.wield(held).is_some());
            let ways = held.filter_map(|&held| damage_after(command(Ware::Weapon(held))));
            ways.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, command)| command)
        };
        best(Command::Merge).or_else(|| best(Command::Sell))
    }

    /// Estimates the damage, defence and healing of the run's build.
    pub fn estimate(&self, balance: &Balance) -> BuildEstimate {
        let rules = &balance.rules;
        let by_pace = Pace::ALL.map(|pace| self.stats_at(balance, pace));
        let total = |at_pace: &StatsAtPace, share: &dyn Fn(&Action) -> f32| {
            let parts = at_pace
                .actions(balance)
                .map(|(source, action)| at_pace.damage_per_second(balance, source, action) * share(action));
            parts.fold(0.0, |sum, part| sum + part)
        };
        let charging = &by_pace[Pace::Charging as usize];
        let stolen_life =
            total(charging, &|action| rules.life_steal(action.base_numbers.life_steal, &charging.stats) / 100.0);
        let largest_hits = by_pace.iter().map(|at_pace| rules.largest_hit_survived(&at_pace.stats));
        BuildEstimate {
            damage_per_second: by_pace.each_ref().map(|at_pace| total(at_pace, &|_| 1.0)),
            largest_hit: largest_hits.fold(f32::MAX, f32::min),
            dodge: rules.dodge(&charging.stats),
            healing: charging.stats.hp_regen.max(0.0) + stolen_life,
            stats: self.stats(balance),
        }
    }
}
