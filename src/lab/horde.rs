//! Times whole ticks of the real arena, with a horde in it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    Packing,
    packing::{Stirring, Unrest, quantile},
    strain::{Strain, giant},
};
use crate::{
    arena::{
        ArenaEvent, BareRapier, Body, Census, Edit, Identity, Intent, Placed, Position, Setup, Side, Species, Start,
        Tally,
    },
    balance::{Balance, Brain, Enemy, Held, Physique},
    playthrough::{Playthrough, Step},
    rules::{Stat, TICK},
    run::{Dice, Run},
    schema::Override,
};

/// As many as fit the largest field.
pub const MOST_IN_A_HORDE: u32 = 300_000;
const RIGID: u32 = 16;
const WEAPONS: usize = 6;
/// Share of the ground that the crowd covers at the start.
const LOOSE: f32 = 0.4;
/// Metres from the middle at which the player circles.
const CIRCLE: f32 = 4.0;
/// Radians a second.
const CIRCLING: f32 = 0.9;

/// Ticks after the timed ones in which each system is timed, since reading the clock so often slows a tick.
const PROFILED: u32 = 40;

pub struct Horde {
    balance: Arc<Balance>,
    setup: Setup,
    /// Metres from the middle to the edge of the starting disc.
    rim: f32,
    strain: Strain,
}

pub struct HordeResult {
    pub median_ms: f32,
    pub p99_ms: f32,
    /// In the timed ticks.
    pub hits: u64,
    /// Each system's mean time in ms.
    pub systems: Vec<(&'static str, f32)>,
    pub stirring: Option<Stirring>,
    /// The player's, in flight at the end.
    pub shots: u32,
    /// Each enemy's centre and radius at the end.
    pub discs: Vec<(Vec2, f32)>,
}

impl HordeResult {
    fn new(mut tick_ms: Vec<f32>, discs: Vec<(Vec2, f32)>) -> Self {
        let (median_ms, p99_ms) = (quantile(&mut tick_ms, 0.5), quantile(&mut tick_ms, 0.99));
        Self { median_ms, p99_ms, hits: 0, systems: Vec::new(), stirring: None, shots: 0, discs }
    }

    pub fn packing(&self) -> Option<Packing> {
        Packing::of(&self.discs)
    }
}

fn ms(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1000.0
}

fn point_on_circle(tick: u32) -> Vec2 {
    Vec2::from_angle(tick as f32 * TICK * CIRCLING) * CIRCLE
}

fn circle(play: &Playthrough, tick: u32) -> Intent {
    Intent::toward(point_on_circle(tick) - play.arena().player::<Position>().now)
}

impl Horde {
    pub fn new(base: &Balance, enemies: u32, seed: u64) -> Result<Self, String> {
        Self::strained(base, enemies, seed, Strain::default())
    }

    pub fn strained(base: &Balance, enemies: u32, seed: u64, strain: Strain) -> Result<Self, String> {
        let planet = &base.planets[0];
        let chasers = planet
            .roster
            .iter()
            .filter_map(|recruit| base.enemies.get(recruit.enemy))
            .filter(|enemy| enemy.brain == Brain::Chase);
        let (rigid, crowd): (Vec<&Enemy>, Vec<&Enemy>) = chasers.partition(|enemy| enemy.body == Physique::Rigid);
        if crowd.is_empty() {
            return Err(format!(
                "`{}` has no enemy with `body: Crowd` and `brain: Chase` to make a horde of",
                planet.id
            ));
        }
        let mut dice = Dice::new(seed);
        let every = (enemies / RIGID).max(1);
        let mut pick = |index: u32| {
            let kinds =
                if index.is_multiple_of(every) && index / every < RIGID && !rigid.is_empty() { &rigid } else { &crowd };
            kinds[dice.pick(kinds, |_| 1.0).unwrap_or(0)]
        };
        // A sunflower spiral that grows by each body's area.
        let mut area = 1.0;
        let mut place = |index: u32| {
            let enemy = pick(index);
            area += enemy.radius * enemy.radius / LOOSE;
            let turn = (f64::from(index) * 2.399_963_229_728_653 % std::f64::consts::TAU) as f32;
            Placed::at(
                enemy.id,
                if strain.one_spot { Vec2::X * 2.0 * CIRCLE } else { Vec2::from_angle(turn) * area.sqrt() },
            )
        };
        let mut placed: Vec<Placed> = (0..enemies).map(&mut place).collect();
        let rim = area.sqrt();
        let balance = Arc::new(fitted(base, enemies, rim, strain)?);
        placed.extend(strain.huge.then(|| Placed::at(giant(base), Vec2::Y * rim / 2.0)));
        let mut run = Run::first(&balance, seed);
        run.weapons = balance
            .weapons
            .ids()
            .map(|id| Held { id, tier: 1 })
            .collect::<Vec<_>>()
            .into_iter()
            .cycle()
            .take(WEAPONS)
            .collect();
        let player = Start { stats: [(Stat::MaxHp, 1e9), (Stat::HpRegen, 1e9)].into(), ..default() };
        Ok(Self { balance, setup: Setup { run, spawning: false, player, placed }, rim, strain })
    }

