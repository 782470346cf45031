//! Builds a wave's `World` from its setup.

use std::sync::Arc;

use bevy::{ecs::system::RunSystemOnce, prelude::*};

use super::{
    bargain::Bargain,
    body::{
        derived_stats::StaleStats,
        spawner::{BodySpawner, SpawnCache},
    },
    caps::CapUsage,
    clock::WaveClock,
    combat::{
        actions::AttackCount,
        effects::{Deployments, MintedPoints, Summons},
        rolls::CombatRng,
        statuses::Burns,
        stealing::Thefts,
        triggers::{Cues, Procs},
        zones::place_fixtures,
    },
    crowd::grid::{Grid, fill_grid},
    events::Events,
    identity::Serials,
    intent::Intent,
    movement::{
        brains::LastSeenPlayer,
        flow_field::FlowField,
        physics::{lighten_solver, physics_world},
    },
    setup::{ActiveBalance, Setup},
    terrain::{Terrain, colliders::spawn_terrain_colliders},
    trial::place_dummies,
    wave::{drops::Drops, lottery::Lottery, marks::PlacementRng, population::count_cap_usage, script::ScriptProgress},
};
use crate::{
    balance::{Balance, Planet, Renames},
    run::RngStream,
};

/// How many enemies are placed at a time, and how many `Spawned` events are kept, so that no queue holds a whole horde.
const BATCH: usize = 5000;

/// The width and height of the ground of a trial, in metres.
const TRIAL_GROUND: Vec2 = Vec2::new(48.0, 30.0);

/// The `expect` message for running a system once in a world that `build_world` made.
pub(crate) const BUILT: &str = "every resource is in place";

/// Makes a wave's world, with its resources, its terrain, the player and the placed enemies.
pub(crate) fn build_world(balance: Arc<Balance>, setup: Setup) -> World {
    let mut world = physics_world();
    lighten_solver(&mut world);

    let stage = setup.run.stage;
    lay_ground(&mut world, terrain_of(&balance, &setup));
    world.insert_resource(WaveClock::new(balance.duration(stage)));
    world.insert_resource(Lottery::new(&balance, &setup.run));
    let mut script = ScriptProgress::default();
    script.follow(&balance.planet(stage).wave(stage.wave).scripted, &Renames::default());
    world.insert_resource(script);
    world.insert_resource(PlacementRng(setup.run.rng(RngStream::Scatter)));
    world.insert_resource(CombatRng::new(setup.run.rng(RngStream::Combat)));
    world.insert_resource(Drops { lying: Vec::new(), rng: setup.run.rng(RngStream::Loot) });
    world.insert_resource(Bargain::of(&balance, &setup.run));
    world.insert_resource(ActiveBalance(balance));
    world.insert_resource(LastSeenPlayer { at: setup.player.at, ..default() });
    world.insert_resource(setup);
    world.init_resource::<Intent>();
    world.init_resource::<Serials>();
    world.init_resource::<Thefts>();
    world.init_resource::<Grid>();
    world.init_resource::<CapUsage>();
    world.init_resource::<AttackCount>();
    world.init_resource::<MintedPoints>();
    world.init_resource::<Burns>();
    world.init_resource::<Events>();
    world.init_resource::<StaleStats>();
    world.init_resource::<SpawnCache>();
    world.init_resource::<Cues>();
    world.init_resource::<Procs>();
    world.init_resource::<Summons>();
    world.init_resource::<Deployments>();
    world.run_system_once(place_player).expect(BUILT);
    for batch in 0..world.resource::<Setup>().placed.len().div_ceil(BATCH) {
        world.run_system_once_with(place_enemies, batch).expect(BUILT);
        world.resource_mut::<Events>().truncate(BATCH);
    }
    world.run_system_once(place_dummies).expect(BUILT);
    world.run_system_once(place_fixtures).expect(BUILT);
    refresh_grid_and_caps(&mut world);
    world
}

/// Gives the terrain of the setup's planet. A trial has open ground, with room for its dummies.
pub(crate) fn terrain_of(balance: &Balance, setup: &Setup) -> Terrain {
    let planet = balance.planet(setup.run.stage);
    match setup.trial {
        Some(_) => Terrain::new(&Planet { size: TRIAL_GROUND, rocks: Vec::new(), ..planet.clone() }),
        None => Terrain::new(planet),
    }
}

/// Brings the grid and the `CapUsage` up to date outside a tick.
pub(crate) fn refresh_grid_and_caps(world: &mut World) {
    world.run_system_once(fill_grid).expect(BUILT);
    world.run_system_once(count_cap_usage).expect(BUILT);
}

/// Puts `terrain` into the world with its colliders and an empty flow field, in place of any that were there.
pub(crate) fn lay_ground(world: &mut World, terrain: Terrain) {
    spawn_terrain_colliders(world, &terrain);
    world.insert_resource(FlowField::new(&terrain));
    world.insert_resource(terrain);
}

fn place_player(mut spawner: BodySpawner, setup: Res<Setup>) {
    spawner.place_player(&setup.player);
}

fn place_enemies(In(batch): In<usize>, mut spawner: BodySpawner, setup: Res<Setup>) {
    for placed in setup.placed.iter().skip(batch * BATCH).take(BATCH) {
        spawner.place(placed);
    }
}
