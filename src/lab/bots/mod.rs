//! Bots, which see what a person sees and act through the same steps.
//!
//! Every few ticks of a wave, a bot reads the arena into a `Scene` (`sight`), picks a direction (`steering`) and may
//! press a power (`aiming`). Between waves it takes the choices (`shopping`) that most raise its estimate of the
//! build's strength (`worth`).

mod aiming;
mod shopping;
mod sight;
mod steering;
mod worth;

use std::collections::VecDeque;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    arena::{Aiming, Intent, Position, Terrain, WaveClock},
    balance::Hand,
    playthrough::{Phase, Playthrough, Step},
    run::{Command, SeededRng, StopPhase, mix},
};

/// The ways in which a bot can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(desktop, derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum BotKind {
    /// Stands still and buys nothing.
    Idle,
    /// Reacts late, steers as on eight keys, forgets its powers and shops loosely.
    Novice,
    /// Charges when it is safe, dodges, collects, and buys what helps most for its price.
    Skilled,
    /// Shops and uses powers as the skilled bot does, but only runs in circles.
    Circling,
}

impl std::fmt::Display for BotKind {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// How quickly and how precisely a bot plays.
#[derive(Clone, Copy)]
struct Skill {
    ticks_per_decision: u32,
    /// The number of decisions by which its movement lags behind.
    lag: usize,
    /// The number of evenly spaced directions that it can run in.
    directions: u32,
    /// Percent of the chances to use a power that it takes.
    alertness: f32,
    /// Degrees to each side by which its aim strays.
    stray: f32,
    /// Percent of its choices between waves that it makes without weighing them.
    careless: f32,
}

impl BotKind {
    fn skill(self) -> Skill {
        match self {
            Self::Novice => {
                Skill { ticks_per_decision: 8, lag: 1, directions: 8, alertness: 30.0, stray: 15.0, careless: 20.0 }
            }
            _ => Skill { ticks_per_decision: 6, lag: 0, directions: 16, alertness: 100.0, stray: 0.0, careless: 0.0 },
        }
    }
}

/// A computer player, which gives a `Playthrough` one step at a time.
pub struct Bot {
    kind: BotKind,
    /// The directions of its latest decisions. It runs in the oldest.
    directions: VecDeque<Vec2>,
    queries: sight::SceneQueries,
}

impl Bot {
    /// Makes a bot that has not decided anything yet.
    pub fn new(kind: BotKind) -> Self {
        Self { kind, directions: VecDeque::new(), queries: default() }
    }

    /// Gives the way in which this bot plays.
    pub fn kind(&self) -> BotKind {
        self.kind
    }

    /// Decides the next step: a choice between waves, or else a tick's input.
    pub fn next_step(&mut self, play: &Playthrough) -> Step {
        let run = play.run();
        let skill = self.kind.skill();
        // The bot's random rolls follow from the seed and the moment alone, so a seed is enough to repeat its run.
        let rng = |moment: u64| SeededRng::new(mix(mix(run.seed, play.ticks()), moment));
        match (play.phase(), self.kind) {
            (Phase::Choosing, BotKind::Idle) => Step::Choose(match run.stop_phase() {
                StopPhase::Crate => Command::Keep,
                StopPhase::LevelUp => Command::Boost(0),
                StopPhase::Shop => Command::NextWave,
            }),
            (Phase::Choosing, _) => {
                let moment = mix(run.stop.draws.into(), run.points.to_bits().into());
                Step::Choose(shopping::choose(play.balance(), run, skill.careless, &mut rng(moment)))
            }
            (_, BotKind::Idle) => Step::Tick(Intent::default()),
            _ if play.arena().resource::<WaveClock>().tick.is_multiple_of(skill.ticks_per_decision) => {
                Step::Tick(self.decide(play, skill, &mut rng(0)))
            }
            _ => Step::Tick(self.intent()),
        }
    }

    fn intent(&self) -> Intent {
        Intent::toward(self.directions.front().copied().unwrap_or_default())
    }

    fn decide(&mut self, play: &Playthrough, skill: Skill, rng: &mut SeededRng) -> Intent {
        let scene = self.queries.look(play);
        let direction = match self.kind {
            BotKind::Circling => circle(play.arena().resource(), play.arena().player::<Position>().now),
            _ => steering::steer(play, &scene, skill.directions, self.directions.back().copied().unwrap_or_default()),
        };
        self.directions.push_back(direction);
        if self.directions.len() > skill.lag + 1 {
            self.directions.pop_front();
        }
        let press = Hand::BOTH.into_iter().find_map(|hand| Some((hand, aiming::aim_for(play, &scene, hand)?)));
        match press.filter(|_| rng.chance(skill.alertness)) {
            Some((hand, offset)) => {
                let stray = Vec2::from_angle(rng.between(-skill.stray, skill.stray).to_radians());
                self.intent().pressing(Hand::BOTH.map(|each| each == hand), Aiming::at(stray.rotate(offset)))
            }
            None => self.intent(),
        }
    }
}

/// Gives the direction that follows a wide ellipse around the field, turning aside only for terrain.
fn circle(terrain: &Terrain, at: Vec2) -> Vec2 {
    let radii = terrain.bounds.max * 0.75;
    let (outward, distance) = (at / radii).normalize_and_length();
    let wanted = ((outward.perp() + outward * 2.0 * (1.0 - distance)) * radii).normalize_or(Vec2::X);
    let turns = [0.0, 0.5, -0.5, 1.0, -1.0, 1.5, -1.5, 2.2, -2.2].map(|turn| Vec2::from_angle(turn).rotate(wanted));
    turns
        .into_iter()
        .find(|&way| terrain.fits(at + way * 0.8, 0.5) && terrain.in_sight(at, at + way * 2.0))
        .unwrap_or(wanted)
}
