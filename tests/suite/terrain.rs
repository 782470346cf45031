//! On the frozen planet, bodies keep out of terrain and find their way round it.

use bevy::math::Vec2;
use proptest::prelude::*;

use crate::support::{balance, scenario, seeded};
use headlong::{arena::Terrain, playthrough::scenario::ScenarioRunner};

fn place() -> impl Strategy<Value = Vec2> {
    (-24.0f32..24.0, -15.0f32..15.0).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn an_enemy_reaches_the_player_from_anywhere(player in place(), enemy in place(), id in prop::sample::select(&["swarmer", "carrier", "heavy"][..])) {
        let verdicts = ScenarioRunner::play(scenario(&format!(
            r#"(planet: "azure", seconds: 12, set: ["enemies.{id}.stats.speed=0"], player: (at: ({}, {})),
                bodies: [(enemy: "{id}", at: ({}, {}))], expect: [(that: Hits(on: "player"), at_least: 1)])"#,
            player.x, player.y, enemy.x, enemy.y,
        )));
        prop_assert!(verdicts[0].ok);
    }

    #[test]
    fn no_step_ends_in_terrain(start in place(), radius in 0.1f32..2.0, steps in prop::collection::vec((-7.0f32..7.0, -7.0f32..7.0), 200)) {
        let terrain = Terrain::new(&balance(&[]).planets[0]);
        let mut at = terrain.nearest_ground(start, radius);
        for step in steps {
            at = terrain.slide(at, step.into(), radius);
            prop_assert!(terrain.depth(at, radius) < 0.01);
        }
    }
}
