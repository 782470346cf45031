//! The thirty powers, stealing and rivals. `assets/scenarios/powers` shows what each one does.

use bevy::math::Vec2;
use rayon::prelude::*;

use crate::support::{assert_near, json, project, scenario, shipped};
use headlong::{
    arena::{Actions, Aiming, ArenaEvent, Body, Drops, Intent, Position, Purse, Serial, Terrain, WaveCounters},
    balance::{Effect, Form, Hand, Snare, Source},
    playthrough::{Playthrough, Step, scenario::Scenario},
    rules::stolen,
    run::SeededRng,
    schema::SourceFile,
};

/// A row of the manual's tables, which are the rules for the thirty powers.
struct Listed {
    /// The heading of its table.
    group: String,
    id: String,
    attack: f32,
    defense: f32,
}

fn listed() -> Vec<Listed> {
    let mut all = Vec::new();
    let mut heading = Vec::new();
    let manual = std::fs::read_to_string(project("docs/powers.md")).unwrap();
    for row in manual.lines().filter(|line| line.starts_with("| ")) {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        let Some(percent) = cells[2].strip_suffix('%').map(|number| number.parse().unwrap()) else {
            heading = cells;
            continue;
        };
        let (attack, defense) = if heading[2] == "Attack" { (percent, 0.0) } else { (0.0, percent) };
        all.push(Listed {
            group: heading[1].into(),
            id: cells[1].to_lowercase().replace([' ', '-'], "_"),
            attack,
            defense,
        });
    }
    assert_eq!(all.len(), 30);
    all
}

#[test]
fn the_thirty_percentages_are_those_of_the_manual() {
    let balance = shipped(&[]);
    assert_eq!(balance.powers.len(), 30);
    for Listed { id, attack, defense, .. } in listed() {
        let power = balance.powers.named(&id).unwrap();
        assert_eq!((power.attack, power.defense(&balance.rules)), (attack, defense), "{id}");
    }
}

#[test]
fn the_worked_steal() {
    assert_near(stolen(1000.0, 19.8, 51.0), 97.02);
    let report = json(&["explain", "power", "zap", "--points", "1000", "--up", "shield", "--down", "thin"]);
    assert_eq!((&report["attack"], &report["defense"]), (&19.8.into(), &0.0.into()));
    assert_near(report["stolen"].as_f64().unwrap() as f32, 97.02);
    assert_eq!(json(&["explain", "power", "zap", "--set", "rules.points.attack_power_defense=5"])["defense"], 5.0);
}

#[test]
fn a_fever_has_a_mines_cooldown_trigger_and_arming_time() {
    fn snare(effect: &Effect) -> Option<Snare> {
        let Effect::Emit { emission } = effect else { return None };
        if let Form::Trap { snare } = emission.form { Some(snare) } else { emission.on_end.iter().find_map(snare) }
    }
    let balance = shipped(&[]);
    let works =
        |id: &str| balance.powers.named(id).map(|power| (power.cooldown, snare(&power.effects[0]).unwrap())).unwrap();
    for Listed { id, .. } in listed().iter().filter(|power| power.group == "Fever") {
        assert_eq!(works(id), works("mine"), "{id}");
    }
}

#[test]
fn each_power_has_a_scenario_that_fails_without_its_effect() {
    for Listed { id, group, .. } in listed() {
        let names = if group == "Fever" {
            vec![format!("fevers/{id}_on_an_enemy"), format!("fevers/{id}_on_the_player")]
        } else {
            vec![format!("powers/{id}")]
        };
        for name in names {
            let file = format!("assets/scenarios/{name}.ron");
            let without = if name.starts_with("fevers") {
                format!("statuses.{id}=(id: \"{id}\", name: \"Nothing\")")
            } else {
                format!("powers.{id}.effects=[Heal(0)]")
            };
            let report = json(&["scenario", &file, "--set", &without]);
            assert_eq!(
                (&report["ok"], &report["scenarios"][0]["errors"]),
                (&false.into(), &serde_json::json!([])),
                "{name}"
            );
        }
    }
}

