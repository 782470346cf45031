//! The formulas, against values worked by hand from the rules.

use bevy::math::Vec2;

use crate::support::{assert_near, balance, one_planet, scenario, shipped, stats};
use headlong::{
    rules::{Approach, BaseNumbers, Difficulty, Growth, HitSteps, Rules, Scale, SpeedLaw, Stat, Stats, Ticket},
    run::Run,
};

fn rules() -> Rules {
    balance(&[]).rules.clone()
}

fn base_numbers(damage: f32) -> BaseNumbers {
    BaseNumbers { damage, crit_damage: 2.0, ..BaseNumbers::default() }
}

fn land(base_numbers: &BaseNumbers, user: &Stats, target: &Stats, health: f32) -> HitSteps {
    let rules = rules();
    rules.hit(rules.attack(base_numbers, user), 1.0, Approach::head_on(SpeedLaw::Unscaled, 0.0), false, target, health)
}

#[test]
fn attack_damage_adds_the_damage_stat_last() {
    let base_numbers = BaseNumbers { scaling: [(Stat::RangedDamage, 90.0)].into(), ..base_numbers(10.0) };
    let mut user = stats(&[(Stat::RangedDamage, 20.0), (Stat::Damage, 4.0)]);
    user.multiply_damage(1.5);
    assert_near(rules().attack(&base_numbers, &user).damage(), 46.0);
}

#[test]
fn armor() {
    for (armor, multiplier) in [(5.0, 0.75), (15.0, 0.5), (45.0, 0.25), (-15.0, 1.5)] {
        assert_near(land(&base_numbers(1.0), &stats(&[]), &stats(&[(Stat::Armor, armor)]), 9.0).damage, multiplier);
    }
}

#[test]
fn weapon_cooldown() {
    for (attack_speed, seconds) in [(100.0, 0.6), (-50.0, 2.4), (-200.0, 12.0)] {
        assert_near(rules().weapon_cooldown(1.2, &stats(&[(Stat::AttackSpeed, attack_speed)])), seconds);
    }
}

#[test]
fn ability_cooldown() {
    for (recharge, seconds) in [(50.0, 4.0), (-95.0, 60.0)] {
        assert_near(rules().ability_cooldown(6.0, &stats(&[(Stat::AbilityCooldown, recharge)])), seconds);
    }
}

#[test]
fn move_speed() {
    assert_near(rules().move_speed(&stats(&[(Stat::Speed, 20.0)])), 8.4);
    assert_near(rules().move_speed(&stats(&[(Stat::Speed, -200.0)])), 0.7);
}

#[test]
fn melee_multiplier() {
    for (speed, multiplier) in [(2.5, 0.5), (10.0, 1.0), (40.0, 2.0), (160.0, 3.0), (0.0, 0.15)] {
        assert_near(rules().velocity.read(Approach::head_on(SpeedLaw::Melee, speed)).multiplier, multiplier);
    }
}

fn shot(launch_speed: f32, wielder_closing: f32, target: Vec2) -> f32 {
    let rules = rules();
    let attacker = Vec2::X * rules.shot_speed(launch_speed, wielder_closing);
    rules.velocity.read(Approach { kind: SpeedLaw::Projectile { launch_speed }, attacker, target }).multiplier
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
        assert_near(
            rules().attack(&base_numbers(1.0), &stats(&[(Stat::CritDamage, bonus)])).crit_multiplier,
            multiplier,
        );
    }
}

#[test]
fn life_steal_leaves_out_overkill() {
    let base_numbers = BaseNumbers { life_steal: 10.0, ..base_numbers(40.0) };
    assert_near(land(&base_numbers, &stats(&[(Stat::LifeSteal, 15.0)]), &stats(&[]), 20.0).healing, 5.0);
}

#[test]
fn range() {
    assert_near(rules().reach(450.0, &stats(&[(Stat::Range, 50.0)])), 13.5);
    assert_near(rules().reach(450.0, &stats(&[(Stat::Range, -100.0)])), 0.09);
}

#[test]
fn knockback() {
    let base_numbers = BaseNumbers { knockback: 4.0, ..base_numbers(1.0) };
    assert_near(
        land(&base_numbers, &stats(&[(Stat::Knockback, 20.0)]), &stats(&[(Stat::KnockbackResistance, 0.5)]), 9.0)
            .knockback,
        3.0,
    );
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

/// The shares on `wave` of a roster of A, which walks at 4 m/s, and B, which is the same but stands still.
fn shares_of_twins(roster: &str, waves: &str, wave: u32) -> Vec<f32> {
    let balance = scenario(&format!(
        r#"(set: ["rules.base_move_speed=4"],
            enemies: [(id: "a", name: "A", hp: (base: 1)), (id: "b", name: "B", hp: (base: 1), brain: Still)],
            planets: [(id: "p", name: "P", roster: [{roster}], waves: [{waves}])])"#
    ))
    .balance;
    balance.shares(balance.planets.named("p").unwrap(), wave).iter().map(|(_, share)| *share).collect()
}

#[test]
fn what_stands_still_has_no_bulk_from_speed_and_a_weight_multiplies() {
    let wave = "(duration: 9, draws_at_start: 1, draws_at_end: 1)";
    // Bulks of 9 and 1 make values of 1/3 and 1.
    assert_near(shares_of_twins(r#"(enemy: "a"), (enemy: "b")"#, wave, 1)[0], 25.0);
    assert_near(shares_of_twins(r#"(enemy: "a", weight: 3), (enemy: "b")"#, wave, 1)[0], 50.0);
}

#[test]
fn a_wave_past_the_list_repeats_the_last() {
    let waves = [10, 20, 30].map(|seconds| format!("(duration: {seconds}, draws_at_start: 1, draws_at_end: 1)"));
    let balance = balance(&[&one_planet(&waves.each_ref().map(String::as_str))]);
    assert_eq!([1, 3, 4, 5].map(|wave| balance.planets[0].wave(wave).duration), [10.0, 30.0, 30.0, 30.0]);
}

#[test]
fn the_lobbys_difficulty_is_the_first_pd_and_endless_play_goes_round() {
    let balance = balance(&[]);
    let mut run = Run::first(&balance, 1).at_difficulty(2);
    let planets = [(); 5].map(|()| {
        let met = (balance.planets.position(run.stage.planet).unwrap(), run.stage.difficulty.permanent);
        balance.planet(run.stage).waves.iter().for_each(|_| _ = run.clear_wave(&balance));
        met
    });
    assert_eq!(planets, [(0, 2), (1, 3), (2, 4), (0, 5), (1, 6)]);
}

#[test]
fn the_shipped_plague_raises_damage_taken() {
    let plagued = Stats::from(&shipped(&[]).statuses.named("plague").unwrap().traits.stats);
    assert!(land(&base_numbers(10.0), &stats(&[]), &plagued, 99.0).damage > 10.0);
}
