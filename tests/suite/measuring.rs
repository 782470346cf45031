//! A card's figures are what the arena does, and the bots' estimate is near them.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use rayon::prelude::*;

use crate::support::{balance, json, project, scenario, shipped};
use headlong::{
    arena::{Intent, Trial},
    balance::{Balance, Held},
    lab::{
        FiringRange, RangeSetup, RangeTarget,
        measuring::{
            Build, Figure, Measurements,
            card::{self, CardLine},
        },
    },
    playthrough::Step,
    run::{Run, Setting, Ware},
};

fn measured(balance: &Arc<Balance>, run: &Run, trial: Trial) -> f32 {
    Measurements::default().now(balance, &Build::of(balance, run), trial).damage
}

fn with(run: &Run, ware: Ware) -> Run {
    let mut run = run.clone();
    run.add(ware);
    run
}

/// A balance with the perk "p" and the weapon "w", and a plain character who holds both.
fn holding(perk: &str, weapon: &str) -> (Arc<Balance>, Run) {
    let scenario = scenario(&format!(
        r#"(perks: [(id: "p", name: "P", {perk})], weapons: [(id: "w", name: "W", range: 400, tiers: [()], {weapon})],
            statuses: [(id: "s", name: "S", burns: 0.5), (id: "piling", name: "Piling", burns: 0.1, max_stacks: 12)],
            enemies: [(id: "post", name: "Post", hp: (base: 1), brain: Still, touch: None, actions: [(clock: Weapon(0.5), effects: [Emit(form: Beam())])])],
            player: (perks: ["p"], weapons: [(id: "w")]))"#
    ));
    let run = scenario.start().run().clone();
    (scenario.balance, run)
}

const GUN: &str = "form: Shot(speed: 20), damage: 10, cooldown: 1";