#[test]
fn a_rival_telegraphs_and_uses_every_power_and_each_attack_robs_the_player() {
    for Listed { id, attack, .. } in listed() {
        let scenario = scenario(&format!(
            r#"(set: ["enemies.test_rival.powers.up={id}", "enemies.test_rival.brain=Chase", "enemies.test_rival.stats.speed=-75", "enemies.test_rival.body=Crowd"],
                player: (character: "test_adept", points: 1000), bodies: [(enemy: "test_rival", at: (7, 0), cooldowns: [1])])"#
        ));
        let (mut play, mut winding, mut used, mut first_steal) = (scenario.start(), 0, false, None);
        for tick in 0..900 {
            // Late on, the player walks through whatever has been laid at its feet.
            play.step(Step::Tick(Intent::toward(if tick > 600 && tick < 620 { Vec2::X } else { Vec2::ZERO })));
            winding +=
                u32::from(!used && play.arena().find(Serial(1)).unwrap().get::<Actions>().unwrap()[0].windup.is_some());
            for event in play.events() {
                used |= matches!(event, ArenaEvent::Used { source: Source::Power(_), .. });
                if let ArenaEvent::Stole { amount, .. } = event {
                    first_steal.get_or_insert(*amount);
                }
            }
        }
        assert!(used && winding == 33, "{id}: {winding}");
        assert!((first_steal.unwrap_or(0.0) - attack * 10.0).abs() < 0.01, "{id}: {first_steal:?}");
    }
}

