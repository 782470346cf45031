//! The numbers that a scenario's expectations can check, and how each is measured.

use bevy::{ecs::component::Component, reflect::Reflect};

use super::script::Script;
use crate::{
    arena::{
        Actions, ActiveZone, ArenaEvent, Aura, Body, DamageBySource, Drops, Health, Hit, Identity, Mark, Position,
        Purse, Quirks, Shot, Statuses, Terrain, Totals, Trap, Velocity, WaveClock, WaveCounters, Who,
    },
    balance::{PerkId, Quirk, StatusId},
    playthrough::{Phase, Playthrough},
    rules::{Stat, seconds},
    schema::{DefaultValue, Flat, Limits},
};

/// A number that an expectation can check.
///
/// A name is `"player"`, a placed body's name, or the id of an enemy or an ally, which stands for all of that kind.
/// Where one body is needed, it is the oldest.
#[derive(Reflect, Clone, Debug)]
pub enum Measure {
    /// The named body's health.
    Health(String),
    /// The named body's points.
    Purse(String),
    /// The named body's radius in metres.
    Radius(String),
    /// The progress of one of the named body's cooldowns, from 0 to 1. They count from 1, weapons first and then powers.
    Cooldown(String, #[reflect(@Limits(1.0, 1000.0))] u32),
    /// Seconds that the named body has left of a status. 0 if it does not have it.
    StatusLeft(String, StatusId),
    /// The named body's stacks of a status. 0 if it does not have it.
    Stacks(String, StatusId),
    /// 1 if the named body has this quirk, else 0.
    Quirk(String, Quirk),
    /// Points that have been stolen from bodies of that name.
    StolenFrom(String),
    /// The named body's Aura.
    Aura(String),
    /// The named body's sum of one stat, before caps.
    Stat(String, Stat),
    /// The named body's speed in m/s.
    Speed(String),
    /// Metres from the middle of the field to the named body, rightward.
    X(String),
    /// Metres from the middle of the field to the named body, upward.
    Y(String),
    /// Metres between the edges of two named bodies.
    Gap(String, String),
    /// How many bodies of that name are alive.
    Alive(String),
    /// How many bodies of that name have arrived.
    Arrived(String),
    /// How often bodies of that name have used an action.
    Uses(String),
    /// How often bodies of that name have dodged.
    Dodges(String),
    /// How many hits have landed.
    Hits {
        /// The hits to count.
        #[reflect(@Flat)]
        of: Hits,
    },
    /// How many of the hits were critical.
    Crits {
        /// The hits to look among.
        #[reflect(@Flat)]
        of: Hits,
    },
    /// One hit's damage, overkill included.
    Damage {
        /// The hit to measure.
        #[reflect(@Flat)]
        of: OneHit,
    },
    /// One hit's multiplier from relative velocity.
    Multiplier {
        /// The hit to measure.
        #[reflect(@Flat)]
        of: OneHit,
    },
    /// One hit's knockback in m/s.
    Knockback {
        /// The hit to measure.
        #[reflect(@Flat)]
        of: OneHit,
    },
    /// Seconds into its wave at which one hit landed.
    HitTime {
        /// The hit to measure.
        #[reflect(@Flat)]
        of: OneHit,
    },
    /// Shots in flight.
    Shots,
    /// Mines and bombs on the ground.
    Traps,
    /// Zones on the field, with the planet's fixtures.
    Zones,
    /// The different outlines that the balance draws from points.
    Outlines,
    /// Damage that this perk has been credited with in this wave.
    DealtBy(PerkId),
    /// Spawns that are marked on the ground.
    Marks,
    /// The least gap in metres that there has been between the player and an enemy as it arrived.
    NearestArrival,
    /// Metres by which the body that is deepest in terrain is inside it.
    DepthInTerrain,
    /// Enemies killed this wave.
    Kills,
    /// Enemies, shots and effects that the caps have kept out of this wave.
    Skipped,
    /// The run's points.
    Points,
    /// Points that lie on the ground.
    Dropped,
    /// The run's experience.
    Experience,
    /// Crates that the player has picked up this wave.
    Crates,
    /// The run's score as its latest wave ended.
    Score,
    /// Points that rivals have left this wave with.
    Escaped,
    /// Waves that the run has cleared.
    WavesCleared,
    /// The wave that is being fought, or that comes next.
    Wave,
    /// This wave's length in seconds.
    Duration,
    /// Permanent Difficulty.
    Pd,
    /// Temporary Difficulty.
    Td,
    /// 1 if the run is lost, else 0.
    Lost,
}

/// A choice of hits by their target and their attacker.
#[derive(Reflect, Clone, Debug)]
pub struct Hits {
    /// Only hits on this name.
    pub on: Option<String>,
    /// Only hits by this name.
    pub by: Option<String>,
}

/// One hit, chosen by its place among the hits that match.
#[derive(Reflect, Clone, Debug)]
pub struct OneHit {
    /// The hits to choose from.
    #[reflect(@Flat)]
    pub among: Hits,
    /// Which of the matching hits is meant, counted from 1.
    #[reflect(@Limits(1.0, 1e6), @DefaultValue("1"))]
    pub nth: u32,
}

/// Takes measures from a playthrough and all that has happened in it.
pub(super) struct Measurer<'a> {
    /// The scenario's script, which names the placed bodies.
    pub script: &'a Script,
    /// The playthrough as it stands.
    pub play: &'a Playthrough,
    /// Every event since the scenario began.
    pub events: &'a [ArenaEvent],
    /// The least gap so far between the player and an arriving enemy, in metres. `None` until one arrives.
    pub nearest_arrival: Option<f32>,
}

