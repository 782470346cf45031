//! The formulas, against values worked by hand from the rules.

use bevy::math::Vec2;
use headlong::rules::{Stat::*, *};

use crate::support::*;

fn rules() -> Rules {
    balance(&[]).rules.clone()
}

fn strike(damage: f32) -> Strike {
    Strike { damage, crit_damage: 2.0, ..Strike::default() }
}

fn land(strike: &Strike, user: &Stats, target: &Stats, health: f32) -> HitSteps {
    let rules = rules();
    rules.hit(rules.attack(strike, user), 1.0, Approach::head_on(Kind::Unscaled, 0.0), false, target, health)
}

#[test]
fn attack_damage_adds_the_damage_stat_last() {
    let strike = Strike { scaling: [(RangedDamage, 90.0)].into(), ..strike(10.0) };
    let mut user = stats(&[(RangedDamage, 20.0), (Damage, 4.0)]);
    user.multiply_damage(1.5);
    assert_near(rules().attack(&strike, &user).damage(), 46.0);
}

#[test]
fn armor() {
    for (armor, multiplier) in [(5.0, 0.75), (15.0, 0.5), (45.0, 0.25), (-15.0, 1.5)] {
        assert_near(land(&strike(1.0), &stats(&[]), &stats(&[(Armor, armor)]), 9.0).damage, multiplier);
    }
}

#[test]
fn weapon_cooldown() {
    for (attack_speed, seconds) in [(100.0, 0.6), (-50.0, 2.4), (-200.0, 12.0)] {
        assert_near(rules().weapon_cooldown(1.2, &stats(&[(AttackSpeed, attack_speed)])), seconds);
    }
}

#[test]
fn ability_cooldown() {
    for (recharge, seconds) in [(50.0, 4.0), (-95.0, 60.0)] {
        assert_near(rules().ability_cooldown(6.0, &stats(&[(AbilityCooldown, recharge)])), seconds);
    }
}

#[test]
fn move_speed() {
    assert_near(rules().move_speed(&stats(&[(Speed, 20.0)])), 8.4);
    assert_near(rules().move_speed(&stats(&[(Speed, -200.0)])), 0.7);
}

#[test]
fn melee_multiplier() {
    for (speed, multiplier) in [(2.5, 0.5), (10.0, 1.0), (40.0, 2.0), (160.0, 3.0), (0.0, 0.15)] {
        assert_near(rules().velocity.read(Approach::head_on(Kind::Melee, speed)).multiplier, multiplier);
    }
}

fn shot(launch_speed: f32, wielder_closing: f32, target: Vec2) -> f32 {
    let rules = rules();
    let attacker = Vec2::X * rules.shot_speed(launch_speed, wielder_closing);
    rules.velocity.read(Approach { kind: Kind::Projectile { launch_speed }, attacker, target }).multiplier
}

#[test]
fn shot_multiplier() {
    for (target, multiplier) in [((0.0, 0.0), 1.0), ((-5.0, 0.0), 1.5625), ((15.0, 0.0), 0.15), ((0.0, 15.0), 1.5625)] {
        assert_near(shot(20.0, 0.0, target.into()), multiplier);
    }
    assert_near(shot(20.0, 7.0, Vec2::ZERO), 1.8225);
}

#[test]
fn a_shot_against_a_chaser_charging_standing_and_fleeing() {
    let rounded = [7.0, 0.0, -7.0].map(|closing| format!("{:.2}", shot(22.0, closing, Vec2::new(-4.5, 0.0))));
    assert_eq!(rounded, ["2.32", "1.45", "0.79"]);
}

#[test]
fn crit_multiplier() {
    for (bonus, multiplier) in [(0.5, 2.5), (-5.0, 1.0)] {
        assert_near(rules().attack(&strike(1.0), &stats(&[(CritDamage, bonus)])).crit_multiplier, multiplier);
    }
}

#[test]
fn life_steal_leaves_out_overkill() {
    let strike = Strike { life_steal: 10.0, ..strike(40.0) };
    assert_near(land(&strike, &stats(&[(LifeSteal, 15.0)]), &stats(&[]), 20.0).healing, 5.0);
}

#[test]
fn range() {
    assert_near(rules().reach(450.0, &stats(&[(Range, 50.0)])), 13.5);
    assert_near(rules().reach(450.0, &stats(&[(Range, -100.0)])), 0.09);
}

#[test]
fn knockback() {
    let strike = Strike { knockback: 4.0, ..strike(1.0) };
    assert_near(land(&strike, &stats(&[(Knockback, 20.0)]), &stats(&[(KnockbackResistance, 0.5)]), 9.0).knockback, 3.0);
}

#[test]
fn growth_has_one_step_on_the_first_wave() {
    let hp = Growth { base: 10.0, per_wave: 24.0 };
    assert_eq!([hp.on_wave(11, 11), hp.on_wave(13, 11)], [34.0, 82.0]);
}

#[test]
fn difficulty() {
    assert_near(
        34.0 * Scale { scale_pd: 1.5, scale_td: 1.1, ceiling: 1e6 }.at(Difficulty { permanent: 2, temporary: 3 }),
        101.8215,
    );
}

#[test]
fn opposite_scales_cancel_where_each_alone_would_overflow() {
    let scale = Scale { scale_pd: 2.0, scale_td: 0.5, ceiling: 100.0 };
    assert!((scale.at(Difficulty { permanent: 1001, temporary: 1000 }) - 2.0).abs() < 0.001);
}

#[test]
fn three_planets_at_difficulty_five_reach_no_ceiling() {
    let scales = rules().difficulty;
    for scale in [scales.hp, scales.damage, scales.speed, scales.duration] {
        assert!(scale.at(Difficulty { permanent: 7, temporary: 6 }) < scale.ceiling);
    }
}

fn tickets() -> [Ticket; 2] {
    let growth = |base, per_wave| Growth { base, per_wave };
    [
        Ticket {
            weight: 1.0,
            hp: growth(10.0, 2.0),
            damage: growth(1.0, 0.5),
            speed: 4.0,
            resistance: 0.0,
            first_wave: 1,
        },
        Ticket {
            weight: 1.0,
            hp: growth(40.0, 10.0),
            damage: growth(3.0, 1.0),
            speed: 2.0,
            resistance: 0.5,
            first_wave: 3,
        },
    ]
}

#[test]
fn lottery() {
    let shares =
        |wave| rules().lottery.shares(&tickets(), wave).iter().map(|share| format!("{share:.2}")).collect::<Vec<_>>();
    assert_eq!(shares(3), ["58.87", "41.13"]);
    assert_eq!(shares(2), ["100.00", "0.00"]);
}

#[test]
fn shares_sum_to_100_on_wave_10000() {
    let shares = rules().lottery.shares(&tickets(), 10_000);
    assert_near(shares.iter().sum(), 100.0);
    assert!(shares.iter().all(|&share| share > 10.0), "{shares:?}");
}

#[test]
fn the_first_waves_enemies_hold_under_a_third_of_the_last() {
    let balance = balance(&[]);
    for planet in balance.planets.iter() {
        let shares = balance.shares(planet, planet.waves.len() as u32);
        let early: f32 = shares.iter().filter(|(recruit, _)| recruit.first_wave == 1).map(|(_, share)| share).sum();
        assert!(early < 100.0 / 3.0, "{}: {early}%", planet.id);
    }
}
