//! Reads the quantities that amounts follow and conditions test, from a body in the arena.

use super::statuses::ActiveStatus;
use crate::{
    arena::identity::Species,
    balance::{Balance, Quantity, Source},
    rules::Stats,
    run::Run,
};

/// All that a quantity can ask of one body.
pub struct BodyState<'a> {
    /// The balance that the wave plays by.
    pub balance: &'a Balance,
    /// The run that the wave belongs to.
    pub run: &'a Run,
    /// What kind of body it is.
    pub species: Species,
    /// The body's statuses.
    pub statuses: &'a [ActiveStatus],
    /// The body's stats.
    pub stats: &'a Stats,
    /// The body's speed in m/s.
    pub speed: f32,
    /// The health that the body has left.
    pub health: f32,
    /// The points that the body carries.
    pub points: f32,
    /// Counts the foes within so many metres.
    pub foes_within: &'a dyn Fn(f32) -> usize,
}

/// Gives the sources that a body has whatever its statuses, in the order of its slots. `None` if its entry is gone.
pub fn sources_of(balance: &Balance, run: &Run, species: Species) -> Option<Vec<Source>> {
    match species {
        Species::Player => Some(run.sources(balance)),
        Species::Enemy(id) | Species::Ally(id) => Some(balance.sources_of(balance.enemies.get(id)?)),
        Species::Dummy | Species::Planet(_) => Some(Vec::new()),
    }
}

impl BodyState<'_> {
    fn sources(&self) -> Vec<Source> {
        sources_of(self.balance, self.run, self.species).unwrap_or_default()
    }

    /// Gives the present value of `quantity`.
    pub fn read(&self, quantity: &Quantity) -> f32 {
        match *quantity {
            Quantity::Stat(stat) => self.stats[stat],
            Quantity::Pace => self.speed,
            Quantity::Health => self.health.max(0.0),
            Quantity::MissingHealth => 100.0 * (1.0 - self.health / self.stats.full_health()).clamp(0.0, 1.0),
            Quantity::Points => self.points,
            Quantity::Stacks(status) => match self.statuses.iter().find(|active| active.status == status) {
                Some(active) => active.stacks as f32,
                None if self.balance.is_a_sets_bonus(status) => self.sources().contains(&Source::Status(status)).into(),
                None => 0.0,
            },
            Quantity::Held(ref tag) => self.balance.count_tagged(&self.sources(), tag) as f32,
            Quantity::FoesWithin(metres) => (self.foes_within)(metres) as f32,
            Quantity::WavesCleared => self.run.waves_cleared as f32,
        }
    }

    /// Whether the body's own entry or one of its statuses has `tag`.
    pub fn is_tagged(&self, tag: &String) -> bool {
        let statuses = self.statuses.iter().map(|active| Source::Status(active.status));
        statuses.chain(self.species.source(self.run)).any(|source| self.balance.tags(source).contains(tag))
    }
}