impl Measurer<'_> {
    /// Whether `name` stands for `who`.
    fn is(&self, name: &str, who: Who) -> bool {
        match self.script.serial(name) {
            Some(serial) => who.serial == serial,
            None => who.species.entry().is_some_and(|id| id.0.as_str() == name),
        }
    }

    /// Gives the `C` of each body that `name` stands for, oldest first.
    fn all<C: Component + Clone>(&self, name: &str) -> Vec<C> {
        let mut found = Vec::new();
        self.play.arena().each::<(&Identity, &C)>(|(identity, component)| {
            found.extend(self.is(name, identity.who).then(|| (identity.who.serial, component.clone())));
        });
        found.sort_by_key(|(serial, _)| *serial);
        found.into_iter().map(|(_, component)| component).collect()
    }

    fn one<C: Component + Clone>(&self, name: &str) -> Option<C> {
        self.all(name).into_iter().next()
    }

    fn hits<'s>(&'s self, of: &'s Hits) -> impl Iterator<Item = &'s Hit> {
        let matches = |name: &Option<String>, who| name.as_ref().is_none_or(|name| self.is(name, who));
        self.events.iter().filter_map(move |event| match event {
            ArenaEvent::Hit(hit) if matches(&of.on, hit.target) && matches(&of.by, hit.attacker) => Some(hit),
            _ => None,
        })
    }

    fn hit<'s>(&'s self, of: &'s OneHit) -> Option<&'s Hit> {
        self.hits(&of.among).nth(of.nth as usize - 1)
    }

    fn count(&self, test: impl Fn(&ArenaEvent) -> bool) -> f32 {
        self.events.iter().filter(|event| test(event)).count() as f32
    }

    fn entities<C: Component>(&self) -> f32 {
        let mut count = 0.0;
        self.play.arena().each::<&C>(|_| count += 1.0);
        count
    }

    /// Gives the measure's present value, or `None` if there is no such body or hit.
    pub fn measure(&self, measure: &Measure) -> Option<f32> {
        let arena = self.play.arena();
        let run = self.play.run();
        let counters = arena.resource::<WaveCounters>();
        Some(match measure {
            Measure::Health(name) => self.one::<Health>(name)?.current,
            Measure::Purse(name) => self.one::<Purse>(name)?.0,
            Measure::Radius(name) => self.one::<Body>(name)?.radius,
            Measure::Cooldown(name, nth) => {
                self.one::<Actions>(name)?.get(*nth as usize - 1)?.cooldown.0.min(1.0) as f32
            }
            Measure::StatusLeft(name, status) => {
                let statuses = self.one::<Statuses>(name)?;
                statuses.iter().find(|active| active.status == *status).map_or(0.0, |active| seconds(active.ticks))
            }
            Measure::Stacks(name, status) => self
                .one::<Statuses>(name)?
                .iter()
                .find(|active| active.status == *status)
                .map_or(0, |active| active.stacks) as f32,
            Measure::StolenFrom(name) => self.events.iter().fold(0.0, |sum, event| match event {
                ArenaEvent::Stole { victim, amount, .. } if self.is(name, *victim) => sum + amount,
                _ => sum,
            }),
            Measure::Quirk(name, quirk) => f32::from(self.one::<Quirks>(name)?.has(*quirk)),
            Measure::Traps => self.entities::<Trap>(),
            Measure::Zones => self.entities::<ActiveZone>(),
            Measure::Outlines => self.play.balance().outlines.len() as f32,
            Measure::DealtBy(id) => {
                let dealt = arena.resource::<DamageBySource>().dealt.iter();
                dealt.filter(|entry| entry.source.id() == id.0).fold(0.0, |sum, entry| sum + entry.damage as f32)
            }
            Measure::Dropped => arena.resource::<Drops>().points(),
            Measure::Experience => self.play.experience(),
            Measure::Crates => counters.crates as f32,
            Measure::Score => run.score,
            Measure::Escaped => counters.escaped,
            Measure::Aura(name) => self.one::<Aura>(name)?.0,
            Measure::Stat(name, stat) => self.one::<Totals>(name)?.0[*stat],
            Measure::Speed(name) => self.one::<Velocity>(name)?.length(),
            Measure::X(name) => self.one::<Position>(name)?.now.x,
            Measure::Y(name) => self.one::<Position>(name)?.now.y,
            Measure::Gap(a, b) => {
                self.one::<Position>(a)?.now.distance(self.one::<Position>(b)?.now)
                    - self.one::<Body>(a)?.radius
                    - self.one::<Body>(b)?.radius
            }
            Measure::Alive(name) => self.all::<Health>(name).into_iter().filter(Health::is_alive).count() as f32,
            Measure::Arrived(name) => {
                self.count(|event| matches!(event, ArenaEvent::Spawned { who, .. } if self.is(name, *who)))
            }
            Measure::Uses(name) => {
                self.count(|event| matches!(event, ArenaEvent::Used { who, .. } if self.is(name, *who)))
            }
            Measure::Dodges(name) => {
                self.count(|event| matches!(event, ArenaEvent::Dodged { target, .. } if self.is(name, *target)))
            }
            Measure::Hits { of } => self.hits(of).count() as f32,
            Measure::Crits { of } => self.hits(of).filter(|hit| hit.steps.crit).count() as f32,
            Measure::Damage { of } => self.hit(of)?.steps.damage,
            Measure::Multiplier { of } => self.hit(of)?.steps.speed.multiplier,
            Measure::Knockback { of } => self.hit(of)?.steps.knockback,
            Measure::HitTime { of } => seconds(self.hit(of)?.tick),
            Measure::Shots => self.entities::<Shot>(),
            Measure::Marks => self.entities::<Mark>(),
            Measure::NearestArrival => self.nearest_arrival?,
            Measure::DepthInTerrain => {
                let mut deepest: f32 = 0.0;
                let terrain = arena.resource::<Terrain>();
                arena.each::<(&Position, &Body)>(|(position, body)| {
                    deepest = deepest.max(terrain.depth(position.now, body.radius))
                });
                deepest
            }
            Measure::Kills => counters.kills as f32,
            Measure::Skipped => (counters.skipped_enemies + counters.skipped_shots + counters.skipped_effects) as f32,
            Measure::Points => self.play.points(),
            Measure::WavesCleared => run.waves_cleared as f32,
            Measure::Wave => run.stage.wave as f32,
            Measure::Duration => seconds(arena.resource::<WaveClock>().length),
            Measure::Pd => run.stage.difficulty.permanent as f32,
            Measure::Td => run.stage.difficulty.temporary as f32,
            Measure::Lost => f32::from(self.play.phase() == Phase::Lost),
        })
    }
}
