//! Players that see what a person sees, and act through the same steps.

use std::f32::consts::TAU;

use bevy::prelude::*;

use crate::{
    arena::*,
    balance::{Balance, Hand},
    playthrough::{Phase, Playthrough, Step},
    rules::TICK,
    run::{Command, Run},
};

/// The skilled bot decides every this many ticks, about as often as quick hands do.
const TICKS_PER_DECISION: u32 = 6;
const DIRECTIONS: u32 = 16;
/// Seconds ahead at which it pictures each choice.
const HORIZONS: [f32; 3] = [0.12, 0.28, 0.5];
/// Metres.
const SIGHT: f32 = 9.0;
const MOST_THREATS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum BotKind {
    /// Stands still and takes the first upgrade.
    Idle,
    /// Charges when it is safe, dodges, and takes the upgrade that helps most.
    Skilled,
}

pub struct Bot {
    kind: BotKind,
    direction: Vec2,
}

/// Something to keep away from, and how it moves.
struct Threat {
    at: Vec2,
    velocity: Vec2,
    radius: f32,
}

impl Bot {
    pub fn new(kind: BotKind) -> Self {
        Self { kind, direction: Vec2::ZERO }
    }

    pub fn next_step(&mut self, play: &Playthrough) -> Step {
        if play.phase() == Phase::Choosing {
            return Step::Choose(self.choose(play.balance(), play.run()));
        }
        let decides = self.kind == BotKind::Skilled
            && play.arena().resource::<WaveClock>().tick.is_multiple_of(TICKS_PER_DECISION);
        if decides {
            self.direction = self.steer(play.arena());
        }
        let intent = Intent::toward(self.direction);
        let press = Hand::BOTH.into_iter().filter(|_| decides).find_map(|hand| Some((hand, aim_for(play, hand)?)));
        Step::Tick(
            press.map_or(intent, |(hand, offset)| {
                intent.pressing(Hand::BOTH.map(|each| each == hand), Aiming::at(offset))
            }),
        )
    }

    fn choose(&self, balance: &Balance, run: &Run) -> Command {
        let worth = |position: usize| {
            let mut after = run.clone();
            after.obey(Command::Take(position));
            if self.kind == BotKind::Idle { -(position as f32) } else { strength(balance, &after) }
        };
        (0..run.offers.len()).max_by(|&a, &b| worth(a).total_cmp(&worth(b))).map_or(Command::Skip, Command::Take)
    }

    fn steer(&self, arena: &Arena) -> Vec2 {
        let (at, body) = (arena.player::<Position>().now, arena.player::<Body>());
        let terrain = arena.resource::<Terrain>();
        let threats = threats(arena, at);
        let prey = arena.resource::<Grid>().nearest(Side::Enemies, at, f32::MAX, |_| true);
        let lure = prey.map_or(-at, |prey| prey.at - at).normalize_or_zero();
        let score = |direction: Vec2| {
            let mut score = 0.5 * direction.dot(lure) + 0.25 * direction.dot(self.direction);
            for seconds in HORIZONS {
                let wanted = direction * body.top_speed * seconds;
                let there = terrain.slide(at, wanted, body.radius);
                score -= 0.6 * (at + wanted).distance(there) + 0.08 * (3.0 - terrain.distance_to_wall(there)).max(0.0);
                for threat in &threats {
                    let gap = there.distance(threat.at + threat.velocity * seconds) - threat.radius - body.radius;
                    let closeness = (1.0 - gap / 1.1).clamp(0.0, 1.5);
                    score -= closeness * closeness * 0.5 / seconds;
                }
            }
            score
        };
        let directions = (0..DIRECTIONS).map(|turn| Vec2::from_angle(TAU * turn as f32 / DIRECTIONS as f32));
        let scored = directions.map(|direction| (score(direction), direction));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |best| best.1)
    }
}

/// Where to aim a power, if its advice says to use it now. A rival in reach is the better mark.
fn aim_for(play: &Playthrough, hand: Hand) -> Option<Vec2> {
    let (arena, at) = (play.arena(), play.arena().player::<Position>().now);
    let slot = arena.player::<Actions>().of_power(arena.player(), hand)?;
    let (grid, who, radius) = (arena.resource::<Grid>(), arena.player::<Identity>().who, arena.player::<Body>().radius);
    let adviser = Adviser { balance: play.balance(), grid, terrain: arena.resource(), who, at, radius };
    let is_rival = |foe: &Occupant| arena.world().get::<Powers>(foe.entity).is_some();
    let rival = grid.nearest(Side::Enemies, at, slot.reach, is_rival).filter(|_| slot.action.steal > 0.0);
    let mut traps = Vec::new();
    arena.each::<(&Attack, &Trap, &Position)>(|(attack, trap, position)| {
        traps.push((attack.clone(), trap.clone(), *position))
    });
    let foe = rival.or_else(|| grid.nearest(Side::Enemies, at, f32::MAX, |_| true));
    adviser.advise(slot, foe, traps.iter().map(|(attack, trap, position)| (attack, trap, position)))
}

fn threats(arena: &Arena, player: Vec2) -> Vec<Threat> {
    let mut threats = Vec::new();
    for foe in arena.resource::<Grid>().touching(Side::Enemies, player, SIGHT) {
        let Ok(body) = arena.world().get_entity(foe.entity) else { continue };
        let velocity = body.get::<Velocity>().map_or(Vec2::ZERO, |velocity| velocity.0);
        threats.push(Threat { at: foe.at, velocity, radius: foe.radius });
        // A wind-up marks its line on the ground, so it counts as on its way.
        for windup in body.get::<Actions>().iter().flat_map(|actions| actions.iter()).filter_map(|slot| slot.windup) {
            let reach = (player - foe.at).dot(windup.aim).max(0.0);
            threats.push(Threat { at: foe.at + windup.aim * reach, velocity: Vec2::ZERO, radius: foe.radius });
        }
    }
    arena.each::<(&Attack, &Shot, &Position)>(|(attack, shot, position)| {
        if attack.who.side() == Side::Enemies && position.now.distance(player) < SIGHT {
            let radius = shot.flight.radius + 4.0 * shot.speed * TICK;
            threats.push(Threat { at: position.now, velocity: shot.direction * shot.speed, radius });
        }
    });
    arena.each::<(&Attack, &Trap, &Position)>(|(attack, trap, position)| {
        if attack.who.side() == Side::Enemies && !trap.snare.hidden {
            threats.push(Threat { at: position.now, velocity: Vec2::ZERO, radius: trap.snare.trigger });
        }
    });
    threats.sort_by(|a, b| a.at.distance_squared(player).total_cmp(&b.at.distance_squared(player)));
    threats.truncate(MOST_THREATS);
    threats
}

/// Damage a second while charging, times the damage that it takes to kill the player.
fn strength(balance: &Balance, run: &Run) -> f32 {
    let (rules, stats) = (&balance.rules, run.stats(balance));
    let offence = run.damage_per_second(balance, rules.move_speed(&stats));
    let gets_through = rules.share_that_lands(&stats);
    let healing = 20.0 * (stats.hp_regen + offence * rules.life_steal(0.0, &stats) / 200.0);
    (1.0 + offence) * ((stats.full_health() + healing) / gets_through.max(0.01)).sqrt()
}
