//! What a scenario cannot show of the arena: bosses over many seeds, the caps, the checksum and the tick itself.

use bevy::{ecs::system::ScheduleSystem, prelude::*};

use crate::support::scenario;
use headlong::{
    arena::{Body, Boss, Drops, Edit, Intent, NamedSystem, Pipeline, Placed, Player, Position, Rigid, Scalar, Serial},
    playthrough::{Playthrough, Step},
};

fn run_for(play: &mut Playthrough, ticks: u32) {
    for _ in 0..ticks {
        play.step(Step::Tick(Intent::default()));
    }
}

fn count<C: Component>(play: &Playthrough) -> usize {
    let mut count = 0;
    play.arena().each::<&C>(|_| count += 1);
    count
}

#[test]
fn a_boss_of_any_size_arrives_on_every_seed() {
    for (radius, seed) in [7, 20].into_iter().flat_map(|radius| (0..10).map(move |seed| (radius, seed))) {
        let ron = format!(
            r#"(seed: {seed}, planet: "azure", wave: 7, spawning: true, set: ["enemies.matriarch.radius={radius}"], player: (stats: {{ max_hp: 1e6 }}))"#
        );
        let mut play = scenario(&ron).start();
        run_for(&mut play, 200);
        assert_eq!(count::<Boss>(&play), 1, "radius {radius}, seed {seed}");
    }
}

#[test]
fn a_boss_arrives_on_the_players_side_of_a_gap_that_it_cannot_pass() {
    for seed in 0..20 {
        // The ridges leave 1.5 m open at x = -12, which the player fits through. Most of the field lies beyond them.
        let ron = format!(
            r#"(seed: {seed}, planet: "p", spawning: true, player: (at: (-20, 0)),
            enemies: [(id: "b", name: "B", hp: (base: 1), radius: 1.5, boss: true, brain: Still)],
            planets: [(id: "p", name: "P", rocks: [Ridge(path: [(-12, -15), (-12, -1.25)]), Ridge(path: [(-12, 1.25), (-12, 15)])],
                roster: [(enemy: "b")], waves: [(duration: 5, draws_at_start: 0, draws_at_end: 0, scripted: [(at: 0, enemy: "b")])])])"#
        );
        let mut play = scenario(&ron).start();
        run_for(&mut play, 60);
        let mut places = Vec::new();
        play.arena().each::<(&Position, &Boss)>(|(position, _)| places.push(position.now));
        assert!(matches!(places[..], [at] if at.x < -12.0), "seed {seed}: {places:?}");
    }
}

#[test]
fn placed_rigid_bodies_over_the_cap_join_the_crowd() {
    let bodies: String = (0..5).map(|index| format!(r#"(enemy: "test_rival", at: ({}, 9)),"#, 3 * index)).collect();
    let mut play = scenario(&format!(r#"(set: ["rules.caps.rigid_enemies=2"], bodies: [{bodies}])"#)).start();
    play.step(Step::Edit(Edit::Place(Placed::at("test_rival".into(), Vec2::Y * -9.0))));
    // The player is one of each.
    assert_eq!((count::<Rigid>(&play), count::<Body>(&play)), (3, 7));
}

#[test]
fn crates_over_the_cap_stack_and_none_is_lost() {
    let bodies: String =
        (0..100).map(|index| format!("(at: ({}, {}), health: 1),", 10 + index % 10, 10 + index / 10)).collect();
    let ron = format!(
        r#"(set: ["rules.caps.drops=5", "enemies.test_dummy.crate_chance=100", "planets.test_field.waves.0.duration=1"], bodies: [{bodies}],
        perks: [(id: "n", name: "N", actions: [(clock: Weapon(9), aim: Ahead, damage: 5, effects: [Emit(form: Area(radius: 50))])])], player: (perks: ["n"]))"#
    );
    let mut play = scenario(&ron).start();
    run_for(&mut play, 2);
    assert!(play.arena().resource::<Drops>().lying.len() <= 7);
    run_for(&mut play, 60);
    assert_eq!(play.results()[0].counters.crates, 100);
}

#[test]
fn the_checksum_covers_traps_blades_motion_and_purses() {
    let start = || {
        let mut play = scenario(
            r#"(bodies: [(at: (9, 0))], player: (perks: ["p"]), perks: [(id: "p", name: "P", actions: [
                (clock: Weapon(9), aim: Ahead, range: 9, effects: [Emit(form: Trap), Emit(form: Sweep(seconds: 1))])])])"#,
        )
        .start();
        run_for(&mut play, 2);
        play
    };
    for (serial, component, path) in
        [(1, "Purse", ".0"), (1, "Motion", ".knockback.x"), (2, "Trap", ".age"), (3, "Blade", ".aim.y")]
    {
        let mut play = start();
        let (component, path) = (component.to_string(), path.to_string());
        play.step(Step::Edit(Edit::Set {
            entity: Serial(serial),
            component,
            path: path.clone(),
            value: Scalar::Number(7.0),
        }));
        assert_ne!(play.checksum(), start().checksum(), "{path}");
    }
}

#[test]
#[should_panic(expected = "needs_a_player failed")]
fn a_system_whose_parameters_cannot_be_fetched_is_an_error() {
    let mut world = World::new();
    let system = || Box::new(IntoSystem::into_system(|_: Single<&Player>| {})) as ScheduleSystem;
    Pipeline::new(&mut world, ["needs_a_player", "next"].map(|name| NamedSystem::new(name, system())).into())
        .advance(&mut world);
}
