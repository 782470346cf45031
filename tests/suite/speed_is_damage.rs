//! In real waves, attacking hits harder than fleeing.

use bevy::math::Vec2;

use crate::support::balance;
use headlong::{
    arena::{ArenaEvent, Grid, Intent, Position, Setup, Side, Terrain},
    playthrough::{Phase, Playthrough, Step},
    run::Run,
};

/// Where a player wants to go, from its own place and the way to the nearest enemy.
type Style = fn(Vec2, Vec2) -> Vec2;

const ATTACKS: Style = |_, to_enemy| to_enemy;
/// Runs from an enemy that comes near, and otherwise makes for open ground.
const FLEES: Style = |at, to_enemy| if to_enemy.length() < 4.5 { -to_enemy } else { -at };

/// The mean hit of each of the starting weapons, over the first three waves of many seeds.
fn mean_hits(style: Style) -> [f32; 2] {
    let balance = balance(&[]);
    let mut hits = Vec::new();
    for seed in 0..60 {
        let run =
            Run { stage: balance.stage(balance.planets[0].id, 1 + seed % 3), ..Run::first(&balance, seed.into()) };
        let mut play = Playthrough::new(balance.clone(), Setup::wave(run));
        while play.phase() == Phase::Fighting {
            let (arena, at) = (play.arena(), play.arena().player::<Position>().now);
            let nearest = arena.resource::<Grid>().nearest(Side::Enemies, at, f32::MAX, |_| true);
            let wanted = nearest.map_or(-at, |foe| style(at, foe.at - at));
            // Like a person, it turns along a wall and does not stand pushing at it.
            let ways = (0..16).map(|turn| Vec2::from_angle(turn as f32 * std::f32::consts::TAU / 16.0));
            let open = ways.filter(|&way| arena.resource::<Terrain>().in_sight(at, at + way * 1.5));
            let way = open.max_by(|a, b| a.dot(wanted).total_cmp(&b.dot(wanted))).unwrap_or(wanted);
            play.step(Step::Tick(Intent::toward(way)));
            hits.extend(play.events().iter().filter_map(|event| match event {
                ArenaEvent::Hit(hit) => Some((hit.source.id().as_str(), hit.steps.damage)),
                _ => None,
            }));
        }
    }
    ["lance", "arc_rifle"].map(|weapon| {
        let damage: Vec<f32> = hits.iter().filter(|hit| hit.0 == weapon).map(|hit| hit.1).collect();
        assert!(damage.len() > 500, "only {} hits", damage.len());
        damage.iter().sum::<f32>() / damage.len() as f32
    })
}

#[test]
fn attacking_hits_at_least_1_4_times_as_hard_as_fleeing() {
    let (attacking, fleeing) = (mean_hits(ATTACKS), mean_hits(FLEES));
    let ratios = [attacking[0] / fleeing[0], attacking[1] / fleeing[1]];
    println!("attacking over fleeing, with the lance and the arc rifle: {ratios:?}");
    assert!(ratios.iter().all(|&ratio| ratio >= 1.4), "{ratios:?}");
}