#[test]
fn figures_follow_the_rules() {
    use Trial::*;
    let torch = r#"form: Beam(), damage: 10, cooldown: 0.5, on_hit: [Apply(status: "s", seconds: 2)]"#;
    let second_torch = r#"actions: [(clock: Weapon(0.5), damage: 10, effects: [Emit(form: Beam(), on_hit: [Apply(status: "s", seconds: 2)])])]"#;
    let on = |cue: &str| format!("actions: [(when: {cue}, on: Other, damage: 8, effects: [Damage(1)])]");
    for (perk, weapon, trial, expected) in [
        // The shot carries 7 m/s more or less: (27 / 20)² and (13 / 20)².
        ("", GUN, Standing, 10.0),
        ("", GUN, Charging, 18.225),
        ("", GUN, Fleeing, 4.225),
        ("stats: { pierce: 2 }", GUN, Crowd, 3.0 * 18.225),
        ("stats: { crit_chance: 3 }", GUN, Standing, 10.3),
        ("", "form: Area(radius: 9), damage: 10, cooldown: 2", Crowd, 12.0 * 5.0),
        // A cluster bomb, a wind-up, and two torches that share one burn.
        (
            "",
            "form: Shot(path: Lob), damage: 10, cooldown: 2, on_end: [Emit(form: Shot(), pellets: 4, spread: 360)]",
            Standing,
            20.0,
        ),
        (
            "actions: [(clock: Weapon(1), windup: 1, damage: 12, effects: [Emit(form: Beam())])]",
            GUN,
            Standing,
            10.0 + 6.0,
        ),
        (second_torch, torch, Standing, 5.0),
        ("", r#"form: Beam(), damage: 10, cooldown: 1, on_hit: [Apply(status: "piling", seconds: 3)]"#, Standing, 12.0),
        // An amount counts in full, also where it is more than the dummy's health.
        (
            "",
            "form: Beam(), damage: 10, cooldown: 1, on_hit: [Plus(gains: 20, of: Stat(max_hp)), Damage(1)]",
            Standing,
            2010.0,
        ),
        // Triggers, an ally, a zone, and what is used only twice in a minute.
        (&on("On(Hit)"), GUN, Standing, 10.0 + 8.0),
        (&on("On(Hit), only_if: [Chance(25)]"), GUN, Standing, 10.0 + 2.0),
        (
            r#"actions: [(clock: Weapon(2), damage: 3, effects: [Deploy(ally: "post", at_most: 3)])]"#,
            GUN,
            Standing,
            10.0 + 18.0,
        ),
        ("", "form: Zone(radius: 3, lasts: 3, every: 0.5), damage: 2, cooldown: 1", Standing, 12.0),
        ("actions: [(clock: Ability(30), damage: 300, effects: [Emit(form: Beam())])]", GUN, Standing, 10.0 + 10.0),
    ] {
        let (balance, run) = holding(perk, weapon);
        let found = measured(&balance, &run, trial);
        assert!(
            (found / expected - 1.0).abs() < 0.025,
            "{perk} with {weapon}, {trial:?}: measured {found}, not {expected}"
        );
        let estimate = run.estimate(&balance, trial.pace(), Setting::Trial).damage;
        assert!(
            trial == Crowd || (estimate / expected - 1.0).abs() < 0.01,
            "{perk} with {weapon}: estimated {estimate}"
        );
    }
}

#[test]
fn a_trial_that_is_spread_over_frames_comes_out_the_same() {
    let (balance, run) = holding("stats: { crit_chance: 30 }", GUN);
    let (build, mut kept) = (Build::of(&balance, &run), Measurements::default());
    assert_eq!(kept.get(&balance, &build, Trial::Crowd, Some(Instant::now())), None);
    let sliced = loop {
        if let Some(result) =
            kept.get(&balance, &build, Trial::Crowd, Some(Instant::now() + Duration::from_micros(300)))
        {
            break result;
        }
    };
    assert_eq!(sliced.damage, measured(&balance, &run, Trial::Crowd));
    // Another seed and other points are the same build, and so need no time.
    let later = Build::of(&balance, &Run { seed: 9, points: 70.0, ..run });
    assert_eq!(kept.get(&balance, &later, Trial::Crowd, Some(Instant::now())), Some(sliced));
    let (reloaded, _) = holding("stats: { crit_chance: 30, damage: 10 }", GUN);
    assert!(kept.now(&reloaded, &later, Trial::Crowd).damage > 1.9 * sliced.damage);
}

#[test]
fn what_adds_nothing_shows_no_change_and_what_only_adds_shows_no_loss() {
    let neutral = [
        "stats: { dodge: 5, luck: 20, knockback: 90 }",
        "actions: [(when: On(Hit), only_if: [Chance(30)], effects: [Heal(1)])]",
        r#"actions: [(clock: Weapon(11), aim: Ahead, effects: [Deploy(ally: "egg", seconds: 1, lure: 0)])]"#,
    ];
    let adding = [
        "stats: { crit_chance: 1 }",
        "stats: { attack_speed: 1 }",
        "stats: { range: 5, area: 5, duration: 5, bounce: 1 }",
        "actions: [(when: On(Kill), only_if: [Chance(5)], damage: 1, effects: [Emit(form: Area(radius: 2))])]",
        "actions: [(clock: Ability(25), damage: 20, effects: [Emit(form: Beam())])]",
    ];
    let cases = neutral.map(|perk| (perk, true)).into_iter().chain(adding.map(|perk| (perk, false)));
    cases.collect::<Vec<_>>().into_par_iter().for_each(|(perk, is_neutral)| {
        let (balance, _) = holding(perk, GUN);
        let mut kept = Measurements::default();
        for pair in balance.weapons.ids().collect::<Vec<_>>().chunks(3) {
            let run = Run { weapons: pair.iter().map(|&id| Held { id, tier: 1 }).collect(), ..Run::first(&balance, 1) };
            let builds = Build::before_and_after(&balance, &run, Ware::Perk("p".into()));
            for trial in [Trial::Fleeing, Trial::Crowd] {
                let [before, after] = Figure::Damage(builds.clone(), trial).values(&balance, &mut kept, None).unwrap();
                assert!(
                    if is_neutral { after == before } else { after >= before },
                    "{perk}, {pair:?}, {trial:?}: {before} to {after}"
                );
            }
        }
    });
}

#[test]
fn survival_and_caps_follow_the_rules() {
    let (balance, run) = holding(
        "stats: { armor: 15, dodge: 90, damage_taken: 25, hp_regen: 2, life_steal: 10 }, actions: [(when: On(Hit), effects: [Heal(3)])]",
        "form: Beam(), damage: 10, cooldown: 0.5",
    );
    let mut kept = Measurements::default();
    let values = card::sheet(&balance, [&run; 2]).into_iter().filter_map(|line| match line {
        CardLine::Value(name, value) => Some(format!("{name} {}", value.0)),
        CardLine::Measured(name, figure) => Some(format!("{name} {}", figure.text(&balance, &mut kept, None)?.0)),
        CardLine::Caption(_) | CardLine::Words(_) => None,
    });
    let values: Vec<String> = values.collect();
    // A hit of 100 / (0.5 × 1.25) kills, however often others are dodged. Healing is 2 + 10% of 20 + 2 × 3.
    for line in ["Largest hit survived 159", "Hits dodged 75%", "Healing a second 10", "Dodge 75% cap"] {
        assert!(values.iter().any(|value| value == line), "{line} in {values:?}");
    }
}

#[test]
fn explain_prints_the_card_with_what_it_measures() {
    let set = "perks.thorns.actions=[(when: On(Hit), on: Other, damage: 9, effects: [Damage(1)]), (when: On(Hurt), effects: [Heal(1)])]";
    let explain =
        |more: &[&str]| json(&[&["--set", set, "--set", "weapons.arc_rifle.crit_chance=0", "explain"], more].concat());
    let near = |report: &serde_json::Value, expected: f64| {
        (report["measured"]["standing"].as_f64().unwrap() - expected).abs() < 0.05
    };
    let (alone, armed) = (explain(&["perk", "thorns"]), explain(&["perk", "thorns", "--with", "arc_rifle"]));
    // The rifle deals 8 every 0.9 s.
    assert!(near(&alone, 0.0) && near(&armed, 9.0 / 0.9), "{alone} {armed}");
    let card = armed["card"].as_str().unwrap();
    assert!(["On a hit", "8.9 › 18.9", "The figures leave out"].iter().all(|words| card.contains(words)), "{card}");
    let weapon = explain(&["weapon", "arc_rifle", "--stat", "attack_speed=100"]);
    assert!(near(&weapon, 16.0 / 0.9) && weapon["card"].as_str().unwrap().contains("8, every 0.45 s"), "{weapon}");
}

#[test]
fn bots_value_slows_steals_allies_and_zones() {
    let base = |perk: &str| {
        let (balance, run) = holding(perk, GUN);
        run.estimate(&balance, headlong::run::Pace::Charging, Setting::Wave)
    };
    let plain = base("");
    let with = |more: &str| base(&format!("actions: [(clock: Weapon(1), {more})]"));
    assert!(
        with(r#"effects: [Emit(form: Beam(), on_hit: [Apply(status: "stunned", seconds: 0.5)])]"#).hindrance
            > plain.hindrance
    );
    assert!(with(r#"effects: [Deploy(ally: "egg", lure: 5)]"#).hindrance > plain.hindrance);
    assert!(with("effects: [Emit(form: Zone(radius: 3, way: Inward), on_hit: [Push(4)])]").hindrance > plain.hindrance);
    assert!(
        with("effects: [Emit(form: Zone(radius: 3, affects: Friends), on_hit: [Heal(1)])]").healing > plain.healing
    );
    assert!(with("steal: 10, effects: [Emit(form: Beam())]").income > plain.income);
}

/// A build for each weapon, perk and character that `balance` has and `known` has not. A perk goes with the first
/// character's weapons.
fn builds(balance: &Arc<Balance>, known: Option<&Balance>) -> Vec<(String, Arc<Balance>, Run)> {
    let bare = Run::empty_handed(balance);
    let weapons = balance.weapons.iter().flat_map(|weapon| {
        std::collections::BTreeSet::from([1, weapon.tiers.len() as u32])
            .into_iter()
            .map(|tier| Ware::Weapon(Held { id: weapon.id, tier }))
    });
    let wares = weapons.chain(balance.perks.ids().map(Ware::Perk));
    let wares = wares.filter(|ware| {
        !ware.source().id().as_str().starts_with("test_") && !known.is_some_and(|known| known.has(ware.source()))
    });
    let start = |ware| if let Ware::Perk(_) = ware { Run::first(balance, 1) } else { bare.clone() };
    let characters = balance
        .characters
        .iter()
        .filter(|_| known.is_none())
        .map(|own| (own.name.clone(), Run::new(1, own, bare.stage)));
    let all = wares.map(|ware| (balance.title_of(ware.source()), with(&start(ware), ware))).chain(characters);
    all.map(|(name, run)| (name, balance.clone(), run)).collect()
}

fn cookbook() -> Vec<(String, Arc<Balance>, Run)> {
    let frozen = balance(&[]);
    let files = headlong::disk::Tree::default().list(&project("assets/scenarios/cookbook"));
    let recipes = files.into_iter().map(|file| scenario(&std::fs::read_to_string(file.path).unwrap()).balance);
    recipes.flat_map(|balance| builds(&balance, Some(&frozen))).collect()
}

/// Asserts that `other` is within `tolerance` of the card for each build and trial, and prints the largest gap.
fn compare(
    builds: Vec<(String, Arc<Balance>, Run)>,
    trials: &[Trial],
    tolerance: f32,
    other: impl Fn(&Arc<Balance>, &Run, Trial) -> f32 + Sync,
) {
    let cases: Vec<_> = builds.iter().flat_map(|build| trials.iter().map(move |&trial| (build, trial))).collect();
    let gap = |((name, balance, run), trial): (&(String, Arc<Balance>, Run), Trial)| {
        let (card, other) = (measured(balance, run, trial), other(balance, run, trial));
        (
            if card == other { 0.0 } else { (card / other - 1.0).abs() },
            format!("{name}, {trial:?}: {card} on the card, and {other}"),
        )
    };
    let mut gaps: Vec<(f32, String)> = cases.into_par_iter().map(gap).collect();
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("{} figures. The median gap is {}, and the largest {:?}", gaps.len(), gaps[gaps.len() / 2].0, gaps[0]);
    gaps.retain(|(gap, _)| *gap > tolerance);
    assert!(gaps.is_empty(), "{gaps:#?}");
}

fn on_the_range(seconds: f32) -> impl Fn(&Arc<Balance>, &Run, Trial) -> f32 {
    move |balance, run, trial| {
        let (mut range, mut play) =
            FiringRange::open(balance, RangeSetup { run: run.clone(), target: RangeTarget::Trial(trial) }).unwrap();
        while range.seconds() < seconds {
            play.step(Step::Tick(Intent::default()));
            range.observe(&play);
        }
        range.scores(&play).iter().map(|score| score.measured).sum()
    }
}

#[test]
fn the_estimate_is_near_the_card_for_every_entry() {
    let estimate =
        |balance: &Arc<Balance>, run: &Run, trial: Trial| run.estimate(balance, trial.pace(), Setting::Trial).damage;
    compare([builds(&shipped(&[]), None), cookbook()].concat(), &[Trial::Standing, Trial::Charging], 0.15, estimate);
}

#[test]
fn the_card_is_near_the_range_for_the_cookbook() {
    compare(cookbook(), &[Trial::Crowd], 0.05, on_the_range(120.0));
}

#[test]
#[ignore = "it takes minutes, and scripts/soak runs it"]
fn the_card_is_near_a_long_run_on_the_range_for_every_entry() {
    compare([builds(&shipped(&[]), None), cookbook()].concat(), &Trial::ALL, 0.05, on_the_range(600.0));
}
