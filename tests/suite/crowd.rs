//! The grid against brute force, and the crowd's packing.

use bevy::math::Vec2;
use proptest::prelude::*;

use crate::support::{assert_near, balance, scenario, seeded};
use headlong::{
    arena::{Body, Grid, GridBody, Identity, Intent, Position, Side},
    lab::bench::{horde::Horde, packing::Packing},
    playthrough::Step,
};

fn point(reach: f32) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_grid_answers_as_brute_force_does(
        discs in prop::collection::vec((point(20.0), prop_oneof![8 => 0.1f32..0.7, 1 => 0.7f32..6.0]), 0..900),
        from in point(30.0),
        reach in prop_oneof![0.0f32..15.0, Just(f32::MAX)],
    ) {
        let bodies: Vec<GridBody> = (0..).zip(discs).map(|(serial, (at, radius))| GridBody::disc(serial, at, radius)).collect();
        let mut grid = Grid::default();
        grid.fill(None, std::iter::empty(), bodies.iter().copied());
        let within: Vec<&GridBody> = bodies.iter().filter(|body| body.at.distance(from) - body.radius <= reach).collect();
        let touching = grid.touching(Side::Enemies, from, reach);
        prop_assert!(touching.iter().map(|body| body.serial).eq(within.iter().map(|body| body.serial)));
        let wanted = |body: &GridBody| body.serial.0.is_multiple_of(7);
        let nearest = within.into_iter().filter(|body| wanted(body)).min_by(|a, b| a.gap(from).total_cmp(&b.gap(from)));
        prop_assert_eq!(grid.nearest(Side::Enemies, from, reach, wanted).map(|body| body.serial), nearest.map(|body| body.serial));
    }
}

#[test]
fn overlap_is_a_share_of_the_smaller_diameter() {
    let packing =
        Packing::of(&[(Vec2::ZERO, 1.0), (Vec2::X * 1.25, 0.5), (Vec2::Y * 9.0, 0.5), (Vec2::Y * -9.0, 0.5)]).unwrap();
    assert_near(packing.mean_overlap, 0.125);
    assert_near(packing.p99_overlap, 0.25);
}

#[test]
fn a_horde_packs_without_crushing() {
    let result = Horde::new(&balance(&[]), 3000, 5).unwrap().run(200);
    let packing = result.packing().unwrap();
    assert_eq!(result.discs.len(), 3000);
    assert!(
        result.hits > 0 && packing.mean_overlap <= 0.1 && packing.p99_overlap <= 0.25 && packing.core_density > 0.55,
        "{packing:?}"
    );
    let crowd_motion = result.crowd_motion.unwrap();
    assert!(crowd_motion.jitter_mm < 3.0 && crowd_motion.gap < 0.2, "{crowd_motion:?}");
}

#[test]
fn threads_do_not_change_a_large_crowd() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Horde::new(&balance(&[]), 9000, 2).unwrap().run(40).discs)
    });
    assert!(one == three);
}

#[test]
fn bodies_on_one_spot_part() {
    let mut play = scenario(&format!("(bodies: [{}])", "(at: (9, 9)),".repeat(300))).start();
    (0..600).for_each(|_| play.step(Step::Tick(Intent::default())));
    let mut discs = Vec::new();
    play.arena().each::<(&Identity, &Position, &Body)>(|(_, position, body)| discs.push((position.now, body.radius)));
    let packing = Packing::of(&discs).unwrap();
    assert!(packing.p99_overlap < 0.1, "{packing:?}");
}
