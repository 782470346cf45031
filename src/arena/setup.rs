//! What a wave starts from, and the world that is built of it.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use serde::{Deserialize, Serialize};

use super::{nursery::Nursery, *};
use crate::{
    balance::{EnemyId, StatusId},
    rules::StatMap,
    run::{Run, Stream},
    schema::{Limits, Or},
};

/// Serves real waves, scenarios and benchmarks alike.
#[derive(Resource, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub run: Run,
    /// Whether the wave's lottery and scripted spawns run.
    pub spawning: bool,
    pub player: Start,
    /// They take the serials from 1, in order.
    pub placed: Vec<Placed>,
}

impl Setup {
    pub fn wave(run: Run) -> Self {
        Self { run, spawning: true, player: Start::default(), placed: Vec::new() }
    }

    pub(super) fn follow(&mut self, renames: &Renames) {
        self.run.follow(renames);
        self.placed.iter_mut().for_each(|placed| placed.enemy = renames.of(placed.enemy));
    }
}

/// How a body stands as it arrives.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// Metres from the middle of the field.
    #[reflect(@Limits(-500.0, 500.0), @Or("(0, 0)"))]
    pub at: Vec2,
    /// m/s as it starts.
    #[reflect(@Limits(-400.0, 400.0), @Or("(0, 0)"))]
    pub velocity: Vec2,
    /// Added to this one body's stats.
    #[reflect(@Limits(-1e9, 1e9), @Or("{}"))]
    pub stats: StatMap,
    /// Its health, if not full.
    #[reflect(@Limits(0.001, 1e18))]
    pub health: Option<f32>,
    /// Its Aura, if not full.
    #[reflect(@Limits(0.0, 1e9))]
    pub aura: Option<f32>,
    /// Its points, if not its entry's or the run's.
    #[reflect(@Limits(0.0, 1e12))]
    pub points: Option<f32>,
    /// The progress of its cooldowns from 0 to 1, weapons first and then powers, if not as they begin.
    #[reflect(@Limits(0.0, 1.0), @Or("[]"))]
    pub cooldowns: Vec<f32>,
    /// Statuses that it has.
    #[reflect(@Or("[]"))]
    pub statuses: Vec<Lasting>,
}

#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lasting {
    /// The status.
    pub status: StatusId,
    /// Seconds that it has left.
    #[reflect(@Limits(0.0, 3600.0))]
    pub seconds: f32,
}

/// An enemy that is put on the field by hand.
#[derive(Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placed {
    pub enemy: EnemyId,
    pub start: Start,
    /// A velocity that it holds in place of its brain, m/s.
    #[reflect(@Limits(-400.0, 400.0))]
    pub course: Option<Vec2>,
}

impl Placed {
    pub fn at(enemy: EnemyId, at: Vec2) -> Self {
        Self { enemy, start: Start { at, ..default() }, course: None }
    }
}

/// A horde is placed this many at a time, and only the first are announced, so that it never waits whole in a queue.
const BATCH: usize = 5000;

pub(super) fn build_world(balance: Arc<Balance>, setup: Setup) -> World {
    let mut world = physics::world();
    physics::lighten_solver(&mut world);
    world.insert_resource(reflection::registry());
    let stage = setup.run.stage;
    lay_ground(&mut world, Terrain::new(balance.planet(stage)));
    world.insert_resource(WaveClock::new(balance.duration(stage)));
    world.insert_resource(Lottery::new(&balance, &setup.run));
    let mut script = script::Script::default();
    script.follow(&balance.planet(stage).wave(stage.wave).scripted, &Renames::default());
    world.insert_resource(script);
    world.insert_resource(spawning::Scatter(setup.run.dice(Stream::Scatter)));
    world.insert_resource(combat::CombatDice(setup.run.dice(Stream::Combat)));
    world.insert_resource(Drops { lying: Vec::new(), dice: setup.run.dice(Stream::Loot) });
    world.insert_resource(Book(balance));
    world.insert_resource(Lure { at: setup.player.at, ..default() });
    world.insert_resource(setup);
    world.init_resource::<Intent>();
    world.init_resource::<Serials>();
    world.init_resource::<theft::Thefts>();
    world.init_resource::<Grid>();
    world.init_resource::<Census>();
    world.init_resource::<Tally>();
    world.init_resource::<Ledger>();
    world.init_resource::<burns::Burns>();
    world.init_resource::<events::Events>();
    world.init_resource::<outfit::Refits>();
    world.init_resource::<nursery::Moulds>();
    world.init_resource::<procs::Cues>();
    world.init_resource::<procs::Procs>();
    world.init_resource::<spawning::Summons>();
    world.run_system_once(place_player).expect(BUILT);
    for batch in 0..world.resource::<Setup>().placed.len().div_ceil(BATCH) {
        world.run_system_once_with(place_enemies, batch).expect(BUILT);
        world.resource_mut::<events::Events>().truncate(BATCH);
    }
    survey(&mut world);
    world
}

pub(super) const BUILT: &str = "every resource is in place";

/// Brings the grid and the census up to date outside a tick.
pub(super) fn survey(world: &mut World) {
    world.run_system_once(grid::fill_grid).expect(BUILT);
    world.run_system_once(census::take_census).expect(BUILT);
}

pub(super) fn lay_ground(world: &mut World, terrain: Terrain) {
    physics::lay_terrain(world, &terrain);
    world.insert_resource(Flow::new(&terrain));
    world.insert_resource(terrain);
}

fn place_player(mut nursery: Nursery, setup: Res<Setup>) {
    nursery.place_player(&setup.player);
}

fn place_enemies(In(batch): In<usize>, mut nursery: Nursery, setup: Res<Setup>) {
    setup.placed.iter().skip(batch * BATCH).take(BATCH).for_each(|placed| nursery.place(placed));
}
