//! What an offer shows is what the arena does.

use bevy::math::Vec2;
use std::sync::Arc;

use crate::support::{balance, scenario};
use headlong::{
    arena::{DamageBySource, Edit, Intent, Placed, Serial, Setup, Start},
    balance::{Balance, Held, TextLine},
    playthrough::{Playthrough, Step},
    rules::{Stat, ticks},
    run::{Pace, Run},
};

/// Seconds.
const WARM_UP: f32 = 4.0;
const MEASURED: f32 = 50.0;

/// Every hit is a crit, so that a measurement needs no luck.
fn with_dummy() -> Arc<Balance> {
    scenario(
        r#"(
            characters: [(id: "tested", name: "Tested", stats: {
                max_hp: 80, speed: 20, armor: 4, melee_damage: 9, ranged_damage: 7, damage: 2, attack_speed: 35, range: 10,
                crit_chance: 100, crit_damage: 0.25, ability_cooldown: 30, max_aura: 60,
            })],
            enemies: [(
                id: "hulk", name: "Hulk", hp: (base: 1e7), radius: 3, brain: Still, touch: None, stats: { knockback_resistance: 1, hp_regen: 1e6 },
            )],
        )"#,
    )
    .balance
}

fn run(balance: &Balance) -> Run {
    Run::new(1, balance.characters.named("tested").unwrap(), balance.stage("test_field".into(), 1))
}

/// The player runs on the spot beside a dummy that is wide enough for every pellet.
fn measure(balance: &Arc<Balance>, run: Run, pace: Pace) -> f32 {
    let placed = vec![Placed { course: Some(Vec2::ZERO), ..Placed::at("hulk".into(), Vec2::X * 3.7) }];
    let mut play = Playthrough::new(balance.clone(), Setup { run, spawning: false, player: Start::default(), placed });
    let mut dealt_after = |seconds| {
        for _ in 0..ticks(seconds) {
            play.step(Step::Edit(Edit::Move { body: Serial::PLAYER, to: Vec2::ZERO }));
            play.step(Step::Tick(Intent::toward(Vec2::X * pace.closing())));
        }
        play.arena().resource::<DamageBySource>().dealt.iter().map(|account| account.damage).sum::<f64>() as f32
    };
    let before = dealt_after(WARM_UP);
    (dealt_after(MEASURED) - before) / MEASURED
}

fn misses(balance: &Arc<Balance>, run: &Run, what: String) -> Vec<String> {
    let shown = run.estimate(balance).damage_per_second;
    let miss = |pace: Pace| {
        let (shown, measured) = (shown[pace as usize], measure(balance, run.clone(), pace));
        // One use more or fewer falls within the time.
        ((measured - shown).abs() > 0.04 * shown)
            .then(|| format!("{what}, {pace:?}: shown {shown}, measured {measured}"))
    };
    Pace::ALL.into_iter().filter_map(miss).collect()
}

#[test]
fn every_weapon_deals_the_damage_a_second_that_it_shows() {
    let (frozen, balance, mut all) = (balance(&[]), with_dummy(), Vec::new());
    for held in frozen.weapons.ids().flat_map(|id| [1, 4].map(|tier| Held { id, tier })) {
        let run = Run { weapons: vec![held], ..run(&balance) };
        assert!(run.estimate(&balance).damage_per_second[0] > 0.0, "{held:?}");
        all.extend(misses(&balance, &run, format!("{held:?}")));
    }
    assert!(all.is_empty(), "{all:#?}");
}

#[test]
fn stances_and_timed_perks_count_at_the_pace_that_brings_them_on() {
    let balance = with_dummy();
    let perks = ["afterburner", "afterburner", "afterburner", "sonic_edge", "bow_wave"].map(Into::into).into();
    let run = Run { weapons: vec![Held { id: "lance".into(), tier: 2 }], perks, ..run(&balance) };
    assert_eq!(misses(&balance, &run, "perks".into()), [""; 0]);
}

#[test]
fn survival_and_caps_follow_the_rules() {
    let balance =
        balance(&["characters.runner.stats={ max_hp: 100, armor: 15, dodge: 90, damage_taken: 25, hp_regen: 2 }"]);
    let estimate = Run::first(&balance, 1).estimate(&balance);
    // A hit of 100 / (0.5 × 1.25) kills, however often others are dodged.
    assert_eq!((estimate.largest_hit, estimate.dodge), (159.0, 75.0));
    assert_eq!((estimate.healing, balance.rules.capped(Stat::Dodge, &estimate.stats)), (2.0, 75.0));
}

#[test]
fn words_follow_the_data() {
    let balance = balance(&[
        "weapons.arc_rifle.scaling={ ranged_damage: 90, armor: -5 }",
        r#"perks.momentum.actions=[(when: On(Crit), on: Other, only_if: [SpeedAbove(9), Chance(20)], clock: Weapon(2), damage: 7, effects: [Apply(status: "plague", seconds: 3)])]"#,
        "statuses.plague.stats={ damage_taken: 40 }",
    ]);
    let scalings: Vec<String> = balance.weapons.named("arc_rifle").unwrap().tiers[0].base_numbers.scalings().collect();
    assert_eq!(scalings, ["+90% Ranged Damage", "-5% Armor"]);
    let [TextLine(words, _)] = &balance.describe_traits(&balance.perks.named("momentum").unwrap().traits)[..] else {
        panic!()
    };
    assert_eq!(
        words,
        "On a crit, above 9 m/s, 20% of the time, with a foe within 8 m, at most once in 2 s: gives that foe Plague for 3 s (+40% Damage Taken), with 7 damage"
    );
}

#[test]
fn a_card_states_every_limit_and_only_the_harmless_are_called_so() {
    let balance = balance(&[
        "perks.thorns.actions=[(when: On(Kill), clock: Weapon(0.1), effects: [Heal(1)]), (when: On(Hit), aim: Ahead, effects: [Heal(2)])]",
    ]);
    let lines = balance.describe_traits(&balance.perks.named("thorns").unwrap().traits);
    assert_eq!(
        [&lines[0].0, &lines[1].0],
        ["On a kill, with a foe within 8 m, at most once in 0.1 s: heals 1", "On a hit: heals 2"]
    );
    let is_harmless =
        |id| balance.describe_enemy(balance.enemies.named(id).unwrap()).iter().any(|line| line.0.contains("Harmless"));
    assert_eq!(["tick", "fuse", "drummer"].map(is_harmless), [false, false, true]);
}