#[test]
fn a_dash_into_a_charge_is_the_best_hit_in_the_game() {
    let balance = shipped(&[]);
    // A player with 100 health and no crits runs at a foe that charges at 17 m/s.
    let best_hit = |build: String| {
        let ron = format!(
            r#"(player: (character: "test_adept", {build}, velocity: (7, 0), cooldowns: [1], stats: {{ crit_chance: -100, max_hp: -900 }}),
            bodies: [(at: (6, 0), course: (-17, 0), stats: {{ max_hp: 1e6 }})])"#
        );
        let mut play = Scenario::load(SourceFile::new("charge.ron", ron), balance.raw.clone()).unwrap().start();
        for tick in 0..30 {
            play.step(Step::Tick(Intent::toward(Vec2::X).pressing([tick == 0, false], Aiming::Ahead)));
        }
        play.arena().resource::<WaveCounters>().best_hit
    };
    let with_power = |id: &str| best_hit(format!(r#"powers: (up: "{id}")"#));
    let dash = with_power("power_dash");
    for weapon in balance.weapons.iter() {
        let hit = best_hit(format!(r#"weapons: [(id: "{}", tier: {})]"#, weapon.id, weapon.tiers.len()));
        assert!(hit < dash, "{} hits for {hit}, and the dash for {dash}", weapon.id);
    }
    for Listed { id, .. } in listed().iter().filter(|power| power.id != "power_dash") {
        assert!(with_power(id) < dash, "{id}");
    }
}

#[test]
fn there_are_six_rivals_with_different_pairs() {
    let balance = shipped(&[]);
    let pairs: std::collections::BTreeSet<_> = balance
        .enemies
        .iter()
        .filter(|enemy| enemy.is_rival())
        .map(|rival| (rival.powers.up, rival.powers.down))
        .collect();
    assert!(pairs.len() >= 6);
}

/// All the points there are, with what the drops of the dead left behind.
fn account(play: &Playthrough, burnt: &mut f32, purses: &mut Vec<(Serial, f32)>) -> f32 {
    for event in play.events() {
        match *event {
            // A rival drops a quarter, and any other enemy a half.
            ArenaEvent::Died { who, paid, .. } => *burnt += paid * if who.serial.0 <= 2 { 3.0 } else { 1.0 },
            ArenaEvent::Stole { amount, .. } => assert!(amount >= 0.0),
            _ => {}
        }
    }
    purses.clear();
    play.arena().each::<(&Serial, &Purse)>(|(&serial, purse)| purses.push((serial, purse.0)));
    purses.iter().map(|purse| purse.1).sum::<f32>() + play.arena().resource::<Drops>().points() + *burnt
}

#[test]
fn over_all_pairs_steals_make_and_lose_nothing_and_nobody_enters_terrain() {
    let ids: Vec<String> = listed().into_iter().map(|power| power.id).collect();
    let pairs: Vec<(usize, usize)> = (0..30).flat_map(|up| (up + 1..30).map(move |down| (up, down))).collect();
    let steals: usize = pairs.par_iter().map(|&(up, down)| {
        let (mut rng, up, down) = (SeededRng::new((up * 30 + down) as u64), &ids[up], &ids[down]);
        let scenario = scenario(&format!(
            r#"(set: ["enemies.test_rival.powers=(up: \"{down}\", down: \"{up}\")", "enemies.test_rival.brain=Raid(3)", "rules.rival_telegraph=0.1",
                      "planets.test_field.size=(14, 10)", "planets.test_field.rocks=[Ridge(path: [(4, -6), (4, 2)]), Boulder(at: (-5, 2), radius: 2)]"],
                player: (character: "test_adept", powers: (up: "{up}", down: "{down}"), points: 700, stats: {{ ability_cooldown: 500, max_hp: 1e6 }}),
                bodies: [(enemy: "test_rival", at: (2, 1), health: 40, stats: {{ ability_cooldown: 500 }}), (enemy: "test_rival", at: (-2, -2), stats: {{ ability_cooldown: 300 }}),
                         (enemy: "test_biter", at: (0, 3), health: 20, points: 50)])"#
        ));
        let (mut play, mut burnt, mut purses, mut steals, mut walk) = (scenario.start(), 0.0, Vec::new(), 0, Vec2::ZERO);
        for tick in 0..240 {
            walk = if tick % 20 == 0 { rng.direction() } else { walk };
            play.step(Step::Tick(Intent::toward(walk).pressing([rng.chance(10.0), rng.chance(10.0)], Aiming::at(rng.in_disc(9.0)))));
            let total = account(&play, &mut burnt, &mut purses);
            assert!((total - 2750.0).abs() < 0.05 && purses.iter().all(|purse| purse.1 >= 0.0), "{up} and {down}: {total} {purses:?}");
            let terrain = play.arena().resource::<Terrain>();
            play.arena().each::<(&Position, &Body)>(|(position, body)| assert!(terrain.depth(position.now, body.radius) < 0.01, "{up} and {down}"));
            steals += play.events().iter().filter(|event| matches!(event, ArenaEvent::Stole { .. })).count();
        }
        steals
    }).sum();
    assert!(steals > 1000, "only {steals} steals");
}

#[cfg(feature = "window")]
#[test]
fn a_press_goes_to_exactly_one_tick() {
    let mut hands = headlong::game::input::player_input::PlayerInput::default();
    [Hand::Up, Hand::Down, Hand::Up].into_iter().for_each(|hand| hands.press(hand));
    for presses in [[true, true], [true, false], [false, false]] {
        assert!(matches!(hands.take_step(), Step::Tick(intent) if intent.presses == presses), "{presses:?}");
    }
}

#[cfg(feature = "window")]
#[test]
fn every_power_has_a_look_and_a_sound_of_its_own_that_cannot_clip() {
    let balance = shipped(&[]);
    use headlong::game::audio::{Note, SoundEffect};
    let samples = |sound| {
        let mut note = Note::new(SoundEffect { sound, ..SoundEffect::MOVE });
        std::iter::from_fn(move || note.next_sample(1.0 / 44_100.0)).collect()
    };
    let sounds: Vec<Vec<f32>> = balance.powers.iter().map(|power| samples(power.sound)).collect();
    for (index, (power, samples)) in balance.powers.iter().zip(&sounds).enumerate() {
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.08..=0.2).contains(&peak) && !sounds[..index].contains(samples), "{}: {peak}", power.id);
        assert!(balance.powers[..index].iter().all(|other| other.look.shape != power.look.shape), "{}", power.id);
    }
}
