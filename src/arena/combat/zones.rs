//! Zones, which stay on the field and act on the bodies inside them. An attack leaves one, or a planet has it as a
//! fixture.

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;

use super::effects::{EffectRunner, EffectSite};
use crate::{
    arena::{
        attack::Attack,
        body::{Body, motion::Position},
        identity::{Serial, Serials, Side, Species, Who},
        setup::{ActiveBalance, Setup},
    },
    balance::{Affects, Effect, Emission, Form, Quirk, Source, Zone},
    rules::{SpeedLaw, Stats, ticks},
};

/// A zone on the field. Its entity also has the `Attack` and a `Position`.
#[derive(Component, Reflect, Clone, Debug)]
pub struct ActiveZone {
    /// The emission that left the zone, with its effects on a hit and at the end.
    pub emission: Arc<Emission>,
    /// Whom the zone acts on, and how.
    pub zone: Zone,
    /// The direction in which the zone was left, as a unit vector.
    pub aim: Vec2,
    /// Whether the zone moves with its user.
    pub follows: bool,
    /// The ticks since the zone was left.
    pub age: u32,
    /// The age at which the zone ends.
    pub ticks: u32,
    /// The bodies that the zone has acted on, each with the age at which it may do so again.
    pub waiting: BTreeMap<Serial, u32>,
}

/// Marks a planet's zone, and gives its position in the planet's `fixtures`.
#[derive(Component, Reflect, Clone, Copy, Debug)]
pub struct PlanetFixture(pub usize);

impl ActiveZone {
    /// Starts the zone of `emission` along `aim`, or gives `None` for any other form.
    pub fn new(aim: Vec2, emission: Arc<Emission>) -> Option<Self> {
        let Form::Zone { zone, lasts, follows } = emission.form else { return None };
        Some(Self { emission, zone, aim, follows, age: 0, ticks: ticks(lasts), waiting: BTreeMap::new() })
    }

    /// Whether the zone acts on the bodies of `side`. `attack` is the attack that left it.
    pub fn acts_on(&self, attack: &Attack, side: Side) -> bool {
        self.zone.affects == Affects::All || (self.zone.affects == Affects::Foes) == (side == attack.foes())
    }

    /// Whether the zone can hurt or rob the player. `attack` is the attack that left it.
    pub fn is_a_danger(&self, attack: &Attack) -> bool {
        let can_hurt = Effect::all_in(&self.emission.on_hit).into_iter().any(Effect::deals_damage);
        self.acts_on(attack, Side::Player)
            && (self.emission.deals_damage() || attack.foes() == Side::Player && (can_hurt || attack.steal > 0.0))
    }

    /// Acts on each body inside the zone that is due, oldest first.
    fn act(&mut self, runner: &mut EffectRunner, attack: &Attack, at: Vec2) {
        let age = self.age;
        self.waiting.retain(|_, until| *until > age);
        let is_a_hit = self.emission.deals_damage() || attack.steal > 0.0;
        for side in [Side::Player, Side::Enemies] {
            if !self.acts_on(attack, side) || runner.budget.is_used_up(attack.who.side()) {
                continue;
            }
            for inside in runner.fighters.grid.touching(side, at, self.zone.radius) {
                let Ok(body) = runner.fighters.bodies.get(inside.entity) else { continue };
                // What is no hit also acts on a body in its safe time.
                let is_open = if is_a_hit { body.health.can_be_hit() } else { body.health.is_alive() };
                if !is_open || body.quirks.has(Quirk::Intangible) || self.waiting.contains_key(&inside.serial) {
                    continue;
                }
                let way = self.zone.way.direction(self.aim, inside.at - at, body.velocity.0);
                let site = EffectSite::on(&inside, way, SpeedLaw::Unscaled, Vec2::ZERO);
                if ticks(self.zone.every) > 1 {
                    self.waiting.insert(inside.serial, age + ticks(self.zone.every));
                }
                if is_a_hit {
                    runner.strike(attack, site, &self.emission.on_hit);
                } else {
                    runner.run_effects(attack, site, &self.emission.on_hit);
                }
            }
        }
    }
}

/// Has each zone act, the player's first. One that ends is despawned and runs its `on_end` effects.
pub fn run_zones(
    mut zones: Query<(Entity, &Serial, &Attack, &mut ActiveZone, &mut Position), Without<Body>>,
    mut runner: EffectRunner,
) {
    let mut zones: Vec<_> = zones.iter_mut().collect();
    zones.sort_unstable_by_key(|(_, serial, attack, ..)| (attack.who.side(), **serial));
    for (entity, _, attack, mut zone, mut position) in zones {
        if zone.follows {
            match runner.fighters.bodies.get(attack.owner).ok().filter(|user| user.health.is_alive()) {
                Some(user) => *position = *user.position,
                None => zone.ticks = 0,
            }
        }
        if zone.age < zone.ticks {
            zone.act(&mut runner, attack, position.now);
        }
        zone.age += 1;
        if zone.age >= zone.ticks {
            runner.commands.entity(entity).despawn();
            runner.run_effects(attack, EffectSite::ground(position.now, zone.aim), &zone.emission.on_end);
        }
    }
}

/// Brings the planet's fixtures into line with the balance. One that stays keeps its serial, and whom it waits for.
pub fn place_fixtures(
    mut commands: Commands,
    (balance, setup, mut serials): (Res<ActiveBalance>, Res<Setup>, ResMut<Serials>),
    placed: Query<(Entity, &Serial, &PlanetFixture, &ActiveZone)>,
) {
    let planet = balance.planet(setup.run.stage);
    let source = Source::Planet(planet.id);
    let stats = balance.scaled_for(setup.run.stage, Stats::default()).scaled_stats();
    for (entity, ..) in &placed {
        commands.entity(entity).despawn();
    }
    let fixtures = planet.fixtures.iter().zip(balance.actions(source)).filter(|_| setup.trial.is_none());
    for (index, (fixture, action)) in fixtures.enumerate() {
        let aim = Vec2::from_angle(fixture.turn.to_radians());
        let Some(new) = action.emission().and_then(|emission| ActiveZone::new(aim, Arc::new(emission.clone()))) else {
            continue;
        };
        let (serial, zone) = match placed.iter().find(|(_, _, old, _)| old.0 == index) {
            Some((_, &serial, _, old)) => (serial, ActiveZone { age: old.age, waiting: old.waiting.clone(), ..new }),
            None => (serials.issue(), new),
        };
        let who = Who { serial, species: Species::Planet(planet.id) };
        let numbers = balance.rules.attack(&action.base_numbers, &stats);
        let attack = Attack::new(
            Entity::PLACEHOLDER,
            who,
            source,
            numbers,
            balance.rules.reach(action.range, &stats),
            default(),
        );
        commands.spawn((
            serial,
            PlanetFixture(index),
            attack,
            ActiveZone { ticks: u32::MAX, ..zone },
            Position::at(fixture.at),
        ));
    }
}
