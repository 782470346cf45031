//! Times whole ticks of the real arena, with a horde in it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use super::{
    packing::{CrowdMotion, CrowdMotionMeter, Packing, quantile},
    rapier_baseline::RapierBaseline,
    stress::{StressOptions, giant},
};
use crate::{
    arena::{
        ArenaEvent, Body, CapUsage, Edit, Identity, Intent, Placed, Position, Setup, Side, Species, Start, WaveCounters,
    },
    balance::{Balance, Brain, Enemy, Held, Physique},
    playthrough::{Playthrough, Step},
    rules::{Stat, TICK},
    run::{Run, SeededRng},
    schema::Override,
};

/// The most enemies in a horde, which is as many as fit the largest field.
pub const MOST_IN_A_HORDE: u32 = 300_000;
/// The most enemies in a horde that are rigid bodies.
const MOST_RIGID: u32 = 16;
const WEAPONS: usize = 6;
/// The share of the ground that the crowd covers at the start.
const START_DENSITY: f32 = 0.4;
/// The radius in metres of the circle that the player runs.
const CIRCLE_RADIUS: f32 = 4.0;
/// The player's speed around the circle, in radians a second.
const CIRCLE_SPEED: f32 = 0.9;

/// The number of extra ticks in which each system is timed. They come last, as reading the clock so often slows a tick.
const PROFILED_TICKS: u32 = 40;

/// A horde of chasers around a player who cannot die, ready to be timed.
pub struct Horde {
    balance: Arc<Balance>,
    setup: Setup,
    /// The radius in metres of the disc that the horde starts in.
    rim: f32,
    stress: StressOptions,
}

/// What a timed horde measured.
pub struct HordeResult {
    /// The median time of a tick in ms.
    pub median_ms: f32,
    /// The 99th percentile of a tick's time in ms.
    pub p99_ms: f32,
    /// The number of hits in the timed ticks.
    pub hits: u64,
    /// Each system's mean time in ms.
    pub systems: Vec<(&'static str, f32)>,
    /// How the crowd moved after the timed ticks. `None` for the Rapier baseline.
    pub crowd_motion: Option<CrowdMotion>,
    /// The number of the player's shots in flight at the end.
    pub shots: u32,
    /// Each enemy's centre and radius at the end.
    pub discs: Vec<(Vec2, f32)>,
}

impl HordeResult {
    fn new(mut tick_ms: Vec<f32>, discs: Vec<(Vec2, f32)>) -> Self {
        let median_ms = quantile(&mut tick_ms, 0.5);
        let p99_ms = quantile(&mut tick_ms, 0.99);
        Self { median_ms, p99_ms, hits: 0, systems: Vec::new(), crowd_motion: None, shots: 0, discs }
    }

    /// Measures how the enemies stand at the end. `None` if there are none.
    pub fn packing(&self) -> Option<Packing> {
        Packing::of(&self.discs)
    }
}

fn ms(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1000.0
}

fn point_on_circle(tick: u32) -> Vec2 {
    Vec2::from_angle(tick as f32 * TICK * CIRCLE_SPEED) * CIRCLE_RADIUS
}

fn circle(play: &Playthrough, tick: u32) -> Intent {
    Intent::toward(point_on_circle(tick) - play.arena().player::<Position>().now)
}

impl Horde {
    /// Makes a plain horde of this many enemies.
    pub fn new(base: &Balance, enemies: u32, seed: u64) -> Result<Self, String> {
        Self::stressed(base, enemies, seed, StressOptions::default())
    }

    /// Makes a horde of the first planet's chasers, with `stress` on top. Fails if it has none or they do not fit.
    pub fn stressed(base: &Balance, enemies: u32, seed: u64, stress: StressOptions) -> Result<Self, String> {
        let planet = &base.planets[0];
        let roster = planet.roster.iter().filter_map(|recruit| base.enemies.get(recruit.enemy));
        let chasers = roster.filter(|enemy| enemy.brain == Brain::Chase);
        let (rigid, crowd): (Vec<&Enemy>, Vec<&Enemy>) = chasers.partition(|enemy| enemy.body == Physique::Rigid);
        if crowd.is_empty() {
            return Err(format!(
                "`{}` has no enemy with `body: Crowd` and `brain: Chase` to make a horde of",
                planet.id
            ));
        }
        let mut rng = SeededRng::new(seed);
        let every = (enemies / MOST_RIGID).max(1);
        let mut pick = |index: u32| {
            let is_rigid = index.is_multiple_of(every) && index / every < MOST_RIGID && !rigid.is_empty();
            let kinds = if is_rigid { &rigid } else { &crowd };
            kinds[rng.pick(kinds, |_| 1.0).unwrap_or(0)]
        };
        // The enemies stand on a sunflower spiral, which turns by the golden angle and grows by each body's area.
        let mut area = 1.0;
        let mut place = |index: u32| {
            let enemy = pick(index);
            area += enemy.radius * enemy.radius / START_DENSITY;
            let turn = (f64::from(index) * 2.399_963_229_728_653 % std::f64::consts::TAU) as f32;
            let at = if stress.one_spot { Vec2::X * 2.0 * CIRCLE_RADIUS } else { Vec2::from_angle(turn) * area.sqrt() };
            Placed::at(enemy.id, at)
        };
        let mut placed: Vec<Placed> = (0..enemies).map(&mut place).collect();
        let rim = area.sqrt();
        let balance = Arc::new(fitted(base, enemies, rim, stress)?);
        placed.extend(stress.huge.then(|| Placed::at(giant(base), Vec2::Y * rim / 2.0)));
        let mut run = Run::first(&balance, seed);
        let weapons: Vec<Held> = balance.weapons.ids().map(|id| Held { id, tier: 1 }).collect();
        run.weapons = weapons.into_iter().cycle().take(WEAPONS).collect();
        let player = Start { stats: [(Stat::MaxHp, 1e9), (Stat::HpRegen, 1e9)].into(), ..default() };
        Ok(Self { balance, setup: Setup { run, spawning: false, player, placed, trial: None }, rim, stress })
    }