    pub fn start(self) -> Playthrough {
        Playthrough::new(self.balance, self.setup)
    }

    /// Lets the crowd pack for `ticks`, then times as many more.
    pub fn run(self, ticks: u32) -> HordeResult {
        let mut dice = Dice::new(self.setup.run.seed);
        let (rim, packing, mut play) = (self.rim, if self.strain.one_spot { 0 } else { ticks }, self.start());
        let mut unrest = Unrest::default();
        let mut systems: Vec<(&str, f32)> = play.arena().pipeline().systems().map(|(name, _)| (name, 0.0)).collect();
        let (mut tick_ms, mut hits_before) = (Vec::new(), 0);
        for tick in 0..packing + ticks {
            let start = Instant::now();
            play.step(Step::Tick(circle(&play, tick)));
            let fallen = play.events().iter().filter_map(|event| match event {
                ArenaEvent::Died { who, .. } | ArenaEvent::Spent { who, .. } => Some(who.species),
                _ => None,
            });
            for species in fallen.collect::<Vec<_>>() {
                if let Species::Enemy(enemy) = species {
                    play.step(Step::Edit(Edit::Place(Placed::at(enemy, dice.direction() * (rim + 1.0)))));
                }
            }
            if tick < packing {
                hits_before = play.arena().resource::<Tally>().hits;
                continue;
            }
            tick_ms.push(ms(start.elapsed()));
        }
        let discs = enemies(&play).into_iter().map(|(at, body)| (at, body.radius)).collect();
        let hits = play.arena().resource::<Tally>().hits - hits_before;
        for tick in packing + ticks..packing + ticks + PROFILED {
            let intent = circle(&play, tick);
            while !play.step_system(intent) {}
            unrest.watch(play.arena());
            for (mean, (_, took)) in systems.iter_mut().zip(play.arena().pipeline().systems()) {
                mean.1 += ms(took) / PROFILED as f32;
            }
        }
        HordeResult {
            hits,
            systems,
            stirring: Some(unrest.measured()),
            shots: play.arena().resource::<Census>().shots[Side::Player as usize],
            ..HordeResult::new(tick_ms, discs)
        }
    }

    /// The same crowd as Rapier dynamic bodies, movement only.
    pub fn run_baseline(self, ticks: u32) -> HordeResult {
        let play = self.start();
        let mut rapier = BareRapier::new(play.arena().resource(), enemies(&play).into_iter());
        let mut time = |tick| {
            let start = Instant::now();
            rapier.tick(point_on_circle(tick));
            ms(start.elapsed())
        };
        let tick_ms = (0..2 * ticks).map(&mut time).collect::<Vec<_>>().split_off(ticks as usize);
        HordeResult::new(tick_ms, rapier.discs())
    }
}

fn enemies(play: &Playthrough) -> Vec<(Vec2, Body)> {
    let mut all = Vec::new();
    play.arena().each::<(&Identity, &Position, &Body)>(|(identity, position, body)| {
        all.extend((identity.who.species != Species::Player).then_some((position.now, *body)));
    });
    all
}

/// The balance with a field, caps and a wave that fit the horde. A boulder stands in each corner,
/// so that terrain and the flow field do their work.
fn fitted(base: &Balance, enemies: u32, rim: f32, strain: Strain) -> Result<Balance, String> {
    let planet = format!("planets.{}", base.planets[0].id);
    let (side, corner) = (2.0 * rim + 24.0, 0.85 * rim + 6.0);
    let boulders = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|(x, y)| format!("Boulder(at: ({}, {}), radius: 2)", x * corner, y * corner));
    let overrides = [
        (format!("{planet}.size"), format!("({side}, {side})")),
        (format!("{planet}.rocks"), format!("[{}]", boulders.join(", "))),
        (format!("{planet}.waves.0.duration"), "3600".into()),
        ("rules.caps.enemies".into(), enemies.to_string()),
    ];
    let mut sources = base.sources.clone();
    sources.overrides.extend(overrides.map(|(path, value)| Override::new(path, value)));
    sources.overrides.extend(strain.overrides(base));
    Balance::load(sources).map_err(|errors| format!("this horde does not fit the largest field:\n{errors}"))
}
