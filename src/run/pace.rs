//! The player's stats as it flees, stands or charges, with the stances and links that hold at that pace.

use super::Run;
use crate::{
    balance::{Action, Balance, Condition, Meeting, Quantity, Source, StatSum, StatusId},
    rules::{Stat, Stats},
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
    /// The statuses that the player has for a part of the time, each with its mean stacks.
    passing: Vec<(StatusId, f32)>,
    sum: StatSum,
    points: f32,
    waves_cleared: u32,
}

impl StatsAtPace {
    /// Adds the mean `stacks` of a status that comes and goes.
    pub fn add_passing(&mut self, balance: &Balance, status: StatusId, stacks: f32) {
        let Some(traits) = balance.traits(Source::Status(status)) else { return };
        let speed_before = balance.rules.move_speed(&self.stats);
        let linked: Vec<_> =
            traits.links.iter().map(|link| (link.stat, link.amount.at(self.read(balance, &link.amount.of)))).collect();
        for (stat, amount) in traits.stats.iter().map(|(&stat, &amount)| (stat, amount)).chain(linked) {
            self.stats.add_one(stat, amount * stacks);
        }
        let whole = if stacks < 1.0 { 1.0 } else { traits.multiplier_of(stacks as u32) };
        self.stats.multiply_damage(whole * (1.0 + (traits.damage_multiplier - 1.0) * stacks.fract()));
        self.passing.push((status, stacks));
        let faster = balance.rules.move_speed(&self.stats) / speed_before.max(1e-6);
        self.speed *= faster;
        if let Meeting::Moving { user, .. } = &mut self.meeting {
            *user *= faster;
        }
    }

    /// Gives the player's mean stacks of a status. A stance's has one.
    fn stacks(&self, status: StatusId) -> f32 {
        let passing = self.passing.iter().find(|own| own.0 == status).map(|own| own.1);
        passing.unwrap_or_else(|| self.sources.contains(&Source::Status(status)).into())
    }

    /// Gives the value of a quantity. The one foe is in reach.
    pub fn read(&self, balance: &Balance, quantity: &Quantity) -> f32 {
        match *quantity {
            Quantity::Stat(stat) => self.stats[stat],
            Quantity::Pace => self.speed,
            Quantity::Health => self.stats.full_health(),
            Quantity::MissingHealth => 0.0,
            Quantity::Points => self.points,
            Quantity::Stacks(status) => self.stacks(status),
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
            Condition::Has(status) => self.stacks(status).min(1.0),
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
                let emissions = self.actions(balance).filter_map(|(_, action, _)| action.emission());
                emissions
                    .map(|emission| self.meeting.multiplier_of(&balance.rules, emission))
                    .any(|own| own > least)
                    .into()
            }
        };
        conditions.iter().map(odds).product()
    }

    /// Gives the player's actions, each with its source and the share of the time for which the player has it.
    pub fn actions<'a>(&self, balance: &'a Balance) -> impl Iterator<Item = (Source, &'a Action, f32)> {
        let passing = self.passing.iter().map(|&(status, stacks)| (Source::Status(status), stacks.min(1.0)));
        let sources = self.sources.iter().map(|&source| (source, 1.0)).chain(passing);
        sources.flat_map(|(source, share)| balance.actions(source).iter().map(move |action| (source, &**action, share)))
    }

    /// Gives the stats by which the actions of `source` go, with the bonuses that are only for its tags.
    pub fn stats_for(&self, balance: &Balance, source: Source) -> Stats {
        let read = |quantity: &Quantity| self.read(balance, quantity);
        let Some(scoped) = self.sum.total_for(balance, source, &read) else { return self.stats };
        let (own, mut stats) = (self.sum.total(balance, &read), self.stats);
        for &stat in Stat::ALL {
            stats.add_one(stat, scoped[stat] - own[stat]);
        }
        stats.multiply_damage(scoped.perk_multiplier / own.perk_multiplier.max(1e-9));
        stats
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
        let mut at_pace =
            StatsAtPace { stats, speed: 0.0, meeting, sources, passing: Vec::new(), sum, points, waves_cleared };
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
}