    /// Starts a playthrough with the horde in it.
    pub fn start(self) -> Playthrough {
        Playthrough::new(self.balance, self.setup)
    }

    /// Lets the crowd pack for `ticks`, then times as many more. An enemy that dies is replaced at the rim.
    pub fn run(self, ticks: u32) -> HordeResult {
        let mut rng = SeededRng::new(self.setup.run.seed);
        let rim = self.rim;
        let packing = if self.stress.one_spot { 0 } else { ticks };
        let mut play = self.start();
        let mut motion = CrowdMotionMeter::default();
        let mut systems: Vec<(&str, f32)> = play.arena().pipeline().systems().map(|(name, _)| (name, 0.0)).collect();
        let mut tick_ms = Vec::new();
        let mut hits_before = 0;
        for tick in 0..packing + ticks {
            let start = Instant::now();
            play.step(Step::Tick(circle(&play, tick)));
            let fallen = play.events().iter().filter_map(|event| match event {
                ArenaEvent::Died { who, .. } | ArenaEvent::Spent { who, .. } => Some(who.species),
                _ => None,
            });
            for species in fallen.collect::<Vec<_>>() {
                if let Species::Enemy(enemy) = species {
                    play.step(Step::Edit(Edit::Place(Placed::at(enemy, rng.direction() * (rim + 1.0)))));
                }
            }
            if tick < packing {
                hits_before = play.arena().resource::<WaveCounters>().hits;
                continue;
            }
            tick_ms.push(ms(start.elapsed()));
        }
        let discs = enemies(&play).into_iter().map(|(at, body)| (at, body.radius)).collect();
        let hits = play.arena().resource::<WaveCounters>().hits - hits_before;
        for tick in packing + ticks..packing + ticks + PROFILED_TICKS {
            let intent = circle(&play, tick);
            while !play.step_system(intent) {}
            motion.watch(play.arena());
            for (mean, (_, took)) in systems.iter_mut().zip(play.arena().pipeline().systems()) {
                mean.1 += ms(took) / PROFILED_TICKS as f32;
            }
        }
        HordeResult {
            hits,
            systems,
            crowd_motion: Some(motion.measured()),
            shots: play.arena().resource::<CapUsage>().shots[Side::Player as usize],
            ..HordeResult::new(tick_ms, discs)
        }
    }

    /// Times the same crowd as Rapier dynamic bodies, movement only.
    pub fn run_baseline(self, ticks: u32) -> HordeResult {
        let play = self.start();
        let mut rapier = RapierBaseline::new(play.arena().resource(), enemies(&play).into_iter());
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

/// Gives the balance with a field, caps and a wave that fit the horde. A boulder stands in each corner, so that terrain
/// and the flow field do their work.
fn fitted(base: &Balance, enemies: u32, rim: f32, stress: StressOptions) -> Result<Balance, String> {
    let planet = format!("planets.{}", base.planets[0].id);
    let side = 2.0 * rim + 24.0;
    let corner = 0.85 * rim + 6.0;
    let boulders = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|(x, y)| format!("Boulder(at: ({}, {}), radius: 2)", x * corner, y * corner));
    let overrides = [
        (format!("{planet}.size"), format!("({side}, {side})")),
        (format!("{planet}.rocks"), format!("[{}]", boulders.join(", "))),
        (format!("{planet}.waves.0.duration"), "3600".into()),
        ("rules.caps.enemies".into(), enemies.to_string()),
    ];
    let mut raw = base.raw.clone();
    raw.overrides.extend(overrides.map(|(path, value)| Override::new(path, value)));
    raw.overrides.extend(stress.overrides(base));
    Balance::load(raw).map_err(|errors| format!("this horde does not fit the largest field:\n{errors}"))
}
