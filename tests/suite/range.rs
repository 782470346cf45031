//! The firing range measures what the formulas predict.

use crate::support::{assert_near, balance};
use headlong::{
    arena::Intent,
    balance::Held,
    lab::{DummyCourse, FiringRange, RangeScore, RangeSetup, RangeTarget},
    playthrough::Step,
    run::Run,
};

fn score(weapon: &str, target: RangeTarget, sets: &[&str]) -> RangeScore {
    let balance = balance(&[&["rules.stat_caps.max_crit_chance=0"], sets].concat());
    let run = Run { weapons: vec![Held { id: weapon.into(), tier: 1 }], ..Run::first(&balance, 1) };
    let (mut range, mut play) = FiringRange::open(&balance, RangeSetup { run, target }).unwrap();
    while range.seconds() < 90.0 {
        range.upkeep(&play).into_iter().chain([Step::Tick(Intent::default())]).for_each(|step| play.step(step));
        range.observe(&play);
    }
    range.scores(&play).remove(0)
}

#[test]
fn the_prediction_follows_the_rules() {
    // 8 damage every 0.9 s, at (22 + 4.4)² / 22² = × 1.44.
    assert_near(score("arc_rifle", RangeTarget::Dummy(DummyCourse::ClosesIn, 4.4), &[]).predicted.unwrap(), 12.8);
}

#[test]
fn measured_damage_is_near_the_prediction() {
    let mut misses = Vec::new();
    for weapon in ["lance", "sabre", "arc_rifle", "ricochet", "comet"] {
        // A crossing dummy is square on only in the middle of its lane.
        for (course, tolerance) in [
            (DummyCourse::Stands, 0.03),
            (DummyCourse::ClosesIn, 0.06),
            (DummyCourse::Flees, 0.06),
            (DummyCourse::Crosses, 0.2),
        ] {
            let RangeScore { measured, predicted, .. } = score(weapon, RangeTarget::Dummy(course, 2.0), &[]);
            if (measured / predicted.unwrap() - 1.0).abs() > tolerance {
                misses.push(format!("{weapon} {course:?}: {measured} for {predicted:?}"));
            }
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn an_enemy_that_dies_is_replaced_and_its_armor_counts() {
    let sets = ["enemies.egg.actions=[]", "enemies.egg.stats.armor=15"];
    let RangeScore { measured, predicted, .. } = score("arc_rifle", RangeTarget::Enemy("egg".into()), &sets);
    assert_near(predicted.unwrap(), 4.0 / 0.9);
    assert!((measured - 4.0 / 0.9).abs() < 0.1, "{measured}");
}
