//! Chance in the real arena matches its stated odds.

use crate::support::{balance, scenario};
use headlong::{
    arena::{ArenaEvent, Hit, Intent, Mark, Setup, Species, Terrain},
    playthrough::{Playthrough, Step},
    run::Run,
};

fn events(mut play: Playthrough, ticks: u32) -> Vec<ArenaEvent> {
    let mut all = Vec::new();
    for _ in 0..ticks {
        play.step(Step::Tick(Intent::default()));
        all.extend_from_slice(play.events());
    }
    all
}

fn hits(events: &[ArenaEvent]) -> Vec<Hit> {
    events.iter().filter_map(ArenaEvent::hit).cloned().collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_odds(count: usize, out_of: usize, percent: f64) {
    let (p, n) = (percent / 100.0, out_of as f64);
    assert!(out_of > 5000, "only {out_of} draws");
    assert!((count as f64 - p * n).abs() < 4.0 * (n * p * (1.0 - p)).sqrt(), "{count} of {out_of} is not {percent}%");
}

#[test]
fn dodges_and_crits() {
    for seed in 1..=3 {
        let scenario = scenario(&format!(
            r#"(seed: {seed}, set: ["weapons.test_spear.tiers.0=(cooldown: 0.001, range: 100, crit_chance: 5)"],
                player: (weapons: [(id: "test_spear")], stats: {{ crit_chance: 20 }}),
                bodies: [(at: (2, 0), stats: {{ dodge: 40 }})])"#
        ));
        let events = events(scenario.start(), 1200);
        let (hits, dodges) =
            (hits(&events), events.iter().filter(|event| matches!(event, ArenaEvent::Dodged { .. })).count());
        assert_odds(dodges, dodges + hits.len(), 40.0);
        assert_odds(hits.iter().filter(|hit| hit.steps.crit).count(), hits.len(), 25.0);
    }
}

#[test]
fn pellets_pierces_and_explosions_share_one_crit_roll() {
    let scenario = scenario(
        r#"(set: ["weapons.test_gun.tiers.0=(cooldown: 1, range: 450, pellets: 3, form: Shot(speed: 20, pierce: 1), explosion: (radius: 0.5))"],
            player: (weapons: [(id: "test_gun")], stats: { crit_chance: 50 }),
            bodies: [(at: (2, 0)), (at: (2, 3))])"#,
    );
    let hits = hits(&events(scenario.start(), 40 * 60));
    assert_eq!(hits.len(), 40 * 12);
    let attacks: Vec<usize> =
        hits.chunks(12).map(|attack| attack.iter().filter(|hit| hit.steps.crit).count()).collect();
    assert!(attacks.iter().all(|crits| [0, 12].contains(crits)), "{attacks:?}");
    assert!(attacks.contains(&0) && attacks.contains(&12));
}

fn arrivals(events: &[ArenaEvent]) -> Vec<&'static str> {
    let arrival = |event: &ArenaEvent| match event {
        ArenaEvent::Spawned { who, .. } => {
            if let Species::Enemy(id) = who.species {
                Some(id.0.as_str())
            } else {
                None
            }
        }
        _ => None,
    };
    events.iter().filter_map(arrival).collect()
}

#[test]
fn spawns_follow_the_worked_lottery() {
    let scenario = scenario(
        r#"(spawning: true, wave: 3,
            set: ["rules.base_move_speed=4", "rules.caps.enemies=50000", "rules.spawning.mark_time=0",
                  "planets.test_field.roster=[(enemy: \"a\"), (enemy: \"b\", first_wave: 3)]",
                  "planets.test_field.waves.0=(duration: 9, draws_at_start: 10000, draws_at_end: 10000)"],
            enemies: [
                (id: "a", name: "A", hp: (base: 10, per_wave: 2), damage: (base: 1, per_wave: 0.5), touch: None),
                (id: "b", name: "B", hp: (base: 40, per_wave: 10), damage: (base: 3, per_wave: 1), touch: None,
                 stats: { speed: -50, knockback_resistance: 0.5 }),
            ])"#,
    );
    let arrivals = arrivals(&events(scenario.start(), 120));
    assert_odds(arrivals.iter().filter(|&&id| id == "a").count(), arrivals.len(), 58.87);
}

#[test]
fn an_edit_to_a_weapon_leaves_the_spawns_alike() {
    let [plain, edited] = [&[][..], &["weapons.arc_rifle.tiers.0.cooldown=0.1"]].map(|sets| {
        let balance = balance(sets);
        let run = Run { stage: balance.stage(balance.planets[0].id, 4), ..Run::first(&balance, 9) };
        let mut arrivals = arrivals(&events(Playthrough::new(balance, Setup::wave(run)), 400));
        arrivals.sort_unstable();
        arrivals
    });
    assert!(plain.len() > 10);
    assert_eq!(plain, edited);
}

#[test]
fn a_mark_is_never_near_the_player_or_in_terrain() {
    let scenario = scenario(
        r#"(spawning: true, set: ["rules.spawning.mark_time=60", "planets.test_field.size=(30, 20)",
            "planets.test_field.rocks=[Boulder(at: (10, 0), radius: 5)]",
            "planets.test_field.waves.0=(duration: 9, draws_at_start: 600, draws_at_end: 600)"])"#,
    );
    let (mut play, mut marks) = (scenario.start(), 0);
    (0..60).for_each(|_| play.step(Step::Tick(Intent::default())));
    play.arena().each::<&Mark>(|mark| {
        // 5 m between two edges of radius 0.5.
        assert!(mark.at.length() >= 6.0 && play.arena().resource::<Terrain>().fits(mark.at, 0.5), "{mark:?}");
        marks += 1;
    });
    assert!(marks > 500);
}
