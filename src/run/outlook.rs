//! What a build comes to. An offer shows this before and after.

use super::{Command, Run, Ware};
use crate::{
    balance::{Action, Balance, Condition, Giver, Meeting},
    rules::Stats,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Fleeing,
    Standing,
    Charging,
}

impl Pace {
    pub const ALL: [Self; 3] = [Self::Fleeing, Self::Standing, Self::Charging];

    /// Share of top speed, toward the foe.
    pub fn closing(self) -> f32 {
        match self {
            Self::Fleeing => -1.0,
            Self::Standing => 0.0,
            Self::Charging => 1.0,
        }
    }
}

/// At full health, against one foe without armor that stands still and in reach.
/// It counts weapons and all that goes off by the clock, but not powers, or what an event sets off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outlook {
    /// By [`Pace`].
    pub damage_per_second: [f32; 3],
    /// The largest whole hit, before Armor and Damage Taken, that the player survives at every pace.
    pub largest_hit: f32,
    /// The percent of hits that the player dodges as it charges.
    pub dodge: f32,
    /// Health a second, from HP Regen and Life Steal as it charges.
    pub healing: f32,
    pub stats: Stats,
}

/// The player at one pace.
pub struct Bearing {
    pub stats: Stats,
    /// m/s.
    pub speed: f32,
    pub meeting: Meeting,
    /// With the statuses that its stances give it.
    pub givers: Vec<Giver>,
    points: f32,
}

impl Bearing {
    pub fn with(self, stats: Stats) -> Self {
        Self { stats, ..self }
    }

    /// The share of the time that all of these hold.
    pub fn odds(&self, conditions: &[Condition]) -> f32 {
        let odds = |condition: &Condition| match *condition {
            Condition::Chance(percent) => percent / 100.0,
            Condition::SpeedAbove(speed) => f32::from(self.speed > speed),
            Condition::SpeedBelow(speed) => f32::from(self.speed < speed),
            Condition::PointsAbove(points) => f32::from(self.points >= points),
            Condition::Has(status) => f32::from(self.givers.contains(&Giver::Status(status))),
            Condition::FoeWithin(_) | Condition::HealthAbove(_) => 1.0,
            Condition::HealthBelow(_) => 0.0,
        };
        conditions.iter().map(odds).product()
    }

    pub fn actions<'a>(&self, balance: &'a Balance) -> impl Iterator<Item = &'a Action> {
        self.givers.iter().flat_map(|&giver| balance.actions(giver)).map(|action| &**action)
    }

    /// 0 for an action that does not go off by the clock.
    pub fn damage_per_second(&self, balance: &Balance, action: &Action) -> f32 {
        let odds = if action.goes_by_its_clock() { self.odds(&action.only_if) } else { 0.0 };
        let paid_for = if action.aura > 0.0 { action.aura / self.stats.aura_regen.max(1e-6) } else { 0.0 };
        let period = (action.cooldown(&balance.rules, &self.stats) / odds).max(paid_for);
        if odds > 0.0 { balance.damage_per_second_every(period, action, &self.stats, self.meeting) } else { 0.0 }
    }
}

impl Run {
    pub fn bearing(&self, balance: &Balance, pace: Pace) -> Bearing {
        let (stats, givers) = (self.stats(balance), self.givers(balance).collect::<Vec<_>>());
        let speed = |stats: &Stats| balance.rules.move_speed(stats) * pace.closing().abs();
        let stances: Vec<_> =
            givers.iter().filter_map(|&giver| balance.traits(giver)).flat_map(|traits| &traits.stances).collect();
        let mut bearing =
            Bearing { speed: speed(&stats), stats, meeting: Meeting::closing(0.0), givers, points: self.points };
        // A stance that adds speed may bring on another.
        while let Some(stance) = stances.iter().find(|stance| {
            !bearing.givers.contains(&Giver::Status(stance.status)) && bearing.odds(&stance.only_if) > 0.0
        }) {
            bearing.givers.push(Giver::Status(stance.status));
            balance.statuses.get(stance.status).inspect(|status| status.traits.add_to(&mut bearing.stats));
            bearing.speed = speed(&bearing.stats);
        }
        Bearing { meeting: Meeting::closing(bearing.speed * pace.closing()), ..bearing }
    }

    /// The way to free a weapon slot that leaves the most damage: a merge if two weapons are alike, or else a sale.
    pub fn way_to_free_a_slot(&self, balance: &Balance) -> Option<Command> {
        let best = |command: fn(Ware) -> Command| {
            let held = self.weapons.iter().filter(|&&held| balance.wield(held).is_some());
            let left_by = |command| {
                Some((
                    self.after(balance, command).ok()?.outlook(balance).damage_per_second[Pace::Charging as usize],
                    command,
                ))
            };
            held.filter_map(|&held| left_by(command(Ware::Weapon(held))))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|best| best.1)
        };
        best(Command::Merge).or_else(|| best(Command::Sell))
    }

    pub fn outlook(&self, balance: &Balance) -> Outlook {
        let (rules, bearings) = (&balance.rules, Pace::ALL.map(|pace| self.bearing(balance, pace)));
        let total = |bearing: &Bearing, share: &dyn Fn(&Action) -> f32| {
            bearing
                .actions(balance)
                .fold(0.0, |sum, action| sum + bearing.damage_per_second(balance, action) * share(action))
        };
        let charging = &bearings[Pace::Charging as usize];
        let stolen_life =
            total(charging, &|action| rules.life_steal(action.strike.life_steal, &charging.stats) / 100.0);
        Outlook {
            damage_per_second: bearings.each_ref().map(|bearing| total(bearing, &|_| 1.0)),
            largest_hit: bearings
                .iter()
                .map(|bearing| rules.largest_hit_survived(&bearing.stats))
                .fold(f32::MAX, f32::min),
            dodge: rules.dodge(&charging.stats),
            healing: charging.stats.hp_regen.max(0.0) + stolen_life,
            stats: self.stats(balance),
        }
    }
}
